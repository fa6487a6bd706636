//! What can be wrong with a kind, beyond its form.

use std::sync::Arc;

use super::acts::{Delivery, Technique};
use super::class::Class;
use super::effects::Effect;
use super::kinds::{Catalog, Kind};
use super::powers::{Flask, Power, Usage};
use super::terrain::Stratum;
use super::traits::{Trait, read_trait};
use crate::schema::{Call, Value};
use crate::source::{Mistake, Span, did_you_mean};

/// Words that mean something else in a compact line or a legend.
const RESERVED: [&str; 9] = ["avoid", "room", "at", "anywhere", "start", "way_down", "key", "button", "doorway"];

impl Catalog {
    /// `span` is where the mistake is shown, since no one entry is at fault.
    pub(super) fn check_keys_can_be_hidden(&self, span: Span, mistakes: &mut Vec<Mistake>) {
        if !self.kinds().any(|kind| kind.hides_keys) {
            mistakes.push(Mistake::new(span, "the keys of gates need some decor with `hides_keys: true`"));
        }
    }

    /// Each entry comes with the index of its kind in this catalog.
    pub(super) fn check_entries<'a>(
        &self,
        entries: impl IntoIterator<Item = (usize, &'a Call)>,
        mistakes: &mut Vec<Mistake>,
    ) {
        let kinds: Vec<&Arc<Kind>> = self.kinds().collect();
        for (place, entry) in entries {
            if Mistake::are_plenty(mistakes) {
                break;
            }
            self.check_fields(kinds[place], entry, mistakes);
            self.check_names(kinds[place], entry, mistakes);
        }
    }

    fn check_fields(&self, kind: &Arc<Kind>, entry: &Call, mistakes: &mut Vec<Mistake>) {
        let name = &*kind.name;
        let mut refuse = |is_wrong: bool, field: &str, fault: &str| {
            if is_wrong {
                mistakes.push(Mistake::new(entry[field].span, format!("`{name}` {fault}")));
            }
        };
        let is_misspelt = name.is_empty() || name.trim() != name || name.contains(['(', ')', ';', ',']);
        refuse(
            self.kind(name).is_some_and(|other| !Arc::ptr_eq(other, kind)),
            "name",
            "names two kinds; letter case doesn't tell them apart",
        );
        refuse(
            RESERVED.contains(&name.to_lowercase().as_str()),
            "name",
            "is a word of the level language, and can't name a kind",
        );
        refuse(is_misspelt, "name", "is no name: one can't be empty, start or end with a space, or hold ( ) ; or ,");
        for field in ["blocks", "has_lid", "hides_keys"] {
            refuse(
                kind.class != Class::Decor && entry[field].flag(),
                field,
                "is not decor, so it can't block, have a lid or hide keys",
            );
        }
        refuse(
            kind.rolled && !matches!(kind.class, Class::Loot | Class::Pain),
            "rolled",
            "is neither loot nor pain, so it can't be rolled",
        );
        if let Some(power) = &kind.does {
            refuse(
                power.class() != kind.class && kind.class != Class::Kit,
                "does",
                "has a `does` that belongs in another list",
            );
            refuse(
                power.needs_rolled_points() && !kind.rolled,
                "does",
                "does nothing without `rolled: true`, which gives it its points",
            );
            refuse(
                matches!(power, Power::Throw(Flask { element: None, spills: None, .. })),
                "does",
                "is an empty flask: it needs an `element`, `spills` or both",
            );
        }
        if !matches!(kind.class, Class::Monster | Class::Friend) {
            refuse(kind.sheet.is_some(), "sheet", "is no creature, so it has no sheet");
            refuse(
                !kind.traits.is_empty() && !kind.is_a_gift(),
                "traits",
                "is no creature and no gift, so it has no traits",
            );
        }
        let is_aimed = matches!(kind.technique(), Some(Technique { delivery: Delivery::InLine { .. }, .. }));
        refuse(kind.class == Class::Kit && !is_aimed, "name", "is a kit, so it needs a move: `does: Aimed(…)`");
        refuse(kind.class != Class::Kit && !kind.bag.is_empty(), "bag", "is no kit, so it has no bag");
        refuse(kind.class != Class::Loot && kind.price.is_some(), "price", "is not loot, so it has no price");
        let misfit = if kind.is_a_gift() {
            "is a gift, but has a trait or an occasion that is only for creatures"
        } else {
            "is no gift, but has a trait or an occasion that is only for Dot"
        };
        refuse(kind.traits.iter().any(|part| !part.suits(kind.is_a_gift())), "traits", misfit);
        let is_friendly = kind
            .traits
            .iter()
            .any(|part| matches!(part, Trait::Guides | Trait::Lures | Trait::Trades { .. } | Trait::Seeks { .. }));
        refuse(kind.class != Class::Friend && is_friendly, "traits", "has a trait that only friends can have");
        if kind.traits.len() == entry["traits"].items().len() {
            let field = if kind.disguise.is_some() { "disguise" } else { "traits" };
            refuse(
                kind.ambush_turns().is_some() != kind.disguise.is_some(),
                field,
                "needs both a `disguise` and the trait `Ambush`, or neither",
            );
        }
    }

    fn check_names(&self, kind: &Kind, entry: &Call, mistakes: &mut Vec<Mistake>) {
        if let (Some(Power::Throw(_)), Some(flask)) = (&kind.does, entry["does"].call()) {
            mistakes.extend(flask["spills"].call().and_then(|spill| self.terrain.spillable(&spill["kind"]).err()));
        }
        let mut calls = Vec::new();
        gather_calls(&entry["does"], &mut calls);
        gather_calls(&entry["traits"], &mut calls);
        for call in &calls {
            if call.name == "AtHomeIn" || call.name == "On" {
                mistakes.extend(self.terrain.find(&call["kind"], &[Stratum::Ground, Stratum::Gas]).err());
            } else if call.name == "Spill" {
                mistakes.extend(self.terrain.spillable(&call["kind"]).err());
            }
        }
        let mut require = |name: &str, class: Class, span: Span| {
            if self.kind(name).is_none_or(|named| named.class != class) {
                let known = self.kinds().filter(|other| other.class == class).map(|other| &*other.name);
                let title = format!("`{}` names `{name}`, which is no kind of {}", kind.name, class.noun());
                mistakes.push(Mistake::new(span, title).help(did_you_mean(name, known)));
            }
        };
        let own_side = if kind.class == Class::Monster { Class::Monster } else { Class::Friend };
        let called = calls.iter().filter(|call| call.name == "Call").map(|call| (&call["kind"], own_side));
        for (value, class) in called.chain(entry["bag"].items().iter().map(|value| (value, Class::Loot))) {
            if let Some(name) = value.text() {
                require(name, class, value.span);
            }
        }
        if let Some(disguise) = &kind.disguise {
            require(disguise, Class::Decor, entry["disguise"].span);
        }
        if let Some(Power::Use(Usage { effect: Effect::Release(friend), .. })) = &kind.does {
            require(friend, Class::Friend, entry["does"].span);
        }
        for written in entry["traits"].items() {
            for (name, class) in read_trait(written).iter().flat_map(Trait::named_kinds) {
                require(name, class, written.span);
            }
        }
    }
}

/// Adds every form that is written in `value`, however deep it lies.
fn gather_calls<'a>(value: &'a Value, calls: &mut Vec<&'a Call>) {
    calls.extend(value.call());
    let fields = value.call().into_iter().flat_map(Call::given).map(|(_, field)| field);
    fields.chain(value.items()).for_each(|inner| gather_calls(inner, calls));
}
