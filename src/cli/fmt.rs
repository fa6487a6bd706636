//! `dotdelve fmt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::plain_text;
use super::stop::Stop;
use crate::data::write_whole;
use crate::desk::FileSort;
use crate::source::{Contents, Report};
use crate::syntax::{format, parse_tree};

pub(super) fn run(files: &[PathBuf], only_checks: bool) -> Result<(), Stop> {
    let mut has_failed = false;
    for path in files {
        match lay_out(path, only_checks) {
            Ok(true) if only_checks => {
                has_failed = true;
                writeln!(plain_text(io::stdout()), "{}: would be laid out anew", path.display())
                    .map_err(|error| Stop::from(error).after(true))?;
            }
            Ok(_) => {}
            Err(report) => {
                report.show();
                has_failed = true;
            }
        }
    }
    if has_failed { Err(Stop::Reported) } else { Ok(()) }
}

/// Whether it was not in the style.
fn lay_out(path: &Path, only_checks: bool) -> Result<bool, Report> {
    let (name, source) = (path.display(), Contents::read(path).decode()?);
    let Some(sort) = FileSort::of(&source) else {
        let mistakes = parse_tree(&source, "file").mistakes;
        return Err(match mistakes.is_empty() {
            true => Report::unplaced(format!("{name} is no level, library, campaign or catalog, and is left as it is")),
            false => Report::errors(&source, mistakes),
        });
    };
    let text = format(&source, sort.kind().noun).map_err(|mistakes| Report::errors(&source, mistakes))?;
    let differs = text != source.text();
    if differs && !only_checks {
        write_whole(path, text.replace('\n', source.line_end).as_bytes())
            .map_err(|error| Report::unplaced(format!("can't write {name}: {error}")))?;
    }
    Ok(differs)
}
