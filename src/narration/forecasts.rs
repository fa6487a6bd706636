//! The words for what an aimed thing would come to.

use super::telling::narrate;
use crate::events::{Announcement, Tone};
use crate::runtime::{Forecast, GroundEvent, Happening};

pub(crate) fn describe_forecast(forecast: &Forecast) -> Vec<Announcement> {
    let outcomes = forecast
        .happenings
        .iter()
        .filter(|happened| !matches!(happened.what, Happening::Ground(GroundEvent::Threw { .. })));
    let mut fates: Vec<(Announcement, usize)> = Vec::new();
    for line in outcomes.flat_map(|happened| narrate(happened).lines) {
        match fates.iter_mut().find(|(known, _)| *known == line) {
            Some((_, times)) => *times += 1,
            None => fates.push((line, 1)),
        }
    }
    let with_count = |(line, times): (Announcement, usize)| {
        if times > 1 { line.tone.says(format!("{} ×{times}", line.text)) } else { line }
    };
    let mut lines: Vec<Announcement> = fates.into_iter().map(with_count).collect();
    if lines.is_empty() {
        lines.push(Tone::Plain.says("It hurts nobody in sight."));
    }
    if forecast.spreads_to_dot {
        lines.push(Tone::Bad.says("It will reach Dot if she stays."));
    } else if !forecast.later.is_empty() {
        lines.push(Tone::Plain.says("It will spread to the dotted cells."));
    }
    if forecast.harm_to_dot > 0 {
        let end = if forecast.is_fatal { ": her end" } else { "" };
        lines.push(Tone::Bad.says(format!("In all, this turn costs Dot {} Health{end}.", forecast.harm_to_dot)));
    }
    lines
}
