//! What effects do, whoever causes them: items, pains and bites.
//!
//! Whatever moves somebody takes them only where they could have walked, so no effect undoes the proof.

use bevy::prelude::*;

use super::actors::{Actor, Creature, Friend, Intent, Mind, Mood, Who, alter, inflict, spawn_minion};
use super::fate::{Killer, Peaceful};
use super::happenings::{Affected, Happening, Origin, Tell, Upshot};
use super::harm::{Harm, HarmCause};
use super::hurling::Hurl;
use super::item::Haul;
use super::performances::Application;
use super::rules::RunRule;
use super::statuses::Statuses;
use super::surroundings::Surroundings;
use super::talents::Talents;
use super::trails::FARTHEST_GOAL;
use super::tricks::Trick;
use super::turn::TurnDice;
use super::vitals::Vitals;
use super::{blows, bosses, fights, harm, hurling, inventory, moving, sight, temper};
use crate::catalog::{Class, Effect, Stat, Status, Trait};
use crate::dungeon::Mobility;
use crate::grid::{Cell, Direction};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|call: On<Application>, mut commands: Commands| commands.run(apply, call.event().clone()));
}

/// A rule calls up no creature while this many of its kind are near.
const MOST_CALLED: usize = 3;

pub(super) fn apply(
    In(application): In<Application>,
    mut commands: Commands,
    around: Surroundings,
    (mut dice, peaceful): (ResMut<TurnDice>, Option<Res<Peaceful>>),
) {
    if !around.would_work(&application) {
        return;
    }
    let Application { ref effect, points, ref origin, .. } = application;
    let (Ok(source), target) = (around.actors.get(application.source), around.actors.get(application.target).ok())
    else {
        return;
    };
    let (at, who) = (around.board.cell_of(application.target), target.as_ref().map(Actor::who));
    let tell = |commands: &mut Commands, upshot| {
        let (effect, origin) = (effect.clone(), origin.clone());
        let affected = Affected { effect, origin, source: source.who(), target: who.clone(), points, upshot };
        commands.tell_at(at, Happening::Affected(affected));
    };
    let bring_to = |commands: &mut Commands, stat: Stat, value: u32| {
        tell(commands, Upshot::Now(value));
        alter(commands, application.target, move |vitals: &mut Vitals| vitals.bring_to(stat, value));
    };
    let commands = &mut commands;
    // The only target that is no actor is spikes, and all that works on those is blunting.
    let Some(target) = target else {
        tell(commands, Upshot::AsMeant);
        return inflict(commands, application.target, Status::Blunted, points);
    };
    if is_a_trick(effect)
        && target.entity != source.entity
        && bosses::shrugs_off(commands, &target, Trick::from(origin))
    {
        return;
    }
    let stat = |stat| target.vitals.map_or(0, |vitals| vitals.get(stat));

    match *effect {
        Effect::Damage => {
            tell(commands, Upshot::AsMeant);
            let cause = match origin {
                Origin::Rule(kind) | Origin::Item(kind) | Origin::Pain { pain: kind, .. } => {
                    HarmCause::Other(Killer::Kind(kind.clone()))
                }
                Origin::Blow => HarmCause::Blow(source.entity),
            };
            commands.run(harm::hurt, Harm { victim: target.entity, points, cause });
        }
        Effect::Mend => {
            bring_to(commands, Stat::Health, stat(Stat::Health).saturating_add(points).min(target.sheet().full_health))
        }
        Effect::Strike => fights::strike(commands, &source, &target),
        Effect::Recharge => {
            tell(commands, Upshot::Now(target.talents.map_or(0, |talents| talents.cooldown.saturating_sub(points))));
            alter(commands, target.entity, move |talents: &mut Talents| {
                talents.cooldown = talents.cooldown.saturating_sub(points)
            });
        }
        Effect::Earn => {
            tell(commands, Upshot::AsMeant);
            alter(commands, target.entity, move |talents: &mut Talents| {
                talents.embers = talents.embers.saturating_add(points)
            });
        }
        Effect::Bring(_) | Effect::Spill(_) => {}
        Effect::Raise(which) => bring_to(commands, which, stat(which).saturating_add(points)),
        // With no Strength Dot could never beat a guardian, and only harm may kill.
        Effect::Lower(which) => {
            bring_to(commands, which, stat(which).saturating_sub(points).max((which != Stat::Speed).into()))
        }
        Effect::Inflict(_) if target.is_dot() && peaceful.is_some() => {}
        Effect::Inflict(status) => {
            tell(commands, Upshot::AsMeant);
            inflict(commands, target.entity, status, points);
        }
        Effect::Cure(status) => {
            tell(commands, Upshot::AsMeant);
            alter(commands, target.entity, move |statuses: &mut Statuses| statuses.cure(status));
        }
        Effect::Sleep => {
            tell(commands, Upshot::AsMeant);
            commands.entity(target.entity).remove::<Intent>();
            alter(commands, target.entity, move |mind: &mut Mind| (mind.mood, mind.patience) = (Mood::Asleep, points));
        }
        Effect::Shove | Effect::Pull => {
            if let Some(direction) =
                application.aim.map(|away| if *effect == Effect::Pull { away.opposite() } else { away })
            {
                let hurl = Hurl { actor: target.entity, direction, cells: points };
                tell(commands, Upshot::AsMeant);
                commands.run(hurling::hurl, hurl);
            }
        }
        Effect::Swap => {
            tell(commands, Upshot::AsMeant);
            if !target.is_dot() {
                inflict(commands, target.entity, Status::Stunned, 1);
            }
            moving::swap_places(commands, &target, &source);
        }
        Effect::Leap => {
            if let Some(landing) = around.landing(&target, &application) {
                tell(commands, Upshot::AsMeant);
                moving::move_actor(commands, target.entity, landing);
            }
        }
        Effect::Release(ref name) => {
            let Some(cell) = around.floor.vacancy_beside(at, dice.directions(), &around.board) else { return };
            let catalog = &around.floor.catalog;
            let creature = Creature::new(catalog.kind_or_plain(name, Class::Friend), catalog);
            tell(commands, Upshot::Released(Who::Creature(creature.disguise.clone().unwrap_or(creature.kind.clone()))));
            let kind = creature.kind.clone();
            let called = spawn_minion(commands, creature, cell);
            if source.is_foe() {
                temper::start_hunting(commands, called, &kind);
            } else {
                commands.entity(called).insert(Friend);
            }
            moving::appear(commands, called);
        }
        Effect::Chart => {
            tell(commands, Upshot::AsMeant);
            commands.run_system_cached(sight::learn_the_floor);
        }
        Effect::Steal => {
            let Ok(bag) = around.bags.get(target.entity) else { return };
            let nth = dice.roll(0..=bag.items().count() as u32 - 1) as usize;
            let Some((slot, _)) = bag.items().nth(nth) else { return };
            let Some(haul) = bag.next_dose(slot) else { return };
            commands.run(inventory::take_dose, slot);
            tell(commands, Upshot::Took(haul.clone()));
            commands.entity(source.entity).insert(Haul(haul));
            if !source.is_counted_on() {
                alter(commands, source.entity, |mind: &mut Mind| mind.mood = Mood::Fleeing);
            }
        }
    }
}

fn is_a_trick(effect: &Effect) -> bool {
    matches!(effect, Effect::Shove | Effect::Pull | Effect::Swap | Effect::Sleep | Effect::Inflict(Status::Afraid))
        || matches!(effect, Effect::Inflict(status) if status.keeps_in_place())
}

impl Surroundings<'_, '_> {
    /// Whether it would do anything.
    pub fn would_work(&self, application: &Application) -> bool {
        let Ok(source) = self.actors.get(application.source) else { return false };
        let Ok(target) = self.actors.get(application.target) else {
            return application.effect == Effect::Inflict(Status::Blunted) && self.spikes.are(application.target);
        };
        // Whatever the proof counts on can always be beaten.
        let may_be_helped = !target.is_counted_on();
        match application.effect {
            _ if target.vitals.is_some() && !target.is_alive() && !matches!(application.effect, Effect::Release(_)) => {
                false
            }
            Effect::Mend => may_be_helped && target.sheet().health < target.sheet().full_health,
            Effect::Inflict(Status::Shielded) => may_be_helped && target.is_alive(),
            Effect::Inflict(Status::Afraid) => target.is_foe(),
            Effect::Inflict(Status::Veiled) | Effect::Earn => target.is_dot(),
            Effect::Inflict(Status::Stunned) => target.is_alive() && !target.statuses.has(Status::Steady),
            Effect::Recharge => target.talents.is_some_and(|talents| talents.cooldown > 0),
            Effect::Strike => target.is_alive() && blows::reaches(&source, &target, self.backdrop()),
            Effect::Pull => application.aim.is_some() && application.points > 0,
            Effect::Bring(_) | Effect::Spill(_) => false,
            Effect::Damage | Effect::Raise(_) | Effect::Lower(_) => target.vitals.is_some(),
            Effect::Inflict(Status::Blunted) => target.edge().is_some(),
            Effect::Inflict(_) => target.vitals.is_some(),
            Effect::Cure(status) => target.statuses.has(status),
            Effect::Sleep => target.is_foe() && !target.is(Mood::Hiding) && !target.has(&Trait::Inert),
            Effect::Shove => application.aim.is_some(),
            Effect::Swap => source.is_alive() && self.may_swap(&source, &target, application),
            Effect::Leap => self.landing(&target, application).is_some(),
            Effect::Release(ref name) => {
                let is_one_of_them = |other: &Actor| {
                    other.kind().is_some_and(|kind| kind.name.eq_ignore_ascii_case(name))
                        && other.cell().steps_to(target.cell()) <= FARTHEST_GOAL as u32
                };
                let are_enough = matches!(application.origin, Origin::Rule(_))
                    && self.actors.iter().filter(is_one_of_them).count() >= MOST_CALLED;
                !are_enough
                    && source.mind.is_none_or(|mind| !mind.is_minion)
                    && self.floor.vacancy_beside(target.cell(), Direction::ALL, &self.board).is_some()
            }
            Effect::Chart => target.is_dot(),
            Effect::Steal => {
                !self.hauls.contains(source.entity)
                    && self.bags.get(target.entity).is_ok_and(|bag| bag.items().next().is_some())
            }
        }
    }

    /// Dot must be able to walk the line, and a creature to stay where it belongs all along it.
    fn may_swap<'w, 's>(&self, source: &Actor<'w, 's>, target: &Actor<'w, 's>, application: &Application) -> bool {
        let (now, length) = (self.floor.now(), source.cell().steps_to(target.cell()));
        let (walker, other, aim) = match target.is_dot() {
            true => (target, source, application.aim.map(Direction::opposite)),
            false => (source, target, application.aim),
        };
        let line = aim.map(|aim| now.leap(walker.cell(), aim, length, Mobility::Walking)).unwrap_or_default();
        line.last() == Some(&other.cell())
            && line
                .into_iter()
                .chain([walker.cell()])
                .all(|cell| other.may_be_at(cell, now) && walker.may_be_at(cell, now))
    }

    fn landing(&self, leaper: &Actor, application: &Application) -> Option<Cell> {
        let landings = self.floor.landings(leaper.cell(), application.aim?, application.points);
        landings
            .into_iter()
            .rfind(|&cell| self.board.actor_at(cell).is_none() && leaper.may_be_at(cell, self.floor.now()))
    }
}
