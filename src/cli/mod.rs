//! The `dotdelve` program.

mod arguments;
mod build;
mod check;
mod json;
mod new;
mod output;
mod survey;
mod text_map;
#[cfg(feature = "window")]
mod window;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, Depth, WindowArguments};
use clap::Parser;
#[cfg(test)]
pub(crate) use text_map::text_map;

use crate::data::{CATALOG, Data};
use crate::events::Mode;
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
    let command = arguments.command.unwrap_or(Command::Play(WindowArguments {
        level: None,
        seed: None,
        depth: Depth { depth: 1 },
    }));
    let outcome = match command {
        Command::Play(arguments) => window::open(Mode::Play, &arguments, data),
        Command::Workshop(arguments) => window::open(Mode::Workshop, &arguments, data),
        Command::New { file } => new::run(&file),
        Command::Check { levels, seeds, depth } => check::run(&levels, &seeds, depth.depth, &data),
        Command::Build(arguments) => build::run(&arguments, &data),
        Command::Survey(arguments) => survey::run(&arguments, &data),
    };
    match &outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Stop::Reported) => {}
        Err(Stop::Level(report)) => output::show(report),
        Err(stop) => output::show(&Report::unplaced(stop.to_string())),
    }
    ExitCode::from(if matches!(outcome, Err(Stop::Usage(_))) { 2 } else { 1 })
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
    use super::{Data, Mode, Stop, WindowArguments};

    pub(super) fn open(_: Mode, _: &WindowArguments, _: Data) -> Result<(), Stop> {
        Err(Stop::Failed(
            "this command needs a display, and this dotdelve was built without its `window` feature".to_owned(),
        ))
    }
}
