//! A whole run as plain data, for saves and recordings.

mod checks;
mod floors;
pub(super) mod format;
mod restore;
pub(super) mod taking;
mod terrain;
pub(super) mod version_1;
