//! Scenes of fights, whose monsters are hunting already.

use super::Scene;
use crate::catalog::Status;
use crate::grid::Cell;
use crate::runtime::{Mind, Mood, Statuses, Talents, Vitals};

impl Scene {
    /// With the legend of [`Scene::wild`], and `x` for that kind of monster.
    pub fn against(kind: &str, rows: &[&str]) -> Self {
        Self::wild_with_own(rows, 0, "", &format!("'x': {kind:?}, 'o': \"Dummy\", 'N': \"Brute\",")).hunting()
    }

    /// `N` is a Brute, which has 40 Health, deals 2 and has no traits. `o` is a Dummy.
    pub fn fight(rows: &[&str]) -> Self {
        Self::against("Skull", rows)
    }

    fn hunting(mut self) -> Self {
        let world = &mut self.game.world;
        for mut mind in world.query::<&mut Mind>().iter_mut(world) {
            (mind.mood, mind.patience) = (Mood::Hunting, 99);
        }
        self
    }

    pub fn talents(&mut self) -> &mut Talents {
        let dot = self.board().dot();
        self.game.world.get_mut(dot).map(bevy::prelude::Mut::into_inner).unwrap()
    }

    pub fn with_kit(mut self, name: &str) -> Self {
        self.talents().kit = self.floor().catalog.kind(name).unwrap().clone();
        self
    }

    pub fn afflict(&mut self, x: i32, y: i32, status: Status, turns: u32) -> &mut Self {
        let actor = self.board().actor_at(Cell::new(x, y)).unwrap();
        self.game.world.get_mut::<Statuses>(actor).unwrap().inflict(status, turns);
        self
    }

    pub fn wound(&mut self, x: i32, y: i32, health: u32) -> &mut Self {
        let actor = self.board().actor_at(Cell::new(x, y)).unwrap();
        self.game.world.get_mut::<Vitals>(actor).unwrap().health = health;
        self
    }

    #[track_caller]
    pub fn never_says(&mut self, words: &str) -> &mut Self {
        assert!(!self.crawl.contains(words), "said: {words}\nin: {}", self.crawl);
        self
    }
}
