//! Packs on the title screen: those in the data folder, and those that are dropped on the window.

use std::path::Path;
use std::time::Duration;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::dialog::{Dialog, Entry, MenuAction, Screen, open_notice};
use super::{main_menus, runs, screens, title};
use crate::campaign::Shelf;
use crate::data::Watch;
use crate::events::{Bell, Mode, Tone};
use crate::source::{Contents, Report};
use crate::ui::{in_one_line, latest_state};

const POLL: Duration = Duration::from_millis(500);

pub(super) fn open(world: &mut World, pack: Option<&Path>) {
    match Shelf::turn_to(world, pack) {
        Ok(notices) => {
            title::show_another_dungeon(world);
            runs::open_campaign(world, notices, None);
        }
        Err(report) => refuse(world, &report),
    }
}

fn refuse(world: &mut World, report: &Report) {
    report.show();
    let lines = report.findings().take(3).map(|finding| format!("{}.", in_one_line(&finding)));
    let text = lines.map(|line| line.chars().take(300).collect()).collect();
    open_notice(world, "This pack can't be played", text, vec![Entry::new("Go on", MenuAction::Open(Screen::Title))]);
}

/// Keeps the list of packs true to the data folder. It runs only while the title screen is up.
pub(super) fn watch_the_folder(world: &mut World, mut watch: Local<Option<Watch>>) {
    if watch.as_ref().is_some_and(|watch| !watch.has_news()) {
        return;
    }
    let (find, bell) = (world.resource::<Shelf>().finder(), world.resource::<Bell>().clone());
    // Its size and time are watched too, so that a pack that was still being copied is read again.
    let stamp = |path: &Path| format!("{:?}", path.metadata().ok().map(|file| (file.len(), file.modified().ok())));
    let look = move || find().iter().map(|path| Contents::new(&path.to_string_lossy(), stamp(path))).collect();
    *watch = Some(Watch::start(POLL, look(), look, move || bell.ring()));
    world.resource_mut::<Shelf>().take_stock();
    refresh_the_title(world);
}

fn refresh_the_title(world: &mut World) {
    if latest_state::<Screen>(world) == Screen::Title {
        screens::open_at(world, Screen::Title, world.resource::<Dialog>().selected);
    }
}

/// The workshop takes what is dropped on it for itself.
pub(super) fn take_what_is_dropped(world: &mut World, mut drops: Local<MessageCursor<FileDragAndDrop>>) {
    let (drops, mode) =
        (drops.read(world.resource()).cloned().collect::<Vec<_>>(), *world.resource::<State<Mode>>().get());
    if mode == Mode::Workshop {
        return;
    }
    for drop in drops {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else { continue };
        match (world.resource_mut::<Shelf>().install(&path_buf), mode) {
            (Ok(name), Mode::Title) => {
                screens::open(world, Screen::Title);
                let mut dialog = world.resource_mut::<Dialog>();
                let is_it = |entry: &Entry| entry.label == main_menus::label_of_a_pack(&name);
                dialog.selected = dialog.entries.iter().rposition(is_it).unwrap_or(0);
            }
            (Err(report), Mode::Title) => refuse(world, &report),
            (Ok(name), _) => _ = world.write_message(Tone::Good.says(format!("{name} is now on the title screen."))),
            (Err(report), _) => _ = world.write_message(Tone::Bad.says(format!("{}.", report.mistakes()[0].title))),
        }
    }
}
