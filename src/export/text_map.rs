//! A dungeon in letters.
//!
//! Each cell is two letters wide, which keeps it square and leaves a place for the walls of no
//! width: the second letter is the cell's east border, and its south border is drawn on the cell.

use std::collections::BTreeMap;

use crate::catalog::{Appearance, TerrainId};
use crate::dungeon::{Door, Dungeon, Nature, Thing, TileFinder, TileKind};
use crate::grid::{Cell, Direction, Grid};
use crate::source::plainly;

const LEGEND: [(&str, &str); 38] = [
    ("@", "Dot"),
    ("%", "Way Down"),
    (".", "room"),
    (",", "hallway"),
    ("#", "rock"),
    ("|_", "wall"),
    (":", "passage"),
    ("/", "open door"),
    ("+", "door"),
    ("S", "hidden door"),
    ("L", "locked door"),
    ("<>^v", "one-way"),
    ("&", "decor"),
    ("!", "loot"),
    ("M", "monster"),
    ("F", "friend"),
    ("~", "hazard"),
    ("?", "writing"),
    ("K*", "key, switch"),
    ("l", "small lock"),
    ("b", "bolted door"),
    ("C", "cracked wall"),
    ("W", "window"),
    ("=", "barrier"),
    ("k", "small key"),
    ("R", "relic"),
    ("Y", "signal switch"),
    ("B", "block"),
    ("o", "plate"),
    ("O", "portal"),
    ("n", "prop"),
    ("P", "puzzle's entrance"),
    ("x", "cracking tile"),
    ("01", "dark, lit lamp"),
    ("ZN", "mirror"),
    ("A", "beacon"),
    ("Q", "crystal"),
    ("G", "gong"),
];

pub(crate) fn text_map(dungeon: &Dungeon) -> String {
    let map = dungeon.map();
    let mut contents = Grid::new(map, None);
    for thing in dungeon.things() {
        contents[thing.at] = Some(letter(thing));
    }
    if let Some(start) = dungeon.start {
        contents[start] = Some('@');
    }
    let terrain: BTreeMap<Cell, char> =
        dungeon.first_terrain().map(|(cell, kind)| (cell, kind.appearance.letter)).collect();
    let mut text = String::new();
    for y in 0..map.height {
        for cell in (0..map.width).map(|x| Cell::new(x, y)) {
            let (east, south) = (border(dungeon, cell, Direction::East), border(dungeon, cell, Direction::South));
            text.extend(match dungeon.tile(cell) {
                TileKind::Edge => [' ', ' '],
                TileKind::Wall => ['#', '#'],
                floor @ (TileKind::Room | TileKind::Hall) => {
                    let ground = terrain.get(&cell).copied().unwrap_or(if floor == TileKind::Hall { ',' } else { '.' });
                    let south_is_hidden = contents[cell].is_some() || south == Some('_');
                    [
                        contents[cell].or(south).unwrap_or(ground),
                        east.or(if south_is_hidden { south } else { None }).unwrap_or(' '),
                    ]
                }
            });
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// Explains the letters that a map uses.
pub(crate) fn map_legend(map: &str, dungeon: &Dungeon) -> String {
    let used = LEGEND.iter().filter(|(letters, _)| map.contains(|letter| letters.contains(letter)));
    let kinds: BTreeMap<TerrainId, &Appearance> =
        dungeon.first_terrain().map(|(_, kind)| (kind.id, &kind.appearance)).collect();
    let terrain = kinds.into_values().map(|look| format!("{} {}", look.letter, plainly(&look.title)));
    used.map(|(letters, meaning)| format!("{letters} {meaning}")).chain(terrain).collect::<Vec<_>>().join("   ")
}

fn letter(thing: &Thing) -> char {
    match thing.nature {
        Nature::Decor { .. } if let Some(piece) = thing.holds => piece.letter(),
        Nature::Relic { .. } => 'R',
        Nature::Decor { .. } | Nature::Monster(_) if thing.opens.is_some() => 'K',
        Nature::Decor { .. } => '&',
        Nature::Loot(_) | Nature::Reward { .. } => '!',
        Nature::Friend(_) => 'F',
        Nature::Monster(_) => 'M',
        Nature::Hazard(_) => '~',
        Nature::Prop(_) => 'n',
        Nature::Note { .. } => '?',
        Nature::Piece(piece) => piece.letter(),
        Nature::WayDown => '%',
    }
}

/// The letter for what lies between two rooms on that side of a cell.
fn border(dungeon: &Dungeon, cell: Cell, side: Direction) -> Option<char> {
    let next = cell.step(side);
    if dungeon.layout.owner(cell)? == dungeon.layout.owner(next)? {
        return None;
    }
    let Some(passage) = dungeon.passages.between(cell, next) else {
        return Some(if side == Direction::East { '|' } else { '_' });
    };
    Some(match passage.door {
        Some(Door::Locked(_)) => 'L',
        Some(Door::SmallLock) => 'l',
        Some(Door::Bolted) => 'b',
        Some(Door::Cracked | Door::Breached) => 'C',
        Some(Door::Window) => 'W',
        Some(Door::Barrier { .. }) => '=',
        _ if passage.one_way => ['^', '>', 'v', '<'][passage.from.direction_to(passage.to)? as usize],
        Some(Door::Hidden) => 'S',
        Some(Door::Closed) => '+',
        Some(Door::Open) => '/',
        None => ':',
    })
}
