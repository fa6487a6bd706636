//! The room of an ambush.

use std::sync::Arc;

use super::invention::Invention;
use crate::building::services::draws::Draws;
use crate::catalog::{Attack, Kind, Trait};
use crate::dungeon::Nature;
use crate::grid::{Cell, Region};

pub(crate) const ARENA: Region = Region::new(0, 0, 7, 7);

/// The left half of each arena's rock. The right half is the same.
const PILLARS: [&[(i32, i32)]; 5] = [
    &[(0, 0), (0, 6), (2, 3)],
    &[(1, 2), (1, 4)],
    &[(0, 0), (0, 6), (3, 3)],
    &[(0, 3), (2, 2), (2, 4)],
    &[(0, 0), (0, 1), (0, 5), (0, 6), (1, 3)],
];
/// Where those who strike from afar wait, and where the others do, so that they close in from several sides.
const REAR: [(i32, i32); 5] = [(3, 0), (1, 0), (5, 0), (2, 0), (4, 0)];
const FRONT: [(i32, i32); 12] =
    [(3, 2), (0, 4), (6, 4), (1, 1), (5, 1), (3, 1), (0, 2), (6, 2), (2, 1), (4, 1), (1, 5), (5, 5)];

/// It has no nook at its entrance, in which she could meet them one at a time.
pub(crate) fn arena(draws: &mut Draws, monsters: &[Arc<Kind>]) -> Invention {
    let pillars = PILLARS[draws.pick(PILLARS.len())];
    let is_floor = |cell: &Cell| !pillars.contains(&(cell.x.min(ARENA.width - 1 - cell.x), cell.y));
    let entrance = Cell::new(ARENA.width / 2, ARENA.height - 1);
    let mut arena = Invention::new(ARENA.cells().filter(is_floor), entrance, monsters.len() as u32);
    for kind in monsters {
        let keeps_back = kind
            .traits
            .iter()
            .any(|part| matches!(part, Trait::Attack(Attack::Shoots { .. } | Attack::Summons { .. })));
        let posts = if keeps_back { REAR.iter().chain(&FRONT) } else { FRONT.iter().chain(&REAR) };
        let is_free = |cell: &Cell| is_floor(cell) && arena.things.iter().all(|(taken, _)| taken != cell);
        let post = posts.map(|&(x, y)| Cell::new(x, y)).find(is_free);
        arena.things.extend(post.map(|post| (post, Nature::Monster(kind.name.clone()))));
    }
    arena
}
