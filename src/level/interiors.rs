//! Parts a drawing into its rooms, at its inner doors and wherever its floor is in pieces.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::drawing::{Drawing, InnerDoor, Insert, Inset, Interior, Part, Symbol};
use super::limits::MAX_LABELS;
use crate::grid::{Cell, Direction, Grid, Region, pieces};

/// What is wrong with one letter of a drawing.
pub(super) struct Flaw {
    pub at: Cell,
    pub title: String,
    pub help: &'static str,
}

/// An inner door, with the rooms on its two sides.
struct Opening {
    cell: Cell,
    sides: [Cell; 2],
    parts: [usize; 2],
    is_a_window: bool,
}

pub(super) fn divide(drawing: &Drawing) -> Result<Interior, Flaw> {
    let flaw = |at, title: &str, help| Flaw { at, title: title.to_owned(), help };
    let doors: BTreeSet<Cell> =
        drawing.symbols.iter().filter(|(_, symbol)| symbol.is_a_door()).map(|&(cell, _)| cell).collect();
    let mut rooms = pieces(&drawing.floor.iter().copied().filter(|cell| !doors.contains(cell)).collect::<Vec<Cell>>());
    let mut owners = Grid::new(Region::new(0, 0, drawing.width, drawing.height), None);
    for (index, room) in rooms.iter().enumerate() {
        room.iter().for_each(|&cell| owners[cell] = Some(index));
    }
    let mut openings = Vec::new();
    for (cell, symbol) in drawing.symbols.iter().filter(|(_, symbol)| symbol.is_a_door()) {
        let across = |side: Direction| {
            let sides = [cell.step(side), cell.step(side.opposite())];
            let parts = [owners.at(sides[0])?, owners.at(sides[1])?];
            (parts[0] != parts[1]).then_some(Opening {
                cell: *cell,
                sides,
                parts,
                is_a_window: symbol.may_be_a_window(),
            })
        };
        let help = "a door takes a cell in a wall of `#`, between the floors of two rooms; a way in from outside is a `doorway`";
        openings.push(across(Direction::North).or(across(Direction::West)).ok_or(flaw(
            *cell,
            "this door doesn't part two rooms",
            help,
        ))?);
    }
    let mut labels = BTreeMap::new();
    for (cell, name) in drawing.symbols.iter().filter_map(|(cell, symbol)| Some((*cell, symbol.label()?))) {
        if *labels.entry(&name.text).or_insert(owners[cell]) != owners[cell] {
            return Err(flaw(
                cell,
                &format!("{name} is in two rooms of this drawing"),
                "give each a letter and a name of its own",
            ));
        } else if labels.len() > MAX_LABELS {
            return Err(flaw(
                cell,
                &format!("this is over the limit of {MAX_LABELS} names in a drawing"),
                "draw it as several rooms",
            ));
        }
    }
    let insets = insets(drawing)?;
    if rooms.len() <= 1 {
        return Ok(Interior { insets, ..Interior::default() });
    }

    // The way in is at a doorway, or else where Dot starts, or else in the largest room.
    let with = |is_meant: fn(&Symbol) -> bool| {
        drawing.symbols.iter().filter(move |(_, symbol)| is_meant(symbol)).filter_map(|(cell, _)| owners[*cell])
    };
    let mut by_size: Vec<usize> = (0..rooms.len()).collect();
    by_size.sort_by_key(|&room| std::cmp::Reverse(rooms[room].len()));
    let firsts = with(|symbol| matches!(symbol, Symbol::Doorway(_)))
        .chain(with(|symbol| matches!(symbol, Symbol::Start(_))))
        .chain(by_size);
    let mut beyond = vec![Vec::new(); rooms.len()];
    for &Opening { parts: [a, b], .. } in openings.iter().filter(|opening| !opening.is_a_window) {
        beyond[a].push(b);
        beyond[b].push(a);
    }
    let (mut ranks, mut parts) = (vec![None; rooms.len()], Vec::new());
    for first in firsts {
        let mut waiting = VecDeque::from([first]);
        while let Some(room) = waiting.pop_front() {
            if ranks[room].is_none() {
                ranks[room] = Some(parts.len());
                parts.push(Part { cells: std::mem::take(&mut rooms[room]), is_inner: room != first });
                waiting.extend(&beyond[room]);
            }
        }
    }
    let door = |Opening { cell, sides: [a, b], parts, .. }| match ranks[parts[0]] < ranks[parts[1]] {
        true => InnerDoor { outer: a, cell, inner: b },
        false => InnerDoor { outer: b, cell, inner: a },
    };
    Ok(Interior { parts, doors: openings.into_iter().map(door).collect(), insets })
}

fn insets(drawing: &Drawing) -> Result<Vec<Inset>, Flaw> {
    let mut letters = BTreeMap::new();
    for (cell, symbol) in &drawing.symbols {
        if let Symbol::Use(insert) = &**symbol {
            letters.entry(insert.span).or_insert((insert, Vec::new())).1.push(*cell);
        }
    }
    let blocks =
        letters.values().flat_map(|(insert, cells)| pieces(cells).into_iter().map(move |block| (*insert, block)));
    let inset = |(insert, block): (&Insert, Vec<Cell>)| match Region::around(block.iter().copied()) {
        region if region.area() == block.len() => Ok(Inset { region, insert: insert.clone() }),
        _ => Err(Flaw {
            at: block[0],
            title: "this block of letters is not a rectangle".to_owned(),
            help: "a `Use` runs within a rectangle",
        }),
    };
    blocks.map(inset).collect()
}
