//! A dungeon's terrain, as the exports list it.

use std::collections::BTreeMap;

use crate::dungeon::Dungeon;
use crate::grid::Cell;

/// Cells whose terrain is alike in every way.
pub(super) struct TerrainEntry<'a> {
    pub kind: &'a str,
    /// At the start, on foot.
    pub is_walkable: bool,
    /// Of terrain that comes and goes: its test, whether that holds at the start, and what lies there while it doesn't.
    pub when: Option<String>,
    pub is_present: bool,
    pub otherwise: Option<&'a str>,
    pub cells: Vec<Cell>,
}

pub(super) fn terrain_entries(dungeon: &Dungeon) -> Vec<TerrainEntry<'_>> {
    let (mut entries, answers) = (BTreeMap::new(), dungeon.first_answers());
    for (&cell, laid) in &dungeon.terrain {
        let (test, base) = (laid.when.as_ref().map(|(test, _)| *test), laid.base.as_ref().map(|base| &*base.kind.name));
        let Some(kind) = laid.at(|_| true).map(|laying| &*laying.kind.name) else { continue };
        let otherwise = test.and(base);
        let fresh = || TerrainEntry {
            kind,
            is_walkable: laid.at(|test| answers[test]).is_none_or(|laying| laying.kind.surface.is_walkable()),
            when: test.map(|test| dungeon.terrain_test(test)),
            is_present: test.is_none_or(|test| answers[test]),
            otherwise,
            cells: Vec::new(),
        };
        entries.entry((kind, test, otherwise)).or_insert_with(fresh).cells.push(cell);
    }
    entries.into_values().collect()
}
