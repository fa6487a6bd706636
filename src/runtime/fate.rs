//! How the run stands.

use std::sync::Arc;

use bevy::prelude::*;

use crate::catalog::{Kind, TerrainKind};

/// Turns taken, on all floors.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock(pub u64);

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fate {
    /// There is no floor yet.
    #[default]
    Waiting,
    Playing,
    /// She has taken the Way Down, and keeps her sheet and inventory for the next floor.
    Descended,
    Died(Killer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Killer {
    /// A monster, a hazard, a pain or an item.
    Kind(Arc<Kind>),
    Terrain(Arc<TerrainKind>),
    Poison,
    Fire,
    Shock,
    Collision,
}

/// While this is there, nothing hurts Dot.
#[derive(Resource)]
pub(crate) struct Peaceful;

/// In a rehearsal Dot survives a fatal blow, so that all the monsters show what they would do. It is true once she has
/// taken one.
#[derive(Resource)]
pub(super) struct Outlived(pub bool);
