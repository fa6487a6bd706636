//! Throws, and their forecasts.

use super::Scene;
use crate::catalog::Status;
use crate::runtime::fate::Clock;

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
    assert_eq!(scene.forecast("0@6,0"), ["Fire Flask: Dot has no clear throw to there."]);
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
    assert_eq!(scene.forecast("0@7,0"), ["The Dummy catches fire. ×2", "It will reach Dot if she stays."]);
    let mut scene = Scene::wild(&[">4www2"]);
    scene.wait(1).give("stormFlask", 0);
    assert_eq!(scene.forecast("0@5,0")[..2], ["Dot is shocked for 6.", "The Dummy is shocked for 6."]);
}
