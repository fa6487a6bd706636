//! What the rules tell of what they do. Words, sounds, effects on the screen and the run's figures all follow from it.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Threat, Who};
use super::board::Board;
use super::fate::Killer;
use super::floor::Floor;
use super::identity::{Demand, Examined, Need};
use super::item::Item;
use super::tricks::Trick;
use crate::catalog::{Effect, Element, Kind, Status, TerrainKind};
use crate::dungeon::{Door, LockId, Look, PieceLook, PuzzleKind};
use crate::grid::{Cell, Direction};
use crate::mechanism::Response;
use crate::proof::Advice;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happened>().init_resource::<Story>().init_resource::<Acting>();
}

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Happened {
    pub what: Happening,
    pub at: Cell,
    /// Whether Dot could see that cell at that moment.
    pub is_seen: bool,
    /// The creature whose turn it was.
    pub during: Option<Entity>,
}

impl Happened {
    pub fn harm_to_dot(&self) -> u32 {
        if let Happening::Hurt { points, is_dot: true } = self.what { points } else { 0 }
    }
}

/// The creature whose turn it is.
#[derive(Resource, Default)]
pub(super) struct Acting(pub Option<Entity>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    // Dot gets about.
    EnteredFloor {
        depth: u32,
        name: String,
    },
    EnteredNeighborhood(String),
    Moved,
    TookPortal,
    WrongWay,
    Descended,
    /// With the side that each answer comes from; none for her own cell.
    Asked(Vec<(Option<Direction>, Examined)>),
    ReadNote(String),

    // The circuit.
    DoorFound,
    DoorOpened {
        beyond: Cell,
    },
    DoorRefused {
        lock: LockId,
        needs: Vec<Need>,
    },
    Unlocked {
        lock: LockId,
        by_a_switch: bool,
    },
    /// A door that has no named lock, as it was before.
    DoorTried {
        door: Door,
        opens: bool,
        demand: Option<Demand>,
    },
    BarriersMoved {
        opened: usize,
        shut: usize,
    },
    Fired(FiredPiece),
    FoundRelic(Arc<Kind>),
    Puzzle(PuzzleEvent),
    Ambushed,

    // Loot.
    OpenedDecor(Arc<Kind>),
    SearchedDecor {
        kind: Arc<Kind>,
        is_empty: bool,
    },
    /// A pain that does nothing.
    Dud {
        pain: Arc<Kind>,
        decor: Arc<Kind>,
    },
    ExaminedReward(Item),
    Got(Item),
    Used(Arc<Kind>),
    Fumbled {
        kind: Arc<Kind>,
        why: Fumble,
    },
    Affected(Affected),

    // Fights.
    /// Dot sees that creature for the first time.
    Met(Arc<Kind>),
    Attacked {
        by: Entity,
    },
    Missed {
        attacker: Who,
        defender: Who,
    },
    /// `threat` is that of a heavy attack.
    Hit {
        attacker: Who,
        defender: Who,
        threat: Option<Threat>,
        points: u32,
        is_protected: bool,
    },
    Stabbed {
        spikes: Arc<Kind>,
        victim: Who,
        points: u32,
    },
    Slammed {
        who: Who,
        points: u32,
    },
    Drained {
        who: Who,
        status: Status,
        points: u32,
    },
    Hurt {
        points: u32,
        is_dot: bool,
    },
    Fell(Killer),
    Slain {
        who: Who,
        look: Look,
        is_friend: bool,
        embers: u32,
    },
    DroppedKey(LockId),
    Flew {
        to: Cell,
    },
    Burst {
        cells: Vec<Cell>,
    },

    Creature(Who, Behaviour),
    Ground(GroundEvent),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GroundEvent {
    Threw {
        flask: Arc<Kind>,
        to: Cell,
    },
    Flashed {
        element: Element,
        cells: Vec<Cell>,
    },
    Exploded {
        kind: Arc<TerrainKind>,
        cells: Vec<Cell>,
    },
    /// Terrain that answers to the circuit has come or gone.
    Shifted {
        kind: Arc<TerrainKind>,
        has_come: bool,
    },
    Exposed(Who, Exposed),
    Caught {
        who: Who,
        by: Arc<TerrainKind>,
        status: Status,
    },
    Harmed {
        who: Who,
        by: Arc<TerrainKind>,
        points: u32,
    },
    Slid(Who),
    Plunged {
        who: Who,
        into: Arc<TerrainKind>,
    },
    ClingsOn {
        who: Who,
        at: Arc<TerrainKind>,
    },
    /// The ground has changed under somebody, who gets to the shore.
    Ousted {
        who: Who,
        by: Arc<TerrainKind>,
    },
    /// Dot won't step in.
    Balked(Arc<TerrainKind>),
    /// That status has cost Dot her action.
    Hindered(Status),
}

/// What an element does to one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposed {
    Ignites,
    Steams,
    Thaws,
    IsDoused,
    IsSoaked,
    Freezes { turns: u32 },
    IsShocked { points: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleEvent {
    Entered(PuzzleKind),
    Pushed,
    BlockStuck,
    Slid,
    Solved,
    Undone,
    NothingToUndo,
    Reset,
    Hinted(Advice),
    Skipped,
    NothingToSkip,
    /// She is in no puzzle room.
    NoneHere,
}

/// What a creature does, besides fighting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Behaviour {
    Wakes,
    /// The creature, still named as its disguise, turns out to be of this kind.
    Unmasks(Arc<Kind>),
    RousesItsKind(Arc<Kind>),
    Threatens(Threat),
    Summons(Arc<Kind>),
    Crashes,
    Splits,
    TakesDotsSide,
    Misses(Arc<Kind>),
    AsksFor(Arc<Kind>),
    Thanks,
    IsContent,
    Tends,
    IsShielded,
    /// A boss, or the next phase of anything.
    Enters(Arc<Kind>),
    ShrugsOff(Trick),
    ShowsWares,
    ComesAlong,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FiredPiece {
    /// As it is afterwards.
    pub look: PieceLook,
    pub response: Response,
    /// Of the pieces like it that its lock has, those that are solved, and all.
    pub solved: usize,
    pub all: usize,
    pub writing: Option<String>,
}

/// An effect has reached its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Affected {
    pub effect: Effect,
    pub origin: Origin,
    pub source: Who,
    /// None for a thing, such as spikes.
    pub target: Option<Who>,
    pub points: u32,
    pub upshot: Upshot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// An item, or a kit's move.
    Item(Arc<Kind>),
    /// Of a gift or a monster.
    Rule(Arc<Kind>),
    Pain {
        pain: Arc<Kind>,
        decor: Arc<Kind>,
    },
    Blow,
}

/// What only carrying an effect out can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Upshot {
    AsMeant,
    /// The number that it changed is now this.
    Now(u32),
    Released(Who),
    Took(Item),
}

/// Why an item does nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fumble {
    WorksByItself,
    Useless,
    NeedsDirection,
    NobodyInLine,
    NeedsTarget,
    NotForThrowing,
    OutOfReach,
    NobodyThere,
    /// For so many turns.
    NotReady(u32),
    /// With its price.
    TooDear(u32),
    /// There is nobody and nothing that this could be done to.
    Pointless(Effect),
}

/// The run in figures. No rule reads it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Story {
    pub slain: u32,
    pub found: u32,
    pub harm_taken: u32,
}

impl Story {
    fn note(&mut self, what: &Happening) {
        let is_a_find = matches!(
            what,
            Happening::Got(_)
                | Happening::FoundRelic(_)
                | Happening::Fired(FiredPiece {
                    look: PieceLook::Key(_) | PieceLook::SmallKey,
                    response: Response::Worked,
                    ..
                })
        );
        self.found = self.found.saturating_add(is_a_find.into());
        self.slain = self.slain.saturating_add(matches!(what, Happening::Slain { is_friend: false, .. }).into());
        if let Happening::Hurt { points, is_dot: true } = *what {
            self.harm_taken = self.harm_taken.saturating_add(points);
        }
    }
}

pub(super) trait Tell {
    /// Something happens where Dot is.
    fn tell(&mut self, what: Happening);
    fn tell_at(&mut self, at: Cell, what: Happening);
}

impl Tell for Commands<'_, '_> {
    fn tell(&mut self, what: Happening) {
        self.queue(|world: &mut World| record(world, world.resource::<Board>().dot_cell(), what));
    }

    fn tell_at(&mut self, at: Cell, what: Happening) {
        self.queue(move |world: &mut World| record(world, at, what));
    }
}

fn record(world: &mut World, at: Cell, what: Happening) {
    let is_seen = world.resource::<Floor>().sees(world.resource::<Board>().dot_cell(), at);
    world.resource_mut::<Story>().note(&what);
    let during = world.resource::<Acting>().0;
    world.write_message(Happened { what, at, is_seen, during });
}
