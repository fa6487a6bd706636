//! The game's own files and those of packs, noticing changes to files, and writing them safely.

mod additions;
mod file;
mod finding;
mod pack;
#[cfg(test)]
mod tests;
mod watch;
mod writing;

pub(crate) use additions::{Added, Addition, AdditionSort, LevelFile, merged};
pub(crate) use file::{DataFile, real_path};
pub(crate) use finding::{CAMPAIGN, CATALOG, Data, ENDLESS, built_in_levels, built_in_libraries, embedded_files};
pub(crate) use pack::{PACK_ENDING, Pack};
pub(crate) use watch::Watch;
pub(crate) use writing::{Draft, plain, set_aside, write_whole};
