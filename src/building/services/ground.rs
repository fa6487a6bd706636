//! Writes terrain into a site, and bridges what was laid by chance wherever it cuts a room in two.

use std::collections::VecDeque;

use crate::building::anchors::Anchor;
use crate::building::effort::Effort;
use crate::building::marks::Tenure;
use crate::building::site::Site;
use crate::catalog::{Surface, TerrainKind};
use crate::dungeon::{Laid, Laying, RoomId};
use crate::grid::{Cell, Grid, pieces};
use crate::random::Stream;

/// Whether, laid by chance, it must leave a way round.
pub(crate) fn needs_a_way_round(kind: &TerrainKind) -> bool {
    kind.surface != Surface::Firm || kind.is_harmful()
}

/// Ice that is not laid by chance makes a puzzle room of its room.
pub(crate) fn lay(site: &mut Site, cell: Cell, laying: Option<Laying>, tenure: Tenure) {
    let Some(room) = site.owner(cell) else { return };
    let (kind, is_loose) =
        (laying.as_ref().map(|laying| &laying.kind), matches!(tenure, Tenure::Patch | Tenure::River));
    let is_impassable =
        kind.is_some_and(|kind| if is_loose { needs_a_way_round(kind) } else { !kind.surface.is_walkable() });
    site.marks[cell].set_terrain(tenure);
    site.marks[cell].set_is_impassable(is_impassable);
    site.notes[room.index()].has_loose_terrain |= is_loose && is_impassable;
    if !is_loose && kind.is_some_and(|kind| kind.surface == Surface::Slick) {
        site.notes[room.index()].has_a_puzzle = true;
        site.dungeon.ice.insert(cell);
        site.dungeon.terrain.remove(&cell);
        site.marks[cell].set_wavers(false);
    } else {
        site.dungeon.ice.remove(&cell);
    }
    let laid = site.dungeon.terrain.entry(cell).or_default();
    laid.base = laying;
    if *laid == Laid::default() {
        site.dungeon.terrain.remove(&cell);
    }
}

pub(crate) fn lay_while(site: &mut Site, cell: Cell, laying: Laying, test: usize) {
    let laid = site.dungeon.terrain.entry(cell).or_default();
    laid.when = Some((test, laying));
    site.marks[cell].set_wavers(laid.hindrance().is_some());
}

/// Leaves only terrain that anybody can stand on at any time.
pub(crate) fn make_firm(site: &mut Site, cell: Cell) {
    if let Some(laid) = site.dungeon.terrain.get_mut(&cell).filter(|laid| laid.hindrance().is_some()) {
        let base = laid.base.take().filter(|base| base.kind.surface == Surface::Firm);
        laid.when = None;
        site.marks[cell].set_wavers(false);
        lay(site, cell, base, Tenure::Open);
    }
}

/// Puts the bridge of a cell's terrain in its place, or its shore, or bare floor.
pub(crate) fn bridge(site: &mut Site, cell: Cell) {
    let Some(former) = site.dungeon.terrain.get(&cell).and_then(|laid| laid.base.clone()) else { return };
    let kind = former.kind.bridge.or(former.kind.shore).map(|id| site.catalog.terrain[id].clone());
    // A designer's own kind may have taken the place of a built-in bridge.
    let crossing = kind.filter(|kind| !needs_a_way_round(kind)).map(|kind| Laying { kind, span: former.span });
    if site.marks[cell].terrain() == Tenure::Patch {
        site.given_up.push((cell, former));
    }
    lay(site, cell, crossing, Tenure::River);
}

/// Lays a kind's shore around those cells: along most of their sides, and at some of their corners.
pub(crate) fn lay_shore(site: &mut Site, cells: &[Cell], laying: &Laying, noise: Stream) {
    let Some(kind) =
        laying.kind.shore.map(|id| site.catalog.terrain[id].clone()).filter(|kind| !needs_a_way_round(kind))
    else {
        return;
    };
    for &cell in cells {
        for near in cell.ring() {
            let percent = if near.steps_to(cell) == 1 { 85 } else { 45 };
            let is_free = site.owner(near) == site.owner(cell)
                && site.marks[near].terrain() == Tenure::Open
                && site.dungeon.terrain.get(&near).is_none_or(|laid| laid.hindrance().is_none());
            if is_free && noise.at(near.x, near.y).key() % 100 < percent {
                lay(site, near, Some(Laying { kind: kind.clone(), span: laying.span }), Tenure::Open);
            }
        }
    }
}

/// Joins again all of a room that loose terrain has parted, and gives each obstacle a side to be used from.
///
/// It spreads from one free cell. Crossing loose terrain costs a step and all else none, so each further piece is first
/// met by the shortest bridge to it.
pub(crate) fn mend(site: &mut Site, effort: &mut Effort, room: RoomId) {
    if !site.notes[room.index()].has_loose_terrain {
        return;
    }
    let cells = site.room(room).cells().to_vec();
    effort.spend(12 * cells.len());
    for &cell in &cells {
        let sides = || site.dungeon.beside(cell);
        if site.marks[cell].has_obstacle()
            && !sides().any(|side| site.marks[side].is_open())
            && let Some(side) = { sides().find(|&side| site.marks[side].gives_way()) }
        {
            bridge(site, side);
        }
    }
    let is_free = |site: &Site, cell: Cell| !site.marks[cell].has_obstacle() && !site.marks[cell].is_impassable();
    let mut came_from = Grid::new(site.room(room).bounds(), None);
    for &first in &cells {
        if came_from[first].is_some() || !is_free(site, first) {
            continue;
        }
        let mut queue = VecDeque::from([(first, first)]);
        while let Some((cell, before)) = queue.pop_front() {
            if came_from[cell].is_some() {
                continue;
            }
            came_from[cell] = Some(before);
            let mut on_the_way = Some(before).filter(|_| is_free(site, cell));
            while let Some(gap) = on_the_way.filter(|&gap| site.marks[gap].gives_way()) {
                bridge(site, gap);
                on_the_way = came_from[gap];
            }
            for side in site.dungeon.beside(cell).filter(|&side| came_from[side].is_none()) {
                if is_free(site, side) {
                    queue.push_front((side, cell));
                } else if site.marks[side].gives_way() {
                    queue.push_back((side, cell));
                }
            }
        }
    }
}

/// Keeps what is placed by chance off the islands that fixed terrain makes in a room.
pub(crate) fn mark_islands(site: &mut Site, room: RoomId) {
    let is_land = |&cell: &Cell| !site.marks[cell].is_impassable() || site.marks[cell].gives_way();
    let lands = pieces(&site.room(room).cells().iter().copied().filter(is_land).collect::<Vec<Cell>>());
    let may_be_entered = |&cell: &Cell| {
        let marks = site.marks[cell];
        marks.has_passage()
            || !marks.barred() && site.dungeon.beside(cell).count() < 4
            || site.dungeon.start == Some(cell) && matches!(site.start, Some((_, Anchor::Fixed)))
    };
    let are_islands: Vec<bool> = lands.iter().map(|land| !land.iter().any(may_be_entered)).collect();
    let has_a_mainland = are_islands.contains(&false);
    for (land, is_an_island) in lands.into_iter().zip(are_islands) {
        for cell in land {
            site.marks[cell].set_is_marooned(is_an_island && has_a_mainland);
        }
    }
}
