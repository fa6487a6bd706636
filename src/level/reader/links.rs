//! The steps that join rooms.

use super::places::ROOM;
use super::state::Reader;
use crate::dungeon::Door;
use crate::level::limits::MAX_STEPS;
use crate::level::steps::{ConnectPlan, Link, Operation, PathPlan, Spot, Style};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Form, Type};
use crate::source::Mistake;

const FROM_ROOM: Field = Field::required("from", ROOM, "A room's name or number.");
const TO_ROOM: Field = Field::required("to", ROOM, "The other room.");
const STYLE: Field = Field::optional("style", Type::OneOf(&STYLES), "How hallways run.").or_word("Straight");
const ONE_WAY: Field = Field::flag("one_way", "Whether it leads only from `from` to `to`.");
const DOOR: Field = Field::optional("door", Type::OneOf(&DOORS), "A door at the `from` end.");
const LOCK: Field = Field::optional("lock", Type::Name, "The name of a lock on that door.");
const SHORTCUT: Field = Field::flag(
    "shortcut",
    "Whether its lock or hidden door is meant to have a way round, so that this gets no warning.",
);
const DOOR_PERCENT: Field =
    Field::optional("doors", Type::Amount(Bounds::PERCENT), "The percentage of passages that get a closed door.");

pub(super) const PASSAGE: &[Field] = &[FROM_ROOM, TO_ROOM, ONE_WAY, DOOR, LOCK, SHORTCUT];
pub(super) const PATH: &[Field] = &[
    FROM_ROOM,
    TO_ROOM,
    Field::optional("name", Type::Name, "By which later steps can name it as a room."),
    STYLE,
    Field::flag("sealed", "Whether it can be entered only at its ends."),
    ONE_WAY,
    DOOR,
    LOCK,
    SHORTCUT,
];
pub(super) const CONNECT: &[Field] = &[
    Field::optional("by", Type::OneOf(&JOINTS), "What it digs.").or_word("Paths"),
    STYLE,
    Field::optional(
        "loops",
        Type::Amount(Bounds::from_zero(MAX_STEPS)),
        "Further links, where they save the most walking.",
    ),
    DOOR_PERCENT,
];
pub(super) const PASSAGES: &[Field] =
    &[Field::optional("spot", Type::OneOf(&SPOTS), "Where in the wall each goes.").or_word("Natural"), DOOR_PERCENT];
pub(super) const NO_PASSAGE: &[Field] = &[Field::required("between", Type::Tuple(&BETWEEN), "The two rooms.")];

static BETWEEN: Form = Form {
    name: "between",
    help: "Two rooms.",
    fields: &[
        Field::required("first", ROOM, "A room's name or number."),
        Field::required("second", ROOM, "The other room."),
    ],
};

static STYLES: Choices<Style> = Choices {
    noun: "style",
    list: &[
        Choice::word("Straight", "With few turns.", Style::Straight),
        Choice::word("Winding", "Round patches of hard rock.", Style::Winding),
    ],
};

static DOORS: Choices<Door> = Choices {
    noun: "door",
    list: &[
        Choice::word("Open", "It stands open.", Door::Open),
        Choice::word("Closed", "Dot can open it, and monsters can't.", Door::Closed),
        Choice::word("Hidden", "It looks like wall until Dot stands beside it.", Door::Hidden),
    ],
};

/// Whether it is by squiggles.
static JOINTS: Choices<bool> = Choices {
    noun: "way to connect",
    list: &[Choice::word("Paths", "Hallways.", false), Choice::word("Squiggles", "Winding rooms.", true)],
};

static SPOTS: Choices<Spot> = Choices {
    noun: "spot",
    list: &[
        Choice::word("Natural", "Where one room pokes into the other, if it does.", Spot::Natural),
        Choice::word("Random", "Anywhere.", Spot::Random),
    ],
};

impl Reader<'_> {
    pub(super) fn link(&mut self, call: &Call) -> Option<Link> {
        let [from, to] = ["from", "to"].map(|field| self.room(&call[field]));
        let (door, lock) = (call["door"].meaning(&DOORS), call["lock"].name());
        if let Some(lock) = &lock {
            self.new_lock(&lock.text, lock.span, false);
            if matches!(door, Some(Door::Open | Door::Hidden)) {
                self.report(
                    Mistake::new(call["door"].span, "a locked door can't also be open or hidden")
                        .help("leave out `door` or `lock`"),
                );
            }
        }
        if call["shortcut"].flag() && lock.is_none() && door != Some(Door::Hidden) {
            self.report(
                Mistake::new(call["shortcut"].span, "only a locked or hidden door can be a shortcut")
                    .help("give it a `lock` or `door: Hidden`, or leave out `shortcut`"),
            );
        }
        Some(Link {
            from: from?,
            to: to?,
            one_way: call["one_way"].flag(),
            door,
            lock,
            is_shortcut: call["shortcut"].flag(),
        })
    }

    pub(super) fn path(&mut self, call: &Call) -> Option<Operation> {
        let (name, style) = (self.new_room_name(&call["name"]), call["style"].meaning(&STYLES).unwrap_or_default());
        Some(Operation::Path(PathPlan { link: self.link(call)?, name, style, sealed: call["sealed"].flag() }))
    }

    pub(super) fn no_passage(&mut self, call: &Call) -> Option<Operation> {
        let pair = call["between"].call()?;
        let [first, second] = ["first", "second"].map(|field| self.room(&pair[field]));
        Some(Operation::NoPassage(first?, second?))
    }
}

pub(super) fn read_connect(call: &Call) -> Option<Operation> {
    let (by_squiggles, style) = (call["by"].meaning(&JOINTS)?, call["style"].meaning(&STYLES)?);
    Some(Operation::Connect(ConnectPlan {
        by_squiggles,
        style,
        loops: call["loops"].amount(),
        doors: call["doors"].amount(),
    }))
}

pub(super) fn read_passages(call: &Call) -> Option<Operation> {
    Some(Operation::Passages { spot: call["spot"].meaning(&SPOTS)?, doors: call["doors"].amount() })
}
