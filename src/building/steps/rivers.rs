//! The `River` step.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rand::Rng;
use rand::seq::SliceRandom;

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::marks::Tenure;
use crate::building::services::{ground, layout};
use crate::building::site::Site;
use crate::catalog::TerrainKind;
use crate::dungeon::{Laying, RoomId};
use crate::grid::{Cell, Direction, Region, pieces};
use crate::random::Stream;
use crate::schema::Amount;
use crate::source::{Mistake, counted};

/// A room of which a river would leave less than this dry has only its shallows.
const LEAST_DRY_PERCENT: usize = 40;
/// A scrap of bank with no more cells, and nothing on it, is not worth a bridge.
const MOST_SWAMPED: usize = 2;

/// Where it flows. To the code it always runs east; one that runs south has its coordinates swapped.
struct Course {
    runs_south: bool,
    /// The cells across it, from its source on.
    slices: Vec<Vec<Cell>>,
}

pub(crate) fn lay_river(
    step: &mut StepContext,
    kind: &Arc<TerrainKind>,
    width: Amount,
    bridges: Amount,
) -> Outcome<String> {
    let (laying, width) = (Laying { kind: kind.clone(), span: step.span }, step.draws.draw(width) as i32);
    let mut rooms = layout::active_rooms(step.site, step.scope, step.effort);
    rooms.retain(|room| !step.site.notes[room.index()].has_a_puzzle && !step.site.notes[room.index()].is_private);
    let courses = [false, true].map(|runs_south| plot_course(step, &rooms, runs_south, width));
    let wets = |&cell: &Cell| {
        step.scope.region.contains(cell)
            && step.site.owner(cell).is_some_and(|room| rooms.binary_search(&room).is_ok())
            && step.site.marks[cell].terrain() < Tenure::River
    };
    let mut courses = courses.map(|course| Course {
        slices: course.slices.into_iter().map(|slice| slice.into_iter().filter(wets).collect()).collect(),
        ..course
    });
    courses.sort_by_key(|course| Reverse(course.slices.iter().map(Vec::len).sum::<usize>()));
    let [course, _] = courses;
    let mut by_room: BTreeMap<RoomId, Vec<Cell>> = BTreeMap::new();
    for &cell in course.slices.iter().flatten() {
        by_room.entry(step.site.owner(cell).expect("it is floor")).or_default().push(cell);
    }
    if by_room.is_empty() {
        let title = format!(
            "there is no room {} for a river to run through",
            layout::where_in_words(step.site, step.plan, step.scope)
        );
        return Err(Cause::NoCell.at(Mistake::new(step.span, title).help("steps run in order: build the rooms first")));
    }
    let noise = Stream::new(step.draws.dice.next_u64());
    for (&room, cells) in &by_room {
        step.effort.spend(30 * step.site.room(room).cells().len());
        flood(step.site, room, cells, &laying);
        ground::lay_shore(step.site, cells, &laying, noise);
    }
    let is_narrow = |bounds: Region| bounds.width.min(bounds.height) <= width;
    let mut crossed = layout::without_halls(step.site, rooms).into_iter().map(|room| step.site.room(room).bounds());
    if ground::needs_a_way_round(kind) && width > 2 && crossed.all(is_narrow) {
        let mistake = Mistake::new(step.span, format!("a river {width} cells wide would drown every room on its way"));
        return Err(Cause::NoCell.at(mistake.help("make it narrower, or the rooms larger")));
    }
    let wanted = step.draws.draw(bridges) as usize;
    add_bridges(step, &course, wanted);
    for &room in by_room.keys() {
        ground::mend(step.site, step.effort, room);
    }
    Ok(format!("a river of {}, through {}", kind.name, counted(by_room.len(), "room")))
}

/// From one edge of the region to the other, through the middles of as many rooms as it can reach without a sharp bend.
fn plot_course(step: &mut StepContext, rooms: &[RoomId], runs_south: bool, width: i32) -> Course {
    let turned = |cell: Cell| if runs_south { Cell::new(cell.y, cell.x) } else { cell };
    let mut hearts: Vec<Cell> = layout::without_halls(step.site, rooms.to_vec())
        .iter()
        .map(|&room| turned(step.site.room(room).bounds().centre()))
        .collect();
    step.effort.spend(40 * hearts.len() + step.scope.region.area() / 4);
    hearts.shuffle(step.draws.dice);
    let mut bends: BTreeMap<i32, i32> = BTreeMap::new();
    for heart in hearts {
        let is_gentle = |(&x, &y): (&i32, &i32)| x != heart.x && 3 * (y - heart.y).abs() <= 2 * (x - heart.x).abs();
        if bends.range(..=heart.x).next_back().into_iter().chain(bends.range(heart.x..).next()).all(is_gentle) {
            bends.insert(heart.x, heart.y);
        }
    }
    let region = step.scope.region;
    let (first, end) = (turned(Cell::new(region.x, region.y)).x, turned(Cell::new(region.right(), region.bottom())).x);
    let (mut slices, mut sway, mut before) = (Vec::new(), 0, None);
    for x in first..end {
        let middle = match (bends.range(..=x).next_back(), bends.range(x + 1..).next()) {
            (Some((&x0, &y0)), Some((&x1, &y1))) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
            (Some((_, &y)), None) | (None, Some((_, &y))) => y,
            (None, None) => break,
        };
        if x % 3 == 0 {
            sway = (sway + step.draws.between(-1, 1)).clamp(-1, 1);
        }
        let top = middle + sway - width / 2;
        // Each slice shares a side with the last, so that it has no gaps at its bends.
        let last: i32 = before.replace(top).unwrap_or(top);
        slices
            .push((top.min(last + width - 1)..(top + width).max(last + 1)).map(|y| turned(Cell::new(x, y))).collect());
    }
    Course { runs_south, slices }
}

fn flood(site: &mut Site, room: RoomId, cells: &[Cell], laying: &Laying) {
    let floor = site.room(room).cells().to_vec();
    let is_a_barrier = ground::needs_a_way_round(&laying.kind);
    let dry = floor.iter().filter(|&&cell| site.marks[cell].is_open()).count().saturating_sub(cells.len());
    if is_a_barrier && !site.room(room).is_hall() && 100 * dry < LEAST_DRY_PERCENT * floor.len() {
        return ground::lay_shore(site, cells, laying, Stream::new(0));
    }
    let is_needed = |site: &Site, cell: Cell| !site.is_bare(cell) || site.marks[cell].has_passage();
    for &cell in cells {
        if !is_a_barrier || !site.marks[cell].has_obstacle() {
            ground::lay(site, cell, Some(laying.clone()), Tenure::River);
            if is_a_barrier && is_needed(site, cell) {
                ground::bridge(site, cell);
            }
        }
    }
    let banks = pieces(&floor.iter().copied().filter(|&cell| !site.marks[cell].is_impassable()).collect::<Vec<Cell>>());
    let most = banks.iter().map(Vec::len).max().unwrap_or(0);
    for bank in banks.into_iter().filter(|bank| is_a_barrier && bank.len() <= MOST_SWAMPED && bank.len() < most) {
        if bank.iter().all(|&cell| {
            !is_needed(site, cell)
                && site.marks[cell].terrain() != Tenure::Fixed
                && cell.sides().iter().any(|side| cells.contains(side))
        }) {
            for cell in bank {
                ground::lay(site, cell, Some(laying.clone()), Tenure::River);
            }
        }
    }
}

/// Straight across, where there is a bank on both sides, and never side by side.
fn add_bridges(step: &mut StepContext, course: &Course, wanted: usize) {
    let across = if course.runs_south { Direction::East } else { Direction::South };
    let mut order: Vec<usize> = (0..course.slices.len()).collect();
    order.shuffle(step.draws.dice);
    let mut built: Vec<usize> = Vec::new();
    for index in order {
        let (site, slice) = (&mut *step.site, &course.slices[index]);
        let (Some(&first), Some(&last)) = (slice.first(), slice.last()) else { continue };
        let is_a_bank = |cell: Cell| site.owner(cell) == site.owner(first) && site.marks[cell].is_open();
        if built.len() < wanted
            && built.iter().all(|other| other.abs_diff(index) > 2)
            && [first.step(across.opposite()), last.step(across)].into_iter().all(is_a_bank)
            && slice.iter().all(|&cell| site.owner(cell) == site.owner(first) && site.marks[cell].gives_way())
        {
            built.push(index);
            for &cell in slice {
                ground::bridge(site, cell);
            }
        }
    }
}
