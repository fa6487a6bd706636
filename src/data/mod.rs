//! The game's own files, noticing changes to files, and writing them safely.

mod files;
mod watch;
mod writing;

pub(crate) use files::{CAMPAIGN, CATALOG, Data, ENDLESS, LevelFile, built_in_levels, built_in_libraries};
pub(crate) use watch::Watch;
pub(crate) use writing::{Draft, plain, set_aside, write_whole};
