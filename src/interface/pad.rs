//! The buttons: a pad of nine, and the two beside the minimap.

use bevy::prelude::*;

use super::card::Tip;
use super::command::Command;
use super::settings::Settings;
use crate::grid::Direction;
use crate::narration::Description;
use crate::rendering::PictureKey;
use crate::ui::{GOLD, LARGE, button, icon, line, picture, refill};

const KEY: f32 = 38.0;

#[derive(Component)]
struct Pad;
#[derive(Component)]
struct Views;

#[derive(Clone, Copy, PartialEq)]
enum Face {
    Icon(&'static str),
    Sign(&'static str),
}

const PAD: [(Command, Face, &str); 9] = [
    (Command::Explore, Face::Icon("pad_explore"), "Explore"),
    (Command::Go(Direction::North), Face::Icon("pad_north"), "Go north"),
    (Command::ToWayDown, Face::Icon("pad_down"), "To the Way Down"),
    (Command::Go(Direction::West), Face::Icon("pad_west"), "Go west"),
    (Command::Query, Face::Sign("??"), "Ask what is near"),
    (Command::Go(Direction::East), Face::Icon("pad_east"), "Go east"),
    (Command::OpenInventory, Face::Icon("pad_bag"), "Inventory"),
    (Command::Go(Direction::South), Face::Icon("pad_south"), "Go south"),
    (Command::Wait, Face::Icon("pad_wait"), "Wait a turn"),
];
const VIEWS: [(Command, Face, &str); 2] =
    [(Command::Cancel, Face::Icon("pad_menu"), "Menu"), (Command::Help, Face::Icon("pad_help"), "Help")];

fn grid(columns: u16) -> Node {
    Node {
        flex_wrap: FlexWrap::Wrap,
        align_content: AlignContent::FlexStart,
        flex_shrink: 0.0,
        width: px(f32::from(columns) * KEY),
        ..default()
    }
}

pub(super) fn pad() -> impl Bundle {
    (Pad, grid(3))
}

pub(super) fn views() -> impl Bundle {
    (Views, grid(1))
}

pub(super) fn update(world: &mut World) {
    fill::<Pad>(world, &PAD);
    fill::<Views>(world, &VIEWS);
}

/// Each names its key when it is pointed at, and keys may be rebound.
fn fill<Marker: Component>(world: &mut World, buttons: &[(Command, Face, &'static str)]) {
    let content = buttons.iter().map(|&(command, face, _)| {
        let key =
            if command == Command::Cancel { "Esc".to_owned() } else { world.resource::<Settings>().keys.name(command) };
        (key, if let Face::Icon(name) = face { Some(picture(world, PictureKey::Sprite(name))) } else { None })
    });
    let content: Vec<_> = content.collect();
    refill::<Marker, _>(world, content, |grid, content| {
        for (&(command, face, meaning), (key, image)) in buttons.iter().zip(content) {
            let node = Node {
                width: px(KEY),
                height: px(KEY),
                justify_content: JustifyContent::Center,
                align_items: AlignItems::Center,
                ..default()
            };
            let tip = Tip(Description {
                title: meaning.to_owned(),
                about: String::new(),
                facts: vec![format!("Key: {key}")],
            });
            let mut button = grid.spawn((button(command, node), tip));
            if let Some(image) = image {
                button.with_child(icon(image, 32.0));
            } else if let Face::Sign(sign) = face {
                button.with_child(line(sign, LARGE, GOLD));
            }
        }
    });
}
