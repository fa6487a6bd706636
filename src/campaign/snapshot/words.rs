//! The words that a save has for the values in memory. They never change, whatever those are renamed to.

use crate::dungeon::{Emblem, Form, Setting};
use crate::runtime::{Mood, Search, Threat};

pub(super) trait Worded: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn word(self) -> String {
        let found = Self::WORDS.iter().find(|(_, value)| *value == self);
        found.expect("every value has a word").0.to_owned()
    }

    fn from_word(word: &str) -> Result<Self, String> {
        Self::WORDS
            .iter()
            .find(|(known, _)| *known == word)
            .map(|(_, value)| *value)
            .ok_or_else(|| format!("it has an unknown word, `{word}`"))
    }
}

impl Worded for Form {
    const WORDS: &[(&str, Self)] = &[
        ("cave", Self::Cave),
        ("squiggle", Self::Squiggle),
        ("diamond", Self::Diamond),
        ("round", Self::Round),
        ("rectangle", Self::Rectangle),
        ("triangle", Self::Triangle),
        ("drawn", Self::Drawn),
        ("hall", Self::Hall),
        ("sealed_hall", Self::SealedHall),
    ];
}

impl Worded for Emblem {
    const WORDS: &[(&str, Self)] = &[
        ("star", Self::Star),
        ("moon", Self::Moon),
        ("heart", Self::Heart),
        ("triangle", Self::Triangle),
        ("diamond", Self::Diamond),
        ("cross", Self::Cross),
        ("circle", Self::Circle),
        ("square", Self::Square),
    ];
}

impl Worded for Setting {
    const WORDS: &[(&str, Self)] = &[("left", Self::Left), ("middle", Self::Middle), ("right", Self::Right)];
}

impl Worded for Mood {
    const WORDS: &[(&str, Self)] = &[
        ("asleep", Self::Asleep),
        ("hiding", Self::Hiding),
        ("wandering", Self::Wandering),
        ("hunting", Self::Hunting),
        ("fleeing", Self::Fleeing),
    ];
}

impl Worded for Search {
    const WORDS: &[(&str, Self)] = &[("untouched", Self::Untouched), ("opened", Self::Opened), ("done", Self::Done)];
}

impl Worded for Threat {
    const WORDS: &[(&str, Self)] = &[
        ("shot", Self::Shot),
        ("charge", Self::Charge { crashes: false }),
        ("charge_and_crash", Self::Charge { crashes: true }),
        ("smash", Self::Smash),
    ];
}
