//! The manual's line for a word, and a kind's card.

use ls_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use super::mentions::Mention;
use super::places::range;
use super::project::Project;
use super::wanted::Sort;
use crate::catalog::{Catalog, Stats};
use crate::schema::{Role, entry_of_a_field, entry_of_a_form};

/// `verdict` is the proof's latest, if the document is a level.
pub(super) fn hover(project: &Project, at: usize, verdict: Option<&str>) -> Option<Hover> {
    let own = project.own();
    let (span, value) = match own.mention_at(at).and_then(|mention| Some((mention.span, about(project, mention)?))) {
        Some(found) => found,
        None => {
            let site = own.walk.sites.iter().find(|site| site.span.bytes().contains(&at))?;
            let text = match site.role {
                Role::Form(form) => match verdict.filter(|_| site.slot.nest.is_none()) {
                    Some(verdict) => format!("**{verdict}**\n\n{}", entry_of_a_form(form)),
                    None => entry_of_a_form(form),
                },
                Role::Label(field) => entry_of_a_field(field),
                Role::Text => entry_of_a_field(site.slot.field?),
                Role::Unknown => return None,
            };
            (site.span, text)
        }
    };
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(range(&own.source, span)) })
}

fn about(project: &Project, mention: &Mention) -> Option<String> {
    let sort = mention.wanted.sort;
    if sort == Sort::Kind {
        return card(&*project.catalog()?, &mention.name);
    }
    let (index, given) = project.definitions(sort).find(|(_, given)| given.names(sort, &mention.name))?;
    let file = index.file.identity();
    let place = format!("line {} of {}", index.source.line(given.span), file.file_name().unwrap_or_default().display());
    let comment = index.comment_above(given.span).unwrap_or_default();
    Some(format!("**{}**: {}, from {}\n\n{}", literal(&given.name), sort.noun(), literal(&place), literal(&comment)))
}

fn card(catalog: &Catalog, name: &str) -> Option<String> {
    if let Some(kind) = catalog.kind(name) {
        let class = if kind.is_a_gift() { "gift" } else { kind.class.noun() };
        let sheet = kind
            .sheet
            .map(|Stats { health, strength, speed }| format!("Health {health}, Strength {strength}, Speed {speed}."));
        let points = kind.rolled.then(|| literal(&format!("It is written with its points: {}(2,5).", kind.name)));
        let lines = [Some(format!("**{}**: {class}", literal(&kind.title))), sheet, Some(literal(&kind.about)), points];
        return Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n\n"));
    }
    let kind = catalog.terrain.named(name)?;
    let footing = if kind.surface.is_walkable() { "" } else { "Dot can't walk on it.\n\n" };
    Some(format!(
        "**{}**: {}\n\n{footing}{}",
        literal(&kind.appearance.title),
        kind.stratum.noun(),
        literal(&kind.appearance.about)
    ))
}

/// A stranger's text must not become a link or a picture in Markdown.
fn literal(text: &str) -> String {
    let escaped = |letter: char| "\\`*_[]<>".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escaped).collect()
}
