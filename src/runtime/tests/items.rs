//! Each item, on a small drawn map.

use super::Scene;
use super::rules::pair;
use crate::grid::Cell;
use crate::runtime::actors::{Friend, Mind, Mood};
use crate::runtime::fate::Clock;
use crate::runtime::sight::{Knowledge, Sight};
use crate::runtime::vitals::{Sheet, Vitals};

#[test]
fn the_potions_add_their_rolled_points() {
    let mut scene = Scene::drawn(&["@abc.>"], &[('a', "vigour(4,4)"), ('b', "strength(2,2)"), ('c', "speed(1,1)")]);
    assert_eq!(scene.play("e e e 0 1 2").sheet(), Sheet { health: 34, full_health: 34, strength: 6, speed: 4 });
    assert_eq!(scene.carried().len(), 0);
}

#[test]
fn food_is_eaten_where_it_lies_and_mends_no_further_than_full_health() {
    let mut scene = Scene::drawn(&["@saa.>"], &[('s', "Skeleton1;damage(9,9)"), ('a', "apple(6,6)")]);
    assert_eq!(scene.play("e e").sheet().health, 27);
    assert_eq!((scene.play("e").sheet().health, scene.carried().len()), (30, 0));
}

#[test]
fn the_antidote_ends_poison_and_is_not_wasted_without_it() {
    let mut scene = Scene::drawn(&["@s.>"], &[('s', "Skeleton1;poison(9,9)")]);
    scene.give("curePoison", 0).play("0").says("not poisoned");
    assert_eq!(scene.world().resource::<Clock>().0, 0);
    assert_eq!(scene.play("e 0 . . .").sheet().health, 29);
}

#[test]
fn the_cloud_leads_by_way_of_the_key_and_waits_for_dot() {
    let steps = "Room(Rectangle(12, 1), \"a\", (0, 0)), Room(Rectangle(3, 1), \"b\", (12, 0)), Passage(\"a\", \"b\", lock: \"iron\"), Key(\"iron\", At(0, 0)), Start(At(7, 0))";
    let mut scene = Scene::built(15, 1, steps);
    scene.give("pathfinder", 0).play("0 . . . .").shows(&[".....?.@......>"]);
    scene.play("w w").shows(&["...?.@........>"]);
    scene.play("w w w w w").says("finds the gold star key").play(". .").shows(&["@.?...........>"]);
}

#[test]
fn the_rock_blunts_spikes_and_blades() {
    let mut scene = Scene::drawn(&["@^..>"], &[]);
    assert_eq!(scene.give("rock", 0).play("0 e . . . . . .").sheet().health, 30);
    let mut scene = Scene::drawn(&[">@a"], &[('a', "AnkleBiter")]);
    scene.until(".", "hits Dot for 3").give("rock", 0).play("0").until(".", "hits Dot").says("for 1.");
}

#[test]
fn with_the_amulet_a_cat_follows_fights_and_changes_places_in_a_hallway() {
    let mut scene = Scene::drawn(&["c..@......>"], &[('c', "Cat")]);
    scene.give("catPersuasion", 0).play(". .").says("takes Dot's side").play("e e e").shows(&["....c.@...>"]);
    scene.play("w w").shows(&["....@c....>"]);
    let mut scene = Scene::drawn(&[">....", ".c@.g", "....."], &[('c', "Cat"), ('g', "Ghost")]).tough();
    scene.give("catPersuasion", 0).until(".", "The Cat hits the Ghost");
}

#[test]
fn the_keeper_asks_for_her_amulet_and_rewards_its_return() {
    let mut scene = Scene::drawn(&["@k.>"], &[('k', "CatKeeper")]);
    scene.play("e").says("I have lost").shows(&["k@.>"]);
    scene.give("catPersuasion", 0).play("w").says("Will you give it back");
    assert_eq!(scene.play("w").carried(), ["Health Potion (+15)"]);
    scene.play("w").shows(&["@k.>"]);
}

#[test]
fn the_green_staff_shoves_onto_spikes_or_into_a_wall_and_runs_out() {
    let mut scene = Scene::drawn(&[">@.b.^.."], &[('b', "Brazier")]);
    scene.give("greenStaff", 0).play("0w").says("No monster is in line").play("0e").shows(&[">@...b.."]);
    scene.play(". . .").says("stab the Ghost Brazier");
    let mut scene = Scene::drawn(&[">@o."], &[('o', "Ogre")]);
    assert_eq!(scene.give("greenStaff", 0).play("0e 0e 0e 0e").says("slammed").the::<Vitals>("Ogre").health, 6);
    assert_eq!(scene.carried().len(), 0);
}

#[test]
fn the_snake_staff_poisons_at_range_but_not_through_a_door() {
    Scene::drawn(&[">@....b"], &[('b', "Brazier")]).give("snakeStaff", 0).play("0e . . . .").says("is no more");
    pair("door: Closed", "Monsters([(1, \"Brazier\")], At(4, 0))")
        .give("snakeStaff", 0)
        .play("n 0e")
        .says("No monster is in line");
}

#[test]
fn the_boots_leap_over_monsters_but_past_no_door() {
    Scene::drawn(&["@b^b..>"], &[('b', "Brazier")]).give("springBoots", 0).play("0e").shows(&[".b.b@.>"]);
    pair("lock: \"iron\"", "Key(\"iron\", At(0, 1))")
        .give("springBoots", 0)
        .play("n 0e 0e")
        .says("nowhere to land")
        .shows(&["..@...", ".....>"]);
}

#[test]
fn the_charm_swaps_but_takes_no_guardian_from_its_room() {
    Scene::drawn(&["@..b.>"], &[('b', "Brazier")]).give("swapCharm", 0).play("0e").shows(&["b..@.>"]);
    let more = "Room(Rectangle(1, 1), \"c\", (0, 2)), Passage(\"a\", \"c\", lock: \"iron\"), Guardian(\"Brazier\", \"iron\", At(4, 0))";
    let rooms = "Room(Rectangle(3, 2), \"a\", (0, 0)), Room(Rectangle(4, 1), \"b\", (3, 0))";
    Scene::built(7, 3, &format!("{rooms}, {more}, Start(At(1, 0)), WayDown(At(6, 0))"))
        .give("swapCharm", 0)
        .play("0e")
        .says("won't leave");
}

#[test]
fn the_lantern_sees_farther_and_through_darkness_and_the_map_shows_all() {
    let knowledge = |scene: &Scene, x| scene.world().resource::<Sight>().of(Cell::new(x, 0));
    let mut scene = Scene::drawn(&["@...d.........>"], &[('d', "Darkness")]);
    scene.give("lantern", 0);
    assert_eq!([knowledge(&scene, 11), knowledge(&scene, 12)], [Knowledge::InSight, Knowledge::Unseen]);
    scene.give("map", 0).play("1");
    assert_eq!(knowledge(&scene, 14), Knowledge::Remembered);
}

#[test]
fn the_doll_draws_the_blows() {
    let mut scene = Scene::drawn(&["#>##", "#@.g"], &[('g', "Ghost")]);
    assert_eq!(scene.give("strawDoll", 0).play("0").until(".", "hits the straw doll").sheet().health, 30);
    assert!(scene.world().entity(scene.all("Decoy")[0]).contains::<Friend>());
}

#[test]
fn the_bell_puts_monsters_to_sleep() {
    let mut scene = Scene::drawn(&[">@c"], &[('c', "Cat")]);
    scene.give("lullabyBell", 0).play("0 . . . .");
    assert_eq!(scene.the::<Mind>("Cat").mood, Mood::Asleep);

    assert!(!scene.outlook().sightings().any(|sighting| sighting.is_hunting()));
}

#[test]
fn the_firecracker_hurts_all_around_its_target_and_dot_too() {
    let mut scene = Scene::drawn(&["....b.", "@..b.b", ">...b."], &[('b', "Brazier")]);
    scene.give("firecracker", 0).play("0e").shows(&["......", "@....b", ">....."]);
    assert_eq!(scene.play("e e e e 0e").sheet().health, 24);
}
