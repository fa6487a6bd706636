//! Finds the hallways of `Path` steps that have run together, and so join rooms that nobody asked to join.

use std::collections::BTreeMap;

use crate::building::site::{DugPath, Site};
use crate::dungeon::RoomId;
use crate::proof::{Oddity, Warning};
use crate::source::Mistake;

pub(crate) fn warnings(site: &Site) -> Vec<Warning> {
    let is_there = |room: &RoomId| site.dungeon.layout.get(*room).is_some();
    let paths = || site.paths.iter().filter(|path| path.ends.iter().all(is_there));
    let owners: BTreeMap<RoomId, &DugPath> =
        paths().flat_map(|path| path.stretches.iter().map(move |&hall| (hall, path))).collect();
    let warning = |path: &DugPath| {
        let joins = path
            .stretches
            .iter()
            .filter(|hall| is_there(hall))
            .flat_map(|&hall| site.joins(hall).map(move |join| (hall, join.room)));
        // A path that ends at a hallway was meant to meet it.
        let met = joins.filter(|&(hall, other)| !site.was_asked_for(hall, other) && !path.ends.contains(&other));
        let mut earlier = met.filter_map(|(hall, other)| {
            owners.get(&other).filter(|met| met.stretches[0] < path.stretches[0] && !met.ends.contains(&hall))
        });
        earlier.find_map(|other| {
            let mut pairs = path.ends.into_iter().flat_map(|a| other.ends.map(|b| (a, b)));
            let (a, b) = pairs.find(|&(a, b)| {
                a != b && !site.was_asked_for(a, b) && !site.room(a).is_hall() && !site.room(b).is_hall()
            })?;
            let title = format!("this path runs into another, and so joins {} to {}", site.room(a), site.room(b));
            let help =
                "if they should stay apart, give one of the paths `sealed: true`, or let a `Graph` lay the rooms out";
            Some(
                Oddity::HallwaysMerge
                    .at(Mistake::new(path.span, title).related(other.span, "the other path").help(help)),
            )
        })
    };
    paths().filter_map(warning).collect()
}
