//! Whether a shape could fit a region at all.

use super::drawing::Shape;
use crate::grid::Region;

impl Shape {
    /// Describes the shape if even its smallest form can't be had in `region`.
    pub(super) fn too_large_for(&self, region: Region, may_be_cut: bool) -> Option<String> {
        let exceeds =
            |width: u32, height: u32| !may_be_cut && (width as i32 > region.width || height as i32 > region.height);
        let (fails, what) = match self {
            Self::Cave(cells) => (cells.min as usize > region.area(), format!("a cave of {} cells", cells.min)),
            Self::Squiggle(cells) => (cells.min as usize > region.area(), format!("a squiggle of {} cells", cells.min)),
            Self::Diamond(cells) => {
                (!may_be_cut && cells.min as usize > region.area(), format!("a diamond of {} cells", cells.min))
            }
            Self::Round(radius) => {
                (exceeds(2 * radius.min + 1, 2 * radius.min + 1), format!("a round room of radius {}", radius.min))
            }
            Self::Rectangle { width, height } => {
                (exceeds(width.min, height.min), format!("a rectangle of {} by {}", width.min, height.min))
            }
            Self::Triangle { size, .. } => {
                let base = 2 * size.min - 1;
                (exceeds(base, size.min) && exceeds(size.min, base), format!("a triangle of size {}", size.min))
            }
            Self::Drawn(drawing) => (
                !may_be_cut && drawing.floor.len() > region.area(),
                format!("a drawn room of {} cells", drawing.floor.len()),
            ),
            Self::OneOf(shapes) => {
                return shapes
                    .iter()
                    .map(|(_, shape)| shape.too_large_for(region, may_be_cut))
                    .reduce(|first, other| other.and(first))?;
            }
        };
        fails.then_some(what)
    }
}
