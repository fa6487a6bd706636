//! The keyed sprite list: for each cell, what is drawn there. A pure function of the dungeon.

use std::collections::BTreeMap;

use crate::catalog::{Ground, TerrainId};
use crate::dungeon::{
    Door, Dungeon, KindName, LockId, Look, Passage, Piece, RoomForm, Rulebook, Sign, Signal, Situation, TileFinder,
};
use crate::grid::{Cell, Direction, Grid, Region};
use crate::random::Stream;

/// The layers of the map, from the bottom up.
///
/// Walls between rooms have no cell of their own, so their layers are shifted by half a cell: a
/// cell's tile lies across its east border, its south border, or its south-east corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Ground,
    EastWall,
    SouthWall,
    Corner,
    EastPassage,
    SouthPassage,
}

impl Layer {
    pub const ALL: [Self; 6] =
        [Self::Ground, Self::EastWall, Self::SouthWall, Self::Corner, Self::EastPassage, Self::SouthPassage];

    /// The shift, in half cells.
    pub fn shift(self) -> Cell {
        match self {
            Self::Ground => Cell::new(0, 0),
            Self::EastWall | Self::EastPassage => Cell::new(1, 0),
            Self::SouthWall | Self::SouthPassage => Cell::new(0, 1),
            Self::Corner => Cell::new(1, 1),
        }
    }

    /// The cells over which a cell's tile lies.
    pub fn covers(self, cell: Cell) -> Region {
        Region::new(cell.x, cell.y, 1 + self.shift().x, 1 + self.shift().y)
    }

    /// Every tile that the layer can hold: at most 256, which some GPUs allow a sheet.
    pub fn tiles(self) -> Vec<Tile> {
        let side = if self.shift().x == 1 { Direction::East } else { Direction::South };
        match self {
            Self::Ground => {
                let floors =
                    Flooring::ALL.into_iter().flat_map(|flooring| [false, true].map(|is_shaded| (flooring, is_shaded)));
                let floors = floors.flat_map(|(flooring, is_shaded)| {
                    (0..VARIANTS).map(move |variant| Tile::Floor { flooring, variant, is_shaded })
                });
                let rocks = (1..=u8::MAX)
                    .flat_map(|mask| (0..VARIANTS).map(move |variant| Tile::rock(FloorMask(mask), variant)));
                let mut tiles: Vec<Tile> = floors.collect();
                for rock in rocks {
                    if !tiles.contains(&rock) {
                        tiles.push(rock);
                    }
                }
                tiles
            }
            Self::EastWall | Self::SouthWall => {
                let walls = [false, true].map(|hides_a_door| Tile::Wall { side, hides_a_door });
                walls.into_iter().chain(Fitting::all(side).map(|fitting| Tile::Fitted { side, fitting })).collect()
            }
            Self::Corner => vec![Tile::Post, Tile::Jamb],
            Self::EastPassage | Self::SouthPassage => {
                let locked = (0..).map_while(LockId::new).map(|lock| Some(Door::Locked(lock)));
                let doors = [None, Some(Door::Open), Some(Door::Closed)].into_iter().chain(locked);
                doors
                    .flat_map(|door| {
                        [None, Some(side), Some(side.opposite())].map(|only| Tile::Passage { side, door, only })
                    })
                    .chain([side, side.opposite()].map(Tile::Arrow))
                    .collect()
            }
        }
    }
}

const VARIANTS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flooring {
    Tile,
    Planks,
    Mud,
    Moss,
    Hall,
}

impl Flooring {
    const ALL: [Self; 5] = [Self::Tile, Self::Planks, Self::Mud, Self::Moss, Self::Hall];
}

/// Which of a cell's eight neighbours are floor, clockwise from the north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FloorMask(u8);

impl FloorMask {
    fn around(cell: Cell, tiles: &impl TileFinder) -> Self {
        Self(cell.ring().iter().enumerate().map(|(bit, &near)| u8::from(tiles.tile(near).is_floor()) << bit).sum())
    }

    pub fn has_side(self, side: Direction) -> bool {
        self.0 >> (2 * side as u8) & 1 == 1
    }

    /// The corner clockwise of that side.
    pub fn has_corner_after(self, side: Direction) -> bool {
        self.0 >> (2 * side as u8 + 1) & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tile {
    Floor {
        flooring: Flooring,
        variant: u8,
        is_shaded: bool,
    },
    Rock {
        floor: FloorMask,
        variant: u8,
    },
    Wall {
        side: Direction,
        hides_a_door: bool,
    },
    Post,
    Jamb,
    /// `only` is the direction of a one-way passage.
    Passage {
        side: Direction,
        door: Option<Door>,
        only: Option<Direction>,
    },
    /// It lies in the layer of the walls, since that of the passages is full of locks.
    Fitted {
        side: Direction,
        fitting: Fitting,
    },
    /// Over one of those, if it is one-way.
    Arrow(Direction),
}

/// A door that has no named lock and takes more than a push, or a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fitting {
    SmallLock,
    /// With the side that the bolt is on.
    Bolted(Direction),
    Cracked,
    Breached,
    Window,
    Bars {
        sign: Sign,
        is_open: bool,
    },
}

impl Fitting {
    fn all(side: Direction) -> impl Iterator<Item = Self> {
        let signs = Signal::all().flat_map(|signal| [Sign::On(signal), Sign::Off(signal)]).chain([
            Sign::Relic,
            Sign::Fight,
            Sign::Lock,
            Sign::Other,
        ]);
        let bars = signs.flat_map(|sign| [false, true].map(|is_open| Self::Bars { sign, is_open }));
        [
            Self::SmallLock,
            Self::Bolted(side),
            Self::Bolted(side.opposite()),
            Self::Cracked,
            Self::Breached,
            Self::Window,
        ]
        .into_iter()
        .chain(bars)
    }

    fn of(passage: &Passage, dungeon: &Dungeon) -> Option<Self> {
        Some(match passage.door? {
            Door::Open | Door::Closed | Door::Hidden | Door::Locked(_) => return None,
            Door::SmallLock => Self::SmallLock,
            Door::Bolted => Self::Bolted(passage.to.direction_to(passage.from)?),
            Door::Cracked => Self::Cracked,
            Door::Breached => Self::Breached,
            Door::Window => Self::Window,
            Door::Barrier { index, is_open } => Self::Bars { sign: dungeon.barriers.get(index)?.sign(), is_open },
        })
    }
}

impl Tile {
    /// A corner shows only between two rock sides, and only a face has variants: that leaves 46 masks of 255.
    fn rock(mut floor: FloorMask, variant: u8) -> Self {
        for side in Direction::ALL {
            if floor.has_side(side) || floor.has_side(side.turned_right()) {
                floor.0 &= !(1 << (2 * side as u8 + 1));
            }
        }
        Self::Rock { floor, variant: if floor.has_side(Direction::South) { variant } else { 0 } }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SpriteList {
    pub theme: KindName,
    /// The neighborhoods that have a theme of their own.
    own_themes: Vec<(Region, KindName)>,
    /// As it is built. In play it changes too often to be kept here, and comes from what Dot remembers.
    terrain: BTreeMap<Cell, TerrainId>,
    /// One cell larger than the map all round, so that a room at its edge has walls too.
    tiles: Grid<[Option<Tile>; Layer::ALL.len()]>,
    /// From the bottom up.
    pub contents: Vec<(Cell, Look)>,
}

impl SpriteList {
    /// As it is at the start.
    pub fn of(dungeon: &Dungeon) -> Self {
        if dungeon.barriers.is_empty() && !dungeon.things().any(|thing| thing.piece().is_some_and(Piece::is_driven)) {
            let looks = dungeon.things().map(|thing| (thing.at, thing.look()));
            return Self {
                terrain: dungeon.first_terrain().map(|(cell, kind)| (cell, kind.id)).collect(),
                contents: looks.chain(dungeon.start.map(|start| (start, Look::Dot))).collect(),
                ..Self::of_scenery(dungeon)
            };
        }
        let rulebook = Rulebook::of(dungeon);
        Self::at(Situation::new(dungeon, &rulebook, rulebook.wiring.circuit.start()), dungeon.start)
    }

    pub fn at(now: Situation, dot: Option<Cell>) -> Self {
        let terrain = now.dungeon.terrain.keys().filter_map(|&cell| Some((cell, now.terrain_at(cell)?.id))).collect();
        Self { terrain, contents: now.contents(dot), ..Self::of_scenery(&now.scenery(dot.unwrap_or_default())) }
    }

    /// The rooms and the doors alone.
    pub fn of_scenery(dungeon: &Dungeon) -> Self {
        let mut list = Self {
            theme: dungeon.theme.clone(),
            own_themes: dungeon
                .neighborhoods
                .iter()
                .filter_map(|stage| Some((stage.region, stage.theme.clone()?)))
                .collect(),
            terrain: BTreeMap::new(),
            tiles: Grid::new(dungeon.map().grown(1), Default::default()),
            contents: Vec::new(),
        };
        let looks = Stream::new(dungeon.seed).named("looks");
        for (_, room) in dungeon.rooms() {
            let first = room.cells().first().copied().unwrap_or_default();
            let is_other = looks.named("flooring").at(first.x, first.y).key() % 5 < 2;
            let flooring = match room.form {
                RoomForm::Hall | RoomForm::SealedHall => Flooring::Hall,
                RoomForm::Cave | RoomForm::Squiggle => [Flooring::Mud, Flooring::Moss][usize::from(is_other)],
                RoomForm::Diamond | RoomForm::Round | RoomForm::Rectangle | RoomForm::Triangle | RoomForm::Drawn => {
                    [Flooring::Tile, Flooring::Planks][usize::from(is_other)]
                }
            };
            for &cell in room.cells() {
                list.draw_ground(cell, flooring, looks, dungeon);
                list.draw_border(cell, Direction::East, dungeon);
                list.draw_border(cell, Direction::South, dungeon);
            }
        }
        // A wall's ends are corners of the cell that has it, and of the cells to the north and west.
        for cell in dungeon.layout.floor() {
            if list.border(cell, Direction::East).or(list.border(cell, Direction::South)).is_some() {
                for corner in [cell, cell.shifted(0, -1), cell.shifted(-1, 0)] {
                    list.tiles[corner][Layer::Corner as usize] = list.corner(corner);
                }
            }
        }
        list
    }

    pub fn region(&self) -> Region {
        self.tiles.region()
    }

    /// The rock just outside a neighborhood is its wall.
    pub fn theme_at(&self, cell: Cell) -> &KindName {
        let margin = if self.is_floor(cell) { 0 } else { 1 };
        let within = |margin| self.own_themes.iter().find(|(region, _)| region.grown(margin).contains(cell));
        within(0).or_else(|| within(margin)).map_or(&self.theme, |(_, theme)| theme)
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        matches!(self.tile(cell, Layer::Ground), Some(Tile::Floor { .. }))
    }

    /// None for rock.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.is_floor(cell).then(|| Ground { base: self.terrain.get(&cell).copied(), ..Ground::default() })
    }

    pub fn terrain_cells(&self) -> impl Iterator<Item = Cell> {
        self.terrain.keys().copied()
    }

    pub fn tile(&self, cell: Cell, layer: Layer) -> Option<Tile> {
        self.tiles.get(cell)?[layer as usize]
    }

    fn draw_ground(&mut self, cell: Cell, flooring: Flooring, looks: Stream, tiles: &impl TileFinder) {
        // A hash of the cell, so that nothing flickers from one step to the next.
        let variant = |cell: Cell| {
            [55, 80, 94].iter().filter(|&&share| looks.at(cell.x, cell.y).key() % 100 >= share).count() as u8
        };
        let is_shaded = !tiles.tile(cell.step(Direction::North)).is_floor();
        self.tiles[cell][Layer::Ground as usize] = Some(Tile::Floor { flooring, variant: variant(cell), is_shaded });
        for near in cell.ring() {
            if self.tile(near, Layer::Ground).is_none() && !tiles.tile(near).is_floor() {
                self.tiles[near][Layer::Ground as usize] =
                    Some(Tile::rock(FloorMask::around(near, tiles), variant(near)));
            }
        }
    }

    fn draw_border(&mut self, cell: Cell, side: Direction, dungeon: &Dungeon) {
        let next = cell.step(side);
        if dungeon.layout.owner(next).is_none_or(|other| Some(other) == dungeon.layout.owner(cell)) {
            return;
        }
        let [wall_layer, passage_layer] = layers_on(side);
        let (layer, tile) = match dungeon.passages.between(cell, next) {
            Some(passage) if passage.door != Some(Door::Hidden) => {
                let only = if passage.one_way { passage.from.direction_to(passage.to) } else { None };
                if let Some(fitting) = Fitting::of(passage, dungeon) {
                    self.tiles[cell][passage_layer as usize] = only.map(Tile::Arrow);
                    (wall_layer, Tile::Fitted { side, fitting })
                } else {
                    (passage_layer, Tile::Passage { side, door: passage.door, only })
                }
            }
            hidden => (wall_layer, Tile::Wall { side, hides_a_door: hidden.is_some() }),
        };
        self.tiles[cell][layer as usize] = Some(tile);
    }

    fn border(&self, cell: Cell, side: Direction) -> Option<Tile> {
        layers_on(side).into_iter().find_map(|layer| self.tile(cell, layer))
    }

    /// What stands at a cell's south-east corner: nothing along a straight run of wall.
    fn corner(&self, cell: Cell) -> Option<Tile> {
        let upright = [cell, cell.step(Direction::South)].map(|cell| self.border(cell, Direction::East));
        let level = [cell, cell.step(Direction::East)].map(|cell| self.border(cell, Direction::South));
        let is_a_doorway = |tile: &Tile| {
            matches!(
                tile,
                Tile::Passage { .. }
                    | Tile::Fitted { fitting: Fitting::SmallLock | Fitting::Bolted(_) | Fitting::Bars { .. }, .. }
            )
        };
        if upright.iter().chain(&level).flatten().any(is_a_doorway) {
            return Some(Tile::Jamb);
        }
        let count = |tiles: [Option<Tile>; 2]| tiles.iter().flatten().count();
        (!matches!((count(upright), count(level)), (0, 0) | (2, 0) | (0, 2))).then_some(Tile::Post)
    }
}

fn layers_on(side: Direction) -> [Layer; 2] {
    if side == Direction::East {
        [Layer::EastWall, Layer::EastPassage]
    } else {
        [Layer::SouthWall, Layer::SouthPassage]
    }
}
