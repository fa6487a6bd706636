mod contents;
mod custom;
mod cycles;
mod depth;
mod drawings;
mod each_room;
mod encounters;
mod floors;
mod generated;
mod graphs;
mod layout;
mod mechanisms;
mod promises;
mod stability;
mod stages;
mod templates;
mod terrain;

use super::stepper::BuildStepper;
use crate::campaign::Campaigns;
use crate::export::text_map;
use crate::testing::{SAMPLES, built_in, finish, for_seeds};

#[test]
fn the_samples_keep_every_promise() {
    for (name, seeds) in
        [("plain", 1000), ("caverns", 10_000), ("two-cellars", 500), ("four-stages", 500), ("wilds", 2000)]
    {
        let level = built_in(name);
        for_seeds(0..seeds, |seed| {
            let dungeon = finish(&level, seed).unwrap_or_else(|error| panic!("{error}"));
            // The independent check is slower than the builder, so most of the caverns get only the proof.
            if seed < 1000 {
                promises::check(&dungeon).unwrap_or_else(|broken| panic!("{name}, seed {seed}: {broken}"));
            }
        });
    }
}

#[test]
fn every_floor_that_ships_passes_at_its_depths_with_no_warning() {
    let Campaigns { main, endless } = Campaigns::default();
    let [main, endless] = [main, endless].map(|campaign| campaign.load(&Default::default()).unwrap());
    let sample = built_in("undercroft");
    let deep = endless.floors_from(1).flat_map(|(_, level)| [1, 10, 100].map(|depth| (depth, level)));

    for (depth, level) in main.floors_from(1).chain(deep).chain([1, 2, 3].map(|depth| (depth, &sample))) {
        for_seeds(0..36, |seed| {
            let mut stepper = BuildStepper::new(level, seed).at_depth(depth);
            let dungeon = stepper.finish().unwrap_or_else(|error| panic!("{error}"));
            promises::check(dungeon).unwrap_or_else(|broken| panic!("{}, seed {seed}: {broken}", level.name()));
            assert!(stepper.warnings().is_none(), "{:?}", stepper.warnings());
        });
    }
}

/// These pin what a seed gives, so that hash order, a float or a clock would show on any machine or run.
#[test]
fn approved_maps() {
    for name in SAMPLES {
        insta::assert_snapshot!(name, text_map(&finish(&built_in(name), 1).unwrap()));
    }
}

#[test]
fn each_room_and_each_hallway_is_a_step_of_its_own() {
    let mut stepper = BuildStepper::new(&built_in("plain"), 1);
    let mut lines = Vec::new();
    let mut rooms = 0;
    while let Some(step) = stepper.step().unwrap() {
        let before = std::mem::replace(&mut rooms, stepper.dungeon().rooms().count());
        assert!(rooms - before <= 1);
        lines.extend((rooms > before).then_some(step.line));
    }
    assert_eq!(lines[..14], [6; 14]);
    assert!(lines.len() > 14 && lines[14..].iter().all(|&line| line == 8));
    assert_eq!(stepper.step().unwrap(), None);
}
