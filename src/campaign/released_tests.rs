//! Whatever the first release stored opens whole. See `tests/released/README.md`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use tempfile::tempdir;

use super::past::PastRun;
use super::recording::{Playback, Recording};
use super::snapshot::format::Snapshot;
use super::store::{CURRENT, Store};
use super::{Campaigns, Run};
use crate::building::first_proved;
use crate::catalog::{Catalog, Status};
use crate::data::{CATALOG, Data};
use crate::level::Level;
use crate::narration::item_label;
use crate::runtime::tests::Scene;
use crate::runtime::{Fate, Friend, Game, Haul, Mind, Mood, Peaceful, Reward, Statuses};
use crate::testing::catalog;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(path)
}

fn catalog_for(save: &str) -> Arc<Catalog> {
    if save == "own-data" {
        Catalog::parse(&Data::in_folder(released("data")).read(CATALOG)).unwrap()
    } else {
        catalog()
    }
}

fn resume(save: &str) -> Scene {
    let (folder, catalog) = (tempdir().unwrap(), catalog_for(save));
    fs::copy(released(&format!("saves/{save}.json")), folder.path().join(CURRENT)).unwrap();
    let found = Store::open(folder.path(), &catalog);
    assert_eq!(found.notices, Vec::<String>::new(), "{save}");
    let mut game = Game::new();
    found.snapshot.unwrap().restore(&mut game.world, &catalog).unwrap();
    Scene::playing(game)
}

#[test]
fn every_save_keeps_all_that_it_held_and_can_be_won() {
    let saves: Vec<PathBuf> = released("saves").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(saves.len(), 20);
    for path in saves {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let old: Value = serde_json::from_str(fs::read_to_string(&path).unwrap().lines().nth(1).unwrap()).unwrap();
        let mut scene = resume(name);
        let new: Value = serde_json::from_str(&Snapshot::of(scene.world()).to_json()).unwrap();
        for part in [
            "/turn",
            "/seen",
            "/run/seed",
            "/run/found",
            "/floor/name",
            "/floor/rooms",
            "/floor/passages",
            "/things/0/parts/0/dot/items",
        ] {
            assert!(old.pointer(part).is_some() && old.pointer(part) == new.pointer(part), "{name}: {part}");
        }
        let [old_things, new_things] = [&old, &new].map(|snapshot| snapshot["things"].as_array().unwrap());
        assert_eq!(old_things.len(), new_things.len(), "{name}");
        for (old, new) in old_things.iter().zip(new_things) {
            let part = |thing: &Value, name: &str| {
                thing["parts"].as_array().unwrap().iter().find_map(|part| part.get(name).cloned())
            };
            let kept = |thing: &Value| {
                (thing["at"].clone(), ["sheet", "item", "hazard", "intent"].map(|name| part(thing, name)))
            };
            assert_eq!(kept(old), kept(new), "{name}");
        }
        scene.game.world.insert_resource(Peaceful);
        assert!(scene.is_won_by_the_bot(3000), "{name}");
    }
}

#[test]
fn a_saved_run_goes_on_to_its_next_floor() {
    for save in ["campaign", "endless"] {
        let (scene, campaigns) = (resume(save), Campaigns::default());
        let run = *scene.world().resource::<Run>();
        let next = campaigns.request_for(run.one_deeper());
        let level = Level::load(next.file.as_ref().unwrap(), &Data::default()).unwrap();
        assert!(!campaigns.is_on_last_floor(run));
        assert_eq!(first_proved(&level, &next).finish().unwrap().depth, run.depth + 1, "{save}");
    }
}

/// These are the moves that won each in the first release.
#[test]
fn each_puzzle_goes_on_from_where_it_was_saved() {
    for (save, moves, steps_east) in [
        ("key-held", "", 6),
        ("key-in-chest", "w w s", 10),
        ("key-in-open-chest", "w s", 10),
        ("buttons", "n e s", 4),
        ("sequence", "n e e e s", 7),
        ("combination", "w n n w w s", 9),
        ("mixed-lock", "n e s", 4),
        ("guardian-slain", "", 7),
    ] {
        assert!(resume(save).play(moves).play(&"e ".repeat(steps_east)).has_descended(), "{save}");
    }
    resume("guardian").until("e", "It drops the gold star key");
    assert_eq!(resume("key-held").outlook().keys().count(), 1);
    assert_eq!(["sequence", "combination"].map(|save| resume(save).outlook().clues().count()), [1, 1]);
    let mut reward = resume("reward-untaken");
    assert_eq!(reward.play("e").says("crumble").carried(), ["Health Potion (+8)"]);
    assert_eq!(reward.each::<Reward>().count(), 0);
}

#[test]
fn poison_a_theft_friends_and_other_troubles_last() {
    let robbed = resume("troubles-1");
    assert_eq!(robbed.outlook().statuses().turns(Status::Poisoned), 6);
    assert_eq!(item_label(&robbed.the::<Haul>("Filcher").0), "Green Staff");
    let befriended = resume("troubles-2");
    assert_eq!((befriended.each::<Friend>().count(), befriended.sheet().strength), (3, 7));
    let trapped = resume("troubles-3");
    assert_eq!(trapped.each::<Statuses>().filter(|(_, statuses)| statuses.has(Status::Blunted)).count(), 1);
    assert_eq!(trapped.the::<Mind>("Mimic").mood, Mood::Hiding);
    let brawl = resume("troubles-4");
    assert_eq!(
        [Status::Poisoned, Status::Stunned, Status::Blunted]
            .map(|status| brawl.the::<Statuses>("Sentinel").turns(status)),
        [6, 1, 0]
    );
    assert!(brawl.the::<Statuses>("AnkleBiter").has(Status::Blunted));
    resume("troubles-6").play(".").says("shoots Dot");
}

#[test]
fn the_recording_plays_every_floor_though_it_cannot_be_vouched_for() {
    let (mut recording, mut game) = (Recording::read(&released("recording.jsonl"), &catalog()).unwrap(), Game::new());
    assert!(recording.has_other_rules);
    let mut actions = 0;
    while let Playback::Act(action) = recording.advance(&mut game.world) {
        game.act(action);
        actions += 1;
    }
    // Of its 24, one is left over, since the guardian falls a blow sooner by today's rules.
    assert_eq!((actions, game.outlook().whereabouts().depth, game.fate()), (23, 3, &Fate::Descended));
}

#[test]
fn the_past_runs_are_all_read() {
    let depths: Vec<_> =
        PastRun::all_in(&released("")).into_iter().map(|run| run.map(|run| (run.depth, run.is_endless))).collect();
    assert_eq!(depths, [Some((3, false)), Some((3, false)), Some((2, true))]);
}
