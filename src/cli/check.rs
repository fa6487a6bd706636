//! `dotdelve check`.

use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;

use super::arguments::{Seeds, count};
use super::output::progress_bar;
use super::stop::Stop;
use super::subject::Subject;
use crate::building::BuildStepper;
use crate::data::Data;
use crate::level::Level;
use crate::source::{Report, grouped};

/// Seeds go to the cores a batch at a time, so that little is built beyond the first failure.
const LARGEST_BATCH: u64 = 2048;

pub(super) fn run(levels: &[PathBuf], seeds: &Seeds, depth: u32, data: &Data) -> Result<(), Stop> {
    let tried = match count(seeds) {
        1 => format!("seed {}", seeds.start()),
        count => format!("all {} seeds", grouped(count)),
    };
    let mut has_failed = false;
    for argument in levels {
        let name = argument.display();
        let subject = match Subject::find(Some(argument), data) {
            Ok(subject) => subject,
            Err(report) => {
                report.show();
                has_failed = true;
                continue;
            }
        };
        let first = subject.file_at(depth, *seeds.start())?;
        let floors = match &subject {
            Subject::Level(_) => vec![(name.to_string(), depth, first)],
            Subject::Campaign { campaign, .. } => campaign
                .floors_from(depth)
                .map(|(depth, file)| {
                    let level = if campaign.has_a_pool_at(depth) {
                        format!(", {}", file.name().escape_debug())
                    } else {
                        String::new()
                    };
                    (format!("{name}, floor {depth}{level}"), depth, file)
                })
                .collect(),
        };
        for (name, depth, file) in floors {
            match Level::load(file, data).and_then(|level| check(&level, seeds, depth)) {
                Ok(warnings) => {
                    if let Some(warnings) = warnings {
                        warnings.show();
                    }
                    writeln!(io::stdout(), "{name}: ok, proved winnable on {tried}")
                        .map_err(|error| Stop::from(error).after(has_failed))?;
                }
                Err(report) => {
                    report.show();
                    has_failed = true;
                }
            }
        }
    }
    if has_failed { Err(Stop::Reported) } else { Ok(()) }
}

/// The first seed's warnings that has any, or the first seed's error.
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
