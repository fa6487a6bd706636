//! All valid RON is read, and a broken file still gives a tree.

use super::analysis::FileKind;
use crate::export::text_map;
use crate::level::LEVEL_FILE;
use crate::source::Contents;
use crate::testing::{build, level_text};

fn same_dungeon(plain: &str, others: &[&str]) {
    let map = |steps: &str| text_map(&build(&level_text(20, 12, steps), 3));
    for other in others {
        assert_eq!(map(other), map(plain), "{other}");
    }
}

#[test]
fn every_way_to_write_a_number_or_a_name_reads_the_same() {
    same_dungeon(
        "Room(Cave(20..=30))",
        &[
            "Room(Cave((start: 20, end: 30)))",
            "Room(Cave(RangeInclusive(start: 20, end: 30)))",
            "Room(Cave(Range(start: 20, end: 31)))",
            "Room(Cave(20u32..=30u32))",
        ],
    );
    same_dungeon(
        "Room(shape: Cave(cells: 32))",
        &[
            "Room(Cave(32u32))",
            "Room(Cave(+0x20))",
            "Room(Cave(0b10_0000u8))",
            "Room(Cave(b' '))",
            "r#Room(r#shape: r#Cave(32))",
            "\u{200e}Room(\u{200f}Cave(32))",
            "Room(shape: Some(Cave(32,)), name: None,)",
        ],
    );
}

#[test]
fn a_text_may_run_over_two_lines_with_a_curly_quote_in_it() {
    let dungeon = build(&level_text(9, 9, "Room(Cave(9)), Say(\"A sign: “Keep\nout”.\")"), 0);
    assert!(dungeon.things().any(|thing| dungeon.writing_on(thing).as_deref() == Some("A sign: “Keep\nout”.")));
}

#[test]
fn a_file_with_an_unclosed_bracket_gives_its_tree_and_its_other_mistakes() {
    let text = "Level(steps: [\nRoom(shape: Cvae(9)),\nRoom(shape: Cave(9)\n], name: \"Later\")";
    let analysis = FileKind::analyse(&LEVEL_FILE, &Contents::new("test.ron", text).decode().unwrap(), &[]);
    let level = analysis.root.call().unwrap();
    assert_eq!((level["steps"].items().len(), level["name"].text()), (2, Some("Later")));
    let titles: Vec<&str> = analysis.mistakes.iter().map(|mistake| mistake.title.as_str()).collect();
    assert_eq!(titles, ["missing bracket: this `(` is never closed with `)`", "there is no shape called `Cvae`"]);
}
