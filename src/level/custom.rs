//! Steps written in Rust, and all that they can see and do.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::dungeon::{Dungeon, RoomId};
use crate::grid::{Cell, Region};
use crate::schema::{Amount, Name};

type StepFunction = dyn Fn(&mut StepSite) -> Result<String, StepError> + Send + Sync;

#[derive(Clone)]
pub(crate) struct CustomStep {
    pub(super) name: &'static str,
    pub(super) fields: &'static [&'static str],
    pub(super) run: Arc<StepFunction>,
}

impl fmt::Debug for CustomStep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// One use of such a step in a file.
#[derive(Clone, Debug)]
pub(crate) struct CustomPlan {
    pub(super) step: CustomStep,
    pub(super) arguments: Vec<(&'static str, Argument)>,
    pub room_name: Option<Name>,
}

#[derive(Clone, Debug)]
pub(super) enum Argument {
    Number(Amount),
    Text(String),
}

impl CustomPlan {
    pub fn run(&self, builder: &mut dyn Builder) -> Result<String, StepError> {
        (self.step.run)(&mut StepSite { plan: self, builder, room_name: self.room_name.as_ref() })
    }
}

/// What the builder does for a [`StepSite`].
pub(crate) trait Builder {
    fn dungeon(&self) -> &Dungeon;
    fn region(&self) -> Region;
    fn is_free(&self, cell: Cell) -> bool;
    fn number(&mut self, amount: Amount) -> u32;
    fn add_room(&mut self, cells: Vec<Cell>, name: Option<&Name>) -> Result<RoomId, StepError>;
    fn place(&mut self, kind: &str, cell: Cell) -> Result<(), StepError>;
}

/// The dungeon as a step written in Rust finds it. See [`Language::with_step`](crate::Language::with_step).
///
/// Whatever the step does, the finished dungeon goes through the proof like any other.
pub struct StepSite<'a> {
    plan: &'a CustomPlan,
    builder: &'a mut dyn Builder,
    /// Until a room has taken it.
    room_name: Option<&'a Name>,
}

impl<'a> StepSite<'a> {
    /// Whether the file gives that field.
    pub fn has(&self, field: &str) -> bool {
        self.argument(field).is_some()
    }

    /// A field's number. A range is drawn anew at each call.
    pub fn number(&mut self, field: &str) -> Result<u32, StepError> {
        match self.argument(field) {
            Some(&Argument::Number(amount)) => Ok(self.builder.number(amount)),
            Some(Argument::Text(_)) | None => Err(self.wants(field, "a number or a range")),
        }
    }

    /// A field's text.
    pub fn text(&self, field: &str) -> Result<&'a str, StepError> {
        match self.argument(field) {
            Some(Argument::Text(text)) => Ok(text),
            Some(Argument::Number(_)) | None => Err(self.wants(field, "text in quotes")),
        }
    }

    /// A random number from this step's own stream. An empty range gives its start.
    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        let (least, most) = range.into_inner();
        self.builder.number(Amount::between(least, most.max(least)))
    }

    /// The dungeon so far.
    pub fn dungeon(&self) -> &Dungeon {
        self.builder.dungeon()
    }

    /// The active region: the map, or what `Within` and `Neighborhood` have left of it.
    pub fn region(&self) -> Region {
        self.builder.region()
    }

    /// Whether a new room may take that cell.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.builder.is_free(cell)
    }

    /// Digs a room, which later steps join and furnish. Its cells must be free, and hang together side by side.
    pub fn add_room(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<RoomId, StepError> {
        let room = self.builder.add_room(cells.into_iter().collect(), self.room_name)?;
        self.room_name = None;
        Ok(room)
    }

    /// Puts a kind from the catalog, such as `Chest`, `Spikes` or `Ghost`, on a floor cell of the active region.
    pub fn place(&mut self, kind: &str, cell: Cell) -> Result<(), StepError> {
        self.builder.place(kind, cell)
    }

    fn argument(&self, field: &str) -> Option<&'a Argument> {
        self.plan.arguments.iter().find(|(name, _)| *name == field).map(|(_, argument)| argument)
    }

    fn wants(&self, field: &str, what: &str) -> StepError {
        StepError::new(format!("`{}` needs {what} for `{field}`", self.plan.step.name))
    }
}

/// Why a step written in Rust can't be carried out. It is shown at the step's line, with the seed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct StepError {
    message: String,
    pub(crate) lacks_space: bool,
}

impl StepError {
    /// Ends the build.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), lacks_space: false }
    }

    /// Other rooms might have left it space, so a neighborhood around the step starts over before it gives up.
    pub fn no_space(message: impl Into<String>) -> Self {
        Self { message: message.into(), lacks_space: true }
    }
}
