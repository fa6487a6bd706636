//! Finds free rock for a room.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::draws::Draws;
use super::growth;
use super::routing::SearchMemory;
use super::stamps::Stamp;
use crate::building::effort::Effort;
use crate::building::site::{Scope, Site};
use crate::dungeon::{RoomForm, RoomId};
use crate::grid::{Cell, Grid, Region, pieces};

/// Random places tried before looking at all of them.
const GUESSES: u32 = 30;
/// A cave gets one more guess for each so many cells of its region.
const CELLS_A_GUESS: usize = 16_384;

/// Whether a drawing that takes passages only at its doorways would have one that leads somewhere.
pub(crate) fn has_a_doorway(site: &Site, scope: Scope, stamp: &Stamp, origin: Cell) -> bool {
    let (site, region) = (site, scope.region);
    let placed = |cell: Cell| origin.shifted(cell.x, cell.y);
    let is_inviting = |cell| site.is_free(cell, region) || (site.owner(cell).is_some() && !site.marks[cell].barred());
    stamp.thresholds.is_empty()
        || stamp
            .thresholds
            .iter()
            .any(|contact| site.is_free(placed(contact.from), region) && is_inviting(placed(contact.to)))
}

/// Whether a cell lies beside one of those rooms. A room that takes passages only at its doorways is met there.
pub(crate) fn touches(site: &Site, cell: Cell, rooms: &[RoomId]) -> bool {
    cell.sides()
        .iter()
        .any(|&side| site.owner(side).is_some_and(|owner| rooms.contains(&owner)) && !site.marks[side].barred())
}

pub(crate) fn free_cells_beside(site: &Site, scope: Scope, effort: &mut Effort, rooms: &[RoomId]) -> Vec<Cell> {
    let cells = rooms.iter().flat_map(|&room| site.room(room).cells());
    effort.spend(4 * cells.clone().count());
    let open = cells.filter(|&&cell| !site.marks[cell].barred());
    open.flat_map(|cell| cell.sides()).filter(|&side| site.is_free(side, scope.region)).collect()
}

fn random_cell(draws: &mut Draws, region: Region) -> Cell {
    Cell::new(draws.dice.random_range(region.x..region.right()), draws.dice.random_range(region.y..region.bottom()))
}

pub(crate) fn grow_somewhere(
    site: &Site,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    memory: &mut SearchMemory,
    form: RoomForm,
    count: usize,
    at: Option<Cell>,
    touching: Option<&[RoomId]>,
) -> Option<Vec<Cell>> {
    let region = scope.region;
    let beside = if at.is_some() { None } else { touching.map(|rooms| free_cells_beside(site, scope, effort, rooms)) };
    // The look at every free cell is dear in a large region, so there it is put off for longer.
    let guesses = if at.is_some() { 1 } else { (1 + region.area() / CELLS_A_GUESS).min(GUESSES as usize) };
    for _ in 0..guesses {
        let guess = match (at, &beside) {
            (Some(at), _) => Some(at).filter(|&at| region.contains(at))?,
            (None, Some(beside)) => *beside.choose(draws.dice)?,
            (None, None) => {
                let cells = [(); 8].map(|()| random_cell(draws, region));
                cells.into_iter().find(|&cell| site.is_free(cell, region)).unwrap_or(cells[0])
            }
        };
        if site.is_free(guess, region) {
            let is_free = |cell| site.is_free(cell, region);
            let cells = growth::grow(is_free, draws, effort, memory, form, vec![guess], count);
            if cells.len() == count || at.is_some() {
                return (cells.len() == count).then_some(cells);
            }
        }
    }
    let mut starts: Vec<Cell> =
        free_areas(site, scope, effort).into_iter().filter(|area| area.len() >= count).flatten().collect();
    if let Some(mut beside) = beside {
        beside.sort_unstable();
        starts.retain(|cell| beside.binary_search(cell).is_ok());
    }
    let start = match at {
        Some(at) => starts.into_iter().min_by_key(|cell| (cell.distance_squared(at), *cell))?,
        None => *starts.choose(draws.dice)?,
    };
    Some(growth::grow(|cell| site.is_free(cell, region), draws, effort, memory, form, vec![start], count))
}

pub(crate) fn free_areas(site: &Site, scope: Scope, effort: &mut Effort) -> Vec<Vec<Cell>> {
    let region = scope.region;
    effort.spend(8 * region.area());
    pieces(&region.cells().filter(|&cell| site.is_free(cell, region)).collect::<Vec<_>>())
}

/// A random origin at which all of the stamp fits.
pub(crate) fn place_for(
    site: &Site,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    stamp: &Stamp,
    touching: Option<&[RoomId]>,
) -> Option<Cell> {
    let (region, extent) = (scope.region, Region::around(stamp.cells()));
    let mut origins = origins_within(region, extent)?;
    if let Some(rooms) = touching {
        let near = rooms.iter().map(|&room| site.room(room).bounds()).reduce(Region::union)?.grown(1);
        let left = near.x - extent.right() + 1;
        let top = near.y - extent.bottom() + 1;
        origins =
            origins.overlap(Region::new(left, top, near.width + extent.width - 1, near.height + extent.height - 1))?;
    } else {
        for _ in 0..GUESSES {
            let origin = random_cell(draws, origins);
            if fits(site, stamp, origin) && has_a_doorway(site, scope, stamp, origin) {
                return Some(origin);
            }
        }
    }
    let mut fitting = all_places_for(site, effort, stamp, origins, extent);
    let openings = stamp.openings();
    while !fitting.is_empty() && !effort.is_spent() {
        let origin = fitting.swap_remove(draws.pick(fitting.len()));
        effort.spend(openings.len());
        if !has_a_doorway(site, scope, stamp, origin) {
            continue;
        }
        if touching.is_none_or(|rooms| openings.iter().any(|cell| touches(site, origin.shifted(cell.x, cell.y), rooms)))
        {
            return Some(origin);
        }
    }
    None
}

/// At an origin that keeps it in the active region. One chain over all its cells would be slower.
fn fits(site: &Site, stamp: &Stamp, origin: Cell) -> bool {
    let is_open = |cell: Cell| site.is_open_rock(origin.shifted(cell.x, cell.y));
    stamp.floor.iter().all(|&cell| is_open(cell))
        && stamp.rock.iter().all(|&cell| is_open(cell))
        && stamp.interior.hollows().all(is_open)
}

/// Every origin at which all of the stamp fits.
pub(crate) fn places_for(site: &Site, scope: Scope, effort: &mut Effort, stamp: &Stamp) -> Vec<Cell> {
    let extent = Region::around(stamp.cells());
    origins_within(scope.region, extent)
        .map_or_else(Vec::new, |origins| all_places_for(site, effort, stamp, origins, extent))
}

/// Those at which a shape of that extent lies wholly in the region.
fn origins_within(region: Region, extent: Region) -> Option<Region> {
    let (width, height) = (region.width - extent.width + 1, region.height - extent.height + 1);
    (width > 0 && height > 0).then_some(Region::new(region.x - extent.x, region.y - extent.y, width, height))
}

/// Tests each row of the stamp at once, against a table of how many free cells lie to the right of each.
fn all_places_for(site: &Site, effort: &mut Effort, stamp: &Stamp, origins: Region, extent: Region) -> Vec<Cell> {
    let covered = Region::new(
        origins.x + extent.x,
        origins.y + extent.y,
        origins.width + extent.width - 1,
        origins.height + extent.height - 1,
    );
    let mut free_run = Grid::new(covered, 0_u16);
    for y in covered.y..covered.bottom() {
        let mut run = 0;
        for cell in (covered.x..covered.right()).rev().map(|x| Cell::new(x, y)) {
            run = if site.is_free(cell, covered) { run + 1 } else { 0 };
            free_run[cell] = run;
        }
    }
    let mut cells: Vec<Cell> = stamp.cells().collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let runs: Vec<&[Cell]> = cells.chunk_by(|left, right| left.shifted(1, 0) == *right).collect();

    effort.spend(2 * covered.area());
    let mut fits = |origin: &Cell| {
        let misfit = runs.iter().position(|run| usize::from(free_run[origin.shifted(run[0].x, run[0].y)]) < run.len());
        effort.spend(misfit.unwrap_or(runs.len()) / 4);
        misfit.is_none()
    };
    origins.cells().filter(&mut fits).collect()
}
