//! Whether a list that is mostly missing belongs to a puzzle of another rule.

use super::finding::Options;
use super::lookup;
use crate::base::progress::Progress;
use crate::puzzle::{Rule, WordSearch};
use crate::text::WordList;

/// A rule is suggested only if chance would explain its finds less often than this.
const BY_CHANCE: f64 = 0.001;
/// Beyond these it is no printed puzzle, and not worth the time.
const MOST_CELLS: usize = 10_000;
const MOST_WORDS: usize = 200;

/// The first other rule that finds three quarters of the missing words, if half are missing.
pub fn likelier_rule(
    grid: &WordSearch,
    words: &WordList,
    is_found: impl Fn(usize) -> bool,
) -> Option<Rule> {
    rule_that_finds(3, grid, words, is_found)
}

/// The same for so many `quarters` of them, if so many sixths of the words are missing.
pub fn rule_that_finds(
    quarters: usize,
    grid: &WordSearch,
    words: &WordList,
    is_found: impl Fn(usize) -> bool,
) -> Option<Rule> {
    let missing = || (0..words.len()).filter(|&index| !is_found(index));
    if grid.area() > MOST_CELLS
        || words.len() > MOST_WORDS
        || missing().count() * 6 < words.len().max(1) * quarters
    {
        return None;
    }
    let missing = words.select(missing());
    Rule::ALL.into_iter().skip(1).filter(|&rule| rule != grid.rule).find(|&rule| {
        let findings = lookup::find(
            &grid.clone().with_rule(rule),
            &missing,
            Options::default(),
            &Progress::default(),
        )
        .findings;
        let found = findings.iter().filter(|finding| finding.is_found()).count();
        found * 4 >= missing.len() * quarters
            && chance_of_finding(found, grid, &missing, rule) < BY_CHANCE
    })
}

/// The chance that at least so many of `words` are in a grid whose letters are shuffled.
fn chance_of_finding(count: usize, grid: &WordSearch, words: &WordList, rule: Rule) -> f64 {
    let codes: Vec<_> =
        grid.positions().filter(|&at| grid.letter(at).is_some()).map(|at| grid.code(at)).collect();
    let share = |code| codes.iter().filter(|&&own| own == code).count() as f64 / codes.len() as f64;
    // The chance of exactly 0, 1, 2... of the words so far.
    let mut exactly = vec![1.0];
    for word in words.iter() {
        let letters =
            if grid.alphabet.has_pairs { grid.alphabet.encodings(word).pop() } else { None };
        let letters = letters.unwrap_or_else(|| {
            grid.alphabet.encode(&crate::text::key_without_accents(&word.to_lowercase()))
        });
        let first_steps = rule.directions().len() as f64;
        let ways = first_steps
            * if rule.turns() { (first_steps - 1.0).powi(letters.len() as i32 - 2) } else { 1.0 };
        let expected = codes.len() as f64
            * ways
            * letters
                .into_iter()
                .map(|code| share(code).max(1.0 / codes.len() as f64))
                .product::<f64>();
        let chance = 1.0 - (-expected).exp();
        let (without, with) = (exactly.iter().chain(&[0.0]), [0.0].iter().chain(&exactly));
        exactly = without
            .zip(with)
            .map(|(without, with)| without * (1.0 - chance) + with * chance)
            .collect();
    }
    exactly[count..].iter().sum()
}
