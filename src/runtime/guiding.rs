//! Where the Magic Jar's cloud leads. With named locks alone it asks what the doors still wait for, and else the proof.

use bevy::prelude::Resource;

use super::board::Board;
use super::floor::Floor;
use crate::dungeon::{Mobility, Move, Passing, Situation, WiredDoor};
use crate::grid::{Cell, Direction, Grid, distances};
use crate::mechanism::{DeviceId, Facts, Hint};
use crate::proof::next_legs;

/// The proof's last answer, since a search is too slow for every turn.
#[derive(Resource, Default)]
pub(super) struct GuidesCourse(Option<Answer>);

struct Answer {
    /// The facts and the cell that it holds for.
    facts: Facts,
    from: Cell,
    goal: Option<Cell>,
}

impl GuidesCourse {
    /// The next thing that Dot needs. `cell_of` tells where a device is now.
    pub fn goal(&mut self, floor: &Floor, dot: Cell, cell_of: impl Fn(DeviceId) -> Option<Cell>) -> Option<Cell> {
        let dot = floor.now().foothold(dot);
        if !floor.wiring().has_mechanisms() {
            return next_need(floor, dot, cell_of);
        }
        // One cell stands for all those of her room that she walks among.
        let room = floor.dungeon.layout.room_at(dot)?;
        let steps = floor.steps_to_and_fro(dot, room.bounds());
        let from = room.cells().iter().copied().find(|&cell| steps[cell].is_some())?;
        self.0.take_if(|known| known.facts != *floor.facts() || known.from != from);
        let ask = || Answer { facts: floor.facts().clone(), from, goal: end_of_the_walk(floor.now(), from) };
        self.0.get_or_insert_with(ask).goal
    }
}

/// Where the first leg of a solution comes to more than walking.
fn end_of_the_walk(now: Situation, mut here: Cell) -> Option<Cell> {
    for played in next_legs(now, here, 1)?.into_iter().next()?.moves {
        let side = match played {
            Move::Step(side) => side,
            Move::Fire { at, .. } if at != here => here.direction_to(at)?,
            Move::Fire { .. } | Move::Reset => break,
        };
        match now.step(here, side, Mobility::Route) {
            Passing::Clear => here = here.step(side),
            Passing::Obstacle => return Some(here.step(side)),
            Passing::Door(_) | Passing::WrongWay | Passing::Wall => break,
        }
    }
    Some(here)
}

/// Where a guide goes to keep `lead` steps ahead of Dot on her way to the goal. It waits when she lags.
pub(super) fn drift(mut here: Cell, goal: Cell, floor: &Floor, board: &Board, lead: u32) -> Option<Cell> {
    let (now, dot, start) = (floor.now(), board.dot_cell(), here);
    let remaining = steps_to(goal, now, |cell, side| now.step(cell, side, Mobility::Route).reaches());
    let wanted = remaining.at(dot).unwrap_or(0).saturating_sub(lead).max(1);
    let mut landing = None;
    // It is light enough to drift over Dot's head, and quick enough to catch up.
    for _ in 0..=lead {
        let Some(left) = remaining.at(here).filter(|&left| left > wanted) else { break };
        let leads_on = |&side: &Direction| {
            now.step(here, side, Mobility::Walking).reaches() && remaining.at(here.step(side)) == Some(left - 1)
        };
        let Some(side) = Direction::ALL.into_iter().find(leads_on) else { break };
        here = here.step(side);
        if here != start && floor.is_vacant(here, board) {
            landing = Some(here);
        }
    }
    landing
}

/// Dot's steps from each cell to a goal, over the borders that she `may_cross`.
fn steps_to(goal: Cell, now: Situation, may_cross: impl Fn(Cell, Direction) -> bool) -> Grid<Option<u32>> {
    distances(now.dungeon.map(), goal, |cell, back| {
        may_cross(cell.step(back), back.opposite()) && now.admits(cell.step(back), Mobility::Route)
    })
}

/// A device that a guide might lead to. The fields are in the order of their weight, and the least errand is chosen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Errand {
    /// It is not for the first barred door on Dot's way.
    is_aside: bool,
    is_no_hint: bool,
    distance: u32,
    cell: Cell,
}

/// The Way Down if Dot can get there. Else the nearest device that is due, hints first, and those of the first barred
/// door on her way before any other's. With no such device, a pedestal must be in the way.
fn next_need(floor: &Floor, dot: Cell, cell_of: impl Fn(DeviceId) -> Option<Cell>) -> Option<Cell> {
    let (now, circuit, way_down) = (floor.now(), floor.circuit(), floor.dungeon.way_down()?);
    let steps = distances(now.dungeon.map(), dot, |cell, side| {
        (cell == dot || now.admits(cell, Mobility::Route)) && now.step(cell, side, Mobility::Route).reaches()
    });
    if steps[way_down].is_some() {
        return Some(way_down);
    }
    let beyond = steps_to(way_down, now, |cell, side| now.dungeon.has_a_way(cell, side));
    let mut in_the_way = Vec::new();
    for WiredDoor { passage, .. } in floor.barred_doors() {
        for [near, far] in [[passage.from, passage.to], [passage.to, passage.from]] {
            if let (true, Some(before), None, Some(after)) =
                (passage.leads_from(near), steps[near], steps[far], beyond[far])
            {
                in_the_way.push((before + after, passage.lock()));
            }
        }
    }
    let first_lock = in_the_way.into_iter().min().and_then(|(_, lock)| lock);

    let mut errands = Vec::new();
    let mut consider = |device, is_aside: bool, is_a_hint: bool| {
        if circuit.is_due(device, now.facts)
            && let Some(cell) = cell_of(device)
            && let Some(distance) = steps[cell]
        {
            errands.push(Errand { is_aside, is_no_hint: !is_a_hint, distance, cell });
        }
    };
    for door in floor.barred_doors() {
        let is_aside = door.passage.lock() != first_lock;
        for &device in circuit[door.barrier].needs.iter() {
            consider(device, is_aside, false);
            if let Hint::From(hint) = circuit[device].hint {
                consider(hint, is_aside, true);
            }
        }
    }
    let pedestals = floor
        .wiring()
        .pieces
        .iter()
        .filter(|wired| !now.admits(wired.at, Mobility::Dot) && floor.wiring().barrier_on(wired.at).is_some());
    let nearest_pedestal =
        || pedestals.filter_map(|wired| Some((steps[wired.at]?, wired.at))).min().map(|(_, cell)| cell);
    errands.into_iter().min().map(|errand| errand.cell).or_else(nearest_pedestal)
}
