//! What the proof says when it refuses a dungeon of mechanisms.

use crate::testing::{level_text, try_build};

/// `cellar`, `hall` and `vault` in a row, with the Way Down in the last.
fn verdict(steps: &str) -> String {
    let rooms = r#"Room(Rectangle(3, 3), "cellar", (0, 0)), Room(Rectangle(5, 3), "hall", (3, 0)), Room(Rectangle(3, 3), "vault", (8, 0)), Start(At(5, 1)), WayDown(At(10, 1)),"#;
    try_build(&level_text(11, 3, &format!("{rooms}\n{steps}")), 0).err().unwrap_or_default()
}

#[test]
fn a_key_spent_on_the_wrong_door_is_told_in_the_designers_names() {
    let doors = "Passage(\"hall\", \"vault\", door: SmallLock), SmallKey(At(5, 0)),\nPassage(\"hall\", \"cellar\", door: SmallLock)";
    let error = verdict(doors);
    for words in [
        "she spends her only small key on the door to `cellar`; now",
        "test.ron:4:1",
        "the door to `vault` needs a small key",
    ] {
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(["spends", "takes the small key"].map(|step| error.matches(step).count()), [1, 1], "{error}");
    assert_eq!(verdict(&format!("{doors}, SmallKey(At(0, 0))")), "");
}

#[test]
fn each_mechanism_that_bars_the_way_is_named() {
    for (steps, words) in [
        (r#"Passage("vault", "hall", door: Bolted)"#, "the door to `vault` is bolted on its other side"),
        (
            r#"Passage("hall", "vault", door: Cracked), Relic("hammer", At(9, 0))"#,
            "the cracked wall to `vault` needs the hammer",
        ),
        (r#"Passage("hall", "vault", open_when: On("red")), Switch("red", At(10, 0))"#, "open only while `red` is on"),
        (r#"Passage("hall", "vault", lock: "iron"), Block(At(7, 0)), Plate("iron", At(4, 1))"#, "`iron`"),
        (r#"Passage("hall", "vault", door: Cracked)"#, "needs the hammer, and no step places one"),
        (r#"Passage("hall", "vault", door: Window)"#, "the Way Down can't be reached"),
        (
            r#"Passage("hall", "cellar", open_when: Always, back_when: Has("horn")), Relic("horn", At(9, 0))"#,
            "she goes on into `cellar`",
        ),
        (
            r#"Passage("hall", "vault", door: Bolted, required: true), Portal(At(4, 0), At(9, 0))"#,
            "is required, but can be walked around",
        ),
    ] {
        let error = verdict(steps);
        assert!(error.starts_with("error") && error.contains(words), "{steps}\n{error}");
    }
}

#[test]
fn fewer_small_keys_than_locks_is_no_error() {
    let rooms = r#"Room(Rectangle(2, 2), "a", (0, 0)), Room(Rectangle(3, 4), "hall", (2, 0)), Room(Rectangle(2, 2), "b", (5, 0)), Start(At(3, 1)), WayDown(At(3, 3))"#;
    let doors = r#"Passage("hall", "a", door: SmallLock), Passage("hall", "b", door: SmallLock), SmallKey(In("hall"))"#;
    assert_eq!(try_build(&level_text(7, 4, &format!("{rooms}, {doors}")), 0).err(), None);
}
