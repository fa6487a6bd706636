//! Says in words why a way is barred.

use super::areas::{Areas, Way};
use crate::dungeon::{Door, Dungeon, HAMMER, Piece, Question};

/// "the door to `vault` needs a small key, and none is left in reach".
pub(super) fn why_barred(way: &Way, areas: &Areas) -> String {
    let dungeon = areas.dungeon;
    let beyond = dungeon.destination(way.from, way.to).map(ToString::to_string).unwrap_or_default();
    let passage = dungeon.passages.between(way.from, way.to).filter(|_| way.barriers.door.is_some());
    let has = |kind: &str| {
        dungeon.things().any(|thing| dungeon.carried_by(thing).is_some_and(|own| own.eq_ignore_ascii_case(kind)))
    };
    if let Some(laid) = way.barriers.ground.filter(|_| passage.is_none()).and(dungeon.terrain.get(&way.to)) {
        return match &laid.when {
            Some((test, laying)) => {
                let (name, test) = (&laying.kind.name, in_words(&dungeon.barriers[*test].forth, dungeon));
                let only = if laying.kind.surface.is_walkable() { "only " } else { "" };
                format!("the {name} at {} is there {only}while {test}", way.to)
            }
            None => format!("the deep water at {} needs the flippers, which are out of reach", way.to),
        };
    }
    if let Some(question) = passage.and_then(|passage| dungeon.question_at(passage, way.from)) {
        let relics = question
            .parts()
            .into_iter()
            .filter_map(|part| if let Question::Has(relic) = part { Some(dungeon.relic_kind(*relic)) } else { None });
        let missing: String =
            relics.filter(|kind| !has(kind)).take(1).map(|kind| format!(", and no step places a {kind}")).collect();
        return format!("the barrier to {beyond} is open only while {}{missing}", in_words(question, dungeon));
    }
    match passage.and_then(|passage| passage.door) {
        Some(Door::SmallLock) if !has(Piece::SmallKey.name()) => {
            format!("the door to {beyond} needs a small key, and no step places one")
        }
        Some(Door::Cracked) if !has(HAMMER) => {
            format!("the cracked wall to {beyond} needs the hammer, and no step places one")
        }
        Some(Door::SmallLock) => format!("the door to {beyond} needs a small key, and none is left in reach"),
        Some(Door::Bolted) => format!("the door to {beyond} is bolted on its other side"),
        Some(Door::Cracked) => format!("the cracked wall to {beyond} needs the hammer, which is out of reach"),
        Some(Door::Locked(lock)) => {
            format!(
                "the door to {beyond} needs all that opens `{}`, which she can't bring to it",
                dungeon.lock_name(lock)
            )
        }
        _ if way.barriers.cell.is_some() => format!("a pedestal stands at {}", way.to),
        _ if dungeon.ice.contains(&way.from) || dungeon.ice.contains(&way.to) => {
            format!("no slide brings her to {}", way.to)
        }
        _ => format!("blocks keep her from {}", way.to),
    }
}

/// "`red` is on".
fn in_words(question: &Question, dungeon: &Dungeon) -> String {
    let words = |question: &Question, is_so: bool| {
        let not = if is_so { "" } else { "not " };
        let joined = |parts: &[Question], word: &str| {
            let parts: Vec<String> = parts.iter().map(|part| in_words(part, dungeon)).collect();
            format!("{not}({})", parts.join(word))
        };
        match question {
            Question::On(signal) => {
                format!("`{}` is {}", dungeon.signal_name(*signal), if is_so { "on" } else { "off" })
            }
            Question::Has(relic) => format!("she has {not}found the {}", dungeon.relic_kind(*relic)),
            Question::Cleared(cell) => {
                format!(
                    "{} is {not}cleared",
                    dungeon.layout.room_at(*cell).map(ToString::to_string).unwrap_or_default()
                )
            }
            Question::Opened(lock) => format!("`{}` has {not}yielded", dungeon.lock_name(*lock)),
            Question::All(parts) if parts.is_empty() => {
                format!("`{}` holds", if is_so { "Always" } else { "Not(Always)" })
            }
            Question::All(parts) => joined(parts, " and "),
            Question::Any(parts) => joined(parts, " or "),
            Question::Not(part) => format!("{not}not ({})", in_words(part, dungeon)),
        }
    };
    if let Question::Not(part) = question { words(part, false) } else { words(question, true) }
}
