//! Plays the solution on the map, move by move; or for a refused seed, the story of how Dot gets stuck.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::bench::Bench;
use crate::building::{BuildView, Showing};
use crate::dungeon::{Move, Rulebook, Situation};
use crate::events::{Bell, LAST_STEP, PaceRequested};
use crate::grid::Cell;
use crate::mechanism::Facts;
use crate::proof::{Leg, solve};
use crate::rendering::Staged;
use crate::sprites::SpriteList;
use crate::ui::{BAD, GOLD};

const STEP: Duration = Duration::from_millis(70);
/// After a move that is more than walking.
const PAUSE: Duration = Duration::from_millis(350);

#[derive(Resource)]
pub(super) struct Walkthrough {
    /// The finished build. The walkthrough ends when the timeline leaves it.
    showing: Arc<Showing>,
    rulebook: Rulebook,
    facts: Facts,
    dot: Cell,
    legs: Vec<Leg>,
    /// Each with the index of its leg.
    moves: VecDeque<(usize, Move)>,
    until_the_next: Duration,
}

/// A walkthrough has been asked for, and waits for the timeline to come to the end of the build.
#[derive(Resource)]
pub(super) struct WalkthroughAsked;

pub(super) fn start_or_stop(world: &mut World) {
    if let Some(walkthrough) = world.remove_resource::<Walkthrough>() {
        world.write_message(Staged(SpriteList::of(&walkthrough.showing.dungeon)));
    } else {
        world.write_message(PaceRequested::StopAt(LAST_STEP));
        world.insert_resource(WalkthroughAsked);
    }
}

impl Walkthrough {
    fn of(showing: &Arc<Showing>) -> Option<Self> {
        let dungeon = &showing.dungeon;
        let legs = showing.stepper.failure().map_or_else(|| solve(dungeon), |failure| Some(failure.story.clone()))?;
        let moves: VecDeque<_> = legs
            .iter()
            .enumerate()
            .flat_map(|(index, leg)| leg.moves.iter().map(move |&played| (index, played)))
            .collect();
        let dot = dungeon.start.filter(|_| !moves.is_empty())?;
        let rulebook = Rulebook::of(dungeon);
        let mut facts = rulebook.wiring.circuit.start().clone();
        rulebook.tread(dot, &mut facts);
        Some(Self { showing: showing.clone(), rulebook, facts, dot, legs, moves, until_the_next: PAUSE })
    }

    /// Makes the next move, and says what it is for.
    fn advance(&mut self) -> Option<String> {
        let ((leg, played), dungeon) = (self.moves.pop_front()?, &self.showing.dungeon);
        let before = self.facts.clone();
        let path = self.rulebook.play(dungeon, self.dot, played, &mut self.facts).unwrap_or_default();
        self.dot = path.last().copied().unwrap_or(self.dot);
        self.until_the_next = if path.len() == 1 && before == self.facts { STEP } else { PAUSE };
        Some(format!("{} of {}: {}", leg + 1, self.legs.len(), self.legs[leg].instruction(dungeon)))
    }
}

pub(super) fn play(
    mut commands: Commands,
    (build, time, bell): (Res<BuildView>, Res<Time<Real>>, Res<Bell>),
    (asked, walkthrough): (Option<Res<WalkthroughAsked>>, Option<ResMut<Walkthrough>>),
    mut bench: ResMut<Bench>,
    mut staged: MessageWriter<Staged>,
) {
    let finished = build.showing.as_ref().filter(|showing| showing.is_over());
    if asked.is_some() && !build.is_busy {
        commands.remove_resource::<WalkthroughAsked>();
        match finished.and_then(Walkthrough::of) {
            Some(walkthrough) => commands.insert_resource(walkthrough),
            None => bench.notice = Some(("This seed has no solution or story to play.".to_owned(), BAD)),
        }
    }
    let Some(mut walkthrough) = walkthrough else { return };
    if !finished.is_some_and(|showing| Arc::ptr_eq(showing, &walkthrough.showing)) {
        return commands.remove_resource::<Walkthrough>();
    }
    walkthrough.until_the_next = walkthrough.until_the_next.saturating_sub(time.delta());
    if walkthrough.until_the_next.is_zero()
        && let Some(caption) = walkthrough.advance()
    {
        bell.ring();
        bench.notice = Some((caption, GOLD));
        let now = Situation::new(&walkthrough.showing.dungeon, &walkthrough.rulebook, &walkthrough.facts);
        staged.write(Staged(SpriteList::at(now, Some(walkthrough.dot))));
    }
}
