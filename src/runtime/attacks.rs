//! How monsters attack. A heavy attack marks its cells a turn ahead, and then can't miss whoever is on them.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Creature, Intent, Mind, Threat, alter, inflict, spawn_minion};
use super::board::Board;
use super::fights::Blow;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use super::rules::RunRule;
use super::surroundings::Surroundings;
use super::trails::{FARTHEST_GOAL, Legs};
use super::tricks::Trick;
use super::{blows, bosses, casting, fights, hurling, moving, performances, temper};
use crate::catalog::{Attack, Class, Occasion, Status, Trait};
use crate::grid::Cell;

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
    let count = kind.attacks().count();
    if count > 0 && (is_beside || legs.floor.sees(here, there)) {
        // A boss has many, and would else only ever use the first.
        let first = if monster.boss.is_some() { legs.dice.roll(0..=count as u32 - 1) as usize } else { 0 };
        let mut attacks = kind.attacks().enumerate().cycle().skip(first).take(count);
        if attacks.any(|(index, attack)| try_attack(commands, monster, index, attack, there, legs, actors)) {
            return true;
        }
    }
    let reaches = blows::reaches(monster, quarry, legs.backdrop());
    if reaches {
        melee(commands, monster, quarry);
    }
    reaches
}

fn try_attack(
    commands: &mut Commands,
    monster: &Actor,
    index: usize,
    attack: &Attack,
    there: Cell,
    legs: &mut Legs,
    actors: &Actors,
) -> bool {
    let (here, is_ready) = (monster.cell(), monster.mind.is_some_and(|mind| mind.cooldown == 0));
    let is_beside = legs.floor.now().within_reach(here, there);
    let rest = |commands: &mut Commands, every: u32| {
        alter(commands, monster.entity, move |mind: &mut Mind| mind.cooldown = every.max(2))
    };
    let intent = match *attack {
        Attack::Summons { ref kind, every, most } if is_ready => {
            let has_summoned = summon(commands, monster, kind, most, legs, actors);
            if has_summoned {
                rest(commands, every);
            }
            return has_summoned;
        }
        Attack::Tends { range, every, ref acts, ref given } if is_ready => {
            let has_tended = casting::tend(commands, monster, range, acts, given, legs.backdrop(), actors);
            if has_tended {
                rest(commands, every);
            }
            return has_tended;
        }
        Attack::Casts(ref spell) if is_ready => casting::cells_to_mark(spell, here, there, legs.backdrop())
            .map(|cells| Intent { threat: Threat::Spell(index), cells })
            .inspect(|_| rest(commands, spell.every)),
        Attack::Shoots { range } if !is_beside => shot(here, there, range, legs),
        Attack::Charges { range } if is_ready && !monster.statuses.has(Status::Held) => {
            charge(monster, there, range, legs)
        }
        Attack::Smashes if is_beside => {
            Some(Intent { threat: Threat::Smash, cells: legs.floor.around(here).collect() })
        }
        Attack::Summons { .. }
        | Attack::Tends { .. }
        | Attack::Casts(_)
        | Attack::Shoots { .. }
        | Attack::Charges { .. }
        | Attack::Smashes => None,
    };
    let Some(intent) = intent else { return false };
    commands.tell_at(here, Happening::Creature(monster.who(), Behaviour::Threatens(intent.threat)));
    commands.entity(monster.entity).insert(intent);
    true
}

fn shot(from: Cell, target: Cell, range: u32, legs: &Legs) -> Option<Intent> {
    let cells = legs.floor.now().flight(from, from.heading_to(target)?, range);
    casting::is_first_on(&cells, target, &legs.board).then_some(Intent { threat: Threat::Shot, cells })
}

fn charge(monster: &Actor, target: Cell, range: u32, legs: &Legs) -> Option<Intent> {
    let mut cells = legs.floor.now().straight_walk(
        monster.cell(),
        monster.cell().heading_to(target)?,
        range,
        monster.mobility_in_a_line(),
    );
    cells.truncate(cells.iter().take_while(|&&cell| monster.may_be_at(cell, legs.floor.now())).count());
    let threat = if cells.len() < range as usize { Threat::ChargeAndCrash } else { Threat::Charge };
    casting::is_first_on(&cells, target, &legs.board).then_some(Intent { threat, cells })
}

pub(super) fn melee(commands: &mut Commands, monster: &Actor, victim: &Actor) {
    fights::strike(commands, monster, victim);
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
    if summoner.mind.is_some_and(|mind| mind.is_minion) || actors.iter().filter(is_one_of_them).count() >= most as usize
    {
        return false;
    }
    commands.tell_at(here, Happening::Creature(summoner.who(), Behaviour::Summons(kind.clone())));
    let minion = spawn_minion(commands, Creature::new(kind.clone(), catalog), cell);
    temper::start_hunting(commands, minion, &kind);
    moving::appear(commands, minion);
    true
}

/// Carries out the heavy attack that it has threatened.
pub(super) fn unleash(commands: &mut Commands, monster: &Actor, intent: &Intent, floor: &Floor, board: &Board) {
    commands.entity(monster.entity).remove::<Intent>();
    let (here, Intent { threat, cells }) = (monster.cell(), intent);
    let strike = |commands: &mut Commands, defender, extra| {
        commands.run(fights::land_blow, Blow { attacker: monster.entity, defender, threat: Some(*threat), extra });
    };
    let mut in_the_way = cells.iter().filter_map(|&cell| board.actor_at(cell));
    match threat {
        Threat::Spell(index) => {
            if let Some((kind, spell)) = monster.kind().and_then(|kind| Some((kind, kind.spell(*index)?))) {
                casting::cast(commands, monster, kind, spell, cells);
            }
        }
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
            fights::bring_elements(commands, monster, to);
        }
        Threat::Charge | Threat::ChargeAndCrash => {
            alter(commands, monster.entity, |mind: &mut Mind| mind.cooldown = 2);
            // A web, flames or a bridge that has gone end it early.
            let is_borne = |&cell: &Cell| floor.now().admits(cell, monster.mobility_in_a_line());
            let mut run: Vec<Cell> =
                cells.iter().copied().take_while(|&cell| board.actor_at(cell).is_none()).take_while(is_borne).collect();
            let snare = run.iter().position(|&cell| floor.catches(monster, cell));
            run.truncate(snare.map_or(run.len(), |snare| snare + 1));
            let (end, direction) =
                (run.last().copied().unwrap_or(here), cells.first().and_then(|&first| here.direction_to(first)));
            let is_cut_short = *threat == Threat::ChargeAndCrash || run.len() < cells.len();
            let brink = direction
                .filter(|_| is_cut_short && snare.is_none())
                .and_then(|direction| floor.brink(monster, end, direction, board));
            let (victim, is_stopped) =
                (cells.get(run.len()).and_then(|&next| board.actor_at(next)), snare.is_some() || brink.is_some());
            if let Some(victim) = victim.filter(|_| !is_stopped) {
                strike(commands, victim, CHARGE_DAMAGE);
            }
            commands.run(run_along, Dash { monster: monster.entity, cells: run });
            if victim.is_none() && is_cut_short && !is_stopped {
                commands.run(crash, monster.entity);
            }
            if let Some(terrain) = brink {
                commands.run(hurling::go_over, (monster.entity, terrain));
            }
        }
    }
}

fn crash(In(monster): In<Entity>, mut commands: Commands, around: Surroundings) {
    if let Ok(monster) = around.actors.get(monster)
        && !bosses::shrugs_off(&mut commands, &monster, Trick::Crash)
    {
        inflict(&mut commands, monster.entity, Status::Stunned, CRASH);
        commands.tell_at(monster.cell(), Happening::Creature(monster.who(), Behaviour::Crashes));
        performances::witness(&mut commands, &around, Occasion::Slams, &monster);
    }
}

struct Dash {
    monster: Entity,
    cells: Vec<Cell>,
}

/// What it rammed may have split into its way.
fn run_along(In(Dash { monster, cells }): In<Dash>, mut commands: Commands, board: Res<Board>) {
    if let Some(end) = cells.into_iter().take_while(|&cell| board.actor_at(cell).is_none()).last() {
        moving::move_actor(&mut commands, monster, end);
    }
}
