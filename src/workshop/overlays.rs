//! What is drawn over the map: the structure, the last step's work, what a save changed, and a fault.

use std::sync::{Arc, Weak};

use bevy::prelude::*;

use super::notes::{Notes, WHITE};
use crate::building::{BuildView, Showing};
use crate::rendering::{Annotations, Flash, Overlay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OverlayKind {
    Neighborhoods,
    Rooms,
    Passages,
    Graph,
    Distance,
    Solution,
    Changes,
    Mechanisms,
}

impl OverlayKind {
    pub const ALL: [Self; 8] = [
        Self::Neighborhoods,
        Self::Rooms,
        Self::Passages,
        Self::Graph,
        Self::Distance,
        Self::Solution,
        Self::Changes,
        Self::Mechanisms,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Neighborhoods => "neighborhoods",
            Self::Rooms => "rooms",
            Self::Passages => "passages",
            Self::Graph => "graph",
            Self::Distance => "distance",
            Self::Solution => "solution",
            Self::Changes => "edits",
            Self::Mechanisms => "wiring",
        }
    }
}

/// Which layers are on.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Overlays([bool; OverlayKind::ALL.len()]);

impl Default for Overlays {
    fn default() -> Self {
        Self(OverlayKind::ALL.map(|layer| layer == OverlayKind::Changes))
    }
}

impl Overlays {
    pub fn has(self, layer: OverlayKind) -> bool {
        self.0[layer as usize]
    }

    pub fn toggle(&mut self, layer: OverlayKind) {
        self.0[layer as usize] ^= true;
    }
}

pub(super) fn mark_the_map(
    (build, overlays): (Res<BuildView>, Res<Overlays>),
    (mut overlay, mut annotations): (ResMut<Overlay>, ResMut<Annotations>),
    mut flashes: MessageWriter<Flash>,
    mut last_shown: Local<Weak<Showing>>,
) {
    let Some(showing) = &build.showing else {
        annotations.set_if_neq(default());
        return;
    };
    if !build.is_changed() && !overlays.is_changed() {
        return;
    }
    let has_moved = !last_shown.ptr_eq(&Arc::downgrade(showing));
    *last_shown = Arc::downgrade(showing);
    let (dungeon, failure) = (&*showing.dungeon, showing.stepper.failure());
    let step = build.latest_step();
    overlay.outline = if showing.is_over() { None } else { step.and_then(|step| step.region) };
    overlay.fault = failure.map(|failure| failure.cells.clone()).unwrap_or_default();

    let mut notes = Notes { dungeon, drawn: Annotations::default() };
    for layer in OverlayKind::ALL.into_iter().filter(|&layer| overlays.has(layer)) {
        match layer {
            OverlayKind::Neighborhoods => notes.neighborhoods(),
            OverlayKind::Rooms => notes.rooms(),
            OverlayKind::Passages => notes.passages(),
            OverlayKind::Graph => notes.graph(),
            OverlayKind::Mechanisms => notes.wiring(),
            OverlayKind::Distance => notes.distance(),
            OverlayKind::Solution => {
                if build.is_proved()
                    && let Some(ending) = &build.ending
                {
                    notes.solution(&ending.dungeon);
                }
            }
            OverlayKind::Changes => {
                if let Some(edits) = &showing.edits {
                    notes.changes(edits);
                }
            }
        }
    }
    if showing.edits.is_none() {
        if build.is_paused && !showing.is_over() {
            notes.outline(&showing.changed, WHITE);
        }
        if has_moved {
            flashes.write(Flash(showing.changed.to_vec()));
        }
    }
    if let Some(failure) = failure {
        notes.fault(failure);
    }
    *annotations = notes.drawn;
}
