//! From files to a [`Level`], in the built-in language or in one that a program has added to.

use std::path::Path;
use std::sync::Arc;

use super::custom::{CustomStep, StepError, StepSite};
use super::plan::Plan;
use super::reader::file::{LEVEL_FILE, LIBRARY_FILE, included, read_plan};
use super::reader::steps::own_form;
use super::{flow, streams};
use crate::catalog::Catalog;
use crate::data::{CATALOG, Data, LevelFile, built_in_libraries};
use crate::level::reader::definitions::Library;
use crate::schema::{Name, OwnForm};
use crate::source::{Contents, Mistake, Report, listed};
use crate::syntax::{first_word, word_at};
use std::collections::VecDeque;

const PATTERNS: &str = "shared/cycles.ron";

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
    /// The level, the catalog, and then those of `included`.
    pub contents: Vec<Contents>,
    pub included: Vec<String>,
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
        self.load(&LevelFile::OnDisk(path.as_ref().to_owned()), &Data::default()).level
    }

    /// Reads a level from text. Errors call it `file_name`. It can include only the built-in libraries.
    pub fn parse(&self, file_name: &str, text: &str) -> Result<Level, Report> {
        self.load(&LevelFile::InMemory(Contents::new(file_name, text)), &Data::default()).level
    }

    pub(crate) fn load(&self, file: &LevelFile, data: &Data) -> LevelReading {
        let (own, catalog) = (file.read(), data.read(CATALOG));
        let (mut contents, mut included) = (vec![own.clone(), catalog.clone()], Vec::new());
        let level = self.level(&own, &catalog, |name| {
            let library = data.read_included(file, name);
            included.push(name.to_owned());
            contents.push(library.clone());
            library
        });
        LevelReading { level, contents, included }
    }

    fn level(
        &self,
        own: &Contents,
        catalog: &Contents,
        mut include: impl FnMut(&str) -> Contents,
    ) -> Result<Level, Report> {
        let catalog = Catalog::parse(catalog)?;
        let mut source = own.decode()?;
        if let Some(span) = first_word(&source).filter(|&span| word_at(&source, span) == "Library") {
            let mistake = Mistake::new(span, "this is a library, not a level")
                .help("name it in a level's `include: [\"…\"]`, and check that level");
            return Err(Report::errors(&source, vec![mistake]));
        }
        let own_forms: Vec<OwnForm> = self.steps.iter().map(own_form).collect();
        let mut level = LEVEL_FILE.analyse(&source, &own_forms);
        let mut mistakes = std::mem::take(&mut level.mistakes);

        let (mut libraries, mut has_all_libraries) = (Vec::new(), true);
        let mut names = VecDeque::from(included(&level.root, &mut mistakes));
        let mut has_patterns = names.iter().any(|name| name.text == PATTERNS);
        // The built-in patterns come last, if any file has a use for them.
        while let Some(name) = names.pop_front().or_else(|| {
            let mut roots = libraries.iter().map(|library: &Library| &library.root).chain([&level.root]);
            let is_due = !std::mem::replace(&mut has_patterns, true) && roots.any(|root| root.mentions("Cycles"));
            is_due.then(|| Name { text: PATTERNS.to_owned(), span: level.root.span })
        }) {
            match include(&name.text).decode() {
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

    /// Whether both come from the same reading of a file.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0
    }
}
