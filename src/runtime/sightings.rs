//! The things that Dot knows of, each as what it seems to her.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Creature, Friend, Intent, Mind, Mood};
use super::board::{Dot, WayDown};
use super::decor::Decor;
use super::floor::{Quarry, Wired};
use super::hazards::{Hazard, spikes_at_time};
use super::identity::{Bearing, Identity, Search};
use super::intentions::Intentions;
use super::item::Item;
use super::notes::Note;
use super::outlook::Outlook;
use super::rewards::Reward;
use super::sight::{Knowledge, Unnoticed};
use super::statuses::Statuses;
use super::vitals::Vitals;
use crate::catalog::{HazardRule, Kind, Status};
use crate::dungeon::{Look, PartLook, Passing, PieceLook, PieceRole, SpikesLook, WiredPiece};
use crate::grid::{Cell, Direction};
use crate::mechanism::Hint;

/// One thing that Dot knows of.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub entity: Entity,
    pub cell: Cell,
    pub identity: Identity,
    /// Only for a creature that isn't hiding.
    pub bearing: Option<Bearing>,
    /// A piece that, by all that she has seen and read, should be used now.
    pub is_due: bool,
}

impl Sighting {
    pub fn foe(&self) -> Option<&Bearing> {
        self.bearing.as_ref().filter(|bearing| !bearing.is_friend)
    }

    pub fn is_hunting(&self) -> bool {
        self.foe().is_some_and(|foe| foe.mood == Mood::Hunting)
    }

    /// Whether a lock or a barrier waits for it to be beaten.
    pub fn is_guardian(&self) -> bool {
        matches!(
            self.identity,
            Identity::Creature { holds_a_key: true, .. } | Identity::Creature { is_quarry: true, .. }
        )
    }

    /// As it seems to her.
    pub fn kind(&self) -> Option<&Arc<Kind>> {
        if let Identity::Creature { kind, .. } = &self.identity { Some(kind) } else { None }
    }

    pub fn is_suspect(&self) -> bool {
        matches!(self.identity, Identity::Decor { is_suspect: true, .. })
    }

    /// Whether it is the seal at the entrance of an unsolved puzzle.
    pub fn is_an_unsolved_puzzle(&self) -> bool {
        matches!(
            self.identity,
            Identity::Piece { look: PieceLook::Part(_, PartLook::Seal { is_solved: false, .. }), .. }
        )
    }

    pub fn is_unsearched(&self) -> bool {
        matches!(self.identity, Identity::Decor { search: Search::Untouched | Search::Opened, .. })
    }
}

impl Outlook<'_> {
    /// What she has seen stays on the map, without its monsters. One in disguise stays as what it seemed.
    pub(super) fn knows_of(&self, thing: EntityRef) -> bool {
        match self.knowledge(self.board.cell_of(thing.id())) {
            Knowledge::Unseen => false,
            Knowledge::Remembered => {
                !thing.contains::<Unnoticed>() && thing.get::<Mind>().is_none_or(|mind| mind.mood == Mood::Hiding)
            }
            Knowledge::InSight => true,
        }
    }

    pub fn sightings(&self) -> impl Iterator<Item = Sighting> {
        self.things().filter(|&thing| self.knows_of(thing)).filter_map(|thing| self.sighting(thing))
    }

    /// Everything on the floor, seen or not, as what it really is. The bot may ask this only of a rehearsal, which holds
    /// nothing that Dot doesn't know.
    pub fn all_unmasked(&self) -> impl Iterator<Item = Sighting> {
        self.things().filter_map(|thing| {
            let mut sighting = self.sighting(thing)?;
            if let Some(Creature { kind, .. }) = thing.get() {
                sighting.identity = Identity::Creature {
                    kind: kind.clone(),
                    holds_a_key: thing.contains::<Wired>(),
                    is_quarry: thing.contains::<Quarry>(),
                };
            }
            Some(sighting)
        })
    }

    /// A gift that she has seen and not taken, if a step that way would take her down the stairs.
    pub fn gift_left_behind(&self, side: Direction) -> Option<Arc<Kind>> {
        let next = self.here().step(side);
        let descends = self.border(self.here(), side) == Some(Passing::Clear)
            && self.floor.dungeon.way_down() == Some(next)
            && self.board.actor_at(next).is_none();
        let offered = |sighting: Sighting| {
            let is_a_reward = matches!(sighting.identity, Identity::Reward(_));
            let (Identity::Reward(item) | Identity::Item(item)) = sighting.identity else { return None };
            (is_a_reward || item.kind.is_a_gift()).then_some(item.kind)
        };
        descends.then(|| self.sightings().find_map(offered))?
    }

    fn sighting(&self, thing: EntityRef) -> Option<Sighting> {
        let identity = self.identify(thing)?;
        let is_due = matches!(identity, Identity::Piece { .. } | Identity::Relic(_))
            && thing.get().is_some_and(|Wired(wired)| self.is_due(wired));
        let bearing = if let Identity::Creature { .. } = identity { self.bearing_of(thing) } else { None };
        Some(Sighting { entity: thing.id(), cell: self.board.cell_of(thing.id()), identity, bearing, is_due })
    }

    /// Switches, blocks and the parts of invented puzzles are never due, since it takes thought to use them.
    fn is_due(&self, wired: &WiredPiece) -> bool {
        let is_sealed_in = self.floor.now().puzzle_room_at(wired.at).is_some_and(|room| room.seal.is_some());
        wired.piece.role() != PieceRole::Fixture
            && !wired.piece.is_driven()
            && !is_sealed_in
            && self.floor.circuit().is_known_to_be_due(wired.device, self.floor.facts())
    }

    /// None for an entity that no feature here knows.
    pub(super) fn identify(&self, thing: EntityRef) -> Option<Identity> {
        let wired = thing.get::<Wired>().map(|wired| &wired.0);
        if let Some(Decor { kind, search, loot, pain, .. }) = thing.get() {
            let key = wired.map(|key| self.identify_piece(key, key.at).look());
            let inside = || key.or(loot.as_ref().map(|item| Look::Kind(item.kind.name.clone()))).map(Box::new);
            let inside = if *search == Search::Opened { inside() } else { None };
            Some(Identity::Decor { kind: kind.clone(), search: *search, inside, is_suspect: pain.is_some() })
        } else if let Some((creature, mind)) = thing.get::<Creature>().zip(thing.get::<Mind>()) {
            let kind = creature.guise(mind).clone();
            Some(if mind.mood == Mood::Hiding {
                Identity::Decor { kind, search: Search::Untouched, inside: None, is_suspect: true }
            } else {
                Identity::Creature { kind, holds_a_key: wired.is_some(), is_quarry: thing.contains::<Quarry>() }
            })
        } else if let Some(hazard) = thing.get::<Hazard>() {
            let spikes = match hazard.kind.hazard_rule() {
                Some(HazardRule::Spikes { .. }) if is_blunted(thing) => Some(SpikesLook::Dull),
                Some(HazardRule::Spikes { .. }) => spikes_at_time(*self.world.resource()),
                Some(HazardRule::Darkness { .. }) | None => None,
            };
            Some(Identity::Hazard { kind: hazard.kind.clone(), spikes })
        } else if let Some(item) = thing.get::<Item>() {
            Some(Identity::Item(item.clone()))
        } else if let Some(Reward { item, .. }) = thing.get() {
            Some(Identity::Reward(item.clone()))
        } else if let Some(wired) = wired {
            Some(self.identify_piece(wired, self.board.cell_of(thing.id())))
        } else if let Some(note) = thing.get::<Note>() {
            Some(Identity::Note { writing: note.is_read.then(|| note.text.clone()) })
        } else if thing.contains::<Dot>() {
            Some(Identity::Dot)
        } else {
            thing.contains::<WayDown>().then_some(Identity::WayDown)
        }
    }

    pub(super) fn bearing_of(&self, thing: EntityRef) -> Option<Bearing> {
        let mind = thing.get::<Mind>().filter(|mind| mind.mood != Mood::Hiding)?;
        let marked = thing.get::<Intent>().and_then(|intent| intent.cells.get(intent.cells.len() / 2));
        let faced = marked.copied().or((mind.mood == Mood::Hunting).then(|| self.here()));
        Some(Bearing {
            mood: mind.mood,
            is_friend: thing.contains::<Friend>(),
            statuses: *thing.get()?,
            sheet: thing.get::<Vitals>().map(Vitals::sheet),
            intention: self.world.resource::<Intentions>().of_monsters.get(&thing.id()).copied(),
            facing: faced.and_then(|cell| self.board.cell_of(thing.id()).heading_to(cell)),
        })
    }

    fn identify_piece(&self, wired: &WiredPiece, at: Cell) -> Identity {
        let has_a_clue = self.floor.circuit()[wired.device].hint != Hint::Needless;
        let is_read = wired.piece.is_a_tablet() || self.floor.is_solved(wired.device);
        let writing = if is_read { self.floor.writing_on(wired) } else { None };
        let look = self.floor.now().look_of(wired, at, self.here());
        self.floor.relic(wired.piece).map_or(Identity::Piece { look, has_a_clue, writing }, Identity::Relic)
    }
}

pub(super) fn is_blunted(thing: EntityRef) -> bool {
    thing.get::<Statuses>().is_some_and(|statuses| statuses.has(Status::Blunted))
}
