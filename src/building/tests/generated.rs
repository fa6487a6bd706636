//! Property tests over generated level files.

use proptest::prelude::*;
use proptest::sample::select;

use super::promises;
use crate::building::stepper::BuildStepper;
use crate::level::tests::has_a_position;
use crate::testing::{cases, finish, from_bytes, level_text};

fn shape() -> impl Strategy<Value = String> {
    prop_oneof![
        (1..40).prop_map(|cells| format!("Cave({cells}..={})", cells + 9)),
        (1..40).prop_map(|cells| format!("Squiggle({cells})")),
        (1..30).prop_map(|cells| format!("Diamond({cells})")),
        Just("OneOf([Round(1..=3), Triangle(1..5, West), Triangle(3)])".to_owned()),
        (1..7, 1..6).prop_map(|(width, height)| format!("Rectangle({width}, {height})")),
        Just("Drawn([\"#####\", \"#c..d\", \"#.#.#\", \"#g..#\"], {'c': \"Crate\", 'd': \"doorway\", 'g': \"Ghost\"}, true)".to_owned()),
    ]
}

/// Steps that name the rooms `a`, `b` and `c`, or none.
fn step() -> impl Strategy<Value = String> {
    let pair = || select(&["\"a\", \"b\"", "\"c\", \"a\"", "\"b\", \"c\""][..]);
    let place = || select(&["Anywhere", "In(\"a\")", "Avoid(\"b\")", "Farthest", "DeadEnd", "At(2..9, 2..9)"][..]);
    let fitting = select(&["", "", "sealed: true", "style: Winding", "one_way: true", "door: Hidden"][..]);
    let leaf = prop_oneof![
        3 => shape().prop_map(|shape| format!("Room({shape})")),
        1 => shape().prop_map(|shape| format!("Room({shape}, touching: \"a\")")),
        1 => shape().prop_map(|shape| format!("Room({shape}, at: (0..20, 0..20))")),
        2 => (pair(), fitting).prop_map(|(pair, fitting)| format!("Path({pair}, {fitting})")),
        1 => pair().prop_map(|pair| format!("Path({pair}, lock: \"iron\"), Key(\"iron\")")),
        1 => pair().prop_map(|pair| format!("NoPassage(({pair}))")),
        2 => select(&["Connect(Squiggles)", "Connect(Paths, Winding, 2, 50)", "Passages(Random, 50)", "Remove(\"c\")"][..]).prop_map(str::to_owned),
        2 => (1..6, place()).prop_map(|(count, place)| format!("Decor([({count}, \"Chest\")], [(1, \"rock\")], place: {place})")),
        1 => place().prop_map(|place| format!("Monsters([(0..=3, \"Cat\")], {place}), Reward([\"rock\", \"map\", \"lantern\"], {place})")),
    ];
    leaf.prop_recursive(2, 6, 2, |inner| {
        let frames = [
            "Repeat(1..=2, [@])",
            "If(Chance(50), [@])",
            "Within((0, 0, 16, 20), [@])",
            "Choose([(1, [@]), (2, [Passages()])])",
        ];
        (select(frames.to_vec()), inner).prop_map(|(frame, inner)| frame.replace('@', &inner))
    })
}

fn stage() -> impl Strategy<Value = String> {
    (shape(), shape(), shape(), prop::collection::vec(step(), 0..5)).prop_map(|(a, b, c, steps)| {
        format!(
            "Room({a}, \"a\"),\nRoom({b}, \"b\"),\nRoom({c}, \"c\"),\n{}Connect(),",
            steps.iter().map(|step| step.clone() + ",\n").collect::<String>()
        )
    })
}

fn level() -> impl Strategy<Value = String> {
    let staged = (stage(), shape(), shape(), 24..27).prop_map(|(west, a, b, x)| {
        let puzzle = "OneOf([Key, Buttons(1..4), Sequence(1..4), Combination(1..3), Guardian(\"Cat\")])";
        let east = format!("Room({a}), Room({b}), Connect()");
        level_text(50, 22, &format!("Neighborhood(\"w\", (0, 0, 24, 22), [{west}]),\nNeighborhood(\"e\", ({x}, 0, 20, 22), [{east}]),\nGate(\"w\", \"e\", {puzzle})"))
    });
    prop_oneof![(stage(), 20..40).prop_map(|(steps, side)| level_text(side, side, &steps)), staged]
}

#[test]
fn a_generated_level_keeps_every_promise_or_gets_an_error_with_a_position() {
    let (built, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    proptest!(cases(3000), |(text in level(), seed in 0..1000_u64)| {
        match from_bytes(text.as_bytes()).and_then(|level| finish(&level, seed)) {
            Ok(dungeon) => {
                prop_assert_eq!(promises::check(&dungeon), Ok(()), "{}", text);
                built.set(built.get() + 1);
            }
            Err(error) => {
                prop_assert!(has_a_position(&error), "{}", error);
                refused.set(refused.get() + 1);
            }
        }
    });
    assert!(built.get() > 1000 && refused.get() > 100, "too few of one sort: {built:?} built, {refused:?} refused");
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn stepping_gives_the_same_dungeon_as_running_at_once(text in level(), seed in any::<u64>(), pause in 0..12_usize) {
        let Ok(level) = from_bytes(text.as_bytes()) else { return Ok(()) };
        let mut stepper = BuildStepper::new(&level, seed);
        for _ in 0..pause {
            _ = stepper.step();
        }
        // A copy taken midway, with another build run in between, must carry on the same.
        let mut copy = stepper.clone();
        let at_once = finish(&level, seed);
        while let Ok(Some(_)) = copy.step() {}
        prop_assert_eq!(copy.step().map(|_| copy.dungeon().clone()).map_err(|report| report.to_string()), at_once);
    }
}
