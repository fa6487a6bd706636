//! Plays an action beforehand, by the real rules, on a copy of all that Dot knows.
//!
//! Previews, monsters' intentions and the bot's choices come from this, so none of them restates a rule.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::actors::{Creature, Friend, Intent, Mind, Mood};
use super::board::{Board, Dot, Position, WayDown};
use super::decor::Decor;
use super::fate::{Clock, Fate, Outlived};
use super::floor::{Quarry, Wired};
use super::happenings::Happened;
use super::hazards::Hazard;
use super::headless::Game;
use super::item::{Haul, Inventory, Item};
use super::outlook::Outlook;
use super::rewards::Reward;
use super::statuses::Statuses;
use super::talents::Talents;
use super::tricks::Boss;
use super::turn::Extent;
use super::vitals::Vitals;
use crate::events::Action;

/// Things that lie farther off than this have no part in a turn.
const FARTHEST_THING: u32 = 16;

#[derive(Resource, Default)]
pub(crate) struct Foresight {
    /// Made when it is first needed.
    stage: Option<Game>,
    stand_ins: EntityHashMap<Entity>,
}

/// What would come of an action.
pub(crate) struct Foreseen<'a> {
    pub happenings: Vec<Happened>,
    pub after: Outlook<'a>,
    stand_ins: &'a EntityHashMap<Entity>,
}

impl Foreseen<'_> {
    /// Who plays that one's part. It may be gone by now.
    pub fn stand_in(&self, original: Entity) -> Option<Entity> {
        self.stand_ins.get(&original).copied()
    }

    pub fn is_fatal(&self) -> bool {
        self.after.world.resource::<Outlived>().0
    }

    /// It may be more than she has, since in a rehearsal she outlives it.
    pub fn harm_to_dot(&self) -> u32 {
        self.happenings.iter().map(Happened::harm_to_dot).fold(0, u32::saturating_add)
    }
}

impl Foresight {
    pub fn rehearse(&mut self, outlook: &Outlook, action: Action, extent: Extent) -> Foreseen<'_> {
        let game = self.stage.get_or_insert_with(Game::new);
        let world = &mut game.world;
        let former = world.get_resource::<Board>().map(|board| board.all().to_vec()).unwrap_or_default();
        for entity in former {
            world.despawn(entity);
        }
        if world.get_resource::<Board>().is_none_or(|board| board.map() != outlook.map()) {
            world.insert_resource(Board::new(outlook.map()));
        }
        world.insert_resource(outlook.floor.clone());
        world.insert_resource(outlook.sight.clone());
        world.insert_resource(Clock(outlook.turn()));
        world.insert_resource(Fate::Playing);
        world.insert_resource(extent);
        world.insert_resource(Outlived(false));
        let takes_part = |thing: &EntityRef| {
            outlook.board.cell_of(thing.id()).steps_to(outlook.here()) <= FARTHEST_THING
                // In a rehearsal of a rehearsal, she may have leapt to where she has not yet looked.
                && (thing.contains::<Dot>() || outlook.knows_of(*thing))
                && thing.get::<Mind>().is_none_or(|mind| mind.mood != Mood::Hiding)
        };
        self.stand_ins.clear();
        self.stand_ins
            .extend(outlook.things().filter(takes_part).map(|thing| (thing.id(), stand_in_for(thing, world))));
        let happenings = game.act(action);
        Foreseen { happenings, after: game.outlook(), stand_ins: &self.stand_ins }
    }
}

fn stand_in_for(thing: EntityRef, world: &mut World) -> Entity {
    fn copy<C: Component + Clone>(thing: EntityRef, stand_in: &mut EntityWorldMut) {
        if let Some(part) = thing.get::<C>() {
            stand_in.insert(part.clone());
        }
    }
    let mut stand_in = world.spawn_empty();
    match thing.get::<Decor>() {
        // She doesn't know what it holds.
        Some(decor) => _ = stand_in.insert(Decor { loot: None, pain: None, ..decor.clone() }),
        None => copy::<Wired>(thing, &mut stand_in),
    }
    // The board's index reads the others, so the position comes last.
    let parts = [
        copy::<Dot>,
        copy::<Talents>,
        copy::<Inventory>,
        copy::<Creature>,
        copy::<Mind>,
        copy::<Vitals>,
        copy::<Statuses>,
        copy::<Friend>,
        copy::<Intent>,
        copy::<Boss>,
        copy::<Quarry>,
        copy::<Haul>,
        copy::<Hazard>,
        copy::<Item>,
        copy::<Reward>,
        copy::<WayDown>,
        copy::<Position>,
    ];
    for copy_part in parts {
        copy_part(thing, &mut stand_in);
    }
    stand_in.id()
}
