//! Each monster, on a small drawn map.

use super::Scene;
use super::rules::pair;
use crate::catalog::{Catalog, Status};
use crate::data::{CATALOG, Data};
use crate::dungeon::Look;
use crate::grid::Cell;
use crate::runtime::actors::{Mind, Mood};
use crate::runtime::fate::Peaceful;
use crate::runtime::floor::Wired;
use crate::runtime::outlook::Outlook;
use crate::runtime::vitals::Vitals;
use crate::source::Contents;
use crate::testing::{build, level_text};

#[test]
fn a_slime_splits_when_hurt_and_shares_its_health() {
    let mut scene = Scene::drawn(&[">@s."], &[('s', "PinkSlime")]);
    scene.until("e", "splits in two").shows(&[">@ss"]);
    let health: u32 =
        scene.all("PinkSlime").iter().map(|&slime| scene.world().get::<Vitals>(slime).unwrap().health).sum();
    assert!((4..=6).contains(&health));
}

#[test]
fn a_death_fly_moves_twice_and_poisons() {
    let mut scene = Scene::drawn(&[">@......f"], &[('f', "DeathFly")]);
    scene.play(". .").shows(&[">@....f.."]).until(".", "hits Dot");
    assert!(scene.outlook().statuses().has(Status::Poisoned));
}

#[test]
fn a_ghost_drifts_through_walls_but_into_no_locked_room_or_other_neighborhood() {
    let mut scene = pair("door: Closed", "Monsters([(1, \"Ghost\")], At(3, 1))").tough();
    scene.until(". . .", "Dot");
    assert!(scene.cell_of("Ghost").x < 3);

    let stage = |name: &str, x, more: &str| {
        format!("Neighborhood(\"{name}\", ({x}, 0, 3, 3), [Room(Rectangle(3, 3)), {more}]),")
    };
    let staged =
        format!("{} {} Gate(\"a\", \"b\", Buttons(1))", stage("a", 0, ""), stage("b", 3, "Monsters([(1, \"Ghost\")])"));
    for mut scene in [
        pair("lock: \"iron\"", "Key(\"iron\", At(0, 0)), Monsters([(1, \"Ghost\")], At(3, 1))"),
        Scene::built(6, 3, &staged),
    ] {
        assert!((0..200).all(|_| scene.play(".").cell_of("Ghost").x >= 3));
    }
}

#[test]
fn an_ankle_biter_strikes_and_steps_back() {
    Scene::drawn(&[">@a.."], &[('a', "AnkleBiter")]).play(". .").says("Dot").shows(&[">@.a."]);
}

#[test]
fn a_mimic_is_a_trapped_chest_until_touched_and_hides_again_after_a_short_chase() {
    let mut scene = Scene::drawn(
        &["c@m", "#.#", "#.#", "#.#", "#.#", "#.#", "#.#", "#.#", "#.#", "#.#", "#>#"],
        &[('c', "Chest;nothing;anywhere;damage(1,1)"), ('m', "Mimic")],
    );
    let look = |scene: &Scene| scene.outlook().identify(scene.world().entity(scene.all("Mimic")[0])).unwrap().look();
    assert_eq!(scene.cards(Cell::new(2, 0)), scene.cards(Cell::new(0, 0)));
    assert_eq!(look(scene.play(". . .")), Look::Kind("Chest".into()));
    assert_eq!(look(scene.play("e").says("has teeth")), Look::Kind("Mimic".into()));
    assert_eq!(look(scene.play("s s s s s s s")), Look::Kind("Chest".into()));
    assert!(scene.cell_of("Mimic").y > 1);
}

#[test]
fn a_cat_keeps_her_distance_until_provoked() {
    let mut scene = Scene::drawn(&[">@.c..."], &[('c', "Cat")]);
    scene.play("e e").shows(&[">..@.c."]).play("e e . . .");
    assert_eq!(scene.sheet().health, 30);
    scene.play("e").until(".", "The Cat hits Dot");
}

#[test]
fn a_cat_in_a_hallway_changes_places_with_dot() {
    let rooms =
        "Room(Rectangle(2, 1), \"a\", (0, 0)), Room(Rectangle(2, 1), \"b\", (3, 0)), Path(\"a\", \"b\", \"hall\")";
    let mut scene = Scene::built(5, 1, &format!("{rooms}, Start(At(1, 0)), Monsters([(1, \"Cat\")], In(\"hall\"))"));
    assert_eq!(scene.play("e").shows(&["?.@.>"]).crawl, "Floor 1: Test.\n");
}

#[test]
fn toadstools_follow_a_few_cells_off_and_turn_nasty_together() {
    let mut scene = Scene::drawn(&["t@.......t", "#>########"], &[('t', "Toadstool")]);
    scene.play(". . . . . . .").shows(&["t@..t.....", "#>########"]);
    scene.play("w").says("turns nasty");
    assert!(
        scene
            .all("Toadstool")
            .iter()
            .all(|&toadstool| scene.world().get::<Mind>(toadstool).unwrap().mood == Mood::Hunting)
    );
}

#[test]
fn a_sentinel_goes_to_the_way_down_and_does_not_leave_it() {
    let mut scene = Scene::drawn(&["@....s.......>"], &[('s', "Sentinel")]).tough();
    scene.play(&". ".repeat(12)).until("e", "Sentinel");
    for _ in 0..15 {
        assert!(scene.play("w").cell_of("Sentinel").x >= 10);
    }
}

#[test]
fn an_archer_marks_its_line_a_turn_ahead() {
    let rows = [">.....", "@....a"];
    let mut scene = Scene::drawn(&rows, &[('a', "BoneArcher")]);
    assert_eq!(Outlook::of(scene.play(". .").says("takes aim").world()).marked_cells().count(), 5);
    scene.play(".").says("shoots Dot");
    assert_eq!(Scene::drawn(&[".....>", "@....a"], &[('a', "BoneArcher")]).play(". . n").sheet().health, 30);
}

#[test]
fn a_boar_rams_whoever_stays_in_its_line_and_is_stunned_by_a_wall() {
    let rows = ["....>", ".@..b"];
    Scene::drawn(&rows, &[('b', "Boar")]).play(". . .").says("rams Dot").shows(&["....>", ".@b.."]);
    Scene::drawn(&rows, &[('b', "Boar")]).play(". . n").says("stunned").shows(&[".@..>", "b...."]);
}

#[test]
fn a_filcher_steals_an_item_but_never_a_key_and_drops_it_when_caught() {
    let mut scene = Scene::drawn(&[">@f..."], &[('f', "Filcher")]).tough();
    assert_eq!(scene.give("map", 0).until(".", "snatches").carried().len(), 0);
    scene.play(". . .").shows(&[">@...f"]).until("e", "Dot gets: Surveyor's Map");

    let mut scene = pair("lock: \"iron\"", "Key(\"iron\", At(1, 0)), Monsters([(1, \"Filcher\")], At(0, 0))").tough();
    scene.play("n e").play(&". ".repeat(30)).play("e").says("unlocks");
}

#[test]
fn a_gravecaller_calls_up_skulls_but_only_so_many() {
    let mut scene = Scene::drawn(&[">......", ".@....g", "......."], &[('g', "Gravecaller")]).tough();
    assert_eq!(scene.play(&". ".repeat(40)).all("Skull").len(), 3);
    let mut scene = Scene::drawn(&[">@s"], &[('s', "Skull")]);
    scene.until("e", "Dot hits").says("is no more");
}

#[test]
fn an_ogre_plods_and_its_smash_can_be_stepped_out_of() {
    let mut scene = Scene::drawn(&[">.@....o"], &[('o', "Ogre")]);
    scene.play(". . . . .").shows(&[">.@..o.."]).until(".", "winds up");
    assert_eq!(scene.play("w").sheet().health, 30);
    scene.until(".", "winds up").play(".").says("smashes Dot");
}

#[test]
fn old_tusker_is_soft_only_after_a_crash() {
    let mut scene = Scene::drawn(&["....>", "@...T"], &[('T', "OldTusker")]);
    assert!(scene.cards(Cell::new(4, 1))[0].facts[1].contains("deals 1."));
    scene.play(". . n").says("stunned").play("s").says("Old Tusker for 4");
}

#[test]
fn the_iron_warden_is_dented_by_blows_and_holed_by_spikes() {
    let mut scene = Scene::drawn(&[">@^", "##W"], &[('W', "IronWarden")]).tough();
    scene.until(".", "stab the Iron Warden").until("e", "for 1. It barely tells");
}

#[test]
fn the_bone_king_is_shielded_while_a_brazier_burns_and_keeps_to_his_room() {
    let mut scene = Scene::drawn(&["b@K", "#>#"], &[('b', "Brazier"), ('K', "BoneKing")]).tough();
    scene.until("e", "barely tells").until("w", "is no more");
    assert!(scene.cards(Cell::new(2, 0))[0].facts[1].contains("deals 4."));
    let mut scene = pair("", "Monsters([(1, \"BoneKing\")], At(4, 0))").tough();
    assert!((0..60).all(|_| scene.play("n").cell_of("BoneKing").x >= 3));
}

/// Whatever the guardian is, the key can be won from it.
#[test]
fn any_monster_can_guard_a_key_and_none_takes_it_from_its_room() {
    for kind in crate::testing::catalog().kinds().filter(|kind| kind.class == crate::catalog::Class::Monster) {
        let rooms = "Room(Rectangle(3, 1), \"a\", (0, 0)), Room(Rectangle(3, 1), \"b\", (3, 0)), Room(Rectangle(2, 1), \"c\", (6, 0))";
        let mut scene = Scene::built(
            8,
            1,
            &format!("{rooms}, Passage(\"b\", \"c\", lock: \"iron\"), Guardian(\"{}\", \"iron\", At(4, 0))", kind.name),
        )
        .tough();
        scene.give("catPersuasion", 0);
        for _ in 0..300 {
            let is_behind = scene.each::<Wired>().any(|(holder, _)| scene.board().cell_of(holder).x < scene.here().x);
            scene.play(if is_behind { "w" } else { "e" });
            assert!(
                scene.each::<Wired>().all(|(holder, _)| (3..6).contains(&scene.board().cell_of(holder).x)),
                "{}",
                kind.name
            );
        }
        assert!(scene.has_descended(), "{}: {:?}", kind.name, scene.map());
    }
}

#[test]
fn a_hunter_takes_any_way_round_those_who_stand_still_and_else_waits() {
    let legend = [('m', "Skull"), ('b', "Brazier")];
    let near = ["@..bm", "...#.", ".....", ">...."];
    let far = ["@.bm......", ">########.", "#########.", "#########."];
    let long = [">@.bm...", "#.#####.", "#.......", "########"];
    for rows in [near, long] {
        Scene::drawn(&rows, &legend).until(".", "The Skull");
    }
    let mut blocked = Scene::drawn(&far, &legend);
    blocked.play(". . .");
    assert!((0..10).all(|_| blocked.play(".").cell_of("Skull") == Cell::new(3, 0)));
}

/// In a ring, where nothing can be cornered.
#[test]
fn a_guardian_with_any_two_traits_can_be_beaten() {
    let traits = [
        "Swift",
        "Plods",
        "Inert",
        "Phases",
        "Guards(radius: 2)",
        "Aloof",
        "Calm",
        "Feline",
        "Ambush(turns: 0)",
        "Ambush(turns: 3)",
        "StepsBack",
        "Steals",
        "Shoots(range: 4)",
        "Charges(range: 4)",
        "Smashes",
        "Splits",
        "Armoured",
    ];
    let room = "Room(Drawn([\".....\", \".###.\", \".###.\", \".....\"]), \"a\", (0, 0)), Room(Rectangle(2, 1), \"b\", (5, 0))";
    let steps = format!(
        "{room}, Passage(\"a\", \"b\", lock: \"iron\"), Guardian(\"Skull\", \"iron\", At(2, 3)), Start(At(0, 0))"
    );
    let dungeon = build(&level_text(7, 4, &steps), 0);
    let built_in = Data::default().read(CATALOG).decode().unwrap();
    for (index, first) in traits.iter().enumerate() {
        for second in &traits[..index] {
            let disguise =
                if [first, second].iter().any(|part| part.starts_with("Ambush")) { "disguise: \"Chest\"," } else { "" };
            let entry = format!("sheet: (health: 9, strength: 2, speed: 2), {disguise} traits: [{first}, {second}],");
            let text = built_in.text().replace("sheet: (health: 1, strength: 2, speed: 2),", &entry);
            let mut scene =
                Scene::with_catalog(&dungeon, &Catalog::parse(&Contents::new("catalog.ron", text)).unwrap()).tough();
            scene.game.world.insert_resource(Peaceful);
            assert!(scene.is_won_by_the_bot(1000), "{first} with {second}: {:#?}", scene.map());
        }
    }
}
