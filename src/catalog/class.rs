//! The lists of the catalog.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Decor,
    Loot,
    Pain,
    Monster,
    Friend,
    Hazard,
    Relic,
    Kit,
}

impl Class {
    pub const ALL: [Self; 8] =
        [Self::Decor, Self::Loot, Self::Pain, Self::Monster, Self::Friend, Self::Hazard, Self::Relic, Self::Kit];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Decor => "decor",
            Self::Loot => "loot",
            Self::Pain => "pain",
            Self::Monster => "monster",
            Self::Friend => "friend",
            Self::Hazard => "hazard",
            Self::Relic => "relic",
            Self::Kit => "kit",
        }
    }
}
