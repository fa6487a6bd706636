//! What is written inside quotes: kinds with their points, and compact lines.

use super::phrase::{Phrase, Term};
use super::places::ROOM_NUMBER;
use super::state::Reader;
use crate::catalog::{Class, Kind, Stratum};
use crate::dungeon::{Nature, Points, RolledKind};
use crate::level::limits::MAX_SIDE;
use crate::level::parts::ThingPlan;
use crate::level::places::{Place, Point, RoomRef};
use crate::level::steps::nature_of;
use crate::schema::{Amount, Bounds, Value};
use crate::source::{Mistake, Span, did_you_mean};

const WHERE_WORDS: [&str; 4] = ["avoid", "room", "at", "anywhere"];
const MAX_POINTS: u32 = 10_000;

impl<'a> Reader<'a> {
    /// Reads a kind of one of `classes`.
    pub(super) fn kind(&mut self, value: &Value, classes: &[Class]) -> Option<(&'a Kind, RolledKind)> {
        let text = value.text()?;
        let phrase = Phrase::of(text, value.span, self.source);
        if text.contains(';') {
            let help = "compact lines go in `Decor(lines: […])`";
            return self.refuse(Mistake::new(phrase.span(), "only one kind goes here, with no `;`").help(help));
        }
        let term = self.term(phrase)?;
        self.kind_term(term, classes, &[])
    }

    fn term<'t>(&mut self, phrase: Phrase<'t>) -> Option<Term<'t>> {
        phrase.term().map_err(|mistake| self.report(mistake)).ok()
    }

    /// Reads a kind of one of `classes`. `others` are words that would have done here too.
    fn kind_term(&mut self, term: Term, classes: &[Class], others: &[&str]) -> Option<(&'a Kind, RolledKind)> {
        let (word, span) = (term.word.text, term.word.span());
        let wanted = classes.iter().map(|class| class.noun()).collect::<Vec<_>>().join(" or ");
        let fitting = self.catalog.kinds().filter(|kind| classes.contains(&kind.class)).map(|kind| &*kind.name);
        let kind = match self.catalog.kind(word) {
            Some(kind) if classes.contains(&kind.class) => kind,
            Some(kind) => {
                let title =
                    format!("`{}` is a kind of {}, but a kind of {wanted} goes here", kind.name, kind.class.noun());
                return self.refuse(Mistake::new(span, title).help(where_it_goes(kind)));
            }
            None => {
                let title = if word.is_empty() {
                    format!("the kind of {wanted} is missing")
                } else {
                    format!("there is no kind of {wanted} called `{word}`")
                };
                let help = match self.catalog.terrain.named(word).map(|kind| kind.stratum) {
                    _ if self.tables.contains_key(word) => {
                        format!("to draw from the table of that name, write `From(\"{word}\")`")
                    }
                    Some(Stratum::Ground) => format!("that is terrain: write `Terrain(kind: \"{word}\", cells: 6)`"),
                    Some(Stratum::Prop) => "that is a prop: `Furnish` and a drawing's legend place those".to_owned(),
                    Some(Stratum::Gas) => "that is a gas, which only terrain and flasks give off".to_owned(),
                    None => did_you_mean(word, fitting.chain(others.iter().copied())),
                };
                return self.refuse(Mistake::new(span, title).help(help));
            }
        };
        let points = match (kind.rolled, term.inside) {
            (true, _) => Some(self.points(term, &kind.name)?),
            (false, None) => None,
            (false, Some(inside)) => {
                return self.refuse(Mistake::new(inside.span(), format!("`{}` takes no numbers", kind.name)));
            }
        };
        Some((&**kind, RolledKind { kind: kind.name.clone(), points }))
    }

    fn points(&mut self, term: Term, name: &str) -> Option<Points> {
        let help = format!("write the least and the most points, as in `{name}(2,5)`");
        let Some([min, max]) = term.pair() else {
            return self.refuse(Mistake::new(term.whole.span(), format!("`{name}` needs two numbers")).help(help));
        };
        let min = self.inner_amount(min, "min", Bounds::from_zero(MAX_POINTS));
        let (max, min) = (self.inner_amount(max, "max", Bounds::size(MAX_POINTS))?, min?);
        if min.varies() || max.varies() || min.min > max.max {
            let title = format!("`{}` is not a smaller number and then a larger one", term.whole.text);
            return self.refuse(Mistake::new(term.whole.span(), title).help(help));
        }
        Some(Points { min: min.min, max: max.max })
    }

    fn inner_amount(&mut self, phrase: Phrase, field: &str, bounds: Bounds) -> Option<Amount> {
        bounds.read(phrase.text, phrase.span(), field).map_err(|mistake| self.report(mistake)).ok()
    }

    /// Reads `kind; loot?; where?; pain?`. Each part is known by its word, so any may be left out.
    pub(super) fn line(
        &mut self,
        line: Phrase,
        classes: &[Class],
        others: &[&str],
    ) -> Option<(ThingPlan, Option<(Place, Span)>)> {
        let mut parts = line.split(';');
        let first = self.term(parts.next()?).and_then(|term| self.kind_term(term, classes, others));
        let (mut loot, mut pain, mut place) = (None, None, None);
        for part in parts.filter(|part| !part.text.is_empty()).take(8) {
            let Some(term) = self.term(part) else { continue };
            let (noun, is_repeated) = if WHERE_WORDS.iter().any(|word| term.is(word)) {
                let Some(new) = self.where_term(term) else { continue };
                ("place", place.replace((new, part.span())).is_some())
            } else {
                let Some((kind, effect)) = self.kind_term(term, &[Class::Loot, Class::Pain], &WHERE_WORDS) else {
                    continue;
                };
                let slot = if kind.class == Class::Loot { &mut loot } else { &mut pain };
                (kind.class.noun(), slot.replace(effect).is_some())
            };
            if is_repeated {
                let help = "a line is `kind; loot; where; pain`, with one of each at most";
                self.report(Mistake::new(part.span(), format!("this line already has its {noun}")).help(help));
            }
        }
        let (kind, effect) = first?;
        let mut nature = if kind.class == Class::Relic { self.relic_of(effect.kind) } else { nature_of(kind, effect)? };
        if let Nature::Decor { kind, blocks, .. } = nature {
            nature = Nature::Decor { kind, blocks, loot, pain };
        } else if loot.is_some() || pain.is_some() {
            return self.refuse(Mistake::new(
                line.span(),
                format!("`{}` is not decor, so it holds no loot or pain", kind.name),
            ));
        }
        Some((ThingPlan::new(nature, None, line.span()), place))
    }

    fn where_term(&mut self, term: Term) -> Option<Place> {
        let inside = term.inside.filter(|inside| !inside.text.is_empty());
        match (inside, term.pair()) {
            (None, _) if term.is("anywhere") => Some(Place::Anywhere),
            (_, Some([x, y])) if term.is("at") => {
                let [x, y] = [(x, "x"), (y, "y")]
                    .map(|(phrase, field)| self.inner_amount(phrase, field, Bounds::from_zero(MAX_SIDE)));
                self.on_the_map(Point { x: x?, y: y? }, term.whole.span()).map(Place::At)
            }
            (Some(room), _) if term.is("avoid") || term.is("room") => {
                let room = if room.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
                    RoomRef::Numbered(self.inner_amount(room, "room", ROOM_NUMBER)?.min, room.span())
                } else {
                    self.use_room(room.name())
                };
                Some(if term.is("avoid") { Place::Avoid(room) } else { Place::In(room) })
            }
            _ => {
                let help = "write `avoid(R)`, `room(R)`, `at(x,y)` or `anywhere`, R being a room's number or name";
                self.refuse(Mistake::new(term.whole.span(), format!("`{}` is not a place", term.whole.text)).help(help))
            }
        }
    }
}

fn where_it_goes(kind: &Kind) -> String {
    let list = match kind.class {
        Class::Decor => "Decor(kinds",
        Class::Loot => "Loot(kinds",
        Class::Pain => "Decor(…, pain",
        Class::Monster => "Monsters(kinds",
        Class::Friend => "Friends(kinds",
        Class::Hazard => "Hazards(kinds",
        Class::Kit => return "the player chooses it, and no step places it".to_owned(),
        Class::Relic => return format!("it goes in `Relic(kind: \"{}\")`", kind.name),
    };
    format!("it goes in `{list}: [(1, \"{}{}\")])`", kind.name, if kind.rolled { "(1,3)" } else { "" })
}
