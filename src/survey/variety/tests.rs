use super::*;
use crate::testing::{build, level_text};

fn specimen(steps: &str) -> Specimen {
    Specimen::of(&build(&level_text(20, 20, steps), 0))
}

#[test]
fn likeness_sees_through_a_shift_and_a_turn_and_cover_counts_each_kind() {
    let wide = specimen(
        "Room(Rectangle(9, 5), \"a\", (1, 1)), Start(At(1, 1)), WayDown(At(9, 5)), Terrain(kind: \"Grass\", cells: 9)",
    );
    assert_eq!(wide.likeness(&specimen("Room(Rectangle(5, 9), \"a\", (12, 7))")), 100);
    assert_eq!(wide.likeness(&specimen("Room(Rectangle(3, 3), \"a\", (4, 4))")), 20);
    let Variety { likeness, cover, kinds, commonest_kind } = Variety::of(&[wide]).unwrap();
    assert_eq!((likeness, cover, kinds, commonest_kind), (None, 20, 1, 100));
}
