//! What each letter looks like in one puzzle's font.

use std::collections::BTreeMap;

use super::glyph::PATCH;

/// The mean of each letter's cells.
#[derive(Clone)]
pub struct Typeface<Letter>(BTreeMap<Letter, Vec<f32>>);

impl<Letter: Ord> Typeface<Letter> {
    pub fn of<'a>(cells: impl Iterator<Item = (Letter, &'a [f32])>) -> Self {
        let mut sums = BTreeMap::<Letter, Vec<f32>>::new();
        for (letter, patch) in cells {
            let own = middle(patch, UNSHIFTED);
            let sum = sums.entry(letter).or_insert_with(|| vec![0.0; own.len()]);
            sum.iter_mut().zip(own).for_each(|(sum, ink)| *sum += ink);
        }
        Self(
            sums.into_iter()
                .map(|(letter, sum)| (letter, of_unit_length(sum)))
                .collect(),
        )
    }

    pub fn has(&self, letter: &Letter) -> bool {
        self.0.contains_key(letter)
    }

    /// With the letters of `better` in place of its own.
    pub fn overruled_by(mut self, better: Self) -> Self {
        self.0.extend(better.0);
        self
    }

    /// One less the correlation, at the best shift. `None` for a letter that it lacks.
    pub fn distance(&self, letter: &Letter, cell: &Shifted) -> Option<f32> {
        let model = self.0.get(letter)?;
        Some(1.0 - cell.0.iter().map(|own| dot(own, model)).fold(0.0, f32::max))
    }
}

/// The middle of a patch, at each shift of up to a pixel.
pub struct Shifted([Vec<f32>; 9]);

const UNSHIFTED: usize = 4;

impl Shifted {
    pub fn of(patch: &[f32]) -> Self {
        Self(std::array::from_fn(|shift| middle(patch, shift)))
    }
}

fn middle(patch: &[f32], shift: usize) -> Vec<f32> {
    /// In pixels: leaves out the neighbours.
    const MARGIN: usize = 6;
    const SIDE: usize = PATCH - 2 * MARGIN;
    let mut inks = Vec::with_capacity(SIDE * SIDE);
    for row in patch.chunks(PATCH).skip(MARGIN - 1 + shift / 3).take(SIDE) {
        inks.extend_from_slice(&row[MARGIN - 1 + shift % 3..][..SIDE]);
    }
    let mean = inks.iter().sum::<f32>() / inks.len() as f32;
    inks.iter_mut().for_each(|ink| *ink -= mean);
    of_unit_length(inks)
}

/// In lanes, which the compiler can add side by side. A middle's length is a multiple of them.
fn dot(one: &[f32], other: &[f32]) -> f32 {
    const LANES: usize = 8;
    let mut sums = [0.0; LANES];
    for (a, b) in one
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(other.as_chunks::<LANES>().0)
    {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum()
}

fn of_unit_length(mut inks: Vec<f32>) -> Vec<f32> {
    let length = dot(&inks, &inks).sqrt().max(f32::EPSILON);
    inks.iter_mut().for_each(|ink| *ink /= length);
    inks
}
