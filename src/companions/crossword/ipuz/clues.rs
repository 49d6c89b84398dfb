//! The clues of an `.ipuz` file, and the squares that each of them fills.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Grid, scalar};
use crate::companions::crossword::{
    Crossword, CrosswordError, Direction, Entry, MOST_SQUARES, Run, html, inconsistent, lower,
};
use crate::text::{self, excerpt};

/// Gives the crossword its entries, and the answers that stand only in the clues.
pub fn add(crossword: &mut Crossword, grid: &Grid, runs: &[Run]) -> Result<(), CrosswordError> {
    let clues = by_direction(grid.file)?;
    let fits = |origin: u64| {
        clues
            .iter()
            .all(|(_, clue)| listed_squares(crossword, clue, origin).is_some())
    };
    let origin = if fits(1) || !fits(0) { 1 } else { 0 };
    let numbered = runs.iter().rev().filter(|run| !run.number.is_empty());
    let by_label = numbered
        .map(|run| (run.direction.label(&run.number), run))
        .collect();
    let words = Words {
        crossword,
        grid,
        by_label,
        origin,
    };
    let (mut entries, mut answers) = (Vec::new(), Vec::new());
    for direction in Direction::BOTH {
        // A clue with no number or cells belongs to the word that is next in line.
        let mut in_line = runs
            .iter()
            .filter(|run| run.direction == direction && !run.number.is_empty());
        for (_, clue) in clues.iter().filter(|clue| clue.0 == direction) {
            entries.push(words.entry(clue, direction, in_line.next())?);
            answers.push(clue["answer"].as_str().unwrap_or_default());
        }
    }
    entries
        .iter()
        .zip(answers)
        .for_each(|(entry, answer)| fill_in(crossword, entry, answer));
    let heads = entries.iter().flat_map(|head| {
        head.continued
            .iter()
            .map(|part| (part.clone(), head.label.clone()))
    });
    let heads: BTreeMap<String, String> = heads.collect();
    entries.retain(|entry| {
        !heads
            .get(&entry.label)
            .is_some_and(|head| only_points_to(entry, head))
    });
    crossword.entries = entries;
    Ok(())
}

/// Each clue with its direction. A list may be keyed `Across:Label`.
fn by_direction(file: &Value) -> Result<Vec<(Direction, &Value)>, CrosswordError> {
    let mut clues = Vec::new();
    for (key, list) in file["clues"].as_object().into_iter().flatten() {
        let (name, list) = (
            key.split(':').next().unwrap_or(key),
            list.as_array().into_iter().flatten(),
        );
        match Direction::named(name) {
            Some(direction) => clues.extend(list.map(|clue| (direction, clue))),
            None if list.count() == 0 => {}
            None => {
                return Err(CrosswordError::Unplayable(format!(
                    "{} clues, only across and down",
                    excerpt(name)
                )));
            }
        }
    }
    clues.sort_by_key(|&(direction, _)| direction);
    Ok(clues)
}

/// The words on the board, for clues to name.
struct Words<'a> {
    crossword: &'a Crossword,
    grid: &'a Grid<'a>,
    by_label: BTreeMap<String, &'a Run>,
    /// What the file counts its cells from.
    origin: u64,
}

impl Words<'_> {
    fn entry(
        &self,
        clue: &Value,
        direction: Direction,
        in_line: Option<&Run>,
    ) -> Result<Entry, CrosswordError> {
        let text = clue
            .as_str()
            .or(clue[1].as_str())
            .or(clue["clue"].as_str())
            .unwrap_or_default();
        let Some(mut squares) = listed_squares(self.crossword, clue, self.origin) else {
            return inconsistent(format!(
                "the cells of the clue {} are not open squares",
                excerpt(text)
            ));
        };
        if is_diagonal(&squares, self.grid.cols) {
            return Err(CrosswordError::Unplayable("diagonal words".into()));
        }
        let mut numbers = numbers(clue).into_iter();
        let number = numbers
            .next()
            .or_else(|| self.grid.label(*squares.first()?))
            .or_else(|| Some(in_line?.number.clone()))
            .unwrap_or_default();
        let parts: Vec<(String, Direction)> = match clue["continued"].as_array() {
            Some(parts) => {
                let way =
                    |part: &Value| Direction::named(part["direction"].as_str()?.split(':').next()?);
                parts
                    .iter()
                    .map(|part| {
                        (
                            scalar(&part["number"]).unwrap_or_default(),
                            way(part).unwrap_or(direction),
                        )
                    })
                    .collect()
            }
            None => numbers.map(|number| (number, direction)).collect(),
        };
        let is_listed = !squares.is_empty();
        if !is_listed {
            squares.clone_from(&self.run(&number, direction)?.squares);
        }
        let mut continued = Vec::new();
        for (number, direction) in parts {
            // A bare number may name a word that runs the other way.
            let other = Direction::BOTH[1 - direction as usize];
            let run = match self
                .run(&number, direction)
                .or_else(|error| self.run(&number, other).or(Err(error)))
            {
                Err(_) if is_listed => continue,
                run => run?,
            };
            if !is_listed || !run.squares.iter().all(|square| squares.contains(square)) {
                squares.extend(&run.squares);
            }
            if squares.len() > MOST_SQUARES {
                return inconsistent(format!(
                    "the answer to {} is over the limit of {MOST_SQUARES} squares",
                    excerpt(text)
                ));
            }
            continued.push(run.direction.label(&run.number));
        }
        let lengths = scalar(&clue["enumeration"]).map(|lengths| {
            let inside = lengths.trim().trim_matches(['(', ')']);
            let has_words = inside.contains(char::is_alphabetic);
            if has_words {
                inside.into()
            } else {
                inside.replace(", ", ",").replace(' ', ",")
            }
        });
        Ok(Entry {
            label: direction.label(&number),
            direction,
            squares,
            clue: Some(html::line(text).unwrap_or_default()),
            lengths: lengths.filter(|lengths| !lengths.is_empty()),
            continued,
        })
    }

    fn run(&self, number: &str, direction: Direction) -> Result<&Run, CrosswordError> {
        match self.by_label.get(&direction.label(number)) {
            Some(run) => Ok(run),
            None => inconsistent(format!(
                "no word on the board is {} {}",
                excerpt(number),
                direction.name()
            )),
        }
    }
}

/// A clue's numbers, from `5`, `"5, 3"` or `[5, 3]`.
fn numbers(clue: &Value) -> Vec<String> {
    let fields = [&clue["numbers"], &clue["number"], &clue[0]];
    let listed = |field: &Value| -> Vec<String> {
        let items = field
            .as_array()
            .map_or(std::slice::from_ref(field), Vec::as_slice);
        let joined = items
            .iter()
            .filter_map(scalar)
            .collect::<Vec<_>>()
            .join(",");
        joined
            .split([',', '/', '&', ' '])
            .filter(|number| !number.is_empty())
            .map(String::from)
            .collect()
    };
    fields
        .into_iter()
        .map(listed)
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

/// Whether the clue says no more than "See 5", in whatever language.
fn only_points_to(entry: &Entry, head: &str) -> bool {
    let (clue, number) = (
        entry.clue.as_deref().unwrap_or_default(),
        head.trim_end_matches(['a', 'd']),
    );
    let names_head = clue
        .split(|c: char| !c.is_ascii_digit())
        .any(|named| named == number);
    entry.continued.is_empty() && (clue.is_empty() || names_head && clue.split(' ').count() <= 4)
}

/// Takes a clue's own answer for the squares that have none, if it has a letter for each square.
fn fill_in(crossword: &mut Crossword, entry: &Entry, answer: &str) {
    let letters: Vec<&str> = text::word_letters(answer).collect();
    if letters.len() == entry.squares.len() {
        for (&index, letter) in entry.squares.iter().zip(letters) {
            if let Some(square) = &mut crossword.squares[index] {
                square.answer.get_or_insert_with(|| lower(letter));
            }
        }
    }
}

/// The squares that a clue lists as `[column, row]` counted from `origin`, if all are open.
fn listed_squares(crossword: &Crossword, clue: &Value, origin: u64) -> Option<Vec<usize>> {
    let square = |cell: &Value| {
        let index = |at: usize| usize::try_from(cell[at].as_u64()?.checked_sub(origin)?).ok();
        let (col, row) = (
            index(0).filter(|&col| col < crossword.cols)?,
            index(1).filter(|&row| row < crossword.rows)?,
        );
        Some(row * crossword.cols + col).filter(|&square| crossword.squares[square].is_some())
    };
    clue["cells"]
        .as_array()
        .into_iter()
        .flatten()
        .map(square)
        .collect()
}

fn is_diagonal(squares: &[usize], cols: usize) -> bool {
    let is_slanted =
        |pair: &[usize]| pair[0] / cols != pair[1] / cols && pair[0] % cols != pair[1] % cols;
    squares.len() > 1 && squares.windows(2).all(is_slanted)
}
