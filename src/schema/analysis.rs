//! From a file's text to its values and its mistakes.

use std::sync::Arc;

use super::checker::Checker;
use super::forms::{OwnForm, Type};
use super::values::{Datum, Value};
use crate::source::{Contents, Mistake, Report, Source, Span};
use crate::syntax::{Tree, parse_tree};

pub(crate) struct FileKind {
    /// What messages call it: "level".
    pub noun: &'static str,
    pub root: Type,
    /// The latest that its `version` field may name.
    pub version: u32,
    /// Advice for a file that is empty.
    pub how_to_start: &'static str,
}

/// As much of a file as could be made out. It must not be used if there is any mistake.
pub(crate) struct Analysis {
    pub root: Value,
    pub mistakes: Vec<Mistake>,
    /// From this byte on, the structure is a guess, since a bracket or a quote is wrong.
    doubt: Option<usize>,
}

impl FileKind {
    /// Analyses the source's last file.
    pub fn analyse(&self, source: &Source, own_forms: &[OwnForm]) -> Analysis {
        let Tree { root, mut mistakes, doubt } = parse_tree(source, self.noun);
        if root.span.bytes().is_empty() {
            mistakes = mistakes.into_iter().map(|mistake| mistake.help(self.how_to_start)).collect();
        }
        let mut checker = Checker { source, own_forms, doubt, mistakes, arguments_met: None };
        let mut root = checker.check(&root, self.root, self.noun);
        let version = root.call().and_then(|file| file.given().find(|(name, _)| *name == "version"));
        if let Some((version, span)) = version.and_then(|(_, value)| Some((value.number()?, value.span)))
            && version > self.version
        {
            // A later version has words that this one would only misjudge.
            let title =
                format!("this {} is of version {version}, and this Dotdelve reads version {}", self.noun, self.version);
            checker.mistakes = vec![Mistake::new(span, title).help("get a newer Dotdelve")];
            root.datum = Datum::Broken;
        }
        Analysis { root, mistakes: checker.mistakes, doubt }
    }

    /// Reads a file of this kind. `lower` makes the result from its values, and adds any mistakes of meaning.
    pub fn read<T>(
        &self,
        contents: &Contents,
        lower: impl FnOnce(&Value, &mut Vec<Mistake>) -> Option<T>,
    ) -> Result<T, Report> {
        let source: Arc<Source> = contents.decode()?;
        let mut analysis = self.analyse(&source, &[]);
        let mut of_meaning = Vec::new();
        let result = lower(&analysis.root, &mut of_meaning);
        if analysis.is_whole() {
            analysis.mistakes.append(&mut of_meaning);
        }
        match result {
            Some(result) if analysis.mistakes.is_empty() => Ok(result),
            Some(_) | None => Err(Report::errors(&source, analysis.mistakes)),
        }
    }
}

impl Analysis {
    /// Whether its brackets and quotes all match, so that what is not in it is truly missing.
    pub fn is_whole(&self) -> bool {
        self.doubt.is_none()
    }

    /// Whether a mistake at that place can't be just the result of a wrong bracket or quote.
    pub fn is_sure_of(&self, span: Span) -> bool {
        self.doubt.is_none_or(|doubt| span.bytes().end <= doubt)
    }
}
