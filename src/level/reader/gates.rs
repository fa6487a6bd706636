//! Gates and their puzzles.

use super::kinds::KINDS;
use super::places::ROOM;
use super::state::{Lowering, Reader};
use crate::catalog::Class;
use crate::dungeon::{Emblem, LockId};
use crate::level::limits::MAX_BUTTONS;
use crate::level::plan::GateEnd;
use crate::level::steps::{GatePlan, Operation, Puzzle};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type};
use crate::source::Mistake;

pub(super) const GATE: &[Field] = &[
    Field::required("from", Type::Name, "The neighborhood that has the door and the puzzle."),
    Field::required("to", Type::Name, "The neighborhood that it leads to."),
    Field::required("puzzle", Type::OneOf(&PUZZLES), "What opens the door."),
    Field::optional("from_room", ROOM, "The room that has the door."),
    Field::optional("to_room", ROOM, "The room in which it ends."),
];

/// Each switch of these needs an emblem of its own.
const MARKED: &[Field] = &[Field::required("n", Type::Amount(Bounds::size(Emblem::ALL.len() as u32)), "How many.")];

static PUZZLES: Choices<Lowering<Puzzle>> = Choices {
    noun: "puzzle",
    list: &[
        Choice::word("Key", "A key, hidden in decor.", |_, _| Some(Puzzle::Key)),
        Choice::new(
            "Buttons",
            "Buttons to press in any order.",
            &[Field::required("n", Type::Amount(Bounds::size(MAX_BUTTONS)), "How many.")],
            |_, call| call["n"].amount().map(Puzzle::Buttons),
        ),
        Choice::new("Sequence", "Buttons to press in the order of a clue.", MARKED, |_, call| {
            call["n"].amount().map(Puzzle::Sequence)
        }),
        Choice::new("Combination", "Levers to set, each as its own clue says.", MARKED, |_, call| {
            call["n"].amount().map(Puzzle::Combination)
        }),
        Choice::new(
            "Guardian",
            "A monster that carries the key.",
            &[Field::required("monster", KINDS, "Its kind.")],
            |reader, call| reader.kinds(&call["monster"], Class::Monster).map(Puzzle::Guardian),
        ),
        Choice::new(
            "OneOf",
            "One of several, at random.",
            &[Field::required("puzzles", Type::list(&Type::OneOf(&PUZZLES), "puzzles"), "Each is as likely.")],
            |reader, call| {
                reader.list(&call["puzzles"], |reader, puzzle| reader.lower(puzzle, &PUZZLES)).map(Puzzle::OneOf)
            },
        ),
    ],
};

impl Reader<'_> {
    pub(super) fn gate(&mut self, call: &Call) -> Option<Operation> {
        let [from, to] =
            ["from", "to"].map(|field| call[field].name().inspect(|name| self.claims.names.use_neighborhood(name)));
        let [from_room, to_room] = ["from_room", "to_room"].map(|field| self.room(&call[field]));
        let puzzle = self.lower(&call["puzzle"], &PUZZLES);
        let gate = GatePlan { from: from?, to: to?, puzzle: puzzle?, from_room, to_room };
        if gate.from.text == gate.to.text {
            let title = format!("this gate leads from {} to itself", gate.from);
            return self
                .refuse(Mistake::new(gate.to.span, title).help("within a neighborhood, use a `Path` with a `lock`"));
        }
        let is_free = |&earlier: &usize| !self.claims.names.is_gate_lock(&gate.lock_name(earlier));
        let earlier = (0..LockId::LIMIT).find(is_free).unwrap_or(LockId::LIMIT);
        self.new_lock(&gate.lock_name(earlier), call.span, true);
        for (room, here, other) in [(&gate.from_room, &gate.from, &gate.to), (&gate.to_room, &gate.to, &gate.from)] {
            if let Some(room) = room.clone() {
                self.claims.gate_ends.push(GateEnd {
                    neighborhood: here.text.clone(),
                    room,
                    other: other.text.clone(),
                });
            }
        }
        Some(Operation::Gate(Box::new(gate)))
    }
}
