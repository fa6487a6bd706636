//! The row of buttons for Dot's move and the items in her bag.

use bevy::prelude::*;

use super::card::{BagSlot, Explains};
use super::command::Command;
use super::settings::Settings;
use crate::dungeon::Look;
use crate::rendering::PictureKey;
use crate::runtime::{Item, Outlook};
use crate::ui::{Frame, GOLD, PANEL, SMALL, TEXT, button, icon, label, picture, refill};

#[derive(Component)]
pub(super) struct BagPanel;

pub(super) fn update(world: &mut World) {
    let outlook = Outlook::of(world);
    let (kit, cooldown) = (outlook.talents().kit.clone(), outlook.talents().cooldown);
    let look = |item: &Option<Item>| item.as_ref().map(|item| (Look::Kind(item.kind.name.clone()), item.doses.len()));
    let items: Vec<_> = outlook.bag().0.iter().map(look).collect();
    let slots: Vec<_> =
        items.into_iter().map(|item| item.map(|(look, uses)| (picture(world, PictureKey::Look(look)), uses))).collect();
    let own = (
        picture(world, PictureKey::Look(Look::Kind(kit.name.clone()))),
        world.resource::<Settings>().keys.name(Command::Feat),
    );
    refill::<BagPanel, _>(world, (kit, cooldown, own, slots), |bag, (kit, cooldown, (image, key), slots)| {
        let mut own = bag.spawn((
            slot_button(Command::Feat, key, if *cooldown > 0 { format!("in {cooldown}") } else { String::new() }),
            Explains(kit.clone()),
        ));
        own.with_child(icon(image, 32.0)).insert(Frame::of_a_button(*cooldown == 0));
        for (slot, item) in slots.iter().enumerate() {
            let key = if slot < 10 { ((slot + 1) % 10).to_string() } else { String::new() };
            let uses =
                item.as_ref().filter(|(_, uses)| *uses > 1).map(|(_, uses)| format!("×{uses}")).unwrap_or_default();
            let mut button = bag.spawn((slot_button(Command::UseSlot(slot), &key, uses), BagSlot(slot)));
            button.insert(Frame::Slot);
            if let Some((image, _)) = item {
                button.with_child(icon(image, 32.0));
            }
        }
    });
}

fn slot_button(command: Command, key: &str, count: String) -> impl Bundle {
    let corner = |node: Node| (Node { position_type: PositionType::Absolute, ..node }, ZIndex(1));
    (
        button(command, Node { padding: px(7).all(), min_width: px(48), min_height: px(48), ..default() }),
        children![
            (label(key.to_owned(), SMALL, GOLD), corner(Node { left: px(5), top: px(1), ..default() })),
            (
                BackgroundColor(if count.is_empty() { Color::NONE } else { PANEL }),
                label(count, SMALL, TEXT),
                corner(Node { right: px(4), bottom: px(3), ..default() })
            ),
        ],
    )
}
