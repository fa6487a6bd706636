//! Draws each overlay, as washes, lines and labels.

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use crate::building::Failure;
use crate::dungeon::{Difference, Door, Dungeon, LockId, Piece, Question, Room, RoomId, Signal, Thing};
use crate::grid::{Cell, Direction, Grid, Region, distances};
use crate::proof::{Leg, solve};
use crate::rendering::{Annotations, Label, Segment};
use crate::ui::shortened;

pub(super) const WHITE: Srgba = Srgba::rgb(0.95, 0.94, 0.9);
const RED: Srgba = Srgba::rgb(1.0, 0.35, 0.33);
const GREEN: Srgba = Srgba::rgb(0.35, 0.95, 0.4);
const YELLOW: Srgba = Srgba::rgb(1.0, 0.85, 0.25);
const BLUE: Srgba = Srgba::rgb(0.4, 0.8, 1.0);
const VIOLET: Srgba = Srgba::rgb(0.85, 0.5, 1.0);
const WASH: f32 = 0.14;

/// A colour for a signal's lines that is close to the colour of its switches.
fn colour_of(signal: Signal) -> Srgba {
    let colours = [YELLOW, RED, BLUE, GREEN, VIOLET, WHITE, Srgba::rgb(1.0, 0.6, 0.2), Srgba::rgb(1.0, 0.6, 0.8)];
    colours[LockId::COLOURS.iter().position(|&name| name == signal.marking().colour()).unwrap_or(0)]
}

/// Hues a golden angle apart, so that neighbours differ however many there are.
pub(super) fn stage_colour(index: usize) -> Srgba {
    Hsla::hsl((45.0 + index as f32 * 137.5) % 360.0, 0.75, 0.62).into()
}

pub(super) struct Notes<'a> {
    pub dungeon: &'a Dungeon,
    pub drawn: Annotations,
}

impl Notes<'_> {
    fn wash(&mut self, cells: &[Cell], colour: Srgba) {
        self.drawn.washes.extend(cells.iter().map(|&cell| (cell, colour.with_alpha(WASH))));
    }

    pub fn outline(&mut self, cells: &[Cell], colour: Srgba) {
        let inside: FxHashSet<Cell> = cells.iter().copied().collect();
        let sides = cells.iter().flat_map(|&cell| Direction::ALL.map(|side| (cell, side)));
        let outer = sides.filter(|&(cell, side)| !inside.contains(&cell.step(side)));
        self.drawn.segments.extend(outer.map(|(cell, side)| Segment::along_side(cell, side, colour)));
    }

    fn label(&mut self, at: Cell, text: impl Into<String>, colour: Srgba) {
        self.drawn.labels.push(Label { at, text: shortened(&text.into()), colour });
    }

    fn route(&mut self, from: Cell, way: &[Cell], colour: Srgba) {
        let segments: Vec<Segment> = std::iter::once(&from)
            .chain(way)
            .zip(way)
            .map(|(&from, &to)| Segment::between(from, to, colour).aside(2.5))
            .collect();
        self.drawn.segments.extend(segments.last().map(|last| last.pointed()).into_iter().flatten().chain(segments));
    }

    pub fn neighborhoods(&mut self) {
        let dungeon = self.dungeon;
        for (room, stage) in dungeon.rooms().filter_map(|(_, room)| Some((room, room.neighborhood?))) {
            self.wash(room.cells(), stage_colour(stage.0));
        }
        for (index, stage) in dungeon.neighborhoods.iter().enumerate() {
            let Region { x, y, width, .. } = stage.region;
            self.drawn.segments.extend(Segment::around(stage.region, stage_colour(index)));
            self.label(Cell::new(x + width / 2, y), format!(" {} ", stage.name), stage_colour(index));
        }
    }

    pub fn rooms(&mut self) {
        for (_, room) in self.dungeon.rooms() {
            let words: Vec<String> =
                room.number.map(|number| number.to_string()).into_iter().chain(room.name.clone()).collect();
            if !words.is_empty() {
                self.label(room.heart(), words.join(" "), WHITE);
            }
        }
    }

    pub fn passages(&mut self) {
        let dungeon = self.dungeon;
        for (_, path) in dungeon.rooms().filter(|(_, room)| room.is_sealed()) {
            self.wash(path.cells(), VIOLET);
            self.outline(path.cells(), VIOLET);
        }
        for passage in dungeon.passages.iter() {
            let (colour, words) = match passage.door {
                Some(Door::Locked(lock)) => (YELLOW, Some(dungeon.lock_name(lock))),
                Some(Door::Hidden) => (BLUE, Some("hidden")),
                Some(Door::SmallLock) => (YELLOW, Some("small lock")),
                Some(door @ (Door::Bolted | Door::Cracked | Door::Breached | Door::Window | Door::Barrier { .. })) => {
                    (VIOLET, Some(door.name()))
                }
                Some(Door::Open | Door::Closed) | None => (if passage.one_way { RED } else { GREEN }, None),
            };
            let segment = Segment::between(passage.from, passage.to, colour);
            self.drawn.segments.extend(&segment.pointed()[..if passage.one_way { 3 } else { 1 }]);
            if let Some(words) = words {
                self.label(passage.from.shifted(0, -2), words, colour);
            }
        }
    }

    /// A hallway with two ends is an edge; every other room is a node.
    pub fn graph(&mut self) {
        let dungeon = self.dungeon;
        let mut ways = vec![Vec::new(); dungeon.layout.id_count()];
        let joins = dungeon.passages.iter().filter_map(|passage| {
            Some((passage, dungeon.layout.owner(passage.from)?, dungeon.layout.owner(passage.to)?))
        });
        for (passage, from, to) in joins.clone() {
            ways[from.index()].push((to, passage));
            ways[to.index()].push((from, passage));
        }
        let is_an_edge = |room: RoomId| dungeon.layout[room].is_hall() && ways[room.index()].len() == 2;
        for (id, room) in dungeon.rooms().filter(|&(id, _)| !is_an_edge(id)) {
            self.outline(&[room.heart()], WHITE);
            for &(next, first) in &ways[id.index()] {
                let (mut behind, mut at, mut crossed) = (id, next, vec![(id, first)]);
                while is_an_edge(at)
                    && let Some(&(onward, passage)) = ways[at.index()].iter().find(|(other, _)| *other != behind)
                {
                    crossed.push((at, passage));
                    (behind, at) = (at, onward);
                }
                let is_one_way = crossed.iter().any(|(_, passage)| passage.one_way);
                let is_open = crossed
                    .iter()
                    .all(|(from, passage)| !passage.one_way || dungeon.layout.owner(passage.from) == Some(*from));
                let colour = if crossed.iter().any(|(_, passage)| passage.is_guarded()) {
                    YELLOW
                } else if is_one_way {
                    RED
                } else {
                    WHITE
                };
                let segment = Segment::between(room.heart(), dungeon.layout[at].heart(), colour);
                if is_open && (is_one_way || id < at) {
                    self.drawn.segments.extend(&segment.pointed()[..if is_one_way { 3 } else { 1 }]);
                }
            }
        }
    }

    fn steps_from_the_start(&self) -> Option<Grid<Option<u32>>> {
        Some(distances(self.dungeon.map(), self.dungeon.start?, |cell, side| self.dungeon.has_a_way(cell, side)))
    }

    /// From blue at the start to red at the farthest, as if every door were open.
    pub fn distance(&mut self) {
        let (dungeon, Some(steps)) = (self.dungeon, self.steps_from_the_start()) else { return };
        let reached = || dungeon.layout.floor().filter_map(|cell| Some((cell, steps[cell]?)));
        let farthest = reached().map(|(_, steps)| steps).max().unwrap_or(0).max(1) as f32;
        let colour = |steps: u32| Srgba::from(Hsla::hsl(230.0 * (1.0 - steps as f32 / farthest), 0.9, 0.6));
        self.drawn.washes.extend(reached().map(|(cell, steps)| (cell, colour(steps).with_alpha(3.0 * WASH))));
        for heart in dungeon.rooms().filter(|(_, room)| !room.is_hall()).map(|(_, room)| room.heart()) {
            if let Some(steps) = steps[heart] {
                self.label(heart, steps.to_string(), colour(steps).lighter(0.1));
            }
        }
    }

    /// Draws the solution of the finished dungeon, wherever the timeline stands.
    pub fn solution(&mut self, proved: &Dungeon) {
        self.legs(proved, &solve(proved).unwrap_or_default(), stage_colour);
    }

    fn legs(&mut self, dungeon: &Dungeon, legs: &[Leg], colour: impl Fn(usize) -> Srgba) {
        let Some(mut here) = dungeon.start else { return };
        for (index, leg) in legs.iter().enumerate() {
            self.route(here, &leg.path, colour(index));
            self.label(leg.at.shifted(0, -2), format!("{} {}", index + 1, leg.label(dungeon)), colour(index));
            here = leg.path.last().copied().unwrap_or(here);
        }
    }

    /// A line from each switch, relic, room and puzzle to what it opens, and from each portal to its exit.
    pub fn wiring(&mut self) {
        let dungeon = self.dungeon;
        let cells_of =
            |piece: Piece| dungeon.things().filter(move |thing| thing.piece() == Some(piece)).map(Thing::at).collect();
        for passage in dungeon.passages.iter() {
            let [forth, back] = [passage.from, passage.to].map(|end| dungeon.question_at(passage, end));
            for question in forth.into_iter().chain(back).flat_map(Question::parts) {
                let (sources, colour): (Vec<Cell>, _) = match *question {
                    Question::On(signal) => (cells_of(Piece::Switch(signal)), colour_of(signal)),
                    Question::Has(relic) => (cells_of(Piece::Relic(relic)), BLUE),
                    Question::Cleared(cell) => {
                        (dungeon.layout.room_at(cell).map(Room::heart).into_iter().collect(), RED)
                    }
                    Question::Opened(lock) => (
                        dungeon
                            .passages
                            .iter()
                            .filter(|door| door.lock() == Some(lock))
                            .map(|door| door.from)
                            .collect(),
                        YELLOW,
                    ),
                    Question::Not(_) | Question::All(_) | Question::Any(_) => continue,
                };
                self.drawn.segments.extend(
                    sources.into_iter().flat_map(|source| Segment::between(source, passage.from, colour).pointed()),
                );
            }
            if let [Some(forth), Some(back)] = dungeon.tests_of(passage) {
                self.label(
                    passage.from.shifted(0, -2),
                    if forth == back { forth } else { format!("{forth}, back {back}") },
                    WHITE,
                );
            }
            let is_needed = |thing: &&Thing| {
                let is_sealed_in =
                    dungeon.puzzle_in(thing.at).is_some() && !thing.piece().is_some_and(Piece::is_a_seal);
                thing.opens.is_some() && thing.opens == passage.lock() && !is_sealed_in
            };
            self.drawn.segments.extend(
                dungeon
                    .things()
                    .filter(is_needed)
                    .flat_map(|thing| Segment::between(thing.at, passage.from, YELLOW).pointed()),
            );
        }
        for thing in dungeon.things() {
            self.drawn.segments.extend(
                dungeon.exit_of(thing).into_iter().flat_map(|exit| Segment::between(thing.at, exit, VIOLET).pointed()),
            );
        }
        for (puzzle, room) in
            dungeon.puzzles.iter().filter_map(|puzzle| Some((puzzle, dungeon.layout.get(puzzle.room?)?)))
        {
            self.outline(room.cells(), GREEN);
            let top = Cell::new(room.bounds().centre().x, room.bounds().y - 1);
            self.label(top, format!("{} {}", puzzle.kind.name(), puzzle.length), GREEN);
        }
    }

    pub fn changes(&mut self, changes: &[(Cell, Difference)]) {
        for (wanted, colour) in [(Difference::Filled, RED), (Difference::Altered, YELLOW), (Difference::Dug, GREEN)] {
            let cells: Vec<Cell> =
                changes.iter().filter(|(_, change)| *change == wanted).map(|(cell, _)| *cell).collect();
            self.drawn.washes.extend(cells.iter().map(|&cell| (cell, colour.with_alpha(WASH))));
            self.outline(&cells, colour);
        }
    }

    pub fn fault(&mut self, failure: &Failure) {
        let dungeon = self.dungeon;
        self.outline(&failure.cells, RED);
        if let Some(top) = failure.cells.iter().min_by_key(|cell| cell.y) {
            let middle = Region::around(failure.cells.iter().copied().filter(|cell| cell.y == top.y)).centre();
            self.label(middle.shifted(0, -1), failure.cause.name(), RED);
        }
        self.legs(dungeon, &failure.story, |_| YELLOW);
    }
}
