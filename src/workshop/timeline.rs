//! The timeline under the map: a mark for each step, its buttons, and what the last step did.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::bench::Bench;
use super::buttons::{key, shelf, view_buttons};
use super::notes::stage_colour;
use super::order::Order;
use crate::building::BuildView;
use crate::events::{LAST_STEP, PaceRequested, StepTaken};
use crate::ui::{BAD, FAINT, NORMAL, SMALL, TEXT, line, refill, row};

/// A longer build has several steps to a mark.
const MOST_MARKS: usize = 120;

#[derive(Component)]
pub(super) struct Track;

#[derive(Component)]
struct Caption;

#[derive(Component)]
struct Transport;

/// One mark of the track, for one step or several.
#[derive(PartialEq)]
struct Mark {
    colour: Color,
    is_done: bool,
    is_current: bool,
}

pub(super) fn parts() -> impl Bundle {
    children![
        (Caption, Node { height: px(18), overflow: Overflow::clip(), ..row(10.0) }),
        (Track, Interaction::None, RelativeCursorPosition::default(), Node { height: px(20), ..row(1.0) }),
        (
            Node { justify_content: JustifyContent::SpaceBetween, ..shelf() },
            children![(Transport, row(3.0)), view_buttons()]
        ),
    ]
}

pub(super) fn update(world: &mut World) {
    let view = world.resource::<BuildView>();
    let (taken, is_over) = view.showing().map_or((0, false), |showing| (showing.steps_taken(), showing.is_over()));
    let steps = view.steps();
    let has_failed = view.ending.as_ref().is_some_and(|ending| ending.failure.is_some());
    let summary = view.latest_step().map_or("solid rock", |step| &step.summary);
    let words = world.resource::<Bench>().notice.clone().unwrap_or_else(|| (summary.to_owned(), TEXT));
    let caption = (format!("Step {taken} of {}", steps.len()), words);

    // Each mark has the colour of the neighborhood that its step was in.
    let stages = view.ending.as_ref().map_or(&[][..], |ending| &ending.dungeon.neighborhoods);
    let mark = |chunk: &[StepTaken]| {
        let step = &chunk[0];
        let stage = step.region.and_then(|region| stages.iter().position(|stage| stage.region.encloses(region)));
        Mark {
            colour: stage.map_or(FAINT, |stage| stage_colour(stage).into()),
            is_done: step.number <= taken,
            is_current: chunk.iter().any(|step| step.number == taken),
        }
    };
    let marks: Vec<_> = steps
        .chunks(steps.len().div_ceil(MOST_MARKS).max(1))
        .map(mark)
        .chain(has_failed.then_some(Mark { colour: BAD, is_done: is_over, is_current: false }))
        .collect();
    let transport = (
        if is_over {
            "again"
        } else if view.is_paused {
            "go on"
        } else {
            "pause"
        },
        view.steps_a_second,
    );

    refill::<Caption, _>(world, caption, |caption, (count, (words, colour))| {
        caption.spawn((line(count, NORMAL, FAINT), Node { flex_shrink: 0.0, ..default() }));
        caption.spawn(line(words, NORMAL, *colour));
    });
    refill::<Track, _>(world, marks, |track, marks| {
        for &Mark { colour, is_done, is_current } in marks {
            let node = Node { flex_grow: 1.0, height: px(if is_current { 18 } else { 10 }), ..default() };
            track.spawn((node, BackgroundColor(colour.with_alpha(if is_done { 1.0 } else { 0.1 }))));
        }
    });
    refill::<Transport, _>(world, transport, |buttons, &(space, speed)| {
        buttons.spawn(key(Order::Pace(PaceRequested::StopAt(0)), "Home", ""));
        buttons.spawn(key(Order::Pace(PaceRequested::Step(-1)), "←", "back"));
        buttons.spawn(key(Order::Pace(PaceRequested::PlayOrPause), "Space", space));
        buttons.spawn(key(Order::Pace(PaceRequested::Step(1)), "→", "one step"));
        buttons.spawn(key(Order::Pace(PaceRequested::StopAt(LAST_STEP)), "End", ""));
        buttons.spawn(key(Order::Pace(PaceRequested::Again), "R", "replay"));
        buttons.spawn(key(Order::Pace(PaceRequested::Slower), "↓", ""));
        buttons.spawn(line(format!("{speed:>3}/s"), SMALL, FAINT));
        buttons.spawn(key(Order::Pace(PaceRequested::Faster), "↑", ""));
    });
}
