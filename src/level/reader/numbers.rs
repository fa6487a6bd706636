//! Reads numbers, ranges, `Grows`, points and regions.

use super::Reader;
use super::values::Call;
use crate::level::limits::{MAX_SIDE, MAX_STEPS};
use crate::level::steps::{Amount, Growth, Point, RegionPlan};
use crate::level::syntax::{Node, Value};
use crate::source::{Mistake, Span};

/// The numbers that a field takes.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    least: u32,
    most: u32,
    /// A range may start at 0, though 0 alone would ask for nothing.
    may_draw_zero: bool,
}

impl Bounds {
    pub const PERCENT: Self = Self::from_zero(100);

    pub const fn from_zero(most: u32) -> Self {
        Self { least: 0, most, may_draw_zero: true }
    }

    pub const fn size(most: u32) -> Self {
        Self { least: 1, most, may_draw_zero: false }
    }

    pub const fn count(most: u32) -> Self {
        Self { least: 1, most, may_draw_zero: true }
    }
}

impl<'a> Reader<'a> {
    /// Reads a field that is a number or a range.
    pub(super) fn amount(&mut self, call: &Call<'a>, field: &str, bounds: Bounds) -> Option<Amount> {
        let node = call.get(field)?;
        if matches!(&node.value, Value::Group(group) if group.name.is_some()) {
            return self.growing(node, bounds);
        }
        if !matches!(node.value, Value::Number) {
            return self.wrong_type(node, &format!("a number or a range for `{field}`, such as `5` or `3..=6`"));
        }
        amount(self.source.slice(node.span), node.span, field, bounds).map_err(|mistake| self.report(mistake)).ok()
    }

    fn growing(&mut self, node: &'a Node, bounds: Bounds) -> Option<Amount> {
        let call = self.call(node, "kind of number", &[("Grows", &["from", "by?", "every?", "most?", "after?"])])?;
        let first =
            self.amount(&call, "from", if bounds.may_draw_zero { Bounds::from_zero(bounds.most) } else { bounds });
        let [by, every, after] =
            ["by", "every", "after"].map(|field| self.number(&call, field, Bounds::size(MAX_STEPS)).unwrap_or(1));
        let (most, first) = (self.number(&call, "most", Bounds::size(bounds.most)).unwrap_or(bounds.most), first?);
        if first.growth.is_some() {
            return self.refuse(Mistake::new(
                call.get("from")?.span,
                "`from` is a number or a range, which `Grows` then raises",
            ));
        }
        if most < first.max {
            let title = format!("`most` is {most}, but this starts from up to {}", first.max);
            return self.refuse(Mistake::new(call.get("most")?.span, title).help("`most` is where the growth stops"));
        }
        Some(Amount { min: first.min, max: most, growth: Some(Growth { first_max: first.max, by, every, after }) })
    }

    /// Reads a field that can't be a range.
    pub(super) fn number(&mut self, call: &Call<'a>, field: &str, bounds: Bounds) -> Option<u32> {
        let amount = self.amount(call, field, bounds)?;
        if amount.varies() {
            let found = if amount.growth.is_some() { "and can't grow" } else { "not a range" };
            return self.refuse(Mistake::new(call.get(field)?.span, format!("`{field}` is one number here, {found}")));
        }
        Some(amount.min)
    }

    /// Reads the `x` and `y` of a call, which must be on the map.
    pub(super) fn point(&mut self, call: &Call<'a>) -> Option<Point> {
        let [x, y] = ["x", "y"].map(|field| self.amount(call, field, Bounds::from_zero(MAX_SIDE)));
        self.on_the_map(Point { x: x?, y: y? }, call.span)
    }

    pub(super) fn on_the_map(&mut self, point: Point, span: Span) -> Option<Point> {
        match self.map {
            Some(map) if point.x.max as i32 >= map.width || point.y.max as i32 >= map.height => {
                let title = format!("({}, {}) is off the map, which runs from {map}", point.x.max, point.y.max);
                let grows = point.x.growth.or(point.y.growth).is_some();
                let help = if grows {
                    "give `Grows` a `most` that is on the map"
                } else {
                    "move it, or give the level a larger `size`"
                };
                self.refuse(Mistake::new(span, title).help(help))
            }
            _ => Some(point),
        }
    }

    pub(super) fn region(&mut self, node: &'a Node) -> Option<RegionPlan> {
        let call = self.tuple(node, ("region", &["x", "y", "width", "height"]))?;
        let [x, y] = ["x", "y"].map(|field| self.amount(&call, field, Bounds::from_zero(MAX_SIDE)));
        let [width, height] = ["width", "height"].map(|field| self.amount(&call, field, Bounds::size(MAX_SIDE)));
        let region = RegionPlan { corner: Point { x: x?, y: y? }, width: width?, height: height?, span: node.span };
        match self.map {
            Some(map) if !map.encloses(region.widest()) => {
                let title = format!("this region, {}, runs off the map, {map}", region.widest());
                self.refuse(Mistake::new(node.span, title).help("make it smaller, or give the level a larger `size`"))
            }
            _ => Some(region),
        }
    }
}

/// Reads `5`, `3..=6` or `3..7`.
pub(super) fn amount(written: &str, span: Span, field: &str, bounds: Bounds) -> Result<Amount, Mistake> {
    let number = |text: &str| {
        let text = text.trim();
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_huge = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'_');
        let huge = if text.starts_with('-') { i64::MIN } else { i64::MAX };
        text.parse().ok().or_else(|| ron::from_str::<i64>(text).ok()).or(is_huge.then_some(huge)).ok_or_else(|| {
            Mistake::new(span, format!("`{written}` is not a whole number or a range"))
                .help("write a number as `5`, and a range as `3..=6`, or `3..7` for the same")
        })
    };
    let (min, max) = match written.split_once("..") {
        None => number(written).map(|only| (only, only))?,
        Some((low, high)) => match high.strip_prefix('=') {
            Some(high) => (number(low)?, number(high)?),
            None => (number(low)?, number(high)?.saturating_sub(1)),
        },
    };
    let Bounds { least, most, may_draw_zero } = bounds;
    let title = if min < 0 {
        format!("`{field}` can't be negative")
    } else if min.max(max) > i64::from(most) {
        format!("`{field}` is too large: the limit is {}", crate::source::grouped(most))
    } else if min > max {
        let help = "put the smaller number first; `3..=6` includes the 6, and `3..6` stops at 5";
        return Err(Mistake::new(span, format!("the range `{written}` is empty")).help(help));
    } else if max < i64::from(least) || (min == 0 && !may_draw_zero) {
        format!("`{field}` can't be zero: it must be at least {least}")
    } else {
        return Ok(Amount::between(min as u32, max as u32));
    };
    Err(Mistake::new(span, title))
}
