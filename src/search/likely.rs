//! Guesses a lost list. A match was hidden on purpose if that is likelier than chance: its odds
//! grow with how familiar the word is, and with how unlikely its letters are to line up in this
//! grid.

use rustc_hash::FxHashMap;

use super::bent;
use super::dictionary::Dictionary;
use super::discover::sorted;
use super::finding::{Keep, Options, Solution};
use super::solve::solve;
use super::tally::Tally;
use crate::base::progress::Progress;
use crate::puzzle::{Direction, Place, Position, WordSearch};
use crate::text::WordList;

/// A puzzle hides about one word for each this many cells.
const CELLS_PER_WORD: f64 = 13.0;
/// The share of hidden words that are two familiar ones joined.
const COMPOUNDS: f64 = 0.1;
/// A word is taken if its odds are better than this.
const LEAST_ODDS: f64 = 0.5;
const MATCHES_WEIGHED: usize = 20;

struct Guess {
    word: String,
    place: Place,
    odds: f64,
}

/// The words that were probably hidden on purpose, longest first, and where they are.
pub fn likely(
    grid: &WordSearch,
    dictionary: &Dictionary,
    options: Options,
    progress: &Progress,
) -> (WordList, Solution) {
    if grid.rule.turns() {
        return bent::answers(grid, dictionary, options, progress);
    }
    let words = &dictionary.words;
    let own_chance = |word: &str| dictionary.familiar()?.own_chance(word);
    let solution = solve(
        grid,
        words,
        Options {
            keep: Keep::First(MATCHES_WEIGHED),
            ..options
        },
        progress,
    );
    let mut found: Vec<(&str, Place)> = words
        .iter()
        .zip(&solution.findings)
        .flat_map(|(word, finding)| {
            finding
                .matches
                .iter()
                .filter_map(move |path| Some((word, path.line()?)))
        })
        .collect();
    found.sort_unstable_by_key(|&(_, place)| place);
    let luck = luck(grid);
    let mut guesses = Vec::new();
    for &(word, place) in &found {
        guesses.push(Guess {
            word: word.into(),
            place,
            odds: dictionary.chance(word) * luck(place),
        });
        let next = Place {
            start: place.end().step(place.direction, 1),
            len: 0,
            ..place
        };
        let following = found[found.partition_point(|other| other.1 < next)..].iter();
        for (tail, other) in following
            .take_while(|(_, other)| (other.start, other.direction) == (next.start, next.direction))
        {
            if let Some((first, second)) = own_chance(word).zip(own_chance(tail)) {
                let place = Place {
                    len: place.len + other.len,
                    ..place
                };
                guesses.push(Guess {
                    word: format!("{word}{tail}"),
                    place,
                    odds: COMPOUNDS * first * second * luck(place),
                });
            }
        }
    }
    guesses.retain(|guess| guess.place.len >= dictionary.shortest);
    // The surest words show which directions this puzzle uses.
    let sure: Vec<Direction> = chosen(&mut guesses)
        .filter(|sure| sure.odds > 30.0)
        .map(|sure| sure.place.direction)
        .collect();
    for guess in &mut guesses {
        let alike = sure
            .iter()
            .filter(|&&way| way == guess.place.direction)
            .count();
        guess.odds *= (8.0 * alike as f64 + 3.0) / (sure.len() as f64 + 3.0);
    }
    let chosen: Vec<&Guess> = chosen(&mut guesses).collect();
    let mut tally = Tally::new(grid, chosen.len(), options);
    chosen
        .iter()
        .enumerate()
        .for_each(|(index, guess)| tally.add((index, guess.place)));
    sorted(
        grid,
        &chosen.iter().map(|guess| &guess.word).collect(),
        tally.finish(),
    )
}

/// What a place's odds are, for a word that is surely hidden somewhere.
fn luck(grid: &WordSearch) -> impl Fn(Place) -> f64 {
    let mut counts = vec![0.0; grid.alphabet.letters().len()];
    grid.positions()
        .filter(|&at| grid.letter(at).is_some())
        .for_each(|at| counts[usize::from(grid.code(at))] += 1.0);
    let cells: f64 = counts.iter().sum();
    move |place: Place| {
        let room = |side: usize| (side + 1).saturating_sub(place.len).max(1) as f64 / side as f64;
        let starts = 4.0 * (room(grid.rows) + room(grid.rows) * room(grid.cols));
        let by_chance: f64 = place
            .cells()
            .map(|at| counts[usize::from(grid.code(at))] / cells)
            .product();
        1.0 / (CELLS_PER_WORD * starts * by_chance)
    }
}

/// The best first, each word once, and none that shares two cells with a better one.
fn chosen(guesses: &mut [Guess]) -> impl Iterator<Item = &Guess> {
    guesses.sort_by(|a, b| b.odds.total_cmp(&a.odds));
    let (mut owners, mut words) = (
        FxHashMap::<Position, Vec<Place>>::default(),
        rustc_hash::FxHashSet::default(),
    );
    guesses
        .iter()
        .take_while(|guess| guess.odds > LEAST_ODDS)
        .filter(move |Guess { word, place, odds }| {
            let crossed: Vec<Place> = place
                .cells()
                .filter_map(|at| owners.get(&at))
                .flatten()
                .copied()
                .collect();
            let overlaps = crossed
                .iter()
                .enumerate()
                .any(|(index, other)| crossed[..index].contains(other));
            // A word made mostly of other words' letters is a by-product of them.
            let is_new = !overlaps
                && *odds > LEAST_ODDS * 1.6f64.powi(crossed.len().saturating_sub(1) as i32)
                && words.insert(word);
            place
                .cells()
                .filter(|_| is_new)
                .for_each(|at| owners.entry(at).or_default().push(*place));
            is_new
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn familiar_words_and_compounds_beat_odd_ones() {
        let grid =
            WordSearch::of("barnacledq zqxjvkwzqx sandcastle xkvjqzwxkv qfeesezjwq vwzxkqjvzw");
        let english = Dictionary::weighed(&grid, None, 4);
        let (words, _) = likely(&grid, &english, Options::default(), &Progress::default());
        assert_eq!(words.iter().collect::<Vec<_>>(), ["sandcastle", "barnacle"]);
    }
}
