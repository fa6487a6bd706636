//! Brings blocks and plates that have no fixed place together, and scatters them anew.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use super::context::StepContext;
use crate::building::anchors::{AllowedArea, Anchor};
use crate::building::services::placing;
use crate::building::site::Site;
use crate::dungeon::{Piece, RoomId};
use crate::grid::Cell;

/// The blocks and plates whose cells the builder chose.
pub(super) fn loose_pieces(site: &Site) -> Vec<usize> {
    let is_loose = |&index: &usize| {
        matches!(site.dungeon.things[index].piece(), Some(Piece::Block | Piece::Plate))
            && matches!(site.anchors[index], Anchor::Loose(_))
    };
    (0..site.dungeon.things.len()).filter(is_loose).collect()
}

/// Each lock's plates go to one room, and a block goes to each plate that lacks one, as far as their places allow.
pub(super) fn scatter(step: &mut StepContext, loose: &[usize]) {
    let all = |site: &Site, piece| {
        (0..site.dungeon.things.len())
            .filter(|&index| site.dungeon.things[index].piece() == Some(piece))
            .collect::<Vec<_>>()
    };
    let room_of = |site: &Site, index: usize| site.owner(site.dungeon.things[index].at);
    let (mut spare, mut fixed): (Vec<usize>, Vec<usize>) =
        all(step.site, Piece::Block).into_iter().partition(|block| loose.contains(block));
    let mut yards = BTreeMap::new();
    for plate in all(step.site, Piece::Plate) {
        if let Anchor::Loose(allowed) = &step.site.anchors[plate] {
            let has_a_block = |room: &RoomId| fixed.iter().any(|&block| room_of(step.site, block) == Some(*room));
            let may_get_one = |room: &RoomId| spare.iter().any(|&block| allows(step.site, block, *room));
            let rooms: Vec<RoomId> =
                allowed.rooms.iter().copied().filter(|room| has_a_block(room) || may_get_one(room)).collect();
            let yard = *yards
                .entry(step.site.dungeon.things[plate].opens)
                .or_insert_with(|| rooms.choose(step.draws.dice).copied());
            put(step, plate, yard);
        }
        let yard = room_of(step.site, plate);
        if let Some(index) = fixed.iter().position(|&block| room_of(step.site, block) == yard) {
            fixed.remove(index);
        } else if let Some(index) =
            spare.iter().position(|&block| yard.is_some_and(|yard| allows(step.site, block, yard)))
        {
            put(step, spare.remove(index), yard);
        }
    }
    for block in spare {
        put(step, block, None);
    }
}

fn allows(site: &Site, thing: usize, room: RoomId) -> bool {
    matches!(&site.anchors[thing], Anchor::Loose(allowed) if allowed.rooms.contains(&room))
}

/// In that room if it may be there, and else in its own. A block by a wall could never be pushed off it.
fn put(step: &mut StepContext, thing: usize, room: Option<RoomId>) {
    let Anchor::Loose(AllowedArea { region, .. }) = step.site.anchors[thing] else { return };
    let Some(room) =
        room.filter(|&room| allows(step.site, thing, room)).or(step.site.owner(step.site.dungeon.things[thing].at))
    else {
        return;
    };
    step.effort.spend(20 * step.site.room(room).cells().len());
    let dice = &mut *step.draws.dice;
    placing::relocate(step.site, thing, |site, nature| {
        let cells: Vec<Cell> = site.room(room).cells_in(region).filter(|&cell| site.suits(nature, cell)).collect();
        let inner: Vec<Cell> = cells.iter().copied().filter(|&cell| site.dungeon.beside(cell).count() == 4).collect();
        inner.choose(dice).or_else(|| cells.choose(dice)).copied()
    });
}
