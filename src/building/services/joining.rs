//! Opens passages between rooms that touch.

use rand::seq::IndexedRandom;

use super::draws::Draws;
use super::{layout, placing};
use crate::building::effort::Effort;
use crate::building::failure::{Failure, Outcome};
use crate::building::site::{Contact, Decision, Scope, Site};
use crate::dungeon::{Bypass, Door, Passage, Questions, RoomId};
use crate::grid::Cell;
use crate::level::parts::{Link, Way};
use crate::level::places::RoomRef;
use crate::level::rules;
use crate::level::steps::Spot;
use crate::schema::Name;
use crate::source::{Mistake, Span};

/// What a new passage is to be like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fitting {
    pub one_way: bool,
    pub door: Option<Door>,
    pub bypass: Bypass,
}

/// Gives a passage to each touching pair with no decision yet, and tells how many that made.
pub(crate) fn open_passages(
    site: &mut Site,
    scope: Scope,
    span: Span,
    draws: &mut Draws,
    effort: &mut Effort,
    spot: Spot,
    door_percent: u32,
) -> Outcome<usize> {
    let mut made = 0;
    for room in layout::active_rooms(site, scope, effort) {
        made += passages_of(site, scope, span, draws, effort, room, spot, door_percent)?;
    }
    Ok(made)
}

pub(crate) fn passages_of(
    site: &mut Site,
    scope: Scope,
    span: Span,
    draws: &mut Draws,
    effort: &mut Effort,
    room: RoomId,
    spot: Spot,
    door_percent: u32,
) -> Outcome<usize> {
    let region = scope.region;
    let mut made = 0;
    for index in 0..site.notes[room.index()].touching.len() {
        let other = site.notes[room.index()].touching[index];
        effort.spend(10);
        let is_inside = |contact: &Contact| region.contains(contact.from) && region.contains(contact.to);
        if let Some(contact) = site
            .is_undecided(room, other)
            .then(|| choose_contact(site, draws, effort, room, other, spot, is_inside))
            .flatten()
        {
            let fitting = maybe_a_door(draws, door_percent);
            open_passage(site, span, effort, contact, fitting)?;
            made += 1;
        }
    }
    Ok(made)
}

pub(crate) fn maybe_a_door(draws: &mut Draws, percent: u32) -> Fitting {
    Fitting { door: draws.chance(percent).then_some(Door::Closed), ..Fitting::default() }
}

/// Two different rooms, or paths, about which nothing is decided.
pub(crate) fn undecided(
    site: &Site,
    scope: Scope,
    span: Span,
    from: &RoomRef,
    to: &RoomRef,
) -> Outcome<[Vec<RoomId>; 2]> {
    let (firsts, seconds) = (site.resolve(from, scope)?, site.resolve(to, scope)?);
    if firsts == seconds {
        return Err(rules::same_room(to).into());
    }
    match firsts.iter().flat_map(|&a| seconds.iter().filter_map(move |&b| site.decision(a, b))).next() {
        Some(earlier) => Err(rules::decided(from, to, span, earlier.span).into()),
        None => Ok([firsts.to_vec(), seconds.to_vec()]),
    }
}

/// The two rooms that a `Path` or a `Passage` may join.
pub(crate) fn ends_of(site: &Site, scope: Scope, span: Span, link: &Link) -> Outcome<[RoomId; 2]> {
    let [firsts, seconds] = undecided(site, scope, span, &link.from, &link.to)?;
    // Of a path in several stretches, take one that touches the other room, if any does.
    let pairs = || firsts.iter().flat_map(|&from| seconds.iter().map(move |&to| [from, to]));
    let [from, to] =
        pairs().find(|&[from, to]| site.contacts(from, to).next().is_some()).unwrap_or([firsts[0], seconds[0]]);
    for (id, name) in [(from, &link.from), (to, &link.to)] {
        require_unsealed(site, id, name)?;
    }
    if site.room(from).neighborhood != site.room(to).neighborhood {
        return Err(rules::across_neighborhoods(&link.from, &link.to, span).into());
    }
    Ok([from, to])
}

pub(crate) fn require_unsealed(site: &Site, id: RoomId, name: &RoomRef) -> Outcome {
    let room = site.room(id);
    if room.is_sealed() {
        let mistake = Mistake::new(name.span(), format!("{name} is a sealed path, which never gets another passage"));
        return Err(mistake.related(room.span, "sealed here").into());
    }
    Ok(())
}

pub(crate) fn fitting_of(site: &mut Site, scope: Scope, span: Span, way: &Way) -> Outcome<Fitting> {
    let lock = way.lock.as_ref().map(|name| site.lock(&name.text, name.span)).transpose()?;
    let mut door = lock.map(Door::Locked).or(way.door);
    if let Some(asked) = &way.barrier {
        door = Some(Door::Barrier { index: add_test(site, scope, span, asked)?, is_open: false });
    }
    Ok(Fitting { one_way: way.one_way, door, bypass: way.bypass })
}

/// Gives their index among the dungeon's barriers.
pub(crate) fn add_questions(site: &mut Site, questions: Questions) -> usize {
    site.dungeon.barriers.push(questions);
    site.dungeon.barriers.len() - 1
}

/// Things placed at random have no say in this, so that adding one moves no passage.
pub(crate) fn choose_contact(
    site: &Site,
    draws: &mut Draws,
    effort: &mut Effort,
    from: RoomId,
    to: RoomId,
    spot: Spot,
    allowed: impl Fn(&Contact) -> bool,
) -> Option<Contact> {
    effort.spend(site.room(from).cells().len());
    let is_nestled =
        |cell: Cell, other| cell.sides().iter().filter(|&&side| site.owner(side) == Some(other)).count() > 1;
    let merit = |contact: &Contact| {
        let is_clear = !site.marks[contact.from].has_fixed_thing() && !site.marks[contact.to].has_fixed_thing();
        (is_clear, spot == Spot::Natural && (is_nestled(contact.from, to) || is_nestled(contact.to, from)))
    };
    let mut contacts: Vec<Contact> = site.contacts(from, to).filter(allowed).collect();
    let best = contacts.iter().map(merit).max()?;
    contacts.retain(|contact| merit(contact) == best);
    contacts.choose(draws.dice).copied()
}

/// Makes a passage, and moves aside what was standing there by chance.
pub(crate) fn open_passage(
    site: &mut Site,
    span: Span,
    effort: &mut Effort,
    Contact { from, to }: Contact,
    fitting: Fitting,
) -> Outcome {
    let Fitting { one_way, door, bypass } = fitting;
    let passage = Passage { from, to, one_way, door, bypass, span };
    if let Some((a, b)) = site.owner(from).zip(site.owner(to)) {
        site.decide(a, b, Decision { span, passage: Some(passage) });
    }
    placing::clear_doorway(site, span, effort, from)?;
    placing::clear_doorway(site, span, effort, to)
}

/// The same for a test as the level writes it.
pub(crate) fn add_test(site: &mut Site, scope: Scope, span: Span, asked: &Questions<RoomRef, Name>) -> Outcome<usize> {
    let by_cell = asked
        .renamed(|room| Ok::<_, Failure>(site.room(site.resolve(room, scope)?[0]).heart()), |lock| Ok(lock.clone()))?;
    let mut questions = by_cell.renamed(|&cell| Ok(cell), |lock| site.lock(&lock.text, lock.span))?;
    for signal in questions.forth.signals_mut().into_iter().chain(questions.back.signals_mut()) {
        site.number_signal(signal, span)?;
    }
    Ok(add_questions(site, questions))
}
