//! What a `LEVEL` on the command line stands for: a level, or a campaign of them.

use std::path::{Path, PathBuf};

use super::stop::Stop;
use crate::campaign::{Campaign, Campaigns, Course, is_a_campaign};
use crate::catalog::Catalog;
use crate::data::{Data, LevelFile, built_in_levels};
use crate::level::Level;
use crate::source::{Report, did_you_mean};

pub(super) const CAMPAIGN_NAMES: [(&str, Course); 2] = [("campaign", Course::Campaign), ("endless", Course::Endless)];

pub(super) enum Subject {
    Level(LevelFile),
    /// `own` is the file of one that doesn't ship with the game.
    Campaign {
        campaign: Campaign,
        course: Course,
        own: Option<PathBuf>,
    },
}

impl Subject {
    /// With no argument, it is the campaign.
    pub fn find(argument: Option<&Path>, data: &Data) -> Result<Self, Report> {
        let argument = argument.unwrap_or(Path::new(CAMPAIGN_NAMES[0].0));
        if let Some(&(_, course)) =
            CAMPAIGN_NAMES.iter().find(|(name, _)| argument == Path::new(name) && !argument.is_file())
        {
            let Campaigns { main, endless } = Campaigns::read(data)?;
            return Ok(Self::Campaign {
                campaign: if course == Course::Endless { endless } else { main },
                course,
                own: None,
            });
        }
        let file = data.locate_level(argument);
        let is_a_bare_name = argument.extension().is_none() && argument.components().count() == 1;
        if is_a_bare_name && file.path().is_some_and(|path| !path.exists()) {
            let name = argument.to_string_lossy();
            let help = did_you_mean(&name, built_in_levels().chain(CAMPAIGN_NAMES.map(|(name, _)| name)));
            return Err(Report::unplaced(format!("there is no file and no built-in level called `{name}`; {help}")));
        }
        // A pipe can be read only once.
        let contents = file.read();
        if contents.decode().is_ok_and(|source| is_a_campaign(&source)) {
            let campaign = Campaign::read(&contents, argument.parent(), data)?;
            return Ok(Self::Campaign { campaign, course: Course::Campaign, own: Some(argument.to_owned()) });
        }
        let is_a_stream = file.path().is_some_and(|path| path.exists() && !path.is_file());
        Ok(Self::Level(if is_a_stream { LevelFile::InMemory(contents) } else { file }))
    }

    pub fn course(&self) -> Course {
        match self {
            Self::Level(_) => Course::Trial,
            Self::Campaign { course, .. } => *course,
        }
    }

    /// The level, or the floor that the campaign has at that depth in a run with that seed.
    pub fn file_at(&self, depth: u32, seed: u64) -> Result<&LevelFile, Stop> {
        match self {
            Self::Level(file) => Ok(file),
            Self::Campaign { campaign, .. } => match campaign.last_depth().filter(|&last| depth > last) {
                Some(last) => Err(Stop::Usage(format!("the campaign has {last} floors; name a level to go deeper"))),
                None => Ok(campaign.floor_at(depth, seed)),
            },
        }
    }
}

pub(super) fn read_level(argument: &Path, depth: u32, seed: u64, data: &Data) -> Result<Level, Stop> {
    Ok(Level::load(Subject::find(Some(argument), data)?.file_at(depth, seed)?, data)?)
}

pub(super) fn find_kit(name: &str, catalog: &Catalog) -> Result<usize, Stop> {
    catalog.kit_index(name).ok_or_else(|| {
        let known: Vec<&str> = catalog.kits().map(|kit| &*kit.name).collect();
        Stop::Failed(format!("there is no kit called {name:?}; the kits are {}", known.join(", ")))
    })
}
