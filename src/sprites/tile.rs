//! The layers of the map, and the tiles that each can hold.

use super::crag::Crag;
use crate::dungeon::{Door, Dungeon, LockId, Passage, Sign, Signal};
use crate::grid::{Cell, Direction, Region};

/// The layers of the map, from the bottom up.
///
/// Walls between rooms have no cell of their own, so their layers are shifted by half a cell: a
/// cell's tile lies across its east border, its south border, or its south-east corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Ground,
    /// The walls of caves, over the terrain.
    Crag,
    EastWall,
    SouthWall,
    Corner,
    EastPassage,
    SouthPassage,
}

impl Layer {
    pub const ALL: [Self; 7] = [
        Self::Ground,
        Self::Crag,
        Self::EastWall,
        Self::SouthWall,
        Self::Corner,
        Self::EastPassage,
        Self::SouthPassage,
    ];

    /// The shift, in half cells.
    pub fn shift(self) -> Cell {
        match self {
            Self::Ground => Cell::new(0, 0),
            Self::Crag | Self::EastWall | Self::EastPassage => Cell::new(1, 0),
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
                let rocks = (0..=u8::MAX)
                    .flat_map(|mask| (0..VARIANTS).map(move |variant| Tile::rock(FloorMask(mask), variant)));
                let beds = [Flooring::Mud, Flooring::Moss].into_iter().flat_map(|flooring| {
                    [[true, true], [true, false], [false, true], [false, false]]
                        .map(|is_covered| Tile::Bed { flooring, is_covered })
                });
                let mut tiles: Vec<Tile> = floors.chain(beds).collect();
                for rock in rocks {
                    if !tiles.contains(&rock) {
                        tiles.push(rock);
                    }
                }
                tiles
            }
            Self::Crag => Crag::all().map(Tile::Crag).collect(),
            Self::EastWall | Self::SouthWall => {
                let walls = [false, true].map(|hides_a_door| Tile::Wall { side, hides_a_door });
                walls
                    .into_iter()
                    .chain(Fitting::all(side).map(|fitting| Tile::Fitted { side, fitting }))
                    .chain([Tile::Glimmer])
                    .collect()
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

    pub(super) fn is_natural(self) -> bool {
        matches!(self, Self::Mud | Self::Moss)
    }
}

/// Which of a cell's eight neighbours are floor, clockwise from the north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FloorMask(u8);

impl FloorMask {
    /// None if there is no floor.
    pub(super) fn around(cell: Cell, is_floor: impl Fn(Cell) -> bool) -> Option<Self> {
        let mask = (0..).zip(cell.ring()).map(|(bit, near)| u8::from(is_floor(near)) << bit).sum();
        (mask != 0).then_some(Self(mask))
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
    /// What lies under the crags of a cell of rock, which cover its west half or its east.
    Bed {
        flooring: Flooring,
        is_covered: [bool; 2],
    },
    Crag(Crag),
    /// A light on a cave's wall.
    Glimmer,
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
    /// Lies over a [`Tile::Fitted`] that is one-way.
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

    pub(super) fn of(passage: &Passage, dungeon: &Dungeon) -> Option<Self> {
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
    /// Rock that has no edge.
    pub const MASS: Self = Self::Rock { floor: FloorMask(0), variant: 0 };

    /// Whether light passes a tile that lies across a border.
    pub fn lets_light_through(self) -> bool {
        matches!(
            self,
            Self::Passage { door: None | Some(Door::Open), .. }
                | Self::Fitted { fitting: Fitting::Breached | Fitting::Window | Fitting::Bars { .. }, .. }
        )
    }

    pub(super) fn is_a_doorway(self) -> bool {
        matches!(self, Self::Passage { .. } | Self::Fitted { fitting: Fitting::SmallLock | Fitting::Bolted(_), .. })
    }

    /// A corner shows only between two rock sides, and only a face has variants: that leaves 46 masks of 255.
    pub(super) fn rock(mut floor: FloorMask, variant: u8) -> Self {
        for side in Direction::ALL {
            if floor.has_side(side) || floor.has_side(side.turned_right()) {
                floor.0 &= !(1 << (2 * side as u8 + 1));
            }
        }
        Self::Rock { floor, variant: if floor.has_side(Direction::South) { variant } else { 0 } }
    }
}
