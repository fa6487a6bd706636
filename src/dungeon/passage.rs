//! Passages, and the one rule of movement.

use std::collections::BTreeMap;

use super::Dungeon;
use super::stage::LockId;
use crate::grid::{Cell, Direction};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Door {
    Open,
    Closed,
    Hidden,
    Locked(LockId),
}

impl Door {
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Closed => "closed",
            Self::Hidden => "hidden",
            Self::Locked(_) => "locked",
        }
    }
}

/// A pair of side-by-side cells, in two rooms, through whose wall one can walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub from: Cell,
    pub to: Cell,
    /// Leads only `from` → `to`.
    pub one_way: bool,
    pub door: Option<Door>,
    /// The step that made it.
    pub span: Span,
}

impl Passage {
    pub fn lock(&self) -> Option<LockId> {
        match self.door {
            Some(Door::Locked(lock)) => Some(lock),
            _ => None,
        }
    }

    /// Whether it is neither one-way, locked nor hidden.
    pub fn is_plain(&self) -> bool {
        !self.one_way && !matches!(self.door, Some(Door::Hidden | Door::Locked(_)))
    }
}

/// The line between two cells, whichever side it is seen from, as one number that compares at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Border(u64);

impl Border {
    fn between(a: Cell, b: Cell) -> Self {
        let packed = |cell: Cell| u64::from(cell.y as u16) << 16 | u64::from(cell.x as u16);
        Self(packed(a).min(packed(b)) << 32 | packed(a).max(packed(b)))
    }
}

/// A dungeon's passages, in the order of building.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Passages {
    list: Vec<Passage>,
    by_border: BTreeMap<Border, usize>,
}

impl Passages {
    pub fn add(&mut self, passage: Passage) {
        self.by_border.insert(Border::between(passage.from, passage.to), self.list.len());
        self.list.push(passage);
    }

    pub fn retain(&mut self, keep: impl Fn(&Passage) -> bool) {
        for passage in std::mem::take(self).list.into_iter().filter(keep) {
            self.add(passage);
        }
    }

    pub fn between(&self, a: Cell, b: Cell) -> Option<&Passage> {
        self.by_border.get(&Border::between(a, b)).map(|&index| &self.list[index])
    }

    pub fn set_door(&mut self, a: Cell, b: Cell, door: Door) {
        if let Some(&index) = self.by_border.get(&Border::between(a, b)) {
            self.list[index].door = Some(door);
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Passage> {
        self.list.iter()
    }
}

/// What a step meets at the edge of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crossing {
    Clear,
    Wall,
    /// A one-way passage, from its far end.
    WrongWay,
    /// A door that is not open.
    Shut(Door),
}

impl Crossing {
    /// Whether Dot can get across, given the locks that she can open. Closed and hidden doors only delay her.
    #[inline]
    pub fn yields(self, opens: impl FnOnce(LockId) -> bool) -> bool {
        match self {
            Self::Wall | Self::WrongWay => false,
            Self::Shut(Door::Locked(lock)) => opens(lock),
            Self::Clear | Self::Shut(_) => true,
        }
    }
}

impl Dungeon {
    /// The one rule of movement: play, the builder's distances and the proof all ask this.
    #[inline]
    pub(crate) fn crossing(&self, from: Cell, direction: Direction) -> Crossing {
        match self.layout.sides(from) {
            sides if sides.other_room.has(direction) => self.crossing_between_rooms(from, from.step(direction)),
            sides if sides.own_room.has(direction) => Crossing::Clear,
            _ => Crossing::Wall,
        }
    }

    #[cold]
    fn crossing_between_rooms(&self, from: Cell, to: Cell) -> Crossing {
        match self.passages.between(from, to) {
            None => Crossing::Wall,
            Some(passage) if passage.one_way && passage.from != from => Crossing::WrongWay,
            Some(Passage { door: None | Some(Door::Open), .. }) => Crossing::Clear,
            Some(&Passage { door: Some(door), .. }) => Crossing::Shut(door),
        }
    }

    /// Whether one can ever step from `from` in that direction: no wall is in the way, nor a
    /// one-way passage from its far end. Doors, locked ones too, and things are not considered.
    #[inline]
    pub fn leads(&self, from: Cell, direction: Direction) -> bool {
        self.crossing(from, direction).yields(|_| true)
    }
}
