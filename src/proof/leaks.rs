//! No neighborhood can be entered but through its gate, and no sealed path but at its ends.

use super::fault::{Fault, Flaw};
use crate::dungeon::{Dungeon, Gate, NeighborhoodId, Passage, RoomId, Wiring};
use crate::source::Mistake;

pub(super) fn check(dungeon: &Dungeon, wiring: &Wiring) -> Result<(), Fault> {
    let mut passages_of: Vec<Vec<(&Passage, RoomId)>> = vec![Vec::new(); dungeon.layout.id_count()];
    for passage in dungeon.passages.iter() {
        if let Some((from, to)) = dungeon.layout.owner(passage.from).zip(dungeon.layout.owner(passage.to)) {
            passages_of[from.index()].push((passage, to));
            passages_of[to.index()].push((passage, from));
        }
    }
    for (id, room) in dungeon.rooms().filter(|(_, room)| room.is_sealed()) {
        if let Some(&(extra, other)) = passages_of[id.index()].get(2) {
            let title = format!("this sealed path also opens into {}, at {}", dungeon.layout[other], extra.from);
            return Err(leak(Mistake::new(room.span, title), extra));
        }
    }

    for (&from, &to) in &wiring.portals {
        let [near, far] = [from, to].map(|cell| dungeon.layout.room_at(cell));
        if let (Some(near), Some(far)) = (near, far)
            && (near.neighborhood != far.neighborhood || near.is_sealed() || far.is_sealed())
        {
            let span = dungeon.things().find(|thing| thing.at == from).map(|thing| thing.span).unwrap_or_default();
            let mistake = Mistake::new(
                span,
                format!("this portal leads from {near} to {far}, past a gate or into a sealed path"),
            );
            return Err(Fault::new(
                Flaw::Leak,
                mistake.help("keep both its ends in the rooms of one neighborhood"),
                [from, to],
            ));
        }
    }

    // A room in no neighborhood, such as a gate's path, belongs to the stage that it lies open to.
    let mut stages: Vec<Option<NeighborhoodId>> = vec![None; dungeon.layout.id_count()];
    let mut waiting: Vec<(RoomId, NeighborhoodId)> =
        dungeon.rooms().filter_map(|(id, room)| Some((id, room.neighborhood?))).collect();
    for &(room, stage) in &waiting {
        stages[room.index()] = Some(stage);
    }
    while let Some((room, stage)) = waiting.pop() {
        for &(passage, other) in
            passages_of[room.index()].iter().filter(|(passage, _)| gate_of(dungeon, passage).is_none())
        {
            match stages[other.index()].replace(stage) {
                None => waiting.push((other, stage)),
                Some(same) if same == stage => {}
                Some(different) => return Err(bypass(dungeon, passage, stage, different)),
            }
        }
    }
    for passage in dungeon.passages.iter() {
        let beyond = dungeon.layout.owner(passage.to).and_then(|room| stages[room.index()]);
        if let Some((gate, beyond)) = gate_of(dungeon, passage).zip(beyond).filter(|(gate, beyond)| gate.to != *beyond)
        {
            return Err(bypass(dungeon, passage, gate.from, beyond));
        }
    }
    Ok(())
}

/// The gate whose door this is.
fn gate_of<'a>(dungeon: &'a Dungeon, passage: &Passage) -> Option<&'a Gate> {
    let lock = passage.lock()?;
    let (near, far) = (dungeon.neighborhood_at(passage.from), dungeon.neighborhood_at(passage.to));
    dungeon.gates.iter().find(|gate| gate.lock == lock && near == Some(gate.from) && far != near)
}

fn bypass(dungeon: &Dungeon, passage: &Passage, first: NeighborhoodId, second: NeighborhoodId) -> Fault {
    let [from, to] = [first.min(second), first.max(second)].map(|id| &dungeon.neighborhood(id).name);
    let title = format!(
        "the neighborhood `{to}` can be entered from `{from}` without its gate, by the passage at {}",
        passage.from
    );
    leak(Mistake::new(passage.span, title), passage)
}

fn leak(mistake: Mistake, passage: &Passage) -> Fault {
    Fault::new(Flaw::Leak, mistake, [passage.from, passage.to])
}
