//! Points of the plane. Only operations that round alike on every machine are used on them.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use crate::grid::Cell;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn of(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }

    pub fn rounded(self) -> Cell {
        Cell::new(self.x.round() as i32, self.y.round() as i32)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub fn no_longer_than(self, most: f64) -> Self {
        if self.dot(self) > most * most { self * (most / self.length()) } else { self }
    }

    /// How far along the line from `a` to `b` its nearest point lies, from 0 to 1.
    #[inline]
    pub fn share_along(self, a: Self, b: Self) -> f64 {
        ((self - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0)
    }

    pub fn mean(points: &[Self]) -> Self {
        points.iter().fold(Self::default(), |sum, &point| sum + point) * (1.0 / points.len() as f64)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
