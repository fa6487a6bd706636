//! Tests of the built program and of the project's own files. One binary, since each would link anew.

mod circles;
mod commands;
mod library;
mod manual;
mod neovim;
mod packs;
mod shape;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Such as the `.DS_Store` that a Mac leaves in any folder.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

/// The program as it is when installed: in a folder of its own, with no checkout and no display.
fn dotdelve(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dotdelve"));
    command.current_dir(folder).env("XDG_DATA_HOME", folder);
    for name in ["CARGO_MANIFEST_DIR", "DISPLAY", "WAYLAND_DISPLAY", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command
}

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

fn run(folder: &Path, arguments: &[&str]) -> Ran {
    dotdelve(folder).args(arguments).output().unwrap().into()
}
