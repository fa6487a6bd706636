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
pub(crate) use powers::Flask;
pub(crate) use powers::{Boon, Effect, HazardRule, Power, Reach, Stat, Status, Usage};
pub(crate) use terrain::Affliction;
pub(crate) use terrain::Appearance;
pub(crate) use terrain::Element;
pub(crate) use terrain::Furnishing;
pub(crate) use terrain::Ground;
pub(crate) use terrain::Remains;
pub(crate) use terrain::Spill;
pub(crate) use terrain::Stratum;
pub(crate) use terrain::Surface;
pub(crate) use terrain::TerrainId;
pub(crate) use terrain::TerrainKind;
pub(crate) use terrain::TerrainKinds;
pub(crate) use traits::{Attack, Trait};
