//! Entrances, phases, tricks, and what bosses leave.

use super::Scene;
use crate::catalog::Class;
use crate::runtime::{Item, Peaceful};
use crate::testing::catalog;

fn lair(boss: &str) -> Scene {
    Scene::against(boss, &["........>", ".........", "..@...x..", ".........", "........."]).tough()
}

#[test]
fn each_boss_enters_changes_at_half_its_health_and_leaves_a_gift_of_its_own() {
    let catalog = catalog();
    let bosses: Vec<_> = catalog.kinds().filter(|kind| kind.is_a_boss() && kind.next_phase().is_some()).collect();
    assert!(bosses.len() >= 5);
    for boss in bosses {
        let (mut scene, second) = (lair(&boss.name), catalog.kind_or_plain(boss.next_phase().unwrap(), Class::Monster));
        scene.game.world.insert_resource(Peaceful);
        scene.play("?").says(boss.entrance().unwrap());
        for (kind, health, words) in
            [(boss, boss.sheet.unwrap().health / 2 + 1, second.entrance().unwrap()), (&second, 1, "is no more")]
        {
            let at = scene.cell_of(&kind.name);
            let slot = scene.give("knives", 0).wound(at.x, at.y, health).carried().len() - 1;
            scene.play(&format!("{slot}@{},{}", at.x, at.y)).says(words);
        }
        assert!(scene.is_won_by_the_bot(500));
        // The ending follows the last, so his would never be used.
        assert_eq!(boss.legacy().is_none(), &*boss.name == "BoneKing");
        let Some(legacy) = boss.legacy() else { continue };
        let gift = catalog.kind(legacy).unwrap();
        assert!(scene.talents().gifts.contains(gift) && !catalog.common_gifts().contains(&gift), "{}", boss.name);
    }
}

#[test]
fn old_tusker_is_not_slammed_twice_running_by_one_trick() {
    let mut scene = Scene::against("OldTusker", &[">@x"]).tough();
    scene.give("greenStaff", 0).play("? 0e").says("is slammed");
    scene.play("0e").says("is wise to the Green Staff, and shrugs it off").never_says("slammed");
    scene.play("!e").says("is slammed").play("0e").says("is slammed");
}

#[test]
fn a_boss_clings_to_an_edge() {
    Scene::against("TideMother", &[">@xX"]).play("!e").says("clings to the edge").never_says("no more");
}

#[test]
fn each_phase_has_an_attack_of_its_own() {
    for (phase, words) in [
        ("OldTusker", "lowers its head"),
        ("OldTuskerWild", "rears up to stamp"),
        ("IronWarden", "Dot is pulled in"),
        ("IronWardenMolten", "Dot catches fire"),
        ("BoneKing", "calls up a Skull"),
        ("BoneKingWroth", "Dot loses 6"),
        ("BroodMother", "spins a noose"),
        ("BroodMotherBurst", "Dot is held"),
        ("TideMother", "Dot is shoved away"),
        ("TideMotherStorm", "Dot is shocked"),
    ] {
        lair(phase).until(".", words);
    }
}

#[test]
fn a_gift_that_a_pedestal_offers_is_not_dropped_too() {
    for (offered, is_dropped) in [("tusk", false), ("spear", true)] {
        let steps = format!(
            r#"Room(Rectangle(9, 5), at: (0, 0)), Start(At(0, 0)), Monsters([(1, "OldTuskerWild")], At(3, 0)),
            Reward(["{offered}", "cosh", "wind"], At(8, 4))"#
        );
        let mut scene = Scene::built(9, 5, &steps).tough();
        scene.give("knives", 0).wound(3, 0, 1).play("0@3,0").says("is no more");
        assert_eq!(scene.each::<Item>().any(|(_, item)| &*item.kind.name == "tusk"), is_dropped);
    }
}
