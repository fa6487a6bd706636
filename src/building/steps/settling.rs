//! Moves the small keys, switches and relics that have no fixed place to where the dungeon is sound.
//!
//! It runs last, when all the doors are there. It goes through the dungeon as Dot might, and whenever a door stops
//! her, it puts what that door needs in a room from which she can fetch it. The boldest tries use the rooms that she
//! came to last, which makes the best floors. The proof judges each try, and later tries keep nearer to the start.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};

use super::context::StepContext;
use super::yards;
use crate::building::anchors::Anchor;
use crate::building::failure::Outcome;
use crate::building::services::placing;
use crate::building::site::Site;
use crate::dungeon::{Door, Dungeon, FLIPPERS, HAMMER, Passage, Piece, Question, RelicId, RoomId, Wiring};
use crate::grid::Cell;
use crate::proof::{Flaw, prove};

const TRIES: u32 = 32;

/// None if there is nothing to move. If no try is sound, the last stands, and the proof says why.
pub(super) fn settle(step: &mut StepContext) -> Outcome<Option<String>> {
    let is_movable = |&index: &usize| {
        let piece = step.site.dungeon.things[index].piece();
        matches!(piece, Some(Piece::SmallKey | Piece::Switch(_) | Piece::Relic(_)))
            && matches!(step.site.anchors[index], Anchor::Loose(_))
    };
    let movable: Vec<usize> = (0..step.site.dungeon.things.len()).filter(is_movable).collect();
    let may_go_anywhere =
        |site: &Site, index: usize| matches!(&site.anchors[index], Anchor::Loose(allowed) if allowed.takes_later_rooms);
    let has_a_choice =
        |&index: &usize| matches!(&step.site.anchors[index], Anchor::Loose(allowed) if allowed.rooms.len() > 1);
    let pushed = yards::loose_pieces(step.site);
    if pushed.is_empty() && !movable.iter().any(|&index| may_go_anywhere(step.site, index) || has_a_choice(&index)) {
        return Ok(None);
    }
    for tried in 0..TRIES {
        // One that has a place such as `Farthest` stays there for the first half of the tries.
        let waiting =
            movable.iter().copied().filter(|&index| tried >= TRIES / 2 || may_go_anywhere(step.site, index)).collect();
        let boldness = 100_u32.saturating_sub(tried % (TRIES / 2) * 8);
        Tour::new(step.site, waiting, boldness).go(step);
        if !pushed.is_empty() {
            yards::scatter(step, &pushed);
        }
        step.effort.spend(20 * step.plan.map.area());
        match prove(&step.site.dungeon, &step.plan.source) {
            // Fail now: the final proof would take as long to say the same.
            Err(fault) if fault.flaw == Flaw::TooLargeToProve => return Err(fault.into()),
            Err(_) if step.effort.allows_a_retry() => {}
            Ok(_) | Err(_) => break,
        }
    }
    let what = if movable.is_empty() { "blocks and plates" } else { "small keys, switches and relics" };
    Ok(Some(format!("{what} go where Dot can use them in time")))
}

/// A way from one room to another.
#[derive(Clone, Copy)]
struct Link {
    from: RoomId,
    to: RoomId,
    /// With the end at which she comes to it. None for a portal.
    passage: Option<(Passage, Cell)>,
    is_open: bool,
}

struct Tour {
    links: Vec<Link>,
    /// By room: how many doors she had opened when she came to it.
    stages: Vec<Option<u32>>,
    stage: u32,
    /// The things that are yet to be placed, and the rooms that have got one.
    waiting: Vec<usize>,
    used: Vec<RoomId>,
    /// The percent chance that a thing goes to the latest stage that it can.
    boldness: u32,
}

impl Tour {
    fn new(site: &Site, waiting: Vec<usize>, boldness: u32) -> Self {
        let dungeon = &site.dungeon;
        let link =
            |from, to, passage, is_open| Some(Link { from: site.owner(from)?, to: site.owner(to)?, passage, is_open });
        let mut links = Vec::new();
        for &passage in dungeon.passages.iter() {
            for [near, far] in [[passage.from, passage.to], [passage.to, passage.from]] {
                let is_open = !passage.is_guarded() || passage.door == Some(Door::Bolted) && near == passage.from;
                links.extend(
                    passage.leads_from(near).then(|| link(near, far, Some((passage, near)), is_open)).flatten(),
                );
            }
        }
        links.extend(Wiring::of(dungeon).portals.into_iter().filter_map(|(from, to)| link(from, to, None, true)));
        links.sort_by_key(|link| link.from);
        Self { links, stages: vec![None; dungeon.layout.id_count()], stage: 0, waiting, used: Vec::new(), boldness }
    }

    fn rooms_from(&self, origin: RoomId) -> Vec<RoomId> {
        self.rooms_before(origin, &BTreeSet::new())
    }

    /// The rooms that open links lead to from `origin`. She comes into the `stops`, but not through them.
    fn rooms_before(&self, origin: RoomId, stops: &BTreeSet<RoomId>) -> Vec<RoomId> {
        let (mut rooms, mut seen, mut next) = (vec![origin], vec![false; self.stages.len()], 0);
        seen[origin.index()] = true;
        while let Some(&room) = rooms.get(next) {
            let out = self.links[self.links.partition_point(|link| link.from < room)..]
                .iter()
                .take_while(|link| link.from == room && !stops.contains(&room));
            rooms.extend(
                out.filter(|link| link.is_open && !std::mem::replace(&mut seen[link.to.index()], true))
                    .map(|link| link.to),
            );
            next += 1;
        }
        rooms
    }

    fn go(mut self, step: &mut StepContext) {
        let Some(first) = step.site.first_room() else { return };
        self.serve_the_ground(step, first);
        while !self.waiting.is_empty() {
            step.effort.spend(10 * self.links.len());
            for room in self.rooms_from(first) {
                self.stages[room.index()].get_or_insert(self.stage);
            }
            let Some((passage, near)) = self.next_door(step) else { break };
            let at_hand = step.site.owner(near).map(|room| self.rooms_from(room)).unwrap_or_default();
            for piece in needs_of(&passage, near, &step.site.dungeon) {
                let things = &step.site.dungeon.things;
                if let Some(index) = self.waiting.iter().position(|&index| things[index].piece() == Some(piece)) {
                    let thing = self.waiting.remove(index);
                    self.place(step, thing, &at_hand);
                }
            }
            for link in self.links.iter_mut().filter(|link| link.passage.is_some_and(|(own, _)| own == passage)) {
                link.is_open = true;
            }
            self.stage += 1;
        }
        let all: Vec<RoomId> = self.rooms_from(first);
        for thing in std::mem::take(&mut self.waiting) {
            // What no door has asked for is spare, and may lie at any stage.
            let stage = step.draws.pick(self.stage as usize + 1) as u32;
            let rooms: Vec<RoomId> =
                all.iter().copied().filter(|room| self.stages[room.index()] <= Some(stage)).collect();
            self.place(step, thing, &rooms);
        }
    }

    /// Flippers, and the switches of sluices and drawbridges, go where she comes before any ground that may stop her.
    fn serve_the_ground(&mut self, step: &mut StepContext, first: RoomId) {
        let (site, dungeon) = (&*step.site, &step.site.dungeon);
        let stops_her = |&&cell: &&Cell| {
            site.marks[cell].wavers() || site.marks[cell].is_impassable() && !site.marks[cell].gives_way()
        };
        let parted: BTreeSet<RoomId> =
            dungeon.terrain.keys().filter(stops_her).filter_map(|&cell| site.owner(cell)).collect();
        let tests = dungeon.terrain_tests();
        let is_for_the_ground = |thing: &mut usize| {
            let piece = dungeon.things[*thing].piece();
            let mut asked = tests.iter().flat_map(|&test| dungeon.barriers[test].parts());
            asked.any(|question| piece.is_some() && piece == answer_to(question))
                || matches!(piece, Some(Piece::Relic(relic)) if dungeon.relic_kind(relic).eq_ignore_ascii_case(FLIPPERS))
        };
        if !parted.is_empty() {
            let mut rooms = self.rooms_before(first, &parted);
            rooms.retain(|&room| room == first || !parted.contains(&room));
            for thing in self.waiting.extract_if(.., is_for_the_ground).collect::<Vec<usize>>() {
                self.place(step, thing, &rooms);
            }
        }
    }

    /// A random door that stops her, with her end of it. Those that she can open now come first.
    fn next_door(&self, step: &mut StepContext) -> Option<(Passage, Cell)> {
        let dungeon = &step.site.dungeon;
        let is_reached = |cell| dungeon.layout.owner(cell).is_some_and(|room| self.stages[room.index()].is_some());
        let shut = self.links.iter().filter(|link| !link.is_open && self.stages[link.from.index()].is_some());
        let mut doors: Vec<(Passage, Cell)> =
            shut.filter_map(|link| link.passage).filter(|(passage, _)| passage.door != Some(Door::Bolted)).collect();
        doors.shuffle(step.draws.dice);
        let must_wait = |passage: &Passage| {
            passage.lock().is_some()
                && dungeon.things().any(|thing| thing.opens == passage.lock() && !is_reached(thing.at))
        };
        doors.into_iter().min_by_key(|(passage, _)| must_wait(passage))
    }

    /// In a room that has no other such thing, and off the beaten path if it can be.
    fn place(&mut self, step: &mut StepContext, thing: usize, rooms: &[RoomId]) {
        let site = &*step.site;
        let Anchor::Loose(allowed) = site.anchors[thing].clone() else { return };
        let home = site.dungeon.neighborhood_at(site.dungeon.things[thing].at);
        let is_allowed = |&&id: &&RoomId| {
            let (room, notes) = (site.room(id), &site.notes[id.index()]);
            let is_open_to_it = !room.is_hall()
                && !notes.is_private
                && !notes.is_set_apart
                && !notes.has_a_puzzle
                && room.neighborhood == home;
            allowed.rooms.contains(&id) || allowed.takes_later_rooms && is_open_to_it
        };
        let is_bold = step.draws.chance(self.boldness);
        let mut ranked = Vec::new();
        for &room in rooms.iter().filter(is_allowed) {
            let stage = i64::from(self.stages[room.index()].unwrap_or(0));
            let crowd =
                self.used.iter().filter(|&&other| other == room).count() + usize::from(site.first_room() == Some(room));
            let traffic = site.joins(room).count().min(3) + step.draws.pick(3);
            ranked.push((if is_bold { (crowd as i64, -stage) } else { (stage, crowd as i64) }, traffic, room));
        }
        ranked.sort_unstable();
        let draws = &mut step.draws;
        placing::relocate(step.site, thing, |site, nature| {
            ranked.iter().find_map(|&(.., room)| {
                let cells: Vec<Cell> =
                    site.room(room).cells_in(allowed.region).filter(|&cell| site.suits(nature, cell)).collect();
                cells.choose(draws.dice).copied()
            })
        });
        self.used.extend(step.site.owner(step.site.dungeon.things[thing].at));
    }
}

/// The pieces that a door may ask for from that end.
fn needs_of(passage: &Passage, near: Cell, dungeon: &Dungeon) -> Vec<Piece> {
    let hammers = (0..)
        .map(RelicId)
        .take(dungeon.relics.len())
        .filter(|&relic| dungeon.relic_kind(relic).eq_ignore_ascii_case(HAMMER));
    let asked = dungeon.question_at(passage, near).into_iter().flat_map(Question::parts).filter_map(answer_to);
    let hammers = hammers.filter(|_| passage.door == Some(Door::Cracked)).map(Piece::Relic);
    asked.chain(hammers).chain((passage.door == Some(Door::SmallLock)).then_some(Piece::SmallKey)).collect()
}

fn answer_to(question: &Question) -> Option<Piece> {
    match *question {
        Question::On(signal) => Some(Piece::Switch(signal)),
        Question::Has(relic) => Some(Piece::Relic(relic)),
        Question::Cleared(_) | Question::Opened(_) | Question::Not(_) | Question::All(_) | Question::Any(_) => None,
    }
}
