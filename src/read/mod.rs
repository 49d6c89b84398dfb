//! Bytes to a puzzle and its word list.
//!
//! 1. [`source`] turns each format into lines.
//! 2. [`grid`] splits each line once, finds the block of lines that is the grid, and judges the
//!    lines that touch it. What lies outside the block is handed on as it stands.
//! 3. [`around`] finds the title and the list in that, and [`list`] reads the entries.
//!
//! A source that knows its cells skips the second step.

mod around;
mod error;
mod evidence;
mod grid;
mod line;
mod list;
mod source;
#[cfg(test)]
mod tests;

use std::io::Read;

use encoding_rs::Encoding;

pub use error::ReadError;
pub use grid::rows_and_cols;
pub use list::needs_quotes;
pub use source::json::DOCUMENT_VERSION;

use crate::memory;
use crate::progress::Progress;
use crate::puzzle::{Puzzle, WordSearch};
use crate::text::WordList;
use grid::Sheet;
use line::Line;

/// Reads files, and keeps a note of each choice that it had to make.
pub struct Reader<'a> {
    /// For files that are not UTF-8 and have no byte order mark.
    encoding: Option<&'static Encoding>,
    progress: &'a Progress,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct Reading {
    pub puzzle: Puzzle,
    /// The JSON of the game, if the file was a saved one.
    pub saved_game: Option<String>,
}

impl From<Puzzle> for Reading {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, saved_game: None }
    }
}

impl<'a> Reader<'a> {
    pub fn new(encoding: Option<&'static Encoding>, progress: &'a Progress) -> Self {
        Self { encoding, progress, notes: Vec::new() }
    }

    pub fn puzzle(&mut self, source: impl Read) -> Result<Reading, ReadError> {
        let (mut sheet, mut json) = (Sheet::default(), Vec::new());
        source::text::each_line(source, self.encoding, self.progress, &mut self.notes, |line| {
            let is_json = !json.is_empty() || sheet.is_empty() && source::json::may_start(&line);
            if is_json { memory::push(&mut json, line) } else { sheet.push(line) }
        })?;
        if let Some(reading) = source::json::puzzle(&json, &mut self.notes)? {
            return Ok(reading);
        }
        json.into_iter().try_for_each(|line| sheet.push(line))?;
        let (grid, around) = grid::find(sheet, &mut self.notes)?;
        Ok(around.puzzle(grid, &mut self.notes)?.into())
    }

    /// The entries of a list in a file of its own. The grid settles what is ambiguous.
    pub fn word_list(
        &mut self,
        source: impl Read,
        grid: Option<&WordSearch>,
    ) -> Result<WordList, ReadError> {
        let lines = self.lines(source)?;
        if let Some(words) = source::json::word_list(&lines)? {
            return Ok(words);
        }
        Ok(list::read(&Line::all(lines, 1)?, grid, &mut self.notes)?)
    }

    /// The lines of a text file, as they are.
    pub fn lines(&mut self, source: impl Read) -> Result<Vec<String>, ReadError> {
        let mut lines = Vec::new();
        let take = |line| memory::push(&mut lines, line);
        source::text::each_line(source, self.encoding, self.progress, &mut self.notes, take)?;
        Ok(lines)
    }
}
