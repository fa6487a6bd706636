//! The marks that show a creature's mood and statuses.

use bevy::prelude::*;

use crate::catalog::Status;
use crate::runtime::{Bearing, Intention, Mood, Statuses};

/// A sprite that goes with a figure, so many pixels to the right of it and above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Badge {
    pub sprite: &'static str,
    pub offset: Vec2,
}

const ABOVE: Vec2 = Vec2::new(0.0, 4.0);
/// Where the badges of terrain's statuses go, which are drawn in their top left corners.
const SLOTS: [Vec2; 3] = [Vec2::new(10.0, 3.0), Vec2::new(-2.0, -6.0), Vec2::new(10.0, -6.0)];

/// None for a monster that has no Strength, and for a hunter whose intention has a badge.
pub(super) fn of_mood(bearing: &Bearing) -> Option<Badge> {
    let shows_its_intention =
        bearing.intention.is_some_and(|intention| of_a_step(intention).or(of_intention(intention)).is_some());
    let sprite = match bearing.mood {
        _ if bearing.is_friend => "mark_friend",
        _ if bearing.sheet.is_some_and(|sheet| sheet.strength == 0) => return None,
        _ if bearing.statuses.has(Status::Stunned) => "mark_stunned",
        // The badge of its intention already says that it hunts.
        Mood::Hunting if shows_its_intention => return None,
        Mood::Hunting => "mark_hunting",
        Mood::Asleep => "mark_asleep",
        Mood::Hiding | Mood::Wandering | Mood::Fleeing => "mark_wandering",
    };
    Some(Badge { sprite, offset: ABOVE })
}

pub(super) fn of_intention(intention: Intention) -> Option<Badge> {
    let sprite = match intention {
        Intention::Harms(_) | Intention::Unleashes => "intent_strike",
        Intention::IsDodged | Intention::Strikes => "intent_dodged",
        Intention::WindsUp => "intent_wind_up",
        Intention::Summons => "intent_summon",
        Intention::Tends => "intent_help",
        Intention::Steps(_) | Intention::Wakes | Intention::Notices | Intention::Stays => return None,
    };
    Some(Badge { sprite, offset: ABOVE })
}

/// An arrow for the step that a monster will take. It lies just outside the cell, where no other badge does.
pub(super) fn of_a_step(intention: Intention) -> Option<Badge> {
    let Intention::Steps(direction) = intention else { return None };
    let sprite = ["intent_north", "intent_east", "intent_south", "intent_west"][direction as usize];
    Some(Badge { sprite, offset: 4.0 * [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X][direction as usize] })
}

pub(super) fn of_statuses(statuses: Statuses) -> Vec<Badge> {
    let (mut badges, mut slots) =
        (Vec::new(), SLOTS.into_iter().cycle().skip(usize::from(statuses.has(Status::Poisoned))));
    for status in Status::ALL.into_iter().filter(|&status| statuses.has(status)) {
        let (over, mark) = match status {
            Status::Stunned | Status::Blunted | Status::Steady => continue,
            Status::Shielded => (Some("over_shielded"), "mark_shielded"),
            Status::Enraged => (None, "mark_enraged"),
            Status::Afraid => (None, "mark_afraid"),
            Status::Veiled => (None, "mark_veiled"),
            Status::Poisoned => {
                badges.push(Badge { sprite: "mark_poisoned", offset: ABOVE });
                continue;
            }
            Status::Burning => (Some("over_burning"), "mark_burning"),
            Status::Wet => (None, "mark_wet"),
            Status::Frozen => (Some("over_frozen"), "mark_frozen"),
            Status::Held => (Some("over_held"), "mark_held"),
            Status::Mired => (None, "mark_mired"),
        };
        badges.extend(over.map(|sprite| Badge { sprite, offset: Vec2::ZERO }));
        badges.extend(slots.next().map(|offset| Badge { sprite: mark, offset }));
    }
    badges
}
