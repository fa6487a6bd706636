//! The two ends of a floor: Dot's start, and the Way Down where the level places none.

use std::cmp::Reverse;

use super::contents::floor_at;
use super::context::StepContext;
use crate::building::anchors::{AllowedArea, Anchor};
use crate::building::failure::Outcome;
use crate::building::services::offers::Offer;
use crate::building::services::{graph, layout, offers, places, placing};
use crate::building::site::{Scope, Site};
use crate::dungeon::{Nature, NeighborhoodId, Thing};
use crate::grid::Cell;
use crate::level::graphs::Role;
use crate::level::parts::ThingPlan;
use crate::level::places::{Liking, Place, RoomRef};
use crate::source::{Mistake, counted};

/// Monsters within so many steps of Dot's start are moved away.
const ELBOW_ROOM: u32 = 3;

pub(crate) fn place_start(step: &mut StepContext, place: &Place) -> Outcome<String> {
    if let Place::At(point) = place {
        let cell = floor_at(step, *point, step.span)?;
        placing::fix_start(step.site, step.span, step.effort, cell, step.span)?;
    } else {
        let offer = match (place, step.site.dungeon.way_down()) {
            (_, Some(way_down)) if place.liking() == Liking::Farthest => {
                let rooms = layout::active_rooms(step.site, step.scope, step.effort);
                let rooms = places::rooms_of(step.site, step.scope, step.effort, place, rooms)?;
                offers::farthest_from(
                    step.site,
                    step.plan,
                    step.scope,
                    &mut step.draws,
                    step.effort,
                    way_down,
                    layout::without_halls(step.site, rooms),
                )
            }
            _ => offers::offer_for(step.site, step.plan, step.scope, &mut step.draws, step.effort, place, None)?,
        };
        start_on(step, offer, place)?;
    }
    Ok("Dot's start".to_owned())
}

/// In room 1, as near its middle as can be.
pub(super) fn default_start(step: &mut StepContext) -> Outcome<String> {
    let Some(first) = step.site.first_room() else {
        let help = "add a step such as `Room(shape: Round(radius: 4))`";
        return Err(Mistake::new(step.span, "this level has no room for Dot to start in").help(help).into());
    };
    let heart = step.site.room(first).heart();
    let offer = offers::ranked_offer(step.site, step.scope, &mut step.draws, step.effort, vec![first], |_, cell| {
        cell.distance_squared(heart)
    });
    start_on(step, offer, &Place::In(RoomRef::Numbered(1, step.span)))?;
    Ok("Dot's start".to_owned())
}

fn start_on(step: &mut StepContext, mut offer: Offer, place: &Place) -> Outcome {
    let cell =
        offers::take_cell(step.site, step.scope, &mut step.draws, step.effort, &mut offer, false, Site::is_vacant)
            .ok_or_else(|| {
                offers::no_cell(step.site, step.plan, step.scope, "Dot's start", place, &offer, step.span)
            })?;
    placing::set_start(step.site, cell, step.span, Anchor::Loose(offer.allowed))
}

/// As far from Dot as can be, in the last neighborhood, and below any one-way passage that has no way back.
pub(super) fn default_way_down(step: &mut StepContext) -> Outcome<String> {
    if let Some(last) = step.site.dungeon.neighborhoods.len().checked_sub(1).map(NeighborhoodId) {
        step.scope = Scope::new(step.site.dungeon.neighborhood(last).region, Some(last));
    }
    let rooms = layout::active_rooms(step.site, step.scope, step.effort);
    let bottom = match step.site.room_with(Role::Goal, step.scope.neighborhood) {
        Some(goal) => vec![goal],
        None => {
            let [_, bottom] = graph::top_and_bottom(step.site, step.effort, &rooms);
            layout::without_private(step.site, bottom)
        }
    };
    let mut offer = offers::farthest_offer(
        step.site,
        step.plan,
        step.scope,
        &mut step.draws,
        step.effort,
        layout::without_puzzles(step.site, layout::without_halls(step.site, bottom)),
    );
    let Some(cell) =
        offers::cell_for(step.site, step.scope, &mut step.draws, step.effort, &Nature::WayDown, &mut offer)
    else {
        return Err(offers::no_cell(
            step.site,
            step.plan,
            step.scope,
            "the Way Down",
            &Place::Farthest,
            &offer,
            step.span,
        ));
    };
    let thing = placing::make_thing(step.site, step.effort, &ThingPlan::new(Nature::WayDown, None, step.span), cell)?;
    placing::put(step.site, step.effort, thing, offer.allowed);
    Ok("Way Down".to_owned())
}

/// Moves the monsters that chance has put near Dot's start, as far as their places have space.
pub(super) fn clear_the_start(step: &mut StepContext) -> Option<String> {
    let (start, mut moved) = (step.site.dungeon.start?, 0);
    for index in 0..step.site.dungeon.things.len() {
        let Thing { at, ref nature, opens, .. } = step.site.dungeon.things[index];
        let Anchor::Loose(allowed) = &step.site.anchors[index] else { continue };
        if !matches!(nature, Nature::Monster(_)) || at.steps_to(start) > ELBOW_ROOM {
            continue;
        }
        // A guardian's other rooms may lie behind its own door.
        let allowed = if opens.is_some() {
            AllowedArea::new(Vec::from_iter(step.site.owner(at)), allowed.region)
        } else {
            allowed.clone()
        };
        placing::relocate(step.site, index, |site, nature| {
            let cells = allowed
                .cells(&site.dungeon.layout)
                .inspect(|_| step.effort.spend(10))
                .filter(|&cell| site.suits(nature, cell));
            let ground =
                |cell: &Cell| site.dungeon.terrain.get(cell).and_then(|laid| Some(laid.base.as_ref()?.kind.id));
            let is_out_of_place = |cell: &Cell| ground(&at).is_some() && ground(cell) != ground(&at);
            let rank = |cell: &Cell| {
                (Reverse(cell.steps_to(start).min(ELBOW_ROOM + 1)), is_out_of_place(cell), cell.distance_squared(at))
            };
            cells.chain([at]).min_by_key(rank)
        });
        moved += usize::from(step.site.dungeon.things[index].at != at);
    }
    (moved > 0).then(|| format!("{} kept off Dot's start", counted(moved, "monster")))
}
