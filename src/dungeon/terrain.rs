//! The terrain that a dungeon is built with.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::model::Dungeon;
use super::stepping::Situation;
use super::thing::Nature;
use super::wiring::Wiring;
use crate::catalog::{Ground, TerrainKind};
use crate::grid::{Cell, Direction};

/// All the cells that have one kind of terrain at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name in the catalog, such as `DeepWater`.
    pub kind: String,
    /// Whether Dot can be there on foot, with no relic.
    pub is_walkable: bool,
    /// Column by column.
    pub cells: Vec<Cell>,
}

impl Dungeon {
    /// The terrain as it is at the start, kind by kind in the order of their names. No cell is in two.
    pub fn terrain(&self) -> Vec<Terrain> {
        let mut by_name: BTreeMap<&str, Terrain> = BTreeMap::new();
        for (cell, kind) in self.first_terrain() {
            let fresh =
                || Terrain { kind: kind.name.to_string(), is_walkable: kind.surface.is_walkable(), cells: Vec::new() };
            by_name.entry(&kind.name).or_insert_with(fresh).cells.push(cell);
        }
        by_name.into_values().collect()
    }

    /// The kind of terrain on a cell at the start; none on bare floor and rock.
    pub fn terrain_at(&self, cell: Cell) -> Option<&str> {
        self.first_kind_at(cell).map(|kind| &*kind.name)
    }

    /// Whether a cell is floor that Dot could be on at the start, on foot and with no relic. Things are not considered.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.layout.owner(cell).is_some() && self.first_kind_at(cell).is_none_or(|kind| kind.surface.is_walkable())
    }

    /// Whether one can step from `from` in that direction at the start, on foot: no wall, window or unwalkable terrain
    /// is in the way, nor a one-way passage from its far end. Doors, locked ones too, and things are not considered.
    pub fn leads(&self, from: Cell, direction: Direction) -> bool {
        self.has_a_way(from, direction) && self.is_walkable(from) && self.is_walkable(from.step(direction))
    }

    fn first_kind_at(&self, cell: Cell) -> Option<&Arc<TerrainKind>> {
        Some(&self.terrain.get(&cell)?.at(|test| self.first_answers()[test])?.kind)
    }

    /// Each cell that has terrain at the start.
    pub(crate) fn first_terrain(&self) -> impl Iterator<Item = (Cell, &Arc<TerrainKind>)> {
        let answers = self.first_answers();
        self.terrain.iter().filter_map(move |(&cell, laid)| Some((cell, &laid.at(|test| answers[test])?.kind)))
    }

    /// For each test that terrain has, whether it holds at the start.
    pub(crate) fn first_answers(&self) -> Vec<bool> {
        if self.terrain_tests().is_empty() {
            return Vec::new();
        }
        let wiring = Wiring::of(self);
        (0..self.barriers.len()).map(|test| wiring.ground.holds(test, wiring.circuit.start())).collect()
    }

    /// Their indices among the barriers.
    pub(crate) fn terrain_tests(&self) -> BTreeSet<usize> {
        if self.barriers.is_empty() {
            return BTreeSet::new();
        }
        self.terrain.values().filter_map(|laid| Some(laid.when.as_ref()?.0)).collect()
    }
}

impl<'a> Situation<'a> {
    /// The terrain that the circuit leaves on a cell.
    pub fn terrain_at(&self, cell: Cell) -> Option<&'a Arc<TerrainKind>> {
        Some(&self.dungeon.terrain.get(&cell)?.at(|test| self.rulebook.wiring.ground.holds(test, self.facts))?.kind)
    }

    /// Each cell that has terrain or a prop, with nothing burnt or spilt.
    pub fn ground_as_built(&self) -> BTreeMap<Cell, Ground> {
        let base =
            |&cell: &Cell| (cell, Ground { base: self.terrain_at(cell).map(|kind| kind.id), ..Ground::default() });
        let mut cells: BTreeMap<Cell, Ground> = self.dungeon.terrain.keys().map(base).collect();
        for thing in self.dungeon.things() {
            if let Nature::Prop(kind) = &thing.nature {
                cells.entry(thing.at).or_default().prop = Some(kind.id);
            }
        }
        cells
    }
}
