//! Scenes with terrain, all drawn with one legend, and a catalog that a designer has added to.

use std::sync::LazyLock;

use super::Scene;
use crate::catalog::Status;
use crate::data::{Data, DataFile};
use crate::grid::{Cell, Region};
use crate::level::Level;
use crate::runtime::statuses::Statuses;
use crate::runtime::vitals::Vitals;
use crate::source::Contents;
use crate::testing::{finish, level_text};

const OWN_CATALOG: &str = r#"Catalog(version: 1, themes: ["cellar"], dot: (30, 4, 3),
    decor: [(name: "Tub", sprite: "crate", hides_keys: true)], loot: [], pain: [], friends: [], hazards: [],
    monsters: [
        (name: "Dummy", sprite: "skull", sheet: (40, 0, 0), traits: [Inert]),
        (name: "Brute", sprite: "skull", sheet: (40, 2, 3)),
        (name: "Breeder", sprite: "skull", sheet: (30, 1, 0), traits: [Summons("Breeder", 2, 200)]),
        (name: "Echo", sprite: "skull", sheet: (40, 1, 0), traits: [When(Hits, [Strike(), Strike(), Strike(), Strike()])]),
        (name: "Moth", sprite: "skull", sheet: (40, 0, 0), traits: [Inert, Flies]),
    ],
    terrain: [
        (name: "Acid", title: "acid", sprite: "bog", letter: "a", harms: 3, conducts: [Water],
            reacts: [(Water, "ShallowWater", [("PoisonGas", 3)])]),
    ],
)"#;

/// Terrain has its letter of the text map.
const LEGEND: &str = r#"'@': "start", '>': "way_down", '\'': "Grass", '"': "TallGrass", 'c': "Carpet", 'm': "Mud", 'g': "Bog",
    'w': "ShallowWater", 'D': "DeepWater", 'V': "Lava", 'X': "Chasm", 'H': "Bridge", 'u': "Oil", 'y': "Brambles", 'j': "Web",
    'I': "Glass", 'f': "Fire", 'a': "Acid", 'n': "Bookshelf", 'K': "PowderKeg", 'p': "Papers", 'Y': "switch(gold)", 'F': "flippers",
    'd': "Dummy", 'M': "Moth", 's': "Skull", 'B': "Boar", 'R': "Ram", 'S': "Salamander", 'T': "TombSpider", 'z': "DeathFly",
    '1': ["Grass", "Dummy"], '2': ["ShallowWater", "Dummy"], '3': ["ShallowWater", "Moth"], '4': ["ShallowWater", "start"],
    '5': ["Grass", "start"], 'e': ["DeepWater", "Eel"]"#;

impl Scene {
    pub fn wild(rows: &[&str]) -> Self {
        Self::wild_with(rows, 0, "")
    }

    /// The drawn room is called `here`. The other steps have that many more columns.
    pub fn wild_with(rows: &[&str], columns: i32, steps: &str) -> Self {
        Self::wild_with_own(rows, columns, steps, "")
    }

    pub fn wild_with_own(rows: &[&str], columns: i32, steps: &str, letters: &str) -> Self {
        static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
            let folder = tempfile::tempdir().unwrap();
            std::fs::create_dir(folder.path().join("assets")).unwrap();
            std::fs::write(folder.path().join("assets/catalog.ron"), OWN_CATALOG).unwrap();
            folder
        });
        let steps = format!("Room(Drawn({rows:?}, {{{letters} {LEGEND}}}), \"here\", (0, 0)), {steps}");
        let text = level_text(rows[0].len() as i32 + columns, rows.len() as i32, &steps);
        let level = Level::load(
            &DataFile::InMemory(Contents::new("test.ron", text)).into(),
            &Data::in_folder(FOLDER.path().to_owned()),
        );
        let level = level.unwrap_or_else(|report| panic!("{report}"));
        let dungeon = finish(&level, 0).unwrap_or_else(|error| panic!("{error}"));
        Self::with_catalog(&dungeon, &level.plan().catalog).awake()
    }

    /// Gas is `~`, and a prop is its name's first letter.
    #[track_caller]
    pub fn has_ground(&mut self, rows: &[&str]) -> &mut Self {
        let (landscape, map) = (&self.floor().landscape, self.dungeon().map());
        let letter = |cell| match (landscape.at(cell), landscape.top(cell)) {
            (ground, _) if ground.gas.is_some() => '~',
            (ground, None) => ground.prop.and_then(|prop| landscape.kind(prop).name.chars().next()).unwrap_or('.'),
            (_, Some(kind)) => kind.appearance.letter,
        };
        let found: Vec<String> =
            (0..map.height).map(|y| Region::new(0, y, map.width, 1).cells().map(letter).collect()).collect();
        assert_eq!(found, rows);
        self
    }

    /// She is given a flask of that name, and throws it.
    pub fn throws(&mut self, flask: &str, x: i32, y: i32) -> &mut Self {
        let slot = self.carried().len();
        self.give(&format!("{flask}Flask"), 0);
        let slot = slot.min(self.carried().len() - 1);
        self.play(&format!("{slot}@{x},{y}"))
    }

    pub fn wait(&mut self, turns: usize) -> &mut Self {
        self.play(&". ".repeat(turns))
    }

    pub fn health_at(&self, x: i32, y: i32) -> u32 {
        self.world().get::<Vitals>(self.board().actor_at(Cell::new(x, y)).unwrap()).unwrap().health
    }

    pub fn is_at(&self, x: i32, y: i32, status: Status) -> bool {
        self.world().get::<Statuses>(self.board().actor_at(Cell::new(x, y)).unwrap()).unwrap().has(status)
    }
}
