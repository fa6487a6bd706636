//! Rooms, cells and places, as a level names them.

use std::fmt;

use crate::grid::Region;
use crate::schema::{Amount, Name};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) enum RoomRef {
    /// `"entry"` or `"west/entry"`.
    Named(Name),
    /// Counted from 1 in the order of `Room` steps.
    Numbered(u32, Span),
}

impl RoomRef {
    pub fn span(&self) -> Span {
        match self {
            Self::Named(name) => name.span,
            Self::Numbered(_, span) => *span,
        }
    }
}

impl fmt::Display for RoomRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => name.fmt(formatter),
            Self::Numbered(number, _) => write!(formatter, "room {number}"),
        }
    }
}

/// Splits `"west/entry"` into its neighborhood and its room, unless all of it is a room's name, as `"north/inner"` is.
pub(crate) fn split_room_name(text: &str, is_whole: bool) -> (Option<&str>, &str) {
    text.split_once('/').filter(|_| !is_whole).map_or((None, text), |(neighborhood, room)| (Some(neighborhood), room))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: Amount,
    pub y: Amount,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RegionPlan {
    pub corner: Point,
    pub width: Amount,
    pub height: Amount,
    pub span: Span,
}

impl RegionPlan {
    /// Every cell that the region may cover.
    pub fn widest(&self) -> Region {
        let Point { x, y } = self.corner;
        let (width, height) = (x.max - x.min + self.width.max, y.max - y.min + self.height.max);
        Region::new(x.min as i32, y.min as i32, width as i32, height as i32)
    }
}

/// Where a neighborhood goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Area {
    Fixed(RegionPlan),
    Sized(Size),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub width: Amount,
    pub height: Amount,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Place {
    #[default]
    Anywhere,
    In(RoomRef),
    Avoid(RoomRef),
    At(Point),
    Farthest,
    DeadEnd,
    Middle,
    Unguarded,
    Tagged(Name),
    Near(RoomRef),
    Not(Box<Place>),
    All(Vec<Place>),
    Any(Vec<Place>),
}

impl Place {
    /// Itself, and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Not(part) => std::slice::from_ref(&**part),
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Anywhere
            | Self::In(_)
            | Self::Avoid(_)
            | Self::At(_)
            | Self::Farthest
            | Self::DeadEnd
            | Self::Middle
            | Self::Unguarded
            | Self::Tagged(_)
            | Self::Near(_) => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Self::parts)).collect()
    }

    /// Whether it only puts cells in an order, by which it picks one.
    pub fn orders_cells(&self) -> bool {
        matches!(self.liking(), Liking::Middle | Liking::Farthest)
    }

    /// Which of its cells come first.
    pub fn liking(&self) -> Liking {
        match self {
            Self::Farthest => Liking::Farthest,
            Self::DeadEnd => Liking::Nook,
            Self::Middle => Liking::Middle,
            Self::All(parts) => parts.iter().map(Self::liking).max().unwrap_or(Liking::None),
            Self::Anywhere
            | Self::In(_)
            | Self::Avoid(_)
            | Self::At(_)
            | Self::Unguarded
            | Self::Tagged(_)
            | Self::Near(_)
            | Self::Not(_)
            | Self::Any(_) => Liking::None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Liking {
    None,
    Middle,
    Nook,
    Farthest,
}
