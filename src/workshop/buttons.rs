//! The workshop's small buttons.

use bevy::prelude::*;

use super::order::Order;
use crate::grid::Direction::{East, North, South, West};
use crate::ui::{GOLD, SMALL, TEXT, button, line, row};

/// A small button that names its key.
pub(super) fn key(order: Order, key: &str, meaning: &str) -> impl Bundle + use<> {
    let node = Node {
        padding: UiRect::axes(px(5), px(2)),
        flex_shrink: 0.0,
        ..row(if meaning.is_empty() { 0.0 } else { 5.0 })
    };
    (button(order, node), children![line(key.to_owned(), SMALL, GOLD), line(meaning.to_owned(), SMALL, TEXT)])
}

/// A row of buttons, which becomes two in a narrow window.
pub(super) fn shelf() -> Node {
    Node { flex_wrap: FlexWrap::Wrap, row_gap: px(3), ..row(3.0) }
}

/// The buttons that move the view.
pub(super) fn view_buttons() -> impl Bundle {
    (
        row(3.0),
        children![
            key(Order::Pan(North), "W", "↑"),
            key(Order::Pan(West), "A", "←"),
            key(Order::Pan(South), "S", "↓"),
            key(Order::Pan(East), "D", "→"),
            key(Order::ZoomOut, "−", ""),
            key(Order::ZoomIn, "+", "zoom"),
            key(Order::Fit, "F", "fit"),
        ],
    )
}
