//! The `Terrain` step.

use std::collections::BTreeSet;

use rand::Rng;

use super::context::StepContext;
use super::{choices, contents};
use crate::building::anchors::Anchor;
use crate::building::failure::Outcome;
use crate::building::marks::Tenure;
use crate::building::services::offers::Offer;
use crate::building::services::patches::Patches;
use crate::building::services::{ground, joining, offers, placing};
use crate::building::site::{Scope, Site};
use crate::catalog::Surface;
use crate::dungeon::{Laying, Questions, Room};
use crate::grid::{Cell, Direction};
use crate::level::places::{Liking, Place};
use crate::level::steps::TerrainPlan;
use crate::random::Stream;
use crate::schema::Amount;
use crate::source::counted;

const LESS_TERRAIN: &str = "lay less terrain";

pub(crate) fn lay_terrain(step: &mut StepContext, plan: &TerrainPlan) -> Outcome<String> {
    let laying = Laying { kind: plan.kind.clone(), span: step.span };
    let test = plan
        .when
        .as_ref()
        .map(|asked| {
            joining::add_test(
                step.site,
                step.scope,
                step.span,
                &Questions { forth: asked.clone(), back: asked.clone() },
            )
        })
        .transpose()?;
    let mut patches = Patches::new(laying, test, Stream::new(step.draws.dice.next_u64()));
    match plan.share {
        Some(share) => lay_shares(step, plan, share, &mut patches)?,
        None => lay_cells(step, plan, &mut patches)?,
    }
    if test.is_none() && plan.cells.or(plan.share).is_some() {
        ground::lay_shore(step.site, &patches.cells, &patches.laying, patches.noise);
    }
    let when = test.map(|test| format!(", while {}", step.site.dungeon.terrain_test(test))).unwrap_or_default();
    Ok(format!("{} of {}{when}", counted(patches.cells.len(), "cell"), plan.kind.name))
}

/// What finds no place is left out.
fn lay_shares(step: &mut StepContext, plan: &TerrainPlan, share: Amount, patches: &mut Patches) -> Outcome {
    for room in choices::each_room(step, &plan.place)? {
        let scope = Scope { room: Some(room), ..step.scope };
        let mut offer =
            offers::offer_for(step.site, step.plan, scope, &mut step.draws, step.effort, &Place::Anywhere, None)?;
        let mut left =
            (step.site.room(room).cells_in(scope.region).count() * step.draws.draw(share) as usize + 50) / 100;
        patches.begin_anew();
        for count in (1..=step.draws.draw(plan.patches) as usize).rev() {
            let size = left / count;
            patches.lay_one(step.site, scope, &mut step.draws, step.effort, &mut offer, size);
            left -= size;
        }
        step.require_effort(step.span, LESS_TERRAIN)?;
    }
    Ok(())
}

fn lay_cells(step: &mut StepContext, plan: &TerrainPlan, patches: &mut Patches) -> Outcome {
    let mut offer =
        offers::offer_for(step.site, step.plan, step.scope, &mut step.draws, step.effort, &plan.place, None)?;
    for _ in 0..step.draws.draw(plan.patches) {
        let size = plan.cells.map(|cells| step.draws.draw(cells) as usize);
        let is_a_gap =
            |site: &Site, cell: Cell| plan.kind.spans && site.marks[cell].is_impassable() && !site.marks[cell].wavers();
        let origin = match plan.place {
            Place::At(point) => Some(contents::floor_at(step, point, step.span)?),
            _ if plan.kind.spans => {
                offers::take_cell(step.site, step.scope, &mut step.draws, step.effort, &mut offer, false, is_a_gap)
            }
            Place::Anywhere
            | Place::In(_)
            | Place::Avoid(_)
            | Place::Farthest
            | Place::DeadEnd
            | Place::Middle
            | Place::Unguarded
            | Place::Tagged(_)
            | Place::Near(_)
            | Place::Not(_)
            | Place::All(_)
            | Place::Any(_) => None,
        };
        let missing = match (origin, size) {
            (Some(origin), _) => {
                placing::require_public(step.site, origin, step.span)?;
                let cells = cells_around(step, patches, origin, size);
                let missing = size.unwrap_or(0).saturating_sub(cells.len());
                fix_terrain(step, patches, cells, Tenure::Fixed)?;
                missing
            }
            (None, Some(size)) => {
                patches.lay_one(step.site, step.scope, &mut step.draws, step.effort, &mut offer, size)
            }
            (None, None) => {
                let cells = whole_place(step, patches, &plan.place, &mut offer);
                let missing = usize::from(cells.is_empty());
                fix_terrain(step, patches, cells, Tenure::Open)?;
                missing
            }
        };
        step.require_effort(step.span, LESS_TERRAIN)?;
        if missing > 0 {
            let (name, laid) = (&plan.kind.name, patches.cells.len());
            let what = if size.is_none() || laid == 0 {
                format!("the {name}")
            } else {
                format!("all {} of {name}: only {laid} fit", counted(laid + missing, "cell"))
            };
            let mut failure = offers::no_cell(step.site, step.plan, step.scope, &what, &plan.place, &offer, step.span);
            if laid > 0 {
                *failure.mistake = failure
                    .mistake
                    .help("ask for fewer cells, make the rooms larger, or leave out `cells` to cover all of the place");
            }
            return Err(failure);
        }
    }
    Ok(())
}

/// Whether terrain that the level has fixed may go on a cell. Loose things make way for it.
fn may_fix(site: &Site, patches: &Patches, cell: Cell) -> bool {
    let (marks, kind) = (site.marks[cell], &patches.laying.kind);
    let has_a_fixed_start = site.dungeon.start == Some(cell) && matches!(site.start, Some((_, Anchor::Fixed)));
    match patches.test {
        Some(_) => !(marks.has_obstacle() && marks.has_fixed_thing() || site.dungeon.ice.contains(&cell)),
        None => kind.surface == Surface::Firm || !marks.has_fixed_thing() && !has_a_fixed_start,
    }
}

/// The same on every seed: the cells of the origin's room that are nearest to it. A bridge first crosses its gap.
fn cells_around(step: &mut StepContext, patches: &Patches, origin: Cell, size: Option<usize>) -> Vec<Cell> {
    let site = &*step.site;
    let crossing = if patches.laying.kind.spans { crossing(site, origin) } else { Vec::new() };
    let room = site.dungeon.layout.room_at(origin).map_or(&[][..], Room::cells);
    let mut cells: Vec<Cell> =
        room.iter().copied().filter(|&cell| step.scope.region.contains(cell) && may_fix(site, patches, cell)).collect();
    let laid: BTreeSet<Cell> = patches.cells.iter().copied().collect();
    cells.retain(|cell| !laid.contains(cell));
    step.effort.spend(20 * laid.len());
    step.effort.spend(20 * room.len());
    cells.sort_unstable_by_key(|&cell| (!crossing.contains(&cell), cell.distance_squared(origin), cell));
    cells.truncate(size.unwrap_or(crossing.len().max(1)));
    cells
}

/// The straight line of impassable cells through one: of the two, that which has ground at both ends, or the shorter.
fn crossing(site: &Site, origin: Cell) -> Vec<Cell> {
    let is_a_gap = |cell: &Cell| site.owner(*cell) == site.owner(origin) && site.marks[*cell].is_impassable();
    let line = |side: Direction| {
        let [forth, back] =
            [side, side.opposite()].map(|side| std::iter::successors(Some(origin), move |cell| Some(cell.step(side))));
        let ends = [forth.clone(), back.clone()].map(|mut cells| cells.find(|cell| !is_a_gap(cell)));
        let cells: Vec<Cell> = forth.take_while(is_a_gap).chain(back.skip(1).take_while(is_a_gap)).collect();
        (ends.into_iter().flatten().filter(|&end| site.owner(end).is_none()).count(), cells.len(), cells)
    };
    line(Direction::East).min(line(Direction::South)).2
}

/// All its rooms; of `Farthest`, `DeadEnd` and `Middle`, only the one that they like best.
fn whole_place(step: &mut StepContext, patches: &Patches, place: &Place, offer: &mut Offer) -> Vec<Cell> {
    let is_one_room = place.liking() != Liking::None;
    let best = is_one_room
        .then(|| offers::take_cell(step.site, step.scope, &mut step.draws, step.effort, offer, false, |_, _| true))
        .flatten();
    let is_meant = |&cell: &Cell| {
        best.is_none_or(|best| step.site.owner(best) == step.site.owner(cell)) && may_fix(step.site, patches, cell)
    };
    offer.allowed.cells(&step.site.dungeon.layout).filter(is_meant).collect()
}

/// The cells must come room by room.
fn fix_terrain(step: &mut StepContext, patches: &mut Patches, cells: Vec<Cell>, tenure: Tenure) -> Outcome {
    step.effort.spend(10 * cells.len());
    let by_room: Vec<&[Cell]> = cells.chunk_by(|&a, &b| step.site.owner(a) == step.site.owner(b)).collect();
    for cells in by_room {
        let Some(room) = step.site.owner(cells[0]) else { continue };
        let lay_all = |site: &mut Site| {
            for &cell in cells {
                match patches.test {
                    Some(test) => ground::lay_while(site, cell, patches.laying.clone(), test),
                    None => ground::lay(site, cell, Some(patches.laying.clone()), tenure),
                }
                if tenure == Tenure::Fixed && patches.test.is_none() && site.marks[cell].is_impassable() {
                    site.marks[cell].set_barred(true);
                }
            }
            ground::mark_islands(site, room);
        };
        if patches.laying.kind.surface == Surface::Firm {
            lay_all(step.site);
        } else {
            placing::rearrange(step.site, step.span, step.effort, room, lay_all)?;
        }
    }
    patches.cells.extend(cells);
    Ok(())
}
