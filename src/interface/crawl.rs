//! The crawl: the scrolling messages.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::widgets::{BAD, GOOD, LORE, NORMAL, TEXT, label, refill};
use crate::events::{Announcement, Tone};

const LINES_SHOWN: usize = 6;
/// All that one action says is shown, up to this much.
const MOST_LINES: usize = 12;

#[derive(Component, Default)]
pub(super) struct Crawl {
    lines: VecDeque<Line>,
}

#[derive(Clone, PartialEq)]
struct Line {
    said: Announcement,
    times: u32,
    is_new: bool,
}

pub(super) fn update(world: &mut World, mut cursor: Local<MessageCursor<Announcement>>) {
    let news: Vec<Announcement> = cursor.read(world.resource()).cloned().collect();
    let Some(mut crawl) =
        world.query::<&mut Crawl>().single_mut(world).ok().filter(|crawl| !news.is_empty() || crawl.lines.is_empty())
    else {
        return;
    };
    crawl.lines.iter_mut().for_each(|line| line.is_new = false);
    let shown = news.len().clamp(LINES_SHOWN, MOST_LINES);
    for said in news {
        let repeated = crawl.lines.pop_back_if(|last| last.said == said);
        crawl.lines.push_back(Line { said, times: repeated.map_or(1, |last| last.times + 1), is_new: true });
    }
    while crawl.lines.len() > shown {
        crawl.lines.pop_front();
    }
    let lines = crawl.lines.clone();
    refill::<Crawl, _>(world, lines, |node, lines| {
        for Line { said, times, is_new } in lines {
            let colour = match said.tone {
                Tone::Plain => TEXT,
                Tone::Good => GOOD,
                Tone::Bad => BAD,
                Tone::Lore => LORE,
            };
            let text = if *times > 1 { format!("{} ×{times}", said.text) } else { said.text.clone() };
            node.spawn(label(text, NORMAL, if *is_new { colour } else { colour.with_alpha(0.4) }));
        }
    });
}
