//! The kinds of decor, loot, pain, monsters, friends, hazards and terrain, read from `assets/catalog.ron`.

mod class;
mod elements;
mod file;
mod kinds;
mod powers;
mod terrain;
mod terrain_file;
mod traits;

pub(crate) use class::Class;
pub(crate) use file::CATALOG_FILE;
pub(crate) use kinds::{Catalog, Kind, NOTHING, Stats};
pub(crate) use powers::{Boon, Effect, Flask, HazardRule, Power, Reach, Stat, Status, Usage};
pub(crate) use terrain::{
    Affliction, Appearance, Element, Furnishing, Ground, Remains, Spill, Stratum, Surface, TerrainId, TerrainKind,
    TerrainKinds,
};
pub(crate) use traits::{Attack, Trait};
