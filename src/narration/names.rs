//! What things and people are called.

use crate::catalog::Power;
use crate::cues::Cue;
use crate::events::{Announcement, Tone};
use crate::runtime::{Item, Killer, Who};

/// "Dot", "the Pink Slime".
pub(super) fn the(who: &Who) -> String {
    match who {
        Who::Dot => "Dot".to_owned(),
        Who::Creature(kind) => format!("the {}", kind.title),
    }
}

/// "Health Potion (+4)", "Green Staff (3 uses)".
pub(crate) fn item_label(Item { kind, doses }: &Item) -> String {
    let title = &kind.title;
    if kind.rolled {
        format!("{title} ({})", doses.iter().map(|points| format!("+{points}")).collect::<Vec<_>>().join(", "))
    } else if doses.len() == 1 {
        title.clone()
    } else if kind.does.as_ref().and_then(Power::boon).is_some() {
        format!("{title} (×{})", doses.len())
    } else {
        format!("{title} ({} uses)", doses.len())
    }
}

pub(crate) fn cause_of_death(killer: &Killer) -> &str {
    match killer {
        Killer::Kind(kind) => &kind.title,
        Killer::Terrain(kind) => &kind.appearance.title,
        Killer::Poison => "poison",
        Killer::Fire => "fire",
        Killer::Shock => "a shock",
        Killer::Collision => "a collision",
    }
}

/// What a happening comes to.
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
