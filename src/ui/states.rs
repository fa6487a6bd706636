//! Keys come faster than frames, and a state changes once a frame. So each key must go by the state that the key
//! before it asked for.

use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;

/// The state that is asked for, or else the present one.
pub(crate) fn latest_state<S: FreelyMutableState>(world: &World) -> S {
    match world.resource::<NextState<S>>() {
        NextState::Pending(next) | NextState::PendingIfNeq(next) => next.clone(),
        NextState::Unchanged => world.resource::<State<S>>().get().clone(),
    }
}

pub(crate) fn set_state<S: FreelyMutableState>(world: &mut World, state: S) {
    world.resource_mut::<NextState<S>>().set(state);
}
