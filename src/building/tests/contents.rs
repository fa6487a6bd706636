//! Things and their places.

use std::collections::BTreeSet;

use super::layout::always;
use crate::dungeon::{Dungeon, Nature, Points, RolledKind};
use crate::grid::{Cell, distances};
use crate::testing::{build, level_text, room};

const ROW: &str = "Room(Rectangle(5, 5), \"a\", (0, 0)), Room(Rectangle(5, 5), \"b\", (5, 0)), Room(Rectangle(5, 5), \"c\", (10, 0)),";

fn rooms_with<'a>(dungeon: &'a Dungeon, kind: &str) -> BTreeSet<&'a str> {
    dungeon
        .things()
        .filter(|thing| thing.kind() == kind)
        .filter_map(|thing| dungeon.layout.room_at(thing.at)?.name())
        .collect()
}

#[test]
fn each_place_is_kept() {
    let steps = format!(
        "{ROW} Start(In(\"b\")), Monsters([(4, \"Cat\")], In(\"c\")), Loot([(9, \"rock\")], Avoid(\"a\")), Hazards([(1, \"Spikes\")], At(2, 2)),
        Say(\"Hm.\", DeadEnd), Within((0, 0, 3, 5), [Monsters([(3, \"Ghost\")])])"
    );
    always(15, 5, &steps, |dungeon| {
        assert!(room(dungeon, "b").cells().contains(&dungeon.start.unwrap()));
        assert_eq!(rooms_with(dungeon, "Cat"), ["c"].into());
        assert!(!rooms_with(dungeon, "rock").contains("a") && !rooms_with(dungeon, "note").contains("b"));
        assert!(dungeon.things().all(|thing| (thing.kind() == "Spikes") == (thing.at == Cell::new(2, 2))));
        assert!(dungeon.things().all(|thing| thing.kind() != "Ghost" || thing.at.x < 3));
        assert_eq!(dungeon.things().map(|thing| thing.at).chain(dungeon.start).collect::<BTreeSet<_>>().len(), 20);
    });
}

#[test]
fn by_default_dot_starts_in_room_one_and_the_way_down_is_farthest() {
    always(30, 30, "Room(Diamond(13), at: (9, 9)), Repeat(5, [Room(Cave(20))]), Connect()", |dungeon| {
        assert_eq!(dungeon.start, Some(Cell::new(9, 9)));
        let steps = distances(dungeon.map(), Cell::new(9, 9), |cell, direction| dungeon.leads(cell, direction));
        assert_eq!(steps[dungeon.way_down().unwrap()], dungeon.layout.floor().filter_map(|cell| steps[cell]).max());
    });
    always(15, 5, &format!("{ROW} WayDown(Farthest), Start(Farthest)"), |dungeon| {
        assert!(dungeon.start.unwrap().x < 5)
    });
}

#[test]
fn loot_and_pain_are_shuffled_over_the_decor() {
    let text = level_text(
        15,
        5,
        &format!(
            "{ROW} Decor([(2, \"chest\"), (3, \"SKELETON1\")], [(2, \" Health ( 2 , 5 ) \")], [(1, \"poison(1,1)\")])"
        ),
    );
    let mut holders = BTreeSet::new();
    for seed in 0..30 {
        let (mut loots, mut pains) = (Vec::new(), 0);
        for (index, thing) in build(&text, seed).things.iter().enumerate() {
            if let Nature::Decor { loot, pain, .. } = &thing.nature {
                holders.extend(loot.as_ref().map(|_| index));
                loots.extend(loot.clone());
                pains += usize::from(pain.is_some());
            }
        }
        assert_eq!(
            (loots, pains),
            (vec![RolledKind { kind: "health".into(), points: Some(Points { min: 2, max: 5 }) }; 2], 1)
        );
    }
    assert_eq!(holders.len(), 5);
}

#[test]
fn a_compact_line_may_leave_out_any_part() {
    let dungeon = build(
        &level_text(
            15,
            5,
            &format!(
                "{ROW} Decor(lines: [\"Chest;rock;room(3);damage(1,2)\", \"Crate ; AT(1, 1)\", \"PotEmpty;;room(b);poison(1,1);\"])"
            ),
        ),
        0,
    );
    let summary = |index: usize| {
        let Nature::Decor { loot, pain, .. } = &dungeon.things[index].nature else { panic!("it is no decor") };
        (loot.is_some(), pain.is_some(), dungeon.things[index].at.x / 5)
    };
    assert_eq!([0, 1, 2].map(summary), [(true, true, 2), (false, false, 0), (false, true, 1)]);
}

/// `always` checks that no cell and no thing is cut off.
#[test]
fn nothing_placed_early_or_late_blocks_a_hallway_or_cuts_off_a_corner() {
    let crates = |dungeon: &Dungeon| dungeon.things().filter(|thing| thing.kind() == "Crate").count();
    let rooms = "Repeat(4, [Room(OneOf([Squiggle(25), Cave(25)]))]),";
    always(30, 20, &format!("{rooms} Decor([(16, \"Crate\")]), Connect(loops: 3)"), |dungeon| {
        assert_eq!(crates(dungeon), 16)
    });
    always(30, 20, &format!("{rooms} Connect(loops: 3), Decor([(16, \"Crate\")])"), |dungeon| {
        assert_eq!(crates(dungeon), 16)
    });
    always(
        15,
        5,
        &format!(
            "{ROW} Decor([(8, \"Crate\")], place: In(\"b\")), Decor(lines: [\"Crate;at(7,2)\", \"Crate;at(7,1)\"])"
        ),
        |dungeon| assert_eq!(crates(dungeon), 10),
    );
}

#[test]
fn a_later_passage_avoids_a_fixed_thing() {
    always(
        10,
        2,
        "Room(Rectangle(5, 2), at: (0, 0)), Room(Rectangle(5, 2), at: (5, 0)), Loot([(1, \"rock\")], At(4, 0))",
        |dungeon| {
            assert_eq!((dungeon.things[0].at.y, dungeon.passages.iter().next().unwrap().from.y), (0, 1));
        },
    );
}

#[test]
fn a_ring_one_cell_wide_has_room_for_the_way_down() {
    always(5, 4, "Room(Drawn([\".....\", \".###.\", \".###.\", \".....\"]))", |dungeon| {
        assert!(dungeon.way_down().is_some())
    });
}

#[test]
fn a_key_placed_by_chance_lies_where_dot_can_get_it_from_the_door() {
    always(
        15,
        5,
        &format!("{ROW} Passage(\"a\", \"b\", one_way: true), Passage(\"b\", \"c\", lock: \"iron\"), Key(\"iron\")"),
        |dungeon| {
            assert_eq!(rooms_with(dungeon, "key"), ["b"].into());
        },
    );
    always(
        15,
        5,
        &format!("{ROW} Passage(\"c\", \"b\", lock: \"iron\"), Key(\"iron\"), Start(In(\"c\"))"),
        |dungeon| assert_eq!(rooms_with(dungeon, "key"), ["c"].into()),
    );
}

#[test]
fn a_reward_is_three_different_things_close_together() {
    always(15, 5, &format!("{ROW} Reward([\"rock\", \"map\", \"lantern\", \"health(5,5)\"])"), |dungeon| {
        let three = &dungeon.things[..3];
        assert_eq!(three.iter().map(|thing| thing.kind()).collect::<BTreeSet<_>>().len(), 3);
        assert!(three.iter().all(
            |thing| matches!(thing.nature, Nature::Reward { choice: 0, .. }) && thing.at.steps_to(three[0].at) <= 4
        ));
    });
}
