//! The catalog's lists of terrain, gases, props and styles, and their checks.

use std::sync::Arc;

use super::acts::BYTE;
use super::effects::Status;
use super::elements::{ELEMENT, SPILL, read_element};
use super::kinds::NOTHING;
use super::terrain::{
    Affliction, Appearance, Furnishing, Reaction, Remains, Spill, Stratum, Surface, TerrainId, TerrainKind,
    TerrainKinds,
};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Form, Type, Value};
use crate::source::{Mistake, did_you_mean};

static SURFACES: Choices<Surface> = Choices {
    noun: "surface",
    list: &[
        Choice::word("Firm", "Anybody can walk on it.", Surface::Firm),
        Choice::word("Slick", "Whoever comes onto it slides.", Surface::Slick),
        Choice::word("Deep", "It takes fins, wings or flippers.", Surface::Deep),
        Choice::word("Drop", "It takes wings, and is the end of a monster that is shoved in.", Surface::Drop),
        Choice::word("Solid", "It stops everybody, missiles and gas, but not sight.", Surface::Solid),
    ],
};

static STATUSES: Choices<Status> = Choices {
    noun: "status",
    list: &[
        Choice::word("Poisoned", "Loses 1 Health a turn.", Status::Poisoned),
        Choice::word("Burning", "Loses 2 Health a turn, and lights what it stands in.", Status::Burning),
        Choice::word("Wet", "Doesn't catch fire.", Status::Wet),
        Choice::word("Frozen", "Loses its turns, and can't dodge. Only coming in inflicts it.", Status::Frozen),
        Choice::word("Held", "Can fight, but not step. Only coming in inflicts it.", Status::Held),
        Choice::word("Mired", "Its step takes that many turns more. Only coming in inflicts it.", Status::Mired),
    ],
};

static AFFLICTION: Form = Form {
    name: "affliction",
    help: "A status that terrain inflicts.",
    fields: &[
        Field::required("status", Type::OneOf(&STATUSES), "Which."),
        Field::required("turns", Type::Number(Bounds::size(20)), "For how long."),
    ],
};

static REACTION: Form = Form {
    name: "reaction",
    help: "What an element does to terrain. A cover or a gas that reacts is used up.",
    fields: &[
        Field::required("to", ELEMENT, "The element."),
        Field::optional(
            "becomes",
            Type::Text,
            "A kind of the same list and surface, or `nothing`. It stays if left out.",
        ),
        Field::optional("spills", Type::list_or_none(&SPILL, "spills"), "What comes to lie on its cell."),
        Field::optional("blast", BYTE, "The damage to all on and around its cell, to which it also brings `Fire`.")
            .or_number(0),
    ],
};

static ENTRY: Form = Form {
    name: "terrain",
    help: "One kind of terrain, gas or prop.",
    fields: &[
        Field::required("name", Type::Name, "What levels call it. Letter case doesn't matter."),
        Field::optional("title", Type::Text, "What players call it; its name if left out."),
        Field::optional("about", Type::Text, "Its rule, in a sentence."),
        Field::optional("sprite", Type::Text, "Its picture in the art, or up to four that end in `_1` to `_4`."),
        Field::optional("letter", Type::Text, "Its letter in a text map; `t` if left out."),
        Field::optional("surface", Type::OneOf(&SURFACES), "Who can be on it. A prop is `Firm` or `Solid`.")
            .or_word("Firm"),
        Field::optional("gives", ELEMENT, "What befalls whoever is in it."),
        Field::optional("harms", BYTE, "The Health that each turn in it costs.").or_number(0),
        Field::optional(
            "inflicts",
            Type::list_or_none(&Type::Tuple(&AFFLICTION), "afflictions"),
            "On whoever is in it.",
        ),
        Field::flag("spreads", "Whether what it gives also reaches the terrain beside it, and those who fly."),
        Field::optional("conducts", Type::list_or_none(&ELEMENT, "elements"), "They run through all of it at once."),
        Field::flag("hides", "Whether no sight reaches into it or out of it, beyond the next cell."),
        Field::flag("glows", "Whether it lights the cells around it."),
        Field::optional("emits", SPILL, "A gas that it gives off."),
        Field::optional(
            "reacts",
            Type::list_or_none(&Type::Tuple(&REACTION), "reactions"),
            "One for each element at most.",
        ),
        Field::optional("shore", Type::Text, "The terrain that is laid around it."),
        Field::optional("bridge", Type::Text, "The terrain that is laid across it where it would cut a way."),
        Field::flag("spans", "Whether it is a bridge, with sprites that end in `_h`, `_v` and `_x`."),
        Field::flag("moves", "Whether its sprites are frames, and not variants."),
        Field::flag("whole", "Whether each cell is a picture by itself, with no edge cut into it."),
    ],
};

const PROPS: Type = Type::list_or_none(&Type::Text, "props");

static STYLE: Form = Form {
    name: "style",
    help: "How `Furnish` dresses a room.",
    fields: &[
        Field::required("name", Type::Name, "What levels call it."),
        Field::optional("walls", PROPS, "They stand in runs along the walls."),
        Field::optional(
            "groups",
            Type::list_or_none(&Type::list(&Type::Text, "props"), "groups"),
            "The first of each stands free, with the others beside it.",
        ),
        Field::optional("strewn", PROPS, "They lie here and there."),
        Field::optional("ground", Type::Text, "Firm, harmless terrain that is laid over a part of the floor."),
    ],
};

pub(super) static TERRAIN_LIST: Type = Type::list_or_none(&Type::Tuple(&ENTRY), "kinds");
pub(super) static STYLE_LIST: Type = Type::list_or_none(&Type::Tuple(&STYLE), "styles");

pub(super) const LISTS: [(&str, Stratum); 3] =
    [("terrain", Stratum::Ground), ("gases", Stratum::Gas), ("props", Stratum::Prop)];

const MOST_STYLES: usize = 1000;

/// The fields that mean nothing for a gas, and for a prop.
const GROUND_ONLY: [&str; 4] = ["shore", "bridge", "spans", "emits"];
const NOT_FOR_PROPS: [&str; 6] = ["gives", "harms", "inflicts", "spreads", "conducts", "hides"];

/// Reads a file's terrain over the built-in kinds. One of a built-in name takes that one's place.
pub(super) fn read<'a>(
    entries: Vec<(Stratum, &Call)>,
    styles: impl Iterator<Item = &'a Call>,
    built_in: Option<&TerrainKinds>,
    mistakes: &mut Vec<Mistake>,
) -> TerrainKinds {
    let mut reader = TerrainReader { all: built_in.cloned().unwrap_or_default(), mistakes };
    let mut own: Vec<(TerrainId, &Call)> = Vec::new();
    // Kinds name each other, so all have their places and surfaces before any is read in full.
    for (stratum, entry) in entries {
        match reader.declare(entry, stratum) {
            Some(id) if own.iter().any(|&(other, _)| other == id) => {
                reader.refuse(&entry["name"], id, "names two kinds; letter case doesn't tell them apart")
            }
            Some(id) => own.push((id, entry)),
            None => {}
        }
    }
    for (id, entry) in own {
        reader.all.kinds[id.index()] = Arc::new(reader.rules(id, entry));
    }
    for (count, style) in styles.enumerate() {
        if count == MOST_STYLES {
            reader.report(Mistake::new(style.span, format!("this is over the limit of {MOST_STYLES} styles")));
            break;
        }
        reader.style(style);
    }
    reader.all
}

struct TerrainReader<'m> {
    all: TerrainKinds,
    mistakes: &'m mut Vec<Mistake>,
}

impl TerrainReader<'_> {
    fn report(&mut self, mistake: Mistake) {
        if !Mistake::are_plenty(self.mistakes) {
            self.mistakes.push(mistake);
        }
    }

    fn refuse(&mut self, value: &Value, id: TerrainId, fault: &str) {
        self.report(Mistake::new(value.span, format!("`{}` {fault}", self.all[id].name)));
    }

    /// Gives a kind its place, with all that it has but the names of others.
    fn declare(&mut self, entry: &Call, stratum: Stratum) -> Option<TerrainId> {
        let name = entry["name"].text()?;
        let former = self.all.named(name).map(|kind| (kind.id, kind.stratum));
        let fault = if name.trim() != name || name.contains(['(', ')', ';', ',']) || name.eq_ignore_ascii_case(NOTHING)
        {
            Some("is no name: one can't be `nothing`, start or end with a space, or hold ( ) ; or ,".to_owned())
        } else if let Some((_, other)) = former.filter(|&(_, other)| other != stratum) {
            Some(format!("is already a kind of {}", other.noun()))
        } else {
            (former.is_none() && self.all.kinds.len() == TerrainId::LIMIT)
                .then(|| format!("is over the limit of {} kinds of terrain, gas and prop", TerrainId::LIMIT))
        };
        if let Some(fault) = fault {
            self.report(Mistake::new(entry["name"].span, format!("`{name}` {fault}")));
            return None;
        }
        let id = former.map_or(TerrainId::new(self.all.kinds.len()), |(id, _)| id);
        let letter = entry["letter"].text().map_or(Some('t'), |text| text.parse().ok().filter(char::is_ascii_graphic));
        if letter.is_none() {
            self.report(Mistake::new(entry["letter"].span, "a letter is one ASCII letter or sign, such as \"t\""));
        }
        let affliction = |value: &Value| {
            let call = value.call()?;
            Some(Affliction { status: call["status"].meaning(&STATUSES)?, turns: call["turns"].number()? })
        };
        let kind = Arc::new(TerrainKind {
            id,
            stratum,
            name: name.into(),
            appearance: Appearance {
                title: entry["title"].text().unwrap_or(name).to_owned(),
                about: entry["about"].string().unwrap_or_default(),
                sprite: entry["sprite"].text().unwrap_or_default().into(),
                letter: letter.unwrap_or('t'),
                moves: entry["moves"].flag(),
                is_whole: entry["whole"].flag(),
            },
            surface: entry["surface"].meaning(&SURFACES).unwrap_or_default(),
            gives: read_element(&entry["gives"]),
            harms: entry["harms"].number().unwrap_or(0),
            inflicts: entry["inflicts"].items().iter().filter_map(affliction).collect(),
            spreads: entry["spreads"].flag(),
            conducts: entry["conducts"].items().iter().filter_map(read_element).collect(),
            hides: entry["hides"].flag(),
            glows: entry["glows"].flag(),
            spans: entry["spans"].flag(),
            emits: None,
            reactions: Vec::new(),
            shore: None,
            bridge: None,
        });
        match self.all.kinds.get_mut(id.index()) {
            Some(former) => *former = kind,
            None => self.all.kinds.push(kind),
        }
        Some(id)
    }

    fn rules(&mut self, id: TerrainId, entry: &Call) -> TerrainKind {
        let mut kind = TerrainKind::clone(&self.all[id]);
        let (idle, has_a_wrong_surface) = match kind.stratum {
            Stratum::Ground => (Vec::new(), kind.spans && kind.surface != Surface::Firm),
            Stratum::Gas => (GROUND_ONLY.to_vec(), kind.surface != Surface::Firm),
            Stratum::Prop => {
                ([&GROUND_ONLY[..], &NOT_FOR_PROPS].concat(), !matches!(kind.surface, Surface::Firm | Surface::Solid))
            }
        };
        // `is_given` won't do, since it also holds for a field that has only its default.
        let is_set = |value: &Value| {
            value.flag()
                || value.number() > Some(0)
                || value.text().is_some()
                || value.call().is_some()
                || !value.items().is_empty()
        };
        for field in idle.into_iter().filter(|&field| is_set(&entry[field])) {
            self.refuse(&entry[field], id, &format!("is a {}, so it takes no `{field}`", kind.stratum.noun()));
        }
        if has_a_wrong_surface {
            self.refuse(
                &entry["surface"],
                id,
                "can't have that surface: a gas and a bridge are `Firm`, and a prop is that or `Solid`",
            );
        }
        if kind.spreads && !entry["gives"].is_given() {
            self.refuse(&entry["spreads"], id, "has nothing to spread without `gives`");
        }
        (kind.shore, kind.bridge) = (self.safe_ground(&entry["shore"]), self.safe_ground(&entry["bridge"]));
        kind.emits = self.spill(&entry["emits"]);
        if kind.emits.is_some_and(|gas| self.all[gas.kind].stratum != Stratum::Gas) {
            self.refuse(&entry["emits"], id, "can give off only a gas");
        }
        for written in entry["reacts"].items() {
            match written.call().and_then(|call| self.reaction(&kind, call)) {
                Some(second) if kind.reaction_to(second.to).is_some() => {
                    self.refuse(written, id, "already reacts to that")
                }
                reaction => kind.reactions.extend(reaction),
            }
        }
        kind
    }

    fn reaction(&mut self, kind: &TerrainKind, call: &Call) -> Option<Reaction> {
        let becomes = match call["becomes"].text() {
            None => Remains::Same,
            Some(name) if name.eq_ignore_ascii_case(NOTHING) => Remains::Nothing,
            Some(_) => Remains::Kind(self.find(&call["becomes"], &[kind.stratum])?),
        };
        let after = match becomes {
            Remains::Same => kind.surface,
            Remains::Nothing => Surface::Firm,
            Remains::Kind(id) => self.all[id].surface,
        };
        if after != kind.surface && (kind.surface, after) != (Surface::Slick, Surface::Firm) {
            let title = format!(
                "`{}` can't become something with another surface: that would change where Dot can get to",
                kind.name
            );
            let help = "cover it for a while with `spills`, or let a switch change it, with `Terrain(when: …)`";
            self.report(Mistake::new(call["becomes"].span, title).help(help));
        }
        let spills = call["spills"].items().iter().filter_map(|spill| self.spill(spill)).collect();
        Some(Reaction { to: read_element(&call["to"])?, becomes, spills, blast: call["blast"].number()? })
    }

    fn spill(&mut self, value: &Value) -> Option<Spill> {
        let call = value.call()?;
        let kind = self.all.spillable(&call["kind"]).map_err(|mistake| self.report(mistake)).ok()??;
        Some(Spill { kind, turns: call["turns"].number()? as u8 })
    }

    fn find(&mut self, name: &Value, strata: &[Stratum]) -> Option<TerrainId> {
        self.all.find(name, strata).map_err(|mistake| self.report(mistake)).ok()?
    }

    /// What the builder may lay on a way.
    fn safe_ground(&mut self, name: &Value) -> Option<TerrainId> {
        let id = self.find(name, &[Stratum::Ground])?;
        if self.all[id].surface != Surface::Firm || self.all[id].is_harmful() {
            self.refuse(name, id, "would lie on Dot's way here, so it must be `Firm` and do no harm");
        }
        Some(id)
    }

    fn style(&mut self, call: &Call) {
        let mut props = |list: &Value| -> Vec<TerrainId> {
            list.items().iter().filter_map(|name| self.find(name, &[Stratum::Prop])).collect()
        };
        let (walls, strewn) = (props(&call["walls"]), props(&call["strewn"]));
        let groups = call["groups"].items().iter().map(props).filter(|group| !group.is_empty()).collect();
        let ground = self.safe_ground(&call["ground"]);
        if let Some(name) = call["name"].text() {
            self.all.styles.retain(|other| !other.name.eq_ignore_ascii_case(name));
            self.all.styles.push(Furnishing { name: name.into(), walls, groups, strewn, ground });
        }
    }
}

impl TerrainKinds {
    /// The kind that a value names; none if it was left out.
    pub(crate) fn find(&self, name: &Value, strata: &[Stratum]) -> Result<Option<TerrainId>, Mistake> {
        let Some(text) = name.text() else { return Ok(None) };
        let wanted = strata.iter().map(|stratum| stratum.noun()).collect::<Vec<_>>().join(" or ");
        match self.named(text) {
            Some(kind) if strata.contains(&kind.stratum) => Ok(Some(kind.id)),
            Some(kind) => {
                let title =
                    format!("`{}` is a kind of {}, but a kind of {wanted} goes here", kind.name, kind.stratum.noun());
                let source = self.iter().find(|other| other.emits.is_some_and(|gas| gas.kind == kind.id));
                let mistake = Mistake::new(name.span, title);
                Err(match source {
                    Some(source) => mistake.help(format!("`{}` gives it off", source.name)),
                    None => mistake,
                })
            }
            None => Err(Mistake::new(name.span, format!("there is no kind of {wanted} called `{text}`"))
                .help(did_you_mean(text, strata.iter().flat_map(|&stratum| self.names(stratum))))),
        }
    }

    pub(super) fn spillable(&self, name: &Value) -> Result<Option<TerrainId>, Mistake> {
        match self.find(name, &[Stratum::Ground, Stratum::Gas])? {
            Some(id) if !self[id].surface.is_walkable() => {
                let title = format!(
                    "`{}` can't be walked on, so it can't be spilt: that would change where Dot can get to",
                    self[id].name
                );
                Err(Mistake::new(name.span, title))
            }
            found => Ok(found),
        }
    }
}
