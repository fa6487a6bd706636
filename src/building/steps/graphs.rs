//! Builds a graph that has been gathered, a room or a link at a time.

use std::collections::VecDeque;

use super::contents;
use super::context::StepContext;
use super::draft::{Draft, DraftRoom};
use super::outlining::{Outline, outline};
use super::rooms::{self, Fit};
use super::sketches::Sketch;
use crate::building::failure::Outcome;
use crate::building::services::hallways::{self, Hallway};
use crate::building::services::joining::{self, Fitting};
use crate::building::services::lanes;
use crate::building::services::stamps::Stamp;
use crate::building::site::Decision;
use crate::dungeon::{RoomForm, RoomId};
use crate::grid::Cell;
use crate::level::graphs::GraphLink;
use crate::level::places::Place;
use crate::level::rules;
use crate::random::Stream;
use crate::schema::Name;

#[derive(Clone, Debug)]
pub(crate) struct Digging {
    work: VecDeque<Task>,
    groups: Vec<(Name, Vec<usize>)>,
    lanes: Vec<Vec<Cell>>,
    /// The first of each of the draft's rooms, as far as they are dug.
    dug: Vec<RoomId>,
    stream: Stream,
}

#[derive(Clone, Debug)]
enum Task {
    Room(Box<DraftRoom>, Box<Stamp>, Cell),
    Link(Box<GraphLink>, Option<Vec<Cell>>),
}

impl Digging {
    pub fn new(step: &mut StepContext, mut draft: Draft, stream: Stream) -> Outcome<Self> {
        step.require_a_neighborhood()?;
        let Outline { stamps, routes, lanes } = match draft.rooms.is_empty() {
            true => Outline { stamps: Vec::new(), routes: vec![None; draft.links.len()], lanes: Vec::new() },
            false => outline(step, &mut draft, stream)?,
        };
        let rooms = draft
            .rooms
            .into_iter()
            .zip(stamps)
            .map(|(room, (stamp, origin))| Task::Room(Box::new(room), Box::new(stamp), origin));
        let mut links: Vec<Task> =
            draft.links.into_iter().zip(routes).map(|(link, route)| Task::Link(Box::new(link), route)).collect();
        // A portal lies where chance puts it, so it comes when the doors are there.
        links.sort_by_key(|task| matches!(task, Task::Link(_, None)));
        Ok(Self { work: rooms.chain(links).collect(), groups: draft.groups, lanes, dug: Vec::new(), stream })
    }

    /// None when all is built. It sets the step's span to that of the room or link.
    pub fn advance(&mut self, step: &mut StepContext) -> Outcome<Option<String>> {
        let stream = self.stream.named("link").numbered(self.work.len() as u64);
        match self.work.pop_front() {
            None => Ok(None),
            Some(Task::Room(room, stamp, origin)) => {
                step.span = room.span;
                step.with_stream(room.stream.named("contents"), |step| self.dig_room(step, &room, *stamp, origin))
                    .map(Some)
            }
            Some(Task::Link(link, route)) => {
                step.span = link.span;
                step.with_stream(stream, |step| dig_link(step, &link, route)).map(Some)
            }
        }
    }

    fn dig_room(&mut self, step: &mut StepContext, room: &DraftRoom, stamp: Stamp, origin: Cell) -> Outcome<String> {
        let (first, fit) = (step.site.notes.len(), Fit::whole(&stamp, origin));
        let summary = rooms::dig(step, &room.plan, &room.aliases, &Sketch::Stamped(stamp), fit)?;
        let lane = std::mem::take(&mut self.lanes[self.dug.len()]);
        lanes::keep(step.site, step.scope, RoomId::from_index(first), lane);
        self.dug.push(RoomId::from_index(first));
        step.site.notes[first].role = room.role;
        for notes in &mut step.site.notes[first..] {
            notes.kin = Some(self.dug[0]);
        }
        let count = self.dug.len();
        for (name, members) in self.groups.extract_if(.., |(_, members)| members.iter().all(|&member| member < count)) {
            step.site.name_rooms(
                &name,
                step.scope.neighborhood,
                members.into_iter().map(|member| self.dug[member]).collect(),
            )?;
        }
        Ok(summary)
    }
}

fn dig_link(step: &mut StepContext, plan: &GraphLink, route: Option<Vec<Cell>>) -> Outcome<String> {
    let link = &plan.link;
    let Some(route) = route else {
        contents::place_portal(step, &Place::In(link.from.clone()), &Place::In(link.to.clone()), link.way.one_way)?;
        return Ok(format!("a portal from {} to {}", link.from, link.to));
    };
    let [from, to] =
        [route[0], route[route.len() - 1]].map(|end| step.site.owner(end).expect("a route ends in its rooms"));
    if from == to {
        return Err(rules::same_room(&link.to).into());
    } else if let Some(earlier) = step.site.decision(from, to) {
        return Err(rules::decided(&link.from, &link.to, step.span, earlier.span).into());
    }
    let (first, neighborhood) =
        (joining::fitting_of(step.site, step.scope, step.span, &link.way)?, step.scope.neighborhood);
    let name = plan.name.as_ref().map(|name| name.text.as_str());
    let hallway = Hallway { form: RoomForm::SealedHall, name, neighborhood, first, last: Fitting::default() };
    let stretches = hallways::lay_hallway(step.site, step.span, step.effort, &route, hallway)?;
    if !stretches.is_empty() {
        step.site.decide(from, to, Decision { span: step.span, passage: None });
    }
    if let Some(name) = &plan.name {
        step.site.name_rooms(name, neighborhood, stretches)?;
    }
    Ok(format!("a link from {} to {}", link.from, link.to))
}
