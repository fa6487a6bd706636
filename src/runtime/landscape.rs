//! The terrain as it is now: what has burnt, frozen or been spilt, and where gas hangs.
//!
//! It decides what befalls those who are in it, and what they see. Who can be where is still the rulebook's to say, so
//! nothing here undoes the proof. It knows no creatures and no dice, so a throw can be played out beforehand on a copy.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::catalog::{Catalog, Element, Ground, Spill, Stratum, Surface, TerrainId, TerrainKind};
use crate::dungeon::Situation;
use crate::grid::{Cell, Direction, Grid};

#[derive(Clone)]
pub(crate) struct Landscape {
    catalog: Arc<Catalog>,
    cells: Grid<Ground>,
    // From here to `troublesome`, all is derived from the cells, by `set`.
    /// The cells that change by themselves from turn to turn.
    restless: BTreeSet<Cell>,
    pub(super) frozen: BTreeSet<Cell>,
    pub(super) veils: Grid<bool>,
    /// For each cell, how many glowing cells it is on or next to.
    glow: Grid<u8>,
    /// How many cells glow, and how many are worth going round.
    glowing: usize,
    troublesome: usize,
    /// The tests of terrain that comes and goes, and whether each held when it was last looked at.
    answers: BTreeMap<usize, bool>,
}

/// A cell's terrain where it differs from what was built.
pub(crate) type Alteration = (Cell, Ground);

impl Landscape {
    pub(super) fn new(now: Situation, catalog: Arc<Catalog>) -> Self {
        let (dungeon, map) = (now.dungeon, now.dungeon.map());
        let answers = dungeon
            .terrain_tests()
            .into_iter()
            .map(|test| (test, now.rulebook.wiring.ground.holds(test, now.facts)))
            .collect();
        let (restless, frozen, veils, glow) =
            (BTreeSet::new(), BTreeSet::new(), Grid::new(map, false), Grid::new(map.grown(1), 0));
        let mut landscape = Self {
            catalog,
            cells: Grid::new(map, Ground::default()),
            restless,
            frozen,
            veils,
            glow,
            glowing: 0,
            troublesome: 0,
            answers,
        };
        for (cell, ground) in now.ground_as_built() {
            landscape.set(cell, ground);
        }
        landscape
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Ground {
        self.cells.get(cell).copied().unwrap_or_default()
    }

    #[inline]
    pub fn kind(&self, id: TerrainId) -> &Arc<TerrainKind> {
        &self.catalog.terrain[id]
    }

    #[inline]
    pub fn top(&self, cell: Cell) -> Option<&Arc<TerrainKind>> {
        self.at(cell).top().map(|id| self.kind(id))
    }

    #[inline]
    pub fn touched(&self, cell: Cell) -> impl Iterator<Item = &Arc<TerrainKind>> {
        self.at(cell).touched().map(|id| self.kind(id))
    }

    pub(super) fn glow(&self) -> Option<&Grid<u8>> {
        (self.glowing > 0).then_some(&self.glow)
    }

    /// Whether any cell is worth going round.
    pub(super) fn has_trouble(&self) -> bool {
        self.troublesome > 0
    }

    pub fn restless_cells(&self) -> impl Iterator<Item = Cell> {
        self.restless.iter().copied()
    }

    pub fn set(&mut self, cell: Cell, ground: Ground) {
        let [was, is] = [std::mem::replace(&mut self.cells[cell], ground), ground].map(|ground| self.qualities(ground));
        if was == is {
            return;
        }
        for (set, is_in) in [(&mut self.restless, is.is_restless), (&mut self.frozen, is.is_frozen)] {
            _ = if is_in { set.insert(cell) } else { set.remove(&cell) };
        }
        self.veils[cell] = is.hides;
        self.troublesome = self.troublesome + usize::from(is.is_trouble) - usize::from(was.is_trouble);
        self.glowing = self.glowing + usize::from(is.glows) - usize::from(was.glows);
        for near in cell.ring().into_iter().chain([cell]) {
            self.glow[near] = self.glow[near] + u8::from(is.glows) - u8::from(was.glows);
        }
    }

    fn qualities(&self, ground: Ground) -> Qualities {
        let touched = || ground.touched().map(|id| self.kind(id));
        Qualities {
            is_restless: ground.cover.is_some()
                || ground.gas.is_some()
                || touched().any(|kind| kind.spreads || kind.emits.is_some()),
            is_frozen: ground.cover.is_some_and(|cover| self.kind(cover.kind).surface == Surface::Slick),
            hides: touched().any(|kind| kind.hides),
            glows: touched().chain(ground.prop.map(|id| self.kind(id))).any(|kind| kind.glows),
            is_trouble: touched()
                .any(|kind| kind.is_harmful() || !kind.inflicts.is_empty() || kind.surface == Surface::Slick),
        }
    }

    /// Lays or lifts the terrain whose test has changed. Gives those cells.
    pub(super) fn follow(&mut self, now: Situation) -> Vec<Cell> {
        let has_flipped = |(&test, answer): (&usize, &mut bool)| {
            let holds = now.rulebook.wiring.ground.holds(test, now.facts);
            (std::mem::replace(answer, holds) != holds).then_some(test)
        };
        let flipped: BTreeSet<usize> = self.answers.iter_mut().filter_map(has_flipped).collect();
        if flipped.is_empty() {
            return Vec::new();
        }
        let shifting = now
            .dungeon
            .terrain
            .iter()
            .filter(|(_, laid)| laid.when.as_ref().is_some_and(|(test, _)| flipped.contains(test)));
        let cells: Vec<Cell> = shifting.map(|(&cell, _)| cell).collect();
        for &cell in &cells {
            self.set(cell, Ground { base: now.terrain_at(cell).map(|kind| kind.id), cover: None, ..self.at(cell) });
        }
        cells
    }

    /// One turn: flames spread, covers wear off, and gas drifts and thins. `torches` are the cells of those who burn.
    pub(super) fn pass_a_turn(&mut self, now: Situation, torches: impl Iterator<Item = Cell>) -> Fallout {
        let mut sparks: Vec<(Cell, Element)> = torches.map(|cell| (cell, Element::Fire)).collect();
        let (restless, mut puffs): (Vec<Cell>, _) = (self.restless_cells().collect(), Vec::new());
        for &cell in &restless {
            for element in self.touched(cell).filter(|kind| kind.spreads).filter_map(|kind| kind.gives) {
                let is_reached =
                    |&side: &Direction| self.answers_to(cell.step(side), element) && now.lets_flow(cell, side);
                sparks.extend(Direction::ALL.into_iter().filter(is_reached).map(|side| (cell.step(side), element)));
                sparks.extend(self.answers_to(cell, element).then_some((cell, element)));
            }
            if let Some(gas) = self.at(cell).gas.filter(|gas| gas.turns > 2) {
                let puff = Spill { turns: gas.turns - 2, ..gas };
                let is_filled = |&side: &Direction| {
                    self.at(cell.step(side)).gas.is_none_or(|other| other.turns <= puff.turns)
                        && now.lets_flow(cell, side)
                };
                puffs.extend(Direction::ALL.into_iter().filter(is_filled).map(|side| (cell.step(side), puff)));
            }
            puffs.extend(self.top(cell).and_then(|kind| kind.emits).map(|gas| (cell, gas)));
        }
        let older = |spill: Option<Spill>| {
            spill.filter(|spill| spill.turns > 1).map(|spill| Spill { turns: spill.turns - 1, ..spill })
        };
        for cell in restless {
            let ground = self.at(cell);
            self.set(cell, Ground { cover: older(ground.cover), gas: older(ground.gas), ..ground });
        }
        for (cell, puff) in puffs {
            self.spill(now, cell, puff);
        }
        let mut fallout = Fallout::default();
        self.bring(now, sparks, &mut fallout);
        fallout
    }

    /// A cover lies only on ground that can be walked on, or as ice on a ford. Of two gases, the thicker stays.
    pub fn spill(&mut self, now: Situation, cell: Cell, spill: Spill) {
        let (ground, kind) = (self.at(cell), self.kind(spill.kind));
        if kind.stratum == Stratum::Gas {
            if ground.gas.is_none_or(|gas| gas.turns < spill.turns) {
                self.set(cell, Ground { gas: Some(spill), ..ground });
            }
            return;
        }
        let can_be_walked = now.rulebook.wiring.ground.surface(cell, now.facts).is_walkable();
        let may_lie = match kind.surface {
            Surface::Slick => now.puzzle_room_at(cell).is_none() && (can_be_walked || now.is_a_ford(cell)),
            Surface::Firm => can_be_walked && !now.dungeon.ice.contains(&cell),
            Surface::Deep | Surface::Drop | Surface::Solid => false,
        };
        if may_lie && ground.cover.is_none_or(|cover| cover.kind != spill.kind || cover.turns < spill.turns) {
            self.set(cell, Ground { cover: Some(spill), ..ground });
        }
    }

    /// Spills on each cell that has no fire, water or the like.
    pub(super) fn pour(&mut self, now: Situation, cells: &[Cell], name: &str, turns: u8) {
        let Some(kind) = self.catalog.terrain.named(name).cloned().filter(|_| turns > 0) else { return };
        for &cell in cells {
            if kind.stratum == Stratum::Gas || self.top(cell).is_none_or(|top| top.gives.is_none()) {
                self.spill(now, cell, Spill { kind: kind.id, turns });
            }
        }
    }

    /// All that a save must hold besides the dungeon.
    pub fn alterations(&self, now: Situation) -> Vec<Alteration> {
        let mut built = now.ground_as_built();
        for cell in self.restless_cells() {
            built.entry(cell).or_default();
        }
        built
            .into_iter()
            .filter(|&(cell, ground)| self.at(cell) != ground)
            .map(|(cell, _)| (cell, self.at(cell)))
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Qualities {
    is_restless: bool,
    is_frozen: bool,
    hides: bool,
    glows: bool,
    is_trouble: bool,
}

/// What the terrain has done that creatures must answer to.
#[derive(Default)]
pub(super) struct Fallout {
    /// Where an element has come down on everybody.
    pub splashed: BTreeSet<(Cell, Element)>,
    /// Where one has run along the ground, under those who fly.
    pub conducted: BTreeSet<(Cell, Element)>,
    /// Of several on one cell, the strongest counts.
    pub blasted: BTreeMap<Cell, Blast>,
}

#[derive(Clone, Copy)]
pub(super) struct Blast {
    pub damage: u32,
    pub source: TerrainId,
    /// Which way it throws one who is there.
    pub push: Option<Direction>,
}
