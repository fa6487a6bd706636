//! Which sprites make up each tile and each thing.

use super::art::{Art, Picture, SIDE, Stroke};
use super::list::{Flooring, Tile};
use crate::catalog::Catalog;
use crate::dungeon::{Door, Emblem, LockId, Look, PieceLook, SpikesLook};
use crate::grid::Direction;

fn plain(sprite: impl Into<String>) -> Stroke {
    Stroke { sprite: sprite.into(), recolour: None, lowered: 0 }
}

fn tinted(sprite: impl Into<String>, recolour: &str) -> Stroke {
    Stroke { recolour: Some(recolour.to_owned()), ..plain(sprite) }
}

fn emblem(emblem: Emblem, lock: LockId) -> Stroke {
    tinted(format!("emblem_{}", emblem.name()), lock.colour())
}

pub(super) fn tile_strokes(tile: Tile, theme: &str) -> Vec<Stroke> {
    use Direction::{East, North, South, West};
    let axis = |side| if side == East { "v" } else { "h" };
    let stone = |sprite: &str| tinted(sprite, theme);
    match tile {
        Tile::Floor { flooring, variant, is_shaded } => {
            let name = match flooring {
                Flooring::Tile => "tile",
                Flooring::Planks => "planks",
                Flooring::Mud => "mud",
                Flooring::Moss => "moss",
                Flooring::Hall => "hall",
            };
            [Some(stone(&format!("floor_{name}_{}", variant + 1))), is_shaded.then(|| stone("floor_shadow"))]
                .into_iter()
                .flatten()
                .collect()
        }
        Tile::Rock { floor, variant } => {
            let has_face = floor.has_side(South);
            let base = if has_face { format!("rock_face_{}", variant + 1) } else { "rock_top".to_owned() };
            let parts = [
                (true, base.as_str()),
                (floor.has_side(North), "rock_rim_n"),
                (floor.has_side(East), if has_face { "rock_face_end_e" } else { "rock_rim_e" }),
                (floor.has_side(West), if has_face { "rock_face_end_w" } else { "rock_rim_w" }),
                (floor.has_corner_after(North), "rock_corner_ne"),
                (floor.has_corner_after(West), "rock_corner_nw"),
                (floor.has_corner_after(East), "rock_corner_se"),
                (floor.has_corner_after(South), "rock_corner_sw"),
            ];
            parts.into_iter().filter(|(is_shown, _)| *is_shown).map(|(_, sprite)| stone(sprite)).collect()
        }
        Tile::Wall { side, hides_a_door } => {
            [Some(stone(&format!("wall_{}", axis(side)))), hides_a_door.then(|| plain(format!("hint_{}", axis(side))))]
                .into_iter()
                .flatten()
                .collect()
        }
        Tile::Post => vec![stone("post")],
        Tile::Jamb => vec![stone("jamb")],
        Tile::Passage { side, door, only } => {
            let (name, mark) = match door {
                None => ("arch", None),
                Some(Door::Open) => ("door_open", None),
                Some(Door::Closed | Door::Hidden) => ("door_closed", None),
                Some(Door::Locked(lock)) => ("door_locked", Some(emblem(lock.emblem(), lock))),
            };
            let arrow = only.map(|direction| plain(format!("arrow_{}", direction.name())));
            [Some(plain(format!("{name}_{}", axis(side)))), arrow, mark].into_iter().flatten().collect()
        }
    }
}

pub(super) fn look_strokes(look: &Look, catalog: &Catalog) -> Vec<Stroke> {
    let of_kind = |name: &str, is_searched: bool| {
        let sprite = catalog.kind(name).and_then(|kind| match &kind.searched {
            Some(searched) if is_searched => Some(searched),
            _ => kind.sprite.as_ref(),
        });
        plain(sprite.cloned().unwrap_or_default())
    };
    let raised = |stroke: Stroke| Stroke { lowered: -3, ..stroke };
    match *look {
        Look::Dot => vec![plain("dot")],
        Look::Kind(ref kind) => vec![of_kind(kind, false)],
        Look::Opened(ref kind, ref inside) => {
            let inside = inside.iter().flat_map(|inside| look_strokes(inside, catalog)).map(raised);
            std::iter::once(of_kind(kind, true)).chain(inside).collect()
        }
        Look::Searched(ref kind) => vec![of_kind(kind, true)],
        Look::Reward(ref kind) => vec![plain("pedestal"), raised(of_kind(kind, false))],
        Look::Spikes(SpikesLook::Down) => vec![plain("spikes_down")],
        Look::Spikes(SpikesLook::Rising) => vec![plain("spikes_rising")],
        Look::Spikes(SpikesLook::Dull) => vec![plain("spikes_dull")],
        Look::Guardian(ref kind) => vec![of_kind(kind, false), plain("key_badge")],
        Look::Piece(piece) => piece_strokes(piece),
        Look::Note => vec![plain("note")],
        Look::WayDown => vec![plain("way_down")],
    }
}

fn piece_strokes(look: PieceLook) -> Vec<Stroke> {
    match look {
        PieceLook::Key(lock) => vec![tinted(format!("key_{}", lock.emblem().name()), lock.colour())],
        PieceLook::Button { lock, emblem: mark, pressed } => {
            vec![plain(if pressed { "button_down" } else { "button_up" }), emblem(mark, lock)]
        }
        PieceLook::Lever { lock, emblem: mark, setting } => {
            vec![plain(format!("lever_{}", setting.name())), Stroke { lowered: 4, ..emblem(mark, lock) }]
        }
        PieceLook::Clue => vec![plain("clue")],
        PieceLook::Pedestal => vec![plain("pedestal")],
    }
}

impl Art {
    pub fn tile(&self, tile: Tile, theme: &str) -> Picture {
        self.paint(&tile_strokes(tile, theme))
    }

    pub fn look(&self, look: &Look, catalog: &Catalog) -> Picture {
        self.paint(&look_strokes(look, catalog))
    }

    /// The second frame of a creature's idling: all above its knees sinks by a pixel.
    pub fn breathing_out(&self, look: &Look, catalog: &Catalog) -> Picture {
        const KNEES: u32 = 11;
        let standing = self.look(look, catalog);
        Picture::from_fn(SIDE, SIDE, |x, y| match y {
            0 => image::Rgba([0; 4]),
            1..=KNEES => standing[(x, y - 1)],
            _ => standing[(x, y)],
        })
    }

    /// One sprite as it is drawn: a mark or an icon.
    pub fn sprite(&self, name: &str) -> Picture {
        self.paint(&[plain(name)])
    }
}
