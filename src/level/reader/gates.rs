//! Gates.

use super::places::ROOM;
use super::puzzles::PUZZLES;
use super::state::Reader;
use crate::dungeon::LockId;
use crate::level::graphs::Role;
use crate::level::plan::GateEnd;
use crate::level::steps::{GatePlan, Operation};
use crate::schema::{Call, Field, Type};
use crate::source::Mistake;

pub(super) const GATE: &[Field] = &[
    Field::required("from", Type::Name, "The neighborhood that has the door and the puzzle."),
    Field::required("to", Type::Name, "The neighborhood that it leads to."),
    Field::required("puzzle", Type::OneOf(&PUZZLES), "What opens the door."),
    Field::optional("from_room", ROOM, "The room that has the door."),
    Field::optional("to_room", ROOM, "The room in which it ends."),
];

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
        for (room, here, other, role) in
            [(&gate.from_room, &gate.from, &gate.to, Role::Goal), (&gate.to_room, &gate.to, &gate.from, Role::Entrance)]
        {
            self.claims.gate_ends.push(GateEnd {
                neighborhood: here.text.clone(),
                room: room.clone(),
                role,
                other: other.text.clone(),
            });
        }
        self.claims.gate_puzzles.push((gate.from.text.clone(), gate.puzzle.clone()));
        Some(Operation::Gate(Box::new(gate)))
    }
}
