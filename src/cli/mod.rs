//! The `dotdelve` program.

mod arguments;
mod bot;
mod build;
mod check;
#[cfg(windows)]
mod console;
mod fmt;
mod kits;
mod new;
mod output;
mod packs;
mod replay;
mod stop;
mod survey;
#[cfg(feature = "window")]
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, CliCommand, Opening};
use stop::Stop;

use crate::campaign::{CAMPAIGN_FILE, Recording, Subject};
use crate::catalog::{CATALOG_FILE, Catalog};
use crate::cues::SOUNDS_FILE;
use crate::data::{CATALOG, Data};
use crate::level::{LEVEL_FILE, LIBRARY_FILE, Level};
use crate::music::MUSIC_FILE;
use crate::schema::reference;
use crate::source::Report;

/// Runs the command line. It is public only for the binary.
#[doc(hidden)]
pub fn run() -> ExitCode {
    // On Windows no shell expands `*.ron`.
    let arguments = Arguments::parse_from(wild::args_os());
    let data = arguments.data.map_or_else(Data::find, Data::in_folder);
    let outcome = execute(arguments.command, data, arguments.saves);
    match &outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(stop) if stop.is_a_closed_pipe() => return ExitCode::SUCCESS,
        Err(Stop::Reported) => {}
        Err(Stop::Level(report)) => report.show(),
        Err(stop) => Report::unplaced(stop.to_string()).show(),
    }
    #[cfg(windows)]
    console::hold_open();
    ExitCode::from(if matches!(outcome, Err(Stop::Usage(_))) { 2 } else { 1 })
}

/// The app that `dotdelve play` or `dotdelve workshop` would run with that command line.
#[cfg(feature = "window")]
pub fn window_app(command_line: &[&str]) -> Result<bevy::app::App, String> {
    let arguments = Arguments::try_parse_from(command_line).map_err(|error| error.to_string())?;
    let opening = match arguments.command {
        Some(CliCommand::Play(arguments)) => Opening::Play(arguments),
        Some(CliCommand::Workshop(arguments)) => Opening::Workshop(arguments),
        None => Opening::Resume,
        Some(_) => return Err("that command opens no window".to_owned()),
    };
    window::build_app(opening, Data::default(), arguments.saves).map_err(|stop| stop.to_string())
}

fn execute(command: Option<CliCommand>, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let Some(command) = command else { return window::open(Opening::Resume, data, saves) };
    match command {
        CliCommand::Play(arguments) => window::open(Opening::Play(arguments), data, saves),
        CliCommand::Workshop(arguments) => window::open(Opening::Workshop(arguments), data, saves),
        CliCommand::Replay { file, verify, of } => {
            let catalog = match of {
                Some(level) => {
                    Level::load(&Subject::find(Some(&level), &data)?.levels()[0], &data)?.plan().catalog.clone()
                }
                None => Catalog::parse(&data.read(CATALOG))?,
            };
            let recording = Recording::read(&file, &catalog).map_err(Stop::Failed)?;
            if verify {
                replay::verify(recording, &file)
            } else {
                window::open(Opening::Replay(recording), data, saves)
            }
        }
        CliCommand::Bot(arguments) => bot::run(&arguments, &data),
        CliCommand::Reference => {
            let page =
                reference(&[&LEVEL_FILE, &LIBRARY_FILE, &CAMPAIGN_FILE, &CATALOG_FILE, &SOUNDS_FILE, &MUSIC_FILE])
                    .map_err(io::Error::other)?;
            Ok(io::stdout().write_all(page.as_bytes())?)
        }
        CliCommand::New { file, pack: false } => new::level(&file),
        CliCommand::New { file, pack: true } => new::pack(&file),
        CliCommand::Pack { level, output, seeds } => packs::pack(&level, &output, &seeds),
        CliCommand::Unpack { name, output } => packs::unpack(&name, &output),
        CliCommand::Fmt { files, check } => fmt::run(&files, check),
        CliCommand::Lsp { .. } => crate::lsp::serve(data).map_err(Stop::Failed),
        CliCommand::Completions { shell } => {
            // Into memory first, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dotdelve", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        CliCommand::Check { levels, seeds, depth, deny_warnings } => check::run(
            &levels,
            &check::Terms { seeds: &seeds, depth: depth.depth, denies_warnings: deny_warnings },
            &data,
        ),
        CliCommand::Build(arguments) => build::run(&arguments, &data),
        CliCommand::Survey(arguments) => survey::run(&arguments, &data),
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
