//! The parts of invented puzzles. Each such puzzle has a room to itself, with a seal that its parts drive.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::Room;
use super::puzzle::PuzzleKind;
use super::riddle::{Saying, all_settings};
use super::stage::{Emblem, Setting};
use crate::grid::{Cell, Direction, Grid};
use crate::mechanism::{Change, Fact, Optic, Optics, Response, Rule, Test};

/// The most levers that a riddle's answers are listed for.
pub(crate) const MOST_RIDDLE_LEVERS: usize = 6;
/// Lamps so far apart in a line are neighbours.
pub(crate) const LAMP_SPACING: i32 = 2;

/// Saves hold it by these names, which therefore never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    /// It lies at the entrance, and stands for the whole puzzle: it is all that the lock needs.
    Seal(PuzzleKind),
    Lamp {
        is_lit: bool,
    },
    Mirror {
        is_rising: bool,
    },
    Beacon(Direction),
    Crystal,
    Tile,
    Lever(Emblem, Setting),
    Tablet(Saying),
    /// Striking it asks whether the riddle's levers are right.
    Gong,
}

/// What the eye can tell of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PartLook {
    Seal { kind: PuzzleKind, is_solved: bool },
    Lamp { is_lit: bool },
    Mirror { is_rising: bool },
    Beacon(Direction),
    Crystal { is_lit: bool },
    Tile(Wear),
    Lever(Emblem, Setting),
    Tablet(Saying),
    Gong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wear {
    Whole,
    /// Under Dot's feet.
    Cracked,
    Gone,
    /// The puzzle is solved, and it bears her for good.
    Firm,
}

/// A part, or the plate or button of a sealed room, with its fact.
#[derive(Clone, Copy)]
pub(super) struct PlacedPart {
    pub part: Option<Part>,
    pub at: Cell,
    pub fact: Fact,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Seal(_) => "seal",
            Self::Lamp { .. } => "lamp",
            Self::Mirror { .. } => "mirror",
            Self::Beacon(_) => "beacon",
            Self::Crystal => "crystal",
            Self::Tile => "tile",
            Self::Lever(..) => "lever",
            Self::Tablet(_) => "tablet",
            Self::Gong => "gong",
        }
    }

    /// How it stands at the start, if parts of its kind differ in that.
    pub fn state(self) -> Option<&'static str> {
        match self {
            Self::Lamp { is_lit } => Some(if is_lit { "lit" } else { "dark" }),
            Self::Mirror { is_rising } => Some(if is_rising { "rising" } else { "falling" }),
            Self::Beacon(heading) => Some(heading.name()),
            Self::Lever(_, setting) => Some(setting.name()),
            Self::Seal(_) | Self::Crystal | Self::Tile | Self::Tablet(_) | Self::Gong => None,
        }
    }

    pub(super) fn is_solid(self) -> bool {
        !matches!(self, Self::Seal(_) | Self::Tile)
    }

    pub(super) fn first_value(self) -> u8 {
        match self {
            Self::Lamp { is_lit: flag } | Self::Mirror { is_rising: flag } => flag.into(),
            Self::Lever(_, setting) => setting as u8,
            Self::Seal(_) | Self::Beacon(_) | Self::Crystal | Self::Tile | Self::Tablet(_) | Self::Gong => 0,
        }
    }

    /// How many presses bring it round again, if it is one that Dot sets.
    pub fn period(self) -> Option<usize> {
        match self {
            Self::Lamp { .. } | Self::Mirror { .. } => Some(2),
            Self::Lever(..) => Some(Setting::ALL.len()),
            Self::Seal(_) | Self::Beacon(_) | Self::Crystal | Self::Tile | Self::Tablet(_) | Self::Gong => None,
        }
    }

    /// By its own fact alone. The room has a say in the looks of crystals and tiles.
    pub(super) fn look(self, value: u8) -> PartLook {
        match self {
            Self::Seal(kind) => PartLook::Seal { kind, is_solved: value == 1 },
            Self::Lamp { .. } => PartLook::Lamp { is_lit: value == 1 },
            Self::Mirror { .. } => PartLook::Mirror { is_rising: value == 1 },
            Self::Beacon(heading) => PartLook::Beacon(heading),
            Self::Crystal => PartLook::Crystal { is_lit: false },
            Self::Tile => PartLook::Tile(if value == 1 { Wear::Gone } else { Wear::Whole }),
            Self::Lever(emblem, _) => PartLook::Lever(emblem, Setting::numbered(value)),
            Self::Tablet(saying) => PartLook::Tablet(saying),
            Self::Gong => PartLook::Gong,
        }
    }

    /// `others` are all that its room holds but the seal.
    pub(super) fn rules(self, at: Cell, fact: Fact, others: &[PlacedPart], room: &Room) -> Vec<Rule> {
        let cycle = |fact, values: usize| Change::Cycle { fact, values: values as u8 };
        let once = |when: Test| Rule::works(Test::all([Test::Is(fact.at(0)), when]), [Change::Set(fact.at(1))]);
        match self {
            Self::Seal(_) => vec![once(goal(others, room))],
            Self::Lamp { .. } => {
                let is_flipped = |other: &&PlacedPart| {
                    matches!(other.part, Some(Self::Lamp { .. })) && (other.at == at || are_neighbours(other.at, at))
                };
                vec![Rule::works(Test::always(), others.iter().filter(is_flipped).map(|lamp| cycle(lamp.fact, 2)))]
            }
            Self::Mirror { .. } | Self::Lever(..) => {
                vec![Rule::works(Test::always(), self.period().map(|period| cycle(fact, period)))]
            }
            Self::Tile => vec![once(Test::always())],
            Self::Gong => vec![
                Rule::works(Test::any(answers(others).into_iter().map(Test::all)), [Change::Set(fact.at(1))]),
                Rule { when: Test::always(), changes: Vec::new(), response: Response::Reset },
            ],
            Self::Beacon(_) | Self::Crystal | Self::Tablet(_) => Vec::new(),
        }
    }
}

pub(crate) fn are_neighbours(lamp: Cell, other: Cell) -> bool {
    lamp.steps_to(other) == LAMP_SPACING as u32 && (lamp.x == other.x || lamp.y == other.y)
}

/// Every lamp is lit, every tile trodden, every plate, button and gong done, and every crystal in the beam.
fn goal(parts: &[PlacedPart], room: &Room) -> Test {
    let counts = |placed: &&PlacedPart| matches!(placed.part, None | Some(Part::Lamp { .. } | Part::Tile | Part::Gong));
    let beam = optics(parts, room).map(|(optics, mirrors)| Test::Shines(Arc::new(optics), mirrors.into()));
    Test::all(parts.iter().filter(counts).map(|placed| Test::Is(placed.fact.at(1))).chain(beam))
}

/// With the facts of the mirrors. None in a room with no beacon.
pub(super) fn optics(parts: &[PlacedPart], room: &Room) -> Option<(Optics, Vec<Fact>)> {
    let beacon = |placed: &PlacedPart| {
        if let Some(Part::Beacon(heading)) = placed.part { Some((placed.at, heading)) } else { None }
    };
    let (beacon, heading) = parts.iter().find_map(beacon)?;
    let mut optics = Optics { cells: Grid::new(room.bounds(), Optic::Opaque), beacon, heading, crystals: 0 };
    let mut mirrors = Vec::new();
    for &cell in room.cells() {
        optics.cells[cell] = Optic::Clear;
    }
    for placed in parts {
        if let Some(Part::Mirror { .. }) = placed.part {
            optics.cells[placed.at] = Optic::Mirror(mirrors.len());
            mirrors.push(placed.fact);
        } else if placed.part == Some(Part::Crystal) {
            optics.cells[placed.at] = Optic::Crystal;
            optics.crystals += 1;
        } else if placed.part.is_some_and(Part::is_solid) {
            optics.cells[placed.at] = Optic::Opaque;
        }
    }
    optics.cells[beacon] = Optic::Opaque;
    Some((optics, mirrors))
}

/// Each way to set the levers that all the tablets allow.
fn answers(parts: &[PlacedPart]) -> Vec<Vec<Test>> {
    let (mut emblems, mut facts, mut sayings) = (Vec::new(), Vec::new(), Vec::new());
    for placed in parts {
        if let Some(Part::Lever(emblem, _)) = placed.part
            && emblems.len() < MOST_RIDDLE_LEVERS
        {
            emblems.push(emblem);
            facts.push(placed.fact);
        } else if let Some(Part::Tablet(saying)) = placed.part {
            sayings.push(saying);
        }
    }
    let allowed = all_settings(&emblems).filter(|levers| sayings.iter().all(|saying| saying.holds(levers)));
    allowed
        .map(|levers| levers.iter().zip(&facts).map(|(&(_, setting), fact)| Test::Is(fact.at(setting as u8))).collect())
        .collect()
}
