//! `dotdelve bot`.

use std::io::{self, Write};

use rayon::prelude::*;

use super::arguments::{BotArguments, FiguresFormat, count};
use super::kits::find_kit;
use super::output::{plain_text, progress_bar};
use super::stop::Stop;
use crate::bot::{Manner, Summary, play_game};
use crate::campaign::{Campaign, Run, Subject};
use crate::data::Data;
use crate::level::Level;

/// Games played between two writes of results.
const BATCH: usize = 256;

pub(super) fn run(arguments: &BotArguments, data: &Data) -> Result<(), Stop> {
    let (subject, depth) = (Subject::find(arguments.level.as_deref(), data)?, arguments.depth.depth);
    let first = subject.file_at(depth, *arguments.seeds.start())?;
    let campaign = match &subject {
        Subject::Level(_) => Campaign::of_one(Level::load(first, data)?),
        Subject::Campaign { campaign, .. } => campaign.load(data)?,
    };
    let manner = Manner { is_peaceful: arguments.peaceful, is_naive: arguments.naive };
    let catalog = &campaign.floor_at(depth, *arguments.seeds.start()).plan().catalog;
    let (kit, kits) = (
        arguments.kit.as_deref().map(|name| find_kit(name, catalog)).transpose()?,
        catalog.kits().count().max(1) as u64,
    );
    let run = |seed| Run::new(seed, depth, subject.course()).with_kit(kit.unwrap_or((seed % kits) as usize));
    let bar = progress_bar(count(&arguments.seeds));
    let mut seeds = arguments.seeds.clone().peekable();
    let mut summary = Summary::default();
    while seeds.peek().is_some() {
        let batch: Vec<u64> = seeds.by_ref().take(BATCH).collect();
        let games = batch.into_par_iter().map(|seed| play_game(&campaign, run(seed), manner));
        for game in games.inspect(|_| bar.inc(1)).collect::<Vec<_>>() {
            let Ok(game) = game.inspect_err(|report| bar.suspend(|| report.show())) else { return Err(Stop::Reported) };
            if arguments.format == FiguresFormat::Json {
                bar.suspend(|| writeln!(io::stdout(), "{}", serde_json::to_string(&game)?))?;
            }
            summary.add(game);
        }
    }
    drop(bar);
    if arguments.format == FiguresFormat::Text {
        summary.write(&campaign, manner, &mut plain_text(io::stdout().lock()))?;
    }
    Ok(())
}
