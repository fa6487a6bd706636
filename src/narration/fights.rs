//! The words for what creatures do and intend.

use super::lines::Narration;
use super::names::the;
use crate::catalog::Kind;
use crate::cues::Cue;
use crate::events::{Announcement, Tone};
use crate::runtime::{Behaviour, Intention, Threat, Trick, Who};
use crate::source::listed;

/// To follow "it": "hits Dot for 3".
pub(crate) fn intention_words(intention: Intention) -> String {
    let words = match intention {
        Intention::Harms(points) => return format!("hurts Dot for {points}"),
        Intention::Steps(direction) => return format!("goes {}", direction.name()),
        Intention::IsDodged => "strikes, and Dot dodges",
        Intention::Strikes => "strikes, but costs Dot nothing",
        Intention::WindsUp => "marks cells for a heavy attack",
        Intention::Unleashes => "attacks the marked cells",
        Intention::Summons => "calls up help",
        Intention::Tends => "helps another",
        Intention::Wakes => "wakes",
        Intention::Notices => "notices Dot",
        Intention::Stays => "stays where it is",
    };
    words.to_owned()
}

fn trick_words(trick: &Trick) -> String {
    match trick {
        Trick::Of(title) => format!("the {title}"),
        Trick::Blow => "a blow's force".to_owned(),
        Trick::Crash => "a crash".to_owned(),
        Trick::Frost => "frost".to_owned(),
    }
}

/// What a boss would shrug off, if anything.
pub(crate) fn wisdom(tricks: &[Trick]) -> Option<String> {
    let words: Vec<String> = tricks.iter().map(trick_words).collect();
    (!words.is_empty()).then(|| format!("Wise to {}: use another trick first.", listed(&words)))
}

pub(crate) fn ask_about_leaving(left: &Kind) -> Announcement {
    Tone::Bad.says(format!("Leave the {} behind? There is no coming back. Ask again to go down.", left.title))
}

pub(super) fn tell_behaviour(who: &Who, behaviour: &Behaviour) -> Narration {
    let name = the(who);
    match behaviour {
        Behaviour::Wakes => Narration::of(Tone::Plain, format!("{name} wakes.")),
        Behaviour::Unmasks(kind) => Narration::of(Tone::Bad, format!("{name} has teeth. It is a {}!", kind.title)),
        Behaviour::RousesItsKind(kind) => Narration::of(Tone::Bad, format!("Every {} nearby turns nasty!", kind.title)),
        Behaviour::Threatens(threat) => {
            let warning = match threat {
                Threat::Shot => "takes aim",
                Threat::Charge | Threat::ChargeAndCrash => "lowers its head to charge",
                Threat::Smash => "winds up a great blow",
                Threat::Spell(index) => {
                    let spell = if let Who::Creature(kind) = who { kind.spell(*index) } else { None };
                    spell.map_or("", |spell| &spell.warning)
                }
            };
            Narration::of(Tone::Bad, format!("{name} {warning}!")).with(Cue::Warning)
        }
        Behaviour::Summons(kind) => Narration::of(Tone::Bad, format!("{name} calls up a {}!", kind.title)),
        Behaviour::Crashes => Narration::of(Tone::Good, format!("{name} crashes, and is stunned!")),
        Behaviour::Splits => Narration::of(Tone::Bad, format!("{name} splits in two!")),
        Behaviour::TakesDotsSide => Narration::of(Tone::Good, format!("{name} takes Dot's side.")),
        Behaviour::Misses(item) => Narration::of(
            Tone::Lore,
            format!("{name}: “I have lost my {}. I would make it worth your while.”", item.title),
        ),
        Behaviour::AsksFor(item) => Narration::of(
            Tone::Lore,
            format!("{name}: “My {}! Will you give it back?” Take that step again to do so.", item.title),
        ),
        Behaviour::Thanks => Narration::of(Tone::Lore, format!("{name}: “Bless you, dear. Take this.”")),
        Behaviour::Tends => Narration::sound(Cue::Chime),
        Behaviour::IsShielded => {
            Narration::of(Tone::Plain, format!("{name} is unhurt behind a shield.")).with(Cue::Miss)
        }
        Behaviour::Enters(kind) => {
            Narration::of(Tone::Bad, kind.entrance().map_or(format!("It turns into a {}!", kind.title), str::to_owned))
                .with(Cue::Gong)
        }
        Behaviour::ShrugsOff(trick) => {
            Narration::of(Tone::Bad, format!("{name} is wise to {}, and shrugs it off.", trick_words(trick)))
        }
        Behaviour::ShowsWares => Narration::sound(Cue::Menu),
        Behaviour::ComesAlong => Narration::of(Tone::Good, format!("{name} comes down the stairs behind Dot.")),
        Behaviour::IsContent => Narration::of(Tone::Plain, format!("{name} beams at Dot.")),
    }
}
