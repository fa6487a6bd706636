//! Watching a recording.

use std::time::Duration;

use bevy::prelude::*;

use super::command::Command;
use super::dialog::{Entry, MenuAction, open_notice};
use crate::campaign::{Playback, Recording};
use crate::grid::Direction;
use crate::ui::{GOLD, NORMAL, label, refill};

const ACTIONS_A_SECOND: [u32; 5] = [2, 4, 8, 16, 60];

/// Says how the replay stands, and which keys steer it.
#[derive(Component)]
pub(super) struct ReplayBanner;

#[derive(Resource)]
pub(crate) struct Replay {
    recording: Recording,
    is_paused: bool,
    speed: usize,
    waited: Duration,
}

impl Replay {
    pub fn new(recording: Recording) -> Self {
        Self { recording, is_paused: false, speed: 2, waited: Duration::MAX / 2 }
    }

    pub(super) fn obey(&mut self, command: Command) {
        if matches!(command, Command::Wait | Command::Confirm) {
            self.is_paused = !self.is_paused;
        } else if let Command::Go(direction) = command {
            self.speed = match direction {
                Direction::East | Direction::North => (self.speed + 1).min(ACTIONS_A_SECOND.len() - 1),
                Direction::West | Direction::South => self.speed.saturating_sub(1),
            };
        }
    }

    fn status(&self) -> String {
        let pace = if self.is_paused {
            "paused".to_owned()
        } else {
            format!("{} actions a second", ACTIONS_A_SECOND[self.speed])
        };
        let notice = if self.recording.has_other_rules {
            "\nIt was recorded under other rules, so it may come out otherwise."
        } else {
            ""
        };
        format!("Replay, {pace}. Enter pauses; ← slower, → faster.{notice}")
    }
}

pub(super) fn play(world: &mut World) {
    world.try_resource_scope(|world, mut replay: Mut<Replay>| {
        replay.waited += world.resource::<Time<Real>>().delta();
        if replay.is_paused || replay.waited < Duration::from_secs(1) / ACTIONS_A_SECOND[replay.speed] {
            return;
        }
        replay.waited = Duration::ZERO;
        let text = match replay.recording.advance(world) {
            Playback::Act(action) => {
                world.write_message(action);
                return;
            }
            Playback::Ended if replay.recording.has_other_rules => {
                "It was recorded under other rules, so it may have come out otherwise.".to_owned()
            }
            Playback::Ended => "It played out as it was recorded.".to_owned(),
            Playback::Differs { line } => {
                format!("By line {line} of the file, the game has come out otherwise than it was recorded.")
            }
        };
        open_notice(world, "The recording ends here", vec![text], vec![Entry::new("Quit", MenuAction::Quit)]);
    });
}

pub(super) fn update_the_banner(world: &mut World) {
    let banner = world.get_resource::<Replay>().map(Replay::status);
    refill::<ReplayBanner, _>(world, banner, |node, banner| {
        if let Some(text) = banner {
            node.spawn(label(text, NORMAL, GOLD));
        }
    });
}
