//! Shows a level's errors in the window, in the terminal's very words, until a good save clears them.

use bevy::prelude::*;

use super::widgets::{BAD, FAINT, GOLD, LORE, SMALL, TEXT, code, column, label, line, refill, shortened};
use crate::building::BuildView;
use crate::events::Mode;
use crate::rendering::Pictures;
use crate::source::{Finding, Ink, InkedText, Report, counted};

/// More than this would cover the map. The terminal has the rest.
const MOST_LINES: usize = 19;

#[derive(Component)]
struct TroublePanel;

/// Whether errors and warnings are folded to one line. A warning starts so, since the dungeon can be played.
#[derive(Resource)]
pub(super) struct Folds {
    errors: bool,
    warnings: bool,
}

impl Default for Folds {
    fn default() -> Self {
        Self { errors: false, warnings: true }
    }
}

/// Folds what is shown, or unfolds it.
pub(crate) fn fold_messages(world: &mut World) {
    match report_to_show(world).map(|report| report.is_warning()) {
        Some(true) => world.resource_mut::<Folds>().warnings ^= true,
        Some(false) => world.resource_mut::<Folds>().errors ^= true,
        None => {}
    }
}

pub(crate) fn trouble_panel() -> impl Bundle {
    let node = Node {
        display: Display::None,
        padding: px(10).all(),
        border: px(2).all(),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..column(0.0)
    };
    (TroublePanel, node, BackgroundColor(Color::srgb(0.12, 0.06, 0.09)), BorderColor::all(Color::srgb(0.55, 0.2, 0.22)))
}

/// A mistake and its place, where there is no room to quote the file.
pub(crate) fn in_one_line(finding: &Finding) -> String {
    match finding.position {
        Some(at) => format!("Line {} of {}: {}", at.line, at.file, finding.message),
        None => finding.message.to_owned(),
    }
}

fn report_to_show(world: &World) -> Option<&Report> {
    let view = world.resource::<BuildView>();
    let warnings = match (world.resource::<State<Mode>>().get(), &view.ending) {
        (Mode::Workshop, Some(ending)) => ending.verdict.as_ref().ok().and_then(Option::as_ref),
        (Mode::Workshop, None) | (Mode::Play | Mode::Title, _) => None,
    };
    view.error().or(world.resource::<Pictures>().trouble.as_ref()).or(warnings)
}

pub(super) fn show(world: &mut World, mut shown: Local<Option<String>>) {
    let report = report_to_show(world).cloned();
    let text = report.as_ref().map(|report| report.text().to_owned());
    if text != *shown
        && let Some(report) = &report
    {
        report.show();
    }
    shown.clone_from(&text);
    let (folds, is_in_the_workshop) = (world.resource::<Folds>(), *world.resource::<State<Mode>>() == Mode::Workshop);
    let is_folded = is_in_the_workshop
        && report.as_ref().is_some_and(|report| if report.is_warning() { folds.warnings } else { folds.errors });
    refill::<TroublePanel, _>(world, (text, is_folded), |panel, _| {
        let Some(report) = report else { return };
        if is_folded {
            return show_briefly(panel, &report);
        }
        let lines = report.inked_lines();
        for parts in lines.iter().take(MOST_LINES) {
            show_line(panel, parts);
        }
        let more = if lines.len() > MOST_LINES { "… The terminal shows the rest. " } else { "" };
        panel.spawn((
            label(format!("{more}Save the file, and this is checked again."), SMALL, FAINT),
            Node { margin: px(6).top(), ..default() },
        ));
    });
}

fn show_briefly(panel: &mut ChildSpawner, report: &Report) {
    let (noun, colour) = if report.is_warning() { ("warning", GOLD) } else { ("error", BAD) };
    let Some(first) = report.findings().next() else { return };
    let place = first.position.map(|at| format!("Line {}: ", at.line)).unwrap_or_default();
    let words =
        format!("{} (M shows all). {place}{}", counted(report.mistakes().len(), noun), shortened(first.message));
    panel.spawn(line(words, SMALL, colour));
}

fn show_line(panel: &mut ChildSpawner, parts: &[InkedText]) {
    const SIZE: f32 = SMALL + 1.0;
    let mut node = panel.spawn(code(if parts.is_empty() { " " } else { "" }, SIZE, TEXT));
    // A source line that wrapped would lose its underline.
    if parts.iter().any(|part| part.ink == Ink::Margin && part.text.contains('|')) {
        node.insert(TextLayout::no_wrap());
    }
    for InkedText { text, ink } in parts {
        let colour = match ink {
            Ink::Plain => TEXT,
            Ink::Error => BAD,
            Ink::Warning => GOLD,
            Ink::Heading => LORE,
            Ink::Margin => FAINT,
        };
        node.with_child((TextSpan::new(text), TextFont::from_font_size(SIZE), TextColor(colour)));
    }
}
