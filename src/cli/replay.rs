//! `dotdelve replay --verify`.

use std::io::{self, Write};
use std::path::Path;

use super::Stop;
use crate::campaign::{Playback, Recording};
use crate::runtime::{Fate, Game, Play};
use crate::source::counted;

pub(super) fn verify(mut recording: Recording, file: &Path) -> Result<(), Stop> {
    let mut game = Game::new();
    let mut actions = 0;
    loop {
        match recording.advance(&mut game.world) {
            Playback::Act(action) => drop(game.act(action)),
            Playback::Differs { line } => {
                return Err(Stop::Failed(format!(
                    "{}:{line}: by this line the game has come out otherwise than it was recorded",
                    file.display()
                )));
            }
            Playback::Ended => break,
        }
        actions += 1;
    }
    let ending = match game.fate() {
        Fate::Died { cause } => format!("Dot dies ({cause})"),
        Fate::Descended => "Dot takes the Way Down".to_owned(),
        Fate::Playing | Fate::Waiting => "it breaks off".to_owned(),
    };
    let depth = game.world.dungeon().depth;
    Ok(writeln!(
        io::stdout(),
        "{}: ok, {} play out as recorded; {ending} on floor {depth}",
        file.display(),
        counted(actions, "action")
    )?)
}
