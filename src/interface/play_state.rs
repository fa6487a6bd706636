//! The state that the panels and controls of play wait for.

use bevy::prelude::*;

use super::aiming::Aiming;
use crate::events::Mode;

/// Whether Dot has a floor to stand on yet.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Mode = Mode::Play)]
pub(super) enum PlayState {
    #[default]
    Waiting,
    OnFloor,
}

pub(super) fn is_on_floor(world: &World) -> bool {
    world.get_resource::<State<PlayState>>().is_some_and(|state| *state.get() == PlayState::OnFloor)
}

pub(super) fn arrive_on_floor(mut commands: Commands, mut next: ResMut<NextState<PlayState>>) {
    commands.remove_resource::<Aiming>();
    next.set(PlayState::OnFloor);
}
