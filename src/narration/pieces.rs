//! The words for the pieces of puzzles, and for what locks want.

use super::lines::{Description, Narration};
use super::mechanisms::{describe_part, tell_part};
use crate::catalog::Class;
use crate::cues::Cue;
use crate::dungeon::{LockId, Part, Piece, PieceLook};
use crate::events::Tone;
use crate::mechanism::Response;
use crate::runtime::{FiredPiece, Need};
use crate::source::{counted, listed};

pub(super) fn tell_firing(fired: &FiredPiece) -> Narration {
    let FiredPiece { solved, all, .. } = fired;
    match (fired.look, fired.response) {
        (PieceLook::Key(lock), _) => {
            Narration::of(Tone::Good, format!("Dot finds the {} key!", lock.mark())).with(Cue::Key)
        }
        (PieceLook::Button { emblem, .. }, Response::Worked) => {
            let text = format!("The {} button sinks with a click: {solved} of {all}.", emblem.name());
            Narration::of(Tone::Good, text).with(Cue::Switch)
        }
        (PieceLook::Button { emblem, .. }, Response::Reset) => {
            let text = format!("The {} button is not the next. They all spring back up.", emblem.name());
            Narration::of(Tone::Bad, text).with(Cue::Refusal)
        }
        (PieceLook::Button { .. }, Response::Idle) => Narration::default(),
        (PieceLook::Lever { .. }, Response::Idle) => {
            Narration::of(Tone::Plain, "The lever has done its work, and won't move.")
        }
        (PieceLook::Lever { emblem, setting, .. }, Response::Worked | Response::Reset) => {
            let text = format!("Dot pulls the {} lever to the {}.", emblem.name(), setting.name());
            Narration::of(Tone::Plain, text).with(Cue::Switch)
        }
        (PieceLook::SmallKey, _) => Narration::of(Tone::Good, "Dot finds a small key!").with(Cue::Key),
        (PieceLook::Switch { signal, is_on }, _) => {
            let text =
                format!("Dot turns the {} switch {}.", signal.marking().mark(), if is_on { "on" } else { "off" });
            Narration::of(Tone::Plain, text).with(Cue::Switch)
        }
        (PieceLook::Plate { .. }, _) => Narration::of(Tone::Good, "The plates sink, and stay down.").with(Cue::Switch),
        (PieceLook::Part(_, part), _) => tell_part(part, fired),
        (PieceLook::Relic(_) | PieceLook::Block { .. } | PieceLook::Portal { .. } | PieceLook::Quarry, _) => {
            Narration::default()
        }
        // It stays on the screen, and on its card.
        (PieceLook::Clue, Response::Idle) => Narration::default(),
        (PieceLook::Clue, _) => {
            Narration::of(Tone::Lore, format!("An inscription: “{}”", fired.writing.as_deref().unwrap_or_default()))
        }
        (PieceLook::Pedestal, _) => Narration::of(Tone::Plain, "The other two crumble to dust."),
    }
}

pub(super) fn describe_piece(look: PieceLook, has_a_clue: bool, writing: Option<&str>) -> Description {
    match look {
        PieceLook::Key(lock) => {
            Description::new(format!("{} key", lock.mark()), format!("It opens the {} door.", lock.mark()))
        }
        PieceLook::Button { lock, emblem, pressed } => {
            let how = match (pressed, has_a_clue) {
                (true, _) => "It is pressed",
                (false, false) => "Step on it to press it",
                (false, true) => "Step on it in its turn, which an inscription gives",
            };
            Description::new(
                format!("{} button", emblem.name()),
                format!("{how}. It belongs to the {} door.", lock.mark()),
            )
        }
        PieceLook::Lever { lock, emblem, setting } => Description::new(
            format!("{} lever", emblem.name()),
            format!(
                "It points to the {}. Walk into it to pull it. It belongs to the {} door.",
                setting.name(),
                lock.mark()
            ),
        ),
        PieceLook::SmallKey => Description::new("small key", "It opens any one small lock, and stays in it."),
        PieceLook::Relic(_) => Description::new("relic", "It stays on this floor."),
        PieceLook::Switch { signal, is_on } => Description::new(
            format!("{} switch", signal.marking().mark()),
            format!(
                "It is {}. Walk into it to flip it, and the barriers that bear its mark.",
                if is_on { "on" } else { "off" }
            ),
        ),
        PieceLook::Block { .. } => {
            Description::new("block", "Walk into it to push it. It can't be pulled, and never leaves this room.")
        }
        PieceLook::Plate { is_done: true, .. } => Description::new("plate", "It has sunk for good."),
        PieceLook::Plate { lock, .. } => {
            Description::new("plate", format!("The {} door wants a block on each of its plates at once.", lock.mark()))
        }
        PieceLook::Portal { leads: true, .. } => {
            Description::new("portal", "Step into it to come out at the other with its mark.")
        }
        PieceLook::Portal { .. } => Description::new("portal's end", "A portal leads here, but none leads back."),
        PieceLook::Quarry => Description::new("post", "A monster stood here."),
        PieceLook::Part(lock, part) => describe_part(lock, part),
        PieceLook::Clue => Description::new("inscription", quoted_if_read(writing)),
        PieceLook::Pedestal => Description::new("pedestal", "It is bare."),
    }
}

pub(super) fn quoted_if_read(writing: Option<&str>) -> String {
    writing.map_or("Step on it to read it.".to_owned(), |text| format!("“{text}”"))
}

/// What a lock still wants, in a player's words; nothing if it yields.
pub(crate) fn wants(lock: LockId, needs: &[Need]) -> Option<String> {
    let (mut keys, mut buttons, mut sequence, mut levers) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut deeds = Vec::new();
    for need in needs {
        match need.piece {
            Piece::Plate if !need.is_met => deeds.push("a block on each of its plates".to_owned()),
            Piece::Quarry if !need.is_met => deeds.push("its ambush won".to_owned()),
            Piece::Part(Part::Seal(kind)) if !need.is_met => deeds.push(format!("its {} puzzle solved", kind.name())),
            Piece::Plate
            | Piece::Quarry
            | Piece::Part(_)
            | Piece::SmallKey
            | Piece::Relic(_)
            | Piece::Switch(_)
            | Piece::Block
            | Piece::Portal { .. } => {}
            Piece::Key if !need.is_met => keys.push(need),
            Piece::Button => buttons.push(need),
            Piece::SequenceButton { .. } => sequence.push(need),
            Piece::Lever { .. } => levers.push(need),
            Piece::Key | Piece::Clue { .. } | Piece::Pedestal { .. } => {}
        }
    }
    let (mark, colour) = (lock.mark(), lock.colour());
    let mut wants = Vec::new();
    match keys[..] {
        [] => {}
        [Need { holder: Some(Class::Monster), .. }] => wants.push(format!("the {mark} key, which a guardian carries")),
        [Need { holder: Some(_), .. }] => wants.push(format!("the {mark} key, which is hidden in something")),
        [_] => wants.push(format!("the {mark} key")),
        [..] => wants.push(format!("{} more {mark} keys", keys.len())),
    }
    for (group, how) in [(buttons, "pressed"), (sequence, "pressed in the order of an inscription")] {
        let done = group.iter().filter(|need| need.is_met).count();
        if done < group.len() {
            wants.push(format!("{} {how} ({done} so far)", counted(group.len(), &format!("{colour} button"))));
        }
    }
    if levers.iter().any(|need| !need.is_met) {
        wants.push(format!("{} set as the inscriptions say", counted(levers.len(), &format!("{colour} lever"))));
    }
    deeds.dedup();
    wants.extend(deeds);
    (!wants.is_empty()).then(|| listed(&wants))
}
