//! Campaign files: which level is played at which depth.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::resource::Resource;

use super::run::{Course, Run};
use crate::data::{Addition, CAMPAIGN, Data, DataFile, ENDLESS, LevelFile, built_in_levels, merged};
use crate::events::BuildRequested;
use crate::level::{ADDED_ART, ADDED_CATALOGS, ADDED_SOUNDS, Level, additions_in, additions_of};
use crate::random::Stream;
use crate::schema::{Bounds, Choice, Choices, Field, FileKind, Form, Name, Type, Value};
use crate::source::{Mistake, Report, Source, did_you_mean};
use crate::syntax::{first_word, parse_tree, word_at};

const PLAIN_ENDING: &str = "The last stair turns upward, and leads out into the morning.";

/// A pool forgets what it has drawn after so many floors, so that a deep floor costs no more to find.
const LONGEST_MEMORY: u32 = 1000;

static POOL: Choices<()> = Choices {
    noun: "pool",
    list: &[Choice::new(
        "OneOf",
        "One of these, by the run's seed. No level comes twice in a run while there are others.",
        &[Field::required("levels", Type::list(&Type::Text, "levels"), "Files or built-in levels.")],
        (),
    )],
};

static FLOOR: Type = Type::Either(&[Type::Text, Type::OneOf(&POOL)]);
const LEVEL_NAMES: Type = Type::list_or_none(&FLOOR, "levels");

static CAMPAIGN_FORM: Form = Form {
    name: "Campaign",
    help: "Which level is played at which depth.",
    fields: &[
        Field::required("name", Type::Text, "Players see it."),
        Field::optional(
            "floors",
            LEVEL_NAMES,
            "Files, by their paths from this one, or built-in levels; from depth 1 down.",
        ),
        Field::optional("forever", LEVEL_NAMES, "The levels that follow those, round and round."),
        Field::optional("ending", Type::Text, "What a winner reads."),
        Field::optional(
            "lessons",
            Type::Number(Bounds::from_zero(100)),
            "How many of the first floors only teach. A player who has been past them may start below.",
        )
        .or_number(0),
        Field::optional("version", Type::Number(Bounds::size(u32::MAX)), "Of this format.").or_number(1),
        ADDED_CATALOGS,
        ADDED_ART,
        ADDED_SOUNDS,
    ],
};

pub(crate) static CAMPAIGN_FILE: FileKind = FileKind {
    noun: "campaign",
    root: Type::Tuple(&CAMPAIGN_FORM),
    version: 1,
    how_to_start: "a campaign starts with `Campaign(name: \"…\", floors: [`",
};

/// By the name before its bracket, or where it has none, by its fields.
pub(crate) fn is_a_campaign(source: &Source) -> bool {
    match first_word(source) {
        Some(span) => word_at(source, span).eq_ignore_ascii_case(CAMPAIGN_FORM.name),
        None => {
            let root = parse_tree(source, CAMPAIGN_FILE.noun).root;
            root.has_label("floors", source) || root.has_label("forever", source)
        }
    }
}

/// Its floors are files, or once they are read, levels. It has at least one.
#[derive(Clone, Debug)]
pub(crate) struct Campaign<Stage = LevelFile> {
    pub name: String,
    pub ending: String,
    pub lessons: u32,
    levels: Vec<Stage>,
    /// From depth 1 down: the places in `levels` of those that it may be.
    floors: Vec<Vec<usize>>,
    /// How many of the last floors come round again, for ever.
    recurring: usize,
}

impl Campaign {
    pub fn read(own: &DataFile, data: &Data) -> Result<Self, Report> {
        CAMPAIGN_FILE.read(&own.read(), |root, mistakes| {
            let file = root.call()?;
            let (once, forever) = (file["floors"].items(), file["forever"].items());
            if once.is_empty() && forever.is_empty() {
                let help = "list them: `floors: [\"my-level.ron\", \"four-stages\"]`";
                mistakes.push(Mistake::new(file.span, "this campaign has no floors").help(help));
            }
            let (mut levels, mut floors, mut places) = (Vec::new(), Vec::new(), BTreeMap::new());
            for floor in once.iter().chain(forever) {
                let mut pool = Vec::new();
                for name in floor
                    .call()
                    .map_or(std::slice::from_ref(floor), |pool| pool["levels"].items())
                    .iter()
                    .filter_map(Value::name)
                {
                    match data.locate_floor(own, &name.text) {
                        Some(level) => pool.push(*places.entry(level.identity()).or_insert_with(|| {
                            levels.push(level);
                            levels.len() - 1
                        })),
                        None if Mistake::are_plenty(mistakes) => return None,
                        None => mistakes.push(no_such_level(&name, own, data)),
                    }
                }
                floors.push(pool);
            }
            let named = additions_of(file, own, data, mistakes);
            let of_floors = levels.iter().flat_map(|level| additions_in(level, data)).filter(|each| each.file.exists());
            let borrowed = of_floors.map(|addition| Addition { is_borrowed: true, ..addition });
            let inherited: Arc<[Addition]> = merged(named.into_iter().chain(borrowed)).into();
            let levels = levels.into_iter().map(|file| LevelFile { file, inherited: inherited.clone() }).collect();
            let lessons = file["lessons"].number()?;
            if lessons > 0 && forever.is_empty() && lessons as usize >= once.len() {
                mistakes.push(Mistake::new(file["lessons"].span, "no floor is left after these lessons"));
            }
            let ending = file["ending"].text().unwrap_or(PLAIN_ENDING).to_owned();
            Some(Self { name: file["name"].string()?, ending, lessons, levels, floors, recurring: forever.len() })
        })
    }

    pub fn load(&self, data: &Data) -> Result<Campaign<Level>, Report> {
        let levels = self.levels.iter().map(|file| Level::load(file, data)).collect::<Result<_, _>>()?;
        let Self { name, ending, lessons, floors, recurring, .. } = self.clone();
        Ok(Campaign { name, ending, lessons, levels, floors, recurring })
    }
}

fn no_such_level(name: &Name, campaign: &DataFile, data: &Data) -> Mistake {
    let with_ending = format!("{}.ron", name.text);
    let help = if data.beside(campaign, &with_ending).exists() {
        format!("did you mean `{with_ending}`?")
    } else {
        did_you_mean(&name.text, built_in_levels())
    };
    Mistake::new(name.span, format!("there is no file and no built-in level called {name}"))
        .note("a file's path is from the campaign's own")
        .help(help)
}

impl Campaign<Level> {
    /// One level at every depth.
    pub fn of_one(level: Level) -> Self {
        Self { recurring: 1, ..Self::of_one_floor(level.clone().name(), level) }
    }
}

impl<Stage> Campaign<Stage> {
    /// One floor, and then the ending.
    pub fn of_one_floor(name: &str, level: Stage) -> Self {
        Self {
            name: name.to_owned(),
            ending: PLAIN_ENDING.to_owned(),
            lessons: 0,
            levels: vec![level],
            floors: vec![vec![0]],
            recurring: 0,
        }
    }

    /// Every level that each floor may be, from a depth down: to the end, or through one round of those that recur.
    pub fn floors_from(&self, depth: u32) -> impl Iterator<Item = (u32, &Stage)> {
        let last = (self.floors.len() as u32).max(depth.saturating_add(self.recurring as u32).saturating_sub(1));
        (depth..=last.max(depth))
            .flat_map(move |depth| self.pool_at(depth).iter().map(move |&level| (depth, &self.levels[level])))
    }

    pub fn levels(&self) -> &[Stage] {
        &self.levels
    }

    /// None if it never ends.
    pub fn last_depth(&self) -> Option<u32> {
        (self.recurring == 0).then_some(self.floors.len() as u32)
    }

    /// That of a run with this seed.
    pub fn floor_at(&self, depth: u32, seed: u64) -> &Stage {
        if let [only] = *self.pool_at(depth) {
            return &self.levels[only];
        }
        let depth = depth.min(self.last_depth().unwrap_or(depth)).max(1);
        // A level that has a floor to itself is as good as drawn.
        let mut times = vec![0_u32; self.levels.len()];
        self.floors.iter().filter(|pool| pool.len() == 1).for_each(|pool| times[pool[0]] = 1);
        let mut drawn = 0;
        for depth in depth - (depth - 1) % LONGEST_MEMORY..=depth {
            let dice = Stream::new(seed).named("pool").numbered(depth.into());
            let pool = self.pool_at(depth).iter().copied();
            drawn = pool.min_by_key(|&level| (times[level], dice.numbered(level as u64).key())).unwrap_or(drawn);
            times[drawn] += 1;
        }
        &self.levels[drawn]
    }

    pub fn has_a_pool_at(&self, depth: u32) -> bool {
        self.pool_at(depth).len() > 1
    }

    /// Beyond its end, as in a save from a longer version of it, that is the last floor's.
    fn pool_at(&self, depth: u32) -> &[usize] {
        let (index, once) = (depth.saturating_sub(1) as usize, self.floors.len() - self.recurring);
        &self.floors[if index < once {
            index
        } else {
            (index - once).checked_rem(self.recurring).map_or_else(|| once - 1, |turn| once + turn)
        }]
    }

    pub fn ends_at(&self, depth: u32) -> bool {
        self.last_depth().is_some_and(|last| depth >= last)
    }
}

/// The two that the title screen offers.
#[derive(Resource, Clone, Debug)]
pub(crate) struct Campaigns {
    pub main: Campaign,
    pub endless: Campaign,
}

impl Campaigns {
    pub fn read(data: &Data) -> Result<Self, Report> {
        let read = |path| Campaign::read(&data.own(path), data);
        Ok(Self { main: read(CAMPAIGN)?, endless: read(ENDLESS)? })
    }

    pub fn of(&self, course: Course) -> Option<&Campaign> {
        match course {
            Course::Trial => None,
            Course::Campaign => Some(&self.main),
            Course::Endless => Some(&self.endless),
        }
    }

    pub(super) fn request_for(&self, run: Run) -> BuildRequested {
        BuildRequested {
            file: self.of(run.course).map(|campaign| campaign.floor_at(run.depth, run.seed).clone()),
            ..run.floor()
        }
    }

    pub fn is_on_last_floor(&self, run: Run) -> bool {
        self.of(run.course).is_some_and(|campaign| campaign.ends_at(run.depth))
    }
}

impl Default for Campaigns {
    fn default() -> Self {
        Self::read(&Data::default()).expect("the built-in campaigns are sound")
    }
}
