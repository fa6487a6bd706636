//! What sort of name each text of a file is.

use crate::catalog::{Class, Stratum};
use crate::schema::{Slot, Walk};

/// Each has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Room,
    Neighborhood,
    Lock,
    Signal,
    Tag,
    Template,
    Table,
    Pattern,
    Argument,
    Kind,
    Style,
    Theme,
    Sprite,
    Figure,
    Floor,
    Library,
    Catalog,
    Art,
    Sounds,
}

impl Sort {
    pub fn noun(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_a_file(self) -> bool {
        matches!(self, Self::Floor | Self::Library | Self::Catalog | Self::Art | Self::Sounds)
    }

    pub fn ignores_case(self) -> bool {
        matches!(self, Self::Kind | Self::Style | Self::Theme)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wanted {
    pub sort: Sort,
    /// The name is given here, and not only used.
    pub defines: bool,
    /// Of a kind, those that fit.
    pub classes: &'static [Class],
    pub strata: &'static [Stratum],
    /// It is a compact line or a legend's word, such as `guardian(Ogre, brass)`.
    pub is_a_line: bool,
}

impl Wanted {
    /// A place that uses a name of that sort.
    pub const fn of(sort: Sort) -> Self {
        Self { sort, defines: false, classes: &[], strata: &[], is_a_line: false }
    }

    /// A place that gives a name of that sort.
    pub const fn defining(sort: Sort) -> Self {
        Self { defines: true, ..Self::of(sort) }
    }

    pub const fn kind(classes: &'static [Class]) -> Self {
        Self { classes, ..Self::of(Sort::Kind) }
    }

    const fn terrain(strata: &'static [Stratum]) -> Self {
        Self { strata, ..Self::of(Sort::Kind) }
    }

    /// None for prose, and for what is no text at all.
    pub fn at(slot: Slot, walk: &Walk) -> Option<Self> {
        let mut fields = walk.slots_around(slot).filter_map(|slot| Some((slot.form?.name, slot.field?.name)));
        let own = fields.next().filter(|_| slot.field.is_some())?;
        Self::in_field(own, fields.find(|&outer| outer != own), slot.is_a_key)
    }

    /// Fields are given as their form's name and their own.
    pub fn in_field(field: (&str, &str), outer: Option<(&str, &str)>, is_a_key: bool) -> Option<Self> {
        const PLACED: &[Class] =
            &[Class::Decor, Class::Monster, Class::Friend, Class::Hazard, Class::Loot, Class::Relic];
        Some(match field {
            (_, "templates") if is_a_key => Self::defining(Sort::Template),
            (_, "tables") if is_a_key => Self::defining(Sort::Table),
            (_, "patterns") if is_a_key => Self::defining(Sort::Pattern),
            (_, "with") if is_a_key => Self::of(Sort::Argument),
            _ if is_a_key => return None,
            ("Arg", "name") => Self::defining(Sort::Argument),
            ("Neighborhood", "name") => Self::defining(Sort::Neighborhood),
            ("Room" | "Path" | "Link" | "Use" | "Cycles", "name") | (_, "plain") => Self::defining(Sort::Room),
            ("entry" | "terrain", "name") => Self::defining(Sort::Kind),
            ("style", "name") => Self::defining(Sort::Style),
            ("Gate", "from" | "to") => Self::of(Sort::Neighborhood),
            ("Path" | "Passage" | "Link", "from" | "to")
            | ("between", _)
            | (_, "room" | "touching" | "from_room" | "to_room") => Self::of(Sort::Room),
            ("Opened", "lock") | (_, "opens") => Self::of(Sort::Lock),
            (_, "lock") => Self::defining(Sort::Lock),
            (form, "signal") => Self { defines: form == "Switch", ..Self::of(Sort::Signal) },
            (_, "tags") => Self::defining(Sort::Tag),
            (_, "tag") => Self::of(Sort::Tag),
            (_, "template") => Self::of(Sort::Template),
            (_, "table") => Self::of(Sort::Table),
            ("Cycles", "patterns") => Self::of(Sort::Pattern),
            (_, "style") => Self::of(Sort::Style),
            (_, "theme") => Self::of(Sort::Theme),
            (_, "themes") => Self::defining(Sort::Theme),
            (_, "sprite" | "searched") => Self::of(Sort::Sprite),
            (_, "figure") => Self::of(Sort::Figure),
            (_, "floors" | "forever" | "levels") => Self::of(Sort::Floor),
            (_, "include") => Self::of(Sort::Library),
            (_, "catalog") => Self::of(Sort::Catalog),
            (_, "art") => Self::of(Sort::Art),
            (_, "sounds") => Self::of(Sort::Sounds),
            (_, "legend" | "options" | "what") => {
                Self { is_a_line: true, strata: &[Stratum::Ground, Stratum::Prop], ..Self::kind(PLACED) }
            }
            (_, "lines") => Self { is_a_line: true, ..Self::kind(&[Class::Decor, Class::Loot, Class::Pain]) },
            ("Terrain" | "River", "kind") | (_, "floor" | "shore" | "bridge" | "ground") => {
                Self::terrain(&[Stratum::Ground])
            }
            ("spill" | "Spill" | "On" | "AtHomeIn", "kind") => Self::terrain(&[Stratum::Ground, Stratum::Gas]),
            ("style", _) => Self::terrain(&[Stratum::Prop]),
            (_, "becomes") => Self::terrain(&[Stratum::Ground, Stratum::Gas, Stratum::Prop]),
            ("Relic" | "Has", "kind") => Self::kind(&[Class::Relic]),
            ("Summons" | "Becomes" | "ShieldedBy", "kind") | (_, "monster") => Self::kind(&[Class::Monster]),
            ("Call", "kind") => Self::kind(&[Class::Monster, Class::Friend]),
            (_, "friend") => Self::kind(&[Class::Friend]),
            (_, "inside" | "disguise") => Self::kind(&[Class::Decor]),
            ("Leaves", "kind") | ("Reward", "from") | (_, "prize" | "bag" | "item" | "reward") => {
                Self::kind(&[Class::Loot])
            }
            (_, "kind") => Self::kind(match outer {
                Some(("Loot", _) | (_, "loot")) => &[Class::Loot],
                Some((_, "pain")) => &[Class::Pain],
                Some(("Decor", _)) => &[Class::Decor],
                Some(("Monsters" | "Group" | "Ambush", _)) => &[Class::Monster],
                Some(("Friends", _)) => &[Class::Friend],
                Some(("Hazards", _)) => &[Class::Hazard],
                _ => &Class::ALL,
            }),
            _ => return None,
        })
    }
}
