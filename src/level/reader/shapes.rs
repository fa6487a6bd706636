//! Reads the shapes of rooms, drawn ones included.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::phrase::Phrase;
use super::places::{HEIGHT, WIDTH};
use super::state::{Lowering, Reader};
use crate::grid::{Cell, Direction, pieces};
use crate::level::limits::{MAX_CELLS, MAX_SIDE};
use crate::level::steps::{Drawing, Shape, Symbol};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type, Value};
use crate::source::Mistake;

const CELLS: &[Field] = &[Field::required("cells", Type::Amount(Bounds::size(MAX_CELLS)), "How many it has.")];
const HALF_A_SIDE: Type = Type::Amount(Bounds::size(MAX_SIDE / 2));
const LEGEND: Type = Type::Table { key: &Type::Text, value: &Type::Text, example: "{'c': \"Chest\"}" };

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
                Field::optional("legend", LEGEND, "What stands on the floor where each other letter is."),
                Field::flag("turn", "Whether it is rotated and mirrored at random."),
            ],
            |reader, call| Some(Shape::Drawn(Arc::new(reader.drawing(call)?))),
        ),
        Choice::new(
            "OneOf",
            "One of several, at random.",
            &[Field::required("shapes", Type::list(&Type::OneOf(&SHAPES), "shapes"), "Each is as likely.")],
            |reader, call| reader.list(&call["shapes"], |reader, shape| reader.lower(shape, &SHAPES)).map(Shape::OneOf),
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

/// A letter that is in the legend but has no symbol stands for plain floor, or was reported.
type Legend = BTreeMap<char, Option<Arc<Symbol>>>;

impl Reader<'_> {
    fn drawing(&mut self, call: &Call) -> Option<Drawing> {
        let legend = self.legend(&call["legend"]);
        let mut drawing = Drawing { turn: call["turn"].flag(), ..Drawing::default() };
        self.whole_list(&call["rows"], |reader, row| reader.row(row, &legend, &mut drawing))?;
        match pieces(&drawing.floor).as_slice() {
            [] => self.refuse(Mistake::new(call.span, "this drawing has no floor").help("draw floor with `.`")),
            [_] => Some(drawing),
            [_, apart, ..] => {
                let title = format!(
                    "this drawing's floor is in pieces: row {}, letter {} is cut off from the rest",
                    apart[0].y + 1,
                    apart[0].x + 1
                );
                self.refuse(
                    Mistake::new(call.span, title).help("join them side by side, or draw each as a room of its own"),
                )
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
                (_, Some(symbol)) => {
                    drawing.floor.push(cell);
                    drawing.symbols.extend(symbol.clone().map(|symbol| (cell, symbol)));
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

    fn legend(&mut self, value: &Value) -> Legend {
        let mut legend = Legend::new();
        for [key, meaning] in value.entries() {
            let symbol = meaning.text().and_then(|text| self.symbol(Phrase::of(text, meaning.span, self.source)));
            let Some(text) = key.text() else { continue };
            let title = match text.parse::<char>() {
                Err(_) => "a legend's key is one letter, such as 'c'".to_owned(),
                Ok('.' | '#' | ' ') => format!("'{text}' has a fixed meaning in a drawing: choose another letter"),
                Ok(letter) if legend.insert(letter, symbol.map(Arc::new)).is_some() => {
                    format!("'{text}' is in the legend twice")
                }
                Ok(_) => continue,
            };
            self.report(Mistake::new(key.span, title));
        }
        legend
    }
}
