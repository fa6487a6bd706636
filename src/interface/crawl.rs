//! The crawl: the latest messages, and their history.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::events::{Announcement, Tone};
use crate::runtime::TurnTaken;
use crate::ui::{BAD, GOOD, LORE, NORMAL, TEXT, label, refill};

const LINES_SHOWN: usize = 3;
/// All that one action says is shown, up to this much.
const MOST_SHOWN: usize = 8;
/// After so many actions a line leaves the map clear.
const ACTIONS_SHOWN: u32 = 6;
const LINES_KEPT: usize = 600;

#[derive(Component)]
pub(super) struct Crawl;

#[derive(Resource, Default)]
pub(super) struct History(VecDeque<Line>);

#[derive(Clone, PartialEq)]
struct Line {
    said: Announcement,
    times: u32,
    /// Nothing has been said after the action that it tells of.
    is_new: bool,
    /// How many actions have been taken since it was said.
    age: u32,
}

impl Line {
    fn text(&self) -> String {
        if self.times > 1 { format!("{} ×{}", self.said.text, self.times) } else { self.said.text.clone() }
    }

    fn is_being_spoken(&self) -> bool {
        self.is_new && self.age == 0 && self.said.at.is_some()
    }
}

impl History {
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Line::text)
    }

    /// The bad news of the last few actions. At the end of a lost run, its last line says that Dot falls.
    pub fn bad_news(&self) -> impl DoubleEndedIterator<Item = String> {
        self.0
            .iter()
            .filter(|line| line.said.tone == Tone::Bad && line.age < ACTIONS_SHOWN)
            .map(|line| line.said.text.clone())
    }

    /// What the last speaker of this action says.
    pub fn speech(&self) -> Vec<Announcement> {
        let spoken = || self.0.iter().filter(|line| line.is_being_spoken()).map(|line| &line.said);
        let at = spoken().next_back().and_then(|said| said.at);
        spoken().filter(|said| said.at == at).cloned().collect()
    }
}

pub(super) fn listen(
    mut news: MessageReader<Announcement>,
    mut turns: MessageReader<TurnTaken>,
    mut history: ResMut<History>,
) {
    let (actions, has_news) = (turns.read().count() as u32, !news.is_empty());
    for line in history.0.iter_mut().filter(|_| has_news || actions > 0) {
        line.is_new &= !has_news;
        line.age = line.age.saturating_add(actions);
    }
    for said in news.read().cloned() {
        let repeated = history.0.pop_back_if(|last| last.said == said);
        history.0.push_back(Line { said, times: repeated.map_or(1, |last| last.times + 1), is_new: true, age: 0 });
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
    let history = world.resource::<History>();
    let speech = history.speech();
    let latest = history.0.iter().rev().filter(|line| !(line.is_new && speech.contains(&line.said))).take(MOST_SHOWN);
    let shown = latest
        .enumerate()
        .take_while(|(index, line)| line.age < ACTIONS_SHOWN && (*index < LINES_SHOWN || line.is_new));
    let faded = |line: &Line| colour_of(line.said.tone).with_alpha(if line.is_new { 1.0 } else { 0.5 });
    let lines: Vec<(String, Color)> = shown.map(|(_, line)| (line.text(), faded(line))).collect();
    refill::<Crawl, _>(world, lines, |node, lines| {
        for (text, colour) in lines.iter().rev() {
            let strip = Node { padding: UiRect::axes(px(6), px(1)), ..default() };
            node.spawn((
                strip,
                BackgroundColor(Color::srgba(0.05, 0.04, 0.08, 0.92)),
                children![label(text, NORMAL, *colour)],
            ));
        }
    });
}
