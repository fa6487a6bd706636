//! What things and people are called.

use crate::catalog::Power;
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
