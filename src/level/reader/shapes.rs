//! Reads the shapes of rooms, drawn ones included.

use std::sync::Arc;

use super::legends::{LEGEND, Legend};
use super::phrase::Phrase;
use super::places::{HEIGHT, WIDTH};
use super::state::{Lowering, Reader, WEIGHT};
use crate::grid::{Cell, Direction};
use crate::level::drawing::{Drawing, Shape, Symbol};
use crate::level::interiors::{Flaw, divide};
use crate::level::limits::{MAX_CELLS, MAX_SIDE};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Form, Type, Value};
use crate::source::Mistake;

const CELLS: &[Field] = &[Field::required("cells", Type::Amount(Bounds::size(MAX_CELLS)), "How many it has.")];

const HALF_A_SIDE: Type = Type::Amount(Bounds::size(MAX_SIDE / 2));
static WEIGHTED: Form = Form {
    name: "weighted shape",
    help: "A shape that is drawn more or less often than others.",
    fields: &[WEIGHT, Field::required("what", Type::OneOf(&SHAPES), "The shape.")],
};

pub(super) static SHAPES: Choices<Lowering<Shape>> = Choices {
    noun: "shape",
    list: &[
        Choice::new("Cave", "A lumpy blob.", CELLS, |_, call| call["cells"].amount().map(Shape::Cave)),
        Choice::new("Squiggle", "A winding tunnel.", CELLS, |_, call| call["cells"].amount().map(Shape::Squiggle)),
        Choice::new("Experimental", "Another name for `Squiggle`.", CELLS, |_, call| {
            call["cells"].amount().map(Shape::Squiggle)
        }),
        Choice::new("Diamond", "Rings around one cell.", CELLS, |_, call| call["cells"].amount().map(Shape::Diamond)),
        Choice::new("Round", "A disc.", &[Field::required("radius", HALF_A_SIDE, "In cells.")], |_, call| {
            call["radius"].amount().map(Shape::Round)
        }),
        Choice::new("Rectangle", "A plain room.", &[WIDTH, HEIGHT], |_, call| {
            Some(Shape::Rectangle { width: call["width"].amount()?, height: call["height"].amount()? })
        }),
        Choice::new(
            "Triangle",
            "Rows that widen from a tip.",
            &[
                Field::required("size", HALF_A_SIDE, "The number of rows."),
                Field::optional("pointing", Type::OneOf(&DIRECTIONS), "Where the tip is.").or_word("North"),
            ],
            |_, call| {
                Some(Shape::Triangle { size: call["size"].amount()?, pointing: call["pointing"].meaning(&DIRECTIONS)? })
            },
        ),
        Choice::new(
            "Drawn",
            "A room drawn in letters.",
            &[
                Field::required(
                    "rows",
                    Type::list(&Type::Text, "rows"),
                    "`.` is floor, `#` is rock, and a space is left free.",
                ),
                Field::optional(
                    "legend",
                    LEGEND,
                    "What is on the floor where each other letter is: one thing, or a list such as `[\"Ice\", \"block\"]`.",
                ),
                Field::flag("turn", "Whether it is rotated and mirrored at random."),
            ],
            |reader, call| Some(Shape::Drawn(Arc::new(reader.drawing(call)?))),
        ),
        Choice::new(
            "OneOf",
            "One of several, at random.",
            &[Field::required(
                "shapes",
                Type::list(&Type::Either(&[Type::OneOf(&SHAPES), Type::Tuple(&WEIGHTED)]), "shapes"),
                "Each is as likely, unless it has a weight.",
            )],
            |reader, call| {
                reader.options(&call["shapes"], |reader, shape| reader.lower(shape, &SHAPES)).map(Shape::OneOf)
            },
        ),
    ],
};

static DIRECTIONS: Choices<Direction> = Choices {
    noun: "direction",
    list: &[
        Choice::word("North", "Up.", Direction::North),
        Choice::word("East", "Right.", Direction::East),
        Choice::word("South", "Down.", Direction::South),
        Choice::word("West", "Left.", Direction::West),
    ],
};

impl Reader<'_> {
    fn drawing(&mut self, call: &Call) -> Option<Drawing> {
        let legend = self.legend(&call["legend"]);
        let mut drawing = Drawing { turn: call["turn"].flag(), ..Drawing::default() };
        self.whole_list(&call["rows"], |reader, row| reader.row(row, &legend, &mut drawing))?;
        if drawing.floor.is_empty() {
            return self.refuse(Mistake::new(call.span, "this drawing has no floor").help("draw floor with `.`"));
        }
        match divide(&drawing) {
            Ok(interior) => Some(Drawing { interior, ..drawing }),
            Err(Flaw { at, title, help }) => {
                let row = &call["rows"].items()[at.y as usize];
                let (start, letter) = row.text()?.char_indices().nth(at.x as usize)?;
                let span = Phrase::of(row.text()?, row.span, self.source).part(start..start + letter.len_utf8()).span();
                self.refuse(Mistake::new(span, title).help(help))
            }
        }
    }

    fn row(&mut self, value: &Value, legend: &Legend, drawing: &mut Drawing) -> Option<()> {
        let text = value.text()?;
        let row = Phrase::of(text, value.span, self.source);
        let y = drawing.height;
        drawing.height += 1;
        drawing.width = drawing.width.max(text.chars().count() as i32);
        if drawing.width.max(drawing.height) > MAX_SIDE as i32 {
            return self.refuse(Mistake::new(value.span, "this drawing is too large: the limit is 1,024 cells a side"));
        }
        for (x, (at, letter)) in text.char_indices().enumerate() {
            let cell = Cell::new(x as i32, y);
            match (letter, legend.get(&letter)) {
                (' ', _) => {}
                ('#', _) => drawing.rock.push(cell),
                ('.', _) => drawing.floor.push(cell),
                (_, Some(symbols)) => {
                    let is_hollow =
                        symbols.iter().any(|symbol| matches!(&**symbol, Symbol::Use(insert) if insert.digs));
                    drawing.floor.extend((!is_hollow).then_some(cell));
                    drawing.symbols.extend(symbols.iter().map(|symbol| (cell, symbol.clone())));
                }
                (_, None) => {
                    let letter_span = row.part(at..at + letter.len_utf8()).span();
                    let letter = letter.escape_debug();
                    let help = format!(
                        "`.` is floor, `#` is rock and a space is left free; or add `legend: {{'{letter}': \"Chest\"}}`"
                    );
                    return self
                        .refuse(Mistake::new(letter_span, format!("`{letter}` is not in the legend")).help(help));
                }
            }
        }
        Some(())
    }
}
