//! RON text as a tree in which every value knows its place.
//!
//! Deserializing with serde would stop at the first mistake and keep no positions. This finds only
//! the structure, and says why a comma or a bracket is wrong; `ron` decodes the literals.

mod tokens;

use tokens::{Token, Tokens, unclosed_text};

use super::limits::MAX_DEPTH;
use crate::source::{Mistake, Source, Span};

/// A `Choose` takes four brackets for one level of steps, and shapes and conditions nest too.
const MAX_BRACKETS: usize = 6 * MAX_DEPTH;

#[derive(Debug)]
pub(super) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug)]
pub(crate) enum Value {
    Number,
    Text,
    /// A name with no brackets after it, such as `North` or `true`.
    Word,
    List(Box<[Node]>),
    /// Keys and values by turns.
    Map(Box<[Node]>),
    Group(Box<Group>),
    /// Already reported.
    Broken,
}

/// `Name(label: value, …)`; the name and the labels may be absent.
#[derive(Debug)]
pub(super) struct Group {
    pub name: Option<Span>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub(super) struct Item {
    pub label: Option<Span>,
    pub node: Node,
}

/// The tree of the source's last file, if the brackets allow one. It may come with mistakes that could be read past.
pub(super) fn parse(source: &Source, mistakes: &mut Vec<Mistake>) -> Option<Node> {
    let start = source.parts().last().map_or(0, |part| part.span.bytes().start);
    let mut parser = Parser {
        source,
        tokens: Tokens::new(source.text(), start),
        token: Token::End,
        span: Span::new(start..start),
        previous: Span::default(),
        open: Vec::new(),
        closed_too_far_left: None,
        mistakes: Vec::new(),
    };
    let tree = parser.file().map_err(|mistake| parser.mistakes.push(mistake)).ok();
    if let Some(quote) = parser.tokens.runaway_text.filter(|_| tree.is_none()) {
        // From there on, text and code have changed places.
        parser.mistakes.retain(|mistake| mistake.span < quote && !mistake.title.starts_with("missing bracket"));
        parser.mistakes.push(unclosed_text(quote));
    }
    mistakes.append(&mut parser.mistakes);
    tree
}

/// The word that a file opens with, such as `Level` or `Campaign`.
pub(crate) fn first_word(source: &Source) -> Option<&str> {
    let (token, span) = Tokens::new(source.text(), 0).next().ok()?;
    (token == Token::Word).then(|| source.slice(span))
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Tokens<'a>,
    token: Token,
    span: Span,
    previous: Span,
    /// The brackets that are not closed yet.
    open: Vec<Span>,
    /// The first bracket whose closer is indented less than it: the likely one, if one is never closed.
    closed_too_far_left: Option<Span>,
    mistakes: Vec<Mistake>,
}

impl Parser<'_> {
    fn file(&mut self) -> Result<Node, Mistake> {
        self.advance()?;
        if self.token == Token::End {
            let help =
                "a level starts with `Level(name: \"…\", steps: [`; `dotdelve new FILE` writes one to start from";
            return Err(Mistake::new(self.previous, "this file is empty: it holds no level").help(help));
        }
        let node = self.node()?;
        if matches!(node.value, Value::Group(_)) && self.token != Token::End {
            return Err(Mistake::new(self.span, format!("`{}` comes after the end of the level", self.quoted()))
                .related(self.previous, "the level ends here")
                .help("a file holds one `Level(…)`; look for one closing bracket too many"));
        }
        Ok(node)
    }

    fn advance(&mut self) -> Result<Span, Mistake> {
        self.previous = self.span;
        (self.token, self.span) = self.tokens.next()?;
        Ok(self.previous)
    }

    fn quoted(&self) -> String {
        self.source.slice(self.span).chars().take(30).collect()
    }

    fn report(&mut self, mistake: Mistake) -> Result<(), Mistake> {
        if Mistake::are_plenty(&self.mistakes) {
            return Err(mistake);
        }
        self.mistakes.push(mistake);
        Ok(())
    }

    fn node(&mut self) -> Result<Node, Mistake> {
        let first = self.span;
        let value = match self.token {
            Token::Number => self.advance().map(|_| Value::Number)?,
            Token::Text => self.advance().map(|_| Value::Text)?,
            Token::CurlyText => {
                let help = "type straight ones, \" or ', and turn off the editor's \"smart quotes\"";
                self.report(Mistake::new(first, "this text is in curly quotes").help(help))?;
                self.advance().map(|_| Value::Broken)?
            }
            Token::Word => {
                self.advance()?;
                if self.token == Token::Sign('(') { self.group(Some(first))? } else { Value::Word }
            }
            Token::Sign('(') => self.group(None)?,
            Token::Sign('[') => {
                let mut nodes = Vec::new();
                self.separated(']', |parser| parser.node().map(|node| nodes.push(node)))?;
                Value::List(nodes.into())
            }
            Token::Sign('{') => self.map()?,
            _ => return Err(self.unexpected("a value")),
        };
        Ok(Node { span: first.to(self.previous), value })
    }

    fn group(&mut self, name: Option<Span>) -> Result<Value, Mistake> {
        // Most groups have one item, and a large file has a million groups.
        let mut items = Vec::with_capacity(usize::from(!self.source.text()[self.span.bytes().end..].starts_with(')')));
        self.separated(')', |parser| {
            let node = parser.node()?;
            let is_label =
                matches!(node.value, Value::Word | Value::Text) && matches!(parser.token, Token::Sign(':' | '='));
            let follows_a_label = items.last().is_some_and(|item: &Item| item.label.is_some());
            let lacks_colon = matches!(node.value, Value::Word)
                && (follows_a_label || items.is_empty())
                && parser.source.slice(node.span).starts_with(char::is_lowercase)
                && parser.starts_a_value();
            items.push(if is_label || lacks_colon {
                parser.colon()?;
                Item { label: Some(node.span), node: parser.node()? }
            } else {
                Item { label: None, node }
            });
            Ok(())
        })?;
        Ok(Value::Group(Box::new(Group { name, items })))
    }

    fn map(&mut self) -> Result<Value, Mistake> {
        let mut nodes = Vec::new();
        self.separated('}', |parser| {
            nodes.push(parser.node()?);
            parser.colon()?;
            parser.node().map(|node| nodes.push(node))
        })?;
        Ok(Value::Map(nodes.into()))
    }

    fn colon(&mut self) -> Result<(), Mistake> {
        match self.token {
            Token::Sign(':') => {}
            Token::Sign('=') => {
                self.report(Mistake::new(self.span, "a name and its value are joined by a colon, `:`, not by `=`"))?
            }
            _ if self.starts_a_value() => {
                return self.report(Mistake::new(self.previous, "missing colon: add `:` after this"));
            }
            _ => return Err(self.unexpected("a colon")),
        }
        self.advance().map(drop)
    }

    fn starts_a_value(&self) -> bool {
        !matches!(self.token, Token::End | Token::Sign(_)) || matches!(self.token, Token::Sign('(' | '[' | '{'))
    }

    /// Reads from an opening bracket through its `closer`, with `item` between the commas.
    fn separated(
        &mut self,
        closer: char,
        mut item: impl FnMut(&mut Self) -> Result<(), Mistake>,
    ) -> Result<(), Mistake> {
        if self.open.len() >= MAX_BRACKETS {
            return Err(Mistake::new(
                self.span,
                format!(
                    "this is nested too deep: the limit is {MAX_DEPTH} steps, or {MAX_BRACKETS} brackets, within each other"
                ),
            ));
        }
        let opening = self.advance()?;
        self.open.push(opening);
        while self.token != Token::Sign(closer) {
            if matches!(self.token, Token::End | Token::Sign(')' | ']' | '}')) {
                return Err(self.unclosed(opening, closer));
            }
            item(self)?;
            match self.token {
                Token::Sign(',') => drop(self.advance()?),
                Token::Sign(';') => {
                    self.report(Mistake::new(self.span, "items are separated by commas, not semicolons"))?;
                    self.advance()?;
                }
                Token::End | Token::Sign(')' | ']' | '}') => {}
                // A field's name in a list: the list should have ended.
                Token::Sign(':') if closer == ']' => return Err(self.unclosed(opening, closer)),
                _ if self.starts_a_value() && self.tokens.runaway_text.is_none() => {
                    self.report(Mistake::new(self.previous, "missing comma: add `,` after this"))?;
                }
                _ => return Err(self.unexpected(&format!("a comma or `{closer}`"))),
            }
        }
        self.note_indentation(opening);
        self.open.pop();
        self.advance().map(drop)
    }

    fn note_indentation(&mut self, opening: Span) {
        let starts_its_line = self.source.text()[self.previous.bytes().end..self.span.bytes().start].contains('\n');
        if starts_its_line
            && self.closed_too_far_left.is_none()
            && self.indentation(self.span) < self.indentation(opening)
        {
            self.closed_too_far_left = Some(opening);
        }
    }

    fn indentation(&self, span: Span) -> usize {
        let line = self.source.slice(self.source.line_span(self.source.row(span)));
        line.chars()
            .take(200)
            .map_while(|letter| [(' ', 1), ('\t', 4)].into_iter().find(|blank| blank.0 == letter))
            .map(|blank| blank.1)
            .sum()
    }

    fn unclosed(&self, opening: Span, closer: char) -> Mistake {
        if let Some(suspect) = self.closed_too_far_left {
            let title =
                format!("missing bracket: by its indentation, this `{}` is never closed", self.source.slice(suspect));
            return Mistake::new(suspect, title);
        }
        if self.token != Token::End && self.indentation(self.span) > self.indentation(opening) {
            return Mistake::new(
                self.span,
                format!("this `{}` is one bracket too many, or lacks its opening", self.quoted()),
            )
            .related(opening, format!("it stands inside this, which needs a `{closer}`"));
        }
        let mistake = Mistake::new(
            opening,
            format!("missing bracket: this `{}` is never closed with `{closer}`", self.source.slice(opening)),
        );
        match self.token {
            Token::End => mistake.note("the file ends first").help("if it was cut short, save it again"),
            _ => mistake.related(self.span, format!("`{}` comes first", self.quoted())).help(format!(
                "add the `{closer}`; or else a bracket between these is one too many, or lacks its opening"
            )),
        }
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        match (self.token, self.open.last()) {
            (Token::End, Some(&opening)) => {
                let closer = match self.source.slice(opening) {
                    "(" => ')',
                    "[" => ']',
                    _ => '}',
                };
                self.unclosed(opening, closer)
            }
            (Token::Sign('\x1b'), _) => {
                Mistake::new(self.span, "this is a terminal's colour code, not part of a level")
                    .help("copy the text without its colours")
            }
            (Token::Sign('#'), _) => Mistake::new(self.span, "a comment starts with `//`, not `#`"),
            (Token::Sign(sign @ ('，' | '：' | '（' | '）' | '；')), _) => {
                Mistake::new(self.span, format!("`{sign}` is a full-width sign: type the plain one"))
            }
            _ => {
                Mistake::new(self.span, format!("expected {wanted} here, but found `{}`", self.quoted().escape_debug()))
            }
        }
    }
}
