//! Throws, and their forecasts.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Scene;
use super::invariants::{equipped, menagerie};
use crate::catalog::Status;
use crate::events::Action;
use crate::grid::Cell;
use crate::narration::describe_forecast;
use crate::random::Stream;
use crate::runtime::exposure::Exposed;
use crate::runtime::happenings::{GroundEvent, Happening};
use crate::runtime::turn::{Clock, Fate};
use crate::testing::for_seeds;

fn forecast(scene: &Scene, x: i32, y: i32) -> Vec<String> {
    describe_forecast(&scene.outlook().forecast(0, Cell::new(x, y)).unwrap())
        .into_iter()
        .map(|line| line.text)
        .collect()
}

#[test]
fn a_flask_flies_over_heads_and_gaps_to_any_cell_in_sight() {
    let mut scene = Scene::wild(&[">@dX..d", "......."]);
    scene.throws("fire", 6, 0).says("Dot throws the Fire Flask");
    assert!(scene.is_at(6, 0, Status::Burning) && !scene.is_at(2, 0, Status::Burning));
}

#[test]
fn a_throw_out_of_sight_or_of_what_is_no_flask_costs_nothing() {
    let mut scene = Scene::wild(&[">@.\"...."]);
    scene.give("fireFlask", 0).give("rock", 0);
    let before = scene.carried();
    assert!(!scene.play("0@6,0 0@60,-3 1@2,0 7@2,0").crawl.is_empty());
    assert_eq!((scene.carried(), scene.world().resource::<Clock>().0), (before, 0));
    assert_eq!(scene.outlook().forecast(0, Cell::new(6, 0)).map(drop), None);
}

#[test]
fn oil_is_spilt_and_then_lit() {
    let mut scene = Scene::wild(&[">@.....d."]);
    scene.throws("oil", 6, 0).has_ground(&["....uuuuu"]).throws("fire", 3, 0).says("The Dummy catches fire");
}

#[test]
fn the_forecast_names_who_is_hit_and_warns_of_what_comes_back() {
    let mut scene = Scene::wild(&[">5''''11"]);
    scene.give("fireFlask", 0);
    assert_eq!(forecast(&scene, 7, 0), ["The Dummy catches fire. ×2", "It will reach Dot if she stays."]);
    let mut scene = Scene::wild(&[">4www2"]);
    scene.wait(1).give("stormFlask", 0);
    assert_eq!(forecast(&scene, 5, 0), ["Dot is shocked for 6.", "The Dummy is shocked for 6."]);
}

#[test]
fn whatever_a_forecast_promises_happens() {
    let promised = std::sync::atomic::AtomicUsize::new(0);
    for_seeds(0..40, |seed| {
        let (mut scene, mut dice) = (equipped(&menagerie(seed)), Stream::new(seed).dice());
        for _ in 0..60 {
            // Frozen, she would lose the turn and keep the flask.
            while scene.outlook().statuses().has(Status::Frozen) && *scene.game.fate() == Fate::Playing {
                scene.wait(1);
            }
            let outlook = scene.outlook();
            let flasks: Vec<usize> =
                (0..outlook.items().len()).filter(|&slot| outlook.items()[slot].kind.flask().is_some()).collect();
            let Some(&slot) = flasks.choose(&mut dice).filter(|_| *scene.game.fate() == Fate::Playing) else { break };
            let at = scene.here().shifted(dice.random_range(-4..=4), dice.random_range(-4..=4));
            let Some(forecast) = outlook.forecast(slot, at) else { continue };
            let happened = scene.game.act(Action::Throw { slot, at });
            for victim in forecast.victims {
                // To be set alight or soaked again is no news.
                for exposed in
                    victim.exposures.into_iter().filter(|each| !matches!(each, Exposed::Ignites | Exposed::IsSoaked))
                {
                    let event = Happening::Ground(GroundEvent::Exposed(victim.who.clone(), exposed));
                    assert!(
                        happened.iter().any(|each| each.what == event),
                        "seed {seed}: {exposed:?} is not in {:?}",
                        happened
                            .iter()
                            .flat_map(|each| crate::narration::narrate(each).lines)
                            .map(|line| line.text)
                            .collect::<Vec<_>>()
                    );
                    promised.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                }
            }
        }
    });
    assert!(promised.into_inner() > 100);
}
