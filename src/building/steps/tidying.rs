//! What is left to do about terrain at the end of a build.

use std::collections::BTreeMap;

use super::context::StepContext;
use crate::building::effort::Effort;
use crate::building::failure::Outcome;
use crate::building::marks::Tenure;
use crate::building::services::patches::Patches;
use crate::building::services::{ground, placing};
use crate::building::site::Site;
use crate::catalog::Surface;
use crate::dungeon::{Footing, Laid, Mobility, RoomId, Rulebook, Situation};
use crate::grid::{Cell, pieces};
use crate::random::Stream;

/// Gives patches back the cells that they lost to passages and things, and takes away what would mislead: terrain under
/// an obstacle or under Dot's start that wouldn't bear them, and ice that she can't be let onto.
pub(super) fn tidy(step: &mut StepContext) -> Outcome<Option<String>> {
    if step.site.dungeon.terrain.is_empty() {
        return Ok(None);
    }
    let before = step.site.dungeon.terrain.clone();
    for (lost, laying) in std::mem::take(&mut step.site.given_up) {
        Patches::new(laying, None, Stream::new(0)).make_up_for(step.site, step.effort, lost);
    }
    // The new floor must be reached too, and what is moved aside for it may shut something else in.
    loop {
        let amiss = cells_amiss(step.site, step.effort);
        if amiss.is_empty() || step.effort.is_spent() {
            return Ok((step.site.dungeon.terrain != before).then(|| "terrain makes way".to_owned()));
        }
        for (room, cells) in amiss {
            placing::rearrange(step.site, step.span, step.effort, room, |site| {
                for cell in cells {
                    ground::make_firm(site, cell);
                    if site.marks[cell].gives_way() {
                        ground::lay(site, cell, None, Tenure::Open);
                    }
                }
            })?;
        }
    }
}

fn cells_amiss(site: &Site, effort: &mut Effort) -> BTreeMap<RoomId, Vec<Cell>> {
    effort.spend(site.dungeon.map().area());
    let (dungeon, rulebook) = (&site.dungeon, Rulebook::of(&site.dungeon));
    let start = Situation::new(dungeon, &rulebook, rulebook.wiring.circuit.start());
    let is_amiss = |&(&cell, laid): &(&Cell, &Laid)| {
        if rulebook.footing(cell) != Footing::Uneven {
            laid.hindrance().is_some() && !dungeon.ice.contains(&cell)
        } else {
            dungeon.start == Some(cell) && !start.admits(cell, Mobility::Route)
                || laid.when.is_none() && laid.base_surface() == Surface::Slick && !start.is_a_ford(cell)
        }
    };
    let mut amiss: BTreeMap<RoomId, Vec<Cell>> = BTreeMap::new();
    for (&cell, _) in dungeon.terrain.iter().filter(is_amiss) {
        if let Some(room) = dungeon.layout.owner(cell) {
            amiss.entry(room).or_default().push(cell);
        }
    }
    // A web or brambles is floor to the proof, though things are placed as if it weren't.
    for (id, room) in dungeon.rooms().filter(|(id, _)| site.notes[id.index()].has_loose_terrain) {
        let is_floor = |&cell: &Cell| !site.marks[cell].has_obstacle() && rulebook.footing(cell) != Footing::Uneven;
        for piece in pieces(&room.cells().iter().copied().filter(is_floor).collect::<Vec<Cell>>()) {
            if piece.iter().all(|&cell| site.marks[cell].gives_way()) {
                amiss.entry(id).or_default().extend(piece);
            }
        }
    }
    amiss
}
