//! The answers of a bending puzzle that has no list, such as a Strands board or a fillword: the
//! familiar words that cover the grid with no cell shared.
//!
//! Each path of each word is a [`Piece`] with a cost, and [`prices`] show which are worth trying.
//! One answer may be several words, so each of the [`Phrases`] is tried in turn, with the
//! [`Cheapest`] cover of what it leaves.

use super::cell_set::MOST_CELLS;
use super::cheapest::{Cheapest, Cover};
use super::phrases::Phrases;
use super::piece::{self, Footprint, Piece, PieceKind};
use super::prices;
use crate::base::progress::Progress;
use crate::puzzle::{Marks, Path, Position, Rule, WordSearch};
use crate::search::tally::Tally;
use crate::search::{self, Dictionary, Keep, Options, Solution, discover, lookup};
use crate::text::{self, WordList};

/// The limits of work, in pieces looked at: for the first cover, and for the cheapest.
const QUICK_EFFORT: usize = 2_000_000;
const EFFORT: usize = 300_000_000;
const CEILING_STEP: f32 = 3.0;
/// The cost of a cover under `boggle` in which no answer reaches from side to side.
const NOTHING_SPANS: f32 = 4.0;

/// A word or a phrase, and where it is.
type Answer = (String, Path);

pub fn answers(
    grid: &WordSearch,
    dictionary: &Dictionary,
    options: Options,
    progress: &Progress,
) -> (WordList, Solution) {
    let first_paths = Options {
        keep: Keep::First(1),
        ..options
    };
    let found = lookup::find(grid, &dictionary.words, first_paths, progress);
    let (answers, is_choice_cut) = if grid.area() <= MOST_CELLS {
        cheapest_cover(grid, dictionary, &found)
    } else {
        (best_first(grid, dictionary, &found), true)
    };
    let words: WordList = answers.iter().map(|(word, _)| word).collect();
    let mut tally = Tally::new(grid, words.len(), options);
    for (index, (_, path)) in answers.into_iter().enumerate() {
        tally.add_path(index, || path);
    }
    let (words, solution) = discover::sorted(grid, &words, tally.finish());
    (
        words,
        Solution {
            is_choice_cut,
            ..solution
        },
    )
}

/// The answers, and whether the limit of work stopped the search for better ones.
fn cheapest_cover(
    grid: &WordSearch,
    dictionary: &Dictionary,
    found: &Solution,
) -> (Vec<Answer>, bool) {
    let mut pieces = piece::all(grid, dictionary, found);
    prices::take_off(&mut pieces, grid.area());
    let phrases = Phrases::new(grid, &pieces);
    let with_no_phrase = if grid.rule == Rule::Boggle {
        NOTHING_SPANS
    } else {
        0.0
    };

    // Something to give if the work runs out. A low ceiling is quick to search under, so it is
    // then raised step by step.
    let mut quick = Cheapest::new(&pieces, f32::INFINITY, QUICK_EFFORT);
    quick.cover_beside(&[], Footprint::default(), with_no_phrase);
    let (mut best, mut ceiling, mut effort) = (None, 0.0, EFFORT);
    while best.is_none() && effort > 0 && ceiling < quick.ceiling {
        ceiling = quick.ceiling.min(ceiling + CEILING_STEP);
        let mut cheapest = Cheapest::new(&pieces, ceiling, effort);
        cheapest.cover_beside(&[], Footprint::default(), with_no_phrase);
        phrases.try_each(&mut cheapest);
        (best, effort) = (cheapest.best, cheapest.effort);
    }
    let cover = best.or(quick.best).unwrap_or_default();
    (words_of(cover, &pieces, grid, dictionary), effort == 0)
}

/// A phrase whose words can all stand alone may well be several answers, so it is given as those.
fn words_of(
    cover: Cover,
    pieces: &[Piece],
    grid: &WordSearch,
    dictionary: &Dictionary,
) -> Vec<Answer> {
    let is_one_answer = cover
        .phrase
        .iter()
        .any(|&index| pieces[index].kind == PieceKind::Part);
    let phrase = cover.phrase.chunk_by(|_, _| is_one_answer);
    let answer = |chain: &[usize]| {
        let chain = chain.iter().map(|&index| &pieces[index]);
        let words = chain
            .clone()
            .map(|piece| Some(dictionary.words.get(piece.word?)));
        let cells: Vec<Position> = chain.flat_map(|piece| piece.path.cells()).collect();
        Some((
            words.collect::<Option<Vec<&str>>>()?.join(" "),
            search::path_of(grid, &cells)?,
        ))
    };
    phrase
        .chain(cover.others.chunks(1))
        .filter_map(answer)
        .collect()
}

/// For a grid that is too large to search: the cheapest word for its length first, on its first
/// path.
fn best_first(grid: &WordSearch, dictionary: &Dictionary, found: &Solution) -> Vec<Answer> {
    let words = dictionary.words.iter().zip(&found.findings);
    let mut offers: Vec<(f64, &str, &Path)> = words
        .filter(|(word, _)| text::letter_count(word) >= dictionary.shortest)
        .filter_map(|(word, finding)| {
            let path = finding.matches.first()?;
            Some((
                -dictionary.chance(word).ln() / path.len() as f64,
                word,
                path,
            ))
        })
        .collect();
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut taken, mut answers) = (Marks::new(grid), Vec::new());
    for (_, word, path) in offers {
        if !path.cells().any(|at| taken.contains(at)) {
            taken.insert_cells(path.cells());
            answers.push((word.into(), path.clone()));
        }
    }
    answers
}
