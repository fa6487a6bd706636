//! The words for effects.

use super::names::{Narration, item_label, the};
use crate::catalog::{Effect, Kind, Reach, Stat, Status, Usage};
use crate::cues::Cue;
use crate::events::Tone;
use crate::runtime::{Affected, Fumble, Origin, Upshot};
use crate::source::counted;

/// The words for one effect on one target.
struct EffectWords {
    /// A sentence, for an item.
    done: String,
    /// What Dot does or is, after a pain: "is poisoned".
    suffered: String,
}

fn words(affected: &Affected) -> EffectWords {
    let Affected { points, upshot, .. } = affected;
    let (source, target) = (the(&affected.source), affected.target.as_ref().map(the).unwrap_or_default());
    let now = if let Upshot::Now(now) = *upshot { now } else { 0 };
    let befalls = |suffered: String| EffectWords { done: format!("{target} {suffered}."), suffered };
    let only = |done: String| EffectWords { done, suffered: "is none the worse".to_owned() };
    match &affected.effect {
        Effect::Damage => befalls(format!("loses {points} Health")),
        Effect::Raise(stat) => only(format!("{target}'s {} rises by {points}, to {now}.", stat_name(*stat))),
        Effect::Lower(stat) => befalls(format!("is down to {now} {}", stat_name(*stat))),
        Effect::Inflict(status) => befalls(format!("is {}", status_words(*status).adjective)),
        Effect::Cure(status) => only(format!("The {} is gone.", status_words(*status).noun)),
        Effect::Sleep => befalls("falls asleep".to_owned()),
        Effect::Shove if *upshot == Upshot::Collided => only(format!("{target} is slammed to a stop!")),
        Effect::Shove => befalls("is shoved away".to_owned()),
        Effect::Swap => only(format!("{source} changes places with {target}.")),
        Effect::Leap => befalls("leaps".to_owned()),
        Effect::Release(_) => {
            let friend = if let Upshot::Released(friend) = upshot { the(friend) } else { String::new() };
            befalls(format!("lets out {friend}"))
        }
        Effect::Chart => befalls("learns the whole floor".to_owned()),
        Effect::Steal => {
            let haul = if let Upshot::Took(item) = upshot { item_label(item) } else { String::new() };
            only(format!("{source} snatches: {haul}!"))
        }
    }
}

/// One line for an item that reaches many, in place of one for each.
fn words_for_many(usage: &Usage) -> Option<&'static str> {
    match usage.reach {
        Reach::User | Reach::Ahead | Reach::FirstInLine => None,
        Reach::Burst => Some("Bang!"),
        Reach::InSight { .. } if usage.effect == Effect::Sleep => Some("Heads droop all around."),
        Reach::InSight { .. } if usage.effect == Effect::Inflict(Status::Blunted) => {
            Some("A great dullness settles on every edge nearby.")
        }
        Reach::InSight { .. } => None,
    }
}

fn line_for_many(item: &Kind) -> Option<&'static str> {
    words_for_many(item.does.as_ref()?.usage()?)
}

pub(super) fn tell_use(item: &Kind) -> Narration {
    line_for_many(item).map(|text| Narration::of(Tone::Good, text)).unwrap_or_default().with(Cue::Item)
}

pub(super) fn tell_effect(affected: &Affected) -> Narration {
    let EffectWords { done, suffered } = words(affected);
    match &affected.origin {
        Origin::Item(item) if line_for_many(item).is_some() => Narration::default(),
        Origin::Item(_) => Narration::of(if affected.effect == Effect::Leap { Tone::Plain } else { Tone::Good }, done),
        Origin::Pain { pain, decor } => tell_pain(pain, decor, &suffered),
        // A badge and the sheet show it, and it would double every bite's lines.
        Origin::Blow if matches!(affected.effect, Effect::Inflict(_)) => Narration::default(),
        Origin::Blow => Narration::of(Tone::Bad, done),
    }
}

pub(super) fn tell_pain(pain: &Kind, decor: &Kind, suffered: &str) -> Narration {
    Narration::of(Tone::Bad, format!("{} in the {}! Dot {suffered}.", pain.title, decor.title))
}

pub(super) fn tell_fumble(item: &Kind, why: &Fumble) -> Narration {
    let why = match why {
        Fumble::WorksByItself => "It works by being carried.".to_owned(),
        Fumble::Useless => "Dot can think of no use for it.".to_owned(),
        Fumble::NeedsDirection => "It needs a direction.".to_owned(),
        Fumble::NeedsTarget => "It needs a cell to be thrown at.".to_owned(),
        Fumble::NotForThrowing => "It is not for throwing.".to_owned(),
        Fumble::OutOfReach => "Dot has no clear throw to there.".to_owned(),
        Fumble::NobodyInLine => "No monster is in line.".to_owned(),
        Fumble::Pointless(effect) => match effect {
            Effect::Cure(status) => format!("Dot is not {}.", status_words(*status).adjective),
            Effect::Inflict(Status::Blunted) => "Nothing sharp is near.".to_owned(),
            Effect::Sleep => "No monster is in sight.".to_owned(),
            Effect::Swap => "That one won't leave its place, or Dot could not walk there.".to_owned(),
            Effect::Leap => "There is nowhere to land that way.".to_owned(),
            Effect::Release(_) => "There is no free cell beside Dot.".to_owned(),
            Effect::Damage
            | Effect::Raise(_)
            | Effect::Lower(_)
            | Effect::Inflict(_)
            | Effect::Shove
            | Effect::Chart
            | Effect::Steal => "It would do nothing here.".to_owned(),
        },
    };
    Narration::of(Tone::Plain, format!("{}: {why}", item.title))
}

fn stat_name(stat: Stat) -> &'static str {
    match stat {
        Stat::Health => "Health",
        Stat::Strength => "Strength",
        Stat::Speed => "Speed",
    }
}

pub(super) struct StatusWords {
    pub adjective: &'static str,
    noun: &'static str,
}

pub(super) fn status_words(status: Status) -> StatusWords {
    let (adjective, noun) = match status {
        Status::Poisoned => ("poisoned", "poison"),
        Status::Stunned => ("stunned", "daze"),
        Status::Blunted => ("blunt", "dullness"),
        Status::Burning => ("burning", "fire"),
        Status::Wet => ("wet", "damp"),
        Status::Frozen => ("frozen", "frost"),
        Status::Held => ("held", "hold"),
        Status::Mired => ("mired", "mire"),
    };
    StatusWords { adjective, noun }
}

/// A line for a creature's card. Being stunned stands in place of its mood.
pub(crate) fn status_fact(status: Status, turns: u32) -> Option<String> {
    let (state, rule) = match status {
        Status::Stunned => return None,
        Status::Blunted => return Some("Its blade is blunt.".to_owned()),
        Status::Poisoned => ("Poisoned", ""),
        Status::Burning => ("Burning", ": 2 Health each"),
        Status::Wet => ("Wet", ": won't burn, but frost and shocks count double"),
        Status::Frozen => ("Frozen", ": can't act or dodge"),
        Status::Held => ("Held", ": can fight, but not step"),
        Status::Mired => ("Mired", ": can't act"),
    };
    Some(format!("{state} for {}{rule}.", counted(turns as usize, "turn")))
}
