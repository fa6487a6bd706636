//! `Graph`, `Cycles` and patterns.

use super::links::ARC;
use super::shapes::SHAPES;
use super::state::{Reader, WEIGHT};
use super::steps::STEP_LIST;
use crate::level::drawing::Shape;
use crate::level::graphs::{Arc, Manner, Pattern, Role};
use crate::level::limits::MAX_CYCLES;
use crate::level::rules;
use crate::level::steps::{CyclesPlan, GraphPlan, Operation};
use crate::schema::{Amount, Call, Field, Form, LeftOut, Name, Type, Value};
use crate::source::Mistake;

/// What `spread: true` stands for.
const SPRAWLING: Amount = Amount::between(60, 100);
/// The rooms that a cycle takes at least, by which `Cycles` knows how many there can be.
const FEWEST_ROOMS_A_CYCLE: u32 = 4;

pub(super) static PATTERN: Form = Form {
    name: "Pattern",
    help: "What happens between two rooms of `Cycles`, which it calls `in` and `out`.",
    fields: &[
        Field::required("links", Type::list(&Type::Tuple(&ARC), "links"), "They must let Dot get from `in` to `out`."),
        Field::optional("plain", Type::list_or_none(&Type::Name, "names"), "Rooms of the floor's usual shape."),
        Field::optional("rooms", STEP_LIST, "Rooms of its own: a `Room` or a `Use` for each."),
        Field::optional("steps", STEP_LIST, "They run when all is laid out."),
        Field { if_left_out: LeftOut::Number(3), ..WEIGHT },
    ],
};

fn manner(call: &Call) -> Manner {
    let spread = call["spread"].amount().unwrap_or(if call["spread"].flag() { SPRAWLING } else { Amount::exactly(0) });
    Manner { gap: call["gap"].amount(), spread }
}

fn mixed_shapes() -> Shape {
    let (width, height) = (Amount::between(5, 8), Amount::between(4, 6));
    let shapes = [
        (4, Shape::Rectangle { width, height }),
        (2, Shape::Cave(Amount::between(28, 44))),
        (1, Shape::Round(Amount::exactly(3))),
    ];
    Shape::OneOf(shapes.map(|(weight, shape)| (Amount::exactly(weight), shape)).into())
}

impl Reader<'_> {
    pub(super) fn graph(&mut self, call: &Call) -> Option<Operation> {
        let rooms = self.steps(&call["rooms"]);
        let links = self.list(&call["links"], |reader, link| reader.graph_link(link.call()?)).unwrap_or_default();
        Some(Operation::Graph(Box::new(GraphPlan { rooms: rooms?, links, manner: manner(call) })))
    }

    pub(super) fn cycles(&mut self, call: &Call) -> Option<Operation> {
        let (shape, side_rooms) = (self.lower(&call["room"], &SHAPES), self.steps(&call["side_rooms"]));
        let own = self.new_room_name(&call["name"]);
        let ends = Role::ALL.map(|role| {
            self.claims.names.give_tag(role.word());
            let Some(own) = &own else { return self.give_room(Name { text: role.word().to_owned(), span: call.span }) };
            let name = Name { text: format!("{}/{}", own.text, role.word()), span: own.span };
            self.claims.names.give_room(&name);
            name
        });
        let (rooms, cycles) = (call["rooms"].amount()?, call["cycles"].amount());
        if rooms.min < 2 {
            return self.refuse(Mistake::new(
                call["rooms"].span,
                "`Cycles` takes at least 2 rooms: its entrance and its goal",
            ));
        }
        let chosen = match call["patterns"].is_given() {
            true => self.whole_list(&call["patterns"], Self::pattern_named)?,
            false => (0..self.patterns.len()).collect(),
        };
        let most = cycles.map_or(rooms.max / FEWEST_ROOMS_A_CYCLE, |cycles| cycles.max).clamp(1, MAX_CYCLES) as usize;
        // Only some of them may fit, or be met at a depth, so a few are read more often than there can be cycles.
        let copies = if chosen.len() >= 3 * most { 1 } else { most.min((3 * most).div_ceil(chosen.len().max(1))) };
        let all = (0..copies).flat_map(|copy| chosen.iter().map(move |&index| (index, copy)));
        let patterns = all.filter_map(|(index, copy)| self.pattern(index, copy)).collect();
        let (shape, side_rooms) = (shape.unwrap_or_else(mixed_shapes), side_rooms.unwrap_or_default());
        Some(Operation::Cycles(Box::new(CyclesPlan {
            rooms,
            cycles,
            patterns,
            shape,
            side_rooms,
            ends,
            manner: manner(call),
        })))
    }

    pub(super) fn check_patterns(&mut self) {
        for index in 0..self.patterns.len() {
            self.pattern(index, 0);
        }
    }

    fn pattern_named(&mut self, value: &Value) -> Option<usize> {
        let name = value.name()?;
        self.patterns.iter().position(|pattern| pattern.name.text == name.text).or_else(|| {
            self.refuse_unknown(rules::unknown(
                "pattern",
                &name.text,
                name.span,
                self.patterns.iter().map(|pattern| &*pattern.name.text),
            ))
        })
    }

    /// Its names start with its own, and from its second reading on with a number too: `hub 2/red`.
    fn pattern(&mut self, index: usize, copy: usize) -> Option<Pattern> {
        let (written, body) = (self.patterns[index].name.clone(), self.patterns[index].body);
        if self.is_reading(body) {
            return self.refuse(Mistake::new(
                written.span,
                format!("the pattern {written} has a `Cycles` that could hold it again"),
            ));
        }
        let count = self.claims.patterns_used.entry(written.text.clone()).or_default();
        *count += 1;
        let name = Name {
            text: if *count == 1 { written.text.clone() } else { format!("{} {count}", written.text) },
            ..written
        };
        self.within_scope(&name, body, |reader, body| {
            let call = body.call()?;
            let ends = ["in", "out"].map(|text| reader.give_room(Name { text: text.to_owned(), span: body.span }));
            let plain = reader.list(&call["plain"], Self::new_room_name).unwrap_or_default();
            let arcs = reader.whole_list(&call["links"], |reader, link| reader.arc(link.call()?));
            let [rooms, steps] = ["rooms", "steps"].map(|field| reader.steps(&call[field]).unwrap_or_default());
            let template = reader.add_template(&written.text, rooms.iter().chain(steps.iter()).cloned().collect());
            let weight = call["weight"].amount()?;
            Some(Pattern {
                name: name.clone(),
                copy,
                weight,
                ends,
                plain,
                own_rooms: rooms.len(),
                template,
                arcs: arcs?,
            })
        })
    }

    fn arc(&mut self, call: &Call) -> Option<Arc> {
        let (link, via, nests) =
            (self.graph_link(call)?, call["via"].amount().unwrap_or(Amount::exactly(0)), call["nests"].flag());
        if via.min == 0 && (nests || via.max > 0 && link.name.is_some()) {
            let mistake = Mistake::new(call.span, "a link that `nests`, or that names its rooms, needs at least one");
            return self.refuse(mistake.help("let `via` start from 1"));
        }
        Some(Arc { link, via, nests })
    }
}
