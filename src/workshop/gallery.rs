//! Twelve seeds side by side, painted in the background.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};

use super::bench::Bench;
use super::order::Popup;
use crate::building::{BuildStepper, BuildView, Cause, Interest};
use crate::events::Bell;
use crate::level::Level;
use crate::rendering::{Pictures, to_image};
use crate::sprites::{Picture, SpriteList};

pub(super) const SEEDS: usize = 12;
const MOST_PIXELS: u32 = 900;

/// Dropping it cancels its tasks.
#[derive(Resource)]
pub(super) struct Gallery {
    level: Level,
    painted_for: PaintedFor,
    arriving: VecDeque<Task<(Picture, Option<Cause>)>>,
    _interest: Interest,
    /// Those that are ready, from the first seed on.
    pub thumbnails: Vec<Thumbnail>,
}

/// When any of this changes, the gallery is painted anew.
#[derive(PartialEq)]
struct PaintedFor {
    first_seed: u64,
    depth: u32,
    art_edition: u32,
}

#[derive(Clone, PartialEq)]
pub(super) struct Thumbnail {
    pub image: Handle<Image>,
    pub size: Vec2,
    pub failure: Option<Cause>,
}

pub(super) fn follow(
    mut commands: Commands,
    (view, bench, bell, pictures): (Res<BuildView>, Res<Bench>, Res<Bell>, Res<Pictures>),
    (popup, gallery): (Res<State<Popup>>, Option<ResMut<Gallery>>),
    mut images: ResMut<Assets<Image>>,
) {
    let (&Popup::Gallery { first, .. }, Some(level)) = (popup.get(), &view.level) else {
        return commands.remove_resource::<Gallery>();
    };
    let painted_for = PaintedFor { first_seed: first, depth: bench.depth, art_edition: pictures.edition };
    if let Some(mut gallery) = gallery.filter(|gallery| gallery.level.is(level) && gallery.painted_for == painted_for) {
        while let Some(task) = gallery.arriving.pop_front_if(|task| task.is_finished()) {
            let (picture, failure) = block_on(task);
            let size = UVec2::from(picture.dimensions()).as_vec2();
            let image = images.add(Image { sampler: bevy::image::ImageSampler::linear(), ..to_image(picture) });
            gallery.thumbnails.push(Thumbnail { image, size, failure });
        }
        return;
    }
    let interest = Interest::default();
    let paint = |index: u64| {
        let mut stepper =
            BuildStepper::new(level, first.wrapping_add(index)).at_depth(bench.depth).on_demand(interest.demand());
        let (art, bell) = (pictures.art.clone(), bell.clone());
        AsyncComputeTaskPool::get().spawn(async move {
            _ = stepper.finish();
            let list = SpriteList::of(stepper.dungeon());
            let dug = list.dug_region();
            let picture =
                art.part_of_the_map(&list, &stepper.level().plan().catalog, dug, dug.cell_side_within(MOST_PIXELS));
            bell.ring();
            (picture, stepper.failure().map(|failure| failure.cause))
        })
    };
    let arriving = (0..SEEDS as u64).map(paint).collect();
    commands.insert_resource(Gallery {
        level: level.clone(),
        painted_for,
        arriving,
        _interest: interest,
        thumbnails: Vec::new(),
    });
}
