//! The floor as Dot knows it. Travel, the bot and the view go by this, and so can't cheat.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, ActorParts, Creature, Friend, Intent, Mind, Mood};
use super::board::{Board, Dot, Stands, WayDown};
use super::decor::Decor;
use super::devices::FiredByItsHolder;
use super::floor::{Floor, Wired};
use super::hazards::{Hazard, spikes_at_time};
use super::identity::{Appraisal, Bearing, Examined, Identity, Need, Odds, Search, needs_of};
use super::item::{Haul, Inventory, Item};
use super::notes::Note;
use super::rewards::Reward;
use super::sight::{Knowledge, News, Sight};
use super::statuses::Statuses;
use super::turn::{Clock, Fate};
use super::vitals::{Sheet, Vitals};
use super::{devices, odds};
use crate::catalog::{Catalog, HazardRule, Status};
use crate::dungeon::{Door, Dungeon, LockId, Look, Mobility, Passing, PieceRole, SpikesLook, WiredDoor, WiredPiece};
use crate::grid::{Cell, Direction, Region};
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

    pub fn is_guardian(&self) -> bool {
        matches!(self.identity, Identity::Creature { holds_a_key: true, .. })
    }

    pub fn is_unsearched(&self) -> bool {
        matches!(self.identity, Identity::Decor { search: Search::Untouched | Search::Opened, .. })
    }
}

pub(crate) struct Outlook<'w> {
    pub(super) world: &'w World,
    pub(super) floor: &'w Floor,
    pub(super) board: &'w Board,
    sight: &'w Sight,
}

impl<'w> Outlook<'w> {
    pub fn of(world: &'w World) -> Self {
        Self { world, floor: world.resource(), board: world.resource(), sight: world.resource() }
    }

    pub fn here(&self) -> Cell {
        self.board.dot_cell()
    }

    pub fn map(&self) -> Region {
        self.floor.dungeon.map()
    }

    pub fn turn(&self) -> u64 {
        self.world.resource::<Clock>().0
    }

    pub fn fate(&self) -> &'w Fate {
        self.world.resource()
    }

    pub fn catalog(&self) -> &'w Arc<Catalog> {
        &self.floor.catalog
    }

    pub fn whereabouts(&self) -> Whereabouts<'w> {
        let dungeon = &self.floor.dungeon;
        let neighborhood = dungeon.neighborhood_at(self.here()).map(|id| dungeon.neighborhood(id).name.as_str());
        Whereabouts { name: &dungeon.name, depth: dungeon.depth, seed: dungeon.seed, neighborhood }
    }

    /// The rooms, and the doors as they are now, for drawing. Whoever draws it hides what she hasn't seen.
    pub fn scenery(&self) -> Dungeon {
        let mut scenery =
            Dungeon { things: Vec::new(), start: None, passages: default(), ..(*self.floor.dungeon).clone() };
        for passage in self.floor.now().passages() {
            scenery.passages.add(passage);
        }
        scenery
    }

    pub fn knowledge(&self, cell: Cell) -> Knowledge {
        self.sight.of(cell)
    }

    pub fn in_sight(&self) -> &'w [Cell] {
        &self.sight.lit
    }

    pub(super) fn news(&self) -> Option<News> {
        self.sight.news
    }

    /// What a step from a cell of floor that she has seen would meet. A hidden door is a wall.
    pub fn border(&self, cell: Cell, side: Direction) -> Option<Passing> {
        let is_known_floor =
            self.knowledge(cell) > Knowledge::Unseen && self.floor.dungeon.layout.owner(cell).is_some();
        let passing = is_known_floor.then(|| self.floor.now().step(cell, side, Mobility::Dot))?;
        Some(if passing == Passing::Door(Door::Hidden) { Passing::Wall } else { passing })
    }

    /// Whether a cell in sight has neither an obstacle nor anybody on it.
    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.knowledge(cell) == Knowledge::InSight && self.floor.is_vacant(cell, self.board)
    }

    pub fn sheet(&self) -> Sheet {
        self.world.get::<Vitals>(self.board.dot()).map(Vitals::sheet).unwrap_or_default()
    }

    pub fn statuses(&self) -> Statuses {
        self.world.get(self.board.dot()).copied().unwrap_or_default()
    }

    pub fn items(&self) -> &'w [Item] {
        self.world.get::<Inventory>(self.board.dot()).map_or(&[], |inventory| &inventory.0)
    }

    /// The keys that she has found for doors that are still shut. They are not items: nothing can steal or spend them.
    pub fn keys(&self) -> impl Iterator<Item = LockId> {
        let floor = self.floor;
        let is_shut = |lock| floor.wiring().doors().any(|door| door.state(floor.facts()) == Door::Locked(lock));
        let found = floor
            .wiring()
            .pieces
            .iter()
            .filter(|wired| wired.piece.role() == PieceRole::Key && floor.is_solved(wired.device));
        found.filter_map(|wired| wired.lock).filter(move |&lock| is_shut(lock))
    }

    /// What the clues that she has read say, for locks that still want something.
    pub fn clues(&self) -> impl Iterator<Item = String> {
        let floor = self.floor;
        let matters = |wired: &&WiredPiece| floor.barred_doors().any(|door| door.passage.lock() == wired.lock);
        let read = floor
            .wiring()
            .pieces
            .iter()
            .filter(|wired| wired.piece.role() == PieceRole::Clue && floor.is_solved(wired.device));
        read.filter(matters).filter_map(|wired| floor.writing_on(wired))
    }

    /// For each lock, one of its locked doors that she has seen.
    pub fn locks_met(&self) -> Vec<(LockId, Vec<Need>)> {
        let mut met = Vec::new();
        for door in self.floor.wiring().doors() {
            if let Door::Locked(lock) = door.state(self.floor.facts())
                && [door.passage.from, door.passage.to].iter().any(|&cell| self.knowledge(cell) > Knowledge::Unseen)
                && met.iter().all(|(other, _)| *other != lock)
            {
                met.push((lock, self.needs(door)));
            }
        }
        met.sort_by_key(|(lock, _)| *lock);
        met
    }

    fn needs(&self, door: &WiredDoor) -> Vec<Need> {
        needs_of(door, self.floor, |device| {
            let holder =
                self.things().find(|thing| thing.get::<Wired>().is_some_and(|wired| wired.0.device == device))?;
            devices::holder_class(holder.contains::<Creature>(), holder.contains::<FiredByItsHolder>())
        })
    }

    fn things(&self) -> impl Iterator<Item = EntityRef<'w>> + use<'w> {
        let world = self.world;
        self.board.all().iter().map(move |&entity| world.entity(entity))
    }

    /// What she has seen stays on the map, without its monsters. One in disguise stays as what it seemed.
    pub(super) fn knows_of(&self, thing: EntityRef) -> bool {
        match self.knowledge(self.board.cell_of(thing.id())) {
            Knowledge::Unseen => false,
            Knowledge::Remembered => thing.get::<Mind>().is_none_or(|mind| mind.mood == Mood::Hiding),
            Knowledge::InSight => true,
        }
    }

    pub fn sightings(&self) -> impl Iterator<Item = Sighting> {
        self.things().filter(|&thing| self.knows_of(thing)).filter_map(|thing| self.sighting(thing))
    }

    /// For the developer's view alone: everything on the floor, as what it really is.
    pub fn all_unmasked(&self) -> impl Iterator<Item = Sighting> {
        self.things().filter_map(|thing| {
            let mut sighting = self.sighting(thing)?;
            if let Some(Creature { kind, .. }) = thing.get() {
                sighting.identity = Identity::Creature { kind: kind.clone(), holds_a_key: thing.contains::<Wired>() };
            }
            Some(sighting)
        })
    }

    fn sighting(&self, thing: EntityRef) -> Option<Sighting> {
        let identity = self.identify(thing)?;
        let is_due = matches!(identity, Identity::Piece { .. })
            && thing
                .get::<Wired>()
                .is_some_and(|wired| self.floor.circuit().is_known_to_be_due(wired.0.device, self.floor.facts()));
        let bearing = if let Identity::Creature { .. } = identity { bearing_of(thing) } else { None };
        Some(Sighting { entity: thing.id(), cell: self.board.cell_of(thing.id()), identity, bearing, is_due })
    }

    /// None for an entity that no feature here knows.
    pub(super) fn identify(&self, thing: EntityRef) -> Option<Identity> {
        let wired = thing.get::<Wired>().map(|wired| &wired.0);
        if let Some(Decor { kind, search, loot, .. }) = thing.get() {
            let key = wired.map(|key| Look::Piece(self.floor.look_of(key)));
            let inside = || key.or(loot.as_ref().map(|item| Look::Kind(item.kind.name.clone()))).map(Box::new);
            let inside = if *search == Search::Opened { inside() } else { None };
            Some(Identity::Decor { kind: kind.clone(), search: *search, inside })
        } else if let Some((creature, mind)) = thing.get::<Creature>().zip(thing.get::<Mind>()) {
            let kind = creature.guise(mind).clone();
            Some(if mind.mood == Mood::Hiding {
                Identity::Decor { kind, search: Search::Untouched, inside: None }
            } else {
                Identity::Creature { kind, holds_a_key: wired.is_some() }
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
            let has_a_clue = self.floor.circuit()[wired.device].hint != Hint::Needless;
            let writing = if self.floor.is_solved(wired.device) { self.floor.writing_on(wired) } else { None };
            Some(Identity::Piece { look: self.floor.look_of(wired), has_a_clue, writing })
        } else if let Some(note) = thing.get::<Note>() {
            Some(Identity::Note { writing: note.is_read.then(|| note.text.clone()) })
        } else if thing.contains::<Dot>() {
            Some(Identity::Dot)
        } else {
            thing.contains::<WayDown>().then_some(Identity::WayDown)
        }
    }

    /// What Dot knows of a cell and the doors around it. Pointing is free.
    pub fn examine(&self, cell: Cell) -> Vec<Examined> {
        if self.knowledge(cell) == Knowledge::Unseen {
            return Vec::new();
        }
        let passages = Direction::ALL.into_iter().filter_map(|side| self.examine_passage(cell, side));
        self.examine_things(cell).into_iter().chain(passages).collect()
    }

    /// Creatures first.
    pub(super) fn examine_things(&self, cell: Cell) -> Vec<Examined> {
        let here = self.board.all_at(cell).iter().map(|&entity| self.world.entity(entity));
        let mut things: Vec<EntityRef> =
            here.filter(|&thing| !thing.contains::<Dot>() && self.knows_of(thing)).collect();
        things.sort_by_key(|thing| !thing.contains::<Creature>());
        things
            .into_iter()
            .filter_map(|thing| Some(Examined::Thing(self.identify(thing)?, self.appraise(thing))))
            .collect()
    }

    /// None where there is neither a door nor a one-way passage.
    pub(super) fn examine_passage(&self, cell: Cell, side: Direction) -> Option<Examined> {
        let passage = self.floor.now().passage_between(cell, cell.step(side))?;
        let door = self.floor.wiring().door_between(&self.floor.dungeon, passage.from, passage.to);
        (passage.door.is_some() || passage.one_way)
            .then(|| Examined::Passage(passage, door.map(|door| self.needs(door)).unwrap_or_default()))
    }

    fn appraise(&self, thing: EntityRef<'w>) -> Option<Box<Appraisal>> {
        let actor = |thing: EntityRef<'w>| {
            thing.contains::<Stands>().then(|| thing.get_components::<ActorParts>().ok()).flatten()
        };
        let (bearing, creature, dot) = (bearing_of(thing)?, actor(thing)?, actor(self.world.entity(self.board.dot()))?);
        let odds_of = |attacker: &Actor, defender: &Actor| {
            let is_protected =
                odds::is_protected(defender, self.things().filter_map(actor), &self.floor.dungeon.layout);
            let (damage, health) = (odds::damage_range(attacker, is_protected), defender.sheet().health);
            let blows = health.div_ceil(*damage.end())..=health.div_ceil(*damage.start());
            Odds { percent_to_hit: odds::percent_to_hit(attacker, defender), blows }
        };
        Some(Box::new(Appraisal {
            bearing,
            dots_blows: creature.is_foe().then(|| odds_of(&dot, &creature)),
            its_blows: (creature.is_foe() && creature.sheet().strength > 0).then(|| odds_of(&creature, &dot)),
            key: creature.key.and_then(|key| key.0.lock),
            haul: thing.get::<Haul>().map(|haul| haul.0.clone()),
        }))
    }

    /// The cells in sight that a heavy attack has marked.
    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        let (world, id) = (self.world, self.world.component_id::<Intent>());
        // Few have an intent, and this is asked often, so it goes by the archetypes that have one.
        let archetypes = world.archetypes().iter().filter(move |archetype| id.is_some_and(|id| archetype.contains(id)));
        let intents =
            archetypes.flat_map(|archetype| archetype.entities()).filter_map(|holder| world.get::<Intent>(holder.id()));
        intents
            .flat_map(|intent| intent.cells.iter().copied())
            .filter(|&cell| self.knowledge(cell) == Knowledge::InSight)
    }

    /// Whether spikes would stab her if she stepped or stayed there now.
    pub fn spikes_threaten(&self, cell: Cell) -> bool {
        let is_unsafe = match spikes_at_time(*self.world.resource()) {
            None => cell != self.here(),
            now => now == Some(SpikesLook::Rising),
        };
        let is_sharp = |&thing: &Entity| {
            self.world
                .get::<Hazard>(thing)
                .zip(self.world.get(thing))
                .is_some_and(|(hazard, statuses)| hazard.sharpness(statuses).is_some())
        };
        is_unsafe && self.board.all_at(cell).iter().any(is_sharp)
    }

    /// Whether she can get at the next cell that way, with no door to open first.
    pub fn is_open(&self, direction: Direction) -> bool {
        self.floor.now().step(self.here(), direction, Mobility::Dot).reaches()
    }

    /// Whether she could come to blows with somebody on that cell.
    pub fn can_strike(&self, cell: Cell) -> bool {
        self.floor.now().within_reach(self.here(), cell)
    }

    /// The cells in sight that an aimed item would fly over.
    pub fn flight(&self, direction: Direction, length: u32) -> Vec<Cell> {
        self.as_far_as_seen(self.floor.now().flight(self.here(), direction, length))
    }

    /// The cells in sight that she could leap along.
    pub fn straight_walk(&self, direction: Direction, length: u32) -> Vec<Cell> {
        self.as_far_as_seen(self.floor.now().straight_walk(self.here(), direction, length))
    }

    fn as_far_as_seen(&self, line: Vec<Cell>) -> Vec<Cell> {
        line.into_iter().take_while(|&cell| self.knowledge(cell) == Knowledge::InSight).collect()
    }
}

/// Where Dot is.
pub(crate) struct Whereabouts<'a> {
    pub name: &'a str,
    pub depth: u32,
    pub seed: u64,
    pub neighborhood: Option<&'a str>,
}

pub(super) fn is_blunted(thing: EntityRef) -> bool {
    thing.get::<Statuses>().is_some_and(|statuses| statuses.has(Status::Blunted))
}

fn bearing_of(thing: EntityRef) -> Option<Bearing> {
    let mind = thing.get::<Mind>().filter(|mind| mind.mood != Mood::Hiding)?;
    Some(Bearing {
        mood: mind.mood,
        is_friend: thing.contains::<Friend>(),
        statuses: *thing.get()?,
        sheet: thing.get::<Vitals>().map(Vitals::sheet),
    })
}
