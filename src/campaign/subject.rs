//! What a `LEVEL` stands for: a level or a campaign, as a file, a pack or a built-in name.

use std::path::{Path, PathBuf};

use super::file::{Campaign, is_a_campaign};
use super::run::Course;
use crate::data::{CAMPAIGN, Data, DataFile, ENDLESS, LevelFile, Pack, built_in_levels};
use crate::random::Stream;
use crate::source::{Report, did_you_mean};

const CAMPAIGN_NAMES: [(&str, Course, &str); 2] =
    [("campaign", Course::Campaign, CAMPAIGN), ("endless", Course::Endless, ENDLESS)];

pub(crate) enum Subject {
    Level(LevelFile),
    /// `own` is where one that doesn't ship with the game was found.
    Campaign {
        campaign: Campaign,
        file: DataFile,
        course: Course,
        own: Option<PathBuf>,
    },
}

impl Subject {
    /// With no argument, it is the campaign.
    pub fn find(argument: Option<&Path>, data: &Data) -> Result<Self, Report> {
        let argument = argument.unwrap_or(Path::new(CAMPAIGN_NAMES[0].0));
        if let Some(&(_, course, path)) =
            CAMPAIGN_NAMES.iter().find(|(name, ..)| argument == Path::new(name) && !argument.is_file())
        {
            let file = data.own(path);
            return Ok(Self::Campaign { campaign: Campaign::read(&file, data)?, file, course, own: None });
        }
        let file = locate(argument, data)?;
        if file.read().decode().is_ok_and(|source| is_a_campaign(&source)) {
            let campaign = Campaign::read(&file, data)?;
            return Ok(Self::Campaign { campaign, file, course: Course::Campaign, own: Some(argument.to_owned()) });
        }
        Ok(Self::Level(file.into()))
    }

    pub fn course(&self) -> Course {
        match self {
            Self::Level(_) => Course::Trial,
            Self::Campaign { course, .. } => *course,
        }
    }

    pub fn file(&self) -> &DataFile {
        match self {
            Self::Level(level) => level,
            Self::Campaign { file, .. } => file,
        }
    }

    pub fn levels(&self) -> &[LevelFile] {
        match self {
            Self::Level(level) => std::slice::from_ref(level),
            Self::Campaign { campaign, .. } => campaign.levels(),
        }
    }

    /// The level, or the floor that the campaign has at that depth in a run with that seed.
    pub fn file_at(&self, depth: u32, seed: u64) -> Result<&LevelFile, TooDeep> {
        match self {
            Self::Level(file) => Ok(file),
            Self::Campaign { campaign, .. } => match campaign.last_depth().filter(|&last| depth > last) {
                Some(last) => Err(TooDeep(last)),
                None => Ok(campaign.floor_at(depth, seed)),
            },
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the campaign has {0} floors; name a level to go deeper")]
pub(crate) struct TooDeep(u32);

fn locate(argument: &Path, data: &Data) -> Result<DataFile, Report> {
    if Pack::is_at(argument) {
        let pack = Pack::open(argument)?;
        return Ok(DataFile::Packed(pack.clone(), pack.main.clone()));
    }
    let file = data.locate_level(argument);
    let is_a_bare_name = argument.extension().is_none() && argument.components().count() == 1;
    if is_a_bare_name && !file.exists() {
        let name = argument.to_string_lossy();
        let help = did_you_mean(&name, built_in_levels().chain(CAMPAIGN_NAMES.map(|(name, ..)| name)));
        return Err(Report::unplaced(format!("there is no file and no built-in level called `{name}`; {help}")));
    }
    // A pipe can be read only once.
    let is_a_stream = file.path().is_some_and(|path| path.exists() && !path.is_file());
    Ok(if is_a_stream { DataFile::InMemory(file.read()) } else { file })
}

/// A campaign of one's own is saved apart, so that it replaces no other run. A pack's save follows it when it moves.
pub(crate) fn own_folder(saves: &Path, path: &Path, campaign: &Campaign) -> PathBuf {
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let known_by = if Pack::is_at(path) { campaign.name.as_str().into() } else { whole.to_string_lossy() };
    let key = Stream::new(0).named(&known_by).key() as u32;
    saves.join("campaigns").join(format!("{}-{key:08x}", path.file_stem().unwrap_or_default().display()))
}
