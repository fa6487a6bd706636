//! Saves and recordings.

use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;

use bevy::prelude::*;
use proptest::prelude::*;
use tempfile::tempdir;

use super::file::{Campaign, is_a_campaign};
use super::keeping::{ACTIONS_BETWEEN_SAVES, Archive, Forgiving};
use super::plugin::{CampaignPlugin, begin_run};
use super::recording::{Playback, Recording};
use super::run::{Course, Run};
use super::snapshot::format::Snapshot;
use super::store::{CURRENT, DRAFT, Found, PREVIOUS, Store};
use super::writer::Writer;
use crate::bot::Bot;
use crate::campaign::{Journal, JournalEntry, PastRun, daily_seed};
use crate::catalog::Status;
use crate::events::{Action, Announcement, DungeonReady};
use crate::narration::{NarrationPlugin, narrate};
use crate::random::Stream;
use crate::runtime::tests::Scene;
use crate::runtime::tests::invariants::{equipped, menagerie, random_action};
use crate::runtime::{Board, Clock, Fate, Game, Happened, Outlook, Peaceful, RuntimePlugin, Statuses, Talents, Vitals};
use crate::source::Contents;
use crate::testing::{build, cases, catalog, level_text};

fn open(folder: &Path) -> Found {
    Store::open(folder, &catalog())
}

/// A campaign on its first floor, kept in that folder.
fn running(folder: &Path) -> App {
    let mut app = App::new();
    app.add_plugins((RuntimePlugin, NarrationPlugin, CampaignPlugin))
        .insert_resource(Archive::new(open(folder), Some(folder.to_owned())));
    begin_run(app.world_mut(), Run::new(1, 1, Course::Campaign));
    app.world_mut().write_message(DungeonReady {
        dungeon: build(&level_text(20, 14, "Room(Round(5)), Loot([(3, \"rock\")]), Monsters([(1, \"Cat\")])"), 0)
            .into(),
        catalog: catalog(),
    });
    update(&mut app);
    app
}

/// A frame, and then one that tells what came of its writing.
fn update(app: &mut App) {
    app.update();
    app.world().resource::<Writer>().wait();
    app.update();
}

/// Gives the crawl.
fn wait(app: &mut App, turns: usize) -> String {
    let mut crawl = String::new();
    for _ in 0..turns {
        app.world_mut().write_message(Action::Wait);
        update(app);
        crawl.extend(app.world_mut().resource_mut::<Messages<Announcement>>().drain().map(|line| line.text));
    }
    crawl
}

fn poison_to_death(app: &mut App) {
    let dot = app.world().resource::<Board>().dot();
    let mut dot = app.world_mut().entity_mut(dot);
    dot.get_mut::<Vitals>().unwrap().health = 1;
    dot.get_mut::<Statuses>().unwrap().inflict(Status::Poisoned, 5);
}

fn saved_turn(folder: &Path) -> Option<String> {
    open(folder).snapshot.map(|snapshot| snapshot.summary())
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn saving_loading_and_playing_on_gives_the_same_game_as_playing_on(seed in 0..1000_u64, before in 0..400) {
        let (mut scene, mut dice) = (equipped(&menagerie(seed)), Stream::new(seed).dice());
        scene.game.world.insert_resource(Run::new(seed, 1, Course::Campaign));
        let mut bot = Bot::new(&Outlook::of(scene.world()));
        let mut next = |game: &Game| {
            let is_the_bots = rand::RngExt::random_ratio(&mut dice, 1, 2);
            if is_the_bots { bot.choose(&Outlook::of(&game.world)) } else { random_action(&mut dice, &Outlook::of(&game.world)) }
        };
        for _ in 0..before {
            let action = next(&scene.game);
            scene.game.act(action);
        }
        prop_assume!(*scene.game.fate() == Fate::Playing);
        let mut loaded = Game::new();
        let saved: Snapshot = serde_json::from_str(&Snapshot::of(scene.world()).to_json()).unwrap();
        saved.restore(&mut loaded.world, &catalog()).unwrap();
        scene.game.world.resource_mut::<Messages<Happened>>().clear();
        for _ in 0..200 {
            let action = next(&scene.game);
            let lines = |game: &mut Game| -> Vec<_> {
                game.act(action).iter().flat_map(|happened| narrate(happened).lines).collect()
            };
            prop_assert_eq!(lines(&mut scene.game), lines(&mut loaded));
        }
        prop_assert_eq!(Snapshot::of(scene.world()), Snapshot::of(&loaded.world));
    }
}

#[test]
fn killed_at_any_moment_it_loses_at_most_a_few_turns() {
    let folder = tempdir().unwrap();
    wait(&mut running(folder.path()), 3 * ACTIONS_BETWEEN_SAVES - 1);
    assert_eq!(saved_turn(folder.path()).unwrap(), "floor 1, turn 10");

    // In the midst of writing the draft, and then between the two renames.
    let file = |name| folder.path().join(name);
    fs::write(file(DRAFT), "{\"version\":1,\"che").unwrap();
    assert_eq!(saved_turn(folder.path()).unwrap(), "floor 1, turn 10");
    fs::rename(file(CURRENT), file(PREVIOUS)).unwrap();
    assert_eq!(
        (saved_turn(folder.path()).unwrap().as_str(), open(folder.path()).notices.len()),
        ("floor 1, turn 10", 0)
    );
}

#[test]
fn play_goes_on_while_the_disk_is_stuck_and_then_only_the_last_save_is_written() {
    let folder = tempdir().unwrap();
    let (mut app, (free, stuck)) = (running(folder.path()), channel::<()>());
    let save = |name| fs::read(folder.path().join(name)).unwrap();
    let first = save(CURRENT);
    app.world().resource::<Writer>().order(move || stuck.recv().ok().and(None));
    for _ in 0..3 * ACTIONS_BETWEEN_SAVES {
        app.world_mut().write_message(Action::Wait);
        app.update();
    }
    let (turn, meanwhile) = (app.world().resource::<Clock>().0, save(CURRENT));
    drop(free);
    drop(app);
    assert!(turn == 15 && meanwhile == first && save(PREVIOUS) == first);
    assert_eq!(saved_turn(folder.path()).unwrap(), "floor 1, turn 15");
}

#[test]
fn closing_the_window_saves_and_death_ends_the_run() {
    let folder = tempdir().unwrap();
    let mut app = running(folder.path());
    wait(&mut app, 2);
    app.world_mut().write_message(AppExit::Success);
    let before = fs::read(folder.path().join(CURRENT)).unwrap();
    app.update();
    // The program needn't live to drop its app.
    assert_ne!(fs::read(folder.path().join(CURRENT)).unwrap(), before);
    drop(app);
    assert_eq!(saved_turn(folder.path()).unwrap(), "floor 1, turn 2");

    let mut app = running(folder.path());
    poison_to_death(&mut app);
    wait(&mut app, 1);
    assert_eq!(app.world().resource::<Archive>().past_runs, PastRun::all_in(folder.path()));
    let runs: Vec<PastRun> = PastRun::all_in(folder.path()).into_iter().flatten().collect();
    let ends: Vec<_> =
        runs.iter().map(|run| (run.cause.as_deref(), run.turns, run.kit.as_deref(), run.is_forgiving)).collect();
    assert_eq!(ends, [(Some("given up"), 2, Some("shove"), false), (Some("poison"), 1, Some("shove"), false)]);
    drop(app);
    assert_eq!(saved_turn(folder.path()), None);
}

#[test]
fn in_the_forgiving_mode_death_restarts_the_floor_even_after_quitting() {
    let folder = tempdir().unwrap();
    wait(&mut running(folder.path()), ACTIONS_BETWEEN_SAVES);
    let mut app = App::new();
    app.add_plugins((RuntimePlugin, NarrationPlugin, CampaignPlugin))
        .insert_resource(Forgiving)
        .insert_resource(Archive::new(open(folder.path()), None));
    Archive::resume(app.world_mut(), &catalog()).unwrap();
    app.update();
    poison_to_death(&mut app);
    assert!(wait(&mut app, 1).contains("Dot wakes"));
    assert_eq!((app.world().resource::<Clock>().0, Outlook::of(app.world()).sheet().health), (0, 30));
    assert!(Snapshot::of(app.world()).as_past_run(None).is_forgiving);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_told_once_and_keeps_the_old_save() {
    let folder = tempdir().unwrap();
    let mut app = running(folder.path());
    let before = fs::read(folder.path().join(CURRENT)).unwrap();
    let mut crawl = String::new();
    for _ in 0..2 {
        std::os::unix::fs::symlink("/dev/full", folder.path().join(DRAFT)).unwrap();
        crawl += &wait(&mut app, ACTIONS_BETWEEN_SAVES);
    }
    assert_eq!(crawl.matches("can't be saved: No space left").count(), 1, "{crawl}");
    assert_eq!(fs::read(folder.path().join(CURRENT)).unwrap(), before);
    assert!(wait(&mut app, ACTIONS_BETWEEN_SAVES).contains("being saved again"));
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_still_offers_its_save() {
    let folder = tempdir().unwrap();
    drop(running(folder.path()));
    // Permissions don't bind the superuser, so the lock file is made unwritable another way.
    fs::remove_file(folder.path().join("run.lock")).unwrap();
    fs::create_dir(folder.path().join("run.lock")).unwrap();
    let found = open(folder.path());
    assert!(found.store.is_none() && found.snapshot.is_some() && found.notices[0].contains("Can't write"));
}

#[test]
fn a_damaged_save_is_set_aside_and_the_one_before_is_offered() {
    let folder = tempdir().unwrap();
    let damages: [fn(String) -> String; 3] = [
        |save| save[..save.len() / 2].to_owned(),
        |save| save.replace("\"health\":", "\"health\":9"),
        |_| String::new(),
    ];
    for (count, damage) in (1..).zip(damages) {
        wait(&mut running(folder.path()), ACTIONS_BETWEEN_SAVES);
        let damaged = damage(fs::read_to_string(folder.path().join(CURRENT)).unwrap());
        fs::write(folder.path().join(CURRENT), &damaged).unwrap();
        let found = open(folder.path());
        assert!(found.store.is_some() && found.notices[0].contains("damaged"));
        assert_eq!(found.snapshot.unwrap().summary(), "floor 1, turn 0");
        assert_eq!(fs::read_to_string(folder.path().join(format!("run.damaged-{count}.json"))).unwrap(), damaged);
    }
}

#[test]
fn a_save_from_a_newer_version_is_refused_untouched() {
    let folder = tempdir().unwrap();
    let newer = "{\"version\":4}\nwho knows";
    fs::write(folder.path().join(CURRENT), newer).unwrap();
    assert!(open(folder.path()).notices[0].contains("newer Dotdelve"));
    wait(&mut running(folder.path()), 2 * ACTIONS_BETWEEN_SAVES);
    assert_eq!(fs::read_to_string(folder.path().join(CURRENT)).unwrap(), newer);
}

#[test]
fn a_second_running_copy_never_writes_the_save() {
    let folder = tempdir().unwrap();
    let first = running(folder.path());
    assert!(open(folder.path()).notices[0].contains("Another copy"));
    wait(&mut running(folder.path()), 2 * ACTIONS_BETWEEN_SAVES);
    drop(first);
    assert_eq!(saved_turn(folder.path()).unwrap(), "floor 1, turn 0");
}

/// Every later version must open this file. Never write it again; add one beside it.
#[test]
fn the_save_of_version_1_opens_whole_and_can_be_won() {
    let folder = tempdir().unwrap();
    let fixture = include_str!("../../tests/saves/version-1.json");
    fs::write(folder.path().join(CURRENT), fixture).unwrap();
    let mut game = Game::new();
    open(folder.path()).snapshot.unwrap().restore(&mut game.world, &catalog()).unwrap();
    // It gains the first kit, and her memory of the creatures in sight.
    let [mut kept, held] = [Snapshot::of(&game.world), open(folder.path()).snapshot.unwrap()]
        .map(|snapshot| serde_json::to_value(snapshot).unwrap());
    for thing in kept["things"].as_array_mut().unwrap() {
        thing["parts"].as_array_mut().unwrap().retain(|part| part.get("talents").or(part.get("spotted")).is_none());
    }
    assert_eq!((kept, Outlook::of(&game.world).talents()), (held, &Talents::new(catalog().kit(0))));
    assert!(game.world.resource::<Clock>().0 > 0 && Outlook::of(&game.world).bag().items().count() > 0);

    game.world.insert_resource(Peaceful);
    let mut bot = Bot::new(&Outlook::of(&game.world));
    for _ in 0..5000 {
        let action = bot.choose(&Outlook::of(&game.world));
        game.act(action);
    }
    assert_eq!(*game.fate(), Fate::Descended);
}

/// Version 2 has ice, but no terrain.
#[test]
fn the_save_of_version_2_keeps_its_ice_and_can_be_won() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(CURRENT), include_str!("../../tests/saves/version-2.json")).unwrap();
    let mut game = Game::new();
    open(folder.path()).snapshot.unwrap().restore(&mut game.world, &catalog()).unwrap();
    let mut scene = Scene::playing(game);
    scene.has_ground(&["...---......", "............", "............"]);
    assert_eq!(scene.play("e e e").here().x, 6);
    assert!(scene.is_won_by_the_bot(100));
}

#[test]
fn a_recording_plays_out_the_same_and_says_when_it_cannot() {
    let folder = tempdir().unwrap();
    let (mut app, mut dice) = (running(folder.path()), Stream::new(3).dice());
    for _ in 0..40 {
        let action = random_action(&mut dice, &Outlook::of(app.world()));
        app.world_mut().write_message(action);
        app.update();
    }
    let (tell, told) = channel();
    let tell = move |path: &Path| tell.send(path.to_owned()).unwrap();
    app.world().resource::<Archive>().find_the_recording(app.world().resource(), tell);
    let path = told.recv().unwrap();
    let original = fs::read_to_string(&path).unwrap();
    let replay = |text: &str| {
        fs::write(&path, text).unwrap();
        let (mut recording, mut game) = (Recording::read(&path, &catalog())?, Game::new());
        loop {
            match recording.advance(&mut game.world) {
                Playback::Act(action) => drop(game.act(action)),
                Playback::Ended => return Ok(Snapshot::of(&game.world)),
                Playback::Differs { line } => return Err(format!("differs at {line}")),
            }
        }
    };
    assert_eq!(replay(&original), Ok(Snapshot::of(app.world())));
    assert!(replay(&original[..original.len() - 9]).is_ok());
    assert_eq!(replay(&original.replacen("\"actions\":\"", "\"actions\":\". ", 1)), Err("differs at 3".to_owned()));
    let of_other_rules = original.replacen("\"rules\":\"", "\"rules\":\"0", 1);
    assert!(replay(&of_other_rules.replacen("\"actions\":\"", "\"actions\":\". ", 1)).is_ok());
    assert!(Recording::read(&path, &catalog()).unwrap().has_other_rules);
    assert!(replay("Level(name: \"x\")\n").unwrap_err().contains("not a Dotdelve recording"));
}

fn campaign(fields: &str) -> Result<Campaign, String> {
    let contents = crate::source::Contents::new("mine.ron", format!("Campaign(name: \"x\",\n{fields})"));
    Campaign::read(&crate::data::DataFile::InMemory(contents), &default()).map_err(|report| report.to_string())
}

#[test]
fn a_campaigns_floors_come_once_and_then_the_rest_come_round() {
    let campaign =
        campaign("floors: [\"plain\"], forever: [\"caverns\", \"two-cellars\"]").unwrap().load(&default()).unwrap();
    assert_eq!(
        [1, 2, 3, 4, 101].map(|depth| campaign.floor_at(depth, 0).name()),
        ["Plain", "Caverns", "Two Cellars", "Caverns", "Two Cellars"]
    );
    assert_eq!(campaign.last_depth(), None);
}

#[test]
fn a_campaign_is_known_with_no_name_before_its_bracket() {
    let is_one = |text: &str| is_a_campaign(&Contents::new("mine.ron", text).decode().unwrap());
    assert!(is_one("(name: \"x\", floors: [\"plain\"])") && !is_one("(name: \"x\", steps: [])"));
}

#[test]
fn a_campaigns_mistakes_are_shown_at_their_line() {
    for (fields, words) in [
        ("floors: [\"plian\"]", ["did you mean `plain`?", "mine.ron:2:10"]),
        ("floors: []", ["has no floors", "mine.ron:1:1"]),
        ("flors: []", ["did you mean `floors`?", "mine.ron:2:"]),
        ("version: 2, music: 1, floors: [\"plain\"]", ["of version 2", "mine.ron:2:1"]),
    ] {
        let error = campaign(fields).unwrap_err();
        assert!(words.iter().all(|words| error.contains(words)), "{error}");
    }
}

#[test]
fn the_journal_keeps_what_was_met_from_run_to_run_and_outlasts_a_damaged_line() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("journal.jsonl"), "{\"gift\":\"spear\"}\n{\"mons").unwrap();
    for _ in 0..2 {
        let mut app = running(folder.path());
        app.insert_resource(Journal::open(Some(folder.path())));
        let dungeon =
            build(&level_text(9, 3, "Room(Rectangle(6, 3)), Monsters([(2, \"Cat\")]), Friends([(1, \"Pedlar\")])"), 0);
        app.world_mut().write_message(DungeonReady { dungeon: dungeon.into(), catalog: catalog() });
        wait(&mut app, 2);
    }
    let entries = [JournalEntry::Gift("spear".to_owned()), JournalEntry::Monster("Cat".to_owned())];
    assert_eq!(Journal::open(Some(folder.path())).entries, entries);
}

#[test]
fn the_daily_seed_is_the_date_at_greenwich() {
    let seeds = ["2027-01-31T23:59:59Z", "2027-02-01T00:30:00+01:00", "2027-02-01T00:00:00Z"]
        .map(|now| daily_seed(now.parse().unwrap()));
    assert_eq!(seeds, [20_270_131, 20_270_131, 20_270_201]);
}

#[test]
fn a_pool_gives_no_level_twice_while_there_are_others() {
    let pool = "OneOf([\"plain\", \"caverns\", \"temple\", \"loops\"])";
    let text = format!("Campaign(name: \"c\", floors: [{pool}, {pool}, \"temple\", {pool}], forever: [{pool}])");
    let campaign = Campaign::read(&crate::data::DataFile::InMemory(Contents::new("c.ron", text)), &default())
        .unwrap()
        .load(&default())
        .unwrap();
    let mut orders = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let names = [1, 2, 3, 4].map(|depth| campaign.floor_at(depth, seed).name());
        assert_eq!(std::collections::BTreeSet::from(names).len(), 4, "{names:?}");
        assert!(!campaign.floor_at(u32::MAX, seed).name().is_empty());
        orders.insert(names);
    }
    assert_eq!((orders.len(), campaign.floors_from(1).count()), (6, 17));
}
