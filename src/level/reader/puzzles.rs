//! The puzzles that open a lock.

use super::contents::OPENS;
use super::kinds::{KINDS, SOME_PAIRS};
use super::state::{Lowering, Reader, WEIGHT};
use crate::catalog::Class;
use crate::dungeon::{Emblem, MOST_RIDDLE_LEVERS};
use crate::level::limits::{MAX_AMBUSHERS, MAX_BUTTONS};
use crate::level::steps::{InventionPlan, Operation, Puzzle, Share, Sort};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Form, Type};
use crate::source::{Mistake, counted};

/// Each switch of these needs an emblem of its own.
const MARKED: &[Field] = &[Field::required("n", Type::Amount(Bounds::size(Emblem::ALL.len() as u32)), "How many.")];
const PRIZE: Field =
    Field::optional("prize", Type::Text, "The loot that solving it gives; one of the catalog's tools if left out.");

const fn length(name: &'static str, most: u32) -> Field {
    Field::required(name, Type::Amount(Bounds::size(most)), "How many its shortest solution takes.")
}

static WEIGHTED: Form = Form {
    name: "weighted puzzle",
    help: "A puzzle that is drawn more or less often than others.",
    fields: &[WEIGHT, Field::required("what", Type::OneOf(&PUZZLES), "The puzzle.")],
};

pub(super) static PUZZLE_STEP: &[Field] = &[OPENS, Field::required("puzzle", Type::OneOf(&PUZZLES), "What opens it.")];

pub(super) static PUZZLES: Choices<Lowering<Puzzle>> = Choices {
    noun: "puzzle",
    list: &[
        Choice::word("Key", "A key, hidden in decor.", |_, _| Some(Puzzle::Key)),
        Choice::new(
            "Buttons",
            "Buttons to press in any order.",
            &[Field::required("n", Type::Amount(Bounds::size(MAX_BUTTONS)), "How many.")],
            |_, call| call["n"].amount().map(Puzzle::Buttons),
        ),
        Choice::new("Sequence", "Buttons to press in the order of a clue.", MARKED, |_, call| {
            call["n"].amount().map(Puzzle::Sequence)
        }),
        Choice::new("Combination", "Levers to set, each as its own clue says.", MARKED, |_, call| {
            call["n"].amount().map(Puzzle::Combination)
        }),
        Choice::new(
            "Guardian",
            "A monster that carries the key.",
            &[Field::required("monster", KINDS, "Its kind.")],
            |reader, call| reader.kinds(&call["monster"], Class::Monster).map(Puzzle::Guardian),
        ),
        Choice::new(
            "Blocks",
            "A room of blocks to push onto plates.",
            &[Field::required("blocks", Type::Amount(Bounds::size(5)), "How many."), length("pushes", 30), PRIZE],
            |reader, call| reader.blocks(call),
        ),
        Choice::new(
            "Slide",
            "Ice to cross, among rocks, to a button.",
            &[length("moves", 14), PRIZE],
            |reader, call| reader.invented(call, Sort::Slide, "moves"),
        ),
        Choice::new(
            "Mirrors",
            "Mirrors to turn until a beam lights every crystal.",
            &[length("turns", 8), PRIZE],
            |reader, call| reader.invented(call, Sort::Mirrors, "turns"),
        ),
        Choice::new(
            "Lamps",
            "Lamps to light, of which each flips its neighbours too.",
            &[length("presses", 8), PRIZE],
            |reader, call| reader.invented(call, Sort::Lamps, "presses"),
        ),
        Choice::new(
            "Tread",
            "Cracking tiles to step on exactly once each.",
            &[length("cells", 36), PRIZE],
            |reader, call| reader.invented(call, Sort::Tread, "cells"),
        ),
        Choice::new(
            "Riddle",
            "Levers to set by clues that each say too little.",
            &[
                Field::required(
                    "levers",
                    Type::Amount(Bounds::size(MOST_RIDDLE_LEVERS as u32)),
                    "How many. It takes as many pulls.",
                ),
                PRIZE,
            ],
            |reader, call| reader.invented(call, Sort::Riddle, "levers"),
        ),
        Choice::new(
            "Ambush",
            "A room that shuts Dot in until its monsters are beaten.",
            &[Field::required("kinds", SOME_PAIRS, "How many of each kind.")],
            |reader, call| reader.ambush(call),
        ),
        Choice::new(
            "OneOf",
            "One of several, at random.",
            &[Field::required(
                "puzzles",
                Type::list(&Type::Either(&[Type::OneOf(&PUZZLES), Type::Tuple(&WEIGHTED)]), "puzzles"),
                "Each is as likely, unless it has a weight.",
            )],
            |reader, call| {
                reader.options(&call["puzzles"], |reader, puzzle| reader.lower(puzzle, &PUZZLES)).map(Puzzle::OneOf)
            },
        ),
    ],
};

impl Reader<'_> {
    fn invented(&mut self, call: &Call, sort: Sort, length: &str) -> Option<Puzzle> {
        let prize = self.kind(&call["prize"], &[Class::Loot]).map(|(_, prize)| prize);
        Some(Puzzle::Invented(InventionPlan { sort, length: call[length].amount()?, prize }))
    }

    fn blocks(&mut self, call: &Call) -> Option<Puzzle> {
        let (blocks, pushes) = (call["blocks"].amount()?, call["pushes"].amount()?);
        if pushes.max < blocks.min {
            let title = format!(
                "{} can't all be moved by {}",
                counted(blocks.min as usize, "block"),
                match pushes.max {
                    1 => "one push".to_owned(),
                    most => format!("{most} pushes"),
                }
            );
            return self.refuse(Mistake::new(call["pushes"].span, title).help("ask for three or four pushes a block"));
        }
        self.invented(call, Sort::Blocks(blocks), "pushes")
    }

    fn ambush(&mut self, call: &Call) -> Option<Puzzle> {
        let shares = self.shares(&call["kinds"], Class::Monster)?;
        if shares.iter().all(|share| share.count.min == 0) {
            return self.refuse(
                Mistake::new(call["kinds"].span, "this ambush may have no monster at all")
                    .help("let one of its counts start at 1"),
            );
        }
        // One that grows with depth stops at the limit.
        let at_first = |share: &Share| share.count.growth.map_or(share.count.max, |growth| growth.first_max);
        if shares.iter().map(at_first).map(u64::from).sum::<u64>() > MAX_AMBUSHERS as u64 {
            let mistake = Mistake::new(
                call["kinds"].span,
                format!("this is over the limit of {MAX_AMBUSHERS} monsters in an ambush"),
            );
            return self.refuse(mistake.help("for a larger fight, give a room of your own a barrier with `Cleared`"));
        }
        Some(Puzzle::Ambush(shares))
    }

    pub(super) fn puzzle_step(&mut self, call: &Call) -> Option<Operation> {
        let opens = call["opens"].name().map(|name| self.open_lock(name));
        Some(Operation::Puzzle { puzzle: self.lower(&call["puzzle"], &PUZZLES)?, opens: opens? })
    }
}
