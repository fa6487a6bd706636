//! Digs the room of an invented puzzle or an ambush, and joins it to the rooms before its lock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::inventing::{Invention, arena, invent, kind_of};
use crate::building::marks::Tenure;
use crate::building::services::hallways::Hallway;
use crate::building::services::joining::Fitting;
use crate::building::services::routing::{Forbidden, HallCrossing, Request};
use crate::building::services::stamps::Stamp;
use crate::building::services::{graph, ground, hallways, joining, layout, placing, routing, space};
use crate::building::site::Scope;
use crate::catalog::{Class, Kind, NOTHING, Power, Stratum, Surface};
use crate::dungeon::{
    Door, ICE, Laying, LockId, LockPuzzle, Nature, Piece, PuzzleKind, Question, Questions, RolledKind, Room, RoomForm,
    RoomId, Thing,
};
use crate::grid::{Cell, Grid, Region};
use crate::level::limits::MAX_AMBUSHERS;
use crate::level::steps::{InventionPlan, Share, Style};
use crate::random::Stream;
use crate::source::{Mistake, counted};

/// So many of the best places are dug and filled in again before it gives up on finding a route.
const PLACES_TRIED: usize = 24;
/// A cell of hallway counts for so many steps of the walk from the door.
const HALLWAY_WEIGHT: u32 = 5;

/// Where a lock's puzzle may go.
#[derive(Clone, Copy)]
pub(crate) struct Plot<'a> {
    pub lock: LockId,
    pub scope: Scope,
    /// The cell before the lock's door.
    pub door: Cell,
    /// The rooms between which and the door Dot walks freely, in order.
    pub near_side: &'a [RoomId],
}

pub(crate) fn dig_invented(step: &mut StepContext, plan: &InventionPlan, plot: Plot) -> Outcome<String> {
    let kind = kind_of(plan.sort);
    step.effort.spend(200_000);
    let Some(invention) = invent(plan, step.draws.dice, step.draws.depth) else {
        let title = format!("no puzzle of {} was found whose shortest solution has that length", kind.name());
        return Err(Cause::Limit
            .at(Mistake::new(step.span, title).help("ask for a shorter one, a wider range, or more blocks")));
    };
    let is_a_tool =
        |kind: &&Arc<Kind>| kind.class == Class::Loot && !kind.rolled && matches!(kind.does, Some(Power::Use(_)));
    let tools: Vec<&Arc<Kind>> = step.plan.catalog.kinds().filter(is_a_tool).collect();
    let tool = tools.choose(step.draws.dice).map(|kind| RolledKind { kind: kind.name.clone(), points: None });
    let prize = plan.prize.clone().or(tool).filter(|prize| &*prize.kind != NOTHING);
    add_puzzle(step, &invention, kind, prize, plot)?;
    Ok(format!("a puzzle of {}, of length {}", kind.name(), invention.length))
}

pub(crate) fn dig_ambush(step: &mut StepContext, shares: &[Share], plot: Plot) -> Outcome<String> {
    let mut monsters = Vec::new();
    for share in shares {
        let count = step.draws.draw(share.count).min((MAX_AMBUSHERS - monsters.len()) as u32);
        for (monster, times) in step.draws.draw_entries(step.effort, &share.effects, count) {
            monsters.extend(std::iter::repeat_n(step.plan.catalog.kind_or_plain(&monster.kind, Class::Monster), times));
        }
    }
    let invention = arena(&mut step.draws, &monsters);
    add_puzzle(step, &invention, PuzzleKind::Ambush, None, plot)?;
    Ok(format!("an ambush of {}", counted(monsters.len(), "monster")))
}

fn add_puzzle(
    step: &mut StepContext,
    invention: &Invention,
    kind: PuzzleKind,
    prize: Option<RolledKind>,
    plot: Plot,
) -> Outcome {
    let room = Some(dig(step, invention, kind, plot)?);
    step.site.dungeon.puzzles.push(LockPuzzle { kind, lock: plot.lock, room, length: invention.length, prize });
    Ok(())
}

/// If the rooms before the door are hemmed in, any room of the scope will do, and the proof judges the way back.
fn dig(step: &mut StepContext, invention: &Invention, kind: PuzzleKind, plot: Plot) -> Outcome<RoomId> {
    if let Some(room) = dig_off_the_near_side(step, invention, kind, plot)? {
        return Ok(room);
    }
    if plot.scope.neighborhood.is_some() {
        let rooms = layout::active_rooms(step.site, plot.scope, step.effort);
        if let Some(room) = dig_off_the_near_side(step, invention, kind, Plot { near_side: &rooms, ..plot })? {
            return Ok(room);
        }
    }
    let Region { width, height, .. } = Region::around(invention.floor.iter().copied());
    let title = format!(
        "no space {} for the room of this puzzle: it takes {width} by {height} cells, and a way to the rooms before its door",
        layout::where_in_words(step.site, step.plan, plot.scope)
    );
    Err(Cause::NoSpace.at(Mistake::new(step.span, title)
        .help("leave more rock free there, or make the region or the level's `size` larger")))
}

/// It first tries places with rock all round, which look best, and then places that touch other rooms.
fn dig_off_the_near_side(
    step: &mut StepContext,
    invention: &Invention,
    kind: PuzzleKind,
    plot: Plot,
) -> Outcome<Option<RoomId>> {
    let secret = graph::secret_rooms(step.site, step.effort, plot.near_side);
    let is_a_host = |room: &RoomId| {
        !step.site.room(*room).is_sealed()
            && !step.site.notes[room.index()].has_a_puzzle
            && !secret.contains(room)
            && !step.site.notes[room.index()].is_private
    };
    let mut hosts: Vec<RoomId> = plot.near_side.iter().copied().filter(is_a_host).collect();
    if hosts.is_empty() {
        hosts = plot.near_side.to_vec();
    }
    let remoteness = remoteness_from(step, &hosts, plot);
    let poses: Vec<Invention> = (0..8).map(|pose| invention.posed(pose)).collect();
    let noise = Stream::new(step.draws.dice.next_u64());
    for is_walled in [true, false] {
        let stamps: Vec<Stamp> = poses.iter().map(|posed| stamp_of(posed, is_walled)).collect();
        let mut places = Vec::new();
        for (pose, (posed, stamp)) in poses.iter().zip(&stamps).enumerate() {
            for origin in space::places_for(step.site, plot.scope, step.effort, stamp) {
                let threshold = posed.entrance.step(posed.outward).shifted(origin.x, origin.y);
                let jitter = (noise.numbered(pose as u64).at(origin.x, origin.y).key() % 8) as u32;
                places.extend(remoteness.at(threshold).map(|steps| (steps + jitter, pose, origin)));
            }
        }
        places.sort_unstable();
        for (_, pose, origin) in places.into_iter().take(PLACES_TRIED) {
            if let Some(room) = dig_at(step, &poses[pose], &stamps[pose], origin, &hosts, kind, plot)? {
                return Ok(Some(room));
            }
        }
    }
    Ok(None)
}

/// For each cell of free rock, and each of the hosts' own: the walk from the door to a host, and the hallway from there.
fn remoteness_from(step: &mut StepContext, hosts: &[RoomId], plot: Plot) -> Grid<Option<u32>> {
    let (site, region) = (&*step.site, plot.scope.region);
    step.effort.spend(8 * region.area());
    let walk = graph::walk_from(site, step.effort, plot.door, region);
    let cells = hosts.iter().flat_map(|&room| site.room(room).cells_in(region));
    let mut waiting: BinaryHeap<Reverse<(u32, Cell)>> = cells
        .filter(|&cell| !site.marks[cell].barred() && !site.marks[cell].has_fixed_thing())
        .map(|cell| Reverse((walk.to(cell).unwrap_or_else(|| cell.steps_to(plot.door)), cell)))
        .collect();
    let mut remoteness = Grid::new(region, None);
    for &Reverse((steps, cell)) in &waiting {
        remoteness[cell] = Some(steps);
    }
    while let Some(Reverse((steps, cell))) = waiting.pop() {
        for side in cell.sides() {
            if site.is_free(side, region) && remoteness[side].is_none() {
                remoteness[side] = Some(steps + HALLWAY_WEIGHT);
                waiting.push(Reverse((steps + HALLWAY_WEIGHT, side)));
            }
        }
    }
    remoteness
}

fn stamp_of(posed: &Invention, is_walled: bool) -> Stamp {
    let (bounds, threshold) = (Region::around(posed.floor.iter().copied()), posed.entrance.step(posed.outward));
    let is_rock = |cell: &Cell| {
        let is_near = cell.ring().iter().any(|near| posed.floor.contains(near));
        let across = posed.outward.turned_right();
        let is_before_the_door = [across, across.opposite()].map(|side| threshold.step(side)).contains(cell);
        is_near && !posed.floor.contains(cell) && *cell != threshold && !is_before_the_door
    };
    let rock = bounds.grown(if is_walled { 1 } else { -1 }).cells().filter(is_rock).collect();
    Stamp { rock, ..Stamp::plain(RoomForm::Drawn, posed.floor.clone(), String::new()) }
}

/// None, with all as it was, if no hallway gets there.
fn dig_at(
    step: &mut StepContext,
    posed: &Invention,
    stamp: &Stamp,
    origin: Cell,
    hosts: &[RoomId],
    kind: PuzzleKind,
    plot: Plot,
) -> Outcome<Option<RoomId>> {
    let placed = |cell: &Cell| origin.shifted(cell.x, cell.y);
    let (neighborhood, entrance) = (plot.scope.neighborhood, placed(&posed.entrance));
    let mut room = Room::new(RoomForm::Drawn, posed.floor.iter().map(placed).collect(), step.span);
    room.neighborhood = neighborhood;
    let id = step.site.add_room(room);
    for cell in posed.floor.iter().map(placed) {
        step.site.marks[cell].set_barred(cell != entrance);
    }
    step.site.notes[id.index()].reserved = stamp.rock.iter().map(placed).collect();
    for cell in stamp.rock.iter().map(placed) {
        step.site.marks[cell].set_reserved(true);
    }

    let threshold = entrance.step(posed.outward);
    let route = if step.site.owner(threshold).is_some() {
        Some(vec![entrance, threshold])
    } else {
        let toward: Vec<Region> = hosts.iter().map(|&host| step.site.room(host).bounds()).collect();
        let request = Request {
            from: &[(id, 0)],
            to: &|room| hosts.contains(&room).then_some(0),
            toward: &toward,
            region: plot.scope.region,
            forbidden: Forbidden::default(),
            is_sealed: false,
            style: Style::Straight,
            crossing: HallCrossing::Never,
        };
        routing::find_route(step.site, &mut step.draws, step.effort, step.memory, &request)
    };
    let Some(route) = route else {
        step.site.remove_room(id);
        return Ok(None);
    };
    let shuts_her_in = Questions { forth: Question::Cleared(entrance), back: Question::always() };
    let first = Fitting {
        door: (kind == PuzzleKind::Ambush)
            .then(|| Door::Barrier { index: joining::add_questions(step.site, shuts_her_in), is_open: false }),
        ..Fitting::default()
    };
    let hallway = Hallway { form: RoomForm::SealedHall, name: None, neighborhood, first, last: Fitting::default() };
    let mut rooms = hallways::lay_hallway(step.site, step.span, step.effort, &route, hallway)?;

    let ice = step
        .plan
        .catalog
        .terrain
        .named_or_like(ICE, Stratum::Ground, Surface::Slick)
        .map(|kind| Laying { kind, span: step.span });
    for cell in posed.ice.iter().map(placed) {
        ground::lay(step.site, cell, ice.clone(), Tenure::Fixed);
    }
    for (cell, nature) in &posed.things {
        let is_the_locks = !matches!(nature, Nature::Monster(_) | Nature::Piece(Piece::Block));
        let thing = Thing::new(placed(cell), nature.clone(), is_the_locks.then_some(plot.lock), step.span);
        placing::fix(step.site, step.span, step.effort, thing)?;
    }
    step.site.marks[entrance].set_barred(true);
    rooms.push(id);
    for room in rooms {
        step.site.notes[room.index()].is_set_apart = true;
    }
    Ok(Some(id))
}
