//! Numbers, ranges, and the bounds on them.

use std::ops::RangeInclusive;

use crate::source::{Mistake, Span, grouped};

/// A number, or a range that is drawn anew each time. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    /// The least and the most that it can be, at any depth.
    pub min: u32,
    pub max: u32,
    pub growth: Option<Growth>,
}

/// From `min..=first_max` at depth 1, both ends rise `by` so much `every` so many floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Growth {
    pub first_max: u32,
    pub by: u32,
    pub every: u32,
    /// The depth from which the floors are counted.
    pub after: u32,
}

impl Amount {
    pub const fn exactly(number: u32) -> Self {
        Self::between(number, number)
    }

    pub const fn between(min: u32, max: u32) -> Self {
        Self { min, max, growth: None }
    }

    pub fn varies(self) -> bool {
        self.min != self.max
    }

    pub fn at_depth(self, depth: u32) -> RangeInclusive<u32> {
        let Some(Growth { first_max, by, every, after }) = self.growth else { return self.min..=self.max };
        let grown =
            |first: u32| first.saturating_add(by.saturating_mul(depth.saturating_sub(after) / every)).min(self.max);
        grown(self.min)..=grown(first_max)
    }
}

/// The most that anything is counted to: steps, rounds, floors, weights.
pub(crate) const MAX_COUNT: u32 = 1_000_000;

/// The numbers that a field takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(super) least: u32,
    pub(super) most: u32,
    /// A range may start at 0, though 0 alone would ask for nothing.
    pub(super) may_draw_zero: bool,
    help: Option<&'static str>,
}

impl Bounds {
    pub const PERCENT: Self = Self::from_zero(100);

    pub const fn from_zero(most: u32) -> Self {
        Self { least: 0, most, may_draw_zero: true, help: None }
    }

    pub const fn size(most: u32) -> Self {
        Self { least: 1, most, may_draw_zero: false, help: None }
    }

    pub const fn count(most: u32) -> Self {
        Self { least: 1, most, may_draw_zero: true, help: None }
    }

    /// For a number that is out of bounds.
    pub const fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// Reads `5`, `3..=6` or `3..7`.
    pub fn read(self, written: &str, span: Span, field: &str) -> Result<Amount, Mistake> {
        let number = |text| {
            whole_number(text).ok_or_else(|| {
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
        let title = if min < 0 {
            format!("`{field}` can't be negative")
        } else if min.max(max) > i64::from(self.most) {
            format!("`{field}` is too large: the limit is {}", grouped(self.most))
        } else if min > max {
            let help = "put the smaller number first; `3..=6` includes the 6, and `3..6` stops at 5";
            return Err(Mistake::new(span, format!("the range `{written}` is empty")).help(help));
        } else if max < i64::from(self.least) || (min == 0 && !self.may_draw_zero) {
            format!("`{field}` can't be zero: it must be at least {}", self.least)
        } else {
            return Ok(Amount::between(min as u32, max as u32));
        };
        Err(self.help.into_iter().fold(Mistake::new(span, title), Mistake::help))
    }
}

/// In any of RON's ways, such as `0x10`, `1_000`, `5u32` or `b'a'`. One too large to hold is the largest.
fn whole_number(written: &str) -> Option<i64> {
    let text = written.trim();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_all_digits = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'_');
    let as_ron = || ron::from_str::<ron::Value>(text).ok()?.into_rust().ok();
    text.parse().ok().or_else(as_ron).or(is_all_digits.then_some(if text.starts_with('-') {
        i64::MIN
    } else {
        i64::MAX
    }))
}
