//! A run: which floor comes next, its save, and its recording.

mod file;
mod journal;
mod keeping;
mod lines;
mod past;
mod plugin;
mod recording;
#[cfg(test)]
mod released_tests;
mod run;
mod saving;
mod shelf;
mod snapshot;
mod store;
mod subject;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use file::{CAMPAIGN_FILE, Campaign, Campaigns};
pub(crate) use journal::{Journal, JournalEntry};
pub(crate) use keeping::{Archive, Forgiving, flush, flush_and_wait};
pub(crate) use past::PastRun;
pub(crate) use plugin::{CampaignPlugin, begin_run};
pub(crate) use recording::{Playback, Recording};
#[cfg(test)]
pub(crate) use recording::{action, word};
pub(crate) use run::{Course, Run, daily_seed};
pub(crate) use shelf::Shelf;
#[cfg(test)]
pub(crate) use snapshot::format::Snapshot;
pub(crate) use store::{Found, Store};
pub(crate) use subject::{Subject, TooDeep, own_folder};
pub(crate) use writer::Writer;
