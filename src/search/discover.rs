//! The words of a dictionary that are in a grid.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::finding::{Finding, Keep, Miss, Options, Solution};
use super::lookup::{self, patterns_of};
use super::patterns::Hit;
use super::scan::Scanner;
use super::tally::Tally;
use crate::base::progress::Progress;
use crate::puzzle::{Direction, Path, Position, Rule, WordSearch};
use crate::text::{self, WordList};

/// Hits are sorted a band of rows at a time, so that they are never all in memory.
const BAND_HITS: usize = 1 << 18;
const MOST_HITS: usize = 30_000_000;
const MOST_WRAPPED_HITS: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "the matches are over the limit of {0} that are sorted; try --all --count, or a larger --min-length"
)]
pub struct TooManyMatches(usize);

/// The words found, longest first and then alphabetically, and their findings. Unless `nested`,
/// a match that lies wholly inside a longer one is left out.
pub fn discover(
    grid: &WordSearch,
    dictionary: &WordList,
    nested: bool,
    options: Options,
    progress: &Progress,
) -> Result<(WordList, Solution), TooManyMatches> {
    let nested = nested || grid.rule.turns();
    let first_look = if nested {
        options
    } else {
        Options {
            keep: Keep::Nothing,
            ..options
        }
    };
    let mut solution = lookup::find(grid, dictionary, first_look, progress);
    if !nested {
        let hits: usize = solution.findings.iter().map(|finding| finding.count).sum();
        if hits > MOST_HITS {
            return Err(TooManyMatches(MOST_HITS));
        }
        let height = grid.rows.div_ceil(hits / BAND_HITS + 1);
        solution = match grid.rule {
            Rule::Straight => outermost(
                grid,
                dictionary,
                solution.findings,
                height,
                options,
                progress,
            ),
            _ if hits > MOST_WRAPPED_HITS => return Err(TooManyMatches(MOST_WRAPPED_HITS)),
            _ => outermost_paths(grid, dictionary, options, progress),
        };
    }
    Ok(sorted(grid, dictionary, solution))
}

/// The words that were found, longest first and then alphabetically.
pub fn sorted(
    grid: &WordSearch,
    dictionary: &WordList,
    solution: Solution,
) -> (WordList, Solution) {
    let findings = dictionary.iter().zip(solution.findings);
    let is_open = |finding: &Finding| finding.miss.as_deref() == Some(&Miss::GaveUp);
    let mut found: Vec<_> = findings
        .filter(|(_, finding)| finding.is_found() || is_open(finding))
        .collect();
    if found
        .iter()
        .all(|(word, _)| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        found.sort_by_key(|(word, _)| (Reverse(word.len()), *word));
    } else {
        found.sort_by_cached_key(|(word, _)| {
            let key = grid.alphabet.rules().key(word);
            let plain = text::key_without_accents(&key);
            (Reverse(text::word_letters(word).count()), plain, key)
        });
    }
    let (words, findings) = found.into_iter().unzip();
    (words, Solution::new(findings, solution.marks))
}

/// Searches again for the words that `counted` found, keeping the matches inside no longer one.
fn outermost(
    grid: &WordSearch,
    words: &WordList,
    counted: Vec<Finding>,
    height: usize,
    options: Options,
    progress: &Progress,
) -> Solution {
    let present = counted
        .iter()
        .enumerate()
        .filter(|(_, finding)| finding.is_found());
    let spellings =
        present.map(|(i, found)| (i, found.matched_as.as_deref().unwrap_or(words.get(i))));
    let scanner = Scanner::new(grid, patterns_of(grid, spellings));
    // The marks tell whether a single letter lies in a word.
    let keep = if options.keep == Keep::Nothing {
        Keep::First(1)
    } else {
        options.keep
    };
    let mut tally = Tally::new(grid, words.len(), Options { keep, ..options });
    // The match that reaches furthest along each track. Whatever holds a match starts no later.
    let mut furthest = FxHashMap::<(Direction, usize), Range<usize>>::default();
    progress.start(grid.area() as u64);
    for top in (0..grid.rows).step_by(height) {
        let mut hits: Vec<Hit> = Vec::new();
        scanner.scan(top..grid.rows.min(top + height), progress, |hit| {
            hits.push(hit)
        });
        // Single letters come last: a word in any direction may hold them.
        hits.sort_unstable_by_key(|(_, place)| {
            (
                place.len == 1,
                place.start.min(place.end()),
                Reverse(place.len),
            )
        });
        for (word, place) in hits {
            let is_outermost = if place.len == 1 {
                !tally.solution.marks.contains(place.start)
            } else {
                let (track, span) = place.track();
                let reach = furthest.entry(track).or_default();
                if span.end > reach.end {
                    reach.clone_from(&span);
                }
                *reach == span
            };
            if is_outermost {
                tally.add((word, place));
            }
        }
    }
    let mut solution = tally.finish();
    for (finding, first) in solution.findings.iter_mut().zip(counted) {
        finding.matched_as = first.matched_as;
    }
    solution
}

/// The same for matches that may wrap, and so lie on no one track.
fn outermost_paths(
    grid: &WordSearch,
    words: &WordList,
    options: Options,
    progress: &Progress,
) -> Solution {
    let all = lookup::find(
        grid,
        words,
        Options {
            keep: Keep::All,
            ..options
        },
        progress,
    )
    .findings;
    let mut through = FxHashMap::<Position, Vec<&Path>>::default();
    for path in all.iter().flat_map(|finding| &finding.matches) {
        path.cells()
            .for_each(|at| through.entry(at).or_default().push(path));
    }
    let mut tally = Tally::new(grid, words.len(), options);
    for (word, finding) in all.iter().enumerate() {
        let is_outermost = |path: &&Path| {
            !through[&path.start()]
                .iter()
                .any(|other| other.len() > path.len() && other.covers(path))
        };
        finding
            .matches
            .iter()
            .filter(is_outermost)
            .for_each(|path| tally.add_path(word, || path.clone()));
        tally.solution.findings[word]
            .matched_as
            .clone_from(&finding.matched_as);
    }
    tally.finish()
}
