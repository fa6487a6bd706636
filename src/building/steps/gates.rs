//! The `Gate` step: a sealed path between two neighborhoods, and its locked door.

use super::context::StepContext;
use super::puzzles;
use super::puzzles::arrival_in;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::blame::Enclosure;
use crate::building::services::hallways::Hallway;
use crate::building::services::joining::Fitting;
use crate::building::services::routing::{Cost, Forbidden, GOALS_HEADED_FOR, HallCrossing, Request, STEP};
use crate::building::services::{graph, hallways, joining, lanes, layout, plots, routing};
use crate::building::site::{Contact, Scope};
use crate::dungeon::{Door, Gate, NeighborhoodId, RoomForm, RoomId};
use crate::grid::{Cell, Region};
use crate::level::graphs::Role;
use crate::level::places::RoomRef;
use crate::level::rules;
use crate::level::steps::{GatePlan, Spot, Style};
use crate::schema::Name;
use crate::source::Mistake;

/// A gate would rather be this much longer than have its door in a poor place.
const POOR_ROOM: Cost = 40 * STEP;
const HALLWAY: Cost = 100 * STEP;
const SECRET_ROOM: Cost = 1000 * STEP;
const WRONG_SIDE: Cost = 5000 * STEP;

pub(crate) fn build_gate(step: &mut StepContext, plan: &GatePlan) -> Outcome<String> {
    if let Some(outer) = step.scope.neighborhood {
        return Err(rules::inside_neighborhood("Gate", step.span, &step.site.dungeon.neighborhood(outer).name).into());
    }
    let (from, to) = (neighborhood_named(step, &plan.from)?, neighborhood_named(step, &plan.to)?);
    let doors = end_rooms(step, from, &plan.from, plan.from_room.as_ref(), true)?;
    let arrivals = end_rooms(step, to, &plan.to, plan.to_room.as_ref(), false)?;

    let name = plan.lock_name(step.site.dungeon.gates.iter().filter(|gate| (gate.from, gate.to) == (from, to)).count());
    let lock = step.site.lock(&name, step.span)?;
    if let Some(other) = step.site.dungeon.gates.iter().find(|gate| gate.lock == lock) {
        return Err(rules::already(&format!("a gate whose lock is called `{name}`"), step.span, other.span).into());
    }
    for end in [&doors, &arrivals] {
        if let [(only, _)] = end[..] {
            lanes::release(step.site, only);
        }
    }
    let first = Fitting { door: Some(Door::Locked(lock)), ..Fitting::default() };
    let door = if let Some(route) = gate_route(step, [from, to], &doors, &arrivals) {
        hallways::lay_hallway(
            step.site,
            step.span,
            step.effort,
            &route,
            Hallway { form: RoomForm::SealedHall, name: None, neighborhood: None, first, last: Fitting::default() },
        )?;
        route[0]
    } else if let Some(contact) = shared_wall(step, &doors, &arrivals) {
        joining::open_passage(step.site, step.span, step.effort, contact, first)?;
        contact.from
    } else {
        let title = format!("no route for a gate from {} to {}", plan.from, plan.to);
        let help = match plan.from_room.is_some() || plan.to_room.is_some() {
            true => {
                "its path crosses nothing, and the room that it names is shut in: put that room by the border with `at`, or make this gate before the others"
            }
            false => {
                "its path crosses no room or hallway and no other neighborhood's region: let the two regions touch, or leave a lane between them"
            }
        };
        let [doors, arrivals] =
            [doors, arrivals].map(|rooms| rooms.into_iter().map(|(room, _)| room).collect::<Vec<RoomId>>());
        let enclosure = Enclosure::tightest(step.site, step.scope.region, &[&doors, &arrivals], false);
        let mistake = Mistake::new(step.span, title).help(help);
        return Err(
            Cause::NoRoute.at(enclosure.into_iter().fold(mistake, |mistake, found| found.explain(step.site, mistake)))
        );
    };
    step.site.dungeon.gates.push(Gate { from, to, lock, span: step.span });
    let scope = Scope::new(step.site.dungeon.neighborhood(from).region, Some(from));
    plots::release(step.site, Some(from));
    let puzzle = puzzles::place_puzzle(step, &plan.puzzle, lock, scope, door)?;
    Ok(format!("a gate from {} to {}, opened by {puzzle}", plan.from, plan.to))
}

fn neighborhood_named(step: &StepContext, name: &Name) -> Outcome<NeighborhoodId> {
    let index = step.site.dungeon.neighborhoods.iter().position(|neighborhood| neighborhood.name == name.text);
    Ok(NeighborhoodId(index.ok_or_else(|| rules::not_built("neighborhood", name))?))
}

/// The rooms in which one end of the gate may lie, in order, each with its price.
///
/// The door goes neither in the room where Dot comes in nor in the farthest, which is left for
/// the key: so she tends to meet the lock first. Only the layout has a say, never the contents.
fn end_rooms(
    step: &mut StepContext,
    neighborhood: NeighborhoodId,
    name: &Name,
    named: Option<&RoomRef>,
    has_door: bool,
) -> Outcome<Vec<(RoomId, Cost)>> {
    if let Some(named) = named {
        let room = step.site.resolve(named, Scope { neighborhood: Some(neighborhood), ..step.scope })?[0];
        if step.site.room(room).neighborhood != Some(neighborhood) {
            return Err(Mistake::new(named.span(), format!("{named} is not in the neighborhood {name}")).into());
        }
        joining::require_unsealed(step.site, room, named)?;
        return Ok(vec![(room, 0)]);
    }
    if let Some(room) = step.site.room_with(if has_door { Role::Goal } else { Role::Entrance }, Some(neighborhood)) {
        return Ok(vec![(room, 0)]);
    }
    let rooms = layout::rooms_of(step.site, step.effort, neighborhood);
    let Some(&first) = rooms.first() else {
        return Err(
            Mistake::new(name.span, format!("the neighborhood {name} has no room for the gate to end in")).into()
        );
    };
    let [top, bottom] = graph::top_and_bottom(step.site, step.effort, &rooms);
    let mut poor = Vec::new();
    if has_door {
        let entry = arrival_in(step, neighborhood).unwrap_or_else(|| step.site.room(first).heart());
        let steps =
            graph::walk_from(step.site, step.effort, entry, step.site.dungeon.neighborhood(neighborhood).region);
        let farthest = layout::without_halls(step.site, rooms.clone())
            .into_iter()
            .max_by_key(|&room| steps.to(step.site.room(room).heart()));
        poor.extend(step.site.owner(entry).into_iter().chain(farthest));
    }
    let has_a_lock =
        |&room: &RoomId| step.site.joins(room).any(|join| join.is_guarded() && rooms.binary_search(&join.room).is_ok());
    let right_side = if has_door {
        bottom
    } else if rooms.iter().any(has_a_lock) {
        // Dot comes in on the near side of the neighborhood's own locks.
        let mut rings = graph::find_rings(step.site, step.effort, &rooms, |join| !join.is_guarded() || join.is_forward);
        rings.pop().unwrap_or(top)
    } else {
        top
    };
    let secret = graph::secret_rooms(step.site, step.effort, &rooms);
    let price = |room: RoomId| {
        Cost::from(secret.contains(&room) || step.site.notes[room.index()].is_private) * SECRET_ROOM
            + Cost::from(poor.contains(&room)) * POOR_ROOM
            + Cost::from(step.site.room(room).is_hall()) * HALLWAY
            + Cost::from(right_side.binary_search(&room).is_err()) * WRONG_SIDE
    };
    Ok(rooms.iter().filter(|&&room| !step.site.room(room).is_sealed()).map(|&room| (room, price(room))).collect())
}

fn gate_route(
    step: &mut StepContext,
    ends: [NeighborhoodId; 2],
    doors: &[(RoomId, Cost)],
    arrivals: &[(RoomId, Cost)],
) -> Option<Vec<Cell>> {
    let [from, to] = ends.map(|id| step.site.dungeon.neighborhood(id));
    let own = [from.region, to.region];
    let others =
        step.site.territories.iter().filter(|territory| territory.name != from.name && territory.name != to.name);
    let others: Vec<Region> = others.map(|territory| territory.region).collect();
    let built = step.site.dungeon.neighborhoods.iter().filter(|stage| stage.name != from.name && stage.name != to.name);
    let built: Vec<Region> = built.map(|stage| stage.region).collect();
    let goal = |room| arrivals.binary_search_by_key(&room, |&(id, _)| id).ok().map(|index| arrivals[index].1);
    let mut likeliest: Vec<(Cost, Region)> =
        arrivals.iter().map(|&(room, price)| (price, step.site.room(room).bounds())).collect();
    likeliest.sort_by_key(|&(price, bounds)| price + bounds.gap_to(from.region) * STEP);
    let toward: &Vec<Region> = &likeliest
        .iter()
        .take(GOALS_HEADED_FOR)
        .take_while(|(price, _)| *price <= likeliest[0].0)
        .map(|&(_, bounds)| bounds)
        .collect();
    let region = step.scope.region;
    // A neighborhood that isn't there yet may be in a branch that this seed never takes.
    let second_try = (built.len() < others.len()).then_some(built);
    std::iter::once(others).chain(second_try).find_map(|others| {
        let forbidden = Forbidden { regions: &others, except: &own };
        routing::find_route(
            step.site,
            &mut step.draws,
            step.effort,
            step.memory,
            &Request {
                from: doors,
                to: &goal,
                toward,
                region,
                forbidden,
                is_sealed: true,
                style: Style::Straight,
                crossing: HallCrossing::Never,
            },
        )
    })
}

/// Where there is no space for a path, the door alone may do.
fn shared_wall(step: &mut StepContext, doors: &[(RoomId, Cost)], arrivals: &[(RoomId, Cost)]) -> Option<Contact> {
    let site = &*step.site;
    let touching = doors.iter().flat_map(|&(from, price)| {
        let neighbours = arrivals.iter().filter(move |(to, _)| site.notes[from.index()].touching.contains(to));
        neighbours.map(move |&(to, other_price)| (price + other_price, from, to))
    });
    let (_, from, to) = touching
        .filter(|&(_, from, to)| site.decision(from, to).is_none() && site.contacts(from, to).next().is_some())
        .min()?;
    joining::choose_contact(step.site, &mut step.draws, step.effort, from, to, Spot::Natural, |_| true)
}
