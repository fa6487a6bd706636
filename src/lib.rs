//! Dotdelve's dungeon builder: a level file and a seed give a dungeon that is proved winnable.
//!
//! ```
//! use dotdelve::{BuildStepper, Level};
//!
//! let level = Level::parse("pair.ron", r#"
//!     Level(name: "Pair", steps: [
//!         Repeat(times: 2, steps: [Room(shape: Cave(cells: 40))]),
//!         Connect(by: Paths),
//!     ])
//! "#)?;
//!
//! let mut stepper = BuildStepper::new(&level, 7);
//! let first = stepper.step()?.expect("a level has steps");
//! assert_eq!(first.summary, "a cave of 40 cells");
//!
//! let dungeon = stepper.finish()?;
//! assert_eq!(dungeon.rooms().filter(|(_, room)| !room.is_hall()).count(), 2);
//! assert!(dungeon.way_down().is_some());
//! # Ok::<(), dotdelve::Report>(())
//! ```
//!
//! With `default-features = false` the crate needs no window, GPU or system library.
#![cfg_attr(
    not(feature = "window"),
    expect(dead_code, unused_imports, reason = "the window uses the rest, and its build checks that")
)]

#[cfg(feature = "window")]
mod app;
#[doc(hidden)]
pub mod benchmarks;
mod bot;
mod building;
mod campaign;
mod catalog;
mod cli;
mod cues;
mod data;
mod desk;
mod dungeon;
mod events;
mod export;
mod grid;
#[cfg(feature = "window")]
mod interface;
mod level;
mod lsp;
mod mechanism;
mod music;
mod narration;
#[cfg(test)]
mod pins;
mod proof;
mod random;
#[cfg(feature = "window")]
mod rendering;
mod runtime;
mod schema;
#[cfg(feature = "window")]
mod sound;
mod source;
mod sprites;
mod survey;
mod syntax;
#[cfg(test)]
mod testing;
#[cfg(feature = "window")]
mod ui;
#[cfg(feature = "window")]
mod workshop;

pub use building::{BuildStatus, BuildStepper, BuildingPlugin};
#[doc(hidden)]
pub use cli::run;
pub use dungeon::{DoorKind, Dungeon, LockView, PassageView, Room, RoomId, Terrain, Thing, TileFinder, TileKind};
pub use events::{BuildRequested, DungeonReady, LayoutChanged, StepTaken};
pub use grid::{Cell, Direction, Region};
pub use level::{Language, Level, StepError, StepSite};
pub use source::{Finding, Position, Report};
