//! The panel that shows while Dot is in a puzzle room: its aim, its tablets, and the buttons that help.

use bevy::prelude::*;

use super::command::Command;
use super::settings::Settings;
use crate::events::PuzzleAction;
use crate::narration::{Description, describe_puzzle};
use crate::runtime::Outlook;
use crate::ui::{GOLD, LORE, NORMAL, SMALL, TEXT, key_button, label, refill, row};

#[derive(Component)]
pub(super) struct PuzzlePanel;

/// What the player can ask for in the room that Dot is in.
pub(super) fn offers(world: &World) -> Vec<PuzzleAction> {
    let Some(puzzle) = Outlook::of(world).puzzle() else { return Vec::new() };
    let is_offered = |action: &PuzzleAction| match action {
        PuzzleAction::Undo | PuzzleAction::Reset => true,
        PuzzleAction::Hint => !puzzle.is_solved || puzzle.shortest.is_none(),
        PuzzleAction::Skip => puzzle.can_be_skipped && world.resource::<Settings>().allows_skipping,
    };
    PuzzleAction::ALL.into_iter().filter(is_offered).collect()
}

pub(super) fn update(world: &mut World) {
    let keys = &world.resource::<Settings>().keys;
    let buttons: Vec<_> =
        offers(world).into_iter().map(|action| (action, keys.name(Command::Puzzle(action)))).collect();
    let description = Outlook::of(world).puzzle().as_ref().map(describe_puzzle);
    refill::<PuzzlePanel, _>(world, (description, buttons), |panel, (description, buttons)| {
        let Some(Description { title, about, facts }) = description else { return };
        panel.spawn(label(title, NORMAL, GOLD));
        panel.spawn(label(about, SMALL, TEXT));
        for fact in facts {
            panel.spawn(label(fact, SMALL, LORE));
        }
        panel.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(3), ..row(3.0) }).with_children(|shelf| {
            for (action, key) in buttons {
                shelf.spawn(key_button(Command::Puzzle(*action), key, action.name()));
            }
        });
    });
}
