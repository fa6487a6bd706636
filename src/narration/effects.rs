//! The words for effects.

use super::lines::Narration;
use super::names::{item_label, the};
use crate::catalog::{Effect, Kind, Reach, Stat, Status, Usage};
use crate::cues::Cue;
use crate::events::Tone;
use crate::runtime::{Affected, Fumble, Origin, Upshot, Who};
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
        Effect::Mend => befalls(format!("is mended to {now} Health")),
        Effect::Pull => befalls("is pulled in".to_owned()),
        Effect::Recharge if now == 0 => only("Dot's move is back.".to_owned()),
        Effect::Recharge => only("Dot's move comes nearer.".to_owned()),
        Effect::Earn => befalls(format!("gains {}", counted(*points as usize, "ember"))),
        // Each is told by what comes of it.
        Effect::Strike | Effect::Bring(_) | Effect::Spill(_) => only(String::new()),
        Effect::Raise(stat) => only(format!("{target}'s {} rises by {points}, to {now}.", stat_name(*stat))),
        Effect::Lower(stat) => befalls(format!("is down to {now} {}", stat_name(*stat))),
        Effect::Inflict(status) => befalls(format!("is {}", status_words(*status).adjective)),
        Effect::Cure(status) => only(format!("The {} is gone.", status_words(*status).noun)),
        Effect::Sleep => befalls("falls asleep".to_owned()),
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
        Origin::Rule(kind) if kind.is_a_gift() => Narration::of(Tone::Good, format!("{}: {done}", kind.title)),
        Origin::Rule(kind) if affected.effect == Effect::Damage && affected.target == Some(Who::Dot) => {
            Narration::of(Tone::Bad, format!("Dot {suffered} to the {}.", kind.title))
        }
        Origin::Rule(_) => Narration::of(if affected.target == Some(Who::Dot) { Tone::Bad } else { Tone::Plain }, done),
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
        Fumble::NobodyThere => "It would do nothing there.".to_owned(),
        Fumble::NotReady(turns) => format!("It is back in {}.", counted(*turns as usize, "turn")),
        Fumble::TooDear(price) => format!("It costs {price} embers, which Dot doesn't have."),
        Fumble::NobodyInLine => "No monster is in line.".to_owned(),
        Fumble::Pointless(effect) => match effect {
            Effect::Cure(status) => format!("Dot is not {}.", status_words(*status).adjective),
            Effect::Inflict(Status::Blunted) => "Nothing sharp is near.".to_owned(),
            Effect::Sleep => "No monster is in sight.".to_owned(),
            Effect::Mend => "Dot has all her Health.".to_owned(),
            Effect::Swap => "That one won't leave its place, or Dot could not walk there.".to_owned(),
            Effect::Leap => "There is nowhere to land that way.".to_owned(),
            Effect::Release(_) => "There is no free cell beside Dot.".to_owned(),
            Effect::Damage
            | Effect::Raise(_)
            | Effect::Lower(_)
            | Effect::Inflict(_)
            | Effect::Shove
            | Effect::Chart
            | Effect::Pull
            | Effect::Strike
            | Effect::Recharge
            | Effect::Earn
            | Effect::Bring(_)
            | Effect::Spill(_)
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
    pub noun: &'static str,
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
        Status::Shielded => ("shielded", "shield"),
        Status::Enraged => ("enraged", "rage"),
        Status::Afraid => ("afraid", "fear"),
        Status::Veiled => ("veiled", "veil"),
        Status::Steady => ("steady", "steadiness"),
    };
    StatusWords { adjective, noun }
}

/// A line for a creature's card. Being stunned stands in place of its mood.
pub(crate) fn status_fact(status: Status, turns: u32) -> Option<String> {
    let (state, rule) = match status {
        Status::Stunned => return None,
        Status::Blunted => return Some("Its blade is blunt.".to_owned()),
        Status::Shielded => return Some(format!("Shielded against {}.", counted(turns as usize, "hurt"))),
        Status::Steady => return Some("Can't be stunned again until it has had a turn.".to_owned()),
        Status::Enraged => ("Enraged", ": blows deal double"),
        Status::Afraid => ("Afraid", ": runs from Dot"),
        Status::Veiled => ("Veiled", ": unseen until she strikes"),
        Status::Poisoned => ("Poisoned", ""),
        Status::Burning => ("Burning", ": 2 Health each"),
        Status::Wet => ("Wet", ": won't burn, but frost and shocks count double"),
        Status::Frozen => ("Frozen", ": can't act"),
        Status::Held => ("Held", ": can fight, but not step"),
        Status::Mired => ("Mired", ": can't act"),
    };
    Some(format!("{state} for {}{rule}.", counted(turns as usize, "turn")))
}
