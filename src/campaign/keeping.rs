//! Saves and records as play goes on.

use std::path::PathBuf;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::recording::Recorder;
use super::{Run, Snapshot, Store};
use crate::events::{Action, FloorEntered, Tone};
use crate::runtime::{Fate, Floor, Play, TurnTaken};

/// No more actions than this are lost to a crash.
pub(super) const ACTIONS_BETWEEN_SAVES: usize = 5;

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// Only the campaign has one.
    store: Option<Store>,
    recordings: Option<PathBuf>,
    recorder: Option<Recorder>,
    unkept: Vec<Action>,
    /// So that a full disk is told once, not every five turns.
    is_failing: bool,
    floors: MessageCursor<FloorEntered>,
    turns: MessageCursor<TurnTaken>,
}

impl Archive {
    pub fn new(store: Option<Store>, recordings: Option<PathBuf>) -> Self {
        Self { store, recorder: recordings.clone().map(Recorder::new), recordings, ..Self::default() }
    }

    pub(super) fn start_a_new_recording(&mut self) {
        self.recorder = self.recordings.clone().map(Recorder::new);
    }

    pub fn recording(&self) -> Option<&PathBuf> {
        self.recorder.as_ref()?.path()
    }

    fn write(&mut self, world: &mut World, is_new_floor: bool) {
        let snapshot = Snapshot::of(world);
        let json = snapshot.to_json();
        let (run, actions) = (*world.resource::<Run>(), std::mem::take(&mut self.unkept));
        if let Some(recorder) = &mut self.recorder {
            if is_new_floor {
                recorder.floor(snapshot, run.seed, &world.resource::<Floor>().catalog);
            } else if let Err(error) = recorder.turns(&actions, &json) {
                self.recorder = None;
                world.say(Tone::Plain, format!("This game is no longer being recorded: {}.", error.kind()));
            }
        }
        let Some(store) = self.store.as_ref().filter(|_| run.is_campaign) else { return };
        let outcome = match world.resource::<Fate>() {
            Fate::Playing => store.write(&json),
            Fate::Descended if !run.is_on_last_floor() => return,
            Fate::Descended | Fate::Died { .. } => store.clear(),
            Fate::Waiting => return,
        };
        match (std::mem::replace(&mut self.is_failing, outcome.is_err()), outcome) {
            (false, Err(error)) => {
                world.say(Tone::Bad, format!("The game can't be saved: {}. The last save is kept.", error.kind()))
            }
            (true, Ok(())) => world.say(Tone::Good, "The game is being saved again."),
            _ => {}
        }
    }
}

pub(super) fn keep(world: &mut World) {
    world.resource_scope(|world, mut archive: Mut<Archive>| {
        let is_new_floor = archive.floors.read(world.resource()).count() > 0;
        let actions: Vec<Action> = archive.turns.read(world.resource()).map(|turn| turn.0).collect();
        archive.unkept.extend(actions);
        let is_over = !archive.unkept.is_empty() && *world.resource::<Fate>() != Fate::Playing;
        if is_new_floor || is_over || archive.unkept.len() >= ACTIONS_BETWEEN_SAVES {
            archive.write(world, is_new_floor);
        }
    });
}

/// The window is closing.
pub(super) fn flush(world: &mut World) {
    world.resource_scope(|world, mut archive: Mut<Archive>| {
        if !archive.unkept.is_empty() && world.contains_resource::<Run>() {
            archive.write(world, false);
        }
    });
}
