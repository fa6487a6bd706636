//! The catalogs, art and sounds that a level or a campaign adds to what is built in.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use super::file::DataFile;
use super::finding::Data;
use crate::source::Contents;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AdditionSort {
    Catalog,
    Art,
    Sounds,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Addition {
    pub sort: AdditionSort,
    pub file: DataFile,
    /// Only another floor names it. Dot may carry its kinds here, but it replaces nothing.
    pub is_borrowed: bool,
}

/// An addition as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Added {
    pub contents: Contents,
    pub is_borrowed: bool,
}

/// Each file once, where it is first named, so that all the floors of a campaign have their kinds in one order.
pub(crate) fn merged(additions: impl IntoIterator<Item = Addition>) -> Vec<Addition> {
    let all: Vec<_> = additions.into_iter().map(|each| ((each.sort, each.file.identity()), each)).collect();
    let named: BTreeSet<_> = all.iter().filter(|(_, each)| !each.is_borrowed).map(|(key, _)| key.clone()).collect();
    let mut seen = BTreeSet::new();
    let firsts = all.into_iter().filter(|(key, _)| seen.insert(key.clone()));
    firsts.map(|(key, first)| Addition { is_borrowed: !named.contains(&key), ..first }).collect()
}

/// A level's file, and what its campaign adds to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LevelFile {
    pub file: DataFile,
    pub inherited: Arc<[Addition]>,
}

impl LevelFile {
    /// With the unsaved files that `data` has.
    pub fn as_in(&self, data: &Data) -> Self {
        let anew = |file: &DataFile| file.path().map_or_else(|| file.clone(), |path| data.at(path));
        let inherited =
            self.inherited.iter().map(|added| Addition { file: anew(&added.file), ..added.clone() }).collect();
        Self { file: anew(&self.file), inherited }
    }
}

impl From<DataFile> for LevelFile {
    fn from(file: DataFile) -> Self {
        Self { file, inherited: Arc::default() }
    }
}

impl Deref for LevelFile {
    type Target = DataFile;

    fn deref(&self) -> &DataFile {
        &self.file
    }
}
