//! Turns the transitions of a search into moves, cell by cell, under the rules of play.

use super::acts::{Act, Doing, opening_ends};
use super::areas::{AreaId, Way};
use super::legs::{Leg, Purpose};
use super::rooms::{RoomMove, solve_room};
use super::search::Search;
use super::states::Transition;
use super::tasks::Task;
use crate::dungeon::{Footing, Mobility, Move, Passage, Passing, Piece, PieceRole, PuzzleRoom, WiredPiece};
use crate::grid::{Cell, distances, way_to};
use crate::mechanism::{BlockGoal, Facts, Hint};

struct Walker<'s, 'a> {
    search: &'s mut Search<'a>,
    here: Cell,
    facts: Facts,
    legs: Vec<Leg>,
    /// The act under way.
    act: Option<&'a Act<'a>>,
    /// Of the leg under way.
    path: Vec<Cell>,
    moves: Vec<Move>,
}

/// The legs for a trail of the search from that cell and those facts, up to `most` of them. None if one can't be made.
pub(super) fn walk(
    search: &mut Search,
    here: Cell,
    facts: &Facts,
    trail: &[Transition],
    most: usize,
) -> Option<Vec<Leg>> {
    let transitions = spell_out(search, facts, search.areas.around(here)?, trail);
    let mut walker =
        Walker { search, here, facts: facts.clone(), legs: Vec::new(), act: None, path: Vec::new(), moves: Vec::new() };
    for transition in transitions {
        if walker.legs.len() < most {
            walker.make(transition)?;
        }
    }
    Some(walker.legs)
}

impl<'a> Walker<'_, 'a> {
    fn make(&mut self, transition: Transition) -> Option<()> {
        let (areas, circuit) = (self.search.areas, self.search.areas.circuit());
        self.act = if let Transition::Do(act) = transition { Some(&self.search.acts[act as usize]) } else { None };
        match transition {
            Transition::Reset(_) => self.reset(),
            Transition::Go(area, number) => self.go(self.search.way(area, number)),
            Transition::Do(act) => match self.search.acts[act as usize].doing {
                // She may have done it in passing.
                _ if !self.search.acts[act as usize].is_possible(circuit, &self.facts) => Some(()),
                Doing::Finish(ref tasks) => self.finish(tasks),
                Doing::Flip(wired) => {
                    self.use_nearest(&[*wired])?;
                    let Piece::Switch(signal) = wired.piece else { return None };
                    self.end_leg(Purpose::Flip { signal, is_on: self.facts.has(wired.solved()) }, wired.at)
                }
                Doing::Open(door, device) => {
                    self.walk_to(&opening_ends(door).filter(|&end| self.may_act_from(end)).collect::<Vec<_>>())?;
                    let near = self.here;
                    let Passage { from, to, .. } = door.passage;
                    let (at, keys) = (
                        if self.here == from { to } else { from },
                        areas.rulebook.wiring.small_keys.in_hand(&self.facts),
                    );
                    if !self.facts.has(door.opened()) {
                        self.play(Move::Fire { device, at })?;
                    }
                    self.end_leg(Purpose::Open { from: near, door: door.passage.door?, keys }, at)
                }
            },
        }
    }

    /// Where the ground may give way, it matters which cell she stands on.
    fn may_act_from(&self, cell: Cell) -> bool {
        let stances = &self.search.areas.rulebook.wiring.ground.stances;
        self.act.is_none_or(|act| !act.may_shut_a_way() || act.stance == stances.get(&cell).copied())
    }

    fn go(&mut self, way: &Way) -> Option<()> {
        let areas = self.search.areas;
        self.walk_to(&[way.from])?;
        let direction = way.from.direction_to(way.to)?;
        let stride = areas.with_facts(&self.facts).stride(way.from, direction)?;
        let pivot = areas
            .rulebook
            .wiring
            .pivots
            .iter()
            .find(|pivot| pivot.at == stride.landing() && !self.facts.has(pivot.solved()));
        self.play(Move::Step(direction))?;
        if self.here == areas.way_down {
            self.end_leg(Purpose::WayDown, self.here)
        } else if let Some(pivot) = pivot {
            self.end_leg(Purpose::Use(*pivot), pivot.at)
        } else if stride.takes_a_portal {
            self.end_leg(Purpose::Portal, stride.path[stride.path.len() - 2])
        } else if stride.pushed_to.is_some() {
            self.end_leg(Purpose::Push, self.here)
        } else if areas.dungeon.ice.contains(&way.to) {
            self.end_leg(Purpose::Slide, self.here)
        } else if !way.is_two_way {
            self.end_leg(Purpose::Cross { from: way.from }, way.to)
        } else {
            Some(())
        }
    }

    fn finish(&mut self, tasks: &[&Task]) -> Option<()> {
        let (areas, circuit, wiring) =
            (self.search.areas, self.search.areas.circuit(), &self.search.areas.rulebook.wiring);
        let own = tasks.iter().flat_map(|task| task.devices.iter().copied());
        let hints = own
            .clone()
            .filter_map(|device| if let Hint::From(hint) = circuit[device].hint { Some(hint) } else { None });
        let pieces: Vec<WiredPiece> = own.chain(hints).filter_map(|device| wiring.piece_of(device).copied()).collect();
        for goal in pieces.iter().filter(|wired| wired.piece == Piece::Plate || wired.piece.is_a_seal()) {
            if !self.facts.has(goal.solved()) {
                self.solve(wiring.puzzle_room_at(areas.dungeon, goal.at)?)?;
                self.end_leg(Purpose::Use(*goal), goal.at);
            }
        }
        while !tasks.iter().all(|task| task.is_done(&self.facts)) {
            let due: Vec<WiredPiece> =
                pieces.iter().copied().filter(|wired| circuit.is_known_to_be_due(wired.device, &self.facts)).collect();
            let wired = self.use_nearest(&due)?;
            self.end_leg(Purpose::Use(wired), wired.at);
        }
        Some(())
    }

    /// Walks to the nearest of those pieces, and fires it until it is no longer due; a switch, once.
    fn use_nearest(&mut self, pieces: &[WiredPiece]) -> Option<WiredPiece> {
        let (areas, circuit) = (self.search.areas, self.search.areas.circuit());
        let now = areas.with_facts(&self.facts);
        let mut stances = Vec::new();
        for wired in pieces {
            let gets_at_it = |&cell: &Cell| {
                cell.direction_to(wired.at).is_none_or(|side| now.step(cell, side, Mobility::Route).reaches())
            };
            let cells = areas
                .stances(&areas.dungeon.things[wired.thing])
                .into_iter()
                .filter(gets_at_it)
                .filter(|&cell| self.may_act_from(cell));
            stances.extend(cells.map(|cell| (cell, *wired)));
        }
        self.walk_to(&stances.iter().map(|&(cell, _)| cell).collect::<Vec<_>>())?;
        let &(stance, wired) = stances.iter().find(|(cell, _)| *cell == self.here)?;
        let fire = Move::Fire { device: wired.device, at: wired.at };
        if wired.piece.footing() == Footing::Avoided {
            self.play(Move::Step(stance.direction_to(wired.at)?))?;
            self.play(Move::Step(wired.at.direction_to(stance)?))?;
        } else if wired.piece.role() == PieceRole::Fixture {
            self.play(fire)?;
        }
        while wired.piece.role() != PieceRole::Fixture && circuit.is_due(wired.device, &self.facts) {
            self.play(fire)?;
        }
        Some(wired)
    }

    /// A room that the proof has solved alone.
    fn solve(&mut self, room: &PuzzleRoom) -> Option<()> {
        if self.search.areas.dungeon.layout.owner(self.here) != Some(room.room) {
            let passages = &self.search.areas.dungeon.passages;
            self.walk_to(&room.ports.iter().copied().filter(|&port| passages.has_one_at(port)).collect::<Vec<_>>())?;
        }
        self.work_on(room, BlockGoal::PlatesSoonest).or_else(|| self.work_on(room, BlockGoal::Plates))
    }

    /// From where things stand if that will do, and else after a reset.
    fn work_on(&mut self, room: &PuzzleRoom, goal: BlockGoal) -> Option<()> {
        let areas = self.search.areas;
        let mut moves = solve_room(areas.with_facts(&self.facts), room, self.here, goal).ok()?;
        if moves.is_none() {
            self.reset()?;
            moves = solve_room(areas.with_facts(&self.facts), room, self.here, goal).ok()?;
        }
        for room_move in moves? {
            match room_move {
                RoomMove::Step { from, direction } => {
                    self.walk_plainly(&[from])?;
                    self.play(Move::Step(direction))?;
                }
                RoomMove::Touch(wired) => _ = self.use_nearest(&[wired])?,
            }
        }
        Some(())
    }

    fn reset(&mut self) -> Option<()> {
        self.play(Move::Reset)?;
        self.end_leg(Purpose::Reset, self.here)
    }

    /// To the nearest of those cells, out of a solved room first if its blocks or its ice are in the way.
    fn walk_to(&mut self, goals: &[Cell]) -> Option<()> {
        let areas = self.search.areas;
        if self.walk_plainly(goals).is_some() {
            return Some(());
        }
        let room = areas.rulebook.wiring.puzzle_room_at(areas.dungeon, self.here)?;
        let door = *room.ports.iter().find(|&&port| areas.dungeon.passages.has_one_at(port))?;
        if areas.with_facts(&self.facts).entry(self.here) == Some(door) {
            self.reset()?;
        } else {
            self.work_on(room, BlockGoal::Reach(door))?;
            self.end_leg(Purpose::Push, self.here);
        }
        self.walk_plainly(goals)
    }

    /// By steps that change nothing but for the better, among the areas of her state.
    fn walk_plainly(&mut self, goals: &[Cell]) -> Option<()> {
        if goals.contains(&self.here) {
            return Some(());
        }
        let areas = self.search.areas;
        let mut is_allowed = vec![false; areas.count()];
        for area in self.search.spread(&self.facts, areas.around(self.here)?) {
            is_allowed[area.index()] = true;
        }
        let now = areas.with_facts(&self.facts);
        let may_step = |cell: Cell, side| {
            now.step(cell, side, Mobility::Route) == Passing::Clear
                && areas.at(cell.step(side)).is_none_or(|area| is_allowed[area.index()])
        };
        let steps = distances(areas.dungeon.map(), self.here, may_step);
        let (_, goal) = goals.iter().filter_map(|&goal| Some((steps.at(goal)?, goal))).min()?;
        for cell in way_to(goal, &steps, may_step) {
            self.play(Move::Step(self.here.direction_to(cell)?))?;
        }
        Some(())
    }

    fn play(&mut self, played: Move) -> Option<()> {
        let areas = self.search.areas;
        let path = areas.rulebook.play(areas.dungeon, self.here, played, &mut self.facts)?;
        self.here = path.last().copied().unwrap_or(self.here);
        self.path.extend(path);
        self.moves.push(played);
        Some(())
    }

    /// Pushes, slides and the fights of one room that follow each other are one leg.
    fn end_leg(&mut self, purpose: Purpose, at: Cell) -> Option<()> {
        let layout = &self.search.areas.dungeon.layout;
        let (path, moves) = (std::mem::take(&mut self.path), std::mem::take(&mut self.moves));
        let is_a_fight = |purpose| matches!(purpose, Purpose::Use(WiredPiece { piece: Piece::Quarry, .. }));
        if let Some(last) = self.legs.last_mut()
            && layout.owner(last.at) == layout.owner(at)
            && (matches!((last.purpose, purpose), (Purpose::Push, Purpose::Push) | (Purpose::Slide, Purpose::Slide))
                || is_a_fight(last.purpose) && is_a_fight(purpose))
        {
            last.path.extend(path);
            last.moves.extend(moves);
            last.at = at;
        } else {
            self.legs.push(Leg { purpose, at, path, moves });
        }
        Some(())
    }
}

/// The transitions of a trail, with the eager gains that they need among them.
fn spell_out(search: &mut Search, facts: &Facts, area: AreaId, trail: &[Transition]) -> Vec<Transition> {
    let (mut all, mut now, mut here) = (Vec::new(), facts.clone(), area);
    for &transition in trail {
        let reached = search.settle(&mut now, here, |gain| all.push(gain));
        here = search.take(transition, &reached, &mut now).unwrap_or(here);
        all.push(transition);
    }
    for index in (0..all.len()).rev() {
        if matches!(all[index], Transition::Do(act) if search.is_eager[act as usize]) && !search.is_spent() {
            let gain = all.remove(index);
            if !can_follow(search, facts, area, &all) {
                all.insert(index, gain);
            }
        }
    }
    all
}

fn can_follow(search: &mut Search, facts: &Facts, mut area: AreaId, transitions: &[Transition]) -> bool {
    let mut facts = facts.clone();
    transitions.iter().all(|&transition| {
        let reached = search.spread(&facts, area);
        search.take(transition, &reached, &mut facts).map(|next| area = next).is_some()
    })
}
