//! The texts of a legend, such as `"Chest"`, `"start"` or `"door(hidden)"`.

use super::phrase::{Phrase, Term};
use super::state::Reader;
use crate::catalog::{Class, Stratum};
use crate::dungeon::{Door, Nature, Piece};
use crate::level::drawing::Symbol;
use crate::level::parts::{ThingPlan, Way};
use crate::level::places::Place;
use crate::schema::Name;
use crate::source::Mistake;

const LEGEND_WORDS: [&str; 5] = ["start", "way_down", "key", "button", "doorway"];
/// A kind of the catalog that has one of these names wins over the word.
const MECHANISM_WORDS: [&str; 4] = ["small_key", "switch", "block", "plate"];
/// A kind of the catalog that has one of these names wins over the word.
const STRUCTURE_WORDS: [&str; 4] = ["door", "window", "room", "guardian"];
const DOORS: [(&str, Door); 6] = [
    ("open", Door::Open),
    ("closed", Door::Closed),
    ("hidden", Door::Hidden),
    ("bolted", Door::Bolted),
    ("cracked", Door::Cracked),
    ("small_lock", Door::SmallLock),
];

impl Reader<'_> {
    /// Reads what a legend's letter stands for.
    pub(super) fn symbol(&mut self, phrase: Phrase) -> Option<Symbol> {
        let span = phrase.span();
        if let Some(symbol) = self.terrain_symbol(phrase) {
            return Some(symbol);
        }
        if let Some(term) = phrase.term().ok().filter(|term| self.catalog.kind(term.word.text).is_none()) {
            if MECHANISM_WORDS.iter().any(|word| term.is(word)) {
                return self.mechanism_symbol(term);
            } else if STRUCTURE_WORDS.iter().any(|word| term.is(word))
                && self.catalog.terrain.named(term.word.text).is_none()
            {
                return self.structure_symbol(term);
            }
        }
        let Some(term) = phrase.term().ok().filter(|term| LEGEND_WORDS.iter().any(|word| term.is(word))) else {
            let terrain =
                [Stratum::Ground, Stratum::Prop].into_iter().flat_map(|stratum| self.catalog.terrain.names(stratum));
            let words: Vec<&str> = legend_words().chain(terrain).collect();
            return match self.line(
                phrase,
                &[Class::Decor, Class::Monster, Class::Friend, Class::Hazard, Class::Loot, Class::Relic],
                &words,
            )? {
                (thing, None | Some((Place::Anywhere, _))) => Some(Symbol::Thing(thing)),
                (_, Some((_, span))) => {
                    self.refuse(Mistake::new(span, "a legend takes no place: the drawing says where"))
                }
            };
        };
        match term.inside {
            Some(lock) if !lock.text.is_empty() && (term.is("key") || term.is("button")) => {
                let lock = self.open_lock(lock.name());
                let piece = if term.is("key") { Piece::Key } else { Piece::Button };
                Some(Symbol::Thing(ThingPlan::new(Nature::Piece(piece), Some(lock), span)))
            }
            None if term.is("start") => {
                self.claims.sets_start = true;
                Some(Symbol::Start(span))
            }
            None if term.is("doorway") => Some(Symbol::Doorway(None)),
            Some(name) if term.is("doorway") && !name.text.is_empty() => {
                Some(Symbol::Doorway(Some(self.label(name.name())?)))
            }
            None if term.is("way_down") => Some(Symbol::Thing(ThingPlan::new(Nature::WayDown, None, span))),
            _ => {
                let help =
                    "write `start`, `way_down`, `doorway`, or with the name of a lock, `key(brass)` or `button(brass)`";
                self.refuse(malformed(phrase, help))
            }
        }
    }

    /// Reads a word of `MECHANISM_WORDS`.
    fn mechanism_symbol(&mut self, term: Term) -> Option<Symbol> {
        let span = term.whole.span();
        let name = term.inside.filter(|name| !name.text.is_empty()).map(Phrase::name);
        let thing = |nature, opens| Some(Symbol::Thing(ThingPlan::new(nature, opens, span)));
        match (name, term.inside) {
            (Some(lock), _) if term.is("plate") => thing(Nature::Piece(Piece::Plate), Some(self.open_lock(lock))),
            (Some(signal), _) if term.is("switch") => thing(self.switch_for(&signal)?, None),
            (None, None) if term.is("small_key") => thing(Nature::Piece(Piece::SmallKey), None),
            (None, None) if term.is("block") => thing(Nature::Piece(Piece::Block), None),
            _ => {
                let help = "write `small_key`, `block`, or with a name, `switch(red)` or `plate(brass)`";
                self.refuse(malformed(term.whole, help))
            }
        }
    }

    /// Reads a word of `STRUCTURE_WORDS`.
    fn structure_symbol(&mut self, term: Term) -> Option<Symbol> {
        let door = |door, lock| {
            Some(Symbol::Door { way: Way { door, lock, ..Way::default() }, is_outward: door == Some(Door::Bolted) })
        };
        match (term.inside.filter(|inside| !inside.text.is_empty()), term.pair()) {
            (None, _) if term.is("door") => door(Some(Door::Closed), None),
            (None, _) if term.is("window") => door(Some(Door::Window), None),
            (Some(inside), None) if term.is("door") => {
                match DOORS.iter().find(|(word, _)| inside.text.eq_ignore_ascii_case(word)) {
                    Some(&(_, sort)) => door(Some(sort), None),
                    None => door(None, Some(self.lock_of_a_door(inside.name()))),
                }
            }
            (Some(inside), None) if term.is("room") => self.label(inside.name()).map(Symbol::Label),
            (_, Some([monster, lock])) if term.is("guardian") && !lock.text.is_empty() => {
                let opens = Some(self.open_lock(lock.name()));
                let (thing, _) = self.line(monster, &[Class::Monster], &[])?;
                Some(Symbol::Thing(ThingPlan { opens, ..thing }))
            }
            _ => {
                let help =
                    "write `door`, `door(hidden)`, `door(brass)`, `window`, `room(inner)` or `guardian(Ogre, brass)`";
                self.refuse(malformed(term.whole, help))
            }
        }
    }

    fn label(&mut self, name: Name) -> Option<Name> {
        if name.text.contains('/') {
            self.refuse(Mistake::new(name.span, "a name can't hold a `/`"))
        } else {
            Some(self.give_room(name))
        }
    }
}

fn malformed(phrase: Phrase, help: &str) -> Mistake {
    Mistake::new(phrase.span(), format!("`{}` is incomplete or has too much", phrase.text)).help(help)
}

/// All that a legend can say but kinds.
pub(crate) fn legend_words<'a>() -> impl Iterator<Item = &'a str> {
    LEGEND_WORDS.into_iter().chain(MECHANISM_WORDS).chain(STRUCTURE_WORDS)
}

/// Whether `door(word)` asks for that, and not for a lock of that name.
pub(crate) fn is_a_sort_of_door(word: &str) -> bool {
    DOORS.iter().any(|(known, _)| word.eq_ignore_ascii_case(known))
}
