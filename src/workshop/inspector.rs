//! What is at the pointed cell, and the line that made each part of it.

use bevy::prelude::*;

use super::bench::Bench;
use super::order::Order;
use super::pointer::pointed;
use crate::building::{BuildView, Showing};
use crate::dungeon::{Dungeon, Passage, Room, Thing};
use crate::grid::{Cell, Direction};
use crate::rendering::Overlay;
use crate::source::{Span, counted};
use crate::ui::{FAINT, GOLD, LORE, NORMAL, SMALL, TEXT, label, line, refill, row, widened};

#[derive(Component)]
pub(super) struct Inspector;

/// The steps that made what is at the pointed cell.
#[derive(Resource, Default)]
pub(super) struct Origins(pub Vec<Span>);

pub(super) fn update(world: &mut World) {
    let cell = pointed(world);
    let showing = world.resource::<BuildView>().showing().zip(cell);
    let facts = showing.map(|(showing, cell)| facts(showing, cell)).unwrap_or_default();
    let lines = showing.into_iter().flat_map(|(showing, _)| {
        let source = &showing.stepper.level().plan().source;
        // The whole name of an included file would leave no room for the fact.
        let place = |span| {
            format!(
                "{}line {}",
                if source.row(span) == source.line(span) { "" } else { "included " },
                source.line(span)
            )
        };
        facts.iter().map(move |(text, span)| (text.clone(), place(*span), source.row(*span)))
    });
    let content = (cell, cell == world.resource::<Bench>().pinned, lines.collect::<Vec<_>>());
    world.resource_mut::<Origins>().0 = facts.into_iter().map(|(_, span)| span).collect();
    if world.resource::<Overlay>().pointer != cell {
        world.resource_mut::<Overlay>().pointer = cell;
    }
    refill::<Inspector, _>(world, content, |panel, (cell, is_pinned, lines)| {
        let Some(cell) = cell else {
            let hint = "Point at a cell to see what is there, and which line made it. Click it to pin it.\n\n\
                Click a line to go to its step. Drag the map or the timeline; the wheel zooms and scrolls.";
            panel.spawn(label(hint, SMALL, FAINT));
            return;
        };
        let note = if lines.is_empty() {
            "rock"
        } else if *is_pinned {
            "pinned; Esc lets go"
        } else {
            ""
        };
        panel.spawn((row(10.0), children![line(cell.to_string(), NORMAL, GOLD), line(note, SMALL, FAINT)]));
        for (text, place, row) in lines {
            let fact = (label(text, SMALL, TEXT), widened(default()));
            let place = (line(place, SMALL, LORE), Node { flex_shrink: 0.0, ..default() });
            panel.spawn((
                Order::GoToRow(*row),
                Interaction::None,
                Node { column_gap: px(8), flex_shrink: 0.0, ..default() },
                children![fact, place],
            ));
        }
    });
}

fn facts(showing: &Showing, cell: Cell) -> Vec<(String, Span)> {
    let dungeon = &*showing.dungeon;
    let Some(found) = dungeon.layout.room_at(cell) else { return Vec::new() };
    let stage = found
        .neighborhood
        .map(|id| dungeon.neighborhood(id))
        .map(|stage| (format!("neighborhood `{}`", stage.name), stage.span));
    let passages = Direction::ALL.into_iter().filter_map(|side| {
        dungeon.passages.between(cell, cell.step(side)).map(|found| (passage(found, cell, side, dungeon), found.span))
    });
    let things = dungeon.things().filter(|thing| thing.at == cell).map(|found| (thing(found, dungeon), found.span));
    let start_span = if dungeon.start == Some(cell) { showing.stepper.start_span() } else { None };
    let start = start_span.map(|span| ("Dot's start".to_owned(), span));
    let puzzle = dungeon
        .puzzle_in(cell)
        .map(|puzzle| (format!("puzzle: {}, of length {}", puzzle.kind.name(), puzzle.length), found.span));
    let laid = dungeon.terrain.get(&cell);
    let base = laid.and_then(|laid| laid.base.as_ref()).map(|base| (base.kind.name.to_string(), base.span));
    let when = laid
        .and_then(|laid| laid.when.as_ref())
        .map(|(test, laying)| (format!("{}, while {}", laying.kind.name, dungeon.terrain_test(*test)), laying.span));
    [(room(found), found.span)]
        .into_iter()
        .chain(stage)
        .chain(puzzle)
        .chain(base)
        .chain(when)
        .chain(passages)
        .chain(things)
        .chain(start)
        .collect()
}

fn room(room: &Room) -> String {
    let name = room.name().map(|name| format!(" `{name}`")).unwrap_or_default();
    let noun = match room.number {
        Some(number) => format!("room {number}"),
        None if room.is_sealed() => "sealed path".to_owned(),
        None if room.is_hall() => "hallway".to_owned(),
        None => "link".to_owned(),
    };
    let shape = room.form.shape().map(|shape| format!("{shape}, ")).unwrap_or_default();
    format!("{noun}{name}: {shape}{}", counted(room.cells().len(), "cell"))
}

fn passage(passage: &Passage, cell: Cell, side: Direction, dungeon: &Dungeon) -> String {
    let way = match (passage.one_way, passage.from == cell) {
        (false, _) => "passage to",
        (true, true) => "one-way passage to",
        (true, false) => "one-way passage from",
    };
    let door = match (passage.door, dungeon.tests_of(passage)) {
        (_, [Some(forth), Some(back)]) => {
            format!(": barrier, open when {}", if passage.from == cell { forth } else { back })
        }
        (Some(door), _) if door.noun() != "door" => format!(": {}", door.noun()),
        (door, _) => door.map(|door| format!(": {} door", door.name().replace('_', " "))).unwrap_or_default(),
    };
    let lock = passage.lock().map(|lock| format!(" `{}`", dungeon.lock_name(lock))).unwrap_or_default();
    format!("{way} the {}{door}{lock}", side.name())
}

fn thing(thing: &Thing, dungeon: &Dungeon) -> String {
    let effects =
        thing.nature.effects().into_iter().flatten().map(ToString::to_string).filter(|effect| effect != thing.kind());
    let opens = thing.opens.map(|lock| format!("{} for `{}`", thing.noun(), dungeon.lock_name(lock)));
    let held = thing.holds.and(dungeon.carried_by(thing)).map(str::to_owned);
    let wiring = dungeon
        .signal_of(thing)
        .map(|signal| format!("flips `{signal}`"))
        .or(dungeon.exit_of(thing).map(|exit| format!("to {exit}")));
    let parts: Vec<String> = effects
        .chain(held)
        .chain(wiring)
        .chain(opens)
        .chain(dungeon.writing_on(thing).map(|text| format!("“{text}”")))
        .collect();
    format!("{}{}{}", thing.kind(), if parts.is_empty() { "" } else { ": " }, parts.join(", "))
}
