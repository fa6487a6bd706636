//! A floor's terrain, to and from a snapshot: as it was built, as it is, and as Dot remembers it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::checks::{Checked, floor_cell, require, xy};
use super::format::{SavedFloor, SavedGround, SavedKind, SavedTerrain, Snapshot, Xy};
use crate::catalog::{Catalog, Ground, Spill, Stratum, Surface, TerrainId, TerrainKind};
use crate::dungeon::{Dungeon, ICE, Laid, Laying, Nature, Thing};
use crate::grid::Cell;
use crate::runtime::{Alteration, Floor, Knowledge, Sight};
use crate::source::Span;

impl SavedKind {
    fn of(kind: &TerrainKind) -> Self {
        Self { kind: kind.name.to_string(), surface: kind.surface }
    }

    fn restored(&self, stratum: Stratum, catalog: &Catalog) -> Checked<Arc<TerrainKind>> {
        Ok(catalog.terrain.named_or_like(&self.kind, stratum, self.surface).ok_or("the catalog has no terrain")?)
    }
}

pub(super) fn saved_terrain(dungeon: &Dungeon) -> Vec<SavedTerrain> {
    let mut by_kinds: BTreeMap<_, SavedTerrain> = BTreeMap::new();
    for (&cell, Laid { base, when }) in &dungeon.terrain {
        let key = |laying: &Laying| (laying.kind.id, laying.kind.surface);
        let fresh = || SavedTerrain {
            base: base.as_ref().map(|base| SavedKind::of(&base.kind)),
            when: when.as_ref().map(|(test, laying)| (*test, SavedKind::of(&laying.kind))),
            cells: Vec::new(),
        };
        by_kinds
            .entry((base.as_ref().map(key), when.as_ref().map(|(test, laying)| (*test, key(laying)))))
            .or_insert_with(fresh)
            .cells
            .push(xy(cell));
    }
    by_kinds.into_values().collect()
}

pub(super) fn saved_props(dungeon: &Dungeon) -> Vec<(Xy, SavedKind)> {
    dungeon
        .things()
        .filter_map(|thing| {
            if let Nature::Prop(kind) = &thing.nature { Some((xy(thing.at), SavedKind::of(kind))) } else { None }
        })
        .collect()
}

impl SavedFloor {
    /// The dungeon must have its rooms, barriers and other things.
    pub(super) fn lay_terrain(&self, dungeon: &mut Dungeon, catalog: &Catalog) -> Checked {
        let laying = |saved: &SavedKind| {
            saved.restored(Stratum::Ground, catalog).map(|kind| Laying { kind, span: Span::default() })
        };
        // Version 2 had no terrain but the ice of its puzzles.
        let ice = laying(&SavedKind { kind: ICE.to_owned(), surface: Surface::Slick })?;
        dungeon.terrain =
            dungeon.ice.iter().map(|&cell| (cell, Laid { base: Some(ice.clone()), when: None })).collect();
        for saved in &self.terrain {
            require(
                saved.when.as_ref().is_none_or(|(test, _)| *test < dungeon.barriers.len()),
                "its terrain names a test that it doesn't hold",
            )?;
            let when =
                saved.when.as_ref().map(|(test, kind)| laying(kind).map(|laying| (*test, laying))).transpose()?;
            let laid = Laid { base: saved.base.as_ref().map(laying).transpose()?, when };
            for &cell in &saved.cells {
                dungeon.terrain.insert(floor_cell(cell, dungeon)?, laid.clone());
            }
        }
        for (cell, kind) in &self.props {
            let prop = Nature::Prop(kind.restored(Stratum::Prop, catalog)?);
            dungeon.things.push(Thing::new(floor_cell(*cell, dungeon)?, prop, None, Span::default()));
        }
        Ok(())
    }
}

impl SavedGround {
    fn of((cell, ground): Alteration, catalog: &Catalog) -> Self {
        let name = |id: TerrainId| catalog.terrain[id].name.to_string();
        let spill = |spill: Spill| (name(spill.kind), spill.turns);
        Self {
            at: xy(cell),
            base: ground.base.map(name),
            cover: ground.cover.map(spill),
            gas: ground.gas.map(spill),
            prop: ground.prop.map(name),
        }
    }

    /// In place of a kind that the catalog has lost, the cell has what it had before.
    fn restored(&self, floor: &Floor) -> Checked<Alteration> {
        let cell = floor_cell(self.at, &floor.dungeon)?;
        let before = floor.landscape.at(cell);
        let id = |name: &str, stratum| {
            floor.catalog.terrain.named(name).filter(|kind| kind.stratum == stratum).map(|kind| kind.id)
        };
        let spill = |saved: &Option<(String, u8)>, stratum| {
            saved.as_ref().and_then(|(name, turns)| Some(Spill { kind: id(name, stratum)?, turns: *turns }))
        };
        let ground = Ground {
            base: self.base.as_ref().and_then(|name| id(name, Stratum::Ground).or(before.base)),
            cover: spill(&self.cover, Stratum::Ground),
            gas: spill(&self.gas, Stratum::Gas),
            prop: self.prop.as_ref().and_then(|name| id(name, Stratum::Prop).or(before.prop)),
        };
        Ok((cell, ground))
    }

    pub(super) fn alterations(floor: &Floor) -> Vec<Self> {
        floor.landscape.alterations(floor.now()).into_iter().map(|altered| Self::of(altered, &floor.catalog)).collect()
    }

    pub(super) fn memories(floor: &Floor, sight: &Sight) -> Vec<Self> {
        let is_stale =
            |&cell: &Cell| sight.of(cell) > Knowledge::Unseen && sight.ground_of(cell) != floor.landscape.at(cell);
        floor
            .dungeon
            .layout
            .floor()
            .filter(is_stale)
            .map(|cell| Self::of((cell, sight.ground_of(cell)), &floor.catalog))
            .collect()
    }
}

impl Snapshot {
    pub(super) fn alter_landscape(&self, floor: &mut Floor) -> Checked {
        for saved in &self.ground {
            let (cell, ground) = saved.restored(floor)?;
            floor.landscape.set(cell, ground);
        }
        Ok(())
    }

    pub(super) fn remember_ground(&self, floor: &Floor, sight: &mut Sight) -> Checked {
        for cell in floor.dungeon.layout.floor() {
            if sight.of(cell) > Knowledge::Unseen {
                sight.remember_ground(cell, floor.landscape.at(cell));
            }
        }
        for saved in &self.remembered {
            let (cell, ground) = saved.restored(floor)?;
            sight.remember_ground(cell, ground);
        }
        Ok(())
    }
}
