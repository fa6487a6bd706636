//! Finds the structure of RON text, and says why a comma or a bracket is wrong.

use super::tokens::{Token, Tokens, unclosed_text};
use super::tree::{Group, GroupItem, MAX_BRACKETS, MAX_DEPTH, Syntax, SyntaxNode, Tree};
use crate::source::{Mistake, Source, Span};

/// The tree of the source's last file. Messages call that a `noun`, such as "level".
pub(crate) fn parse_tree(source: &Source, noun: &str) -> Tree {
    let strict = Parser::new(source, noun, false).file();
    if strict.mistakes.is_empty() { strict } else { Parser::new(source, noun, true).file() }
}

struct Parser<'a> {
    source: &'a Source,
    noun: &'a str,
    tokens: Tokens<'a>,
    token: Token,
    span: Span,
    previous: Span,
    /// The brackets that are not closed yet.
    open: Vec<Span>,
    /// See [`Tree::doubt`]. From there on it reads as best it can, and reports nothing more.
    doubt: Option<usize>,
    /// The first bracket whose closer is indented less than it: the likely one, if one is never closed.
    closed_too_far_left: Option<Span>,
    mistakes: Vec<Mistake>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source, noun: &'a str, forgives_curly_quotes: bool) -> Self {
        let start = source.parts().last().map_or(0, |part| part.span.bytes().start);
        let (tokens, span) = (Tokens::new(source.text(), start, forgives_curly_quotes), Span::new(start..start));
        Self {
            source,
            noun,
            tokens,
            token: Token::Word,
            span,
            previous: span,
            open: Vec::new(),
            doubt: None,
            closed_too_far_left: None,
            mistakes: Vec::new(),
        }
    }

    fn file(mut self) -> Tree {
        let noun = self.noun;
        self.advance();
        if self.token == Token::End {
            self.lose_track(Mistake::new(self.previous, format!("this file is empty: it holds no {noun}")));
        }
        let root = self.node();
        if matches!(root.value, Syntax::Group(_) | Syntax::Map(_)) && self.token != Token::End {
            let mistake = Mistake::new(self.span, format!("`{}` comes after the end of the {noun}", self.quoted()))
                .related(self.previous, format!("the {noun} ends here"))
                .help(format!("a file holds one {noun}; look for one closing bracket too many"));
            self.lose_track(mistake);
            // The bracket too many may be anywhere.
            self.doubt = Some(root.span.bytes().start);
        }
        Tree { root, mistakes: self.mistakes, doubt: self.doubt }
    }

    fn advance(&mut self) -> Span {
        self.previous = self.span;
        if self.token != Token::End {
            match self.tokens.next() {
                Ok(next) => (self.token, self.span) = next,
                Err(mistake) => self.give_up(mistake),
            }
        }
        self.previous
    }

    fn quoted(&self) -> String {
        self.source.slice(self.span).chars().take(30).collect()
    }

    /// Reports a mistake that leaves the structure clear.
    fn report(&mut self, mistake: Mistake) {
        if Mistake::are_plenty(&self.mistakes) {
            self.give_up(mistake);
        } else if self.doubt.is_none() {
            self.mistakes.push(mistake);
        }
    }

    /// Reports a mistake after which the structure is a guess. Only the first such one is reported.
    fn lose_track(&mut self, mut mistake: Mistake) {
        if self.doubt.is_some() {
            return;
        }
        if let Some(quote) = self.tokens.runaway_text {
            // From there on, text and code have changed places.
            self.mistakes.retain(|earlier| earlier.span < quote);
            mistake = unclosed_text(quote);
        }
        self.doubt = Some(mistake.span.bytes().start);
        self.mistakes.push(mistake);
    }

    /// The same, and reads no further.
    fn give_up(&mut self, mistake: Mistake) {
        self.lose_track(mistake);
        self.token = Token::End;
    }

    /// What could not be read is part of the value under way, so that nothing is said to be missing from that.
    fn take_in_the_rest(&mut self) {
        self.previous = Span::new(self.source.text().len()..self.source.text().len());
    }

    fn node(&mut self) -> SyntaxNode {
        let first = self.span;
        let value = match self.token {
            Token::Number => {
                self.advance();
                Syntax::Number
            }
            Token::Text => {
                self.advance();
                Syntax::Text
            }
            Token::CurlyText => {
                let help = "type straight ones, \" or ', and turn off the editor's \"smart quotes\"";
                self.report(Mistake::new(first, "this text is in curly quotes").help(help));
                self.advance();
                Syntax::Broken
            }
            Token::Word => {
                self.advance();
                if self.token == Token::Sign('(') { self.group(Some(first)) } else { Syntax::Word }
            }
            Token::Sign('(') => self.group(None),
            Token::Sign('[') => {
                let mut nodes = Vec::new();
                self.separated(']', |parser| nodes.push(parser.node()));
                Syntax::List(nodes.into())
            }
            Token::Sign('{') => {
                let mut nodes = Vec::new();
                self.separated('}', |parser| {
                    nodes.push(parser.node());
                    parser.colon();
                    nodes.push(parser.node());
                });
                Syntax::Map(nodes.into())
            }
            Token::Sign(_) | Token::End => {
                self.lose_track(self.unexpected("a value"));
                return SyntaxNode { span: first, value: Syntax::Broken };
            }
        };
        SyntaxNode { span: first.to(self.previous.max(first)), value }
    }

    fn group(&mut self, name: Option<Span>) -> Syntax {
        // Most groups have one item, and a large file has a million groups.
        let mut items = Vec::with_capacity(usize::from(!self.source.text()[self.span.bytes().end..].starts_with(')')));
        self.separated(')', |parser| {
            let node = parser.node();
            let is_label =
                matches!(node.value, Syntax::Word | Syntax::Text) && matches!(parser.token, Token::Sign(':' | '='));
            let follows_a_label = items.last().is_some_and(|item: &GroupItem| item.label.is_some());
            let lacks_colon = matches!(node.value, Syntax::Word)
                && (follows_a_label || items.is_empty())
                && parser.source.slice(node.span).starts_with(char::is_lowercase)
                && parser.starts_a_value();
            items.push(if is_label || lacks_colon {
                parser.colon();
                GroupItem { label: Some(node.span), node: parser.node() }
            } else {
                GroupItem { label: None, node }
            });
        });
        Syntax::Group(Box::new(Group { name, items }))
    }

    fn colon(&mut self) {
        if self.token == Token::Sign('=') {
            self.report(Mistake::new(self.span, "a name and its value are joined by a colon, `:`, not by `=`"));
        }
        if matches!(self.token, Token::Sign(':' | '=')) {
            self.advance();
        } else if self.starts_a_value() {
            self.report(Mistake::new(self.previous, "missing colon: add `:` after this"));
        } else {
            self.lose_track(self.unexpected("a colon"));
        }
    }

    fn starts_a_value(&self) -> bool {
        !matches!(self.token, Token::End | Token::Sign(_)) || matches!(self.token, Token::Sign('(' | '[' | '{'))
    }

    /// Reads from an opening bracket through its `closer`, with `item` between the commas.
    ///
    /// The closer of a bracket further out ends this one too, and any other sign that is out of place is skipped.
    fn separated(&mut self, closer: char, mut item: impl FnMut(&mut Self)) {
        if self.open.len() >= MAX_BRACKETS {
            let title = format!(
                "this is nested too deep: the limit is {MAX_DEPTH} steps, or {MAX_BRACKETS} brackets, within each other"
            );
            self.give_up(Mistake::new(self.span, title));
            return self.take_in_the_rest();
        }
        let opening = self.advance();
        self.open.push(opening);
        while self.token != Token::Sign(closer) {
            if matches!(self.token, Token::End | Token::Sign(')' | ']' | '}')) {
                if self.doubt.is_none() {
                    self.lose_track(self.unclosed(opening, closer));
                }
                if self.token == Token::End {
                    self.take_in_the_rest();
                }
                if self.token == Token::End
                    || self.open.iter().any(|&outer| self.token == Token::Sign(self.closer_of(outer)))
                {
                    self.open.pop();
                    return;
                }
                self.advance();
                continue;
            }
            item(self);
            self.comma(opening, closer);
        }
        self.note_indentation(opening);
        self.open.pop();
        self.advance();
    }

    fn comma(&mut self, opening: Span, closer: char) {
        match self.token {
            Token::End | Token::Sign(')' | ']' | '}') => return,
            Token::Sign(',') => {}
            Token::Sign(';') => self.report(Mistake::new(self.span, "items are separated by commas, not semicolons")),
            // A field's name in a list: the list should have ended.
            Token::Sign(':') if closer == ']' && self.doubt.is_none() => {
                self.lose_track(self.unclosed(opening, closer))
            }
            Token::Word | Token::Number | Token::Text | Token::CurlyText | Token::Sign('(' | '[' | '{')
                if self.tokens.runaway_text.is_none() =>
            {
                return self.report(Mistake::new(self.previous, "missing comma: add `,` after this"));
            }
            Token::Word | Token::Number | Token::Text | Token::CurlyText | Token::Sign(_) => {
                self.lose_track(self.unexpected(&format!("a comma or `{closer}`")))
            }
        }
        self.advance();
    }

    fn closer_of(&self, opening: Span) -> char {
        match self.source.slice(opening) {
            "(" => ')',
            "[" => ']',
            _ => '}',
        }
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
        if self.token == Token::End {
            return mistake.note("the file ends first").help("if it was cut short, save it again");
        }
        mistake
            .related(self.span, format!("`{}` comes first", self.quoted()))
            .help(format!("add the `{closer}`; or else a bracket between these is one too many, or lacks its opening"))
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        match (self.token, self.open.last()) {
            (Token::End, Some(&opening)) => self.unclosed(opening, self.closer_of(opening)),
            (Token::Sign('\x1b'), _) => {
                Mistake::new(self.span, format!("this is a terminal's colour code, not part of a {}", self.noun))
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

/// The word that a file opens with, such as `Level` or `Campaign`.
pub(crate) fn first_word(source: &Source) -> Option<Span> {
    let (token, span) = Tokens::new(source.text(), 0, false).next().ok()?;
    (token == Token::Word).then_some(span)
}
