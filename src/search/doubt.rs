//! A word that fits but for cells that may have been misread says what those cells are.

use std::cmp::Reverse;

use super::finding::{Keep, Options};
use super::lookup;
use crate::base::progress::Progress;
use crate::puzzle::{Correction, Direction, Place, Position, WordSearch};
use crate::text::{self, WordList};

const LENGTHS: std::ops::RangeInclusive<usize> = 3..=64;
/// A word needs this many letters for each that it corrects, or it would fit by chance.
const LETTERS_PER_CORRECTION: usize = 3;
/// Among more missing words, or more doubts, some fit by chance all the same.
const MOST_TRIED: usize = 200;

/// A cell, and the letter that a word needs there.
type Needed = (Position, String);

/// The place where `word` fits with the fewest changes to doubtful cells that are `free`.
pub fn fit(
    grid: &WordSearch,
    word: &str,
    is_free: impl Fn(Position) -> bool,
) -> Option<(Place, Vec<Needed>)> {
    let doubts = grid.doubtful.as_ref()?.iter().take(MOST_TRIED);
    let letters: Vec<String> = text::word_letters(word)
        .map(|letter| grid.alphabet.rules().lower(letter))
        .collect();
    let len = Some(letters.len()).filter(|len| LENGTHS.contains(len))?;
    let places = doubts.flat_map(|&at| {
        Direction::ALL.into_iter().flat_map(move |direction| {
            (0..len).map(move |back| Place {
                start: at.step(direction.opposite(), back),
                direction,
                len,
            })
        })
    });
    let changes = |place: Place| {
        let wrong = place
            .cells()
            .zip(&letters)
            .filter(|&(at, letter)| grid.letter(at) != Some(letter));
        let changed = wrong.map(|(at, letter)| {
            (grid.is_doubtful(at) && is_free(at)).then(|| (at, letter.clone()))
        });
        let changed: Vec<Needed> = changed.collect::<Option<_>>()?;
        (1..=len / LETTERS_PER_CORRECTION)
            .contains(&changed.len())
            .then_some((place, changed))
    };
    let inside = places.filter(|place| grid.contains(place.start) && grid.contains(place.end()));
    inside
        .filter_map(changes)
        .min_by_key(|(place, changed)| (changed.len(), *place))
}

/// Corrects the doubtful cells that keep `words` from being found. Gives each before and after,
/// with the index of the word that showed it.
pub fn settle_doubts(
    grid: &mut WordSearch,
    words: &WordList,
    is_free: impl Fn(Position) -> bool,
) -> Vec<(usize, [Correction; 2])> {
    let needed = corrections(grid, words, is_free);
    let correct = |(word, (at, letter)): (usize, Needed)| {
        let after = Correction::new(at, &letter)?;
        Some((word, [grid.correct(&after).ok()?, after]))
    };
    needed.into_iter().filter_map(correct).collect()
}

/// What the missing ones of `words` say of the doubtful cells, and the index of the word that says
/// it. The longest word is believed first, and no cell that a word already uses is changed.
fn corrections(
    grid: &WordSearch,
    words: &WordList,
    is_free: impl Fn(Position) -> bool,
) -> Vec<(usize, Needed)> {
    if grid.rule.turns() || grid.doubtful.as_ref().is_none_or(Vec::is_empty) {
        return Vec::new();
    }
    let options = Options {
        keep: Keep::First(1),
        ..Options::default()
    };
    let mut solution = lookup::find(grid, words, options, &Progress::default());
    let mut missing: Vec<usize> = (0..words.len())
        .filter(|&index| !solution.findings[index].is_found())
        .collect();
    missing.sort_by_key(|&index| Reverse(words.get(index).len()));
    let mut all = Vec::new();
    for &index in missing.iter().filter(|_| missing.len() <= MOST_TRIED) {
        if let Some((place, changed)) = fit(grid, words.get(index), |at| {
            is_free(at) && !solution.marks.contains(at)
        }) {
            solution.marks.insert_cells(place.cells());
            all.extend(changed.into_iter().map(|needed| (index, needed)));
        }
    }
    all
}
