//! The designer's side of the window: the whole map, and the build at a pace that the eye can follow.

mod panel;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use crate::building::{BuildStepper, Pace, Status};
use crate::campaign::Run;
use crate::events::{self, BuildRequested, FrameSystems, Mode, StepTaken};
use crate::interface::{HasTitle, leave_for, typed, widgets};
use crate::random::fresh_seed;
use crate::rendering::Overlay;

pub(crate) struct WorkshopPlugin {
    pub seed: u64,
    pub depth: u32,
}

impl Plugin for WorkshopPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        app.add_message::<Order>()
            .insert_resource(Bench { seed: self.seed, depth: self.depth, log: Vec::new(), is_on_trial: false })
            .add_systems(OnEnter(Mode::Workshop), (panel::spawn, begin))
            .add_systems(
                OnEnter(Mode::Play),
                (panel::spawn_way_back, begin_trial).run_if(|bench: Res<Bench>| bench.is_on_trial),
            )
            .add_systems(OnEnter(Mode::Title), |mut bench: ResMut<Bench>| bench.is_on_trial = false)
            .add_systems(Update, (read_keys, widgets::press::<Order>, obey).chain().in_set(FrameSystems::Input))
            .add_systems(
                Update,
                (keep_log, mark_the_map, panel::update)
                    .chain()
                    .in_set(FrameSystems::Play)
                    .run_if(in_state(Mode::Workshop)),
            );
    }
}

/// What is being built, and its steps so far.
#[derive(Resource)]
struct Bench {
    seed: u64,
    depth: u32,
    log: Vec<StepTaken>,
    /// Whether play was entered from here.
    is_on_trial: bool,
}

impl Bench {
    fn request(&self) -> BuildRequested {
        BuildRequested {
            seed: self.seed,
            spare_seeds: Vec::new(),
            depth: self.depth,
            is_watched: true,
            follows_the_file: true,
        }
    }
}

/// What the designer asks for, by key or by button.
#[derive(Message, Component, Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    Pause,
    Step,
    Slower,
    Faster,
    Again,
    NewSeed,
    /// From the workshop into play, or back.
    Switch,
    ToTitle,
}

fn begin(bench: Res<Bench>, mut requests: MessageWriter<BuildRequested>) {
    requests.write(bench.request());
}

fn begin_trial(world: &mut World) {
    let bench = world.resource::<Bench>();
    Run::new(bench.seed, bench.depth, false).begin(world);
}

fn read_keys(mut presses: MessageReader<KeyboardInput>, mode: Res<State<Mode>>, mut orders: MessageWriter<Order>) {
    for press in presses.read().filter(|press| press.state.is_pressed()) {
        orders.write(match (press.key_code, typed(press).as_str()) {
            (KeyCode::Tab, _) if !press.repeat => Order::Switch,
            _ if *mode.get() != Mode::Workshop => continue,
            (KeyCode::ArrowRight, _) | (_, ".") => Order::Step,
            (KeyCode::ArrowDown, _) | (_, "-") => Order::Slower,
            (KeyCode::ArrowUp, _) | (_, "+" | "=") => Order::Faster,
            _ if press.repeat => continue,
            (KeyCode::Space, _) => Order::Pause,
            (_, "p") => Order::Switch,
            (KeyCode::Escape, _) => Order::ToTitle,
            (_, "r") => Order::Again,
            (_, "n") => Order::NewSeed,
            _ => continue,
        });
    }
}

fn obey(
    mut commands: Commands,
    has_title: Option<Res<HasTitle>>,
    mut orders: MessageReader<Order>,
    (status, mode): (Res<Status>, Res<State<Mode>>),
    (mut bench, mut pace, mut next_mode): (ResMut<Bench>, ResMut<Pace>, ResMut<NextState<Mode>>),
    mut requests: MessageWriter<BuildRequested>,
) {
    for order in orders.read() {
        match order {
            Order::Pause => pace.is_paused = !pace.is_paused,
            Order::Step => pace.step_once(),
            Order::Slower => pace.slower(),
            Order::Faster => pace.faster(),
            Order::Again | Order::NewSeed => {
                bench.seed = if *order == Order::NewSeed { fresh_seed() } else { bench.seed };
                requests.write(bench.request());
            }
            Order::Switch if *mode.get() == Mode::Play && bench.is_on_trial => {
                commands.queue(|world: &mut World| leave_for(world, Mode::Workshop))
            }
            Order::Switch if *mode.get() == Mode::Workshop && status.is_proved() => {
                bench.is_on_trial = true;
                next_mode.set(Mode::Play);
            }
            Order::ToTitle if has_title.is_some() => next_mode.set(Mode::Title),
            Order::Switch | Order::ToTitle => {}
        }
    }
}

fn keep_log(mut steps: MessageReader<StepTaken>, stepper: Option<Res<BuildStepper>>, mut bench: ResMut<Bench>) {
    for step in steps.read() {
        bench.log.truncate(step.number - 1);
        bench.log.push(step.clone());
    }
    bench.log.truncate(stepper.map_or(0, |stepper| stepper.steps_taken()));
}

/// The region being built is outlined; a fault is marked once the build has got to it.
fn mark_the_map(
    bench: Res<Bench>,
    status: Res<Status>,
    stepper: Option<Res<BuildStepper>>,
    mut overlay: ResMut<Overlay>,
) {
    let is_over = stepper.is_some_and(|stepper| stepper.is_over());
    let outline = bench.log.last().and_then(|step| step.region).filter(|_| !is_over);
    let fault = status.ending.as_ref().filter(|_| is_over).map(|ending| ending.fault.clone()).unwrap_or_default();
    overlay.set_if_neq(Overlay { outline, fault, pointer: None });
}
