//! The cells that a `Place` stands for, in the order in which things get them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::Rng;

use super::draws::Draws;
use super::{graph, layout};
use crate::building::anchors::AllowedArea;
use crate::building::effort::Effort;
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::services::places;
use crate::building::site::{Scope, Site};
use crate::dungeon::{Laid, Nature, Piece, RoomId, Thing};
use crate::grid::Cell;
use crate::level::Plan;
use crate::level::places::{Liking, Place};
use crate::random::Stream;
use crate::source::{Mistake, Span, counted};

/// Random cells tried before looking at all of them.
const GUESSES: usize = 24;

/// The cells that a place offers, handed out one at a time.
pub(crate) struct Offer {
    pub allowed: AllowedArea,
    /// Best first, as far as they have been asked for. For a random place it stays empty while guessing works.
    ranked: Vec<Cell>,
    /// The rest, which are seldom needed and so not sorted.
    unranked: BinaryHeap<Reverse<(u64, Cell)>>,
    next: usize,
    /// For guessing: the cells of the rooms up to and including each.
    running_sizes: Vec<usize>,
}

/// Hallways are offered only by name. What opens a lock is offered the near side of it, where the place allows.
pub(crate) fn offer_for(
    site: &Site,
    level: &Plan,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    place: &Place,
    thing: Option<&Thing>,
) -> Outcome<Offer> {
    let opens = thing.and_then(|thing| thing.opens);
    let rooms = layout::active_rooms(site, scope, effort);
    let rooms = places::rooms_of(site, scope, effort, place, rooms)?;
    let mut rooms = layout::without_halls(site, rooms);
    if !matches!(thing.and_then(Thing::piece), Some(Piece::Block | Piece::Plate)) {
        rooms = layout::without_puzzles(site, rooms);
    }
    if let Some(lock) = opens {
        graph::near_side_of(site, level, effort, lock, &mut rooms);
    }
    Ok(match place.liking() {
        Liking::Farthest => farthest_offer(site, level, scope, draws, effort, rooms),
        Liking::Middle => ranked_offer(site, scope, draws, effort, rooms, |site, cell| {
            site.owner(cell).map_or(0, |room| cell.distance_squared(site.room(room).heart()))
        }),
        Liking::Nook => {
            let home = site.first_room();
            ranked_offer(site, scope, draws, effort, rooms, |site, cell| {
                u32::from(site.owner(cell) == home) << 31 | site.dungeon.layout.sides(cell).own_room.count()
            })
        }
        Liking::None => {
            let sizes = rooms.iter().scan(0, |total, &room| {
                *total += site.room(room).cells().len();
                Some(*total)
            });
            let running_sizes = sizes.collect();
            let takes_later_rooms = matches!(place, Place::Anywhere) && opens.is_none();
            Offer {
                allowed: AllowedArea { takes_later_rooms, ..AllowedArea::new(rooms, scope.region) },
                ranked: Vec::new(),
                unranked: BinaryHeap::new(),
                next: 0,
                running_sizes,
            }
        }
    })
}

/// By walking distance from the start; cells not yet joined to it come first, by plain distance.
pub(crate) fn farthest_offer(
    site: &Site,
    level: &Plan,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    rooms: Vec<RoomId>,
) -> Offer {
    let origin =
        site.dungeon.start.or_else(|| site.first_room().map(|room| site.room(room).heart())).unwrap_or_default();
    farthest_from(site, level, scope, draws, effort, origin, rooms)
}

pub(crate) fn farthest_from(
    site: &Site,
    level: &Plan,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    origin: Cell,
    rooms: Vec<RoomId>,
) -> Offer {
    let steps = graph::walk_from(site, effort, origin, level.map);
    ranked_offer(site, scope, draws, effort, rooms, |_, cell| {
        !steps.to(cell).unwrap_or_else(|| 1 << 31 | cell.steps_to(origin))
    })
}

/// The lowest rank comes first, and cells of equal rank in random order.
pub(crate) fn ranked_offer(
    site: &Site,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    rooms: Vec<RoomId>,
    rank: impl Fn(&Site, Cell) -> u32,
) -> Offer {
    let (allowed, noise) = (AllowedArea::new(rooms, scope.region), Stream::new(draws.dice.next_u64()));
    let mut cells = Vec::with_capacity(allowed.rooms.iter().map(|&room| site.room(room).cells().len()).sum());
    for &room in allowed.rooms.iter() {
        for cell in site.room(room).cells_in(scope.region) {
            cells.push(Reverse((u64::from(rank(site, cell)) << 32 | noise.at(cell.x, cell.y).key() >> 32, cell)));
        }
    }
    effort.spend(20 * cells.len());
    Offer { allowed, ranked: Vec::new(), unranked: cells.into(), next: 0, running_sizes: Vec::new() }
}

pub(crate) fn cell_for(
    site: &Site,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    nature: &Nature,
    offer: &mut Offer,
) -> Option<Cell> {
    let likes_walls = matches!(nature, Nature::Decor { blocks: true, .. });
    take_cell(site, scope, draws, effort, offer, likes_walls, |site, cell| site.suits(nature, cell)).or_else(|| {
        effort.spend(100 * offer.ranked.len());
        (!effort.is_spent())
            .then(|| take_cell(site, scope, draws, effort, offer, false, |site, cell| site.tolerates(nature, cell)))?
    })
}

pub(crate) fn take_cell(
    site: &Site,
    scope: Scope,
    draws: &mut Draws,
    effort: &mut Effort,
    offer: &mut Offer,
    likes_walls: bool,
    will_do: impl Fn(&Site, Cell) -> bool,
) -> Option<Cell> {
    if offer.ranked.is_empty()
        && offer.unranked.is_empty()
        && let Some(&total) = offer.running_sizes.last()
    {
        for guess in 0..GUESSES {
            let drawn = draws.pick(total);
            let index = offer.running_sizes.partition_point(|&size| size <= drawn);
            let cell = site.room(offer.allowed.rooms[index]).cells()[offer.running_sizes[index] - 1 - drawn];
            let is_liked = !likes_walls || guess >= GUESSES / 3 || site.dungeon.beside(cell).count() < 4;
            if offer.allowed.region.contains(cell) && is_liked && will_do(site, cell) {
                return Some(cell);
            }
        }
        offer.unranked = ranked_offer(site, scope, draws, effort, offer.allowed.rooms.to_vec(), |_, _| 0).unranked;
    }
    if !offer.ranked.get(offer.next).is_some_and(|&cell| will_do(site, cell)) {
        while let Some(Reverse((_, cell))) = offer.unranked.pop() {
            effort.spend(10);
            offer.next = offer.ranked.len();
            offer.ranked.push(cell);
            if will_do(site, cell) {
                break;
            }
        }
    }
    let (passed, ahead) = offer.ranked.split_at(offer.next);
    let found = ahead.iter().chain(passed).position(|&cell| will_do(site, cell));
    effort.spend(10 * found.unwrap_or(offer.ranked.len()));
    offer.next = (offer.next + found?) % offer.ranked.len();
    Some(offer.ranked[offer.next])
}

pub(crate) fn no_cell(
    site: &Site,
    level: &Plan,
    scope: Scope,
    what: &str,
    place: &Place,
    offer: &Offer,
    span: Span,
) -> Failure {
    let cells = offer.allowed.cells(&site.dungeon.layout).count();
    let region = layout::where_in_words(site, level, scope);
    let (why, help) = match place {
        Place::In(room) if cells == 0 => {
            (format!("{room} is not {region}"), "a place is always within the active region")
        }
        Place::Avoid(room) if cells == 0 => {
            (format!("there is no room but {room} {region}"), "build another room first")
        }
        Place::DeadEnd if cells == 0 => {
            (format!("there is no dead end {region}"), "add a room with one way in, or use `Farthest`")
        }
        Place::In(room) if offer.allowed.rooms.iter().all(|&id| site.room(id).is_hall()) => {
            (format!("{room} is a hallway, and nothing may block it"), "put it in a room")
        }
        Place::Unguarded | Place::Tagged(_) | Place::Near(_) | Place::Not(_) | Place::All(_) | Place::Any(_)
            if cells == 0 =>
        {
            (format!("no room {region} is of that place"), "widen the place, or build such a room first")
        }
        _ if cells == 0 && site.notes.iter().any(|notes| notes.is_private) => {
            (format!("there is no room {region} that isn't private"), "name the room with `In`, or build another")
        }
        _ if cells == 0 => (format!("there is no room {region}"), "steps run in order: build a room first"),
        Place::Anywhere
        | Place::In(_)
        | Place::Avoid(_)
        | Place::At(_)
        | Place::Farthest
        | Place::DeadEnd
        | Place::Middle
        | Place::Unguarded
        | Place::Tagged(_)
        | Place::Near(_)
        | Place::Not(_)
        | Place::All(_)
        | Place::Any(_) => {
            let place = if let Place::In(room) = place { room.to_string() } else { format!("the place {region}") };
            let why =
                format!("{place} has {}; each is taken, or must stay clear as a way through", counted(cells, "cell"));
            (why, "place fewer things, or make more or larger rooms")
        }
    };
    let mistake = Mistake::new(span, format!("no free cell for {what}"));
    let mut covering =
        offer.allowed.cells(&site.dungeon.layout).map(|cell| site.dungeon.terrain.get(&cell).and_then(Laid::hindrance));
    Cause::NoCell.at(match covering.next().flatten().filter(|_| covering.all(|laying| laying.is_some())) {
        Some(laying) => mistake
            .related(laying.span, format!("this covers all of the place with {}", laying.kind.name))
            .help("a `Terrain` with no `cells`, like a room's `floor`, covers everything: leave some ground"),
        None => mistake.note(why).help(help),
    })
}
