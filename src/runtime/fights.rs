//! A blow, and all that it brings.

use bevy::prelude::*;

use super::actors::{Actor, Threat, alter};
use super::circumstances::Backdrop;
use super::happenings::{Happening, Origin, Tell};
use super::harm::{Harm, HarmCause, hurt};
use super::performances::{Application, Other};
use super::rules::RunRule;
use super::statuses::Statuses;
use super::surroundings::Surroundings;
use super::talents::{DODGE, Talents};
use super::{blows, fallout, performances};
use crate::catalog::{Occasion, Status, Trait};
use crate::grid::Cell;

/// With a threat, it is a heavy one, which can't be dodged and sets off no rule.
pub(super) struct Blow {
    pub attacker: Entity,
    pub defender: Entity,
    pub threat: Option<Threat>,
    pub extra: u32,
}

pub(super) fn strike(commands: &mut Commands, attacker: &Actor, defender: &Actor) {
    commands.tell_at(defender.cell(), Happening::Attacked { by: attacker.entity });
    commands.run(land_blow, Blow { attacker: attacker.entity, defender: defender.entity, threat: None, extra: 0 });
}

pub(super) fn land_blow(In(blow): In<Blow>, mut commands: Commands, around: Surroundings) {
    let (commands, actors, backdrop) = (&mut commands, &around.actors, around.backdrop());
    let (Ok(attacker), Ok(defender)) = (actors.get(blow.attacker), actors.get(blow.defender)) else { return };
    let is_plain = blow.threat.is_none();
    if !defender.is_alive() {
        return;
    } else if is_plain && blows::dodges(&defender) {
        alter(commands, defender.entity, |talents: &mut Talents| talents.footwork = 0);
        commands.tell_at(defender.cell(), Happening::Missed { attacker: attacker.who(), defender: defender.who() });
        return performances::fire(commands, backdrop, &defender, Occasion::Dodges, Other::Creature(&attacker));
    }
    let is_protected = blows::is_protected(&attacker, &defender, actors.iter(), &backdrop.floor.dungeon.layout);
    let points = blows::damage(&attacker, &defender, is_protected, backdrop).saturating_add(blow.extra);
    if !defender.statuses.has(Status::Shielded) {
        let hit = Happening::Hit {
            attacker: attacker.who(),
            defender: defender.who(),
            threat: blow.threat,
            points,
            is_protected,
        };
        commands.tell_at(defender.cell(), hit);
    }
    alter(commands, attacker.entity, |statuses: &mut Statuses| statuses.cure(Status::Veiled));
    commands.run(hurt, Harm { victim: blow.defender, points, cause: HarmCause::Blow(blow.attacker) });
    if is_plain {
        follow_up(commands, &attacker, &defender, backdrop);
    }
}

/// All that a plain blow brings besides its damage.
fn follow_up(commands: &mut Commands, attacker: &Actor, defender: &Actor, backdrop: Backdrop) {
    let gained = blows::footwork_from(attacker, defender);
    alter(commands, defender.entity, move |talents: &mut Talents| {
        talents.footwork = talents.footwork.saturating_add(gained).min(DODGE)
    });
    bring_elements(commands, attacker, defender.cell());
    let (source, target, aim) = (attacker.entity, defender.entity, attacker.cell().heading_to(defender.cell()));
    for part in attacker.traits() {
        if let Trait::OnHit { effect, points } = part {
            commands.trigger(Application {
                effect: effect.clone(),
                points: *points,
                origin: Origin::Blow,
                source,
                target,
                aim,
            });
        }
    }
    performances::fire(commands, backdrop, attacker, Occasion::Hits, Other::Creature(defender));
    performances::fire(commands, backdrop, defender, Occasion::IsStruck, Other::Creature(attacker));
}

pub(super) fn bring_elements(commands: &mut Commands, attacker: &Actor, cell: Cell) {
    for part in attacker.traits() {
        if let Trait::Brings(element) = *part {
            commands.run(fallout::strike_cells, (vec![cell], element));
        }
    }
}
