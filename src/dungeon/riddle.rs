//! The sayings of a riddle. Their words and their tests both come from these values, so the two can't disagree.

use serde::{Deserialize, Serialize};

use super::stage::{Emblem, Setting};

/// Levers are named by their emblems. Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Saying {
    IsNot(Emblem, Setting),
    Agree(Emblem, Emblem),
    Differ(Emblem, Emblem),
    LeftOf(Emblem, Emblem),
    /// Exactly one of the two points there.
    OneOfTwo(Emblem, Emblem, Setting),
    /// Exactly so many of all the levers point there.
    Count(u8, Setting),
    If(Emblem, Setting, Emblem, Setting),
}

impl Saying {
    pub fn holds(self, levers: &[(Emblem, Setting)]) -> bool {
        let of = |emblem| levers.iter().find(|(own, _)| *own == emblem).map(|&(_, setting)| setting as u8);
        let is = |emblem, setting: Setting| of(emblem) == Some(setting as u8);
        match self {
            Self::IsNot(lever, setting) => !is(lever, setting),
            Self::Agree(first, second) => of(first) == of(second),
            Self::Differ(first, second) => of(first) != of(second),
            Self::LeftOf(first, second) => of(first) < of(second),
            Self::OneOfTwo(first, second, setting) => is(first, setting) != is(second, setting),
            Self::Count(count, setting) => {
                levers.iter().filter(|(_, own)| *own == setting).count() == usize::from(count)
            }
            Self::If(first, given, second, then) => !is(first, given) || is(second, then),
        }
    }

    pub fn words(self) -> String {
        let way = Setting::way;
        match self {
            Self::IsNot(lever, setting) => format!("The {} does not point {}.", lever.name(), way(setting)),
            Self::Agree(first, second) => format!("The {} and the {} point the same way.", first.name(), second.name()),
            Self::Differ(first, second) => {
                format!("The {} and the {} point different ways.", first.name(), second.name())
            }
            Self::LeftOf(first, second) => {
                format!("The {} leans further left than the {}.", first.name(), second.name())
            }
            Self::OneOfTwo(first, second, setting) => {
                format!("Either the {} or the {} points {}, but not both.", first.name(), second.name(), way(setting))
            }
            Self::Count(0, setting) => format!("No lever points {}.", way(setting)),
            Self::Count(1, setting) => format!("Exactly one lever points {}.", way(setting)),
            Self::Count(count, setting) => format!("Exactly {count} levers point {}.", way(setting)),
            Self::If(first, given, second, then) => {
                format!("If the {} points {}, the {} points {}.", first.name(), way(given), second.name(), way(then))
            }
        }
    }
}

/// Every way to set levers with those emblems.
pub(crate) fn all_settings(emblems: &[Emblem]) -> impl Iterator<Item = Vec<(Emblem, Setting)>> {
    let ways = Setting::ALL.len();
    (0..ways.pow(emblems.len() as u32)).map(move |number| {
        let setting = |place: u32| Setting::ALL[number / ways.pow(place) % ways];
        (0..).zip(emblems).map(|(place, &emblem)| (emblem, setting(place))).collect()
    })
}
