//! What the proof says of this seed, and what the survey has found: failures, warnings, and the spread of its figures.

use bevy::prelude::*;

use super::bench::Bench;
use super::buttons::{key, shelf};
use super::order::{Order, Pane};
use super::survey::Survey;
use crate::building::BuildView;
use crate::level::figures::Figure;
use crate::source::grouped;
use crate::survey::SEEDS;
use crate::ui::{
    BAD, FAINT, GOLD, GOOD, LARGE, LORE, NORMAL, SMALL, TEXT, label, line, refill, row, shortened, widened,
};

const FAILURES_LISTED: usize = 5;
const WARNINGS_LISTED: usize = 3;
const BARS: usize = 16;
const TALLEST_BAR: u64 = 11;

#[derive(Component)]
pub(super) struct Verdicts;

/// The verdicts on one line, shown above the map while the source pane is folded away.
#[derive(Component)]
pub(super) struct Brief;

#[derive(Clone, Default, PartialEq)]
struct Findings {
    count: Option<(String, Color)>,
    failing: Vec<u64>,
    /// The commonest first, each with a seed that has it.
    warnings: Vec<(String, u64)>,
    figures: Vec<FigureRow>,
}

#[derive(Clone, PartialEq)]
struct FigureRow {
    title: String,
    least: usize,
    most: usize,
    mean: String,
    /// Their heights in pixels.
    bars: Vec<u64>,
}

fn verdict(view: &BuildView) -> (String, Color) {
    match &view.ending {
        _ if view.is_building && view.unreadable.is_none() => ("… Building. A newer save stops it.".to_owned(), FAINT),
        None => ("✗ Waiting for a file that can be read.".to_owned(), BAD),
        Some(_) if view.unreadable.is_some() => ("✗ This is the last save that could be read.".to_owned(), BAD),
        Some(ending) => match &ending.failure {
            Some(failure) => (format!("✗ This seed is refused: {}.", failure.cause.name()), BAD),
            None => ("✓ This seed is proved winnable.".to_owned(), GOOD),
        },
    }
}

fn findings(survey: &Survey, with_figures: bool) -> Findings {
    let progress = survey.progress();
    let tally = &progress.tally;
    let [passed, all] = [tally.passed, tally.tried()].map(grouped);
    let warned = match progress.warned.len() {
        0 => String::new(),
        count => format!(", {} with warnings", grouped(count as u64)),
    };
    let (sign, colour) = match (progress.failing.is_empty(), warned.is_empty()) {
        (false, _) => ("✗", BAD),
        (true, false) => ("!", GOLD),
        (true, true) => ("✓", GOOD),
    };
    let count = match tally.tried() == SEEDS {
        true => (format!("{sign} {passed} of {all} winnable{warned}"), colour),
        false => (format!("… {passed} of {all} winnable so far{warned}"), if colour == GOOD { FAINT } else { colour }),
    };
    let mut warnings: Vec<_> = tally.warnings.iter().collect();
    warnings.sort_by_key(|(_, trouble)| std::cmp::Reverse(trouble.count));
    let warnings = warnings.into_iter().take(WARNINGS_LISTED).map(|(&(oddity, span), trouble)| {
        let (share, place) = ((100 * trouble.count).div_ceil(tally.tried()), survey.level().plan().source.place(span));
        (format!("On {share}% {}, at {}", oddity.name(), shortened(&place)), trouble.seeds[0])
    });
    let spreads = Figure::ALL.iter().zip(&tally.spreads).filter(|_| with_figures && tally.passed > 0);
    let figures = spreads.map(|(figure, spread)| {
        let bars = if spread.min() < spread.max() { spread.histogram(BARS) } else { Vec::new() };
        let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
        FigureRow {
            title: figure.title(),
            least: spread.min(),
            most: spread.max(),
            mean: format!("{:.1}", spread.mean()),
            bars: bars.iter().map(|bar| (TALLEST_BAR * bar.count).div_ceil(tallest)).collect(),
        }
    });
    let failing = progress.failing.iter().copied().take(FAILURES_LISTED).collect();
    Findings { count: Some(count), failing, warnings: warnings.collect(), figures: figures.collect() }
}

pub(super) fn update(world: &mut World) {
    let (view, bench) = (world.resource::<BuildView>(), world.resource::<Bench>());
    let (name, verdict) = (shortened(view.level.as_ref().map_or("Workshop", |level| level.name())), verdict(view));
    let found =
        world.get_resource::<Survey>().map(|survey| findings(survey, bench.shows(Pane::Figures))).unwrap_or_default();
    let brief =
        (!bench.shows(Pane::Source)).then(|| [Some((name.clone(), GOLD)), Some(verdict.clone()), found.count.clone()]);
    refill::<Brief, _>(world, brief, |strip, parts| {
        for (text, colour) in parts.iter().flatten().flatten() {
            strip.spawn(line(text, NORMAL, *colour));
        }
    });
    refill::<Verdicts, _>(world, (name, verdict, found), |panel, (name, (verdict, colour), found)| {
        let wide = widened(Node { overflow: Overflow::clip(), ..default() });
        panel.spawn((
            row(3.0),
            children![
                (wide.clone(), children![line(name, LARGE, GOLD)]),
                key(Order::Fold(Pane::Figures), "H", "figures")
            ],
        ));
        panel.spawn(label(verdict, NORMAL, *colour));
        if let Some((count, colour)) = &found.count {
            panel.spawn(label(count, NORMAL, *colour));
        }
        if !found.failing.is_empty() {
            panel.spawn(shelf()).with_children(|shelf| {
                shelf.spawn(key(Order::NextFailingSeed, "X", "next failing seed"));
                for &seed in &found.failing {
                    shelf.spawn(key(Order::Seed(seed), &seed.to_string(), ""));
                }
            });
        }
        for (words, seed) in &found.warnings {
            panel.spawn((
                row(4.0),
                children![
                    (label(words, SMALL, GOLD), wide.clone()),
                    key(Order::Seed(*seed), &format!("seed {seed}"), "")
                ],
            ));
        }
        if !found.figures.is_empty() {
            panel.spawn(Node { flex_direction: FlexDirection::Column, ..default() }).with_children(|table| {
                show_row(table, ["", "least", "most", "mean"].map(str::to_owned), &[], FAINT);
                for FigureRow { title, least, most, mean, bars } in &found.figures {
                    show_row(table, [title.clone(), least.to_string(), most.to_string(), mean.clone()], bars, TEXT);
                }
            });
        }
    });
}

fn show_row(table: &mut ChildSpawner, [title, least, most, mean]: [String; 4], bars: &[u64], colour: Color) {
    let cell = |width, text, justify_content| {
        (
            Node { width: px(width), flex_shrink: 0.0, justify_content, ..default() },
            children![line(text, SMALL, colour)],
        )
    };
    table.spawn(Node { height: px(14), ..row(4.0) }).with_children(|row| {
        row.spawn(cell(92, title, JustifyContent::Start));
        row.spawn(cell(30, least, JustifyContent::End));
        row.spawn(Node {
            flex_grow: 1.0,
            height: px(TALLEST_BAR as f32),
            align_items: AlignItems::End,
            column_gap: px(1),
            ..default()
        })
        .with_children(|chart| {
            for &height in bars {
                chart.spawn((
                    Node { flex_grow: 1.0, height: px(height as f32), ..default() },
                    BackgroundColor(LORE.with_alpha(0.55)),
                ));
            }
        });
        row.spawn(cell(30, most, JustifyContent::Start));
        row.spawn(cell(40, mean, JustifyContent::End));
    });
}
