use super::*;
use crate::testing::{build, level_text};

fn shares(passage: &str) -> Grid<f32> {
    let steps = format!(
        "Room(Drawn([\"...\", \"..d\", \"...\"], {{'d': \"doorway\"}}), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), {passage}"
    );
    shares_of(Cell::new(1, 1), &SpriteList::of_scenery(&build(&level_text(6, 3, &steps), 0)))
}

#[test]
fn light_fills_its_room_and_leaves_it_only_by_an_opening() {
    let (walled, open) = (shares("Passage(\"a\", \"b\", door: Closed)"), shares("Passage(\"a\", \"b\")"));
    for cell in walled.region().cells() {
        assert_eq!(walled[cell], if Region::new(0, 0, 3, 3).contains(cell) { 1.0 } else { 0.0 }, "{cell}");
    }
    assert_eq!(open[Cell::new(5, 1)], 1.0);
    assert!((0.1..0.6).contains(&open[Cell::new(3, 0)]));
}
