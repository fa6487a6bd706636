//! What each monster does with its turn.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Creature, Friend, Intent, Mind, Mood, alter};
use super::board::{Board, Position};
use super::fate::{Clock, Fate};
use super::happenings::{Acting, Behaviour, Happening, Tell};
use super::performances::Other;
use super::rules::{RunRule, run_rule};
use super::statuses::Statuses;
use super::trails::{Legs, Trails};
use super::turn::{TakeTurn, TurnDice, TurnSystems};
use super::{attacks, friends, moving, performances, temper};
use crate::catalog::{Attack, Kind, Marks, Occasion, Spell, Status, Trait};
use crate::grid::Cell;

/// The percent chance each turn that a sleeper who could see Dot wakes; beside her, more.
const WAKING: u32 = 15;
const WAKING_BESIDE_HER: u32 = 50;
/// The distance that the aloof and the calm keep.
const COMFORT: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trails>()
        .init_resource::<Lures>()
        .add_systems(TakeTurn, give_each_its_turn.in_set(TurnSystems::Monsters));
}

/// The friends that monsters take for Dot, this turn.
#[derive(Resource, Default)]
struct Lures(Vec<Entity>);

/// Each turn is played out in full before the next begins.
fn give_each_its_turn(
    mut commands: Commands,
    (board, mut trails, mut lures): (Res<Board>, ResMut<Trails>, ResMut<Lures>),
    creatures: Query<(Entity, &Creature)>,
) {
    trails.clear();
    lures.0.clear();
    for (entity, creature) in creatures.iter_many(board.all()) {
        if creature.kind.has(&Trait::Lures) {
            lures.0.push(entity);
        }
        commands.queue(move |world: &mut World| begin_turn(world, entity));
    }
    commands.insert_resource(Acting(None));
}

fn begin_turn(world: &mut World, creature: Entity) {
    if *world.resource::<Fate>() != Fate::Playing {
        return;
    }
    let Some(&Position(cell)) = world.get(creature) else { return };
    world.resource_mut::<Acting>().0 = Some(creature);
    world.resource_mut::<TurnDice>().hand_to(cell);
    let mut entity = world.entity_mut(creature);
    if let Some(mut mind) = entity.get_mut::<Mind>() {
        mind.cooldown = mind.cooldown.saturating_sub(1);
    }
    let loses_the_turn = entity.get_mut::<Statuses>().is_some_and(|mut statuses| {
        statuses.wear_off(Status::Steady);
        [Status::Stunned, Status::Frozen, Status::Mired].map(|status| statuses.wear_off(status)).contains(&true)
    });
    if loses_the_turn || entity.get::<Creature>().is_some_and(|creature| creature.kind.has(&Trait::Inert)) {
        return;
    }
    if entity.contains::<Friend>() {
        run_rule(world, friends::take_turn, creature);
    } else {
        run_rule(world, take_turn, creature);
    }
}

/// Waking and noticing each take the turn, so that Dot always sees trouble coming.
fn take_turn(
    In(monster): In<Entity>,
    mut commands: Commands,
    (actors, intents): (Actors, Query<&Intent>),
    (lures, clock): (Res<Lures>, Res<Clock>),
    mut legs: Legs,
) {
    let commands = &mut commands;
    let Ok(monster) = actors.get(monster) else { return };
    let (Some(kind), Some(&mind)) = (monster.kind(), monster.mind) else { return };
    if monster.quarry.is_some_and(|quarry| quarry.lies_in_wait(&legs.floor, legs.board.dot_cell())) {
        return;
    }
    if let Ok(intent) = intents.get(monster.entity) {
        return attacks::unleash(commands, &monster, intent, &legs.floor, &legs.board);
    }
    let here = monster.cell();
    let lure = actors.iter_many(&lures.0).find(|lure| legs.floor.sees(here, lure.cell()));
    let Some(quarry) = lure.or_else(|| actors.get(legs.board.dot()).ok()) else { return };
    let there = quarry.cell();
    if monster.statuses.has(Status::Afraid) {
        if let Some(cell) = legs.step_away(&monster, there) {
            walk(commands, &monster, cell, &legs);
        }
        return;
    }
    let is_veiled = quarry.statuses.has(Status::Veiled);
    let sees = !is_veiled && legs.floor.sees(here, there);
    let is_its_business = kind.guard_radius().is_none_or(|radius| there.steps_to(mind.post) <= radius + 1);
    let is_hostile = is_its_business && (mind.is_provoked || !(kind.has(&Trait::Aloof) || kind.has(&Trait::Calm)));
    let is_resting = kind.has(&Trait::Plods) && clock.0 % 2 == 1;
    let turn_to =
        |commands: &mut Commands, mood| alter(commands, monster.entity, move |mind: &mut Mind| mind.mood = mood);
    let lose_patience = |commands: &mut Commands| alter(commands, monster.entity, |mind: &mut Mind| mind.patience -= 1);

    match mind.mood {
        Mood::Hiding => {}
        Mood::Asleep if mind.patience > 0 => lose_patience(commands),
        Mood::Asleep => {
            if sees
                && !quarry.has(&Trait::Stealthy)
                && legs.dice.chance(if here.steps_to(there) == 1 { WAKING_BESIDE_HER } else { WAKING })
            {
                turn_to(commands, Mood::Wandering);
                commands.tell_at(here, Happening::Creature(monster.who(), Behaviour::Wakes));
            }
        }
        Mood::Wandering if sees && is_hostile => {
            temper::start_hunting(commands, monster.entity, kind);
            commands.run(temper::raise_the_alarm, monster.entity);
        }
        Mood::Wandering if is_resting => {}
        Mood::Wandering => {
            if let Some(cell) = wander(&monster, kind, sees, &mut legs) {
                walk(commands, &monster, cell, &legs);
            }
        }
        Mood::Fleeing => {
            if sees && let Some(cell) = legs.step_away(&monster, there) {
                walk(commands, &monster, cell, &legs);
            } else if legs.floor.now().within_reach(here, there) {
                attacks::melee(commands, &monster, &quarry);
            }
        }
        Mood::Hunting => {
            let is_keen = if kind.ambush_turns().is_some() {
                legs.floor.now().within_reach(here, there)
            } else {
                sees && is_its_business
            };
            if is_keen && !is_veiled {
                temper::start_hunting(commands, monster.entity, kind);
            } else if mind.patience == 0 || !is_its_business || is_veiled {
                return turn_to(commands, if kind.disguise.is_some() { Mood::Hiding } else { Mood::Wandering });
            } else {
                lose_patience(commands);
            }
            if keep_away(commands, &monster, &quarry, clock.0 % 2 == 0, &mut legs, &actors) {
                return;
            }
            let has_moved = hunt(commands, &monster, &quarry, is_resting, &mut legs, &actors);
            if has_moved && kind.has(&Trait::Swift) {
                commands.run(hunt_on, Pursuit { monster: monster.entity, quarry: quarry.entity });
            }
        }
    }
}

fn walk(commands: &mut Commands, monster: &Actor, to: Cell, legs: &Legs) {
    moving::move_actor(commands, monster.entity, to);
    performances::fire(commands, legs.backdrop(), monster, Occasion::Steps, Other::Cell(monster.cell()));
}

/// The turn of a shooter or a supporter that is near enough. It backs off only every other turn, so Dot can catch it.
/// Tells whether that was its whole turn.
fn keep_away(
    commands: &mut Commands,
    monster: &Actor,
    quarry: &Actor,
    may_back_off: bool,
    legs: &mut Legs,
    actors: &Actors,
) -> bool {
    let wanted =
        monster.traits().find_map(|part| if let Trait::KeepsAway { cells } = *part { Some(cells) } else { None });
    let (here, there) = (monster.cell(), quarry.cell());
    let steps = here.steps_to(there);
    let Some(wanted) =
        wanted.filter(|&wanted| !monster.is_counted_on() && steps <= wanted + 1 && legs.floor.sees(here, there))
    else {
        return false;
    };
    // A supporter with nobody left to help comes to fight, so that Dot need not chase it.
    let is_a_friend_in_need =
        |other: Actor| other.is_a_hunter() && other.cell().steps_to(here) <= 2 * wanted && !only_tends(&other);
    if only_tends(monster) && !actors.iter().any(is_a_friend_in_need) {
        return false;
    }
    let retreat = if may_back_off && steps < wanted { legs.step_away(monster, there) } else { None };
    if (steps > 1 || retreat.is_none()) && attacks::attack(commands, monster, quarry, legs, actors) {
        return true;
    }
    let needs_a_line = monster.traits().any(|part| {
        matches!(
            part,
            Trait::Reaches { .. }
                | Trait::Attack(Attack::Shoots { .. } | Attack::Casts(Spell { marks: Marks::Line, .. }))
        )
    });
    let off_the_line = |cell: Cell| cell.x.abs_diff(there.x).min(cell.y.abs_diff(there.y));
    let is_better = |&cell: &Cell| needs_a_line && off_the_line(cell) < off_the_line(here) && cell.steps_to(there) > 1;
    let step = retreat.or_else(|| legs.careful_steps(monster).into_iter().find(is_better));
    if let Some(cell) = step {
        walk(commands, monster, cell, legs);
    }
    step.is_some() || steps <= wanted
}

fn only_tends(monster: &Actor) -> bool {
    let mut attacks = monster.traits().filter_map(Trait::attack).peekable();
    attacks.peek().is_some() && attacks.all(|attack| matches!(attack, Attack::Tends { .. }))
}

struct Pursuit {
    monster: Entity,
    quarry: Entity,
}

/// The second move of one that is swift.
fn hunt_on(In(pursuit): In<Pursuit>, mut commands: Commands, actors: Actors, mut legs: Legs) {
    if let (Ok(monster), Ok(quarry)) = (actors.get(pursuit.monster), actors.get(pursuit.quarry)) {
        hunt(&mut commands, &monster, &quarry, false, &mut legs, &actors);
    }
}

/// Attacks if it can, and else closes in. Tells whether it only moved.
fn hunt(
    commands: &mut Commands,
    monster: &Actor,
    quarry: &Actor,
    is_resting: bool,
    legs: &mut Legs,
    actors: &Actors,
) -> bool {
    if attacks::attack(commands, monster, quarry, legs, actors) || is_resting {
        return false;
    }
    let (here, options) = (monster.cell(), legs.steps(monster));
    if let Some(cell) = legs.step_toward(monster, quarry.cell(), &options) {
        walk(commands, monster, cell, legs);
        return true;
    }
    let beside = here.sides().into_iter().filter(|&side| legs.floor.now().within_reach(here, side));
    let mut neighbours = actors.iter_many(beside.filter_map(|side| legs.board.actor_at(side)));
    if let Some(friend) = neighbours.find(|other| other.is_friend && other.vitals.is_some()) {
        attacks::melee(commands, monster, &friend);
    }
    false
}

fn wander(monster: &Actor, kind: &Kind, sees_dot: bool, legs: &mut Legs) -> Option<Cell> {
    let (here, dot) = (monster.cell(), legs.board.dot_cell());
    if monster.is_in_danger_at(here, &legs.floor.landscape) {
        return legs.steps(monster).into_iter().min_by_key(|&cell| monster.toll_at(cell, &legs.floor.landscape));
    }
    let is_shy = sees_dot && (kind.has(&Trait::Aloof) || kind.has(&Trait::Calm)) && !monster.is_counted_on();
    if is_shy
        && here.steps_to(dot) < COMFORT
        && let Some(cell) = legs.step_away(monster, dot)
    {
        return Some(cell);
    }
    let options = legs.careful_steps(monster);
    if kind.guard_radius().is_some_and(|radius| here.steps_to(monster.post()) > radius) {
        legs.step_toward(monster, monster.post(), &options)
    } else if is_shy {
        let follows = kind.has(&Trait::Calm) && here.steps_to(dot) > COMFORT;
        if follows { legs.step_toward(monster, dot, &options) } else { None }
    } else {
        let &first = options.first()?;
        legs.dice.chance(50).then_some(first)
    }
}
