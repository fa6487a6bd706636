//! What can be seen, struck and shot from where. None of it moves anybody, so none of it is the rule of stepping.

use super::passage::{Door, Passage};
use super::stepping::{Mobility, Situation};
use crate::catalog::Surface;
use crate::grid::{Cell, Direction, Grid, Region, distances};

#[derive(Clone, Copy)]
pub(crate) struct Light<'a> {
    pub radius: u32,
    /// The cells into, out of and through which no sight reaches beyond the next cell.
    pub darkness: Option<&'a Grid<bool>>,
    /// The same for tall grass and smoke, which no light helps against.
    pub veils: &'a Grid<bool>,
    /// How many fires light each cell. None while there are none.
    pub glow: Option<&'a Grid<u8>>,
}

/// How much farther one sees to and from a cell that a fire lights.
const FIRELIGHT: u32 = 4;

impl Light<'_> {
    pub fn reach(self, eye: Cell) -> Region {
        Region::around([eye]).grown((self.radius + self.glow.map_or(0, |_| FIRELIGHT)) as i32)
    }

    #[inline]
    pub fn is_lit(self, cell: Cell) -> bool {
        self.glow.is_some_and(|glow| glow.get(cell) > Some(&0))
    }

    #[inline]
    pub fn is_dark(self, cell: Cell) -> bool {
        self.veils.get(cell) == Some(&true)
            || self.darkness.is_some_and(|darkness| darkness.get(cell) == Some(&true)) && !self.is_lit(cell)
    }
}

impl Situation<'_> {
    /// Whether no wall parts two neighbours, nor a door but one that `lets_through`. What is open from one end, as a
    /// one-way passage is, is open from both.
    #[inline]
    fn is_open(&self, from: Cell, direction: Direction, lets_through: fn(Door) -> bool) -> bool {
        let (sides, to) = (self.dungeon.layout.sides(from), from.step(direction));
        let stands_open = |door| matches!(door, Door::Open | Door::Breached | Door::Barrier { is_open: true, .. });
        let is_open = |passage: Passage| {
            passage.door.is_none_or(|door| {
                let is_a_barrier = matches!(door, Door::Barrier { .. });
                stands_open(door)
                    || lets_through(door)
                    || is_a_barrier
                        && self.passage_between(to, from).and_then(|back| back.door).is_some_and(stands_open)
            })
        };
        sides.own_room.has(direction)
            || sides.other_room.has(direction) && self.passage_between(from, to).is_some_and(is_open)
    }

    /// Whether two cells are neighbours that can come to blows. If one can strike, so can the other.
    pub fn within_reach(&self, a: Cell, b: Cell) -> bool {
        a.direction_to(b).is_some_and(|direction| self.is_open(a, direction, |_| false))
    }

    /// Whether fire, water and gas get from a cell to the next. Bars don't stop them.
    #[inline]
    pub fn lets_flow(&self, from: Cell, direction: Direction) -> bool {
        self.is_open(from, direction, |door| matches!(door, Door::Barrier { .. }))
            && !self.is_glazed(from.step(direction))
    }

    /// The cells within that radius that a splash or a blast reaches, its own among them.
    pub fn splash(&self, at: Cell, radius: u32) -> Vec<Cell> {
        let is_reached = |cell: Cell, side| {
            cell.step(side).distance_squared(at) <= radius * radius + radius && self.lets_flow(cell, side)
        };
        let steps = distances(Region::around([at]).grown(radius as i32), at, is_reached);
        steps.region().cells().filter(|&cell| steps[cell].is_some()).collect()
    }

    #[inline]
    fn is_glazed(&self, cell: Cell) -> bool {
        self.rulebook.wiring.ground.surface(cell, self.facts) == Surface::Solid
    }

    /// Whether a flask gets there. It is lobbed over creatures and things, but not through glass.
    pub fn can_lob(&self, from: Cell, to: Cell) -> bool {
        let is_glazed = |cell| self.is_glazed(cell);
        !is_glazed(to) && (self.line_is_clear(from, to, is_glazed) || self.line_is_clear(to, from, is_glazed))
    }

    /// The cells that a missile flies over, whoever stands on them. It flies up a one-way passage as well as down.
    pub fn flight(&self, from: Cell, direction: Direction, length: u32) -> Vec<Cell> {
        let next = |&cell: &Cell| {
            let next = cell.step(direction);
            (self.is_open(cell, direction, |door| door == Door::Window) && self.admits(next, Mobility::Flying))
                .then_some(next)
        };
        std::iter::successors(next(&from), next).take(length as usize).collect()
    }

    /// Whether two floor cells see each other.
    ///
    /// A Bresenham line is not the same from both ends, so either will do: that makes sight symmetric.
    pub fn sees(&self, from: Cell, to: Cell, light: Light) -> bool {
        let distance_squared = from.distance_squared(to);
        let is_dark = |cell| distance_squared > 2 && light.is_dark(cell);
        let radius = light.radius + if light.is_lit(from) || light.is_lit(to) { FIRELIGHT } else { 0 };
        // Adding the radius rounds the circle off, so that it has no lone cell at each pole.
        distance_squared <= radius * radius + radius
            && self.dungeon.layout.owner(to).is_some()
            && !is_dark(from)
            && !is_dark(to)
            && (self.line_is_clear(from, to, is_dark) || self.line_is_clear(to, from, is_dark))
    }

    fn line_is_clear(&self, from: Cell, to: Cell, is_dark: impl Fn(Cell) -> bool) -> bool {
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let (x_sign, y_sign) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        let mut error = across - down;
        let mut cell = from;
        while cell != to {
            let mut next = cell;
            let doubled = 2 * error;
            if doubled > -down {
                error -= down;
                next.x += x_sign;
            }
            if doubled < across {
                error += across;
                next.y += y_sign;
            }
            // A slanting step gets by a corner if one of the two ways round it is open.
            let by = |corner| self.light_passes(cell, corner) && self.light_passes(corner, next);
            if is_dark(next) || !by(Cell::new(next.x, cell.y)) && !by(Cell::new(cell.x, next.y)) {
                return false;
            }
            cell = next;
        }
        true
    }

    fn light_passes(&self, from: Cell, to: Cell) -> bool {
        let is_see_through = |door| matches!(door, Door::Window | Door::Barrier { .. });
        from.direction_to(to).is_none_or(|direction| self.is_open(from, direction, is_see_through))
    }
}
