//! Each gift, each kit's move, and some gifts together.

use super::Scene;
use crate::catalog::Status::{self, Burning, Frozen, Poisoned, Stunned, Wet};
use crate::runtime::{DODGE, Fate, Mind, Mood};
use crate::testing::catalog;

/// How things stand before the moves.
type Setup = fn(&mut Scene);

const AS_DRAWN: Setup = |_| {};
const ABOUT_TO_DODGE: Setup = |scene| scene.talents().footwork = DODGE;

fn next_to_dot(scene: &mut Scene, status: Status, health: u32) {
    scene.afflict(2, 0, status, 3).wound(2, 0, health);
}

/// The gift, the room, its setup, the moves, and words that are said with the gift but not without it.
#[rustfmt::skip]
const CASES: &[(&str, &[&str], Setup, &str, &str)] = &[
    ("spear", &[">@.N."], AS_DRAWN, "e", "Dot hits the Brute for 4"),
    ("horns", &["@.N...>"], AS_DRAWN, "e e", "the Brute is shoved away"),
    ("cosh", &[">@N.."], |scene| next_to_dot(scene, Stunned, 40), "e", "Brute for 8"),
    ("scale", &[">@fN."], AS_DRAWN, "e e", "Brute for 8"),
    ("wind", &[">@s.."], |scene| scene.talents().cooldown = 5, "e", "Dot's move is back"),
    ("tinder", &[">@N.."], AS_DRAWN, ". e", "The Brute catches fire"),
    ("riverKnife", &[">@N.."], |scene| _ = scene.wound(2, 0, 20), "e e", "Brute for 8"),
    ("knuckle", &[">@22."], AS_DRAWN, ". e", "The Dummy is shocked for 6"),
    ("cork", &[">4N.."], AS_DRAWN, ". .", "The Brute is shocked for 3"),
    ("icePick", &[">@No."], |scene| next_to_dot(scene, Frozen, 8), "e", "The Dummy loses 4 Health"),
    ("snowflake", &[">@N...."], AS_DRAWN, "!e", "The Brute freezes"),
    ("sickle", &["o@N.>"], AS_DRAWN, "e", "The Dummy loses 3 Health"),
    ("skewer", &[">@No."], AS_DRAWN, "e", "The Dummy loses 4 Health"),
    ("thornCoat", &[">@N.."], AS_DRAWN, ".", "The Brute loses 1 Health to the brambles"),
    ("foil", &[">@N.."], ABOUT_TO_DODGE, ".", "Dot hits the Brute"),
    ("mothBrooch", &[">@N.."], ABOUT_TO_DODGE, ".", "Dot is veiled"),
    ("oilLamp", &[">@o...."], AS_DRAWN, "!e e e e e", "The Dummy catches fire"),
    ("pyre", &[">@N.o"], |scene| next_to_dot(scene, Burning, 4), "e", "The Dummy loses 5 Health"),
    ("plagueMask", &[">@N.o"], |scene| next_to_dot(scene, Poisoned, 4), "e", "The Dummy is poisoned"),
    ("fang", &[">@N.."], AS_DRAWN, "e", "The Brute loses 1 Health to poison"),
    ("millstone", &[">@N."], AS_DRAWN, "!e", "The Brute loses 5 Health"),
    ("domino", &[">@N.", "...o"], AS_DRAWN, "!e", "The Dummy is stunned"),
    ("slippers", &[">@N.."], |scene| {
        let brute = scene.all("Brute")[0];
        scene.game.world.get_mut::<Mind>(brute).unwrap().mood = Mood::Wandering;
    }, "e", "Brute for 8"),
    ("shell", &[">@NN....", ".N......"], AS_DRAWN, "!e", "Dot is unhurt behind a shield"),
    ("leech", &[">@N.."], |scene| next_to_dot(scene.wound(1, 0, 9), Stunned, 4), "e", "Dot is mended to 11"),
    ("spindle", &[">@N...."], AS_DRAWN, "!e", "The Brute is held"),
    ("rat", &[">@N.."], |scene| _ = scene.wound(1, 0, 15), "e", "Brute for 8"),
    ("nail", &[">@N"], AS_DRAWN, "e", "Brute for 8"),
    ("grimMask", &[">@sN.."], AS_DRAWN, "e", "The Brute is afraid"),
    ("acorn", &[">@s.", ".o.."], AS_DRAWN, "e s", "Dummy for 8"),
    ("bigBottle", &[">@....o."], |scene| _ = scene.give("stormFlask", 0), "0@4,0", "The Dummy is shocked"),
    ("glove", &[">@.N"], |scene| _ = scene.give("knives", 0), "0@3,0 0@3,0", "Health.\nDot throws"),
    ("rainCloud", &[">@N...."], |scene| next_to_dot(scene, Burning, 40), "!e", "The Brute stops burning"),
    ("bloodDrop", &[">@N.."], |scene| scene.talents().cooldown = 4, ".", "Dot's move is back"),
    ("otter", &[">@s.."], |scene| _ = scene.wound(1, 0, 9).afflict(1, 0, Wet, 3), "e", "Dot is mended to 12"),
    ("collar", &["@>", ".."], AS_DRAWN, "e", "Dot lets out the hound"),
    ("magpie", &[">@s."], AS_DRAWN, "e", "Dot gains 2 embers"),
    ("spyglass", &["@>", ".."], AS_DRAWN, "e", "Dot learns the whole floor"),
    ("tusk", &["@.N...>"], AS_DRAWN, "e e", "Brute for 8"),
    ("wardenPlate", &[">@N..."], AS_DRAWN, ".", "The Brute is shoved away"),
    ("boneCrown", &[">@s.", "...."], AS_DRAWN, "e", "Dot lets out the bone pup"),
    ("eggSac", &[">@N.."], AS_DRAWN, ".", "The Brute is held"),
    ("pearl", &[">@N...."], AS_DRAWN, "!e", "The Brute is shocked"),
];

/// A step down the stairs leads to the same floor again.
fn crawl_of(gift: Option<&str>, rows: &[&str], setup: Setup, moves: &str) -> String {
    let mut scene = Scene::fight(rows);
    gift.into_iter().for_each(|gift| _ = scene.give(gift, 0));
    setup(&mut scene);
    if *scene.play(moves).game.fate() == Fate::Descended {
        let (dungeon, catalog) = (scene.dungeon().clone(), scene.floor().catalog.clone());
        scene.game.enter(&dungeon, &catalog);
        scene.play(".");
    }
    scene.crawl
}

#[test]
fn each_gift_changes_a_rule() {
    let mut failures = String::new();
    for &(gift, rows, setup, moves, words) in CASES {
        let [with, without] = [Some(gift), None].map(|gift| crawl_of(gift, rows, setup, moves));
        let [is_with, is_without] = [&with, &without].map(|crawl| crawl.to_lowercase().contains(&words.to_lowercase()));
        failures.extend(
            (!is_with || is_without).then(|| format!("{gift}: {words}\nwith it: {with}\nwithout: {without}\n")),
        );
    }
    assert!(failures.is_empty(), "{failures}");
    let catalog = catalog();
    let gifts: Vec<&str> = catalog.kinds().filter(|kind| kind.is_a_gift()).map(|kind| &*kind.name).collect();
    assert_eq!(gifts, CASES.iter().map(|case| case.0).collect::<Vec<_>>());
}

#[test]
fn gifts_stack_with_each_other_and_with_themselves() {
    let mut scene = Scene::fight(&[">@N"]);
    scene.give("cosh", 0).give("nail", 0).give("nail", 0).play("!e").says("slammed").play("e").says("Brute for 16");
    let mut scene = Scene::fight(&[">@s.....", ".s......", "s......."]);
    scene.give("wind", 0).give("millstone", 0).play("!s").says("The Skull is no more").never_says("It is back");
    assert_eq!(scene.talents().cooldown, 0);
    let mut scene = Scene::fight(&[">@NN..."]);
    scene
        .give("rainCloud", 0)
        .give("pearl", 0)
        .play("!e")
        .says("The Brute is shocked for 6")
        .never_says("Dot is shocked");
}

#[test]
fn rules_that_set_each_other_off_come_to_an_end() {
    let mut scene = Scene::against("Echo", &[">@x"]).tough();
    assert!((24..=100).contains(&scene.play(".").crawl.matches("The Echo hits Dot").count()));
}

#[test]
fn each_kit_has_its_move_which_comes_back_sooner_with_speed() {
    Scene::fight(&[">@N.X"]).play("!e").says("The Brute plunges into the chasm");
    Scene::fight(&[">@.X.N", "......"]).with_kit("hook").play("!e").says("The Brute plunges into the chasm");
    Scene::fight(&[">@N..."]).with_kit("leap").play("!e").says("The Brute is stunned").shows(&[">.?@.."]);
    for (speed, waits) in [(0, 2), (1, 1)] {
        let mut scene = Scene::fight(&[">@o"]);
        scene.give("speed", speed).play("0 !e").wait(waits - 1);
        scene.play("!e").says("It is back in 1 turn");
        scene.wait(1).play("!e").says("slammed");
    }
    let mut scene = Scene::fight(&[">@.."]);
    assert_eq!((scene.play("!e").says("No monster is in line").outlook().turn(), scene.talents().cooldown), (0, 0));
}

#[test]
fn a_monster_that_was_stunned_gets_a_turn_before_it_is_stunned_again() {
    let mut scene = Scene::fight(&[">@N"]);
    scene.give("flashPowder", 0).give("flashPowder", 0).play("0@2,0 . . 0@2,0").says("It would do nothing there");
    scene.play(".").says("The Brute hits Dot").play("0@2,0").says("is stunned");
}

#[test]
fn blows_always_land_and_she_dodges_by_her_speed() {
    let dodges = |speed| {
        let mut scene = Scene::fight(&[">@N"]).tough();
        scene.give("speed", speed).play("0").play(&"e ".repeat(9));
        assert_eq!(scene.crawl.matches("Dot hits the Brute for 4").count(), 9);
        scene.crawl.matches("Dot dodges the Brute").count()
    };
    assert_eq!([0, 3, 9].map(dodges), [2, 3, 5]);
}
