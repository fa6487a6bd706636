//! The model: rooms, passages and things; their circuit; who may step where; sight.

mod changes;
mod layout;
mod model;
mod passage;
mod piece;
mod sight;
mod stage;
mod stepping;
mod thing;
mod wiring;

pub(crate) use changes::Difference;
pub(crate) use layout::{Layout, RoomForm};
pub use layout::{Room, RoomId, TileFinder, TileKind};
pub use model::Dungeon;
pub(crate) use passage::{Door, Passage};
pub(crate) use piece::{Footing, Piece, PieceLook, PieceRole, WiredPiece};
pub(crate) use sight::Light;
pub(crate) use stage::{Emblem, Gate, LockId, LockSet, Neighborhood, NeighborhoodId, Setting};
pub(crate) use stepping::{Mobility, Passing, Rulebook, Situation};
pub use thing::Thing;
pub(crate) use thing::{KindName, Look, Nature, Points, RolledKind, SpikesLook};
pub(crate) use wiring::{WiredDoor, Wiring};
