//! Which size and which words go together, when every cell must be in a word.

use super::MOST_CELLS;
use crate::generate::{LARGEST_SIDE, Shape};
use crate::text::{self, CaseRules, WordList};

/// As Strands has it.
const USUAL_SIZE: (usize, usize) = (8, 6);
const USUAL_WORD_LENGTH: usize = 6;
/// A shorter word turns up by chance too easily, and is dealt last.
const SHORTEST_WORD: usize = 4;

/// The size for words that are dealt, if none was given.
pub fn usual_size(shape: &Shape, count: Option<usize>) -> (usize, usize) {
    let letters = count.map_or(USUAL_SIZE.0 * USUAL_SIZE.1, |count| {
        count.saturating_mul(USUAL_WORD_LENGTH)
    });
    nearest_size(shape, letters)
}

/// The size whose cells are nearest to `letters`. A rectangle is at most twice as tall as wide.
pub fn nearest_size(shape: &Shape, letters: usize) -> (usize, usize) {
    let longest = (3 * letters.min(MOST_CELLS).isqrt()).clamp(shape.least_side(), LARGEST_SIDE);
    let sizes: Vec<(usize, usize)> = match shape {
        Shape::Rectangle => {
            let widths = (1..=longest).rev();
            widths
                .flat_map(|cols| (cols..=2 * cols).map(move |rows| (rows, cols)))
                .collect()
        }
        _ => (shape.least_side()..=longest)
            .map(|side| shape.scaled(side))
            .collect(),
    };
    let cells = |size: (usize, usize)| match shape {
        Shape::Rectangle => size.0 * size.1,
        _ => shape.mask(size).area(),
    };
    let nearest = sizes
        .into_iter()
        .min_by_key(|&size| cells(size).abs_diff(letters));
    nearest.unwrap_or(USUAL_SIZE)
}

/// The earliest words of `hand` that have exactly `cells` letters, and are `count` in number if
/// that is given. If none have, some that come near.
pub fn filling(
    words: &WordList,
    mut hand: Vec<usize>,
    cells: usize,
    count: Option<usize>,
) -> Vec<usize> {
    const MOST_TRIED: usize = 300;
    let length = |index: usize| text::word_letters(words.get(index)).count();
    hand.sort_by_key(|&index| length(index) < SHORTEST_WORD);
    hand.truncate(MOST_TRIED);
    let hand = without_nested(words, hand);
    let cells = cells.min(MOST_CELLS + 1);
    // The first choice that reaches each number of letters, with each number of words if that
    // matters.
    let mut choices = std::collections::BTreeMap::from([((0, 0), Vec::new())]);
    let goal = (cells, count.unwrap_or(0));
    for index in hand {
        if choices.contains_key(&goal) {
            break;
        }
        for ((letters, taken), chosen) in choices.clone() {
            let next = (
                letters + length(index),
                taken + usize::from(count.is_some()),
            );
            if next.0 <= goal.0 && next.1 <= goal.1 {
                choices
                    .entry(next)
                    .or_insert_with(|| [&chosen[..], &[index]].concat());
            }
        }
    }
    let nearest = choices
        .into_iter()
        .max_by_key(|&((letters, taken), _)| (taken, letters));
    nearest.map(|(_, chosen)| chosen).unwrap_or_default()
}

/// `ant` would have a second path inside `anteater`, so the later of the two goes.
fn without_nested(words: &WordList, hand: Vec<usize>) -> Vec<usize> {
    let mut kept: Vec<(usize, String)> = Vec::new();
    for index in hand {
        let key = text::key_without_accents(&CaseRules::Standard.key(words.get(index)));
        let backwards: String = key.chars().rev().collect();
        let is_nested = |(_, other): &(usize, String)| {
            [&key, &backwards]
                .into_iter()
                .any(|key| key.contains(other) || other.contains(key))
        };
        if !kept.iter().any(is_nested) {
            kept.push((index, key));
        }
    }
    kept.into_iter().map(|(index, _)| index).collect()
}
