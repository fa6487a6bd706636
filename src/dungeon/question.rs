//! What a barrier asks, and the signals and relics that it can ask about.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stage::LockId;
use crate::grid::Cell;

/// A state that switches flip. Its number gives it a colour and an emblem, as a lock's does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Signal(u16);

impl Signal {
    /// Barriers show each signal's mark in four states, and a layer's sheet holds 256 tiles.
    pub const LIMIT: u16 = 32;

    /// Stands in a level's plan for a template's own signal, which gets its number only when it is built.
    pub fn pending(index: usize) -> Option<Self> {
        u16::try_from(index).ok()?.checked_add(Self::LIMIT).map(Self)
    }

    pub fn pending_index(self) -> Option<usize> {
        self.0.checked_sub(Self::LIMIT).map(usize::from)
    }

    /// The one of that name, which is added if it is new. None at the limit.
    ///
    /// One that is named for a colour gets that colour. The others take theirs from the other end of the list.
    pub fn named(name: &str, signals: &mut BTreeMap<Self, String>) -> Option<Self> {
        if let Some((&signal, _)) = signals.iter().find(|(_, known)| *known == name) {
            return Some(signal);
        }
        let free = Self::all().filter(|signal| !signals.contains_key(signal));
        let word = name.rsplit('/').next().unwrap_or(name);
        let of_its_colour = free.clone().find(|signal| word.eq_ignore_ascii_case(signal.marking().colour()));
        let rank = |signal: &Self| (signal.marking().index() / LockId::COLOURS.len(), Reverse(*signal));
        let signal = of_its_colour.or(free.min_by_key(rank))?;
        signals.insert(signal, name.to_owned());
        Some(signal)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::LIMIT).map(Self)
    }

    /// The lock whose colour and emblem it shares.
    pub fn marking(self) -> LockId {
        LockId::new(usize::from(self.0 % Self::LIMIT)).unwrap_or_default()
    }
}

/// A kind of relic, by its place among those of the dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct RelicId(pub u16);

/// The relic that opens cracked walls.
pub(crate) const HAMMER: &str = "hammer";

/// A level, a dungeon and a save each name rooms and locks in their own way. A dungeon names a room by one of its cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question<Room = Cell, Lock = LockId> {
    On(Signal),
    Has(RelicId),
    Cleared(Room),
    Opened(Lock),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// The mark that a barrier bears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    On(Signal),
    Off(Signal),
    Relic,
    Fight,
    Lock,
    Other,
}

impl<Room, Lock> Question<Room, Lock> {
    pub fn always() -> Self {
        Self::All(Vec::new())
    }

    pub fn renamed<NewRoom, NewLock, Error>(
        &self,
        room: &mut impl FnMut(&Room) -> Result<NewRoom, Error>,
        lock: &mut impl FnMut(&Lock) -> Result<NewLock, Error>,
    ) -> Result<Question<NewRoom, NewLock>, Error> {
        let mut each = |parts: &[Self]| parts.iter().map(|part| part.renamed(room, lock)).collect::<Result<_, _>>();
        Ok(match self {
            Self::On(signal) => Question::On(*signal),
            Self::Has(relic) => Question::Has(*relic),
            Self::All(parts) => Question::All(each(parts)?),
            Self::Any(parts) => Question::Any(each(parts)?),
            Self::Cleared(named) => Question::Cleared(room(named)?),
            Self::Opened(named) => Question::Opened(lock(named)?),
            Self::Not(part) => Question::Not(Box::new(part.renamed(room, lock)?)),
        })
    }

    /// The simple questions that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Not(part) => part.parts(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::parts).collect(),
            Self::On(_) | Self::Has(_) | Self::Cleared(_) | Self::Opened(_) => vec![self],
        }
    }

    pub fn signals_mut(&mut self) -> Vec<&mut Signal> {
        match self {
            Self::On(signal) => vec![signal],
            Self::Not(part) => part.signals_mut(),
            Self::All(parts) | Self::Any(parts) => parts.iter_mut().flat_map(Self::signals_mut).collect(),
            Self::Has(_) | Self::Cleared(_) | Self::Opened(_) => Vec::new(),
        }
    }

    fn sign(&self) -> Sign {
        match self {
            Self::On(signal) => Sign::On(*signal),
            Self::Has(_) => Sign::Relic,
            Self::Cleared(_) => Sign::Fight,
            Self::Opened(_) => Sign::Lock,
            Self::Not(part) => match part.sign() {
                Sign::On(signal) => Sign::Off(signal),
                Sign::Off(signal) => Sign::On(signal),
                Sign::Relic | Sign::Fight | Sign::Lock | Sign::Other => Sign::Other,
            },
            Self::All(_) | Self::Any(_) => Sign::Other,
        }
    }
}

/// What a barrier asks of those who come from its `from` side, and from the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Questions<Room = Cell, Lock = LockId> {
    pub forth: Question<Room, Lock>,
    pub back: Question<Room, Lock>,
}

impl<Room, Lock> Questions<Room, Lock> {
    pub fn renamed<NewRoom, NewLock, Error>(
        &self,
        mut room: impl FnMut(&Room) -> Result<NewRoom, Error>,
        mut lock: impl FnMut(&Lock) -> Result<NewLock, Error>,
    ) -> Result<Questions<NewRoom, NewLock>, Error> {
        Ok(Questions {
            forth: self.forth.renamed(&mut room, &mut lock)?,
            back: self.back.renamed(&mut room, &mut lock)?,
        })
    }

    pub fn parts(&self) -> impl Iterator<Item = &Question<Room, Lock>> {
        self.forth.parts().into_iter().chain(self.back.parts())
    }
}

impl Questions {
    pub fn sign(&self) -> Sign {
        if self.forth == Question::always() { self.back.sign() } else { self.forth.sign() }
    }
}
