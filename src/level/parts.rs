//! What both steps and drawings are made of.

use super::places::RoomRef;
use crate::dungeon::{Bypass, Door, Nature, Piece, Questions};
use crate::schema::{Amount, Name};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// An index into the level's templates.
    pub template: usize,
    /// Its first room answers to this, unless another room does.
    pub name: Option<Name>,
}

/// Things to draw from, each with its weight. At any depth, some weight is above zero.
pub(crate) type Weighted<T> = Vec<(Amount, T)>;

#[derive(Clone, Debug)]
pub(crate) struct ThingPlan {
    pub nature: Nature,
    pub opens: Option<Name>,
    /// The small key or the relic inside decor.
    pub holds: Option<Piece>,
    pub span: Span,
}

impl ThingPlan {
    pub fn new(nature: Nature, opens: Option<Name>, span: Span) -> Self {
        Self { nature, opens, holds: None, span }
    }
}

/// Two rooms, and what the way from one to the other is to be like.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub from: RoomRef,
    pub to: RoomRef,
    pub way: Way,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Way {
    pub one_way: bool,
    pub door: Option<Door>,
    pub lock: Option<Name>,
    pub barrier: Option<Questions<RoomRef, Name>>,
    pub bypass: Bypass,
}
