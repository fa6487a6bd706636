//! Which sprites make up each tile and each thing.

use super::art::{Art, LARGE, Picture, SIDE, Stroke};
use super::crag::CaveStone;
use super::tile::{Fitting, Flooring, Tile};
use crate::catalog::Catalog;
use crate::dungeon::{Door, Emblem, LockId, Look, PartLook, PieceLook, Sign, Signal, SpikesLook, Wear};
use crate::grid::Direction;

/// Its top, its face and its edge.
const CAVE_STONE: [&str; 3] = ["rock_top", "cave_face", "cave_edge"];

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
            let floor = stone(&format!("floor_{name}_{}", variant + 1));
            std::iter::once(floor).chain(is_shaded.then(|| stone("floor_shadow"))).collect()
        }
        Tile::Bed { flooring, .. } => tile_strokes(Tile::Floor { flooring, variant: 0, is_shaded: false }, theme),
        Tile::Crag(_) => CAVE_STONE.map(stone).into(),
        Tile::Glimmer => vec![stone("cave_light")],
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
        Tile::Fitted { side, fitting } => fitting_strokes(fitting, axis(side), theme),
        Tile::Arrow(direction) => vec![plain(format!("arrow_{}", direction.name()))],
        Tile::Post => vec![stone("post")],
        Tile::Jamb => vec![stone("jamb")],
        Tile::Passage { side, door, only } => {
            let (name, mark) = match door {
                None => ("arch", None),
                Some(Door::Open) => ("door_open", None),
                Some(Door::Locked(lock)) => ("door_locked", Some(emblem(lock.emblem(), lock))),
                Some(_) => ("door_closed", None),
            };
            let arrow = only.map(|direction| plain(format!("arrow_{}", direction.name())));
            [Some(plain(format!("{name}_{}", axis(side)))), arrow, mark].into_iter().flatten().collect()
        }
    }
}

fn fitting_strokes(fitting: Fitting, axis: &str, theme: &str) -> Vec<Stroke> {
    let named = |name: &str| format!("{name}_{axis}");
    match fitting {
        Fitting::SmallLock => vec![plain(named("door_small"))],
        Fitting::Bolted(side) => vec![plain(named("door_bolted")), plain(format!("bolt_{}", side.name()))],
        Fitting::Cracked => vec![tinted(named("wall"), theme), plain(named("cracks"))],
        Fitting::Breached => vec![tinted(named("breach"), theme)],
        Fitting::Window => vec![tinted(named("wall"), theme), plain(named("window"))],
        Fitting::Bars { sign, is_open } => {
            let bars = named(if is_open { "bars_open" } else { "bars_shut" });
            let marked = |signal: Signal| {
                vec![tinted(&bars, signal.marking().colour()), emblem(signal.marking().emblem(), signal.marking())]
            };
            let mut strokes = match sign {
                Sign::On(signal) => marked(signal),
                Sign::Off(signal) => [marked(signal), vec![plain("sign_off")]].concat(),
                Sign::Relic => vec![tinted(&bars, "silver"), plain("sign_relic")],
                Sign::Fight => vec![tinted(&bars, "silver"), plain("sign_skull")],
                Sign::Lock => vec![tinted(&bars, "silver"), plain("sign_lock")],
                Sign::Other => vec![tinted(&bars, "silver"), plain("sign_gears")],
            };
            // A mark in an open doorway would look like something in the way.
            strokes.truncate(if is_open { 1 } else { strokes.len() });
            strokes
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
        Look::Prop(id) => vec![plain(catalog.terrain.get(id).map_or("", |kind| &kind.appearance.sprite))],
        Look::Beam(side) => vec![plain(format!("beam_{}", side.name()))],
        Look::Groove { is_level } => vec![plain(if is_level { "groove_h" } else { "groove_v" })],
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
        PieceLook::SmallKey => vec![plain("small_key")],
        PieceLook::Relic(_) => vec![plain("sign_relic")],
        PieceLook::Quarry => vec![plain("sign_skull")],
        PieceLook::Switch { signal, is_on } => {
            let lock = signal.marking();
            vec![
                tinted(if is_on { "switch_on" } else { "switch_off" }, lock.colour()),
                Stroke { lowered: 4, ..emblem(lock.emblem(), lock) },
            ]
        }
        PieceLook::Block { is_on_a_plate } => vec![plain(if is_on_a_plate { "block_home" } else { "block" })],
        PieceLook::Plate { lock, .. } => vec![tinted("plate", lock.colour()), emblem(lock.emblem(), lock)],
        PieceLook::Portal { pair, leads } => {
            let lock = LockId::new((usize::from(pair) + 4) % LockId::LIMIT).unwrap_or_default();
            vec![tinted(if leads { "portal" } else { "portal_exit" }, lock.colour()), emblem(lock.emblem(), lock)]
        }
        PieceLook::Part(lock, part) => part_strokes(lock, part),
    }
}

fn part_strokes(lock: LockId, look: PartLook) -> Vec<Stroke> {
    let lit = |name: &str, is_lit: bool| format!("{name}_{}", if is_lit { "lit" } else { "dark" });
    let name = match look {
        PartLook::Seal { is_solved, .. } => {
            return vec![tinted(lit("seal", is_solved), lock.colour()), emblem(lock.emblem(), lock)];
        }
        PartLook::Lever(emblem, setting) => return piece_strokes(PieceLook::Lever { lock, emblem, setting }),
        PartLook::Lamp { is_lit } => &lit("lamp", is_lit),
        PartLook::Crystal { is_lit } => &lit("crystal", is_lit),
        PartLook::Mirror { is_rising: true } => "mirror_rising",
        PartLook::Mirror { is_rising: false } => "mirror_falling",
        PartLook::Beacon(heading) => &format!("beacon_{}", heading.name()),
        PartLook::Tile(Wear::Whole) => "tile_whole",
        PartLook::Tile(Wear::Cracked) => "tile_cracked",
        PartLook::Tile(Wear::Gone) => "tile_gone",
        PartLook::Tile(Wear::Firm) => "tile_firm",
        PartLook::Tablet(_) => "tablet",
        PartLook::Gong => "gong",
    };
    vec![plain(name)]
}

/// The second frame of a creature's idling: all above its knees sinks by a pixel.
pub(crate) fn breathing_out(standing: &Picture) -> Picture {
    let knees = standing.height() * 11 / SIDE;
    Picture::from_fn(standing.width(), standing.height(), |x, y| match y {
        0 => image::Rgba([0; 4]),
        _ if y <= knees => standing[(x, y - 1)],
        _ => standing[(x, y)],
    })
}

impl Art {
    pub fn tile(&self, tile: Tile, theme: &str) -> Picture {
        let stone = |sprite| self.paint(&[tinted(sprite, theme)]);
        if let Tile::Crag(crag) = tile {
            let [top, face, edge] = CAVE_STONE.map(stone);
            return crag.paint(&CaveStone { top, face, edge });
        }
        let picture = self.paint(&tile_strokes(tile, theme));
        let Tile::Bed { is_covered, .. } = tile else { return picture };
        let top = stone("rock_top");
        Picture::from_fn(
            SIDE,
            SIDE,
            |x, y| if is_covered[usize::from(x >= SIDE / 2)] { picture[(x, y)] } else { top[(x, y)] },
        )
    }

    /// A tile with a light on it, less the top of its wall, which may be as vivid.
    pub fn wall_light(&self, tile: Tile, theme: &str) -> Picture {
        let top = if tile == Tile::Glimmer { 0 } else { 5 };
        image::imageops::crop_imm(&self.tile(tile, theme), 0, top, SIDE, SIDE - top).to_image()
    }

    pub fn look(&self, look: &Look, catalog: &Catalog) -> Picture {
        self.paint(&look_strokes(look, catalog))
    }

    /// For a boss, which is drawn twice as large: in finer pixels, if the art has them.
    pub fn large_look(&self, look: &Look, catalog: &Catalog) -> Picture {
        let strokes = look_strokes(look, catalog);
        let Some(mut picture) = strokes.first().and_then(|body| self.picture(&format!("{}{LARGE}", body.sprite)))
        else {
            return self.paint(&strokes);
        };
        image::imageops::overlay(&mut picture, &self.paint(&strokes[1..]), 0, 0);
        picture
    }

    /// One sprite as it is drawn: a mark or an icon.
    pub fn sprite(&self, name: &str) -> Picture {
        self.picture(name).unwrap_or_else(|| self.paint(&[plain(name)]))
    }
}
