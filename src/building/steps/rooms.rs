//! The `Room` and `Remove` steps.

use std::sync::Arc;

use super::context::StepContext;
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::services::stamps::Stamp;
use crate::building::services::{ground, layout, placing, space};
use crate::building::site::Tenure;
use crate::dungeon::{Laying, RoomForm, RoomId};
use crate::grid::{Cell, pieces};
use crate::level::rules;
use crate::level::steps::{RoomPlan, RoomRef, Shape, Symbol};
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

pub(crate) fn dig_planned_room(step: &mut StepContext, plan: &RoomPlan) -> Outcome<String> {
    if step.plan.is_staged && step.scope.neighborhood.is_none() {
        return Err(rules::outside_neighborhoods(step.span).into());
    }
    let touching =
        plan.touching.as_ref().map(|room| step.site.resolve(room, step.scope).map(<[RoomId]>::to_vec)).transpose()?;
    let varies = varies(&plan.shape) || plan.at.is_some_and(|at| at.x.varies() || at.y.varies() || touching.is_some());
    let mut smallest: Option<(Sketch, Option<Cell>)> = None;
    for draw in 1.. {
        let sketch = draw_sketch(step, &plan.shape);
        let at = plan.at.map(|point| step.draws.draw_cell(point));
        if let Some(fit) = find_fit(step, &sketch, at, touching.as_deref()) {
            return dig(step, plan, &sketch, fit);
        }
        if smallest.as_ref().is_none_or(|(smallest, _)| sketch.size() < smallest.size()) {
            smallest = Some((sketch, at));
        }
        if !varies || draw == MOST_DRAWS || !step.effort.allows_a_retry() {
            break;
        }
        *step.retries += 1;
    }
    let (sketch, at) = smallest.expect("the loop ends only after a failed draw");
    Err(no_space(step, plan, &sketch, at))
}

pub(crate) fn remove_room(step: &mut StepContext, room: &RoomRef) -> Outcome<String> {
    for id in step.site.resolve(room, step.scope)?.to_vec() {
        let dungeon = &step.site.dungeon;
        if step.scope.neighborhood.is_some_and(|own| Some(own) != step.site.room(id).neighborhood) {
            let help = "a neighborhood changes only its own rooms: move this step out of it";
            return Err(Mistake::new(room.span(), format!("{room} is in another neighborhood")).help(help).into());
        }
        step.effort.spend(200 + dungeon.things.len() + 20 * dungeon.passages.iter().len());
        if step.site.room(id).is_hall() {
            step.site.forget_path(step.site.room(id).span);
        }
        step.site.remove_room(id);
    }
    Ok(format!("remove {room}"))
}

fn draw_sketch(step: &mut StepContext, shape: &Shape) -> Sketch {
    Sketch::Stamped(match shape {
        Shape::Cave(cells) => return Sketch::Grown(RoomForm::Cave, step.draws.draw(*cells) as usize),
        Shape::Squiggle(cells) => return Sketch::Grown(RoomForm::Squiggle, step.draws.draw(*cells) as usize),
        Shape::Diamond(cells) => Stamp::diamond(step.draws.draw(*cells)),
        Shape::Round(radius) => Stamp::round(step.draws.draw(*radius)),
        Shape::Rectangle { width, height } => Stamp::rectangle(step.draws.draw(*width), step.draws.draw(*height)),
        Shape::Triangle { size, pointing } => Stamp::triangle(step.draws.draw(*size), *pointing),
        Shape::Drawn(drawing) => Stamp::drawn(drawing, if drawing.turn { step.draws.pick(8) } else { 0 }),
        Shape::OneOf(shapes) => {
            let chosen = step.draws.pick(shapes.len());
            return draw_sketch(step, &shapes[chosen]);
        }
    })
}

fn find_fit(step: &mut StepContext, sketch: &Sketch, at: Option<Cell>, touching: Option<&[RoomId]>) -> Option<Fit> {
    step.effort.spend(100 + 8 * sketch.size().min(step.plan.map.area()));
    let fit = match (sketch, at) {
        (&Sketch::Grown(form, count), _) => Fit {
            cells: space::grow_somewhere(
                step.site,
                step.scope,
                &mut step.draws,
                step.effort,
                step.memory,
                form,
                count,
                at,
                touching,
            )?,
            origin: Cell::default(),
        },
        (Sketch::Stamped(stamp), Some(origin)) => {
            step.effort.spend(4 * stamp.floor.len());
            let cells = stamp.floor.iter().map(|cell| origin.shifted(cell.x, cell.y));
            let free: Vec<Cell> = cells.filter(|&cell| step.site.is_free(cell, step.scope.region)).collect();
            Fit { cells: pieces(&free).into_iter().rev().max_by_key(Vec::len)?, origin }
        }
        (Sketch::Stamped(stamp), None) => {
            let origin = space::place_for(step.site, step.scope, &mut step.draws, step.effort, stamp, touching)?;
            Fit { cells: stamp.floor.iter().map(|cell| origin.shifted(cell.x, cell.y)).collect(), origin }
        }
    };
    let has_a_way_in = if let Sketch::Stamped(stamp) = sketch {
        space::has_a_doorway(step.site, step.scope, stamp, fit.origin)
    } else {
        true
    };
    (has_a_way_in && touching.is_none_or(|rooms| fit.cells.iter().any(|&cell| space::touches(step.site, cell, rooms))))
        .then_some(fit)
}

fn dig(step: &mut StepContext, plan: &RoomPlan, sketch: &Sketch, fit: Fit) -> Outcome<String> {
    let form = match sketch {
        Sketch::Grown(form, _) => *form,
        Sketch::Stamped(stamp) => stamp.form,
    };
    let id = layout::dig_room(step.site, step.scope, step.span, form, fit.cells, plan.name.as_ref())?;
    if let Some(kind) = &plan.floor {
        for cell in step.site.room(id).cells().to_vec() {
            ground::lay(step.site, cell, Some(Laying { kind: kind.clone(), span: step.span }), Tenure::Open);
        }
    }
    if let Sketch::Stamped(stamp) = sketch {
        lay_down(step, id, stamp, fit.origin)?;
    }
    let description = sketch.description();
    Ok(match &plan.name {
        Some(name) => format!("{name}, {description}"),
        None => description,
    })
}

/// Lays down a drawing's rock, doorways, terrain and things.
fn lay_down(step: &mut StepContext, id: RoomId, stamp: &Stamp, origin: Cell) -> Outcome {
    let placed = |cell: Cell| origin.shifted(cell.x, cell.y);
    let rock: Vec<Cell> =
        stamp.rock.iter().copied().map(placed).filter(|&cell| step.site.is_free(cell, step.scope.region)).collect();
    for &cell in &rock {
        step.site.marks[cell].reserved = true;
    }
    step.site.notes[id.index()].reserved = rock;
    if stamp.doorways().next().is_some() {
        for &cell in step.site.dungeon.layout[id].cells() {
            step.site.marks[cell].barred = true;
        }
    }
    let is_terrain = |(_, symbol): &&(Cell, Arc<Symbol>)| matches!(**symbol, Symbol::Terrain(_));
    let (terrain, others): (Vec<_>, Vec<_>) = stamp.symbols.iter().partition(is_terrain);
    let has_terrain = !terrain.is_empty();
    for (cell, symbol) in terrain.into_iter().chain(others) {
        let cell = placed(*cell);
        // What is drawn stands on firm ground, unless its own letter says otherwise.
        if step.site.owner(cell) == Some(id)
            && step.site.marks[cell].is_impassable
            && step.site.marks[cell].terrain == Tenure::Open
        {
            ground::make_firm(step.site, cell);
        }
        match &**symbol {
            Symbol::Doorway | Symbol::Terrain(_) if step.site.owner(cell) != Some(id) => {}
            _ if step.site.owner(cell) != Some(id) => {
                let title = format!("this drawing loses the cell {cell}, and with it what the legend puts there");
                let help =
                    "that cell is taken, cut off or outside the active region: move the room, or build it earlier";
                return Err(Cause::NoSpace.at(Mistake::new(step.span, title).help(help)));
            }
            Symbol::Doorway => step.site.marks[cell].barred = false,
            Symbol::Terrain(laying) => {
                ground::lay(step.site, cell, Some(laying.clone()), Tenure::Fixed);
                step.site.marks[cell].barred |= !laying.kind.surface.is_walkable();
            }
            Symbol::Start(span) => placing::fix_start(step.site, step.span, step.effort, cell, *span)?,
            Symbol::Thing(thing) => {
                let thing = placing::make_thing(step.site, step.effort, thing, cell)?;
                placing::fix(step.site, step.span, step.effort, thing)?;
            }
        }
    }
    if has_terrain {
        ground::mark_islands(step.site, id);
    }
    Ok(())
}

fn no_space(step: &mut StepContext, plan: &RoomPlan, sketch: &Sketch, at: Option<Cell>) -> Failure {
    let areas = space::free_areas(step.site, step.scope, step.effort);
    let largest = areas.iter().map(Vec::len).max().unwrap_or(0);
    let pocket = at.and_then(|at| areas.iter().find(|area| area.contains(&at))).map(Vec::len);
    let at_words = at.map(|at| format!(" at {at}")).unwrap_or_default();
    let touching = plan.touching.as_ref().map(|room| format!(" touching {room}")).unwrap_or_default();
    let (why, help) = match (sketch, at, pocket) {
        (_, Some(at), _) if !step.scope.region.contains(at) => (
            format!("that is outside the active region, {}", step.scope.region),
            "coordinates are always those of the whole map",
        ),
        (Sketch::Stamped(stamp), Some(at), _) if !space::has_a_doorway(step.site, step.scope, stamp, at) => {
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
    Cause::NoSpace.at(Mistake::new(step.span, title).help(help))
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
