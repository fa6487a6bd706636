//! The steps that place things.

use rand::seq::SliceRandom;

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::{offers, placing};
use crate::building::site::Site;
use crate::catalog::{Element, Trait};
use crate::dungeon::{Nature, Piece, RolledKind, Thing};
use crate::grid::Cell;
use crate::level::limits::MAX_PORTALS;
use crate::level::parts::{ThingPlan, Weighted};
use crate::level::places::{Place, Point};
use crate::level::rules;
use crate::level::steps::{ContentsPlan, REWARDS_OFFERED, Share};
use crate::source::{Mistake, Span, listed};

/// The help for a step that runs out of effort while it places things.
pub(super) const FEWER_THINGS: &str = "place fewer things";

pub(crate) fn place_contents(step: &mut StepContext, plan: &ContentsPlan) -> Outcome<String> {
    let first_new = step.site.dungeon.things.len();
    let mut summary = Vec::new();
    for batch in &plan.batches {
        let is_for_the_whole_room = step.scope.room.is_some() && matches!(batch.place, Place::Anywhere);
        let count = step.draws.draw(batch.count);
        for (thing, count) in step.draws.draw_entries(step.effort, &batch.things, count) {
            let Some(thing) = thing else { continue };
            let note = if is_for_the_whole_room { note_filling_its_room(thing) } else { None };
            place_batch(step, note.as_ref().unwrap_or(thing), &batch.place, count)?;
            let kind = thing.nature.kind();
            summary.push(if count == 1 { kind.to_owned() } else { format!("{count} {kind}") });
        }
    }
    // Dealt after placing, so that changing the loot moves no decor.
    let decor = step.site.dungeon.things.len() - first_new;
    let (loots, pains) = (deal(step, "loot", &plan.loot, decor)?, deal(step, "pain", &plan.pain, decor)?);
    for (index, thing) in step.site.dungeon.things[first_new..].iter_mut().enumerate() {
        if let Nature::Decor { loot, pain, .. } = &mut thing.nature {
            *loot = loots.get(index).cloned().unwrap_or(loot.take());
            *pain = pains.get(index).cloned().unwrap_or(pain.take());
        }
    }
    Ok(if summary.is_empty() { "nothing".to_owned() } else { listed(&summary) })
}

/// A note that an `EachRoom` puts anywhere is about the whole room. None for any other thing.
fn note_filling_its_room(plan: &ThingPlan) -> Option<ThingPlan> {
    let Nature::Note { text, .. } = &plan.nature else { return None };
    Some(ThingPlan { nature: Nature::Note { text: text.clone(), fills_room: true }, ..plan.clone() })
}

/// What each piece of decor gets, in random order. The list is empty if there are no shares.
fn deal(step: &mut StepContext, noun: &str, shares: &[Share], decor: usize) -> Outcome<Vec<Option<RolledKind>>> {
    let Some(first) = shares.first() else { return Ok(Vec::new()) };
    let counts: Vec<u32> = shares.iter().map(|share| step.draws.draw(share.count)).collect();
    let total = counts.iter().copied().map(u64::from).sum();
    if total > decor as u64 {
        return Err(rules::too_much_to_deal(noun, total, decor as u64, first.span).into());
    }
    let mut hands = Vec::with_capacity(decor);
    for (share, count) in shares.iter().zip(counts) {
        for (effect, times) in step.draws.draw_entries(step.effort, &share.effects, count) {
            hands.extend(std::iter::repeat_n(Some(effect.clone()), times));
        }
    }
    hands.resize(decor, None);
    hands.shuffle(step.draws.dice);
    Ok(hands)
}

pub(super) fn swims(site: &Site, nature: &Nature) -> bool {
    site.catalog.kind(nature.kind()).is_some_and(|kind| kind.has(&Trait::Swims))
}

pub(super) fn is_water(site: &Site, cell: Cell) -> bool {
    let base = site.dungeon.terrain.get(&cell).and_then(|laid| laid.base.as_ref());
    base.is_some_and(|base| base.kind.gives == Some(Element::Water))
}

fn place_batch(step: &mut StepContext, plan: &ThingPlan, place: &Place, count: usize) -> Outcome {
    let ThingPlan { nature, span, .. } = plan;
    if let Place::At(point) = *place {
        for _ in 0..count {
            step.require_effort(*span, FEWER_THINGS)?;
            let cell = floor_at(step, point, *span)?;
            let thing = placing::make_thing(step.site, step.effort, plan, cell)?;
            placing::fix(step.site, step.span, step.effort, thing)?;
        }
        return Ok(());
    }
    let sample = placing::make_thing(step.site, step.effort, plan, Cell::default())?;
    let mut offer =
        offers::offer_for(step.site, step.plan, step.scope, &mut step.draws, step.effort, place, Some(&sample))?;
    let swims = swims(step.site, nature);
    for placed in 0..count {
        step.require_effort(*span, FEWER_THINGS)?;
        let is_wet = |site: &Site, cell| is_water(site, cell) && site.suits(nature, cell);
        let in_water = swims
            .then(|| offers::take_cell(step.site, step.scope, &mut step.draws, step.effort, &mut offer, false, is_wet));
        let Some(cell) = in_water
            .flatten()
            .or_else(|| offers::cell_for(step.site, step.scope, &mut step.draws, step.effort, nature, &mut offer))
        else {
            let what = if count == 1 {
                format!("the {}", nature.kind())
            } else {
                format!("all {count} of {}: only {placed} fit", nature.kind())
            };
            return Err(offers::no_cell(step.site, step.plan, step.scope, &what, place, &offer, *span));
        };
        let thing = placing::make_thing(step.site, step.effort, plan, cell)?;
        placing::put(step.site, step.effort, thing, offer.allowed.clone());
    }
    Ok(())
}

pub(crate) fn place_portal(step: &mut StepContext, from: &Place, to: &Place, one_way: bool) -> Outcome<String> {
    step.effort.spend(step.site.dungeon.things.len());
    let pair_of = |thing: &Thing| {
        if let Some(Piece::Portal { pair, .. }) = thing.piece() { Some(usize::from(pair) + 1) } else { None }
    };
    let pair = step.site.dungeon.things().filter_map(pair_of).max().unwrap_or(0);
    if pair == MAX_PORTALS {
        return Err(
            Cause::Limit.at(Mistake::new(step.span, format!("this is over the limit of {MAX_PORTALS} portals")))
        );
    }
    for (place, leads) in [(from, true), (to, !one_way)] {
        let end = ThingPlan::new(Nature::Piece(Piece::Portal { pair: pair as u16, leads }), None, step.span);
        place_batch(step, &end, place, 1)?;
    }
    Ok("a portal".to_owned())
}

/// Three pedestals near each other, so that the choice can be seen at a glance.
pub(crate) fn place_reward(step: &mut StepContext, from: &Weighted<RolledKind>, place: &Place) -> Outcome<String> {
    let (mut left, mut loot) = (from.clone(), Vec::new());
    step.effort.spend(10 * from.len());
    // Where too few have any weight at this depth, the first of the others make up the number.
    while loot.len() < REWARDS_OFFERED {
        loot.push(left.remove(step.draws.draw_among(left.iter().map(|(weight, _)| Some(*weight))).unwrap_or(0)).1);
    }
    let choice = step
        .site
        .dungeon
        .things()
        .filter_map(|thing| if let Nature::Reward { choice, .. } = thing.nature { Some(choice + 1) } else { None })
        .max()
        .unwrap_or(0);
    step.effort.spend(step.site.dungeon.things.len());
    let mut offer = offers::offer_for(step.site, step.plan, step.scope, &mut step.draws, step.effort, place, None)?;
    let mut placed: Vec<Cell> = Vec::new();
    for loot in loot {
        let thing = ThingPlan::new(Nature::Reward { loot, choice }, None, step.span);
        if let Some(&first) = placed.first() {
            let rank = |site: &Site, cell: Cell| {
                let is_crowded = placed.iter().any(|other| other.distance_squared(cell) <= 2);
                u32::from(site.owner(cell) != site.owner(first)) << 31
                    | u32::from(is_crowded) << 30
                    | cell.distance_squared(first)
            };
            offer = offers::ranked_offer(
                step.site,
                step.scope,
                &mut step.draws,
                step.effort,
                offer.allowed.rooms.to_vec(),
                rank,
            );
        } else if let Place::At(point) = place {
            let cell = floor_at(step, *point, step.span)?;
            let thing = placing::make_thing(step.site, step.effort, &thing, cell)?;
            placing::fix(step.site, step.span, step.effort, thing)?;
            placed.push(cell);
            continue;
        }
        let cell = offers::cell_for(step.site, step.scope, &mut step.draws, step.effort, &thing.nature, &mut offer)
            .ok_or_else(|| {
                offers::no_cell(step.site, step.plan, step.scope, "the three rewards", place, &offer, step.span)
            })?;
        let thing = placing::make_thing(step.site, step.effort, &thing, cell)?;
        placing::put(step.site, step.effort, thing, offer.allowed.clone());
        placed.push(cell);
    }
    Ok("a reward, one of three".to_owned())
}

/// The cell that an `At` comes to, which must be floor of the active region.
pub(super) fn floor_at(step: &mut StepContext, point: Point, span: Span) -> Outcome<Cell> {
    let is_floor = |step: &StepContext, cell| step.scope.region.contains(cell) && step.site.owner(cell).is_some();
    let mut cell = step.draws.draw_cell(point);
    // Where the coordinates are ranges, some of what they cover may be rock or taken.
    for _ in 0..if point.x.varies() || point.y.varies() { 100 } else { 0 } {
        if is_floor(step, cell) && !step.site.marks[cell].has_fixed_thing() {
            break;
        }
        cell = step.draws.draw_cell(point);
    }
    if !step.scope.region.contains(cell) {
        return Err(rules::outside_active_region(span, step.scope.region).into());
    }
    if let Some(room) = step.scope.room.filter(|&room| step.site.owner(cell) != Some(room)) {
        let title = format!("{cell} is not in {}, which this `EachRoom` is filling", step.site.room(room));
        return Err(Mistake::new(span, title).help("put the step before or after the `EachRoom`").into());
    }
    if !is_floor(step, cell) {
        let nearest = step.site.dungeon.layout.floor().min_by_key(|floor| floor.distance_squared(cell));
        let help = nearest.map_or("build a room there first".to_owned(), |floor| {
            format!("the nearest floor is {floor}; `In(\"room\")` finds a cell on every seed")
        });
        return Err(Cause::NoCell.at(Mistake::new(span, format!("{cell} is rock, not floor")).help(help)));
    }
    Ok(cell)
}
