//! What to do next, from where things stand: for hints, and for whatever guides Dot.

use super::acts::Act;
use super::areas::Areas;
use super::legs::Leg;
use super::rooms::{Aim, RoomMove, Treatment, solve_room, treatment};
use super::search::Search;
use super::tasks::Tasks;
use super::walker;
use crate::dungeon::{Mobility, Move, Passing, Situation};
use crate::grid::{Cell, Direction};
use crate::mechanism::BlockGoal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    /// Step that way from that cell, which she can walk to.
    Step { from: Cell, direction: Direction },
    /// Walk into what is on that cell.
    Touch(Cell),
    /// Things can't be put right from here.
    Reset,
    /// The room asks nothing more of her, or nothing yet.
    Leave,
}

/// The first legs of a way to win from that cell.
pub(crate) fn next_legs(now: Situation, dot: Cell, most: usize) -> Option<Vec<Leg>> {
    let areas = Areas::aiming_at(Aim::Win, now.dungeon, now.rulebook).ok()?;
    let tasks = Tasks::of(&areas);
    let acts = Act::all(&tasks);
    let mut search = Search::new(&areas, &acts);
    let trail = search.way_to_win(now.facts, areas.around(dot)?)?;
    walker::walk(&mut search, dot, now.facts, &trail, most)
}

/// The next move in the puzzle room that Dot is in. Following it solves the room by the fewest moves that are left.
pub(crate) fn advise(now: Situation, dot: Cell) -> Option<Advice> {
    let room = now.puzzle_room_at(dot)?;
    let start = Situation { facts: now.rulebook.wiring.circuit.start(), ..now };
    if room.seal.is_some()
        || treatment(start, room, Aim::Win).ok()? != Treatment::Searched && !room.is_solved(now.facts)
    {
        let moves = solve_room(now, room, dot, BlockGoal::PlatesSoonest)
            .or_else(|_| solve_room(now, room, dot, BlockGoal::Plates));
        return Some(match moves.ok().flatten().as_deref() {
            None => Advice::Reset,
            Some([]) => Advice::Leave,
            Some([RoomMove::Touch(wired), ..]) => Advice::Touch(wired.at),
            Some(&[RoomMove::Step { from, direction }, ..]) => Advice::Step { from, direction },
        });
    }
    // The first move of the whole solution that is more than walking, unless she has left the room by then.
    let (mut facts, mut here) = (now.facts.clone(), dot);
    for played in next_legs(now, dot, 2)?.into_iter().flat_map(|leg| leg.moves) {
        let then = Situation { facts: &facts, ..now };
        match played {
            _ if now.dungeon.layout.owner(here) != Some(room.room) => break,
            Move::Reset => return Some(Advice::Reset),
            Move::Fire { at, .. } => return Some(Advice::Touch(at)),
            Move::Step(direction) => {
                let leaves = now.dungeon.layout.owner(here.step(direction)) != Some(room.room);
                if leaves || then.step(here, direction, Mobility::Route) != Passing::Clear {
                    return Some(Advice::Step { from: here, direction });
                }
                here = *now.rulebook.play(now.dungeon, here, played, &mut facts)?.last()?;
            }
        }
    }
    Some(if here == dot { Advice::Leave } else { Advice::Touch(here) })
}
