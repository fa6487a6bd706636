//! Finds intentions, and the outcome of Dot's blows, by rehearsing the turn.

use bevy::prelude::*;

use super::actors::{Intent, Mind, Mood};
use super::blows;
use super::fate::Fate;
use super::foresight::{Foreseen, Foresight};
use super::happenings::{Behaviour, Happened, Happening};
use super::intentions::{BlowOutcome, Intention, Intentions};
use super::outlook::Outlook;
use super::sight::Sight;
use super::sightings::Sighting;
use super::turn::{Extent, take_turns};
use super::vitals::Vitals;
use crate::catalog::Status;
use crate::events::{Action, FrameSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Foresight>().add_systems(
        Update,
        read_intentions.after(take_turns).in_set(FrameSystems::Play).run_if(resource_exists_and_changed::<Sight>),
    );
}

pub(super) fn read_intentions(world: &mut World) {
    let intentions = world.resource_scope(|world, mut foresight: Mut<Foresight>| {
        let outlook = Outlook::of(world);
        let foes: Vec<Sighting> = outlook.sightings().filter(|sighting| sighting.foe().is_some()).collect();
        if foes.is_empty() || *outlook.fate() != Fate::Playing {
            return Intentions::default();
        }
        let blows = foes
            .iter()
            .filter_map(|foe| Some((foe.entity, outcome_of_a_blow(foe, &outlook, &mut foresight)?)))
            .collect();
        let foreseen = foresight.rehearse(&outlook, Action::Wait, Extent::Turn);
        let of_monsters =
            foes.iter().filter_map(|foe| Some((foe.entity, intention_of(foe, &outlook, &foreseen)?))).collect();
        Intentions { of_monsters, blows }
    });
    world.insert_resource(intentions);
}

fn outcome_of_a_blow(foe: &Sighting, outlook: &Outlook, foresight: &mut Foresight) -> Option<BlowOutcome> {
    let here = outlook.here();
    let direction = here.heading_to(foe.cell).filter(|_| here.steps_to(foe.cell) <= blows::reach_of(&outlook.dot()))?;
    let foreseen = foresight.rehearse(outlook, Action::Move(direction), Extent::Action);
    foreseen
        .happenings
        .iter()
        .find(|happened| matches!(happened.what, Happening::Attacked { .. }) && happened.at == foe.cell)?;
    let left = foreseen.after.world.get::<Vitals>(foreseen.stand_in(foe.entity)?).map_or(0, |vitals| vitals.health);
    let is_new = |status| foreseen.after.statuses().has(status) && !outlook.statuses().has(status);
    Some(BlowOutcome {
        dealt: foe.bearing?.sheet?.health.saturating_sub(left),
        backfires: foreseen.harm_to_dot() > 0
            || [Status::Burning, Status::Frozen, Status::Poisoned].into_iter().any(is_new),
    })
}

fn intention_of(foe: &Sighting, outlook: &Outlook, foreseen: &Foreseen) -> Option<Intention> {
    let (stand_in, after) = (foreseen.stand_in(foe.entity)?, &foreseen.after);
    let deeds = || foreseen.happenings.iter().filter(|happened| happened.during == Some(stand_in));
    let harm = deeds().map(Happened::harm_to_dot).fold(0, u32::saturating_add);
    let does = |is_meant: fn(&Happening) -> bool| deeds().any(|happened| is_meant(&happened.what));
    let mood = after.world.get::<Mind>(stand_in).map(|mind| mind.mood);
    Some(if harm > 0 {
        Intention::Harms(harm)
    } else if does(|what| matches!(what, Happening::Missed { .. })) {
        Intention::IsDodged
    } else if does(|what| matches!(what, Happening::Attacked { .. })) {
        Intention::Strikes
    } else if outlook.world.get::<Intent>(foe.entity).is_some() {
        Intention::Unleashes
    } else if does(|what| matches!(what, Happening::Creature(_, Behaviour::Threatens(_)))) {
        Intention::WindsUp
    } else if does(|what| matches!(what, Happening::Creature(_, Behaviour::Summons(_)))) {
        Intention::Summons
    } else if does(|what| matches!(what, Happening::Creature(_, Behaviour::Tends))) {
        Intention::Tends
    } else if let Some(direction) = mood.and_then(|_| foe.cell.heading_to(after.board.cell_of(stand_in))) {
        Intention::Steps(direction)
    } else if foe.bearing?.mood == Mood::Asleep && mood.is_some_and(|mood| mood != Mood::Asleep) {
        Intention::Wakes
    } else if !foe.is_hunting() && mood == Some(Mood::Hunting) {
        Intention::Notices
    } else {
        Intention::Stays
    })
}
