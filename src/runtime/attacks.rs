//! How monsters attack. A heavy attack marks its cells a turn ahead, and then can't miss whoever is on them.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Creature, Intent, Mind, Threat, alter, inflict, spawn_creature};
use super::board::Board;
use super::effects::Application;
use super::fights::Blow;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Origin, Tell};
use super::rules::RunRule;
use super::trails::{FARTHEST_GOAL, Legs};
use super::turn::TurnDice;
use super::{effects, fights, moving, temper};
use crate::catalog::{Attack, Class, Status, Trait};
use crate::grid::{Cell, Direction};

/// Turns that a charger stays stunned after running into something solid.
const CRASH: u32 = 3;
const CHARGE_DAMAGE: u32 = 2;

/// Tells whether it found something to do.
pub(super) fn attack(
    commands: &mut Commands,
    monster: &Actor,
    quarry: &Actor,
    legs: &mut Legs,
    actors: &Actors,
) -> bool {
    let (here, there) = (monster.cell(), quarry.cell());
    let Some(kind) = monster.kind() else { return false };
    let is_beside = legs.floor.now().within_reach(here, there);
    let attacks =
        || kind.traits.iter().filter_map(|part| if let Trait::Attack(attack) = part { Some(attack) } else { None });
    if !is_beside && (attacks().next().is_none() || !legs.floor.sees(here, there)) {
        return false;
    }
    let is_ready = monster.mind.is_some_and(|mind| mind.cooldown == 0);
    for attack in attacks() {
        let intent = match *attack {
            Attack::Summons { ref kind, every, most } => {
                if is_ready && summon(commands, monster, kind, most, legs, actors) {
                    alter(commands, monster.entity, move |mind: &mut Mind| mind.cooldown = every.max(2));
                    return true;
                }
                None
            }
            Attack::Shoots { range } if !is_beside => shot(here, there, range, legs),
            Attack::Charges { range } if is_ready => charge(monster, there, range, legs),
            Attack::Smashes if is_beside => {
                Some(Intent { threat: Threat::Smash, cells: legs.floor.around(here).collect() })
            }
            Attack::Shoots { .. } | Attack::Charges { .. } | Attack::Smashes => None,
        };
        if let Some(intent) = intent {
            commands.tell_at(here, Happening::Creature(monster.who(), Behaviour::Threatens(intent.threat)));
            commands.entity(monster.entity).insert(intent);
            return true;
        }
    }
    if is_beside {
        melee(commands, monster, quarry, &mut legs.dice);
    }
    is_beside
}

fn heading(from: Cell, target: Cell) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| from.step(direction).steps_to(target) < from.steps_to(target))
}

fn is_first_on(line: &[Cell], target: Cell, board: &Board) -> bool {
    line.iter().find(|&&cell| board.actor_at(cell).is_some()) == Some(&target)
}

fn shot(from: Cell, target: Cell, range: u32, legs: &Legs) -> Option<Intent> {
    let cells = legs.floor.now().flight(from, heading(from, target)?, range);
    is_first_on(&cells, target, &legs.board).then_some(Intent { threat: Threat::Shot, cells })
}

fn charge(monster: &Actor, target: Cell, range: u32, legs: &Legs) -> Option<Intent> {
    let mut cells = legs.floor.now().straight_walk(monster.cell(), heading(monster.cell(), target)?, range);
    cells.truncate(cells.iter().take_while(|&&cell| monster.may_be_at(cell, &legs.floor.dungeon)).count());
    let threat = if cells.len() < range as usize { Threat::ChargeAndCrash } else { Threat::Charge };
    is_first_on(&cells, target, &legs.board).then_some(Intent { threat, cells })
}

pub(super) fn melee(commands: &mut Commands, monster: &Actor, victim: &Actor, dice: &mut TurnDice) {
    if fights::strike(commands, monster, victim, dice) {
        for part in monster.kind().iter().flat_map(|kind| &kind.traits) {
            let Trait::OnHit { effect, points } = part else { continue };
            let (effect, source, target) = (effect.clone(), monster.entity, victim.entity);
            commands.run(
                effects::apply,
                Application { effect, points: *points, origin: Origin::Blow, source, target, aim: None },
            );
        }
    }
    // One that closes in and strikes in the same turn, or that hides again at once, could do this for ever.
    // If the proof counts on it, it stands its ground, since Dot must be able to catch it.
    let is_elusive = monster.has(&Trait::Swift) || monster.kind().is_some_and(|kind| kind.ambush_turns().is_some());
    if monster.has(&Trait::StepsBack) && !(is_elusive && monster.is_counted_on()) {
        commands.run(step_back, Retreat { monster: monster.entity, from: victim.cell() });
    }
}

struct Retreat {
    monster: Entity,
    from: Cell,
}

fn step_back(In(Retreat { monster, from }): In<Retreat>, mut commands: Commands, actors: Actors, mut legs: Legs) {
    if let Some(cell) = actors.get(monster).ok().and_then(|monster| legs.step_away(&monster, from)) {
        moving::move_actor(&mut commands, monster, cell);
    }
}

/// Tells whether it could.
fn summon(commands: &mut Commands, summoner: &Actor, name: &str, most: u32, legs: &mut Legs, actors: &Actors) -> bool {
    let (here, catalog) = (summoner.cell(), &legs.floor.catalog);
    let kind = catalog.kind_or_plain(name, Class::Monster);
    let is_one_of_them = |other: &Actor| {
        other.kind().is_some_and(|other| other.name == kind.name) && other.cell().steps_to(here) <= FARTHEST_GOAL as u32
    };
    let Some(cell) = legs.floor.vacancy_beside(here, legs.dice.directions(), &legs.board) else { return false };
    if actors.iter().filter(is_one_of_them).count() >= most as usize {
        return false;
    }
    commands.tell_at(here, Happening::Creature(summoner.who(), Behaviour::Summons(kind.clone())));
    let minion = spawn_creature(commands, Creature::new(kind.clone(), catalog), cell, false);
    temper::start_hunting(commands, minion, &kind);
    moving::appear(commands, minion);
    true
}

/// Carries out the heavy attack that it has threatened.
pub(super) fn unleash(commands: &mut Commands, monster: &Actor, intent: &Intent, board: &Board) {
    commands.entity(monster.entity).remove::<Intent>();
    let (here, Intent { threat, cells }) = (monster.cell(), intent);
    let strike = |commands: &mut Commands, defender, extra| {
        commands.run(fights::land_blow, Blow { attacker: monster.entity, defender, threat: Some(*threat), extra });
    };
    let mut in_the_way = cells.iter().filter_map(|&cell| board.actor_at(cell));
    match threat {
        Threat::Smash => {
            commands.tell_at(here, Happening::Burst { cells: cells.clone() });
            for victim in in_the_way {
                strike(commands, victim, 0);
            }
        }
        Threat::Shot => {
            let victim = in_the_way.next();
            let to = victim.map(|victim| board.cell_of(victim)).or(cells.last().copied()).unwrap_or(here);
            commands.tell_at(here, Happening::Flew { to });
            if let Some(victim) = victim {
                strike(commands, victim, 0);
            }
        }
        Threat::Charge | Threat::ChargeAndCrash => {
            alter(commands, monster.entity, |mind: &mut Mind| mind.cooldown = 2);
            if let Some(victim) = in_the_way.next() {
                strike(commands, victim, CHARGE_DAMAGE);
            } else if *threat == Threat::ChargeAndCrash {
                inflict(commands, monster.entity, Status::Stunned, CRASH);
                commands.tell_at(here, Happening::Creature(monster.who(), Behaviour::Crashes));
            }
            let cells = cells.iter().copied().take_while(|&cell| board.actor_at(cell).is_none()).collect();
            commands.run(run_along, Dash { monster: monster.entity, cells });
        }
    }
}

struct Dash {
    monster: Entity,
    cells: Vec<Cell>,
}

/// What it rammed may have split into its way.
fn run_along(In(Dash { monster, cells }): In<Dash>, mut commands: Commands, floor: Res<Floor>, board: Res<Board>) {
    if let Some(end) = cells.into_iter().take_while(|&cell| floor.is_vacant(cell, &board)).last() {
        moving::move_actor(&mut commands, monster, end);
    }
}
