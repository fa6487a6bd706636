//! What terrain is laid on one cell.

use std::sync::Arc;

use crate::catalog::{Surface, TerrainKind};
use crate::source::Span;

/// The terrain of a `Slide`.
pub(crate) const ICE: &str = "Ice";

/// The relic that deep water takes.
pub(crate) const FLIPPERS: &str = "flippers";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Laying {
    pub kind: Arc<TerrainKind>,
    /// The step that laid it.
    pub span: Span,
}

/// The terrain of one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Laid {
    pub base: Option<Laying>,
    /// It is there in place of the base while the test of that index, among the dungeon's barriers, holds.
    pub when: Option<(usize, Laying)>,
}

impl Laid {
    pub fn at(&self, holds: impl FnOnce(usize) -> bool) -> Option<&Laying> {
        self.when.as_ref().filter(|(test, _)| holds(*test)).map(|(_, laying)| laying).or(self.base.as_ref())
    }

    pub fn base_surface(&self) -> Surface {
        self.base.as_ref().map_or(Surface::Firm, |base| base.kind.surface)
    }

    /// The one that is to blame for Dot's not getting across.
    pub fn hindrance(&self) -> Option<&Laying> {
        self.when.iter().map(|(_, laying)| laying).chain(&self.base).find(|laying| laying.kind.surface != Surface::Firm)
    }
}
