//! Invents a riddle.
//!
//! It draws an answer, adds true sayings until they allow no other, and drops each that the rest make needless.

use rand::seq::IndexedRandom;

use super::invention::{Candidate, Invention};
use crate::building::services::draws::Draws;
use crate::dungeon::{Emblem, Part, Piece, Saying, Setting, all_settings};
use crate::grid::{Cell, Region};

pub(super) fn field(levers: u32) -> Region {
    Region::new(0, 0, 2 * levers as i32 + 1, 5)
}

/// With `needs_a_guess`, no two sayings together settle a lever: one must suppose a setting, and see where it fails.
pub(super) fn candidate(draws: &mut Draws, levers: u32, needs_a_guess: bool) -> Option<Candidate> {
    let emblems: Vec<Emblem> = Emblem::ALL.sample(draws.dice, levers as usize).copied().collect();
    let all: Vec<Vec<(Emblem, Setting)>> = all_settings(&emblems).collect();
    let answer = &all[draws.pick(all.len())];
    let allowed =
        |sayings: &[Saying]| all.iter().filter(|levers| sayings.iter().all(|saying| saying.holds(levers))).count();

    let (mut sayings, mut left) = (Vec::new(), all.len());
    for _ in 0..200 {
        let Some(saying) = any_saying(draws, &emblems).filter(|saying| saying.holds(answer)) else { continue };
        let settles_a_lever = |index: usize| {
            all.iter().filter(|levers| saying.holds(levers)).all(|levers| levers[index] == answer[index])
        };
        if left > 1 && !(0..emblems.len()).any(settles_a_lever) {
            sayings.push(saying);
            left = allowed(&sayings);
        }
    }
    if left > 1 {
        return None;
    }
    for index in (0..sayings.len()).rev() {
        let saying = sayings.remove(index);
        if allowed(&sayings) > 1 {
            sayings.insert(index, saying);
        }
    }
    if sayings.len() > emblems.len() + 1 {
        return None;
    }

    let mut pulls = vec![1; emblems.len()];
    for _ in 0..2 * levers {
        let (from, to) = (draws.pick(pulls.len()), draws.pick(pulls.len()));
        if pulls[from] > 0 && pulls[to] < 2 {
            pulls[from] -= 1;
            pulls[to] += 1;
        }
    }
    let region = field(levers);
    let lever = |(index, (&(emblem, setting), pulls)): (i32, (&(Emblem, Setting), &u8))| {
        (Cell::new(2 * index + 1, 2), Piece::Part(Part::Lever(emblem, Setting::numbered(setting as u8 + 3 - pulls))))
    };
    let first = region.width / 2 + 1 - sayings.len() as i32;
    let tablet =
        |(index, &saying): (i32, &Saying)| (Cell::new(first + 2 * index, 0), Piece::Part(Part::Tablet(saying)));
    let invention = Invention::new(region.cells(), Cell::new(region.width / 2, region.height), levers)
        .with((0..).zip(answer.iter().zip(&pulls)).map(lever))
        .with((0..).zip(&sayings).map(tablet))
        .with([(Cell::new(region.width - 1, region.height - 1), Piece::Part(Part::Gong))]);

    let repeats = |saying: &Saying| {
        sayings.iter().filter(|other| std::mem::discriminant(*other) == std::mem::discriminant(saying)).count()
            > 1 + emblems.len() / 4
    };
    let settles = |pair: [&Saying; 2], index: usize| {
        all.iter()
            .filter(|levers| pair.iter().all(|saying| saying.holds(levers)))
            .all(|levers| levers[index] == answer[index])
    };
    let has_a_foothold = || {
        sayings
            .iter()
            .any(|first| sayings.iter().any(|second| (0..emblems.len()).any(|index| settles([first, second], index))))
    };

    // These two say the most, and would be the making of nearly every riddle.
    let has = |is_it: fn(&Saying) -> bool| sayings.iter().any(is_it);
    let is_stock = levers == 3
        && needs_a_guess
        && has(|saying| matches!(saying, Saying::Agree(..)))
        && has(|saying| matches!(saying, Saying::LeftOf(..)));
    let faults = if levers == 1 {
        0
    } else {
        u32::from(sayings.len() < emblems.len())
            + u32::from(sayings.iter().any(repeats))
            + 2 * u32::from(is_stock)
            + u32::from(!needs_a_guess && has(|saying| matches!(saying, Saying::If(..))))
            + u32::from(needs_a_guess && levers > 2 && has_a_foothold())
            + u32::from(answer.iter().all(|lever| lever.1 == answer[0].1))
    };
    Some(Candidate { invention, faults })
}

fn any_saying(draws: &mut Draws, emblems: &[Emblem]) -> Option<Saying> {
    let [first, second] = [(); 2].map(|()| emblems[draws.pick(emblems.len())]);
    let [setting, other] = [(); 2].map(|()| Setting::ALL[draws.pick(Setting::ALL.len())]);
    Some(match draws.pick(12) {
        0 => Saying::IsNot(first, setting),
        _ if first == second => return None,
        1 | 2 => Saying::Agree(first, second),
        3 => Saying::Differ(first, second),
        4..=6 => Saying::LeftOf(first, second),
        7 | 8 => Saying::OneOfTwo(first, second, setting),
        9 | 10 => Saying::Count(draws.pick(emblems.len()) as u8, setting),
        _ => Saying::If(first, setting, second, other),
    })
}
