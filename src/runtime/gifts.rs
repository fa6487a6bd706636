//! Draws the gifts that a floor offers, from those that Dot lacks.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::item::Item;
use super::talents::Talents;
use crate::catalog::{Catalog, Kind, Power};
use crate::random::Stream;

pub(super) struct GiftDeck {
    /// Those that she has come last, so that a long run gets second copies.
    kinds: Vec<Arc<Kind>>,
    dealt: usize,
}

impl GiftDeck {
    pub fn new(catalog: &Catalog, talents: &Talents, stream: Stream) -> Self {
        let mut kinds: Vec<Arc<Kind>> = catalog.common_gifts().into_iter().cloned().collect();
        kinds.shuffle(&mut stream.named("gifts").dice());
        kinds.sort_by_cached_key(|kind| talents.gifts.iter().filter(|own| own.name == kind.name).count());
        Self { kinds, dealt: 0 }
    }

    /// Any other item stays as it is.
    pub fn unwrap(&mut self, item: Item) -> Item {
        if item.kind.does != Some(Power::AnyGift) || self.kinds.is_empty() {
            return item;
        }
        self.dealt += 1;
        Item::new(self.kinds[(self.dealt - 1) % self.kinds.len()].clone(), 0)
    }
}
