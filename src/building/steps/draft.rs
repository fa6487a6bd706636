//! The rooms and links of a graph, gathered before any of them has a place.

use crate::building::failure::{Cause, Outcome};
use crate::level::graphs::{GraphLink, Manner, Role};
use crate::level::limits::MAX_GRAPH_ROOMS;
use crate::level::parts::{Link, Way};
use crate::level::places::RoomRef;
use crate::level::rules;
use crate::level::steps::{Operation, RoomPlan};
use crate::random::Stream;
use crate::schema::{Amount, Name};
use crate::source::{Mistake, Span};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(super) rooms: Vec<DraftRoom>,
    pub(super) links: Vec<GraphLink>,
    /// Those that `touching` asks for, unless the two rooms have another.
    pub(super) implied: Vec<GraphLink>,
    pub(super) walls: Vec<[RoomRef; 2]>,
    /// Further names, each for some of its rooms.
    pub(super) groups: Vec<(Name, Vec<usize>)>,
    /// The rooms, from the first on, off which those hang that no link reaches.
    pub(super) hosts: usize,
    pub(super) manner: Manner,
    /// How many rooms the level had numbered before.
    pub(super) numbered: usize,
}

#[derive(Clone, Debug)]
pub(super) struct DraftRoom {
    pub plan: RoomPlan,
    pub aliases: Vec<Name>,
    pub role: Option<Role>,
    pub span: Span,
    pub stream: Stream,
}

impl Draft {
    pub fn new(manner: Manner, links: Vec<GraphLink>, numbered: usize) -> Self {
        Self {
            rooms: Vec::new(),
            links,
            implied: Vec::new(),
            walls: Vec::new(),
            groups: Vec::new(),
            hosts: 0,
            manner,
            numbered,
        }
    }

    /// Takes a step that makes a room or a way. False for any other, which must wait until the graph is built.
    pub fn gather(&mut self, action: &Operation, span: Span, stream: Stream, aliases: &mut Vec<Name>) -> Outcome<bool> {
        let link = |link: &Link, name, gap| GraphLink { link: link.clone(), name, is_a_portal: false, gap, span };
        let touching = Some(Amount::exactly(0));
        if let Operation::Room(plan) = action {
            if plan.at.is_some() {
                return Err(rules::fixed_in_a_graph(span).into());
            }
            let index =
                self.add(DraftRoom { plan: plan.clone(), aliases: std::mem::take(aliases), role: None, span, stream })?;
            let to = self.reference(index);
            self.implied.extend(
                plan.touching.clone().map(|from| link(&Link { from, to, way: Way::default() }, None, touching)),
            );
        } else if let Operation::Passage(passage) = action {
            self.links.push(link(passage, None, touching));
        } else if let Operation::Path(path) = action {
            self.links.push(link(&path.link, path.name.clone(), None));
        } else {
            if let Operation::NoPassage(first, second) = action {
                self.walls.push([first.clone(), second.clone()]);
            }
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn add(&mut self, room: DraftRoom) -> Outcome<usize> {
        if self.rooms.len() == MAX_GRAPH_ROOMS as usize {
            let mistake =
                Mistake::new(room.span, format!("this is over the limit of {MAX_GRAPH_ROOMS} rooms in a graph"));
            return Err(Cause::Limit.at(mistake.help("make several, each in a neighborhood")));
        }
        self.rooms.push(room);
        Ok(self.rooms.len() - 1)
    }

    pub(super) fn reference(&self, index: usize) -> RoomRef {
        RoomRef::Numbered((self.numbered + index + 1) as u32, self.rooms[index].span)
    }

    /// What messages call one of its rooms.
    pub(super) fn title(&self, index: usize) -> String {
        let room = &self.rooms[index];
        room.plan
            .name
            .as_ref()
            .or(room.aliases.last())
            .map_or_else(|| self.reference(index).to_string(), Name::to_string)
    }
}
