//! The tools that are lists of acts or that spill something. `items` and `terrain` have the others.

use super::Scene;
use crate::catalog::Status;

#[track_caller]
fn using(tool: &str, rows: &[&str], moves: &str) -> Scene {
    let mut scene = Scene::fight(rows);
    scene.give(tool, 5).play(moves);
    scene
}

#[test]
fn a_potion_stops_at_full_health_and_a_heart_root_does_not() {
    assert_eq!(using("health", &[">@"], "0").says("Dot has all her Health").carried().len(), 1);
    assert_eq!(using("health", &[">@"], "").wound(1, 0, 28).play("0").sheet().health, 30);
    assert_eq!(using("vigour", &[">@"], "0").sheet().full_health, 35);
}

#[test]
fn knives_fly_over_heads_and_through_armour() {
    assert_eq!(Scene::against("Beetle", &[">@ox"]).give("knives", 0).play("0@3,0").health_at(3, 0), 1);
    assert_eq!(using("knives", &[">@.."], "0@3,0").says("nothing there").carried(), ["Throwing Knives (3 uses)"]);
}

#[test]
fn bolas_hold_and_flash_powder_stuns_all_but_dot() {
    using("bolas", &[">@..N"], "0@4,0 . . . .").shows(&[">@..?"]).wait(2).shows(&[">@.?."]);
    let scene = using("flashPowder", &[">@NN.N"], "0@2,0");
    assert_eq!([1, 2, 3].map(|x| scene.is_at(x, 0, Status::Stunned)), [false, true, true]);
}

#[test]
fn a_lodestone_drags_from_all_sides_and_a_fan_blows_to_all() {
    let scene = using("lodestone", &["@.N.X.N", "......>"], "0@4,0");
    assert_eq!(scene.crawl.matches("plunges into the chasm").count(), 2);
    using("gustFan", &["....o@oo....>"], "0").shows(&[".?...@...??.>"]);
}

#[test]
fn seeds_and_pots_change_the_ground() {
    using("brambleSeeds", &[">@..o."], "0@4,0").has_ground(&["...yyy"]).says("to the brambles");
    using("grassSeeds", &[">@......"], "0@5,0").has_ground(&["...\"\"\"\"\""]);
    using("mudPot", &[">@......N"], "0@5,0 . . .").has_ground(&["...mmmmm."]).shows(&[">@....?.."]);
}

#[test]
fn gases_poison_or_explode() {
    using("poisonFlask", &[">@......o"], "0@8,0").says("The Dummy is poisoned");
    using("marshFlask", &[">@.......o"], "0@8,0").throws("fire", 8, 0).says("The marsh gas explodes");
}

#[test]
fn a_horn_routs_and_dust_hides_until_she_strikes() {
    using("warHorn", &[">@N......"], "0 . .").shows(&[">@...?..."]).never_says("hits Dot");
    let mut scene = using("mothDust", &[">@N"], "0 . . .");
    assert!(!scene.never_says("hits Dot").play("e").says("The Brute hits Dot").is_at(1, 0, Status::Veiled));
}

#[test]
fn barkskin_takes_three_blows_and_rage_doubles_hers() {
    assert_eq!(using("barkskin", &[">@N"], "0 . . .").sheet().health, 28);
    assert_eq!(using("rageDraught", &[">@o"], "0 . . . . . e e e").crawl.matches("for 8").count(), 2);
}

#[test]
fn a_whistle_calls_a_hound_and_a_rod_shocks_a_whole_line() {
    using("dogWhistle", &[">@.s", "...."], "0").until(".", "The hound hits the Skull");
    assert_eq!(using("stormRod", &[">@o.o"], "0e").crawl.matches("The Dummy is shocked for 3").count(), 2);
}

#[test]
fn a_slot_that_runs_out_stays_empty() {
    let mut scene = using("barkskin", &[">@"], "");
    assert_eq!(scene.give("map", 0).play("0 0").carried(), ["Surveyor's Map"]);
    assert_eq!(scene.give("rock", 0).carried(), ["Rock of Dullness (3 uses)", "Surveyor's Map"]);
}
