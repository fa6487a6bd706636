//! Tries every state that Dot can get into, where one-way passages make the order matter.
//!
//! A state is her area and the pieces that she has used. She may leave any piece behind. Pieces of
//! one lock in the same areas count as one errand, since part of an errand opens nothing.

use std::collections::{BTreeMap, HashMap};

use super::areas::{AreaId, Areas, Piece, Way};
use super::{Fault, Flaw, describe};
use crate::dungeon::LockSet;
use crate::source::{Mistake, Source, Span, grouped};

const MOST_MOVES: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    area: AreaId,
    /// A bit for each errand done.
    done: u128,
}

#[derive(Clone, Copy)]
enum Move<'a> {
    Use(&'a Piece<'a>),
    Go(&'a Way),
}

struct Visit<'a> {
    state: State,
    /// The visit before it on a shortest trail from the start.
    came: Option<(usize, Move<'a>)>,
    /// Every visit that leads here.
    sources: Vec<u32>,
}

pub(super) fn check(areas: &Areas, source: &Source) -> Result<(), Fault> {
    let Some(first_drop) = areas.ways().find(|way| way.is_drop) else { return Ok(()) };
    let mut errands = BTreeMap::new();
    let errand_of: Vec<usize> = areas
        .pieces
        .iter()
        .map(|piece| {
            let next = errands.len();
            *errands.entry((piece.lock, &piece.areas)).or_insert(next)
        })
        .collect();
    let visits = explore(areas, &errand_of).ok_or_else(|| {
        let title = format!(
            "this dungeon is too large to prove: Dot has over {} ways to order its keys and one-way passages",
            grouped(MOST_MOVES as u64)
        );
        let help = "use fewer locks that can be opened in any order, or give each one-way passage a way back round";
        Fault::new(Flaw::TooLargeToProve, Mistake::new(span_of(areas, first_drop), title).help(help), [first_drop.from])
    })?;

    let winning = winning(areas, &visits);
    let lost = visits.iter().zip(&winning).enumerate().find_map(|(index, (visit, &wins))| match visit.came {
        Some((_, Move::Go(way))) if way.is_drop && !wins => Some((index, way)),
        _ => None,
    });
    if let Some((index, way)) = lost {
        return Err(trap(areas, source, &visits, index, way, winning[0]));
    }
    let mut visited = vec![false; areas.count()];
    for visit in &visits {
        visited[visit.state.area.index()] = true;
    }
    let Some(way) = areas
        .ways()
        .find(|way| !visited[way.area.index()] && areas.at(way.from).is_some_and(|from| visited[from.index()]))
    else {
        return Ok(());
    };
    let title =
        format!("the door at {} can never be opened: one-way passages lead away from it to what it needs", way.from);
    let missed = areas.dungeon.layout.floor().filter(|&cell| areas.at(cell).is_some_and(|area| !visited[area.index()]));
    Err(Fault::new(
        Flaw::Unreachable,
        Mistake::new(span_of(areas, way), title).help("add a way back, or move its key"),
        missed,
    ))
}

/// Every state, breadth first; none if there are too many.
fn explore<'a>(areas: &'a Areas, errand_of: &[usize]) -> Option<Vec<Visit<'a>>> {
    let mut errands_in: Vec<BTreeMap<u128, &Piece>> = vec![BTreeMap::new(); areas.count()];
    let mut needs = BTreeMap::new();
    for (piece, &errand) in areas.pieces.iter().zip(errand_of) {
        let bit = 1_u128.checked_shl(errand as u32)?;
        *needs.entry(piece.lock).or_insert(0) |= bit;
        for area in &piece.areas {
            errands_in[area.index()].entry(bit).or_insert(piece);
        }
    }
    let start = State { area: areas.start, done: 0 };
    let mut visits = vec![Visit { state: start, came: None, sources: Vec::new() }];
    // Only looked up, never walked, so its order reaches no result.
    let mut index_of = HashMap::from([(start, 0)]);
    let (mut current, mut moves) = (0, 0);
    while let Some(&Visit { state, .. }) = visits.get(current) {
        let open = needs
            .iter()
            .filter(|&(_, &bits)| state.done & bits == bits)
            .fold(LockSet::NONE, |open, (&lock, _)| open.with(lock));
        let ways = areas.ways_from(state.area).iter().filter(|way| way.lock.is_none_or(|lock| open.has(lock)));
        let errands = errands_in[state.area.index()].iter().filter(|&(bit, _)| state.done & bit == 0);
        let going = ways.map(|way| (Move::Go(way), State { area: way.area, ..state }));
        let using = errands.map(|(bit, &piece)| (Move::Use(piece), State { done: state.done | bit, ..state }));
        for (action, next) in going.chain(using) {
            let index = *index_of.entry(next).or_insert_with(|| {
                visits.push(Visit { state: next, came: Some((current, action)), sources: Vec::new() });
                visits.len() - 1
            });
            visits[index].sources.push(current as u32);
        }
        moves += areas.ways_from(state.area).len() + errands_in[state.area.index()].len();
        if moves.max(4 * visits.len()) > MOST_MOVES {
            return None;
        }
        current += 1;
    }
    Some(visits)
}

/// For each visit, whether the Way Down can still be reached.
fn winning(areas: &Areas, visits: &[Visit]) -> Vec<bool> {
    let mut winning: Vec<bool> = visits.iter().map(|visit| visit.state.area == areas.exit).collect();
    let mut waiting: Vec<usize> = (0..visits.len()).filter(|&index| winning[index]).collect();
    while let Some(index) = waiting.pop() {
        for &source in &visits[index].sources {
            if !std::mem::replace(&mut winning[source as usize], true) {
                waiting.push(source as usize);
            }
        }
    }
    winning
}

fn trap(areas: &Areas, source: &Source, visits: &[Visit], lost: usize, drop: &Way, can_be_won: bool) -> Fault {
    let dungeon = areas.dungeon;
    let trail = std::iter::successors(visits[lost].came, |&(before, _)| visits[before].came);
    let mut moves: Vec<Move> = trail.map(|(_, action)| action).collect();
    moves.reverse();
    let room = |cell| dungeon.layout.room_at(cell).map(ToString::to_string).unwrap_or_default();
    let told: Vec<String> = moves
        .iter()
        .enumerate()
        .map(|(index, action)| {
            let words = match action {
                Move::Use(piece) => format!("she finds {}", describe(piece.thing, dungeon, source)),
                Move::Go(way) if way.is_drop => {
                    format!("she takes the one-way passage at {}, into {}", way.from, room(way.to))
                }
                Move::Go(way) => format!("she opens the door at {}, into {}", way.from, room(way.to)),
            };
            format!("{}. {words}", index + 1)
        })
        .collect();
    let (flaw, verdict) = if can_be_won {
        (Flaw::Trap, "Dot can get stuck")
    } else {
        (Flaw::Unwinnable, "Dot gets stuck whichever way she goes")
    };
    let title = format!("{verdict}: after the one-way passage at {}, the Way Down can't be reached", drop.from);
    let mut mistake = Mistake::new(span_of(areas, drop), title).note(format!("from the start:\n{}", told.join("\n")));

    let is_used = |piece: &Piece| {
        moves
            .iter()
            .any(|action| matches!(action, Move::Use(used) if used.lock == piece.lock && used.areas == piece.areas))
    };
    let was_passed = |area: &AreaId| {
        *area == areas.start || moves.iter().any(|action| matches!(action, Move::Go(way) if way.area == *area))
    };
    let left_behind = areas
        .pieces
        .iter()
        .find(|piece| !is_used(piece) && piece.areas.iter().any(|area| *area != drop.area && was_passed(area)));
    if let Some(piece) = left_behind {
        mistake =
            mistake.related(piece.thing.span, format!("she leaves behind {}", describe(piece.thing, dungeon, source)));
    }
    let trapped = dungeon.layout.floor().filter(|&cell| areas.at(cell) == Some(drop.area));
    let mistake = mistake.help("add a way back or onward, or put what she needs beyond the passage");
    Fault { way_in: Some(drop.from), ..Fault::new(flaw, mistake, trapped.chain([drop.from])) }
}

fn span_of(areas: &Areas, way: &Way) -> Span {
    areas.dungeon.passages.between(way.from, way.to).map(|passage| passage.span).unwrap_or_default()
}
