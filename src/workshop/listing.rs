//! The level's source beside the map, with the running step's line lit.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::bench::Bench;
use super::inspector::Origins;
use super::order::Order;
use crate::building::{BuildView, Showing};
use crate::events::PaceRequested;
use crate::source::{Source, Span};
use crate::ui::{BAD, FAINT, GOLD, LORE, SMALL, TEXT, code, refill, widened};

const ROW_HEIGHT: f32 = 15.0;
const ROWS_WITH_NO_WINDOW: usize = 30;
const LONGEST_ROW: usize = 200;

#[derive(Component)]
pub(super) struct Listing;

#[derive(Resource, Default)]
pub(super) struct Scroll {
    /// The rows above the first one shown.
    hidden: usize,
    /// The row that it last brought into view. It stays where the designer puts it until there is another.
    followed: Option<usize>,
}

impl Scroll {
    pub fn by(&mut self, rows: isize) {
        self.hidden = self.hidden.saturating_add_signed(rows);
    }

    fn show(&mut self, row: Option<usize>, rows_shown: usize, all_rows: usize) {
        let is_new = std::mem::replace(&mut self.followed, row) != row;
        if let Some(row) =
            row.filter(|&row| is_new && !(self.hidden + 2..(self.hidden + rows_shown).saturating_sub(3)).contains(&row))
        {
            self.hidden = row.saturating_sub(rows_shown / 3 + 1);
        }
        self.hidden = self.hidden.min((all_rows + 3).saturating_sub(rows_shown));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Highlight {
    Off,
    /// The running step lies inside this one.
    Around,
    Running,
    /// It made something in the pointed cell.
    Origin,
    Fault,
}

#[derive(PartialEq)]
struct Row {
    row: usize,
    /// Where an included file begins, its name.
    heading: Option<String>,
    line: usize,
    text: String,
    light: Highlight,
}

pub(super) fn node(node: Node) -> impl Bundle {
    (Listing, RelativeCursorPosition::default(), Node { overflow: Overflow::clip(), ..node })
}

/// Stops at the next step that a row asked for, coming round to the first.
pub(super) fn go_to_row(world: &mut World, row: usize) {
    let view = world.resource::<BuildView>();
    let taken = view.showing().map_or(0, Showing::steps_taken);
    let Some(source) = view.level.as_ref().map(|level| &level.plan().source) else { return };
    let covers = |span: &&Span| (source.row(**span)..=source.row(span.end())).contains(&row);
    // Of the steps that begin on the row, all count; failing those, the innermost that it is part of.
    let innermost = view.steps().iter().flat_map(|step| &step.trail).filter(covers).map(|&span| source.row(span)).max();
    let asked = view.steps().iter().filter(|step| {
        let is_meant = |span: &Span| covers(&span) && Some(source.row(*span)) == innermost;
        step.trail.iter().any(is_meant) || (step.trail.is_empty() && source.row(step.span) == row)
    });
    match asked.map(|step| step.number).min_by_key(|&number| (number <= taken, number)) {
        Some(number) => _ = world.write_message(PaceRequested::StopAt(number)),
        None => {
            world.resource_mut::<Bench>().notice = Some(("That line takes no step on this seed.".to_owned(), FAINT))
        }
    }
}

pub(super) fn update(world: &mut World) {
    let mut panes = world.query_filtered::<&ComputedNode, With<Listing>>();
    let height = panes.iter(world).map(|pane| pane.size().y * pane.inverse_scale_factor()).find(|&height| height > 0.0);
    let rows_shown = height.map_or(ROWS_WITH_NO_WINDOW, |height| (height / ROW_HEIGHT) as usize + 1);
    let view = world.resource::<BuildView>();
    let Some(source) = view.level.as_ref().map(|level| level.plan().source.clone()) else {
        return refill::<Listing, Vec<Row>>(world, Vec::new(), |pane, _| _ = pane.spawn(Node::default()));
    };
    let (showing, step) = (view.showing(), view.latest_step());
    let fault = showing.and_then(|showing| showing.stepper.failure()).map(|failure| source.row(failure.mistake.span));
    let running = step.map(|step| source.row(step.span));
    let around: Vec<usize> = step.iter().flat_map(|step| &step.trail).map(|&span| source.row(span)).collect();
    let origins: Vec<usize> = world.resource::<Origins>().0.iter().map(|&span| source.row(span)).collect();
    let light = |row: usize| {
        if fault == Some(row) {
            Highlight::Fault
        } else if running == Some(row) {
            Highlight::Running
        } else if origins.contains(&row) {
            Highlight::Origin
        } else if around.contains(&row) {
            Highlight::Around
        } else {
            Highlight::Off
        }
    };

    let mut scroll = world.resource_mut::<Scroll>();
    scroll.show(fault.or(running), rows_shown, source.row_count());
    let rows = (scroll.hidden + 1..=source.row_count()).take(rows_shown).map(|row| row_of(&source, row, light(row)));
    refill::<Listing, Vec<Row>>(world, rows.collect(), |pane, rows| {
        for row in rows {
            show_row(pane, row);
        }
    });
}

fn row_of(source: &Source, row: usize, light: Highlight) -> Row {
    let span = source.line_span(row);
    let whole = source.slice(span);
    // The pane is narrow, so it shows one space for every four.
    let blanks: usize =
        whole.chars().take_while(|letter| letter.is_whitespace()).map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
    let text =
        " ".repeat((blanks / 4).min(LONGEST_ROW)).chars().chain(whole.trim().chars().take(LONGEST_ROW)).collect();
    let heading = (row > 1 && source.line(span) == 1).then(|| source.part_of(span).name.to_string());
    Row { row, heading, line: source.line(span), text, light }
}

fn show_row(pane: &mut ChildSpawner, Row { row, heading, line: number, text, light }: &Row) {
    let node = Node { min_height: px(ROW_HEIGHT), flex_shrink: 0.0, column_gap: px(6), ..default() };
    if let Some(name) = heading {
        pane.spawn((node.clone(), children![(code(format!(" ── {name} ──"), SMALL, GOLD), TextLayout::no_wrap())]));
    }
    let (background, accent) = match light {
        Highlight::Off => (Color::NONE, FAINT.with_alpha(0.4)),
        Highlight::Around => (GOLD.with_alpha(0.025), GOLD),
        Highlight::Running => (GOLD.with_alpha(0.16), GOLD),
        Highlight::Origin => (LORE.with_alpha(0.1), LORE),
        Highlight::Fault => (BAD.with_alpha(0.2), BAD),
    };
    let colour = if text.trim_start().starts_with("//") { FAINT.with_alpha(0.6) } else { TEXT };
    let wraps = if matches!(light, Highlight::Running | Highlight::Fault) {
        LineBreak::WordOrCharacter
    } else {
        LineBreak::NoWrap
    };
    pane.spawn((
        Order::GoToRow(*row),
        Interaction::None,
        node,
        BackgroundColor(background),
        children![
            (
                code(format!("{number:>4}"), SMALL, accent),
                TextLayout::no_wrap(),
                Node { flex_shrink: 0.0, ..default() }
            ),
            (code(text, SMALL, colour), TextLayout::linebreak(wraps), widened(default())),
        ],
    ));
}
