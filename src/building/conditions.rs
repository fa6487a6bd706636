//! The conditions of `If` and `RepeatUntil`, judged on the active region.

use super::job::Job;
use crate::level::steps::Condition;

impl Job<'_> {
    pub fn holds(&mut self, condition: &Condition) -> bool {
        self.tools.effort.spend(2);
        match condition {
            Condition::Chance(percent) => {
                let percent = self.draw(*percent);
                self.chance(percent)
            }
            Condition::Connected => {
                let rooms = self.rooms();
                rooms.first().is_none_or(|&first| {
                    let hops = self.hops(first, |_| true);
                    rooms.iter().all(|&room| hops.to(room).is_some())
                })
            }
            Condition::RoomsAtLeast(count) => {
                let rooms = self.rooms().into_iter().filter(|&room| !self.site.room(room).is_hall()).count();
                rooms >= self.draw(*count) as usize
            }
            Condition::FilledAtLeast(percent) => {
                let region = self.scope.region;
                let mut floor = 0;
                for id in self.rooms() {
                    let room = self.site.room(id);
                    let is_whole = region.encloses(room.bounds());
                    self.tools.effort.spend(if is_whole { 4 } else { room.cells().len() });
                    floor += if is_whole { room.cells().len() } else { room.cells_in(region).count() };
                }
                100 * floor >= self.draw(*percent) as usize * region.area()
            }
            Condition::DepthAtLeast(depth) => self.site.dungeon.depth >= self.draw(*depth),
            Condition::Not(condition) => !self.holds(condition),
            Condition::All(conditions) => conditions.iter().all(|condition| self.holds(condition)),
            Condition::Any(conditions) => conditions.iter().any(|condition| self.holds(condition)),
        }
    }
}
