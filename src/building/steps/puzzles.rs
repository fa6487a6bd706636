//! Makes the puzzle of a lock. Those that have no room of their own are spread over the rooms before its door.

use rand::seq::{IndexedRandom, SliceRandom};

use super::context::StepContext;
use super::puzzle_rooms;
use super::puzzle_rooms::Plot;
use crate::building::anchors::AllowedArea;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::{graph, layout, places, placing};
use crate::building::site::Scope;
use crate::dungeon::{Emblem, LockId, LockPuzzle, Nature, NeighborhoodId, Piece, PuzzleKind, RoomId, Setting, Thing};
use crate::grid::{Cell, Region};
use crate::level::rules;
use crate::level::steps::Puzzle;
use crate::schema::Name;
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
    room: RoomId,
    /// The walk to the nearest of the door, the way in and the pieces so far.
    apart: u32,
    is_beyond_the_door: bool,
    is_secret: bool,
}

/// The `Puzzle` step.
pub(crate) fn place_for_lock(step: &mut StepContext, opens: &Name, puzzle: &Puzzle) -> Outcome<String> {
    let lock = step.site.lock(&opens.text, opens.span)?;
    let Some(door) = step.site.dungeon.passages.iter().find(|passage| passage.lock() == Some(lock)).copied() else {
        return Err(rules::not_built("door of the lock", opens).into());
    };
    let mut rooms: Vec<RoomId> = [door.from, door.to].into_iter().filter_map(|end| step.site.owner(end)).collect();
    graph::near_side_of(step.site, step.plan, step.effort, lock, &mut rooms);
    let near = if step.site.owner(door.from) == rooms.first().copied() { door.from } else { door.to };
    let neighborhood = step.site.dungeon.neighborhood_at(near);
    let scope = layout::scope_in(step.site, step.plan, step.scope, neighborhood).unwrap_or(step.scope);
    Ok(format!("{}, for {opens}", place_puzzle(step, puzzle, lock, scope, near)?))
}

/// Places all that opens `lock` within the scope, and names it. `door` is the cell before the door.
pub(crate) fn place_puzzle(
    step: &mut StepContext,
    mut puzzle: &Puzzle,
    lock: LockId,
    scope: Scope,
    door: Cell,
) -> Outcome<String> {
    // With no lock or drop between the door and a piece, Dot can always go back for it.
    let whole = Scope { region: step.plan.map, ..scope };
    let rooms = layout::active_rooms(step.site, whole, step.effort);
    let door_room = step.site.owner(door);
    let rings = graph::find_rings(step.site, step.effort, &rooms, |join| !join.is_guarded());
    let around_door =
        rings.into_iter().find(|ring| ring.iter().any(|&room| Some(room) == door_room)).unwrap_or_default();
    let mut emblems = Emblem::ALL;
    loop {
        emblems.shuffle(step.draws.dice);
        let Puzzle::OneOf(puzzles) = puzzle else { break };
        puzzle = step.draws.draw_option(step.effort, puzzles);
        emblems = Emblem::ALL;
    }
    let plot = Plot { lock, scope, door, near_side: &around_door };
    let (kind, length, pieces, summary) = match puzzle {
        Puzzle::Invented(plan) => return puzzle_rooms::dig_invented(step, plan, plot),
        Puzzle::Ambush(shares) => return puzzle_rooms::dig_ambush(step, shares, plot),
        Puzzle::OneOf(_) => return Ok(String::new()),
        Puzzle::Key => (PuzzleKind::Key, 1, vec![hidden_key(step)], "a key".to_owned()),
        Puzzle::Guardian(kinds) => {
            let kind = &kinds[step.draws.draw_entry(step.effort, kinds)].1.kind;
            (PuzzleKind::Guardian, 1, vec![Nature::Monster(kind.clone())], format!("the key of a guardian {kind}"))
        }
        Puzzle::Buttons(count) => {
            let count = step.draws.draw(*count) as usize;
            (PuzzleKind::Buttons, count, vec![Nature::Piece(Piece::Button); count], counted(count, "button"))
        }
        Puzzle::Sequence(count) => {
            let count = step.draws.draw(*count) as usize;
            (
                PuzzleKind::Sequence,
                count,
                sequence(step, &emblems[..count]),
                format!("a sequence of {}", counted(count, "button")),
            )
        }
        Puzzle::Combination(count) => {
            let count = step.draws.draw(*count) as usize;
            let summary = format!("a combination of {}", counted(count, "lever"));
            (PuzzleKind::Combination, count, combination(step, &emblems[..count]), summary)
        }
    };
    spread(step, pieces, &summary, plot, &rooms)?;
    step.site.dungeon.puzzles.push(LockPuzzle { kind, lock, room: None, length: length as u32, prize: None });
    Ok(summary)
}

fn spread(step: &mut StepContext, pieces: Vec<Nature>, summary: &str, plot: Plot, rooms: &[RoomId]) -> Outcome {
    let Plot { lock, scope, door, near_side } = plot;
    let (region, door_room) = (scope.region.union(Region::around([door])), step.site.owner(door));
    let open = near_side.iter().copied().filter(|&room| places::is_open_to(step.site, scope, room));
    let near_side = layout::without_puzzles(step.site, layout::without_halls(step.site, open.collect()));
    let allowed = AllowedArea::new(near_side, scope.region);

    let secret = graph::secret_rooms(step.site, step.effort, rooms);
    let start = step.site.dungeon.start.filter(|&start| region.contains(start));
    let entry =
        start.or_else(|| arrival_in(step, scope.neighborhood?)).unwrap_or_else(|| step.site.room(rooms[0]).heart());
    let maze = step.site.dungeon.layout.maze(region);
    let (from_entry, from_door) =
        (graph::walk_in(step.site, step.effort, entry, &maze), graph::walk_in(step.site, step.effort, door, &maze));
    let to_the_door = from_entry.to(door);
    let mut candidates = Vec::with_capacity(allowed.rooms.iter().map(|&room| step.site.room(room).cells().len()).sum());
    for &room in allowed.rooms.iter() {
        let is_secret = secret.contains(&room);
        for cell in step.site.room(room).cells_in(allowed.region) {
            let walk = from_entry.to(cell);
            let apart = from_door.to(cell).unwrap_or(0).min(walk.unwrap_or(u32::MAX));
            candidates.push(Candidate { cell, room, apart, is_beyond_the_door: walk > to_the_door, is_secret });
        }
    }
    let mut used_rooms = vec![door_room, step.site.owner(entry)];
    let beyond = BEYOND_THE_DOOR / pieces.len() as u32;
    let mut pieces = pieces.into_iter().peekable();
    while let Some(nature) = pieces.next() {
        step.effort.spend(20 * candidates.len());
        let mut best: Option<((bool, u32), Cell)> = None;
        for &Candidate { cell, room, apart, is_beyond_the_door, is_secret } in &candidates {
            let own_room = u32::from(!used_rooms.contains(&Some(room))) * OWN_ROOM;
            let bonus = if apart < IN_PLAIN_SIGHT { 0 } else { own_room + u32::from(is_beyond_the_door) * beyond };
            let merit = (!is_secret, apart + bonus + step.draws.pick(JITTER.min(apart as usize / 2) + 1) as u32);
            if best.is_none_or(|(most, _)| merit > most) && step.site.suits(&nature, cell) {
                best = Some((merit, cell));
            }
        }
        // In crowded rooms a piece makes do with a longer way round it.
        let mut tolerable = candidates.iter().map(|candidate| candidate.cell).filter(|&cell| {
            step.effort.spend(100);
            !step.effort.is_spent() && step.site.tolerates(&nature, cell)
        });
        let Some(at) = best.map(|(_, at)| at).or_else(|| tolerable.next()) else {
            let title = format!(
                "no free cell {} for {summary}: the rooms that are open to the gate's door have {}",
                layout::where_in_words(step.site, step.plan, scope),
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
        let from_piece = graph::walk_in(step.site, step.effort, at, &maze);
        for candidate in &mut candidates {
            candidate.apart = candidate.apart.min(from_piece.to(candidate.cell).unwrap_or(u32::MAX));
        }
    }
    Ok(())
}

fn hidden_key(step: &mut StepContext) -> Nature {
    let kinds: Vec<_> = step.plan.catalog.kinds().filter(|kind| kind.hides_keys).collect();
    let decor = kinds.choose(step.draws.dice).map(|kind| Nature::Decor {
        kind: kind.name.clone(),
        blocks: kind.blocks,
        loot: None,
        pain: None,
    });
    decor.unwrap_or(Nature::Piece(Piece::Key))
}

fn sequence(step: &mut StepContext, emblems: &[Emblem]) -> Vec<Nature> {
    let button = |(turn, &emblem)| Nature::Piece(Piece::SequenceButton { emblem, turn });
    let mut pieces: Vec<Nature> = emblems.iter().enumerate().map(button).collect();
    // The first placed lies farthest, which must not give the order away.
    pieces.shuffle(step.draws.dice);
    pieces.push(Nature::Piece(Piece::Clue { lever: None }));
    pieces
}

fn combination(step: &mut StepContext, emblems: &[Emblem]) -> Vec<Nature> {
    let lever = |&emblem| {
        let answer = step.draws.pick(Setting::ALL.len());
        let wrong = (answer + 1 + step.draws.pick(Setting::ALL.len() - 1)) % Setting::ALL.len();
        Nature::Piece(Piece::Lever { emblem, setting: Setting::ALL[wrong], answer: Setting::ALL[answer] })
    };
    let clues = emblems.iter().map(|&emblem| Nature::Piece(Piece::Clue { lever: Some(emblem) }));
    emblems.iter().map(lever).chain(clues).collect()
}

/// The cell at which the first gate into a neighborhood ends.
pub(crate) fn arrival_in(step: &StepContext, neighborhood: NeighborhoodId) -> Option<Cell> {
    let dungeon = &step.site.dungeon;
    let arrives = |from, to| {
        dungeon.neighborhood_at(to) == Some(neighborhood) && dungeon.neighborhood_at(from) != Some(neighborhood)
    };
    dungeon.passages.iter().find(|passage| arrives(passage.from, passage.to)).map(|passage| passage.to)
}
