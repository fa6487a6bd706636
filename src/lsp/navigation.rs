//! Going to where a name is given, and to where it is used.

use etcetera::BaseStrategy;
use ls_types::{Location, Range, Uri};

use super::documents::Documents;
use super::mentions::Mention;
use super::places::{location, uri_of};
use super::project::{Project, file_meant};
use super::wanted::Sort;
use crate::data::{AdditionSort, DataFile, embedded_files, write_whole};
use crate::source::Span;

pub(super) fn definitions(project: &Project, at: usize, documents: &Documents) -> Vec<Location> {
    let Some(mention) = project.own().mention_at(at) else { return Vec::new() };
    let sort = mention.wanted.sort;
    if let Some(file) = file_meant(mention, &project.own().file, &project.data) {
        return Vec::from_iter(uri_to_show(&file, documents).map(|uri| Location::new(uri, Range::default())));
    } else if sort == Sort::Sprite {
        return Vec::from_iter(sprite(project, mention, documents));
    }
    let mut given = project.definitions(sort).filter(|(_, given)| given.names(sort, &mention.name)).peekable();
    // The first file that gives it outranks the rest.
    let Some(&(first, _)) = given.peek() else { return Vec::new() };
    let (uri, given) =
        (uri_to_show(&first.file, documents), given.take_while(|(index, _)| std::ptr::eq(*index, first)));
    given.filter_map(|(index, given)| Some(location(uri.clone()?, &index.source, given.span))).collect()
}

/// Those in the designer's own files.
pub(super) fn references(project: &Project, at: usize, with_definitions: bool, documents: &Documents) -> Vec<Location> {
    let Some(meant) = project.own().mention_at(at) else { return Vec::new() };
    let same = project.mentions().filter(|(_, mention)| mention.names(meant.wanted.sort, &meant.name));
    let wanted = same.filter(|(_, mention)| with_definitions || !mention.wanted.defines);
    wanted
        .filter_map(|(index, mention)| {
            Some(location(documents.uri_of(&index.file.name())?, &index.source, mention.span))
        })
        .collect()
}

fn sprite(project: &Project, mention: &Mention, documents: &Documents) -> Option<Location> {
    let added =
        project.additions.iter().rev().filter(|added| added.sort == AdditionSort::Art).map(|added| added.file.clone());
    let own =
        embedded_files().filter(|(path, _)| path.starts_with("assets/art/")).map(|(path, _)| project.data.own(&path));
    added.chain(own).find_map(|file| {
        if file.identity().file_name().is_some_and(|name| *name == *format!("{}.png", mention.name)) {
            return Some(Location::new(uri_to_show(&file, documents)?, Range::default()));
        }
        let source = file.read().decode().ok()?;
        let is_its_heading =
            |&line: &Span| source.slice(line).strip_prefix('=').is_some_and(|name| name.trim() == mention.name);
        let heading = (1..=source.row_count()).map(|row| source.line_span(row)).find(is_its_heading)?;
        Some(location(uri_to_show(&file, documents)?, &source, heading))
    })
}

/// An editor can open only what is on the disk, so a built-in file is copied to the cache folder.
fn uri_to_show(file: &DataFile, documents: &Documents) -> Option<Uri> {
    let (name, contents) = (file.name(), file.read());
    if file.path().is_some() || embedded_files().all(|(path, _)| path != name) {
        return documents.uri_of(&name);
    }
    let cache = etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir();
    let (copy, bytes) = (cache.join("dotdelve").join("built-in").join(name), contents.bytes().ok()?);
    if std::fs::read(&copy).ok().as_deref() != Some(bytes) {
        std::fs::create_dir_all(copy.parent()?).and_then(|()| write_whole(&copy, bytes)).ok()?;
    }
    uri_of(&copy)
}
