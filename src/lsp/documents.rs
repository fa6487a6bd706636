//! The files that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ls_types::{TextDocumentContentChangeEvent, Uri};

use super::places::{offset, uri_of};
use crate::data::{Data, DataFile, real_path};
use crate::desk::FileSort;
use crate::source::Contents;

#[derive(Clone)]
pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    /// The real one. None for a buffer that was never saved.
    path: Option<PathBuf>,
    pub contents: Contents,
    /// None for another program's file. One of ours stays ours while it is being retyped.
    pub sort: Option<FileSort>,
}

impl Document {
    pub fn file(&self) -> DataFile {
        match &self.path {
            Some(path) => DataFile::Unsaved(path.clone(), self.contents.clone()),
            None => DataFile::InMemory(self.contents.clone()),
        }
    }

    fn take(&mut self, text: &str) {
        self.contents = Contents::new(self.contents.name(), text);
        self.sort = self.contents.decode().ok().and_then(|source| FileSort::of(&source)).or(self.sort);
    }
}

#[derive(Clone)]
pub(super) struct Documents {
    /// The one that changed last comes first.
    open: Vec<Document>,
    on_disk: Data,
}

impl Documents {
    pub fn new(on_disk: Data) -> Self {
        Self { open: Vec::new(), on_disk }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: &str) {
        let path = uri.to_file_path().filter(|_| uri.scheme().as_str() == "file").map(|path| real_path(&path));
        let name = path.as_ref().map_or_else(|| uri.as_str().to_owned(), |path| path.display().to_string());
        let mut document = Document { uri, version, path, contents: Contents::new(&name, ""), sort: None };
        document.take(text);
        self.close(&document.uri);
        self.open.insert(0, document);
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(mut document) = self.close(uri) else { return };
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            match range.zip(document.contents.decode().ok()) {
                Some((range, source)) => {
                    let (start, mut whole) = (offset(&source, range.start), source.text().to_owned());
                    whole.replace_range(start..offset(&source, range.end).max(start), &text.replace("\r\n", "\n"));
                    document.take(&whole.replace('\n', source.line_end));
                }
                None => document.take(&text),
            }
        }
        self.open.insert(0, Document { version, ..document });
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Document> {
        Some(self.open.remove(self.open.iter().position(|document| document.uri == *uri)?))
    }

    pub fn ours(&self) -> impl Iterator<Item = (&Document, FileSort)> {
        self.open.iter().filter_map(|document| Some((document, document.sort?)))
    }

    pub fn get(&self, uri: &Uri) -> Option<(&Document, FileSort)> {
        self.ours().find(|(document, _)| document.uri == *uri)
    }

    /// As the editor spells it, if it has the file open.
    pub fn uri_of(&self, name: &str) -> Option<Uri> {
        let path = real_path(Path::new(name));
        let is_it = |document: &&Document| document.contents.name() == name || document.path.as_ref() == Some(&path);
        self.open.iter().find(is_it).map(|open| open.uri.clone()).or_else(|| uri_of(&path).filter(|_| path.is_file()))
    }

    pub fn unsaved(&self) -> BTreeMap<PathBuf, Contents> {
        self.open.iter().filter_map(|document| Some((document.path.clone()?, document.contents.clone()))).collect()
    }

    /// The disk, with these in the place of their files.
    pub fn data(&self) -> Data {
        self.on_disk.with_unsaved(self.unsaved())
    }
}
