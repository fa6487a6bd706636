//! Puts things on cells, so that nothing placed by chance is ever in the way.
//!
//! Within each room the free cells stay in one piece, every passage stays clear, and every obstacle
//! keeps a free cell beside it. When a passage or a fixed thing comes later, loose things and terrain make way.

use super::{ground, layout};
use crate::building::anchors::{AllowedArea, Anchor};
use crate::building::effort::Effort;
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::marks::Tenure;
use crate::building::site::Site;
use crate::catalog::Surface;
use crate::dungeon::{Footing, Nature, Piece, RoomId, Thing};
use crate::grid::Cell;
use crate::level::parts::ThingPlan;
use crate::level::rules;
use crate::source::{Mistake, Span};

impl Site {
    pub fn is_vacant(&self, cell: Cell) -> bool {
        let marks = self.marks[cell];
        self.is_bare(cell) && !marks.is_impassable() && !marks.is_marooned()
    }

    /// Leaving its terrain aside, unless that is a puzzle's ice.
    pub fn is_bare(&self, cell: Cell) -> bool {
        let marks = self.marks[cell];
        !marks.has_fixed_thing()
            && !marks.has_loose_thing()
            && self.dungeon.start != Some(cell)
            && !self.dungeon.ice.contains(&cell)
    }

    /// Whether terrain that nobody can cross would leave every way open, and every obstacle a free side.
    pub fn may_be_cut_off(&self, cell: Cell) -> bool {
        let keeps_a_side = |obstacle: Cell| obstacle.sides().into_iter().any(|side| self.stays_open(cell, side));
        self.is_vacant(cell)
            && !self.marks[cell].has_passage()
            && self.has_a_short_detour(cell)
            && keeps_a_side(cell)
            && self.dungeon.beside(cell).filter(|&side| self.marks[side].has_obstacle()).all(keeps_a_side)
    }

    pub fn suits(&self, nature: &Nature, cell: Cell) -> bool {
        self.is_vacant(cell)
            && !self.marks[cell].has_passage()
            && !self.marks[cell].wavers()
            && (!nature.is_obstacle() || self.has_a_short_detour(cell) && self.strands_nothing(cell))
            && (nature.footing() != Footing::Movable || cell.ring().into_iter().all(|near| self.stays_open(cell, near)))
    }

    /// As a last resort, what is no obstacle may lie in a doorway, an obstacle may stand where the way
    /// round it is long, and the Way Down may fill a room of one cell. In a room that is all deep water, or that floods, the proof must judge.
    pub fn tolerates(&self, nature: &Nature, cell: Cell) -> bool {
        let is_closet =
            || self.owner(cell).is_some_and(|room| self.room(room).cells().len() == 1 && self.joins(room).count() <= 1);
        let has_a_way_round =
            || !self.marks[cell].has_passage() && self.strands_nothing(cell) && self.has_a_long_detour(cell);
        let is_awash = || {
            let is_deep = self.marks[cell].terrain() == Tenure::Open
                && self.dungeon.terrain.get(&cell).is_some_and(|laid| laid.base_surface() == Surface::Deep);
            (is_deep || self.marks[cell].wavers() && !self.marks[cell].is_impassable())
                && self.is_bare(cell)
                && !self.marks[cell].has_passage()
        };
        self.is_vacant(cell)
            && (!nature.is_obstacle() || has_a_way_round() || (*nature == Nature::WayDown && is_closet()))
            || is_awash()
    }

    /// Whether `near` would still be free floor of the same room, with an obstacle on `cell`.
    fn stays_open(&self, cell: Cell, near: Cell) -> bool {
        near != cell && self.owner(near) == self.owner(cell) && self.marks[near].is_open()
    }

    /// Whether an obstacle here, and every obstacle beside it, would keep a free side.
    fn strands_nothing(&self, cell: Cell) -> bool {
        let obstacles = self.dungeon.beside(cell).filter(|&side| self.marks[side].has_obstacle());
        obstacles.chain([cell]).all(|obstacle| obstacle.sides().into_iter().any(|side| self.stays_open(cell, side)))
    }

    /// If the free neighbours hang together around the cell, every way across it has a detour.
    fn has_a_short_detour(&self, cell: Cell) -> bool {
        let (room, mut open) = (self.owner(cell), [false; 8]);
        for (open, near) in open.iter_mut().zip(cell.ring()) {
            *open = self.owner(near) == room && self.marks[near].is_open();
        }
        let arcs =
            [0, 2, 4, 6].into_iter().filter(|&side| open[side] && !(open[(side + 7) % 8] && open[(side + 6) % 8]));
        arcs.count() <= 1
    }

    fn has_a_long_detour(&self, cell: Cell) -> bool {
        const MOST_CELLS: usize = 128;
        let sides: Vec<Cell> = cell.sides().into_iter().filter(|&side| self.stays_open(cell, side)).collect();
        let mut reached: Vec<Cell> = sides.iter().copied().take(1).collect();
        let mut next = 0;
        while let Some(&from) = reached.get(next)
            && next < MOST_CELLS
            && !sides.iter().all(|side| reached.contains(side))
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
        marks.set_has_loose_thing(is_present);
        marks.set_has_obstacle(is_present && thing.nature.is_obstacle());
        if let Some(room) = self.owner(thing.at) {
            self.notes[room.index()].has_loose_things = true;
        }
    }
}

pub(crate) fn make_thing(site: &mut Site, effort: &mut Effort, plan: &ThingPlan, at: Cell) -> Outcome<Thing> {
    if plan.nature == Nature::WayDown {
        effort.spend(site.dungeon.things.len());
        if let Some(first) = site.dungeon.things().find(|thing| thing.nature == Nature::WayDown) {
            return Err(rules::already(rules::A_WAY_DOWN, plan.span, first.span).into());
        }
    }
    let opens = plan.opens.as_ref().map(|name| site.lock(&name.text, name.span)).transpose()?;
    let mut nature = plan.nature.clone();
    if let Nature::Piece(Piece::Switch(signal)) = &mut nature {
        site.number_signal(signal, plan.span)?;
    }
    Ok(Thing { holds: plan.holds, ..Thing::new(at, nature, opens, plan.span) })
}

fn add_thing(site: &mut Site, effort: &mut Effort, thing: Thing, anchor: Anchor) {
    effort.spend(200);
    if let (Some(Piece::Block | Piece::Plate), Some(room)) = (thing.piece(), site.owner(thing.at)) {
        site.notes[room.index()].has_a_puzzle = true;
    }
    site.dungeon.things.push(thing);
    site.anchors.push(anchor);
}

/// Places a thing on a cell that suits it, from which it may be moved aside.
pub(crate) fn put(site: &mut Site, effort: &mut Effort, thing: Thing, allowed: AllowedArea) {
    add_thing(site, effort, Thing { is_loose: true, ..thing }, Anchor::Loose(allowed));
    site.mark_loose(site.dungeon.things.len() - 1, true);
}

/// Takes up the loose thing of that index, and puts it on the cell that `choose` then finds, if any.
pub(crate) fn relocate(site: &mut Site, index: usize, choose: impl FnOnce(&Site, &Nature) -> Option<Cell>) {
    site.mark_loose(index, false);
    if let Some(cell) = choose(site, &site.dungeon.things[index].nature) {
        site.dungeon.things[index].at = cell;
    }
    site.mark_loose(index, true);
}

/// Places a thing for good. Fixed things may share a cell, unless one is an obstacle.
pub(crate) fn fix(site: &mut Site, span: Span, effort: &mut Effort, thing: Thing) -> Outcome {
    let (cell, nature) = (thing.at, thing.nature.clone());
    require_public(site, cell, thing.span)?;
    make_way(site, span, effort, cell)?;
    // Only a block or a plate can be on ice. All else stands on firm ground.
    let is_on_ice = site.dungeon.ice.contains(&cell);
    if if is_on_ice { !matches!(thing.piece(), Some(Piece::Block | Piece::Plate)) } else { nature.is_obstacle() } {
        ground::make_firm(site, cell);
    }
    if site.marks[cell].has_fixed_thing() {
        refuse_sharing(site, effort, cell, thing.span, thing.kind(), |other| clash(&nature, other))?;
    }
    let ousts_dot = site.dungeon.start == Some(cell) && nature.ousts_dot();
    if let (true, Some((start, Anchor::Fixed))) = (ousts_dot, &site.start) {
        let title = format!("the {} can't be at {cell}, where Dot starts", thing.kind());
        return Err(Mistake::new(thing.span, title).related(*start, "the start").help("move one of them").into());
    }
    let lifted = lift(site, effort, cell, nature.is_obstacle());
    add_thing(site, effort, thing, Anchor::Fixed);
    let marks = &mut site.marks[cell];
    marks.set_has_fixed_thing(true);
    if nature.is_obstacle() {
        marks.set_has_obstacle(true);
    }
    if nature.blocks() {
        marks.set_barred(true);
    }
    if let Some(room) = site.owner(cell).filter(|_| nature.is_obstacle()) {
        ground::mend(site, effort, room);
    }
    if ousts_dot {
        move_start_off(site, span, effort, cell)?;
    }
    set_down(site, span, effort, lifted)
}

fn move_start_off(site: &mut Site, span: Span, effort: &mut Effort, cell: Cell) -> Outcome {
    if let Some((start_span, Anchor::Loose(allowed))) = site.start.clone() {
        let nearest = nearest_cell(site, effort, cell, &allowed, Site::is_vacant);
        site.dungeon.start = Some(nearest.ok_or_else(|| no_room_to_move("Dot's start", start_span, span))?);
    }
    Ok(())
}

/// Changes a room's terrain with its loose things lifted, and then sets them down again.
pub(crate) fn rearrange(
    site: &mut Site,
    span: Span,
    effort: &mut Effort,
    room: RoomId,
    change: impl FnOnce(&mut Site),
) -> Outcome {
    let lifted = lift_all(site, effort, |site, thing| site.owner(thing.at) == Some(room));
    change(site);
    ground::mend(site, effort, room);
    if let Some(start) =
        site.dungeon.start.filter(|&start| site.marks[start].is_impassable() || site.marks[start].is_marooned())
    {
        move_start_off(site, span, effort, start)?;
    }
    set_down(site, span, effort, lifted)
}

/// Takes loose terrain that nobody can cross off a cell, and keeps a way to it.
fn make_way(site: &mut Site, span: Span, effort: &mut Effort, cell: Cell) -> Outcome {
    match site.owner(cell).filter(|_| site.marks[cell].gives_way()) {
        Some(room) => rearrange(site, span, effort, room, |site| ground::bridge(site, cell)),
        None => Ok(()),
    }
}

pub(crate) fn set_start(site: &mut Site, cell: Cell, span: Span, anchor: Anchor) -> Outcome {
    if let Some((first, _)) = &site.start {
        return Err(rules::already(rules::A_START, span, *first).into());
    }
    (site.dungeon.start, site.start) = (Some(cell), Some((span, anchor)));
    Ok(())
}

/// `span` is that of the start itself, and `step` that of the step that fixes it.
pub(crate) fn fix_start(site: &mut Site, step: Span, effort: &mut Effort, cell: Cell, span: Span) -> Outcome {
    require_public(site, cell, span)?;
    refuse_sharing(site, effort, cell, span, "start", Nature::ousts_dot)?;
    make_way(site, step, effort, cell)?;
    let lifted = lift(site, effort, cell, false);
    set_start(site, cell, span, Anchor::Fixed)?;
    set_down(site, step, effort, lifted)
}

pub(crate) fn clear_doorway(site: &mut Site, span: Span, effort: &mut Effort, cell: Cell) -> Outcome {
    make_way(site, span, effort, cell)?;
    let lifted = lift(site, effort, cell, false);
    set_down(site, span, effort, lifted)
}

pub(crate) fn require_public(site: &Site, cell: Cell, span: Span) -> Outcome {
    let Some(room) = site.owner(cell).filter(|room| site.notes[room.index()].is_set_apart) else { return Ok(()) };
    let mistake = Mistake::new(span, format!("{cell} is in the room of a puzzle, which takes nothing else"));
    Err(mistake.related(site.room(room).span, "this puzzle").help("put it in a room of your own").into())
}

fn refuse_sharing(
    site: &Site,
    effort: &mut Effort,
    cell: Cell,
    span: Span,
    what: &str,
    clashes: impl Fn(&Nature) -> bool,
) -> Outcome {
    effort.spend(site.dungeon.things.len());
    let mut things = site.dungeon.things().zip(&site.anchors);
    match things.find(|(other, anchor)| other.at == cell && matches!(anchor, Anchor::Fixed) && clashes(&other.nature)) {
        Some((other, _)) => {
            let title = format!("the {what} can't be at {cell}: the {} is there", other.kind());
            Err(Mistake::new(span, title).related(other.span, "placed here").help("move one of them").into())
        }
        None => Ok(()),
    }
}

/// Picks up the loose thing on a cell, and if asked, every loose obstacle in its room.
fn lift(site: &mut Site, effort: &mut Effort, cell: Cell, with_obstacles: bool) -> Vec<usize> {
    let room = site.owner(cell);
    let with_obstacles = with_obstacles && room.is_some_and(|room| site.notes[room.index()].has_loose_things);
    if !with_obstacles && !site.marks[cell].has_loose_thing() {
        return Vec::new();
    }
    lift_all(site, effort, |site, thing| {
        thing.at == cell || (with_obstacles && thing.nature.is_obstacle() && site.owner(thing.at) == room)
    })
}

fn lift_all(site: &mut Site, effort: &mut Effort, is_in_the_way: impl Fn(&Site, &Thing) -> bool) -> Vec<usize> {
    effort.spend(site.dungeon.things.len());
    let things = site.dungeon.things().zip(&site.anchors).enumerate();
    let lifted: Vec<usize> = things
        .filter(|(_, (thing, anchor))| matches!(anchor, Anchor::Loose(_)) && is_in_the_way(site, thing))
        .map(|(index, _)| index)
        .collect();
    for &index in &lifted {
        site.mark_loose(index, false);
    }
    lifted
}

/// Puts each lifted thing back, or as near as will do. Props come last, and go for good if they are in the way.
fn set_down(site: &mut Site, span: Span, effort: &mut Effort, mut lifted: Vec<usize>) -> Outcome {
    lifted.sort_by_key(|&index| matches!(site.dungeon.things[index].nature, Nature::Prop(_)));
    for index in lifted {
        let Thing { at, nature, span: own_span, .. } = site.dungeon.things[index].clone();
        let Anchor::Loose(allowed) = site.anchors[index].clone() else { continue };
        if matches!(nature, Nature::Prop(_)) && !site.suits(&nature, at) {
            (site.anchors[index], site.has_litter) = (Anchor::Gone, true);
            continue;
        }
        let cell = Some(at)
            .filter(|&at| site.suits(&nature, at))
            .or_else(|| nearest_cell(site, effort, at, &allowed, |site, cell| site.suits(&nature, cell)))
            .or_else(|| nearest_cell(site, effort, at, &allowed, |site, cell| site.tolerates(&nature, cell)));
        site.dungeon.things[index].at =
            cell.ok_or_else(|| no_room_to_move(&format!("the {}", nature.kind()), own_span, span))?;
        site.mark_loose(index, true);
    }
    Ok(())
}

/// The nearest cell that will do, in the same room if it has one.
fn nearest_cell(
    site: &Site,
    effort: &mut Effort,
    to: Cell,
    allowed: &AllowedArea,
    will_do: impl Fn(&Site, Cell) -> bool,
) -> Option<Cell> {
    let own = AllowedArea::new(site.owner(to).into_iter().collect(), allowed.region);
    let all = std::iter::once_with(|| {
        AllowedArea::new(
            layout::public_rooms(site)
                .filter(|(id, room)| !room.is_hall() && !site.notes[id.index()].is_private)
                .map(|(id, _)| id)
                .collect(),
            allowed.region,
        )
    });
    [own, allowed.clone()].into_iter().chain(all.take(usize::from(allowed.takes_later_rooms))).find_map(|allowed| {
        let cells = allowed.cells(&site.dungeon.layout).inspect(|_| effort.spend(10));
        cells.filter(|&cell| will_do(site, cell)).min_by_key(|cell| cell.distance_squared(to))
    })
}

fn clash(a: &Nature, b: &Nature) -> bool {
    let [block, plate] = [Piece::Block, Piece::Plate].map(Nature::Piece);
    let is_a_block_on_a_plate = [a, b] == [&block, &plate] || [a, b] == [&plate, &block];
    !is_a_block_on_a_plate && (a.is_obstacle() || b.is_obstacle() || a.ousts_dot() && b.ousts_dot())
}

fn no_room_to_move(what: &str, span: Span, by: Span) -> Failure {
    let mistake =
        Mistake::new(span, format!("{what} is in the way of a later step, and there is no free cell to move it to"));
    Cause::NoCell.at(mistake.related(by, "this step").help("place fewer things there, or make the room larger"))
}
