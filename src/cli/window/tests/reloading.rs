//! Saving the level file while the window is open.

use std::fs;

use bevy::ecs::resource::IsResource;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::TilePos;

use super::{Session, hall};
use crate::cli::arguments::Opening;
use crate::cli::window::tests::playing;
use crate::runtime::Floor;
use crate::testing::level_text;

#[test]
fn every_way_of_saving_reloads_with_the_same_seed() {
    let mut session = Session::open(playing, &hall(5));
    let (file, draft) = (session.file(), session.folder.path().join("draft"));
    let check = |session: &mut Session, width: usize| {
        assert_eq!(session.until(|session| session.played().layout.floor().count() == 5 * width).played().seed, 7)
    };
    fs::write(&file, hall(6)).unwrap();
    check(&mut session, 6);

    fs::write(&draft, hall(7)).unwrap();
    session.frames(40);
    fs::rename(&draft, &file).unwrap();
    check(&mut session, 7);

    fs::remove_file(&file).unwrap();
    check(session.until_it_says("there is no such file"), 7);
    fs::write(&file, hall(8)).unwrap();
    check(&mut session, 8);
    assert!(!session.frames(1).text().contains("error"));
}

#[test]
fn a_broken_file_shows_the_terminals_error_over_the_last_good_dungeon() {
    for opening in [playing, Opening::Workshop] {
        let mut session = Session::open(opening, &hall(9));
        let tiles = session.frames(30).count::<With<TilePos>>();
        let text = session.save(&hall(9)[..70]).text();
        let terminal = crate::level::Level::read(session.file()).unwrap_err().to_string();
        assert!(terminal.lines().all(|line| text.contains(line)) && text.contains("a level.ron:2:"), "{text}");
        assert!(tiles > 45 && session.count::<With<TilePos>>() == tiles);
        assert!(!session.save(&hall(9)).text().contains("error"));
    }
}

#[test]
fn play_starts_on_no_broken_or_unwinnable_file_but_on_the_next_good_save() {
    let unwinnable = include_str!("../../../../tests/levels/unwinnable-key-behind-door.ron");
    for (level, cause) in [("Level(", "missing bracket"), (unwinnable, "lies behind the door")] {
        let mut session = Session::open(playing, level);
        assert!(
            session.tap(KeyCode::ArrowRight).text().contains(cause)
                && !session.app.world().contains_resource::<Floor>()
        );
        assert_eq!(session.save(&hall(5)).played().layout.floor().count(), 25);
    }
}

#[test]
fn a_hundred_reloads_leave_as_many_entities_as_one() {
    for opening in [playing, Opening::Workshop] {
        let level = |round: usize| {
            format!(
                "// {round}\n{}",
                level_text(30, 12, "Repeat(2, [Room(Cave(20))]), Connect(), Decor([(3, \"Chest\")])")
            )
        };
        let mut session = Session::open(opening, &level(0));
        session.tap(KeyCode::End);
        let mut counts = (1..=100).map(|round| session.save(&level(round)).frames(8).count::<Without<IsResource>>());
        let first = counts.next().unwrap();
        assert!(first > 100);
        assert_eq!(counts.last(), Some(first));
    }
}

#[test]
fn a_saved_library_rebuilds_the_level_that_includes_it() {
    let mut session = Session::open(playing, "Level(name: \"x\", include: [\"kit.ron\"], steps: [Use(\"cave\")])");
    assert!(session.text().contains("kit.ron"));
    for cells in [12, 20] {
        let library = format!("Library(templates: {{\"cave\": [Room(Cave({cells}))]}})");
        fs::write(session.folder.path().join("kit.ron"), library).unwrap();
        session.until(|session| {
            session.app.world().contains_resource::<Floor>() && session.played().layout.floor().count() == cells
        });
    }
}
