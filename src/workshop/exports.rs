//! Exports from the workshop, written in the background to the working folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};

use super::bench::Bench;
use crate::building::BuildView;
use crate::events::Bell;
use crate::export::{Format, save, tiles_beside};
use crate::rendering::Pictures;
use crate::ui::{BAD, GOOD, TEXT};

#[derive(Resource)]
struct Exporting(Task<(String, Color)>);

/// Exports what is shown: the dungeon as far as the timeline stands, or for a GIF the whole build.
pub(super) fn begin(world: &mut World, format: Format) {
    let notice = match world.resource::<BuildView>().showing() {
        None => ("There is nothing to export yet.", BAD),
        Some(_) if world.contains_resource::<Exporting>() => ("The last export is still being written.", BAD),
        Some(showing) => {
            let (mut build, art, bell) =
                (showing.stepper.clone(), world.resource::<Pictures>().art.clone(), world.resource::<Bell>().clone());
            let file = build.level().plan().source.parts()[0].name.clone();
            let path = free_path(
                &format!("{}-{}", Path::new(&*file).file_stem().unwrap_or_default().display(), build.dungeon().seed),
                format,
            );
            world.insert_resource(Exporting(IoTaskPool::get().spawn(async move {
                if format == Format::Gif {
                    _ = Arc::make_mut(&mut build).finish();
                }
                let notice = match save(format, &build, &art, &path) {
                    Ok(()) => (format!("Wrote {}", path.display()), GOOD),
                    Err(error) => (format!("Can't write {}: {error}", path.display()), BAD),
                };
                bell.ring();
                notice
            })));
            ("Writing…", TEXT)
        }
    };
    world.resource_mut::<Bench>().notice = Some((notice.0.to_owned(), notice.1));
}

/// No export replaces an earlier one.
fn free_path(stem: &str, format: Format) -> PathBuf {
    let suffix = |number: u32| if number == 1 { String::new() } else { format!("-{number}") };
    let mut paths = (1..).map(|number| PathBuf::from(format!("{stem}{}.{}", suffix(number), format.extension())));
    let path = paths
        .find(|path| !(path.exists() || format == Format::Tiled && tiles_beside(path).exists()))
        .unwrap_or_default();
    std::path::absolute(&path).unwrap_or(path)
}

pub(super) fn follow(world: &mut World) {
    if world.get_resource::<Exporting>().is_some_and(|exporting| exporting.0.is_finished()) {
        let notice = world.remove_resource::<Exporting>().map(|exporting| block_on(exporting.0));
        world.resource_mut::<Bench>().notice = notice;
    }
}

/// The window is closing, which must not cut an export short.
pub(super) fn wait(world: &mut World) {
    if let Some(exporting) = world.remove_resource::<Exporting>() {
        block_on(exporting.0);
    }
}
