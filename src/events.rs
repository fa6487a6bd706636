//! What the plugins say to each other.

use std::sync::Arc;

use bevy::prelude::*;

use crate::catalog::Catalog;
use crate::cues::Cue;
use crate::data::LevelFile;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Region};
use crate::source::Span;

/// Registers every message. Each plugin calls this, so that any of them runs without the others.
pub(crate) fn register(app: &mut App) {
    app.init_resource::<Bell>()
        .add_message::<BuildRequested>()
        .add_message::<BuildCancelled>()
        .add_message::<PaceRequested>()
        .add_message::<LeaveRequested>()
        .add_message::<StepTaken>()
        .add_message::<LayoutChanged>()
        .add_message::<DungeonReady>()
        .add_message::<FloorEntered>()
        .add_message::<Action>()
        .add_message::<Cue>()
        .add_message::<Announcement>()
        .configure_sets(
            Update,
            (FrameSystems::Input, FrameSystems::Build, FrameSystems::Play, FrameSystems::Show).chain(),
        );
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameSystems {
    Input,
    Build,
    Play,
    Show,
}

/// What the window is being used for.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    #[default]
    Play,
    Workshop,
    Title,
}

/// The program was started for the campaign, so there is a title screen to go back to.
#[derive(Resource)]
pub(crate) struct HasTitle;

/// Asks for the run, if there is one, to be saved and left.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct LeaveRequested(pub Mode);

/// Asks the builder to change how a watched build goes on.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PaceRequested {
    /// Back to the speed that it starts with.
    Reset,
    /// A build that is over starts again.
    PlayOrPause,
    Resume,
    Again,
    /// So many steps on or back, to pause there.
    Step(isize),
    StopAt(usize),
    /// As `StopAt`, but a build that was running goes on from there.
    JumpTo(usize),
    Slower,
    Faster,
}

/// A step beyond the last of any build, which stands for its end.
pub(crate) const LAST_STEP: usize = usize::MAX;

/// Asks the builder to drop the build that it has in hand.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct BuildCancelled;

/// Wakes a sleeping window, from any thread.
#[derive(Resource, Clone, Default)]
pub(crate) struct Bell(pub Option<Arc<dyn Fn() + Send + Sync>>);

impl Bell {
    pub fn ring(&self) {
        if let Some(ring) = &self.0 {
            ring();
        }
    }
}

/// Asks [`BuildingPlugin`](crate::BuildingPlugin) to build its level, now and after each save of the file.
#[derive(Message, Clone, Debug)]
pub struct BuildRequested {
    /// Another level to turn to.
    pub(crate) file: Option<LevelFile>,
    pub(crate) seed: u64,
    /// Tried in turn if `seed` fails, so that a run goes on.
    pub(crate) spare_seeds: Vec<u64>,
    pub(crate) depth: u32,
    pub(crate) is_watched: bool,
    /// Whether each save of the file builds it again.
    pub(crate) follows_the_file: bool,
    /// Where Dot starts instead, if she can stand there. The proof is still that of the level's own start.
    pub(crate) start: Option<Cell>,
}

impl BuildRequested {
    /// Step by step, for the eye: each step sends [`StepTaken`] and [`LayoutChanged`].
    pub fn watched(seed: u64) -> Self {
        Self { is_watched: true, ..Self::at_once(seed) }
    }

    /// Unseen: if the dungeon is proved, [`DungeonReady`] follows in the same frame.
    pub fn at_once(seed: u64) -> Self {
        Self {
            file: None,
            seed,
            spare_seeds: Vec::new(),
            depth: 1,
            is_watched: false,
            follows_the_file: true,
            start: None,
        }
    }

    /// Sets the depth that `DepthAtLeast` and `Grows` see. It is 1 otherwise.
    #[must_use]
    pub fn at_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }
}

/// One thing to watch: a room, a hallway, a gate, a batch of passages or of contents.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepTaken {
    /// Counted from 1.
    pub number: usize,
    /// The file that asked for it: the level's, or one that it includes.
    pub file: Arc<str>,
    /// The line of that file.
    pub line: usize,
    /// What it did, in a few words.
    pub summary: String,
    /// The region that it was limited to, if that is less than the map.
    pub region: Option<Region>,
    pub(crate) span: Span,
    /// The whole text of that step and of each around it, outermost first.
    pub(crate) trail: Vec<Span>,
}

/// The dungeon on show is now this one, since a step was built.
#[derive(Message, Clone, Debug)]
pub struct LayoutChanged {
    pub(crate) dungeon: Arc<Dungeon>,
    pub(crate) catalog: Arc<Catalog>,
}

impl LayoutChanged {
    /// All that there is to draw.
    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }
}

/// A dungeon that was asked for [at once](BuildRequested::at_once) has been built and proved.
#[derive(Message, Clone, Debug)]
pub struct DungeonReady {
    pub(crate) dungeon: Arc<Dungeon>,
    pub(crate) catalog: Arc<Catalog>,
}

impl DungeonReady {
    /// The finished dungeon.
    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }
}

/// Dot stands at the start of a new floor.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct FloorEntered;

/// The one door for all that Dot does, whoever decides it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Direction),
    Wait,
    /// `??`: everything beside Dot describes itself.
    Query,
    /// `slot` counts those of her bag from 0.
    Use {
        slot: usize,
        aim: Option<Direction>,
    },
    Throw {
        slot: usize,
        at: Cell,
    },
    /// Her kit's move.
    Feat(Direction),
    /// That ware of the trader beside her.
    Buy(usize),
    Puzzle(PuzzleAction),
}

/// What Dot can do in a room of blocks or ice, or that of an invented puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleAction {
    Undo,
    Reset,
    Hint,
    Skip,
}

impl PuzzleAction {
    pub const ALL: [Self; 4] = [Self::Undo, Self::Reset, Self::Hint, Self::Skip];

    /// Recordings hold it by this.
    pub fn name(self) -> &'static str {
        ["undo", "reset", "hint", "skip"][self as usize]
    }
}

/// A line for the crawl.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Announcement {
    pub text: String,
    pub tone: Tone,
    /// Where its speaker is, if it is shown there.
    pub at: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
    /// Something to remember: a clue, a note, a place.
    Lore,
}

impl Tone {
    pub fn says(self, text: impl Into<String>) -> Announcement {
        Announcement { text: text.into(), tone: self, at: None }
    }
}
