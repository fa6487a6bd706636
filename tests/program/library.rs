//! A program written against the first release, which uses all that it made public. It is only ever added to.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::Debug;
use std::fs;
use std::sync::Arc;

use bevy::app::{App, Plugin};
use bevy::ecs::message::{Message, Messages};
use bevy::ecs::resource::Resource;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use dotdelve::{
    BuildRequested, BuildStatus, BuildStepper, BuildingPlugin, Cell, Direction, Dungeon, DungeonReady, Language,
    LayoutChanged, Level, Region, Report, Room, RoomId, StepError, StepSite, StepTaken, Thing, TileFinder, TileKind,
};

const VAULT: &str = r#"Level(name: "Vault", size: (12, 5), steps: [
    Row(y: 1, length: 5, name: "hall", thing: "Chest"),
    Room(name: "vault", shape: Rectangle(3, 2), at: (1, 2)),
    Passage(from: "hall", to: "vault", lock: "brass"),
    Key(opens: "brass", place: At(4, 1)),
    Start(At(3, 1)),
])"#;

fn row(site: &mut StepSite) -> Result<String, StepError> {
    let (y, length) = (site.number("y")? as i32, site.number("length")? as i32);
    let Region { x, y: _, width, height: _ } = site.region();
    if length > width {
        return Err(StepError::no_space("the row is too long"));
    }
    if !site.is_free(Cell::new(x + 1, y)) || site.dungeon().rooms().count() > 0 {
        return Err(StepError::new("a row comes first"));
    }
    let _: RoomId = site.add_room((1..=length).map(|x| Cell { x, y }))?;
    if site.has("thing") {
        site.place(site.text("thing")?, Cell::new(length, y))?;
    }
    Ok(format!("row {}", site.roll(7..=7)))
}

fn language() -> Language {
    Language::new().with_step("Row", &["y", "length", "name?", "thing?"], row)
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Debug + Send + Sync + 'static>() {}
    fn cloned<T: Clone + Debug + Send + Sync + 'static>() {}
    fn compared<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
    fn key<T: Copy + Debug + Ord + std::hash::Hash + Send + Sync>() {}
    fn plain<T: Copy + Default + Eq + std::fmt::Display>() {}
    fn error<T: Clone + Error + Send + Sync + 'static>() {}
    fn message<T: Message + Clone + Debug>() {}
    fn engine<P: Plugin, R: Resource>() {}
    let _ = (shared::<BuildingPlugin>, shared::<BuildStatus>, engine::<BuildingPlugin, BuildStatus>);
    let _ = (cloned::<Level>, cloned::<Language>, cloned::<BuildStepper>);
    let _ = (compared::<Dungeon>, compared::<Room>, compared::<Thing>, compared::<TileKind>, compared::<Region>);
    let _ = (compared::<StepTaken>, compared::<StepError>, error::<Report>, error::<StepError>);
    let _ = (key::<Cell>, key::<Direction>, key::<RoomId>, plain::<Cell>, plain::<Region>);
    let _ = (message::<BuildRequested>, message::<StepTaken>, message::<LayoutChanged>, message::<DungeonReady>);
    let _: fn() -> std::process::ExitCode = dotdelve::run;

    struct Solid;
    impl TileFinder for Solid {
        fn tile(&self, _: Cell) -> TileKind {
            TileKind::Edge
        }
    }
    let letter = |finder: &dyn TileFinder| match finder.tile(Cell::default()) {
        TileKind::Room | TileKind::Hall => '.',
        TileKind::Wall | TileKind::Edge => '#',
    };
    assert_eq!(letter(&Solid), '#');
    assert!(Language::default().parse("vault.ron", VAULT).is_err());
}

#[test]
fn a_dungeon_is_built_and_asked_about() -> Result<(), Box<dyn Error>> {
    const CORNER: Cell = Cell::new(1, 1).step(Direction::South);
    let level = language().parse("vault.ron", VAULT)?;
    let mut stepper = BuildStepper::new(&level, 3).at_depth(2);
    let StepTaken { number, file, line, summary, region, .. } = stepper.step()?.ok_or("no step")?;
    assert_eq!((number, file, line, summary.as_str(), region), (1, Arc::from("vault.ron"), 2, "row 7", None));
    assert_eq!((level.name(), stepper.dungeon().start(), stepper.dungeon().way_down()), ("Vault", None, None));

    let dungeon: Dungeon = stepper.finish()?.clone();
    assert!(stepper.warnings().is_none());
    assert_eq!(dungeon.map(), Region { x: 0, y: 0, width: 12, height: 5 });
    assert!(dungeon.map().contains(CORNER) && dungeon.map().cells().count() == 60);
    assert_eq!((dungeon.map().to_string(), CORNER.to_string()), ("(0, 0) to (11, 4)".into(), "(1, 2)".into()));

    let (id, vault): (RoomId, &Room) = dungeon.room_at(CORNER).ok_or("no room")?;
    assert_eq!((vault.name(), vault.cells().len(), vault.is_hall()), (Some("vault"), 6, false));
    assert_eq!((vault.to_string().as_str(), dungeon.rooms().last().map(|(last, _)| last)), ("`vault`", Some(id)));
    assert_eq!([CORNER, Cell::new(0, 0)].map(|cell| dungeon.tile(cell)), [TileKind::Room, TileKind::Wall]);

    let things: BTreeSet<(&str, bool)> = dungeon.things().map(|thing| (thing.kind(), thing.blocks())).collect();
    assert_eq!(things, [("Chest", true), ("Way Down", false), ("key", false)].into());
    assert_eq!(dungeon.openers_of("brass").map(Thing::at).collect::<Vec<_>>(), [Cell::new(4, 1)]);
    let mut locks = HashSet::new();
    for (&cell, side) in vault.cells().iter().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
        if let Some(lock) = dungeon.lock_on(cell, side) {
            locks.insert((lock, side, dungeon.leads(cell, side)));
        }
    }
    assert_eq!(locks, [("brass", Direction::North, true)].into());
    assert_eq!([Direction::East, Direction::West].map(|side| dungeon.leads(CORNER, side)), [true, false]);
    Ok(())
}

#[test]
fn files_are_read_and_their_mistakes_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vault.ron");
    fs::write(&path, VAULT).unwrap();
    assert_eq!(language().read(&path).unwrap().name(), "Vault");
    let report: Report = Level::read(&path).unwrap_err();
    assert!(report.to_string().contains("there is no step called `Row`"));
    assert!(Level::parse("empty.ron", "").unwrap_err().to_string().contains("empty.ron"));
}

fn drained<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn the_plugin_answers_in_the_same_frame_or_step_by_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vault.ron");
    fs::write(&path, VAULT).unwrap();
    let mut app = App::new();
    app.add_plugins((TimePlugin, BuildingPlugin::new(path).with_language(language())))
        .insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(200)));

    app.world_mut().write_message(BuildRequested::at_once(1).at_depth(4));
    app.update();
    assert_eq!(drained::<DungeonReady>(&mut app)[0].dungeon().start(), Some(Cell::new(3, 1)));
    let status = app.world().resource::<BuildStatus>();
    assert!(status.is_proved() && status.error().is_none());

    app.world_mut().write_message(BuildRequested::watched(1));
    let (mut numbers, mut rooms) = (Vec::new(), 0);
    for _ in 0..12 {
        app.update();
        numbers.extend(drained::<StepTaken>(&mut app).iter().map(|step| step.number));
        rooms = drained::<LayoutChanged>(&mut app).last().map_or(rooms, |change| change.dungeon().rooms().count());
    }
    assert_eq!((numbers, rooms), (vec![1, 2, 3, 4, 5, 6], 2));
}
