//! The whole outcome of an item or a move, while it is aimed.

use std::collections::BTreeSet;

use super::board::{Position, Stands};
use super::foresight::Foresight;
use super::happenings::{GroundEvent, Happened, Happening};
use super::landscape::Landscape;
use super::outlook::Outlook;
use super::sight::Knowledge;
use super::turn::Extent;
use crate::events::Action;
use crate::grid::Cell;

/// How far ahead a forecast follows fire and gas.
const TURNS_FORESEEN: usize = 12;

/// As far as Dot can see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub happenings: Vec<Happened>,
    pub at_once: BTreeSet<Cell>,
    /// Where its fire or gas would spread in the turns after.
    pub later: BTreeSet<Cell>,
    /// Where those would end up whom it moves.
    pub landings: BTreeSet<Cell>,
    /// Whether it would come to harm Dot later, if she stayed where it leaves her.
    pub spreads_to_dot: bool,
    /// What she would have lost once the monsters have answered.
    pub harm_to_dot: u32,
    pub is_fatal: bool,
}

impl Forecast {
    pub fn is_a_fumble(&self) -> bool {
        self.happenings.iter().any(|happened| matches!(happened.what, Happening::Fumbled { .. }))
    }

    fn follow_the_spread(&mut self, before: &Outlook, after: &Outlook) {
        let (mut with, mut without) = (after.floor.landscape.clone(), before.floor.landscape.clone());
        let differs =
            |with: &Landscape, without: &Landscape, cell| with.at(cell).touched().ne(without.at(cell).touched());
        self.at_once.extend(with.restless_cells().filter(|&cell| differs(&with, &without, cell)));
        let (now, dot) = (after.floor.now(), after.dot());
        for _ in 0..TURNS_FORESEEN {
            let [caused, anyway] =
                [&mut with, &mut without].map(|landscape| landscape.pass_a_turn(now, std::iter::empty()));
            let blasted = caused.blasted.keys().copied().filter(|cell| !anyway.blasted.contains_key(cell));
            self.spreads_to_dot |= blasted.clone().any(|cell| cell == dot.cell())
                || differs(&with, &without, dot.cell()) && dot.is_in_danger_at(dot.cell(), &with);
            self.later.extend(with.restless_cells().filter(|&cell| differs(&with, &without, cell)).chain(blasted));
        }
    }
}

impl Foresight {
    pub fn forecast(&mut self, outlook: &Outlook, action: Action) -> Forecast {
        let whole_turn = self.rehearse(outlook, action, Extent::Turn);
        let (harm_to_dot, is_fatal) = (whole_turn.harm_to_dot(), whole_turn.is_fatal());
        let foreseen = self.rehearse(outlook, action, Extent::Action);
        let mut forecast = Forecast { harm_to_dot, is_fatal, ..Forecast::default() };
        for Happened { what, at, .. } in &foreseen.happenings {
            if let Happening::Burst { cells }
            | Happening::Ground(GroundEvent::Flashed { cells, .. } | GroundEvent::Exploded { cells, .. }) = what
            {
                forecast.at_once.extend(cells);
            } else if matches!(what, Happening::Affected(_)) && *at != outlook.here() {
                forecast.at_once.insert(*at);
            }
        }
        for thing in outlook.things().filter(|thing| thing.contains::<Stands>()) {
            let stand_in = foreseen.stand_in(thing.id()).and_then(|stand_in| foreseen.after.world.get(stand_in));
            let landing = stand_in.map(|position: &Position| position.0);
            forecast.landings.extend(landing.filter(|&cell| cell != outlook.board.cell_of(thing.id())));
        }
        forecast.follow_the_spread(outlook, &foreseen.after);
        forecast.at_once.retain(|&cell| outlook.knowledge(cell) > Knowledge::Unseen);
        forecast.later.retain(|cell| outlook.knowledge(*cell) > Knowledge::Unseen && !forecast.at_once.contains(cell));
        Forecast { happenings: foreseen.happenings, ..forecast }
    }
}
