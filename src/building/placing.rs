//! Puts things on cells, so that nothing placed by chance is ever in the way.
//!
//! Within each room the free cells stay in one piece, every passage stays clear, and every obstacle
//! keeps a free cell beside it. When a passage or a fixed thing comes later, loose things make way.

use std::sync::Arc;

use super::failure::{Cause, Outcome};
use super::job::Job;
use super::site::Site;
use crate::dungeon::{Nature, RoomId, Thing};
use crate::grid::{Cell, Region};
use crate::level::rules;
use crate::level::steps::ThingPlan;
use crate::source::{Mistake, Span};

#[derive(Clone, Debug)]
pub(super) enum Mooring {
    Fixed,
    Loose(Leeway),
}

/// Where a thing's step allows it to be.
#[derive(Clone, Debug)]
pub(super) struct Leeway {
    pub rooms: Arc<[RoomId]>,
    pub region: Region,
    /// Whether any room of the region will do, even one built after it.
    pub takes_later_rooms: bool,
}

impl Leeway {
    pub fn new(rooms: Vec<RoomId>, region: Region) -> Self {
        Self { rooms: rooms.into(), region, takes_later_rooms: false }
    }

    pub fn cells<'a>(&'a self, site: &'a Site) -> impl Iterator<Item = Cell> {
        self.rooms.iter().filter_map(|&room| site.dungeon.layout.get(room)).flat_map(|room| room.cells_in(self.region))
    }
}

impl Site {
    pub fn is_vacant(&self, cell: Cell) -> bool {
        let marks = self.marks[cell];
        !marks.has_fixed_thing && !marks.has_loose_thing && self.dungeon.start != Some(cell)
    }

    pub fn suits(&self, nature: &Nature, cell: Cell) -> bool {
        self.is_vacant(cell)
            && !self.marks[cell].has_passage
            && (!nature.is_obstacle() || self.has_a_short_detour(cell) && self.strands_nothing(cell))
    }

    /// As a last resort, what is no obstacle may lie in a doorway, an obstacle may stand where the way
    /// round it is long, and the Way Down may fill a room of one cell.
    pub fn tolerates(&self, nature: &Nature, cell: Cell) -> bool {
        let is_closet =
            || self.owner(cell).is_some_and(|room| self.room(room).cells().len() == 1 && self.joins(room).count() <= 1);
        let has_a_way_round =
            || !self.marks[cell].has_passage && self.strands_nothing(cell) && self.has_a_long_detour(cell);
        self.is_vacant(cell)
            && (!nature.is_obstacle() || has_a_way_round() || (*nature == Nature::WayDown && is_closet()))
    }

    /// Whether `near` would still be free floor of the same room, with an obstacle on `cell`.
    fn stays_open(&self, cell: Cell, near: Cell) -> bool {
        near != cell && self.owner(near) == self.owner(cell) && !self.marks[near].has_obstacle
    }

    /// Whether an obstacle here, and every obstacle beside it, would keep a free side.
    fn strands_nothing(&self, cell: Cell) -> bool {
        let obstacles = self.dungeon.beside(cell).filter(|&side| self.marks[side].has_obstacle);
        obstacles.chain([cell]).all(|obstacle| obstacle.sides().into_iter().any(|side| self.stays_open(cell, side)))
    }

    /// If the free neighbours hang together around the cell, every way across it has a detour.
    fn has_a_short_detour(&self, cell: Cell) -> bool {
        let open = cell.ring().map(|near| self.stays_open(cell, near));
        let arcs =
            [0, 2, 4, 6].into_iter().filter(|&side| open[side] && !(open[(side + 7) % 8] && open[(side + 6) % 8]));
        arcs.count() <= 1
    }

    fn has_a_long_detour(&self, cell: Cell) -> bool {
        const MOST_CELLS: usize = 128;
        let sides: Vec<Cell> = cell.sides().into_iter().filter(|&side| self.stays_open(cell, side)).collect();
        let mut reached: Vec<Cell> = sides.iter().copied().take(1).collect();
        let mut next = 0;
        while let Some(&from) =
            reached.get(next).filter(|_| next < MOST_CELLS && !sides.iter().all(|side| reached.contains(side)))
        {
            let fresh = from
                .sides()
                .map(|near| Some(near).filter(|near| self.stays_open(cell, *near) && !reached.contains(near)));
            reached.extend(fresh.into_iter().flatten());
            next += 1;
        }
        sides.iter().all(|side| reached.contains(side))
    }

    fn mark_loose(&mut self, index: usize, is_present: bool) {
        let thing = &self.dungeon.things[index];
        let marks = &mut self.marks[thing.at];
        marks.has_loose_thing = is_present;
        marks.has_obstacle = is_present && thing.nature.is_obstacle();
        if let Some(room) = self.owner(thing.at) {
            self.notes[room.index()].has_loose_things = true;
        }
    }
}

impl Job<'_> {
    pub fn thing(&mut self, plan: &ThingPlan, at: Cell) -> Outcome<Thing> {
        if plan.nature == Nature::WayDown {
            self.tools.effort.spend(self.site.dungeon.things.len());
            if let Some(first) = self.site.dungeon.things().find(|thing| thing.nature == Nature::WayDown) {
                return Err(rules::already(rules::A_WAY_DOWN, plan.span, first.span).into());
            }
        }
        let opens = plan.opens.as_ref().map(|name| self.site.lock(&name.text, name.span)).transpose()?;
        Ok(Thing::new(at, plan.nature.clone(), opens, plan.span))
    }

    fn add(&mut self, thing: Thing, mooring: Mooring) {
        self.tools.effort.spend(200);
        self.site.dungeon.things.push(thing);
        self.site.moorings.push(mooring);
    }

    /// Places a thing on a cell that suits it, from which it may be moved aside.
    pub fn put(&mut self, thing: Thing, leeway: Leeway) {
        self.add(Thing { is_loose: true, ..thing }, Mooring::Loose(leeway));
        self.site.mark_loose(self.site.dungeon.things.len() - 1, true);
    }

    /// Places a thing for good. Fixed things may share a cell, unless one is an obstacle.
    pub fn fix(&mut self, thing: Thing) -> Outcome {
        let (cell, nature) = (thing.at, thing.nature.clone());
        let marks = self.site.marks[cell];
        if marks.has_fixed_thing {
            self.refuse_sharing(cell, thing.span, thing.kind(), |other| clash(&nature, other))?;
        }
        let ousts_dot = self.site.dungeon.start == Some(cell) && nature.ousts_dot();
        if let Some((start, Mooring::Fixed)) = self.site.start.as_ref().filter(|_| ousts_dot) {
            let title = format!("the {} can't be at {cell}, where Dot starts", thing.kind());
            return Err(Mistake::new(thing.span, title).related(*start, "the start").help("move one of them").into());
        }
        let lifted = self.lift(cell, nature.is_obstacle());
        self.add(thing, Mooring::Fixed);
        let marks = &mut self.site.marks[cell];
        marks.has_fixed_thing = true;
        marks.has_obstacle |= nature.is_obstacle();
        marks.barred |= nature.blocks();
        if let Some((span, Mooring::Loose(leeway))) = self.site.start.clone().filter(|_| ousts_dot) {
            let nearest = self.nearest(cell, &leeway, Site::is_vacant);
            self.site.dungeon.start = Some(nearest.ok_or_else(|| no_room_to_move("Dot's start", span, self.span))?);
        }
        self.set_down(lifted)
    }

    pub fn set_start(&mut self, cell: Cell, span: Span, mooring: Mooring) -> Outcome {
        if let Some((first, _)) = &self.site.start {
            return Err(rules::already(rules::A_START, span, *first).into());
        }
        (self.site.dungeon.start, self.site.start) = (Some(cell), Some((span, mooring)));
        Ok(())
    }

    pub fn fix_start(&mut self, cell: Cell, span: Span) -> Outcome {
        self.refuse_sharing(cell, span, "start", Nature::ousts_dot)?;
        let lifted = self.lift(cell, false);
        self.set_start(cell, span, Mooring::Fixed)?;
        self.set_down(lifted)
    }

    pub fn clear_doorway(&mut self, cell: Cell) -> Outcome {
        let lifted = self.lift(cell, false);
        self.set_down(lifted)
    }

    fn refuse_sharing(&mut self, cell: Cell, span: Span, what: &str, clashes: impl Fn(&Nature) -> bool) -> Outcome {
        self.tools.effort.spend(self.site.dungeon.things.len());
        let mut things = self.site.dungeon.things().zip(&self.site.moorings);
        match things
            .find(|(other, mooring)| other.at == cell && matches!(mooring, Mooring::Fixed) && clashes(&other.nature))
        {
            Some((other, _)) => {
                let title = format!("the {what} can't be at {cell}: the {} is there", other.kind());
                Err(Mistake::new(span, title).related(other.span, "placed here").help("move one of them").into())
            }
            None => Ok(()),
        }
    }

    /// Picks up the loose thing on a cell, and if asked, every loose obstacle in its room.
    fn lift(&mut self, cell: Cell, with_obstacles: bool) -> Vec<usize> {
        let room = self.site.owner(cell);
        let with_obstacles = with_obstacles && room.is_some_and(|room| self.site.notes[room.index()].has_loose_things);
        if !with_obstacles && !self.site.marks[cell].has_loose_thing {
            return Vec::new();
        }
        self.tools.effort.spend(self.site.dungeon.things.len());
        let is_in_the_way = |thing: &Thing| {
            thing.at == cell || (with_obstacles && thing.nature.is_obstacle() && self.site.owner(thing.at) == room)
        };
        let things = self.site.dungeon.things().zip(&self.site.moorings).enumerate();
        let lifted: Vec<usize> = things
            .filter(|(_, (thing, mooring))| matches!(mooring, Mooring::Loose(_)) && is_in_the_way(thing))
            .map(|(index, _)| index)
            .collect();
        for &index in &lifted {
            self.site.mark_loose(index, false);
        }
        lifted
    }

    /// Puts each lifted thing back, or as near as will do.
    fn set_down(&mut self, lifted: Vec<usize>) -> Outcome {
        for index in lifted {
            let Thing { at, nature, span, .. } = self.site.dungeon.things[index].clone();
            let Mooring::Loose(leeway) = self.site.moorings[index].clone() else { continue };
            let cell = Some(at)
                .filter(|&at| self.site.suits(&nature, at))
                .or_else(|| self.nearest(at, &leeway, |site, cell| site.suits(&nature, cell)))
                .or_else(|| self.nearest(at, &leeway, |site, cell| site.tolerates(&nature, cell)));
            self.site.dungeon.things[index].at =
                cell.ok_or_else(|| no_room_to_move(&format!("the {}", nature.kind()), span, self.span))?;
            self.site.mark_loose(index, true);
        }
        Ok(())
    }

    /// The nearest cell that will do, in the same room if it has one.
    fn nearest(&mut self, to: Cell, leeway: &Leeway, will_do: impl Fn(&Site, Cell) -> bool) -> Option<Cell> {
        let (site, effort) = (&*self.site, &mut self.tools.effort);
        let own = Leeway::new(site.owner(to).into_iter().collect(), leeway.region);
        let all = std::iter::once_with(|| {
            Leeway::new(
                site.dungeon.rooms().filter(|(_, room)| !room.is_hall()).map(|(id, _)| id).collect(),
                leeway.region,
            )
        });
        [own, leeway.clone()].into_iter().chain(all.take(usize::from(leeway.takes_later_rooms))).find_map(|leeway| {
            let cells = leeway.cells(site).inspect(|_| effort.spend(10));
            cells.filter(|&cell| will_do(site, cell)).min_by_key(|cell| cell.distance_squared(to))
        })
    }
}

fn clash(a: &Nature, b: &Nature) -> bool {
    a.is_obstacle() || b.is_obstacle() || a.ousts_dot() && b.ousts_dot()
}

fn no_room_to_move(what: &str, span: Span, by: Span) -> super::failure::Failure {
    let mistake =
        Mistake::new(span, format!("{what} is in the way of a later step, and there is no free cell to move it to"));
    Cause::NoCell.at(mistake.related(by, "this step").help("place fewer things there, or make the room larger"))
}
