//! Keys, buttons, levers, and the doors that they open.
//!
//! A lock has no state of its own: it yields when none of its pieces is still out there undone.

use bevy::prelude::*;

use super::Turn;
use super::creatures::Creature;
use super::decor::Decor;
use super::floor::Play;
use super::stepping::{asked, refuse};
use crate::dungeon::{Door, Emblem, LockId, LockSet, Setting};
use crate::events::{Cue, Tone};
use crate::grid::Cell;
use crate::source::{counted, listed};

/// On decor or a creature, it holds that key. Alone, it is the key lying there.
#[derive(Component, Clone, Copy)]
pub(crate) struct HoldsKey(pub LockId);

/// Dot's keys. They are not items, so nothing can drop, steal or spend them.
#[derive(Component, Default)]
pub(crate) struct KeyRing(pub Vec<LockId>);

#[derive(Component, Clone, Copy)]
pub(crate) struct Button {
    pub lock: LockId,
    pub emblem: Emblem,
    /// Its place in a sequence.
    pub turn: Option<usize>,
    pub is_pressed: bool,
}

#[derive(Component, Clone, Copy)]
pub(crate) struct Lever {
    pub lock: LockId,
    pub emblem: Emblem,
    pub setting: Setting,
    pub answer: Setting,
}

fn buttons(world: &World, lock: LockId) -> impl Iterator<Item = (Entity, &Button)> {
    world.each::<Button>().filter(move |(_, button)| button.lock == lock)
}

fn levers(world: &World, lock: LockId) -> impl Iterator<Item = (Entity, &Lever)> {
    world.each::<Lever>().filter(move |(_, lever)| lever.lock == lock)
}

/// The pieces that Dot could do next for a lock: of a sequence, only the next button.
pub(super) fn next_pieces(world: &World, lock: LockId) -> Vec<Entity> {
    let unpressed = || buttons(world, lock).filter(|(_, button)| !button.is_pressed);
    let next_turn = unpressed().filter_map(|(_, button)| button.turn).min();
    let buttons =
        unpressed().filter(|(_, button)| button.turn.is_none() || button.turn == next_turn).map(|(entity, _)| entity);
    let levers = levers(world, lock).filter(|(_, lever)| lever.setting != lever.answer).map(|(entity, _)| entity);
    let keys = world.each::<HoldsKey>().filter(|(_, key)| key.0 == lock).map(|(entity, _)| entity);
    keys.chain(buttons).chain(levers).collect()
}

pub(super) fn yields(world: &World, lock: LockId) -> bool {
    next_pieces(world, lock).is_empty()
}

/// What a lock still wants, in a player's words; nothing if it yields.
pub(crate) fn wants(world: &World, lock: LockId) -> Option<String> {
    let (mark, colour) = (lock.mark(), lock.colour());
    let mut wants = Vec::new();
    match world.each::<HoldsKey>().filter(|(_, key)| key.0 == lock).map(|(holder, _)| holder).collect::<Vec<_>>()[..] {
        [] => {}
        [holder] if world.has::<Creature>(holder) => wants.push(format!("the {mark} key, which a guardian carries")),
        [holder] if world.has::<Decor>(holder) => wants.push(format!("the {mark} key, which is hidden in something")),
        [_] => wants.push(format!("the {mark} key")),
        ref holders => wants.push(format!("{} more {mark} keys", holders.len())),
    }
    for (is_sequence, how) in [(false, "pressed"), (true, "pressed in the order of an inscription")] {
        let group: Vec<&Button> = buttons(world, lock)
            .map(|(_, button)| button)
            .filter(|button| button.turn.is_some() == is_sequence)
            .collect();
        let done = group.iter().filter(|button| button.is_pressed).count();
        if done < group.len() {
            wants.push(format!("{} {how} ({done} so far)", counted(group.len(), &format!("{colour} button"))));
        }
    }
    if levers(world, lock).any(|(_, lever)| lever.setting != lever.answer) {
        wants.push(format!(
            "{} set as the inscriptions say",
            counted(levers(world, lock).count(), &format!("{colour} lever"))
        ));
    }
    (!wants.is_empty()).then(|| listed(&wants))
}

pub(super) fn try_door(world: &mut World, lock: LockId, from: Cell, to: Cell) {
    if let Some(wants) = wants(world, lock) {
        world.write_message(Cue::Refusal);
        return world.say(Tone::Lore, format!("The {} door is locked. It wants {wants}.", lock.mark()));
    }
    world.set_door(from, to, Door::Open);
    world.resource_mut::<Turn>().is_spent = true;
    world.write_message(Cue::Gate);
    world.say(Tone::Good, format!("The {} door unlocks.", lock.mark()));
    let is_used_up = world.dungeon().passages.iter().all(|passage| passage.lock() != Some(lock));
    if let Some(mut ring) = world.get_mut::<KeyRing>(world.dot()).filter(|_| is_used_up) {
        ring.0.retain(|&key| key != lock);
    }
}

/// Moves the key that a thing holds, if any, to Dot's ring.
pub(super) fn take_key_from(world: &mut World, holder: Entity) -> bool {
    let Some(HoldsKey(lock)) = world.entity_mut(holder).take::<HoldsKey>() else { return false };
    if let Some(mut ring) = world.get_mut::<KeyRing>(world.dot()) {
        ring.0.push(lock);
    }
    world.write_message(Cue::Key);
    world.resource_mut::<super::Story>().found += 1;
    world.say(Tone::Good, format!("Dot finds the {} key!", lock.mark()));
    true
}

pub(super) fn take_keys(world: &mut World) {
    for key in world.those_at::<HoldsKey>(world.dot_cell()) {
        if !world.has::<Decor>(key) {
            take_key_from(world, key);
            world.take_away(key);
        }
    }
}

pub(super) fn press_button(world: &mut World) {
    for entity in world.those_at::<Button>(world.dot_cell()) {
        let Some(&Button { lock, emblem, is_pressed: false, .. }) = world.get::<Button>(entity) else { continue };
        if next_pieces(world, lock).contains(&entity) {
            world.write_message(Cue::Switch);
            set_pressed(world, entity, true);
            let (done, all) =
                (buttons(world, lock).filter(|(_, button)| button.is_pressed).count(), buttons(world, lock).count());
            world.say(Tone::Good, format!("The {} button sinks with a click: {done} of {all}.", emblem.name()));
            open_by_itself(world, lock);
        } else {
            let sequence: Vec<Entity> =
                buttons(world, lock).filter(|(_, button)| button.turn.is_some()).map(|(entity, _)| entity).collect();
            world.write_message(Cue::Refusal);
            sequence.into_iter().for_each(|button| set_pressed(world, button, false));
            world.say(Tone::Bad, format!("The {} button is not the next. They all spring back up.", emblem.name()));
        }
    }
}

fn set_pressed(world: &mut World, button: Entity, is_pressed: bool) {
    if let Some(mut button) = world.get_mut::<Button>(button) {
        button.is_pressed = is_pressed;
    }
}

/// Once all the levers of a lock are right they stick, so a solved puzzle stays solved.
pub(super) fn pull_lever(world: &mut World) {
    for entity in asked::<Lever>(world) {
        let Some(&lever) = world.get::<Lever>(entity) else { continue };
        let is_stuck = levers(world, lever.lock).all(|(_, lever)| lever.setting == lever.answer);
        refuse(world, !is_stuck);
        if is_stuck {
            return world.say(Tone::Plain, "The lever has done its work, and won't move.");
        }
        world.write_message(Cue::Switch);
        let setting = lever.setting.next();
        world.entity_mut(entity).insert(Lever { setting, ..lever });
        world.say(Tone::Plain, format!("Dot pulls the {} lever to the {}.", lever.emblem.name(), setting.name()));
        open_by_itself(world, lever.lock);
    }
}

fn open_by_itself(world: &mut World, lock: LockId) {
    if !yields(world, lock) {
        return;
    }
    let doors: Vec<_> =
        world.dungeon().passages.iter().filter(|passage| passage.lock() == Some(lock)).copied().collect();
    for door in doors {
        world.set_door(door.from, door.to, Door::Open);
    }
    world.write_message(Cue::Gate);
    world.say(Tone::Good, format!("With a long rumble, the {} door swings open.", lock.mark()));
}

/// The locks for which Dot has all that they want.
pub(super) fn yielding(world: &World) -> LockSet {
    world.dungeon().locks().filter(|&lock| yields(world, lock)).fold(LockSet::NONE, LockSet::with)
}
