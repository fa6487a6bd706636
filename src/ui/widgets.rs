//! The interface's colours, and the few parts that all panels are made of.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;

use super::fonts::Lettering;
use super::frames::Frame;
use crate::building::BuildView;
use crate::rendering::{PictureKey, image_of};
use crate::source::cut_short;

pub(crate) const TEXT: Color = Color::srgb(0.93, 0.91, 0.86);
pub(crate) const FAINT: Color = Color::srgb(0.6, 0.62, 0.7);
pub(crate) const GOLD: Color = Color::srgb(0.96, 0.78, 0.3);
pub(crate) const GOOD: Color = Color::srgb(0.62, 0.87, 0.45);
pub(crate) const BAD: Color = Color::srgb(1.0, 0.48, 0.45);
pub(crate) const LORE: Color = Color::srgb(0.6, 0.85, 0.95);
/// On parchment.
pub(crate) const INK: Color = Color::srgb(0.2, 0.13, 0.11);
pub(crate) const PANEL: Color = Color::srgb(0.075, 0.065, 0.11);
pub(crate) const BORDER: Color = Color::srgb(0.24, 0.23, 0.33);

pub(crate) const SMALL: f32 = 12.0;
pub(crate) const NORMAL: f32 = 14.0;
pub(crate) const LARGE: f32 = 18.0;

pub(crate) fn picture(world: &mut World, key: PictureKey) -> Handle<Image> {
    let catalog = world.resource::<BuildView>().catalog.clone();
    image_of(world, &key, &catalog)
}

/// A picture that is about `wanted` wide, and shows each of its pixels over a whole number of the screen's.
#[derive(Component)]
pub(crate) struct Crisp {
    pub pixels: Vec2,
    pub wanted: f32,
}

pub(crate) fn icon(image: &Handle<Image>, side: f32) -> impl Bundle {
    (
        ImageNode::new(image.clone()),
        Crisp { pixels: Vec2::splat(16.0), wanted: side },
        Node { flex_shrink: 0.0, ..default() },
    )
}

pub(super) fn keep_crisp(window: Single<&Window>, scale: Res<UiScale>, mut pictures: Query<(&Crisp, &mut Node)>) {
    let scale = scale.0 * window.scale_factor();
    for (picture, mut node) in &mut pictures {
        // Halves round down, so that nothing outgrows its panel.
        let size = picture.pixels * (picture.wanted * scale / picture.pixels.x + 0.4).floor().max(1.0) / scale;
        if node.width != px(size.x) {
            (node.width, node.height) = (px(size.x), px(size.y));
        }
    }
}

pub(crate) fn label(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(text), Lettering(size), TextColor(colour))
}

/// Source, whose columns must line up.
pub(crate) fn code(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(text), TextFont::from_font_size(size), TextColor(colour))
}

/// Text that never wraps.
pub(crate) fn line(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (label(text, size, colour), TextLayout::no_wrap())
}

pub(crate) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub(crate) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

/// The node takes an equal share of the room in its row, however wide its content is.
pub(crate) fn widened(node: Node) -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..node }
}

/// As [`widened`], but in a column too, however tall its content is.
pub(crate) fn filling(node: Node) -> Node {
    Node { min_height: px(0), ..widened(node) }
}

/// Lies over all of its parent.
pub(crate) fn backdrop() -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() }
}

/// Lies over all of its parent once it is filled, with its content in the middle.
pub(crate) fn cover() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        justify_content: JustifyContent::Center,
        display: Display::None,
        ..row(0.0)
    }
}

/// It takes the mouse, so that a click on it doesn't reach the map.
pub(crate) fn panel(node: Node) -> impl Bundle {
    (Node { padding: px(11).all(), ..node }, Frame::Panel, Interaction::None)
}

/// Pressing it sends `message`.
pub(crate) fn button<M: Message + Component>(message: M, node: Node) -> impl Bundle {
    (Button, message, Node { border: px(1).all(), ..node }, Frame::Button)
}

/// A button that names its key.
pub(crate) fn key_button<M: Message + Component>(message: M, key: &str, meaning: &str) -> impl Bundle {
    let node = Node { padding: UiRect::axes(px(8), px(4)), flex_grow: 1.0, ..row(8.0) };
    (
        button(message, node),
        children![
            (label(key, SMALL, GOLD), TextLayout::no_wrap()),
            (label(meaning, SMALL, TEXT), TextLayout::no_wrap())
        ],
    )
}

pub(crate) fn press<M: Message + Component + Clone>(
    buttons: Query<(&Interaction, &M), Changed<Interaction>>,
    mut messages: MessageWriter<M>,
) {
    messages.write_batch(
        buttons
            .iter()
            .filter(|(interaction, _)| **interaction == Interaction::Pressed)
            .map(|(_, message)| message.clone()),
    );
}

/// What a node was last filled from.
#[derive(Component)]
struct Shown<T: Send + Sync + 'static>(T);

/// Fills the node marked `Marker` from `content`, unless that is what it shows already.
pub(crate) fn refill<Marker: Component, T: PartialEq + Send + Sync + 'static>(
    world: &mut World,
    content: T,
    fill: impl FnOnce(&mut ChildSpawner, &T),
) {
    let Ok(node) = world.query_filtered::<Entity, With<Marker>>().single(world) else { return };
    if world.get::<Shown<T>>(node).is_none_or(|shown| shown.0 != content) {
        let mut node = world.entity_mut(node);
        node.despawn_children().with_children(|parent| fill(parent, &content)).insert(Shown(content));
        let is_empty = node.get::<Children>().is_none_or(|children| children.is_empty());
        if let Some(mut layout) = node.get_mut::<Node>() {
            layout.display = if is_empty { Display::None } else { Display::Flex };
        }
    }
}

/// Cuts a name from a level file, which may be of any length, to what a panel can show.
pub(crate) fn shortened(name: &str) -> String {
    const MOST_LETTERS: usize = 84;
    cut_short(name, MOST_LETTERS)
}

/// Counts the notches of a mouse wheel, and a trackpad's small movements as so many of them.
#[derive(Default)]
pub(crate) struct Wheel(f32);

impl Wheel {
    const PIXELS_A_NOTCH: f32 = 50.0;

    /// Upward is more than zero.
    pub fn notches(&mut self, world: &mut World) -> i32 {
        // A trackpad counts the screen's own pixels, however small those are.
        let scale = world.query::<&Window>().iter(world).next().map_or(1.0, Window::scale_factor);
        let scroll = world.resource::<AccumulatedMouseScroll>();
        self.0 +=
            scroll.delta.y / if scroll.unit == MouseScrollUnit::Line { 1.0 } else { Self::PIXELS_A_NOTCH * scale };
        let whole = self.0.trunc();
        self.0 -= whole;
        whole as i32
    }
}
