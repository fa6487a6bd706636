//! The `Room` and `Remove` steps.

use super::failure::{Cause, Failure, Outcome};
use super::job::Job;
use super::stamps::Stamp;
use crate::dungeon::{Room, RoomForm, RoomId};
use crate::grid::{Cell, pieces};
use crate::level::rules;
use crate::level::steps::{RoomPlan, RoomRef, Shape, Symbol};
use crate::schema::Name;
use crate::source::{Mistake, counted};

/// How often a room that finds no place draws its shape and size again.
const MOST_DRAWS: u32 = 40;
enum Sketch {
    Grown(RoomForm, usize),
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
            Shape::Cave(cells) => return Sketch::Grown(RoomForm::Cave, self.draw(*cells) as usize),
            Shape::Squiggle(cells) => return Sketch::Grown(RoomForm::Squiggle, self.draw(*cells) as usize),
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
    pub fn dig_room(&mut self, form: RoomForm, cells: Vec<Cell>, name: Option<&Name>) -> Outcome<RoomId> {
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
