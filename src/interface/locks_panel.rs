//! The panel of the keys that Dot has, what the doors that she has seen still want, and the clues that she has read.

use bevy::prelude::*;

use crate::dungeon::{Look, PieceLook};
use crate::narration::wants;
use crate::rendering::PictureKey;
use crate::runtime::Outlook;
use crate::source::counted;
use crate::ui::{GOLD, LORE, SMALL, TEXT, icon, label, picture, refill, row};

#[derive(Component)]
pub(super) struct LocksPanel;

pub(super) fn update(world: &mut World) {
    const MOST_LINES: usize = 8;
    let outlook = Outlook::of(world);
    let doors = outlook
        .locks_met()
        .into_iter()
        .filter_map(|(lock, needs)| Some((format!("The {} door wants {}.", lock.mark(), wants(lock, &needs)?), TEXT)));
    let lines: Vec<(String, Color)> =
        doors.chain(outlook.clues().map(|text| (format!("“{text}”"), LORE))).take(MOST_LINES).collect();
    let keys = outlook.keys().map(|lock| (Look::Piece(PieceLook::Key(lock)), format!("The {} key", lock.mark())));
    let small_keys = (outlook.small_keys() > 0)
        .then(|| (Look::Piece(PieceLook::SmallKey), counted(outlook.small_keys(), "small key")));
    let relics = outlook.relics().map(|kind| (Look::Kind(kind.name.clone()), format!("The {}", kind.title)));
    let keys: Vec<_> = small_keys.into_iter().chain(keys).chain(relics).take(MOST_LINES).collect();
    let keys: Vec<_> = keys.into_iter().map(|(look, name)| (picture(world, PictureKey::Look(look)), name)).collect();
    refill::<LocksPanel, _>(world, (keys, lines), |panel, (keys, lines)| {
        for (image, name) in keys {
            panel.spawn((row(6.0), children![icon(image, 32.0), label(name, SMALL, GOLD)]));
        }
        for (text, colour) in lines {
            panel.spawn(label(text, SMALL, *colour));
        }
    });
}
