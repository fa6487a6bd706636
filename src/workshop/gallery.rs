//! Twelve seeds side by side, painted in the background.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use bevy::prelude::*;

use super::Bench;
use super::popups::Popup;
use crate::building::{BuildStatus, BuildStepper, Cause};
use crate::events::Bell;
use crate::level::Level;
use crate::rendering::{Pictures, to_image};
use crate::sprites::{Picture, SpriteList};

pub(super) const COLUMNS: usize = 4;
pub(super) const SEEDS: usize = 12;
const MOST_PIXELS: u32 = 520;

/// Dropping it ends its thread.
#[derive(Resource)]
pub(super) struct Gallery {
    level: Level,
    /// The first seed, the depth, and the art's edition.
    painted_for: (u64, u32, u32),
    arriving: Mutex<Receiver<(Picture, Option<Cause>)>>,
    /// Those that are ready, from the first seed on.
    pub thumbnails: Vec<Thumbnail>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Thumbnail {
    pub image: Handle<Image>,
    pub size: Vec2,
    pub failure: Option<Cause>,
}

pub(super) fn follow(
    mut commands: Commands,
    (status, bench, bell, pictures): (Res<BuildStatus>, Res<Bench>, Res<Bell>, Res<Pictures>),
    (popup, gallery): (Option<Res<Popup>>, Option<ResMut<Gallery>>),
    mut images: ResMut<Assets<Image>>,
) {
    let (Some(&Popup::Gallery { first, .. }), Some(level)) = (popup.as_deref(), &status.level) else {
        return gallery.into_iter().for_each(|_| commands.remove_resource::<Gallery>());
    };
    let painted_for = (first, bench.depth, pictures.edition);
    if let Some(mut gallery) = gallery.filter(|gallery| gallery.level.is(level) && gallery.painted_for == painted_for) {
        let arrived: Vec<_> = gallery.arriving.lock().map(|arriving| arriving.try_iter().collect()).unwrap_or_default();
        gallery.thumbnails.extend(arrived.into_iter().map(|(picture, failure)| Thumbnail {
            size: UVec2::from(picture.dimensions()).as_vec2(),
            image: images.add(Image { sampler: bevy::image::ImageSampler::linear(), ..to_image(picture) }),
            failure,
        }));
        return;
    }
    let (sender, arriving) = channel();
    commands.insert_resource(Gallery {
        level: level.clone(),
        painted_for,
        arriving: Mutex::new(arriving),
        thumbnails: Vec::new(),
    });
    let (level, depth, art, bell) = (level.clone(), bench.depth, pictures.art.clone(), bell.clone());
    thread::spawn(move || {
        (0..SEEDS as u64).try_for_each(|index| {
            let mut stepper = BuildStepper::new(&level, first.wrapping_add(index)).at_depth(depth);
            _ = stepper.finish();
            let list = SpriteList::of(stepper.dungeon());
            let picture = art.map(&list, &level.plan().catalog, list.cell_side_within(MOST_PIXELS));
            sender.send((picture, stepper.failure().map(|failure| failure.cause))).ok().inspect(|()| bell.ring())
        })
    });
}
