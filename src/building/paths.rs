//! The `Path` step, and turning a route into hallways.

use super::failure::{Cause, Outcome};
use super::job::Job;
use super::passages::Fitting;
use super::route::{HallCrossing, Request};
use super::site::{Contact, Decision, Scope};
use crate::dungeon::{NeighborhoodId, Room, RoomForm, RoomId};
use crate::grid::Cell;
use crate::level::steps::{PathPlan, Spot};
use crate::source::Mistake;

pub(super) struct Hallway<'a> {
    pub form: RoomForm,
    pub name: Option<&'a str>,
    pub neighborhood: Option<NeighborhoodId>,
    pub first: Fitting,
    pub last: Fitting,
}

impl Job<'_> {
    pub fn path(&mut self, plan: &PathPlan) -> Outcome<String> {
        let link = &plan.link;
        let [from, to] = self.ends_of(link)?;
        let neighborhood = self.site.room(from).neighborhood;
        let first = self.fitting_of(link)?;
        let stretches = if let Some(contact) = self.choose_contact(from, to, Spot::Natural, |_| true) {
            self.open(contact, first)?;
            Vec::new()
        } else {
            let crossing = if plan.sealed {
                HallCrossing::Never
            } else {
                HallCrossing::Halls { needs_own_passage: first != Fitting::default() }
            };
            let toward = &[self.site.room(to).bounds()];
            let route = self.scope_in(neighborhood).and_then(|scope| {
                let goal = |room| (room == to).then_some(0);
                self.route(&Request {
                    from: &[(from, 0)],
                    to: &goal,
                    toward,
                    region: scope.region,
                    forbidden: &|_| false,
                    is_sealed: plan.sealed,
                    style: plan.style,
                    crossing,
                })
            });
            let route = route.ok_or_else(|| {
                let (obstacles, help) = match plan.sealed {
                    true => (
                        "rooms, hallways or reserved rock",
                        "a sealed path crosses nothing: build it before other paths, or leave more space",
                    ),
                    false => (
                        "rooms, sealed paths or reserved rock",
                        "leave more space around them, or build this path earlier",
                    ),
                };
                let title = format!(
                    "no route from {} to {} {}: {obstacles} lie across every way",
                    link.from,
                    link.to,
                    self.where_in_words()
                );
                Cause::NoRoute.at(Mistake::new(self.span, title).help(help))
            })?;
            self.site.decide(from, to, Decision { span: self.span, passage: None });
            let form = if plan.sealed { RoomForm::SealedHall } else { RoomForm::Hall };
            let name = plan.name.as_ref().map(|name| name.text.as_str());
            self.lay(&route, Hallway { form, name, neighborhood, first, last: Fitting::default() })?
        };
        if let Some(name) = &plan.name {
            self.site.name_rooms(name, neighborhood, stretches)?;
        }
        Ok(format!("a path from {} to {}", link.from, link.to))
    }

    /// The part of the active region in which that neighborhood's hallways may run.
    pub fn scope_in(&self, neighborhood: Option<NeighborhoodId>) -> Option<Scope> {
        let region = neighborhood.map_or(self.plan.map, |id| self.site.dungeon.neighborhood(id).region);
        Some(Scope { region: region.overlap(self.scope.region)?, neighborhood })
    }

    /// Digs a route. Where it crosses other hallways it falls into stretches, each a room with a passage at both ends.
    pub fn lay(&mut self, route: &[Cell], hallway: Hallway) -> Outcome<Vec<RoomId>> {
        struct Stretch<'a> {
            cells: &'a [Cell],
            owner: Option<RoomId>,
            way_in: Option<Contact>,
        }
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut previous = None;
        for cells in route.chunk_by(|&a, &b| self.site.owner(a) == self.site.owner(b)) {
            let owner = self.site.owner(cells[0]);
            let way_in = previous.replace(cells[cells.len() - 1]).map(|from| Contact { from, to: cells[0] });
            // A hallway met twice is followed instead, since a pair of rooms gets only one passage.
            match stretches.iter().position(|earlier| owner.is_some() && earlier.owner == owner) {
                Some(earlier) => stretches.truncate(earlier + 1),
                None => stretches.push(Stretch { cells, owner, way_in }),
            }
        }

        let mut dug = Vec::new();
        for stretch in stretches.iter().filter(|stretch| stretch.owner.is_none()) {
            let mut room = Room::new(hallway.form, stretch.cells.to_vec(), self.span);
            room.name = hallway.name.filter(|_| dug.is_empty()).map(str::to_owned);
            room.neighborhood = hallway.neighborhood;
            dug.push(self.site.add_room(room));
        }
        let contacts: Vec<Contact> = stretches.iter().filter_map(|stretch| stretch.way_in).collect();
        for (index, &contact) in contacts.iter().enumerate() {
            let fitting = match index {
                0 => hallway.first,
                _ if index + 1 == contacts.len() => hallway.last,
                _ => Fitting::default(),
            };
            let rooms = self.site.owner(contact.from).zip(self.site.owner(contact.to));
            if rooms.is_some_and(|(a, b)| self.site.decision(a, b).is_none()) {
                self.open(contact, fitting)?;
            }
        }
        Ok(dug)
    }
}
