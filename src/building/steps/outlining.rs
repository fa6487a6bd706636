//! Turns a draft into shapes and ties, and has them arranged.

use std::collections::BTreeMap;

use super::context::StepContext;
use super::draft::{Draft, DraftRoom};
use super::sketches::Sketch;
use super::snags::{explain, no_space, require_doorways};
use crate::building::arranging::{Arrangement, Body, End, Placement, Port, Pose, Problem, Tie, arrange};
use crate::building::failure::{Cause, Outcome};
use crate::building::services::growth;
use crate::building::services::stamps::Stamp;
use crate::dungeon::Door;
use crate::grid::{Cell, Direction, Grid, Region};
use crate::level::drawing::{Shape, Symbol};
use crate::level::graphs::GraphLink;
use crate::level::limits::{MAX_GRAPH_LINKS, MAX_PORTALS};
use crate::level::parts::{Link, Way};
use crate::level::places::RoomRef;
use crate::random::Stream;
use crate::source::Mistake;

/// The lengths of hallway among which a link draws, where the level gives none.
const GAPS: [u32; 5] = [0, 0, 1, 2, 2];

/// A draft whose rooms have their places.
pub(super) struct Outline {
    /// By room, as it is turned, with its origin.
    pub stamps: Vec<(Stamp, Cell)>,
    /// By link. A portal has none.
    pub routes: Vec<Option<Vec<Cell>>>,
    /// By room: the rock to keep for its gate.
    pub lanes: Vec<Vec<Cell>>,
}

/// It adds to the draft the links that are implied.
pub(super) fn outline(step: &mut StepContext, draft: &mut Draft, stream: Stream) -> Outcome<Outline> {
    if let Some(link) = draft.links.get(MAX_GRAPH_LINKS) {
        let mistake = Mistake::new(link.span, format!("this is over the limit of {MAX_GRAPH_LINKS} links in a graph"));
        return Err(Cause::Limit.at(mistake.help("make several, each in a neighborhood")));
    }
    let (mut poses, mut area) = (Vec::new(), 0);
    for room in &draft.rooms {
        let stamps = step.with_stream(room.stream, |step| poses_of(step, &room.plan.shape));
        area += stamps[0].cells().count();
        poses.push(stamps);
        if area > step.scope.region.area() {
            return Err(no_space(step, draft, area));
        }
    }
    let names = Names::of(draft, &poses);
    complete(step, draft, &names)?;
    let (mut ties, mut tied) = (Vec::new(), Vec::new());
    for (index, link) in draft.links.iter().enumerate().filter(|(_, link)| !link.is_a_portal) {
        let ends = names.ends(step, draft, &link.link)?;
        ties.push(step.with_stream(stream.numbered(index as u64), |step| tie(step, draft, link, ends)));
        tied.push(index);
    }
    let beyond: Vec<Option<Region>> = (0..poses.len()).map(|body| beyond_gate(step, draft, &names, body)).collect();
    let body = |(index, stamps): (usize, &Vec<Stamp>)| Body {
        poses: stamps.iter().map(pose_of).collect(),
        outlet: beyond[index].map(Region::centre),
    };
    let bodies: Vec<Body> = poses.iter().enumerate().map(body).collect();
    require_doorways(draft, &bodies, &ties, &tied)?;
    let region = step.scope.region;
    let mut problem =
        Problem { bodies, ties, region, spread: step.draws.draw(draft.manner.spread), portals: MAX_PORTALS };
    let (site, effort) = (&*step.site, &mut *step.effort);
    let may_go_on = |work| {
        effort.spend(work / 8);
        effort.allows_a_retry()
    };
    let settle = |found| shifted(found, &poses, &beyond, region, |cell| site.is_free(cell, region));
    let Arrangement { placements, routes: found, lanes, .. } =
        arrange(&mut problem, step.draws.dice, may_go_on, settle)
            .map_err(|snag| explain(step, draft, &tied, area, snag))?;
    let mut routes = vec![None; draft.links.len()];
    for (link, route) in tied.into_iter().zip(found) {
        routes[link] = Some(route);
    }
    let stamps = poses
        .into_iter()
        .zip(placements)
        .map(|(mut poses, placement)| (poses.swap_remove(placement.pose), placement.origin));
    Ok(Outline { stamps: stamps.collect(), routes, lanes })
}

fn poses_of(step: &mut StepContext, mut shape: &Shape) -> Vec<Stamp> {
    while let Shape::OneOf(shapes) = shape {
        shape = step.draws.draw_option(step.effort, shapes);
    }
    if let Shape::Drawn(drawing) = shape
        && drawing.turn
    {
        let first = step.draws.pick(Stamp::POSES);
        return (0..Stamp::POSES).map(|pose| Stamp::drawn(drawing, pose ^ first)).collect();
    }
    let (sketch, region) = (Sketch::draw(step, shape), step.scope.region);
    step.effort.spend(20 * sketch.size());
    let description = sketch.description();
    vec![match sketch {
        Sketch::Stamped(stamp) => stamp,
        Sketch::Grown(form, count) => {
            let cells = growth::grow(
                |cell| region.contains(cell),
                &mut step.draws,
                step.effort,
                step.memory,
                form,
                vec![region.centre()],
                count,
            );
            Stamp::plain(form, cells, description)
        }
    }]
}

/// The names that a drawing gives, each once. A name's place here is its label.
fn labels(stamp: &Stamp) -> Vec<&str> {
    let mut labels: Vec<&str> = stamp.symbols.iter().filter_map(|(_, symbol)| Some(&*symbol.label()?.text)).collect();
    labels.sort_unstable();
    labels.dedup();
    labels
}

fn pose_of(stamp: &Stamp) -> Pose {
    let labels = labels(stamp);
    let mut parts = Grid::new(Region::around(stamp.cells()), None);
    for (index, part) in stamp.interior.parts.iter().enumerate() {
        part.cells.iter().for_each(|&cell| parts[cell] = Some(index));
    }
    let is_one_room = |a: Cell, b: Cell| parts.at(a) == parts.at(b);
    let named: Vec<_> = stamp
        .symbols
        .iter()
        .filter_map(|(at, symbol)| Some((*at, &**symbol, labels.binary_search(&&*symbol.label()?.text).ok()?)))
        .collect();
    let labels_at = |cell: Cell| {
        let own = named
            .iter()
            .filter(|&&(at, symbol, _)| at == cell || matches!(symbol, Symbol::Label(_)) && is_one_room(at, cell));
        own.fold(0, |bits, (.., label)| bits | 1 << label)
    };
    let ports = stamp.openings().into_iter().flat_map(|cell| {
        let labels = labels_at(cell);
        Direction::ALL.map(|side| Port { cell, side, labels })
    });
    Pose::new(stamp.cells().collect(), ports)
}

/// What each name of the draft stands for.
struct Names(BTreeMap<String, End>);

impl Names {
    fn of(draft: &Draft, poses: &[Vec<Stamp>]) -> Self {
        let mut names = BTreeMap::new();
        let mut give = |text: &str, body, label| _ = names.entry(text.to_owned()).or_insert(End { body, label });
        for (body, DraftRoom { plan, .. }) in draft.rooms.iter().enumerate() {
            plan.name.iter().for_each(|name| give(&name.text, body, None));
            labels(&poses[body][0]).into_iter().enumerate().for_each(|(label, text)| give(text, body, Some(label)));
        }
        for (body, room) in draft.rooms.iter().enumerate() {
            room.aliases.iter().for_each(|name| give(&name.text, body, None));
        }
        draft.groups.iter().for_each(|(name, bodies)| give(&name.text, bodies[0], None));
        Self(names)
    }

    fn find(&self, step: &StepContext, draft: &Draft, room: &RoomRef) -> Option<End> {
        match room {
            RoomRef::Named(name) => {
                let home = step.scope.neighborhood.map(|id| &step.site.dungeon.neighborhood(id).name);
                let short = home.and_then(|home| name.text.strip_prefix(home.as_str())?.strip_prefix('/'));
                self.0.get(&name.text).or_else(|| self.0.get(short?)).copied()
            }
            RoomRef::Numbered(number, _) => {
                let body =
                    (*number as usize).checked_sub(draft.numbered + 1).filter(|&body| body < draft.rooms.len())?;
                Some(End { body, label: None })
            }
        }
    }

    fn ends(&self, step: &StepContext, draft: &Draft, link: &Link) -> Outcome<[End; 2]> {
        let end = |room: &RoomRef| {
            let help = "a link joins two rooms of its graph, on every seed; for a room outside it, use a `Path` after the graph";
            self.find(step, draft, room)
                .ok_or_else(|| Mistake::new(room.span(), format!("{room} is not a room of this graph")).help(help))
        };
        Ok([end(&link.from)?, end(&link.to)?])
    }
}

/// Adds the links of `touching`, and hangs side rooms off the rooms that have the fewest links.
fn complete(step: &mut StepContext, draft: &mut Draft, names: &Names) -> Outcome {
    let pair = |from, to| Some([names.find(step, draft, from)?.body, names.find(step, draft, to)?.body]);
    let mut pairs: Vec<[usize; 2]> =
        draft.links.iter().filter_map(|link| pair(&link.link.from, &link.link.to)).collect();
    let walls: Vec<[usize; 2]> = draft.walls.iter().filter_map(|[first, second]| pair(first, second)).collect();
    for link in std::mem::take(&mut draft.implied) {
        let [a, b] = names.ends(step, draft, &link.link)?.map(|end| end.body);
        if !pairs.iter().chain(&walls).any(|pair| pair.contains(&a) && pair.contains(&b)) {
            pairs.push([a, b]);
            draft.links.push(link);
        }
    }
    let mut is_reached: Vec<bool> = (0..draft.rooms.len()).map(|room| room < draft.hosts || draft.hosts == 0).collect();
    loop {
        while let Some(pair) = pairs.iter().find(|&&[a, b]| is_reached[a] != is_reached[b]) {
            pair.iter().for_each(|&room| is_reached[room] = true);
        }
        let Some(side) = is_reached.iter().position(|&is_reached| !is_reached) else { return Ok(()) };
        let traffic = |&host: &usize| {
            (
                draft.rooms[host].role.is_some(),
                8 * pairs.iter().filter(|pair| pair.contains(&host)).count() + step.draws.pick(8),
            )
        };
        let host = (0..draft.hosts).min_by_key(traffic).unwrap_or(0);
        let link = Link { from: draft.reference(host), to: draft.reference(side), way: Way::default() };
        draft.links.push(GraphLink { link, name: None, is_a_portal: false, gap: None, span: draft.rooms[side].span });
        pairs.push([host, side]);
    }
}

fn tie(step: &mut StepContext, draft: &Draft, link: &GraphLink, ends: [End; 2]) -> Tie {
    let door = link.link.way.door;
    let asked = match link.gap.or(draft.manner.gap.filter(|_| door != Some(Door::Window))) {
        Some(gap) => Some(step.draws.draw(gap)),
        // A window must look into the room, and a secret is given away by the hallway that leads to it.
        None => matches!(door, Some(Door::Window | Door::Hidden | Door::Cracked)).then_some(0),
    };
    let least = u32::from(link.name.is_some());
    let gap = asked.unwrap_or_else(|| GAPS[step.draws.pick(GAPS.len())]).max(least);
    Tie { ends, gap, insists: asked.is_some() || least > 0 }
}

/// The region of the neighborhood that a gate from this room will lead to.
fn beyond_gate(step: &StepContext, draft: &Draft, names: &Names, body: usize) -> Option<Region> {
    let home = &step.site.dungeon.neighborhood(step.scope.neighborhood?).name;
    let end = step.plan.gate_ends.iter().filter(|end| end.neighborhood == *home).find(|end| match &end.room {
        Some(room) => names.find(step, draft, room).is_some_and(|found| found.body == body),
        None => draft.rooms[body].role == Some(end.role),
    })?;
    Some(step.site.territories.iter().find(|territory| territory.name == end.other)?.region)
}

/// The shift that brings each room with a gate nearest to the middle of the border that the gate crosses. The graph on
/// the other side makes for the same spot. None if it has no gate.
fn toward_gates(found: &Arrangement, poses: &[Vec<Stamp>], beyond: &[Option<Region>], region: Region) -> Option<Cell> {
    let wanted = |((poses, at), beyond): ((&Vec<Stamp>, &Placement), &Option<Region>)| {
        let crossing = beyond.map(|beyond| region.grown(1).overlap(beyond).unwrap_or(beyond).centre())?;
        let middle = Region::around(poses[at.pose].cells()).centre().shifted(at.origin.x, at.origin.y);
        Some(crossing.shifted(-middle.x, -middle.y))
    };
    let all: Vec<Cell> = poses.iter().zip(&found.placements).zip(beyond).filter_map(wanted).collect();
    let mean = |of: fn(&Cell) -> i32| all.iter().map(of).sum::<i32>().checked_div(all.len() as i32);
    Some(Cell::new(mean(|cell| cell.x)?, mean(|cell| cell.y)?))
}

/// Moves it toward its gates, or else to the middle of the region, as far as what is already there allows.
fn shifted(
    mut found: Arrangement,
    poses: &[Vec<Stamp>],
    beyond: &[Option<Region>],
    region: Region,
    is_free: impl Fn(Cell) -> bool,
) -> Option<Arrangement> {
    let Region { x, y, width, height } = found.extent;
    let rooms = poses
        .iter()
        .zip(&found.placements)
        .flat_map(|(poses, at)| poses[at.pose].cells().map(|cell| at.origin.shifted(cell.x, cell.y)));
    let cells: Vec<Cell> = rooms.chain(found.routes.iter().flatten().copied()).collect();
    let shifts = Region::new(region.x - x, region.y - y, region.width - width + 1, region.height - height + 1);
    let fits = |shift: &Cell| cells.iter().all(|cell| is_free(cell.shifted(shift.x, shift.y)));
    // A gate's path may have to run along the edge of the region.
    let inside =
        |wanted: i32, from: i32, count: i32| if count > 2 { wanted.clamp(from + 1, from + count - 2) } else { from };
    let best = toward_gates(&found, poses, beyond, region).map_or(shifts.centre(), |Cell { x, y }| {
        Cell::new(inside(x, shifts.x, shifts.width), inside(y, shifts.y, shifts.height))
    });
    let shift = Some(best).filter(fits).or_else(|| {
        let mut all: Vec<Cell> = shifts.cells().collect();
        all.sort_by_key(|shift| shift.distance_squared(best));
        all.into_iter().find(fits)
    })?;
    for cell in found
        .placements
        .iter_mut()
        .map(|placement| &mut placement.origin)
        .chain(found.routes.iter_mut().chain(&mut found.lanes).flatten())
    {
        *cell = cell.shifted(shift.x, shift.y);
    }
    Some(found)
}
