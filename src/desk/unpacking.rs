//! Writes out a pack, or what is built in, as files to edit.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use crate::campaign::Subject;
use crate::data::{Data, DataFile, Pack, embedded_files};
use crate::level::Language;
use crate::source::Report;

/// Parts of the game that come out as a `--data` folder has them, each with the start of its paths.
pub(crate) const DATA_NAMES: [(&str, &str); 5] = [
    ("catalog", "assets/catalog.ron"),
    ("art", "assets/art/"),
    ("sounds", "assets/sounds.ron"),
    ("music", "assets/music.ron"),
    ("data", ""),
];
const STARTER: &str = "assets/starter-pack/";

pub(crate) struct Files {
    /// The one to open first.
    pub main: String,
    pub by_path: BTreeMap<String, Arc<[u8]>>,
}

pub(crate) fn starter_pack() -> Files {
    let own = embedded_files().filter_map(|(path, bytes)| Some((path.strip_prefix(STARTER)?.to_owned(), bytes.into())));
    Files { main: "campaign.ron".to_owned(), by_path: own.collect() }
}

pub(crate) fn unpacked(name: &Path) -> Result<Files, Report> {
    if let Some((_, start)) = DATA_NAMES.iter().find(|(known, _)| name == Path::new(known) && !name.is_file()) {
        // The starter files and the font are read only from the binary, so a copy would have no effect.
        let is_meant =
            |path: &str| path.starts_with(start) && !path.starts_with("assets/starter") && !path.contains("/font/");
        let files = embedded_files().filter(|(path, _)| is_meant(path)).map(|(path, bytes)| (path, bytes.into()));
        return Ok(Files { main: (*start).to_owned(), by_path: files.collect() });
    }
    // A pack whose campaign has a mistake can still be taken out and mended.
    if Pack::is_at(name) {
        let pack = Pack::open(name)?;
        return Ok(Files { main: pack.main.clone(), by_path: pack.files.clone() });
    }
    let data = Data::default();
    let subject = Subject::find(Some(name), &data)?;
    if subject.file().path().is_some() {
        subject.file().read().bytes()?;
        return Err(Report::unplaced(format!("{} is neither a pack nor built in", name.display())));
    }
    built_in_copy(&subject, &data)
}

/// The campaign lies beside its levels and names them as files, so that an edit of the copy is what is played.
pub(super) fn built_in_copy(subject: &Subject, data: &Data) -> Result<Files, Report> {
    let short = |file: &DataFile| file.name().split_once('/').map_or_else(|| file.name(), |(_, rest)| rest.to_owned());
    let (mut by_path, mut text) = (BTreeMap::new(), subject.file().read().decode()?.text().to_owned());
    for level in subject.levels() {
        let libraries = Language::new().load(level, data).sources.included;
        for file in libraries.iter().map(|name| data.locate_included(level, name)).chain([level.file.clone()]) {
            by_path.insert(short(&file), file.read().bytes()?.into());
        }
        if matches!(subject, Subject::Campaign { .. }) {
            let path = short(level);
            text = text.replace(&format!("\"{}\"", path.trim_end_matches(".ron")), &format!("\"{path}\""));
        }
    }
    by_path.insert(short(subject.file()), text.as_bytes().into());
    Ok(Files { main: short(subject.file()), by_path })
}

impl Files {
    /// Writes none if any is there already, or if a link in the folder would lead one out of it.
    pub fn write_into(&self, folder: &Path) -> Result<(), String> {
        for path in self.by_path.keys().map(Path::new) {
            for part in path.ancestors().filter(|part| !part.as_os_str().is_empty()) {
                let place = folder.join(part);
                if place.symlink_metadata().is_ok_and(|there| part == path || !there.is_dir()) {
                    return Err(format!(
                        "{} already exists, so nothing was written: choose another folder",
                        place.display()
                    ));
                }
            }
        }
        for (path, bytes) in &self.by_path {
            let path = folder.join(path);
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                File::create_new(&path)?.write_all(bytes)
            };
            write().map_err(|error| format!("can't write {}: {error}", path.display()))?;
        }
        Ok(())
    }
}
