//! Monsters' spells, and their tending of each other.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::Board;
use super::circumstances::Backdrop;
use super::happenings::{Behaviour, Happening, Origin, Tell};
use super::performances::{Other, Performance};
use crate::catalog::{Act, Condition, Kind, Marks, Spell};
use crate::grid::{Cell, Region};

/// None if the target is not where that spell can get at it.
pub(super) fn cells_to_mark(
    spell: &Spell,
    here: Cell,
    target: Cell,
    Backdrop { floor, board }: Backdrop,
) -> Option<Vec<Cell>> {
    let (now, steps, aim) = (floor.now(), here.steps_to(target), here.heading_to(target)?);
    let is_in_range = steps <= spell.range && now.can_lob(here, target);
    let near = |radius, is_marked: &dyn Fn(Cell) -> bool| {
        let square = Region::around([target]).grown(radius).cells();
        let is_open = |cell| now.dungeon.layout.owner(cell).is_some() && now.can_lob(target, cell);
        is_in_range.then(|| square.filter(|&cell| cell != here && is_marked(cell) && is_open(cell)).collect())
    };
    let flanks = [aim.turned_right(), aim.turned_right().opposite()].map(|side| target.step(side));
    match spell.marks {
        Marks::Line => {
            let line = now.flight(here, aim, spell.range);
            (steps > 1 && is_first_on(&line, target, board)).then_some(line)
        }
        Marks::Spot => near(0, &|_| true),
        Marks::Across => near(1, &|cell| cell == target || flanks.contains(&cell)),
        Marks::Noose => near(1, &|cell| cell != target),
        Marks::Chequer => near(2, &|cell| cell.steps_to(target) % 2 == 0),
        Marks::Ring => {
            let ring: Vec<Cell> = now.splash(here, spell.range).into_iter().filter(|&cell| cell != here).collect();
            ring.contains(&target).then_some(ring)
        }
    }
}

pub(super) fn cast(commands: &mut Commands, monster: &Actor, kind: &Arc<Kind>, spell: &Spell, cells: &[Cell]) {
    commands.tell_at(monster.cell(), Happening::Burst { cells: cells.to_vec() });
    let performance = Performance::new(&spell.acts, Origin::Rule(kind.clone()), monster, Other::Nobody);
    commands.trigger(Performance { cells: cells.to_vec(), ..performance });
}

/// Tells whether it found a patient. One that the proof counts on gets no help, so that Dot can always beat it.
pub(super) fn tend(
    commands: &mut Commands,
    tender: &Actor,
    range: u32,
    acts: &[Act],
    given: &[Condition],
    backdrop: Backdrop,
    actors: &Actors,
) -> bool {
    let here = tender.cell();
    let is_a_patient = |other: &Actor| {
        other.entity != tender.entity
            && other.is_a_hunter()
            && !other.is_counted_on()
            && other.cell().steps_to(here) <= range
            && backdrop.all_hold(given, tender, Some(other))
            && backdrop.floor.sees(here, other.cell())
    };
    let patients = actors.iter_many(backdrop.board.all()).filter(is_a_patient);
    let patient = patients.min_by_key(|other| other.cell().steps_to(backdrop.board.dot_cell()));
    let Some((patient, kind)) = patient.zip(tender.kind()) else { return false };
    commands.tell_at(here, Happening::Creature(tender.who(), Behaviour::Tends));
    commands.tell_at(here, Happening::Flew { to: patient.cell() });
    commands.trigger(Performance::new(acts, Origin::Rule(kind.clone()), tender, Other::Creature(&patient)));
    true
}

pub(super) fn is_first_on(line: &[Cell], target: Cell, board: &Board) -> bool {
    line.iter().find(|&&cell| board.actor_at(cell).is_some()) == Some(&target)
}
