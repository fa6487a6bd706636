//! What an element does to the landscape, by the reactions of the catalog.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::landscape::{Blast, Fallout, Landscape};
use crate::catalog::{Element, Flask, Remains, Stratum, TerrainId, TerrainKind};
use crate::dungeon::Situation;
use crate::grid::{Cell, Direction};

impl Landscape {
    #[inline]
    pub(super) fn answers_to(&self, cell: Cell, element: Element) -> bool {
        let ground = self.at(cell);
        let mut kinds = ground.touched().chain(ground.base).chain(ground.prop).map(|id| self.kind(id));
        kinds.any(|kind| kind.reaction_to(element).is_some() || kind.conducts.contains(&element))
    }

    /// Each element reaches a cell once, however many things bring it there, so every chain comes to an end.
    pub(super) fn bring(
        &mut self,
        now: Situation,
        sparks: impl IntoIterator<Item = (Cell, Element)>,
        fallout: &mut Fallout,
    ) {
        let (mut waiting, mut seen) = (VecDeque::from_iter(sparks), FxHashSet::default());
        while let Some((cell, element)) = waiting.pop_front() {
            if !self.answers_to(cell, element) || now.dungeon.ice.contains(&cell) || !seen.insert((cell, element)) {
                continue;
            }
            let conducts = |cell| self.touched(cell).any(|kind| kind.conducts.contains(&element));
            if conducts(cell) {
                fallout.conducted.insert((cell, element));
                let onward =
                    Direction::ALL.into_iter().filter(|&side| conducts(cell.step(side)) && now.lets_flow(cell, side));
                waiting.extend(onward.map(|side| (cell.step(side), element)));
            }
            for kind in self.react(cell, element) {
                let Some(reaction) = kind.reaction_to(element) else { continue };
                for &spill in &reaction.spills {
                    self.spill(now, cell, spill);
                }
                if reaction.blast > 0 {
                    for near in now.splash(cell, 1) {
                        // A cloud pushes from all sides at once.
                        let push = cell.direction_to(near).filter(|_| kind.stratum != Stratum::Gas);
                        let blast = Blast { damage: reaction.blast, source: kind.id, push };
                        let known = fallout.blasted.entry(near).or_insert(blast);
                        *known = std::cmp::max_by_key(blast, *known, |blast| (blast.damage, blast.push.is_some()));
                        waiting.push_back((near, Element::Fire));
                    }
                }
            }
        }
    }

    /// Uses up or changes all on a cell that reacts, and gives what that was. A cover shields the ground under it from
    /// all but its own element, and so does one that has only just gone.
    fn react(&mut self, cell: Cell, element: Element) -> Vec<Arc<TerrainKind>> {
        let (mut ground, mut reacting) = (self.at(cell), Vec::new());
        let is_shielded = ground.cover.is_some_and(|cover| self.kind(cover.kind).gives != Some(element));
        let mut reaction_of = |id: TerrainId| {
            let kind = self.kind(id);
            kind.reaction_to(element).inspect(|_| reacting.push(kind.clone()))
        };
        for spill in [&mut ground.gas, &mut ground.cover] {
            spill.take_if(|spill| reaction_of(spill.kind).is_some());
        }
        for lasting in [Some(&mut ground.prop), (!is_shielded).then_some(&mut ground.base)].into_iter().flatten() {
            match lasting.and_then(&mut reaction_of).map(|reaction| reaction.becomes) {
                Some(Remains::Nothing) => *lasting = None,
                Some(Remains::Kind(id)) => *lasting = Some(id),
                Some(Remains::Same) | None => {}
            }
        }
        self.set(cell, ground);
        reacting
    }

    /// Its element comes first. What it spills then lies wherever there is no fire, water or the like.
    pub(super) fn burst(&mut self, now: Situation, at: Cell, flask: &Flask) -> (Vec<Cell>, Fallout) {
        let (cells, mut fallout) = (now.splash(at, flask.radius), Fallout::default());
        fallout.splashed = cells.iter().filter_map(|&cell| Some((cell, flask.element?))).collect();
        self.bring(now, fallout.splashed.clone(), &mut fallout);
        if let Some((name, turns)) = &flask.spills {
            self.pour(now, &cells, name, *turns);
        }
        (cells, fallout)
    }
}
