//! Says why a graph can't be laid out.

use super::context::StepContext;
use super::draft::Draft;
use crate::building::arranging::{Body, End, Snag, Tie};
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::services::layout;
use crate::level::graphs::GraphLink;
use crate::level::limits::MAX_PORTALS;
use crate::source::{Mistake, counted, listed};

const MOST_LINKS_NAMED: usize = 8;
const NOT_FLAT: &str = "this graph can't lie flat: some of its links would have to cross";

pub(super) fn require_doorways(draft: &Draft, bodies: &[Body], ties: &[Tie], tied: &[usize]) -> Outcome {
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

pub(super) fn no_space(step: &StepContext, draft: &Draft, area: usize) -> Failure {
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
    Cause::NoSpace.at(Mistake::new(step.span, title)
        .note(format!("they take at least {area} cells, and {free} are free"))
        .help(help))
}

pub(super) fn explain(step: &StepContext, draft: &Draft, tied: &[usize], area: usize, snag: Snag) -> Failure {
    let link = |tie: usize| &draft.links[tied[tie]];
    let words = |tie: usize| format!("{} to {}", link(tie).link.from, link(tie).link.to);
    match snag {
        Snag::Crossing(ties) if ties.len() > MAX_PORTALS => {
            let help =
                format!("more than {MAX_PORTALS} would have to be portals, which is the limit: give it fewer links");
            Mistake::new(step.span, NOT_FLAT).help(help).into()
        }
        Snag::Crossing(ties) => {
            let mut names: Vec<String> = ties.iter().take(MOST_LINKS_NAMED).map(|&tie| words(tie)).collect();
            names.extend((ties.len() > MOST_LINKS_NAMED).then(|| format!("{} more", ties.len() - MOST_LINKS_NAMED)));
            let mistake = Mistake::new(step.span, NOT_FLAT);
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
