//! Explains a miss: the word is in the grid but for one letter, as in a typed or scanned grid.
//! One wrong, extra or missing letter leaves one half of the word whole, so the ordinary search
//! finds the places.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::finding::{Finding, Keep, Miss, Options};
use super::patterns::Patterns;
use super::scan::Scanner;
use super::{doubt, lookup};
use crate::base::progress::Progress;
use crate::puzzle::{Place, WordSearch};
use crate::text::{self, Code, HOLE, WordList};

const LENGTHS: std::ops::RangeInclusive<usize> = 5..=64;
/// Beyond these, near misses arise by chance and cost real time.
const MOST_CELLS: usize = 250_000;
const MOST_MISSING_WORDS: usize = 200;

/// How many half words may be looked into. A repetitive grid has them everywhere.
const MOST_HALVES: usize = 1_000_000;

/// Gives each missing word its first near miss.
pub fn explain(grid: &WordSearch, words: &WordList, findings: &mut [Finding]) {
    let missing: Vec<usize> = (0..words.len())
        .filter(|&i| !findings[i].is_found())
        .collect();
    if grid.area() > MOST_CELLS || missing.len() > MOST_MISSING_WORDS {
        return;
    }
    let encoded = missing
        .into_iter()
        .map(|index| (index, grid.alphabet.encode(words.get(index))));
    let mut missing: Vec<_> = encoded.collect();
    let accented = with_accents(grid, &words.select(missing.iter().map(|missing| missing.0)));
    let mut accented = accented.into_iter();
    missing.retain(|(index, codes)| {
        let doubted = || {
            let (place, mut cells) = doubt::fit(grid, words.get(*index), |_| true)?;
            let (at, wanted) = cells.swap_remove(0);
            Some(Miss::Wrong(place, at, wanted))
        };
        findings[*index].miss = accented.next().flatten().or_else(doubted).map(Box::new);
        findings[*index].miss.is_none() && LENGTHS.contains(&codes.len())
    });
    let mut best: Vec<Option<(usize, Place, Miss)>> = vec![None; missing.len()];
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
        let best = &mut best[half / 2];
        // A half that is a palindrome is reported from one end only.
        for part in [part, part.reversed()] {
            for (rank, len) in [codes.len(), codes.len() + 1, codes.len() - 1]
                .into_iter()
                .enumerate()
            {
                let start = part
                    .start
                    .step(part.direction.opposite(), half % 2 * (len - part.len));
                let place = Place { start, len, ..part };
                if best
                    .as_ref()
                    .is_none_or(|best| (rank, place) < (best.0, best.1))
                    && let Some(miss) = one_edit_away(grid, place, words.get(*index), codes)
                {
                    *best = Some((rank, place, miss));
                }
            }
        }
    };
    let height = grid.rows.div_ceil(32);
    for top in (0..grid.rows)
        .step_by(height)
        .take_while(|_| seen.load(Relaxed) <= MOST_HALVES)
    {
        scanner.scan(
            top..grid.rows.min(top + height),
            &Progress::default(),
            &mut look_into,
        );
    }
    for ((index, _), best) in missing.iter().zip(best) {
        findings[*index].miss = best.map(|(.., miss)| Box::new(miss));
    }
}

/// Where the grid has each word with other accents.
fn with_accents(grid: &WordSearch, words: &WordList) -> Vec<Option<Miss>> {
    let has_accents = grid
        .alphabet
        .letters()
        .any(|letter| text::without_accents(letter) != letter);
    let Some(Ok(plain)) =
        (has_accents && !words.is_empty()).then(|| grid.respelled(text::without_accents))
    else {
        return Vec::new();
    };
    let findings = lookup::find(
        &plain,
        words,
        Options {
            keep: Keep::First(1),
            ..Options::default()
        },
        &Progress::default(),
    )
    .findings;
    findings
        .iter()
        .map(|finding| {
            finding
                .matches
                .first()
                .and_then(|path| Some(Miss::Accents(path.line()?)))
        })
        .collect()
}

/// How `place` differs from a word, if that is by one letter.
fn one_edit_away(grid: &WordSearch, place: Place, word: &str, codes: &[Code]) -> Option<Miss> {
    if !grid.contains(place.start) || !grid.contains(place.end()) {
        return None;
    }
    let agrees = |&(at, &code): &(_, &Code)| grid.code(at) == code;
    let front = place.cells().zip(codes).take_while(agrees).count();
    let back = place
        .reversed()
        .cells()
        .zip(codes.iter().rev())
        .take_while(agrees)
        .count();
    if front + back + 1 < place.len.max(codes.len())
        || place.cells().any(|at| grid.code(at) == HOLE)
    {
        return None;
    }
    let at = place.start.step(place.direction, front);
    let letter = || {
        grid.alphabet
            .rules()
            .lower(text::word_letters(word).nth(front).unwrap_or_default())
    };
    Some(match place.len.cmp(&codes.len()) {
        Ordering::Equal => Miss::Wrong(place, at, letter()),
        Ordering::Greater => Miss::Longer(place, at),
        Ordering::Less => Miss::Shorter(place, letter()),
    })
}
