//! A puzzle is printed in one font, so a letter most likely is the known one that it resembles.
//! Best known are those that a listed word confirms: one `V` in `volcano` tells every `V` from `U`.

use super::cell::Cell;
use super::geometry::percentile;
use super::script::Belief;
use super::typeface::{Shifted, Typeface};

/// In usual distances: how unlike a letter is taken to be if there is no known one.
const UNSEEN: f32 = 2.5;
const FURTHEST: f32 = 6.0;
const JUST_LIKE: f32 = 1.5;
/// In nats, for each usual distance.
const WEIGHT: f32 = 2.0;
const LEAST_USUAL_DISTANCE: f32 = 0.01;
/// A cell that is sure is compared only with its likeliest few letters.
const RIVALS: usize = 3;
/// So many cells show the usual distance.
const SAMPLE: usize = 99;

/// A cell is `sure` from this confidence on.
pub fn improve<'a>(cells: &'a [Cell], beliefs: &mut [Option<Belief>], sure: f32) {
    let cells = cells
        .iter()
        .zip(beliefs)
        .filter(|(cell, _)| !cell.patch.is_empty());
    let cells: Vec<(&[f32], &mut Belief)> = cells
        .filter_map(|(cell, belief)| Some((&cell.patch[..], belief.as_mut()?)))
        .collect();
    let of_the_sure = cells
        .iter()
        .filter(|(_, belief)| belief.confidence() >= sure);
    let letter = |(patch, belief): &(&'a [f32], &mut Belief)| (belief.letter(), *patch);
    let confirmed = Typeface::of(
        of_the_sure
            .clone()
            .filter(|(_, belief)| belief.is_confirmed)
            .map(letter),
    );
    let known = Typeface::of(of_the_sure.clone().map(letter)).overruled_by(confirmed.clone());
    let own = of_the_sure
        .take(SAMPLE)
        .filter_map(|(patch, belief)| known.distance(&belief.letter(), &Shifted::of(patch)));
    let usual = percentile(own.filter(|&distance| distance > 1e-4), 0.75).max(LEAST_USUAL_DISTANCE);
    for (patch, belief) in cells.into_iter().filter(|(_, belief)| !belief.is_confirmed) {
        let rivals: Vec<char> = belief
            .letters
            .iter()
            .take(RIVALS)
            .map(|own| own.0)
            .collect();
        let (is_sure, shifted) = (belief.confidence() >= sure, Shifted::of(patch));
        let to_known =
            |letter: char| Some((known.distance(&letter, &shifted)? / usual).min(FURTHEST));
        let may_overturn = |letter: char| {
            rivals.contains(&letter) && confirmed.has(&letter) && to_known(letter) < Some(JUST_LIKE)
        };
        // The only `Q` of a grid looks like an `O`, and that is no reason to think it one.
        let unseen = rivals
            .iter()
            .filter_map(|&rival| to_known(rival))
            .fold(UNSEEN, f32::min);
        let far = |letter: char| match letter == rivals[0] {
            true => to_known(letter).unwrap_or(unseen),
            false if is_sure && !may_overturn(letter) => FURTHEST,
            false => to_known(letter).unwrap_or(UNSEEN),
        };
        belief.update(|letter| (-WEIGHT * far(letter)).exp());
        // What is just like a known letter is a letter, however little the network made of it.
        if to_known(belief.letter()).is_some_and(|far| far < JUST_LIKE) {
            belief.legibility = 1.0;
        }
    }
}
