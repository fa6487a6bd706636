//! What may be typed at the cursor.

use std::collections::BTreeMap;

use ls_types::{CompletionItem, CompletionItemKind, InsertTextFormat, TextEdit};

use super::mentions::{inside, mentions_in};
use super::places::range;
use super::project::Project;
use super::wanted::{Sort, Wanted};
use crate::data::{built_in_levels, built_in_libraries};
use crate::level::figures::Figure;
use crate::level::legend_words;
use crate::schema::{Form, LeftOut, Slot, Type};
use crate::source::Span;
use crate::sprites::Art;

/// The project's document must have been walked with that cursor.
pub(super) fn complete(project: &Project, cursor: usize, takes_snippets: bool) -> Vec<CompletionItem> {
    let (source, walk) = (&project.own().source, &project.own().walk);
    let Some((slot, written)) = walk.at_cursor else { return Vec::new() };
    let item = |label: &str, kind, detail: &str, span, new_text| CompletionItem {
        label: label.to_owned(),
        kind: Some(kind),
        detail: Some(detail.to_owned()).filter(|detail| !detail.is_empty()),
        text_edit: Some(TextEdit { range: range(source, span), new_text }.into()),
        ..CompletionItem::default()
    };
    let escaped = |name: &str| name.replace('\\', "\\\\").replace('"', "\\\"");
    if source.slice(written).contains('"') {
        let mentions = project.wanted_at(slot).map(|wanted| mentions_in(source, written, wanted)).unwrap_or_default();
        let is_at_the_cursor = |span: Span| (span.bytes().start..=span.bytes().end).contains(&cursor);
        let Some(mention) = mentions.into_iter().find(|mention| is_at_the_cursor(mention.span)) else {
            return Vec::new();
        };
        // A text with no end runs on over the brackets of its line, which must stay.
        let is_closed = inside(source, written).end < written.bytes().end;
        let span = if is_closed { mention.span } else { Span::new(mention.span.bytes().start..cursor) };
        let names = names(project, mention.wanted, mention.span).into_iter();
        return names
            .map(|(name, detail)| item(&name, CompletionItemKind::VALUE, &detail, span, escaped(&name)))
            .collect();
    }

    let after = source.text()[written.bytes().end..].trim_start();
    let mut items = Vec::new();
    if let Some(nest) = slot.nest.map(|nest| &walk.nests[nest]).filter(|_| slot.takes_a_label) {
        let fields = nest.form.into_iter().flat_map(|form| form.fields);
        for (order, field) in
            fields.enumerate().filter(|(_, field)| after.starts_with(':') || !nest.given.contains(&field.name))
        {
            let text = format!("{}{}", field.name, if after.starts_with(':') { "" } else { ": " });
            let sort_text = Some(format!("{}{order:02}", u8::from(field.if_left_out != LeftOut::Mistake)));
            items.push(CompletionItem {
                sort_text,
                ..item(field.name, CompletionItemKind::FIELD, field.help, written, text)
            });
        }
    }
    if slot.takes_a_label && (slot.field.is_none() || after.starts_with(':')) {
        return items;
    }
    for form in forms_for(slot) {
        let is_a_snippet = takes_snippets && !form.fields.is_empty() && !after.starts_with('(');
        let text = format!("{}{}", form.name, if is_a_snippet { "($1)" } else { "" });
        let insert_text_format = is_a_snippet.then_some(InsertTextFormat::SNIPPET);
        items.push(CompletionItem {
            insert_text_format,
            ..item(form.name, CompletionItemKind::FUNCTION, form.help, written, text)
        });
    }
    let leaves = slot.holds.leaves();
    if leaves.iter().any(|leaf| matches!(leaf, Type::Flag)) {
        items.extend(
            ["true", "false"].map(|word| item(word, CompletionItemKind::KEYWORD, "", written, word.to_owned())),
        );
    }
    let takes_text = leaves.iter().any(|leaf| matches!(leaf, Type::Text | Type::Name | Type::Word | Type::Any));
    if let Some(wanted) = project.wanted_at(slot).filter(|_| takes_text) {
        let names = names(project, wanted, written).into_iter();
        items.extend(names.map(|(name, detail)| {
            item(&name, CompletionItemKind::VALUE, &detail, written, format!("\"{}\"", escaped(&name)))
        }));
    }
    items
}

/// Once each, since two families may share a word.
fn forms_for(slot: Slot) -> impl Iterator<Item = &'static Form> {
    slot.forms().into_iter().map(|form| (form.name, form)).collect::<BTreeMap<_, _>>().into_values()
}

/// Each with a few words about it. `written` is what is being typed, which is no name yet.
fn names(project: &Project, wanted: Wanted, written: Span) -> BTreeMap<String, String> {
    let (sort, own, catalog) = (wanted.sort, project.own(), project.catalog());
    // A lock may be named at its key before its door is written, and likewise a signal.
    let counts_uses = matches!(sort, Sort::Lock | Sort::Signal | Sort::Tag);
    if wanted.defines && !counts_uses {
        return BTreeMap::new();
    }
    let is_local = counts_uses || matches!(sort, Sort::Room | Sort::Neighborhood);
    let templates_used: Vec<&str> = own.of_sort(Sort::Template).map(|mention| &*mention.name).collect();
    let mut names = BTreeMap::new();
    for (index, mention) in
        project.mentions().filter(|(_, mention)| mention.wanted.sort == sort && !mention.name.is_empty())
    {
        let is_own = std::ptr::eq(index, own);
        // A library's rooms and locks are the level's only through a template that the level uses.
        let is_in_reach =
            || index.template_around(mention.span).is_some_and(|template| templates_used.contains(&&*template));
        let is_in_the_catalog = sort == Sort::Kind
            && catalog.as_ref().is_some_and(|known| {
                known.kind(&mention.name).is_some() || known.terrain.named(&mention.name).is_some()
            });
        if (mention.wanted.defines || counts_uses)
            && !(is_own && mention.span == written)
            && !is_in_the_catalog
            && (is_own || !is_local || is_in_reach())
        {
            names
                .entry(mention.name.clone())
                .or_insert_with(|| index.comment_above(mention.span).unwrap_or_else(|| sort.noun()));
        }
    }
    let mut add = |more: &mut dyn Iterator<Item = &str>, detail: &str| {
        names.extend(more.map(|name| (name.to_owned(), detail.to_owned())))
    };
    if sort == Sort::Room && own.source.text().contains("Cycles") {
        add(&mut ["entrance", "goal"].into_iter(), "room of `Cycles`");
    } else if sort == Sort::Figure {
        add(&mut Figure::ALL.map(Figure::key).into_iter(), "figure");
    } else if sort == Sort::Floor {
        add(&mut built_in_levels(), "built-in level");
    } else if sort == Sort::Library {
        add(&mut built_in_libraries(), "built-in library");
    } else if wanted.is_a_line && !wanted.strata.is_empty() {
        add(&mut legend_words(), "word of a legend");
    } else if let Some(catalog) = catalog.as_ref().filter(|_| sort == Sort::Sprite) {
        let base = Art::parse(&Art::files(&project.data)).unwrap_or_default();
        add(&mut base.clone().with(&catalog.art).unwrap_or(base).sprite_names(), "sprite");
    }
    if sort.is_a_file() {
        add(&mut files_beside(project, sort, written).iter().map(String::as_str), "file");
    }
    if let Some(catalog) = catalog {
        let kinds = catalog.kinds().filter(|kind| wanted.classes.contains(&kind.class));
        names.extend(kinds.map(|kind| (kind.name.to_string(), format!("{}: {}", kind.class.noun(), kind.about))));
        let terrain = catalog.terrain.iter().filter(|kind| wanted.strata.contains(&kind.stratum));
        names.extend(
            terrain.map(|kind| (kind.name.to_string(), format!("{}: {}", kind.stratum.noun(), kind.appearance.about))),
        );
    }
    names
}

/// Those in the folder that is typed so far.
fn files_beside(project: &Project, sort: Sort, written: Span) -> Vec<String> {
    let (own, endings): (_, &[&str]) = (project.own(), if sort == Sort::Art { &[".png", ".txt"] } else { &[".ron"] });
    let typed = own.source.slice(written);
    let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let entries =
        own.file.path().and_then(|path| path.parent()?.join(folder).read_dir().ok()).into_iter().flatten().flatten();
    let name = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        let is_meant = endings.iter().any(|ending| name.ends_with(ending)) && Some(&*entry.path()) != own.file.path();
        if entry.path().is_dir() {
            Some(format!("{folder}{name}/"))
        } else {
            is_meant.then(|| format!("{folder}{name}"))
        }
    };
    entries.take(1000).filter_map(name).collect()
}
