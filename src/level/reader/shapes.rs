//! Reads the shapes of rooms, drawn ones included.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Reader;
use super::numbers::Bounds;
use super::phrase::Phrase;
use super::values::{Call, Signature};
use crate::grid::{Cell, Direction, pieces};
use crate::level::limits::{MAX_CELLS, MAX_SIDE};
use crate::level::steps::{Drawing, Shape, Symbol};
use crate::level::syntax::Node;
use crate::source::Mistake;

const SHAPES: &[Signature] = &[
    ("Cave", &["cells"]),
    ("Squiggle", &["cells"]),
    ("Experimental", &["cells"]),
    ("Diamond", &["cells"]),
    ("Round", &["radius"]),
    ("Rectangle", &["width", "height"]),
    ("Triangle", &["size", "pointing?"]),
    ("Drawn", &["rows", "legend?", "turn?"]),
    ("OneOf", &["shapes"]),
];

const DIRECTIONS: [(&str, Direction); 4] =
    [("North", Direction::North), ("East", Direction::East), ("South", Direction::South), ("West", Direction::West)];

/// A letter that is in the legend but has no symbol stands for plain floor, or was reported.
type Legend = BTreeMap<char, Option<Arc<Symbol>>>;

impl<'a> Reader<'a> {
    pub(super) fn shape(&mut self, node: &'a Node) -> Option<Shape> {
        let call = self.call(node, "shape", SHAPES)?;
        let cells = self.amount(&call, "cells", Bounds::size(MAX_CELLS));
        Some(match call.name {
            "Cave" => Shape::Cave(cells?),
            "Squiggle" | "Experimental" => Shape::Squiggle(cells?),
            "Diamond" => Shape::Diamond(cells?),
            "Round" => Shape::Round(self.amount(&call, "radius", Bounds::size(MAX_SIDE / 2))?),
            "Rectangle" => {
                let [width, height] =
                    ["width", "height"].map(|field| self.amount(&call, field, Bounds::size(MAX_SIDE)));
                Shape::Rectangle { width: width?, height: height? }
            }
            "Triangle" => Shape::Triangle {
                pointing: self.choice(&call, "pointing", "direction", &DIRECTIONS).unwrap_or(Direction::North),
                size: self.amount(&call, "size", Bounds::size(MAX_SIDE / 2))?,
            },
            "Drawn" => Shape::Drawn(Arc::new(self.drawing(&call)?)),
            _ => Shape::OneOf(self.list(call.get("shapes")?, "shapes", Self::shape)?),
        })
    }

    fn drawing(&mut self, call: &Call<'a>) -> Option<Drawing> {
        let legend = self.field(call, "legend", Self::legend).unwrap_or_default();
        let mut drawing = Drawing { turn: self.flag(call, "turn"), ..Drawing::default() };
        let before = self.mistakes.len();
        self.list(call.get("rows")?, "rows", |reader, node| reader.row(node, &legend, &mut drawing))?;
        if self.mistakes.len() > before {
            return None;
        }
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

    fn row(&mut self, node: &Node, legend: &Legend, drawing: &mut Drawing) -> Option<()> {
        let text = self.text(node)?;
        let row = Phrase::of(&text, node.span, self.source);
        let y = drawing.height;
        drawing.height += 1;
        drawing.width = drawing.width.max(text.chars().count() as i32);
        if drawing.width.max(drawing.height) > MAX_SIDE as i32 {
            return self.refuse(Mistake::new(node.span, "this drawing is too large: the limit is 1,024 cells a side"));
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

    fn legend(&mut self, node: &'a Node) -> Option<Legend> {
        let mut legend = Legend::new();
        for [key, meaning] in self.table(node, "{'c': \"Chest\"}") {
            let symbol = self.text(meaning).and_then(|text| self.symbol(Phrase::of(&text, meaning.span, self.source)));
            let Some(text) = self.text(key) else { continue };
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
        Some(legend)
    }
}
