//! A rules test is a small drawn map, a string of moves, and the map expected.

mod arena;
mod bestiary;
mod bosses;
mod economy;
mod foresight;
mod gifts;
pub(crate) mod invariants;
mod items;
mod landscapes;
mod mechanisms;
mod monsters;
pub(crate) mod puzzles;
mod rules;
mod terrain;
mod throwing;
mod tools;
mod travel;
mod two_ways;

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::actors::{Creature, Mind, Mood};
use super::board::{Board, Position};
use super::fate::Fate;
use super::floor::Floor;
use super::headless::Game;
use super::item::Item;
use super::outlook::Outlook;
use super::rules::run_rule;
use super::vitals::{Sheet, Vitals};
use super::{inventory, looking};
use crate::bot::Bot;
use crate::catalog::{Catalog, Stat};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Region};
use crate::narration::{Description, item_label, narrate};
use crate::runtime::Inventory;
use crate::testing::{build, catalog, level_text};

pub(crate) struct Scene {
    pub game: Game,
    letters: BTreeMap<String, char>,
    /// All that the last moves said.
    pub crawl: String,
}

impl Scene {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self::with_catalog(dungeon, &catalog())
    }

    pub fn with_catalog(dungeon: &Dungeon, catalog: &std::sync::Arc<Catalog>) -> Self {
        let mut game = Game::new();
        game.enter(dungeon, catalog);
        // So that the first slot is that of whatever a test gives her.
        let dot = game.world.resource::<Board>().dot();
        game.world.get_mut::<Inventory>(dot).unwrap().0.drain(..catalog.kit(0).bag.len());
        Self::playing(game)
    }

    pub fn playing(game: Game) -> Self {
        Self { game, letters: BTreeMap::new(), crawl: String::new() }
    }

    /// A level's steps, with every monster awake.
    pub fn built(width: i32, height: i32, steps: &str) -> Self {
        Self::of(&build(&level_text(width, height, steps), 0)).awake()
    }

    pub fn awake(mut self) -> Self {
        let world = &mut self.game.world;
        for mut mind in world.query::<&mut Mind>().iter_mut(world).filter(|mind| mind.mood == Mood::Asleep) {
            mind.mood = Mood::Wandering;
        }
        self
    }

    /// One room, with `@` for Dot, `>` for the Way Down and `^` for spikes.
    pub fn drawn(rows: &[&str], legend: &[(char, &str)]) -> Self {
        let entries: String = legend.iter().map(|(letter, meaning)| format!("'{letter}': {meaning:?}, ")).collect();
        let steps = format!(
            "Room(Drawn({rows:?}, {{{entries} '@': \"start\", '>': \"way_down\", '^': \"Spikes\"}}), at: (0, 0))"
        );
        let letters = legend.iter().map(|&(letter, meaning)| (meaning.to_owned(), letter)).collect();
        Self { letters, ..Self::built(rows[0].len() as i32, rows.len() as i32, &steps) }
    }

    pub fn world(&self) -> &World {
        &self.game.world
    }

    pub fn outlook(&self) -> Outlook<'_> {
        self.game.outlook()
    }

    pub fn floor(&self) -> &Floor {
        self.world().resource()
    }

    pub fn board(&self) -> &Board {
        self.world().resource()
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.floor().dungeon
    }

    pub fn has_a_locked_door(&self) -> bool {
        self.floor().now().passages().any(|door| door.lock().is_some())
    }

    /// In the order of their coming.
    pub fn each<C: Component>(&self) -> impl Iterator<Item = (Entity, &C)> {
        self.board().all().iter().filter_map(|&entity| Some((entity, self.world().get(entity)?)))
    }

    pub fn cards(&self, cell: Cell) -> Vec<Description> {
        self.outlook().examine(cell).iter().map(crate::narration::describe).collect()
    }

    /// With no step and no arrival.
    pub fn put(&mut self, entity: Entity, cell: Cell) {
        self.game.world.entity_mut(entity).insert(Position(cell));
    }

    /// Moves as recordings write them, with spaces between: `e e . ? 0n`.
    pub fn play(&mut self, moves: &str) -> &mut Self {
        let said = moves.split_whitespace().flat_map(|word| self.game.act(crate::campaign::action(word).unwrap()));
        self.crawl = said.flat_map(|happened| narrate(&happened).lines).map(|line| line.text + "\n").collect();
        self
    }

    /// Repeats the moves until the crawl has those words.
    #[track_caller]
    pub fn until(&mut self, moves: &str, words: &str) -> &mut Self {
        assert!((0..60).any(|_| self.play(moves).crawl.contains(words)), "never said: {words}\n{:#?}", self.map());
        self
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.crawl.contains(words), "not said: {words}\nbut: {}", self.crawl);
        self
    }

    /// Dot and the creatures, on the bare floor.
    pub fn map(&self) -> Vec<String> {
        let world = self.world();
        let letter = |cell| match self.board().actor_at(cell) {
            Some(actor) => world
                .get::<Creature>(actor)
                .map_or('@', |creature| self.letters.get(&*creature.kind.name).copied().unwrap_or('?')),
            None if self.dungeon().way_down() == Some(cell) => '>',
            None if self.dungeon().layout.owner(cell).is_some() => '.',
            None => '#',
        };
        let map = self.dungeon().map();
        (0..map.height).map(|y| Region::new(0, y, map.width, 1).cells().map(letter).collect()).collect()
    }

    #[track_caller]
    pub fn shows(&mut self, rows: &[&str]) -> &mut Self {
        assert_eq!(self.map(), rows);
        self
    }

    pub fn give(&mut self, name: &str, points: u32) -> &mut Self {
        let kind = self.world().resource::<Floor>().catalog.kind(name).unwrap().clone();
        run_rule(&mut self.game.world, inventory::give, Item::new(kind, points));
        self.game.world.run_system_cached(looking::look_around).unwrap();
        self
    }

    /// So that she outlasts the test.
    pub fn tough(mut self) -> Self {
        let dot = self.board().dot();
        self.game.world.get_mut::<Vitals>(dot).unwrap().bring_to(Stat::Health, 1000);
        self
    }

    pub fn here(&self) -> Cell {
        self.board().dot_cell()
    }

    pub fn sheet(&self) -> Sheet {
        Outlook::of(self.world()).sheet()
    }

    pub fn carried(&self) -> Vec<String> {
        self.outlook().bag().items().map(|(_, item)| item_label(item)).collect()
    }

    pub fn all(&self, kind: &str) -> Vec<Entity> {
        self.each::<Creature>().filter(|(_, creature)| &*creature.kind.name == kind).map(|(entity, _)| entity).collect()
    }

    pub fn the<C: Component + Clone>(&self, kind: &str) -> C {
        self.world().get::<C>(self.all(kind)[0]).unwrap().clone()
    }

    pub fn cell_of(&self, kind: &str) -> Cell {
        self.board().cell_of(self.all(kind)[0])
    }

    pub fn is_won_by_the_bot(&mut self, most_actions: usize) -> bool {
        let mut bot = Bot::new(&self.outlook());
        for _ in 0..most_actions {
            if *self.game.fate() != Fate::Playing {
                break;
            }
            let action = bot.choose(&self.outlook());
            self.game.act(action);
        }
        self.has_descended()
    }

    pub fn has_descended(&self) -> bool {
        *self.game.fate() == Fate::Descended
    }
}
