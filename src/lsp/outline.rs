//! A file's outline: its steps, templates, tables, kinds and floors, within each other.

use ls_types::{DocumentSymbol, SymbolKind};

use super::mentions::{Index, unquoted};
use super::places::range;
use super::wanted::Sort;
use crate::schema::{Role, Type};
use crate::source::{Span, plainly};

const MOST_SYMBOLS: usize = 2000;

struct Heading {
    whole: Span,
    /// Of its name, within `whole`.
    span: Span,
    name: String,
    detail: Option<String>,
    kind: SymbolKind,
}

pub(super) fn outline(index: &Index) -> Vec<DocumentSymbol> {
    let mut headings: Vec<Heading> = steps(index).chain(definitions(index)).collect();
    headings.retain(|heading| !heading.name.trim().is_empty());
    headings.sort_by_key(|heading| heading.whole.bytes().start);
    headings.truncate(MOST_SYMBOLS);
    within(index, usize::MAX, &mut headings.into_iter().peekable())
}

/// A step that has a name goes by that.
fn steps(index: &Index) -> impl Iterator<Item = Heading> {
    let Index { source, walk, .. } = index;
    let mut names = vec![None; walk.nests.len()];
    for site in walk.sites.iter().filter(|site| matches!(site.role, Role::Text)) {
        if let Some(nest) =
            site.slot.nest.filter(|_| site.slot.field.is_some_and(|field| ["name", "template"].contains(&field.name)))
        {
            names[nest].get_or_insert(site.span);
        }
    }
    walk.nests.iter().zip(names).filter_map(|(nest, own_name)| {
        let (form, span) = (nest.form?, nest.name?);
        let is_a_step = nest
            .stands_in
            .holds
            .leaves()
            .iter()
            .any(|leaf| matches!(leaf, Type::OneOf(family) if family.noun() == "step"));
        let kind = match form.name {
            "Neighborhood" => SymbolKind::NAMESPACE,
            "Room" => SymbolKind::STRUCT,
            _ => SymbolKind::METHOD,
        };
        let name = own_name.map_or_else(|| form.name.to_owned(), |text| unquoted(source, text));
        is_a_step.then(|| Heading {
            whole: nest.span,
            span,
            name,
            detail: own_name.map(|_| form.name.to_owned()),
            kind,
        })
    })
}

fn definitions(index: &Index) -> impl Iterator<Item = Heading> {
    let kinds = [
        (Sort::Template, SymbolKind::FUNCTION),
        (Sort::Pattern, SymbolKind::FUNCTION),
        (Sort::Table, SymbolKind::ARRAY),
        (Sort::Kind, SymbolKind::CLASS),
        (Sort::Style, SymbolKind::CLASS),
        (Sort::Floor, SymbolKind::FILE),
    ];
    index.mentions.iter().filter(|mention| mention.wanted.defines || mention.wanted.sort == Sort::Floor).filter_map(
        move |mention| {
            let (sort, kind) = kinds.into_iter().find(|(sort, _)| *sort == mention.wanted.sort)?;
            let nests = &index.walk.nests;
            let next = nests.get(nests.partition_point(|nest| nest.span < mention.span));
            let body = next
                .filter(|body| body.stands_in.key.is_some_and(|key| key.bytes().contains(&mention.span.bytes().start)));
            let whole = body.map_or(mention.span, |body| mention.span.to(body.span));
            Some(Heading { whole, span: mention.span, name: mention.name.clone(), detail: Some(sort.noun()), kind })
        },
    )
}

#[expect(deprecated, reason = "the protocol's type has a field of that name")]
fn within(
    index: &Index,
    end: usize,
    headings: &mut std::iter::Peekable<impl Iterator<Item = Heading>>,
) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    while let Some(Heading { whole, span, name, detail, kind }) =
        headings.next_if(|next| next.whole.bytes().start < end)
    {
        symbols.push(DocumentSymbol {
            name: plainly(&name),
            detail,
            kind,
            tags: None,
            deprecated: None,
            range: range(&index.source, whole),
            selection_range: range(&index.source, span),
            children: Some(within(index, whole.bytes().end, headings)).filter(|children| !children.is_empty()),
        });
    }
    symbols
}
