//! Opens a trader's wares.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::dialog::Screen;
use super::screens;
use super::watching::Replay;
use crate::events::Action;
use crate::runtime::{Behaviour, Fate, Happened, Happening, Travel, TurnTaken};

/// When Dot walks into a trader, and again after each purchase.
pub(super) fn open_the_shop(
    world: &mut World,
    mut happenings: Local<MessageCursor<Happened>>,
    mut turns: Local<MessageCursor<TurnTaken>>,
) {
    let is_offered = happenings
        .read(world.resource())
        .filter(|happened| matches!(happened.what, Happening::Creature(_, Behaviour::ShowsWares)))
        .count()
        > 0;
    let has_bought = turns.read(world.resource()).filter(|turn| matches!(turn.0, Action::Buy(_))).count() > 0;
    let is_passing_by = world.contains_resource::<Travel>() && !world.resource::<Travel>().has_arrived();
    if (is_offered || has_bought)
        && !is_passing_by
        && !world.contains_resource::<Replay>()
        && *world.resource::<Fate>() == Fate::Playing
    {
        screens::open(world, Screen::Shop);
    }
}
