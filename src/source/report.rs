//! Mistakes, and how they are shown: the same text in the terminal and in the window.

use std::fmt;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::text::{Source, Span};
use super::wording::{plainly, suggested};

/// More than this many mistakes at once help nobody.
const MOST_SHOWN: usize = 50;
/// Of a longer line, only the part around the mistake is shown.
const LONGEST_LINE: usize = 4000;
/// A second place that is more bytes away than this is named, not shown.
const FARTHEST_RELATED: u32 = 50_000;

/// One thing wrong at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub span: Span,
    pub title: String,
    pub related: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Mistake {
    pub fn new(span: Span, title: impl Into<String>) -> Self {
        Self { span, title: title.into(), related: Vec::new(), notes: Vec::new(), help: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Shows a second place that bears on the mistake.
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        if span != self.span {
            self.related.push((span, label.into()));
        }
        self
    }

    /// Where its help suggests another word: the misspelt one within its span, and that other.
    pub fn correction(&self, source: &Source) -> Option<(Span, &str)> {
        let (meant, written) = (suggested(self.help.as_deref()?)?, source.slice(self.span));
        let quoted = self.title.split('`').skip(1).step_by(2).filter(|word| !word.is_empty() && *word != meant);
        let found = quoted.filter_map(|word| Some((written.find(word)?, word)));
        let (at, word) = found.min_by_key(|(_, word)| strsim::osa_distance(word, meant))?;
        Some((Span::new(at..at + word.len()).later_by(self.span.bytes().start), meant))
    }

    /// Whether a list is so long that looking for more is pointless.
    pub fn are_plenty(mistakes: &[Mistake]) -> bool {
        mistakes.len() > MOST_SHOWN
    }
}

/// What is wrong with a file. It displays as a compiler's errors do, each with its line.
#[derive(Clone)]
pub struct Report {
    /// Absent where there is no text to point at.
    source: Option<Arc<Source>>,
    mistakes: Vec<Mistake>,
    is_warning: bool,
    /// Rendered once, since the window asks every frame.
    text: OnceLock<String>,
}

/// One mistake of a [`Report`], for a program that shows it in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// What is wrong, in one line.
    pub message: &'a str,
    /// What to do about it.
    pub help: Option<&'a str>,
    /// False if it stops the dungeon from being built.
    pub is_warning: bool,
    /// None where there is no text to point at, as for a missing file.
    pub position: Option<Position<'a>>,
}

/// Where in a file a [`Finding`] begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The level, or a file that it names.
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Report {
    /// Its mistakes, in the order in which they stand.
    ///
    /// ```
    /// let report = dotdelve::Level::parse("a.ron", "Level(name: \"A\",\n  steps: [Rom(Cave(9))])").unwrap_err();
    /// let finding = report.findings().next().unwrap();
    /// assert_eq!(finding.help, Some("did you mean `Room`?"));
    /// assert_eq!(finding.position.map(|at| (at.file, at.line, at.column)), Some(("a.ron", 2, 11)));
    /// ```
    pub fn findings(&self) -> impl Iterator<Item = Finding<'_>> {
        self.mistakes.iter().map(|Mistake { span, title, help, .. }| Finding {
            message: title,
            help: help.as_deref(),
            is_warning: self.is_warning,
            position: self.source.as_ref().map(|source| Position {
                file: &source.part_of(*span).name,
                line: source.line(*span),
                column: source.before(*span).chars().count() + 1,
            }),
        })
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.is_warning
    }

    pub(crate) fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    pub(crate) fn errors(source: &Arc<Source>, mut mistakes: Vec<Mistake>) -> Self {
        mistakes.sort_by(|a, b| (a.span, &a.title).cmp(&(b.span, &b.title)));
        mistakes.dedup_by(|a, b| a.span == b.span && a.title == b.title);
        Self { source: Some(source.clone()), mistakes, is_warning: false, text: OnceLock::new() }
    }

    pub(crate) fn warnings(source: &Arc<Source>, mistakes: Vec<Mistake>) -> Self {
        Self { is_warning: true, ..Self::errors(source, mistakes) }
    }

    pub(crate) fn unplaced(title: String) -> Self {
        let mistakes = vec![Mistake::new(Span::default(), title)];
        Self { source: None, mistakes, is_warning: false, text: OnceLock::new() }
    }

    pub(crate) fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    pub(crate) fn text(&self) -> &str {
        self.text.get_or_init(|| self.render(&Renderer::plain()))
    }

    /// Writes it to standard error: in colour only on a terminal, and not under `NO_COLOR`.
    pub(crate) fn show(&self) {
        // With standard error closed there is nobody left to tell.
        _ = writeln!(anstream::stderr(), "{}", self.render(&Renderer::styled()));
    }

    pub(super) fn render(&self, renderer: &Renderer) -> String {
        let mut parts: Vec<String> =
            self.mistakes.iter().take(MOST_SHOWN).map(|mistake| renderer.render(&[self.group(mistake)])).collect();
        if Mistake::are_plenty(&self.mistakes) {
            parts.push(format!("There are more: these are the first {MOST_SHOWN}."));
        }
        parts.join("\n\n")
    }

    fn group<'a>(&'a self, mistake: &'a Mistake) -> Group<'a> {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(shortened(&mistake.title)));
        if let Some(source) = &self.source {
            group = with_excerpt(group, source, mistake);
        }
        group
            .elements(mistake.notes.iter().map(|note| Level::NOTE.message(shortened(note))))
            .elements(mistake.help.iter().map(|help| Level::HELP.message(shortened(help))))
    }
}

/// Messages quote the file, whose words may be of any length and hold terminal escapes.
fn shortened(message: &str) -> String {
    const MOST_LETTERS: usize = 2000;
    cut_short(message, MOST_LETTERS).replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// The first letters of a text, with `…` after them if it has more.
pub(crate) fn cut_short(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn with_excerpt<'a>(group: Group<'a>, source: &'a Source, mistake: &'a Mistake) -> Group<'a> {
    let line_of = |span| source.line_span(source.row(span));
    // Only a span's first line is underlined.
    let within = |span: Span, shown: Span| {
        (span.start - shown.start) as usize..(span.end.min(line_of(span).end).min(shown.end) - shown.start) as usize
    };
    let is_short = |span| line_of(span).bytes().len() <= LONGEST_LINE;
    let (span, line) = (mistake.span, line_of(mistake.span));
    let is_near = |other: Span| {
        is_short(span)
            && is_short(other)
            && source.part_of(span) == source.part_of(other)
            && span.start.abs_diff(other.start) < FARTHEST_RELATED
    };
    let name = plainly(&source.part_of(span).name);
    let (near, far): (Vec<_>, Vec<_>) = mistake.related.iter().partition(|(other, _)| is_near(*other));

    let group = if is_short(span) {
        let shown = near
            .iter()
            .map(|(other, _)| line_of(*other))
            .fold(line, |all, line| Span { start: all.start.min(line.start), end: all.end.max(line.end) });
        let related = near
            .iter()
            .map(|(other, label)| AnnotationKind::Context.span(within(*other, shown)).label(shortened(label)));
        // With its line end, so that an empty line is shown too.
        let text = &source.text()[shown.start as usize..source.text().len().min(shown.end as usize + 1)];
        let snippet =
            Snippet::source(if text.is_empty() { " " } else { text }).path(name).line_start(source.line(shown));
        group.element(snippet.annotation(AnnotationKind::Primary.span(within(span, shown))).annotations(related))
    } else {
        let text = source.text();
        let first = text.floor_char_boundary((span.start as usize).saturating_sub(60).max(line.start as usize));
        let shown = Span::new(first..text.floor_char_boundary(first + 160).min(line.end as usize));
        let column = source.before(span).chars().count() + 1;
        let snippet = Snippet::source(source.slice(shown)).line_start(source.line(span));
        let origin = Origin::path(name).line(source.line(span)).char_column(column);
        group.element(origin).element(snippet.annotation(AnnotationKind::Primary.span(within(span, shown))))
    };
    group.elements(
        far.iter().map(|(other, label)| Level::NOTE.message(shortened(&format!("{}: {label}", source.place(*other))))),
    )
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

/// As `Display`, so that `unwrap` and `?` in `main` show something a person can read.
impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Report {}
