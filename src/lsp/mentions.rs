//! Every name that a file gives or uses, and where.

use std::ops::Range;
use std::sync::Arc;

use super::wanted::{Sort, Wanted};
use crate::catalog::Class;
use crate::data::DataFile;
use crate::desk::FileSort;
use crate::level::is_a_sort_of_door;
use crate::schema::{Role, Walk};
use crate::source::{Source, Span};

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub wanted: Wanted,
    pub name: String,
    /// Within the quotes.
    pub span: Span,
}

impl Mention {
    pub fn names(&self, sort: Sort, name: &str) -> bool {
        self.wanted.sort == sort && (self.name == name || sort.ignores_case() && self.name.eq_ignore_ascii_case(name))
    }
}

pub(super) struct Index {
    pub file: DataFile,
    pub source: Arc<Source>,
    pub walk: Walk,
    pub mentions: Vec<Mention>,
}

impl Index {
    pub fn new(file: DataFile, sort: FileSort, cursor: Option<usize>) -> Option<Self> {
        let source = file.read().decode().ok()?;
        let walk = Walk::new(&source, sort.kind().root, cursor);
        let texts = walk.sites.iter().filter(|site| matches!(site.role, Role::Text));
        let mentions = texts.filter_map(|site| Some(mentions_in(&source, site.span, Wanted::at(site.slot, &walk)?)));
        let mentions = mentions.flatten().collect();
        Some(Self { file, source, walk, mentions })
    }

    pub fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.wanted.sort == sort)
    }

    pub fn mention_at(&self, at: usize) -> Option<&Mention> {
        self.mentions.iter().find(|mention| (mention.span.bytes().start..=mention.span.bytes().end).contains(&at))
    }

    /// The name of the template that a place lies in.
    pub fn template_around(&self, span: Span) -> Option<String> {
        let site = self.walk.sites[..self.walk.sites.partition_point(|site| site.span < span)].last()?;
        let outer =
            self.walk.slots_around(site.slot).find(|slot| slot.field.is_some_and(|field| field.name == "templates"))?;
        Some(unquoted(&self.source, outer.key?))
    }

    /// The lines of comment just above a place, which is how a library says what a template is for.
    pub fn comment_above(&self, span: Span) -> Option<String> {
        let lines = (1..self.source.row(span)).rev().map(|row| self.source.slice(self.source.line_span(row)));
        let mut comment: Vec<&str> =
            lines.map_while(|line| Some(line.trim().strip_prefix("//")?.trim())).take(10).collect();
        comment.reverse();
        (!comment.is_empty()).then(|| comment.join(" "))
    }

    /// Each `Arg`'s name, with what is wanted where it stands.
    pub fn arguments(&self) -> impl Iterator<Item = (String, Wanted)> {
        let names = self.walk.sites.iter().filter(|site| matches!(site.role, Role::Text));
        names.filter(|site| site.slot.form.is_some_and(|form| form.name == "Arg")).filter_map(|site| {
            let outer = self.walk.nests[site.slot.nest?].stands_in;
            Some((unquoted(&self.source, site.span), Wanted::at(outer, &self.walk)?))
        })
    }
}

/// The bytes between the quotes, of which the second may be missing.
pub(super) fn inside(source: &Source, text: Span) -> Range<usize> {
    let (written, Range { start, end }) = (source.slice(text), text.bytes());
    let opening = written.find(['"', '\'']).map_or(0, |quote| quote + 1);
    let rest = &written[opening..];
    let closed = if written.starts_with('r') { rest.trim_end_matches('#') } else { rest };
    let length = closed.strip_suffix(&written[opening.saturating_sub(1)..opening]).map_or(rest.len(), str::len);
    start + opening..(start + opening + length).min(end)
}

pub(super) fn unquoted(source: &Source, text: Span) -> String {
    ron::from_str(source.slice(text)).unwrap_or_else(|_| source.text()[inside(source, text)].to_owned())
}

/// Empty ones too, since that is where a name is about to be typed.
pub(super) fn mentions_in(source: &Source, text: Span, wanted: Wanted) -> Vec<Mention> {
    let whole = inside(source, text);
    let mention = |wanted, bytes: Range<usize>| {
        let part = &source.text()[bytes.clone()];
        let start = bytes.start + part.len() - part.trim_start().len();
        let span = Span::new(start..start + part.trim().len());
        let name = ron::from_str(&format!("\"{}\"", part.trim())).unwrap_or_else(|_| part.trim().to_owned());
        Mention { wanted, name, span }
    };
    let split = |bytes: Range<usize>, separator: char| {
        let mut start = bytes.start;
        source.text()[bytes].split(separator).map(move |part| {
            let first = start;
            start += part.len() + 1;
            first..first + part.len()
        })
    };
    // In `cellar/hall`, all but the last name a neighborhood or a `Use`.
    let path = |wanted: Wanted, bytes: Range<usize>| -> Vec<Mention> {
        let end = bytes.end;
        if matches!(wanted.sort, Sort::Room | Sort::Lock | Sort::Signal) {
            let wanted_at = |part: &Range<usize>| if part.end == end { wanted } else { Wanted::of(Sort::Room) };
            split(bytes, '/').map(|part| mention(wanted_at(&part), part)).collect()
        } else if wanted.sort.is_a_file() {
            vec![Mention { wanted, name: unquoted(source, text), span: Span::new(bytes) }]
        } else {
            vec![mention(wanted, bytes)]
        }
    };
    if wanted.sort != Sort::Kind {
        return path(wanted, whole);
    }
    let mut mentions = Vec::new();
    for term in split(whole, ';') {
        let written = &source.text()[term.clone()];
        let Some(open) = written.find('(').map(|open| term.start + open) else {
            mentions.push(mention(wanted, term));
            continue;
        };
        let (word, close) = (mention(wanted, term.start..open), written.rfind(')').map(|close| term.start + close));
        let within = open + 1..close.filter(|&close| close > open).unwrap_or(term.end);
        let is_in_a_legend = !wanted.strata.is_empty();
        let takes: &[Wanted] = match word.name.to_lowercase().as_str() {
            _ if !wanted.is_a_line => &[],
            "room" | "doorway" if is_in_a_legend => &[Wanted::defining(Sort::Room)],
            "room" | "avoid" => &[Wanted::of(Sort::Room)],
            "key" | "button" | "plate" => &[Wanted::of(Sort::Lock)],
            "door" => &[Wanted::defining(Sort::Lock)],
            "switch" => &[Wanted::defining(Sort::Signal)],
            "guardian" => &[Wanted::kind(&[Class::Monster]), Wanted::of(Sort::Lock)],
            _ => &[],
        };
        mentions.extend(takes.iter().zip(split(within, ',')).flat_map(|(&wanted, part)| path(wanted, part)));
        mentions.extend(takes.is_empty().then_some(word));
    }
    mentions.retain(|mention| !(mention.wanted == Wanted::defining(Sort::Lock) && is_a_sort_of_door(&mention.name)));
    mentions
}
