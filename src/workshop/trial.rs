//! Playing the dungeon on the bench, and coming back.

use bevy::prelude::*;

use super::bench::Bench;
use super::order::Order;
use super::pointer::pointed;
use crate::building::BuildView;
use crate::campaign::{Course, Run, begin_run};
use crate::events::{BuildRequested, LAST_STEP, LeaveRequested, Mode};
use crate::grid::Cell;
use crate::rendering::{Lens, MapArea};
use crate::ui::{BAD, column, key_button};

/// Play was entered from the workshop.
#[derive(Resource, Clone, Copy)]
pub(super) struct Trial {
    start: Option<Cell>,
    pub left_at_step: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Mode::Play), enter.run_if(resource_exists::<Trial>))
        .add_systems(OnExit(Mode::Play), |mut lens: ResMut<Lens>| lens.reveals_all = false)
        .add_systems(OnEnter(Mode::Title), |mut commands: Commands| commands.remove_resource::<Trial>());
}

pub(super) fn switch(world: &mut World) {
    match world.resource::<State<Mode>>().get() {
        Mode::Workshop => begin(world, None),
        Mode::Play if world.contains_resource::<Trial>() => _ = world.write_message(LeaveRequested(Mode::Workshop)),
        Mode::Play | Mode::Title => {}
    }
}

/// Only for a level on trial: a saved run can't peek.
pub(super) fn reveal(world: &mut World) {
    if world.get_resource::<Run>().is_some_and(|run| !run.is_saved()) {
        world.resource_mut::<Lens>().reveals_all ^= true;
    }
}

pub(super) fn begin_at_the_pointed_cell(world: &mut World) {
    let (cell, finished) = (pointed(world), world.resource::<BuildView>().ending.as_ref());
    match cell {
        Some(cell) if finished.is_some_and(|ending| ending.dungeon.has_room_for_dot(cell)) => begin(world, Some(cell)),
        Some(cell) => refuse(world, format!("Dot can't stand at {cell}: point at free floor.")),
        None => refuse(world, "Point at a cell first, or click one to pin it.".to_owned()),
    }
}

fn refuse(world: &mut World, why: String) {
    world.resource_mut::<Bench>().notice = Some((why, BAD));
}

fn begin(world: &mut World, start: Option<Cell>) {
    let build = world.resource::<BuildView>();
    let (Some(showing), true) = (build.showing(), build.is_proved()) else {
        return refuse(world, "Only a dungeon that is proved winnable can be played.".to_owned());
    };
    let left_at_step = if showing.is_over() { LAST_STEP } else { showing.steps_taken() };
    world.insert_resource(Trial { start, left_at_step });
    world.resource_mut::<NextState<Mode>>().set(Mode::Play);
}

fn enter(world: &mut World) {
    let bench = world.resource::<Bench>();
    let run = Run::new(bench.seed, bench.depth, Course::Trial);
    begin_run(world, run);
    // The last request of a frame is the one that counts.
    world.write_message(BuildRequested { start: world.resource::<Trial>().start, ..run.floor() });
    let corner = Node { position_type: PositionType::Absolute, right: px(10), bottom: px(128), ..column(3.0) };
    world.spawn((
        DespawnOnExit(Mode::Play),
        corner,
        GlobalZIndex(1),
        children![
            key_button(Order::Reveal, "F2 ", "developer's view"),
            key_button(Order::Switch, "Tab", "back to the workshop")
        ],
    ));
    let between_the_panels = Node {
        position_type: PositionType::Absolute,
        left: px(285),
        right: px(250),
        top: px(10),
        bottom: px(60),
        ..default()
    };
    world.spawn((DespawnOnExit(Mode::Play), MapArea, between_the_panels));
}
