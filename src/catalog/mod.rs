//! The kinds of decor, loot, pain, monsters, friends and hazards, read from `assets/catalog.ron`.

mod class;
mod file;
mod kinds;
mod powers;
mod traits;

pub(crate) use class::Class;
pub(crate) use file::CATALOG_FILE;
pub(crate) use kinds::{Catalog, Kind, NOTHING, Stats};
pub(crate) use powers::{Boon, Effect, HazardRule, Power, Reach, Stat, Status, Usage};
pub(crate) use traits::{Attack, Trait};
