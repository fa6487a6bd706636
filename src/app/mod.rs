//! Puts the plugins together in a window.

mod desktop;
mod display;
mod game;
mod rest;

pub(crate) use display::start_engine;
pub(crate) use game::{FirstScreen, Launch, add_game};
