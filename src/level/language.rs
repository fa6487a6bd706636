//! From files to a [`Level`], in the built-in language or in one that a program has added to.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::additions::{catalog_with, check_the_art, extended, named_additions};
use super::custom::{CustomStep, StepError, StepSite};
use super::plan::Plan;
use super::reader::definitions::Library;
use super::reader::file::{LEVEL_FILE, LIBRARY_FILE, included, read_plan};
use super::reader::steps::own_form;
use super::{flow, streams};
use crate::catalog::Catalog;
use crate::data::{Addition, CATALOG, Data, DataFile, LevelFile, built_in_libraries, merged};
use crate::schema::{Name, OwnForm};
use crate::source::{Contents, Mistake, Report, listed};
use crate::syntax::{first_word, word_at};

pub(crate) const PATTERNS: &str = "shared/cycles.ron";

/// The level language, with any steps that a program has written in Rust.
///
/// ```
/// use dotdelve::{BuildStepper, Cell, Language};
///
/// let language = Language::new().with_step("Gallery", &["length"], |site| {
///     let length = site.number("length")? as i32;
///     site.add_room((0..length).map(|x| Cell::new(x, 0)))?;
///     Ok(format!("a gallery of {length} cells"))
/// });
/// let level = language.parse("long.ron", r#"Level(name: "Long", steps: [Gallery(length: 12)])"#)?;
/// let mut stepper = BuildStepper::new(&level, 1);
/// assert_eq!(stepper.finish()?.rooms().next().map(|(_, room)| room.cells().len()), Some(12));
/// # Ok::<(), dotdelve::Report>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub(super) steps: Vec<CustomStep>,
}

/// One attempt to read a level, and the files that it rests on.
pub(crate) struct LevelReading {
    pub level: Result<Level, Report>,
    pub sources: Sources,
    /// What each of their `files` held.
    pub contents: Vec<Contents>,
}

/// The files that a level names, as far as it could be read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    pub additions: Vec<Addition>,
    /// Kept as names, since a file that appears beside the level takes over from a built-in one.
    pub included: Vec<String>,
}

impl Sources {
    /// The level, the catalog, and then these.
    pub fn files(&self, level: &DataFile, data: &Data) -> Vec<DataFile> {
        let added = self.additions.iter().map(|addition| addition.file.clone());
        let included = self.included.iter().map(|name| data.locate_included(level, name));
        [level.clone(), data.own(CATALOG)].into_iter().chain(added).chain(included).collect()
    }
}

/// What a level adds, leaving its mistakes for when it is read.
pub(crate) fn additions_in(level: &DataFile, data: &Data) -> Vec<Addition> {
    let Ok(source) = level.read().decode() else { return Vec::new() };
    let root = LEVEL_FILE.analyse(&source, &[]).root;
    let Some(call) = root.call() else { return Vec::new() };
    named_additions(call, level, data, &mut Vec::new()).into_iter().map(|named| named.addition).collect()
}

impl Language {
    /// The language as `dotdelve` itself reads it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a step that level files can use like any other. It outranks an earlier or built-in step of that name.
    ///
    /// Each of `fields` takes a number, a range or text; one that ends in `?` may be left out. The text of a
    /// field called `name` names the first room that the step adds. `run` tells in a few words what it did.
    /// For a seed to give the same dungeon every time, it must take all its chances from [`StepSite::roll`].
    #[must_use]
    pub fn with_step(
        mut self,
        name: &'static str,
        fields: &'static [&'static str],
        run: impl Fn(&mut StepSite) -> Result<String, StepError> + Send + Sync + 'static,
    ) -> Self {
        self.steps.insert(0, CustomStep { name, fields, run: Arc::new(run) });
        self
    }

    /// Reads a level file, in UTF-8 or UTF-16, against the built-in catalog.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Level, Report> {
        self.load(&DataFile::OnDisk(path.as_ref().to_owned()).into(), &Data::default()).level
    }

    /// Reads a level from text. Errors call it `file_name`. It can include only the built-in libraries.
    pub fn parse(&self, file_name: &str, text: &str) -> Result<Level, Report> {
        self.load(&DataFile::InMemory(Contents::new(file_name, text)).into(), &Data::default()).level
    }

    pub(crate) fn load(&self, file: &LevelFile, data: &Data) -> LevelReading {
        let (mut sources, mut contents) = (Sources::default(), vec![file.read(), data.read(CATALOG)]);
        let level = self.level(file, data, &mut sources, &mut contents);
        LevelReading { level, sources, contents }
    }

    /// `contents` starts with the level and the catalog. It and `sources` get each further file, even if reading fails.
    fn level(
        &self,
        file: &LevelFile,
        data: &Data,
        sources: &mut Sources,
        contents: &mut Vec<Contents>,
    ) -> Result<Level, Report> {
        let mut source = contents[0].decode()?;
        if let Some(span) = first_word(&source).filter(|&span| word_at(&source, span) == "Library") {
            let mistake = Mistake::new(span, "this is a library, not a level")
                .help("name it in a level's `include: [\"…\"]`, and check that level");
            return Err(Report::errors(&source, vec![mistake]));
        }
        let own_forms: Vec<OwnForm> = self.steps.iter().map(own_form).collect();
        let mut level = LEVEL_FILE.analyse(&source, &own_forms);
        let mut mistakes = std::mem::take(&mut level.mistakes);

        let own = level.root.call().map(|call| named_additions(call, file, data, &mut mistakes)).unwrap_or_default();
        let own_contents: Vec<Contents> = own.iter().map(|named| named.read(&mut mistakes)).collect();
        sources.additions = merged(file.inherited.iter().chain(own.iter().map(|named| &named.addition)).cloned());
        for addition in &sources.additions {
            let read_already = own.iter().position(|named| named.addition.file == addition.file);
            contents.push(read_already.map_or_else(|| addition.file.read(), |index| own_contents[index].clone()));
        }
        if own_contents.iter().any(|read| read.bytes().is_err()) {
            return Err(Report::errors(&source, mistakes));
        }
        let catalog = extended(&contents[1], &sources.additions, &contents[2..])?;
        let (mut libraries, mut has_all_libraries) = (Vec::new(), true);
        let mut names = VecDeque::from(included(&level.root, &mut mistakes));
        let mut has_patterns = names.iter().any(|name| name.text == PATTERNS);
        // The built-in patterns come last, if any file has a use for them.
        while let Some(name) = names.pop_front().or_else(|| {
            let mut roots = libraries.iter().map(|library: &Library| &library.root).chain([&level.root]);
            let is_due = !std::mem::replace(&mut has_patterns, true) && roots.any(|root| root.mentions("Cycles"));
            is_due.then(|| Name { text: PATTERNS.to_owned(), span: level.root.span })
        }) {
            let library = data.locate_included(file, &name.text).read();
            sources.included.push(name.text.clone());
            contents.push(library.clone());
            match library.decode() {
                Ok(text) => {
                    source = source.followed_by(&text);
                    let mut library = LIBRARY_FILE.analyse(&source, &own_forms);
                    mistakes.append(&mut library.mistakes);
                    has_all_libraries &= library.is_whole();
                    libraries.push(Library {
                        root: library.root,
                        is_built_in: built_in_libraries().any(|own| own == name.text),
                    });
                }
                Err(report) => {
                    let built_in = listed(&built_in_libraries().map(|name| format!("`{name}`")).collect::<Vec<_>>());
                    let help =
                        format!("give its path from this file, with its ending; the built-in ones are {built_in}");
                    mistakes.push(Mistake::new(name.span, &report.mistakes()[0].title).help(help));
                    has_all_libraries = false;
                }
            }
        }
        // Without one of its libraries, every use of it would be blamed too.
        let plan = has_all_libraries
            .then(|| read_plan(&level, &libraries, &self.steps, &own_forms, &source, &catalog, &mut mistakes));
        let Some(mut plan) = plan.flatten() else { return Err(Report::errors(&source, mistakes)) };
        plan.territories = flow::check(&plan, &mut mistakes);
        if !mistakes.is_empty() {
            return Err(Report::errors(&source, mistakes));
        }
        plan.missing_sprites = check_the_art(&catalog, data, &mut plan.source)?;
        streams::assign(&mut plan);
        Ok(Level(Arc::new(plan)))
    }
}

/// A level file that has been read and checked. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<Plan>);

impl Level {
    /// Reads a level file, in UTF-8 or UTF-16, against the built-in catalog.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Report> {
        Language::new().read(path)
    }

    /// Reads a level from text. Errors call it `file_name`. It can include only the built-in libraries.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Report> {
        Language::new().parse(file_name, text)
    }

    /// The name that the file gives it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn load(file: &LevelFile, data: &Data) -> Result<Self, Report> {
        Language::new().load(file, data).level
    }

    /// The level's own, or what it inherits while it has a mistake.
    pub(crate) fn catalog_of(file: &LevelFile, data: &Data) -> Result<Arc<Catalog>, Report> {
        let own = Self::load(file, data).map(|level| level.plan().catalog.clone());
        own.or_else(|_| catalog_with(&file.inherited, data))
    }

    /// Whether both come from the same reading of a file.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0
    }
}
