//! A report's text in parts that a window can colour.

use annotate_snippets::Renderer;
use annotate_snippets::renderer::{Ansi256Color, Style};
use anstream::adapter::WinconBytes;

use super::report::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Plain,
    Error,
    Warning,
    Heading,
    /// Line numbers, and the rules beside them.
    Margin,
}

impl Ink {
    const ALL: [Self; 5] = [Self::Plain, Self::Error, Self::Warning, Self::Heading, Self::Margin];

    /// The renderer tells its parts apart only by terminal styles, so each ink borrows one.
    fn style(self) -> Style {
        Ansi256Color(100 + self as u8).on_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InkedText {
    pub text: String,
    pub ink: Ink,
}

impl Report {
    pub(crate) fn inked_lines(&self) -> Vec<Vec<InkedText>> {
        let renderer = Renderer::plain()
            .error(Ink::Error.style())
            .warning(Ink::Warning.style())
            .emphasis(Ink::Heading.style())
            .line_num(Ink::Margin.style())
            .context(Ink::Margin.style());
        let mut parser = WinconBytes::new();
        let part = |(style, text): (Style, String)| {
            let ink = Ink::ALL.into_iter().find(|ink| ink.style().get_fg_color() == style.get_fg_color());
            InkedText { text, ink: ink.unwrap_or(Ink::Plain) }
        };
        self.render(&renderer).lines().map(|line| parser.extract_next(line.as_bytes()).map(part).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::contents::Contents;
    use crate::source::report::Mistake;
    use crate::source::text::Span;

    #[test]
    fn the_parts_are_the_terminals_words_and_a_files_own_words_colour_nothing() {
        let source = Contents::new("a.ron", "error: \u{1b}[38;5;101m one").decode().unwrap();
        let report = Report::errors(&source, vec![Mistake::new(Span::new(0..3), "error").help("warning")]);
        let lines = report.inked_lines();
        let words = |line: &Vec<InkedText>| line.iter().map(|part| part.text.as_str()).collect::<String>();
        assert_eq!(lines.iter().map(words).collect::<Vec<_>>().join("\n"), report.text());
        let red = lines.iter().flatten().filter(|part| part.ink == Ink::Error);
        assert_eq!(red.map(|part| part.text.as_str()).collect::<Vec<_>>(), ["error", "^^^"]);
    }
}
