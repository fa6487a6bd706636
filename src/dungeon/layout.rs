//! Rooms, and which cell belongs to which.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stage::NeighborhoodId;
use crate::grid::{Cell, Direction, Directions, Exits, Grid, Maze, Region};
use crate::source::Span;

/// Names a room within its dungeon. Ids rise in the order of building and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(NonZeroU32);

impl RoomId {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a room was made as. Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomForm {
    Cave,
    Squiggle,
    Diamond,
    Round,
    Rectangle,
    Triangle,
    Drawn,
    Hall,
    SealedHall,
}

impl RoomForm {
    /// The shape's name in the level language; a hallway has none.
    pub fn shape(self) -> Option<&'static str> {
        Some(match self {
            Self::Cave => "cave",
            Self::Squiggle => "squiggle",
            Self::Diamond => "diamond",
            Self::Round => "round",
            Self::Rectangle => "rectangle",
            Self::Triangle => "triangle",
            Self::Drawn => "drawn",
            Self::Hall | Self::SealedHall => return None,
        })
    }
}

/// A set of cells. A hallway is a room too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub(crate) name: Option<String>,
    /// What a level file calls it by if it has no name. Hallways have none.
    pub(crate) number: Option<usize>,
    pub(crate) form: RoomForm,
    pub(crate) neighborhood: Option<NeighborhoodId>,
    /// The step that made it.
    pub(crate) span: Span,
    cells: Vec<Cell>,
    bounds: Region,
}

impl Room {
    pub(crate) fn new(form: RoomForm, cells: Vec<Cell>, span: Span) -> Self {
        Self { name: None, number: None, form, neighborhood: None, span, cells, bounds: Region::default() }
    }

    /// The name that the level gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its floor.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether it is a hallway.
    pub fn is_hall(&self) -> bool {
        matches!(self.form, RoomForm::Hall | RoomForm::SealedHall)
    }

    pub(crate) fn is_sealed(&self) -> bool {
        self.form == RoomForm::SealedHall
    }

    pub(crate) fn bounds(&self) -> Region {
        self.bounds
    }

    /// Its cell nearest to the middle.
    pub(crate) fn heart(&self) -> Cell {
        let centre = self.bounds.centre();
        self.cells.iter().copied().min_by_key(|cell| cell.distance_squared(centre)).unwrap_or(centre)
    }

    pub(crate) fn cells_in(&self, region: Region) -> impl Iterator<Item = Cell> {
        let cells = if region.overlap(self.bounds).is_some() { &self.cells[..] } else { &[] };
        cells.iter().copied().filter(move |&cell| region.contains(cell))
    }
}

/// How messages speak of a room.
impl fmt::Display for Room {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.form) {
            (Some(name), _) => write!(formatter, "`{name}`"),
            (None, RoomForm::Hall | RoomForm::SealedHall) => write!(formatter, "the hallway at {}", self.heart()),
            (None, _) => write!(formatter, "the room at {}", self.heart()),
        }
    }
}

/// What a cell is to the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileKind {
    /// The floor of a room.
    Room,
    /// The floor of a hallway.
    Hall,
    /// Rock beside floor, corners included.
    Wall,
    /// All other rock, and everything off the map.
    Edge,
}

/// All that code needs which only looks at tiles.
pub trait TileFinder {
    /// What the cell is to the eye.
    fn tile(&self, cell: Cell) -> TileKind;
}

/// What lies beside a floor cell. Every search asks, so it is worked out once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides {
    pub own_room: Directions,
    pub other_room: Directions,
}

impl Sides {
    /// Toward rock too.
    #[inline]
    pub fn outward(self) -> impl Iterator<Item = Direction> {
        (!self.own_room).iter()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    owners: Grid<Option<RoomId>>,
    sides: Grid<Sides>,
    /// A removed room leaves a gap, so that ids stay good.
    /// Shared, so that a copy of the layout is cheap.
    rooms: Vec<Option<Arc<Room>>>,
    /// By room, side by side, for a quick look at them all.
    bounds: Vec<Region>,
}

impl Layout {
    pub fn new(map: Region) -> Self {
        Self {
            owners: Grid::new(map, None),
            sides: Grid::new(map, Sides::default()),
            rooms: Vec::new(),
            bounds: Vec::new(),
        }
    }

    pub fn map(&self) -> Region {
        self.owners.region()
    }

    /// Adds a room. The first to claim a cell owns it, so this one loses any that are taken.
    pub fn add(&mut self, mut room: Room) -> RoomId {
        let id = RoomId::from_index(self.rooms.len());
        room.cells.retain(|&cell| {
            let free = self.owners.get(cell) == Some(&None);
            if free {
                self.owners[cell] = Some(id);
            }
            free
        });
        room.bounds = Region::around(room.cells.iter().copied());
        // Most of a full rectangle needs no looking round.
        let inner = if room.cells.len() == room.bounds.area() { room.bounds.grown(-1) } else { Region::default() };
        for &cell in &room.cells {
            if inner.contains(cell) {
                self.sides[cell] = Sides { own_room: !Directions::default(), other_room: Directions::default() };
                continue;
            }
            let owners = self.owners.beside(cell);
            let own_room = Directions::such_that(|side| owners[side as usize] == Some(id));
            let sides = Sides {
                own_room,
                other_room: Directions::such_that(|side| owners[side as usize].is_some()) & !own_room,
            };
            self.sides[cell] = sides;
            for side in sides.other_room.iter() {
                let theirs = &mut self.sides[cell.step(side)].other_room;
                *theirs = theirs.with(side.opposite());
            }
        }
        self.bounds.push(room.bounds);
        self.rooms.push(Some(Arc::new(room)));
        id
    }

    /// Only one that has no name yet.
    pub fn rename(&mut self, id: RoomId, name: &str) {
        if let Some(room) = self.rooms[id.index()].as_mut().filter(|room| room.name.is_none()) {
            Arc::make_mut(room).name = Some(name.to_owned());
        }
    }

    pub fn remove(&mut self, id: RoomId) {
        for &cell in self.rooms[id.index()].take().iter().flat_map(|room| &room.cells) {
            self.owners[cell] = None;
            for side in std::mem::take(&mut self.sides[cell]).other_room.iter() {
                let theirs = &mut self.sides[cell.step(side)].other_room;
                *theirs = theirs.without(side.opposite());
            }
        }
    }

    /// Rock has nothing beside it.
    #[inline]
    pub fn sides(&self, cell: Cell) -> Sides {
        self.sides.get(cell).copied().unwrap_or_default()
    }

    /// That part of the map. Steps within a room are open, and those between rooms doubtful.
    pub fn maze(&self, part: Region) -> Maze {
        Maze::new(self.sides.converted(part, |sides| Exits { open: sides.own_room, doubtful: sides.other_room }))
    }

    /// The same with only the steps within a room, all doubtful.
    pub fn maze_within_rooms(&self) -> Maze {
        Maze::new(self.sides.converted(self.map(), |sides| Exits { doubtful: sides.own_room, ..Exits::default() }))
    }

    /// Whether a sealed hallway has a cell in that part, which must lie wholly on the map.
    #[inline]
    pub fn has_a_sealed_hall_in(&self, part: Region) -> bool {
        self.owners.rows(part).any(|row| row.iter().flatten().any(|&room| self[room].is_sealed()))
    }

    /// Of a cell on the map, in the order of [`Direction::ALL`].
    #[inline]
    pub fn owners_beside(&self, cell: Cell) -> [Option<RoomId>; 4] {
        self.owners.beside(cell)
    }

    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<RoomId> {
        self.owners.at(cell)
    }

    /// The first room straight ahead of a cell on the map, at most `reach` steps away, and the steps to it.
    #[inline]
    pub fn room_along(&self, cell: Cell, heading: Direction, reach: usize) -> Option<(usize, RoomId)> {
        self.owners.first_along(cell, heading, reach)
    }

    #[inline]
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.get(self.owner(cell)?)
    }

    #[inline]
    pub fn get(&self, id: RoomId) -> Option<&Room> {
        self.rooms.get(id.index())?.as_deref()
    }

    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        let slots = self.rooms.iter().enumerate();
        slots.filter_map(|(index, room)| Some((RoomId::from_index(index), room.as_deref()?)))
    }

    /// Those of removed rooms too.
    pub fn all_bounds(&self) -> impl Iterator<Item = (RoomId, Region)> {
        self.bounds.iter().enumerate().map(|(index, &bounds)| (RoomId::from_index(index), bounds))
    }

    /// The length of a table indexed by room.
    pub fn id_count(&self) -> usize {
        self.rooms.len()
    }

    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        self.rooms().flat_map(|(_, room)| room.cells.iter().copied())
    }
}

impl Index<RoomId> for Layout {
    type Output = Room;

    #[inline]
    fn index(&self, id: RoomId) -> &Room {
        self.get(id).expect("the id of a removed room was kept")
    }
}

impl TileFinder for Layout {
    fn tile(&self, cell: Cell) -> TileKind {
        match self.room_at(cell) {
            Some(room) if room.is_hall() => TileKind::Hall,
            Some(_) => TileKind::Room,
            None if self.map().contains(cell) && cell.ring().iter().any(|&near| self.owner(near).is_some()) => {
                TileKind::Wall
            }
            None => TileKind::Edge,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(form: RoomForm, region: Region) -> Room {
        Room::new(form, region.cells().collect(), Span::default())
    }

    #[test]
    fn the_first_room_to_claim_a_cell_owns_it_until_it_is_removed() {
        let mut layout = Layout::new(Region::new(0, 0, 6, 2));
        let first = layout.add(room(RoomForm::Rectangle, Region::new(0, 0, 3, 2)));
        let second = layout.add(room(RoomForm::Rectangle, Region::new(2, 0, 9, 2)));
        assert_eq!(layout.owner(Cell::new(2, 1)), Some(first));
        assert_eq!(layout[second].bounds(), Region::new(3, 0, 3, 2));

        layout.remove(first);
        assert_eq!(layout.owner(Cell::new(2, 1)), None);
        assert_eq!(layout.rooms().map(|(id, _)| id).collect::<Vec<_>>(), [second]);
    }

    #[test]
    fn tiles_are_room_hall_wall_or_edge() {
        let mut layout = Layout::new(Region::new(0, 0, 5, 5));
        layout.add(room(RoomForm::Round, Region::new(0, 0, 1, 1)));
        layout.add(room(RoomForm::Hall, Region::new(1, 0, 1, 1)));
        let tile = |x, y| layout.tile(Cell::new(x, y));
        assert_eq!([tile(0, 0), tile(1, 0)], [TileKind::Room, TileKind::Hall]);
        assert_eq!([tile(2, 0), tile(2, 1)], [TileKind::Wall; 2]);
        assert_eq!([tile(3, 0), tile(-1, 0)], [TileKind::Edge; 2]);
    }
}
