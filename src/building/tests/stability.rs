//! An edit changes only what it touches.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::dungeon::{Door, Dungeon};
use crate::grid::Cell;
use crate::testing::{SAMPLES, build, built_in_text, cases};

#[derive(Debug, PartialEq)]
struct Floorplan {
    rooms: Vec<Vec<Cell>>,
    passages: Vec<(Cell, Cell, Option<Door>)>,
}

fn floorplan(dungeon: &Dungeon) -> Floorplan {
    Floorplan {
        rooms: dungeon.rooms().map(|(_, room)| room.cells().to_vec()).collect(),
        passages: dungeon.passages.iter().map(|passage| (passage.from, passage.to, passage.door)).collect(),
    }
}

fn rooms_of(dungeon: &Dungeon, name: &str) -> Vec<Vec<Cell>> {
    let rooms =
        dungeon.rooms().filter(|(_, room)| room.neighborhood.is_some_and(|id| dungeon.neighborhood(id).name == name));
    rooms.map(|(_, room)| room.cells().to_vec()).collect()
}

/// Puts `extra` on a line of its own before one of the steps that come after the first room.
fn insert(text: &str, at: Index, extra: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    let starts = ["Connect(", "Decor(", "Monsters(", "Gate(", "Passages(", "WayDown(", "Furnish(", "Loot("];
    let places: Vec<usize> = (0..lines.len())
        .filter(|&index| starts.iter().any(|start| lines[index].trim_start().starts_with(start)))
        .collect();
    lines.insert(*at.get(&places), extra);
    lines.join("\n")
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn comments_and_random_contents_move_no_room_and_no_passage(
        sample in select(&SAMPLES[..]),
        seed in any::<u64>(),
        at in any::<Index>(),
        extra in select(&[
            "\n// A remark.\n",
            "Decor(kinds: [(12, \"Crate\")]),",
            "Repeat(times: 2..=4, steps: [Monsters(kinds: [(2, \"Cat\")]), Loot(kinds: [(1, \"rock\")], place: Farthest)]),",
            "If(condition: Chance(50), then: [Hazards(kinds: [(9, \"Spikes\")])]),",
            "Choose(from: [(1, [Say(text: \"Hm.\")]), (1, [Reward(from: [\"rock\", \"map\", \"lantern\"])])]),",
        ][..]),
    ) {
        let text = built_in_text(sample);
        prop_assert_eq!(floorplan(&build(&insert(&text, at, extra), seed)), floorplan(&build(&text, seed)));
    }

    #[test]
    fn a_repeat_of_contents_before_a_repeat_of_rooms_moves_none(seed in any::<u64>()) {
        let text = built_in_text("caverns");
        let edited = text.replacen("Repeat(", "Repeat(times: 2, steps: [Loot(kinds: [(1, \"rock\")])]), Repeat(", 1);
        prop_assert_eq!(floorplan(&build(&edited, seed)), floorplan(&build(&text, seed)));
    }

    #[test]
    fn editing_one_neighborhood_leaves_the_rooms_of_the_others(
        seed in any::<u64>(),
        extra in select(&["Room(shape: Cave(cells: 30)), Connect(),", "Use(template: \"warren\"),", "Connect(loops: 3),"][..]),
    ) {
        let text = built_in_text("four-stages");
        let (before, after) = (build(&text, seed), build(&text.replace("Monsters(kinds: [(2, \"Ghost\")", &format!("{extra} Monsters(kinds: [(2, \"Ghost\")")), seed));
        for name in ["cellar", "cistern", "court"] {
            prop_assert_eq!(rooms_of(&before, name), rooms_of(&after, name));
        }
        prop_assert!(extra.starts_with("Connect") || rooms_of(&before, "crypt") != rooms_of(&after, "crypt"));
    }
}
