//! The panel of Dot's sheet: where she is, her numbers, and her statuses.

use bevy::prelude::*;

use super::card::Tip;
use super::danger;
use super::fight_panels::health_bar;
use crate::catalog::Status;
use crate::narration::{Description, status_fact};
use crate::rendering::PictureKey;
use crate::runtime::{Outlook, Sheet, Whereabouts};
use crate::ui::{BAD, FAINT, GOLD, NORMAL, SMALL, TEXT, icon, label, line, picture, refill, row, shortened};

/// The width of this panel, which the others at the screen's sides go by.
pub(super) const SIDE_WIDTH: f32 = 244.0;

#[derive(Component)]
pub(super) struct SheetPanel;

pub(super) fn update(world: &mut World) {
    let outlook = Outlook::of(world);
    let Whereabouts { name, depth, neighborhood, .. } = outlook.whereabouts();
    let stage = neighborhood.map(|name| format!(" · {name}")).unwrap_or_default();

    let headings = [name.to_owned(), format!("Floor {depth}{stage}")];
    let (sheet, statuses) = (outlook.sheet(), outlook.statuses());
    let icons = ["icon_health", "icon_strength", "icon_speed"].map(|name| picture(world, PictureKey::Sprite(name)));
    let trouble = |status| {
        let (name, text) =
            (status_icon(status).filter(|_| statuses.has(status))?, status_fact(status, statuses.turns(status))?);
        Some((picture(world, PictureKey::Sprite(name)), text))
    };
    let troubles: Vec<_> = Status::ALL.into_iter().filter_map(trouble).collect();
    refill::<SheetPanel, _>(
        world,
        (headings, sheet, troubles, icons),
        |panel, ([name, place], sheet, troubles, [heart, sword, boot])| {
            let Sheet { health, full_health, strength, speed } = *sheet;
            for (text, size, colour) in [(name, NORMAL, GOLD), (place, SMALL, FAINT)] {
                panel.spawn((
                    label(shortened(text), size, colour),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                    Node { width: px(SIDE_WIDTH - 22.0), ..default() },
                ));
            }
            let bar = health_bar(health, full_health);
            let (warning, colour) = if danger::is_low(*sheet) { ("!", BAD) } else { ("", TEXT) };
            panel.spawn((
                row(6.0),
                children![
                    icon(heart, 16.0),
                    line(format!("Health {health}/{full_health}{warning}"), NORMAL, colour),
                    bar
                ],
            ));
            panel.spawn((
                row(6.0),
                children![
                    icon(sword, 16.0),
                    label(format!("Strength {strength} "), NORMAL, TEXT),
                    icon(boot, 16.0),
                    label(format!("Speed {speed}"), NORMAL, TEXT)
                ],
            ));
            for (image, text) in troubles {
                // What it does is told when it is pointed at.
                let (title, about) = text.split_once(": ").unwrap_or((text, ""));
                let tip = Tip(Description { title: title.to_owned(), about: about.to_owned(), facts: Vec::new() });
                panel.spawn((
                    row(6.0),
                    Interaction::None,
                    tip,
                    children![icon(image, 16.0), line(title.trim_end_matches('.'), SMALL, TEXT)],
                ));
            }
        },
    );
}

/// None for the statuses that never befall Dot.
fn status_icon(status: Status) -> Option<&'static str> {
    Some(match status {
        Status::Stunned | Status::Blunted | Status::Afraid | Status::Steady => return None,
        Status::Shielded => "icon_shielded",
        Status::Enraged => "icon_enraged",
        Status::Veiled => "icon_veiled",
        Status::Poisoned => "icon_poison",
        Status::Burning => "icon_burning",
        Status::Wet => "icon_wet",
        Status::Frozen => "icon_frozen",
        Status::Held => "icon_held",
        Status::Mired => "icon_mired",
    })
}
