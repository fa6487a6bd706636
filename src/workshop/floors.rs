//! Moving between the floors of a campaign, whose file is watched as a level's is.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;

use super::bench::{Bench, Floors};
use crate::campaign::{Campaign, Subject};
use crate::data::{DataFile, LevelFile, Watch};
use crate::events::{Bell, LAST_STEP, PaceRequested};
use crate::source::Report;
use crate::ui::{BAD, in_one_line};

const POLL: Duration = Duration::from_millis(200);

impl Floors {
    /// Each level once, at the first depth that has it.
    pub(super) fn listed(&self) -> Vec<(u32, &LevelFile)> {
        let mut all: Vec<(u32, &LevelFile)> = Vec::new();
        for (depth, level) in self.campaign.floors_from(1) {
            if all.iter().all(|(_, known)| known.file != level.file) {
                all.push((depth, level));
            }
        }
        all
    }
}

impl Bench {
    /// In a campaign this also changes to that floor's level, unless the present one can be found there too.
    pub fn go_to_depth(&mut self, depth: u32) {
        self.depth = depth.max(1);
        if let Some(Floors { campaign, .. }) = &self.floors {
            self.depth = self.depth.min(campaign.last_depth().unwrap_or(u32::MAX));
            let mut pool = campaign.floors_from(self.depth).take_while(|&(depth, _)| depth == self.depth);
            let same = pool.find(|(_, level)| level.file == self.file.file).map(|(_, level)| level);
            self.file = same.unwrap_or_else(|| campaign.floor_at(self.depth, self.seed)).clone();
        }
    }

    /// Puts a level, a campaign or a pack on the bench.
    pub fn open(&mut self, path: &Path) {
        match Subject::find(Some(path), &self.data) {
            Ok(Subject::Level(level)) => (self.file, self.floors) = (level, None),
            Ok(Subject::Campaign { campaign, file, .. }) => {
                self.floors = Some(Floors { campaign, file });
                self.go_to_depth(1);
            }
            Err(report) => self.complain(&report),
        }
    }

    fn complain(&mut self, report: &Report) {
        report.show();
        self.notice = report.findings().next().map(|finding| (in_one_line(&finding), BAD));
    }
}

pub(super) fn follow(
    mut commands: Commands,
    mut bench: ResMut<Bench>,
    bell: Res<Bell>,
    mut watched: Local<Option<(DataFile, Watch)>>,
) {
    let Some(file) = bench.floors.as_ref().map(|floors| floors.file.clone()) else { return *watched = None };
    let has_news = watched.as_ref().filter(|(known, _)| *known == file).map(|(_, watch)| watch.has_news());
    if has_news == Some(false) {
        return;
    }
    let (looked_at, bell) = (file.clone(), bell.clone());
    *watched = Some((
        file.clone(),
        Watch::start(POLL, vec![file.read()], move || vec![looked_at.read()], move || bell.ring()),
    ));
    match has_news.map(|_| Campaign::read(&file, &bench.data)) {
        Some(Ok(campaign)) => {
            (bench.floors, bench.notice) = (Some(Floors { campaign, file }), None);
            let depth = bench.depth;
            bench.go_to_depth(depth);
            commands.write_message(bench.request());
            commands.write_message(PaceRequested::JumpTo(LAST_STEP));
        }
        Some(Err(report)) => bench.complain(&report),
        None => {}
    }
}
