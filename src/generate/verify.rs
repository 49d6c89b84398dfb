//! Turns a full board into a puzzle, once the real search has confirmed every guarantee. The check
//! shares no search with the board's own.

use rustc_hash::FxHashMap;

use super::bent::SHORTEST_BENT_RUDE_WORD;
use super::board::Board;
use super::{Generated, Obstacle};
use crate::puzzle::{Direction, GridBuilder, Marks, Path, Position, Rule, WordSearch};
use crate::search::{self, Finding, Solution};
use crate::text::{self, WordList};

pub fn finish(board: &Board, directions: &[Direction]) -> Result<Generated, Obstacle> {
    let stock = board.stock;
    let row = |row| {
        (0..board.cols).map(move |col| stock.alphabet.letter(board.get(Position { row, col })))
    };
    let grid = GridBuilder::new(stock.alphabet.rules())
        .grid((0..board.rows).map(row))?
        .with_rule(stock.rule);
    let placed = board
        .places
        .iter()
        .enumerate()
        .filter_map(|(word, place)| Some((word, place.clone()?)));
    let (placed, places): (Vec<usize>, Vec<Path>) = placed.unzip();
    let (words, spellings) = (stock.named(placed.clone()), stock.spellings.select(placed));
    let mut findings = own_places(&grid, &spellings, &places, board)?;
    for ((finding, word), spelling) in findings.iter_mut().zip(words.iter()).zip(spellings.iter()) {
        finding.matched_as =
            (grid.alphabet.encode(word) != grid.alphabet.encode(spelling)).then(|| spelling.into());
    }
    let mut marks = Marks::new(&grid);
    places
        .iter()
        .for_each(|place| marks.insert_cells(place.cells()));
    Ok(Generated {
        is_message_legible: false,
        directions: directions.into(),
        grid,
        words,
        solution: Solution::new(findings, marks),
        left_out: stock.named(board.unplaced()),
    })
}

/// Each word's finding at its own place. Any other match must lie inside another listed word, or
/// be an unkind word of the message.
fn own_places(
    grid: &WordSearch,
    words: &WordList,
    places: &[Path],
    board: &Board,
) -> Result<Vec<Finding>, Obstacle> {
    let forbidden = &board.stock.forbidden;
    let mut words_at = FxHashMap::<Position, Vec<usize>>::default();
    for (word, place) in places.iter().enumerate() {
        place
            .cells()
            .for_each(|at| words_at.entry(at).or_default().push(word));
    }
    let all: WordList = words.iter().chain(forbidden.iter()).collect();
    let plain = grid.respelled(super::stock::plain_letter)?;
    let paths = |grid: &WordSearch, words: &WordList| {
        search::every_path(grid, words)
            .ok_or_else(|| Obstacle::Unverified("its limit of work".into()))
    };
    let (mut matches, mut rude) = (paths(grid, words)?, paths(&plain, forbidden)?);
    if grid.rule.turns() {
        for (bent, straight) in rude
            .iter_mut()
            .zip(paths(&plain.with_rule(Rule::Straight), forbidden)?)
        {
            bent.retain(|path| path.len() >= SHORTEST_BENT_RUDE_WORD);
            bent.extend(straight);
        }
    }
    for (word, paths) in (board.stock.words.len()..).zip(&mut rude) {
        paths.retain(|path| !board.is_the_makers_own(word, path));
    }
    matches.append(&mut rude);
    let mut findings = Vec::new();
    for (word, mut own) in matches.into_iter().enumerate() {
        own.retain(|found| {
            let others = words_at.get(&found.start()).into_iter().flatten();
            !others
                .filter(|&&other| other != word)
                .any(|&other| places[other].covers(found))
        });
        match places.get(word) {
            None if own.is_empty() => {}
            Some(place) if !own.is_empty() && own.iter().all(|found| place.covers(found)) => {
                findings.push(Finding::at(
                    own.iter()
                        .find(|&found| found == place)
                        .unwrap_or(&own[0])
                        .clone(),
                ))
            }
            _ => return Err(Obstacle::Unverified(text::excerpt(all.get(word)))),
        }
    }
    Ok(findings)
}
