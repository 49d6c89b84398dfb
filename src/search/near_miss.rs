//! Explains a miss: the word is in the grid but for one letter, as in a typed or scanned grid.
//! One wrong letter leaves one half of the word whole, so the ordinary search finds the places.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::patterns::Patterns;
use super::scan::Scanner;
use super::{Finding, Keep, Options};
use crate::base::progress::Progress;
use crate::puzzle::{Direction, Place, Position, WordSearch};
use crate::text::{self, Code, HOLE, WordList};

const LENGTHS: std::ops::RangeInclusive<usize> = 5..=64;
/// Beyond these, near misses arise by chance and cost real time.
const MOST_CELLS: usize = 250_000;
const MOST_MISSING_WORDS: usize = 200;

/// How many half words may be looked into. A repetitive grid has them everywhere.
const MOST_HALVES: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearMiss {
    pub place: Place,
    /// The cell that differs, and the letter that the word needs there. `None` if only accents do.
    pub wrong: Option<(Position, String)>,
}

/// Gives each missing word its first near miss.
pub fn explain(grid: &WordSearch, words: &WordList, findings: &mut [Finding]) {
    let missing: Vec<usize> = (0..words.len()).filter(|&i| !findings[i].is_found()).collect();
    if grid.area() > MOST_CELLS || missing.len() > MOST_MISSING_WORDS {
        return;
    }
    let encoded = missing.into_iter().map(|index| (index, grid.alphabet.encode(words.get(index))));
    let mut missing: Vec<_> = encoded.collect();
    let accented = with_accents(grid, &words.select(missing.iter().map(|missing| missing.0)));
    let mut accented = accented.into_iter();
    missing.retain(|(index, codes)| {
        findings[*index].near_miss = accented
            .next()
            .flatten()
            .or_else(|| through_doubts(grid, words.get(*index), codes))
            .map(Box::new);
        findings[*index].near_miss.is_none() && LENGTHS.contains(&codes.len())
    });
    let mut halves = Patterns::default();
    for (number, (_, codes)) in missing.iter().enumerate() {
        let (front, back) = codes.split_at(codes.len() / 2);
        halves.push(grid, 2 * number, front);
        halves.push(grid, 2 * number + 1, back);
    }
    let (scanner, seen) = (Scanner::new(grid, halves), AtomicUsize::new(0));
    let mut look_into = |(half, part): (usize, Place)| {
        if seen.fetch_add(1, Relaxed) > MOST_HALVES {
            return;
        }
        let (index, codes) = &missing[half / 2];
        let best = &mut findings[*index].near_miss;
        // A half that is a palindrome is reported from one end only.
        for part in [part, part.reversed()] {
            let start = part.start.step(part.direction.opposite(), half % 2 * (codes.len() / 2));
            let place = Place { start, len: codes.len(), ..part };
            if best.as_ref().is_none_or(|best| place < best.place)
                && let Some(offset) = only_wrong_letter(grid, place, codes)
            {
                let wanted = text::word_letters(words.get(*index)).nth(offset).unwrap_or_default();
                let wanted = grid.alphabet.rules().lower(wanted);
                let wrong_cell = start.step(place.direction, offset);
                *best = Some(Box::new(NearMiss { place, wrong: Some((wrong_cell, wanted)) }));
            }
        }
    };
    let height = grid.rows.div_ceil(32);
    for top in (0..grid.rows).step_by(height).take_while(|_| seen.load(Relaxed) <= MOST_HALVES) {
        scanner.scan(top..grid.rows.min(top + height), &Progress::default(), &mut look_into);
    }
}

/// Where the grid has each word with other accents.
fn with_accents(grid: &WordSearch, words: &WordList) -> Vec<Option<NearMiss>> {
    let has_accents =
        grid.alphabet.letters().iter().any(|letter| text::without_accents(letter) != *letter);
    let Some(Ok(plain)) =
        (has_accents && !words.is_empty()).then(|| grid.respelled(text::without_accents))
    else {
        return Vec::new();
    };
    let findings = super::solve(
        &plain,
        words,
        Options { keep: Keep::First(1), ..Options::default() },
        &Progress::default(),
    )
    .findings;
    findings
        .iter()
        .map(|finding| finding.matches.first().map(|&place| NearMiss { place, wrong: None }))
        .collect()
}

/// A place that the word fits but for cells that may have been misread, however short the word is.
fn through_doubts(grid: &WordSearch, word: &str, codes: &[Code]) -> Option<NearMiss> {
    let cells = grid
        .doubtful
        .iter()
        .flatten()
        .take(MOST_MISSING_WORDS)
        .filter(|_| (3..=*LENGTHS.end()).contains(&codes.len()));
    let mut tries = cells.flat_map(|&at| {
        Direction::ALL
            .into_iter()
            .flat_map(move |way| (0..codes.len()).map(move |offset| (at, way, offset)))
    });
    tries.find_map(|(wrong_cell, direction, offset)| {
        let place = Place {
            start: wrong_cell.step(direction.opposite(), offset),
            direction,
            len: codes.len(),
        };
        let cells = || place.cells().zip(codes);
        let is_wrong = |&(at, &code): &(Position, &Code)| grid.code(at) != code;
        let fits = grid.contains(place.start)
            && grid.contains(place.end())
            && grid.code(wrong_cell) != codes[offset]
            && cells().filter(is_wrong).all(|(at, _)| grid.is_doubtful(at))
            && cells().filter(is_wrong).count() * 3 <= codes.len();
        let wanted = grid.alphabet.rules().lower(text::word_letters(word).nth(offset)?);
        fits.then_some(NearMiss { place, wrong: Some((wrong_cell, wanted)) })
    })
}

fn only_wrong_letter(grid: &WordSearch, place: Place, codes: &[Code]) -> Option<usize> {
    if !grid.contains(place.start) || !grid.contains(place.end()) {
        return None;
    }
    let held = place.cells().map(|at| grid.code(at)).enumerate();
    let mut wrong = held.filter(|&(offset, code)| code != codes[offset]);
    match (wrong.next(), wrong.next()) {
        (Some((offset, code)), None) if code != HOLE => Some(offset),
        _ => None,
    }
}
