//! Renames a room, a lock, a template, a kind or the like, in every file that has it.

use ls_types::{TextEdit, WorkspaceEdit};

use super::documents::Documents;
use super::mentions::{Index, Mention};
use super::places::range;
use super::project::{Project, floors_of};
use super::wanted::Sort;
use crate::desk::FileSort;
use crate::level::Level;
use crate::source::Contents;

/// The name at the cursor, if it is the designer's to change.
pub(super) fn renamable(project: &Project, at: usize) -> Result<&Mention, String> {
    let mention = project.own().mention_at(at).filter(|mention| !mention.name.is_empty());
    let mention @ Mention { wanted, name, .. } = mention.ok_or("there is no name here to rename")?;
    let (sort, noun) = (wanted.sort, wanted.sort.noun());
    if sort.is_a_file() || matches!(sort, Sort::Sprite | Sort::Theme | Sort::Figure) {
        return Err(format!("this {noun} is named outside the level's files, so it can't be renamed from here"));
    }
    let givers = || project.definitions(sort).filter(|(_, given)| given.names(sort, name)).map(|(index, _)| index);
    // A template's rooms and locks are its own, but a second table or kind of one name takes the place of the first.
    let is_shared =
        matches!(sort, Sort::Template | Sort::Table | Sort::Pattern | Sort::Kind | Sort::Style | Sort::Argument);
    if is_shared && givers().any(|index| !is_editable(project, index)) {
        Err(format!("the {noun} `{name}` is built in, or takes the place of one that is"))
    } else if !givers().any(|index| is_editable(project, index)) {
        Err(format!("none of your files gives the {noun} `{name}` its name"))
    } else {
        Ok(mention)
    }
}

fn is_editable(project: &Project, index: &Index) -> bool {
    index.file.path().is_some() || std::ptr::eq(index, project.own())
}

pub(super) fn rename(
    mut project: Project,
    at: usize,
    new_name: &str,
    documents: &Documents,
) -> Result<WorkspaceEdit, String> {
    let Mention { wanted, name, .. } = renamable(&project, at)?.clone();
    let sort = wanted.sort;
    let is_odd = |letter: char| letter.is_control() || "\"\\/();,".contains(letter);
    if new_name.is_empty() || new_name.trim() != new_name || new_name.contains(is_odd) {
        return Err("a name can't be empty, start or end with a space, or hold \" \\ / ( ) ; or ,".to_owned());
    }
    // Other levels may use a library or a catalog that has the name.
    let shared =
        project.indexes[1..].iter().filter(|index| index.mentions.iter().any(|mention| mention.names(sort, &name)));
    let users =
        shared.filter(|index| index.file.path().is_some()).flat_map(|index| match FileSort::of(&index.source) {
            Some(sort @ (FileSort::Library | FileSort::Catalog)) => floors_of(&index.file, sort, &project.data),
            Some(FileSort::Level | FileSort::Campaign) | None => Vec::new(),
        });
    project.add_floors(users.collect());

    let is_local = matches!(sort, Sort::Room | Sort::Lock | Sort::Signal);
    let is_taken = |(index, given): (&Index, &Mention)| {
        given.names(sort, new_name) && !given.names(sort, &name) && (!is_local || is_editable(&project, index))
    };
    if project.definitions(sort).any(is_taken) {
        return Err(format!("there is already a {} called `{new_name}`", sort.noun()));
    }
    let (mut changes, mut renamed) = (Vec::new(), documents.unsaved());
    for index in project.indexes.iter().filter(|index| is_editable(&project, index)) {
        let mut spans: Vec<_> =
            index.mentions.iter().filter(|mention| mention.names(sort, &name)).map(|mention| mention.span).collect();
        spans.sort_unstable();
        let Some(uri) = documents.uri_of(&index.file.name()).filter(|_| !spans.is_empty()) else { continue };
        let mut text = index.source.text().to_owned();
        spans.iter().rev().for_each(|span| text.replace_range(span.bytes(), new_name));
        renamed.insert(index.file.identity(), Contents::new(&index.file.name(), text));
        let edit = |span| TextEdit { range: range(&index.source, span), new_text: new_name.to_owned() };
        changes.push((uri, spans.into_iter().map(edit).collect()));
    }
    let after = project.data.with_unsaved(renamed);
    for floor in project.floors.iter().filter(|floor| Level::load(&floor.file, &project.data).is_ok()) {
        if let Err(report) = Level::load(&floor.file.as_in(&after), &after) {
            return Err(format!("that would break {}: {}", floor.file.name(), report.mistakes()[0].title));
        }
    }
    Ok(WorkspaceEdit::new(changes.into_iter().collect()))
}
