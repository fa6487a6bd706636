//! The words for doors that have no named lock, for barriers, and for puzzle rooms.

use super::lines::{Description, Narration};
use crate::cues::Cue;
use crate::dungeon::{Door, LockId, PartLook, PuzzleKind, Wear};
use crate::events::Tone;
use crate::mechanism::Response;
use crate::proof::Advice;
use crate::runtime::{Demand, FiredPiece, PuzzleEvent, PuzzleView};
use crate::source::{counted, listed};

pub(super) fn tell_door(door: Door, opens: bool, demand: Option<&Demand>) -> Narration {
    let (text, cue) = match (door, opens) {
        (Door::SmallLock, true) => ("Dot turns a small key, and it stays in the lock.", Cue::Key),
        (Door::Bolted, true) => ("Dot draws the bolt. Now the door opens both ways.", Cue::Secret),
        (Door::Cracked, true) => ("Dot swings the hammer, and the wall gives way.", Cue::Rubble),
        (Door::SmallLock, false) => ("This door wants a small key. Any one will do.", Cue::Refusal),
        (Door::Bolted, false) => ("It is bolted on the other side.", Cue::Refusal),
        (Door::Cracked, false) => ("This wall is cracked. A hammer would open it.", Cue::Refusal),
        (Door::Window, _) => ("Dot can see and throw through the window, but it is too narrow for her.", Cue::Refusal),
        (Door::Barrier { .. } | Door::Open | Door::Closed | Door::Hidden | Door::Locked(_) | Door::Breached, _) => {
            (&*format!("The bars hold. {}", when_open(demand)), Cue::Refusal)
        }
    };
    Narration::of(if opens { Tone::Good } else { Tone::Lore }, text).with(cue)
}

pub(super) fn when_open(demand: Option<&Demand>) -> String {
    match demand {
        Some(Demand::All(parts)) if parts.is_empty() => {
            "From this side they are always open, but the way back may not be.".to_owned()
        }
        Some(Demand::Not(part)) if **part == Demand::All(Vec::new()) => "From this side they never open.".to_owned(),
        Some(demand) => format!("They are open while {}.", condition(demand, true)),
        None => String::new(),
    }
}

fn condition(demand: &Demand, is_so: bool) -> String {
    let not = if is_so { "" } else { "not " };
    let joined = |parts: &[Demand], is_all: bool| {
        let part = |part: &Demand| match part {
            Demand::All(_) | Demand::Any(_) => format!("({})", condition(part, is_so)),
            Demand::On(_) | Demand::Relic(_) | Demand::Cleared | Demand::Opened(_) | Demand::Not(_) => {
                condition(part, is_so)
            }
        };
        match (parts, is_all == is_so) {
            ([], holds) => if holds { "the dungeon stands" } else { "the sun shines here" }.to_owned(),
            (_, is_and) => parts.iter().map(part).collect::<Vec<_>>().join(if is_and { " and " } else { " or " }),
        }
    };
    match demand {
        Demand::On(signal) => format!("the {} switch is {}", signal.marking().mark(), if is_so { "on" } else { "off" }),
        Demand::Relic(kind) => format!("Dot has {not}found the {}", kind.title),
        Demand::Cleared => format!("the monsters that they watch are {not}beaten"),
        Demand::Opened(lock) => format!("the {} door is {not}unlocked", lock.mark()),
        Demand::Not(part) => condition(part, !is_so),
        Demand::All(parts) => joined(parts, true),
        Demand::Any(parts) => joined(parts, false),
    }
}

pub(super) fn tell_barriers(opened: usize, shut: usize) -> Narration {
    let some =
        |count: usize, verb: &str| format!("{} {verb}{}", counted(count, "barrier"), if count == 1 { "s" } else { "" });
    let parts: Vec<String> = [(opened, "open"), (shut, "shut")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, verb)| some(count, verb))
        .collect();
    Narration::of(Tone::Lore, format!("Chains rattle: {}.", listed(&parts))).with(Cue::Bars)
}

pub(super) fn tell_puzzle(event: PuzzleEvent) -> Narration {
    let plain = |text: &str| Narration::of(Tone::Plain, text);
    match event {
        PuzzleEvent::Entered(kind) => Narration::of(Tone::Lore, format!("A puzzle! Dot must {}.", kind.aim())),
        PuzzleEvent::Pushed => Narration::sound(Cue::Push),
        PuzzleEvent::BlockStuck => plain("The block won't go that way."),
        PuzzleEvent::Slid => Narration::sound(Cue::Slide),
        PuzzleEvent::Solved => {
            Narration::of(Tone::Good, "Solved! The seal at the entrance lights up.").with(Cue::Solved)
        }
        PuzzleEvent::Undone => Narration::sound(Cue::Undo),
        PuzzleEvent::NothingToUndo => plain("There is nothing to undo."),
        PuzzleEvent::Reset => plain("The room is as it was built.").with(Cue::Undo),
        PuzzleEvent::Hinted(Advice::Step { direction, .. }) => {
            Narration::of(Tone::Lore, format!("Hint: go {}, as the arrow shows.", direction.name()))
        }
        PuzzleEvent::Hinted(Advice::Touch(_)) => Narration::of(Tone::Lore, "Hint: walk into what is marked."),
        PuzzleEvent::Hinted(Advice::Reset) => {
            Narration::of(Tone::Lore, "Hint: it can't be done from here. Undo, or reset the room.")
        }
        PuzzleEvent::Hinted(Advice::Leave) => {
            Narration::of(Tone::Lore, "Hint: there is nothing to do in this room now.")
        }
        PuzzleEvent::Skipped => plain("The seal lights up, but keeps its prize."),
        PuzzleEvent::NothingToSkip => plain("There is nothing to skip here."),
        PuzzleEvent::NoneHere => plain("Undo, reset and hints are for the rooms of puzzles."),
    }
}

pub(super) fn tell_part(look: PartLook, fired: &FiredPiece) -> Narration {
    match (look, fired.response) {
        (PartLook::Lamp { .. } | PartLook::Mirror { .. }, _) => Narration::sound(Cue::Chime),
        (PartLook::Lever(..), _) => Narration::sound(Cue::Switch),
        (PartLook::Tile(_), Response::Worked) => Narration::sound(Cue::Crack),
        (PartLook::Gong, Response::Worked) => Narration::sound(Cue::Gong),
        (PartLook::Gong, _) => {
            Narration::of(Tone::Bad, "The gong gives a dull clank. The levers are not as the tablets say.")
                .with(Cue::Refusal)
        }
        (PartLook::Tablet(saying), _) => Narration::of(Tone::Lore, format!("A tablet: “{}”", saying.words())),
        (PartLook::Seal { .. } | PartLook::Beacon(_) | PartLook::Crystal { .. } | PartLook::Tile(_), _) => {
            Narration::default()
        }
    }
}

pub(super) fn describe_part(lock: LockId, look: PartLook) -> Description {
    match look {
        PartLook::Seal { is_solved: true, .. } => Description::new("seal", "It is lit: this puzzle is solved."),
        PartLook::Seal { kind, .. } => {
            Description::new("seal", format!("For the {} door, Dot must {}.", lock.mark(), kind.aim()))
        }
        PartLook::Lamp { is_lit } => Description::new(
            if is_lit { "lit lamp" } else { "dark lamp" },
            "Walk into it to flip it, and each lamp that a groove joins it to.",
        ),
        PartLook::Mirror { .. } => Description::new("mirror", "It bends the beam. Walk into it to turn it."),
        PartLook::Beacon(heading) => Description::new("beacon", format!("It shines {}.", heading.name())),
        PartLook::Crystal { is_lit } => Description::new(
            if is_lit { "lit crystal" } else { "dark crystal" },
            "The beam passes through it. All must be lit at once.",
        ),
        PartLook::Tile(Wear::Whole) => {
            Description::new("cracking tile", "It bears Dot once, and falls when she steps off.")
        }
        PartLook::Tile(Wear::Cracked) => Description::new("cracked tile", "It falls when she steps off."),
        PartLook::Tile(Wear::Gone) => Description::new("hole", "Undo or reset brings its tile back."),
        PartLook::Tile(Wear::Firm) => Description::new("firm tile", "It bears her for good now."),
        PartLook::Lever(emblem, setting) => Description::new(
            format!("{} lever", emblem.name()),
            format!("It points {}. Walk into it to pull it.", setting.way()),
        ),
        PartLook::Tablet(saying) => Description::new("tablet", format!("“{}”", saying.words())),
        PartLook::Gong => Description::new("gong", "Walk into it once the levers are as all the tablets say."),
    }
}

/// The lines of the panel that shows while Dot is in a puzzle room.
pub(crate) fn describe_puzzle(puzzle: &PuzzleView) -> Description {
    let Some(kind) = puzzle.kind else {
        return Description::new("Blocks and ice", "A reset always takes Dot back to where she came in.");
    };
    let capital = |text: &str| text[..1].to_uppercase() + &text[1..];
    if puzzle.is_solved {
        return Description::new(capital(kind.name()), "Solved. A reset takes Dot back to where she came in.");
    }
    let plural = if kind.unit().ends_with(['s', 'h']) { "es" } else { "s" };
    let units = |count: u32| format!("{count} {}{}", kind.unit(), if count == 1 { "" } else { plural });
    let count = puzzle.shortest.map(|shortest| format!("Shortest: {}. So far: {}.", units(shortest), puzzle.moves));
    let ways = (kind == PuzzleKind::Riddle).then(|| "Each points left, up or right.".to_owned());
    let facts = ways.into_iter().chain(puzzle.tablets.iter().map(|text| format!("“{text}”"))).chain(count).collect();
    Description { facts, ..Description::new(capital(kind.name()), format!("{}.", capital(kind.aim()))) }
}
