//! Hands each command to whatever has the screen: a menu, a replay or Dot.

use bevy::prelude::*;

use super::actions::{Warned, act_on};
use super::card::Looking;
use super::command::Command;
use super::dialog::{Screen, has_dialog};
use super::dialog_input::obey_in_dialog;
use super::play_state::is_on_floor;
use super::settings::{SettingRow, Settings};
use super::watching::Replay;
use super::{aiming, screens};
use crate::events::Mode;
use crate::rendering::Lens;
use crate::runtime::{Fate, Travel};

pub(super) fn obey(world: &mut World) {
    for command in world.resource_mut::<Messages<Command>>().drain().collect::<Vec<_>>() {
        // Any command takes over from travel.
        let was_busy = world.remove_resource::<Travel>().is_some();
        let warned = world.remove_resource::<Warned>();
        if is_on_floor(world) && !has_dialog(world) && aiming::obey(world, command) {
            continue;
        }
        let looking = world.remove_resource::<Looking>();
        let showed_map = std::mem::take(&mut world.resource_mut::<Lens>().shows_whole_map);
        let mode = *world.resource::<State<Mode>>().get();
        let is_in_the_way = was_busy || looking.is_some() || showed_map;
        match command {
            _ if has_dialog(world) => obey_in_dialog(world, command),
            Command::Cancel if mode == Mode::Play && !is_in_the_way => screens::open(world, Screen::Pause),
            _ if !is_on_floor(world) => {}
            Command::Help => screens::open(world, Screen::Help),
            Command::Gifts => screens::open(world, Screen::Gifts),
            Command::History => screens::open(world, Screen::History(0)),
            Command::WholeMap => world.resource_mut::<Lens>().shows_whole_map = !showed_map,
            Command::Zoom(_) if showed_map => world.resource_mut::<Lens>().shows_whole_map = true,
            Command::Zoom(steps) => world.resource_mut::<Settings>().adjust(SettingRow::Zoom, steps, false),
            Command::Look => world.insert_resource(Looking(looking.map_or(0, |looking| looking.0 + 1))),
            Command::Cancel | Command::Erase | Command::Choose(_) => {}
            Command::Go(_)
            | Command::Wait
            | Command::Query
            | Command::Explore
            | Command::ToWayDown
            | Command::TravelTo(_)
            | Command::UseSlot(_)
            | Command::Feat
            | Command::Puzzle(_)
            | Command::OpenInventory
            | Command::Confirm => {
                if let Some(mut replay) = world.get_resource_mut::<Replay>() {
                    replay.obey(command);
                } else if *world.resource::<Fate>() == Fate::Playing {
                    act_on(world, command, warned);
                }
            }
        }
    }
}
