//! Lets one rule call on another.

use bevy::ecs::system::{CachedSystemId, SystemId};
use bevy::prelude::*;

pub(super) trait RunRule {
    /// Runs a system once the present one has ended. What that one asks for in turn is all done before the next thing
    /// asked for here, so rules nest as function calls do, while each names in its signature what it touches.
    fn run<I, M, S>(&mut self, rule: S, input: I)
    where
        I: Send + 'static,
        S: IntoSystem<In<I>, (), M> + Send + 'static;
}

impl RunRule for Commands<'_, '_> {
    fn run<I, M, S>(&mut self, rule: S, input: I)
    where
        I: Send + 'static,
        S: IntoSystem<In<I>, (), M> + Send + 'static,
    {
        self.queue(move |world: &mut World| run_rule(world, rule, input));
    }
}

/// Bevy's `run_system_cached_with` moves a resource out and back at each call, which a turn of 200 monsters feels.
pub(super) fn run_rule<I, M, S>(world: &mut World, rule: S, input: I)
where
    I: 'static,
    S: IntoSystem<In<I>, (), M> + 'static,
{
    let id = match world.get_resource::<CachedSystemId<S>>() {
        Some(cached) => SystemId::from_entity(cached.entity),
        None => world.register_system_cached(rule),
    };
    world.run_system_with::<In<I>, ()>(id, input).expect("rules run only on a floor, which has all that they ask for");
}
