//! The proof can fail, and says what is odd.

pub(crate) mod mixed;
pub(crate) mod plain;
pub(crate) mod random;
mod stories;

use super::fault::Flaw;
use super::verdict::prove;
use crate::building::BuildStepper;
use crate::dungeon::{Door, Dungeon, LockId, Nature, Passage, Piece, Room, Thing};
use crate::grid::Cell;
use crate::source::{Contents, Span};
use crate::testing::{built_in, finish, from_bytes, level_text, try_build};

pub(super) fn flaw(dungeon: &Dungeon) -> Option<Flaw> {
    prove(dungeon, &Contents::new("", "").decode().unwrap()).err().map(|fault| fault.flaw)
}

fn thing(at: Cell, nature: Nature, opens: Option<LockId>) -> Thing {
    Thing::new(at, nature, opens, Span::default())
}

fn a_crate(at: Cell, opens: Option<LockId>) -> Thing {
    thing(at, Nature::Decor { kind: "Crate".into(), blocks: true, loot: None, pain: None }, opens)
}

fn change_passages(dungeon: &mut Dungeon, change: impl Fn(Passage) -> Passage) {
    for passage in std::mem::take(&mut dungeon.passages).iter() {
        dungeon.passages.add(change(*passage));
    }
}

/// Damages sound dungeons. A damage that doesn't apply to one gives `None`.
#[track_caller]
fn catches(flaws: &[Flaw], damage: impl Fn(&mut Dungeon) -> Option<()>) {
    let level = built_in("four-stages");
    let mut damaged = 0;
    for seed in 0..600 {
        let mut dungeon = finish(&level, seed).unwrap();
        if damage(&mut dungeon).is_some() {
            assert!(flaw(&dungeon).is_some_and(|flaw| flaws.contains(&flaw)), "seed {seed}: {:?}", flaw(&dungeon));
            damaged += 1;
        }
    }
    assert!(damaged >= 10, "only {damaged} were damaged");
}

fn gate_path(dungeon: &Dungeon, gate: usize) -> Option<Room> {
    dungeon.rooms().filter(|(_, room)| room.is_sealed()).nth(gate).map(|(_, room)| room.clone())
}

#[test]
fn a_key_moved_behind_its_door_is_caught() {
    catches(&[Flaw::Unwinnable], |dungeon| {
        let (lock, beyond) = (dungeon.gates[0].lock, gate_path(dungeon, 0)?.cells()[0]);
        let key = dungeon.things.iter_mut().find(|thing| thing.opens == Some(lock))?;
        *key = thing(beyond, Nature::Piece(Piece::Key), Some(lock));
        Some(())
    });
}

#[test]
fn a_passage_turned_one_way_is_caught() {
    // Against Dot, she never arrives. With her, it is sound: she needs nothing from behind.
    catches(&[Flaw::Unwinnable], |dungeon| {
        let last = *gate_path(dungeon, 1)?.cells().last()?;
        change_passages(dungeon, |way| {
            if way.from == last { Passage { from: way.to, to: way.from, one_way: true, ..way } } else { way }
        });
        Some(())
    });
    // Into a dead end, she never gets out.
    catches(&[Flaw::Trap, Flaw::Unwinnable], |dungeon| {
        let ways = |room: &Room| {
            dungeon
                .passages
                .iter()
                .filter(|way| room.cells().contains(&way.from) || room.cells().contains(&way.to))
                .count()
        };
        let is_a_pit = |room: &&Room| ways(room) == 1 && !matches!(room.name(), Some("entry" | "throne"));
        let pit = dungeon.rooms().map(|(_, room)| room).find(is_a_pit)?.cells().to_vec();
        change_passages(dungeon, |way| match (pit.contains(&way.from), pit.contains(&way.to)) {
            (true, _) => Passage { from: way.to, to: way.from, one_way: true, ..way },
            (_, inward) => Passage { one_way: inward, ..way },
        });
        Some(())
    });
}

#[test]
fn a_sealed_path_opened_or_a_gate_walked_around_is_caught() {
    let opens = |is_wanted: fn(&Room, &Room) -> bool| {
        move |dungeon: &mut Dungeon| {
            let is_spot = |&(from, to): &(Cell, Cell)| {
                let rooms = dungeon.layout.room_at(from).zip(dungeon.layout.room_at(to));
                rooms.is_some_and(|(a, b)| a != b && is_wanted(a, b)) && dungeon.passages.between(from, to).is_none()
            };
            let (from, to) =
                dungeon.layout.floor().flat_map(|cell| cell.sides().map(|side| (cell, side))).find(is_spot)?;
            dungeon.passages.add(Passage { one_way: true, door: Some(Door::Hidden), ..Passage::plain(from, to) });
            Some(())
        }
    };
    catches(&[Flaw::Leak], opens(|from, _| from.is_sealed()));
    catches(&[Flaw::Leak], opens(|from, to| from.neighborhood.is_some() && to.neighborhood > from.neighborhood));
    catches(&[Flaw::Leak], |dungeon| {
        let lock = dungeon.gates[2].lock;
        change_passages(dungeon, |way| if way.lock() == Some(lock) { Passage { door: None, ..way } } else { way });
        Some(())
    });
}

#[test]
fn a_blocked_hallway_is_caught() {
    catches(&[Flaw::Unwinnable], |dungeon| {
        dungeon.things.push(a_crate(gate_path(dungeon, 2)?.heart(), None));
        Some(())
    });
}

#[test]
fn a_puzzle_that_lost_its_clue_or_could_jam_is_caught() {
    let clue = |dungeon: &Dungeon| {
        dungeon.things().position(|thing| matches!(thing.nature, Nature::Piece(Piece::Clue { .. })))
    };
    catches(&[Flaw::Trap], |dungeon| clue(dungeon).map(|index| _ = dungeon.things.remove(index)));
    catches(&[Flaw::Trap], |dungeon| {
        clue(dungeon).zip(dungeon.start).map(|(index, start)| dungeon.things[index].at = start)
    });
}

#[test]
fn a_lock_that_can_be_walked_around_gets_a_warning() {
    let rooms = "Room(Rectangle(3, 3), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), Room(Rectangle(6, 2), \"c\", (0, 3)),\nPassage(\"a\", \"b\", lock: \"iron\"), Key(\"iron\"),";
    let warnings = |extra: &str| {
        let mut stepper =
            BuildStepper::new(&from_bytes(level_text(6, 5, &format!("{rooms} {extra}")).as_bytes()).unwrap(), 0);
        stepper.finish().unwrap();
        stepper.warnings().map(|report| report.to_string())
    };
    assert!(warnings("").is_some_and(
        |text| text.starts_with("warning: the lock `iron` can be walked around") && text.contains("test.ron:3:1")
    ));
    assert_eq!(warnings("NoPassage((\"b\", \"c\"))"), None);
}

#[test]
fn a_search_that_is_too_large_says_so_and_never_passes() {
    let level = |vaults: usize, door: &dyn Fn(usize) -> String| {
        let vault =
            |n| format!("Room(Rectangle(1, 2), \"v{n}\", ({}, 4)), Passage(\"hall\", \"v{n}\", {},\n", 2 * n, door(n));
        let rooms = "Room(Rectangle(64, 4), \"hall\", (0, 0)), Room(Rectangle(4, 4), \"end\", (64, 0)), Passage(\"hall\", \"end\", one_way: true)";
        try_build(&level_text(70, 6, &format!("{rooms}, {}", (0..vaults).map(vault).collect::<String>())), 0)
    };
    let named = |n| format!("lock: \"l{n}\"), Key(\"l{n}\", In(\"hall\"))");
    let small = |_| "door: SmallLock), SmallKey(In(\"hall\"))".to_owned();
    assert!(level(30, &named).is_ok() && level(8, &small).is_ok());
    let error = level(30, &small).unwrap_err();
    assert!(error.contains("too large to prove") && error.contains("fewer small locks"), "{error}");
}

/// Three rooms: `a` and `b` side by side, over `c`.
fn verdict(steps: &str) -> String {
    let rooms = "Room(Rectangle(3, 3), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), Room(Rectangle(6, 2), \"c\", (0, 3)),";
    let mut stepper =
        BuildStepper::new(&from_bytes(level_text(9, 5, &format!("{rooms}\n{steps}")).as_bytes()).unwrap(), 0);
    stepper.finish().err().or_else(|| stepper.warnings()).map(|report| report.to_string()).unwrap_or_default()
}

#[test]
fn each_oddity_gets_a_warning_at_its_line() {
    let later = |step: &str| format!("If(DepthAtLeast(2), [{step}])");
    for (steps, words) in [
        ("Passage(\"a\", \"b\", door: Hidden)".to_owned(), "warning: the hidden door at"),
        (format!("Passage(\"a\", \"b\", lock: \"iron\"),\n{}", later("Key(\"iron\")")), "warning: nothing opens the lock `iron`"),
        (format!("Key(\"iron\"),\n{}", later("Passage(\"a\", \"b\", lock: \"iron\")")), "warning: the key for `iron` opens no door"),
        ("Room(Rectangle(1, 1), \"d\", (6, 2)), Room(Rectangle(1, 1), \"e\", (6, 3)), Passages(), Decor(lines: [\"Crate;at(6,2)\"])".to_owned(), "warning: the Crate at (6, 2) shuts a passage for good"),
    ] {
        let text = verdict(&steps);
        assert!(text.starts_with(words) && text.contains("test.ron:3:"), "{text}");
    }
    for meant in [
        "door: Hidden, shortcut: true)",
        "lock: \"iron\", shortcut: true), Key(\"iron\")",
        "door: Hidden), NoPassage((\"b\", \"c\"))",
    ] {
        assert_eq!(verdict(&format!("Passage(\"a\", \"b\", {meant}")), "");
    }
}

#[test]
fn a_lock_with_no_opener_is_refused_if_standing_open_it_lets_dot_into_a_trap() {
    let text = verdict(
        "NoPassage((\"b\", \"c\")), Passage(\"a\", \"b\", one_way: true, lock: \"iron\"), WayDown(In(\"c\")), If(DepthAtLeast(2), [Key(\"iron\")])",
    );
    assert!(text.starts_with("error: Dot can get stuck") && text.contains("nothing opens the lock `iron`"), "{text}");
}

#[test]
fn a_pedestal_that_keeps_dot_from_a_trap_only_until_it_crumbles_is_refused() {
    let pit = "Room(Rectangle(1, 1), \"pit\", (6, 1)), Passage(\"b\", \"pit\", one_way: true), WayDown(In(\"c\"))";
    let text = verdict(&format!("{pit}, Passages(), Reward([\"map\", \"rock\", \"lantern\"], At(5, 1))"));
    assert!(text.starts_with("error: Dot can get stuck") && text.contains("the pedestals crumble"), "{text}");
}

#[test]
fn a_fixed_obstacle_is_blamed_before_what_the_builder_set_down_beside_it() {
    let steps = "Room(Rectangle(6, 1), at: (0, 0)), Start(At(0, 0)),\nDecor(lines: [\"Crate;at(4,0)\"])";
    let text = try_build(&level_text(6, 1, steps), 0).unwrap_err();
    assert!(text.contains("the Crate at (4, 0) (line 3) blocks the way"), "{text}");
}
