//! A designer's files, taken together: which sort each is, and packing and unpacking them.

mod packing;
mod sort;
mod unpacking;

pub(crate) use packing::pack;
pub(crate) use sort::FileSort;
pub(crate) use unpacking::{DATA_NAMES, starter_pack, unpacked};
