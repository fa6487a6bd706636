//! The panel that says, while something is aimed, what would come of it.

use bevy::prelude::*;

use super::aiming::Aiming;
use super::command::Command;
use super::crawl::colour_of;
use super::settings::Settings;
use crate::catalog::Delivery;
use crate::events::{Announcement, Tone};
use crate::narration::describe_forecast;
use crate::ui::{FAINT, GOLD, NORMAL, SMALL, label, refill};

const MOST_OUTCOMES: usize = 8;

#[derive(Component)]
pub(super) struct PreviewPanel;

#[derive(PartialEq)]
struct Preview {
    title: String,
    outcome: Vec<Announcement>,
    keys: String,
}

fn preview(world: &World, look_key: &str) -> Option<Preview> {
    let Aiming { kind, delivery, aim, .. } = world.get_resource()?;
    let (verb, keys) = match delivery {
        Delivery::OnTheSpot => ("Use", "Enter does it.".to_owned()),
        Delivery::InLine { .. } => ("Aim", "A direction aims. The same again, Enter or a click does it.".to_owned()),
        Delivery::Thrown => {
            ("Throw", format!("Move the cursor, or {look_key} for the next monster. Enter or a click throws."))
        }
    };
    let outcome = aim.forecast.as_ref().map_or(vec![Tone::Plain.says(&kind.about)], describe_forecast);
    Some(Preview { title: format!("{verb} the {}", kind.title), outcome, keys: keys + " Esc puts it back." })
}

pub(super) fn update(world: &mut World) {
    let preview = preview(world, &world.resource::<Settings>().keys.name(Command::Look));
    refill::<PreviewPanel, _>(world, preview, |node, preview| {
        if let Some(Preview { title, outcome, keys }) = preview {
            node.spawn(label(title, NORMAL, GOLD));
            // The last lines say what it costs her, so a long list loses its middle.
            let (first, last) = outcome.split_at(outcome.len().saturating_sub(2));
            let more = (outcome.len() > MOST_OUTCOMES)
                .then(|| Tone::Plain.says(format!("… and {} more", outcome.len() - MOST_OUTCOMES)));
            for line in first.iter().take(MOST_OUTCOMES - 2).chain(&more).chain(last) {
                node.spawn(label(&line.text, NORMAL, colour_of(line.tone)));
            }
            node.spawn(label(keys, SMALL, FAINT));
        }
    });
}
