//! Mods in the window: packs on the title screen, and a campaign in the workshop.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use tempfile::TempDir;

use super::Session;
use crate::campaign::Subject;
use crate::cli::arguments::{Depth, Opening, WindowArguments};
use crate::data::{Data, write_whole};
use crate::desk::{pack, starter_pack};
use crate::dungeon::Look;
use crate::rendering::Pictures;
use crate::runtime::{Clock, Floor};

fn the_shore(folder: &Path) -> PathBuf {
    starter_pack().write_into(&folder.join("shore")).unwrap();
    folder.join("shore/campaign.ron")
}

fn packed(folder: &Path) -> PathBuf {
    let (path, data) = (folder.join("a gift.dotdelve"), Data::default());
    let subject = Subject::find(Some(&the_shore(folder)), &data).unwrap();
    fs::write(&path, pack(&subject, "a", &data).unwrap().to_zip().unwrap()).unwrap();
    path
}

impl Session {
    fn drop_file(&mut self, path: &Path) -> &mut Self {
        let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.to_owned() };
        self.app.world_mut().write_message(drop);
        self.frames(3)
    }
}

#[test]
fn a_dropped_pack_is_played_with_its_own_art_and_its_own_save() {
    let (elsewhere, mut session) = (TempDir::new().unwrap(), Session::start(Opening::Resume, TempDir::new().unwrap()));
    session.tap(KeyCode::Enter).tap(KeyCode::Enter).press(&[(KeyCode::Space, ""); 2]);
    session.tap(KeyCode::Escape).choose("To the title screen");
    let gift = packed(elsewhere.path());
    assert_eq!(session.drop_file(&gift).drop_file(&gift).text().matches("The Crab Shore").count(), 1);
    assert!(!session.tap(KeyCode::Enter).text().contains("Continue"));
    session.choose("New game").choose("Start with the Hook").press(&[(KeyCode::Space, "")]);
    let (world, crab) = (session.app.world(), Look::Kind("Crab".into()));
    let (art, catalog) = (&world.resource::<Pictures>().art, &world.resource::<Floor>().catalog);
    assert_eq!((&*session.played().name, art.look(&crab, catalog)), ("The Beach", art.sprite("crab")));
    assert_ne!(art.sprite("crab"), art.sprite("unknown"));
    session.tap(KeyCode::Escape).choose("To the title screen");

    let Session { app, folder } = session;
    drop((app, elsewhere));
    let mut session = Session::start(Opening::Resume, folder);
    assert!(session.text().contains("floor 1, turn 2"));
    assert!(session.choose("The Crab Shore").tap(KeyCode::Escape).text().contains("floor 1, turn 2"));
    assert_eq!(session.choose("The Crab Shore").choose("Continue").app.world().resource::<Clock>().0, 1);
    assert!(session.app.world().resource::<Floor>().catalog.kind("Crab").is_some());
}

#[test]
fn a_pack_that_is_put_in_the_data_folder_appears_and_a_damaged_one_says_why() {
    let mut session = Session::start(Opening::Resume, TempDir::new().unwrap());
    let (saves, bytes) = (session.folder.path().join("saves"), fs::read(packed(session.folder.path())).unwrap());
    write_whole(&saves.join("shore.dotdelve"), &bytes).unwrap();
    write_whole(&saves.join("half.dotdelve"), &bytes[..bytes.len() / 2]).unwrap();
    session.until_it_says("The Crab Shore").until_it_says("damaged");
    assert!(session.choose("half").text().contains("cut short"));
    assert!(session.tap(KeyCode::Enter).drop_file(&saves.join("half.dotdelve")).text().contains("cut short"));
    assert!(!saves.join("packs").exists());
}

#[test]
fn the_workshop_moves_between_a_campaigns_floors_and_follows_its_files() {
    let folder = TempDir::new().unwrap();
    let campaign = the_shore(folder.path());
    let arguments = WindowArguments { level: Some(campaign.clone()), seed: Some(1), depth: Depth { depth: 1 } };
    let mut session = Session::start(Opening::Workshop(arguments), folder);
    assert!(session.write("]]").text().contains("floor 2 of 2") && session.stepper().dungeon().name == "The Grotto");
    assert_eq!(session.write("l").choose("1: 1-beach").stepper().dungeon().name, "The Beach");

    let edit = |path: &Path, old: &str, new: &str| {
        write_whole(path, fs::read_to_string(path).unwrap().replace(old, new).as_bytes()).unwrap()
    };
    edit(&campaign.with_file_name("art.txt"), "= crab", "= crob");
    session.until_it_says("no sprite called `crab`");
    edit(&campaign, "floors: [", "floors: [\"plain\", ");
    assert_eq!(session.until_it_says("floor 1 of 3").frames(2).stepper().dungeon().name, "Plain");
}
