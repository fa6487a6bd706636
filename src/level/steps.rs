//! The steps of a level, as the builder takes them.

use std::sync::Arc;

use super::custom::CustomPlan;
use super::drawing::Shape;
use super::graphs::{GraphLink, Manner, Pattern};
use super::parts::{Link, ThingPlan, Usage, Weighted};
use super::places::{Area, Place, Point, RegionPlan, RoomRef};
use crate::catalog::{Class, Furnishing, Kind, NOTHING, TerrainKind};
use crate::dungeon::{KindName, Nature, Question, RolledKind};
use crate::schema::{Amount, Name};
use crate::source::Span;

pub(crate) const REWARDS_OFFERED: usize = 3;

pub(crate) type Steps = Arc<[Step]>;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The step's name as written, such as `Monsters`.
    pub verb: &'static str,
    /// Of that name.
    pub span: Span,
    /// From the name to the closing bracket.
    pub whole: Span,
    /// Tells this step's random stream from its siblings'.
    pub stream: u64,
    pub action: Operation,
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Room(RoomPlan),
    Remove(RoomRef),
    Path(PathPlan),
    Passage(Link),
    NoPassage(RoomRef, RoomRef),
    Connect(ConnectPlan),
    Passages {
        spot: Spot,
        doors: Option<Amount>,
    },
    Within {
        region: RegionPlan,
        steps: Steps,
    },
    EachRoom {
        place: Place,
        steps: Steps,
    },
    Graph(Box<GraphPlan>),
    Cycles(Box<CyclesPlan>),
    Neighborhood {
        name: Name,
        region: Area,
        steps: Steps,
        themes: Vec<KindName>,
    },
    Gate(Box<GatePlan>),
    /// For a lock that was made by hand.
    Puzzle {
        opens: Name,
        puzzle: Puzzle,
    },
    Portal {
        from: Place,
        to: Place,
        one_way: bool,
    },
    Start(Place),
    Contents(ContentsPlan),
    Terrain(Box<TerrainPlan>),
    River {
        kind: Arc<TerrainKind>,
        width: Amount,
        bridges: Amount,
    },
    Furnish {
        style: Furnishing,
        place: Place,
    },
    Group(GroupPlan),
    /// Three of these are offered, and Dot may take one.
    Reward {
        from: Weighted<RolledKind>,
        place: Place,
    },
    Repeat {
        times: Amount,
        steps: Steps,
    },
    RepeatUntil {
        condition: Condition,
        steps: Steps,
    },
    If {
        condition: Condition,
        then: Steps,
        otherwise: Steps,
    },
    Choose {
        choices: Weighted<Steps>,
        is_once: bool,
    },
    Use(Usage),
    Custom(CustomPlan),
}

impl Operation {
    /// The lists of steps written inside this one.
    pub fn blocks_mut(&mut self) -> Vec<&mut Steps> {
        match self {
            Self::Within { steps, .. }
            | Self::EachRoom { steps, .. }
            | Self::Neighborhood { steps, .. }
            | Self::Repeat { steps, .. }
            | Self::RepeatUntil { steps, .. } => vec![steps],
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Graph(graph) => vec![&mut graph.rooms],
            Self::Cycles(cycles) => vec![&mut cycles.side_rooms],
            Self::Choose { choices, .. } => choices.iter_mut().map(|(_, steps)| steps).collect(),
            Self::Room(_)
            | Self::Remove(_)
            | Self::Path(_)
            | Self::Passage(_)
            | Self::NoPassage(..)
            | Self::Connect(_)
            | Self::Passages { .. }
            | Self::Gate(_)
            | Self::Puzzle { .. }
            | Self::Portal { .. }
            | Self::Start(_)
            | Self::Contents(_)
            | Self::Terrain(_)
            | Self::River { .. }
            | Self::Furnish { .. }
            | Self::Group(_)
            | Self::Reward { .. }
            | Self::Use(_)
            | Self::Custom(_) => Vec::new(),
        }
    }

    /// Whether it only has a say in which steps run, and how often.
    pub fn only_chooses_steps(&self) -> bool {
        matches!(self, Self::Repeat { .. } | Self::If { .. } | Self::Choose { .. } | Self::Use(_))
    }

    pub fn only_places_things(&self) -> bool {
        matches!(
            self,
            Self::Start(_)
                | Self::Contents(_)
                | Self::Terrain(_)
                | Self::River { .. }
                | Self::Furnish { .. }
                | Self::Group(_)
                | Self::Reward { .. }
                | Self::Portal { .. }
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RoomPlan {
    pub shape: Shape,
    pub name: Option<Name>,
    pub at: Option<Point>,
    pub touching: Option<RoomRef>,
    pub floor: Option<Arc<TerrainKind>>,
    pub tags: Arc<[String]>,
    pub is_private: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TerrainPlan {
    pub kind: Arc<TerrainKind>,
    /// Of each patch. With none and no `share`, it covers all of its place.
    pub cells: Option<Amount>,
    /// In place of `cells`: the percentage of each room of its place.
    pub share: Option<Amount>,
    pub patches: Amount,
    pub place: Place,
    pub when: Option<Question<RoomRef, Name>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Straight,
    Winding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spot {
    #[default]
    Natural,
    Random,
    Declared,
}

#[derive(Clone, Debug)]
pub(crate) struct PathPlan {
    pub link: Link,
    pub name: Option<Name>,
    pub style: Style,
    pub sealed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ConnectPlan {
    pub by_squiggles: bool,
    pub style: Style,
    pub loops: Option<Amount>,
    pub doors: Option<Amount>,
}

#[derive(Clone, Debug)]
pub(crate) struct GatePlan {
    pub from: Name,
    pub to: Name,
    pub puzzle: Puzzle,
    pub from_room: Option<RoomRef>,
    pub to_room: Option<RoomRef>,
}

impl GatePlan {
    /// `west-east`; a second gate between the same two has `west-east-2`.
    pub fn lock_name(&self, earlier_gates: usize) -> String {
        let number = if earlier_gates == 0 { String::new() } else { format!("-{}", earlier_gates + 1) };
        format!("{}-{}{number}", self.from.text, self.to.text)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Puzzle {
    Key,
    Buttons(Amount),
    Sequence(Amount),
    Combination(Amount),
    Guardian(Weighted<RolledKind>),
    Invented(InventionPlan),
    Ambush(Vec<Share>),
    OneOf(Weighted<Puzzle>),
}

/// A puzzle that is made anew on each seed, in a room of its own.
#[derive(Clone, Debug)]
pub(crate) struct InventionPlan {
    pub sort: Sort,
    /// Of its shortest solution.
    pub length: Amount,
    /// If none, one of the catalog's tools.
    pub prize: Option<RolledKind>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sort {
    Blocks(Amount),
    Slide,
    Mirrors,
    Lamps,
    Tread,
    Riddle,
}

/// Any step that places things. The loot and the pain are dealt out over all its decor.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContentsPlan {
    pub batches: Vec<Batch>,
    pub loot: Vec<Share>,
    pub pain: Vec<Share>,
}

#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub count: Amount,
    /// None stands for `nothing`.
    pub things: Weighted<Option<ThingPlan>>,
    pub place: Place,
}

impl Batch {
    pub fn single(thing: ThingPlan, place: Place) -> Self {
        Self { count: Amount::exactly(1), things: vec![(Amount::exactly(1), Some(thing))], place }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub count: Amount,
    pub effects: Weighted<RolledKind>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Chance(Amount),
    Connected,
    RoomsAtLeast(Amount),
    FilledAtLeast(Amount),
    DepthAtLeast(Amount),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// What a kind is when it is put on a cell. Nothing and pain can't be, and a relic needs its number.
pub(crate) fn nature_of(kind: &Kind, effect: RolledKind) -> Option<Nature> {
    match kind.class {
        Class::Decor => Some(Nature::Decor { kind: effect.kind, blocks: kind.blocks, loot: None, pain: None }),
        Class::Loot if &*kind.name != NOTHING => Some(Nature::Loot(effect)),
        Class::Monster => Some(Nature::Monster(effect.kind)),
        Class::Friend => Some(Nature::Friend(effect.kind)),
        Class::Hazard => Some(Nature::Hazard(effect.kind)),
        Class::Loot | Class::Pain | Class::Relic | Class::Kit => None,
    }
}

/// Monsters that share one room. The places of its batches are its own.
#[derive(Clone, Debug)]
pub(crate) struct GroupPlan {
    pub front: Vec<Batch>,
    pub shooters: Vec<Batch>,
    pub support: Vec<Batch>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct GraphPlan {
    /// Those of their steps that make no room run when the graph is built.
    pub rooms: Steps,
    pub links: Vec<GraphLink>,
    pub manner: Manner,
}

#[derive(Clone, Debug)]
pub(crate) struct CyclesPlan {
    pub rooms: Amount,
    pub cycles: Option<Amount>,
    /// Each has names of its own, and is built once at most.
    pub patterns: Vec<Pattern>,
    /// Of the plain rooms.
    pub shape: Shape,
    pub side_rooms: Steps,
    /// The names of the rooms of `Role::ALL`.
    pub ends: [Name; 2],
    pub manner: Manner,
}
