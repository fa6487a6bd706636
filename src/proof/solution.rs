//! A way to win a proved dungeon, step by step.

use super::areas::{Areas, Piece};
use super::reach::Reach;
use crate::dungeon::{Dungeon, LockSet, Nature, Thing};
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
        match &thing.nature {
            Nature::WayDown => "take the Way Down".to_owned(),
            Nature::Decor { kind, .. } | Nature::Monster(kind) => format!("get the key{lock} from the {kind}"),
            Nature::Button => format!("press the button{lock}"),
            Nature::SequenceButton { emblem, .. } => format!("press the {} button{lock}", emblem.name()),
            Nature::Lever { emblem, answer, .. } => {
                format!("set the {} lever{lock} to the {}", emblem.name(), answer.name())
            }
            Nature::Clue { .. } => format!("read the clue{lock}"),
            _ => format!("take the {}{lock}", thing.kind()),
        }
    }
}

/// Walks to the Way Down when it can be reached, and else to the nearest piece that is of use.
///
/// No choice can be wrong, since the proof has shown that every state can still be won. It is not the shortest way.
pub(crate) fn solve(dungeon: &Dungeon) -> Option<Vec<Leg<'_>>> {
    let areas = Areas::of(dungeon)?;
    let way_down = dungeon.things().find(|thing| thing.nature == Nature::WayDown)?;
    let needed = dungeon.locks().fold(LockSet::ALL, |needed, lock| {
        if Reach::spread(&areas, LockSet::NONE, needed.without(lock)).has(areas.exit) {
            needed.without(lock)
        } else {
            needed
        }
    });
    let mut used = vec![false; areas.pieces.len()];
    let mut here = dungeon.start?;
    let mut legs = Vec::new();
    loop {
        let open = areas.opened_by(|piece| used[piece]);
        let may_step = |cell, direction| areas.crossing(cell, direction).yields(|lock| open.has(lock));
        let mut steps = Grid::new(dungeon.map(), None);
        steps.flood(here, 0, |steps| steps + 1, |cell| areas.ways_on(cell, |side| may_step(cell, side)));
        let path_to = |goal| way_to(goal, &steps, may_step);
        if steps[way_down.at].is_some() {
            legs.push(Leg { thing: way_down, path: path_to(way_down.at) });
            return Some(legs);
        }
        let unused = || areas.pieces.iter().enumerate().filter(|&(index, _)| !used[index]);
        let ready = unused().filter(|(_, piece)| !unused().any(|(_, other)| comes_before(other, piece)));
        let (_, _, index, stance) = ready
            .flat_map(|(index, piece)| areas.stances(piece.thing).into_iter().map(move |stance| (index, piece, stance)))
            .filter_map(|(index, piece, stance)| Some((!needed.has(piece.lock), steps[stance]?, index, stance)))
            .min()?;
        let thing = areas.pieces[index].thing;
        let mut path = path_to(stance);
        if matches!(thing.nature, Nature::SequenceButton { .. }) {
            path.extend([thing.at, stance]);
        }
        legs.push(Leg { thing, path });
        (used[index], here) = (true, stance);
    }
}

/// A clue is read before its switch is touched, and a sequence is pressed in order.
fn comes_before(first: &Piece, second: &Piece) -> bool {
    first.lock == second.lock
        && match (&first.thing.nature, &second.thing.nature) {
            (Nature::Clue { lever }, Nature::Lever { emblem, .. }) => *lever == Some(*emblem),
            (Nature::Clue { .. }, Nature::SequenceButton { .. }) => true,
            (Nature::SequenceButton { turn: earlier, .. }, Nature::SequenceButton { turn: later, .. }) => {
                earlier < later
            }
            _ => false,
        }
}
