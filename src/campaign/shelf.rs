//! The packs in the data folder, and turning from one campaign to another with its own save.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::file::{Campaign, Campaigns};
use super::keeping::Archive;
use super::run::Run;
use super::store::{Found, Store};
use super::subject::{Subject, own_folder};
use super::writer::Writer;
use crate::catalog::Catalog;
use crate::data::{Data, PACK_ENDING, Pack, write_whole};
use crate::level::Level;
use crate::source::Report;

const PACKS: &str = "packs";
/// More would not be found on a menu anyway.
const MOST_LISTED: usize = 40;

#[derive(Resource)]
pub(crate) struct Shelf {
    data: Data,
    /// The data folder.
    folder: Option<PathBuf>,
    /// What the program was started with, and where that is saved.
    home: (Campaign, Option<PathBuf>),
    pub has_a_pack_open: bool,
    pub packs: Vec<Listed>,
}

pub(crate) struct Listed {
    pub path: PathBuf,
    /// Of its campaign; none if it can't be opened.
    pub name: Option<String>,
}

impl Shelf {
    pub fn new(data: Data, folder: Option<PathBuf>, campaign: Campaign, saves: Option<PathBuf>) -> Self {
        Self { data, folder, home: (campaign, saves), has_a_pack_open: false, packs: Vec::new() }
    }

    /// Gives their paths each time that it is called, on any thread.
    pub fn finder(&self) -> impl Fn() -> Vec<PathBuf> + Send + use<> {
        let folders: Vec<PathBuf> =
            self.folder.iter().flat_map(|folder| [folder.clone(), folder.join(PACKS)]).collect();
        move || {
            let entries = folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
            let mut paths: Vec<_> =
                entries.map(|entry| entry.path()).filter(|path| Pack::has_the_ending(path) && path.is_file()).collect();
            paths.sort();
            paths.truncate(MOST_LISTED);
            paths
        }
    }

    pub fn take_stock(&mut self) {
        let listed = |path: PathBuf| Listed { name: self.campaign_in(&path).ok().map(|campaign| campaign.name), path };
        self.packs = self.finder()().into_iter().map(listed).collect();
    }

    /// A pack of one level is a campaign of one floor.
    fn campaign_in(&self, path: &Path) -> Result<Campaign, Report> {
        Ok(match Subject::find(Some(path), &self.data)? {
            Subject::Campaign { campaign, .. } => campaign,
            Subject::Level(file) => Campaign::of_one_floor(Level::load(&file, &self.data)?.name(), file),
        })
    }

    /// Copies a pack into the data folder, over no other, and gives its campaign's name.
    pub fn install(&mut self, dropped: &Path) -> Result<String, Report> {
        Pack::open(dropped)?;
        let name = self.campaign_in(dropped)?.name;
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| Report::unplaced("there is no data folder to keep it in".to_owned()))?
            .join(PACKS);
        let copy = || {
            let (bytes, stem) = (fs::read(dropped)?, dropped.file_stem().unwrap_or_default().display());
            if self.finder()().iter().any(|path| fs::read(path).is_ok_and(|own| own == bytes)) {
                return Ok(());
            }
            let numbered = |number| {
                if number == 1 { format!("{stem}.{PACK_ENDING}") } else { format!("{stem}-{number}.{PACK_ENDING}") }
            };
            let free =
                (1..).map(|number| folder.join(numbered(number))).find(|path| !path.exists()).unwrap_or_default();
            fs::create_dir_all(&folder).and_then(|()| write_whole(&free, &bytes))
        };
        copy().map_err(|error| Report::unplaced(format!("can't copy it to {}: {error}", folder.display())))?;
        self.take_stock();
        Ok(name)
    }

    /// Turns to a pack, or with none back to the program's own campaign. Gives what the player should know of its save.
    pub fn turn_to(world: &mut World, pack: Option<&Path>) -> Result<Vec<String>, Report> {
        let shelf = world.resource::<Self>();
        let (campaign, folder, first) = match pack {
            Some(path) => {
                let campaign = shelf.campaign_in(path)?;
                // A mistake in a deep floor is better told now than an hour into the game.
                let first = campaign.load(&shelf.data)?.levels()[0].clone();
                let folder = shelf.folder.as_ref().map(|folder| own_folder(folder, path, &campaign));
                (campaign, folder, first)
            }
            None => {
                let (campaign, folder) = shelf.home.clone();
                let first = Level::load(&campaign.levels()[0], &shelf.data)?;
                (campaign, folder, first)
            }
        };
        let catalog = first.plan().catalog.clone();
        // The last one's lock goes first, since it may be the same.
        world.insert_resource(Archive::default());
        world.resource::<Writer>().wait();
        let mut found = folder.as_ref().map_or_else(Found::default, |folder| Store::open(folder, &catalog));
        let notices = std::mem::take(&mut found.notices);
        world.insert_resource(Archive::new(found, folder));
        world.resource_mut::<Campaigns>().main = campaign;
        world.resource_mut::<Self>().has_a_pack_open = pack.is_some();
        Ok(notices)
    }

    /// That of the run's floor, if it can be read.
    pub fn catalog_of(&self, run: Run, campaigns: &Campaigns) -> Option<Arc<Catalog>> {
        let file = campaigns.of(run.course)?.floor_at(run.depth, run.seed);
        Level::catalog_of(file, &self.data).ok()
    }
}
