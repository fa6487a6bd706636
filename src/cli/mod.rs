//! The `dotdelve` program.

mod arguments;
mod bot;
mod build;
mod check;
mod new;
mod output;
mod replay;
mod subject;
mod survey;
#[cfg(feature = "window")]
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command, WindowArguments};

use crate::campaign::{CAMPAIGN_FILE, Recording};
use crate::catalog::{CATALOG_FILE, Catalog};
use crate::cues::SOUNDS_FILE;
use crate::data::{CATALOG, Data};
use crate::level::{LEVEL_FILE, LIBRARY_FILE};
use crate::schema::reference;
use crate::source::Report;

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Stop {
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

impl Stop {
    fn is_a_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// A closed pipe is no error, but it must not hide one that came before it.
    fn after(self, has_failed: bool) -> Self {
        if has_failed && self.is_a_closed_pipe() { Self::Reported } else { self }
    }
}

/// Runs the command line. It is public only for the binary.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let data = arguments.data.map_or_else(Data::find, Data::in_folder);
    let outcome = execute(arguments.command, data, arguments.saves);
    match &outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(stop) if stop.is_a_closed_pipe() => return ExitCode::SUCCESS,
        Err(Stop::Reported) => {}
        Err(Stop::Level(report)) => report.show(),
        Err(stop) => Report::unplaced(stop.to_string()).show(),
    }
    ExitCode::from(if matches!(outcome, Err(Stop::Usage(_))) { 2 } else { 1 })
}

/// The app that `dotdelve play` or `dotdelve workshop` would run with that command line.
#[cfg(feature = "window")]
pub fn window_app(command_line: &[&str]) -> Result<bevy::app::App, String> {
    let arguments = Arguments::try_parse_from(command_line).map_err(|error| error.to_string())?;
    let opening = match arguments.command {
        Some(Command::Play(arguments)) => Opening::Play(arguments),
        Some(Command::Workshop(arguments)) => Opening::Workshop(arguments),
        _ => Opening::Resume,
    };
    window::app(opening, Data::default(), arguments.saves).map_err(|stop| stop.to_string())
}

/// What the window opens on.
enum Opening {
    /// The title screen.
    Resume,
    Play(WindowArguments),
    Workshop(WindowArguments),
    Replay(Recording),
}

fn execute(command: Option<Command>, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let Some(command) = command else { return window::open(Opening::Resume, data, saves) };
    match command {
        Command::Play(arguments) => window::open(Opening::Play(arguments), data, saves),
        Command::Workshop(arguments) => window::open(Opening::Workshop(arguments), data, saves),
        Command::Replay { file, verify } => {
            let recording = Recording::read(&file, &Catalog::parse(&data.read(CATALOG))?).map_err(Stop::Failed)?;
            if verify {
                replay::verify(recording, &file)
            } else {
                window::open(Opening::Replay(recording), data, saves)
            }
        }
        Command::Bot(arguments) => bot::run(&arguments, &data),
        Command::Reference => {
            let page = reference(&[&LEVEL_FILE, &LIBRARY_FILE, &CAMPAIGN_FILE, &CATALOG_FILE, &SOUNDS_FILE])
                .map_err(io::Error::other)?;
            Ok(io::stdout().write_all(page.as_bytes())?)
        }
        Command::New { file } => new::run(&file),
        Command::Completions { shell } => {
            // Into memory first, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dotdelve", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Check { levels, seeds, depth } => check::run(&levels, &seeds, depth.depth, &data),
        Command::Build(arguments) => build::run(&arguments, &data),
        Command::Survey(arguments) => survey::run(&arguments, &data),
    }
}

#[cfg(not(feature = "window"))]
mod window {
    use super::*;

    pub(super) fn open(_: Opening, _: Data, _: Option<PathBuf>) -> Result<(), Stop> {
        Err(Stop::Failed(
            "this command needs a display, and this dotdelve was built without its `window` feature".to_owned(),
        ))
    }
}
