//! Rooms, points, regions and places.

use super::state::{Lowering, Reader};
use crate::level::limits::{MAX_SIDE, MAX_STEPS};
use crate::level::places::{Liking, Place, Point, RegionPlan, RoomRef};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Form, Type, Value};
use crate::source::{Mistake, Span};

pub(super) const ROOM_NUMBER: Bounds =
    Bounds::size(MAX_STEPS).with_help("rooms are numbered from 1, in the order of their `Room` steps");
/// A room's name, or its number.
pub(super) const ROOM: Type = Type::Either(&[Type::Name, Type::Number(ROOM_NUMBER)]);

const X: Field = Field::required("x", Type::Amount(Bounds::from_zero(MAX_SIDE)), "The column, from 0 at the left.");
const Y: Field = Field::required("y", Type::Amount(Bounds::from_zero(MAX_SIDE)), "The row, from 0 at the top.");
pub(super) const WIDTH: Field = Field::required("width", Type::Amount(Bounds::size(MAX_SIDE)), "In cells.");
pub(super) const HEIGHT: Field = Field::required("height", Type::Amount(Bounds::size(MAX_SIDE)), "In cells.");

pub(super) static POINT: Form = Form { name: "at", help: "A cell of the whole map.", fields: &[X, Y] };
pub(super) static REGION: Form =
    Form { name: "region", help: "A rectangle of the whole map.", fields: &[X, Y, WIDTH, HEIGHT] };

static SEVERAL: &[Field] = &[Field::required("places", Type::list(&Type::OneOf(&PLACES), "places"), "Its parts.")];

pub(super) static PLACES: Choices<Lowering<Place>> = Choices {
    noun: "place",
    list: &[
        Choice::word("Anywhere", "A random free cell of the active region, outside hallways.", |_, _| {
            Some(Place::Anywhere)
        }),
        Choice::new(
            "In",
            "A random free cell of one room.",
            &[Field::required("room", ROOM, "Its name or number.")],
            |reader, call| reader.room(&call["room"]).map(Place::In),
        ),
        Choice::new(
            "Avoid",
            "A random free cell of any room but one.",
            &[Field::required("room", ROOM, "Its name or number.")],
            |reader, call| reader.room(&call["room"]).map(Place::Avoid),
        ),
        Choice::new("At", "Exactly that cell.", &[X, Y], |reader, call| reader.point(call).map(Place::At)),
        Choice::word("Farthest", "As far a walk from the start as can be.", |_, _| Some(Place::Farthest)),
        Choice::word("DeadEnd", "In a room with one way in.", |_, _| Some(Place::DeadEnd)),
        Choice::word("Middle", "As near to the middle of a room as can be.", |_, _| Some(Place::Middle)),
        Choice::word("Unguarded", "In a room that has no creature yet, and is not Dot's own.", |_, _| {
            Some(Place::Unguarded)
        }),
        Choice::new(
            "Tagged",
            "In any room that has that tag.",
            &[Field::required("tag", Type::Name, "One of a room's `tags`.")],
            |reader, call| call["tag"].name().inspect(|tag| reader.claims.names.use_tag(tag)).map(Place::Tagged),
        ),
        Choice::new(
            "Near",
            "In a room that a passage or a hallway joins to that one.",
            &[Field::required("room", ROOM, "Its name or number.")],
            |reader, call| reader.room(&call["room"]).map(Place::Near),
        ),
        Choice::new(
            "Not",
            "In any room that is not of another place.",
            &[Field::required("place", Type::OneOf(&PLACES), "That one.")],
            |reader, call| reader.part(&call["place"], false).map(|part| Place::Not(Box::new(part))),
        ),
        Choice::new("All", "In a room that is of each of several places.", SEVERAL, |reader, call| {
            reader.whole_list(&call["places"], |reader, part| reader.part(part, true)).map(Place::All)
        }),
        Choice::new("Any", "In a room that is of one of several places.", SEVERAL, |reader, call| {
            reader.whole_list(&call["places"], |reader, part| reader.part(part, false)).map(Place::Any)
        }),
    ],
};

pub(super) const PLACE: Field = Field::optional("place", Type::OneOf(&PLACES), "Where it goes.").or_word("Anywhere");

impl Reader<'_> {
    /// The `place` of a step. A wrong one is taken for `Anywhere`, so that the rest of the step is still checked.
    pub(super) fn place(&mut self, call: &Call) -> Place {
        self.lower(&call["place"], &PLACES).unwrap_or_default()
    }

    pub(super) fn room(&mut self, value: &Value) -> Option<RoomRef> {
        match value.number() {
            Some(number) => Some(RoomRef::Numbered(number, value.span)),
            None => value.name().map(|name| self.use_room(name)),
        }
    }

    /// The place of something that takes each of its rooms as a whole.
    pub(super) fn whole_rooms(&mut self, value: &Value, taker: &str) -> Option<Place> {
        let place = self.lower(value, &PLACES)?;
        if matches!(place, Place::At(_)) || place.orders_cells() {
            let mistake = Mistake::new(value.span, format!("this picks a cell, and `{taker}` takes whole rooms"));
            return self.refuse(mistake.help("name the room with `In`, or several with `Tagged`"));
        }
        Some(place)
    }

    /// A place within another, which chooses among rooms.
    fn part(&mut self, value: &Value, may_order_cells: bool) -> Option<Place> {
        let part = self.lower(value, &PLACES)?;
        if matches!(part, Place::At(_)) {
            return self
                .refuse(Mistake::new(value.span, "`At` is one cell, so it can't be combined").help("write it alone"));
        }
        if !may_order_cells && part.orders_cells() {
            let word = if part.liking() == Liking::Middle { "Middle" } else { "Farthest" };
            let title = format!("`{word}` only orders the cells of a place, so it has no meaning here");
            let help = format!("put it outermost, as in `All([{word}, Not(In(\"hall\"))])`");
            return self.refuse(Mistake::new(value.span, title).help(help));
        }
        Some(part)
    }

    pub(super) fn point(&mut self, call: &Call) -> Option<Point> {
        self.on_the_map(Point { x: call["x"].amount()?, y: call["y"].amount()? }, call.span)
    }

    pub(super) fn on_the_map(&mut self, point: Point, span: Span) -> Option<Point> {
        if let Some(map) = self.map
            && (point.x.max as i32 >= map.width || point.y.max as i32 >= map.height)
        {
            let title = format!("({}, {}) is off the map, which runs from {map}", point.x.max, point.y.max);
            let grows = point.x.growth.or(point.y.growth).is_some();
            let help = if grows {
                "give `Grows` a `most` that is on the map"
            } else {
                "move it, or give the level a larger `size`"
            };
            return self.refuse(Mistake::new(span, title).help(help));
        }
        Some(point)
    }

    pub(super) fn region(&mut self, value: &Value) -> Option<RegionPlan> {
        let call = value.call()?;
        let corner = Point { x: call["x"].amount()?, y: call["y"].amount()? };
        let region =
            RegionPlan { corner, width: call["width"].amount()?, height: call["height"].amount()?, span: value.span };
        if let Some(map) = self.map
            && !map.encloses(region.widest())
        {
            let title = format!("this region, {}, runs off the map, {map}", region.widest());
            return self
                .refuse(Mistake::new(value.span, title).help("make it smaller, or give the level a larger `size`"));
        }
        Some(region)
    }
}
