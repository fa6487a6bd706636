//! `dotdelve new`.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::output::{plain_text, quoted};
use super::stop::Stop;
use crate::data::plain;
use crate::desk::starter_pack;

const STARTER: &str = include_str!("../../assets/starter.ron");

#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is not ours")]
pub(super) fn level(file: &Path) -> Result<(), Stop> {
    let name = file.display();
    File::create_new(file).and_then(|mut new| new.write_all(STARTER.as_bytes())).map_err(|error| {
        Stop::Failed(match error.kind() {
            ErrorKind::AlreadyExists => format!("{name} already exists, and is left as it is: choose another name"),
            _ => format!("can't write {name}: {}", plain(error)),
        })
    })?;
    let next = format!("dotdelve workshop {}", quoted(file));
    Ok(writeln!(plain_text(io::stderr()), "Wrote {name}. Open it in an editor, and watch each save with:\n  {next}")?)
}

pub(super) fn pack(folder: &Path) -> Result<(), Stop> {
    let files = starter_pack();
    files.write_into(folder).map_err(Stop::Failed)?;
    let (name, next) = (folder.display(), format!("dotdelve workshop {}", quoted(&folder.join(&files.main))));
    Ok(writeln!(
        plain_text(io::stderr()),
        "Wrote a campaign into {name}. Edit its files, and watch each save with:\n  {next}"
    )?)
}
