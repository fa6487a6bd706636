//! Finds mistakes, and then proves and surveys, each on a thread of its own, so that neither waits for a slow build.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use ls_types::Uri;

use super::diagnostics::{Placer, Problem};
use super::documents::{Document, Documents};
use super::project::{Floor, floors_of};
use crate::building::{BuildStepper, Demand, Interest};
use crate::campaign::Campaign;
use crate::catalog::Catalog;
use crate::data::{Addition, AdditionSort, CATALOG, Data, DataFile, LevelFile, merged};
use crate::desk::FileSort;
use crate::level::{Language, Level, additions_in, catalog_with, check_the_art};
use crate::source::{Contents, Report, grouped};
use crate::survey::{Reporting, SEEDS, Tally};

/// The first seed is proved at once, and the rest when typing has paused for so long.
const PAUSE: Duration = Duration::from_millis(250);
const BETWEEN_REPORTS: Duration = Duration::from_secs(1);

/// All that is known to be wrong with one version of a document.
#[derive(Clone)]
pub(super) struct Judgement {
    pub uri: Uri,
    pub version: i32,
    pub problems: Vec<Problem>,
    /// Of a level that could be read.
    pub verdict: Option<String>,
    pub demand: Demand,
}

struct Reading {
    documents: Documents,
    demand: Demand,
}

/// A level that has no mistake but what a build may find.
struct Case {
    document: Document,
    level: Level,
    depth: u32,
    /// All that it was read from.
    contents: Vec<Contents>,
}

pub(super) struct Judge {
    readings: Sender<Reading>,
    interest: Interest,
}

impl Judge {
    pub fn start(tell: impl Fn(Judgement) + Clone + Send + 'static) -> Self {
        let ((readings, to_read), (cases, to_prove)) = (channel::<Reading>(), channel());
        let tell_too = tell.clone();
        thread::spawn(move || {
            latest(&to_read).for_each(|reading| _ = cases.send((read_all(&reading, &tell), reading)))
        });
        thread::spawn(move || {
            let mut finished = HashMap::new();
            latest(&to_prove).for_each(|(cases, reading)| prove_all(cases, &reading, &mut finished, &tell_too));
        });
        Self { readings, interest: Interest::default() }
    }

    /// Any file may bear on any other, so all are judged again. Work on the last version stops.
    pub fn review(&mut self, documents: &Documents) {
        self.interest = Interest::default();
        _ = self.readings.send(Reading { documents: documents.clone(), demand: self.interest.demand() });
    }
}

/// Skips what is out of date before it is begun.
fn latest<T>(jobs: &Receiver<T>) -> impl Iterator<Item = T> {
    jobs.iter().map(|job| jobs.try_iter().last().unwrap_or(job))
}

fn read_all(Reading { documents, demand }: &Reading, tell: &impl Fn(Judgement)) -> Vec<Case> {
    let (data, mut cases) = (documents.data(), Vec::new());
    for (document, sort) in documents.ours().take_while(|_| demand.lasts()) {
        let (file, floors) = (document.file(), floors_of(&document.file(), sort, &data));
        let reports: Vec<Report> = match (sort, floors.first()) {
            (FileSort::Level, Some(Floor { file, depth })) => {
                let reading = Language::new().load(&file.as_in(&data), &data);
                let case =
                    |level| Case { document: document.clone(), level, depth: *depth, contents: reading.contents };
                Vec::from_iter(reading.level.map(|level| cases.push(case(level))).err())
            }
            (FileSort::Campaign, _) => match Campaign::read(&file, &data) {
                Ok(campaign) => campaign.levels().iter().filter_map(|level| Level::load(level, &data).err()).collect(),
                Err(report) => vec![report],
            },
            (FileSort::Catalog, _) => Vec::from_iter(read_catalog(&file, floors.first(), &data)),
            (FileSort::Library | FileSort::Level, _) => read_library(&file, &floors, &data),
        };
        let (placer, mut problems) = (Placer { document, sort, documents }, Vec::<Problem>::new());
        for problem in reports.iter().flat_map(|report| placer.problems(report, None)) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        tell(Judgement {
            uri: document.uri.clone(),
            version: document.version,
            problems,
            verdict: None,
            demand: demand.clone(),
        });
    }
    cases
}

/// Through each level that uses it. Alone, it may name what only those have, so just its form is checked.
fn read_library(file: &DataFile, floors: &[Floor], data: &Data) -> Vec<Report> {
    let form = FileSort::Library.kind().read(&file.read(), |_, _| Some(())).err();
    let of_users = floors
        .iter()
        .filter_map(|floor| Level::load(&floor.file, data).err())
        .filter(|report| report.source().is_some());
    form.into_iter().chain(of_users).collect()
}

/// Its mistakes, or else its warnings.
fn read_catalog(file: &DataFile, floor: Option<&Floor>, data: &Data) -> Option<Report> {
    if file.identity().ends_with(CATALOG) && floor.is_none() {
        return Catalog::parse(&file.read()).err();
    }
    let of_the_floor = |LevelFile { file, inherited }: &LevelFile| {
        Vec::from_iter(inherited.iter().cloned().chain(additions_in(file, data)))
    };
    let own = Addition { sort: AdditionSort::Catalog, file: file.clone(), is_borrowed: false };
    let additions = merged(floor.map(|floor| of_the_floor(&floor.file)).unwrap_or_default().into_iter().chain([own]));
    let warnings = || {
        let (catalog, mut source) = (catalog_with(&additions, data)?, file.read().decode()?);
        // With no level, nothing says which art it goes with.
        let missing = if floor.is_some() { check_the_art(&catalog, data, &mut source)? } else { Vec::new() };
        Ok((!missing.is_empty()).then(|| Report::warnings(&source, missing)))
    };
    warnings().unwrap_or_else(Some)
}

/// A survey of all the seeds. It is kept for as long as the level's files and its depth stay the same.
struct FinishedSurvey {
    contents: Vec<Contents>,
    depth: u32,
    tally: Tally,
}

fn prove_all(
    cases: Vec<Case>,
    Reading { documents, demand }: &Reading,
    finished: &mut HashMap<Uri, FinishedSurvey>,
    tell: &impl Fn(Judgement),
) {
    finished.retain(|uri, survey| {
        cases
            .iter()
            .any(|case| case.document.uri == *uri && case.contents == survey.contents && case.depth == survey.depth)
    });
    let report = |case: &Case, tally: &Tally| tell(judgement(case, tally, documents, demand));
    let build = |case: &Case, seed| BuildStepper::new(&case.level, seed).at_depth(case.depth).on_demand(demand.clone());
    let mut begun = Vec::new();
    for case in cases.into_iter().take_while(|_| demand.lasts()) {
        let tally = finished
            .get(&case.document.uri)
            .map_or_else(|| Tally::default().add(build(&case, 0)), |survey| survey.tally.clone());
        report(&case, &tally);
        if tally.tried() < SEEDS {
            begun.push((case, tally));
        }
    }
    let paused = Instant::now();
    while demand.lasts() && paused.elapsed() < PAUSE {
        thread::sleep(PAUSE / 25);
    }
    for (case, mut tally) in begun {
        let mut reporting = Reporting::every(BETWEEN_REPORTS);
        for seed in (1..SEEDS).take_while(|_| demand.lasts()) {
            tally = tally.add(build(&case, seed));
            if reporting.is_due_after(seed) {
                report(&case, &tally);
            }
        }
        if demand.lasts() {
            finished.insert(case.document.uri, FinishedSurvey { contents: case.contents, depth: case.depth, tally });
        }
    }
}

fn judgement(case: &Case, tally: &Tally, documents: &Documents, demand: &Demand) -> Judgement {
    let (document, tried) = (&case.document, grouped(tally.tried()));
    let placer = Placer { document, sort: FileSort::Level, documents };
    let problems = tally.failures.values().chain(tally.warnings.values()).flat_map(|trouble| {
        let share = format!("this happens on {} of the first {tried} seeds", grouped(trouble.count));
        placer.problems(&trouble.report, (tally.tried() > 1).then_some(&share))
    });
    let verdict =
        format!("Proved winnable on {} of the first {tried} seeds, at depth {}.", grouped(tally.passed), case.depth);
    Judgement {
        uri: document.uri.clone(),
        version: document.version,
        problems: problems.collect(),
        verdict: Some(verdict),
        demand: demand.clone(),
    }
}
