//! The crawl: the scrolling messages, and their history.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::events::{Announcement, Tone};
use crate::ui::{BAD, GOOD, LORE, NORMAL, TEXT, label, refill};

const LINES_SHOWN: usize = 5;
/// All that one action says is shown, up to this much.
const MOST_SHOWN: usize = 9;
const LINES_KEPT: usize = 600;

#[derive(Component)]
pub(super) struct Crawl;

#[derive(Resource, Default)]
pub(super) struct History(VecDeque<Line>);

#[derive(Clone, PartialEq)]
struct Line {
    said: Announcement,
    times: u32,
    is_new: bool,
}

impl Line {
    fn text(&self) -> String {
        if self.times > 1 { format!("{} ×{}", self.said.text, self.times) } else { self.said.text.clone() }
    }
}

impl History {
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Line::text)
    }
}

pub(super) fn listen(mut news: MessageReader<Announcement>, mut history: ResMut<History>) {
    if !news.is_empty() {
        for line in &mut history.0 {
            line.is_new = false;
        }
    }
    for said in news.read().cloned() {
        let repeated = history.0.pop_back_if(|last| last.said == said);
        history.0.push_back(Line { said, times: repeated.map_or(1, |last| last.times + 1), is_new: true });
        if history.0.len() > LINES_KEPT {
            history.0.pop_front();
        }
    }
}

pub(super) fn colour_of(tone: Tone) -> Color {
    match tone {
        Tone::Plain => TEXT,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Lore => LORE,
    }
}

pub(super) fn update(world: &mut World) {
    let latest = world.resource::<History>().0.iter().rev().take(MOST_SHOWN).enumerate();
    let lines: Vec<Line> =
        latest.take_while(|(age, line)| *age < LINES_SHOWN || line.is_new).map(|(_, line)| line.clone()).collect();
    refill::<Crawl, _>(world, lines, |node, lines| {
        for line in lines.iter().rev() {
            let colour = colour_of(line.said.tone);
            node.spawn(label(line.text(), NORMAL, if line.is_new { colour } else { colour.with_alpha(0.45) }));
        }
    });
}
