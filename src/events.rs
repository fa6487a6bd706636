//! What the plugins say to each other.

use std::sync::Arc;

use bevy::prelude::*;

use crate::catalog::Catalog;
use crate::dungeon::{Cell, Direction, Dungeon, Look, Region};
use crate::level::Level;
use crate::source::Report;

/// Registers every message. Each plugin calls this, so that any of them runs without the others.
pub(crate) fn register(app: &mut App) {
    app.add_message::<LevelChanged>()
        .add_message::<BuildRequested>()
        .add_message::<StepTaken>()
        .add_message::<LayoutChanged>()
        .add_message::<DungeonReady>()
        .add_message::<FloorEntered>()
        .add_message::<Action>()
        .add_message::<Cue>()
        .add_message::<Happening>()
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

/// The level file, or the catalog, has been read anew.
#[derive(Message, Clone, Debug)]
pub(crate) struct LevelChanged(pub Result<Level, Report>);

/// Asks for the level to be built.
#[derive(Message, Clone, Debug)]
pub(crate) struct BuildRequested {
    pub seed: u64,
    /// Tried in turn if `seed` fails, so that a run goes on.
    pub spare_seeds: Vec<u64>,
    pub depth: u32,
    /// Step by step for the eye, or else at once and unseen.
    pub is_watched: bool,
    /// Whether each save of the file builds it again.
    pub follows_the_file: bool,
}

/// One thing to watch: a room, a hallway, a gate, a batch of passages or of contents.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepTaken {
    /// Counted from 1.
    pub number: usize,
    /// The line of the level file that asked for it.
    pub line: usize,
    /// What it did, in a few words.
    pub summary: String,
    /// The region that it was limited to, if that is less than the map.
    pub region: Option<Region>,
}

/// The dungeon on show is now this one: a step was built, or a door has changed.
#[derive(Message, Clone, Debug)]
pub(crate) struct LayoutChanged {
    pub dungeon: Arc<Dungeon>,
    pub catalog: Arc<Catalog>,
}

/// A dungeon has been built and proved.
#[derive(Message, Clone, Debug)]
pub(crate) struct DungeonReady {
    pub dungeon: Arc<Dungeon>,
    pub catalog: Arc<Catalog>,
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
    /// `slot` counts the kinds in the inventory from 0.
    Use {
        slot: usize,
        aim: Option<Direction>,
    },
}

/// Something in Dot's sight that is worth showing. The rules never read these.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Struck {
        by: Entity,
        toward: Cell,
    },
    Missed {
        at: Cell,
    },
    Hurt {
        at: Cell,
        points: u32,
        is_dot: bool,
    },
    Healed {
        at: Cell,
        points: u32,
    },
    Died {
        at: Cell,
        look: Look,
    },
    Flew {
        from: Cell,
        to: Cell,
    },
    Burst {
        cells: Vec<Cell>,
    },
    /// The door that was shut between those cells has opened.
    Swung {
        from: Cell,
        to: Cell,
    },
}

/// Something to hear. `assets/sounds.ron` has a sound for each.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub(crate) enum Cue {
    Step,
    Hit,
    Miss,
    Hurt,
    Slain,
    Warning,
    Search,
    Pickup,
    Key,
    Item,
    Door,
    Refusal,
    Switch,
    Secret,
    Gate,
    Stairs,
    Death,
    Victory,
    Menu,
}

/// A line for the crawl.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Announcement {
    pub text: String,
    pub tone: Tone,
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
        Announcement { text: text.into(), tone: self }
    }
}
