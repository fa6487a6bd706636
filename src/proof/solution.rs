//! A way to win a proved dungeon, step by step.

use super::areas::Areas;
use super::flooding::Obstructions;
use super::reach::{Reached, Supposing};
use super::tasks::Tasks;
use crate::dungeon::{Dungeon, Footing, LockSet, Mobility, Nature, Piece, Rulebook, Thing};
use crate::grid::{Cell, Grid, way_to};

/// A walk to one thing, which is then used.
pub(crate) struct Leg<'a> {
    pub thing: &'a Thing,
    /// The cells that Dot steps onto. It ends beside a thing that blocks.
    pub path: Vec<Cell>,
}

impl Leg<'_> {
    pub fn instruction(&self, dungeon: &Dungeon) -> String {
        let thing = self.thing;
        let lock = thing.opens.map(|lock| format!(" for `{}`", dungeon.lock_name(lock))).unwrap_or_default();
        match thing.piece() {
            Some(Piece::Key) if thing.nature != Nature::Piece(Piece::Key) => {
                format!("get the key{lock} from the {}", thing.kind())
            }
            Some(piece) => piece.instruction(&lock),
            None => "take the Way Down".to_owned(),
        }
    }
}

/// Walks to the Way Down when it can be reached, and else to the nearest piece that is due, those of the locks on the
/// way first. No choice can be wrong, since the proof has shown that every state can still be won. It is not the
/// shortest way.
pub(crate) fn solve(dungeon: &Dungeon) -> Option<Vec<Leg<'_>>> {
    let rulebook = Rulebook::of(dungeon);
    let areas = Areas::of(dungeon, &rulebook)?;
    let (circuit, needless) = (areas.circuit(), needless_locks(&Tasks::of(&areas)));
    let way_down = dungeon.things().find(|thing| thing.nature == Nature::WayDown)?;

    let (mut facts, mut here) = (circuit.start().clone(), dungeon.start?);
    let mut obstructions = Obstructions::of(areas.with_facts(&facts), way_down.at);
    let mut legs = Vec::new();
    loop {
        let now = areas.with_facts(&facts);
        let gets_at = |cell, side| now.step(cell, side, Mobility::Route).reaches();
        let ways_on = |cell| obstructions.ways_on(dungeon, cell, |side| gets_at(cell, side));
        let mut steps = Grid::new(dungeon.map(), None);
        steps.flood(here, 0, |steps| steps + 1, ways_on);
        let path_to = |goal| way_to(goal, &steps, |cell, side| ways_on(cell).has(side));
        if steps[way_down.at].is_some() {
            legs.push(Leg { thing: way_down, path: path_to(way_down.at) });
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
        while circuit.is_due(device, &facts) {
            circuit.fire(device, &mut facts);
        }
        if thing.nature.footing() == Footing::Crumbling {
            obstructions = Obstructions::of(areas.with_facts(&facts), way_down.at);
        }
        legs.push(Leg { thing, path });
        here = stance;
    }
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
