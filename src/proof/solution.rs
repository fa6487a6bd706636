//! A way to win a proved dungeon, step by step.

use super::advice::next_legs;
use super::areas::Areas;
use super::flooding::maze_of;
use super::legs::{Leg, Purpose};
use super::reach::{Reached, Supposing};
use super::tasks::Tasks;
use crate::dungeon::{Dungeon, Footing, LockSet, Mobility, Move, Nature, Rulebook, Situation};
use crate::grid::{Cell, Grid, way_to};
use crate::mechanism::Trigger;

pub(crate) fn solve(dungeon: &Dungeon) -> Option<Vec<Leg>> {
    let rulebook = Rulebook::of(dungeon);
    if !rulebook.wiring.has_mechanisms() {
        return solve_greedily(dungeon, &rulebook);
    }
    let (start, mut facts) = (dungeon.start?, rulebook.wiring.circuit.start().clone());
    rulebook.tread(start, &mut facts);
    next_legs(Situation::new(dungeon, &rulebook, &facts), start, usize::MAX)
}

/// For a dungeon of named locks alone. Walks to the Way Down when it can be reached, and else to the nearest piece that is due, those of the locks on the
/// way first. No choice can be wrong, since the proof has shown that every state can still be won. It is not the
/// shortest way.
fn solve_greedily(dungeon: &Dungeon, rulebook: &Rulebook) -> Option<Vec<Leg>> {
    let areas = Areas::of(dungeon, rulebook).ok()?;
    let (circuit, needless) = (areas.circuit(), needless_locks(&Tasks::of(&areas)));
    let way_down = dungeon.things().find(|thing| thing.nature == Nature::WayDown)?;

    let (mut facts, mut here) = (circuit.start().clone(), dungeon.start?);
    let mut maze = maze_of(areas.with_facts(&facts), way_down.at);
    let (mut legs, mut steps) = (Vec::new(), Grid::new(dungeon.map(), None));
    loop {
        let now = areas.with_facts(&facts);
        let gets_at = |cell, side| now.step(cell, side, Mobility::Route).reaches();
        maze.flood(&mut steps, here, 0, |steps| steps + 1, gets_at);
        let path_to = |goal| way_to(goal, &steps, |cell, side| maze.leads(cell, side, gets_at));
        if steps[way_down.at].is_some() {
            let path = path_to(way_down.at);
            legs.push(Leg { purpose: Purpose::WayDown, at: way_down.at, moves: steps_along(here, &path), path });
            return Some(legs);
        }

        let mut choices = Vec::new();
        for wired in rulebook.wiring.pieces.iter().filter(|wired| circuit.is_known_to_be_due(wired.device, &facts)) {
            // A reward is the player's to choose, so one is taken only if nothing else helps.
            let aside = wired.lock.map_or(2, |lock| u8::from(needless.has(lock)));
            for stance in areas.stances(&dungeon.things[wired.thing]) {
                if let Some(steps) = steps[stance]
                    && stance.direction_to(wired.at).is_none_or(|side| gets_at(stance, side))
                {
                    choices.push((aside, steps, wired.thing, stance, wired.device));
                }
            }
        }
        let (_, _, index, stance, device) = choices.into_iter().min()?;
        let (thing, mut path) = (&dungeon.things[index], path_to(stance));
        if thing.nature.footing() == Footing::Avoided {
            path.extend([thing.at, stance]);
        }
        let mut moves = steps_along(here, &path);
        while circuit.is_due(device, &facts) {
            circuit.fire(device, &mut facts);
            moves.extend((circuit[device].trigger == Trigger::Touch).then_some(Move::Fire { device, at: thing.at }));
        }
        if thing.nature.footing() == Footing::Crumbling {
            maze = maze_of(areas.with_facts(&facts), way_down.at);
        }
        legs.push(Leg { purpose: Purpose::Use(*rulebook.wiring.piece_of(device)?), at: thing.at, path, moves });
        here = stance;
        for cell in dungeon.layout.floor() {
            steps[cell] = None;
        }
    }
}

fn steps_along(from: Cell, path: &[Cell]) -> Vec<Move> {
    std::iter::once(&from)
        .chain(path)
        .zip(path)
        .filter_map(|(from, &to)| from.direction_to(to).map(Move::Step))
        .collect()
}

/// Locks that can all stay shut.
fn needless_locks(tasks: &Tasks) -> LockSet {
    let mut needless = LockSet::NONE;
    for lock in tasks.areas.dungeon.locks() {
        if Reached::spread(tasks, Supposing { open: LockSet::NONE, shut: needless.with(lock) }).has(tasks.areas.exit) {
            needless = needless.with(lock);
        }
    }
    needless
}
