//! Points on a picture, and the maps that are fitted to them.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The `N` unknowns that best satisfy the equations `terms · unknowns = value`.
pub fn least_squares<const N: usize>(
    equations: impl Iterator<Item = ([f32; N], f32)>,
) -> Option<[f32; N]> {
    let mut rows = [([0.0f64; N], 0.0f64); N];
    for (terms, value) in equations {
        for ((row, sum), &own) in rows.iter_mut().zip(&terms) {
            row.iter_mut()
                .zip(terms)
                .for_each(|(cell, term)| *cell += f64::from(own) * f64::from(term));
            *sum += f64::from(own) * f64::from(value);
        }
    }
    // These are normal equations, so elimination needs no pivoting.
    for pivot in 0..N {
        let (known, value) = rows[pivot];
        for (_, (row, sum)) in rows
            .iter_mut()
            .enumerate()
            .filter(|&(index, _)| index != pivot)
        {
            let factor = row[pivot] / known[pivot];
            row.iter_mut()
                .zip(known)
                .for_each(|(cell, term)| *cell -= factor * term);
            *sum -= factor * value;
        }
    }
    let unknowns: [f32; N] =
        std::array::from_fn(|index| (rows[index].1 / rows[index].0[index]) as f32);
    unknowns
        .iter()
        .all(|value| value.is_finite())
        .then_some(unknowns)
}

/// How a flat page looks from some angle.
#[derive(Clone, Copy, Debug)]
pub struct Perspective([f32; 8]);

impl Perspective {
    pub fn fit(pairs: impl Iterator<Item = (Point, Point)>) -> Option<Self> {
        let equations = pairs.flat_map(|(Point { x, y }, to)| {
            [
                ([x, y, 1.0, 0.0, 0.0, 0.0, -x * to.x, -y * to.x], to.x),
                ([0.0, 0.0, 0.0, x, y, 1.0, -x * to.y, -y * to.y], to.y),
            ]
        });
        least_squares(equations).map(Self)
    }

    #[inline]
    pub fn map(&self, Point { x, y }: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        Point::new(a * x + b * y + c, d * x + e * y + f) * (1.0 / (g * x + h * y + 1.0))
    }
}

/// The value that this share of `values` lies below.
pub fn percentile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let index = ((values.len() as f32 * share) as usize).min(values.len().saturating_sub(1));
    if values.is_empty() {
        0.0
    } else {
        *values.select_nth_unstable_by(index, f32::total_cmp).1
    }
}
