//! The monsters of groups: fronts, shooters and supporters. `monsters` and `terrain` have the others.

use super::Scene;
use crate::catalog::Status;
use crate::runtime::{Mind, Mood, Peaceful};

#[test]
fn a_beetle_and_a_quillback_must_be_stunned_first() {
    Scene::against("Beetle", &[">@x"]).play("e").says("for 1. It barely tells").play("!e e").says("for 4");
    Scene::against("Quillback", &[">@x"]).play("e").says("Dot loses 2").play("!e e").never_says("Dot loses");
}

#[test]
fn jackals_bite_double_from_two_sides() {
    Scene::against("Jackal", &[">@x"]).play(".").says("hits Dot for 2");
    Scene::against("Jackal", &["x@x>"]).play(".").says("hits Dot for 4");
}

#[test]
fn a_toad_drags_her_through_what_lies_between_unless_she_leaves_its_line() {
    let rows = [">@.y.x", "......"];
    Scene::against("BogToad", &rows)
        .play(".")
        .says("swells its throat")
        .play(".")
        .says("Dot is pulled in")
        .says("brambles");
    Scene::against("BogToad", &rows).play(". s").never_says("pulled");
}

#[test]
fn a_slug_trails_oil_and_a_puffball_bursts() {
    Scene::against("OilSlug", &[">@...x"]).wait(4).has_ground(&["....uu"]);
    Scene::against("Puffball", &[">@x."]).play("e").says("Dot is poisoned in the poison gas");
}

#[test]
fn a_keg_imp_blows_up_its_friends_and_itself() {
    let mut scene = Scene::against("KegImp", &[">.@xo"]);
    scene
        .play(".")
        .says("lights its fuse")
        .play("w")
        .says("The Dummy loses 7")
        .says("The Keg Imp is no more")
        .never_says("Dot loses");
}

#[test]
fn a_switch_imp_changes_places_with_whoever_strikes_it() {
    Scene::against("SwitchImp", &[">@x."]).play("e").shows(&[">?@."]);
}

#[test]
fn a_pikeman_strikes_over_the_front_rank() {
    Scene::against("Pikeman", &[">@ox"]).play(".").says("The Bone Pikeman hits Dot for 2");
}

#[test]
fn a_sappers_bomb_flies_over_heads_and_is_escaped_along_its_line() {
    let rows = [">.....", ".@o.x.", "......"];
    Scene::against("Sapper", &rows).play(". n").says("Dot loses 4");
    Scene::against("Sapper", &rows).play(". w").never_says("Dot loses");
}

#[test]
fn a_wisp_freezes_its_line_and_a_weaver_catches_one_who_runs() {
    Scene::against("FrostWisp", &[">@..x"]).play(". .").says("Dot freezes");
    Scene::against("Weaver", &[">.@..x"]).play(". w").says("Dot is held");
    Scene::against("Weaver", &[">.@..x"]).play(". .").never_says("held").has_ground(&[".j.j.."]);
}

#[test]
fn supporters_mend_enrage_and_shield_the_front() {
    Scene::against("Mender", &[">@N..x"]).play("e").says("The Brute is mended to 40");
    Scene::against("Drummer", &[">@N..x"]).play(". .").says("The Brute hits Dot for 4");
    Scene::against("Mender", &[">@...x"]).wait(4).says("The Mender hits Dot");
    assert_eq!(Scene::against("Warder", &[">@N..x"]).play(". e").says("behind a shield").health_at(2, 0), 40);
}

#[test]
fn no_supporter_helps_one_that_the_proof_counts_on() {
    let rooms = "Room(Rectangle(6, 1), \"den\", (0, 0)), Room(Rectangle(1, 1), \"end\", (6, 0)), Passage(\"den\", \"end\", lock: \"iron\")";
    let foes = "Start(At(0, 0)), Guardian(\"Beetle\", \"iron\", At(1, 0)), Monsters([(1, \"Mender\")], At(4, 0)), Monsters([(1, \"Warder\")], At(5, 0))";
    let mut scene = Scene::built(7, 1, &format!("{rooms}, {foes}")).tough();
    scene.play(&"e ".repeat(7)).says("It drops the");
}

#[test]
fn shooters_back_off_and_line_up_but_can_be_caught() {
    let mut scene = Scene::against("BoneArcher", &[">@x.........."]).tough();
    assert!(scene.play(".").cell_of("BoneArcher").x == 3);
    scene.until("e", "Dot hits the Bone Archer");
    Scene::against("BoneArcher", &[">@...", "....x"]).play(". .").says("takes aim");
    assert_eq!(Scene::against("Gravecaller", &[">@...x"]).tough().wait(9).cell_of("Gravecaller").x, 5);
}

#[test]
fn one_that_spots_dot_wakes_its_group() {
    let mut scene = Scene::against("Jackal", &[">@......x.N"]);
    for (kind, mood) in [("Jackal", Mood::Wandering), ("Brute", Mood::Asleep)] {
        let monster = scene.all(kind)[0];
        let mut mind = scene.game.world.get_mut::<Mind>(monster).unwrap();
        (mind.mood, mind.patience) = (mood, 0);
    }
    assert_ne!(scene.play(".").the::<Mind>("Brute").mood, Mood::Asleep);
}

#[test]
fn one_that_summons_its_own_kind_does_not_stall_the_bot() {
    let mut scene = Scene::against("Breeder", &["@.......", "....x...", ".......>"]);
    scene.game.world.insert_resource(Peaceful);
    assert!(scene.wait(20).all("Breeder").len() <= 11);
    assert!(scene.is_won_by_the_bot(600));
}

#[test]
fn poison_tells_what_it_costs() {
    Scene::fight(&[">@"]).afflict(1, 0, Status::Poisoned, 1).play(".").says("Dot loses 1 Health to poison");
}
