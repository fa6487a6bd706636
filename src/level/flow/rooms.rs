//! Rooms by their names: which are there when a step runs, and which pairs have their way decided.

use super::state::{Claim, Flow, FlowContext, RoomName};
use crate::dungeon::{Question, Questions};
use crate::level::graphs::GraphLink;
use crate::level::parts::Link;
use crate::level::places::{Place, RegionPlan, RoomRef, split_room_name};
use crate::level::rules;
use crate::schema::{Amount, Name};
use crate::source::Span;

impl<'a> Flow<'a, '_> {
    pub(super) fn new_room(&mut self, name: &'a Name, neighborhood: Option<&'a str>) {
        self.claim(Claim::Room(RoomName { room: &name.text, neighborhood }), name.span);
        self.possible_room(name, neighborhood);
    }

    pub(super) fn possible_room(&mut self, name: &'a Name, neighborhood: Option<&'a str>) {
        self.built("room", name);
        self.known.possible.entry(&name.text).or_default().insert(neighborhood);
    }

    pub(super) fn remove(&mut self, room: &'a RoomRef, context: FlowContext<'a>) {
        let removed = self.resolve(room, context);
        let may_be_removed = |name: RoomName| removed.is_none_or(|removed| removed == name);
        self.visits += self.known.certain.len() as u32 / 16;
        let path = removed.and_then(|name| self.known.paths.get(&name).copied());
        self.known.certain.retain(|claim, span| match *claim {
            Claim::Room(name) => !may_be_removed(name),
            Claim::Pair(a, b) => Some(*span) != path && !may_be_removed(a) && !may_be_removed(b),
            Claim::Neighborhood(_) => true,
            Claim::Start | Claim::WayDown => false,
        });
    }

    pub(super) fn place(&mut self, place: &'a Place, span: Span, context: FlowContext<'a>) {
        for part in place.parts() {
            if let Place::In(room) | Place::Avoid(room) | Place::Near(room) = part {
                self.resolve(room, context);
            } else if let Place::At(point) = part {
                let one = Amount::exactly(1);
                self.within(&RegionPlan { corner: *point, width: one, height: one, span }, context);
            }
        }
    }

    pub(super) fn questions(
        &mut self,
        questions: impl Iterator<Item = &'a Question<RoomRef, Name>>,
        context: FlowContext<'a>,
    ) {
        for question in questions {
            if let Question::Cleared(room) = question {
                self.resolve(room, context);
            }
        }
    }

    pub(super) fn graph_link(&mut self, link: &'a GraphLink, context: FlowContext<'a>) {
        if link.is_a_portal {
            self.resolve(&link.link.from, context);
            self.resolve(&link.link.to, context);
        } else {
            self.link(&link.link, link.span, context);
        }
        if let Some(name) = &link.name {
            self.new_room(name, context.neighborhood);
        }
    }

    pub(super) fn link(&mut self, link: &'a Link, span: Span, context: FlowContext<'a>) -> Option<RoomName<'a>> {
        self.questions(link.way.barrier.iter().flat_map(Questions::parts), context);
        self.pair([&link.from, &link.to], span, false, context)
    }

    /// Gives the first room of the pair.
    pub(super) fn pair(
        &mut self,
        [from, to]: [&'a RoomRef; 2],
        span: Span,
        may_be_apart: bool,
        context: FlowContext<'a>,
    ) -> Option<RoomName<'a>> {
        let (first, second) = (self.resolve(from, context), self.resolve(to, context));
        let (first, second) = (first?, second?);
        let claim = Claim::Pair(first.min(second), first.max(second));
        if first == second {
            self.report(rules::same_room(to));
        } else if first.neighborhood != second.neighborhood && !may_be_apart {
            self.report(rules::across_neighborhoods(from, to, span));
        } else if let Some(&earlier) = self.known.certain.get(&claim) {
            self.report(rules::decided(from, to, span, earlier));
        } else {
            self.claim(claim, span);
        }
        Some(first)
    }

    /// The room that is meant, where that is the same on every seed.
    pub(super) fn resolve(&mut self, room: &'a RoomRef, context: FlowContext<'a>) -> Option<RoomName<'a>> {
        let RoomRef::Named(name) = room else { return None };
        let (qualifier, room) =
            split_room_name(&name.text, self.known.possible.contains_key(&*name.text) || !self.plan.is_staged);
        let Some(homes) = self.known.possible.get(room) else {
            if !context.in_loop {
                self.known.wanted.entry(("room", room)).or_insert(name);
            }
            return None;
        };
        let neighborhood = qualifier.or(context.neighborhood);
        let is_certain = |neighborhood| self.known.certain.contains_key(&Claim::Room(RoomName { room, neighborhood }));
        let mistake = if homes.contains(&neighborhood) {
            return Some(RoomName { room, neighborhood });
        } else if qualifier.is_some() {
            (!context.in_loop).then(|| rules::not_built("room", name))?
        } else if homes.len() == 1 {
            return homes.first().map(|&neighborhood| RoomName { room, neighborhood });
        } else {
            (homes.iter().filter(|&&home| is_certain(home)).count() > 1)
                .then(|| rules::ambiguous(name, homes.iter().flatten().copied()))?
        };
        self.report(mistake);
        None
    }
}
