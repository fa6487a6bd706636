//! Turns happenings into lines and cues.

use bevy::prelude::*;

use super::cards::describe;
use super::effects::{status_words, tell_effect, tell_fumble, tell_pain, tell_use};
use super::fights::tell_behaviour;
use super::ground::tell_ground;
use super::lines::{Description, Narration};
use super::mechanisms::{tell_barriers, tell_door, tell_puzzle};
use super::names::{cause_of_death, item_label, the};
use super::pieces::{tell_firing, wants};
use crate::cues::Cue;
use crate::dungeon::{PartLook, PieceLook};
use crate::events::{self, Announcement, FrameSystems, Tone};
use crate::grid::Direction;
use crate::runtime::{Behaviour, Examined, FiredPiece, Happened, Happening, Threat, Who, take_turns};
use crate::source::counted;

pub(crate) struct NarrationPlugin;

impl Plugin for NarrationPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        app.add_systems(Update, announce_happenings.after(take_turns).in_set(FrameSystems::Play));
    }
}

pub(crate) fn announce_happenings(
    mut happenings: MessageReader<Happened>,
    mut crawl: MessageWriter<Announcement>,
    mut cues: MessageWriter<Cue>,
) {
    for happened in happenings.read() {
        let (Narration { lines, cue }, at) = (narrate(happened), is_speech(&happened.what).then_some(happened.at));
        crawl.write_batch(lines.into_iter().map(|line| Announcement { at, ..line }));
        cues.write_batch(cue);
    }
}

/// Whether the words come from a thing on the map, so that its lines carry its cell.
fn is_speech(what: &Happening) -> bool {
    matches!(
        what,
        Happening::ReadNote(_)
            | Happening::ExaminedReward(_)
            | Happening::DoorRefused { .. }
            | Happening::Fired(
                FiredPiece { writing: Some(_), .. } | FiredPiece { look: PieceLook::Part(_, PartLook::Tablet(_)), .. }
            )
            | Happening::Creature(
                _,
                Behaviour::Misses(_) | Behaviour::AsksFor(_) | Behaviour::Thanks | Behaviour::Enters(_)
            )
    )
}

/// What Dot can't see is neither told nor heard, except for a door that opens and for an effect.
pub(crate) fn narrate(happened: &Happened) -> Narration {
    if !happened.is_seen && !matches!(happened.what, Happening::DoorOpened { .. } | Happening::Affected(_)) {
        return Narration::default();
    }
    let (plain, good, bad, lore) = (Tone::Plain, Tone::Good, Tone::Bad, Tone::Lore);
    let bad_for = |victim: &Who| if *victim == Who::Dot { bad } else { plain };
    match &happened.what {
        Happening::EnteredFloor { depth, name } => Narration::of(lore, format!("Floor {depth}: {name}.")),
        Happening::EnteredNeighborhood(name) => Narration::of(lore, format!("Dot comes to the {name}.")),
        Happening::Moved => Narration::sound(Cue::Step),
        Happening::WrongWay => Narration::of(plain, "That passage leads only the other way."),
        Happening::Descended => Narration::of(good, "Dot takes the Way Down.").with(Cue::Stairs),
        Happening::Asked(answers) => tell_answers(answers),
        Happening::ReadNote(text) => Narration::of(lore, text),

        Happening::DoorFound => Narration::of(good, "Dot finds a hidden door!").with(Cue::Secret),
        Happening::DoorOpened { .. } => Narration::sound(Cue::Door),
        Happening::DoorRefused { lock, needs } => {
            let text =
                format!("The {} door is locked. It wants {}.", lock.mark(), wants(*lock, needs).unwrap_or_default());
            Narration::of(lore, text).with(Cue::Refusal)
        }
        Happening::Unlocked { lock, by_a_switch: false } => {
            Narration::of(good, format!("The {} door unlocks.", lock.mark())).with(Cue::Gate)
        }
        Happening::Unlocked { lock, by_a_switch: true } => {
            Narration::of(good, format!("With a long rumble, the {} door swings open.", lock.mark())).with(Cue::Gate)
        }
        Happening::Fired(fired) => tell_firing(fired),
        Happening::TookPortal => Narration::of(plain, "The portal whisks Dot away.").with(Cue::Portal),
        Happening::DoorTried { door, opens, demand } => tell_door(*door, *opens, demand.as_ref()),
        Happening::BarriersMoved { opened, shut } => tell_barriers(*opened, *shut),
        Happening::FoundRelic(kind) => {
            Narration::of(good, format!("Dot finds the {}! {}", kind.title, kind.about).trim_end()).with(Cue::Secret)
        }
        Happening::Puzzle(event) => tell_puzzle(*event),
        Happening::Ambushed => Narration::of(bad, "Bars crash down behind Dot. An ambush!").with(Cue::Bars),

        Happening::OpenedDecor(kind) => {
            let text = format!("Dot opens the {}. Walk into it again to take what lies inside.", kind.title);
            Narration::of(plain, text).with(Cue::Search)
        }
        Happening::SearchedDecor { kind, is_empty: true } => {
            Narration::of(plain, format!("Dot searches the {}, and finds nothing.", kind.title)).with(Cue::Search)
        }
        Happening::SearchedDecor { is_empty: false, .. } => Narration::sound(Cue::Search),
        Happening::Dud { pain, decor } => tell_pain(pain, decor, "is none the worse"),
        Happening::ExaminedReward(item) => Narration::of(lore, format!("{}: {}", item_label(item), item.kind.about))
            .and(plain, "Walk into it again to take it. The other two will crumble."),
        Happening::Got(item) if item.kind.is_a_gift() => {
            Narration::of(good, format!("A gift: {}! {}", item.kind.title, item.kind.about)).with(Cue::Secret)
        }
        Happening::Got(item) => Narration::of(good, format!("Dot gets: {}.", item_label(item))).with(Cue::Pickup),
        Happening::Used(kind) => tell_use(kind),
        Happening::Fumbled { kind, why } => tell_fumble(kind, why),
        Happening::Affected(affected) => tell_effect(affected),

        Happening::Attacked { .. } | Happening::Met(_) => Narration::default(),
        Happening::Slammed { who, points } => {
            Narration::of(bad_for(who), format!("{} is slammed for {points}!", the(who)))
        }
        Happening::Drained { who, status, points } => Narration::of(
            bad_for(who),
            format!("{} loses {points} Health to {}.", the(who), status_words(*status).noun),
        ),
        Happening::Missed { attacker, defender } => {
            Narration::of(plain, format!("{} dodges {}.", the(defender), the(attacker))).with(Cue::Miss)
        }
        Happening::Hit { attacker, defender, threat, points, is_protected } => {
            let verb = match threat {
                None | Some(Threat::Spell(_)) => "hits",
                Some(Threat::Shot) => "shoots",
                Some(Threat::Charge | Threat::ChargeAndCrash) => "rams",
                Some(Threat::Smash) => "smashes",
            };
            let glance = if *is_protected { " It barely tells." } else { "" };
            Narration::of(
                bad_for(defender),
                format!("{} {verb} {} for {points}.{glance}", the(attacker), the(defender)),
            )
        }
        Happening::Stabbed { spikes, victim, points } => {
            Narration::of(bad_for(victim), format!("The {} stab {} for {points}.", spikes.title, the(victim)))
        }
        Happening::Hurt { is_dot, .. } => Narration::sound(if *is_dot { Cue::Hurt } else { Cue::Hit }),
        Happening::Fell(killer) => Narration::of(bad, format!("Dot falls. The cause: {}.", cause_of_death(killer))),
        Happening::Slain { who, is_friend, embers, .. } => {
            let pay = if *embers > 0 { format!(" +{}", counted(*embers as usize, "ember")) } else { String::new() };
            Narration::of(if *is_friend { bad } else { good }, format!("{} is no more.{pay}", the(who)))
                .with(Cue::Slain)
        }
        Happening::DroppedKey(lock) => Narration::of(good, format!("It drops the {} key.", lock.mark())),
        Happening::Flew { .. } => Narration::sound(Cue::Miss),
        Happening::Burst { .. } => Narration::sound(Cue::Slain),

        Happening::Creature(who, behaviour) => tell_behaviour(who, behaviour),
        Happening::Ground(event) => tell_ground(event),
    }
}

fn tell_answers(answers: &[(Option<Direction>, Examined)]) -> Narration {
    if answers.is_empty() {
        return Narration::of(Tone::Plain, "Nothing beside Dot has anything to say.");
    }
    answers.iter().fold(Narration::default(), |told, (side, examined)| {
        let (place, Description { title, about, facts }) = (side.map_or("here", Direction::name), describe(examined));
        told.and(Tone::Lore, format!("{title} ({place}): {about} {}", facts.join(" ")).trim_end())
    })
}
