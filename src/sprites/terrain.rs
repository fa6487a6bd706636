//! Terrain as tiles. An artist draws one seamless texture, and its edges are cut here, so a new kind needs no more.

use image::{Pixel, Rgba};

use super::art::{Art, Picture, SIDE};
use crate::catalog::{Ground, Stratum, TerrainId, TerrainKind, TerrainKinds};
use crate::grid::{Cell, Direction};
use crate::random::Stream;

const SIDE_PIXELS: i32 = SIDE as i32;
/// How far in an edge is cut at each pixel along it. It is the same at both ends, so that tiles meet.
const WOBBLE: [i32; SIDE as usize] = [2, 2, 1, 1, 1, 2, 2, 3, 3, 2, 2, 1, 1, 1, 2, 2];
const FRAMES: u8 = 4;

/// One tile of one kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TerrainTile {
    /// Which of its eight neighbours it ends at, clockwise from the north.
    ends: u8,
    frame: u8,
}

impl TerrainTile {
    /// A corner shows only between two sides that go on, which leaves 47 outlines of 256.
    fn new(mut ends: u8, frame: u8) -> Self {
        for side in [0, 2, 4, 6] {
            if ends >> side & 1 == 1 || ends >> ((side + 2) % 8) & 1 == 1 {
                ends &= !(1 << (side + 1));
            }
        }
        Self { ends, frame }
    }

    /// Every tile that a kind can have.
    pub fn all(kind: &TerrainKind) -> Vec<Self> {
        let outlines = if kind.appearance.is_whole || kind.stratum == Stratum::Prop { 0..=0 } else { 0..=u8::MAX };
        let outlines = outlines.filter(|&ends| Self::new(ends, 0).ends == ends);
        outlines.flat_map(|ends| (0..FRAMES).map(move |frame| Self { ends, frame })).collect()
    }

    fn ends_at(self, side: Direction) -> bool {
        self.ends >> (2 * side as u8) & 1 == 1
    }

    /// How many pixels inside the outline one is: 0 on its last line, and less beyond it.
    fn depth(self, x: i32, y: i32, is_straight: bool) -> i32 {
        let last = SIDE_PIXELS - 1;
        let inset = |along: i32| if is_straight { 1 } else { WOBBLE[along as usize] };
        let from_sides = [y - inset(x), last - x - inset(y), last - y - inset(x), x - inset(y)];
        let mut depth = SIDE_PIXELS;
        for side in Direction::ALL {
            let next = side.turned_right();
            let (a, b) = (from_sides[side as usize], from_sides[next as usize]);
            if self.ends_at(side) {
                depth = depth.min(if self.ends_at(next) && !is_straight { a.min(rounded(a, b)) } else { a });
            } else if self.ends >> (2 * side as u8 + 1) & 1 == 1 {
                depth = depth.min(a.max(b));
            }
        }
        depth
    }
}

/// The depth in a round corner, from the depths of its two sides.
fn rounded(a: i32, b: i32) -> i32 {
    const RADIUS: i32 = 12;
    RADIUS - ((RADIUS - a).max(0).pow(2) + (RADIUS - b).max(0).pow(2)).isqrt()
}

/// One of the tiles of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TerrainPiece {
    pub tier: Tier,
    pub kind: TerrainId,
    pub tile: TerrainTile,
}

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Tier {
    /// The shallows around deep water.
    Shore,
    /// The water under a bridge.
    Spanned,
    Base,
    Cover,
    Gas,
}

impl Tier {
    pub const ALL: [Self; 5] = [Self::Shore, Self::Spanned, Self::Base, Self::Cover, Self::Gas];
}

/// The terrain of a map, for drawing.
pub(crate) struct TerrainView<'a, F> {
    pub kinds: &'a TerrainKinds,
    /// None for rock and for what is unseen, into which terrain runs with no edge.
    pub ground: F,
    /// The frame that moving terrain is at.
    pub beat: u8,
}

impl<F: Fn(Cell) -> Option<Ground>> TerrainView<'_, F> {
    /// Props are left out, since they are drawn among the things.
    pub fn pieces(&self, cell: Cell) -> Vec<TerrainPiece> {
        let Some(ground) = (self.ground)(cell).filter(|ground| ground.touched().next().is_some()) else {
            return Vec::new();
        };
        let spanned = self.spanned(cell);
        let shore = spanned
            .or(ground.base)
            .and_then(|id| self.kinds[id].shore)
            .filter(|&shore| cell.ring().into_iter().any(|near| self.base_of(near) == Some(shore)));
        let kinds = [shore, spanned, ground.base, ground.cover.map(|cover| cover.kind), ground.gas.map(|gas| gas.kind)];
        Tier::ALL
            .into_iter()
            .zip(kinds)
            .filter_map(|(tier, kind)| Some(TerrainPiece { tier, kind: kind?, tile: self.tile(cell, kind?, tier) }))
            .collect()
    }

    fn base_of(&self, cell: Cell) -> Option<TerrainId> {
        (self.ground)(cell)?.base
    }

    fn is_a_bridge(&self, cell: Cell) -> bool {
        self.base_of(cell).is_some_and(|id| self.kinds[id].spans)
    }

    /// What a bridge leads over: the nearest terrain that can't be walked on.
    fn spanned(&self, cell: Cell) -> Option<TerrainId> {
        let is_a_gap = |&id: &TerrainId| !self.kinds[id].surface.is_walkable();
        let near = cell.sides().into_iter().chain(cell.ring()).chain(cell.sides().into_iter().flat_map(Cell::sides));
        self.is_a_bridge(cell).then(|| near.filter_map(|near| self.base_of(near)).find(is_a_gap))?
    }

    fn tile(&self, cell: Cell, id: TerrainId, tier: Tier) -> TerrainTile {
        let kind = &self.kinds[id];
        let goes_on = |near: Cell| {
            let Some(there) = (self.ground)(near) else { return !kind.spans };
            if kind.spans {
                // A bridge ends at the sides from which one would fall.
                return there.base.is_none_or(|base| self.kinds[base].surface.is_walkable());
            }
            let is_or_fringes = |base: TerrainId| base == id || self.kinds[base].shore == Some(id);
            match tier {
                Tier::Gas => there.gas.is_some(),
                Tier::Cover => there.top() == Some(id),
                Tier::Shore | Tier::Spanned | Tier::Base => {
                    there.base.into_iter().chain(self.spanned(near)).any(is_or_fringes) || there.top() == Some(id)
                }
            }
        };
        let ends = if kind.appearance.is_whole {
            0
        } else {
            (0..).zip(cell.ring()).map(|(bit, near)| u8::from(!goes_on(near)) << bit).sum()
        };
        let noise = (Stream::new(0).at(cell.x, cell.y).key() % u64::from(FRAMES)) as u8;
        // Flames each keep their own time, but a texture's frames fit only those of the same beat.
        let frame = match (kind.appearance.moves, kind.appearance.is_whole) {
            (true, true) => self.beat % FRAMES + noise,
            (true, false) => self.beat,
            (false, _) => noise,
        };
        TerrainTile::new(ends, frame % FRAMES)
    }
}

impl Art {
    /// Its first frame, with no edge.
    pub fn terrain_sample(&self, kind: &TerrainKind) -> Picture {
        self.terrain_tile(kind, TerrainTile::new(0, 0))
    }

    /// The mean of its pixels, for a chart.
    pub fn terrain_colour(&self, kind: &TerrainKind) -> [u8; 3] {
        let picture = self.terrain_sample(kind);
        let solid = || picture.pixels().filter(|pixel| pixel.0[3] == u8::MAX);
        [0, 1, 2]
            .map(|part| (solid().map(|pixel| usize::from(pixel.0[part])).sum::<usize>() / solid().count().max(1)) as u8)
    }

    pub fn terrain_tile(&self, kind: &TerrainKind, tile: TerrainTile) -> Picture {
        let sprite = &*kind.appearance.sprite;
        let named = |ending: &str| {
            Some(format!("{sprite}_{ending}")).filter(|name| self.has_sprite(name)).map(|name| self.sprite(&name))
        };
        let frames = (1..=FRAMES).take_while(|frame| self.has_sprite(&format!("{sprite}_{frame}"))).count() as u8;
        let ending = if kind.spans {
            let [north, east, south, west] = Direction::ALL.map(|side| tile.ends_at(side));
            match (north || south, east || west) {
                (true, false) => "h".to_owned(),
                (false, true) => "v".to_owned(),
                _ => "x".to_owned(),
            }
        } else {
            (tile.frame % frames.max(1) + 1).to_string()
        };
        let mut picture = named(&ending).unwrap_or_else(|| self.sprite(sprite));
        if kind.spans || kind.appearance.is_whole {
            return picture;
        }
        let (rim, face) = (named("rim"), named("face").filter(|_| tile.ends_at(Direction::North)));
        // Terrain whose art has a hem gets a straight edge, and all other a wavy one.
        let is_straight = self.has_sprite(&format!("{sprite}_hem"));
        let rim = named("hem").or(rim);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let depth = tile.depth(x as i32, y as i32, is_straight);
            if let (Some(face), Ok(row)) = (&face, u32::try_from(y as i32 - WOBBLE[x as usize] - 1)) {
                pixel.blend(&face[(x, row)]);
            }
            match &rim {
                Some(rim) if depth == 0 => *pixel = rim[(x, y)],
                // With no rim it thins out.
                None if depth < 2 && (x + y) % 2 == 1 => *pixel = Rgba([0; 4]),
                Some(_) | None if depth < 0 => *pixel = Rgba([0; 4]),
                Some(_) | None => {}
            }
        }
        picture
    }
}
