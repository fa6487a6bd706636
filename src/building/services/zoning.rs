//! Finds regions for the neighborhoods that give only a size, beside those that they have gates with.

use super::draws::Draws;
use crate::building::effort::Effort;
use crate::building::failure::{Cause, Outcome};
use crate::grid::Region;
use crate::level::{Plan, Territory};
use crate::source::Mistake;

const MOST_TRIES: usize = 200;
/// So many arrangements that fit are compared.
const MOST_COMPARED: usize = 4;
/// Of the cost of a place, in steps, so that seeds differ.
const JITTER: usize = 8;

/// Every neighborhood's region. All are placed at once, so that the first leave space for the last.
pub(crate) fn zone(plan: &Plan, draws: &mut Draws, effort: &mut Effort) -> Outcome<Vec<Territory>> {
    let (fixed, sized): (Vec<Territory>, Vec<Territory>) =
        plan.territories.iter().cloned().partition(|territory| territory.size.is_none());
    let (mut found, mut unplaced) = (Vec::new(), None);
    for tried in 0..MOST_TRIES {
        if sized.is_empty() || found.len() == MOST_COMPARED || !effort.allows_a_retry() {
            break;
        }
        let (mut placed, mut waiting) = (fixed.clone(), sized.clone());
        while !waiting.is_empty() {
            let next =
                waiting.iter().position(|one| placed.iter().any(|other| have_a_gate(plan, one, other))).unwrap_or(0);
            let Some(region) = place(plan, &waiting[next], &placed, tried, draws, effort) else {
                unplaced = Some(waiting[next].clone());
                break;
            };
            placed.push(Territory { region, ..waiting.remove(next) });
        }
        found.extend(waiting.is_empty().then_some(placed));
    }
    let cost = |all: &Vec<Territory>| all.iter().map(|one| remoteness(plan, one, one.region, all, false)).sum::<u32>();
    match (found.into_iter().min_by_key(cost), unplaced) {
        (Some(all), _) => Ok(centred(plan, all)),
        (None, None) => Ok(plan.territories.clone()),
        (None, Some(Territory { name, span, .. })) => {
            let mistake = Mistake::new(span, format!("no space for the neighborhood `{name}` beside the others"));
            Err(Cause::NoSpace.at(mistake.help("make them smaller, or give the level a larger `size`")))
        }
    }
}

fn have_a_gate(plan: &Plan, one: &Territory, other: &Territory) -> bool {
    plan.gate_ends.iter().any(|end| end.neighborhood == one.name && end.other == other.name)
}

/// How long its gates would be from there: what lies between the regions, and what they lack of a whole shared side.
fn remoteness(plan: &Plan, one: &Territory, region: Region, placed: &[Territory], or_any: bool) -> u32 {
    let to = |other: &Territory| {
        let shared = region.grown(1).overlap(other.region).map_or(0, |shared| shared.area() as u32);
        let side =
            [region, other.region].map(|region| region.width.min(region.height) as u32).into_iter().min().unwrap_or(0);
        4 * region.gap_to(other.region) + side.saturating_sub(shared)
    };
    let gates = placed.iter().filter(|other| have_a_gate(plan, one, other)).map(to).reduce(|sum, each| sum + each);
    gates.or_else(|| placed.iter().map(to).min().filter(|_| or_any)).unwrap_or(0)
}

/// It lies flush with an edge of its bounds or of another region. Later tries take its least size.
fn place(
    plan: &Plan,
    one: &Territory,
    placed: &[Territory],
    tried: usize,
    draws: &mut Draws,
    effort: &mut Effort,
) -> Option<Region> {
    let size = one.size?;
    let [width, height] = [size.width, size.height]
        .map(|side| if tried < MOST_TRIES / 2 { draws.draw(side) } else { *side.at_depth(draws.depth).start() } as i32);
    let starts = |span: fn(Region) -> [i32; 2], length: i32| {
        let spans = placed.iter().map(|other| other.region).chain([one.region]).map(span);
        let mut starts: Vec<i32> =
            spans.flat_map(|[from, to]| [from, to, from - length, to - length, (from + to - length) / 2]).collect();
        starts.sort_unstable();
        starts.dedup();
        starts
    };
    let (xs, ys) =
        (starts(|region| [region.x, region.right()], width), starts(|region| [region.y, region.bottom()], height));
    effort.spend(xs.len() * ys.len() * (1 + placed.len()));
    // Two of one name are in different branches, so they may share their ground.
    let is_free = |region: &Region| {
        one.region.encloses(*region)
            && placed.iter().all(|other| other.name == one.name || other.region.overlap(*region).is_none())
    };
    let regions = xs.iter().flat_map(|&x| ys.iter().map(move |&y| Region::new(x, y, width, height))).filter(is_free);
    regions.min_by_key(|&region| remoteness(plan, one, region, placed, true) + draws.pick(JITTER + tried) as u32)
}

fn centred(plan: &Plan, mut all: Vec<Territory>) -> Vec<Territory> {
    if plan.territories.iter().all(|territory| territory.size.is_some() && territory.region == plan.map) {
        let whole = all.iter().map(|territory| territory.region).reduce(Region::union).unwrap_or(plan.map);
        for Territory { region, .. } in &mut all {
            region.x += (plan.map.width - whole.width) / 2 - whole.x;
            region.y += (plan.map.height - whole.height) / 2 - whole.y;
        }
    }
    all
}
