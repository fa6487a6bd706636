//! Text files as people save them, positions in them, and reports of their mistakes.

mod contents;
mod ink;
mod report;
mod text;
mod wording;

pub(crate) use contents::{Contents, MAX_FILE_BYTES};
pub(crate) use ink::{Ink, InkedText};
pub use report::{Finding, Position, Report};
pub(crate) use report::{Mistake, cut_short};
pub(crate) use text::{Source, Span};
pub(crate) use wording::{closest, counted, did_you_mean, grouped, listed, plainly};
