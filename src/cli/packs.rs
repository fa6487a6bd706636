//! `dotdelve pack` and `dotdelve unpack`.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::Seeds;
use super::check;
use super::output::{Destination, plain_text, quoted};
use super::stop::Stop;
use crate::campaign::Subject;
use crate::data::{Data, PACK_ENDING, Pack};
use crate::desk::{self, DATA_NAMES};
use crate::source::counted;

pub(super) fn pack(argument: &Path, output: &Path, seeds: &Seeds) -> Result<(), Stop> {
    // The ending also keeps the pack from replacing one of the files that go into it.
    if !Pack::has_the_ending(output) {
        return Err(Stop::Usage(format!("a pack's name ends in .{PACK_ENDING}: give `--output NAME.{PACK_ENDING}`")));
    }
    // Only the embedded files count, since whoever gets the pack has neither this `--data` folder nor a checkout.
    let data = Data::default();
    let subject = Subject::find(Some(argument), &data)?;
    check::check_all(&subject, argument, &check::Terms { seeds, depth: 1, denies_warnings: false }, &data)?;
    let pack = desk::pack(&subject, &output.display().to_string(), &data)?;
    let mut destination = Destination::open(Some(output))?;
    destination.writer().write_all(&pack.to_zip()?)?;
    destination.finish()?;
    let (name, files) = (output.display(), counted(pack.files.len(), "file"));
    Ok(writeln!(
        plain_text(io::stderr()),
        "Wrote {name}, with {files}. To play it:\n  dotdelve play {}",
        quoted(output)
    )?)
}

pub(super) fn unpack(name: &Path, folder: &Path) -> Result<(), Stop> {
    let files = desk::unpacked(name)?;
    files.write_into(folder).map_err(Stop::Failed)?;
    let next = match DATA_NAMES.iter().any(|(_, start)| *start == files.main) {
        true => format!("To play with them:\n  dotdelve --data {}", quoted(folder)),
        false => format!("To watch each save:\n  dotdelve workshop {}", quoted(&folder.join(&files.main))),
    };
    let count = counted(files.by_path.len(), "file");
    Ok(writeln!(plain_text(io::stderr()), "Wrote {count} into {}. {next}", folder.display())?)
}
