//! Tells Dotdelve's files from each other, and from the RON of other programs.

use crate::campaign::CAMPAIGN_FILE;
use crate::catalog::CATALOG_FILE;
use crate::level::{LEVEL_FILE, LIBRARY_FILE};
use crate::schema::{FileKind, Type};
use crate::source::{Source, closest};
use crate::syntax::{parse_tree, word_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileSort {
    Level,
    Library,
    Campaign,
    Catalog,
}

impl FileSort {
    const ALL: [Self; 4] = [Self::Level, Self::Library, Self::Campaign, Self::Catalog];

    pub fn kind(self) -> &'static FileKind {
        match self {
            Self::Level => &LEVEL_FILE,
            Self::Library => &LIBRARY_FILE,
            Self::Campaign => &CAMPAIGN_FILE,
            Self::Catalog => &CATALOG_FILE,
        }
    }

    /// The fields that another game's file of that name would hardly have.
    fn hallmarks(self) -> &'static [&'static str] {
        match self {
            Self::Level => &["steps"],
            Self::Library => &["templates", "tables", "patterns"],
            Self::Campaign => &["floors", "forever"],
            Self::Catalog => &["monsters", "decor", "loot", "terrain", "gifts"],
        }
    }

    /// Other games have a `Level(…)` too, so its fields must bear that out. It may be half written.
    pub fn of(source: &Source) -> Option<Self> {
        let root = parse_tree(source, "file").root;
        let labels: Vec<&str> =
            root.group()?.items.iter().take(50).filter_map(|item| Some(word_at(source, item.label?))).collect();
        Self::ALL.into_iter().find(|sort| {
            let Type::Tuple(form) = sort.kind().root else { return false };
            let fields = || form.fields.iter().map(|field| field.name);
            let strange = labels.iter().filter(|label| closest(label, fields()).is_none()).count();
            let has_a_hallmark = labels.iter().any(|label| sort.hallmarks().contains(label));
            match root.name(source) {
                Some(name) => {
                    name.eq_ignore_ascii_case(form.name)
                        && (strange == 0 || has_a_hallmark && 2 * strange < labels.len())
                }
                None => has_a_hallmark && strange == 0,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Contents;

    #[test]
    fn a_file_is_ours_by_its_name_and_its_fields() {
        for (text, sort) in [
            ("Level(", Some(FileSort::Level)),
            ("// c\nLevel(name: \"a\", stpes: [", Some(FileSort::Level)),
            ("Level(name: \"a\", colour: 3, steps: [])", Some(FileSort::Level)),
            ("(name: \"a\", floors: [])", Some(FileSort::Campaign)),
            ("Catalog(props: [])", Some(FileSort::Catalog)),
            ("Level(name: \"a\", gravity: 9, tiles: [])", None),
            ("Library(books: [])", None),
            ("(name: \"a\")", None),
            ("Workflow(steps: [])", None),
            ("", None),
        ] {
            assert_eq!(FileSort::of(&Contents::new("a.ron", text).decode().unwrap()), sort, "{text}");
        }
    }
}
