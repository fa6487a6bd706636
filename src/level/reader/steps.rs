//! Reads steps, with their conditions and puzzles.

use super::Reader;
use super::numbers::Bounds;
use super::values::{Call, Signature, field_names};
use crate::catalog::Class;
use crate::dungeon::{Door, Emblem, LockId};
use crate::level::custom::{Argument, CustomPlan, CustomStep};
use crate::level::limits::{MAX_BUTTONS, MAX_CELLS, MAX_DEPTH, MAX_STEPS};
use crate::level::steps::{
    Condition, ConnectPlan, GatePlan, Link, Operation, PathPlan, Puzzle, RoomPlan, Spot, Step, Steps, Style,
};
use crate::level::syntax::{Node, Value};
use crate::level::{GateEnd, rules};
use crate::source::Mistake;

const STEPS: &[Signature] = &[
    ("Room", &["shape", "name?", "at?", "touching?"]),
    ("Remove", &["room"]),
    ("Path", &["from", "to", "name?", "style?", "sealed?", "one_way?", "door?", "lock?", "shortcut?"]),
    ("Connect", &["by?", "style?", "loops?", "doors?"]),
    ("Passages", &["spot?", "doors?"]),
    ("Passage", &["from", "to", "one_way?", "door?", "lock?", "shortcut?"]),
    ("NoPassage", &["between"]),
    ("Within", &["region", "steps"]),
    ("Neighborhood", &["name", "region", "steps"]),
    ("Gate", &["from", "to", "puzzle", "from_room?", "to_room?"]),
    ("Key", &["opens", "place?"]),
    ("Button", &["opens", "place?"]),
    ("Guardian", &["monster", "opens", "place?"]),
    ("Start", &["place"]),
    ("WayDown", &["place"]),
    ("Decor", &["kinds?", "loot?", "pain?", "place?", "lines?"]),
    ("Loot", &["kinds", "place?"]),
    ("Monsters", &["kinds", "place?"]),
    ("Friends", &["kinds", "place?"]),
    ("Reward", &["from", "place?"]),
    ("Hazards", &["kinds", "place?"]),
    ("Say", &["text", "place?"]),
    ("Repeat", &["times", "steps"]),
    ("RepeatUntil", &["condition", "steps"]),
    ("If", &["condition", "then", "otherwise?"]),
    ("Choose", &["from"]),
    ("Use", &["template"]),
];

const CONDITIONS: &[Signature] = &[
    ("Chance", &["percent"]),
    ("Connected", &[]),
    ("RoomsAtLeast", &["n"]),
    ("FilledAtLeast", &["percent"]),
    ("DepthAtLeast", &["n"]),
    ("Not", &["condition"]),
    ("All", &["conditions"]),
    ("Any", &["conditions"]),
];

const PUZZLES: &[Signature] = &[
    ("Key", &[]),
    ("Buttons", &["n"]),
    ("Sequence", &["n"]),
    ("Combination", &["n"]),
    ("Guardian", &["monster"]),
    ("OneOf", &["puzzles"]),
];

impl<'a> Reader<'a> {
    pub(super) fn steps(&mut self, node: &'a Node) -> Option<Steps> {
        if self.depth > MAX_DEPTH {
            return self.refuse(rules::too_deep(node.span));
        }
        self.depth += 1;
        let steps = self.list(node, "steps", Self::step);
        self.depth -= 1;
        steps.map(Steps::from)
    }

    fn step(&mut self, node: &'a Node) -> Option<Step> {
        let custom = self.custom_steps.iter().map(|step| (step.name, step.fields));
        let call = self.call(
            node,
            "step",
            &STEPS
                .iter()
                .copied()
                .filter(|(name, _)| custom.clone().all(|own| own.0 != *name))
                .chain(custom.clone())
                .collect::<Vec<_>>(),
        )?;
        let action = match self.custom_steps.iter().find(|step| step.name == call.name) {
            Some(step) => Operation::Custom(self.custom(step, &call)?),
            None => self.action(&call)?,
        };
        Some(Step { verb: call.name, span: call.span, whole: node.span, stream: 0, action })
    }

    fn action(&mut self, call: &Call<'a>) -> Option<Operation> {
        let steps = self.field(call, "steps", Self::steps);
        let region = self.field(call, "region", Self::region);
        let condition = self.field(call, "condition", Self::condition);
        Some(match call.name {
            "Room" => Operation::Room(self.room_plan(call)?),
            "Remove" => Operation::Remove(self.room(call.get("room")?)?),
            "Path" => Operation::Path(self.path(call)?),
            "Passage" => Operation::Passage(self.link(call)?),
            "NoPassage" => {
                let pair = self.tuple(call.get("between")?, ("between", &["first", "second"]))?;
                let [first, second] = ["first", "second"].map(|field| self.room(pair.get(field)?));
                Operation::NoPassage(first?, second?)
            }
            "Connect" => Operation::Connect(ConnectPlan {
                by_squiggles: self
                    .choice(call, "by", "way to connect", &[("Paths", false), ("Squiggles", true)])
                    .unwrap_or(false),
                style: self.style(call),
                loops: self.amount(call, "loops", Bounds::from_zero(MAX_STEPS)),
                doors: self.amount(call, "doors", Bounds::PERCENT),
            }),
            "Passages" => Operation::Passages {
                spot: self
                    .choice(call, "spot", "spot", &[("Natural", Spot::Natural), ("Random", Spot::Random)])
                    .unwrap_or_default(),
                doors: self.amount(call, "doors", Bounds::PERCENT),
            },
            "Within" => Operation::Within { region: region?, steps: steps? },
            "Neighborhood" => Operation::Neighborhood {
                name: self.new_neighborhood_name(call.get("name")?)?,
                region: region?,
                steps: steps?,
            },
            "Gate" => Operation::Gate(Box::new(self.gate(call)?)),
            "Start" => {
                self.sets_start = true;
                Operation::Start(self.field(call, "place", Self::place)?)
            }
            "Repeat" => {
                Operation::Repeat { times: self.amount(call, "times", Bounds::count(MAX_STEPS))?, steps: steps? }
            }
            "RepeatUntil" => Operation::RepeatUntil { condition: condition?, steps: steps? },
            "If" => {
                let [then, otherwise] = ["then", "otherwise"].map(|field| self.field(call, field, Self::steps));
                Operation::If { condition: condition?, then: then?, otherwise: otherwise.unwrap_or_default() }
            }
            "Choose" => Operation::Choose(self.weighted(
                call.get("from")?,
                "choices",
                ("choice", &["weight", "steps"]),
                |reader, choice| reader.field(choice, "steps", Self::steps),
            )?),
            "Use" => Operation::Use(self.template(call.get("template")?)?),
            "Reward" => self.reward(call)?,
            _ => Operation::Contents(self.contents(call)?),
        })
    }

    fn room_plan(&mut self, call: &Call<'a>) -> Option<RoomPlan> {
        let name = call.get("name").and_then(|node| self.new_room_name(node));
        let at = self
            .field(call, "at", |reader, node| reader.tuple(node, ("at", &["x", "y"])).and_then(|at| reader.point(&at)));
        let touching = call.get("touching").and_then(|node| self.room(node));
        Some(RoomPlan { shape: self.field(call, "shape", Self::shape)?, name, at, touching })
    }

    fn style(&mut self, call: &Call<'a>) -> Style {
        self.choice(call, "style", "style", &[("Straight", Style::Straight), ("Winding", Style::Winding)])
            .unwrap_or_default()
    }

    fn path(&mut self, call: &Call<'a>) -> Option<PathPlan> {
        let name = call.get("name").and_then(|node| self.new_room_name(node));
        let (style, sealed) = (self.style(call), self.flag(call, "sealed"));
        Some(PathPlan { link: self.link(call)?, name, style, sealed })
    }

    fn link(&mut self, call: &Call<'a>) -> Option<Link> {
        let [from, to] = ["from", "to"].map(|field| self.room(call.get(field)?));
        let one_way = self.flag(call, "one_way");
        let door = self.choice(
            call,
            "door",
            "door",
            &[("Open", Door::Open), ("Closed", Door::Closed), ("Hidden", Door::Hidden)],
        );
        let lock = call.get("lock").and_then(|node| self.name(node));
        if let Some(lock) = &lock {
            self.new_lock(&lock.text, lock.span, false);
            if matches!(door, Some(Door::Open | Door::Hidden)) {
                let title = "a locked door can't also be open or hidden";
                self.report(Mistake::new(call.get("door")?.span, title).help("leave out `door` or `lock`"));
            }
        }
        Some(Link { from: from?, to: to?, one_way, door, lock, is_shortcut: self.flag(call, "shortcut") })
    }

    fn gate(&mut self, call: &Call<'a>) -> Option<GatePlan> {
        let [from, to] =
            ["from", "to"].map(|field| self.name(call.get(field)?).inspect(|name| self.names.use_neighborhood(name)));
        let [from_room, to_room] = ["from_room", "to_room"].map(|field| self.room(call.get(field)?));
        let puzzle = self.field(call, "puzzle", Self::puzzle);
        let gate = GatePlan { from: from?, to: to?, puzzle: puzzle?, from_room, to_room };
        if gate.from.text == gate.to.text {
            let title = format!("this gate leads from {} to itself", gate.from);
            return self
                .refuse(Mistake::new(gate.to.span, title).help("within a neighborhood, use a `Path` with a `lock`"));
        }
        let earlier =
            (0..).find(|&earlier| !self.names.is_gate_lock(&gate.lock_name(earlier)) || earlier == LockId::LIMIT)?;
        self.new_lock(&gate.lock_name(earlier), call.span, true);
        for (room, here, other) in [(&gate.from_room, &gate.from, &gate.to), (&gate.to_room, &gate.to, &gate.from)] {
            self.gate_ends.extend(room.clone().map(|room| GateEnd {
                neighborhood: here.text.clone(),
                room,
                other: other.text.clone(),
            }));
        }
        Some(gate)
    }

    fn puzzle(&mut self, node: &'a Node) -> Option<Puzzle> {
        // Each switch of these needs an emblem of its own.
        let marked = Bounds::size(Emblem::ALL.len() as u32);
        let call = self.call(node, "puzzle", PUZZLES)?;
        Some(match call.name {
            "Key" => Puzzle::Key,
            "Buttons" => Puzzle::Buttons(self.amount(&call, "n", Bounds::size(MAX_BUTTONS))?),
            "Sequence" => Puzzle::Sequence(self.amount(&call, "n", marked)?),
            "Combination" => Puzzle::Combination(self.amount(&call, "n", marked)?),
            "Guardian" => Puzzle::Guardian(self.kinds(call.get("monster")?, Class::Monster)?),
            _ => Puzzle::OneOf(self.list(call.get("puzzles")?, "puzzles", Self::puzzle)?),
        })
    }

    fn condition(&mut self, node: &'a Node) -> Option<Condition> {
        let call = self.call(node, "condition", CONDITIONS)?;
        Some(match call.name {
            "Chance" => Condition::Chance(self.amount(&call, "percent", Bounds::PERCENT)?),
            "Connected" => Condition::Connected,
            "RoomsAtLeast" => Condition::RoomsAtLeast(self.amount(&call, "n", Bounds::size(MAX_CELLS))?),
            "FilledAtLeast" => Condition::FilledAtLeast(self.amount(&call, "percent", Bounds::size(100))?),
            "DepthAtLeast" => Condition::DepthAtLeast(self.amount(&call, "n", Bounds::size(MAX_STEPS))?),
            "Not" => Condition::Not(Box::new(self.field(&call, "condition", Self::condition)?)),
            "All" => Condition::All(self.list(call.get("conditions")?, "conditions", Self::condition)?),
            _ => Condition::Any(self.list(call.get("conditions")?, "conditions", Self::condition)?),
        })
    }

    fn custom(&mut self, step: &CustomStep, call: &Call<'a>) -> Option<CustomPlan> {
        let room_name = call.get("name").and_then(|node| self.new_room_name(node));
        let given = field_names(step.fields).filter_map(|field| Some((field, call.get(field)?)));
        let arguments = given.map(|(field, node)| match node.value {
            Value::Text => Some((field, Argument::Text(self.text(node)?))),
            _ => Some((field, Argument::Number(self.amount(call, field, Bounds::from_zero(MAX_CELLS))?))),
        });
        let arguments: Vec<_> = arguments.collect();
        Some(CustomPlan { step: step.clone(), arguments: arguments.into_iter().collect::<Option<_>>()?, room_name })
    }
}
