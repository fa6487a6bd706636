//! Makes the pieces of a gate's puzzle, and spreads them over its neighborhood.

use rand::seq::{IndexedRandom, SliceRandom};

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::{graph, layout, placing};
use crate::building::site::AllowedArea;
use crate::dungeon::{Emblem, LockId, Nature, NeighborhoodId, Piece, Setting, Thing};
use crate::grid::Cell;
use crate::level::steps::Puzzle;
use crate::source::{Mistake, counted};

/// What a cell gains, in steps of distance, by lying in a room that has neither the door nor another piece.
const OWN_ROOM: u32 = 10;
/// And by lying farther in than the door, so that Dot meets the lock first. Shared among the pieces.
const BEYOND_THE_DOOR: u32 = 48;
/// Nearer than this to the door or another piece, a piece is found along with it, and gains neither.
const IN_PLAIN_SIGHT: u32 = 8;
const JITTER: usize = 5;

/// A cell that a piece might take.
struct Candidate {
    cell: Cell,
    /// The walk to the nearest of the door, the way in and the pieces so far.
    apart: u32,
    is_beyond_the_door: bool,
    is_secret: bool,
}

/// Places all that opens `lock`, and names it.
pub(crate) fn place_puzzle(
    step: &mut StepContext,
    puzzle: &Puzzle,
    lock: LockId,
    neighborhood: NeighborhoodId,
    door: Cell,
) -> Outcome<String> {
    let (pieces, summary) = puzzle_pieces(step, puzzle);
    let region = step.site.dungeon.neighborhood(neighborhood).region;

    // With no lock or drop between the door and a piece, Dot can always go back for it.
    let rooms = layout::rooms_of(step.site, step.effort, neighborhood);
    let door_room = step.site.owner(door);
    let rings = graph::find_rings(step.site, step.effort, &rooms, |join| join.lock().is_none());
    let around_door =
        rings.into_iter().find(|ring| ring.iter().any(|&room| Some(room) == door_room)).unwrap_or_default();
    let allowed = AllowedArea::new(layout::without_halls(step.site, around_door), region);

    let secret = graph::secret_rooms(step.site, step.effort, &rooms);
    let start = step.site.dungeon.start.filter(|&start| region.contains(start));
    let entry = start.or_else(|| arrival_in(step, neighborhood)).unwrap_or_else(|| step.site.room(rooms[0]).heart());
    let (from_entry, from_door) = (
        graph::walk_from(step.site, step.effort, entry, region),
        graph::walk_from(step.site, step.effort, door, region),
    );
    let candidate = |cell| {
        let apart = from_door[cell].unwrap_or(0).min(from_entry[cell].unwrap_or(u32::MAX));
        Candidate {
            cell,
            apart,
            is_beyond_the_door: from_entry[cell] > from_entry[door],
            is_secret: step.site.owner(cell).is_some_and(|room| secret.contains(&room)),
        }
    };
    let mut candidates: Vec<Candidate> = allowed.cells(step.site).map(candidate).collect();
    let mut used_rooms = vec![door_room, step.site.owner(entry)];
    let beyond = BEYOND_THE_DOOR / pieces.len() as u32;
    let mut pieces = pieces.into_iter().peekable();
    while let Some(nature) = pieces.next() {
        step.effort.spend(20 * candidates.len());
        let mut best: Option<((bool, u32), Cell)> = None;
        for &Candidate { cell, apart, is_beyond_the_door, is_secret } in &candidates {
            let own_room = u32::from(!used_rooms.contains(&step.site.owner(cell))) * OWN_ROOM;
            let bonus = if apart < IN_PLAIN_SIGHT { 0 } else { own_room + u32::from(is_beyond_the_door) * beyond };
            let merit = (!is_secret, apart + bonus + step.draws.pick(JITTER.min(apart as usize / 2) + 1) as u32);
            if best.is_none_or(|(most, _)| merit > most) && step.site.suits(&nature, cell) {
                best = Some((merit, cell));
            }
        }
        let Some((_, at)) = best else {
            let name = &step.site.dungeon.neighborhood(neighborhood).name;
            let title = format!(
                "no free cell in `{name}` for {summary}: the rooms that are open to the gate's door have {}",
                counted(candidates.len(), "cell")
            );
            let help = "make the neighborhood larger or less crowded, and put its `Connect()` before the gate";
            return Err(Cause::NoCell.at(Mistake::new(step.span, title).help(help)));
        };
        placing::put(step.site, step.effort, Thing::new(at, nature, Some(lock), step.span), allowed.clone());
        if pieces.peek().is_none() {
            break;
        }
        used_rooms.push(step.site.owner(at));
        let from_piece = graph::walk_from(step.site, step.effort, at, region);
        for candidate in &mut candidates {
            candidate.apart = candidate.apart.min(from_piece[candidate.cell].unwrap_or(u32::MAX));
        }
    }
    Ok(summary)
}

fn puzzle_pieces(step: &mut StepContext, puzzle: &Puzzle) -> (Vec<Nature>, String) {
    let mut emblems = Emblem::ALL;
    emblems.shuffle(step.draws.dice);
    match puzzle {
        Puzzle::Key => {
            let kinds: Vec<_> = step.plan.catalog.kinds().filter(|kind| kind.hides_keys).collect();
            let decor = kinds.choose(step.draws.dice).map(|kind| Nature::Decor {
                kind: kind.name.clone(),
                blocks: kind.blocks,
                loot: None,
                pain: None,
            });
            (vec![decor.unwrap_or(Nature::Piece(Piece::Key))], "a key".to_owned())
        }
        Puzzle::Guardian(kinds) => {
            let kind = &kinds[step.draws.draw_entry(step.effort, kinds)].1.kind;
            (vec![Nature::Monster(kind.clone())], format!("the key of a guardian {kind}"))
        }
        Puzzle::Buttons(count) => {
            let count = step.draws.draw(*count) as usize;
            (vec![Nature::Piece(Piece::Button); count], counted(count, "button"))
        }
        Puzzle::Sequence(count) => {
            let count = step.draws.draw(*count) as usize;
            let mut pieces: Vec<Nature> = emblems
                .into_iter()
                .take(count)
                .enumerate()
                .map(|(turn, emblem)| Nature::Piece(Piece::SequenceButton { emblem, turn }))
                .collect();
            // The first placed lies farthest, which must not give the order away.
            pieces.shuffle(step.draws.dice);
            pieces.push(Nature::Piece(Piece::Clue { lever: None }));
            (pieces, format!("a sequence of {}", counted(count, "button")))
        }
        Puzzle::Combination(count) => {
            let emblems = &emblems[..step.draws.draw(*count) as usize];
            let mut lever = |&emblem| {
                let answer = step.draws.pick(Setting::ALL.len());
                let wrong = (answer + 1 + step.draws.pick(Setting::ALL.len() - 1)) % Setting::ALL.len();
                Nature::Piece(Piece::Lever { emblem, setting: Setting::ALL[wrong], answer: Setting::ALL[answer] })
            };
            let clues = emblems.iter().map(|&emblem| Nature::Piece(Piece::Clue { lever: Some(emblem) }));
            (
                emblems.iter().map(&mut lever).chain(clues).collect(),
                format!("a combination of {}", counted(emblems.len(), "lever")),
            )
        }
        Puzzle::OneOf(puzzles) => {
            let chosen = step.draws.pick(puzzles.len());
            puzzle_pieces(step, &puzzles[chosen])
        }
    }
}

/// The cell at which the first gate into a neighborhood ends.
pub(crate) fn arrival_in(step: &StepContext, neighborhood: NeighborhoodId) -> Option<Cell> {
    let dungeon = &step.site.dungeon;
    let arrives = |from, to| {
        dungeon.neighborhood_at(to) == Some(neighborhood) && dungeon.neighborhood_at(from) != Some(neighborhood)
    };
    dungeon.passages.iter().find(|passage| arrives(passage.from, passage.to)).map(|passage| passage.to)
}
