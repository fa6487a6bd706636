//! The kinds of decor, loot, pain, monsters, friends, hazards and terrain, read from `assets/catalog.ron`.

mod acts;
mod checks;
mod class;
mod effects;
mod elements;
mod file;
mod kinds;
mod merging;
mod powers;
mod spells;
mod terrain;
mod terrain_file;
mod traits;
mod triggers;

pub(crate) use acts::{Act, Delivery, Whom};
pub(crate) use class::Class;
pub(crate) use effects::{Effect, Stat, Status};
pub(crate) use elements::Element;
pub(crate) use file::CATALOG_FILE;
pub(crate) use kinds::{ANY_GIFT, Catalog, Kind, NOTHING, Stats};
pub(crate) use powers::{Boon, Flask, HazardRule, Power, RANGE, Reach, Usage};
pub(crate) use spells::{Marks, Spell};
pub(crate) use terrain::{
    Affliction, Appearance, Furnishing, Ground, Remains, Spill, Stratum, Surface, TerrainId, TerrainKind, TerrainKinds,
};
pub(crate) use traits::{Attack, Trait};
pub(crate) use triggers::{Condition, Occasion};
