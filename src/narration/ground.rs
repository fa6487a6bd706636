//! The words for terrain, elements and throws.

use super::effects::status_words;
use super::lines::{Description, Narration};
use super::names::the;
use crate::catalog::{Appearance, Element, Status, Stratum, Surface, TerrainKind};
use crate::cues::Cue;
use crate::events::{Announcement, Tone};
use crate::runtime::{Exposed, GroundEvent, Who};
use crate::source::counted;

pub(super) fn tell_ground(event: &GroundEvent) -> Narration {
    let tone = |who: &Who| if *who == Who::Dot { Tone::Bad } else { Tone::Good };
    let of = |who: &Who, words: &str| Narration::of(tone(who), format!("{} {words}.", the(who)));
    let title = |kind: &TerrainKind| kind.appearance.title.clone();
    match event {
        GroundEvent::Threw { flask, .. } => {
            Narration::of(Tone::Plain, format!("Dot throws the {}.", flask.title)).with(Cue::Shatter)
        }
        GroundEvent::Flashed { element, .. } => Narration::sound(match element {
            Element::Fire => Cue::Flames,
            Element::Frost => Cue::Freeze,
            Element::Water | Element::Tread => Cue::Splash,
            Element::Shock => Cue::Spark,
        }),
        GroundEvent::Exploded { kind, .. } => {
            Narration::of(Tone::Lore, format!("The {} explodes!", title(kind))).with(Cue::Blast)
        }
        GroundEvent::Shifted { kind, has_come } => {
            let change = match (kind.spans, kind.gives.is_some(), has_come) {
                (true, _, true) => "swings down",
                (true, _, false) => "is drawn up",
                (false, true, true) => "pours in",
                (false, true, false) => "drains away",
                (false, false, true) => "appears",
                (false, false, false) => "is gone",
            };
            Narration::of(Tone::Lore, format!("With a rumble, the {} {change}.", title(kind))).with(Cue::Rubble)
        }
        // The badge shows it, and a ford would fill the crawl.
        GroundEvent::Exposed(_, Exposed::IsSoaked) => Narration::sound(Cue::Splash),
        GroundEvent::Exposed(who, exposed @ (Exposed::Steams | Exposed::Thaws | Exposed::IsDoused)) => {
            Narration::of(Tone::Plain, format!("{} {}.", the(who), exposure_words(*exposed)))
        }
        GroundEvent::Exposed(who, exposed) => of(who, &exposure_words(*exposed)),
        GroundEvent::Caught { who, by, status } => {
            of(who, &format!("is {} in the {}", status_words(*status).adjective, title(by)))
        }
        GroundEvent::Harmed { who, by, points } => of(who, &format!("loses {points} Health to the {}", title(by))),
        GroundEvent::Slid(who) => Narration::of(Tone::Plain, format!("{} slides.", the(who))).with(Cue::Slide),
        GroundEvent::Plunged { who, into } => {
            Narration::of(Tone::Good, format!("{} plunges into the {}!", the(who), title(into))).with(Cue::Fall)
        }
        GroundEvent::ClingsOn { who, at } if at.surface == Surface::Deep => {
            of(who, &format!("flounders out of the {}", title(at))).with(Cue::Splash)
        }
        GroundEvent::ClingsOn { who, at } => of(who, &format!("clings to the edge of the {}", title(at))),
        GroundEvent::Ousted { who, by } => {
            Narration::of(Tone::Plain, format!("{} scrambles clear of the {}.", the(who), title(by)))
        }
        GroundEvent::Balked(kind) => {
            let text = match kind.surface {
                Surface::Deep => format!("Dot needs flippers for the {}.", title(kind)),
                Surface::Solid => format!("The {} is in the way.", title(kind)),
                Surface::Firm | Surface::Slick | Surface::Drop => format!("Dot won't step into the {}.", title(kind)),
            };
            Narration::of(Tone::Plain, text).with(Cue::Refusal)
        }
        GroundEvent::Hindered(Status::Mired) => Narration::of(Tone::Plain, "Dot wades slowly."),
        GroundEvent::Hindered(status) => {
            Narration::of(Tone::Bad, format!("Dot is {}, and struggles.", status_words(*status).adjective))
        }
    }
}

fn exposure_words(exposed: Exposed) -> String {
    match exposed {
        Exposed::Ignites => "catches fire".to_owned(),
        Exposed::Steams => "is too wet to burn".to_owned(),
        Exposed::Thaws => "thaws".to_owned(),
        Exposed::IsDoused => "stops burning".to_owned(),
        Exposed::IsSoaked => "gets wet".to_owned(),
        Exposed::Freezes { turns } => format!("freezes for {}", counted(turns as usize, "turn")),
        Exposed::IsShocked { points } => format!("is shocked for {points}"),
    }
}

pub(super) fn describe_terrain(kind: &TerrainKind, turns: Option<u8>) -> Description {
    let burns = kind.reaction_to(Element::Fire).is_some();
    let about = match (kind.appearance.about.as_str(), kind.stratum, kind.surface) {
        ("", Stratum::Prop, Surface::Solid) => {
            format!("It holds nothing, and stops steps and shots.{}", if burns { " It burns." } else { "" })
        }
        ("", Stratum::Prop, _) => format!("There is nothing to it.{}", if burns { " It burns." } else { "" }),
        (about, ..) => about.to_owned(),
    };
    let facts = turns.map(|turns| format!("It lasts {} more.", counted(turns.into(), "turn"))).into_iter().collect();
    Description { facts, ..Description::new(&kind.appearance.title, about) }
}

pub(crate) fn ask_about_danger(terrain: &TerrainKind) -> Announcement {
    let Appearance { title, about, .. } = &terrain.appearance;
    Tone::Bad.says(format!("Into the {title}? {about} Take that step again to do so."))
}
