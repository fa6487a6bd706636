//! The files that belong with a document: those that it names, and those nearby that name it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mentions::{Index, Mention, mentions_in, unquoted};
use super::wanted::{Sort, Wanted};
use crate::campaign::Campaign;
use crate::catalog::Catalog;
use crate::data::{Addition, AdditionSort, CATALOG, Data, DataFile, LevelFile, merged};
use crate::desk::FileSort;
use crate::level::{PATTERNS, catalog_with};
use crate::schema::{Role, Slot};
use crate::source::Source;
use crate::syntax::{first_word, word_at};

/// Files that name a document are looked for so many folders above it, and one below each of those.
const FOLDERS_UP: usize = 2;
const MOST_ENTRIES_A_FOLDER: usize = 300;
const MOST_SUBFOLDERS: usize = 30;

/// A level, as its campaign has it if there is one.
#[derive(Clone)]
pub(super) struct Floor {
    pub file: LevelFile,
    pub depth: u32,
}

/// The level itself; a campaign's; or those that use a library or a catalog.
pub(super) fn floors_of(file: &DataFile, sort: FileSort, data: &Data) -> Vec<Floor> {
    let of_campaign = |file: &DataFile| {
        let campaign = Campaign::read(file, data).ok()?;
        Some(Vec::from_iter(campaign.floors_from(1).map(|(depth, file)| Floor { file: file.clone(), depth })))
    };
    let nearby =
        file.path().filter(|_| sort != FileSort::Campaign).map(|path| files_near(path, data)).unwrap_or_default();
    let opening_with = |word: &'static str| nearby.iter().filter(move |(_, first)| first == word).map(|(file, _)| file);
    let in_campaigns = opening_with("Campaign").filter_map(of_campaign).flatten();
    let alone = |file: &DataFile| Floor { file: file.clone().into(), depth: 1 };
    let identity = file.identity();
    let mut floors: Vec<Floor> = match sort {
        FileSort::Campaign => of_campaign(file).unwrap_or_default(),
        FileSort::Level => {
            in_campaigns.filter(|floor| floor.file.identity() == identity).chain([alone(file)]).collect()
        }
        FileSort::Library | FileSort::Catalog => {
            let name = identity.file_name().unwrap_or_default().to_string_lossy();
            let uses_it = |floor: &Floor| {
                let names_it = floor.file.read().decode().is_ok_and(|source| source.text().contains(&*name));
                let named = names_it.then(|| Index::new(floor.file.file.clone(), FileSort::Level, None)).flatten();
                let named =
                    named.map(|index| files_named(&index, data)).unwrap_or_default().into_iter().map(|(file, _)| file);
                named
                    .chain(floor.file.inherited.iter().map(|added| added.file.clone()))
                    .any(|used| used.identity() == identity)
            };
            in_campaigns.chain(opening_with("Level").map(alone)).filter(uses_it).collect()
        }
    };
    let mut seen = BTreeSet::new();
    floors.retain(|floor| seen.insert(floor.file.identity()));
    floors
}

/// Each with its first word, the nearest first.
fn files_near(path: &Path, data: &Data) -> Vec<(DataFile, String)> {
    let entries = |folder: &Path| {
        let found = folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES_A_FOLDER);
        let mut paths: Vec<PathBuf> = found.map(|entry| entry.path()).collect();
        paths.retain(|path| !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')));
        paths.sort();
        paths
    };
    let mut paths = Vec::new();
    for folder in path.ancestors().skip(1).take(FOLDERS_UP + 1) {
        let own = entries(folder);
        let below = own.iter().filter(|inner| inner.is_dir() && !path.starts_with(inner)).take(MOST_SUBFOLDERS);
        let below: Vec<PathBuf> = below.flat_map(|inner| entries(inner)).collect();
        paths.extend(own.into_iter().chain(below));
    }
    paths.extend(data.unsaved_paths().filter(|path| !path.exists()).map(Path::to_owned));
    let files = paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
    // A pipe would never answer.
    let files = files.filter(|path| path.is_file() || !path.exists()).map(|path| data.at(path));
    let with_its_word = |file: DataFile| {
        let source = file.read().decode().ok()?;
        Some((file, word_at(&source, first_word(&source)?).to_owned()))
    };
    files.filter_map(with_its_word).collect()
}

/// The file that a mention of one stands for.
pub(super) fn file_meant(mention: &Mention, by: &DataFile, data: &Data) -> Option<DataFile> {
    let file = if mention.wanted.sort == Sort::Floor {
        data.locate_floor(by, &mention.name)?
    } else if mention.wanted.sort == Sort::Library {
        data.locate_included(by, &mention.name)
    } else {
        data.beside(by, &mention.name)
    };
    (mention.wanted.sort.is_a_file() && file.exists()).then_some(file)
}

fn files_named(index: &Index, data: &Data) -> Vec<(DataFile, Sort)> {
    let named = index.mentions.iter().filter(|mention| mention.wanted.sort.is_a_file() && !mention.name.is_empty());
    named.filter_map(|mention| Some((file_meant(mention, &index.file, data)?, mention.wanted.sort))).collect()
}

pub(super) struct Project {
    /// The document first.
    pub indexes: Vec<Index>,
    pub floors: Vec<Floor>,
    pub data: Data,
    pub additions: Vec<Addition>,
}

impl Project {
    pub fn new(file: DataFile, sort: FileSort, cursor: Option<usize>, data: Data) -> Option<Self> {
        let floors = floors_of(&file, sort, &data);
        let own = (sort == FileSort::Catalog).then(|| Addition {
            sort: AdditionSort::Catalog,
            file: file.clone(),
            is_borrowed: false,
        });
        let additions = floors.iter().flat_map(|floor| floor.file.inherited.iter().cloned()).chain(own).collect();
        let mut project = Self { indexes: vec![Index::new(file, sort, cursor)?], floors, data, additions };
        project.add_what_is_named(0);
        project.add_floors(project.floors.clone());
        Some(project)
    }

    /// With all that they use.
    pub fn add_floors(&mut self, floors: Vec<Floor>) {
        for floor in floors {
            if self.add(floor.file.file.clone(), FileSort::Level) {
                self.add_what_is_named(self.indexes.len() - 1);
            }
            if self.floors.iter().all(|known| known.file != floor.file) {
                self.floors.push(floor);
            }
        }
        if self.indexes.iter().any(|index| index.source.text().contains("Cycles")) {
            self.add(self.data.locate_included(&self.indexes[0].file, PATTERNS), FileSort::Library);
        }
        self.additions = merged(std::mem::take(&mut self.additions));
        let catalogs =
            self.additions.iter().filter(|added| added.sort == AdditionSort::Catalog).map(|added| added.file.clone());
        for file in catalogs.chain([self.data.own(CATALOG)]).collect::<Vec<_>>() {
            self.add(file, FileSort::Catalog);
        }
        self.link();
    }

    /// Whether the file is new to the project, and could be read.
    fn add(&mut self, file: DataFile, sort: FileSort) -> bool {
        if self.indexes.iter().any(|known| known.file.identity() == file.identity()) {
            return false;
        }
        let Some(index) = Index::new(file, sort, None) else { return false };
        self.indexes.push(index);
        true
    }

    fn add_what_is_named(&mut self, index: usize) {
        for (file, sort) in files_named(&self.indexes[index], &self.data) {
            if sort == Sort::Catalog {
                self.additions.push(Addition { sort: AdditionSort::Catalog, file, is_borrowed: false });
            } else if sort == Sort::Art {
                self.additions.push(Addition { sort: AdditionSort::Art, file, is_borrowed: false });
            } else if sort == Sort::Library {
                self.add(file, FileSort::Library);
            }
        }
    }

    /// What one file can't tell: which sort of name an argument is, and whether a path starts with a neighborhood.
    fn link(&mut self) {
        let arguments: Vec<(String, Wanted)> = self.indexes.iter().flat_map(Index::arguments).collect();
        let neighborhoods: Vec<String> =
            self.definitions(Sort::Neighborhood).map(|(_, mention)| mention.name.clone()).collect();
        for Index { source, walk, mentions, .. } in &mut self.indexes {
            for site in walk.sites.iter().filter(|site| matches!(site.role, Role::Text)) {
                let given =
                    given_for(site.slot, source, &arguments).map(|wanted| mentions_in(source, site.span, wanted));
                let is_new = |mention: &Mention| mentions.iter().all(|known| known.span != mention.span);
                mentions.extend(given.into_iter().flatten().filter(is_new).collect::<Vec<_>>());
            }
            for mention in
                mentions.iter_mut().filter(|mention| source.text()[mention.span.bytes().end..].starts_with('/'))
            {
                if mention.wanted.sort == Sort::Room && neighborhoods.contains(&mention.name) {
                    mention.wanted = Wanted::of(Sort::Neighborhood);
                }
            }
        }
    }

    pub fn own(&self) -> &Index {
        &self.indexes[0]
    }

    /// What is wanted at a place of the document.
    pub fn wanted_at(&self, slot: Slot) -> Option<Wanted> {
        let arguments: Vec<(String, Wanted)> = self.indexes.iter().flat_map(Index::arguments).collect();
        Wanted::at(slot, &self.own().walk).or_else(|| given_for(slot, &self.own().source, &arguments))
    }

    pub fn mentions(&self) -> impl Iterator<Item = (&Index, &Mention)> {
        self.indexes.iter().flat_map(|index| index.mentions.iter().map(move |mention| (index, mention)))
    }

    pub fn definitions(&self, sort: Sort) -> impl Iterator<Item = (&Index, &Mention)> {
        self.mentions().filter(move |(_, mention)| {
            mention.wanted.defines && mention.wanted.sort == sort && !mention.name.is_empty()
        })
    }

    /// Without the additions, while one of them has a mistake.
    pub fn catalog(&self) -> Option<Arc<Catalog>> {
        let art: Vec<Addition> =
            self.additions.iter().filter(|added| added.sort == AdditionSort::Art).cloned().collect();
        let with = |additions: &[Addition], data| catalog_with(additions, data).ok();
        with(&self.additions, &self.data)
            .or_else(|| with(&art, &self.data))
            .or_else(|| catalog_with(&art, &Data::default()).ok())
    }
}

/// For a text in a `with`: what its `Arg` stands for.
fn given_for(slot: Slot, source: &Source, arguments: &[(String, Wanted)]) -> Option<Wanted> {
    let key = unquoted(source, slot.key.filter(|_| slot.field.is_some_and(|field| field.name == "with"))?);
    arguments.iter().find(|(name, _)| *name == key).map(|&(_, wanted)| wanted)
}
