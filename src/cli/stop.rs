//! Why a command stopped.

use std::io;

use crate::campaign::TooDeep;
use crate::source::Report;

#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error(transparent)]
    Level(#[from] Report),
    #[error("can't write the result: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Usage(String),
    /// The command has said what is wrong, and went on as far as it could.
    #[error("")]
    Reported,
}

impl From<TooDeep> for Stop {
    fn from(too_deep: TooDeep) -> Self {
        Self::Usage(too_deep.to_string())
    }
}

impl Stop {
    pub fn is_a_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// A closed pipe is no error, but it must not hide one that came before it.
    pub fn after(self, has_failed: bool) -> Self {
        if has_failed && self.is_a_closed_pipe() { Self::Reported } else { self }
    }
}
