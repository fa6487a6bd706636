//! Lays a file out in the one style. Only blanks and trailing commas change.
//!
//! What fits on a line stays on one. Otherwise a last argument that is a list opens on its call's line, and failing
//! that the items go on lines of their own, the small ones side by side.

use super::parser::parse_tree;
use super::remarks::{Attacher, Item, Nest, Remark, Shape};
use crate::source::{Mistake, Source};

const WIDTH: usize = 120;
const INDENT: usize = 4;

/// Refuses a file whose brackets, quotes or commas are wrong. Messages call it a `noun`.
pub(crate) fn format(source: &Source, noun: &str) -> Result<String, Vec<Mistake>> {
    let tree = parse_tree(source, noun);
    if !tree.mistakes.is_empty() {
        return Err(tree.mistakes);
    }
    let (mut attacher, mut page) = (Attacher::new(source), Page::default());
    let root = attacher.item(None, &tree.root, usize::MAX);
    page.remarks(&root.above, 0);
    page.new_line(0, root.follows_a_gap);
    match &root.shape {
        Shape::Atom(text) => page.write(text),
        Shape::Nest(nest) => page.broken(nest, 0, Packing::None),
    }
    page.beside(&root);
    page.remarks(&attacher.remarks(usize::MAX), 0);
    Ok(page.text + "\n")
}

/// Which items may share a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Packing {
    None,
    Small,
    All,
}

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
    /// The last thing written is an opening bracket, after which no gap is kept.
    has_just_opened: bool,
}

impl Page {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = text.rsplit_once('\n').map_or(self.column + width(text), |(_, last)| width(last));
        self.has_just_opened = false;
    }

    fn new_line(&mut self, indent: usize, after_a_gap: bool) {
        if !self.text.is_empty() {
            self.write(if after_a_gap && !self.has_just_opened { "\n\n" } else { "\n" });
        }
        self.write(&" ".repeat(indent));
    }

    fn remarks(&mut self, remarks: &[Remark], indent: usize) {
        for remark in remarks {
            self.new_line(indent, remark.follows_a_gap);
            self.write(remark.text);
        }
    }

    fn beside(&mut self, item: &Item) {
        item.beside.iter().for_each(|comment| self.write(&format!(" {comment}")));
    }

    /// `after` is the width of what must follow it on its line.
    fn item(&mut self, item: &Item, is_a_drawing: bool, indent: usize, after: usize) {
        let room = WIDTH.saturating_sub(self.column + after);
        match (&item.shape, flat(item, is_a_drawing, room)) {
            (_, Some(text)) => self.write(&text),
            (Shape::Atom(text), None) => self.write(&(label_of(item) + text)),
            (Shape::Nest(nest), None) => {
                self.write(&label_of(item));
                match nest.brackets[0] {
                    _ if is_a_drawing => self.broken(nest, indent, Packing::None),
                    '(' if self.hug(nest, indent) => {}
                    '(' => self.broken(nest, indent, Packing::All),
                    _ => self.broken(nest, indent, Packing::Small),
                }
            }
        }
    }

    /// Writes `Name(a: 1, steps: [` … `])`, if the call lends itself to that.
    fn hug(&mut self, nest: &Nest, indent: usize) -> bool {
        let Some((last, others)) = nest.items.split_last() else { return false };
        let Shape::Nest(inner) = &last.shape else { return false };
        let is_last_a_drawing = is_a_drawing(nest, others.len());
        let would_fit_below = flat(last, is_last_a_drawing, WIDTH.saturating_sub(indent + INDENT + 1)).is_some();
        if has_comments(nest) || inner.items.is_empty() || would_fit_below && inner.brackets[0] == '(' {
            return false;
        }
        let mut head = format!("{}(", nest.name);
        for (index, item) in others.iter().enumerate() {
            let Some(text) = flat(item, is_a_drawing(nest, index), WIDTH.saturating_sub(width(&head))) else {
                return false;
            };
            head += &(text + ", ");
        }
        if self.column + width(&head) + width(&label_of(last)) + width(inner.name) + 1 > WIDTH {
            return false;
        }
        self.write(&head);
        self.item(last, is_last_a_drawing, indent, WIDTH);
        self.write(")");
        true
    }

    fn broken(&mut self, nest: &Nest, indent: usize, packing: Packing) {
        self.write(&format!("{}{}", nest.name, nest.brackets[0]));
        self.has_just_opened = true;
        let (inner, mut is_line_open) = (indent + INDENT, false);
        for (index, item) in nest.items.iter().enumerate() {
            let is_a_drawing = is_a_drawing(nest, index);
            let may_share = packing == Packing::All || packing == Packing::Small && is_small(&item.shape);
            let text = flat(item, is_a_drawing, WIDTH.saturating_sub(inner + 1)).filter(|_| may_share);
            let is_apart = !item.above.is_empty() || item.follows_a_gap || !item.beside.is_empty();
            if is_line_open && !is_apart && text.as_ref().is_some_and(|text| self.column + width(text) + 2 <= WIDTH) {
                self.write(" ");
            } else {
                self.remarks(&item.above, inner);
                self.new_line(inner, item.follows_a_gap);
            }
            self.item(item, is_a_drawing, inner, 1);
            self.write(",");
            self.beside(item);
            is_line_open = text.is_some() && item.beside.is_empty();
        }
        self.remarks(&nest.tail, inner);
        if !self.has_just_opened {
            self.new_line(indent, false);
        }
        self.write(&nest.brackets[1].to_string());
    }
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn label_of(item: &Item) -> String {
    item.label.map(|label| format!("{label}: ")).unwrap_or_default()
}

fn has_comments(nest: &Nest) -> bool {
    !nest.tail.is_empty() || nest.items.iter().any(|item| !item.above.is_empty() || !item.beside.is_empty())
}

/// Whether that item is the rows of a drawn room, which must each keep a line of their own.
fn is_a_drawing(nest: &Nest, index: usize) -> bool {
    let item = &nest.items[index];
    let has_rows = matches!(&item.shape, Shape::Nest(rows) if rows.brackets[0] == '[' && rows.items.len() > 1);
    has_rows && item.label.map_or(nest.name == "Drawn" && index == 0, |label| label == "rows")
}

/// A word, a number, a text, or such as `(2, "Ghost")`.
fn is_small(shape: &Shape) -> bool {
    let Shape::Nest(nest) = shape else { return true };
    let is_a_list = |item: &Item| matches!(&item.shape, Shape::Nest(inner) if inner.brackets[0] != '(');
    nest.name.is_empty()
        && nest.brackets[0] == '('
        && !nest.items.iter().any(|item| item.label.is_some() || is_a_list(item))
}

/// On one line, if that may be and takes no more than `room`.
fn flat(item: &Item, is_a_drawing: bool, room: usize) -> Option<String> {
    if is_a_drawing {
        return None;
    }
    let (mut text, mut room) = (String::new(), room);
    flatten(item, &mut text, &mut room)?;
    Some(text)
}

fn flatten(item: &Item, text: &mut String, room: &mut usize) -> Option<()> {
    let put = |text: &mut String, room: &mut usize, more: &str| {
        *room = room.checked_sub(width(more)).filter(|_| !more.contains('\n'))?;
        text.push_str(more);
        Some(())
    };
    put(text, room, &label_of(item))?;
    let nest = match &item.shape {
        Shape::Atom(atom) => return put(text, room, atom),
        Shape::Nest(nest) => nest,
    };
    let is_a_list_of_steps = matches!(item.label, Some("steps" | "rooms" | "links")) && nest.brackets[0] == '[';
    if is_a_list_of_steps && nest.items.len() > 1 || has_comments(nest) {
        return None;
    }
    put(text, room, &format!("{}{}", nest.name, nest.brackets[0]))?;
    for (index, inner) in nest.items.iter().enumerate() {
        if is_a_drawing(nest, index) {
            return None;
        }
        put(text, room, if index > 0 { ", " } else { "" })?;
        flatten(inner, text, room)?;
    }
    put(text, room, &nest.brackets[1].to_string())
}
