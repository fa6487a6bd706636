//! Carries out lists of acts: those of tools, moves and spells, and of the rules that something sets off.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;

use super::actors::Actor;
use super::floor::Floor;
use super::happenings::{Fumble, Origin};
use super::performances::{Application, Other, Performance};
use super::rules::{RunRule, run_rule};
use super::surroundings::Surroundings;
use super::{effects, fallout, temper};
use crate::catalog::{Act, Delivery, Effect, Element, Kind, RANGE, Whom};
use crate::grid::{Cell, Direction};

/// Rules may set each other off, but a chain ends after so many.
const LONGEST_CHAIN: u32 = 24;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chain>().add_observer(perform);
}

/// The performances that the outermost one has led to so far.
#[derive(Resource, Default)]
struct Chain(u32);

/// What Dot would do with a tool or her move, or why it would come to nothing.
pub(super) fn take_aim(
    kind: &Arc<Kind>,
    aim: Option<Direction>,
    at: Option<Cell>,
    around: &Surroundings,
) -> Result<Performance, Fumble> {
    let (Some(technique), Ok(dot)) = (kind.technique(), around.actors.get(around.board.dot())) else {
        return Err(Fumble::Useless);
    };
    let on = |other: Other| Performance::new(&technique.acts, Origin::Item(kind.clone()), &dot, other);
    let performance = match technique.delivery {
        Delivery::OnTheSpot => on(Other::Creature(&dot)),
        Delivery::Thrown => Performance { pivot: at, ..on(Other::Cell(at.ok_or(Fumble::NeedsTarget)?)) },
        Delivery::InLine { range } => {
            let foe = around.first_foe_in_line(aim.ok_or(Fumble::NeedsDirection)?, range);
            Performance { aim, ..on(foe.as_ref().map_or(Other::Nobody, Other::Creature)) }
        }
    };
    let works = |act: &Act| performance.would_work(act, &dot, around);
    match technique.acts.iter().find(|act| act.effect == Effect::Leap && !works(act)) {
        Some(_) => Err(Fumble::Pointless(Effect::Leap)),
        None if technique.acts.iter().any(works) => Ok(performance),
        None if performance.cells.is_empty() => Err(Fumble::NobodyInLine),
        None => Err(Fumble::NobodyThere),
    }
}

fn perform(call: On<Performance>, mut commands: Commands) {
    let performance = call.event().clone();
    commands.queue(move |world: &mut World| {
        let before = world.resource::<Chain>().0;
        if before < LONGEST_CHAIN {
            world.resource_mut::<Chain>().0 += 1;
            for act in &performance.acts {
                run_rule(world, carry_out, (performance.clone(), act.clone()));
            }
        }
        if before == 0 {
            world.resource_mut::<Chain>().0 = 0;
        }
    });
}

fn carry_out(In((performance, act)): In<(Performance, Act)>, mut commands: Commands, around: Surroundings) {
    let Ok(source) = around.actors.get(performance.source) else { return };
    let cells = performance.cells_of(act.whom, source.cell(), &around);
    let provoke = |commands: &mut Commands, target| {
        if !source.is_foe() {
            commands.run(temper::provoke, target);
        }
    };
    if let Effect::Spill(name) = &act.effect {
        commands.run(pour, Pouring { cells, name: name.clone(), turns: act.points as u8 });
    } else if let Effect::Bring(element) = act.effect {
        if element != Element::Water {
            for target in cells.iter().filter_map(|&cell| around.board.actor_at(cell)) {
                provoke(&mut commands, target);
            }
        }
        commands.run(fallout::strike_cells, (cells, element));
    } else {
        for application in performance.applications(&act, &source, &cells, &around) {
            if act.effect != Effect::Sleep {
                provoke(&mut commands, application.target);
            }
            commands.run(effects::apply, application);
        }
    }
}

struct Pouring {
    cells: Vec<Cell>,
    name: String,
    turns: u8,
}

fn pour(In(Pouring { cells, name, turns }): In<Pouring>, mut floor: ResMut<Floor>) {
    floor.alter_landscape(|landscape, now| landscape.pour(now, &cells, &name, turns));
}

impl Performance {
    fn cells_of(&self, whom: Whom, here: Cell, around: &Surroundings) -> Vec<Cell> {
        let other = self.other.and_then(|other| around.actors.get(other).ok());
        let (focus, now) = (other.map_or(self.cells.clone(), |other| vec![other.cell()]), around.floor.now());
        let aim = self.aim.or_else(|| here.heading_to(*focus.first()?));
        let near = |radius| focus.iter().flat_map(|&middle| now.splash(middle, radius)).collect::<BTreeSet<Cell>>();
        match whom {
            Whom::Itself => vec![here],
            Whom::Other => focus,
            Whom::Over(radius) => near(radius).into_iter().collect(),
            Whom::Around(radius) => near(radius).into_iter().filter(|cell| !focus.contains(cell)).collect(),
            Whom::Beside(radius) => {
                now.splash(here, radius).into_iter().filter(|cell| *cell != here && !focus.contains(cell)).collect()
            }
            Whom::Beyond => {
                aim.iter().flat_map(|&aim| focus.iter().flat_map(move |&other| now.flight(other, aim, 1))).collect()
            }
            Whom::Line => aim.map(|aim| now.flight(here, aim, RANGE)).unwrap_or_default(),
        }
    }

    /// Those on the cells that it would do something to, so ordered that none is moved into the next.
    fn applications(&self, act: &Act, source: &Actor, cells: &[Cell], around: &Surroundings) -> Vec<Application> {
        let pivot = self.pivot.unwrap_or(source.cell());
        let is_meant = |target: &Actor| {
            let is_on_its_side = target.entity == source.entity || !source.is_foe() && !target.is_foe();
            act.whom == Whom::Itself || Some(target.entity) == self.other || !is_on_its_side
        };
        let on_them = cells.iter().filter_map(|&cell| around.board.actor_at(cell));
        let mut targets: Vec<Actor> = around.actors.iter_many(on_them).filter(is_meant).collect();
        targets.sort_by_key(|target| target.cell().steps_to(pivot));
        if act.effect == Effect::Shove {
            targets.reverse();
        }
        let application = |target: &Actor| {
            let there = target.cell();
            let gap =
                there.x.abs_diff(pivot.x).max(there.y.abs_diff(pivot.y)).saturating_sub(self.pivot.is_none().into());
            let points = if act.effect == Effect::Pull {
                act.points.min(gap)
            } else if act.effect == Effect::Leap {
                self.leap_length(act.points, there, around)
            } else {
                act.points
            };
            let toward_the_other = || self.aim.or_else(|| pivot.heading_to(*self.cells.first()?));
            let aim = if target.entity == source.entity { toward_the_other() } else { pivot.heading_to(there) };
            Application {
                effect: act.effect.clone(),
                points,
                origin: self.origin.clone(),
                source: source.entity,
                target: target.entity,
                aim,
            }
        };
        targets.iter().map(application).filter(|each| around.would_work(each)).collect()
    }

    /// A leap over the other ends just behind it, where it can be struck.
    fn leap_length(&self, most: u32, from: Cell, around: &Surroundings) -> u32 {
        let (Some(aim), Some(other)) = (self.aim, self.cells.first()) else { return most };
        let landings =
            around.floor.landings(from, aim, most).into_iter().filter(|&cell| around.board.actor_at(cell).is_none());
        landings.map(|cell| from.steps_to(cell)).find(|&length| length > from.steps_to(*other)).unwrap_or(most)
    }

    fn would_work(&self, act: &Act, source: &Actor, around: &Surroundings) -> bool {
        let cells = self.cells_of(act.whom, source.cell(), around);
        match matches!(act.effect, Effect::Bring(_) | Effect::Spill(_)) {
            true => !cells.is_empty(),
            false => !self.applications(act, source, &cells, around).is_empty(),
        }
    }
}
