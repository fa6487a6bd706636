//! What the interface and the workshop mark on the map: the pointer, an aim, a step's region and a fault.

use bevy::prelude::*;

use super::figures::{Figure, Role};
use super::geometry::{CELL, centre_of};
use super::pictures::PictureKey;
use crate::grid::{Cell, Region};
use crate::runtime::Forecast;

const FAULT: Color = Color::srgba(1.0, 0.15, 0.15, 0.2);
const SPLASH: Color = Color::srgba(1.0, 0.7, 0.2, 0.17);
const LATER: Color = Color::srgba(1.0, 0.6, 0.1, 0.05);
const OUTLINE: Color = Color::srgb(0.96, 0.76, 0.22);

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlay {
    pub outline: Option<Region>,
    pub fault: Vec<Cell>,
    pub pointer: Option<Cell>,
    pub aim: Option<Aim>,
}

/// An item or a move that is being aimed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Aim {
    pub at: Cell,
    /// None while it lacks a direction.
    pub forecast: Option<Forecast>,
}

pub(super) fn marks(overlay: &Overlay) -> Vec<(Role, Figure)> {
    const MOST_BRACKETED: usize = 8;
    const MOST_MARKED: usize = 20_000;
    let fault = overlay.fault.iter().take(MOST_MARKED).map(|&cell| match overlay.fault.len() {
        ..=MOST_BRACKETED => {
            (Role::Fault(cell), Figure::new(cell, 20.0, Some(PictureKey::Sprite("fault")), Color::WHITE))
        }
        _ => (Role::Fault(cell), Figure::new(cell, 9.0, None, FAULT)),
    });
    let edges = overlay.outline.into_iter().flat_map(|region| {
        let (first, last) =
            (centre_of(Cell::new(region.x, region.y)), centre_of(Cell::new(region.right() - 1, region.bottom() - 1)));
        let (middle, half) = (first.midpoint(last), ((last - first).abs() + CELL) / 2.0);
        (0..).zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]).map(move |(index, side)| {
            // Just inside the region, so that nothing outside it is drawn over.
            let (at, size) = (middle + side * (half - 1.5), side.abs() * 3.0 + side.perp().abs() * half * 2.0);
            (Role::Edge(index), Figure { at, size, ..Figure::new(Cell::default(), 20.0, None, OUTLINE) })
        })
    });
    let pointer = overlay
        .pointer
        .map(|cell| (Role::Pointer, Figure::new(cell, 20.0, Some(PictureKey::Sprite("mark_pointer")), Color::WHITE)));
    fault.chain(edges).chain(pointer).chain(overlay.aim.iter().flat_map(aim_marks)).collect()
}

fn aim_marks(aim: &Aim) -> Vec<(Role, Figure)> {
    let mark = |cell, depth, sprite| Figure::new(cell, depth, Some(PictureKey::Sprite(sprite)), Color::WHITE);
    let Some(Forecast { at_once, later, landings, .. }) =
        aim.forecast.as_ref().filter(|forecast| !forecast.is_a_fumble())
    else {
        return Vec::from_iter(aim.forecast.as_ref().map(|_| (Role::Aim, mark(aim.at, 20.5, "mark_aim_bad"))));
    };
    // Under creatures, so that it shows who is in it.
    let wash = |&cell: &Cell| (Role::Wash(cell), Figure::new(cell, 10.5, None, SPLASH));
    at_once
        .iter()
        .map(|&cell| (Role::Splash(cell), mark(cell, 10.6, "mark_splash")))
        .chain(later.iter().map(|&cell| (Role::Splash(cell), mark(cell, 10.6, "mark_later"))))
        .chain(at_once.iter().map(wash))
        .chain(later.iter().map(|&cell| (Role::Wash(cell), Figure::new(cell, 10.5, None, LATER))))
        .chain(landings.iter().map(|&cell| (Role::Landing(cell), mark(cell, 19.7, "mark_dot_goes"))))
        .chain([(Role::Aim, mark(aim.at, 20.5, "mark_aim"))])
        .collect()
}
