//! The lists of the catalog.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Decor,
    Loot,
    Pain,
    Monster,
    Friend,
    Hazard,
}

impl Class {
    pub const ALL: [Self; 6] = [Self::Decor, Self::Loot, Self::Pain, Self::Monster, Self::Friend, Self::Hazard];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Decor => "decor",
            Self::Loot => "loot",
            Self::Pain => "pain",
            Self::Monster => "monster",
            Self::Friend => "friend",
            Self::Hazard => "hazard",
        }
    }
}
