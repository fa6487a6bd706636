//! The two forms that words take: lines for the crawl, and a card.

use crate::cues::Cue;
use crate::events::{Announcement, Tone};

/// The lines and the sound that tell of one happening.
#[derive(Default)]
pub(crate) struct Narration {
    pub lines: Vec<Announcement>,
    pub cue: Option<Cue>,
}

impl Narration {
    pub(super) fn of(tone: Tone, text: impl Into<String>) -> Self {
        Self::default().and(tone, text)
    }

    pub(super) fn sound(cue: Cue) -> Self {
        Self::default().with(cue)
    }

    pub(super) fn and(mut self, tone: Tone, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.lines.push(tone.says(text));
        self
    }

    pub(super) fn with(self, cue: Cue) -> Self {
        Self { cue: Some(cue), ..self }
    }
}

/// What a card says of a thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Description {
    pub title: String,
    pub about: String,
    /// Short lines of figures.
    pub facts: Vec<String>,
}

impl Description {
    pub(super) fn new(title: impl Into<String>, about: impl Into<String>) -> Self {
        Self { title: title.into(), about: about.into(), facts: Vec::new() }
    }
}
