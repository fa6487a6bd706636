//! What is shown beforehand is what happens.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Scene;
use super::invariants::{equipped, menagerie, random_action};
use crate::events::Action;
use crate::grid::Direction;
use crate::narration::{describe_forecast, narrate};
use crate::random::Stream;
use crate::runtime::predicting::read_intentions;
use crate::runtime::{Fate, Foresight, Happened, Intention, Mind, Mood};
use crate::testing::for_seeds;

impl Scene {
    pub fn forecast(&self, word: &str) -> Vec<String> {
        let forecast = Foresight::default().forecast(&self.outlook(), crate::campaign::action(word).unwrap());
        describe_forecast(&forecast).into_iter().map(|line| line.text).collect()
    }

    fn intentions(&mut self) -> Vec<Intention> {
        self.game.world.init_resource::<Foresight>();
        read_intentions(&mut self.game.world);
        self.outlook().sightings().filter_map(|sighting| sighting.bearing?.intention).collect()
    }
}

#[test]
fn a_move_shows_its_whole_outcome_with_her_gifts_and_changes_nothing() {
    let mut scene = Scene::fight(&["N@N.>", "....."]);
    scene.give("snowflake", 0).give("shell", 0);
    let lines = scene.forecast("!w");
    assert_eq!(
        lines[..3],
        ["The Brute is shoved away.", "The Brute is slammed for 2!", "The Brute freezes for 2 turns."]
    );
    assert_eq!((scene.health_at(0, 0), scene.outlook().turn()), (40, 0));
    let mut scene = Scene::fight(&["N@N.>"]);
    assert_eq!(scene.wound(1, 0, 2).forecast("!w").pop().unwrap(), "In all, this turn costs Dot 2 Health: her end.");
}

#[test]
fn every_monster_shows_what_it_will_do_next() {
    let mut scene = Scene::against("Warder", &[">@N..x", "......", ".B..s."]);
    let first = scene.intentions();
    assert_eq!(first[..3], [Intention::Harms(2), Intention::Tends, Intention::WindsUp]);
    assert!(matches!(first[3], Intention::Steps(Direction::West | Direction::North)));
    assert_eq!(scene.play(".").intentions()[2], Intention::Harms(5));
    assert!(scene.cards(scene.cell_of("Brute"))[0].facts.contains(&"Next, it hurts Dot for 2.".to_owned()));
    assert_eq!(
        scene.outlook().sightings().find_map(|boar| boar.bearing.filter(|_| boar.cell.y == 2)?.facing),
        Some(Direction::North)
    );
}

#[test]
fn a_forecast_tells_nothing_of_what_she_has_not_seen() {
    let mut scene = Scene::wild(&[">@..\"\"\"d"]);
    scene.give("stormRod", 0);
    assert_eq!(scene.forecast("0e"), ["It hurts nobody in sight."]);
}

#[test]
fn with_all_in_sight_an_action_comes_out_as_it_was_foreseen() {
    let compared = AtomicUsize::new(0);
    let lines =
        |happenings: &[Happened]| happenings.iter().flat_map(|happened| narrate(happened).lines).collect::<Vec<_>>();
    for_seeds(0..60, |seed| {
        let (mut scene, mut dice, mut foresight) =
            (equipped(&menagerie(seed)), Stream::new(seed).dice(), Foresight::default());
        // What she can't see may have a say, so it is taken away.
        for _ in 0..150 {
            let outlook = scene.outlook();
            let is_unknown = |&(thing, mind): &(_, &Mind)| {
                mind.mood == Mood::Hiding || !outlook.knows_of(scene.world().entity(thing))
            };
            for unknown in scene
                .each::<Mind>()
                .filter(is_unknown)
                .map(|(thing, _)| thing)
                .filter(|&thing| scene.board().cell_of(thing).steps_to(scene.here()) <= 12)
                .collect::<Vec<_>>()
            {
                scene.game.world.despawn(unknown);
            }
            let action = random_action(&mut dice, &scene.outlook());
            let foreseen = lines(&foresight.forecast(&scene.outlook(), action).happenings);
            scene.game.world.resource_mut::<bevy::prelude::Messages<Happened>>().clear();
            let happened = lines(&scene.game.act(action));
            if *scene.game.fate() != Fate::Playing {
                break;
            }
            // Where she lands there may be something that she hasn't searched.
            let has_found = happened.iter().any(|line| {
                line.text.contains(" in the ") || line.text.contains("gets:") || line.text.contains("finds")
            });
            if matches!(action, Action::Use { .. } | Action::Throw { .. } | Action::Feat(_)) && !has_found {
                assert!(foreseen.iter().all(|line| happened.contains(line)), "seed {seed}: {foreseen:?}\n{happened:?}");
                compared.fetch_add(foreseen.len(), Ordering::Relaxed);
            }
        }
    });
    assert!(compared.into_inner() > 1000);
}

#[test]
fn her_blow_shows_all_that_it_deals_and_whether_it_would_hurt_her() {
    let mut scene = Scene::fight(&[">42"]);
    scene.wait(1).give("knuckle", 0).intentions();
    assert_eq!(scene.cards(scene.cell_of("Dummy"))[0].facts[2], "Dot's blow deals 10.");
    let mut scene = Scene::against("Quillback", &[">@x"]);
    scene.wait(1).intentions();
    assert!(scene.cards(scene.cell_of("Quillback"))[0].facts.contains(&"It would hurt her too.".to_owned()));
}
