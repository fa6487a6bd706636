//! Steps written in Rust.

use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::level::{Language, StepError};
use crate::testing::{finish, level_text, room};

/// `Row` digs a row of cells from (1, y), with a thing at its far end if asked.
fn build(steps: &str, seed: u64) -> Result<Dungeon, String> {
    let language = Language::new().with_step("Row", &["y", "length", "name?", "thing?"], |site| {
        let (y, length) = (site.number("y")? as i32, site.number("length")? as i32);
        if length == 0 {
            return Err(StepError::new("a row needs some length"));
        }
        site.add_room((1..=length).map(|x| Cell::new(x, y)))?;
        if site.has("thing") {
            site.place(site.text("thing")?, Cell::new(length, y))?;
        }
        Ok("a row".to_owned())
    });
    finish(&language.parse("test.ron", &level_text(12, 12, steps)).map_err(|report| report.to_string())?, seed)
}

#[test]
fn its_room_is_named_joined_and_furnished_like_any_other() {
    let steps = "Row(1, 5..=9, \"gallery\", \"Ghost\"), Room(Round(2), \"well\", (5, 7)), Path(\"gallery\", \"well\")";
    let lengths: Vec<usize> = (0..20)
        .map(|seed| {
            let dungeon = build(steps, seed).unwrap();
            assert_eq!(build(steps, seed).as_ref(), Ok(&dungeon));
            let cells = room(&dungeon, "gallery").cells();
            assert!(
                dungeon.things().any(|thing| thing.kind() == "Ghost" && thing.at == Cell::new(cells.len() as i32, 1))
            );
            cells.len()
        })
        .collect();
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&5), Some(&9)));
}

#[test]
fn its_mistakes_are_shown_at_its_line_and_the_proof_does_not_trust_it() {
    for (steps, words) in [
        ("Rwo(1, 5)", "did you mean `Row`?"),
        ("Row(y: 1, lenght: 5)", "did you mean `length`?"),
        ("Row(1, \"long\")", "needs a number or a range for `length`"),
        ("Row(1, 0)", "a row needs some length"),
        ("Row(1, 40)", "(12, 1) is not free"),
        ("Row(y: 1, length: 5, thing: \"Ghots\")", "did you mean `Ghost`?"),
        ("Row(1, 5), Row(5, 5)", "can't be reached"),
    ] {
        let error = build(steps, 0).unwrap_err();
        assert!(error.contains(words) && error.contains("test.ron:2:"), "{error}");
    }
}
