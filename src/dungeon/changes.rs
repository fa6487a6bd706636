//! Where two dungeons differ.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Room;
use super::model::Dungeon;
use super::thing::Nature;
use crate::grid::{Cell, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difference {
    Dug,
    Filled,
    /// Floor in both, with other things, walls or passages.
    Altered,
}

impl Dungeon {
    /// It goes by what is there, not by the order of building or the lines that made it.
    pub(crate) fn changes_since(&self, before: &Self) -> Vec<(Cell, Difference)> {
        let [old, new] = [before, self].map(Self::natures_by_cell);
        let refurnished = old.keys().chain(new.keys()).copied().filter(|cell| old.get(cell) != new.get(cell));
        let mut refurnished: BTreeSet<Cell> = refurnished.collect();
        if before.start != self.start {
            refurnished.extend(before.start.into_iter().chain(self.start));
        }
        // Where the cell beyond was dug or filled, that cell has the mark.
        let is_kept = |cell| before.layout.owner(cell).and(self.layout.owner(cell)).is_some();
        let ground = |dungeon: &Self, cell: Cell| {
            let borders = Direction::ALL.map(|side| is_kept(cell.step(side)).then(|| dungeon.border(cell, side)));
            let layings = dungeon
                .terrain
                .get(&cell)
                .map(|laid| [laid.base.as_ref(), laid.when.as_ref().map(|(_, laying)| laying)]);
            let terrain = layings.map(|layings| layings.map(|laying| laying.map(|laying| laying.kind.id)));
            (dungeon.layout.room_at(cell).map(Room::is_hall), terrain, borders)
        };
        let change = |cell| match before.layout.owner(cell) {
            None => Some((cell, Difference::Dug)),
            Some(_) => (refurnished.contains(&cell) || ground(before, cell) != ground(self, cell))
                .then_some((cell, Difference::Altered)),
        };
        let filled = before.layout.floor().filter(|&cell| self.layout.owner(cell).is_none());
        self.layout.floor().filter_map(change).chain(filled.map(|cell| (cell, Difference::Filled))).collect()
    }

    fn border(&self, cell: Cell, side: Direction) -> impl PartialEq + use<> {
        let passage = self.passages.between(cell, cell.step(side));
        (self.has_a_way(cell, side), passage.map(|passage| (passage.one_way, passage.door)))
    }

    fn natures_by_cell(&self) -> BTreeMap<Cell, Vec<&Nature>> {
        let mut natures: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for thing in self.things() {
            natures.entry(thing.at).or_default().push(&thing.nature);
        }
        natures
    }
}
