//! What the bot uses while nothing hunts it, what it takes from a pedestal, and what it buys.

use crate::catalog::{Effect, Kind, Power, Stat};
use crate::events::Action;
use crate::runtime::{Outlook, Ware};

/// Below this much Health it drinks, spends what it has, and runs.
pub(super) const LOW_HEALTH: u32 = 10;
/// It keeps so many embers for a gift before it buys a tool.
const SAVINGS: u32 = 30;

fn effect_of(kind: &Kind) -> Option<&Effect> {
    kind.does.as_ref().and_then(Power::usage).map(|usage| &usage.effect)
}

/// How much it wants such an item as a reward.
pub(super) fn liking(kind: &Kind) -> u8 {
    match effect_of(kind) {
        _ if kind.is_a_gift() => 4,
        Some(Effect::Raise(Stat::Strength)) => 5,
        Some(Effect::Raise(_) | Effect::Mend) => 3,
        Some(_) | None => 1,
    }
}

pub(super) fn use_at_leisure(outlook: &Outlook) -> Option<Action> {
    let sheet = outlook.sheet();
    let missing = sheet.full_health.saturating_sub(sheet.health);
    let (slot, _) = outlook.bag().items().find(|(_, item)| {
        let Some(effect) = effect_of(&item.kind) else { return false };
        matches!(effect, Effect::Raise(_) | Effect::Chart)
            || *effect == Effect::Mend && missing > 0 && (missing >= item.doses[0] || sheet.health <= LOW_HEALTH)
            || matches!(*effect, Effect::Cure(status) if outlook.statuses().turns(status) >= 3)
    })?;
    Some(Action::Use { slot, aim: None })
}

pub(super) fn ware_to_buy(outlook: &Outlook, wares: &[Ware]) -> Option<usize> {
    let (embers, sheet) = (outlook.talents().embers, outlook.sheet());
    wares.iter().position(|Ware { item, price }| {
        let is_needed = item.kind.is_a_gift() || item.kind.is_a_potion() && sheet.health <= sheet.full_health / 3 * 2;
        embers >= price + if is_needed { 0 } else { SAVINGS }
    })
}
