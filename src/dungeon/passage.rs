//! Passages and their doors.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::stage::LockId;
use crate::grid::Cell;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Door {
    Open,
    Closed,
    Hidden,
    Locked(LockId),
    SmallLock,
    /// It opens only from the `from` side.
    Bolted,
    Cracked,
    /// A cracked wall, once the hammer has been at it.
    Breached,
    Window,
    /// `index` is among the dungeon's barriers. `is_open` is only for the eye: the circuit decides.
    Barrier {
        index: usize,
        is_open: bool,
    },
}

impl Door {
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Closed => "closed",
            Self::Hidden => "hidden",
            Self::Locked(_) => "locked",
            Self::SmallLock => "small_lock",
            Self::Bolted => "bolted",
            Self::Cracked | Self::Breached => "cracked",
            Self::Window => "window",
            Self::Barrier { .. } => "barrier",
        }
    }

    /// Whether it takes more than a push to get by, from one side at least.
    pub fn is_guarded(self) -> bool {
        !matches!(self, Self::Open | Self::Closed | Self::Hidden | Self::Breached)
    }

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Open | Self::Closed | Self::Hidden | Self::Locked(_) => "door",
            Self::SmallLock => "small lock",
            Self::Bolted => "bolted door",
            Self::Cracked | Self::Breached => "cracked wall",
            Self::Window => "window",
            Self::Barrier { .. } => "barrier",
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
    pub bypass: Bypass,
    /// The step that made it.
    pub span: Span,
}

impl Passage {
    /// An open one, which leads both ways.
    pub fn plain(from: Cell, to: Cell) -> Self {
        Self { from, to, one_way: false, door: None, bypass: Bypass::Odd, span: Span::default() }
    }
    pub fn lock(&self) -> Option<LockId> {
        if let Some(Door::Locked(lock)) = self.door { Some(lock) } else { None }
    }

    /// False at the far end of a one-way passage, and at a window.
    pub fn leads_from(&self, end: Cell) -> bool {
        (!self.one_way || self.from == end) && self.door != Some(Door::Window)
    }

    /// Whether it has a door that takes more than a push.
    pub fn is_guarded(&self) -> bool {
        self.door.is_some_and(Door::is_guarded)
    }

    /// Whether it is neither one-way, guarded nor hidden.
    pub fn is_plain(&self) -> bool {
        !self.one_way && !self.is_guarded() && self.door != Some(Door::Hidden)
    }
}

/// What the level says of a way round a passage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bypass {
    /// If it has a lock or the like, that gets a warning.
    #[default]
    Odd,
    Meant,
    Forbidden,
}

/// The line between two cells, whichever side it is seen from, as one number that is hashed at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    by_border: FxHashMap<Border, usize>,
    has_a_drop: bool,
}

impl Passages {
    pub fn add(&mut self, passage: Passage) {
        self.by_border.insert(Border::between(passage.from, passage.to), self.list.len());
        self.list.push(passage);
        self.has_a_drop |= passage.one_way;
    }

    pub fn has_a_drop(&self) -> bool {
        self.has_a_drop
    }

    pub fn retain(&mut self, keep: impl Fn(&Passage) -> bool) {
        for passage in std::mem::take(self).list.into_iter().filter(keep) {
            self.add(passage);
        }
    }

    pub fn between(&self, a: Cell, b: Cell) -> Option<&Passage> {
        self.index_between(a, b).map(|index| &self.list[index])
    }

    /// Whether a passage ends on that cell.
    pub fn has_one_at(&self, cell: Cell) -> bool {
        cell.sides().into_iter().any(|side| self.index_between(cell, side).is_some())
    }

    pub(super) fn index_between(&self, a: Cell, b: Cell) -> Option<usize> {
        self.by_border.get(&Border::between(a, b)).copied()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Passage> {
        self.list.iter()
    }
}

impl Index<usize> for Passages {
    type Output = Passage;

    fn index(&self, index: usize) -> &Passage {
        &self.list[index]
    }
}
