//! The pixels of one cell, and the letter in them parted from whatever runs past it.

use super::geometry::{Point, percentile};
use super::plane::normalised;

/// What the network was trained on, in pixels: the side of a patch, and a capital's height in it.
pub const PATCH: usize = 32;
pub const CAPITAL: f32 = 17.0;
/// A little more than a patch, so that a wide letter off its centre is clear of the border.
pub const SIDE: usize = 36;

/// `SIDE` rows of `SIDE` greys, with a letter's place in the middle.
pub struct Window(pub Vec<f32>);

/// Ink that is alone in a window and of a letter's size, in the window's pixels from its centre.
pub struct Glyph {
    pub offset: Point,
    pub size: Point,
    pub patch: Vec<f32>,
}

impl Window {
    /// The square of this side round the centre, moved by `shift`. It goes no further than the
    /// border.
    fn square(&self, side: usize, shift: [isize; 2]) -> Vec<f32> {
        let at = |index: usize, axis: usize| {
            (index + (SIDE - side) / 2)
                .saturating_add_signed(shift[axis])
                .min(SIDE - 1)
        };
        (0..side * side)
            .map(|n| self.0[at(n / side, 1) * SIDE + at(n % side, 0)])
            .collect()
    }

    pub fn patch(&self, shift: [isize; 2]) -> Vec<f32> {
        normalised(self.square(PATCH, shift))
    }

    /// How far the letter's place goes darker than its ground, and how far lighter, in greys.
    pub fn contrasts(&self) -> [f32; 2] {
        /// In pixels: a letter with a little ground round it.
        const PLACE: usize = 22;
        let greys = self.square(PLACE, [0, 0]);
        let [dark, ground, light] =
            [0.02, 0.5, 0.98].map(|at| percentile(greys.iter().copied(), at));
        // A bold letter with pen round it may fill its place, but not the half of the window.
        let ground = ground.max(percentile(self.0.iter().copied(), 0.45));
        [ground - dark, light - ground]
    }

    pub fn inverted(&self) -> Self {
        Self(self.0.iter().map(|grey| 255.0 - grey).collect())
    }

    /// What is darker than every way to it from the border. That leaves out ruled lines, a tile's
    /// edge and the neighbours, and a pen stroke too if it is paler than the print.
    fn enclosed(&self) -> Self {
        let is_inner = |n: &usize| {
            [n % SIDE, n / SIDE]
                .iter()
                .all(|at| (1..SIDE - 1).contains(at))
        };
        let inner: Vec<usize> = (0..SIDE * SIDE).filter(is_inner).collect();
        let mut ground = self.0.clone();
        inner.iter().for_each(|&n| ground[n] = 255.0);
        // Down and up twice follows any stroke that is no spiral.
        for &n in inner
            .iter()
            .chain(inner.iter().rev())
            .cycle()
            .take(4 * inner.len())
        {
            let in_row = |n: usize| ground[n - 1].min(ground[n]).min(ground[n + 1]);
            let darkest_near = in_row(n - SIDE).min(in_row(n)).min(in_row(n + SIDE));
            ground[n] = darkest_near.max(self.0[n]);
        }
        Self(
            self.0
                .iter()
                .zip(ground)
                .map(|(grey, ground)| 255.0 + grey - ground)
                .collect(),
        )
    }

    pub fn glyph(&self) -> Option<Glyph> {
        /// In capitals: from a small `a` to a `j`, or an accented capital.
        const HEIGHT: std::ops::Range<f32> = 0.6..1.45;
        const WIDEST: f32 = 1.65;
        /// Of the window's contrast. What is left of a letter under a pen as dark is only noise.
        const FAINTEST: f32 = 0.25;
        let alone = self.enclosed();
        let depth = 255.0 - percentile(alone.0.iter().copied(), 0.01);
        let ink = || (0..SIDE * SIDE).filter(|&n| alone.0[n] < 255.0 - depth / 2.0);
        let span = |axis: fn(usize) -> usize| {
            let (first, last) = (ink().map(axis).min()? as f32, ink().map(axis).max()? as f32);
            Some(((first + last + 1.0 - SIDE as f32) / 2.0, last - first + 1.0))
        };
        let ((x, width), (y, height)) = (span(|n| n % SIDE)?, span(|n| n / SIDE)?);
        let is_letter = HEIGHT.contains(&(height / CAPITAL))
            && width < WIDEST * CAPITAL
            && depth > FAINTEST * self.contrasts()[0];
        is_letter.then(|| Glyph {
            offset: Point::new(x, y),
            size: Point::new(width, height),
            patch: alone.patch([x as isize, y as isize]),
        })
    }
}
