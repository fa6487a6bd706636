//! `dotdelve check`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::arguments::{Seeds, count};
use super::output::progress_bar;
use super::stop::Stop;
use crate::building::BuildStepper;
use crate::campaign::Subject;
use crate::data::Data;
use crate::level::Level;
use crate::source::{Report, grouped, plainly};

/// Seeds go to the cores a batch at a time, so that little is built beyond the first failure.
const LARGEST_BATCH: u64 = 2048;

pub(super) struct Terms<'a> {
    pub seeds: &'a Seeds,
    /// Of a campaign, the first floor to check.
    pub depth: u32,
    pub denies_warnings: bool,
}

pub(super) fn run(levels: &[PathBuf], terms: &Terms, data: &Data) -> Result<(), Stop> {
    let mut has_failed = false;
    for argument in levels {
        let subject = Subject::find(Some(argument), data).inspect_err(Report::show).map_err(|_| Stop::Reported);
        match subject.and_then(|subject| check_all(&subject, argument, terms, data)) {
            Ok(()) => {}
            Err(Stop::Reported) => has_failed = true,
            Err(stop) => return Err(stop.after(has_failed)),
        }
    }
    if has_failed { Err(Stop::Reported) } else { Ok(()) }
}

/// Gives a line for the level, or for each level that each floor may be.
pub(super) fn check_all(subject: &Subject, argument: &Path, terms: &Terms, data: &Data) -> Result<(), Stop> {
    let (name, &Terms { seeds, depth, denies_warnings }) = (argument.display(), terms);
    let tried = match count(seeds) {
        1 => format!("seed {}", seeds.start()),
        count => format!("all {} seeds", grouped(count)),
    };
    let first = subject.file_at(depth, *seeds.start())?;
    let floors = match subject {
        Subject::Level(_) => vec![(name.to_string(), depth, first)],
        Subject::Campaign { campaign, .. } => {
            let floors = campaign.floors_from(depth).map(|(depth, file)| {
                let level = campaign.has_a_pool_at(depth).then(|| format!(", {}", file.name()));
                (format!("{name}, floor {depth}{}", level.unwrap_or_default()), depth, file)
            });
            floors.collect()
        }
    };
    // A mistake in a campaign's catalog is one of every floor.
    let (mut has_failed, mut shown) = (false, BTreeSet::new());
    for (name, depth, file) in floors {
        let verdict = Level::load(file, data).and_then(|level| check(&level, seeds, depth));
        let report = verdict.as_ref().map_or_else(Some, Option::as_ref);
        if let Some(report) = report
            && shown.insert(report.text().to_owned())
        {
            report.show();
        }
        let is_denied = denies_warnings && report.is_some();
        has_failed |= verdict.is_err() || is_denied;
        if verdict.is_ok() {
            let outcome = if is_denied { "refused for its warnings, though" } else { "ok," };
            writeln!(io::stdout(), "{}: {outcome} proved winnable on {tried}", plainly(&name))
                .map_err(|error| Stop::from(error).after(has_failed))?;
        }
    }
    if has_failed { Err(Stop::Reported) } else { Ok(()) }
}

/// Gives the error of the first seed that fails, or else the warnings of the first that has any.
fn check(level: &Level, seeds: &Seeds, depth: u32) -> Result<Option<Report>, Report> {
    let bar = progress_bar(count(seeds));
    let mut first_warnings = None;
    let (mut first, mut size) = (*seeds.start(), 1);
    loop {
        let last = first.saturating_add(size - 1).min(*seeds.end());
        let verdicts: Vec<_> = (first..=last)
            .into_par_iter()
            .map(|seed| {
                let mut stepper = BuildStepper::new(level, seed).at_depth(depth);
                stepper.finish().map(drop).map(|()| stepper.warnings())
            })
            .collect();
        for verdict in verdicts {
            first_warnings = first_warnings.or(verdict?);
        }
        bar.inc(size);
        if last == *seeds.end() {
            return Ok(first_warnings);
        }
        (first, size) = (last + 1, (2 * size).min(LARGEST_BATCH));
    }
}
