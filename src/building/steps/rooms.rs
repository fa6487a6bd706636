//! The `Room` and `Remove` steps.

use super::context::StepContext;
use super::sketches::Sketch;
use super::{drawings, sketches};
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::marks::Tenure;
use crate::building::services::stamps::Stamp;
use crate::building::services::{ground, layout, space};
use crate::dungeon::{Laying, Room, RoomId};
use crate::grid::{Cell, pieces};
use crate::level::places::RoomRef;
use crate::level::steps::RoomPlan;
use crate::schema::Name;
use crate::source::{Mistake, counted};

/// How often a room that finds no place draws its shape and size again.
const MOST_DRAWS: u32 = 40;

/// A sketch that has found its place.
pub(super) struct Fit {
    pub cells: Vec<Cell>,
    pub origin: Cell,
}

impl Fit {
    pub fn whole(stamp: &Stamp, origin: Cell) -> Self {
        Self { cells: stamp.floor.iter().map(|cell| origin.shifted(cell.x, cell.y)).collect(), origin }
    }
}

/// `aliases` are the names of the uses whose first room this is.
pub(crate) fn dig_planned_room(step: &mut StepContext, plan: &RoomPlan, aliases: &[Name]) -> Outcome<String> {
    step.require_a_neighborhood()?;
    let touching =
        plan.touching.as_ref().map(|room| step.site.resolve(room, step.scope).map(<[RoomId]>::to_vec)).transpose()?;
    let varies =
        sketches::varies(&plan.shape) || plan.at.is_some_and(|at| at.x.varies() || at.y.varies() || touching.is_some());
    let mut smallest: Option<(Sketch, Option<Cell>)> = None;
    for draw in 1.. {
        let sketch = Sketch::draw(step, &plan.shape);
        let at = plan.at.map(|point| step.draws.draw_cell(point));
        if let Some(fit) = find_fit(step, &sketch, at, touching.as_deref()) {
            return dig(step, plan, aliases, &sketch, fit);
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
        // One of several rooms can't be cut to fit.
        (Sketch::Stamped(stamp), Some(origin)) if stamp.is_divided() => {
            let is_free = |cell: Cell| step.site.is_free(origin.shifted(cell.x, cell.y), step.scope.region);
            stamp
                .floor
                .iter()
                .copied()
                .chain(stamp.interior.hollows())
                .all(is_free)
                .then(|| Fit::whole(stamp, origin))?
        }
        (Sketch::Stamped(stamp), Some(origin)) => {
            step.effort.spend(4 * stamp.floor.len());
            let cells = stamp.floor.iter().map(|cell| origin.shifted(cell.x, cell.y));
            let free: Vec<Cell> = cells.filter(|&cell| step.site.is_free(cell, step.scope.region)).collect();
            Fit { cells: pieces(&free).into_iter().rev().max_by_key(Vec::len)?, origin }
        }
        (Sketch::Stamped(stamp), None) => {
            let origin = space::place_for(step.site, step.scope, &mut step.draws, step.effort, stamp, touching)?;
            Fit::whole(stamp, origin)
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

pub(super) fn dig(
    step: &mut StepContext,
    plan: &RoomPlan,
    aliases: &[Name],
    sketch: &Sketch,
    fit: Fit,
) -> Outcome<String> {
    let (form, parts) = match sketch {
        Sketch::Grown(form, _) => (*form, Vec::new()),
        Sketch::Stamped(stamp) => (stamp.form, stamp.interior.moved(|cell| fit.origin.shifted(cell.x, cell.y)).parts),
    };
    let mut parts = parts.into_iter().map(|part| part.cells);
    let mut rooms =
        vec![layout::dig_room(step.site, step.scope, step.span, form, parts.next().unwrap_or(fit.cells), None)?];
    for cells in parts {
        let mut room = Room::new(form, cells, step.span);
        room.neighborhood = step.scope.neighborhood;
        rooms.push(step.site.add_room(room));
    }
    if let Some(name) = &plan.name {
        step.site.name_rooms(name, step.scope.neighborhood, rooms.clone())?;
    }
    for alias in aliases {
        step.site.alias_rooms(alias, step.scope.neighborhood, rooms.clone());
    }
    let name = plan.name.as_ref().or(aliases.last());
    if let Some(name) = name {
        step.site.dungeon.layout.rename(rooms[0], &name.text);
    }
    for &room in &rooms {
        let notes = &mut step.site.notes[room.index()];
        (notes.tags, notes.is_private) = (plan.tags.clone(), plan.is_private);
        if let Some(kind) = &plan.floor {
            for cell in step.site.room(room).cells().to_vec() {
                ground::lay(step.site, cell, Some(Laying { kind: kind.clone(), span: step.span }), Tenure::Open);
            }
        }
    }
    if let Sketch::Stamped(stamp) = sketch {
        drawings::lay_down(step, &rooms, stamp, fit.origin)?;
    }
    let description = sketch.description();
    Ok(name.map_or(description.clone(), |name| format!("{name}, {description}")))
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
        (Sketch::Stamped(stamp), Some(_), _) if stamp.is_divided() => (
            "some of its cells are taken, and a drawing of several rooms can't be cut".to_owned(),
            "move it, or build it earlier",
        ),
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
