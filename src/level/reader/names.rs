//! The names of rooms, neighborhoods and locks: every one that is used must be given somewhere.

use std::collections::{BTreeMap, BTreeSet};

use crate::dungeon::LockId;
use crate::level::places::{RoomRef, split_room_name};
use crate::level::rules;
use crate::schema::Name;
use crate::source::{Mistake, Span, closest, did_you_mean};

/// Each sort has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameSort {
    Room,
    Lock,
    Signal,
}

struct DoorLock {
    /// Where it is first given.
    span: Span,
    /// A gate brings what opens its lock, so no step needs to.
    of_a_gate: bool,
}

#[derive(Default)]
pub(super) struct Names {
    rooms: BTreeSet<String>,
    rooms_used: Vec<Name>,
    neighborhoods: BTreeSet<String>,
    neighborhoods_used: Vec<Name>,
    locks: BTreeMap<String, DoorLock>,
    locks_opened: Vec<Name>,
    locks_asked_about: Vec<Name>,
    /// Those that have a switch.
    signals: BTreeSet<String>,
    signals_asked_about: Vec<Name>,
    tags: BTreeSet<String>,
    tags_used: Vec<Name>,
    /// The locks that count toward the limit. Those of named templates don't, since a seed may build only a few.
    lock_count: usize,
}

impl Names {
    pub fn has_neighborhoods(&self) -> bool {
        !self.neighborhoods.is_empty()
    }

    pub fn is_gate_lock(&self, name: &str) -> bool {
        self.locks.get(name).is_some_and(|lock| lock.of_a_gate)
    }

    pub fn give_room(&mut self, name: &Name) {
        self.rooms.insert(name.text.clone());
    }

    pub fn give_neighborhood(&mut self, name: &Name) {
        self.neighborhoods.insert(name.text.clone());
    }

    pub fn give_lock(&mut self, name: &str, span: Span, of_a_gate: bool) -> Result<(), Mistake> {
        let is_new = !self.locks.contains_key(name);
        self.locks.entry(name.to_owned()).or_insert(DoorLock { span, of_a_gate }).of_a_gate |= of_a_gate;
        let counts = is_new && !name.contains('/');
        self.lock_count += usize::from(counts);
        if counts && self.lock_count == LockId::LIMIT + 1 { Err(rules::too_many_locks(span)) } else { Ok(()) }
    }

    pub fn give_tag(&mut self, tag: &str) {
        self.tags.insert(tag.to_owned());
    }

    pub fn use_tag(&mut self, tag: &Name) {
        self.tags_used.push(tag.clone());
    }

    pub fn use_room(&mut self, name: Name) -> RoomRef {
        self.rooms_used.push(name.clone());
        RoomRef::Named(name)
    }

    pub fn use_neighborhood(&mut self, name: &Name) {
        self.neighborhoods_used.push(name.clone());
    }

    pub fn open_lock(&mut self, name: &Name) {
        self.locks_opened.push(name.clone());
    }

    pub fn ask_about_lock(&mut self, name: &Name) {
        self.locks_asked_about.push(name.clone());
    }

    pub fn give_signal(&mut self, name: &Name) {
        self.signals.insert(name.text.clone());
    }

    pub fn ask_about_signal(&mut self, name: &Name) {
        self.signals_asked_about.push(name.clone());
    }

    pub fn check(&self, mistakes: &mut Vec<Mistake>) {
        let mut need = |noun: &str, text: &str, span: Span, given: &BTreeSet<String>| {
            if !given.contains(text) && !Mistake::are_plenty(mistakes) {
                mistakes.push(rules::unknown(noun, text, span, given.iter().map(String::as_str)));
            }
        };
        for name in &self.rooms_used {
            let is_of_a_use = |first: &str| !self.neighborhoods.contains(first) && self.rooms.contains(first);
            let is_whole = self.rooms.contains(&name.text) || name.text.split('/').next().is_some_and(is_of_a_use);
            let (neighborhood, room) = split_room_name(&name.text, is_whole);
            if let Some(neighborhood) = neighborhood {
                need("neighborhood", neighborhood, name.span, &self.neighborhoods);
            }
            need("room", room, name.span, &self.rooms);
        }
        for tag in &self.tags_used {
            need("tag", &tag.text, tag.span, &self.tags);
        }
        for name in &self.neighborhoods_used {
            need("neighborhood", &name.text, name.span, &self.neighborhoods);
        }
        let locks = self.locks.keys().cloned().collect();
        for name in &self.locks_asked_about {
            need("lock", &name.text, name.span, &locks);
        }
        for name in self.signals_asked_about.iter().filter(|name| !self.signals.contains(&name.text)) {
            if Mistake::are_plenty(mistakes) {
                break;
            }
            let help = match closest(&name.text, self.signals.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("add `Switch(signal: \"{}\")`", name.text),
            };
            mistakes.push(Mistake::new(name.span, format!("no switch flips a signal called {name}")).help(help));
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
        for (lock, &DoorLock { span, of_a_gate }) in &self.locks {
            if !of_a_gate && !opened.contains(lock.as_str()) {
                mistakes.push(rules::nothing_opens(lock, span));
            }
        }
    }
}
