//! What a kind of file may hold, as static data; and the analysis that holds a file to it.
//!
//! Levels, libraries, campaigns, catalogs and sounds are all read this way, so all get the same quality of error.

mod analysis;
mod calls;
mod checker;
mod forms;
mod literals;
mod numbers;
mod reference;
mod signature;
mod templates;
#[cfg(test)]
mod tests;
mod values;
mod walk;

pub(crate) use analysis::{Analysis, FileKind};
pub(crate) use forms::{Choice, Choices, Field, Form, LeftOut, OwnForm, Type};
pub(crate) use numbers::{Amount, Bounds, MAX_COUNT};
pub(crate) use reference::{entry_of_a_field, entry_of_a_form, reference};
pub(crate) use templates::{Filling, Written};
pub(crate) use values::{Call, Name, Value};
pub(crate) use walk::{Role, Slot, Walk};
