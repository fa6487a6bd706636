//! Reads the shapes of rooms, drawn ones included.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::phrase::Phrase;
use super::places::{HEIGHT, WIDTH};
use super::state::{Lowering, Reader};
use crate::catalog::{Surface, Trait};
use crate::dungeon::{Laying, Nature, Piece};
use crate::grid::{Cell, Direction, pieces};
use crate::level::limits::{MAX_CELLS, MAX_SIDE};
use crate::level::steps::{Drawing, Shape, Symbol, ThingPlan};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type, Value};
use crate::source::Mistake;

const CELLS: &[Field] = &[Field::required("cells", Type::Amount(Bounds::size(MAX_CELLS)), "How many it has.")];
const MOST_MEANINGS: usize = 4;
const HALF_A_SIDE: Type = Type::Amount(Bounds::size(MAX_SIDE / 2));
const MEANING: Type = Type::Either(&[Type::Text, Type::list(&Type::Text, "meanings")]);
const LEGEND: Type = Type::Table { key: &Type::Text, value: &MEANING, example: "{'c': \"Chest\"}" };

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
type Legend = BTreeMap<char, Vec<Arc<Symbol>>>;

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
                (_, Some(symbols)) => {
                    drawing.floor.push(cell);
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

    fn symbols(&mut self, meaning: &Value) -> Vec<Arc<Symbol>> {
        let written = if meaning.text().is_some() { std::slice::from_ref(meaning) } else { meaning.items() };
        if written.len() > MOST_MEANINGS {
            self.report(Mistake::new(
                meaning.span,
                format!("this is over the limit of {MOST_MEANINGS} things on one cell"),
            ));
            return Vec::new();
        }
        let symbols: Vec<Symbol> = written
            .iter()
            .filter_map(|value| self.symbol(Phrase::of(value.text()?, value.span, self.source)))
            .collect();
        let mut terrain =
            symbols.iter().filter_map(|symbol| if let Symbol::Terrain(laying) = symbol { Some(laying) } else { None });
        if let Some(Laying { kind, span }) = terrain.next() {
            let needs_firm_ground = |symbol: &Symbol| match symbol {
                Symbol::Start(_) => !kind.surface.is_walkable(),
                Symbol::Thing(thing) if matches!(thing.nature, Nature::Piece(Piece::Block | Piece::Plate)) => {
                    !kind.surface.is_walkable()
                }
                Symbol::Thing(ThingPlan { nature: Nature::Monster(name) | Nature::Friend(name), .. })
                    if matches!(kind.surface, Surface::Deep | Surface::Drop) =>
                {
                    let has = |gift| self.catalog.kind(name).is_some_and(|creature| creature.has(&gift));
                    !(has(Trait::Flies) || kind.surface == Surface::Deep && has(Trait::Swims))
                }
                Symbol::Thing(thing) => {
                    kind.surface == Surface::Slick
                        || kind.surface == Surface::Solid
                        || thing.nature.is_obstacle() && kind.surface != Surface::Firm
                }
                Symbol::Doorway | Symbol::Terrain(_) => false,
            };
            if let Some(second) = terrain.next() {
                self.report(
                    Mistake::new(second.span, "a cell has only one kind of terrain").related(*span, "the first"),
                );
            } else if symbols.iter().any(needs_firm_ground) {
                let help = match kind.surface {
                    Surface::Slick => "ice takes only blocks and plates",
                    Surface::Deep => "deep water takes only loot, and creatures that swim or fly",
                    Surface::Drop => "a drop takes only creatures that fly",
                    Surface::Firm | Surface::Solid => "it fills its cell",
                };
                self.report(Mistake::new(meaning.span, format!("that can't stand on `{}`", kind.name)).help(help));
            }
        }
        symbols.into_iter().map(Arc::new).collect()
    }

    fn legend(&mut self, value: &Value) -> Legend {
        let mut legend = Legend::new();
        for [key, meaning] in value.entries() {
            let symbols = self.symbols(meaning);
            let Some(text) = key.text() else { continue };
            let title = match text.parse::<char>() {
                Err(_) => "a legend's key is one letter, such as 'c'".to_owned(),
                Ok('.' | '#' | ' ') => format!("'{text}' has a fixed meaning in a drawing: choose another letter"),
                Ok(letter) if legend.insert(letter, symbols).is_some() => {
                    format!("'{text}' is in the legend twice")
                }
                Ok(_) => continue,
            };
            self.report(Mistake::new(key.span, title));
        }
        legend
    }
}
