//! The workshop's screen: the map, its errors below, and beside it the steps and the keys.

use bevy::prelude::*;

use super::{Bench, Order};
use crate::building::{BuildStepper, Pace, Status};
use crate::events::Mode;
use crate::interface::trouble_panel;
use crate::interface::widgets::{
    BAD, BORDER, FAINT, GOLD, GOOD, LARGE, NORMAL, PANEL, SMALL, TEXT, column, key_button, label, refill, row,
    shortened,
};
use crate::rendering::MapArea;

/// As many as could fit; the panel clips the oldest.
const STEPS_LISTED: usize = 30;

#[derive(Component)]
struct Heading;
#[derive(Component)]
struct Log;

pub(super) fn spawn(mut commands: Commands, has_title: Option<Res<crate::interface::HasTitle>>) {
    let way_out = Node { display: if has_title.is_some() { Display::Flex } else { Display::None }, ..default() };
    let side = Node { width: px(360), flex_shrink: 0.0, padding: px(14).all(), border: px(1).left(), ..column(12.0) };
    let log = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        overflow: Overflow::clip(),
        justify_content: JustifyContent::FlexEnd,
        ..column(0.0)
    };
    commands.spawn((
        DespawnOnExit(Mode::Workshop),
        Node { width: percent(100), height: percent(100), ..default() },
        children![
            (
                Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column(0.0) },
                children![(MapArea, Node { flex_grow: 1.0, ..default() }), trouble_panel()]
            ),
            (
                side,
                BackgroundColor(PANEL),
                BorderColor::all(BORDER),
                children![
                    (Heading, column(6.0)),
                    (log, children![(Log, Node { flex_grow: 1.0, flex_shrink: 0.0, ..column(3.0) })]),
                    (
                        column(4.0),
                        children![
                            (
                                row(4.0),
                                children![
                                    key_button(Order::Pause, "Space", "pause"),
                                    key_button(Order::Step, "→", "one step")
                                ]
                            ),
                            (
                                row(4.0),
                                children![
                                    key_button(Order::Slower, "−", "slower"),
                                    key_button(Order::Faster, "+", "faster")
                                ]
                            ),
                            (
                                row(4.0),
                                children![
                                    key_button(Order::Again, "R", "build again"),
                                    key_button(Order::NewSeed, "N", "new seed")
                                ]
                            ),
                            (
                                row(4.0),
                                children![
                                    key_button(Order::Switch, "Tab", "play this dungeon"),
                                    (way_out, children![key_button(Order::ToTitle, "Esc", "title")])
                                ]
                            ),
                        ],
                    ),
                ],
            ),
        ],
    ));
}

pub(super) fn spawn_way_back(mut commands: Commands) {
    let corner = Node { position_type: PositionType::Absolute, right: px(10), bottom: px(128), ..default() };
    commands.spawn((
        DespawnOnExit(Mode::Play),
        corner,
        GlobalZIndex(1),
        children![key_button(Order::Switch, "Tab", "back to the workshop")],
    ));
}

pub(super) fn update(world: &mut World) {
    let (bench, status, pace) = (world.resource::<Bench>(), world.resource::<Status>(), world.resource::<Pace>());
    let (taken, total) = (bench.log.len(), status.ending.as_ref().map_or(0, |ending| ending.steps));
    let is_over = world.get_resource::<BuildStepper>().is_some_and(BuildStepper::is_over);
    let (verdict, colour) = match &status.ending {
        None => ("Waiting for a file that can be read.".to_owned(), BAD),
        Some(_) if status.unreadable.is_some() => ("✗ This is the last save that could be read.".to_owned(), BAD),
        Some(ending) if ending.verdict.is_err() => ("✗ Refused, so it can't be played.".to_owned(), BAD),
        Some(_) if is_over => ("✓ Proved winnable.".to_owned(), GOOD),
        Some(_) => ("Building…".to_owned(), TEXT),
    };
    let pace = if pace.is_paused { "paused".to_owned() } else { format!("{} a second", pace.steps_a_second()) };
    let heading = [
        (shortened(status.level.as_ref().map_or("Workshop", |level| level.name())), LARGE, GOLD),
        (format!("Seed {} · depth {}", bench.seed, bench.depth), NORMAL, FAINT),
        (format!("Step {taken} of {total} · {pace}"), NORMAL, TEXT),
        (verdict, NORMAL, colour),
    ];
    let steps = bench.log[taken.saturating_sub(STEPS_LISTED)..].to_vec();
    refill::<Heading, _>(world, (heading, taken as f32 / total.max(1) as f32), |node, (lines, done)| {
        for (text, size, colour) in lines {
            node.spawn(label(text, *size, *colour));
        }
        node.spawn((
            Node { height: px(4), ..default() },
            BackgroundColor(BORDER),
            children![(Node { width: percent(100.0 * done), ..default() }, BackgroundColor(GOLD))],
        ));
    });
    refill::<Log, _>(world, steps, |node, steps| {
        for (index, step) in steps.iter().enumerate() {
            let colour = if index + 1 == steps.len() { TEXT } else { FAINT };
            let line = (
                label(format!("line {}", step.line), SMALL, colour.with_alpha(0.5)),
                TextLayout::no_wrap(),
                Node { width: px(64), flex_shrink: 0.0, ..default() },
            );
            node.spawn((Node::default(), children![line, label(&step.summary, SMALL, colour)]));
        }
    });
}
