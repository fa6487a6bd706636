//! Decides what is saved and recorded as play goes on. The [`Writer`] does the writing.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::file::Campaigns;
use super::past::{GIVEN_UP, PastRun};
use super::recording::Recorder;
use super::run::{Course, Run};
use super::saving::{Saver, Saving};
use super::snapshot::format::Snapshot;
use super::store::{Found, Store};
use super::writer::Writer;
use crate::catalog::Catalog;
use crate::events::{Action, FloorEntered, Tone};
use crate::narration::cause_of_death;
use crate::runtime::{Fate, Floor, TurnTaken};

/// A crash loses no more actions than this, and those that are taken while a save is written.
pub(super) const ACTIONS_BETWEEN_SAVES: usize = 5;

/// While this is there, death restarts the floor.
#[derive(Resource)]
pub(crate) struct Forgiving;

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// Only the campaign has one.
    saver: Option<Arc<Saver>>,
    folder: Option<PathBuf>,
    /// The campaign as it was last saved, if it is not over.
    pub saved: Option<Arc<Snapshot>>,
    /// The deepest floor of an endless run.
    pub best_depth: Option<u32>,
    /// Oldest first; none for one that can't be read.
    pub past_runs: Vec<Option<PastRun>>,
    /// The campaign's floor as Dot entered it, and the same for a trial.
    floor_start: [Option<Arc<Snapshot>>; 2],
    /// The floor being entered comes from a snapshot, so it may be half played.
    is_restoring: bool,
    /// Only the writer's thread locks it. It is emptied when it fails.
    recorder: Arc<Mutex<Option<Recorder>>>,
    unkept: Vec<Action>,
    floors: MessageCursor<FloorEntered>,
    turns: MessageCursor<TurnTaken>,
}

impl Archive {
    pub fn new(found: Found, folder: Option<PathBuf>) -> Self {
        Self {
            best_depth: found.store.as_ref().and_then(Store::best_depth),
            saver: found.store.zip(folder.clone()).map(|(store, folder)| Saver::new(store, folder)),
            saved: found.snapshot.map(Arc::new),
            past_runs: folder.as_deref().map(PastRun::all_in).unwrap_or_default(),
            floor_start: [found.floor_start.map(Arc::new), None],
            folder,
            ..Self::default()
        }
    }

    pub(super) fn start_a_new_recording(&mut self) {
        let recorder = self.folder.as_ref().map(|folder| Recorder::new(folder.join("recordings")));
        self.recorder = Arc::new(Mutex::new(recorder));
    }

    /// Tells the recording's path, if it has one, once all that is due has been written to it.
    pub fn find_the_recording(&self, writer: &Writer, tell: impl FnOnce(&Path) + Send + 'static) {
        let recorder = self.recorder.clone();
        writer.order(move || {
            tell(recorder.lock().ok()?.as_ref()?.path()?);
            None
        });
    }

    pub fn is_saving(&self) -> bool {
        self.saver.as_ref().is_some_and(|saver| !saver.is_failing())
    }

    /// Lists the saved run, if there is one, among the past runs.
    pub(super) fn give_up(&mut self, writer: &Writer) {
        if let Some((saved, saver)) = self.saved.take().zip(self.saver.as_ref()) {
            let past = saved.as_past_run(Some(GIVEN_UP.to_owned()));
            self.past_runs.push(Some(past.clone()));
            saver.list_as_given_up(writer, past);
        }
    }

    /// Takes the saved run up again.
    pub fn resume(world: &mut World, catalog: &Arc<Catalog>) -> Result<(), String> {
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
        let (snapshot, run) = (Arc::new(Snapshot::of(world)), *world.resource::<Run>());
        let is_fresh = is_new_floor && !std::mem::take(&mut self.is_restoring);
        self.record(world, snapshot.clone(), is_new_floor);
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
            self.save(world, snapshot, is_fresh);
        }
    }

    fn record(&mut self, world: &World, snapshot: Arc<Snapshot>, is_new_floor: bool) {
        let (recorder, actions) = (self.recorder.clone(), std::mem::take(&mut self.unkept));
        let (seed, catalog) = (world.resource::<Run>().seed, world.resource::<Floor>().catalog.clone());
        world.resource::<Writer>().order(move || {
            let mut recorder = recorder.lock().ok()?;
            if is_new_floor {
                recorder.as_mut()?.floor(snapshot, seed, &catalog);
                return None;
            }
            let error = recorder.as_mut()?.turns(&actions, &snapshot.to_json()).err()?;
            *recorder = None;
            Some(Tone::Plain.says(format!("This game is no longer being recorded: {error}.")))
        });
    }

    fn save(&mut self, world: &World, snapshot: Arc<Snapshot>, is_fresh: bool) {
        let (run, is_forgiving) = (*world.resource::<Run>(), world.contains_resource::<Forgiving>());
        let over = |cause| {
            let past = snapshot.as_past_run(cause);
            Saving::Over(PastRun { is_forgiving: past.is_forgiving || is_forgiving, ..past })
        };
        // One that began deep down, or forgives death, has not earned its depth.
        let best_depth = (run.course == Course::Endless && run.first_depth == 1 && !is_forgiving).then_some(run.depth);
        let saving = match world.resource::<Fate>() {
            Fate::Playing if is_fresh => Saving::FloorStart { snapshot: snapshot.clone(), best_depth },
            Fate::Playing => Saving::Midway(snapshot.clone()),
            Fate::Descended if world.resource::<Campaigns>().is_on_last_floor(run) => over(None),
            Fate::Died(killer) => over(Some(cause_of_death(killer).to_owned())),
            Fate::Descended | Fate::Waiting => return,
        };
        self.saved = (!matches!(saving, Saving::Over(_))).then_some(snapshot);
        let Some(saver) = &self.saver else { return };
        match &saving {
            Saving::Midway(_) => {}
            Saving::FloorStart { best_depth, .. } => self.best_depth = self.best_depth.max(*best_depth),
            Saving::Over(past) => self.past_runs.push(Some(past.clone())),
        }
        saver.save(world.resource(), saving);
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

/// Saves the actions that are not saved yet.
pub(crate) fn flush(world: &mut World) {
    world.resource_scope(|world, mut archive: Mut<Archive>| {
        if !archive.unkept.is_empty() && world.contains_resource::<Run>() {
            archive.write(world, false);
        }
    });
}

/// The program may end at any moment after this frame.
pub(crate) fn flush_and_wait(world: &mut World) {
    flush(world);
    world.resource::<Writer>().wait();
}
