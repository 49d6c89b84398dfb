//! Guesses a lost list. A match was hidden on purpose if that is likelier than chance: its odds
//! grow with how familiar the word is, and with how unlikely its letters are to line up in this grid.

use rustc_hash::FxHashMap;

use super::discover::sorted;
use super::finding::{Keep, Options, Solution};
use super::solve::solve;
use super::tally::Tally;
use crate::base::progress::Progress;
use crate::puzzle::{Direction, Place, Position, WordSearch};
use crate::text::{self, WordList};

/// A puzzle hides about one word for each this many cells.
const CELLS_PER_WORD: f64 = 13.0;
/// The chance that a hidden word is one particular word that is not familiar, and one of a theme.
const RARE_WORD: f64 = 7e-7;
const THEME_WORD: f64 = 1.2e-4;
/// How much less often a word is hidden with each ending than bare.
const ENDINGS: [(&str, f64); 8] = [
    ("s", 0.12),
    ("es", 0.05),
    ("ing", 0.05),
    ("d", 0.005),
    ("ed", 0.01),
    ("r", 0.01),
    ("er", 0.02),
    ("y", 0.01),
];
/// The share of hidden words that are two familiar ones joined.
const COMPOUNDS: f64 = 0.1;
/// A word is taken if its odds are better than this.
const LEAST_ODDS: f64 = 0.5;
const MATCHES_WEIGHED: usize = 20;

/// The likeliest first. They are joined while compiling, because a table of 16,000 pointers would
/// be relocated at every start.
const FAMILIAR: &str = {
    const WORDS: &[&str] = memorable_wordlist::WORDS;
    static JOINED: [u8; WORDS.len() * 9] = {
        let (mut text, mut index) = ([b' '; _], 0);
        let mut rest = text.as_mut_slice();
        while index < WORDS.len() {
            let (word, after) = rest.split_at_mut(WORDS[index].len());
            word.copy_from_slice(WORDS[index].as_bytes());
            (rest, index) = (after.split_at_mut(1).1, index + 1);
        }
        text
    };
    match str::from_utf8(&JOINED) {
        Ok(text) => text,
        Err(_) => "",
    }
};

struct Guess {
    word: String,
    place: Place,
    odds: f64,
}

/// The chance that a hidden word is each of the familiar ones. `themed` are the built-in themes'.
fn familiar(themed: &WordList) -> FxHashMap<String, f64> {
    let ranked = FAMILIAR
        .split_whitespace()
        .zip(0..)
        .map(|(word, rank)| (word.into(), 0.17 / f64::from(rank + 1000)));
    let mut chances: FxHashMap<String, f64> = ranked.collect();
    themed.iter().for_each(|word| {
        *chances
            .entry(text::CaseRules::Standard.key(word))
            .or_default() += THEME_WORD
    });
    chances
}

/// `themed` is `None` if `dictionary` is not English, and then all its words are alike.
pub fn likely(
    grid: &WordSearch,
    dictionary: &WordList,
    themed: Option<&WordList>,
    shortest: usize,
    options: Options,
    progress: &Progress,
) -> (WordList, Solution) {
    let (familiar, mut words) = (themed.map(familiar).unwrap_or_default(), dictionary.clone());
    words.extend(
        themed
            .iter()
            .flat_map(|themed| themed.iter())
            .map(|word| text::CaseRules::Standard.key(word)),
    );
    let words = words.distinct(grid.alphabet.rules());
    let bare = |word: &str| {
        familiar
            .get(word)
            .copied()
            .or(text::is_english(word).then_some(RARE_WORD))
    };
    let chance = |word: &str| {
        let inflected = ENDINGS
            .iter()
            .filter_map(|(ending, share)| Some(bare(word.strip_suffix(ending)?)? * share))
            .reduce(f64::max);
        match themed {
            Some(_) => familiar.get(word).map_or(
                inflected.map_or(RARE_WORD, |chance| chance + RARE_WORD / 40.0),
                |own| own.max(inflected.unwrap_or(0.0)),
            ),
            None => 1.0 / words.len() as f64,
        }
    };
    let solution = solve(
        grid,
        &words,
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
            odds: chance(word) * luck(place),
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
            if let Some((first, second)) = familiar.get(word).zip(familiar.get(*tail)) {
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
    guesses.retain(|guess| guess.place.len >= shortest);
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
        let (english, themed) = (text::english_words(|_| true).collect(), WordList::default());
        let (words, _) = likely(
            &grid,
            &english,
            Some(&themed),
            4,
            Options::default(),
            &Progress::default(),
        );
        assert_eq!(words.iter().collect::<Vec<_>>(), ["sandcastle", "barnacle"]);
    }
}
