//! The catalog's file format, and the reading of a whole catalog.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use super::acts::BYTE;
use super::class::Class;
use super::kinds::{Catalog, Kind, SpritesNamed, Stats};
use super::powers::{POWERS, Power};
use super::terrain_file::{self, STYLE_LIST, TERRAIN_LIST};
use super::traits::{POINTS, TRAITS, read_trait};
use crate::data::{CATALOG, Data};
use crate::schema::{Bounds, Call, Field, FileKind, Form, Name, Type, Value};
use crate::source::{Contents, Mistake, Report};

static STATS: Form = Form {
    name: "stats",
    help: "The numbers that somebody starts with.",
    fields: &[
        Field::required("health", Type::Number(Bounds::size(65_535)), "The harm that it can take."),
        Field::required("strength", POINTS, "What its blows deal."),
        Field::required("speed", POINTS, "Dot's brings her dodge and her move sooner; a monster's delays her dodge."),
    ],
};

static ENTRY: Form = Form {
    name: "entry",
    help: "One kind.",
    fields: &[
        Field::required("name", Type::Text, "What levels call it. Letter case doesn't matter."),
        Field::optional("title", Type::Text, "What players call it; its name if left out."),
        Field::optional("about", Type::Text, "Its rule, in a sentence or two."),
        Field::optional("sprite", Type::Text, "Its picture in the art."),
        Field::optional("searched", Type::Text, "The picture of decor once it has been searched."),
        Field::optional("disguise", Type::Text, "The kind of decor that a monster with `Ambush` hides as."),
        Field::flag("blocks", "Whether nobody can stand on this decor."),
        Field::flag("has_lid", "Whether this decor must be opened before it gives."),
        Field::flag("hides_keys", "Whether a gate may hide its key in this decor."),
        Field::flag("rolled", "Whether this loot or pain is written with points: `health(2,5)`."),
        Field::optional("uses", Type::Number(Bounds::size(255)), "How often this loot can be used.").or_number(1),
        Field::optional("does", Type::OneOf(&POWERS), "What this loot, pain or hazard does, or a kit's move."),
        Field::optional("sheet", Type::Tuple(&STATS), "A creature's numbers. A friend with none can't be hurt."),
        Field::optional("sleeps", Type::Number(Bounds::PERCENT), "The percentage that start asleep.").or_number(0),
        Field::optional(
            "traits",
            Type::list_or_none(&Type::OneOf(&TRAITS), "traits"),
            "How a creature behaves, or what a gift does.",
        ),
        Field::optional("price", POINTS, "The embers that a trader asks for this loot. With none, it isn't sold."),
        Field::optional("cooldown", BYTE, "The turns between two uses of a kit's move, less half of Dot's Speed.")
            .or_number(7),
        Field::optional("bag", Type::list_or_none(&Type::Text, "kinds"), "The loot that a kit starts with."),
    ],
};

static KIND_LIST: Type = Type::list_or_none(&Type::Tuple(&ENTRY), "kinds");

#[derive(Clone, Copy)]
pub(super) enum KindList {
    Of(Class),
    Gifts,
}

pub(super) const KIND_LISTS: [(&str, KindList); 9] = [
    ("decor", KindList::Of(Class::Decor)),
    ("loot", KindList::Of(Class::Loot)),
    ("pain", KindList::Of(Class::Pain)),
    ("monsters", KindList::Of(Class::Monster)),
    ("friends", KindList::Of(Class::Friend)),
    ("hazards", KindList::Of(Class::Hazard)),
    ("relics", KindList::Of(Class::Relic)),
    ("gifts", KindList::Gifts),
    ("kits", KindList::Of(Class::Kit)),
];

static CATALOG_FORM: Form = Form {
    name: "Catalog",
    help: "Kinds that a level can name. What it leaves out is as the game has it.",
    fields: &[
        Field::optional("version", Type::Number(Bounds::size(u32::MAX)), "Of this format.").or_number(1),
        Field::optional("themes", Type::list(&Type::Text, "themes"), "The first is the default."),
        Field::optional("dot", Type::Tuple(&STATS), "Dot's numbers at the start of a run."),
        Field::optional("decor", KIND_LIST, "Things to search."),
        Field::optional("loot", KIND_LIST, "Items."),
        Field::optional("pain", KIND_LIST, "What can hurt Dot when she searches decor."),
        Field::optional("monsters", KIND_LIST, "Creatures against her."),
        Field::optional("friends", KIND_LIST, "Creatures on her side."),
        Field::optional("hazards", KIND_LIST, "Dangers of the floor."),
        Field::optional("relics", KIND_LIST, "Tools that barriers can ask for, and that stay on their floor."),
        Field::optional("terrain", TERRAIN_LIST, "Kinds of ground. A later one is drawn over an earlier one."),
        Field::optional("gases", TERRAIN_LIST, "What drifts over it."),
        Field::optional("props", TERRAIN_LIST, "Furniture."),
        Field::optional("styles", STYLE_LIST, "Ways to furnish a room."),
        Field::optional("gifts", KIND_LIST, "Loot whose traits are Dot's for good."),
        Field::optional("kits", KIND_LIST, "The ways in which she can start. The first is the default."),
    ],
};

pub(crate) static CATALOG_FILE: FileKind = FileKind {
    noun: "catalog",
    root: Type::Tuple(&CATALOG_FORM),
    version: 1,
    how_to_start: "a catalog starts with `Catalog(monsters: [`; `dotdelve unpack catalog` writes the game's own",
};

impl Catalog {
    /// The kinds and themes that the file leaves out come from the built-in catalog.
    pub fn parse(contents: &Contents) -> Result<Arc<Self>, Report> {
        static BUILT_IN: LazyLock<Option<Arc<Catalog>>> =
            LazyLock::new(|| Catalog::parse_over(&Data::default().read(CATALOG), None).ok());
        match &*BUILT_IN {
            Some(built_in) if *contents == Data::default().read(CATALOG) => Ok(built_in.clone()),
            built_in => Self::parse_over(contents, built_in.as_deref()),
        }
    }

    /// Reads the game's own catalog, or the one of a `--data` folder.
    ///
    /// The file's kinds and themes come first, in its order, and the built-in ones that it lacks follow. Seeds depend
    /// on that order, so this can't be [`Catalog::with`], where the built-in ones keep their places.
    fn parse_over(contents: &Contents, built_in: Option<&Self>) -> Result<Arc<Self>, Report> {
        CATALOG_FILE.read(contents, |root, mistakes| {
            let file = root.call()?;
            let (mut kinds, entries): (Vec<_>, Vec<_>) =
                read_kinds(entries_of(file, &KIND_LISTS), mistakes).into_iter().unzip();
            let mut themes: Vec<Arc<str>> =
                file["themes"].items().iter().filter_map(Value::text).map(Arc::from).collect();
            if let Some(built_in) = built_in {
                let own: BTreeSet<String> = kinds.iter().map(|kind| kind.name.to_lowercase()).collect();
                let missing = built_in.kinds().filter(|kind| !own.contains(&kind.name.to_lowercase()));
                // If the file has decor, gates hide their keys only in what it has chosen.
                let keeps = !file["decor"].is_given();
                kinds.extend(missing.map(|kind| Kind { hides_keys: kind.hides_keys && keeps, ..Kind::clone(kind) }));
                for theme in built_in.themes() {
                    if !themes.iter().any(|own| own.eq_ignore_ascii_case(theme)) {
                        themes.push(theme.clone());
                    }
                }
            }
            let terrain = terrain_file::read(
                entries_of(file, &terrain_file::LISTS),
                file["styles"].items().iter().filter_map(Value::call),
                built_in.map(|built_in| &built_in.terrain),
                mistakes,
            );
            let dot = read_stats(&file["dot"]).or(built_in.map(|built_in| built_in.dot)).unwrap_or_default();
            let mut catalog = Self::new(themes, dot, kinds, terrain);
            catalog.check_keys_can_be_hidden(file["decor"].span, mistakes);
            catalog.check_entries(entries.into_iter().enumerate(), mistakes);
            if let (Some(_), Ok(source)) = (built_in, contents.decode()) {
                catalog.sprites_named.push(SpritesNamed { source, names: sprites_named_in(file) });
            }
            Some(Arc::new(catalog))
        })
    }
}

fn entries_of<'a, Tag: Copy>(file: &'a Call, lists: &[(&str, Tag)]) -> Vec<(Tag, &'a Call)> {
    let of = |&(list, tag): &(&str, Tag)| file[list].items().iter().filter_map(move |entry| Some((tag, entry.call()?)));
    lists.iter().flat_map(of).collect()
}

pub(super) fn read_kinds<'a>(entries: Vec<(KindList, &'a Call)>, mistakes: &mut Vec<Mistake>) -> Vec<(Kind, &'a Call)> {
    let read = |(list, entry): (KindList, &'a Call)| {
        let KindList::Of(class) = list else {
            let mut gift = read_kind(entry, Class::Loot)?;
            if gift.does.replace(Power::Gift).is_some() {
                let title = format!("`{}` is a gift, so it has `traits` in place of `does`", gift.name);
                mistakes.push(Mistake::new(entry["does"].span, title));
            }
            return Some((gift, entry));
        };
        Some((read_kind(entry, class)?, entry))
    };
    entries.into_iter().filter_map(read).collect()
}

pub(super) fn sprites_named_in(file: &Call) -> Vec<Name> {
    let entries = file.given().flat_map(|(_, list)| list.items()).filter_map(Value::call);
    let fields = entries.flat_map(Call::given).filter(|(field, _)| ["sprite", "searched"].contains(field));
    fields.filter_map(|(_, sprite)| sprite.name()).collect()
}

pub(super) fn read_stats(value: &Value) -> Option<Stats> {
    let stats = value.call()?;
    Some(Stats {
        health: stats["health"].number()?,
        strength: stats["strength"].number()?,
        speed: stats["speed"].number()?,
    })
}

fn read_kind(entry: &Call, class: Class) -> Option<Kind> {
    let plain = Kind::plain(entry["name"].text()?, class);
    Some(Kind {
        title: entry["title"].string().unwrap_or(plain.title),
        about: entry["about"].string().unwrap_or_default(),
        sprite: entry["sprite"].string(),
        searched: entry["searched"].string(),
        disguise: entry["disguise"].text().map(Arc::from),
        blocks: entry["blocks"].flag(),
        has_lid: entry["has_lid"].flag(),
        hides_keys: entry["hides_keys"].flag(),
        rolled: entry["rolled"].flag(),
        uses: entry["uses"].number().unwrap_or(plain.uses),
        does: entry["does"].read_by(&POWERS),
        sheet: read_stats(&entry["sheet"]).or(plain.sheet),
        sleeps: entry["sleeps"].number().unwrap_or(plain.sleeps),
        traits: entry["traits"].items().iter().filter_map(read_trait).collect(),
        price: entry["price"].number(),
        cooldown: entry["cooldown"].number().unwrap_or(plain.cooldown),
        bag: entry["bag"].items().iter().filter_map(Value::string).collect(),
        ..plain
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &str = include_str!("../../assets/catalog.ron");

    fn edited(old: &str, new: &str) -> Result<Arc<Catalog>, String> {
        Catalog::parse(&Contents::new("catalog.ron", BUILT_IN.replace(old, new))).map_err(|report| report.to_string())
    }

    #[test]
    fn a_mistake_in_the_catalog_is_shown_at_its_line() {
        for (old, new, cause) in [
            ("name: \"Crate\"", "name: \"avoid\"", "a word of the level language"),
            ("name: \"Crate\"", "nmae: \"Crate\"", "did you mean `name`?"),
            ("name: \"Chest\"", "name: \"CRATE\"", "names two kinds"),
            ("disguise: \"Chest\"", "disguise: \"Trunk\"", "which is no kind of decor"),
            ("does: Heal", "does: Damage", "belongs in another list"),
            ("(health: 8,", "(health: 0,", "`health` can't be zero"),
            ("version: 1", "version: 2", "of version 2"),
            ("[Splits]", "[Spilts]", "did you mean `Splits`?"),
            ("(Tread, \"Grass\")", "(Tread, \"Chasm\")", "would change where Dot can get to"),
            ("(Tread, \"Grass\")", "(Tread, \"Gras\")", "did you mean `Grass`?"),
            ("(Tread, \"Grass\")", "(Fire, \"Grass\")", "already reacts to that"),
            ("Flask(Shock)", "Flask(radius: 2)", "is an empty flask"),
            ("(\"Oil\", 200)", "(\"Lava\", 200)", "can't be spilt"),
            ("emits: (\"MarshGas\", 4)", "emits: (\"Oil\", 4)", "only a gas"),
            ("shore: \"Ash\"", "shore: \"Brambles\"", "must be `Firm` and do no harm"),
            ("name: \"Pebbles\"", "name: \"Mud\"", "already a kind of terrain"),
            ("letter: \"u\"", "letter: \"uu\"", "one ASCII letter"),
            ("sprite: \"prop_globe\",", "sprite: \"prop_globe\", harms: 2,", "takes no `harms`"),
            ("AtHomeIn(\"Web\")],", "AtHomeIn(\"Wbe\")],", "did you mean `Web`?"),
            ("[Stealthy,", "[Flies,", "only for creatures"),
            ("When(Dodges, [Strike()])", "When(Dies, [Strike()])", "only for creatures"),
            ("[Splits]", "[Deft]", "only for Dot"),
            ("Spill(\"Brambles\", 8)", "Spill(\"Chasm\", 8)", "can't be spilt"),
            ("Call(\"BonePup\")", "Call(\"Skull\")", "no kind of friend"),
            ("Own(On(\"TallGrass\"))", "Own(On(\"TalGrass\"))", "did you mean `TallGrass`?"),
            ("bag: [\"knives\"]", "bag: [\"knifes\"]", "did you mean `knives`?"),
            ("Aimed(1, [Shove(3)])", "Used([Shove(3)])", "needs a move"),
            ("[Splits]", "[Venom]", "write `Venom(turns: …)`"),
            ("[Splits]", "[Splits", "missing bracket"),
            ("kind: \"Skull\", every: 5", "kind: \"Skul\", every: 5", "did you mean `Skull`?"),
        ] {
            let line = BUILT_IN.lines().position(|line| line.contains(old)).unwrap() + 1;
            let error = edited(old, new).unwrap_err();
            assert!(error.contains(cause) && error.contains(&format!("catalog.ron:{line}:")), "{error}");
        }
    }

    #[test]
    fn a_catalog_falls_back_kind_by_kind() {
        let lists = r#"decor: [(name: "Urn", hides_keys: true)], loot: [], pain: [], monsters: [(name: "ghost", title: "Mine")], friends: [], hazards: []"#;
        let text = format!(r#"Catalog(version: 1, themes: ["mine"], dot: (9, 9, 9), {lists})"#);
        let catalog = Catalog::parse(&Contents::new("catalog.ron", text)).unwrap();
        assert_eq!(
            ["Ghost", "hammer", "Ogre"].map(|name| catalog.kind(name).unwrap().title.clone()),
            ["Mine", "hammer", "Ogre"]
        );
        assert_eq!((&*catalog.themes()[0], catalog.kinds().filter(|kind| kind.hides_keys).count()), ("mine", 1));
    }

    #[test]
    fn fields_may_go_without_their_names_as_in_a_level() {
        let fingerprint = |venom| edited("Venom(turns: 3)", venom).unwrap().fingerprint();
        assert_eq!(fingerprint("Venom(3)"), fingerprint("Venom(turns: 3)"));
        assert_ne!(fingerprint("Venom(3)"), fingerprint("Venom(4)"));
    }
}
