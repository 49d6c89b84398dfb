//! The JSON `.ipuz` format.

use serde_json::Value;

use super::{
    Crossword, CrosswordError, Direction, Entry, Square, Started, html, inconsistent, lower,
};
use crate::text::excerpt;

pub fn read(text: &str) -> Result<Started, CrosswordError> {
    let wrapped =
        text.trim().strip_prefix("ipuz(").map(|inside| inside.trim_end_matches([')', ';']));
    let file: Value =
        serde_json::from_str(wrapped.unwrap_or(text)).map_err(CrosswordError::Json)?;
    check_kind(&file)?;
    let grid = Grid::new(&file)?;
    let (solution, saved) = (grid.board("solution")?, grid.board("saved")?);
    let square = |(index, cell): (usize, &&Value)| {
        let is_block = cell.is_null() || label(cell).is_some_and(|label| label == grid.block);
        let answer = solution.get(index).and_then(|answer| value(answer));
        if !is_block && answer.as_ref() == Some(&grid.block) {
            return inconsistent(format!(
                "the solution has a block in row {} where the puzzle has none",
                index / grid.cols + 1
            ));
        }
        // Here `0` may be a digit of the answer, but the number 0 is an unknown square.
        let is_unknown = solution
            .get(index)
            .is_some_and(|answer| answer.is_number() && value(answer) == Some(grid.empty.clone()));
        let answer = answer.filter(|_| !is_unknown);
        let circled = grid.style(index, "shapebg") == "circle";
        Ok((!is_block).then(|| Square { circled, ..Square::new(answer.as_deref()) }))
    };
    let mut crossword = Crossword {
        title: file["title"].as_str().map(html::plain).filter(|title| !title.is_empty()),
        rows: grid.cells.len() / grid.cols,
        cols: grid.cols,
        squares: grid.cells.iter().enumerate().map(square).collect::<Result<_, _>>()?,
        ..Crossword::default()
    };
    crossword.entries = entries(&crossword, &grid)?;
    let filled = grid.cells.iter().enumerate().map(|(index, cell)| {
        let typed = saved.get(index).and_then(|typed| value(typed));
        let typed =
            typed.filter(|typed| ![&grid.block, &grid.empty].contains(&typed) && !typed.is_empty());
        typed.or_else(|| scalar(&cell["value"])).map_or(String::new(), |letters| lower(&letters))
    });
    Ok((crossword, filled.collect()))
}

fn check_kind(file: &Value) -> Result<(), CrosswordError> {
    let kinds: Vec<&str> =
        file["kind"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let is_crossword =
        |kind: &&str| kind.replacen("https:", "http:", 1).starts_with("http://ipuz.org/crossword");
    match kinds.first() {
        _ if kinds.iter().any(is_crossword) => Ok(()),
        Some(kind) => {
            Err(CrosswordError::Unplayable(format!("a puzzle of the kind {}", excerpt(kind))))
        }
        None => inconsistent("the JSON is not an .ipuz crossword: it has no \"kind\""),
    }
}

/// A string or a number as text, so that `"0"` is `0`.
fn scalar(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| value.as_number().map(ToString::to_string))
}

fn label(cell: &Value) -> Option<String> {
    scalar(cell).or_else(|| scalar(&cell["cell"]))
}

fn value(cell: &Value) -> Option<String> {
    scalar(cell).or_else(|| scalar(&cell["value"])).or_else(|| scalar(&cell[0]))
}

/// The `puzzle` array, which gives the shape and the labels.
struct Grid<'a> {
    file: &'a Value,
    cells: Vec<&'a Value>,
    cols: usize,
    block: String,
    empty: String,
}

impl<'a> Grid<'a> {
    fn new(file: &'a Value) -> Result<Self, CrosswordError> {
        let cols = file["puzzle"][0].as_array().map_or(0, Vec::len);
        let rows = file["puzzle"].as_array().map_or(0, Vec::len);
        if cols == 0 {
            return inconsistent("the file has no \"puzzle\" grid");
        }
        for (name, found) in [("width", cols), ("height", rows)] {
            if let Some(said) =
                scalar(&file["dimensions"][name]).filter(|said| *said != found.to_string())
            {
                return inconsistent(format!(
                    "the {name} is given as {}, but the grid's is {found}",
                    excerpt(&said)
                ));
            }
        }
        let block = scalar(&file["block"]).unwrap_or("#".into());
        let empty = scalar(&file["empty"]).unwrap_or("0".into());
        let grid = Self { file, cells: Vec::new(), cols, block, empty };
        Ok(Self { cells: grid.board("puzzle")?, ..grid })
    }

    /// The cells of a board in reading order, or none if the file lacks it.
    fn board(&self, name: &str) -> Result<Vec<&'a Value>, CrosswordError> {
        let Some(rows) = self.file[name].as_array() else { return Ok(Vec::new()) };
        let whole = rows.iter().map(|row| row.as_array().filter(|row| row.len() == self.cols));
        match whole.collect::<Option<Vec<_>>>() {
            Some(rows) if self.cells.is_empty() || rows.len() * self.cols == self.cells.len() => {
                Ok(rows.into_iter().flatten().collect())
            }
            _ => inconsistent(format!("the rows of \"{name}\" are not the size of the board")),
        }
    }

    fn style(&self, index: usize, field: &str) -> &str {
        let style = &self.cells[index]["style"];
        style.as_str().map_or(style, |name| &self.file["styles"][name])[field]
            .as_str()
            .unwrap_or_default()
    }

    fn is_barred_after(&self, index: usize, direction: Direction) -> bool {
        let (next, own, theirs) = match direction {
            Direction::Across => (index + 1, 'R', 'L'),
            Direction::Down => (index + self.cols, 'B', 'T'),
        };
        self.style(index, "barred").contains(own)
            || next < self.cells.len() && self.style(next, "barred").contains(theirs)
    }

    fn label(&self, index: usize) -> Option<String> {
        label(self.cells[index]).filter(|label| *label != self.empty && *label != self.block)
    }
}

/// Each clue with its direction. A list may be keyed `Across:Label`.
fn clues(file: &Value) -> Result<Vec<(Direction, &Value)>, CrosswordError> {
    let mut clues = Vec::new();
    for (key, list) in file["clues"].as_object().into_iter().flatten() {
        let (name, list) =
            (key.split(':').next().unwrap_or(key), list.as_array().into_iter().flatten());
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

fn entries(crossword: &Crossword, grid: &Grid) -> Result<Vec<Entry>, CrosswordError> {
    let clues = clues(grid.file)?;
    let has_labels = (0..grid.cells.len()).any(|index| grid.label(index).is_some());
    let runs = crossword.numbered_runs(|index, direction| grid.is_barred_after(index, direction));
    let runs = runs.into_iter().filter_map(|(number, direction, squares)| {
        Some((
            if has_labels { grid.label(squares[0])? } else { number.to_string() },
            direction,
            squares,
        ))
    });
    let runs: Vec<(String, Direction, Vec<usize>)> = runs.collect();
    let fits = |origin: u64| {
        clues.iter().all(|(_, clue)| listed_squares(crossword, clue, origin).is_some())
    };
    let origin = if fits(1) || !fits(0) { 1 } else { 0 };
    let mut entries: Vec<Entry> = Vec::new();
    for &(direction, clue) in &clues {
        let mut runs = runs.iter().filter(|run| run.1 == direction);
        let text = clue.as_str().or(clue[1].as_str()).or(clue["clue"].as_str()).unwrap_or_default();
        let Some(listed) = listed_squares(crossword, clue, origin) else {
            return inconsistent(format!(
                "the cells of the clue {} are not open squares",
                excerpt(text)
            ));
        };
        let numbers = [&clue[0], &clue["number"], &clue["numbers"][0]].into_iter().find_map(scalar);
        // A clue with no number belongs to the first cell that it lists, or else to the next word.
        let position = entries.iter().filter(|entry| entry.direction == direction).count();
        let number = numbers
            .or_else(|| grid.label(*listed.first()?))
            .or_else(|| Some(runs.clone().nth(position)?.0.clone()));
        let number = number.unwrap_or_default();
        let first_number = number.split([',', '/', '&', ' ']).next().unwrap_or_default();
        let squares = match runs.find(|run| run.0 == number || run.0 == first_number) {
            _ if is_diagonal(&listed, grid.cols) => {
                return Err(CrosswordError::Unplayable("diagonal words".into()));
            }
            _ if !listed.is_empty() => listed,
            Some(run) => run.2.clone(),
            None => {
                return inconsistent(format!(
                    "no word on the board is {} {}",
                    excerpt(&number),
                    direction.name()
                ));
            }
        };
        entries.push(Entry {
            label: direction.label(first_number),
            direction,
            squares,
            clue: html::plain(text),
        });
    }
    Ok(entries)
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
    clue["cells"].as_array().into_iter().flatten().map(square).collect()
}

fn is_diagonal(squares: &[usize], cols: usize) -> bool {
    let is_slanted =
        |pair: &[usize]| pair[0] / cols != pair[1] / cols && pair[0] % cols != pair[1] % cols;
    squares.len() > 1 && squares.windows(2).all(is_slanted)
}
