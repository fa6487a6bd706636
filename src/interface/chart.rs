//! Draws what Dot knows of the floor as a chart. Its marks differ in shape, not only in colour.

use std::collections::BTreeMap;

use image::imageops::overlay;
use image::{Pixel, Rgba};

use crate::catalog::{Ground, Surface};
use crate::dungeon::{Door, Look, PartLook, Passing, PieceLook};
use crate::grid::{Cell, Direction, Region};
use crate::runtime::{Identity, Knowledge, Outlook, Sighting};
use crate::sprites::{Art, Picture, SIDE};

type Ink = [u8; 3];

pub(super) struct Inks {
    pub paper: Ink,
    floor: Ink,
    floor_in_sight: Ink,
    wall: Ink,
    door: Ink,
    /// Where the floor that she knows leads on.
    way_on: Ink,
}

pub(super) const PARCHMENT: Inks = Inks {
    paper: [199, 181, 143],
    floor: [229, 215, 180],
    floor_in_sight: [244, 234, 205],
    wall: [66, 45, 36],
    door: [176, 102, 40],
    way_on: [60, 96, 170],
};
pub(super) const NIGHT: Inks = Inks {
    paper: [29, 26, 38],
    floor: [62, 62, 86],
    floor_in_sight: [112, 100, 88],
    wall: [199, 181, 143],
    door: [223, 140, 60],
    way_on: [146, 220, 240],
};

/// In the order in which they lie over each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Marker {
    Note,
    Item,
    Switch,
    Puzzle,
    Lock,
    Key,
    WayDown,
    Friend,
    Foe,
    Dot,
}

impl Marker {
    pub fn sprite(self) -> &'static str {
        match self {
            Self::Note => "chart_note",
            Self::Item => "chart_item",
            Self::Switch => "chart_switch",
            Self::Puzzle => "chart_puzzle",
            Self::Lock => "chart_lock",
            Self::Key => "chart_key",
            Self::WayDown => "chart_way_down",
            Self::Friend => "chart_friend",
            Self::Foe => "chart_foe",
            Self::Dot => "chart_dot",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Note => "Writing",
            Self::Item => "To search or take",
            Self::Switch => "Switch",
            Self::Puzzle => "Puzzle",
            Self::Lock => "Locked or barred",
            Self::Key => "Key",
            Self::WayDown => "The Way Down",
            Self::Friend => "Friend",
            Self::Foe => "Monster",
            Self::Dot => "Dot",
        }
    }

    fn of(sighting: &Sighting) -> Option<Self> {
        Some(match sighting.identity.look() {
            Look::Dot => Self::Dot,
            _ if sighting.foe().is_some() => Self::Foe,
            _ if sighting.bearing.is_some() => Self::Friend,
            _ if matches!(sighting.identity, Identity::Hazard { .. }) => return None,
            Look::WayDown => Self::WayDown,
            Look::Note | Look::Piece(PieceLook::Clue) => Self::Note,
            Look::Piece(PieceLook::Key(_) | PieceLook::SmallKey) => Self::Key,
            Look::Piece(PieceLook::Part(_, PartLook::Seal { is_solved: false, .. })) => Self::Puzzle,
            Look::Piece(
                PieceLook::Button { .. }
                | PieceLook::Lever { .. }
                | PieceLook::Switch { .. }
                | PieceLook::Portal { .. },
            ) => Self::Switch,
            Look::Kind(_) | Look::Guardian(_) | Look::Opened(..) | Look::Reward(_) => Self::Item,
            Look::Piece(_)
            | Look::Prop(_)
            | Look::Beam(_)
            | Look::Groove { .. }
            | Look::Searched(_)
            | Look::Spikes(_) => return None,
        })
    }
}

/// A marker, on a cell or on one of its borders.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    marker: Marker,
    /// In half cells.
    at: Cell,
}

pub(super) struct Chart {
    pub picture: Picture,
    /// Those that it shows, the foremost first.
    pub markers: Vec<Marker>,
}

/// With `side` pixels along each cell.
pub(super) fn chart(outlook: &Outlook, art: &Art, view: Region, side: i32, inks: &Inks) -> Chart {
    let mut picture = Picture::new((view.width * side) as u32, (view.height * side) as u32);
    let (kinds, mut colours, mut marks) = (&outlook.catalog().terrain, BTreeMap::new(), Vec::new());
    let halves = |cell: Cell| Cell::new(2 * cell.x, 2 * cell.y);
    let known: Vec<Cell> = view.cells().filter(|&cell| outlook.border(cell, Direction::North).is_some()).collect();
    // The shape is asked about each pixel of the cell and of a line around it, counted from the cell's top left.
    let mut paint = |cell: Cell, [red, green, blue]: Ink, alpha: u8, shape: &dyn Fn(i32, i32) -> bool| {
        for Cell { x, y } in Region::new(0, 0, side, side).grown(1).cells().filter(|pixel| shape(pixel.x, pixel.y)) {
            if let Some(pixel) = picture
                .get_pixel_mut_checked(((cell.x - view.x) * side + x) as u32, ((cell.y - view.y) * side + y) as u32)
            {
                pixel.blend(&Rgba([red, green, blue, alpha]));
            }
        }
    };
    let within = |x, y| (0..side).contains(&x) && (0..side).contains(&y);
    for &cell in &known {
        paint(
            cell,
            if outlook.knowledge(cell) == Knowledge::InSight { inks.floor_in_sight } else { inks.floor },
            255,
            &within,
        );
        paint(cell, inks.wall, 50, &|x, y| (x, y) == (0, 0) && side > 5);
        let ground @ Ground { prop, gas, .. } = outlook.ground(cell);
        for kind in ground.touched().map(|id| &kinds[id]) {
            // Gas is dotted, danger chequered, what can be walked on striped, and the rest solid.
            let pattern = |x: i32, y: i32| match kind.surface {
                _ if gas.is_some_and(|gas| gas.kind == kind.id) => x % 2 == 1 && y % 2 == 1,
                _ if kind.is_harmful() && kind.surface.is_walkable() => (x + y) % 2 == 0,
                Surface::Firm if !kind.spans => y % 2 == 0,
                Surface::Firm | Surface::Slick | Surface::Deep | Surface::Drop | Surface::Solid => true,
            };
            paint(
                cell,
                *colours.entry(kind.id).or_insert_with(|| art.terrain_colour(kind)),
                if kind.surface == Surface::Firm && !kind.is_harmful() && !kind.spans { 80 } else { 200 },
                &|x, y| within(x, y) && pattern(x, y),
            );
        }
        if prop.is_some_and(|id| kinds[id].surface == Surface::Solid) {
            paint(cell, inks.wall, 110, &|x, y| (1..side - 1).contains(&x) && (1..side - 1).contains(&y));
        }
    }
    for (cell, direction) in known.into_iter().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction))) {
        let (ink, is_dashed, thickness) = match outlook.border(cell, direction) {
            Some(Passing::Wall | Passing::Door(Door::Window)) => (inks.wall, false, 1),
            Some(Passing::Door(door)) => {
                if matches!(
                    door,
                    Door::SmallLock | Door::Bolted | Door::Cracked | Door::Barrier { .. } | Door::Locked(_)
                ) {
                    marks.push(Mark { marker: Marker::Lock, at: halves(cell).step(direction) });
                }
                (inks.door, false, 2)
            }
            Some(Passing::WrongWay) => (inks.door, true, 2),
            Some(Passing::Clear | Passing::Obstacle)
                if outlook.knowledge(cell.step(direction)) == Knowledge::Unseen =>
            {
                (inks.way_on, true, 1)
            }
            Some(Passing::Clear | Passing::Obstacle) | None => continue,
        };
        paint(cell, ink, 255, &|x, y| {
            let (depth, along) = [(y, x), (side - 1 - x, y), (side - 1 - y, x), (x, y)][direction as usize];
            (-1..thickness - 1).contains(&depth)
                && if is_dashed { along % 2 == 0 } else { thickness == 1 || (0..side).contains(&along) }
        });
    }
    marks.extend(
        outlook
            .sightings()
            .filter_map(|sighting| Some(Mark { marker: Marker::of(&sighting)?, at: halves(sighting.cell) })),
    );
    marks.extend(
        outlook
            .memories()
            .map(|one| Mark { marker: if one.is_friend { Marker::Friend } else { Marker::Foe }, at: halves(one.cell) }),
    );
    marks.sort();
    let mut sprites = BTreeMap::new();
    for Mark { marker, at } in marks {
        let [x, y] =
            [at.x - 2 * view.x, at.y - 2 * view.y].map(|halves| i64::from((halves + 1) * side / 2 - SIDE as i32 / 2));
        overlay(&mut picture, sprites.entry(marker).or_insert_with(|| art.sprite(marker.sprite())), x, y);
    }
    Chart { picture, markers: sprites.into_keys().rev().collect() }
}
