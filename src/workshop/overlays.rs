//! What is drawn over the map: the structure, the last step's work, what a save changed, and a fault.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use bevy::prelude::*;

use crate::building::{BuildView, Failure, Showing};
use crate::dungeon::{Difference, Door, Dungeon};
use crate::grid::{Cell, Direction, Grid, Region, distances, way_to};
use crate::proof::solve;
use crate::rendering::{Annotations, Flash, Label, Overlay, Segment};

const WHITE: Srgba = Srgba::rgb(0.95, 0.94, 0.9);
const RED: Srgba = Srgba::rgb(1.0, 0.35, 0.33);
const GREEN: Srgba = Srgba::rgb(0.35, 0.95, 0.4);
const YELLOW: Srgba = Srgba::rgb(1.0, 0.85, 0.25);
const BLUE: Srgba = Srgba::rgb(0.4, 0.8, 1.0);
const VIOLET: Srgba = Srgba::rgb(0.85, 0.5, 1.0);
const WASH: f32 = 0.14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OverlayKind {
    Neighborhoods,
    Rooms,
    Passages,
    Graph,
    Distance,
    Solution,
    Changes,
}

impl OverlayKind {
    pub const ALL: [Self; 7] =
        [Self::Neighborhoods, Self::Rooms, Self::Passages, Self::Graph, Self::Distance, Self::Solution, Self::Changes];

    pub fn name(self) -> &'static str {
        ["neighborhoods", "rooms", "passages", "graph", "distance", "solution", "edits"][self as usize]
    }
}

/// Which layers are on.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Overlays([bool; OverlayKind::ALL.len()]);

impl Default for Overlays {
    fn default() -> Self {
        Self(OverlayKind::ALL.map(|layer| layer == OverlayKind::Changes))
    }
}

impl Overlays {
    pub fn has(self, layer: OverlayKind) -> bool {
        self.0[layer as usize]
    }

    pub fn toggle(&mut self, layer: OverlayKind) {
        self.0[layer as usize] ^= true;
    }
}

/// Hues a golden angle apart, so that neighbours differ however many there are.
pub(super) fn stage_colour(index: usize) -> Srgba {
    Hsla::hsl((45.0 + index as f32 * 137.5) % 360.0, 0.75, 0.62).into()
}

pub(super) fn mark_the_map(
    (build, overlays): (Res<BuildView>, Res<Overlays>),
    (mut overlay, mut annotations): (ResMut<Overlay>, ResMut<Annotations>),
    mut flashes: MessageWriter<Flash>,
    mut last_shown: Local<Weak<Showing>>,
) {
    let Some(showing) = &build.showing else {
        annotations.set_if_neq(default());
        return;
    };
    if !build.is_changed() && !overlays.is_changed() {
        return;
    }
    let has_moved = !std::mem::replace(&mut *last_shown, Arc::downgrade(showing)).ptr_eq(&last_shown);
    let (dungeon, failure) = (&*showing.dungeon, showing.stepper.failure());
    let step = showing.steps_taken().checked_sub(1).and_then(|index| build.steps().get(index));
    overlay.outline = if showing.is_over() { None } else { step.and_then(|step| step.region) };
    overlay.fault = failure.map(|failure| failure.cells.clone()).unwrap_or_default();

    let mut notes = Notes { dungeon, drawn: Annotations::default() };
    for layer in OverlayKind::ALL.into_iter().filter(|&layer| overlays.has(layer)) {
        match layer {
            OverlayKind::Neighborhoods => notes.neighborhoods(),
            OverlayKind::Rooms => notes.rooms(),
            OverlayKind::Passages => notes.passages(),
            OverlayKind::Graph => notes.graph(),
            OverlayKind::Distance => notes.distance(),
            OverlayKind::Solution => {
                if build.is_proved()
                    && let Some(ending) = &build.ending
                {
                    notes.solution(&ending.dungeon);
                }
            }
            OverlayKind::Changes => {
                if let Some(before) = &showing.before_the_save {
                    notes.changes(before);
                }
            }
        }
    }
    if showing.before_the_save.is_none() {
        let changed: Vec<Cell> =
            dungeon.changes_since(&showing.before_the_step).into_iter().map(|(cell, _)| cell).collect();
        if build.is_paused && !showing.is_over() {
            notes.outline(&changed, WHITE);
        }
        if has_moved {
            flashes.write(Flash(changed));
        }
    }
    if let Some(failure) = failure {
        notes.fault(failure);
    }
    *annotations = notes.drawn;
}

struct Notes<'a> {
    dungeon: &'a Dungeon,
    drawn: Annotations,
}

impl Notes<'_> {
    fn wash(&mut self, cells: &[Cell], colour: Srgba) {
        self.drawn.washes.extend(cells.iter().map(|&cell| (cell, colour.with_alpha(WASH))));
    }

    fn outline(&mut self, cells: &[Cell], colour: Srgba) {
        let inside: BTreeSet<Cell> = cells.iter().copied().collect();
        let sides = cells.iter().flat_map(|&cell| Direction::ALL.map(|side| (cell, side)));
        let outer = sides.filter(|&(cell, side)| !inside.contains(&cell.step(side)));
        self.drawn.segments.extend(outer.map(|(cell, side)| Segment::along_side(cell, side, colour)));
    }

    /// Below any label that it would cover.
    fn label(&mut self, mut at: Cell, text: impl Into<String>, colour: Srgba) {
        const RECENT: usize = 200;
        let is_taken = |at: Cell| {
            self.drawn
                .labels
                .iter()
                .rev()
                .take(RECENT)
                .any(|other| other.at.y.abs_diff(at.y) < 2 && other.at.x.abs_diff(at.x) < 2)
        };
        while is_taken(at) {
            at = at.step(Direction::South);
        }
        self.drawn.labels.push(Label { at, text: text.into(), colour });
    }

    fn route(&mut self, from: Cell, way: &[Cell], colour: Srgba) {
        let segments: Vec<Segment> = std::iter::once(&from)
            .chain(way)
            .zip(way)
            .map(|(&from, &to)| Segment::between(from, to, colour).aside(2.5))
            .collect();
        self.drawn.segments.extend(segments.last().map(|last| last.pointed()).into_iter().flatten().chain(segments));
    }

    fn neighborhoods(&mut self) {
        let dungeon = self.dungeon;
        for (room, stage) in dungeon.rooms().filter_map(|(_, room)| Some((room, room.neighborhood?))) {
            self.wash(room.cells(), stage_colour(stage.0));
        }
        for (index, stage) in dungeon.neighborhoods.iter().enumerate() {
            let Region { x, y, width, height } = stage.region;
            let corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1), (0, 0)]
                .map(|(right, down)| Cell::new(x + right, y + down));
            self.drawn
                .segments
                .extend(corners.windows(2).map(|ends| Segment::between(ends[0], ends[1], stage_colour(index))));
            self.label(Cell::new(x + width / 2, y), format!(" {} ", stage.name), stage_colour(index));
        }
    }

    fn rooms(&mut self) {
        for (_, room) in self.dungeon.rooms() {
            let words: Vec<String> =
                room.number.map(|number| number.to_string()).into_iter().chain(room.name.clone()).collect();
            if !words.is_empty() {
                self.label(room.heart(), words.join(" "), WHITE);
            }
        }
    }

    fn passages(&mut self) {
        let dungeon = self.dungeon;
        for (_, path) in dungeon.rooms().filter(|(_, room)| room.is_sealed()) {
            self.wash(path.cells(), VIOLET);
            self.outline(path.cells(), VIOLET);
        }
        for passage in dungeon.passages.iter() {
            let (colour, words) = match passage.door {
                Some(Door::Locked(lock)) => (YELLOW, Some(dungeon.lock_name(lock))),
                Some(Door::Hidden) => (BLUE, Some("hidden")),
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
    fn graph(&mut self) {
        let dungeon = self.dungeon;
        let mut ways = vec![Vec::new(); dungeon.layout.id_count()];
        let joins = dungeon.passages.iter().filter_map(|passage| {
            Some((passage, dungeon.layout.owner(passage.from)?, dungeon.layout.owner(passage.to)?))
        });
        for (passage, from, to) in joins.clone() {
            ways[from.index()].push((to, passage));
            ways[to.index()].push((from, passage));
        }
        let is_an_edge = |room: crate::dungeon::RoomId| dungeon.layout[room].is_hall() && ways[room.index()].len() == 2;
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
                let colour = if crossed.iter().any(|(_, passage)| passage.lock().is_some()) {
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
        Some(distances(self.dungeon.map(), self.dungeon.start?, |cell, side| self.dungeon.leads(cell, side)))
    }

    /// From blue at the start to red at the farthest, as if every door were open.
    fn distance(&mut self) {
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

    /// That of the finished dungeon, wherever the timeline stands.
    fn solution(&mut self, proved: &Dungeon) {
        let Some((mut here, legs)) = proved.start.zip(solve(proved)) else { return };
        for (index, leg) in legs.iter().enumerate() {
            self.route(here, &leg.path, stage_colour(index));
            self.label(leg.thing.at.shifted(0, -2), format!("{} {}", index + 1, leg.thing.noun()), stage_colour(index));
            here = leg.path.last().copied().unwrap_or(here);
        }
    }

    fn changes(&mut self, before: &Dungeon) {
        let changes = self.dungeon.changes_since(before);
        for (wanted, colour) in [(Difference::Filled, RED), (Difference::Altered, YELLOW), (Difference::Dug, GREEN)] {
            let cells: Vec<Cell> =
                changes.iter().filter(|(_, change)| *change == wanted).map(|(cell, _)| *cell).collect();
            self.drawn.washes.extend(cells.iter().map(|&cell| (cell, colour.with_alpha(WASH))));
            self.outline(&cells, colour);
        }
    }

    fn fault(&mut self, failure: &Failure) {
        let dungeon = self.dungeon;
        self.outline(&failure.cells, RED);
        if let Some(top) = failure.cells.iter().min_by_key(|cell| cell.y) {
            let middle = Region::around(failure.cells.iter().copied().filter(|cell| cell.y == top.y)).centre();
            self.label(middle.shifted(0, -1), failure.cause.name(), RED);
        }
        let reached =
            failure.way_in.zip(self.steps_from_the_start()).filter(|(way_in, steps)| steps[*way_in].is_some());
        if let Some(((way_in, steps), start)) = reached.zip(dungeon.start) {
            let mut way = way_to(way_in, &steps, |cell, side| dungeon.leads(cell, side));
            way.extend(dungeon.passages.iter().find(|drop| drop.one_way && drop.from == way_in).map(|drop| drop.to));
            self.route(start, &way, RED);
        }
    }
}
