//! Whether a list that is mostly missing belongs to a puzzle of another rule.

use rustc_hash::FxHashMap;

use super::explore::{Next, explore};
use crate::puzzle::{Position, Rule, WordSearch};
use crate::text::{self, Code, WordList};

/// A rule is suggested only if chance would explain its finds less often than this.
const BY_CHANCE: f64 = 0.001;
/// Beyond these it is no printed puzzle, and not worth the time.
const MOST_CELLS: usize = 10_000;
const MOST_WORDS: usize = 200;
/// In steps, for each rule.
const EFFORT: usize = 2_000_000;

/// The first other rule that finds three quarters of the missing words, if half are missing.
pub fn likelier_rule(
    grid: &WordSearch,
    words: &WordList,
    is_found: impl Fn(usize) -> bool,
) -> Option<Rule> {
    let missing = || (0..words.len()).filter(|&index| !is_found(index));
    let is_mostly_missing = words.len() <= MOST_WORDS && missing().count() * 2 >= words.len();
    let missing = words.select(missing().take_while(|_| is_mostly_missing));
    rule_that_finds((missing.len() * 3).div_ceil(4).max(1), grid, &missing)
}

/// The first other rule that finds at least so many of the `missing` words, beyond chance.
pub fn rule_that_finds(least: usize, grid: &WordSearch, missing: &WordList) -> Option<Rule> {
    let is_small = grid.area() <= MOST_CELLS && missing.len() <= MOST_WORDS;
    let spare = missing.len().checked_sub(least).filter(|_| is_small)?;
    let mut bent = grid.clone();
    Rule::ALL
        .into_iter()
        .skip(1)
        .filter(|&rule| rule != grid.rule)
        .find(|&rule| {
            bent.rule = rule;
            let mut effort = EFFORT;
            let absent = missing
                .iter()
                .filter(|word| !is_in(&bent, word, &mut effort))
                .take(spare + 1)
                .count();
            absent <= spare
                && chance_of_finding(missing.len() - absent, grid, missing, rule) < BY_CHANCE
        })
}

/// A plain walk, because a few misses settle most lists before a search would be set up.
fn is_in(grid: &WordSearch, word: &str, effort: &mut usize) -> bool {
    let key: String = text::word_letters(word)
        .map(|letter| grid.alphabet.rules().lower(letter))
        .collect();
    let (plain, mut is_found) = (text::key_without_accents(&key), false);
    let is_start = |letters: &str| key.starts_with(letters) || plain.starts_with(letters);
    let mut look = |_: &[Position], letters: &str| {
        is_found |= letters == key || letters == plain;
        match () {
            () if is_found => Next::Stop,
            () if is_start(letters) => Next::Deeper,
            () => Next::Back,
        }
    };
    let may_start: Vec<bool> = grid.alphabet.letters().map(is_start).collect();
    let mut starts = grid
        .positions()
        .filter(|&at| may_start[usize::from(grid.code(at))]);
    starts.all(|at| explore(grid, at, effort, &mut look));
    is_found
}

/// The chance that at least so many of `words` are in a grid whose letters are shuffled.
fn chance_of_finding(count: usize, grid: &WordSearch, words: &WordList, rule: Rule) -> f64 {
    let counts = letter_counts(grid);
    let cells = counts.values().sum::<usize>() as f64;
    // A letter that the grid lacks counts as the rarest possible.
    let share = |code| counts.get(&code).copied().unwrap_or(1) as f64 / cells;
    // The chance of exactly 0, 1, 2... of the words so far.
    let mut exactly = vec![1.0];
    for word in words.iter() {
        let letters = if grid.alphabet.has_pairs {
            grid.alphabet.encodings(word).pop()
        } else {
            None
        };
        let letters = letters.unwrap_or_else(|| {
            grid.alphabet
                .encode(&text::key_without_accents(&word.to_lowercase()))
        });
        let first_steps = rule.directions().len() as f64;
        let ways = first_steps
            * if rule.turns() {
                (first_steps - 1.0).powi(letters.len() as i32 - 2)
            } else {
                1.0
            };
        let expected = cells * ways * letters.into_iter().map(share).product::<f64>();
        let chance = 1.0 - (-expected).exp();
        let (without, with) = (exactly.iter().chain(&[0.0]), [0.0].iter().chain(&exactly));
        exactly = without
            .zip(with)
            .map(|(without, with)| without * (1.0 - chance) + with * chance)
            .collect();
    }
    exactly[count..].iter().sum()
}

fn letter_counts(grid: &WordSearch) -> FxHashMap<Code, usize> {
    let mut counts = FxHashMap::default();
    for at in grid.positions().filter(|&at| grid.letter(at).is_some()) {
        *counts.entry(grid.code(at)).or_default() += 1;
    }
    counts
}
