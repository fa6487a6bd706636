//! The shapes whose cells are known before they have a place.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::building::site::Contact;
use crate::dungeon::RoomForm;
use crate::grid::{Cell, Direction, Region};
use crate::level::drawing::{Drawing, Interior, Symbol};

/// Cells relative to the room's `at`.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub form: RoomForm,
    pub floor: Vec<Cell>,
    pub rock: Vec<Cell>,
    pub symbols: Vec<(Cell, Arc<Symbol>)>,
    pub interior: Interior,
    /// From each doorway to the cells beside it that are not part of the drawing.
    pub thresholds: Vec<Contact>,
    /// "a round room of radius 3".
    pub description: String,
}

impl Stamp {
    /// The ways to rotate and mirror.
    pub const POSES: usize = 8;
    pub fn plain(form: RoomForm, floor: Vec<Cell>, description: String) -> Self {
        Self {
            form,
            floor,
            rock: Vec::new(),
            symbols: Vec::new(),
            interior: Interior::default(),
            thresholds: Vec::new(),
            description,
        }
    }

    /// Ring by ring, each clockwise from the north.
    pub fn diamond(cells: u32) -> Self {
        let ring = |radius: i32| {
            let quarter = move |turns| {
                (0..radius)
                    .map(move |along| (0..turns).fold(Cell::new(along, along - radius), |cell, _| turned_right(cell)))
            };
            (0..4).flat_map(quarter)
        };
        let floor = std::iter::once(Cell::default()).chain((1..).flat_map(ring)).take(cells as usize).collect();
        Self::plain(RoomForm::Diamond, floor, format!("a diamond of {cells} cells"))
    }

    pub fn round(radius: u32) -> Self {
        let square = Region::around([Cell::default()]).grown(radius as i32);
        let mut floor = Vec::with_capacity(square.area());
        floor.extend(square.cells().filter(|cell| cell.distance_squared(Cell::default()) <= radius * radius));
        Self::plain(RoomForm::Round, floor, format!("a round room of radius {radius}"))
    }

    pub fn rectangle(width: u32, height: u32) -> Self {
        let mut floor = Vec::with_capacity((width * height) as usize);
        for y in 0..height as i32 {
            floor.extend((0..width as i32).map(|x| Cell::new(x, y)));
        }
        Self::plain(RoomForm::Rectangle, floor, format!("a rectangle of {width} by {height}"))
    }

    pub fn triangle(size: u32, pointing: Direction) -> Self {
        let last = size as i32 - 1;
        let place = |row: i32, across: i32| match pointing {
            Direction::North => Cell::new(across, row),
            Direction::South => Cell::new(across, last - row),
            Direction::West => Cell::new(row, across),
            Direction::East => Cell::new(last - row, across),
        };
        let floor =
            (0..=last).flat_map(|row| (last - row..=last + row).map(move |across| place(row, across))).collect();
        Self::plain(RoomForm::Triangle, floor, format!("a triangle of size {size}"))
    }

    /// `pose` is one of `POSES`; 0 is as drawn.
    pub fn drawn(drawing: &Drawing, pose: usize) -> Self {
        let posed = |cell: Cell| {
            let x = if pose & 1 == 0 { cell.x } else { drawing.width - 1 - cell.x };
            let y = if pose & 2 == 0 { cell.y } else { drawing.height - 1 - cell.y };
            if pose & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
        };
        let mut stamp = Self {
            form: RoomForm::Drawn,
            interior: drawing.interior.moved(posed),
            thresholds: Vec::new(),
            floor: drawing.floor.iter().copied().map(posed).collect(),
            rock: drawing.rock.iter().copied().map(posed).collect(),
            symbols: drawing.symbols.iter().map(|(cell, symbol)| (posed(*cell), symbol.clone())).collect(),
            description: format!("a drawn room of {} by {}", drawing.width, drawing.height),
        };
        if stamp.doorways().next().is_some() {
            let own: BTreeSet<Cell> = stamp.cells().collect();
            let contacts = stamp.doorways().flat_map(|from| from.sides().map(|to| Contact { from, to }));
            stamp.thresholds = contacts.filter(|contact| !own.contains(&contact.to)).collect();
        }
        stamp
    }

    pub fn is_divided(&self) -> bool {
        !self.interior.parts.is_empty() || !self.interior.insets.is_empty()
    }

    /// All that must find free cells.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.floor.iter().chain(&self.rock).copied().chain(self.interior.hollows())
    }

    pub fn doorways(&self) -> impl Iterator<Item = Cell> {
        self.symbols.iter().filter(|(_, symbol)| matches!(**symbol, Symbol::Doorway(_))).map(|(cell, _)| *cell)
    }

    /// The floor cells that may get a passage.
    pub fn openings(&self) -> Vec<Cell> {
        let doorways: Vec<Cell> = self.doorways().collect();
        if !doorways.is_empty() {
            return doorways;
        }
        let blocks = |symbol: &Symbol| match symbol {
            Symbol::Thing(thing) => thing.nature.is_obstacle() || thing.nature.blocks(),
            Symbol::Terrain(laying) => !laying.kind.surface.is_walkable(),
            Symbol::Door { .. } => true,
            Symbol::Start(_) | Symbol::Doorway(_) | Symbol::Label(_) | Symbol::Use(_) | Symbol::OneOf { .. } => false,
        };
        let blocked =
            self.symbols.iter().filter(|(_, symbol)| symbol.outcomes().into_iter().any(blocks)).map(|(cell, _)| cell);
        let inner = self.interior.parts.iter().filter(|part| part.is_inner).flat_map(|part| &part.cells);
        let shut: BTreeSet<&Cell> = blocked.chain(inner).collect();
        self.floor.iter().filter(|cell| !shut.contains(cell)).copied().collect()
    }
}

fn turned_right(cell: Cell) -> Cell {
    Cell::new(-cell.y, cell.x)
}
