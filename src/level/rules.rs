//! The words for rules that are checked twice: on reading where that is possible, and else on building.

use super::limits::MAX_STEPS;
use super::places::RoomRef;
use crate::dungeon::{LockId, Signal};
use crate::grid::Region;
use crate::schema::Name;
use crate::source::{Mistake, Span, did_you_mean, grouped, listed};
use crate::syntax::MAX_DEPTH;

pub(crate) fn unknown<'a>(noun: &str, name: &str, span: Span, known: impl IntoIterator<Item = &'a str>) -> Mistake {
    Mistake::new(span, format!("there is no {noun} called `{name}`")).help(did_you_mean(name, known))
}

pub(crate) fn not_built(noun: &str, name: &Name) -> Mistake {
    Mistake::new(name.span, format!("the {noun} {name} is not there when this step runs"))
        .help(format!("steps run in order: a {noun} can be named only after it is built"))
}

pub(crate) fn ambiguous<'a>(name: &Name, neighborhoods: impl Iterator<Item = &'a str>) -> Mistake {
    let choices: Vec<String> = neighborhoods.map(|neighborhood| format!("`{neighborhood}/{}`", name.text)).collect();
    Mistake::new(name.span, format!("several neighborhoods have a room called {name}"))
        .help(format!("pick one of {}", listed(&choices)))
}

/// `what` is such as "a room called `hall`".
pub(crate) fn already(what: &str, span: Span, first: Span) -> Mistake {
    let mistake = Mistake::new(span, format!("there is already {what}")).related(first, "the first is here");
    if span == first { mistake.help("this step runs more than once, in a loop or a template") } else { mistake }
}

pub(crate) const A_START: &str = "a start for Dot";
pub(crate) const A_WAY_DOWN: &str = "a Way Down";

pub(crate) fn decided(from: &RoomRef, to: &RoomRef, span: Span, first: Span) -> Mistake {
    Mistake::new(span, format!("the way between {from} and {to} is already decided"))
        .related(first, "decided here")
        .help("a pair of rooms is decided once: keep one step, or put this one first")
}

pub(crate) fn same_room(room: &RoomRef) -> Mistake {
    Mistake::new(room.span(), format!("{room} is at both ends")).help("name two different rooms")
}

pub(crate) fn across_neighborhoods(from: &RoomRef, to: &RoomRef, span: Span) -> Mistake {
    Mistake::new(span, format!("{from} and {to} are in different neighborhoods"))
        .help("only a `Gate` leads from one neighborhood to another; it takes `from_room` and `to_room`")
}

pub(crate) fn outside_neighborhoods(span: Span) -> Mistake {
    Mistake::new(span, "this room is in no neighborhood")
        .help("where a level has neighborhoods, every room is built inside one")
}

pub(crate) fn inside_neighborhood(verb: &str, span: Span, outer: &str) -> Mistake {
    Mistake::new(span, format!("this `{verb}` is inside the neighborhood `{outer}`"))
        .help("neighborhoods don't nest, and gates stand between them: move it after that neighborhood's steps")
}

pub(crate) fn overlapping(name: &Name, other: &str, other_span: Span, shared: Region) -> Mistake {
    Mistake::new(name.span, format!("the neighborhoods {name} and `{other}` overlap, from {shared}"))
        .related(other_span, "the other one")
        .help("their regions may touch, but share no cell")
}

pub(crate) fn outside_active_region(span: Span, active: Region) -> Mistake {
    Mistake::new(span, format!("this lies wholly outside the active region, {active}"))
        .help("coordinates are always those of the whole map")
}

pub(crate) fn too_much_to_deal(noun: &str, amount: u64, decor: u64, span: Span) -> Mistake {
    Mistake::new(span, format!("there is more {noun} than decor: {amount} to deal out over {decor}"))
        .help(format!("each piece of decor takes one: add decor, or give less {noun}"))
}

pub(crate) fn too_deep(span: Span) -> Mistake {
    Mistake::new(span, format!("these steps are nested too deep: the limit is {MAX_DEPTH} steps within each other"))
}

pub(crate) fn endless_template(name: &str, span: Span) -> Mistake {
    Mistake::new(span, format!("the template `{name}` uses itself for ever"))
        .help(format!("put this `Use` in an `If` that comes to an end within {MAX_DEPTH} nested steps"))
}

pub(crate) fn too_many_steps(span: Span) -> Mistake {
    Mistake::new(span, format!("this is over the limit of {} steps and loop rounds", grouped(MAX_STEPS)))
        .help("repeat less")
}

pub(crate) fn too_many_locks(span: Span) -> Mistake {
    Mistake::new(span, format!("this is over the limit of {} locks", LockId::LIMIT))
        .help("several doors may share one lock")
}

pub(crate) fn nothing_opens(lock: &str, span: Span) -> Mistake {
    Mistake::new(span, format!("nothing opens the lock `{lock}`"))
        .help(format!("add `Key(opens: \"{lock}\")`, a `Button`, a `Guardian` or a `Puzzle`"))
}

pub(crate) fn too_many_signals(span: Span) -> Mistake {
    Mistake::new(span, format!("this is over the limit of {} signals", Signal::LIMIT))
        .help("several switches and barriers may share one signal")
}

pub(crate) fn fixed_in_a_graph(span: Span) -> Mistake {
    Mistake::new(span, "a graph finds its rooms their places, so this one takes no `at`")
        .help("leave out `at`, or build the room before the graph")
}

pub(crate) fn in_each_room(verb: &str, span: Span, each_room: Span) -> Mistake {
    Mistake::new(span, format!("`{verb}` can't be inside an `EachRoom`, whose steps only fill a room"))
        .related(each_room, "this one")
        .help("put it before or after the `EachRoom`")
}
