//! `dotdelve new`.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::stop::Stop;
use crate::data::plain;

const STARTER: &str = include_str!("../../assets/starter.ron");

#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is not ours")]
pub(super) fn run(file: &Path) -> Result<(), Stop> {
    let name = file.display();
    File::create_new(file).and_then(|mut new| new.write_all(STARTER.as_bytes())).map_err(|error| {
        Stop::Failed(match error.kind() {
            ErrorKind::AlreadyExists => format!("{name} already exists, and is left as it is: choose another name"),
            _ => format!("can't write {name}: {}", plain(error)),
        })
    })?;
    let quote = if name.to_string().contains(' ') { "\"" } else { "" };
    Ok(writeln!(
        io::stderr(),
        "Wrote {name}. Open it in an editor, and watch each save with:\n  dotdelve workshop {quote}{name}{quote}"
    )?)
}
