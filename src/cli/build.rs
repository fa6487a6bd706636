//! `dotdelve build`.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::arguments::{BuildArguments, DungeonFormat, count};
use super::output::{Destination, plain_text};
use super::stop::Stop;
use crate::building::{BuildStepper, Cause};
use crate::campaign::Subject;
use crate::data::{Data, Pack};
use crate::export::{ContactSheet, Format, Framing, MOST_ON_A_SHEET, gif, map_legend, png, save, text_map, write_json};
use crate::level::Level;
use crate::proof::solve;
use crate::random::fresh_seed;
use crate::source::{Contents, Report, counted, plainly};
use crate::sprites::Art;
use crate::syntax::{first_word, word_at};

const TWO_FILES: &str = "a Tiled map has its tiles in a second file: give `--output FILE.tmj`";

pub(super) fn run(arguments: &BuildArguments, data: &Data) -> Result<(), Stop> {
    let seeds = arguments.seeds.clone().unwrap_or_else(|| {
        let seed = arguments.seed.unwrap_or_else(fresh_seed);
        seed..=seed
    });
    refuse_misuse(arguments, count(&seeds))?;
    let (subject, depth) = (Subject::find(Some(&arguments.level), data)?, arguments.depth.depth);
    // A campaign's floor may be another level on each seed.
    let mut levels = BTreeMap::new();
    let mut level_for = |seed| -> Result<Level, Stop> {
        let file = subject.file_at(depth, seed)?;
        Ok(match levels.entry(file.name()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Level::load(file, data)?),
        }
        .clone())
    };
    level_for(*seeds.start())?;
    if arguments.seed.is_none()
        && arguments.seeds.is_none()
        && (arguments.output.is_some() || arguments.format.is_picture())
    {
        writeln!(io::stderr(), "seed {}", seeds.start())?;
    }
    // A Tiled map writes its own two files.
    let path = if arguments.format == DungeonFormat::Tiled { None } else { arguments.output.as_deref() };
    let mut destination = Destination::open(path)?;
    let (mut any_built, mut any_failed, mut has_warned) = (false, false, false);
    let is_a_sheet = arguments.format == DungeonFormat::Png && count(&seeds) > 1;
    let mut sheet = is_a_sheet.then(|| ContactSheet::new(count(&seeds) as u32, framing(arguments)));
    let mut arts = ArtCache::default();
    for seed in seeds {
        let mut stepper = BuildStepper::new(&level_for(seed)?, seed).at_depth(depth);
        let outcome = advance(&mut stepper, arguments.until_step).inspect_err(Report::show);
        any_failed |= outcome.is_err();
        if !has_warned && let Some(warnings) = stepper.warnings() {
            warnings.show();
            has_warned = true;
        }
        match (&mut sheet, outcome) {
            (Some(sheet), _) => sheet.add(&stepper, arts.of(stepper.level(), data)?)?,
            (None, Ok(())) => {
                write(&stepper, arguments, data, destination.writer()).map_err(|stop| stop.after(any_failed))?
            }
            (None, Err(_)) => continue,
        }
        any_built = true;
    }
    if let Some(sheet) = sheet {
        destination.writer().write_all(&sheet.png()?).map_err(|error| Stop::from(error).after(any_failed))?;
    }
    if any_built {
        destination.finish().map_err(|error| Stop::from(error).after(any_failed))?;
    }
    if any_failed { Err(Stop::Reported) } else { Ok(()) }
}

fn refuse_misuse(arguments: &BuildArguments, seeds: u64) -> Result<(), Stop> {
    let is_picture = arguments.format.is_picture();

    let endings = [
        ("png", DungeonFormat::Png, "png"),
        ("gif", DungeonFormat::Gif, "gif"),
        ("tmj", DungeonFormat::Tiled, "tiled"),
    ];
    let ending = arguments.output.as_deref().and_then(Path::extension).unwrap_or_default();
    if let Some((ending, _, name)) =
        endings.into_iter().find(|&(known, format, _)| ending.eq_ignore_ascii_case(known) && format != arguments.format)
    {
        return Err(Stop::Usage(format!("`--output` ends in .{ending}: give `--format {name}`, or another name")));
    }
    let is_png = arguments.format == DungeonFormat::Png;
    let misuse = if is_picture && !is_png && seeds > 1 {
        "this format shows one dungeon: give `--seed`, not `--seeds`; or `--format png`, for a contact sheet"
    } else if is_png && seeds > MOST_ON_A_SHEET {
        &format!("a contact sheet shows at most {MOST_ON_A_SHEET} seeds")
    } else if (arguments.crop || arguments.scale.is_some()) && !is_png && arguments.format != DungeonFormat::Gif {
        "`--scale` and `--crop` go with the formats png and gif"
    } else if is_picture && arguments.solution {
        "`--solution` goes with the formats text and json"
    } else if arguments.format == DungeonFormat::Tiled && arguments.output.is_none() {
        TWO_FILES
    } else if is_picture && arguments.output.is_none() && io::stdout().is_terminal() {
        "a picture can't go to the terminal: give `--output FILE`"
    } else if arguments.output.as_deref().is_some_and(|output| is_a_source(output, &arguments.level)) {
        "`--output` names a level, a pack or another RON file, which would be lost"
    } else {
        return Ok(());
    };
    Err(Stop::Usage(misuse.to_owned()))
}

/// No output is RON, so a file that is can only have been named by mistake. A level's name may end in anything.
fn is_a_source(path: &Path, level: &Path) -> bool {
    let opens_as_one = || {
        Contents::read(path).decode().is_ok_and(|source| {
            first_word(&source).is_some_and(|span| matches!(word_at(&source, span), "Level" | "Library" | "Campaign"))
        })
    };
    path.is_file()
        && (path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
            || path.canonicalize().ok() == level.canonicalize().ok()
            || Pack::is_at(path)
            || opens_as_one())
}

fn advance(stepper: &mut BuildStepper, until_step: Option<usize>) -> Result<(), Report> {
    let Some(last) = until_step else { return stepper.finish().map(drop) };
    while stepper.steps_taken() < last && !stepper.is_over() {
        let outcome = stepper.step();
        // Stopping early asks for no proof, so the proof's refusal is no error here.
        if !stepper.failure().is_some_and(|failure| matches!(failure.cause, Cause::Proof(_))) {
            outcome?;
        }
    }
    Ok(())
}

fn art_of(level: &Level, data: &Data) -> Result<Art, Report> {
    Art::parse(&Art::files(data))?.with(&level.plan().catalog.art)
}

/// The art of each level on a contact sheet, so that it is not parsed again for every seed.
#[derive(Default)]
struct ArtCache(Vec<(Level, Art)>);

impl ArtCache {
    fn of(&mut self, level: &Level, data: &Data) -> Result<&Art, Report> {
        let index = self.0.iter().position(|(known, _)| known.is(level)).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push((level.clone(), art_of(level, data)?));
        }
        Ok(&self.0[index].1)
    }
}

fn framing(arguments: &BuildArguments) -> Framing {
    Framing { scale: arguments.scale, is_cropped: arguments.crop }
}

fn write(stepper: &BuildStepper, arguments: &BuildArguments, data: &Data, out: &mut dyn Write) -> Result<(), Stop> {
    let dungeon = stepper.dungeon();
    let solution = arguments.solution.then(|| solve(dungeon)).flatten();
    let (art, framing) = (|| art_of(stepper.level(), data), framing(arguments));
    match arguments.format {
        DungeonFormat::Json => write_json(dungeon, stepper.steps_taken(), solution.as_deref(), out)?,
        DungeonFormat::Text => {
            let mut out = plain_text(out);
            writeln!(
                out,
                "{}, seed {}, {}",
                plainly(&dungeon.name),
                dungeon.seed,
                counted(stepper.steps_taken(), "step")
            )?;
            let map = text_map(dungeon);
            writeln!(out, "{map}{}", map_legend(&map, dungeon))?;
            for (index, leg) in solution.iter().flatten().enumerate() {
                writeln!(
                    out,
                    "{}. {} to {}: {}",
                    index + 1,
                    counted(leg.path.len(), "step"),
                    leg.at,
                    leg.instruction(dungeon)
                )?;
            }
        }
        DungeonFormat::Png => out.write_all(&png(stepper, &art()?, framing)?)?,
        DungeonFormat::Gif => out.write_all(&gif(stepper, &art()?, framing)?)?,
        DungeonFormat::Tiled => {
            let path = arguments.output.as_deref().ok_or_else(|| Stop::Usage(TWO_FILES.to_owned()))?;
            save(Format::Tiled, stepper, &art()?, path)
                .map_err(|error| Stop::Failed(format!("can't write {}: {error}", path.display())))?;
        }
    }
    Ok(())
}
