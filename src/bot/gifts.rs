//! What each gift did for the bot's games.
//!
//! Long games gather more gifts, so winners have more of every one. A gift's worth shows in how those who came to a
//! floor with it fared there, against all who came to that floor.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::floors::{FloorKey, FloorTable};
use super::games::{GameJson, GameOutcome};
use super::tables::percent;

#[derive(Default)]
pub(super) struct GiftFigures {
    /// By gift.
    wins: BTreeMap<String, u64>,
    /// By gift, the floors that were begun with it.
    risks: BTreeMap<String, BTreeMap<FloorKey, Risk>>,
}

#[derive(Default)]
struct Risk {
    came: u64,
    died: u64,
}

/// On the floors that were begun with a gift.
#[derive(Debug, Default, PartialEq)]
struct Deaths {
    seen: u64,
    /// If the gift made no difference.
    expected: f64,
}

impl GiftFigures {
    pub fn add(&mut self, game: &GameJson) {
        for gift in BTreeSet::from_iter(&game.gifts) {
            *self.wins.entry(gift.clone()).or_default() += u64::from(game.outcome == GameOutcome::Won);
        }
        for played in &game.floors {
            let has_died = game.outcome == GameOutcome::Died && played.depth == game.depth;
            for gift in BTreeSet::from_iter(&played.gifts) {
                let risk = self.risks.entry(gift.clone()).or_default().entry(FloorKey::of(played)).or_default();
                risk.came += 1;
                risk.died += u64::from(has_died);
            }
        }
    }

    fn deaths_with(&self, gift: &str, floors: &FloorTable) -> Deaths {
        let mut deaths = Deaths::default();
        for (floor, risk) in self.risks.get(gift).into_iter().flatten() {
            deaths.seen += risk.died;
            deaths.expected += floors.expected_deaths(floor, risk.came);
        }
        deaths
    }

    /// Nothing, unless some games went on to a second floor.
    pub fn write(&self, wins: u64, floors: &FloorTable, out: &mut impl Write) -> io::Result<()> {
        if self.risks.is_empty() {
            return Ok(());
        }
        writeln!(out, "\n{:<16}{:>9}{:>8}{:>10}", "gift", "in wins", "deaths", "expected")?;
        for (gift, &won) in &self.wins {
            let Deaths { seen, expected } = self.deaths_with(gift, floors);
            writeln!(out, "{gift:<16.16}{:>9}{seen:>8}{expected:>10.0}", percent(won, wins))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::games::FloorPlayed;

    /// It is given the gifts with which each floor was begun.
    fn game(outcome: GameOutcome, floors: &[&[&str]]) -> GameJson {
        let floor = |(depth, gifts): (u32, &&[&str])| FloorPlayed {
            depth,
            gifts: gifts.iter().map(|&gift| gift.to_owned()).collect(),
            ..FloorPlayed::default()
        };
        let floors: Vec<FloorPlayed> = (1..).zip(floors).map(floor).collect();
        let (depth, gifts) = (floors.len() as u32, floors.last().unwrap().gifts.clone());
        GameJson { seed: 0, outcome, depth, turns: 0, cause: None, kit: String::new(), gifts, stuck: None, floors }
    }

    #[test]
    fn a_gift_is_judged_only_on_the_floors_that_were_begun_with_it() {
        let (mut figures, mut floors) = (GiftFigures::default(), FloorTable::default());
        for played in [
            game(GameOutcome::Died, &[&[]]),
            game(GameOutcome::Died, &[&[], &["curse", "late"]]),
            game(GameOutcome::Won, &[&[], &["boon", "boon", "late"]]),
        ] {
            figures.add(&played);
            floors.add(&played);
        }
        assert_eq!(figures.deaths_with("curse", &floors), Deaths { seen: 1, expected: 0.5 });
        assert_eq!(figures.deaths_with("boon", &floors), Deaths { seen: 0, expected: 0.5 });
        assert_eq!(figures.deaths_with("late", &floors), Deaths { seen: 1, expected: 1.0 });
        assert_eq!([figures.wins["boon"], figures.wins["curse"]], [1, 0]);
    }
}
