//! Sheets of tiles, and painting them before they are needed, so that a new floor's first frame needn't.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use crate::catalog::{Catalog, TerrainId};
use crate::dungeon::KindName;
use crate::sprites::{Art, Layer, Picture, TerrainTile, Tile, sheet};

/// The rest of a catalog's are painted when they are needed.
const MOST_THEMES_AHEAD: usize = 24;

/// All the tiles of one layer in one theme, or of one kind of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum SheetKey {
    Stone(Layer, KindName),
    Terrain(TerrainId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TileKey {
    Stone(Tile),
    Terrain(TerrainTile),
}

#[derive(Debug, PartialEq)]
pub(super) struct PaintedSheet {
    pub picture: Picture,
    pub tiles: Vec<TileKey>,
}

impl SheetKey {
    pub fn paint(&self, art: &Art, catalog: &Catalog) -> PaintedSheet {
        let (tiles, pictures): (Vec<TileKey>, Vec<Picture>) = match self {
            Self::Stone(layer, theme) => {
                layer.tiles().into_iter().map(|tile| (TileKey::Stone(tile), art.tile(tile, theme))).unzip()
            }
            Self::Terrain(id) => {
                let kind = &catalog.terrain[*id];
                let paint = |tile| (TileKey::Terrain(tile), art.terrain_tile(kind, tile));
                TerrainTile::all(kind).into_iter().map(paint).unzip()
            }
        };
        let mut picture = sheet(&pictures);
        if let Self::Stone(Layer::Ground, _) = self {
            // Left clear, the rock's depths match the window's background under any tint.
            let background = art.background();
            for pixel in picture.pixels_mut().filter(|pixel| **pixel == background) {
                pixel.0[3] = 0;
            }
        }
        PaintedSheet { picture, tiles }
    }
}

/// The sheets that another thread has painted so far. Dropping it stops that thread.
#[derive(Default)]
pub(super) struct Stock(Arc<Mutex<HashMap<SheetKey, PaintedSheet>>>);

impl Stock {
    /// With all of the catalog's that `is_wanted`.
    pub fn fill(
        &self,
        art: Arc<Art>,
        catalog: Arc<Catalog>,
        is_wanted: impl Fn(&SheetKey) -> bool,
    ) -> JoinHandle<Option<()>> {
        let themes = catalog.themes().iter().take(MOST_THEMES_AHEAD);
        let stone = themes.flat_map(|theme| Layer::ALL.map(|layer| SheetKey::Stone(layer, theme.clone())));
        let terrain = catalog.terrain.iter().map(|kind| SheetKey::Terrain(kind.id));
        let (keys, stock): (Vec<SheetKey>, _) =
            (terrain.chain(stone).filter(is_wanted).collect(), Arc::downgrade(&self.0));
        thread::spawn(move || {
            for key in keys {
                let painted = key.paint(&art, &catalog);
                stock.upgrade()?.lock().ok()?.insert(key, painted);
            }
            Some(())
        })
    }

    pub fn take(&self, key: &SheetKey) -> Option<PaintedSheet> {
        self.0.lock().ok()?.remove(key)
    }
}
