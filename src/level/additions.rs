//! The fields by which a level or a campaign adds kinds, art and sounds, and the catalog that comes of them.

use std::sync::Arc;

use crate::catalog::Catalog;
use crate::cues::add_sounds;
use crate::data::{Added, Addition, AdditionSort, CATALOG, Data, DataFile};
use crate::schema::{Call, Field, Type, Value};
use crate::source::{Contents, Mistake, Report, Source, Span, closest};
use crate::sprites::Art;

const FILES: Type = Type::Either(&[Type::list_or_none(&Type::Name, "files"), Type::Name]);
/// Of a campaign and all its floors together.
const MOST_CATALOGS: usize = 64;

pub(crate) const ADDED_CATALOGS: Field =
    Field::optional("catalog", FILES, "Catalogs whose kinds are added, by their paths from this file.");
pub(crate) const ADDED_ART: Field =
    Field::optional("art", FILES, "Sprites to add: PNG files, or text in the form of the game's own art.");
pub(crate) const ADDED_SOUNDS: Field = Field::optional("sounds", FILES, "Sound tables, whose cues replace the game's.");

/// With the most files that each may name.
const SORTS: [(AdditionSort, Field, usize); 3] = [
    (AdditionSort::Catalog, ADDED_CATALOGS, 16),
    (AdditionSort::Art, ADDED_ART, 500),
    (AdditionSort::Sounds, ADDED_SOUNDS, 16),
];

/// An addition, with the place at which a level or a campaign names it.
pub(super) struct NamedAddition {
    pub addition: Addition,
    span: Span,
}

impl NamedAddition {
    /// A file that can't be read is a mistake at its name.
    pub fn read(&self, mistakes: &mut Vec<Mistake>) -> Contents {
        let contents = self.addition.file.read();
        if let Err(report) = contents.bytes() {
            let help = "give its path from this file, with its ending";
            mistakes.push(Mistake::new(self.span, &report.mistakes()[0].title).help(help));
        }
        contents
    }
}

/// The files that `call`, the root of `file`, names. It reads none of them.
pub(super) fn named_additions(
    call: &Call,
    file: &DataFile,
    data: &Data,
    mistakes: &mut Vec<Mistake>,
) -> Vec<NamedAddition> {
    let mut additions = Vec::new();
    for (sort, Field { name: field, .. }, most) in SORTS {
        if call[field].items().len() > most {
            mistakes.push(Mistake::new(call[field].span, format!("this is over the limit of {most} files")));
            continue;
        }
        for name in call[field].items().iter().chain([&call[field]]).filter_map(Value::name) {
            let addition = Addition { sort, file: data.beside(file, &name.text), is_borrowed: false };
            additions.push(NamedAddition { addition, span: name.span });
        }
    }
    additions
}

/// The same, with a mistake for each that can't be read. Such a one is still among them, so that it can be watched.
pub(crate) fn additions_of(call: &Call, file: &DataFile, data: &Data, mistakes: &mut Vec<Mistake>) -> Vec<Addition> {
    let mut additions = Vec::new();
    for named in named_additions(call, file, data, mistakes) {
        named.read(mistakes);
        additions.push(named.addition);
    }
    additions
}

/// The catalog with all that is added to it. `contents` are those of `additions`.
pub(super) fn extended(base: &Contents, additions: &[Addition], contents: &[Contents]) -> Result<Arc<Catalog>, Report> {
    let catalog = Catalog::parse(base)?;
    if additions.is_empty() {
        return Ok(catalog);
    }
    let [catalogs, art, sounds] = SORTS.map(|(sort, ..)| {
        let meant = additions.iter().zip(contents).filter(|(addition, _)| addition.sort == sort);
        meant
            .map(|(each, contents)| Added { contents: contents.clone(), is_borrowed: each.is_borrowed })
            .collect::<Vec<_>>()
    });
    if catalogs.len() > MOST_CATALOGS {
        let title =
            format!("this campaign and its floors add {} catalogs, and the limit is {MOST_CATALOGS}", catalogs.len());
        return Err(Report::unplaced(title));
    }
    // The sounds are read here only for their mistakes.
    add_sounds(&mut Default::default(), &sounds)?;
    let mut catalog = catalog.with(&catalogs)?;
    (catalog.art, catalog.sounds) = (art, sounds);
    Ok(Arc::new(catalog))
}

/// Reads the game's catalog and those additions, and lays them over it.
pub(crate) fn catalog_with(additions: &[Addition], data: &Data) -> Result<Arc<Catalog>, Report> {
    extended(&data.read(CATALOG), additions, &additions.iter().map(|each| each.file.read()).collect::<Vec<_>>())
}

/// Warns of each sprite that a catalog names and the art lacks. The catalogs that do so are put after `source`.
pub(crate) fn check_the_art(catalog: &Catalog, data: &Data, source: &mut Arc<Source>) -> Result<Vec<Mistake>, Report> {
    if catalog.art.is_empty() && catalog.sprites_named.is_empty() {
        return Ok(Vec::new());
    }
    // A mistake in a `--data` folder's art is told by whatever draws with it.
    let base = Art::parse(&Art::files(data)).or_else(|_| Art::parse(&Art::files(&Data::default())))?;
    let (art, mut warnings) = (base.with(&catalog.art)?, Vec::new());
    for named in &catalog.sprites_named {
        let missing: Vec<_> = named.names.iter().filter(|name| !art.can_draw(&name.text)).take(50).collect();
        if missing.is_empty() {
            continue;
        }
        let offset = source.text().len() + 1;
        *source = source.followed_by(&named.source);
        warnings.extend(missing.into_iter().map(|name| {
            let help = match closest(&name.text, art.sprite_names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("draw it as `{}.png`, and name that file in `art`", name.text),
            };
            let title = format!("there is no sprite called {name}, so a question mark is drawn");
            Mistake::new(name.span.later_by(offset), title).help(help)
        }));
    }
    Ok(warnings)
}
