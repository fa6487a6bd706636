//! The `Room` and `Remove` steps: finding a room its place.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::failure::{Cause, Failure, Outcome};
use super::job::Job;
use super::stamps::Stamp;
use crate::dungeon::{Cell, Form, Grid, Region, Room, RoomId, pieces};
use crate::level::rules;
use crate::level::steps::{Name, RoomPlan, RoomRef, Shape, Symbol};
use crate::source::{Mistake, counted};

/// How often a room that finds no place draws its shape and size again.
const MOST_DRAWS: u32 = 40;
/// Random places tried before looking at all of them.
const GUESSES: u32 = 30;

enum Sketch {
    Grown(Form, usize),
    Stamped(Stamp),
}

impl Sketch {
    fn description(&self) -> String {
        match self {
            Self::Grown(form, count) => {
                format!("a {} of {}", form.shape().unwrap_or_default(), counted(*count, "cell"))
            }
            Self::Stamped(stamp) => stamp.description.clone(),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Grown(_, count) => *count,
            Self::Stamped(stamp) => stamp.floor.len(),
        }
    }
}

/// A sketch that has found its place.
struct Fit {
    cells: Vec<Cell>,
    origin: Cell,
}

impl Job<'_> {
    pub fn room(&mut self, plan: &RoomPlan) -> Outcome<String> {
        if self.plan.is_staged && self.scope.neighborhood.is_none() {
            return Err(rules::outside_neighborhoods(self.span).into());
        }
        let touching = plan
            .touching
            .as_ref()
            .map(|room| self.site.resolve(room, self.scope).map(<[RoomId]>::to_vec))
            .transpose()?;
        let varies =
            varies(&plan.shape) || plan.at.is_some_and(|at| at.x.varies() || at.y.varies() || touching.is_some());
        let mut smallest: Option<(Sketch, Option<Cell>)> = None;
        for draw in 1.. {
            let sketch = self.sketch(&plan.shape);
            let at = plan.at.map(|point| self.draw_cell(point));
            if let Some(fit) = self.fit(&sketch, at, touching.as_deref()) {
                return self.dig(plan, &sketch, fit);
            }
            if smallest.as_ref().is_none_or(|(smallest, _)| sketch.size() < smallest.size()) {
                smallest = Some((sketch, at));
            }
            if !varies || draw == MOST_DRAWS || !self.tools.effort.allows_a_retry() {
                break;
            }
            self.tools.retries += 1;
        }
        let (sketch, at) = smallest.expect("the loop ends only after a failed draw");
        Err(self.no_space(plan, &sketch, at))
    }

    pub fn remove(&mut self, room: &RoomRef) -> Outcome<String> {
        for id in self.site.resolve(room, self.scope)?.to_vec() {
            let dungeon = &self.site.dungeon;
            if self.scope.neighborhood.is_some_and(|own| Some(own) != self.site.room(id).neighborhood) {
                let help = "a neighborhood changes only its own rooms: move this step out of it";
                return Err(Mistake::new(room.span(), format!("{room} is in another neighborhood")).help(help).into());
            }
            self.tools.effort.spend(200 + dungeon.things.len() + 20 * dungeon.passages.iter().len());
            if self.site.room(id).is_hall() {
                self.site.forget_path(self.site.room(id).span);
            }
            self.site.remove_room(id);
        }
        Ok(format!("remove {room}"))
    }

    fn sketch(&mut self, shape: &Shape) -> Sketch {
        Sketch::Stamped(match shape {
            Shape::Cave(cells) => return Sketch::Grown(Form::Cave, self.draw(*cells) as usize),
            Shape::Squiggle(cells) => return Sketch::Grown(Form::Squiggle, self.draw(*cells) as usize),
            Shape::Diamond(cells) => Stamp::diamond(self.draw(*cells)),
            Shape::Round(radius) => Stamp::round(self.draw(*radius)),
            Shape::Rectangle { width, height } => Stamp::rectangle(self.draw(*width), self.draw(*height)),
            Shape::Triangle { size, pointing } => Stamp::triangle(self.draw(*size), *pointing),
            Shape::Drawn(drawing) => Stamp::drawn(drawing, if drawing.turn { self.pick(8) } else { 0 }),
            Shape::OneOf(shapes) => {
                let chosen = self.pick(shapes.len());
                return self.sketch(&shapes[chosen]);
            }
        })
    }

    fn fit(&mut self, sketch: &Sketch, at: Option<Cell>, touching: Option<&[RoomId]>) -> Option<Fit> {
        self.tools.effort.spend(100 + 8 * sketch.size().min(self.plan.map.area()));
        let fit = match (sketch, at) {
            (&Sketch::Grown(form, count), _) => {
                Fit { cells: self.grow_somewhere(form, count, at, touching)?, origin: Cell::default() }
            }
            (Sketch::Stamped(stamp), Some(origin)) => {
                self.tools.effort.spend(4 * stamp.floor.len());
                let cells = stamp.floor.iter().map(|cell| origin.shifted(cell.x, cell.y));
                let free: Vec<Cell> = cells.filter(|&cell| self.site.is_free(cell, self.scope.region)).collect();
                Fit { cells: pieces(&free).into_iter().rev().max_by_key(Vec::len)?, origin }
            }
            (Sketch::Stamped(stamp), None) => {
                let origin = self.place_for(stamp, touching)?;
                Fit { cells: stamp.floor.iter().map(|cell| origin.shifted(cell.x, cell.y)).collect(), origin }
            }
        };
        let has_a_way_in =
            if let Sketch::Stamped(stamp) = sketch { self.has_a_doorway(stamp, fit.origin) } else { true };
        (has_a_way_in && touching.is_none_or(|rooms| fit.cells.iter().any(|&cell| self.touches(cell, rooms))))
            .then_some(fit)
    }

    /// Whether a drawing that takes passages only at its doorways would have one that leads somewhere.
    fn has_a_doorway(&self, stamp: &Stamp, origin: Cell) -> bool {
        let (site, region) = (&*self.site, self.scope.region);
        let placed = |cell: Cell| origin.shifted(cell.x, cell.y);
        let is_inviting = |cell| site.is_free(cell, region) || (site.owner(cell).is_some() && !site.marks[cell].barred);
        stamp.thresholds.is_empty()
            || stamp
                .thresholds
                .iter()
                .any(|contact| site.is_free(placed(contact.from), region) && is_inviting(placed(contact.to)))
    }

    /// Whether a cell lies beside one of those rooms. A room that takes passages only at its doorways is met there.
    fn touches(&self, cell: Cell, rooms: &[RoomId]) -> bool {
        cell.sides().iter().any(|&side| {
            self.site.owner(side).is_some_and(|owner| rooms.contains(&owner)) && !self.site.marks[side].barred
        })
    }

    pub fn free_cells_beside(&mut self, rooms: &[RoomId]) -> Vec<Cell> {
        let cells = rooms.iter().flat_map(|&room| self.site.room(room).cells());
        self.tools.effort.spend(4 * cells.clone().count());
        let open = cells.filter(|&&cell| !self.site.marks[cell].barred);
        open.flat_map(|cell| cell.sides()).filter(|&side| self.site.is_free(side, self.scope.region)).collect()
    }

    fn random_cell(&mut self, region: Region) -> Cell {
        Cell::new(self.dice.random_range(region.x..region.right()), self.dice.random_range(region.y..region.bottom()))
    }

    fn grow_somewhere(
        &mut self,
        form: Form,
        count: usize,
        at: Option<Cell>,
        touching: Option<&[RoomId]>,
    ) -> Option<Vec<Cell>> {
        let region = self.scope.region;
        let beside = touching.filter(|_| at.is_none()).map(|rooms| self.free_cells_beside(rooms));
        let guess = match (at, &beside) {
            (Some(at), _) => Some(at).filter(|&at| region.contains(at))?,
            (None, Some(beside)) => *beside.choose(self.dice)?,
            (None, None) => {
                let cells: Vec<Cell> = (0..8).map(|_| self.random_cell(region)).collect();
                cells.iter().copied().find(|&cell| self.site.is_free(cell, region)).unwrap_or(cells[0])
            }
        };
        if self.site.is_free(guess, region) {
            let cells = self.grow(form, vec![guess], count);
            if cells.len() == count || at.is_some() {
                return (cells.len() == count).then_some(cells);
            }
        }
        let mut starts: Vec<Cell> =
            self.free_areas().into_iter().filter(|area| area.len() >= count).flatten().collect();
        if let Some(mut beside) = beside {
            beside.sort_unstable();
            starts.retain(|cell| beside.binary_search(cell).is_ok());
        }
        let start = match at {
            Some(at) => starts.into_iter().min_by_key(|cell| (cell.distance_squared(at), *cell))?,
            None => *starts.choose(self.dice)?,
        };
        Some(self.grow(form, vec![start], count))
    }

    fn free_areas(&mut self) -> Vec<Vec<Cell>> {
        let region = self.scope.region;
        self.tools.effort.spend(8 * region.area());
        pieces(&region.cells().filter(|&cell| self.site.is_free(cell, region)).collect::<Vec<_>>())
    }

    /// A random origin at which all of the stamp fits.
    fn place_for(&mut self, stamp: &Stamp, touching: Option<&[RoomId]>) -> Option<Cell> {
        let (region, extent) = (self.scope.region, Region::around(stamp.cells()));
        let mut origins = Region::new(
            region.x - extent.x,
            region.y - extent.y,
            region.width - extent.width + 1,
            region.height - extent.height + 1,
        );
        if origins.width < 1 || origins.height < 1 {
            return None;
        }
        if let Some(rooms) = touching {
            let near = rooms.iter().map(|&room| self.site.room(room).bounds()).reduce(Region::union)?.grown(1);
            let left = near.x - extent.right() + 1;
            let top = near.y - extent.bottom() + 1;
            origins = origins.overlap(Region::new(
                left,
                top,
                near.width + extent.width - 1,
                near.height + extent.height - 1,
            ))?;
        } else {
            for _ in 0..GUESSES {
                let origin = self.random_cell(origins);
                if stamp.cells().all(|cell| self.site.is_free(origin.shifted(cell.x, cell.y), region))
                    && self.has_a_doorway(stamp, origin)
                {
                    return Some(origin);
                }
            }
        }
        let mut fitting = self.all_places_for(stamp, origins, extent);
        let openings = stamp.openings();
        while !fitting.is_empty() && !self.tools.effort.is_spent() {
            let origin = fitting.swap_remove(self.pick(fitting.len()));
            self.tools.effort.spend(openings.len());
            if !self.has_a_doorway(stamp, origin) {
                continue;
            }
            if touching
                .is_none_or(|rooms| openings.iter().any(|cell| self.touches(origin.shifted(cell.x, cell.y), rooms)))
            {
                return Some(origin);
            }
        }
        None
    }

    /// Tests each row of the stamp at once, against a table of how many free cells lie to the right of each.
    fn all_places_for(&mut self, stamp: &Stamp, origins: Region, extent: Region) -> Vec<Cell> {
        let covered = Region::new(
            origins.x + extent.x,
            origins.y + extent.y,
            origins.width + extent.width - 1,
            origins.height + extent.height - 1,
        );
        let mut free_run = Grid::new(covered, 0_u16);
        for y in covered.y..covered.bottom() {
            let mut run = 0;
            for cell in (covered.x..covered.right()).rev().map(|x| Cell::new(x, y)) {
                run = if self.site.is_free(cell, covered) { run + 1 } else { 0 };
                free_run[cell] = run;
            }
        }
        let mut cells: Vec<Cell> = stamp.cells().collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        let runs: Vec<&[Cell]> = cells.chunk_by(|left, right| left.shifted(1, 0) == *right).collect();
        let effort = &mut self.tools.effort;
        effort.spend(2 * covered.area());
        let mut fits = |origin: &Cell| {
            let misfit =
                runs.iter().position(|run| usize::from(free_run[origin.shifted(run[0].x, run[0].y)]) < run.len());
            effort.spend(misfit.unwrap_or(runs.len()) / 4);
            misfit.is_none()
        };
        origins.cells().filter(&mut fits).collect()
    }

    fn dig(&mut self, plan: &RoomPlan, sketch: &Sketch, fit: Fit) -> Outcome<String> {
        let form = match sketch {
            Sketch::Grown(form, _) => *form,
            Sketch::Stamped(stamp) => stamp.form,
        };
        let id = self.dig_room(form, fit.cells, plan.name.as_ref())?;
        if let Sketch::Stamped(stamp) = sketch {
            self.furnish(id, stamp, fit.origin)?;
        }
        let description = sketch.description();
        Ok(match &plan.name {
            Some(name) => format!("{name}, {description}"),
            None => description,
        })
    }

    /// Adds a room that gets a number, and perhaps a name.
    pub fn dig_room(&mut self, form: Form, cells: Vec<Cell>, name: Option<&Name>) -> Outcome<RoomId> {
        let mut room = Room::new(form, cells, self.span);
        room.name = name.map(|name| name.text.clone());
        room.number = Some(self.site.numbered.len() + 1);
        room.neighborhood = self.scope.neighborhood;
        let id = self.site.add_room(room);
        self.site.numbered.push(id);
        if let Some(name) = name {
            self.site.name_rooms(name, self.scope.neighborhood, vec![id])?;
        }
        Ok(id)
    }

    /// Lays down a drawing's rock, doorways and things.
    fn furnish(&mut self, id: RoomId, stamp: &Stamp, origin: Cell) -> Outcome {
        let placed = |cell: Cell| origin.shifted(cell.x, cell.y);
        let rock: Vec<Cell> =
            stamp.rock.iter().copied().map(placed).filter(|&cell| self.site.is_free(cell, self.scope.region)).collect();
        for &cell in &rock {
            self.site.marks[cell].reserved = true;
        }
        self.site.notes[id.index()].reserved = rock;
        if stamp.doorways().next().is_some() {
            for &cell in self.site.dungeon.layout[id].cells() {
                self.site.marks[cell].barred = true;
            }
        }
        for (cell, symbol) in &stamp.symbols {
            let cell = placed(*cell);
            match &**symbol {
                Symbol::Doorway if self.site.owner(cell) != Some(id) => {}
                _ if self.site.owner(cell) != Some(id) => {
                    let title = format!("this drawing loses the cell {cell}, and with it what the legend puts there");
                    let help =
                        "that cell is taken, cut off or outside the active region: move the room, or build it earlier";
                    return Err(Cause::NoSpace.at(Mistake::new(self.span, title).help(help)));
                }
                Symbol::Doorway => self.site.marks[cell].barred = false,
                Symbol::Start(span) => self.fix_start(cell, *span)?,
                Symbol::Thing(thing) => {
                    let thing = self.thing(thing, cell)?;
                    self.fix(thing)?;
                }
            }
        }
        Ok(())
    }

    fn no_space(&mut self, plan: &RoomPlan, sketch: &Sketch, at: Option<Cell>) -> Failure {
        let areas = self.free_areas();
        let largest = areas.iter().map(Vec::len).max().unwrap_or(0);
        let pocket = at.and_then(|at| areas.iter().find(|area| area.contains(&at))).map(Vec::len);
        let at_words = at.map(|at| format!(" at {at}")).unwrap_or_default();
        let touching = plan.touching.as_ref().map(|room| format!(" touching {room}")).unwrap_or_default();
        let (why, help) = match (sketch, at, pocket) {
            (_, Some(at), _) if !self.scope.region.contains(at) => (
                format!("that is outside the active region, {}", self.scope.region),
                "coordinates are always those of the whole map",
            ),
            (Sketch::Stamped(stamp), Some(at), _) if !self.has_a_doorway(stamp, at) => {
                ("each of its doorways would be lost, or open on nothing".to_owned(), "move it, or build it earlier")
            }
            (Sketch::Grown(_, count), _, Some(pocket)) if pocket < *count => (
                format!("the free area there has {}", counted(pocket, "cell")),
                "ask for fewer cells, or start it elsewhere",
            ),
            (Sketch::Stamped(_), Some(_), None) if plan.touching.is_none() => {
                ("all its cells are taken".to_owned(), "move it, or build it earlier")
            }
            (_, Some(_), _) if plan.touching.is_some() => {
                ("from there it doesn't reach that room".to_owned(), "move it, or leave out `at`")
            }
            _ if largest < sketch.size() => (format!("the largest free area has {largest}"), SMALLER),
            _ if plan.touching.is_some() => (
                "it fits nowhere along that room's walls".to_owned(),
                "ask for a smaller room, or leave more space around the other",
            ),
            _ => (format!("the largest free area has {}, but not in that shape", counted(largest, "cell")), SMALLER),
        };
        let title = format!("no space for {}{at_words}{touching}: {why}", sketch.description());
        Cause::NoSpace.at(Mistake::new(self.span, title).help(help))
    }
}

const SMALLER: &str =
    "ask for a smaller room or fewer rooms, build large rooms first, or make the region or the level's `size` larger";

/// Whether drawing again could give another shape.
fn varies(shape: &Shape) -> bool {
    match shape {
        Shape::Cave(size)
        | Shape::Squiggle(size)
        | Shape::Diamond(size)
        | Shape::Round(size)
        | Shape::Triangle { size, .. } => size.varies(),
        Shape::Rectangle { width, height } => width.varies() || height.varies(),
        Shape::Drawn(drawing) => drawing.turn,
        Shape::OneOf(_) => true,
    }
}
