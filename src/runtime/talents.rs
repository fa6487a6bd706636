//! What Dot has besides her sheet and her bag: her kit's move, her gifts, her dodge and her embers.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::catalog::Kind;

/// The footwork at which she dodges the next plain blow.
pub(crate) const DODGE: u32 = 12;
const SHORTEST_COOLDOWN: u32 = 2;

/// Its place among the catalog's kits, for the next run to begin.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct ChosenKit(pub usize);

#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Talents {
    pub kit: Arc<Kind>,
    /// In the order of taking. One that she has twice works twice.
    pub gifts: Vec<Arc<Kind>>,
    /// The turns until her move is back.
    pub cooldown: u32,
    pub footwork: u32,
    pub embers: u32,
    pub stance: Stance,
}

/// What her last turn was. Saves hold it by these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stance {
    #[default]
    Busy,
    Stepped,
    Waited,
}

impl Talents {
    pub fn new(kit: Arc<Kind>) -> Self {
        Self { kit, gifts: Vec::new(), cooldown: 0, footwork: 0, embers: 0, stance: Stance::Busy }
    }

    /// The turns from one use of her move to the next.
    pub fn period(&self, speed: u32) -> u32 {
        self.kit.cooldown.saturating_sub(speed / 2).max(SHORTEST_COOLDOWN)
    }
}
