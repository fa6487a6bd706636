//! The table of steps, and the steps that hold others.

use std::sync::Arc;

use super::conditions::CONDITION;
use super::contents::{COUNTED, DECOR, GROUP, OPENS};
use super::gates::GATE;
use super::kinds::{FROM, KINDS};
use super::links::{CONNECT, GAPS, LINK, NO_PASSAGE, PASSAGE, PASSAGES, PATH, read_connect, read_passages};
use super::mechanisms::{INSIDE, PORTAL, RELIC_STEP, SWITCH};
use super::places::{HEIGHT, PLACE, PLACES, POINT, REGION, ROOM, WIDTH};
use super::puzzles::PUZZLE_STEP;
use super::shapes::SHAPES;
use super::state::{Lowering, Reader, WEIGHT};
use super::templates::USE;
use super::terrain::{FURNISH, RIVER, TERRAIN, THEMES};
use crate::catalog::Class;
use crate::dungeon::{Nature, Piece};
use crate::level::custom::{Argument, CustomPlan, CustomStep};
use crate::level::limits::{MAX_CELLS, MAX_CYCLES, MAX_GRAPH_ROOMS, MAX_STEPS};
use crate::level::places::{Area, Size};
use crate::level::rules;
use crate::level::steps::{Operation, RoomPlan, Step, Steps};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Form, OwnForm, Type, Value};
use crate::source::Mistake;
use crate::syntax::MAX_DEPTH;

const STEP_NOUN: &str = "step";
pub(super) static STEP_LIST: Type = Type::list_or_none(&Type::OneOf(&STEPS), "steps");
static INNER: Field = Field::required("steps", STEP_LIST, "They run in order.");
const AREA: Field = Field::required("region", Type::Tuple(&REGION), "All that its steps may use.");
const OFFERS: Type = Type::Either(&[Type::list(&KINDS, "loot"), Type::OneOf(&FROM)]);
const FIXED_PLACE: &[Field] = &[Field::required("place", Type::OneOf(&PLACES), "Where.")];

static SIZE: Form = Form { name: "extent", help: "A width and a height.", fields: &[WIDTH, HEIGHT] };

static BRANCH: Form = Form { name: "choice", help: "One branch of a `Choose`.", fields: &[WEIGHT, INNER] };

const SPREAD: Field = Field::optional(
    "spread",
    Type::Either(&[Type::Flag, Type::Amount(Bounds::PERCENT)]),
    "Whether its outline sprawls, or how much, in percent. It is compact if left out.",
);

static GRAPH: &[Field] = &[
    Field::required("rooms", STEP_LIST, "`Room` and `Use` steps. Whatever else they hold runs when all is laid out."),
    Field::optional("links", Type::list_or_none(&Type::Tuple(&LINK), "links"), "No other two of its rooms are joined."),
    GAPS,
    SPREAD,
];

static CYCLES: &[Field] = &[
    Field::required("rooms", Type::Amount(Bounds::size(MAX_GRAPH_ROOMS)), "How many, with the entrance and the goal."),
    Field::optional(
        "cycles",
        Type::Amount(Bounds::from_zero(MAX_CYCLES)),
        "How many patterns; about one for every five rooms if left out.",
    ),
    Field::optional("patterns", Type::list(&Type::Name, "patterns"), "Those to draw from; all if left out."),
    Field::optional("room", Type::OneOf(&SHAPES), "The shape of the plain rooms; a mix if left out."),
    SPREAD,
    GAPS,
    Field::optional("side_rooms", STEP_LIST, "More rooms, such as vaults, each off a plain room."),
    Field::optional("name", Type::Name, "It goes before the names `entrance` and `goal`, as in `\"east/goal\"`."),
];

static STEPS: Choices<Lowering<Operation>> = Choices {
    noun: STEP_NOUN,
    list: &[
        Choice::new(
            "Room",
            "Digs a room.",
            &[
                Field::required("shape", Type::OneOf(&SHAPES), "Its shape and size."),
                Field::optional("name", Type::Name, "By which later steps can name it."),
                Field::optional("at", Type::Tuple(&POINT), "Where it goes; anywhere that it fits if left out."),
                Field::optional("touching", ROOM, "A room with which it must share a wall."),
                Field::optional("floor", Type::Text, "A kind of terrain that covers all of it."),
                Field::optional("tags", Type::list_or_none(&Type::Name, "tags"), "For the place `Tagged`."),
                Field::flag("private", "Whether only what names it, by `In`, `Tagged` or `At`, goes into it."),
            ],
            |reader, call| reader.room_step(call),
        ),
        Choice::new(
            "Remove",
            "Fills a room in, with its passages and contents.",
            &[Field::required("room", ROOM, "Its name or number.")],
            |reader, call| reader.room(&call["room"]).map(Operation::Remove),
        ),
        Choice::new("Path", "Digs a hallway between two rooms.", PATH, |reader, call| reader.path(call)),
        Choice::new("Graph", "Lays out rooms so that just those are joined that it links.", GRAPH, |reader, call| {
            reader.graph(call)
        }),
        Choice::new(
            "Cycles",
            "Invents a graph of loops on which something happens, and lays it out.",
            CYCLES,
            |reader, call| reader.cycles(call),
        ),
        Choice::new("Connect", "Joins all the rooms of the active region.", CONNECT, |_, call| read_connect(call)),
        Choice::new(
            "Passages",
            "Opens a passage between each two rooms that touch and are undecided.",
            PASSAGES,
            read_passages,
        ),
        Choice::new("Passage", "Opens the wall between two rooms that touch.", PASSAGE, |reader, call| {
            reader.link(call).map(Operation::Passage)
        }),
        Choice::new("NoPassage", "Keeps the wall between two rooms whole.", NO_PASSAGE, |reader, call| {
            reader.no_passage(call)
        }),
        Choice::new("Within", "Runs steps in a part of the map.", &[AREA, INNER], |reader, call| reader.within(call)),
        Choice::new(
            "Neighborhood",
            "A stage, which only a gate leads out of.",
            &[
                Field::required("name", Type::Name, "Players see it."),
                Field::optional("region", Type::Tuple(&REGION), "All that its steps may use."),
                INNER,
                Field::optional("theme", THEMES, "Its own look, or a list to draw one from."),
                Field::optional(
                    "size",
                    Type::Tuple(&SIZE),
                    "In place of `region`. It then lies beside those that it has gates with.",
                ),
            ],
            |reader, call| reader.neighborhood(call),
        ),
        Choice::new(
            "Gate",
            "A sealed path between two neighborhoods, with its locked door and puzzle.",
            GATE,
            |reader, call| reader.gate(call),
        ),
        Choice::new("Key", "Lays a key on the floor.", &[OPENS, PLACE, INSIDE], |reader, call| {
            reader.portable(call, Some(Nature::Piece(Piece::Key)), call["opens"].name())
        }),
        Choice::new("Button", "A button that its lock needs pressed.", &[OPENS, PLACE], |reader, call| {
            reader.piece(call, Piece::Button)
        }),
        Choice::new(
            "Guardian",
            "A monster that carries a key.",
            &[Field::required("monster", KINDS, "Its kind."), OPENS, PLACE],
            |reader, call| reader.guardian(call),
        ),
        Choice::new("Puzzle", "Any puzzle of a gate, for a lock made by hand.", PUZZLE_STEP, |reader, call| {
            reader.puzzle_step(call)
        }),
        Choice::new("SmallKey", "A key for any one small lock.", &[PLACE, INSIDE], |reader, call| {
            reader.portable(call, Some(Nature::Piece(Piece::SmallKey)), None)
        }),
        Choice::new("Switch", "Walking into it flips a signal.", SWITCH, |reader, call| reader.switch(call)),
        Choice::new("Relic", "A tool that stays on this floor, and can't be lost.", RELIC_STEP, |reader, call| {
            reader.relic(call)
        }),
        Choice::new("Block", "Dot can push it about its room.", &[PLACE], |reader, call| {
            reader.single(call, Some(Nature::Piece(Piece::Block)), None)
        }),
        Choice::new("Plate", "Its lock needs a block on all its plates at once.", &[OPENS, PLACE], |reader, call| {
            reader.piece(call, Piece::Plate)
        }),
        Choice::new("Portal", "Two cells that lead to each other.", PORTAL, |reader, call| reader.portal(call)),
        Choice::new("Start", "Where Dot starts.", FIXED_PLACE, |reader, call| reader.start(call)),
        Choice::new("WayDown", "Where the floor ends.", FIXED_PLACE, |reader, call| {
            reader.single(call, Some(Nature::WayDown), None)
        }),
        Choice::new("Decor", "Things to search.", DECOR, |reader, call| reader.decor(call)),
        Choice::new("Loot", "Items on the floor.", COUNTED, |reader, call| reader.counted(call, Class::Loot)),
        Choice::new("Monsters", "Creatures against Dot.", COUNTED, |reader, call| reader.counted(call, Class::Monster)),
        Choice::new("Group", "Monsters with roles, together in one room.", GROUP, |reader, call| reader.group(call)),
        Choice::new("Friends", "Creatures on her side.", COUNTED, |reader, call| reader.counted(call, Class::Friend)),
        Choice::new(
            "Reward",
            "Three pedestals, of which Dot may take from one.",
            &[
                Field::optional(
                    "from",
                    OFFERS,
                    "At least three kinds of loot, or a table of them. If left out, gifts that Dot lacks.",
                ),
                PLACE,
            ],
            |reader, call| reader.reward(call),
        ),
        Choice::new("Hazards", "Dangers of the floor.", COUNTED, |reader, call| reader.counted(call, Class::Hazard)),
        Choice::new("Terrain", "Patches of water, grass and the like.", TERRAIN, |reader, call| reader.terrain(call)),
        Choice::new(
            "River",
            "A band of terrain across the active region, through its rooms.",
            RIVER,
            |reader, call| reader.river(call),
        ),
        Choice::new("Furnish", "Props that suit one room.", FURNISH, |reader, call| reader.furnish(call)),
        Choice::new(
            "Say",
            "A note. One that is `In` a room is read on coming in.",
            &[Field::required("text", Type::Name, "What it says."), PLACE],
            |reader, call| reader.note(call),
        ),
        Choice::new(
            "Repeat",
            "Runs steps several times.",
            &[Field::required("times", Type::Amount(Bounds::count(MAX_STEPS)), "How often."), INNER],
            |reader, call| reader.repeat(call),
        ),
        Choice::new(
            "RepeatUntil",
            "Runs steps for as long as a condition doesn't hold.",
            &[CONDITION, Field::required("steps", Type::list(&Type::OneOf(&STEPS), "steps"), "They run in order.")],
            |reader, call| reader.repeat_until(call),
        ),
        Choice::new(
            "If",
            "Runs one list of steps or another.",
            &[
                CONDITION,
                Field::required("then", STEP_LIST, "If it holds."),
                Field::optional("otherwise", STEP_LIST, "If it doesn't."),
            ],
            |reader, call| reader.branches(call),
        ),
        Choice::new(
            "Choose",
            "Runs one of several lists of steps, drawn by weight.",
            &[
                Field::required("from", Type::list(&Type::Tuple(&BRANCH), "choices"), "The lists."),
                Field::flag("once", "Whether no list is taken twice in one dungeon."),
            ],
            |reader, call| reader.choose(call),
        ),
        Choice::new(
            "EachRoom",
            "Runs steps once for each room of a place. What they place goes into that room.",
            &[Field::required("place", Type::OneOf(&PLACES), "Which rooms."), INNER],
            |reader, call| reader.each_room(call),
        ),
        Choice::new("Use", "Runs a template.", USE, |reader, call| reader.usage(call, false).map(Operation::Use)),
    ],
};

/// The form of a step that a program has written in Rust.
pub(crate) fn own_form(step: &CustomStep) -> OwnForm {
    const ARGUMENT: Type = Type::Either(&[Type::Amount(Bounds::from_zero(MAX_CELLS)), Type::Text]);
    let field = |&written: &&'static str| {
        let name = written.trim_end_matches('?');
        let holds = if name == "name" { Type::Name } else { ARGUMENT };
        if name == written { Field::required(name, holds, "") } else { Field::optional(name, holds, "") }
    };
    OwnForm { noun: STEP_NOUN, name: step.name, fields: step.fields.iter().map(field).collect() }
}

impl Reader<'_> {
    pub(super) fn steps(&mut self, value: &Value) -> Option<Steps> {
        if self.depth > MAX_DEPTH && value.is_given() {
            return self.refuse(rules::too_deep(value.span));
        }
        self.depth += 1;
        let steps = self.list(value, Self::step);
        self.depth -= 1;
        steps.map(Steps::from)
    }

    fn step(&mut self, value: &Value) -> Option<Step> {
        let call = value.call()?;
        let action = match self.custom_steps.iter().find(|step| step.name == call.name) {
            Some(step) => self.custom(step, call)?,
            None => self.lower(value, &STEPS)?,
        };
        Some(Step { verb: call.name, span: call.span, whole: value.span, stream: 0, action })
    }

    fn custom(&mut self, step: &CustomStep, call: &Call) -> Option<Operation> {
        let room_name = call.given().find(|(field, _)| *field == "name").and_then(|(_, name)| self.new_room_name(name));
        let argument = |value: &Value| value.amount().map(Argument::Number).or(value.string().map(Argument::Text));
        let arguments = call.given().map(|(field, value)| Some((field, argument(value)?))).collect::<Option<_>>()?;
        Some(Operation::Custom(CustomPlan { step: step.clone(), arguments, room_name }))
    }

    fn room_step(&mut self, call: &Call) -> Option<Operation> {
        let (name, touching) = (self.new_room_name(&call["name"]), self.room(&call["touching"]));
        let at = call["at"].call().and_then(|at| self.point(at));
        let floor = self.terrain_kind(&call["floor"]);
        let tags: Arc<[String]> = call["tags"].items().iter().filter_map(Value::string).collect();
        tags.iter().for_each(|tag| self.claims.names.give_tag(tag));
        let (shape, is_private) = (self.lower(&call["shape"], &SHAPES)?, call["private"].flag());
        Some(Operation::Room(RoomPlan { shape, name, at, touching, floor, tags, is_private }))
    }

    fn start(&mut self, call: &Call) -> Option<Operation> {
        self.claims.sets_start = true;
        self.lower(&call["place"], &PLACES).map(Operation::Start)
    }

    fn within(&mut self, call: &Call) -> Option<Operation> {
        let (steps, region) = (self.steps(&call["steps"]), self.region(&call["region"]));
        Some(Operation::Within { region: region?, steps: steps? })
    }

    fn each_room(&mut self, call: &Call) -> Option<Operation> {
        let (steps, place) = (self.steps(&call["steps"]), self.whole_rooms(&call["place"], "EachRoom"));
        Some(Operation::EachRoom { place: place?, steps: steps? })
    }

    fn neighborhood(&mut self, call: &Call) -> Option<Operation> {
        let (steps, region) = (self.steps(&call["steps"]), self.area(call));
        let name = self.new_name(&call["name"])?;
        self.claims.names.give_neighborhood(&name);
        let themes = self.themes(&call["theme"]).unwrap_or_default();
        Some(Operation::Neighborhood { name, region: region?, steps: steps?, themes })
    }

    fn area(&mut self, call: &Call) -> Option<Area> {
        match (call["region"].is_given(), call["size"].is_given()) {
            (true, false) => self.region(&call["region"]).map(Area::Fixed),
            (false, true) => {
                let size = call["size"].call()?;
                Some(Area::Sized(Size {
                    width: size["width"].amount()?,
                    height: size["height"].amount()?,
                    span: call["size"].span,
                }))
            }
            (true, true) => {
                self.refuse(Mistake::new(call["size"].span, "a neighborhood takes a `region` or a `size`, not both"))
            }
            (false, false) => {
                let mistake = Mistake::new(call.span, "`Neighborhood` lacks its `region` or its `size`");
                self.refuse_unknown(mistake.help("write `region: (x, y, width, height)` or `size: (width, height)`"))
            }
        }
    }

    fn repeat(&mut self, call: &Call) -> Option<Operation> {
        Some(Operation::Repeat { steps: self.steps(&call["steps"])?, times: call["times"].amount()? })
    }

    fn repeat_until(&mut self, call: &Call) -> Option<Operation> {
        Some(Operation::RepeatUntil { steps: self.steps(&call["steps"])?, condition: self.condition(call)? })
    }

    fn branches(&mut self, call: &Call) -> Option<Operation> {
        let [then, otherwise] = ["then", "otherwise"].map(|field| self.steps(&call[field]));
        Some(Operation::If { condition: self.condition(call)?, then: then?, otherwise: otherwise.unwrap_or_default() })
    }

    fn choose(&mut self, call: &Call) -> Option<Operation> {
        let choices = self.weighted(&call["from"], |reader, choice| reader.steps(&choice["steps"]))?;
        Some(Operation::Choose { choices, is_once: call["once"].flag() })
    }
}
