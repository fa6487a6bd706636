//! `Group`: monsters with roles, drawn up in one room.

use super::contents::{FEWER_THINGS, is_water, swims};
use super::context::StepContext;
use crate::building::failure::Outcome;
use crate::building::services::{offers, places, placing};
use crate::building::site::Site;
use crate::catalog::{Element, Surface, TerrainKind};
use crate::dungeon::{Door, Nature, Passage, Question, RoomId};
use crate::grid::Cell;
use crate::level::parts::ThingPlan;
use crate::level::steps::GroupPlan;
use crate::source::listed;

/// A room with fewer cells leaves no choice of where to stand.
const ROOMY: usize = 20;
/// The steps from the nearest way in at which the front, the shooters and the support would best stand.
const RANKS: [u32; 3] = [3, 5, 7];
/// To one that swims, water matters more than any rank.
const OUT_OF_WATER: u32 = 10_000;

pub(crate) fn place_group(step: &mut StepContext, plan: &GroupPlan) -> Outcome<String> {
    let mut members: Vec<(&ThingPlan, u32)> = Vec::new();
    for (batches, rank) in [&plan.front, &plan.shooters, &plan.support].into_iter().zip(RANKS) {
        for batch in batches {
            let count = step.draws.draw(batch.count);
            for (thing, count) in step.draws.draw_entries(step.effort, &batch.things, count) {
                members.extend(std::iter::repeat_n(thing.iter().map(|thing| (thing, rank)), count).flatten());
            }
        }
    }
    let offer = offers::offer_for(step.site, step.plan, step.scope, &mut step.draws, step.effort, &plan.place, None)?;
    let rooms = Vec::from_iter(choose_room(step, &offer.allowed.rooms, members.len()));
    let ways_in: Vec<Cell> = rooms.iter().flat_map(|&room| ways_into(step.site, room)).collect();
    let mut leader: Option<Cell> = None;
    for &(member, rank) in &members {
        step.require_effort(member.span, FEWER_THINGS)?;
        let swims = swims(step.site, &member.nature);
        let misfit = |site: &Site, cell: Cell| {
            let depth = ways_in.iter().map(|way| way.steps_to(cell)).min().unwrap_or(rank);
            u32::from(swims && !is_water(site, cell)) * OUT_OF_WATER
                + 2 * depth.abs_diff(rank)
                + leader.map_or(0, |leader| leader.steps_to(cell).abs_diff(2))
        };
        let mut offer =
            offers::ranked_offer(step.site, step.scope, &mut step.draws, step.effort, rooms.clone(), misfit);
        let cell = offers::cell_for(step.site, step.scope, &mut step.draws, step.effort, &member.nature, &mut offer);
        let what = format!("all {} of this group in one room", members.len());
        let cell = cell.ok_or_else(|| {
            offers::no_cell(step.site, step.plan, step.scope, &what, &plan.place, &offer, member.span)
        })?;
        let thing = placing::make_thing(step.site, step.effort, member, cell)?;
        placing::put(step.site, step.effort, thing, offer.allowed);
        leader.get_or_insert(cell);
    }
    let kinds: Vec<String> = members.iter().map(|(member, _)| member.nature.kind().to_owned()).collect();
    Ok(if kinds.is_empty() { "nothing".to_owned() } else { format!("a group of {}", listed(&kinds)) })
}

/// The best has space, is not where Dot starts, holds no monster yet, and has something to use against them.
fn choose_room(step: &mut StepContext, rooms: &[RoomId], members: usize) -> Option<RoomId> {
    let (site, dungeon) = (&*step.site, &step.site.dungeon);
    let manned = places::rooms_with(site, |nature| matches!(nature, Nature::Monster(_)));
    let trapped = places::rooms_with(site, |nature| matches!(nature, Nature::Hazard(_)));
    let home = places::home(site);
    step.effort.spend(dungeon.things.len() + rooms.iter().map(|&room| site.room(room).cells().len()).sum::<usize>());
    let flaws = |&room: &RoomId| {
        let cells = site.room(room).cells();
        let vacancies = cells.iter().filter(|&&cell| site.is_vacant(cell)).count();
        let mut ground = cells.iter().filter_map(|cell| dungeon.terrain.get(cell)?.base.as_ref());
        let is_bare = !trapped.contains(&room) && !ground.any(|laid| is_a_weapon(&laid.kind));
        (
            [vacancies < 3 * members, Some(room) == home, manned.contains(&room), cells.len() < ROOMY, is_bare],
            step.draws.pick(1000),
        )
    };
    rooms.iter().copied().min_by_key(flaws)
}

fn is_a_weapon(kind: &TerrainKind) -> bool {
    kind.surface != Surface::Firm
        || kind.is_harmful()
        || !kind.conducts.is_empty()
        || kind.reaction_to(Element::Fire).is_some()
}

/// Its cells that have a passage that leads in, or may yet get one. A door that is opened from this side is a way out.
fn ways_into(site: &Site, room: RoomId) -> impl Iterator<Item = Cell> {
    let lets_in = |passage: Passage| match passage.door {
        Some(Door::Barrier { index, .. }) => site.dungeon.barriers[index].back == Question::always(),
        _ => !passage.one_way && !passage.is_guarded(),
    };
    site.joins(room).filter_map(move |join| match join.passage {
        Some(passage) if join.is_forward => lets_in(passage).then_some(passage.from),
        Some(passage) => Some(passage.to),
        None => site.contacts(room, join.room).next().map(|contact| contact.from),
    })
}
