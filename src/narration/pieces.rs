//! The words for the pieces of puzzles, and for what locks want.

use super::names::{Description, Narration};
use crate::catalog::Class;
use crate::cues::Cue;
use crate::dungeon::{LockId, Piece, PieceLook};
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
    for need in needs {
        match need.piece {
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
    (!wants.is_empty()).then(|| listed(&wants))
}
