//! Text files as people save them, positions in them, and reports of their mistakes.

mod encoding;
mod report;
mod wording;

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

pub(crate) use report::Mistake;
pub use report::Report;
pub(crate) use wording::{closest, counted, did_you_mean, grouped, listed};

const MAX_FILE_BYTES: usize = 4 << 20;
const NO_SUCH_FILE: &str = "there is no such file";

/// A stretch of a [`Source`], in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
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
}

/// One file of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub name: Arc<str>,
    pub span: Span,
}

impl Source {
    fn new(name: &str, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let parts = vec![Part { name: name.into(), span: Span::new(0..text.len()) }];
        Self::of_parts(text, parts)
    }

    fn of_parts(text: String, parts: Vec<Part>) -> Arc<Self> {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Self { text, line_starts, parts })
    }

    /// This source with another file after it. Spans of this one stay good.
    pub fn followed_by(&self, other: &Self) -> Arc<Self> {
        let text = format!("{}\n{}", self.text, other.text);
        let added = Part { name: other.parts[0].name.clone(), span: Span::new(self.text.len() + 1..text.len()) };
        Self::of_parts(text, self.parts.iter().cloned().chain([added]).collect())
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

    /// "line 9", or in an included file, "line 9 of shared/dressing.ron".
    pub fn place(&self, span: Span) -> String {
        match self.part_of(span) {
            part if *part == self.parts[0] => format!("line {}", self.line(span)),
            part => format!("line {} of {}", self.line(span), part.name),
        }
    }

    /// Reads a file whose form serde can check by itself.
    pub fn deserialize<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Report> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let span = self.span_at(error.span.start.line, error.span.start.col);
            let mistake = match error.code {
                ron::Error::MissingStructField { field, .. } => Mistake::new(span, format!("this lacks its `{field}`")),
                ron::Error::NoSuchStructField { found, expected, .. } => {
                    Mistake::new(span, format!("there is no field called `{found}` here"))
                        .help(did_you_mean(&found, expected.iter().copied()))
                }
                ron::Error::ExpectedIdentifier => {
                    Mistake::new(span, "expected a name here").help("write each field as `name: value`")
                }
                other => Mistake::new(span, other.to_string()),
            };
            Report::errors(self, vec![mistake])
        })
    }

    /// Where that text last stands, for a mistake in a file that serde has read.
    pub fn find(&self, text: &str) -> Span {
        self.text.rfind(text).map_or_else(Span::default, |at| Span::new(at..at + text.len()))
    }

    /// The whole of a row, without its line end.
    pub fn line_span(&self, row: usize) -> Span {
        let index = row.clamp(1, self.line_starts.len()) - 1;
        let end = self.line_starts.get(index + 1).map_or(self.text.len() as u32, |next| next - 1);
        Span { start: self.line_starts[index], end }
    }

    /// The character at a line and column, both counted from 1.
    pub fn span_at(&self, line: usize, column: usize) -> Span {
        let whole = self.line_span(line);
        let start = whole.start as usize;
        match self.slice(whole).char_indices().nth(column.saturating_sub(1)) {
            Some((at, letter)) => Span::new(start + at..start + at + letter.len_utf8()),
            None => Span { start: whole.end, end: whole.end },
        }
    }
}

/// What one attempt to read a file gave. Comparing two tells whether the file has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    name: String,
    bytes: Result<Vec<u8>, String>,
}

impl Contents {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), bytes: Ok(bytes.into()) }
    }

    pub fn missing(name: &str) -> Self {
        Self { name: name.to_owned(), bytes: Err(NO_SUCH_FILE.to_owned()) }
    }

    /// Reads no more than is needed to know that a file is too large.
    pub fn read(path: &Path) -> Self {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        let bytes = read().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => NO_SUCH_FILE.to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
            _ => error.to_string(),
        });
        Self { name: path.display().to_string(), bytes }
    }

    pub fn decode(&self) -> Result<Arc<Source>, Report> {
        match &self.bytes {
            Ok(bytes) => encoding::decode(&self.name, bytes),
            Err(cause) => Err(Report::unplaced(format!("can't read {}: {cause}", self.name))),
        }
    }
}
