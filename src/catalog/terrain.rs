//! Kinds of ground, gases and props, and the styles that rooms are furnished in.

use std::num::NonZeroU16;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::effects::Status;
use super::elements::Element;

/// Who can be on a kind of ground. Saves hold it by these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Surface {
    #[default]
    Firm,
    Slick,
    /// Those who swim or fly, and Dot with flippers.
    Deep,
    /// Only those who fly.
    Drop,
    /// Nobody, and no missile.
    Solid,
}

impl Surface {
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Firm | Self::Slick)
    }
}

/// The list of the catalog that a kind of terrain is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Stratum {
    Ground,
    Gas,
    Prop,
}

impl Stratum {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Ground => "terrain",
            Self::Gas => "gas",
            Self::Prop => "prop",
        }
    }
}

/// A kind's place in its catalog. A later one is drawn over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct TerrainId(NonZeroU16);

impl TerrainId {
    pub const LIMIT: usize = 1000;

    pub(super) fn new(index: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index as u16))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// Ground that covers a cell for so many turns, or a gas that takes so many to thin out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Spill {
    pub kind: TerrainId,
    pub turns: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Affliction {
    pub status: Status,
    pub turns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Remains {
    Same,
    Nothing,
    Kind(TerrainId),
}

/// A cover or a gas that reacts is used up, whatever `becomes` says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Reaction {
    pub to: Element,
    pub becomes: Remains,
    pub spills: Vec<Spill>,
    /// The damage to all on and around its cell.
    pub blast: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct TerrainKind {
    pub id: TerrainId,
    pub stratum: Stratum,
    /// No rule reads these two, so a recording doesn't depend on them.
    #[serde(skip)]
    pub name: Arc<str>,
    #[serde(skip)]
    pub appearance: Appearance,
    pub surface: Surface,
    /// What befalls whoever is in it.
    pub gives: Option<Element>,
    pub harms: u32,
    pub inflicts: Vec<Affliction>,
    /// Whether its element also reaches the terrain beside it, and those who fly.
    pub spreads: bool,
    pub conducts: Vec<Element>,
    pub hides: bool,
    pub glows: bool,
    pub emits: Option<Spill>,
    pub reactions: Vec<Reaction>,
    /// What the builder lays around it, and across it where it would cut a way.
    pub shore: Option<TerrainId>,
    pub bridge: Option<TerrainId>,
    /// Whether it is a bridge.
    pub spans: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Appearance {
    pub title: String,
    pub about: String,
    pub sprite: Arc<str>,
    /// In a text map.
    pub letter: char,
    /// Whether its sprites are frames, and not variants.
    pub moves: bool,
    /// Whether each cell is a picture by itself, with no edge cut into it.
    pub is_whole: bool,
}

impl TerrainKind {
    pub fn reaction_to(&self, element: Element) -> Option<&Reaction> {
        self.reactions.iter().find(|reaction| reaction.to == element)
    }

    /// Whether it hurts or holds one who has no defence against it.
    pub fn is_harmful(&self) -> bool {
        self.harms > 0
            || self.gives.is_some_and(|element| !matches!(element, Element::Water | Element::Tread))
            || self.inflicts.iter().any(|affliction| !matches!(affliction.status, Status::Wet | Status::Mired))
    }
}

/// All the terrain of one cell at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ground {
    pub base: Option<TerrainId>,
    pub cover: Option<Spill>,
    pub gas: Option<Spill>,
    pub prop: Option<TerrainId>,
}

impl Ground {
    /// What one stands in.
    #[inline]
    pub fn top(self) -> Option<TerrainId> {
        self.cover.map(|cover| cover.kind).or(self.base)
    }

    /// That, and what one breathes.
    #[inline]
    pub fn touched(self) -> impl Iterator<Item = TerrainId> {
        self.top().into_iter().chain(self.gas.map(|gas| gas.kind))
    }
}

/// How `Furnish` dresses a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Furnishing {
    pub name: Arc<str>,
    /// They stand in runs along the walls.
    pub walls: Vec<TerrainId>,
    /// The first of each stands free, with the others beside it.
    pub groups: Vec<Vec<TerrainId>>,
    pub strewn: Vec<TerrainId>,
    pub ground: Option<TerrainId>,
}

/// Terrain has names of its own, so that no new kind of it clashes with a designer's monster.
#[derive(Clone, Debug, Default)]
pub(crate) struct TerrainKinds {
    pub(super) kinds: Vec<Arc<TerrainKind>>,
    pub styles: Vec<Furnishing>,
}

impl TerrainKinds {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<TerrainKind>> {
        self.kinds.iter()
    }

    /// None only for an id of another catalog.
    pub fn get(&self, id: TerrainId) -> Option<&Arc<TerrainKind>> {
        self.kinds.get(id.index())
    }

    /// Letter case doesn't matter.
    pub fn named(&self, name: &str) -> Option<&Arc<TerrainKind>> {
        self.iter().find(|kind| kind.name.eq_ignore_ascii_case(name))
    }

    pub fn names(&self, stratum: Stratum) -> impl Iterator<Item = &str> {
        self.iter().filter(move |kind| kind.stratum == stratum).map(|kind| &*kind.name)
    }

    /// For a save: the kind of that name, or if the catalog has lost it, one like it. It has the surface asked for.
    pub fn named_or_like(&self, name: &str, stratum: Stratum, surface: Surface) -> Option<Arc<TerrainKind>> {
        let like = || self.iter().filter(|kind| kind.stratum == stratum).min_by_key(|kind| kind.surface != surface);
        let kind = self.named(name).filter(|kind| kind.stratum == stratum).or_else(like)?;
        Some(if kind.surface == surface {
            kind.clone()
        } else {
            Arc::new(TerrainKind { surface, ..TerrainKind::clone(kind) })
        })
    }
}

impl Index<TerrainId> for TerrainKinds {
    type Output = Arc<TerrainKind>;

    #[inline]
    fn index(&self, id: TerrainId) -> &Arc<TerrainKind> {
        &self.kinds[id.index()]
    }
}
