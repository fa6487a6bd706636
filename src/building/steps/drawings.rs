//! Lays down a drawing's rock, doorways, terrain, things and inner doors, once its rooms are dug.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::marks::Tenure;
use crate::building::services::hallways::Hallway;
use crate::building::services::joining::Fitting;
use crate::building::services::stamps::Stamp;
use crate::building::services::{ground, hallways, joining, placing};
use crate::dungeon::{RoomForm, RoomId};
use crate::grid::Cell;
use crate::level::drawing::{InnerDoor, Interior, Symbol};
use crate::source::Mistake;

/// `rooms` has one for each part of the drawing.
pub(super) fn lay_down(step: &mut StepContext, rooms: &[RoomId], stamp: &Stamp, origin: Cell) -> Outcome {
    let placed = |cell: Cell| origin.shifted(cell.x, cell.y);
    let interior = stamp.interior.moved(placed);
    let rock: Vec<Cell> =
        stamp.rock.iter().copied().map(placed).filter(|&cell| step.site.is_free(cell, step.scope.region)).collect();
    for &cell in &rock {
        step.site.marks[cell].set_reserved(true);
    }
    step.site.notes[rooms[0].index()].reserved = rock;
    bar(step, rooms, &interior, stamp.doorways().next().is_some());

    let (mut symbols, mut alike) = (Vec::new(), BTreeMap::new());
    for (cell, symbol) in &stamp.symbols {
        settle(step, symbol, &mut alike, &mut |symbol| symbols.push((placed(*cell), symbol)));
    }
    // Names come first, since a door may ask about a room; and then the ground that things stand on.
    symbols.sort_by_key(|(_, symbol)| (symbol.label().is_none(), !matches!(symbol, Symbol::Terrain(_))));
    for &(cell, symbol) in &symbols {
        match symbol {
            Symbol::Door { .. } | Symbol::Use(_) => {}
            _ if step.site.owner(cell).is_some_and(|room| rooms.contains(&room)) => lay_symbol(step, cell, symbol)?,
            Symbol::Doorway(None) | Symbol::Terrain(_) => {}
            Symbol::Doorway(Some(_))
            | Symbol::Label(_)
            | Symbol::Start(_)
            | Symbol::Thing(_)
            | Symbol::OneOf { .. } => {
                let title = format!("this drawing loses the cell {cell}, and with it what the legend puts there");
                let help =
                    "that cell is taken, cut off or outside the active region: move the room, or build it earlier";
                return Err(Cause::NoSpace.at(Mistake::new(step.span, title).help(help)));
            }
        }
    }
    let doors: BTreeMap<Cell, &Symbol> = symbols.iter().copied().filter(|(_, symbol)| symbol.is_a_door()).collect();
    for door in &interior.doors {
        lay_door(step, *door, doors[&door.cell])?;
    }
    for &room in rooms {
        if symbols.iter().any(|(_, symbol)| matches!(symbol, Symbol::Terrain(_))) {
            ground::mark_islands(step.site, room);
        }
        // Nothing from outside can get at it, so it is for the designer to join.
        if step.site.room(room).cells().iter().all(|&cell| step.site.marks[cell].barred()) && room != rooms[0] {
            for kin in [rooms[0], room] {
                step.site.notes[kin.index()].kin = Some(rooms[0]);
            }
        }
    }
    step.site.insets.extend(interior.insets);
    Ok(())
}

/// A drawing with doorways takes passages only there, and a room behind an inner door takes none.
fn bar(step: &mut StepContext, rooms: &[RoomId], interior: &Interior, has_doorways: bool) {
    for (index, &room) in rooms.iter().enumerate() {
        if has_doorways || interior.parts.get(index).is_some_and(|part| part.is_inner) {
            for &cell in step.site.dungeon.layout[room].cells() {
                step.site.marks[cell].set_barred(true);
            }
        }
    }
    for cell in interior.hollows().flat_map(Cell::sides) {
        if step.site.owner(cell).is_some_and(|room| rooms.contains(&room)) {
            step.site.marks[cell].set_barred(false);
        }
    }
}

/// Draws what a letter stands for at one cell. `alike` has the draws that hold for all of a letter's cells.
fn settle<'s>(
    step: &mut StepContext,
    symbol: &'s Arc<Symbol>,
    alike: &mut BTreeMap<*const Symbol, usize>,
    found: &mut dyn FnMut(&'s Symbol),
) {
    let Symbol::OneOf { options, is_alike } = &**symbol else { return found(symbol) };
    let drawn = step.draws.draw_entry(step.effort, options);
    let chosen = if *is_alike { *alike.entry(Arc::as_ptr(symbol)).or_insert(drawn) } else { drawn };
    for symbol in &options[chosen].1 {
        settle(step, symbol, alike, found);
    }
}

fn lay_symbol(step: &mut StepContext, cell: Cell, symbol: &Symbol) -> Outcome {
    // What is drawn stands on firm ground, unless its own letter says otherwise.
    if step.site.marks[cell].is_impassable() && step.site.marks[cell].terrain() == Tenure::Open {
        ground::make_firm(step.site, cell);
    }
    if let (Some(name), Some(room)) = (symbol.label(), step.site.owner(cell)) {
        step.site.label_room(name, room)?;
    }
    match symbol {
        Symbol::Doorway(_) => step.site.marks[cell].set_barred(false),
        Symbol::Terrain(laying) => {
            ground::lay(step.site, cell, Some(laying.clone()), Tenure::Fixed);
            if !laying.kind.surface.is_walkable() {
                step.site.marks[cell].set_barred(true);
            }
        }
        Symbol::Start(span) => placing::fix_start(step.site, step.span, step.effort, cell, *span)?,
        Symbol::Thing(thing) => {
            let thing = placing::make_thing(step.site, step.effort, thing, cell)?;
            placing::fix(step.site, step.span, step.effort, thing)?;
        }
        Symbol::Label(name) => {
            if let Some(room) = step.site.owner(cell) {
                step.site.dungeon.layout.rename(room, &name.text);
            }
        }
        Symbol::Door { .. } | Symbol::Use(_) | Symbol::OneOf { .. } => {}
    }
    Ok(())
}

/// Its cell is a hallway of its own, with the door flush with the wall of the room at its `from` end.
fn lay_door(step: &mut StepContext, InnerDoor { outer, cell, inner }: InnerDoor, symbol: &Symbol) -> Outcome {
    let Symbol::Door { way, is_outward } = symbol else { return Ok(()) };
    let first = joining::fitting_of(step.site, step.scope, step.span, way)?;
    let hallway = Hallway {
        form: RoomForm::SealedHall,
        name: None,
        neighborhood: step.scope.neighborhood,
        first,
        last: Fitting::default(),
    };
    let route = if *is_outward { [inner, cell, outer] } else { [outer, cell, inner] };
    hallways::lay_hallway(step.site, step.span, step.effort, &route, hallway).map(drop)
}
