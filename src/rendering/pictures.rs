//! The art as images, painted on first use and again when its files change.

use std::sync::Arc;
use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::sheets::{PaintedSheet, SheetKey, Stock, TileKey};
use crate::catalog::{Catalog, TerrainKind};
use crate::data::{Added, Data, Watch};
use crate::dungeon::Look;
use crate::events::Bell;
use crate::runtime::Floor;
use crate::source::Report;
use crate::sprites::{Art, Picture, Typeface, breathing_out};

const POLL: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PictureKey {
    Look(Look),
    Large(Look),
    BreathingOut(Box<Self>),
    Sprite(&'static str),
    /// A sprite with all but one line of its middle cut out, so that it fits the smallest button.
    Frame(&'static str),
    Writing(String),
}

impl PictureKey {
    fn paint(&self, art: &Art, catalog: &Catalog) -> Picture {
        match self {
            Self::Look(look) => art.look(look, catalog),
            Self::Large(look) => art.large_look(look, catalog),
            Self::BreathingOut(standing) => breathing_out(&standing.paint(art, catalog)),
            Self::Sprite(name) => art.sprite(name),
            Self::Frame(name) => {
                let (whole, side) = (art.sprite(name), 2 * FRAME_CORNER + 1);
                let along = |at: u32, length: u32| {
                    (if at <= FRAME_CORNER { at } else { (length + at).saturating_sub(side) }).min(length - 1)
                };
                Picture::from_fn(side, side, |x, y| whole[(along(x, whole.width()), along(y, whole.height()))])
            }
            Self::Writing(text) => Typeface::small().write(text),
        }
    }
}

/// The pixels along the corner of a frame. What lies between the corners is stretched.
pub(crate) const FRAME_CORNER: u32 = 5;

pub(super) struct TileSheet {
    pub image: Handle<Image>,
    pub slots: HashMap<TileKey, u32>,
}

#[derive(Resource)]
pub(crate) struct Pictures {
    pub art: Arc<Art>,
    /// The game's own art, without what the catalog adds.
    base: Arc<Art>,
    /// What the catalog adds. `art` is `base` with this laid over it.
    added: Vec<Added>,
    /// Why the art on disk can't be used. The last good art stays.
    pub trouble: Option<Report>,
    /// Rises whenever what was painted before is out of date.
    pub edition: u32,
    singles: HashMap<PictureKey, Handle<Image>>,
    sheets: HashMap<SheetKey, TileSheet>,
    /// None until it is begun for this edition.
    stock: Option<Stock>,
    /// The sprites that the catalog named when `singles` was painted.
    named: Vec<Option<String>>,
    terrain: Vec<Arc<TerrainKind>>,
    data: Data,
    watch: Watch,
}

impl Pictures {
    pub(super) fn new(data: Data, bell: &Bell) -> Self {
        let (art, watch) = read(&data, bell);
        let trouble = art.as_ref().err().cloned();
        let art = Arc::new(art.or_else(|_| Art::parse(&Art::files(&Data::default()))).unwrap_or_default());
        Self {
            base: art.clone(),
            added: Vec::new(),
            art,
            trouble,
            edition: 0,
            singles: default(),
            sheets: default(),
            stock: None,
            named: Vec::new(),
            terrain: Vec::new(),
            data,
            watch,
        }
    }

    fn image(&mut self, key: &PictureKey, catalog: &Catalog, images: &mut Assets<Image>) -> Handle<Image> {
        self.singles.entry(key.clone()).or_insert_with(|| images.add(to_image(key.paint(&self.art, catalog)))).clone()
    }

    pub(super) fn sheet(&mut self, key: &SheetKey, catalog: &Catalog, images: &mut Assets<Image>) -> &TileSheet {
        self.sheets.entry(key.clone()).or_insert_with(|| {
            let ready = self.stock.as_ref().and_then(|stock| stock.take(key));
            let PaintedSheet { picture, tiles } = ready.unwrap_or_else(|| key.paint(&self.art, catalog));
            TileSheet { image: images.add(to_image(picture)), slots: tiles.into_iter().zip(0..).collect() }
        })
    }

    fn repaint(&mut self) {
        match Art::clone(&self.base).with(&self.added) {
            Ok(art) => self.art = Arc::new(art),
            Err(report) => self.trouble = Some(report),
        }
        self.singles.clear();
        self.sheets.clear();
        (self.edition, self.stock) = (self.edition + 1, None);
    }

    /// An edited catalog may give a kind another sprite.
    pub(super) fn follow(&mut self, catalog: &Catalog) {
        if self.added != catalog.art {
            self.added.clone_from(&catalog.art);
            self.repaint();
        }
        let named: Vec<_> = catalog.kinds().flat_map(|kind| [kind.sprite.clone(), kind.searched.clone()]).collect();
        if self.named != named || self.terrain.iter().ne(catalog.terrain.iter()) {
            (self.named, self.terrain) = (named, catalog.terrain.iter().cloned().collect());
            self.sheets.retain(|key, _| matches!(key, SheetKey::Stone(..)));
            self.singles.clear();
            (self.edition, self.stock) = (self.edition + 1, None);
        }
    }
}

pub(crate) fn to_image(picture: Picture) -> Image {
    Image::from_dynamic(picture.into(), true, RenderAssetUsages::default())
}

/// That picture as an image, painted if it is new.
pub(crate) fn image_of(world: &mut World, key: &PictureKey, catalog: &Catalog) -> Handle<Image> {
    world.resource_scope(|world, mut pictures: Mut<Pictures>| pictures.image(key, catalog, &mut world.resource_mut()))
}

fn read(data: &Data, bell: &Bell) -> (Result<Art, Report>, Watch) {
    let (files, data, bell) = (Art::files(data), data.clone(), bell.clone());
    (Art::parse(&files), Watch::start(POLL, files, move || Art::files(&data), move || bell.ring()))
}

pub(super) fn reload(bell: Res<Bell>, mut pictures: ResMut<Pictures>, mut background: ResMut<ClearColor>) {
    if pictures.watch.has_news() {
        let art;
        (art, pictures.watch) = read(&pictures.data, &bell);
        match art {
            Ok(art) => {
                (pictures.base, pictures.trouble) = (Arc::new(art), None);
                pictures.repaint();
            }
            Err(report) => pictures.trouble = Some(report),
        }
    }
    let [red, green, blue, _] = pictures.art.background().0;
    background.0 = Color::srgb_u8(red, green, blue);
}

/// Begins once a floor is in play, so that it delays neither the title screen nor the workshop.
pub(crate) fn paint_ahead(floor: Option<Res<Floor>>, mut pictures: ResMut<Pictures>) {
    if let Some(floor) = floor
        && pictures.stock.is_none()
        && pictures.terrain.iter().eq(floor.catalog.terrain.iter())
    {
        let stock = Stock::default();
        stock.fill(pictures.art.clone(), floor.catalog.clone(), |key| !pictures.sheets.contains_key(key));
        pictures.stock = Some(stock);
    }
}
