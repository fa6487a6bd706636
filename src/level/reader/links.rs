//! The steps that join rooms.

use super::mechanisms::TESTS;
use super::names::NameSort;
use super::places::ROOM;
use super::state::Reader;
use crate::dungeon::{Bypass, Door, Question, Questions};
use crate::level::graphs::GraphLink;
use crate::level::limits::{MAX_GAP, MAX_GRAPH_ROOMS, MAX_STEPS};
use crate::level::parts::{Link, Way};
use crate::level::places::RoomRef;
use crate::level::steps::{ConnectPlan, Operation, PathPlan, Spot, Style};
use crate::schema::{Amount, Bounds, Call, Choice, Choices, Field, Form, Name, Type};
use crate::source::Mistake;

const FROM_ROOM: Field = Field::required("from", ROOM, "A room's name or number.");
const TO_ROOM: Field = Field::required("to", ROOM, "The other room.");
const STYLE: Field = Field::optional("style", Type::OneOf(&STYLES), "How hallways run.").or_word("Straight");
const ONE_WAY: Field = Field::flag("one_way", "Whether it leads only from `from` to `to`.");
const DOOR: Field = Field::optional("door", Type::OneOf(&DOORS), "A door at the `from` end.");
const LOCK: Field = Field::optional("lock", Type::Name, "The name of a lock on that door.");
const SHORTCUT: Field = Field::flag(
    "shortcut",
    "Whether its lock, door or barrier is meant to have a way round, so that this gets no warning.",
);
const OPEN_WHEN: Field =
    Field::optional("open_when", Type::OneOf(&TESTS), "A barrier at the `from` end, open exactly while this holds.");
const BACK_WHEN: Field =
    Field::optional("back_when", Type::OneOf(&TESTS), "The same for the way back, if that differs.");
const REQUIRED: Field = Field::flag("required", "Whether a way round it is an error.");
const DOOR_PERCENT: Field =
    Field::optional("doors", Type::Amount(Bounds::PERCENT), "The percentage of passages that get a closed door.");

pub(super) const PASSAGE: &[Field] =
    &[FROM_ROOM, TO_ROOM, ONE_WAY, DOOR, LOCK, SHORTCUT, OPEN_WHEN, BACK_WHEN, REQUIRED];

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
    OPEN_WHEN,
    BACK_WHEN,
    REQUIRED,
];

/// The fields of a door in a drawing.
pub(super) const INNER_DOOR: &[Field] = &[
    DOOR,
    LOCK,
    ONE_WAY,
    SHORTCUT,
    OPEN_WHEN,
    BACK_WHEN,
    REQUIRED,
    Field::flag("outward", "Whether its `from` end is the inner room, and not the one nearer to the way in."),
];
const GAP: Type = Type::Amount(Bounds::from_zero(MAX_GAP));
pub(super) const GAPS: Field =
    Field::optional("gap", GAP, "The cells of each hallway, where the shape of the whole allows. 0 to 2 if left out.");
const LINK_FIELDS: [Field; 14] = [
    FROM_ROOM,
    TO_ROOM,
    Field::optional("name", Type::Name, "By which later steps can name its hallway."),
    Field::optional("style", Type::OneOf(&STYLES), "As for a `Path`. A `Winding` link gets a longer hallway.")
        .or_word("Straight"),
    Field::flag("sealed", "As for a `Path`. A link's hallway always is."),
    ONE_WAY,
    DOOR,
    LOCK,
    SHORTCUT,
    OPEN_WHEN,
    BACK_WHEN,
    REQUIRED,
    Field::optional("by", Type::OneOf(&MEANS), "What it is made of.").or_word("Floor"),
    Field::optional("gap", GAP, "The cells of its hallway, if they differ from the graph's."),
];
pub(super) static LINK: Form = Form { name: "Link", help: "A way between two rooms of a graph.", fields: &LINK_FIELDS };
/// A pattern's link has two fields more.
pub(super) static ARC: Form = Form {
    name: "Link",
    help: "A way between two rooms of a graph.",
    fields: &{
        let mut fields = [FROM_ROOM; LINK_FIELDS.len() + 2];
        let (own, more) = fields.split_at_mut(LINK_FIELDS.len());
        own.copy_from_slice(&LINK_FIELDS);
        more[0] = Field::optional(
            "via",
            Type::Amount(Bounds::from_zero(MAX_GRAPH_ROOMS)),
            "In a pattern: the plain rooms on its way, which its `name` then names.",
        );
        more[1] = Field::flag("nests", "In a pattern: whether another may lie between two of those.");
        fields
    },
};

/// Whether it is by portal.
static MEANS: Choices<bool> = Choices {
    noun: "means",
    list: &[
        Choice::word("Floor", "A passage or a hallway.", false),
        Choice::word("Portal", "A portal, which may cross anything.", true),
    ],
};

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
        Choice::word("SmallLock", "Any one small key opens it, from either side, and is spent.", Door::SmallLock),
        Choice::word("Bolted", "It opens only from the `from` side, and then stays open.", Door::Bolted),
        Choice::word("Cracked", "A cracked wall, which the hammer opens for good.", Door::Cracked),
        Choice::word("Window", "It is seen and shot through, and never walked.", Door::Window),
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
        Choice::word("Declared", "Nowhere: these rooms get only the passages that were asked for.", Spot::Declared),
    ],
};

const IN_A_ROW: &str = "to have both, put them in a row, with a small room between";

impl Reader<'_> {
    pub(super) fn link(&mut self, call: &Call) -> Option<Link> {
        let [from, to] = ["from", "to"].map(|field| self.room(&call[field]));
        let way = self.way(call);
        Some(Link { from: from?, to: to?, way })
    }

    pub(super) fn graph_link(&mut self, call: &Call) -> Option<GraphLink> {
        let (name, link) = (self.new_room_name(&call["name"]), self.link(call));
        let is_a_portal = call["by"].meaning(&MEANS)?;
        let is_set = |field: &&str| {
            call[*field].is_given() && (call[*field].flag() || !["shortcut", "required"].contains(field))
        };
        let mut of_a_floor =
            ["name", "door", "lock", "open_when", "back_when", "shortcut", "required", "gap"].into_iter();
        if let Some(field) = of_a_floor.find(is_set).filter(|_| is_a_portal) {
            let mistake = Mistake::new(call[field].span, format!("a portal takes no `{field}`"));
            return self.refuse(mistake.help("put the portal in a small room, and give this to the link to that room"));
        }
        let winding = (call["style"].meaning(&STYLES) == Some(Style::Winding)).then_some(Amount::between(4, 7));
        Some(GraphLink { link: link?, name, is_a_portal, gap: call["gap"].amount().or(winding), span: call.span })
    }

    pub(super) fn lock_of_a_door(&mut self, name: Name) -> Name {
        let lock = self.own(NameSort::Lock, name);
        self.new_lock(&lock.text, lock.span, false);
        lock
    }

    pub(super) fn way(&mut self, call: &Call) -> Way {
        let (door, lock) = (call["door"].meaning(&DOORS), call["lock"].name().map(|name| self.lock_of_a_door(name)));
        if lock.is_some() {
            if matches!(door, Some(Door::Open | Door::Hidden)) {
                self.report(
                    Mistake::new(call["door"].span, "a locked door can't also be open or hidden")
                        .help("leave out `door` or `lock`"),
                );
            } else if door.is_some_and(Door::is_guarded) {
                self.report(Mistake::new(call["door"].span, "only a plain door can have a `lock`").help(IN_A_ROW));
            }
        }
        let barrier = self.barrier(call);
        let one_way = call["one_way"].flag();
        let mut refuse = |is_wrong: bool, field: &str, title: &str, help: &str| {
            if is_wrong {
                self.report(Mistake::new(call[field].span, title).help(help));
            }
        };
        let (is_shortcut, is_required) = (call["shortcut"].flag(), call["required"].flag());
        let is_plain =
            lock.is_none() && barrier.is_none() && door.is_none_or(|door| door != Door::Hidden && !door.is_guarded());
        refuse(
            is_shortcut && is_plain && !one_way,
            "shortcut",
            "a plain passage can't be a shortcut",
            "give it a `lock`, a `door` such as `Hidden` or `Bolted`, or `open_when`; or leave out `shortcut`",
        );
        refuse(is_shortcut && is_required, "required", "a shortcut can't also be required", "leave out one of them");
        let test = if call["open_when"].is_given() { "open_when" } else { "back_when" };
        refuse(
            barrier.is_some() && (door.is_some() || lock.is_some()),
            test,
            "a barrier can't also be a door",
            IN_A_ROW,
        );
        refuse(
            one_way && call["back_when"].is_given(),
            "back_when",
            "a one-way passage has no way back",
            "leave out `one_way` or `back_when`",
        );
        for (is_given, field) in [(one_way, "one_way"), (is_required, "required")] {
            refuse(is_given && door == Some(Door::Window), field, "nobody walks through a window", "leave this out");
        }
        let bypass = match (is_shortcut, is_required) {
            (true, _) => Bypass::Meant,
            (false, true) => Bypass::Forbidden,
            (false, false) => Bypass::Odd,
        };
        Way { one_way, door, lock, barrier, bypass }
    }

    fn barrier(&mut self, call: &Call) -> Option<Questions<RoomRef, Name>> {
        let [forth, back] = ["open_when", "back_when"].map(|field| self.lower(&call[field], &TESTS));
        let back = back.or(forth.clone())?;
        Some(Questions { forth: forth.unwrap_or_else(Question::always), back })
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

pub(super) fn read_passages(reader: &mut Reader, call: &Call) -> Option<Operation> {
    if let Some(none) = call.nones.iter().find(|none| none.text == "spot") {
        let mistake = Mistake::new(
            none.span,
            "`spot: None` is the same as leaving `spot` out, so rooms that touch still get passages",
        );
        reader.claims.warnings.push(mistake.help("for only the passages that were asked for, write `spot: Declared`"));
    }
    Some(Operation::Passages { spot: call["spot"].meaning(&SPOTS)?, doors: call["doors"].amount() })
}
