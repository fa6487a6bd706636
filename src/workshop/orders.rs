//! All that the designer can ask for, by key or by button.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::listing::Scroll;
use super::overlays::{Layer, Overlays};
use super::popups::Popup;
use super::survey::Survey;
use super::{Bench, exports, listing, trial};
use crate::building::{BuildStatus, Pace, Showing};
use crate::data::LevelFile;
use crate::events::Mode;
use crate::export::Format;
use crate::grid::Direction;
use crate::grid::Direction::East;
use crate::grid::Direction::North;
use crate::grid::Direction::South;
use crate::grid::Direction::West;
use crate::interface::{HasTitle, digit, typed};
use crate::random::fresh_seed;
use crate::rendering::Gaze;

/// In the screen's pixels.
const PAN: f32 = 96.0;
pub(super) const ROWS_A_PAGE: isize = 15;

#[derive(Message, Component, Clone, Debug, PartialEq)]
pub(super) enum Order {
    PlayOrPause,
    Step(isize),
    GoTo(usize),
    /// To the next step that a row of the source asked for.
    GoToRow(usize),
    Slower,
    Faster,
    Again,
    Toggle(Layer),
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Scroll(isize),
    Seed(u64),
    NewSeed,
    NextFailingSeed,
    Deeper(i32),
    Load(LevelFile),
    Export(Format),
    Open(Popup),
    /// Closes what is open, or else lets go of the pinned cell, or else leaves for the title screen.
    Back,
    /// From the workshop into play, or back.
    Switch,
    PlayFromHere,
    Reveal,
}

pub(super) fn read_keys(
    mut presses: MessageReader<KeyboardInput>,
    (mode, bench): (Res<State<Mode>>, Res<Bench>),
    popup: Option<Res<Popup>>,
    mut orders: MessageWriter<Order>,
) {
    // Keys come faster than frames, so each must find the popup as the one before left it.
    let mut popup = popup.map(|popup| popup.clone());
    for press in presses.read().filter(|press| press.state.is_pressed()) {
        let order = match (mode.get(), &popup) {
            (Mode::Workshop, Some(popup)) => popup.order_for(press, &bench),
            (Mode::Workshop, None) => held(press).or_else(|| tapped(press, &bench).filter(|_| !press.repeat)),
            (Mode::Play, _) if press.repeat => None,
            (Mode::Play, _) if press.key_code == KeyCode::Tab => Some(Order::Switch),
            (Mode::Play, _) if press.key_code == KeyCode::F2 => Some(Order::Reveal),
            _ => None,
        };
        if let Some(order) = order {
            popup = if let Order::Open(next) = &order { Some(next.clone()) } else { None };
            orders.write(order);
        }
    }
}

/// The keys that repeat.
fn held(press: &KeyboardInput) -> Option<Order> {
    Some(match (press.key_code, typed(press).as_str()) {
        (KeyCode::ArrowRight, _) | (_, ".") => Order::Step(1),
        (KeyCode::ArrowLeft, _) | (_, ",") => Order::Step(-1),
        (KeyCode::ArrowDown, _) => Order::Slower,
        (KeyCode::ArrowUp, _) => Order::Faster,
        (KeyCode::PageUp, _) => Order::Scroll(-ROWS_A_PAGE),
        (KeyCode::PageDown, _) => Order::Scroll(ROWS_A_PAGE),
        (_, "[") => Order::Deeper(-1),
        (_, "]") => Order::Deeper(1),
        _ if digit(press).is_some() => return None,
        (_, "+" | "=") => Order::ZoomIn,
        (_, "-") => Order::ZoomOut,
        (_, "w") => Order::Pan(North),
        (_, "a") => Order::Pan(West),
        (_, "s") => Order::Pan(South),
        (_, "d") => Order::Pan(East),
        _ => return None,
    })
}

fn tapped(press: &KeyboardInput, bench: &Bench) -> Option<Order> {
    Some(match (press.key_code, typed(press).as_str()) {
        (KeyCode::Space, _) => Order::PlayOrPause,
        (KeyCode::Home, _) => Order::GoTo(0),
        (KeyCode::End, _) => Order::GoTo(Pace::END),
        (KeyCode::Tab, _) => Order::Switch,
        (KeyCode::Escape, _) => Order::Back,
        (_, "r") => Order::Again,
        (_, "f") => Order::Fit,
        (_, "n") => Order::NewSeed,
        (_, "x") => Order::NextFailingSeed,
        (_, "p") => Order::PlayFromHere,
        (_, "t") => Order::Open(Popup::Seed(None)),
        (_, "z") => Order::Open(Popup::Depth(None)),
        (_, "l") => Order::Open(Popup::Levels(0)),
        (_, "g") => Order::Open(Popup::gallery(bench)),
        (_, "e") => Order::Open(Popup::Export(0)),
        _ => Order::Toggle(*Layer::ALL.get(digit(press)?.checked_sub(1)? as usize)?),
    })
}

pub(super) fn obey(world: &mut World) {
    for order in world.resource_mut::<Messages<Order>>().drain().collect::<Vec<_>>() {
        let had_a_popup = world.remove_resource::<Popup>().is_some();
        world.resource_mut::<Bench>().notice = None;
        match order {
            Order::Switch => trial::switch(world),
            Order::Reveal => trial::reveal(world),
            _ if *world.resource::<State<Mode>>().get() != Mode::Workshop => {}
            Order::PlayFromHere => trial::begin_at_the_pointed_cell(world),
            Order::Open(popup) => world.insert_resource(popup),
            Order::Back if had_a_popup || world.resource_mut::<Bench>().pinned.take().is_some() => {}
            Order::Back if world.contains_resource::<HasTitle>() => {
                world.resource_mut::<NextState<Mode>>().set(Mode::Title)
            }
            Order::Export(format) => exports::begin(world, format),
            Order::Toggle(layer) => world.resource_mut::<Overlays>().toggle(layer),
            Order::Scroll(rows) => world.resource_mut::<Scroll>().by(rows),
            Order::Fit => world.resource_mut::<Gaze>().fit(),
            Order::ZoomIn | Order::ZoomOut => world.resource_mut::<Gaze>().zoom(order == Order::ZoomIn, false),
            Order::Pan(direction) => {
                let toward = crate::grid::Cell::default().step(direction);
                world.resource_mut::<Gaze>().pan(Vec2::new(toward.x as f32, toward.y as f32) * PAN);
            }
            Order::GoToRow(row) => listing::go_to_row(world, row),
            _ => {
                move_on_the_timeline(world, &order);
                change_the_build(world, order);
            }
        }
    }
}

fn move_on_the_timeline(world: &mut World, order: &Order) {
    let (taken, is_over) =
        world.get_resource::<Showing>().map_or((0, false), |showing| (showing.steps_taken(), showing.is_over()));
    let last = world.resource::<BuildStatus>().steps().len();
    let mut pace = world.resource_mut::<Pace>();
    match *order {
        Order::PlayOrPause if !is_over => pace.is_paused = !pace.is_paused,
        Order::PlayOrPause | Order::Again => (pace.is_paused, pace.goal) = (false, Some(0)),
        Order::Step(steps) => {
            let goal = pace.goal.unwrap_or(taken).min(last).saturating_add_signed(steps);
            pace.stop_at(goal);
        }
        Order::GoTo(step) => pace.stop_at(step),
        Order::Slower => pace.slower(),
        Order::Faster => pace.faster(),
        _ => {}
    }
}

fn change_the_build(world: &mut World, order: Order) {
    let is_over = world.get_resource::<Showing>().is_some_and(Showing::is_over);
    let failing =
        world.get_resource::<Survey>().and_then(|survey| survey.failing_after(world.resource::<Bench>().seed));
    // A seed that was picked for how it turns out is shown finished.
    let is_picked = matches!(order, Order::Seed(_) | Order::NextFailingSeed);
    let mut bench = world.resource_mut::<Bench>();
    match (order, failing) {
        (Order::Seed(seed), _) | (Order::NextFailingSeed, Some(seed)) => bench.seed = seed,
        (Order::NewSeed, _) => bench.seed = fresh_seed(),
        (Order::Deeper(floors), _) => bench.depth = bench.depth.saturating_add_signed(floors).max(1),
        (Order::Load(file), _) => {
            (bench.file, bench.pinned) = (file, None);
            world.resource_mut::<Gaze>().fit();
        }
        _ => return,
    }
    world.write_message(world.resource::<Bench>().request());
    let mut pace = world.resource_mut::<Pace>();
    if is_over || is_picked {
        pace.goal = Some(Pace::END);
    } else {
        pace.is_paused = false;
    }
}
