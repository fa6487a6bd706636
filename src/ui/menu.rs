//! Lists to pick from.

use bevy::prelude::*;

use super::frames::Frame;
use super::widgets::{GOLD, NORMAL, TEXT, button, icon, line, row};

/// The selection after so many entries down or up. It comes round again at either end.
pub(crate) fn moved_selection(selected: usize, by: isize, count: usize) -> usize {
    (selected as isize + by).rem_euclid(count as isize) as usize
}

/// One entry of a list. Picking it sends `message`.
pub(crate) struct MenuRow<'a, M> {
    pub message: M,
    pub text: &'a str,
    /// Shown at the right.
    pub value: &'a str,
    pub image: Option<&'a Handle<Image>>,
    pub is_selected: bool,
}

impl<M: Message + Component> MenuRow<'_, M> {
    pub fn spawn(self, list: &mut ChildSpawner) {
        let (mark, colour) = if self.is_selected { ('▶', GOLD) } else { (' ', TEXT) };
        let node = Node {
            padding: UiRect::axes(px(8), px(if self.image.is_some() { 1 } else { 4 })),
            flex_shrink: 0.0,
            ..row(6.0)
        };
        list.spawn(button(self.message, node)).insert(Frame::of_a_button(self.is_selected)).with_children(|parts| {
            parts.spawn((line(mark, NORMAL, colour), Node { width: px(10), ..default() }));
            if let Some(image) = self.image {
                parts.spawn(icon(image, 32.0));
            }
            parts.spawn((line(self.text, NORMAL, colour), Node { flex_grow: 1.0, ..default() }));
            parts.spawn(line(self.value, NORMAL, colour));
        });
    }
}
