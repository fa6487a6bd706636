//! Carries out the designer's orders.

use bevy::prelude::*;

use super::bench::Bench;
use super::listing::Scroll;
use super::order::{Order, Popup};
use super::overlays::Overlays;
use super::survey::Survey;
use super::{editor, exports, listing, trial, walkthrough};
use crate::building::{BuildView, Showing};
use crate::events::{HasTitle, LAST_STEP, Mode, PaceRequested};
use crate::grid::Cell;
use crate::random::fresh_seed;
use crate::rendering::MapView;
use crate::ui::{fold_messages, latest_state, set_state};

/// In the screen's pixels.
const PAN: f32 = 96.0;

pub(super) fn obey(world: &mut World) {
    for order in world.resource_mut::<Messages<Order>>().drain().collect::<Vec<_>>() {
        let had_a_popup = latest_state::<Popup>(world) != Popup::Closed;
        set_state(world, Popup::Closed);
        world.resource_mut::<Bench>().notice = None;
        match order {
            Order::Switch => trial::switch(world),
            Order::Reveal => trial::reveal(world),
            _ if *world.resource::<State<Mode>>().get() != Mode::Workshop => {}
            Order::PlayFromHere => trial::begin_at_the_pointed_cell(world),
            Order::Walkthrough => walkthrough::start_or_stop(world),
            Order::Open(popup) => set_state(world, popup),
            Order::Back if !had_a_popup && world.contains_resource::<walkthrough::Walkthrough>() => {
                walkthrough::start_or_stop(world)
            }
            Order::Back if had_a_popup || world.resource_mut::<Bench>().pinned.take().is_some() => {}
            Order::Back if world.contains_resource::<HasTitle>() => {
                world.resource_mut::<NextState<Mode>>().set(Mode::Title)
            }
            Order::Back => {}
            Order::Export(format) => exports::begin(world, format),
            Order::Toggle(layer) => world.resource_mut::<Overlays>().toggle(layer),
            Order::Scroll(rows) => world.resource_mut::<Scroll>().by(rows),
            Order::Fit => world.resource_mut::<MapView>().fit(),
            Order::ZoomIn | Order::ZoomOut => world.resource_mut::<MapView>().zoom(order == Order::ZoomIn, false),
            Order::Pan(direction) => {
                let toward = Cell::default().step(direction);
                world.resource_mut::<MapView>().pan(Vec2::new(toward.x as f32, toward.y as f32) * PAN);
            }
            Order::GoToRow(row) => listing::go_to_row(world, row),
            Order::Pace(request) => _ = world.write_message(request),
            Order::Seed(seed) => build_picked_seed(world, seed),
            Order::NextFailingSeed => {
                let seed = world.resource::<Bench>().seed;
                if let Some(failing) = world.get_resource::<Survey>().and_then(|survey| survey.troubled_after(seed)) {
                    build_picked_seed(world, failing);
                }
            }
            Order::NewSeed => rebuild(world, |bench| bench.seed = fresh_seed()),
            Order::Deeper(floors) => {
                rebuild(world, |bench| bench.go_to_depth(bench.depth.saturating_add_signed(floors)))
            }
            Order::Load(file) => rebuild(world, |bench| (bench.file, bench.floors) = (file, None)),
            Order::LoadFloor(file, depth) => rebuild(world, |bench| (bench.file, bench.depth) = (file, depth)),
            Order::Dropped(path) => rebuild(world, |bench| bench.open(&path)),
            Order::Fold(pane) => world.resource_mut::<Bench>().fold(pane),
            Order::FoldMessages => fold_messages(world),
            Order::Edit => editor::open(world),
        }
    }
}

/// A seed that was picked for how it turns out is shown finished.
fn build_picked_seed(world: &mut World, seed: u64) {
    world.resource_mut::<Bench>().seed = seed;
    world.write_message(world.resource::<Bench>().request());
    world.write_message(PaceRequested::JumpTo(LAST_STEP));
}

/// The new build is shown finished if the last one was, and is played otherwise.
fn rebuild(world: &mut World, change: impl FnOnce(&mut Bench)) {
    let before = world.resource::<Bench>().file.clone();
    change(&mut world.resource_mut::<Bench>());
    if world.resource::<Bench>().file != before {
        world.resource_mut::<Bench>().pinned = None;
        world.resource_mut::<MapView>().fit();
    }
    world.write_message(world.resource::<Bench>().request());
    let is_over = world.resource::<BuildView>().showing().is_some_and(Showing::is_over);
    world.write_message(if is_over { PaceRequested::JumpTo(LAST_STEP) } else { PaceRequested::Resume });
}
