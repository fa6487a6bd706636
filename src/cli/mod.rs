//! The `dotdelve` program.

mod arguments;
pub(crate) mod bot;
mod build;
mod check;
mod json;
mod new;
mod output;
mod replay;
mod survey;
mod text_map;
#[cfg(feature = "window")]
mod window;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Arguments, BotArguments, Command, WindowArguments};
use clap::Parser;
#[cfg(test)]
pub(crate) use text_map::text_map;

use crate::campaign::{CAMPAIGN_FLOORS, Recording};
use crate::catalog::Catalog;
use crate::data::{CATALOG, Data};
use crate::level::Level;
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

/// Runs the command line. It is public only for the binary.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let data = arguments.data.map_or_else(Data::find, Data::in_folder);
    let outcome = execute(arguments.command, data, arguments.saves);
    match &outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Stop::Reported) => {}
        Err(Stop::Level(report)) => report.show(),
        Err(stop) => Report::unplaced(stop.to_string()).show(),
    }
    ExitCode::from(if matches!(outcome, Err(Stop::Usage(_))) { 2 } else { 1 })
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
    if let Command::Play(WindowArguments { level: None, depth, .. })
    | Command::Bot(BotArguments { level: None, depth, .. }) = &command
        && depth.depth > CAMPAIGN_FLOORS
    {
        return Err(Stop::Usage(format!("the campaign has {CAMPAIGN_FLOORS} floors; name a LEVEL to go deeper")));
    }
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
        Command::New { file } => new::run(&file),
        Command::Check { levels, seeds, depth } => check::run(&levels, &seeds, depth.depth, &data),
        Command::Build(arguments) => build::run(&arguments, &data),
        Command::Survey(arguments) => survey::run(&arguments, &data),
    }
}

fn read_level(argument: &Path, data: &Data) -> Result<Level, Report> {
    let file = data.locate_level(argument);
    let is_a_bare_name = argument.extension().is_none() && argument.components().count() == 1;
    if is_a_bare_name && matches!(&file, crate::data::LevelFile::OnDisk(path) if !path.exists()) {
        let name = argument.to_string_lossy();
        let help = crate::source::did_you_mean(&name, crate::data::built_in_levels());
        return Err(Report::unplaced(format!("there is no file and no built-in level called `{name}`; {help}")));
    }
    Level::from_files(&file.read(), &data.read(CATALOG))
}

#[cfg(not(feature = "window"))]
mod window {
    use super::{Data, Opening, PathBuf, Stop};

    pub(super) fn open(_: Opening, _: Data, _: Option<PathBuf>) -> Result<(), Stop> {
        Err(Stop::Failed(
            "this command needs a display, and this dotdelve was built without its `window` feature".to_owned(),
        ))
    }
}
