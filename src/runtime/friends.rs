//! Those on Dot's side: charmed cats, the cloud that leads her, and whoever has lost something.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Creature, Friend, Intent, Mind, Mood, Who, alter};
use super::board::{Board, Position};
use super::floor::{Floor, Quarry, Wired};
use super::guiding::GuidesCourse;
use super::happenings::{Behaviour, Happening, Tell};
use super::item::{Haul, Inventory, Item};
use super::rules::RunRule;
use super::trading::Stock;
use super::trails::Legs;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{fights, guiding, inventory, moving};
use crate::catalog::{Boon, Class, Trait};

/// How far a follower lags, and a guide runs ahead.
const LEAD: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GuidesCourse>().add_systems(TakeTurn, charm_cats.in_set(TurnSystems::Charm));
}

/// A cat that carries a key stays a guardian, or the key could never be won.
fn charm_cats(
    mut commands: Commands,
    bag: Single<&Inventory>,
    (floor, board): (Res<Floor>, Res<Board>),
    actors: Actors,
) {
    if !bag.boons().any(|boon| boon == Boon::Charm) {
        return;
    }
    for cat in actors.iter_many(board.all()) {
        if let Some(kind) = cat.kind()
            && kind.has(&Trait::Feline)
            && !cat.is_friend
            && cat.key.is_none()
            && floor.sees(cat.cell(), board.dot_cell())
        {
            commands.entity(cat.entity).insert(Friend).remove::<(Intent, Quarry)>();
            alter(&mut commands, cat.entity, |mind: &mut Mind| mind.mood = Mood::Wandering);
            commands.tell(Happening::Creature(Who::Creature(kind.clone()), Behaviour::TakesDotsSide));
        }
    }
}

/// One who seeks what Dot carries asks first, and takes it only if Dot comes again at once.
pub(super) fn greet(
    In(friend): In<Entity>,
    mut commands: Commands,
    (mut turn, floor): (ResMut<Turn>, Res<Floor>),
    bag: Single<&Inventory>,
    mut friends: Query<(&Creature, &mut Mind, Has<Haul>, Has<Stock>)>,
) {
    let Ok((creature, mut mind, has_it_back, trades)) = friends.get_mut(friend) else { return };
    if trades {
        return commands.tell(Happening::Creature(Who::Creature(creature.kind.clone()), Behaviour::ShowsWares));
    }
    let seeks = creature.kind.traits.iter().find(|part| matches!(part, Trait::Seeks { .. }));
    let Some(Trait::Seeks { item, reward, points }) = seeks else { return };
    let (who, sought) = (Who::Creature(creature.guise(&mind).clone()), floor.catalog.kind_or_plain(item, Class::Loot));
    if has_it_back {
        return commands.tell(Happening::Creature(who, Behaviour::IsContent));
    }
    let Some((slot, returned)) = bag.slot_of(item).and_then(|slot| Some((slot, bag.next_dose(slot)?))) else {
        return commands.tell(Happening::Creature(who, Behaviour::Misses(sought)));
    };
    turn.refuse();
    if mind.patience == 0 {
        mind.patience = 2;
        return commands.tell(Happening::Creature(who, Behaviour::AsksFor(sought)));
    }
    commands.run(inventory::take_dose, slot);
    commands.entity(friend).insert(Haul(returned));
    commands.tell(Happening::Creature(who, Behaviour::Thanks));
    commands.run(inventory::give, Item::new(floor.catalog.kind_or_plain(reward, Class::Loot), *points));
}

pub(super) fn take_turn(
    In(friend): In<Entity>,
    mut commands: Commands,
    actors: Actors,
    pieces: Query<(&Wired, &Position)>,
    (mut legs, mut course): (Legs, ResMut<GuidesCourse>),
) {
    let Ok(friend) = actors.get(friend) else { return };
    alter(&mut commands, friend.entity, |mind: &mut Mind| mind.patience = mind.patience.saturating_sub(1));
    if !friend.has(&Trait::Guides) {
        if friend.kind().and_then(|kind| kind.sheet).is_some_and(|sheet| sheet.strength > 0) {
            follow(&mut commands, &friend, &actors, &mut legs);
        }
        return;
    }
    let dot = legs.board.dot_cell();
    let is_after_her = |foe: &Actor| foe.is_a_hunter() && legs.floor.sees(dot, foe.cell());
    let hunter = actors.iter_many(legs.board.all()).filter(is_after_her).min_by_key(|foe| foe.cell().steps_to(dot));
    let step = if let Some(hunter) = hunter {
        // A guide must never come between Dot and a hunter.
        let is_in_front = friend.cell().steps_to(hunter.cell()) < dot.steps_to(hunter.cell());
        let aside =
            legs.steps(&friend).into_iter().max_by_key(|cell| cell.steps_to(hunter.cell()) + cell.steps_to(dot));
        if is_in_front { aside } else { None }
    } else {
        let cell_of =
            |device| pieces.iter().find(|(wired, _)| wired.0.device == device).map(|(_, position)| position.0);
        let goal = course.goal(&legs.floor, dot, cell_of);
        goal.and_then(|goal| guiding::drift(friend.cell(), goal, &legs.floor, &legs.board, LEAD))
    };
    if let Some(cell) = step {
        moving::move_actor(&mut commands, friend.entity, cell);
    }
}

/// Goes for any monster that hunts near Dot, and else keeps up with her.
fn follow(commands: &mut Commands, friend: &Actor, actors: &Actors, legs: &mut Legs) {
    let (here, dot) = (friend.cell(), legs.board.dot_cell());
    let is_a_threat =
        |foe: &Actor| foe.is_a_hunter() && foe.cell().steps_to(dot) <= 2 * LEAD && legs.floor.sees(here, foe.cell());
    let goal = match actors.iter_many(legs.board.all()).filter(is_a_threat).min_by_key(|foe| foe.cell().steps_to(here))
    {
        Some(foe) if legs.floor.now().within_reach(here, foe.cell()) => {
            fights::strike(commands, friend, &foe);
            return;
        }
        Some(foe) => foe.cell(),
        None if here.steps_to(dot) <= LEAD && legs.floor.sees(here, dot) => return,
        None => dot,
    };
    let options = legs.careful_steps(friend);
    if let Some(cell) = legs.step_toward(friend, goal, &options) {
        moving::move_actor(commands, friend.entity, cell);
    }
}
