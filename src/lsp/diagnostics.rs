//! Reports as an editor shows them, each mistake at its place in one document.

use std::path::Path;

use ls_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Range, TextEdit};

use super::documents::{Document, Documents};
use super::mentions::Index;
use super::places::{location, range};
use super::project::file_meant;
use crate::data::real_path;
use crate::desk::FileSort;
use crate::source::{Mistake, Report, Source, Span};
use crate::syntax::first_word;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Problem {
    pub diagnostic: Diagnostic,
    pub fix: Option<TextEdit>,
}

pub(super) struct Placer<'a> {
    pub document: &'a Document,
    pub sort: FileSort,
    pub documents: &'a Documents,
}

impl Placer<'_> {
    /// A level or a campaign is shown the mistakes of other files where it names those. Others get only their own.
    pub fn problems(&self, report: &Report, last_note: Option<&str>) -> Vec<Problem> {
        let severity = if report.is_warning() { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR };
        let problem = |mistake: &Mistake| {
            let notes = mistake.notes.iter().map(String::as_str).chain(last_note).chain(mistake.help.as_deref());
            let mut message = notes.fold(mistake.title.clone(), |message, note| message + "\n" + note);
            let mut related = mistake.related.clone();
            let source = report.source().map(|source| &**source);
            let own = source.filter(|source| self.has(source, mistake.span));
            let range = match (own, source) {
                (Some(source), _) => first_line_of(source, mistake.span),
                (None, Some(_)) if matches!(self.sort, FileSort::Library | FileSort::Catalog) => return None,
                (None, Some(source)) => {
                    let file = &source.part_of(mistake.span).name;
                    message = format!("at line {} of {file}: {message}", source.line(mistake.span));
                    related.insert(0, (mistake.span, mistake.title.clone()));
                    self.where_it_names(|name| real_path(Path::new(&**file)) == real_path(Path::new(name)))
                }
                (None, None) => self.where_it_names(|name| mistake.title.contains(name)),
            };
            let place = |(span, message): (Span, String)| {
                let source = source?;
                let uri = self.documents.uri_of(&source.part_of(span).name)?;
                Some(DiagnosticRelatedInformation { location: location(uri, source, span), message })
            };
            let related: Vec<_> = related.into_iter().filter_map(place).collect();
            let diagnostic = Diagnostic {
                range,
                severity: Some(severity),
                source: Some("dotdelve".to_owned()),
                message,
                related_information: Some(related).filter(|related| !related.is_empty()),
                ..Diagnostic::default()
            };
            let fix = own.and_then(|source| {
                let (span, meant) = mistake.correction(source)?;
                Some(TextEdit { range: super::places::range(source, span), new_text: meant.to_owned() })
            });
            Some(Problem { diagnostic, fix })
        };
        report.mistakes().iter().filter_map(problem).collect()
    }

    fn has(&self, source: &Source, span: Span) -> bool {
        *source.part_of(span).name == *self.document.contents.name()
    }

    /// Or else its first word.
    fn where_it_names(&self, is_meant: impl Fn(&str) -> bool) -> Range {
        let Some(index) = Index::new(self.document.file(), self.sort, None) else { return Range::default() };
        let data = self.documents.data();
        let files = index.mentions.iter().filter(|mention| mention.wanted.sort.is_a_file());
        let mut meant =
            files.filter(|mention| file_meant(mention, &index.file, &data).is_some_and(|file| is_meant(&file.name())));
        range(&index.source, meant.next().map(|mention| mention.span).or(first_word(&index.source)).unwrap_or_default())
    }
}

/// An underline of a whole neighborhood would hide the mistakes within it.
fn first_line_of(source: &Source, span: Span) -> Range {
    let end = span.bytes().end.min(source.line_span(source.row(span)).bytes().end);
    range(source, Span::new(span.bytes().start..end))
}
