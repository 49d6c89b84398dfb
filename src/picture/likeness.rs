//! A puzzle is printed in one font, so a doubtful letter most likely is the sure one that it resembles.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::geometry::percentile;
use super::glyph::PATCH;
use super::script::Belief;

/// Improves the best guess of each cell whose confidence is below `sure`.
pub fn improve(cells: &[Cell], beliefs: &mut [Option<Belief>], sure: f32) {
    /// In usual distances: how unlike a letter is taken to be if there is no sure one.
    const UNSEEN: f32 = 2.5;
    /// In nats, for each usual distance.
    const WEIGHT: f32 = 2.0;
    let cells = cells
        .iter()
        .zip(beliefs)
        .filter(|(cell, _)| !cell.patch.is_empty());
    let cells = cells.filter_map(|(cell, belief)| Some((&cell.patch[..], belief.as_mut()?)));
    let (known, doubtful): (Vec<_>, Vec<_>) = cells.partition(|cell| cell.1.confidence() >= sure);
    let mut sums = BTreeMap::<char, Vec<f32>>::new();
    for (patch, belief) in &known {
        let sum = sums
            .entry(belief.letters[0].0)
            .or_insert_with(|| vec![0.0; patch.len()]);
        sum.iter_mut()
            .zip(*patch)
            .for_each(|(sum, ink)| *sum += ink);
    }
    let own = known
        .iter()
        .take(99)
        .map(|(patch, belief)| distance(patch, &sums[&belief.letters[0].0]));
    let usual = percentile(own, 0.75).max(0.01);
    for (patch, belief) in doubtful {
        let far = |letter| {
            sums.get(&letter)
                .map_or(UNSEEN, |sum| distance(patch, sum) / usual)
        };
        belief.update(|letter| (-WEIGHT * far(letter).min(2.0 * UNSEEN)).exp());
    }
}

/// One less the correlation of two patches' middles, at the best shift of up to a pixel.
fn distance(one: &[f32], other: &[f32]) -> f32 {
    /// In pixels: leaves out the neighbours.
    const MARGIN: usize = 6;
    let middle = |patch: &[f32], shift: usize| {
        let rows = patch
            .chunks(PATCH)
            .skip(MARGIN - 1 + shift / 3)
            .take(PATCH - 2 * MARGIN);
        let inks: Vec<f32> = rows
            .flat_map(|row| &row[MARGIN - 1 + shift % 3..][..PATCH - 2 * MARGIN])
            .copied()
            .collect();
        let mean = inks.iter().sum::<f32>() / inks.len() as f32;
        inks.into_iter().map(|ink| ink - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let other = middle(other, 4);
    let correlation =
        |one: Vec<f32>| dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt();
    1.0 - (0..9)
        .map(|shift| correlation(middle(one, shift)))
        .fold(0.0, f32::max)
}
