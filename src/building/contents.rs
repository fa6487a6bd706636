//! The steps that place things and the start.

use rand::seq::SliceRandom;

use super::failure::{Cause, Outcome};
use super::job::Job;
use super::offers::Offer;
use super::placing::Mooring;
use super::site::{Scope, Site};
use crate::dungeon::{Nature, NeighborhoodId, RolledKind};
use crate::grid::Cell;
use crate::level::rules;
use crate::level::steps::{ContentsPlan, Place, Point, REWARDS_OFFERED, Share, ThingPlan};
use crate::source::{Mistake, Span, listed};

impl Job<'_> {
    pub fn contents(&mut self, plan: &ContentsPlan) -> Outcome<String> {
        let first_new = self.site.dungeon.things.len();
        let mut summary = Vec::new();
        for batch in &plan.batches {
            let count = self.draw(batch.count);
            for (thing, count) in self.draw_entries(&batch.things, count) {
                let Some(thing) = thing else { continue };
                self.batch(thing, &batch.place, count)?;
                let kind = thing.nature.kind();
                summary.push(if count == 1 { kind.to_owned() } else { format!("{count} {kind}") });
            }
        }
        // Dealt after placing, so that changing the loot moves no decor.
        let decor = self.site.dungeon.things.len() - first_new;
        let (loots, pains) = (self.deal("loot", &plan.loot, decor)?, self.deal("pain", &plan.pain, decor)?);
        for (index, thing) in self.site.dungeon.things[first_new..].iter_mut().enumerate() {
            if let Nature::Decor { loot, pain, .. } = &mut thing.nature {
                *loot = loots.get(index).cloned().unwrap_or(loot.take());
                *pain = pains.get(index).cloned().unwrap_or(pain.take());
            }
        }
        Ok(if summary.is_empty() { "nothing".to_owned() } else { listed(&summary) })
    }

    /// One hand for each piece of decor, shuffled; none at all if there is nothing to deal.
    fn deal(&mut self, noun: &str, shares: &[Share], decor: usize) -> Outcome<Vec<Option<RolledKind>>> {
        let Some(first) = shares.first() else { return Ok(Vec::new()) };
        let counts: Vec<u32> = shares.iter().map(|share| self.draw(share.count)).collect();
        let total = counts.iter().copied().map(u64::from).sum();
        if total > decor as u64 {
            return Err(rules::too_much_to_deal(noun, total, decor as u64, first.span).into());
        }
        let mut hands = Vec::with_capacity(decor);
        for (share, count) in shares.iter().zip(counts) {
            for (effect, times) in self.draw_entries(&share.effects, count) {
                hands.extend(std::iter::repeat_n(Some(effect.clone()), times));
            }
        }
        hands.resize(decor, None);
        hands.shuffle(self.dice);
        Ok(hands)
    }

    fn batch(&mut self, plan: &ThingPlan, place: &Place, count: usize) -> Outcome {
        let ThingPlan { nature, span, .. } = plan;
        if let Place::At(point) = *place {
            for _ in 0..count {
                self.require_effort(*span)?;
                let cell = self.floor_at(point, *span)?;
                let thing = self.thing(plan, cell)?;
                self.fix(thing)?;
            }
            return Ok(());
        }
        let lock = self.thing(plan, Cell::default())?.opens;
        let mut offer = self.offer(place, lock)?;
        for placed in 0..count {
            self.require_effort(*span)?;
            let Some(cell) = self.cell_for(nature, &mut offer) else {
                let what = if count == 1 {
                    format!("the {}", nature.kind())
                } else {
                    format!("all {count} of {}: only {placed} fit", nature.kind())
                };
                return Err(self.no_cell(&what, place, &offer, *span));
            };
            let thing = self.thing(plan, cell)?;
            self.put(thing, offer.leeway.clone());
        }
        Ok(())
    }

    /// Three pedestals near each other, so that the choice can be seen at a glance.
    pub fn reward(&mut self, from: &[RolledKind], place: &Place) -> Outcome<String> {
        let mut loot = from.to_vec();
        loot.shuffle(self.dice);
        let choice = self
            .site
            .dungeon
            .things()
            .filter_map(|thing| match thing.nature {
                Nature::Reward { choice, .. } => Some(choice + 1),
                _ => None,
            })
            .max()
            .unwrap_or(0);
        self.tools.effort.spend(self.site.dungeon.things.len());
        let mut offer = self.offer(place, None)?;
        let mut placed: Vec<Cell> = Vec::new();
        for loot in loot.into_iter().take(REWARDS_OFFERED) {
            let thing = ThingPlan { nature: Nature::Reward { loot, choice }, opens: None, span: self.span };
            if let Some(&first) = placed.first() {
                let rank = |site: &Site, cell: Cell| {
                    let is_crowded = placed.iter().any(|other| other.distance_squared(cell) <= 2);
                    u32::from(site.owner(cell) != site.owner(first)) << 31
                        | u32::from(is_crowded) << 30
                        | cell.distance_squared(first)
                };
                offer = self.ranked(offer.leeway.rooms.to_vec(), rank);
            } else if let Place::At(point) = place {
                let cell = self.floor_at(*point, self.span)?;
                let thing = self.thing(&thing, cell)?;
                self.fix(thing)?;
                placed.push(cell);
                continue;
            }
            let cell = self
                .cell_for(&thing.nature, &mut offer)
                .ok_or_else(|| self.no_cell("the three rewards", place, &offer, self.span))?;
            let thing = self.thing(&thing, cell)?;
            self.put(thing, offer.leeway.clone());
            placed.push(cell);
        }
        Ok("a reward, one of three".to_owned())
    }

    fn require_effort(&self, span: Span) -> Outcome {
        match self.tools.effort.is_spent() {
            true => Err(Cause::Limit
                .at(Mistake::new(span, "this is over the limit of work for one build").help("place fewer things"))),
            false => Ok(()),
        }
    }

    pub fn start(&mut self, place: &Place) -> Outcome<String> {
        if let Place::At(point) = place {
            let cell = self.floor_at(*point, self.span)?;
            self.fix_start(cell, self.span)?;
        } else {
            let offer = match (place, self.site.dungeon.way_down()) {
                (Place::Farthest, Some(way_down)) => {
                    let rooms = self.rooms();
                    self.farthest_from(way_down, self.without_halls(rooms))
                }
                _ => self.offer(place, None)?,
            };
            self.start_on(offer, place)?;
        }
        Ok("Dot's start".to_owned())
    }

    /// In room 1, as near its middle as can be.
    pub fn default_start(&mut self) -> Outcome<String> {
        let Some(first) = self.site.first_room() else {
            let help = "add a step such as `Room(shape: Round(radius: 4))`";
            return Err(Mistake::new(self.span, "this level has no room for Dot to start in").help(help).into());
        };
        let heart = self.site.room(first).heart();
        let offer = self.ranked(vec![first], |_, cell| cell.distance_squared(heart));
        self.start_on(offer, &Place::In(crate::level::steps::RoomRef::Numbered(1, self.span)))?;
        Ok("Dot's start".to_owned())
    }

    fn start_on(&mut self, mut offer: Offer, place: &Place) -> Outcome {
        let cell = self
            .take(&mut offer, false, Site::is_vacant)
            .ok_or_else(|| self.no_cell("Dot's start", place, &offer, self.span))?;
        self.set_start(cell, self.span, Mooring::Loose(offer.leeway))
    }

    /// As far from Dot as can be, in the last neighborhood, and below any one-way passage that has no way back.
    pub fn default_way_down(&mut self) -> Outcome<String> {
        if let Some(last) = self.site.dungeon.neighborhoods.len().checked_sub(1).map(NeighborhoodId) {
            self.scope = Scope { region: self.site.dungeon.neighborhood(last).region, neighborhood: Some(last) };
        }
        let rooms = self.rooms();
        let [_, bottom] = self.top_and_bottom(&rooms);
        let mut offer = self.farthest(self.without_halls(bottom));
        let Some(cell) = self.cell_for(&Nature::WayDown, &mut offer) else {
            return Err(self.no_cell("the Way Down", &Place::Farthest, &offer, self.span));
        };
        let thing = self.thing(&ThingPlan { nature: Nature::WayDown, opens: None, span: self.span }, cell)?;
        self.put(thing, offer.leeway);
        Ok("Way Down".to_owned())
    }

    fn floor_at(&mut self, point: Point, span: Span) -> Outcome<Cell> {
        let is_floor = |job: &Self, cell| job.scope.region.contains(cell) && job.site.owner(cell).is_some();
        let mut cell = self.draw_cell(point);
        // Where the coordinates are ranges, some of what they cover may be rock or taken.
        for _ in 0..if point.x.varies() || point.y.varies() { 100 } else { 0 } {
            if is_floor(self, cell) && !self.site.marks[cell].has_fixed_thing {
                break;
            }
            cell = self.draw_cell(point);
        }
        if !self.scope.region.contains(cell) {
            return Err(rules::outside_active_region(span, self.scope.region).into());
        }
        if !is_floor(self, cell) {
            let nearest = self.site.dungeon.layout.floor().min_by_key(|floor| floor.distance_squared(cell));
            let help = nearest.map_or("build a room there first".to_owned(), |floor| {
                format!("the nearest floor is {floor}; `In(\"room\")` finds a cell on every seed")
            });
            return Err(Cause::NoCell.at(Mistake::new(span, format!("{cell} is rock, not floor")).help(help)));
        }
        Ok(cell)
    }
}
