//! The steps that lay terrain and furnish rooms, and themes.

use std::sync::Arc;

use super::mechanisms::TESTS;
use super::phrase::Phrase;
use super::places::PLACE;
use super::state::Reader;
use crate::catalog::{Stratum, TerrainKind};
use crate::dungeon::{KindName, Laying, Nature};
use crate::level::drawing::Symbol;
use crate::level::limits::{MAX_CELLS, MAX_PATCHES, MAX_RIVER_WIDTH, MAX_SIDE};
use crate::level::parts::ThingPlan;
use crate::level::rules;
use crate::level::steps::{Operation, TerrainPlan};
use crate::schema::{Bounds, Call, Field, Type, Value};
use crate::source::{Mistake, did_you_mean};

const KIND: Field = Field::required("kind", Type::Text, "A kind of terrain, such as `Grass`.");

pub(super) static TERRAIN: &[Field] = &[
    KIND,
    Field::optional(
        "cells",
        Type::Amount(Bounds::size(MAX_CELLS)),
        "Of each patch, not counting its shore. If left out, all of the place.",
    ),
    Field::optional("patches", Type::Amount(Bounds::count(MAX_PATCHES)), "How many.").or_number(1),
    PLACE,
    Field::optional("when", Type::OneOf(&TESTS), "It is there only while this holds."),
    Field::optional(
        "share",
        Type::Amount(Bounds::PERCENT),
        "In place of `cells`: a patch in each room of the place, of this percentage of it, or as much as fits.",
    ),
];

pub(super) static RIVER: &[Field] = &[
    KIND,
    Field::optional("width", Type::Amount(Bounds::size(MAX_RIVER_WIDTH)), "In cells, not counting its banks.")
        .or_number(2),
    Field::optional(
        "bridges",
        Type::Amount(Bounds::count(MAX_SIDE)),
        "At least so many, if there is space. It always has those that it needs.",
    )
    .or_number(0),
];

pub(super) static FURNISH: &[Field] =
    &[Field::required("style", Type::Word, "One of the catalog's, such as `library`."), PLACE];

pub(super) const THEMES: Type = Type::Either(&[Type::Word, Type::list(&Type::Word, "themes")]);

impl Reader<'_> {
    /// None if it is left out.
    pub(super) fn terrain_kind(&mut self, value: &Value) -> Option<Arc<TerrainKind>> {
        let id =
            self.catalog.terrain.find(value, &[Stratum::Ground]).map_err(|mistake| self.report(mistake)).ok()??;
        Some(self.catalog.terrain[id].clone())
    }

    pub(super) fn terrain(&mut self, call: &Call) -> Option<Operation> {
        let (kind, when) = (self.terrain_kind(&call["kind"]), self.lower(&call["when"], &TESTS));
        let (cells, share, patches) = (call["cells"].amount(), call["share"].amount(), call["patches"].amount()?);
        let place = if share.is_some() { self.whole_rooms(&call["place"], "share")? } else { self.place(call) };
        if cells.is_some() && share.is_some() {
            return self.refuse(Mistake::new(call["share"].span, "terrain takes `cells` or a `share`, not both"));
        }
        if patches.max > 1 && !call["cells"].is_given() && !call["share"].is_given() {
            let mistake = Mistake::new(call["patches"].span, "patches need a size");
            return self.refuse(mistake.help("add `cells`, or leave out `patches` to cover all of the place"));
        }
        Some(Operation::Terrain(Box::new(TerrainPlan { kind: kind?, cells, share, patches, place, when })))
    }

    pub(super) fn river(&mut self, call: &Call) -> Option<Operation> {
        let kind = self.terrain_kind(&call["kind"])?;
        Some(Operation::River { kind, width: call["width"].amount()?, bridges: call["bridges"].amount()? })
    }

    pub(super) fn furnish(&mut self, call: &Call) -> Option<Operation> {
        let (place, name, styles) = (self.place(call), call["style"].text()?, &self.catalog.terrain.styles);
        let Some(style) = styles.iter().find(|style| style.name.eq_ignore_ascii_case(name)) else {
            return self.refuse(rules::unknown(
                "style",
                name,
                call["style"].span,
                styles.iter().map(|style| &*style.name),
            ));
        };
        Some(Operation::Furnish { style: style.clone(), place })
    }

    /// What a legend's word stands for, if it names terrain or a prop, and no other kind of the catalog.
    pub(super) fn terrain_symbol(&mut self, phrase: Phrase) -> Option<Symbol> {
        let name = phrase.text.trim();
        let kind = self.catalog.terrain.named(name).filter(|_| self.catalog.kind(name).is_none())?.clone();
        match kind.stratum {
            Stratum::Ground => Some(Symbol::Terrain(Laying { kind, span: phrase.span() })),
            Stratum::Prop => Some(Symbol::Thing(ThingPlan::new(Nature::Prop(kind), None, phrase.span()))),
            Stratum::Gas => None,
        }
    }

    pub(super) fn themes(&mut self, value: &Value) -> Option<Vec<KindName>> {
        if value.text().is_some() { Some(vec![self.theme(value)?]) } else { self.list(value, Self::theme) }
    }

    fn theme(&mut self, value: &Value) -> Option<KindName> {
        let (written, themes) = (value.text()?, self.catalog.themes());
        themes.iter().find(|theme| theme.to_lowercase() == written.trim().to_lowercase()).cloned().or_else(|| {
            let help = did_you_mean(written, themes.iter().map(|theme| &**theme));
            self.refuse(Mistake::new(value.span, format!("there is no theme called `{written}`")).help(help))
        })
    }
}
