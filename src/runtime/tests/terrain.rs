//! Each reaction of the ground, and what it does to those who are on it.

use super::Scene;
use super::travel::run;
use crate::catalog::Status;
use crate::grid::{Cell, Direction};
use crate::runtime::sight::Knowledge;
use crate::runtime::travel::Goal;

#[test]
fn fire_spreads_a_cell_a_turn_through_what_burns_and_leaves_ash() {
    let mut scene = Scene::wild(&["@...'\"cy.'>"]);
    scene.throws("fire", 3, 0).has_ground(&["..ffffcy.'."]);
    scene.wait(1).has_ground(&["..fffffy.'."]);
    scene.wait(8).has_ground(&["....````.'."]);
}

#[test]
fn fire_takes_webs_and_furniture_and_a_charred_heap_still_blocks() {
    let mut scene = Scene::wild(&["@...jpn>", "......w."]);
    scene.throws("fire", 3, 0).wait(9).has_ground(&[".....SC.", "......w."]);
    assert_eq!(scene.play("e e e e e e e").here(), Cell::new(5, 0));
}

#[test]
fn oil_goes_up_all_at_once() {
    Scene::wild(&["@...uuuuuu.u>"]).throws("fire", 3, 0).has_ground(&["..ffffffff.u."]);
}

#[test]
fn who_catches_fire_burns_for_a_while_and_lights_the_grass_on_the_way() {
    let mut scene = Scene::wild(&["@f.''.>"]);
    scene.play("e").says("Dot catches fire").play("e e").has_ground(&[".f.f'.."]);
    assert!(scene.sheet().health < 30 && scene.is_at(3, 0, Status::Burning));
    let mut scene = Scene::wild(&["@f....>"]);
    assert_eq!(scene.play("e e . . . . . .").sheet().health, 24);
}

#[test]
fn water_puts_out_a_creature_and_a_wet_one_does_not_catch_fire_at_once() {
    let mut scene = Scene::wild(&["@fw.f.>"]);
    scene.play("e e").says("Dot stops burning").play("e e").says("too wet to burn");
    assert!(!scene.is_at(4, 0, Status::Burning));
    scene.wait(4).says("Dot catches fire");
}

#[test]
fn water_quenches_fire_and_boils_on_lava() {
    let mut scene = Scene::wild(&["@....f...>"]);
    scene.throws("water", 5, 0).has_ground(&["...ww~ww.."]).wait(25).has_ground(&[".....`...."]);
    let mut scene = Scene::wild(&[">@...V"]);
    scene.throws("water", 5, 0).has_ground(&["...w~~"]).wait(25).has_ground(&[".....V"]);
}

#[test]
fn a_shock_reaches_all_who_stand_in_the_same_water_but_no_flier() {
    let mut scene = Scene::wild(&["@..ww232.2>"]);
    scene.wait(1).throws("storm", 3, 0);
    assert_eq!([5, 6, 7, 9].map(|x| scene.health_at(x, 0)), [34, 40, 34, 40]);
}

#[test]
fn an_eel_keeps_to_no_shore_and_its_bite_shocks_the_pool() {
    let mut scene = Scene::wild(&[">.2w4De"]).tough();
    scene.until(".", "The Dummy is shocked for 6").says("Dot is shocked for 6");
    assert_eq!(scene.the::<crate::runtime::vitals::Vitals>("Eel").health, 6);
}

#[test]
fn frost_freezes_creatures_and_water_and_mud_and_puts_out_fire() {
    let mut scene = Scene::wild(&["@..w2m.>", "...f.d.."]);
    scene.wait(1).throws("frost", 4, 0).says("The Dummy freezes for 4 turns").says("The Dummy freezes for 2 turns");
    scene.has_ground(&["...---..", "...---.."]).wait(12).has_ground(&["...wwm..", "...`...."]);
}

#[test]
fn fire_melts_ice_and_thaws_the_frozen() {
    let mut scene = Scene::wild(&["@..w2w.>"]);
    scene.wait(1).throws("frost", 4, 0).throws("fire", 4, 0).says("The Dummy thaws").has_ground(&["...www.."]);
}

#[test]
fn a_pool_that_she_could_walk_round_freezes_over_and_a_river_that_parts_a_room_does_not() {
    let mut scene = Scene::wild(&["@.DDD.>", "..DDD..", "......."]);
    scene.play("e e").says("needs flippers").play("w").throws("frost", 3, 0).play("e e").says("Dot slides");
    assert_eq!(scene.here(), Cell::new(5, 0));
    scene.play("w").says("slides");
    let mut scene = Scene::wild(&["@.D.>", "F.D.."]);
    scene.throws("frost", 3, 0).has_ground(&["..D--", "..D--"]);
}

#[test]
fn when_the_ice_thaws_under_her_she_gets_to_the_bank() {
    let mut scene = Scene::wild(&[">@.DDDD", "...DDDD"]);
    scene.throws("frost", 4, 0).play("e e");
    assert_eq!(scene.here(), Cell::new(5, 0));
    assert_eq!(scene.wait(12).says("scrambles clear of the deep water").here(), Cell::new(2, 0));
}

#[test]
fn gas_fills_a_room_hides_all_in_it_stops_at_a_door_and_thins_out() {
    let next = r#"Room(Rectangle(2, 1), "next", (8, 0)), Passage("here", "next", door: Closed), WayDown(In("next"))"#;
    let mut scene = Scene::wild_with(&["@......d"], 2, next);
    scene.throws("smoke", 6, 0).has_ground(&["....~~~~.."]).wait(1).has_ground(&["...~~~~~.."]);
    assert!(scene.outlook().knowledge(Cell::new(7, 0)) < Knowledge::InSight);
    scene.wait(9).has_ground(&[".........."]);
    assert_eq!(scene.outlook().knowledge(Cell::new(7, 0)), Knowledge::InSight);
}

#[test]
fn marsh_gas_explodes_as_one_cloud_and_the_bog_is_spent() {
    let mut scene = Scene::wild(&["@.....gggd.d>", "............."]);
    scene.wait(4).throws("fire", 4, 0).says("The marsh gas explodes!");
    assert!(scene.health_at(9, 0) <= 34 && scene.health_at(11, 0) == 40);
    scene.wait(9).has_ground(&["......mmm....", "............."]);
}

#[test]
fn a_keg_sets_off_the_next_and_throws_back_those_beside_it() {
    let mut scene = Scene::wild(&["@...KKd..>", ".........."]);
    scene.throws("fire", 3, 0).says("The powder keg explodes!");
    assert_eq!(scene.health_at(7, 0), 30);
}

#[test]
fn a_monster_shoved_over_an_edge_is_gone_unless_it_flies_or_does_not_burn() {
    for (row, kind, is_left) in [
        (">@d.X", "Dummy", false),
        (">@d.V", "Dummy", false),
        (">@M.X", "Moth", true),
        (">@S.V", "Salamander", true),
        (">@d.D", "Dummy", true),
    ] {
        let mut scene = Scene::wild(&[row]);
        scene.give("greenStaff", 0).play("0e");
        assert_eq!((scene.all(kind).len(), scene.crawl.contains("plunges")), (usize::from(is_left), !is_left), "{row}");
    }
}

#[test]
fn a_guardian_that_falls_leaves_its_key_at_the_edge() {
    let next = r#"Room(Rectangle(1, 1), "next", (0, 0)), Passage("here", "next", lock: "iron"), Guardian("Dummy", "iron", At(3, 0)),
        WayDown(In("next"))"#;
    let mut scene = Scene::wild_with(&[" .@..X"], 0, next);
    assert!(
        scene.give("greenStaff", 0).play("0e").says("plunges into the chasm").play("e e w w w w w").has_descended()
    );
}

#[test]
fn a_charge_that_misses_ends_in_the_chasm() {
    let mut scene = Scene::wild(&["X.@...B", ">......"]);
    scene.until(".", "The Boar").play("s").says("The Boar plunges into the chasm!");
}

#[test]
fn dot_never_walks_over_an_edge_and_when_shoved_she_clings_on() {
    let mut scene = Scene::wild(&["X@R.>"]).tough();
    scene
        .play("w")
        .says("won't step into the chasm")
        .until(".", "clings to the edge of the chasm")
        .says("loses 4 Health");
    assert_eq!(scene.here(), Cell::new(1, 0));
}

#[test]
fn no_turn_follows_a_death_in_the_mud() {
    let mut scene = Scene::wild(&["@m..>"]);
    let dot = scene.board().dot();
    let mut dot = scene.game.world.entity_mut(dot);
    dot.get_mut::<crate::runtime::Vitals>().unwrap().health = 1;
    dot.get_mut::<crate::runtime::Statuses>().unwrap().inflict(crate::catalog::Status::Poisoned, 5);
    scene.play("e");
    assert!(matches!(scene.game.fate(), crate::runtime::Fate::Died(_)));
    assert!(scene.outlook().turn() == 1 && !scene.crawl.contains("wades"), "{}", scene.crawl);
}

#[test]
fn mud_slows_a_web_holds_and_then_tears_and_brambles_prick() {
    let turns = |row: &str| {
        let mut scene = Scene::wild(&[row]);
        while scene.here().x < 2 {
            scene.play("e");
        }
        scene.world().resource::<crate::runtime::Clock>().0
    };
    assert_eq!(["@...>", "@m..>", "@j..>"].map(turns), [2, 3, 4]);
    Scene::wild(&["@j..>"]).play("e e e e").has_ground(&["....."]);
    assert_eq!(Scene::wild(&["@yy.>"]).play("e e e").sheet().health, 28);
    let mut scene = Scene::wild(&[">@jjT"]);
    scene.wait(2);
    assert!(!scene.crawl.contains("web") && scene.cell_of("TombSpider").x < 4);
}

#[test]
fn tall_grass_hides_both_ways_until_it_is_trampled() {
    let mut scene = Scene::wild(&[">@.\"..d"]);
    let (dot, dummy) = (scene.here(), Cell::new(6, 0));
    assert!(!scene.floor().sees(dot, dummy) && !scene.floor().sees(dummy, dot));
    scene.play("e e w w").has_ground(&["...'..."]);
    assert!(scene.floor().sees(dot, dummy) && scene.floor().sees(dummy, dot));
}

#[test]
fn glass_stops_steps_and_flasks_but_not_sight() {
    let mut scene = Scene::wild(&[">@Id", "..I.", "..I.", "...."]);
    scene.play("e").says("The glass is in the way").throws("fire", 3, 0);
    assert!(scene.floor().sees(scene.here(), Cell::new(3, 0)) && scene.health_at(3, 0) == 40);
}

#[test]
fn fire_lights_what_lies_beyond_her_own_light() {
    let far = |row: &str| Scene::wild(&[row]).outlook().knowledge(Cell::new(13, 0));
    assert_eq!([">@............f", ">@............."].map(far), [Knowledge::InSight, Knowledge::Unseen]);
}

#[test]
fn she_remembers_the_ground_as_she_saw_it() {
    let mut scene = Scene::wild(&[">...........@..''''"]);
    scene.throws("smoke", 12, 0).wait(10).throws("fire", 14, 0).play("w w w w w w w w w . . . . . .");
    let (cell, outlook) = (Cell::new(18, 0), scene.outlook());
    assert_eq!(&*scene.floor().landscape.top(cell).unwrap().name, "Ash");
    assert_ne!(outlook.ground(cell), scene.floor().landscape.at(cell));
}

#[test]
fn a_monster_goes_round_harm_waits_before_flames_and_a_flier_goes_straight() {
    let mut scene = Scene::wild(&[">@.y.s", "......"]).tough();
    scene.until(".", "hits Dot");
    let mut scene = Scene::wild(&[">@.f.s"]);
    assert_eq!(scene.wait(6).cell_of("Skull").x, 4);
    let mut scene = Scene::wild(&[">@X.z", "..X..", "....."]).tough();
    assert_eq!(scene.until(".", "Death Fly").cell_of("DeathFly"), Cell::new(2, 0));
}

#[test]
fn travel_and_exploring_go_round_harm_and_past_furniture() {
    let mut scene = Scene::wild(&["@.yj.f..>", "........."]);
    run(&mut scene, Goal::Cell(Cell::new(7, 0)));
    assert_eq!((scene.here(), scene.sheet().health), (Cell::new(7, 0), 30));
    let mut scene = Scene::wild(&["@..y..>"]);
    assert!(run(&mut scene, Goal::WayDown).contains("hazard") && scene.sheet().health == 30);
    let mut scene = Scene::wild(&["@..........n...p........>", "........................."]);
    assert!(run(&mut scene, Goal::Explore).contains("Way Down"));
}

#[test]
fn grass_that_the_flames_are_about_to_take_counts_as_danger() {
    let mut scene = Scene::wild(&[">@'''...", "........"]);
    assert!(scene.outlook().danger_ahead(Direction::East).is_none());
    scene.throws("fire", 5, 0);
    assert_eq!(&*scene.outlook().danger_ahead(Direction::East).unwrap().name, "Fire");
}

#[test]
fn a_switch_lowers_a_drawbridge_and_flippers_cross_deep_water() {
    let mut scene = Scene::wild_with(&["Y@XX.FD.>"], 0, r#"Terrain("Bridge", place: At(2, 0), when: On("gold"))"#);
    scene.play("e").says("won't step").play("w").says("the bridge swings down").has_ground(&["..HH..D.."]);
    assert!(scene.play("e e e e e e e").has_descended());
}

#[test]
fn a_sluice_that_floods_her_cell_puts_her_on_the_nearest_bank() {
    let mut scene =
        Scene::wild_with(&["Y.@.>", "....."], 0, r#"Terrain("DeepWater", 1, place: At(1, 0), when: On("gold"))"#);
    assert_eq!(scene.play("w w").says("the deep water pours in").says("scrambles clear").here(), Cell::new(2, 0));
}

#[test]
fn a_designers_own_terrain_harms_and_reacts_with_no_rust() {
    let mut scene = Scene::wild(&[">.....@aaaaa"]);
    scene
        .play("e")
        .says("Dot loses 3 Health to the acid")
        .play("w")
        .throws("water", 6, 0)
        .has_ground(&["....ww~~~~~~"]);
    scene.says("poison");
    scene.wait(25).has_ground(&[".......wwwww"]);
}

#[test]
fn a_card_tells_the_rule_of_the_ground_and_the_states_of_who_is_on_it() {
    let mut scene = Scene::wild(&[">@..1"]);
    let cards = format!("{:?}", scene.throws("fire", 4, 0).cards(Cell::new(4, 0)));
    assert!(["Dummy", "urning", "spreads to all that burns"].iter().all(|words| cards.contains(words)), "{cards}");
}
