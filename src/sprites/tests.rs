use std::collections::BTreeSet;

use super::art::{Art, Stroke};
use super::list::SpriteList;
use super::recipes::{look_strokes, tile_strokes};
use super::tile::{Layer, Tile};
use crate::building::BuildStepper;
use crate::catalog::{Class, NOTHING};
use crate::data::Data;
use crate::dungeon::{LockId, Look, PieceLook, Rulebook, Setting, Situation, SpikesLook};
use crate::grid::{Cell, Direction, Region};
use crate::proof::solve;
use crate::source::Contents;
use crate::testing::{build, built_in, catalog, finish, level_text};

#[test]
fn every_tile_and_every_kind_has_its_art() {
    let (art, catalog) = (Art::parse(&Art::files(&Data::default())).unwrap(), catalog());
    let tiles = Layer::ALL
        .into_iter()
        .flat_map(Layer::tiles)
        .flat_map(|tile| catalog.themes().iter().flat_map(move |theme| tile_strokes(tile, theme)));
    let kinds = catalog.kinds().filter(|kind| kind.class != Class::Pain && &*kind.name != NOTHING);
    let of_kinds =
        kinds.flat_map(|kind| [Look::Guardian, Look::Searched, Look::Reward].map(|look| look(kind.name.clone())));
    let of_locks = (0..).map_while(LockId::new).flat_map(|lock| {
        let (emblem, setting) = (lock.emblem(), Setting::ALL[lock.index() % 3]);
        [
            Look::Piece(PieceLook::Key(lock)),
            Look::Piece(PieceLook::Button { lock, emblem, pressed: lock.index() < 9 }),
            Look::Piece(PieceLook::Lever { lock, emblem, setting }),
        ]
    });
    let others = [SpikesLook::Down, SpikesLook::Rising, SpikesLook::Dull].map(Look::Spikes).into_iter().chain([
        Look::Dot,
        Look::Piece(PieceLook::Clue),
        Look::Note,
        Look::WayDown,
    ]);
    let looks = of_kinds.chain(of_locks).chain(others).flat_map(|look| look_strokes(&look, &catalog));
    assert_eq!(tiles.chain(looks).filter(|stroke| !art.has(stroke)).collect::<Vec<Stroke>>(), []);
}

#[test]
fn each_layer_fits_a_sheet_that_holds_all_it_needs() {
    let mut stepper = BuildStepper::new(&built_in("undercroft"), 1);
    let list = SpriteList::of(stepper.finish().unwrap());
    for layer in Layer::ALL {
        let tiles = layer.tiles();
        assert!(tiles.len() <= 256);
        assert!(list.region().cells().filter_map(|cell| list.tile(cell, layer)).all(|tile| tiles.contains(&tile)));
    }
}

#[test]
fn a_thin_wall_has_posts_at_its_ends_and_jambs_at_its_passage() {
    let rooms = "Room(Drawn([\"...\", \"...\", \"...\", \"..d\"], {'d': \"doorway\"}), \"a\", (0, 0)), Room(Rectangle(3, 4), \"b\", (3, 0))";
    let list = SpriteList::of(&build(&level_text(6, 4, &format!("{rooms}, Passage(\"a\", \"b\", one_way: true)")), 0));
    let column = |layer| (-1..4).map(|y| list.tile(Cell::new(2, y), layer)).collect::<Vec<_>>();
    let wall = Some(Tile::Wall { side: Direction::East, hides_a_door: false });
    assert_eq!(column(Layer::EastWall), [None, wall, wall, wall, None]);
    assert_eq!(
        column(Layer::EastPassage)[4],
        Some(Tile::Passage { side: Direction::East, door: None, only: Some(Direction::East) })
    );
    assert_eq!(column(Layer::Corner), [Some(Tile::Post), None, None, Some(Tile::Jamb), Some(Tile::Jamb)]);
    assert!(
        matches!(column(Layer::Ground)[0], Some(Tile::Rock { floor, .. }) if floor.has_side(Direction::South) && !floor.has_side(Direction::North))
    );
}

#[test]
fn while_a_neighborhood_is_built_all_outside_it_is_drawn_as_before() {
    let mut compared = 0;
    for seed in 0..10 {
        let mut stepper = BuildStepper::new(&built_in("four-stages"), seed);
        let mut before = SpriteList::of(stepper.dungeon());
        while let Some(step) = stepper.step().unwrap() {
            let after = SpriteList::of(stepper.dungeon());
            // Its own outermost rooms have their walls one cell beyond it.
            if let Some(region) = step.region.map(|region| region.grown(1)) {
                for (cell, layer) in after
                    .region()
                    .cells()
                    .filter(|&cell| !region.contains(cell))
                    .flat_map(|cell| Layer::ALL.map(|layer| (cell, layer)))
                {
                    assert_eq!(
                        before.tile(cell, layer),
                        after.tile(cell, layer),
                        "seed {seed}, step {}, {cell}",
                        step.number
                    );
                    compared += usize::from(after.tile(cell, layer).is_some());
                }
                let outside = |list: &SpriteList, region: Region| {
                    list.contents.iter().filter(|(cell, _)| !region.contains(*cell)).cloned().collect::<Vec<_>>()
                };
                assert_eq!(outside(&before, region), outside(&after, region));
            }
            before = after;
        }
    }
    assert!(compared > 10_000);
}

#[test]
fn a_mistake_in_the_art_is_shown_at_its_pixel() {
    let mut files = Art::files(&Data::default());
    files[2] = Contents::new("actors.txt", "= dot\n.....§..........\n");
    let error = Art::parse(&files).unwrap_err().to_string();
    assert!(error.contains("`§` is not in the palette") && error.contains("actors.txt:2:6"), "{error}");
}

#[test]
fn every_mechanism_has_its_art_in_every_state() {
    let (art, catalog) = (Art::parse(&Art::files(&Data::default())).unwrap(), catalog());
    let mut sprites = BTreeSet::new();
    for (level, seed) in ["temple", "puzzles"].into_iter().flat_map(|name| (0..6).map(move |seed| (name, seed))) {
        let dungeon = finish(&built_in(level), seed).unwrap();
        let (rulebook, mut dot) = (Rulebook::of(&dungeon), dungeon.start.unwrap());
        let mut facts = rulebook.wiring.circuit.start().clone();
        for played in solve(&dungeon).unwrap().into_iter().flat_map(|leg| leg.moves) {
            dot = rulebook.play(&dungeon, dot, played, &mut facts).unwrap().pop().unwrap_or(dot);
            for (_, look) in Situation::new(&dungeon, &rulebook, &facts).contents(Some(dot)) {
                for stroke in look_strokes(&look, &catalog) {
                    assert!(art.has(&stroke), "{stroke:?}");
                    sprites.insert(stroke.sprite);
                }
            }
        }
    }
    assert!(
        ["block_home", "crystal_lit", "tile_cracked", "tile_firm", "switch_on", "seal_lit"]
            .iter()
            .all(|&name| sprites.contains(name))
    );
}

#[test]
fn art_of_ones_own_falls_back_sprite_by_sprite() {
    let (built_in, catalog) = (Art::parse(&Art::files(&Data::default())).unwrap(), catalog());
    let square = |name: &str, letter: &str| format!("= {name}\n{}", format!("{}\n", letter.repeat(16)).repeat(16));
    let mut files = Art::files(&Data::default());
    files[0] = Contents::new("palette.txt", "@ 123456 my own");
    files[2] = Contents::new("actors.txt", square("wasp", "@") + &square("block", "r"));
    let art = Art::parse(&files).unwrap();
    assert_eq!(art.sprite("wasp")[(0, 0)].0, [0x12, 0x34, 0x56, 255]);
    assert_ne!(art.sprite("block"), built_in.sprite("block"));
    for look in [Look::Dot, Look::Kind("Ghost".into()), Look::Kind("hammer".into())] {
        assert!(
            art.look(&look, &catalog) == built_in.look(&look, &catalog)
                && art.look(&look, &catalog) != art.sprite("unknown")
        );
    }
}

#[test]
fn a_boss_has_a_large_picture_until_its_sprite_is_redrawn() {
    let (catalog, mut files) = (catalog(), Art::files(&Data::default()));
    let width = |art: &Art, name: &str| art.large_look(&Look::Kind(name.into()), &catalog).width();
    let built_in = Art::parse(&files).unwrap();
    assert!(catalog.kinds().filter(|kind| kind.is_a_boss()).all(|boss| width(&built_in, &boss.name) == 32));
    files[2] = Contents::new("actors.txt", format!("= bone_king\n{}", "rrrrrrrrrrrrrrrr\n".repeat(16)));
    let art = Art::parse(&files).unwrap();
    assert_eq!([width(&art, "BoneKing"), width(&art, "IronWarden")], [16, 32]);
}

#[test]
fn only_the_edges_that_face_known_floor_are_drawn() {
    let rooms = "Room(Rectangle(3, 2), \"a\", (0, 0)), Room(Rectangle(3, 2), \"b\", (0, 3))";
    let steps = format!("{rooms}, Room(Rectangle(1, 5), \"c\", (3, 0)), Passage(\"a\", \"c\"), Passage(\"b\", \"c\")");
    let (list, between) = (SpriteList::of_scenery(&build(&level_text(4, 5, &steps), 0)), Cell::new(1, 2));
    let edges = |knows: fn(Cell) -> bool| match list.tile_as_known(between, Layer::Ground, knows) {
        Some(Tile::Rock { floor, .. }) => Some([Direction::North, Direction::South].map(|side| floor.has_side(side))),
        _ => None,
    };
    assert_eq!(edges(|_| true), Some([true, true]));
    assert_eq!(edges(|cell| cell.y < 2), Some([true, false]));
    assert_eq!(edges(|cell| cell.y > 2), Some([false, true]));
    assert_eq!(edges(|_| false), None);
    let seen_from = |known: Cell| list.tile_as_known(Cell::new(1, 0), Layer::Ground, |cell| cell == known);
    assert!(matches!(seen_from(Cell::new(1, 1)), Some(Tile::Floor { .. })));
    assert_eq!(seen_from(Cell::new(0, 1)), Some(Tile::MASS));
}

#[test]
fn floor_shows_behind_a_shut_door_but_not_behind_a_hidden_one() {
    let behind = |door: &str| {
        let rooms = "Room(Rectangle(2, 1), \"a\", (0, 0)), Room(Rectangle(2, 1), \"b\", (2, 0))";
        let level = level_text(4, 1, &format!("{rooms}, Passage(\"a\", \"b\", door: {door})"));
        SpriteList::of_scenery(&build(&level, 0)).tile_as_known(Cell::new(2, 0), Layer::Ground, |cell| cell.x < 2)
    };
    assert!(matches!(behind("Closed"), Some(Tile::Floor { .. })));
    assert_eq!(behind("Hidden"), Some(Tile::MASS));
}

#[test]
fn no_bed_of_a_crag_shows_as_floor_where_there_is_rock() {
    let (art, catalog) = (Art::parse(&Art::files(&Data::default())).unwrap(), catalog());
    let list = SpriteList::of_scenery(&finish(&built_in("wilds"), 1).unwrap());
    let (map, region) = (art.map(&list, &catalog, 16), list.region());
    let beds: Vec<Cell> =
        region.cells().filter(|&cell| matches!(list.tile(cell, Layer::Ground), Some(Tile::Bed { .. }))).collect();
    assert!(beds.len() > 50);
    for cell in beds {
        let Some(Tile::Bed { is_covered, .. }) = list.tile(cell, Layer::Ground) else { continue };
        assert_eq!(
            is_covered,
            [cell.shifted(-1, 0), cell].map(|cell| list.tile(cell, Layer::Crag).is_some()),
            "{cell}"
        );
        assert_ne!(map[((cell.x - region.x) as u32 * 16 + 8, (cell.y - region.y) as u32 * 16 + 8)], art.background());
    }
}
