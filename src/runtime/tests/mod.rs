//! A rules test is a small drawn map, a string of moves, and the map expected.

pub(crate) mod invariants;
mod items;
mod monsters;
mod rules;
mod travel;

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::creatures::{Creature, Mind, Mood};
use super::fights::Sheet;
use super::floor::{Floor, Play, WayDown, enter_floor};
use super::headless::Game;
use super::inventory::{Inventory, Item};
use super::outlook::Outlook;
use super::{Fate, inventory, sight};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Region};
use crate::testing::{build, catalog, level_text};

pub(crate) struct Scene {
    pub game: Game,
    letters: BTreeMap<String, char>,
    /// All that the last moves said.
    pub crawl: String,
}

impl Scene {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut game = Game::new();
        enter_floor(&mut game.world, dungeon, catalog());
        Self { game, letters: BTreeMap::new(), crawl: String::new() }
    }

    /// A level's steps, with every monster awake.
    pub fn built(width: i32, height: i32, steps: &str) -> Self {
        let mut scene = Self::of(&build(&level_text(width, height, steps), 0));
        let world = &mut scene.game.world;
        for mut mind in world.query::<&mut Mind>().iter_mut(world).filter(|mind| mind.mood == Mood::Asleep) {
            mind.mood = Mood::Wandering;
        }
        scene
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

    /// Moves as recordings write them, with spaces between: `e e . ? 0n`.
    pub fn play(&mut self, moves: &str) -> &mut Self {
        let said = moves.split_whitespace().flat_map(|word| self.game.act(crate::campaign::action(word).unwrap()));
        self.crawl = said.map(|line| line.text + "\n").collect();
        self
    }

    /// Repeats the moves until the crawl has those words, since a blow may miss.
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
        let letter = |cell| match super::walking::actor_at(world, cell) {
            Some(actor) => world
                .get::<Creature>(actor)
                .map_or('@', |creature| self.letters.get(&*creature.kind.name).copied().unwrap_or('?')),
            None if !world.those_at::<WayDown>(cell).is_empty() => '>',
            None if world.dungeon().layout.owner(cell).is_some() => '.',
            None => '#',
        };
        let map = world.dungeon().map();
        (0..map.height).map(|y| Region::new(0, y, map.width, 1).cells().map(letter).collect()).collect()
    }

    #[track_caller]
    pub fn shows(&mut self, rows: &[&str]) -> &mut Self {
        assert_eq!(self.map(), rows);
        self
    }

    pub fn give(&mut self, name: &str, points: u32) -> &mut Self {
        let kind = self.world().resource::<Floor>().catalog.kind(name).unwrap().clone();
        inventory::give(&mut self.game.world, Item::new(kind, points));
        sight::look_around(&mut self.game.world);
        self
    }

    /// So that she outlasts the test.
    pub fn tough(mut self) -> Self {
        let sheet = Sheet { health: 1000, full_health: 1000, ..self.sheet() };
        let dot = self.world().dot();
        self.game.world.entity_mut(dot).insert(sheet);
        self
    }

    pub fn here(&self) -> Cell {
        self.world().dot_cell()
    }

    pub fn sheet(&self) -> Sheet {
        Outlook::of(self.world()).sheet()
    }

    pub fn carried(&self) -> Vec<String> {
        self.world().get::<Inventory>(self.world().dot()).unwrap().0.iter().map(Item::label).collect()
    }

    pub fn all(&self, kind: &str) -> Vec<Entity> {
        self.world()
            .each::<Creature>()
            .filter(|(_, creature)| &*creature.kind.name == kind)
            .map(|(entity, _)| entity)
            .collect()
    }

    pub fn the<C: Component + Clone>(&self, kind: &str) -> C {
        self.world().get::<C>(self.all(kind)[0]).unwrap().clone()
    }

    pub fn cell_of(&self, kind: &str) -> Cell {
        self.world().cell_of(self.all(kind)[0])
    }

    pub fn has_descended(&self) -> bool {
        *self.game.fate() == Fate::Descended
    }
}
