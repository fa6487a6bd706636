//! The screen in play: Dot's sheet, what the locks want, her items, and the buttons.

use bevy::prelude::*;

use super::card::Tip;
use super::card::{BagSlot, Explains};
use super::command::Command;
use super::crawl::{Crawl, colour_of};
use super::fight_panels::FoesPanel;
use super::minimap;
use super::puzzle_panel::PuzzlePanel;
use super::settings::Settings;
use super::watching::Replay;
use super::{card, danger, pad, speech, whole_map};
use crate::catalog::Status;
use crate::dungeon::{Look, PieceLook};
use crate::events::{Mode, Tone};
use crate::interface::aiming;
use crate::interface::aiming::Preview;
use crate::interface::fight_panels::{BossBar, TalentsPanel, health_bar};
use crate::narration::Description;
use crate::narration::{status_fact, wants};
use crate::rendering::{Lens, PictureKey};
use crate::runtime::{Item, Outlook, Sheet, Whereabouts};
use crate::source::counted;
use crate::ui::{
    BAD, FAINT, Frame, GOLD, LORE, NORMAL, PANEL, SMALL, TEXT, button, column, icon, label, line, panel, picture,
    refill, row, shortened, trouble_panel,
};

const SIDE_WIDTH: f32 = 244.0;
const MOST_OUTCOMES: usize = 8;

#[derive(Component)]
struct SheetPanel;
#[derive(Component)]
struct LocksPanel;
#[derive(Component)]
struct Bag;
#[derive(Component)]
struct Banner;
#[derive(Component)]
struct PreviewPanel;

/// Makes way for the whole map.
#[derive(Component)]
#[require(Visibility::Hidden)]
struct Side;

/// Two columns whose parts share the height, so that none can lie over another.
pub(super) fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let edge = px(10);
    let side = |node: Node| Node {
        position_type: PositionType::Absolute,
        top: edge,
        bottom: edge,
        flex_direction: FlexDirection::Column,
        row_gap: px(6),
        ..node
    };
    let hidden = |node: Node| Node { display: Display::None, ..node };
    let yielding =
        |width: f32| hidden(Node { width: px(width), min_height: px(0), overflow: Overflow::clip(), ..column(4.0) });
    let gap = || Node { flex_grow: 1.0, ..default() };
    let crawl = Node { flex_shrink: 0.0, max_width: percent(100), align_items: AlignItems::FlexStart, ..column(0.0) };
    commands.spawn((
        DespawnOnExit(Mode::Play),
        Node { width: percent(100), height: percent(100), ..default() },
        children![
            danger::vignette(&mut images),
            whole_map::paper(),
            whole_map::area(),
            speech::bubble(),
            card::node(),
            (
                Side,
                side(Node {
                    left: edge,
                    right: px(140),
                    max_width: px(760),
                    align_items: AlignItems::FlexStart,
                    ..default()
                }),
                children![
                    (
                        panel(Node { flex_shrink: 0.0, width: px(SIDE_WIDTH), ..column(4.0) }),
                        children![(SheetPanel, column(4.0)), (TalentsPanel, column(4.0))]
                    ),
                    (PuzzlePanel, panel(Node { flex_shrink: 0.0, ..yielding(SIDE_WIDTH) })),
                    (LocksPanel, panel(yielding(SIDE_WIDTH))),
                    gap(),
                    (Crawl, hidden(crawl)),
                    (Bag, hidden(Node { flex_wrap: FlexWrap::Wrap, flex_shrink: 0.0, row_gap: px(2), ..row(2.0) })),
                ],
            ),
            (
                Side,
                side(Node { right: edge, align_items: AlignItems::FlexEnd, ..default() }),
                children![
                    (
                        Node { flex_shrink: 0.0, column_gap: px(4), ..default() },
                        children![pad::views(), minimap::node()]
                    ),
                    (PreviewPanel, panel(yielding(SIDE_WIDTH + 30.0))),
                    (FoesPanel, panel(yielding(SIDE_WIDTH + 12.0))),
                    gap(),
                    pad::pad(),
                ],
            ),
            (
                Node {
                    position_type: PositionType::Absolute,
                    top: edge,
                    left: px(SIDE_WIDTH + 20.0),
                    right: px(SIDE_WIDTH + 20.0),
                    align_items: AlignItems::Center,
                    ..column(4.0)
                },
                children![
                    (
                        BossBar,
                        Frame::Danger,
                        hidden(Node { width: percent(100), max_width: px(520), padding: px(11).all(), ..column(2.0) })
                    ),
                    (Banner, panel(hidden(column(2.0))))
                ],
            ),
            (
                Node {
                    position_type: PositionType::Absolute,
                    top: edge,
                    left: px(SIDE_WIDTH + 20.0),
                    right: edge,
                    ..column(0.0)
                },
                children![trouble_panel()]
            ),
        ],
    ));
}

pub(super) fn update(world: &mut World) {
    show_sheet(world);
    show_locks(world);
    show_bag(world);
    let shows_whole_map = world.resource::<Lens>().shows_whole_map;
    for mut side in world.query_filtered::<&mut Visibility, With<Side>>().iter_mut(world) {
        side.set_if_neq(if shows_whole_map { Visibility::Hidden } else { Visibility::Inherited });
    }
    let banner = world.get_resource::<Replay>().map(Replay::status);
    let preview = aiming::preview(world, &world.resource::<Settings>().keys.name(Command::Look));
    refill::<Banner, _>(world, banner, |node, banner| {
        if let Some(text) = banner {
            node.spawn(label(text, NORMAL, GOLD));
        }
    });
    refill::<PreviewPanel, _>(world, preview, |node, preview| {
        if let Some(Preview { title, outcome, keys }) = preview {
            node.spawn(label(title, NORMAL, GOLD));
            // The last lines say what it costs her, so a long list loses its middle.
            let (first, last) = outcome.split_at(outcome.len().saturating_sub(2));
            let more = (outcome.len() > MOST_OUTCOMES)
                .then(|| Tone::Plain.says(format!("… and {} more", outcome.len() - MOST_OUTCOMES)));
            for line in first.iter().take(MOST_OUTCOMES - 2).chain(&more).chain(last) {
                node.spawn(label(&line.text, NORMAL, colour_of(line.tone)));
            }
            node.spawn(label(keys, SMALL, FAINT));
        }
    });
}

fn show_sheet(world: &mut World) {
    let outlook = Outlook::of(world);
    let Whereabouts { name, depth, neighborhood, .. } = outlook.whereabouts();
    let stage = neighborhood.map(|name| format!(" · {name}")).unwrap_or_default();

    let headings = [name.to_owned(), format!("Floor {depth}{stage}")];
    let (sheet, statuses) = (outlook.sheet(), outlook.statuses());
    let icons = ["icon_health", "icon_strength", "icon_speed"].map(|name| picture(world, PictureKey::Sprite(name)));
    let trouble = |status| {
        let (name, text) =
            (status_icon(status).filter(|_| statuses.has(status))?, status_fact(status, statuses.turns(status))?);
        Some((picture(world, PictureKey::Sprite(name)), text))
    };
    let troubles: Vec<_> = Status::ALL.into_iter().filter_map(trouble).collect();
    refill::<SheetPanel, _>(
        world,
        (headings, sheet, troubles, icons),
        |panel, ([name, place], sheet, troubles, [heart, sword, boot])| {
            let Sheet { health, full_health, strength, speed } = *sheet;
            for (text, size, colour) in [(name, NORMAL, GOLD), (place, SMALL, FAINT)] {
                panel.spawn((
                    label(shortened(text), size, colour),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                    Node { width: px(SIDE_WIDTH - 22.0), ..default() },
                ));
            }
            let bar = health_bar(health, full_health);
            let (warning, colour) = if danger::is_low(*sheet) { ("!", BAD) } else { ("", TEXT) };
            panel.spawn((
                row(6.0),
                children![
                    icon(heart, 16.0),
                    line(format!("Health {health}/{full_health}{warning}"), NORMAL, colour),
                    bar
                ],
            ));
            panel.spawn((
                row(6.0),
                children![
                    icon(sword, 16.0),
                    label(format!("Strength {strength} "), NORMAL, TEXT),
                    icon(boot, 16.0),
                    label(format!("Speed {speed}"), NORMAL, TEXT)
                ],
            ));
            for (image, text) in troubles {
                // What it does is told when it is pointed at.
                let (title, about) = text.split_once(": ").unwrap_or((text, ""));
                let tip = Tip(Description { title: title.to_owned(), about: about.to_owned(), facts: Vec::new() });
                panel.spawn((
                    row(6.0),
                    Interaction::None,
                    tip,
                    children![icon(image, 16.0), line(title.trim_end_matches('.'), SMALL, TEXT)],
                ));
            }
        },
    );
}

/// None for those that never befall Dot.
fn status_icon(status: Status) -> Option<&'static str> {
    Some(match status {
        Status::Stunned | Status::Blunted | Status::Afraid | Status::Steady => return None,
        Status::Shielded => "icon_shielded",
        Status::Enraged => "icon_enraged",
        Status::Veiled => "icon_veiled",
        Status::Poisoned => "icon_poison",
        Status::Burning => "icon_burning",
        Status::Wet => "icon_wet",
        Status::Frozen => "icon_frozen",
        Status::Held => "icon_held",
        Status::Mired => "icon_mired",
    })
}

/// The keys that she has, what the doors that she has seen still want, and the clues that she has read.
fn show_locks(world: &mut World) {
    const MOST_LINES: usize = 8;
    let outlook = Outlook::of(world);
    let doors = outlook
        .locks_met()
        .into_iter()
        .filter_map(|(lock, needs)| Some((format!("The {} door wants {}.", lock.mark(), wants(lock, &needs)?), TEXT)));
    let lines: Vec<(String, Color)> =
        doors.chain(outlook.clues().map(|text| (format!("“{text}”"), LORE))).take(MOST_LINES).collect();
    let keys = outlook.keys().map(|lock| (Look::Piece(PieceLook::Key(lock)), format!("The {} key", lock.mark())));
    let small_keys = (outlook.small_keys() > 0)
        .then(|| (Look::Piece(PieceLook::SmallKey), counted(outlook.small_keys(), "small key")));
    let relics = outlook.relics().map(|kind| (Look::Kind(kind.name.clone()), format!("The {}", kind.title)));
    let keys: Vec<_> = small_keys.into_iter().chain(keys).chain(relics).take(MOST_LINES).collect();
    let keys: Vec<_> = keys.into_iter().map(|(look, name)| (picture(world, PictureKey::Look(look)), name)).collect();
    refill::<LocksPanel, _>(world, (keys, lines), |panel, (keys, lines)| {
        for (image, name) in keys {
            panel.spawn((row(6.0), children![icon(image, 32.0), label(name, SMALL, GOLD)]));
        }
        for (text, colour) in lines {
            panel.spawn(label(text, SMALL, *colour));
        }
    });
}

/// Her move comes first.
fn show_bag(world: &mut World) {
    let outlook = Outlook::of(world);
    let (kit, cooldown) = (outlook.talents().kit.clone(), outlook.talents().cooldown);
    let look = |item: &Option<Item>| item.as_ref().map(|item| (Look::Kind(item.kind.name.clone()), item.doses.len()));
    let items: Vec<_> = outlook.bag().0.iter().map(look).collect();
    let slots: Vec<_> =
        items.into_iter().map(|item| item.map(|(look, uses)| (picture(world, PictureKey::Look(look)), uses))).collect();
    let own = (
        picture(world, PictureKey::Look(Look::Kind(kit.name.clone()))),
        world.resource::<Settings>().keys.name(Command::Feat),
    );
    refill::<Bag, _>(world, (kit, cooldown, own, slots), |bag, (kit, cooldown, (image, key), slots)| {
        let mut own = bag.spawn((
            slot_button(Command::Feat, key, if *cooldown > 0 { format!("in {cooldown}") } else { String::new() }),
            Explains(kit.clone()),
        ));
        own.with_child(icon(image, 32.0)).insert(Frame::of_a_button(*cooldown == 0));
        for (slot, item) in slots.iter().enumerate() {
            let key = if slot < 10 { ((slot + 1) % 10).to_string() } else { String::new() };
            let uses =
                item.as_ref().filter(|(_, uses)| *uses > 1).map(|(_, uses)| format!("×{uses}")).unwrap_or_default();
            let mut button = bag.spawn((slot_button(Command::UseSlot(slot), &key, uses), BagSlot(slot)));
            button.insert(Frame::Slot);
            if let Some((image, _)) = item {
                button.with_child(icon(image, 32.0));
            }
        }
    });
}

fn slot_button(command: Command, key: &str, count: String) -> impl Bundle {
    let corner = |node: Node| (Node { position_type: PositionType::Absolute, ..node }, ZIndex(1));
    (
        button(command, Node { padding: px(7).all(), min_width: px(48), min_height: px(48), ..default() }),
        children![
            (label(key.to_owned(), SMALL, GOLD), corner(Node { left: px(5), top: px(1), ..default() })),
            (
                BackgroundColor(if count.is_empty() { Color::NONE } else { PANEL }),
                label(count, SMALL, TEXT),
                corner(Node { right: px(4), bottom: px(3), ..default() })
            ),
        ],
    )
}
