//! Searching decor, and choosing a reward.

use std::sync::Arc;

use bevy::prelude::*;

use super::fights::{Harm, Sheet};
use super::floor::{Obstacle, Play};
use super::inventory::Item;
use super::stepping::{asked, refuse};
use super::{Peaceful, fights, inventory, locks};
use crate::catalog::{Kind, Power};
use crate::events::{Cue, Tone};

#[derive(Component, Clone)]
pub(crate) struct Decor {
    pub kind: Arc<Kind>,
    pub search: Search,
    pub loot: Option<Item>,
    pub pain: Option<Pain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    Untouched,
    /// Its lid is up.
    Opened,
    Done,
}

#[derive(Clone)]
pub(crate) struct Pain {
    pub kind: Arc<Kind>,
    pub points: u32,
}

#[derive(Component, Clone)]
pub(crate) struct Reward {
    pub item: Item,
    /// Taking one makes the others of the same choice crumble.
    pub choice: usize,
    /// The first touch only describes it, so that none is taken by a slip of the finger.
    pub is_examined: bool,
}

pub(super) fn answer(world: &mut World) {
    for entity in asked::<Decor>(world) {
        let Some(Decor { kind, search, loot, pain }) = world.get::<Decor>(entity).cloned() else { continue };
        let opens_first = kind.has_lid && search == Search::Untouched;
        if world.has::<Obstacle>(entity) || opens_first {
            refuse(world, search != Search::Done);
        }
        if search == Search::Done {
            continue;
        }
        world.write_message(Cue::Search);
        let title = kind.title.clone();
        if opens_first && (loot.is_some() || pain.is_some() || world.has::<super::HoldsKey>(entity)) {
            world.entity_mut(entity).insert(Decor { kind, search: Search::Opened, loot, pain });
            world.say(Tone::Plain, format!("Dot opens the {title}. Walk into it again to take what lies inside."));
            continue;
        }
        world.entity_mut(entity).insert(Decor { kind, search: Search::Done, loot: None, pain: None });
        if !locks::take_key_from(world, entity) && loot.is_none() {
            world.say(Tone::Plain, format!("Dot searches the {title}, and finds nothing."));
        }
        if let Some(item) = loot {
            inventory::give(world, item);
        }
        if let Some(pain) = pain {
            suffer(world, &pain, &title);
        }
    }
}

fn suffer(world: &mut World, pain: &Pain, decor: &str) {
    let (dot, points, title) = (world.dot(), pain.points, &pain.kind.title);
    if points == 0 || world.contains_resource::<Peaceful>() {
        return;
    }
    let Some(mut sheet) = world.get_mut::<Sheet>(dot) else { return };
    let effect = match pain.kind.does {
        Some(Power::Damage) => format!("loses {points} Health"),
        Some(Power::Poison) => "is poisoned".to_owned(),
        Some(Power::Weaken) => {
            // With no Strength she could never beat a guardian.
            sheet.strength = sheet.strength.saturating_sub(points).max(1);
            format!("is down to {} Strength", sheet.strength)
        }
        Some(Power::Slow) => {
            sheet.speed = sheet.speed.saturating_sub(points);
            format!("is down to {} Speed", sheet.speed)
        }
        _ => "is none the worse".to_owned(),
    };
    world.say(Tone::Bad, format!("{title} in the {decor}! Dot {effect}."));
    match pain.kind.does {
        Some(Power::Damage) => fights::hurt(world, dot, points, Harm::Other(title)),
        Some(Power::Poison) => fights::poison(world, dot, points),
        _ => {}
    }
}

pub(super) fn offer_reward(world: &mut World) {
    for entity in asked::<Reward>(world) {
        let Some(reward) = world.get::<Reward>(entity).cloned() else { continue };
        refuse(world, reward.is_examined);
        if !reward.is_examined {
            world.say(Tone::Lore, format!("{}: {}", reward.item.label(), reward.item.kind.about));
            world.say(Tone::Plain, "Walk into it again to take it. The other two will crumble.");
            world.entity_mut(entity).insert(Reward { is_examined: true, ..reward });
            continue;
        }
        let three: Vec<Entity> = world
            .each::<Reward>()
            .filter(|(_, other)| other.choice == reward.choice)
            .map(|(entity, _)| entity)
            .collect();
        three.into_iter().for_each(|pedestal| world.take_away(pedestal));
        inventory::give(world, reward.item);
        world.say(Tone::Plain, "The other two crumble to dust.");
    }
}
