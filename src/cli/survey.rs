//! `dotdelve survey`.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::arguments::{FiguresFormat, Seeds, SurveyArguments, count};
use super::output::{plain_text, progress_bar};
use super::stop::Stop;
use crate::building::BuildStepper;
use crate::campaign::Subject;
use crate::data::Data;
use crate::level::Level;
use crate::level::figures::Figure;
use crate::source::{Span, counted, grouped, plainly};
use crate::survey::{Specimen, Tally, Trouble, Variety};

const BARS: usize = 20;

pub(super) fn run(arguments: &SurveyArguments, data: &Data) -> Result<(), Stop> {
    let subject = Subject::find(Some(&arguments.level), data)?;
    let level = Level::load(subject.file_at(arguments.depth.depth, *arguments.seeds.start())?, data)?;
    let bar = progress_bar(count(&arguments.seeds));
    let steppers = arguments
        .seeds
        .clone()
        .into_par_iter()
        .map(|seed| BuildStepper::new(&level, seed).at_depth(arguments.depth.depth));
    let tally = steppers.inspect(|_| bar.inc(1)).fold(Tally::default, Tally::add).reduce(Tally::default, Tally::merge);
    let first_seeds: Vec<u64> = arguments.seeds.clone().take(Variety::SEEDS).collect();
    let specimen =
        |seed| BuildStepper::new(&level, seed).at_depth(arguments.depth.depth).finish().ok().map(Specimen::of);
    let variety = Variety::of(&first_seeds.into_par_iter().filter_map(specimen).collect::<Vec<_>>());
    drop(bar);

    for trouble in tally.failures.values().chain(tally.warnings.values()) {
        trouble.report.show();
    }
    let written = match arguments.format {
        FiguresFormat::Text => write_text(&tally, &level, &arguments.seeds, &mut plain_text(io::stdout().lock()))
            .and_then(|()| variety.iter().try_for_each(|variety| write_variety(variety, &mut io::stdout()))),
        FiguresFormat::Json => writeln!(io::stdout(), "{}", to_json(&tally, variety, &level, arguments)),
    };
    written.map_err(|error| Stop::from(error).after(!tally.failures.is_empty()))?;
    if tally.failures.is_empty() { Ok(()) } else { Err(Stop::Reported) }
}

/// Failures and then warnings, each with its cause and its place.
fn troubles(tally: &Tally) -> [Vec<(&'static str, Span, &Trouble)>; 2] {
    [
        tally.failures.iter().map(|(&(cause, span), trouble)| (cause.name(), span, trouble)).collect(),
        tally.warnings.iter().map(|(&(oddity, span), trouble)| (oddity.name(), span, trouble)).collect(),
    ]
}

fn write_text(tally: &Tally, level: &Level, seeds: &Seeds, out: &mut impl Write) -> io::Result<()> {
    let (passed, tried) = (grouped(tally.passed), grouped(count(seeds)));
    writeln!(
        out,
        "{}, seeds {} to {}: {passed} of {tried} winnable, {} failed",
        plainly(level.name()),
        seeds.start(),
        seeds.end(),
        grouped(tally.failed())
    )?;
    for (heading, troubles) in
        ["Failures", "Warnings"].into_iter().zip(troubles(tally)).filter(|(_, troubles)| !troubles.is_empty())
    {
        writeln!(out, "\n{heading}")?;
        for (cause, span, trouble) in troubles {
            let seeds: Vec<String> = trouble.seeds.iter().map(u64::to_string).collect();
            let line = level.plan().source.place(span);
            writeln!(out, "{:>9}  {cause}, at {line}; on seeds such as {}", grouped(trouble.count), seeds.join(", "))?;
        }
    }
    if tally.passed == 0 {
        return Ok(());
    }
    writeln!(out, "\n{:<16}{:>9}{:>8}{:>8}  {:<BARS$}  max", "", "mean", "median", "min", "")?;
    for (figure, spread) in Figure::ALL.iter().zip(&tally.spreads) {
        let bars = spread.histogram(BARS);
        let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
        let height = |count: u64| [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(8 * count).div_ceil(tallest) as usize];
        let picture: String = bars.iter().map(|bar| height(bar.count).to_string().repeat(BARS / bars.len())).collect();
        writeln!(
            out,
            "{:<16}{:>9.1}{:>8}{:>8}  {picture:<BARS$}  {}",
            &figure.title(),
            spread.mean(),
            spread.median(),
            spread.min(),
            spread.max()
        )?;
    }
    Ok(())
}

fn write_variety(Variety { likeness, cover, kinds, commonest_kind }: &Variety, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    likeness.iter().try_for_each(|likeness| writeln!(out, "Likeness between seeds: {likeness}%."))?;
    if *kinds == 0 {
        return writeln!(out, "The floor is bare of terrain and props.");
    }
    writeln!(
        out,
        "Terrain and props cover {cover}% of the floor, in {}; the commonest is {commonest_kind}% of that.",
        counted(*kinds, "kind")
    )
}

fn to_json(tally: &Tally, variety: Option<Variety>, level: &Level, arguments: &SurveyArguments) -> Value {
    let [failures, warnings] = troubles(tally).map(|troubles| {
        let entry = |(cause, span, trouble): (&str, Span, &Trouble)| {
            let (line, message) = (level.plan().source.line(span), &trouble.report.mistakes()[0].title);
            let file = &*level.plan().source.part_of(span).name;
            json!({"cause": cause, "file": file, "line": line, "count": trouble.count, "seeds": trouble.seeds, "message": message})
        };
        troubles.into_iter().map(entry).collect::<Vec<_>>()
    });
    let figures = Figure::ALL.iter().zip(if tally.passed > 0 { &tally.spreads[..] } else { &[] }).map(|(figure, spread)| {
        let histogram: Vec<Value> = spread.histogram(BARS).iter().map(|bar| json!({"from": bar.from, "to": bar.to, "count": bar.count})).collect();
        let figures = json!({"min": spread.min(), "median": spread.median(), "mean": spread.mean(), "max": spread.max(), "histogram": histogram});
        (figure.key().to_owned(), figures)
    });
    json!({
        "version": 1,
        "name": level.name(),
        "depth": arguments.depth.depth,
        "first_seed": arguments.seeds.start(),
        "seeds": count(&arguments.seeds),
        "passed": tally.passed,
        "failed": tally.failed(),
        "failures": failures,
        "warnings": warnings, "variety": variety,
        "figures": figures.collect::<Map<_, _>>(),
    })
}
