//! The JSON `.ipuz` format: its boards here, and its clues in [`clues`].

mod clues;

use serde_json::Value;

use super::{
    Crossword, CrosswordError, Direction, Run, Square, Started, html, inconsistent, lower,
};
use crate::text::excerpt;

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Started, CrosswordError> {
    let wrapped = text
        .trim()
        .strip_prefix("ipuz(")
        .map(|inside| inside.trim_end_matches([')', ';']));
    let file: Value =
        serde_json::from_str(wrapped.unwrap_or(text)).map_err(CrosswordError::Json)?;
    check_kind(&file)?;
    let mut grid = Grid::new(&file)?;
    let (solution, saved) = (grid.board("solution")?, grid.board("saved")?);
    if file["kind"].to_string().contains("/diagramless") {
        notes.push(super::DIAGRAMLESS.into());
        grid.take_blocks(&solution);
    }
    let square =
        |index: usize| grid.square(index, solution.get(index).copied().unwrap_or(&Value::Null));
    let html = |field: &str| file[field].as_str().unwrap_or_default();
    let mut crossword = Crossword {
        title: html::line(html("title")),
        author: html::line(html("author")),
        notes: html::paragraphs(&[html("intro"), html("notes")].join("\n")),
        rows: grid.cells.len() / grid.cols,
        cols: grid.cols,
        squares: (0..grid.cells.len())
            .map(square)
            .collect::<Result<_, _>>()?,
        ..Crossword::default()
    };
    let runs = grid.runs(&crossword);
    clues::add(&mut crossword, &grid, &runs)?;
    crossword.cover(&runs);
    let filled = saved
        .iter()
        .map(|typed| grid.letters(typed).unwrap_or_default());
    Ok((crossword, filled.collect()))
}

fn check_kind(file: &Value) -> Result<(), CrosswordError> {
    let kinds: Vec<&str> = file["kind"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    let is_crossword = |kind: &&str| {
        kind.replacen("https:", "http:", 1)
            .starts_with("http://ipuz.org/crossword")
    };
    match kinds.first() {
        _ if kinds.iter().any(is_crossword) => Ok(()),
        Some(kind) => Err(CrosswordError::Unplayable(format!(
            "a puzzle of the kind {}",
            excerpt(kind)
        ))),
        None => inconsistent("the JSON is not an .ipuz crossword: it has no \"kind\""),
    }
}

/// A string or a number as text, so that `"0"` is `0`.
fn scalar(value: &Value) -> Option<String> {
    value
        .as_str()
        .map(String::from)
        .or_else(|| value.as_number().map(ToString::to_string))
}

fn label(cell: &Value) -> Option<String> {
    scalar(cell).or_else(|| scalar(&cell["cell"]))
}

fn value(cell: &Value) -> Option<String> {
    scalar(cell)
        .or_else(|| scalar(&cell["value"]))
        .or_else(|| scalar(&cell[0]))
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
        let grid = Self {
            file,
            cells: Vec::new(),
            cols,
            block,
            empty,
        };
        Ok(Self {
            cells: grid.board("puzzle")?,
            ..grid
        })
    }

    /// The cells of a board in reading order, or none if the file lacks it.
    fn board(&self, name: &str) -> Result<Vec<&'a Value>, CrosswordError> {
        let Some(rows) = self.file[name].as_array() else {
            return Ok(Vec::new());
        };
        let whole = rows
            .iter()
            .map(|row| row.as_array().filter(|row| row.len() == self.cols));
        match whole.collect::<Option<Vec<_>>>() {
            Some(rows) if self.cells.is_empty() || rows.len() * self.cols == self.cells.len() => {
                Ok(rows.into_iter().flatten().collect())
            }
            _ => inconsistent(format!(
                "the rows of \"{name}\" are not the size of the board"
            )),
        }
    }

    /// A diagramless puzzle may have its blocks only in the solution.
    fn take_blocks(&mut self, solution: &[&Value]) {
        let is_block = |cell: &Value| cell.is_null() || value(cell).as_ref() == Some(&self.block);
        if !solution.iter().all(|cell| is_block(cell)) {
            self.cells
                .iter_mut()
                .zip(solution)
                .filter(|(_, answer)| is_block(answer))
                .for_each(|(cell, _)| *cell = &Value::Null);
        }
    }

    /// What a cell of a board holds, unless that is nothing.
    fn letters(&self, cell: &Value) -> Option<String> {
        let letters = value(cell).filter(|letters| ![&self.block, &self.empty].contains(&letters));
        Some(lower(&letters?)).filter(|letters| !letters.is_empty())
    }

    fn square(&self, index: usize, solution: &Value) -> Result<Option<Square>, CrosswordError> {
        let cell = self.cells[index];
        if cell.get("cell").unwrap_or(cell).is_null() || label(cell).as_ref() == Some(&self.block) {
            return Ok(None);
        }
        if value(solution).as_ref() == Some(&self.block) {
            let row = index / self.cols + 1;
            return inconsistent(format!(
                "the solution has a block in row {row} where the puzzle has none"
            ));
        }
        let solution = solution.get("value").unwrap_or(solution);
        // The text "0" is a digit of the answer, though the number 0 stands for an unknown square.
        let answer = |cell: &Value| {
            if cell == "0" {
                Some("0".into())
            } else {
                self.letters(cell)
            }
        };
        let down = answer(&solution["Down"]);
        let across = answer(solution)
            .or(answer(&solution["Across"]))
            .or(down.clone());
        let style = self.style(index);
        Ok(Some(Square {
            circled: style["shapebg"].is_string()
                || style["highlight"] == true
                || self.is_shaded(index),
            given: scalar(&cell["value"])
                .map(|given| lower(&given))
                .filter(|given| !given.is_empty()),
            answer_down: down.filter(|down| Some(down) != across.as_ref()),
            alternatives: solution
                .as_array()
                .into_iter()
                .flatten()
                .skip(1)
                .filter_map(answer)
                .collect(),
            ..Square::new(across.as_deref())
        }))
    }

    fn style(&self, index: usize) -> &Value {
        let style = &self.cells[index]["style"];
        style
            .as_str()
            .map_or(style, |name| &self.file["styles"][name])
    }

    fn is_shaded(&self, index: usize) -> bool {
        let colour = scalar(&self.style(index)["color"]);
        colour.is_some_and(|colour| {
            !colour
                .trim_start_matches('#')
                .eq_ignore_ascii_case("ffffff")
        })
    }

    /// The runs under the file's own numbers, if it has any.
    fn runs(&self, crossword: &Crossword) -> Vec<Run> {
        let mut runs =
            crossword.numbered_runs(|index, direction| self.is_barred_after(index, direction));
        if (0..self.cells.len()).any(|index| self.label(index).is_some()) {
            runs.iter_mut()
                .for_each(|run| run.number = self.label(run.squares[0]).unwrap_or_default());
        }
        runs
    }

    fn is_barred_after(&self, index: usize, direction: Direction) -> bool {
        let (next, own, theirs) = match direction {
            Direction::Across => (index + 1, 'R', 'L'),
            Direction::Down => (index + self.cols, 'B', 'T'),
        };
        let bars = |index: usize| self.style(index)["barred"].as_str().unwrap_or_default();
        bars(index).contains(own) || next < self.cells.len() && bars(next).contains(theirs)
    }

    fn label(&self, index: usize) -> Option<String> {
        label(self.cells[index]).filter(|label| *label != self.empty && *label != self.block)
    }
}
