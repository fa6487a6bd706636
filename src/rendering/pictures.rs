//! The art as images, painted on first use and again when its files change.

use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use image::imageops::replace;

use crate::catalog::Catalog;
use crate::data::{Data, Watch};
use crate::dungeon::{KindName, Look};
use crate::source::Report;
use crate::sprites::{Art, Layer, Picture, SIDE, Tile};

const POLL: Duration = Duration::from_millis(200);
const SHEET_COLUMNS: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PictureKey {
    Look(Look),
    BreathingOut(Look),
    Sprite(&'static str),
}

/// All the tiles of one layer in one theme.
pub(super) struct Sheet {
    pub image: Handle<Image>,
    pub slots: HashMap<Tile, u32>,
}

#[derive(Resource)]
pub(crate) struct Pictures {
    art: Art,
    /// Why the art on disk can't be used. The last good art stays.
    pub trouble: Option<Report>,
    /// Rises whenever what was painted before is out of date.
    pub edition: u32,
    singles: HashMap<PictureKey, Handle<Image>>,
    sheets: HashMap<(Layer, KindName), Sheet>,
    /// The sprites that the catalog named when `singles` was painted.
    named: Vec<Option<String>>,
    data: Data,
    watch: Watch,
    timer: Timer,
}

impl Pictures {
    pub(super) fn new(data: Data) -> Self {
        let files = Art::files(&data);
        let (art, trouble) = match Art::parse(&files) {
            Ok(art) => (art, None),
            Err(report) => (Art::parse(&Art::files(&Data::default())).unwrap_or_default(), Some(report)),
        };
        let (watch, timer) = (Watch::new(files), Timer::new(POLL, TimerMode::Repeating));
        Self { art, trouble, edition: 0, singles: default(), sheets: default(), named: Vec::new(), data, watch, timer }
    }

    pub fn image(&mut self, key: &PictureKey, catalog: &Catalog, images: &mut Assets<Image>) -> Handle<Image> {
        let paint = || match key {
            PictureKey::Look(look) => self.art.look(look, catalog),
            PictureKey::BreathingOut(look) => self.art.breathing_out(look, catalog),
            PictureKey::Sprite(name) => self.art.sprite(name),
        };
        self.singles.entry(key.clone()).or_insert_with(|| images.add(to_image(paint()))).clone()
    }

    pub(super) fn sheet(&mut self, layer: Layer, theme: &KindName, images: &mut Assets<Image>) -> &Sheet {
        self.sheets.entry((layer, theme.clone())).or_insert_with(|| {
            let tiles = layer.tiles();
            let mut sheet = Picture::new(SHEET_COLUMNS * SIDE, (tiles.len() as u32).div_ceil(SHEET_COLUMNS) * SIDE);
            for (slot, &tile) in (0..).zip(&tiles) {
                replace(
                    &mut sheet,
                    &self.art.tile(tile, theme),
                    (slot % SHEET_COLUMNS * SIDE).into(),
                    (slot / SHEET_COLUMNS * SIDE).into(),
                );
            }
            // Left clear, the rock's depths match the window's background under any tint.
            let depths = sheet.pixels_mut().filter(|pixel| layer == Layer::Ground && **pixel == self.art.background());
            depths.for_each(|pixel| pixel.0[3] = 0);
            Sheet { image: images.add(to_image(sheet)), slots: tiles.into_iter().zip(0..).collect() }
        })
    }

    /// An edited catalog may give a kind another sprite.
    pub(super) fn follow(&mut self, catalog: &Catalog) {
        let named: Vec<_> = catalog.kinds().flat_map(|kind| [kind.sprite.clone(), kind.searched.clone()]).collect();
        if std::mem::replace(&mut self.named, named) != self.named {
            self.singles.clear();
            self.edition += 1;
        }
    }
}

fn to_image(picture: Picture) -> Image {
    Image::from_dynamic(picture.into(), true, RenderAssetUsages::default())
}

pub(super) fn reload(time: Res<Time<Real>>, mut pictures: ResMut<Pictures>, mut background: ResMut<ClearColor>) {
    let pictures = &mut *pictures;
    if pictures.timer.tick(time.delta()).just_finished()
        && let Some(files) = pictures.watch.settled(Art::files(&pictures.data))
    {
        match Art::parse(files) {
            Ok(art) => {
                (pictures.art, pictures.trouble) = (art, None);
                pictures.singles.clear();
                pictures.sheets.clear();
                pictures.edition += 1;
            }
            Err(report) => pictures.trouble = Some(report),
        }
    }
    let [red, green, blue, _] = pictures.art.background().0;
    background.0 = Color::srgb_u8(red, green, blue);
}
