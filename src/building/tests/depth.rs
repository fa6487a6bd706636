//! What changes with depth, and what levels share: `Grows`, tables, themes and libraries.

use std::collections::BTreeSet;
use std::fs;

use crate::building::stepper::BuildStepper;
use crate::dungeon::Dungeon;
use crate::level::Level;
use crate::testing::{finish, from_bytes, level_text};

fn at_depth(text: &str, depth: u32, seed: u64) -> Dungeon {
    BuildStepper::new(&from_bytes(text.as_bytes()).unwrap(), seed).at_depth(depth).finish().unwrap().clone()
}

fn count(dungeon: &Dungeon, kind: &str) -> usize {
    dungeon.things().filter(|thing| thing.kind() == kind).count()
}

#[test]
fn numbers_grow_with_depth_and_stop_at_their_most() {
    for (amount, counts) in [
        ("Grows(from: 1, most: 30)", [1, 2, 3, 4, 10, 30]),
        ("Grows(from: 0, by: 2, every: 3, most: 5)", [0, 0, 0, 2, 5, 5]),
        ("Grows(from: 1, after: 3, most: 9)", [1, 1, 1, 2, 8, 9]),
    ] {
        let text = level_text(20, 20, &format!("Room(Rectangle(18, 18)), Monsters([({amount}, \"Ghost\")])"));
        assert_eq!(
            [1, 2, 3, 4, 10, u32::MAX].map(|depth| count(&at_depth(&text, depth, 0), "Ghost")),
            counts,
            "{amount}"
        );
    }
}

#[test]
fn a_table_is_drawn_from_by_its_weights_at_that_depth() {
    let text = r#"Level(name: "x", tables: {"foes": [(3, "Ghost"), (Grows(from: 0, most: 9), "Boar")]},
        steps: [Room(Rectangle(40, 40)), Monsters([(400, From("foes"))])])"#;
    let [top, next, deep] = [1, 2, 50].map(|depth| count(&at_depth(text, depth, 0), "Boar"));
    assert!(top == 0 && (70..130).contains(&next) && (270..330).contains(&deep), "{top}, {next}, {deep}");
}

#[test]
fn a_list_of_themes_gives_each_on_some_seed() {
    let text = r#"Level(name: "x", theme: ["mire", "forge"], steps: [Room(Cave(9))])"#;
    let themes: BTreeSet<String> = (0..20).map(|seed| at_depth(text, 1, seed).theme.to_string()).collect();
    assert_eq!(Vec::from_iter(themes), ["forge", "mire"]);
}

#[test]
fn a_library_lends_its_templates_and_tables_and_answers_for_its_own_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let (level, library) = (folder.path().join("level.ron"), folder.path().join("kit.ron"));
    fs::write(&level, r#"Level(name: "x", include: ["kit.ron"], steps: [Use("den"), Monsters([(2, From("foes"))])])"#)
        .unwrap();
    let kit = "Library(tables: {\"foes\": [(1, \"Ghost\")]}, templates: {\n\"den\": [Room(Cave(30))], \"unused\": [Start(At(0, 0))]})";
    fs::write(&library, kit).unwrap();
    let read = Level::read(&level).unwrap();
    let step = BuildStepper::new(&read, 0).step().unwrap().unwrap();
    assert!(step.file.ends_with("kit.ron") && step.line == 2);
    assert_eq!(count(&finish(&read, 0).unwrap(), "Ghost"), 2);

    fs::write(&library, kit.replace("Cave", "Cafe")).unwrap();
    let error = Level::read(&level).unwrap_err().to_string();
    assert!(error.contains("kit.ron:2:14") && error.contains("did you mean `Cave`?"), "{error}");
}
