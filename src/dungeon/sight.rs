//! What can be seen from where.

use super::{Cell, Crossing, Dungeon, Region};

impl Dungeon {
    /// Whether two floor cells see each other within the light limit.
    ///
    /// A Bresenham line is not the same from both ends, so either will do: that makes sight symmetric.
    pub(crate) fn sees(&self, from: Cell, to: Cell) -> bool {
        // Adding the radius rounds the circle off, so that it has no lone cell at each pole.
        from.distance_squared(to) <= self.light * self.light + self.light
            && self.layout.owner(to).is_some()
            && (self.line_is_clear(from, to) || self.line_is_clear(to, from))
    }

    /// The floor cells in sight of `eye`.
    pub(crate) fn floor_in_sight(&self, eye: Cell) -> impl Iterator<Item = Cell> {
        Region::around([eye]).grown(self.light as i32).cells().filter(move |&cell| self.sees(eye, cell))
    }

    fn line_is_clear(&self, from: Cell, to: Cell) -> bool {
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
            if !by(Cell::new(next.x, cell.y)) && !by(Cell::new(cell.x, next.y)) {
                return false;
            }
            cell = next;
        }
        true
    }

    /// Light goes where feet go, and back up a one-way passage too.
    fn light_passes(&self, from: Cell, to: Cell) -> bool {
        from.direction_to(to).is_none_or(|direction| {
            self.crossing(from, direction) == Crossing::Clear
                || self.crossing(to, direction.opposite()) == Crossing::Clear
        })
    }
}
