//! The `Passage`, `NoPassage` and `Passages` steps.

use rand::seq::IndexedRandom;

use super::failure::{Cause, Outcome};
use super::job::Job;
use super::site::{Contact, Decision};
use crate::dungeon::{Door, Passage, RoomId};
use crate::grid::Cell;
use crate::level::rules;
use crate::level::steps::{Link, RoomRef, Spot};
use crate::source::Mistake;

/// What a new passage is to be like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fitting {
    pub one_way: bool,
    pub door: Option<Door>,
    pub is_shortcut: bool,
}

impl Job<'_> {
    pub fn passage(&mut self, link: &Link) -> Outcome<String> {
        let [from, to] = self.ends_of(link)?;
        let Some(contact) = self.choose_contact(from, to, Spot::Natural, |_| true) else {
            let (title, help) = match self.site.notes[from.index()].touching.contains(&to) {
                true => (
                    "touch only where no passage may go",
                    "mark a `doorway` there, or move the fixed thing that blocks it",
                ),
                false => ("don't touch", "use `Path`, or build one with `touching:` the other"),
            };
            return Err(
                Cause::NoRoute.at(Mistake::new(self.span, format!("{} and {} {title}", link.from, link.to)).help(help))
            );
        };
        let fitting = self.fitting_of(link)?;
        self.open(contact, fitting)?;
        Ok(format!("a passage from {} to {}", link.from, link.to))
    }

    pub fn no_passage(&mut self, first: &RoomRef, second: &RoomRef) -> Outcome<String> {
        let [firsts, seconds] = self.undecided(first, second)?;
        for (&a, &b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
            self.site.decide(a, b, Decision { span: self.span, passage: None });
        }
        Ok(format!("no passage between {first} and {second}"))
    }

    /// Gives a passage to each touching pair with no decision yet, and tells how many that made.
    pub fn passages(&mut self, spot: Spot, door_percent: u32) -> Outcome<usize> {
        let mut made = 0;
        for room in self.rooms() {
            made += self.passages_of(room, spot, door_percent)?;
        }
        Ok(made)
    }

    pub fn passages_of(&mut self, room: RoomId, spot: Spot, door_percent: u32) -> Outcome<usize> {
        let region = self.scope.region;
        let mut made = 0;
        for index in 0..self.site.notes[room.index()].touching.len() {
            let other = self.site.notes[room.index()].touching[index];
            self.tools.effort.spend(10);
            let is_inside = |contact: &Contact| region.contains(contact.from) && region.contains(contact.to);
            if let Some(contact) =
                self.site.is_undecided(room, other).then(|| self.choose_contact(room, other, spot, is_inside)).flatten()
            {
                let fitting = self.maybe_a_door(door_percent);
                self.open(contact, fitting)?;
                made += 1;
            }
        }
        Ok(made)
    }

    pub fn maybe_a_door(&mut self, percent: u32) -> Fitting {
        Fitting { door: self.chance(percent).then_some(Door::Closed), ..Fitting::default() }
    }

    /// Two different rooms, or paths, about which nothing is decided.
    fn undecided(&self, from: &RoomRef, to: &RoomRef) -> Outcome<[Vec<RoomId>; 2]> {
        let (firsts, seconds) = (self.site.resolve(from, self.scope)?, self.site.resolve(to, self.scope)?);
        if firsts == seconds {
            return Err(rules::same_room(to).into());
        }
        match firsts.iter().flat_map(|&a| seconds.iter().filter_map(move |&b| self.site.decision(a, b))).next() {
            Some(earlier) => Err(rules::decided(from, to, self.span, earlier.span).into()),
            None => Ok([firsts.to_vec(), seconds.to_vec()]),
        }
    }

    /// The two rooms that a `Path` or a `Passage` may join.
    pub fn ends_of(&self, link: &Link) -> Outcome<[RoomId; 2]> {
        let [firsts, seconds] = self.undecided(&link.from, &link.to)?;
        // Of a path in several stretches, take one that touches the other room, if any does.
        let pairs = || firsts.iter().flat_map(|&from| seconds.iter().map(move |&to| [from, to]));
        let [from, to] = pairs()
            .find(|&[from, to]| self.site.contacts(from, to).next().is_some())
            .unwrap_or([firsts[0], seconds[0]]);
        for (id, name) in [(from, &link.from), (to, &link.to)] {
            self.require_unsealed(id, name)?;
        }
        if self.site.room(from).neighborhood != self.site.room(to).neighborhood {
            return Err(rules::across_neighborhoods(&link.from, &link.to, self.span).into());
        }
        Ok([from, to])
    }

    pub fn require_unsealed(&self, id: RoomId, name: &RoomRef) -> Outcome {
        let room = self.site.room(id);
        if room.is_sealed() {
            let mistake =
                Mistake::new(name.span(), format!("{name} is a sealed path, which never gets another passage"));
            return Err(mistake.related(room.span, "sealed here").into());
        }
        Ok(())
    }

    pub fn fitting_of(&mut self, link: &Link) -> Outcome<Fitting> {
        let lock = link.lock.as_ref().map(|name| self.site.lock(&name.text, name.span)).transpose()?;
        Ok(Fitting { one_way: link.one_way, door: lock.map(Door::Locked).or(link.door), is_shortcut: link.is_shortcut })
    }

    /// Things placed at random have no say in this, so that adding one moves no passage.
    pub fn choose_contact(
        &mut self,
        from: RoomId,
        to: RoomId,
        spot: Spot,
        allowed: impl Fn(&Contact) -> bool,
    ) -> Option<Contact> {
        let site = &*self.site;
        self.tools.effort.spend(site.room(from).cells().len());
        let is_nestled =
            |cell: Cell, other| cell.sides().iter().filter(|&&side| site.owner(side) == Some(other)).count() > 1;
        let merit = |contact: &Contact| {
            let is_clear = !site.marks[contact.from].has_fixed_thing && !site.marks[contact.to].has_fixed_thing;
            (is_clear, spot == Spot::Natural && (is_nestled(contact.from, to) || is_nestled(contact.to, from)))
        };
        let mut contacts: Vec<Contact> = site.contacts(from, to).filter(allowed).collect();
        let best = contacts.iter().map(merit).max()?;
        contacts.retain(|contact| merit(contact) == best);
        contacts.choose(self.dice).copied()
    }

    /// Makes a passage, and moves aside what was standing there by chance.
    pub fn open(&mut self, Contact { from, to }: Contact, fitting: Fitting) -> Outcome {
        let Fitting { one_way, door, is_shortcut } = fitting;
        let passage = Passage { from, to, one_way, door, is_shortcut, span: self.span };
        if let Some((a, b)) = self.site.owner(from).zip(self.site.owner(to)) {
            self.site.decide(a, b, Decision { span: self.span, passage: Some(passage) });
        }
        self.clear_doorway(from)?;
        self.clear_doorway(to)
    }
}
