//! The text of files, and positions in it.

use std::ops::Range;
use std::sync::Arc;

/// A stretch of a [`Source`], in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub fn new(bytes: Range<usize>) -> Self {
        // Sources are limited in size, so offsets fit.
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn end(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// Where it is once that many bytes are put before its source.
    pub fn later_by(self, bytes: usize) -> Self {
        Self::new(self.start as usize + bytes..self.end as usize + bytes)
    }

    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A file's name and text, with `\n` for every kind of line end and no byte-order mark.
///
/// The files that it includes follow it in the same text, so that one [`Span`] can point into any of them.
#[derive(Debug)]
pub(crate) struct Source {
    text: String,
    line_starts: Vec<u32>,
    /// Never empty.
    parts: Vec<Part>,
    /// As its first file was saved.
    pub line_end: &'static str,
}

/// One file of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub name: Arc<str>,
    pub span: Span,
}

impl Source {
    pub(super) fn new(name: &str, text: &str) -> Arc<Self> {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let parts = vec![Part { name: name.into(), span: Span::new(0..text.len()) }];
        Self::of_parts(text, parts, line_end)
    }

    fn of_parts(text: String, parts: Vec<Part>, line_end: &'static str) -> Arc<Self> {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Self { text, line_starts, parts, line_end })
    }

    /// This source with another file after it. Spans of this one stay good.
    pub fn followed_by(&self, other: &Self) -> Arc<Self> {
        let text = format!("{}\n{}", self.text, other.text);
        let moved = |part: &Part| Part { span: part.span.later_by(self.text.len() + 1), ..part.clone() };
        Self::of_parts(text, self.parts.iter().cloned().chain(other.parts.iter().map(moved)).collect(), self.line_end)
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn part_of(&self, span: Span) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.span.start <= span.start) - 1]
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.bytes()]
    }

    /// The line on which `span` starts, counted from 1 over all the files.
    pub fn row(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    pub fn row_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line on which `span` starts, counted from 1 in its own file.
    pub fn line(&self, span: Span) -> usize {
        self.row(span) + 1 - self.row(self.part_of(span).span)
    }

    /// The letters before `span` on its line.
    pub fn before(&self, span: Span) -> &str {
        self.slice(Span { end: span.start, ..self.line_span(self.row(span)) })
    }

    /// "line 9", or in an included file, "line 9 of shared/dressing.ron".
    pub fn place(&self, span: Span) -> String {
        match self.part_of(span) {
            part if *part == self.parts[0] => format!("line {}", self.line(span)),
            part => format!("line {} of {}", self.line(span), part.name),
        }
    }

    /// The character at a line and column, both counted from 1.
    pub fn span_at(&self, line: usize, column: usize) -> Span {
        let whole = self.line_span(line);
        let start = whole.start as usize;
        match self.slice(whole).char_indices().nth(column.saturating_sub(1)) {
            Some((at, letter)) => Span::new(start + at..start + at + letter.len_utf8()),
            None => whole.end(),
        }
    }

    /// The whole of a row, without its line end.
    pub fn line_span(&self, row: usize) -> Span {
        let index = row.clamp(1, self.line_starts.len()) - 1;
        let end = self.line_starts.get(index + 1).map_or(self.text.len() as u32, |next| next - 1);
        Span { start: self.line_starts[index], end }
    }
}
