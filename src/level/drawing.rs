//! The shapes of rooms, and what the letters of a drawn one stand for.

use std::sync::Arc;

use super::parts::{ThingPlan, Usage, Way, Weighted};
use crate::dungeon::{Door, Laying};
use crate::grid::{Cell, Direction, Region};
use crate::schema::{Amount, Name};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Cave(Amount),
    Squiggle(Amount),
    Diamond(Amount),
    Round(Amount),
    Rectangle { width: Amount, height: Amount },
    Triangle { size: Amount, pointing: Direction },
    Drawn(Arc<Drawing>),
    OneOf(Weighted<Shape>),
}

impl Shape {
    /// Those that it may turn out to be.
    pub fn drawings(&self) -> Vec<&Drawing> {
        match self {
            Self::Drawn(drawing) => vec![drawing],
            Self::OneOf(shapes) => shapes.iter().flat_map(|(_, shape)| shape.drawings()).collect(),
            Self::Cave(_)
            | Self::Squiggle(_)
            | Self::Diamond(_)
            | Self::Round(_)
            | Self::Rectangle { .. }
            | Self::Triangle { .. } => Vec::new(),
        }
    }
}

/// A drawn room, with (0, 0) at the first letter of its first row.
#[derive(Debug, Default)]
pub(crate) struct Drawing {
    /// With the cells of its inner doors.
    pub floor: Vec<Cell>,
    pub rock: Vec<Cell>,
    pub symbols: Vec<(Cell, Arc<Symbol>)>,
    pub interior: Interior,
    pub width: i32,
    pub height: i32,
    pub turn: bool,
}

/// How a drawing is divided.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interior {
    /// Its rooms, the one with the way in first. Empty if it is all one.
    pub parts: Vec<Part>,
    pub doors: Vec<InnerDoor>,
    pub insets: Vec<Inset>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub cells: Vec<Cell>,
    /// Whether inner doors lead to it from an earlier part.
    pub is_inner: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InnerDoor {
    /// The cell on the side of the way in.
    pub outer: Cell,
    pub cell: Cell,
    pub inner: Cell,
}

/// A block of letters in which a template runs.
#[derive(Clone, Debug)]
pub(crate) struct Inset {
    pub region: Region,
    pub insert: Insert,
}

#[derive(Clone, Debug)]
pub(crate) struct Insert {
    pub usage: Usage,
    /// If it digs rooms, its cells are left free for them. If not, they are floor.
    pub digs: bool,
    pub span: Span,
}

impl Interior {
    pub fn moved(&self, to: impl Fn(Cell) -> Cell + Copy) -> Self {
        let part = |part: &Part| Part { cells: part.cells.iter().copied().map(to).collect(), ..*part };
        let door = |door: &InnerDoor| InnerDoor { outer: to(door.outer), cell: to(door.cell), inner: to(door.inner) };
        let inset = |inset: &Inset| Inset { region: Region::around(inset.region.cells().map(to)), ..inset.clone() };
        Self {
            parts: self.parts.iter().map(part).collect(),
            doors: self.doors.iter().map(door).collect(),
            insets: self.insets.iter().map(inset).collect(),
        }
    }

    /// The cells that are left free for its insets' rooms.
    pub fn hollows(&self) -> impl Iterator<Item = Cell> {
        self.insets.iter().filter(|inset| inset.insert.digs).flat_map(|inset| inset.region.cells())
    }
}

/// All that one letter stands for.
pub(crate) type Meaning = Vec<Arc<Symbol>>;

#[derive(Debug)]
pub(crate) enum Symbol {
    Start(Span),
    /// A link that names it ends there.
    Doorway(Option<Name>),
    /// It names the room that it lies in.
    Label(Name),
    Terrain(Laying),
    Thing(ThingPlan),
    Door {
        way: Way,
        is_outward: bool,
    },
    Use(Insert),
    /// `is_alike` has it drawn once for all its cells.
    OneOf {
        options: Weighted<Meaning>,
        is_alike: bool,
    },
}

impl Symbol {
    /// All that it may turn out to be.
    pub fn outcomes(&self) -> Vec<&Self> {
        let Self::OneOf { options, .. } = self else { return vec![self] };
        options.iter().flat_map(|(_, meaning)| meaning).flat_map(|symbol| symbol.outcomes()).collect()
    }

    pub fn is_a_door(&self) -> bool {
        self.outcomes().iter().any(|symbol| matches!(symbol, Self::Door { .. }))
    }

    pub fn may_be_a_window(&self) -> bool {
        self.outcomes().iter().any(|symbol| matches!(symbol, Self::Door { way, .. } if way.door == Some(Door::Window)))
    }

    /// The name that it gives to a room or a doorway.
    pub fn label(&self) -> Option<&Name> {
        if let Self::Label(name) | Self::Doorway(Some(name)) = self { Some(name) } else { None }
    }
}
