//! Neighborhoods, gates and puzzles.

use super::layout::always;
use crate::dungeon::Dungeon;
use crate::grid::{Direction, distances};
use crate::testing::{built_in, finish, room};

const WARREN: &str = "Repeat(4, [Room(Cave(30))]), Connect()";

fn roles(dungeon: &Dungeon) -> Vec<&str> {
    let mut roles: Vec<&str> =
        dungeon.things().filter(|thing| thing.opens.is_some()).map(|thing| thing.nature.class()).collect();
    roles.sort_unstable();
    roles
}

#[test]
fn each_puzzle_has_its_pieces_in_the_from_neighborhood() {
    for (puzzle, pieces) in [
        ("Key", &["decor"][..]),
        ("Guardian(\"Ghost\")", &["monster"]),
        ("Buttons(3)", &["switch"; 3]),
        ("Sequence(2)", &["clue", "switch", "switch"]),
        ("Combination(2)", &["clue", "clue", "switch", "switch"]),
    ] {
        let steps = format!(
            "Neighborhood(\"a\", (0, 0, 25, 25), [{WARREN}]), Neighborhood(\"b\", (25, 0, 25, 25), [{WARREN}]), Gate(\"a\", \"b\", {puzzle})"
        );
        always(50, 25, &steps, |dungeon| {
            assert_eq!((roles(dungeon), &dungeon.lock_names[..]), (pieces.to_vec(), &["a-b".to_owned()][..]));
            assert!(dungeon.things().all(|thing| (thing.at.x < 25) == thing.opens.is_some()));
            let sides = dungeon.layout.floor().flat_map(|cell| Direction::ALL.map(|side| dungeon.lock_on(cell, side)));
            assert_eq!(
                (sides.flatten().collect::<Vec<_>>(), dungeon.openers_of("a-b").count()),
                (vec!["a-b"; 2], pieces.len())
            );
        });
    }
}

#[test]
fn where_rooms_fill_their_regions_the_door_alone_does_and_nothing_else_opens() {
    let steps = "Neighborhood(\"a\", (0, 0, 6, 6), [Room(Rectangle(6, 6))]), Neighborhood(\"b\", (6, 0, 6, 6), [Room(Rectangle(6, 6))]), Gate(\"a\", \"b\", Key), Connect(), Passages()";
    always(12, 6, steps, |dungeon| {
        assert_eq!(dungeon.passages.iter().map(|passage| passage.lock().is_some()).collect::<Vec<_>>(), [true])
    });
}

#[test]
fn a_gate_keeps_out_of_a_neighborhood_that_is_built_after_it() {
    let stage = |name: &str, x, height| format!("Neighborhood(\"{name}\", ({x}, 0, 10, {height}), [Room(Round(3))]),");
    let steps = format!(
        "{} {} Gate(\"a\", \"b\", Key), {} Gate(\"b\", \"c\", Key)",
        stage("a", 0, 10),
        stage("b", 20, 10),
        stage("c", 10, 14)
    );
    always(30, 16, &steps, |dungeon| {
        let path = dungeon.rooms().map(|(_, room)| room).find(|room| room.is_sealed()).unwrap();
        assert_eq!(path.cells_in(dungeon.neighborhoods[2].region).count(), 0);
    });
}

#[test]
fn a_gate_ends_in_the_rooms_that_it_names_however_the_hallways_fall() {
    let stage = |name: &str, x| {
        format!("Neighborhood(\"{name}\", ({x}, 0, 25, 25), [Room(Round(2), \"end\"), {WARREN}, Connect(loops: 2)]),")
    };
    always(
        50,
        25,
        &format!("{} {} Gate(\"a\", \"b\", Key, \"end\", \"end\")", stage("a", 0), stage("b", 25)),
        |dungeon| {
            let door = dungeon.passages.iter().find(|passage| passage.lock().is_some()).unwrap();
            let arrival = dungeon.passages.iter().last().unwrap();
            assert!(
                [door.from, arrival.to].iter().all(|&cell| dungeon.layout.room_at(cell).unwrap().name() == Some("end"))
            );
        },
    );
}

/// On these seeds the shortest path for one gate, with the map's edge, would wall the next gate in.
#[test]
fn one_gates_path_leaves_a_way_for_the_next() {
    let level = built_in("four-stages");
    for seed in [38814, 41731, 46404, 54162, 77590] {
        assert_eq!(finish(&level, seed).unwrap().gates.len(), 3);
    }
}

#[test]
fn gates_respect_the_drops_and_locks_within_a_neighborhood() {
    let rooms = "Room(Rectangle(5, 5), \"top\"), Room(Rectangle(5, 5), \"bottom\", touching: \"top\")";
    let steps = format!(
        "Neighborhood(\"a\", (0, 0, 20, 20), [{rooms}, Passage(\"top\", \"bottom\", one_way: true)]),
        Neighborhood(\"b\", (20, 0, 20, 20), [{rooms}, Passage(\"top\", \"bottom\", lock: \"iron\"), Key(\"iron\")]), Gate(\"a\", \"b\", Sequence(2))"
    );
    always(40, 20, &steps, |dungeon| {
        let pieces = dungeon.things().filter(|thing| thing.opens == Some(dungeon.gates[0].lock));
        assert!(pieces.into_iter().all(|thing| room(dungeon, "bottom").cells().contains(&thing.at)));
    });
}

#[test]
fn pieces_lie_apart_and_dot_tends_to_meet_the_lock_before_its_key() {
    let level = built_in("four-stages");
    let (mut lock_first, mut nearest) = (0, Vec::new());
    for seed in 0..400 {
        let dungeon = finish(&level, seed).unwrap();
        let walk = |from| distances(dungeon.map(), from, |cell, direction| dungeon.leads(cell, direction));
        let door = |lock| dungeon.passages.iter().find(|passage| passage.lock() == Some(lock)).unwrap().from;
        let (first, second) = (dungeon.gates[0].lock, dungeon.gates[1].lock);
        let from_start = walk(dungeon.start.unwrap());
        lock_first += usize::from(
            from_start[door(first)] < from_start[dungeon.openers_of(dungeon.lock_name(first)).next().unwrap().at],
        );

        let spots: Vec<_> =
            dungeon.openers_of(dungeon.lock_name(second)).map(|thing| thing.at).chain([door(second)]).collect();
        nearest.push(
            spots
                .iter()
                .enumerate()
                .flat_map(|(index, &spot)| {
                    let steps = walk(spot);
                    spots[..index].iter().filter_map(|&other| steps[other]).collect::<Vec<_>>()
                })
                .min()
                .unwrap(),
        );
    }
    nearest.sort_unstable();
    assert!(lock_first >= 340, "the lock is nearer than its key on {lock_first} of 400 seeds");
    assert!(
        nearest[0] >= 3 && nearest[200] >= 7,
        "the two nearest pieces are {} steps apart at worst, and {} in the middle",
        nearest[0],
        nearest[200]
    );
}

#[test]
fn neither_a_piece_nor_a_gate_lies_behind_a_hidden_door() {
    let stage = |name: &str, x| {
        format!("Neighborhood(\"{name}\", ({x}, 0, 20, 20), [Room(Rectangle(5, 5), \"open {name}\"), Room(Rectangle(5, 5), \"secret {name}\", touching: \"open {name}\"),
        Passage(\"open {name}\", \"secret {name}\", door: Hidden)]),")
    };
    always(
        40,
        20,
        &format!("{} {} Start(In(\"open a\")), Gate(\"a\", \"b\", Buttons(2))", stage("a", 0), stage("b", 20)),
        |dungeon| {
            let door = dungeon.passages.iter().find(|passage| passage.lock().is_some()).unwrap();
            let mut spots =
                dungeon.openers_of(dungeon.lock_name(dungeon.gates[0].lock)).map(|thing| thing.at).chain([door.from]);
            assert!(spots.all(|cell| room(dungeon, "open a").cells().contains(&cell)));
        },
    );
}
