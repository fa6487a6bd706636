//! Keeps rock free for the room of a gate's puzzle.
//!
//! A gate comes after its neighborhood, too late to have that start over. So the neighborhood sets a plot aside as
//! its last act, and starts over if it has no space for one.

use super::space;
use super::stamps::Stamp;
use crate::building::effort::Effort;
use crate::building::inventing::{ARENA, largest_room};
use crate::building::site::{Scope, Site};
use crate::dungeon::NeighborhoodId;
use crate::grid::Region;
use crate::level::Plan;
use crate::level::steps::Puzzle;

/// Sets a plot aside for each gate that leads out of the scope's neighborhood. False if one finds no space.
pub(crate) fn set_aside(site: &mut Site, level: &Plan, scope: Scope, effort: &mut Effort) -> bool {
    let Some(id) = scope.neighborhood else { return true };
    let name = site.dungeon.neighborhood(id).name.clone();
    for (_, puzzle) in level.gate_puzzles.iter().filter(|(from, _)| *from == name) {
        let Some(size) = size_of_room(puzzle, site.dungeon.depth) else { continue };
        let Some(plot) = [1, 0].into_iter().find_map(|margin| find_plot(site, scope, effort, size, margin)) else {
            return false;
        };
        for cell in plot.cells() {
            site.marks[cell].set_reserved(true);
        }
        site.plots.push((id, plot));
    }
    true
}

/// Frees the first plot that a neighborhood has left.
pub(crate) fn release(site: &mut Site, neighborhood: Option<NeighborhoodId>) {
    if let Some(index) = site.plots.iter().position(|&(id, _)| Some(id) == neighborhood) {
        for cell in site.plots.remove(index).1.cells() {
            site.marks[cell].set_reserved(false);
        }
    }
}

/// None for a puzzle that has no room.
fn size_of_room(puzzle: &Puzzle, depth: u32) -> Option<Region> {
    match puzzle {
        Puzzle::Invented(plan) => Some(largest_room(plan, depth)),
        Puzzle::Ambush(_) => Some(ARENA),
        Puzzle::OneOf(puzzles) => {
            puzzles.iter().filter_map(|(_, puzzle)| size_of_room(puzzle, depth)).reduce(Region::union)
        }
        Puzzle::Key | Puzzle::Buttons(_) | Puzzle::Sequence(_) | Puzzle::Combination(_) | Puzzle::Guardian(_) => None,
    }
}

/// The free rectangle nearest to the middle of the region, with a row more for the way in.
fn find_plot(site: &Site, scope: Scope, effort: &mut Effort, size: Region, margin: i32) -> Option<Region> {
    let (long, short) = (size.width + 2 * margin, size.height + 1 + margin);
    let plots = [(long, short), (short, long)].into_iter().flat_map(|(width, height)| {
        let origins = space::places_for(site, scope, effort, &Stamp::rectangle(width as u32, height as u32));
        origins.into_iter().map(move |origin| Region::new(origin.x, origin.y, width, height))
    });
    plots.min_by_key(|plot| plot.centre().distance_squared(scope.region.centre()))
}
