//! `dotdelve replay --verify`.

use std::io::{self, Write};
use std::path::Path;

use super::output::plain_text;
use super::stop::Stop;
use crate::campaign::{Playback, Recording};
use crate::narration::cause_of_death;
use crate::runtime::{Fate, Game};
use crate::source::counted;

pub(super) fn verify(mut recording: Recording, file: &Path) -> Result<(), Stop> {
    if recording.has_other_rules {
        return Err(Stop::Failed(format!(
            "can't vouch for {}: it was recorded under other rules or with another catalog, so it may come out otherwise; if it was played in a mod, name that with `--of`; it can still be watched, without `--verify`",
            file.display()
        )));
    }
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
        Fate::Died(killer) => format!("Dot dies ({})", cause_of_death(killer)),
        Fate::Descended => "Dot takes the Way Down".to_owned(),
        Fate::Playing | Fate::Waiting => "it breaks off".to_owned(),
    };
    let depth = game.outlook().whereabouts().depth;
    Ok(writeln!(
        plain_text(io::stdout()),
        "{}: ok, {} play out as recorded; {ending} on floor {depth}",
        file.display(),
        counted(actions, "action")
    )?)
}
