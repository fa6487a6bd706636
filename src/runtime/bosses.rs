//! A boss's entrance, its second phase, and its shrugging off a trick used twice running.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, Creature, Intent, Mood, alter};
use super::happenings::{Behaviour, Happening, Origin, Tell};
use super::performances;
use super::performances::Other;
use super::rules::RunRule;
use super::surroundings::Surroundings;
use super::tricks::{Boss, Trick};
use super::turn::{TakeTurn, TurnSystems};
use super::vitals::{Sheet, Vitals};
use crate::catalog::{Class, Occasion};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, (learn, bring_on).chain().in_set(TurnSystems::Stage));
}

/// Tells whether the trick fails. If it works on a boss, it won't next time.
pub(super) fn shrugs_off(commands: &mut Commands, target: &Actor, trick: Trick) -> bool {
    let Some(boss) = target.boss else { return false };
    let is_wise = boss.wise_to.contains(&trick);
    if is_wise {
        commands.tell_at(target.cell(), Happening::Creature(target.who(), Behaviour::ShrugsOff(trick)));
    } else {
        alter(commands, target.entity, move |boss: &mut Boss| {
            if !boss.learning.contains(&trick) {
                boss.learning.push(trick);
            }
        });
    }
    is_wise
}

fn learn(mut bosses: Query<&mut Boss>) {
    for mut boss in bosses.iter_mut().filter(|boss| !boss.learning.is_empty()) {
        boss.wise_to = std::mem::take(&mut boss.learning);
    }
}

fn bring_on(mut commands: Commands, around: Surroundings) {
    let is_due = |monster: &Actor| {
        monster.boss.is_none()
            && monster.kind().is_some_and(|kind| kind.is_a_boss())
            && !monster.is(Mood::Hiding)
            && around.floor.sees(around.board.dot_cell(), monster.cell())
    };
    for boss in around.actors.iter_many(around.board.all()).filter(is_due) {
        commands.run(enter, boss.entity);
    }
}

fn enter(In(boss): In<Entity>, mut commands: Commands, around: Surroundings) {
    let Ok(boss) = around.actors.get(boss) else { return };
    let Some(kind) = boss.kind() else { return };
    if kind.is_a_boss() {
        commands.entity(boss.entity).insert(Boss::default());
    }
    commands.tell_at(boss.cell(), Happening::Creature(boss.who(), Behaviour::Enters(Arc::clone(kind))));
    performances::fire(&mut commands, around.backdrop(), &boss, Occasion::Arrives, Other::Creature(&boss));
}

/// It takes the other kind's Strength, Speed and traits, and keeps its Health.
pub(super) fn begin_the_next_phase(In(monster): In<Entity>, mut commands: Commands, around: Surroundings) {
    let (Ok(monster), catalog) = (around.actors.get(monster), &around.floor.catalog) else { return };
    let Some(name) = monster.kind().and_then(|kind| kind.next_phase()) else { return };
    let kind = catalog.kind_or_plain(name, Class::Monster);
    let stats = kind.sheet.unwrap_or_default();
    let sheet = Sheet { strength: stats.strength, speed: stats.speed, ..monster.sheet() };
    commands
        .entity(monster.entity)
        .insert((Creature::new(kind, catalog), Vitals::reading(sheet, stats)))
        .remove::<Intent>();
    commands.run(enter, monster.entity);
}

impl Trick {
    pub(super) fn from(origin: &Origin) -> Self {
        match origin {
            Origin::Item(kind) | Origin::Rule(kind) | Origin::Pain { pain: kind, .. } => Self::Of(kind.title.clone()),
            Origin::Blow => Self::Blow,
        }
    }
}
