//! The keyed sprite list: for each cell, what is drawn there. A pure function of the dungeon.

use std::collections::BTreeMap;

use super::rock::{LIT_FACE, RockView, variant_at};
use super::stacks::Stacks;
use super::tile::{Fitting, Flooring, Layer, Tile};
use crate::catalog::{Ground, TerrainId};
use crate::dungeon::{Door, Dungeon, KindName, Look, Piece, RoomForm, Rulebook, Situation};
use crate::grid::{Cell, Direction, Region};
use crate::random::Stream;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SpriteList {
    pub theme: KindName,
    /// The neighborhoods that have a theme of their own.
    own_themes: Vec<(Region, KindName)>,
    /// As it is built. In play it changes too often to be kept here, and comes from what Dot remembers.
    terrain: BTreeMap<Cell, TerrainId>,
    /// One cell larger than the map all round, so that a room at its edge has walls too.
    tiles: Stacks,
    /// From the bottom up.
    pub contents: Vec<(Cell, Look)>,
    looks: Stream,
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
        let looks = Stream::new(dungeon.seed).named("looks");
        let mut list = Self {
            looks,
            theme: dungeon.theme.clone(),
            own_themes: dungeon
                .neighborhoods
                .iter()
                .filter_map(|stage| Some((stage.region, stage.theme.clone()?)))
                .collect(),
            terrain: BTreeMap::new(),
            tiles: Stacks::new(dungeon.map().grown(1)),
            contents: Vec::new(),
        };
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
                let floor = Tile::Floor { flooring, variant: variant_at(looks, cell), is_shaded: false };
                list.tiles[cell][Layer::Ground as usize] = Some(floor);
                list.draw_border(cell, Direction::East, dungeon);
                list.draw_border(cell, Direction::South, dungeon);
            }
        }
        // A wall's ends are corners of the cell that has it, and of the cells to the north and west.
        for cell in dungeon.layout.floor() {
            list.draw_rock_around(cell);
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

    /// All the floor, with its walls; or the whole map, if there is none yet.
    pub fn dug_region(&self) -> Region {
        let mut floor = self.region().cells().filter(|&cell| self.is_floor(cell)).peekable();
        if floor.peek().is_some() { Region::around(floor).grown(1) } else { self.region() }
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

    /// The tile as it is drawn when only the cells that pass `knows` have been seen.
    pub fn tile_as_known(&self, cell: Cell, layer: Layer, knows: impl Fn(Cell) -> bool) -> Option<Tile> {
        let is_known_floor = |cell| self.is_floor(cell) && knows(cell);
        let is_a_known_way_in =
            |side| is_known_floor(cell.step(side)) && self.on_side(cell, side).is_none_or(Tile::is_a_doorway);
        match self.tile(cell, layer) {
            Some(Tile::Rock { .. } | Tile::Bed { .. } | Tile::Crag(_) | Tile::Glimmer) => {
                self.rock(&knows).tile(cell, layer)
            }
            // Unknown floor just past a known opening is drawn too, or the opening would seem to lead into rock.
            Some(floor @ Tile::Floor { .. }) if Direction::ALL.into_iter().any(is_a_known_way_in) => Some(floor),
            tile => tile.filter(|_| layer.covers(cell).cells().any(is_known_floor)),
        }
        .or_else(|| {
            // Whatever lies behind a thin wall passes for rock. A face takes most of its cell, so its top goes on into the next.
            let is_near = || Region::new(cell.x - 1, cell.y - 1, 3, 4).cells().any(is_known_floor);
            (layer == Layer::Ground && is_near()).then_some(Tile::MASS)
        })
    }

    /// Whether both are floor, with nothing that casts a shadow between them.
    pub fn lets_light_through(&self, cell: Cell, side: Direction) -> bool {
        self.is_floor(cell)
            && self.is_floor(cell.step(side))
            && self.on_side(cell, side).is_none_or(Tile::lets_light_through)
    }

    fn on_side(&self, cell: Cell, side: Direction) -> Option<Tile> {
        match side {
            Direction::East | Direction::South => self.border(cell, side),
            Direction::North | Direction::West => self.border(cell.step(side), side.opposite()),
        }
    }

    /// The tile of the light on the wall to the north of a cell of floor.
    pub fn light_over(&self, cell: Cell) -> Option<Tile> {
        let wall = cell.step(Direction::North);
        let tiles = [Layer::Ground, Layer::SouthWall].into_iter().filter_map(|layer| self.tile(wall, layer));
        tiles.into_iter().find(|tile| matches!(tile, Tile::Glimmer | Tile::Rock { variant: LIT_FACE, .. }))
    }

    fn rock<K: Fn(Cell) -> bool>(&self, knows: K) -> RockView<impl Fn(Cell) -> Option<Flooring>, K> {
        let flooring = |cell| {
            if let Some(Tile::Floor { flooring, .. }) = self.tile(cell, Layer::Ground) { Some(flooring) } else { None }
        };
        RockView { flooring, knows, looks: self.looks }
    }

    fn draw_rock_around(&mut self, cell: Cell) {
        let mut is_at_a_wall = false;
        for near in cell.ring() {
            is_at_a_wall |= !self.is_floor(near);
            if self.tile(near, Layer::Ground).is_none() {
                for layer in [Layer::Ground, Layer::Crag, Layer::SouthWall] {
                    let tile = self.rock(|_| true).tile(near, layer);
                    self.tiles[near][layer as usize] = tile;
                }
            }
        }
        if is_at_a_wall {
            let (rock, north) = (self.rock(|_| true), cell.step(Direction::North));
            // A crag casts its own shadow.
            let (crag, is_under_a_face) =
                (rock.tile(cell, Layer::Crag), !self.is_floor(north) && rock.cave_around(north).is_none());
            drop(rock);
            self.tiles[cell][Layer::Crag as usize] = crag;
            if let Some(Tile::Floor { is_shaded, .. }) = &mut self.tiles[cell][Layer::Ground as usize] {
                *is_shaded = is_under_a_face;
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
        layers_on(side).into_iter().find_map(|layer| self.tile(cell, layer)).filter(|&tile| tile != Tile::Glimmer)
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
