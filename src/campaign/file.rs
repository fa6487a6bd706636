//! Campaign files: which level is played at which depth.

use std::path::Path;

use bevy::ecs::resource::Resource;
use serde::Deserialize;

use super::run::{Course, Run};
use crate::data::{CAMPAIGN, Data, ENDLESS, LevelFile, built_in_levels};
use crate::events::BuildRequested;
use crate::level::Level;
use crate::source::{Contents, Mistake, Report, did_you_mean};

const VERSION: u32 = 1;
const PLAIN_ENDING: &str = "The last stair turns upward, and leads out into the morning.";

#[derive(Deserialize)]
#[serde(rename = "Campaign")]
struct Header {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
struct CampaignFile {
    name: String,
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    floors: Vec<String>,
    #[serde(default)]
    forever: Vec<String>,
    ending: Option<String>,
}

/// Its floors are files, or once they are read, levels. It has at least one.
#[derive(Clone, Debug)]
pub(crate) struct Campaign<Stage = LevelFile> {
    pub name: String,
    pub ending: String,
    /// From depth 1 down.
    floors: Vec<Stage>,
    /// How many of the last floors come round again, for ever.
    recurring: usize,
}

impl Campaign {
    /// `folder` is where its own level files are looked for.
    pub fn read(contents: &Contents, folder: Option<&Path>, data: &Data) -> Result<Self, Report> {
        let source = contents.decode()?;
        // A later version may have fields that this one would only misjudge.
        if let Some(version) =
            source.deserialize::<Header>()?.version.filter(|version| !(1..=VERSION).contains(version))
        {
            let title = format!("this campaign is of version {version}, and this Dotdelve reads version {VERSION}");
            return Err(Report::errors(&source, vec![Mistake::new(source.find("version"), title)]));
        }
        let file: CampaignFile = source.deserialize()?;
        let mut mistakes = Vec::new();
        if file.floors.is_empty() && file.forever.is_empty() {
            let help = "list them: `floors: [\"my-level.ron\", \"four-stages\"]`";
            mistakes.push(Mistake::new(source.find("Campaign("), "this campaign has no floors").help(help));
        }
        let mut locate = |name: &String| {
            data.locate_floor(folder, name).or_else(|| {
                let title = format!("there is no file and no built-in level called `{name}`");
                let mistake = Mistake::new(source.find(&format!("\"{name}\"")), title)
                    .note("a file's path is from the campaign's own");
                let with_ending = format!("{name}.ron");
                let own = folder
                    .filter(|folder| folder.join(&with_ending).is_file())
                    .map(|_| format!("did you mean `{with_ending}`?"));
                mistakes.push(mistake.help(own.unwrap_or_else(|| did_you_mean(name, built_in_levels()))));
                None
            })
        };
        let floors = file.floors.iter().chain(&file.forever).filter_map(&mut locate).collect();
        let ending = file.ending.unwrap_or_else(|| PLAIN_ENDING.to_owned());
        if mistakes.is_empty() {
            Ok(Self { name: file.name, ending, floors, recurring: file.forever.len() })
        } else {
            Err(Report::errors(&source, mistakes))
        }
    }

    pub fn load(&self, data: &Data) -> Result<Campaign<Level>, Report> {
        let floors = self.floors.iter().map(|file| Level::load(file, data)).collect::<Result<_, _>>()?;
        Ok(Campaign { name: self.name.clone(), ending: self.ending.clone(), floors, recurring: self.recurring })
    }
}

impl Campaign<Level> {
    /// One level at every depth.
    pub fn of_one(level: Level) -> Self {
        Self { name: level.name().to_owned(), ending: PLAIN_ENDING.to_owned(), floors: vec![level], recurring: 1 }
    }
}

impl<Stage> Campaign<Stage> {
    /// The floors from a depth down: to the end, or through one round of those that recur.
    pub fn floors_from(&self, depth: u32) -> impl Iterator<Item = (u32, &Stage)> {
        let last = (self.floors.len() as u32).max(depth.saturating_add(self.recurring as u32).saturating_sub(1));
        (depth..=last.max(depth)).map(|depth| (depth, self.floor_at(depth)))
    }

    /// None if it never ends.
    pub fn last_depth(&self) -> Option<u32> {
        (self.recurring == 0).then_some(self.floors.len() as u32)
    }

    /// Beyond its end, as in a save from a longer version of it, that is the last floor.
    pub fn floor_at(&self, depth: u32) -> &Stage {
        let (index, once) = (depth.saturating_sub(1) as usize, self.floors.len() - self.recurring);
        &self.floors[if index < once {
            index
        } else {
            (index - once).checked_rem(self.recurring).map_or_else(|| once - 1, |turn| once + turn)
        }]
    }

    pub fn ends_at(&self, depth: u32) -> bool {
        self.last_depth().is_some_and(|last| depth >= last)
    }
}

/// The two that the title screen offers.
#[derive(Resource, Clone, Debug)]
pub(crate) struct Campaigns {
    pub main: Campaign,
    pub endless: Campaign,
}

impl Campaigns {
    pub fn read(data: &Data) -> Result<Self, Report> {
        let read = |path| Campaign::read(&data.read(path), data.folder_of(path).as_deref(), data);
        Ok(Self { main: read(CAMPAIGN)?, endless: read(ENDLESS)? })
    }

    pub fn of(&self, course: Course) -> Option<&Campaign> {
        match course {
            Course::Trial => None,
            Course::Campaign => Some(&self.main),
            Course::Endless => Some(&self.endless),
        }
    }

    pub(super) fn request_for(&self, run: Run) -> BuildRequested {
        BuildRequested { file: self.of(run.course).map(|campaign| campaign.floor_at(run.depth).clone()), ..run.floor() }
    }

    pub fn is_on_last_floor(&self, run: Run) -> bool {
        self.of(run.course).is_some_and(|campaign| campaign.ends_at(run.depth))
    }
}

impl Default for Campaigns {
    fn default() -> Self {
        Self::read(&Data::default()).expect("the built-in campaigns are sound")
    }
}
