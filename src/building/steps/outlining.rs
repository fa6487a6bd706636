//! Turns a draft into shapes and ties, and has them arranged.

use std::collections::BTreeMap;

use super::context::StepContext;
use super::draft::{Draft, DraftRoom};
use super::sketches::Sketch;
use crate::building::arranging::{Arrangement, Body, End, Port, Pose, Problem, Snag, Tie, arrange};
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::services::stamps::Stamp;
use crate::building::services::{growth, layout};
use crate::dungeon::Door;
use crate::grid::{Cell, Direction, Region};
use crate::level::drawing::{Shape, Symbol};
use crate::level::graphs::GraphLink;
use crate::level::places::RoomRef;
use crate::level::steps::{Link, Way};
use crate::random::Stream;
use crate::source::{Mistake, counted, listed};

/// The lengths of hallway among which a link draws, where the level gives none.
const GAPS: [u32; 5] = [0, 0, 1, 2, 2];
const MOST_LINKS_NAMED: usize = 8;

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
    let poses: Vec<Vec<Stamp>> =
        draft.rooms.iter().map(|room| step.with_stream(room.stream, |step| poses_of(step, &room.plan.shape))).collect();
    let area: usize = poses.iter().map(|poses| poses[0].cells().count()).sum();
    if area > step.scope.region.area() {
        return Err(no_space(step, draft, area));
    }
    let names = Names::of(draft, &poses);
    complete(step, draft, &names)?;
    let (mut ties, mut tied) = (Vec::new(), Vec::new());
    for (index, link) in draft.links.iter().enumerate().filter(|(_, link)| !link.is_a_portal) {
        let ends = names.ends(step, draft, &link.link)?;
        ties.push(step.with_stream(stream.numbered(index as u64), |step| tie(step, draft, link, ends)));
        tied.push(index);
    }
    let body = |(index, stamps): (usize, &Vec<Stamp>)| Body {
        poses: stamps.iter().map(pose_of).collect(),
        outlet: outlet(step, draft, &names, index),
    };
    let bodies: Vec<Body> = poses.iter().enumerate().map(body).collect();
    require_doorways(draft, &bodies, &ties, &tied)?;
    let region = step.scope.region;
    let mut problem = Problem { bodies, ties, region, spread: step.draws.draw(draft.manner.spread) };
    let (site, effort) = (&*step.site, &mut *step.effort);
    let may_go_on = |work| {
        effort.spend(work / 8);
        effort.allows_a_retry()
    };
    let settle = |found| centred(found, &poses, region, |cell| site.is_free(cell, region));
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
    let is_one_room =
        |a: Cell, b: Cell| stamp.interior.parts.iter().all(|part| part.cells.contains(&a) == part.cells.contains(&b));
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

/// The middle of the neighborhood that a gate from this room will lead to.
fn outlet(step: &StepContext, draft: &Draft, names: &Names, body: usize) -> Option<Cell> {
    let home = &step.site.dungeon.neighborhood(step.scope.neighborhood?).name;
    let end = step.plan.gate_ends.iter().filter(|end| end.neighborhood == *home).find(|end| match &end.room {
        Some(room) => names.find(step, draft, room).is_some_and(|found| found.body == body),
        None => draft.rooms[body].role == Some(end.role),
    })?;
    Some(step.site.territories.iter().find(|territory| territory.name == end.other)?.region.centre())
}

fn require_doorways(draft: &Draft, bodies: &[Body], ties: &[Tie], tied: &[usize]) -> Outcome {
    for (index, tie) in ties.iter().enumerate() {
        let GraphLink { link, span, .. } = &draft.links[tied[index]];
        for (end, room) in tie.ends.into_iter().zip([&link.from, &link.to]) {
            let shares =
                |other: &&End| other.body == end.body && end.label.is_none_or(|label| other.label == Some(label));
            let (links, ports) = (
                ties[..=index].iter().flat_map(|tie| &tie.ends).filter(shares).count(),
                bodies[end.body].poses[0].capacity(end),
            );
            if links > ports {
                let title =
                    format!("{room} has space for only {}, and this would be number {links}", counted(ports, "link"));
                let help = "give it more doorways, each with a side that is not `#`; or make it larger";
                return Err(Mistake::new(*span, title)
                    .related(draft.rooms[end.body].span, "this room")
                    .help(help)
                    .into());
            }
        }
    }
    Ok(())
}

/// Moves it as near to the middle of the region as what is already there allows.
fn centred(
    mut found: Arrangement,
    poses: &[Vec<Stamp>],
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
    let shift = Some(shifts.centre()).filter(fits).or_else(|| {
        let mut all: Vec<Cell> = shifts.cells().collect();
        all.sort_by_key(|shift| shift.distance_squared(shifts.centre()));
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

fn no_space(step: &StepContext, draft: &Draft, area: usize) -> Failure {
    let region = step.scope.region;
    let title = format!(
        "no space {} for the {} of this graph",
        layout::where_in_words(step.site, step.plan, step.scope),
        counted(draft.rooms.len(), "room")
    );
    let free = region.cells().filter(|&cell| step.site.is_free(cell, region)).count();
    let help = match free < region.area() {
        true => {
            "a graph goes whole into free rock: build it before other rooms, or make the region or the level's `size` larger"
        }
        false => {
            "a graph needs about three times its rooms' cells: make the region or the level's `size` larger, or the rooms smaller"
        }
    };
    Cause::NoSpace
        .at(Mistake::new(step.span, title).note(format!("they take {area} cells, and {free} are free")).help(help))
}

fn explain(step: &StepContext, draft: &Draft, tied: &[usize], area: usize, snag: Snag) -> Failure {
    let link = |tie: usize| &draft.links[tied[tie]];
    let words = |tie: usize| format!("{} to {}", link(tie).link.from, link(tie).link.to);
    match snag {
        Snag::Crossing(ties) => {
            let mut names: Vec<String> = ties.iter().take(MOST_LINKS_NAMED).map(|&tie| words(tie)).collect();
            names.extend((ties.len() > MOST_LINKS_NAMED).then(|| format!("{} more", ties.len() - MOST_LINKS_NAMED)));
            let mistake = Mistake::new(step.span, "this graph can't lie flat: some of its links would have to cross");
            let mistake = ties
                .iter()
                .take(MOST_LINKS_NAMED)
                .fold(mistake, |mistake, &tie| mistake.related(link(tie).span, "this could be a portal"));
            mistake
                .help(format!(
                    "it would with `by: Portal` on the link{} from {}",
                    if ties.len() > 1 { "s" } else { "" },
                    listed(&names)
                ))
                .into()
        }
        Snag::NoWay(tie) if 3 * area <= step.scope.region.area() => {
            let help = "its rooms' doorways may be in an order that makes links cross: give a drawing `turn: true` or more doorways, or this link `by: Portal`";
            Cause::NoRoute.at(Mistake::new(
                link(tie).span,
                format!("no route from {}: other links are in the way", words(tie)),
            )
            .help(help))
        }
        Snag::ShutIn(room) if 3 * area <= step.scope.region.area() => {
            let title = format!("{} is shut in by the rest of its graph, but a gate must end in it", draft.title(room));
            Cause::NoRoute.at(Mistake::new(draft.rooms[room].span, title)
                .help("give it a doorway to spare, or let the gate end in another room"))
        }
        Snag::Crowded | Snag::NoWay(_) | Snag::ShutIn(_) => no_space(step, draft, area),
    }
}
