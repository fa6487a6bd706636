//! What `Graph` and `Cycles` ask for.

use super::parts::Link;
use crate::schema::{Amount, Name};
use crate::source::Span;

/// How a graph is to be laid out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manner {
    pub gap: Option<Amount>,
    /// In percent.
    pub spread: Amount,
}

#[derive(Clone, Debug)]
pub(crate) struct GraphLink {
    pub link: Link,
    pub name: Option<Name>,
    pub is_a_portal: bool,
    pub gap: Option<Amount>,
    pub span: Span,
}

/// What a room of `Cycles` is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Entrance,
    Goal,
}

impl Role {
    pub const ALL: [Self; 2] = [Self::Entrance, Self::Goal];

    /// The room's name, and its tag.
    pub fn word(self) -> &'static str {
        match self {
            Self::Entrance => "entrance",
            Self::Goal => "goal",
        }
    }
}

/// What happens between two rooms.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub name: Name,
    /// 0 for the first of that pattern in its step. The others are taken only when no first one is left.
    pub copy: usize,
    pub weight: Amount,
    /// What it calls the two rooms.
    pub ends: [Name; 2],
    pub plain: Vec<Name>,
    pub own_rooms: usize,
    /// The template of its own rooms, and then its other steps.
    pub template: usize,
    pub arcs: Vec<Arc>,
}

/// A link that may lead through plain rooms.
#[derive(Clone, Debug)]
pub(crate) struct Arc {
    pub link: GraphLink,
    pub via: Amount,
    pub nests: bool,
}
