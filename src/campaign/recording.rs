//! Recordings: each floor as Dot entered it, her actions, and checksums of what came of them.
//!
//! One JSON value a line, only ever appended, so a crash costs just the last line. No save depends on one.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::snapshot::format::{SNAPSHOT_VERSION, Snapshot};
use super::snapshot::taking::checksum;
use super::snapshot::version_1::read_snapshot;
use crate::catalog::Catalog;
use crate::events::{Action, PuzzleAction};
use crate::grid::{Cell, Direction};
use crate::runtime::{Fate, RULES_VERSION};

/// A recording holds snapshots of its own version.
const VERSION: u32 = SNAPSHOT_VERSION;
const DIRECTIONS: [char; 4] = ['n', 'e', 's', 'w'];

#[derive(Serialize, Deserialize)]
struct RecordingHeader {
    recording: u32,
    #[serde(default)]
    rules: String,
}

fn rules(catalog: &Catalog) -> String {
    format!("{RULES_VERSION}-{:016x}", catalog.fingerprint())
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RecordedLine<Start> {
    Floor(Start),
    Turns { actions: String, checksum: String },
}

/// `n`, `e`, `s`, `w`, `.`, `?`, `undo` and the like, `!e` for her move, `$0` for a purchase, or a slot and perhaps a direction or a cell: `2e`, `2@5,7`.
pub(crate) fn word(action: Action) -> String {
    match action {
        Action::Move(direction) => DIRECTIONS[direction as usize].into(),
        Action::Wait => ".".into(),
        Action::Query => "?".into(),
        Action::Feat(direction) => format!("!{}", DIRECTIONS[direction as usize]),
        Action::Buy(ware) => format!("${ware}"),
        Action::Puzzle(action) => action.name().into(),
        Action::Throw { slot, at } => format!("{slot}@{},{}", at.x, at.y),
        Action::Use { slot, aim } => format!("{slot}{}", aim.map(|aim| word(Action::Move(aim))).unwrap_or_default()),
    }
}

pub(crate) fn action(word: &str) -> Option<Action> {
    if let Some(action) = PuzzleAction::ALL.into_iter().find(|action| action.name() == word) {
        return Some(Action::Puzzle(action));
    }
    if let Some((slot, cell)) = word.split_once('@') {
        let (x, y) = cell.split_once(',')?;
        return Some(Action::Throw {
            slot: slot.parse().ok()?,
            at: Cell::new(x.parse::<i16>().ok()?.into(), y.parse::<i16>().ok()?.into()),
        });
    }
    let direction = Direction::ALL.into_iter().find(|&direction| word.ends_with(DIRECTIONS[direction as usize]));
    match (&word[..word.len() - usize::from(direction.is_some())], direction) {
        ("", Some(direction)) => Some(Action::Move(direction)),
        ("!", Some(direction)) => Some(Action::Feat(direction)),
        (ware, None) if ware.starts_with('$') => Some(Action::Buy(ware[1..].parse().ok()?)),
        (".", None) => Some(Action::Wait),
        ("?", None) => Some(Action::Query),
        (slot, aim) => Some(Action::Use { slot: slot.parse().ok()?, aim }),
    }
}

/// Makes its file only once Dot has done something.
pub(super) struct Recorder {
    folder: PathBuf,
    file: Option<(PathBuf, File)>,
    /// The floor that no action has been taken on yet, with what a new file needs.
    waiting: Option<(Arc<Snapshot>, u64, RecordingHeader)>,
}

impl Recorder {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, file: None, waiting: None }
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().map(|(path, _)| path)
    }

    pub fn floor(&mut self, snapshot: Arc<Snapshot>, seed: u64, catalog: &Catalog) {
        self.waiting = Some((snapshot, seed, RecordingHeader { recording: VERSION, rules: rules(catalog) }));
    }

    pub fn turns(&mut self, actions: &[Action], state: &str) -> io::Result<()> {
        if let Some((snapshot, seed, header)) = self.waiting.take() {
            if self.file.is_none() {
                self.file = Some(create(&self.folder, seed)?);
            }
            // Before every floor, since the catalog may have been edited.
            self.append(&header)?;
            self.append(&RecordedLine::Floor(&*snapshot))?;
        }
        let words: Vec<String> = actions.iter().copied().map(word).collect();
        self.append(&RecordedLine::<()>::Turns { actions: words.join(" "), checksum: checksum(state) })
    }

    fn append(&mut self, value: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(value)? + "\n";
        self.file.as_mut().map_or(Ok(()), |(_, file)| file.write_all(line.as_bytes()))
    }
}

fn create(folder: &Path, seed: u64) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    // The time only sorts the files.
    let mut stamp = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs());
    loop {
        let path = folder.join(format!("{stamp}-seed-{seed}.jsonl"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => stamp += 1,
            file => return Ok((path, file?)),
        }
    }
}

enum PlaybackStep {
    Floor(Box<Snapshot>),
    Act(Action),
    Check { line: usize, checksum: String },
}

/// What is left of a recording to play.
#[derive(Resource)]
pub(crate) struct Recording {
    steps: VecDeque<PlaybackStep>,
    catalog: Arc<Catalog>,
    /// Whether any floor was recorded under other rules or with another catalog. Such a floor is played from its
    /// snapshot all the same, but can't be checked.
    pub has_other_rules: bool,
}

/// The floors come from a recording, so none is built, saved or forgiven.
#[derive(Resource)]
pub(super) struct Replaying;

pub(crate) enum Playback {
    /// Play this, and then ask again.
    Act(Action),
    Ended,
    /// The game came out otherwise than it did, by that line of the file.
    Differs {
        line: usize,
    },
}

impl Recording {
    pub fn read(path: &Path, catalog: &Arc<Catalog>) -> Result<Self, String> {
        let name = path.display();
        let bytes = fs::read(path).map_err(|error| format!("can't read {name}: {error}"))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut steps = VecDeque::new();
        let (own_rules, mut version, mut is_checkable, mut has_other_rules) = (rules(catalog), VERSION, true, false);
        for (line, json) in (1..).zip(text.split_inclusive('\n')) {
            let damaged = |why: &str| format!("{name}:{line}: this recording is damaged: {why}");
            match (serde_json::from_str::<RecordingHeader>(json), serde_json::from_str(json)) {
                (Ok(header), _) if header.recording > VERSION => {
                    return Err(format!("{name} was recorded by a newer Dotdelve"));
                }
                (Ok(header), _) => {
                    (version, is_checkable) = (header.recording, header.rules == own_rules);
                    has_other_rules |= !is_checkable;
                }
                _ if line == 1 => break,
                (_, Ok(RecordedLine::Floor(value))) => {
                    let snapshot =
                        Box::new(read_snapshot(value, version).map_err(|error| damaged(&error.to_string()))?);
                    snapshot.check(catalog).map_err(|why| damaged(&why))?;
                    steps.push_back(PlaybackStep::Floor(snapshot));
                }
                (_, Ok(RecordedLine::Turns { actions, checksum })) if !steps.is_empty() => {
                    for word in actions.split_whitespace() {
                        steps.push_back(PlaybackStep::Act(
                            action(word).ok_or_else(|| damaged(&format!("`{word}` is no action")))?,
                        ));
                    }
                    if is_checkable {
                        steps.push_back(PlaybackStep::Check { line, checksum });
                    }
                }
                // The game was killed while writing its last line.
                _ if !json.ends_with('\n') => {}
                _ => return Err(damaged("this line is neither a floor nor turns on one")),
            }
        }
        if steps.is_empty() {
            Err(format!("{name} is not a Dotdelve recording"))
        } else {
            Ok(Self { steps, catalog: catalog.clone(), has_other_rules })
        }
    }

    /// Lays floors and checks the game until there is an action to play.
    pub fn advance(&mut self, world: &mut World) -> Playback {
        while let Some(step) = self.steps.pop_front() {
            match step {
                PlaybackStep::Floor(snapshot) => {
                    world.insert_resource(Replaying);
                    snapshot.restore(world, &self.catalog).expect("it was checked on reading")
                }
                // Under other rules the floor may have ended sooner.
                PlaybackStep::Act(_) if *world.resource::<Fate>() != Fate::Playing => {}
                PlaybackStep::Act(action) => return Playback::Act(action),
                PlaybackStep::Check { line, checksum: recorded }
                    if checksum(&Snapshot::of(world).to_json()) != recorded =>
                {
                    self.steps.clear();
                    return Playback::Differs { line };
                }
                PlaybackStep::Check { .. } => {}
            }
        }
        Playback::Ended
    }
}
