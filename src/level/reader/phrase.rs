//! Stretches of quoted text, such as `health(4,4)`, that still know their place in the file.

use std::ops::Range;

use crate::schema::Name;
use crate::source::{Mistake, Source, Span};

#[derive(Clone, Copy)]
pub(super) struct Phrase<'a> {
    pub text: &'a str,
    /// Where `text` starts in the file; unknown if escapes make it differ from what is written.
    offset: Option<usize>,
    quoted: Span,
}

/// `word` or `word(inside)`.
#[derive(Clone, Copy)]
pub(super) struct Term<'a> {
    pub whole: Phrase<'a>,
    pub word: Phrase<'a>,
    pub inside: Option<Phrase<'a>>,
}

impl<'a> Phrase<'a> {
    pub fn of(text: &'a str, quoted: Span, source: &Source) -> Self {
        let is_verbatim = source.slice(quoted).len() == text.len() + 2;
        Self { text, offset: is_verbatim.then(|| quoted.bytes().start + 1), quoted }
    }

    pub fn span(self) -> Span {
        self.offset.map_or(self.quoted, |start| Span::new(start..start + self.text.len()))
    }

    pub fn name(self) -> Name {
        Name { text: self.text.to_owned(), span: self.span() }
    }

    pub fn part(self, bytes: Range<usize>) -> Self {
        Self { offset: self.offset.map(|start| start + bytes.start), text: &self.text[bytes], ..self }
    }

    fn trimmed(self) -> Self {
        let end = self.text.trim_end().len();
        self.part(end - self.text[..end].trim_start().len()..end)
    }

    /// The trimmed parts between an ASCII separator.
    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        let mut start = 0;
        self.text.split(separator).map(move |text| {
            let part = self.part(start..start + text.len());
            start += text.len() + 1;
            part.trimmed()
        })
    }

    pub fn term(self) -> Result<Term<'a>, Mistake> {
        let whole = self.trimmed();
        let Some(open) = whole.text.find('(') else { return Ok(Term { whole, word: whole, inside: None }) };
        let close = whole.text.find(')').filter(|&close| close > open);
        match close {
            None => Err(Mistake::new(whole.span(), format!("missing bracket: `{}` has no `)`", whole.text))),
            Some(close) if !whole.text.ends_with(')') || whole.text[close..].contains('(') => {
                let rest = whole.part(close + 1..whole.text.len()).trimmed();
                Err(Mistake::new(rest.span(), format!("`{}` follows a closing bracket", rest.text))
                    .help("the parts of a line are separated by `;`"))
            }
            Some(_) => Ok(Term {
                whole,
                word: whole.part(0..open).trimmed(),
                inside: Some(whole.part(open + 1..whole.text.len() - 1).trimmed()),
            }),
        }
    }
}

impl<'a> Term<'a> {
    pub fn is(self, word: &str) -> bool {
        self.word.text.eq_ignore_ascii_case(word)
    }

    /// The two values of `word(a,b)`.
    pub fn pair(self) -> Option<[Phrase<'a>; 2]> {
        let mut parts = self.inside?.split(',');
        let pair = [parts.next()?, parts.next()?];
        parts.next().is_none().then_some(pair)
    }
}
