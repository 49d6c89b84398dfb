//! What the network makes of one cell, and the scale on which that is judged.

use super::lattice::Frame;

/// The classes that are no letter: anything else, and a letter on its side or its head.
const JUNK: usize = 0;
const TURNED: usize = 1;

/// The cuts for [`Cell::clarity`], in rising order. It runs from 0 to 1.
pub mod clarity {
    /// Below this, even a blob in step with the lattice is no letter.
    pub const TRACE: f32 = 0.1;
    /// A lattice whose typical cell is below this is a pattern, not print.
    pub const PRINT: f32 = 0.25;
    /// A line of cells above this adds to the grid: a little under half, as some are spoilt.
    pub const WORTHWHILE: f32 = 0.42;
    /// More likely a letter than not.
    pub const LIKELY: f32 = 0.5;
    /// Below this, a look at the letter alone is worth more than any other.
    pub const FAIR: f32 = 0.6;
    /// Enough to move the grid's edge, or to stop looking for a better grid.
    pub const CLEAR: f32 = 0.8;
    /// More than clip art reaches.
    pub const PLAIN: f32 = 0.9;
    /// Enough to settle the turn.
    pub const CERTAIN: f32 = 0.95;
    /// A second look would add nothing.
    pub const PERFECT: f32 = 0.97;
}

#[derive(Clone)]
pub struct Cell {
    pub frame: Frame,
    /// The chance of each of the network's classes.
    pub chances: Vec<f32>,
    /// What the network saw first. A blank place has nothing.
    pub patch: Vec<f32>,
    pub is_hole: bool,
    /// In doubt however clear it looks: it is cut off, or beside something that went wrong.
    pub is_suspect: bool,
}

impl Cell {
    pub fn new(frame: Frame, chances: Vec<f32>) -> Self {
        Self {
            frame,
            chances,
            patch: Vec::new(),
            is_hole: false,
            is_suspect: false,
        }
    }

    pub fn blank(frame: Frame, classes: usize) -> Self {
        Self::new(
            frame,
            (0..classes).map(|class| f32::from(class == JUNK)).collect(),
        )
    }

    /// The chance that it is an upright letter at all.
    pub fn letterness(&self) -> f32 {
        1.0 - self.chances[JUNK] - self.chances[TURNED]
    }

    /// The same, lowered a little if it is unclear which letter.
    pub fn clarity(&self) -> f32 {
        let likeliest = self.chances[TURNED + 1..]
            .iter()
            .copied()
            .fold(0.0, f32::max);
        self.letterness() * likeliest.sqrt().sqrt()
    }

    pub fn likeliest(&self) -> Option<usize> {
        (0..self.chances.len()).max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))
    }

    pub fn is_plainly_junk(&self) -> bool {
        self.chances[JUNK] >= clarity::PLAIN
    }

    /// Several looks at one cell as one. The clearer a look, the more it counts.
    pub fn blend(looks: &[Self]) -> Self {
        /// So that looks which are all junk still have a mean.
        const LEAST_WEIGHT: f32 = 0.01;
        let weights: Vec<f32> = looks
            .iter()
            .map(|look| look.clarity().powi(3) + LEAST_WEIGHT)
            .collect();
        let total: f32 = weights.iter().sum();
        let chance = |class: usize| {
            looks
                .iter()
                .zip(&weights)
                .map(|(look, weight)| look.chances[class] * weight)
                .sum::<f32>()
                / total
        };
        Self {
            chances: (0..looks[0].chances.len()).map(chance).collect(),
            ..looks[0].clone()
        }
    }
}
