//! Saves and records as play goes on.

use std::path::PathBuf;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::file::Campaigns;
use super::past::PastRun;
use super::recording::Recorder;
use super::run::{Course, Run};
use super::snapshot::format::Snapshot;
use super::store::{Found, Store};
use crate::campaign::past::GIVEN_UP;
use crate::events::{Action, FloorEntered, Tone};
use crate::narration::cause_of_death;
use crate::runtime::{Fate, Floor, TurnTaken};

/// No more actions than this are lost to a crash.
pub(super) const ACTIONS_BETWEEN_SAVES: usize = 5;

/// While this is there, death restarts the floor.
#[derive(Resource)]
pub(crate) struct Forgiving;

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// Only the campaign writes to it.
    store: Option<Store>,
    folder: Option<PathBuf>,
    /// The campaign as it was last saved, if it is not over.
    pub saved: Option<Snapshot>,
    /// The campaign's floor as Dot entered it, and the same for a trial.
    floor_start: [Option<Snapshot>; 2],
    /// The floor being entered comes from a snapshot, so it may be half played.
    is_restoring: bool,
    recorder: Option<Recorder>,
    unkept: Vec<Action>,
    /// So that a full disk is told once, not every five turns.
    is_failing: bool,
    floors: MessageCursor<FloorEntered>,
    turns: MessageCursor<TurnTaken>,
}

impl Archive {
    pub fn new(found: Found, folder: Option<PathBuf>) -> Self {
        Self {
            store: found.store,
            saved: found.snapshot,
            floor_start: [found.floor_start, None],
            folder,
            ..Self::default()
        }
    }

    pub(super) fn start_a_new_recording(&mut self) {
        self.recorder = self.folder.as_ref().map(|folder| Recorder::new(folder.join("recordings")));
    }

    pub fn recording(&self) -> Option<&PathBuf> {
        self.recorder.as_ref()?.path()
    }

    pub fn is_saving(&self) -> bool {
        self.store.is_some() && !self.is_failing
    }

    pub fn best_depth(&self) -> Option<u32> {
        self.store.as_ref()?.best_depth()
    }

    pub fn past_runs(&self) -> Vec<Option<PastRun>> {
        self.folder.as_deref().map(PastRun::all_in).unwrap_or_default()
    }

    /// Lists the saved run, if there is one, among the past runs.
    pub(super) fn give_up(&mut self) -> std::io::Result<()> {
        let Some((saved, folder)) = self.saved.take().zip(self.store.as_ref().and(self.folder.as_ref())) else {
            return Ok(());
        };
        saved.as_past_run(Some(GIVEN_UP.to_owned())).append_to(folder)
    }

    /// Takes the saved run up again.
    pub fn resume(world: &mut World, catalog: &std::sync::Arc<crate::catalog::Catalog>) -> Result<(), String> {
        let mut archive = world.resource_mut::<Archive>();
        let saved = archive.saved.clone().ok_or("there is none")?;
        archive.start_a_new_recording();
        archive.is_restoring = true;
        // With no record of how the floor began, forgiveness goes back to here.
        if !archive.floor_start[0].as_ref().is_some_and(|start| start.is_of_the_floor_of(&saved)) {
            archive.floor_start[0] = Some(saved.clone());
        }
        saved.restore(world, catalog)?;
        world.write_message(Tone::Lore.says(format!("Dot takes up her lantern again, on {}.", saved.summary())));
        Ok(())
    }

    fn write(&mut self, world: &mut World, is_new_floor: bool) {
        let snapshot = Snapshot::of(world);
        let (json, run) = (snapshot.to_json(), *world.resource::<Run>());
        let is_fresh = is_new_floor && !std::mem::take(&mut self.is_restoring);
        self.record(world, is_new_floor.then(|| snapshot.clone()), &json);
        let floor_start = &mut self.floor_start[usize::from(!run.is_saved())];
        if is_fresh {
            *floor_start = Some(snapshot.clone());
        }
        let is_forgiven = matches!(world.resource(), Fate::Died(_)) && world.contains_resource::<Forgiving>();
        if let Some(start) = floor_start.as_ref().filter(|start| is_forgiven && start.is_of_the_floor_of(&snapshot)) {
            let catalog = world.resource::<Floor>().catalog.clone();
            self.is_restoring = start.restore(world, &catalog).is_ok();
            world.resource_mut::<Run>().is_forgiven = true;
            world.write_message(
                Tone::Lore.says("Dot wakes at the top of the stairs, as she was when she came down them."),
            );
            return;
        }
        if run.is_saved() {
            self.save(world, snapshot, &json, is_fresh);
        }
    }

    fn record(&mut self, world: &mut World, new_floor: Option<Snapshot>, json: &str) {
        let actions = std::mem::take(&mut self.unkept);
        let Some(recorder) = &mut self.recorder else { return };
        if let Some(snapshot) = new_floor {
            recorder.floor(snapshot, world.resource::<Run>().seed, &world.resource::<Floor>().catalog);
        } else if let Err(error) = recorder.turns(&actions, json) {
            self.recorder = None;
            world.write_message(Tone::Plain.says(format!("This game is no longer being recorded: {error}.")));
        }
    }

    fn save(&mut self, world: &mut World, snapshot: Snapshot, json: &str, is_fresh: bool) {
        let run = *world.resource::<Run>();
        let ending = match world.resource::<Fate>() {
            Fate::Playing => None,
            Fate::Descended if world.resource::<Campaigns>().is_on_last_floor(run) => Some(None),
            Fate::Died(killer) => Some(Some(cause_of_death(killer).to_owned())),
            Fate::Descended | Fate::Waiting => return,
        };
        let ending = ending.map(|cause| snapshot.as_past_run(cause));
        self.saved = ending.is_none().then_some(snapshot);
        let Some((store, folder)) = self.store.as_ref().zip(self.folder.as_ref()) else { return };
        let outcome = match ending {
            None if is_fresh => store.write(json).and_then(|()| store.write_floor_start(json)).and_then(|()| {
                // One that began deep down, or forgives death, has not earned its depth.
                let has_earned_it =
                    run.course == Course::Endless && run.first_depth == 1 && !world.contains_resource::<Forgiving>();
                if has_earned_it { store.raise_best_depth(run.depth) } else { Ok(()) }
            }),
            None => store.write(json),
            Some(mut past) => {
                past.is_forgiving |= world.contains_resource::<Forgiving>();
                store.clear().and_then(|()| past.append_to(folder))
            }
        };
        world.write_message_batch(match (std::mem::replace(&mut self.is_failing, outcome.is_err()), outcome) {
            (false, Err(error)) => {
                let left = if store.has_a_save() { "The last save is kept." } else { "There is no earlier save." };
                Some(Tone::Bad.says(format!("The game can't be saved: {error}. {left}")))
            }
            (true, Ok(())) => Some(Tone::Good.says("The game is being saved again.")),
            (false, Ok(())) | (true, Err(_)) => None,
        });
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

/// The run is being left, or the window closed.
pub(crate) fn flush(world: &mut World) {
    world.resource_scope(|world, mut archive: Mut<Archive>| {
        if !archive.unkept.is_empty() && world.contains_resource::<Run>() {
            archive.write(world, false);
        }
    });
}
