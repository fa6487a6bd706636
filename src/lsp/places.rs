//! Places as the protocol has them: lines from 0, and columns in UTF-16.

use std::path::Path;

use ls_types::{Location, Position, Range, Uri};

use crate::source::{Source, Span};

pub(super) fn position(source: &Source, at: usize) -> Position {
    let span = Span::new(at..at);
    Position::new(source.line(span) as u32 - 1, source.before(span).encode_utf16().count() as u32)
}

pub(super) fn range(source: &Source, span: Span) -> Range {
    Range::new(position(source, span.bytes().start), position(source, span.bytes().end))
}

/// A position beyond its line, or beyond the text, means the end of that.
pub(super) fn offset(source: &Source, position: Position) -> usize {
    if position.line as usize >= source.row_count() {
        return source.text().len();
    }
    let (line, mut units) = (source.line_span(position.line as usize + 1), 0);
    let is_reached = |&(_, letter): &(usize, char)| {
        units += letter.len_utf16() as u32;
        units > position.character
    };
    source.slice(line).char_indices().find(is_reached).map_or(line.bytes().end, |(at, _)| line.bytes().start + at)
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    Uri::from_file_path(std::path::absolute(path).ok()?)
}

pub(super) fn location(uri: Uri, source: &Source, span: Span) -> Location {
    Location::new(uri, range(source, span))
}
