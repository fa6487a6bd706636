//! A room's shape, with its sizes drawn.

use super::context::StepContext;
use crate::building::services::stamps::Stamp;
use crate::dungeon::RoomForm;
use crate::level::drawing::Shape;
use crate::source::counted;

pub(super) enum Sketch {
    Grown(RoomForm, usize),
    Stamped(Stamp),
}

impl Sketch {
    pub fn draw(step: &mut StepContext, shape: &Shape) -> Self {
        Self::Stamped(match shape {
            Shape::Cave(cells) => return Self::Grown(RoomForm::Cave, step.draws.draw(*cells) as usize),
            Shape::Squiggle(cells) => return Self::Grown(RoomForm::Squiggle, step.draws.draw(*cells) as usize),
            Shape::Diamond(cells) => Stamp::diamond(step.draws.draw(*cells)),
            Shape::Round(radius) => Stamp::round(step.draws.draw(*radius)),
            Shape::Rectangle { width, height } => Stamp::rectangle(step.draws.draw(*width), step.draws.draw(*height)),
            Shape::Triangle { size, pointing } => Stamp::triangle(step.draws.draw(*size), *pointing),
            Shape::Drawn(drawing) => {
                Stamp::drawn(drawing, if drawing.turn { step.draws.pick(Stamp::POSES) } else { 0 })
            }
            Shape::OneOf(shapes) => {
                let chosen = step.draws.draw_option(step.effort, shapes);
                return Self::draw(step, chosen);
            }
        })
    }

    pub fn description(&self) -> String {
        match self {
            Self::Grown(form, count) => {
                format!("a {} of {}", form.shape().unwrap_or_default(), counted(*count, "cell"))
            }
            Self::Stamped(stamp) => stamp.description.clone(),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Grown(_, count) => *count,
            Self::Stamped(stamp) => stamp.floor.len(),
        }
    }
}

/// Whether drawing again could give another shape.
pub(super) fn varies(shape: &Shape) -> bool {
    match shape {
        Shape::Cave(size)
        | Shape::Squiggle(size)
        | Shape::Diamond(size)
        | Shape::Round(size)
        | Shape::Triangle { size, .. } => size.varies(),
        Shape::Rectangle { width, height } => width.varies() || height.varies(),
        Shape::Drawn(drawing) => drawing.turn,
        Shape::OneOf(_) => true,
    }
}
