//! Shows a level's errors in the window, in the terminal's very words, until a good save clears them.

use bevy::prelude::*;

use super::widgets::{BAD, FAINT, GOLD, GOOD, LORE, SMALL, TEXT, column, label, refill};
use crate::building::BuildStatus;
use crate::events::Mode;
use crate::rendering::Pictures;

/// More than this would cover the map. The terminal has the rest.
const MOST_LINES: usize = 19;

#[derive(Component)]
struct Trouble;

pub(crate) fn trouble_panel() -> impl Bundle {
    let node = Node {
        display: Display::None,
        padding: px(10).all(),
        border: px(2).all(),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..column(0.0)
    };
    (Trouble, node, BackgroundColor(Color::srgb(0.12, 0.06, 0.09)), BorderColor::all(Color::srgb(0.55, 0.2, 0.22)))
}

pub(super) fn show(world: &mut World, mut shown: Local<Option<String>>) {
    let status = world.resource::<BuildStatus>();
    let warnings = status.ending.as_ref().and_then(|ending| ending.verdict.as_ref().ok()?.as_ref());
    let report = status
        .error()
        .or(world.resource::<Pictures>().trouble.as_ref())
        .or(warnings.filter(|_| *world.resource::<State<Mode>>().get() == Mode::Workshop));
    let text = report.map(|report| report.text().to_owned());
    if let Some(report) = report.filter(|_| text != *shown) {
        report.show();
    }
    shown.clone_from(&text);
    refill::<Trouble, _>(world, text, |panel, text| {
        let Some(text) = text else { return };
        for line in text.lines().take(MOST_LINES) {
            let marks = line
                .split_once('|')
                .filter(|(number, _)| number.trim().is_empty())
                .map(|(_, marks)| marks.trim_start());
            let colour = match (line.trim_start(), marks) {
                (line, _) if line.starts_with("error") => BAD,
                (line, _) if line.starts_with("warning") => GOLD,
                (line, _) if line.starts_with("= help") => GOOD,
                (line, _) if line.starts_with("-->") || line.starts_with("= note") => LORE,
                (_, Some(marks)) if marks.contains('^') => BAD,
                (_, Some(_)) => FAINT,
                _ => TEXT,
            };
            let mut line_node = panel.spawn(label(if line.is_empty() { " " } else { line }, SMALL + 1.0, colour));
            // A source line that wrapped would lose its underline.
            if line.contains(" |") {
                line_node.insert(TextLayout::no_wrap());
            }
        }
        let more = if text.lines().count() > MOST_LINES { "… The terminal shows the rest. " } else { "" };
        panel.spawn((
            label(format!("{more}Save the file, and this is checked again."), SMALL, FAINT),
            Node { margin: px(6).top(), ..default() },
        ));
    });
}
