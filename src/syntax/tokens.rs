//! Cuts RON text into tokens.

use crate::source::{Mistake, Span};

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Word,
    /// A number or a range, not yet checked.
    Number,
    /// In double or single quotes.
    Text,
    /// In a word processor's quotes.
    CurlyText,
    Sign(char),
    End,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// Whether a curly quote may close a text that would otherwise run over its line. In sound RON it can't.
    forgives_curly_quotes: bool,
    /// The first text that ran over a line end: if reading goes wrong later, it lacks a quote.
    pub runaway_text: Option<Span>,
    /// Those passed so far, with RON's attributes.
    pub comments: Vec<Span>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, at: usize, forgives_curly_quotes: bool) -> Self {
        Self { text, at, forgives_curly_quotes, runaway_text: None, comments: Vec::new() }
    }

    pub fn next(&mut self) -> Result<(Token, Span), Mistake> {
        self.skip_blanks()?;
        let start = self.at;
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Ok((Token::End, Span::new(start..start))) };
        let is_digit = |letter: char| letter.is_ascii_digit();
        let token = if let Some(closing) = raw_text_closing(rest) {
            self.at += closing.len() + 1;
            let length = self.rest().find(&closing).ok_or_else(|| unclosed_text(Span::new(start..self.at)))?;
            self.at += length + closing.len();
            Token::Text
        } else if rest.starts_with("b'") {
            self.at += 1;
            self.quoted('\'').map(|_| Token::Number)?
        } else if first == '"' || first == '\'' {
            self.quoted(first)?
        } else if CURLY_QUOTES.contains(&first) {
            self.at += first.len_utf8();
            self.skip_while(|letter| !CURLY_QUOTES.contains(&letter) && !matches!(letter, '"' | '\n'));
            self.at += self.rest().chars().next().map_or(0, char::len_utf8);
            Token::CurlyText
        } else if is_digit(first)
            || (matches!(first, '-' | '+' | '.') && rest[1..].starts_with(|next| is_digit(next) || next == '.'))
        {
            self.number();
            Token::Number
        } else if first.is_alphabetic() || first == '_' {
            self.at += if rest.starts_with("r#") { 2 } else { 0 };
            self.skip_while(|letter| letter.is_alphanumeric() || letter == '_');
            if self.rest().starts_with('"')
                && !self.rest()[1..].starts_with(char::is_alphanumeric)
                && self.runaway_text.is_none()
            {
                return Err(Mistake::new(Span::new(start..self.at + 1), "missing quote: this text has no opening one"));
            }
            Token::Word
        } else {
            self.at += first.len_utf8();
            Token::Sign(first)
        };
        Ok((token, Span::new(start..self.at)))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(wanted).len();
    }

    /// Takes all that could be meant as one number or range, so that a wrong one is judged whole.
    fn number(&mut self) {
        loop {
            self.skip_while(|letter| letter.is_ascii_alphanumeric() || "_.=+-–%".contains(letter));
            let after_spaces = self.rest().trim_start_matches([' ', '\t']);
            let range_goes_on = after_spaces.starts_with("..")
                || (self.text[..self.at].ends_with(['.', '='])
                    && after_spaces.starts_with(|next: char| next.is_ascii_digit()));
            if !range_goes_on {
                return;
            }
            self.at = self.text.len() - after_spaces.len();
        }
    }

    fn quoted(&mut self, quote: char) -> Result<Token, Mistake> {
        let start = self.at;
        let mut escaped = false;
        let length = self.rest()[1..].find(|letter| {
            let closes = letter == quote && !escaped;
            escaped = letter == '\\' && !escaped;
            closes
        });
        let inside = &self.rest()[1..length.map_or(self.rest().len(), |length| length + 1)];
        let first_line = inside.lines().next().unwrap_or_default();
        let runs_on = length.is_none() || inside.contains('\n');
        if runs_on
            && self.forgives_curly_quotes
            && let Some((curly, letter)) = first_line.char_indices().rfind(|(_, letter)| "”“".contains(*letter))
        {
            // Opened straight and closed curly.
            self.at += 1 + curly + letter.len_utf8();
            return Ok(Token::CurlyText);
        }
        let opening = Span::new(start..start + 1);
        self.at += length.ok_or_else(|| unclosed_text(opening))? + 2;
        if runs_on {
            self.runaway_text.get_or_insert(opening);
        }
        // What it took for its end was the start of the next text.
        if self.rest().starts_with(|next: char| next.is_alphanumeric()) {
            return Err(unclosed_text(self.runaway_text.unwrap_or(opening)));
        }
        Ok(Token::Text)
    }

    fn skip_blanks(&mut self) -> Result<(), Mistake> {
        loop {
            // Zero-width spaces and marks of direction come along with text pasted from the web.
            self.skip_while(|letter| {
                letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
            });
            let start = self.at;
            if self.rest().starts_with("//") {
                self.skip_while(|letter| letter != '\n');
            } else if self.rest().starts_with("/*") {
                self.skip_block_comment()?;
            } else if let Some(length) = attribute_length(self.rest()) {
                // RON's own switches, such as `#![enable(implicit_some)]`, change nothing here.
                self.at += length;
            } else {
                return Ok(());
            }
            self.comments.push(Span::new(start..self.at));
        }
    }

    fn skip_block_comment(&mut self) -> Result<(), Mistake> {
        let opening = Span::new(self.at..self.at + 2);
        let mut depth = 0;
        while let Some(pair) = self.text.as_bytes().get(self.at..self.at + 2) {
            let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
            depth += change;
            self.at += if change == 0 { 1 } else { 2 };
            if depth == 0 {
                return Ok(());
            }
        }
        Err(Mistake::new(opening, "this comment is never closed").help("end it with `*/`"))
    }
}

/// All the tokens, through `End`, and the comments. If a quote is missing somewhere, every text ends with its line.
pub(crate) fn lenient_tokens(text: &str) -> (Vec<(Token, Span)>, Vec<Span>) {
    let (mut found, mut comments) = (Vec::new(), Vec::new());
    let read = |bytes: std::ops::Range<usize>, found: &mut Vec<_>, comments: &mut Vec<_>| {
        let mut tokens = Tokens::new(&text[..bytes.end], bytes.start, false);
        let mistake = loop {
            match tokens.next() {
                Ok((Token::End, _)) => break None,
                Ok(token) => found.push(token),
                Err(mistake) => break Some(mistake.span.bytes().start),
            }
        };
        comments.append(&mut tokens.comments);
        mistake
    };
    if read(0..text.len(), &mut found, &mut comments).is_some() {
        (found, comments) = (Vec::new(), Vec::new());
        let mut start = 0;
        for line in text.split('\n') {
            let end = start + line.len();
            let unclosed = read(start..end, &mut found, &mut comments).filter(|&at| text[at..].starts_with('"'));
            found.extend(unclosed.map(|at| (Token::Text, Span::new(at..end))));
            start = end + 1;
        }
    }
    found.push((Token::End, Span::new(text.len()..text.len())));
    (found, comments)
}

/// For `r#"…"#`, the `"#` that ends it.
fn raw_text_closing(text: &str) -> Option<String> {
    let after_r = text.strip_prefix('r')?;
    let after_hashes = after_r.trim_start_matches('#');
    after_hashes.starts_with('"').then(|| format!("\"{}", &after_r[..after_r.len() - after_hashes.len()]))
}

pub(super) fn unclosed_text(opening: Span) -> Mistake {
    Mistake::new(opening, "missing quote: this text is never closed")
        .help("end it with the same quotation mark that it starts with")
}

/// The length of `#![…]`, if the text starts with that.
fn attribute_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('#')?.trim_start().strip_prefix('!')?.trim_start().strip_prefix('[')?;
    let mut is_quoted = false;
    let end = inside.find(|letter| {
        is_quoted ^= letter == '"';
        letter == ']' && !is_quoted
    })?;
    Some(text.len() - inside.len() + end + 1)
}
