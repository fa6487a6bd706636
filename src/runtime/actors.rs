//! Dot, monsters and friends, as the rules see them.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::board::{Dot, Position, Stands};
use super::fate::Peaceful;
use super::floor::{Quarry, Wired};
use super::statuses::Statuses;
use super::talents::Talents;
use super::tricks::Boss;
use super::vitals::{Sheet, Vitals};
use crate::catalog::{Catalog, Class, Kind, Status, Trait};
use crate::dungeon::{Mobility, Situation};
use crate::grid::Cell;

#[derive(Component, Clone)]
#[require(Stands)]
pub(crate) struct Creature {
    pub kind: Arc<Kind>,
    pub disguise: Option<Arc<Kind>>,
}

impl Creature {
    pub fn new(kind: Arc<Kind>, catalog: &Catalog) -> Self {
        Self { disguise: kind.disguise.as_ref().map(|name| catalog.kind_or_plain(name, Class::Decor)), kind }
    }

    /// The kind that it seems to be.
    pub(super) fn guise(&self, mind: &Mind) -> &Arc<Kind> {
        match &self.disguise {
            Some(disguise) if mind.mood == Mood::Hiding => disguise,
            _ => &self.kind,
        }
    }
}

/// On Dot's side.
#[derive(Component, Clone)]
pub(crate) struct Friend;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mind {
    pub mood: Mood,
    /// Where it began, or what it guards.
    pub post: Cell,
    /// Turns left of hunting, of a lullaby's sleep, or of a friend's question.
    pub patience: u32,
    /// Turns until it can shoot, charge or summon again.
    pub cooldown: u32,
    pub is_provoked: bool,
    /// It was called up or split off, so it pays no embers and calls up nobody.
    pub is_minion: bool,
}

/// Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mood {
    Asleep,
    /// In its disguise.
    Hiding,
    Wandering,
    Hunting,
    Fleeing,
}

/// What a monster will do next turn.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Intent {
    pub threat: Threat,
    /// Of a line, nearest first.
    pub cells: Vec<Cell>,
}

/// Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Threat {
    Shot,
    Charge,
    /// Its line ends at something solid.
    ChargeAndCrash,
    Smash,
    /// By its place among its kind's attacks.
    Spell(usize),
}

/// Somebody as a witness would name them. It outlasts their death.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Dot,
    Creature(Arc<Kind>),
}

#[derive(QueryData)]
pub(super) struct ActorParts {
    pub entity: Entity,
    position: &'static Position,
    pub statuses: &'static Statuses,
    pub vitals: Option<&'static Vitals>,
    pub creature: Option<&'static Creature>,
    pub mind: Option<&'static Mind>,
    pub key: Option<&'static Wired>,
    pub quarry: Option<&'static Quarry>,
    pub talents: Option<&'static Talents>,
    pub boss: Option<&'static Boss>,
    pub is_friend: Has<Friend>,
}

pub(super) type Actor<'w, 's> = ActorPartsItem<'w, 's>;
pub(super) type Actors<'w, 's> = Query<'w, 's, ActorParts, With<Stands>>;

impl<'w> Actor<'w, '_> {
    pub fn cell(&self) -> Cell {
        self.position.0
    }

    /// None for Dot.
    pub fn kind(&self) -> Option<&'w Arc<Kind>> {
        self.creature.map(|creature| &creature.kind)
    }

    pub fn is_dot(&self) -> bool {
        self.creature.is_none()
    }

    pub fn is_foe(&self) -> bool {
        !self.is_dot() && !self.is_friend
    }

    /// Whether it is a monster that is after Dot.
    pub fn is_a_hunter(&self) -> bool {
        self.is_foe() && self.is(Mood::Hunting)
    }

    pub fn who(&self) -> Who {
        self.creature.zip(self.mind).map_or(Who::Dot, |(creature, mind)| Who::Creature(creature.guise(mind).clone()))
    }

    /// Its kind; or for Dot, her gifts.
    pub fn natures(&self) -> impl Iterator<Item = &'w Arc<Kind>> + use<'w> {
        let gifts = self.talents.map_or(&[][..], |talents| &talents.gifts);
        self.kind().map_or(gifts, std::slice::from_ref).iter()
    }

    pub fn traits(&self) -> impl Iterator<Item = &'w Trait> + use<'w> {
        self.natures().flat_map(|kind| &kind.traits)
    }

    pub fn has(&self, wanted: &Trait) -> bool {
        self.natures().any(|kind| kind.has(wanted))
    }

    /// Whether it can be hurt, and has not met its end.
    pub fn is_alive(&self) -> bool {
        self.sheet().health > 0
    }

    pub fn is(&self, mood: Mood) -> bool {
        self.mind.is_some_and(|mind| mind.mood == mood)
    }

    pub fn sheet(&self) -> Sheet {
        self.vitals.map(Vitals::sheet).unwrap_or_default()
    }

    /// The damage that its blade adds, while that is sharp.
    pub fn edge(&self) -> Option<u32> {
        if self.statuses.has(Status::Blunted) { None } else { self.traits().find_map(Trait::blade) }
    }

    pub fn post(&self) -> Cell {
        self.mind.map_or(self.cell(), |mind| mind.post)
    }

    /// One that the proof counts on keeps to where Dot can get at it.
    pub fn mobility(&self) -> Mobility {
        match self.kind().filter(|_| !self.is_counted_on()) {
            Some(kind) if kind.has(&Trait::Phases) => Mobility::Phasing,
            Some(kind) if kind.has(&Trait::Flies) => Mobility::Flying,
            Some(kind) if kind.has(&Trait::Swims) => Mobility::Swimming,
            Some(_) | None => Mobility::Walking,
        }
    }

    /// In a charge or a shove, which no wall lets through.
    pub fn mobility_in_a_line(&self) -> Mobility {
        if self.mobility() == Mobility::Phasing { Mobility::Flying } else { self.mobility() }
    }

    /// Whether the proof counts on Dot's beating it. Then it never runs from her for long, and stays where the
    /// proof expects it.
    pub fn is_counted_on(&self) -> bool {
        self.key.is_some() || self.quarry.is_some()
    }

    pub fn keeps_to_room(&self) -> bool {
        self.is_counted_on() || self.has(&Trait::KeepsToRoom)
    }

    /// Whether it may be on a cell at all, however it gets there.
    pub fn may_be_at(&self, cell: Cell, now: Situation) -> bool {
        let dungeon = now.dungeon;
        if self.is_counted_on() && !now.are_on_one_bank(self.post(), cell) {
            return false;
        }
        let is_in_its_room = || dungeon.layout.owner(cell) == dungeon.layout.owner(self.post());
        let is_at_home = || dungeon.neighborhood_at(cell) == dungeon.neighborhood_at(self.post());
        (!self.keeps_to_room() || is_in_its_room()) && (!self.has(&Trait::Phases) || is_at_home())
    }
}

pub(super) fn spawn_creature(commands: &mut Commands, creature: Creature, at: Cell, is_asleep: bool) -> Entity {
    let mood = if creature.disguise.is_some() {
        Mood::Hiding
    } else if is_asleep {
        Mood::Asleep
    } else {
        Mood::Wandering
    };
    let (stats, class) = (creature.kind.sheet, creature.kind.class);
    let mind = Mind { mood, post: at, patience: 0, cooldown: 0, is_provoked: false, is_minion: false };
    let mut entity = commands.spawn((creature, mind, Position(at)));
    if let Some(stats) = stats {
        entity.insert(Vitals::new(stats));
    }
    if class == Class::Friend {
        entity.insert(Friend);
    }
    entity.id()
}

/// Changes a component in its turn among the other commands, unless its entity is gone by then.
pub(super) fn alter<C: Component<Mutability = Mutable>>(
    commands: &mut Commands,
    entity: Entity,
    change: impl FnOnce(&mut C) + Send + 'static,
) {
    commands.queue(move |world: &mut World| {
        if let Some(mut component) = world.get_mut::<C>(entity) {
            change(&mut component);
        }
    });
}

/// Whatever keeps a monster in its place, or puts it to flight, also spoils what it was about to do.
pub(super) fn inflict(commands: &mut Commands, victim: Entity, status: Status, turns: u32) {
    commands.queue(move |world: &mut World| {
        let is_peaceful = world.contains_resource::<Peaceful>();
        let Ok(mut entity) = world.get_entity_mut(victim) else { return };
        let is_spared = is_peaceful && entity.contains::<Dot>();
        let Some(mut statuses) = entity.get_mut::<Statuses>().filter(|_| !is_spared) else { return };
        if status == Status::Stunned {
            if statuses.has(Status::Steady) {
                return;
            }
            statuses.inflict(Status::Steady, turns.saturating_add(1));
        }
        statuses.inflict(status, turns);
        if status.keeps_in_place() || status == Status::Afraid {
            entity.remove::<Intent>();
        }
    });
}

/// A creature that another has called up, or that has split off.
pub(super) fn spawn_minion(commands: &mut Commands, creature: Creature, at: Cell) -> Entity {
    let minion = spawn_creature(commands, creature, at, false);
    alter(commands, minion, |mind: &mut Mind| mind.is_minion = true);
    minion
}
