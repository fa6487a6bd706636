//! What each gift did for the bot's games.
//!
//! Long games gather more gifts, so winners have more of every one. A gift's worth shows in how those who came to a
//! floor with it fared there, against all who came to that floor.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::games::{GameJson, GameOutcome};
use super::tables::{FloorKey, percent};

#[derive(Default)]
pub(super) struct GiftFigures {
    /// By gift.
    wins: BTreeMap<String, u64>,
    floors: BTreeMap<FloorKey, FloorRisk>,
}

#[derive(Default)]
struct FloorRisk {
    of_all: Risk,
    by_gift: BTreeMap<String, Risk>,
}

#[derive(Clone, Copy, Default)]
struct Risk {
    came: u32,
    died: u32,
}

impl Risk {
    fn add(&mut self, has_died: bool) {
        (self.came, self.died) = (self.came + 1, self.died + u32::from(has_died));
    }
}

/// On the floors that were begun with a gift.
#[derive(Debug, Default, PartialEq)]
struct Deaths {
    seen: u32,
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
            let floor = self.floors.entry(FloorKey::of(played)).or_default();
            floor.of_all.add(has_died);
            for gift in BTreeSet::from_iter(&played.gifts) {
                floor.by_gift.entry(gift.clone()).or_default().add(has_died);
            }
        }
    }

    fn deaths_with(&self, gift: &str) -> Deaths {
        let mut deaths = Deaths::default();
        for FloorRisk { of_all, by_gift } in self.floors.values() {
            let with = by_gift.get(gift).copied().unwrap_or_default();
            deaths.seen += with.died;
            deaths.expected += f64::from(with.came) * f64::from(of_all.died) / f64::from(of_all.came);
        }
        deaths
    }

    /// Nothing, unless some games went on to a second floor.
    pub fn write(&self, wins: u64, out: &mut impl Write) -> io::Result<()> {
        if self.floors.values().all(|floor| floor.by_gift.is_empty()) {
            return Ok(());
        }
        writeln!(out, "\n{:<16}{:>9}{:>8}{:>10}", "gift", "in wins", "deaths", "expected")?;
        for (gift, &won) in &self.wins {
            let Deaths { seen, expected } = self.deaths_with(gift);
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
        let mut figures = GiftFigures::default();
        figures.add(&game(GameOutcome::Died, &[&[]]));
        figures.add(&game(GameOutcome::Died, &[&[], &["curse", "late"]]));
        figures.add(&game(GameOutcome::Won, &[&[], &["boon", "boon", "late"]]));
        assert_eq!(figures.deaths_with("curse"), Deaths { seen: 1, expected: 0.5 });
        assert_eq!(figures.deaths_with("boon"), Deaths { seen: 0, expected: 0.5 });
        assert_eq!(figures.deaths_with("late"), Deaths { seen: 1, expected: 1.0 });
        assert_eq!([figures.wins["boon"], figures.wins["curse"]], [1, 0]);
    }
}
