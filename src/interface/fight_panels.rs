//! What a fight needs on the screen: Dot's dodge, embers and gifts, a boss's bar, and what each monster will do.

use bevy::prelude::*;

use super::aiming::Aiming;
use super::card::Explains;
use super::command::Command;
use crate::dungeon::Look;
use crate::narration::{intention_words, wisdom};
use crate::rendering::PictureKey;
use crate::runtime::{Appraisal, DODGE, Intention, Outlook, Sighting};
use crate::source::counted;
use crate::ui::{
    BAD, BORDER, FAINT, Frame, GOLD, GOOD, LARGE, LORE, NORMAL, SMALL, TEXT, button, column, icon, label, line,
    picture, refill, row, widened,
};

const MOST_FOES: usize = 5;
const BLOOD: Color = Color::srgb(0.85, 0.21, 0.24);

#[derive(Component)]
pub(super) struct TalentsPanel;

#[derive(Component)]
pub(super) struct BossBar;

#[derive(Component)]
pub(super) struct FoesPanel;

/// A monster in sight, as its panel lists it.
#[derive(PartialEq)]
struct FoeRow {
    title: String,
    image: Handle<Image>,
    appraisal: Box<Appraisal>,
}

pub(super) fn update(world: &mut World) {
    show_talents(world);
    let outlook = Outlook::of(world);
    let mut foes: Vec<Sighting> = outlook.sightings().filter(|sighting| sighting.foe().is_some()).collect();
    foes.sort_by_key(|foe| (!foe.is_hunting(), foe.cell.steps_to(outlook.here())));
    let appraised = |foe: &Sighting| Some((foe.kind()?.title.clone(), foe.identity.look(), outlook.appraisal_of(foe)?));
    let boss = foes.iter().find(|foe| foe.kind().is_some_and(|kind| kind.is_a_boss())).and_then(appraised);
    let listed: Vec<_> = foes
        .iter()
        .take(if world.contains_resource::<Aiming>() { 0 } else { MOST_FOES })
        .filter_map(appraised)
        .collect();
    show_boss(world, boss.map(|(title, _, appraisal)| (title, appraisal)));
    let rows = listed
        .into_iter()
        .map(|(title, look, appraisal)| FoeRow { title, image: picture(world, PictureKey::Look(look)), appraisal })
        .collect();
    show_foes(world, rows);
}

/// A bar that is filled to `part` of `whole`.
fn bar(part: u32, whole: u32, colour: Color, height: f32) -> impl Bundle {
    let filled =
        Node { width: percent(100.0 * part as f32 / whole.max(1) as f32), border: px(2).vertical(), ..default() };
    (
        Node { flex_grow: 1.0, height: px(height), ..default() },
        BackgroundColor(Color::BLACK),
        Outline::new(px(1), px(0), BORDER),
        children![(
            filled,
            BackgroundColor(colour),
            BorderColor { top: colour.lighter(0.15), ..BorderColor::all(colour.darker(0.08)) }
        )],
    )
}

pub(super) fn health_bar(health: u32, full_health: u32) -> impl Bundle {
    bar(health, full_health, BLOOD, 12.0)
}

fn show_talents(world: &mut World) {
    let talents = Outlook::of(world).talents().clone();
    let icons = ["icon_dodge", "icon_embers"].map(|name| picture(world, PictureKey::Sprite(name)));
    let gifts: Vec<_> = talents
        .gifts
        .iter()
        .map(|gift| (gift.clone(), picture(world, PictureKey::Look(Look::Kind(gift.name.clone())))))
        .collect();
    refill::<TalentsPanel, _>(
        world,
        (talents.footwork, talents.embers, icons, gifts),
        |panel, (footwork, embers, [dodge, ember], gifts)| {
            let (words, colour) = if *footwork >= DODGE { ("Dodges next", GOOD) } else { ("Dodge", TEXT) };
            panel.spawn((
                row(6.0),
                children![
                    icon(dodge, 16.0),
                    line(words, NORMAL, colour),
                    bar(*footwork, DODGE, LORE, 6.0),
                    icon(ember, 16.0),
                    line(counted(*embers as usize, "ember"), NORMAL, GOLD)
                ],
            ));
            if !gifts.is_empty() {
                panel.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(2), ..row(2.0) }).with_children(|shelf| {
                    let side = if gifts.len() > 6 { 16.0 } else { 32.0 };
                    for (gift, image) in gifts {
                        shelf
                            .spawn((
                                button(Command::Gifts, Node::default()),
                                Explains(gift.clone()),
                                children![icon(image, side)],
                            ))
                            .insert(Frame::Slot);
                    }
                });
            }
        },
    );
}

fn show_boss(world: &mut World, boss: Option<(String, Box<Appraisal>)>) {
    let boss = boss.and_then(|(title, appraisal)| Some((title, appraisal.bearing.sheet?, wisdom(&appraisal.wise_to))));
    refill::<BossBar, _>(world, boss, |panel, boss| {
        let Some((title, sheet, wisdom)) = boss else { return };
        panel.spawn((
            row(8.0),
            children![
                line(title, LARGE, BAD),
                health_bar(sheet.health, sheet.full_health),
                line(sheet.health.to_string(), NORMAL, TEXT)
            ],
        ));
        if let Some(wisdom) = wisdom {
            panel.spawn(label(wisdom, SMALL, LORE));
        }
    });
}

fn show_foes(world: &mut World, rows: Vec<FoeRow>) {
    refill::<FoesPanel, _>(world, rows, |panel, rows| {
        for FoeRow { title, image, appraisal } in rows {
            let (health, blow) = (appraisal.bearing.sheet.unwrap_or_default().health, appraisal.dots_blow.unwrap_or(0));
            let intention = appraisal.bearing.intention.unwrap_or(Intention::Stays);
            let colour = if matches!(intention, Intention::Harms(_)) { BAD } else { FAINT };
            let warning = if appraisal.backfires { ", which hurts her" } else { "" };
            let outcome = if blow >= health { "Dot kills it".to_owned() } else { format!("Dot deals {blow}") };
            let heading = label(
                format!("{title}  ♥{health}, {outcome}{warning}"),
                SMALL,
                if appraisal.backfires {
                    GOLD
                } else if blow >= health {
                    GOOD
                } else {
                    TEXT
                },
            );
            panel.spawn((
                row(6.0),
                children![
                    icon(image, 32.0),
                    (widened(column(0.0)), children![heading, line(intention_words(intention), SMALL, colour)])
                ],
            ));
        }
    });
}
