//! Looks for words as they are written first, then as puzzles print them, without accents.

use super::finding::{Keep, MOST_KEPT, Options, Solution};
use super::patterns::{Patterns, Spelling};
use super::scan::Scanner;
use super::tally::Tally;
use super::{bent, wrap};
use crate::base::progress::Progress;
use crate::puzzle::{Rule, WordSearch};
use crate::text::{self, Alphabet, UNKNOWN, WordList};

/// So many matches are kept before it is known that all of them can be.
const KEPT_ON_TRUST: usize = 1 << 20;

pub fn find(
    grid: &WordSearch,
    words: &WordList,
    options: Options,
    progress: &Progress,
) -> Solution {
    let keeping = |most| find_keeping(most, grid, words, options, progress);
    if options.keep != Keep::All {
        return keeping(MOST_KEPT);
    }
    let solution = keeping(KEPT_ON_TRUST);
    let count: usize = solution.findings.iter().map(|own| own.count).sum();
    if count <= KEPT_ON_TRUST || count > MOST_KEPT {
        return solution;
    }
    drop(solution);
    keeping(MOST_KEPT)
}

fn find_keeping(
    most: usize,
    grid: &WordSearch,
    words: &WordList,
    options: Options,
    progress: &Progress,
) -> Solution {
    let mut tally = Tally::new(grid, words.len(), options);
    tally.room = most;
    search(grid, words.iter().enumerate(), &mut tally, progress);
    if !options.exact && !words.is_ascii() {
        for way in Respelling::ALL {
            let findings = tally.solution.findings.iter().zip(words.iter()).enumerate();
            let respelled: Vec<(usize, String)> = findings
                .filter(|(_, (finding, _))| !finding.is_found())
                .filter_map(|(i, (_, word))| Some((i, respell(word, &grid.alphabet, way)?)))
                .collect();
            search(
                grid,
                respelled.iter().map(|(i, word)| (*i, word.as_str())),
                &mut tally,
                progress,
            );
            for (index, spelling) in respelled {
                let finding = &mut tally.solution.findings[index];
                finding.matched_as = finding.is_found().then(|| spelling.into());
            }
        }
    }
    tally.finish()
}

/// The patterns of numbered words.
pub fn patterns_of<'a>(
    grid: &WordSearch,
    words: impl Iterator<Item = (usize, &'a str)>,
) -> Patterns {
    let (mut patterns, mut codes) = (Patterns::default(), Vec::new());
    for (index, word) in words {
        if grid.alphabet.has_pairs {
            grid.alphabet
                .encodings(word)
                .iter()
                .for_each(|codes| patterns.push(grid, index, codes));
            continue;
        }
        codes.clear();
        grid.alphabet.encode_into(word, &mut codes);
        patterns.push(grid, index, &codes);
    }
    patterns
}

fn search<'a>(
    grid: &WordSearch,
    words: impl Iterator<Item = (usize, &'a str)>,
    tally: &mut Tally,
    progress: &Progress,
) {
    if grid.rule == Rule::Straight {
        let patterns = patterns_of(grid, words);
        if !patterns.list.is_empty() {
            progress.start(grid.area() as u64);
            Scanner::new(grid, patterns).scan(0..grid.rows, progress, |hit| tally.add(hit));
        }
        return;
    }
    match spellings_of(grid, words) {
        spellings if spellings.is_empty() => {}
        spellings if grid.rule.turns() => bent::scan(grid, spellings, tally),
        spellings => wrap::scan(grid, &spellings, |word, path| tally.add_path(word, || path)),
    }
}

/// The ways in which numbered words could be spelt in the grid.
pub fn spellings_of<'a>(
    grid: &WordSearch,
    words: impl Iterator<Item = (usize, &'a str)>,
) -> Vec<Spelling> {
    let (alphabet, mut spellings) = (&grid.alphabet, Vec::new());
    for (index, word) in words {
        match alphabet.has_pairs {
            true => spellings.extend(
                alphabet
                    .encodings(word)
                    .into_iter()
                    .map(|codes| (index, codes)),
            ),
            false => spellings.push((index, alphabet.encode(word))),
        }
    }
    spellings.retain(|(_, codes)| {
        !codes.is_empty() && codes.len() <= grid.area() && !codes.contains(&UNKNOWN)
    });
    spellings
}

/// The ways in which puzzles print a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Respelling {
    /// `Käse` as `kaese`.
    SpeltOut,
    /// A Spanish puzzle may keep its `ñ` and drop its acute accents.
    UnknownLetters,
    AllLetters,
}

impl Respelling {
    /// The most telling first.
    pub const ALL: [Self; 3] = [Self::SpeltOut, Self::UnknownLetters, Self::AllLetters];
}

/// `word` as a puzzle might print it, if that changes it.
pub fn respell(word: &str, alphabet: &Alphabet, way: Respelling) -> Option<String> {
    if word.is_ascii() {
        return None;
    }
    let key = alphabet.rules().key(word);
    let plain = |letter: &str| {
        let is_kept =
            |form: &String| way != Respelling::AllLetters && alphabet.code(form) != UNKNOWN;
        let spelt_out = text::spelt_out(letter)
            .filter(|_| way == Respelling::SpeltOut)
            .map(String::from);
        let kept = || {
            [letter.into(), text::without_points(letter)]
                .into_iter()
                .find(is_kept)
        };
        spelt_out
            .or_else(kept)
            .unwrap_or_else(|| text::without_accents(letter))
    };
    let spelling: String = text::word_letters(&key).map(plain).collect();
    let is_useful = way != Respelling::SpeltOut
        || text::letters(&key).any(|letter| text::spelt_out(letter).is_some());
    (is_useful && alphabet.encode(&spelling) != alphabet.encode(word)).then_some(spelling)
}
