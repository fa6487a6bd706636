//! The names of rooms, neighborhoods and locks: every one that is used must be given somewhere.

use std::collections::{BTreeMap, BTreeSet};

use super::Reader;
use super::numbers::{Bounds, amount};
use crate::dungeon::LockId;
use crate::level::limits::MAX_STEPS;
use crate::level::rules;
use crate::level::steps::{Name, RoomRef, split_room_name};
use crate::level::syntax::{Node, Value};
use crate::source::{Mistake, Span, closest, did_you_mean};

#[derive(Default)]
pub(super) struct Names {
    rooms: BTreeSet<String>,
    rooms_used: Vec<Name>,
    neighborhoods: BTreeSet<String>,
    neighborhoods_used: Vec<Name>,
    /// The locks of doors, and whether a gate brings what opens them.
    locks: BTreeMap<String, (Span, bool)>,
    locks_opened: Vec<Name>,
}

impl Names {
    pub fn has_neighborhoods(&self) -> bool {
        !self.neighborhoods.is_empty()
    }

    pub fn is_gate_lock(&self, name: &str) -> bool {
        self.locks.get(name).is_some_and(|&(_, of_a_gate)| of_a_gate)
    }

    pub fn use_neighborhood(&mut self, name: &Name) {
        self.neighborhoods_used.push(name.clone());
    }

    pub fn open_lock(&mut self, name: &Name) {
        self.locks_opened.push(name.clone());
    }

    pub fn check(&self, mistakes: &mut Vec<Mistake>) {
        let mut need = |noun: &str, text: &str, span: Span, given: &BTreeSet<String>| {
            if !given.contains(text) && !Mistake::are_plenty(mistakes) {
                mistakes.push(rules::unknown(noun, text, span, given.iter().map(String::as_str)));
            }
        };
        for name in &self.rooms_used {
            let (neighborhood, room) = split_room_name(&name.text);
            if let Some(neighborhood) = neighborhood {
                need("neighborhood", neighborhood, name.span, &self.neighborhoods);
            }
            need("room", room, name.span, &self.rooms);
        }
        for name in &self.neighborhoods_used {
            need("neighborhood", &name.text, name.span, &self.neighborhoods);
        }
        self.check_locks(mistakes);
    }

    fn check_locks(&self, mistakes: &mut Vec<Mistake>) {
        let doors = || self.locks.keys().map(String::as_str);
        let mut opened = BTreeSet::new();
        for name in &self.locks_opened {
            if self.locks.contains_key(&name.text) {
                opened.insert(name.text.as_str());
            } else if !Mistake::are_plenty(mistakes) {
                let help = match self.locks.is_empty() {
                    true => format!("give a `Passage` or a `Path` the field `lock: \"{}\"`", name.text),
                    false => did_you_mean(&name.text, doors()),
                };
                mistakes.push(Mistake::new(name.span, format!("no door has a lock called {name}")).help(help));
                opened.extend(closest(&name.text, doors()));
            }
        }
        for (lock, &(span, of_a_gate)) in &self.locks {
            if !of_a_gate && !opened.contains(lock.as_str()) {
                mistakes.push(rules::nothing_opens(lock, span));
            }
        }
    }
}

impl Reader<'_> {
    fn new_name(&mut self, node: &Node) -> Option<Name> {
        let name = self.name(node)?;
        if name.text.contains('/') {
            let help = "`/` joins the name of a neighborhood to that of a room in it";
            return self.refuse(Mistake::new(node.span, "a name can't hold a `/`").help(help));
        }
        Some(name)
    }

    pub(super) fn new_room_name(&mut self, node: &Node) -> Option<Name> {
        self.new_name(node).inspect(|name| _ = self.names.rooms.insert(name.text.clone()))
    }

    pub(super) fn new_neighborhood_name(&mut self, node: &Node) -> Option<Name> {
        self.new_name(node).inspect(|name| _ = self.names.neighborhoods.insert(name.text.clone()))
    }

    pub(super) fn new_lock(&mut self, name: &str, span: Span, of_a_gate: bool) {
        let locks = &mut self.names.locks;
        let is_new = !locks.contains_key(name);
        locks.entry(name.to_owned()).or_insert((span, false)).1 |= of_a_gate;
        if is_new && locks.len() == LockId::LIMIT + 1 {
            self.report(rules::too_many_locks(span));
        }
    }

    pub(super) fn room(&mut self, node: &Node) -> Option<RoomRef> {
        match node.value {
            Value::Number => self.numbered_room(self.source.slice(node.span), node.span),
            _ => self.name(node).map(|name| self.named_room(name)),
        }
    }

    pub(super) fn named_room(&mut self, name: Name) -> RoomRef {
        self.names.rooms_used.push(name.clone());
        RoomRef::Named(name)
    }

    pub(super) fn numbered_room(&mut self, written: &str, span: Span) -> Option<RoomRef> {
        match amount(written, span, "room", Bounds::size(MAX_STEPS)) {
            Ok(number) if !number.varies() => Some(RoomRef::Numbered(number.min, span)),
            Ok(_) => self.refuse(Mistake::new(span, "a room has one number, not a range")),
            Err(mistake) => self.refuse(mistake.help("rooms are numbered from 1, in the order of their `Room` steps")),
        }
    }
}
