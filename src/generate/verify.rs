//! Turns a full board into a puzzle, once the real search has confirmed every guarantee. The check
//! shares no logic with the board's own.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::{Generated, Obstacle};
use crate::base::progress::Progress;
use crate::puzzle::{Direction, GridBuilder, Marks, Place, Position, WordSearch};
use crate::search::{self, Finding, Keep, Options, Solution};
use crate::text::{self, WordList};

pub fn finish(board: &Board, directions: &[Direction]) -> Result<Generated, Obstacle> {
    let stock = board.stock;
    let row = |row| {
        (0..board.cols).map(move |col| stock.alphabet.letter(board.get(Position { row, col })))
    };
    let grid = GridBuilder::new(stock.alphabet.rules()).grid((0..board.rows).map(row))?;
    let placed =
        board.places.iter().enumerate().filter_map(|(word, place)| Some((word, (*place)?)));
    let (placed, places): (Vec<usize>, Vec<Place>) = placed.unzip();
    let (words, spellings) = (stock.named(placed.clone()), stock.spellings.select(placed));
    let mut findings = own_places(&grid, &spellings, &places, &stock.forbidden)?;
    for ((finding, word), spelling) in findings.iter_mut().zip(words.iter()).zip(spellings.iter()) {
        finding.matched_as =
            (grid.alphabet.encode(word) != grid.alphabet.encode(spelling)).then(|| spelling.into());
    }
    let mut marks = Marks::new(&grid);
    places.iter().for_each(|&place| marks.insert_cells(place));
    Ok(Generated {
        title: None,
        is_message_legible: false,
        directions: directions.into(),
        grid,
        words,
        solution: Solution { findings, marks },
        left_out: stock.named(board.unplaced()),
    })
}

/// Each word's finding at its own place. Any other match must lie inside another listed word.
fn own_places(
    grid: &WordSearch,
    words: &WordList,
    places: &[Place],
    forbidden: &WordList,
) -> Result<Vec<Finding>, Obstacle> {
    let mut words_at = FxHashMap::<Position, Vec<usize>>::default();
    for (word, place) in places.iter().enumerate() {
        place.cells().for_each(|at| words_at.entry(at).or_default().push(word));
    }
    let all: WordList = words.iter().chain(forbidden.iter()).collect();
    let options = Options { keep: Keep::All, exact: true, near_misses: false };
    let mut solution = search::solve(grid, words, options, &Progress::default());
    let plain = grid.respelled(super::stock::plain_letter)?;
    solution
        .findings
        .extend(search::solve(&plain, forbidden, options, &Progress::default()).findings);
    let mut findings = Vec::new();
    for (word, finding) in solution.findings.into_iter().enumerate() {
        let is_nested = |found: &Place| {
            let others = words_at.get(&found.start).into_iter().flatten();
            others.filter(|&&other| other != word).any(|&other| places[other].covers(*found))
        };
        let own: Vec<Place> =
            finding.matches.into_iter().filter(|found| !is_nested(found)).collect();
        match (places.get(word), &own[..]) {
            (None, []) => {}
            (Some(place), [found]) if place.covers(*found) => findings.push(Finding::at(*found)),
            _ => return Err(Obstacle::Unverified(text::excerpt(all.get(word)))),
        }
    }
    Ok(findings)
}
