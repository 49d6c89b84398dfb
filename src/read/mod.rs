//! Bytes to a puzzle and its word list.
//!
//! Real files mix their traits freely, so reading is a pipeline of small steps, a file each:
//!
//! 1. `bytes` splits the input into lines, and `plain` takes them as they are if it can;
//! 2. `encoding` makes them text, which `json` reads if it is JSON;
//! 3. `tidy`, `frame`, `rulers`, `double_spacing` and `side_list` take off the decoration;
//! 4. `runs` and `shape` offer the stretches of lines that could be a grid, and `locate` picks
//!    one, by `size` and `size_check` or among the `rivals`; `damage` may refuse it, and `doubt`
//!    may add a note;
//! 5. `around` finds the title and the list in the other lines, and `list` reads the entries.

mod around;
mod bytes;
mod damage;
mod double_spacing;
mod doubt;
mod encoding;
mod entries;
mod error;
mod evidence;
mod frame;
mod json;
mod line;
mod list;
mod locate;
mod plain;
mod rivals;
mod row;
mod rulers;
mod runs;
mod shape;
mod side_list;
mod size;
mod size_check;
#[cfg(test)]
mod tests;
mod tidy;

use std::io::Read;

use encoding_rs::Encoding;

pub use error::ReadError;
pub use json::DOCUMENT_VERSION;
pub use size::rows_and_cols;

use crate::memory;
use crate::progress::Progress;
use crate::puzzle::{Puzzle, WordSearch};
use crate::text::WordList;
use line::Line;

/// What the later steps may need for each line, beyond its text.
const WORK_PER_LINE: usize = 256;
const LARGEST_PLAIN_LIST: usize = 32 << 20;
/// What searching for a list takes, for each byte of it.
const WORK_PER_LISTED_BYTE: usize = 32;

/// Reads files, and keeps a note of each choice that it had to make.
pub struct Reader<'a> {
    /// For files that are neither UTF-8 nor UTF-16.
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

    /// A large file may come in several parts, cut after line feeds, which are loaded side by side.
    pub fn puzzle(&mut self, parts: Vec<impl Read + Send>) -> Result<Reading, ReadError> {
        let mut raw = bytes::split_parts(parts, self.progress)?;
        if let Some((grid, next_number)) = plain::take_grid(&mut raw) {
            let rest = tidy::tidy(self.decode(raw.lines, next_number)?);
            return Ok(around::plain_puzzle(grid, &rest, &mut self.notes).into());
        }
        let lines = self.decode(raw.lines, 1)?;
        match json::read(&lines, &mut self.notes)? {
            Some(reading) => Ok(reading),
            None => Ok(self.laid_out(tidy::tidy(lines))?.into()),
        }
    }

    /// The entries of a list in a file of its own. The grid settles what single spaces mean.
    pub fn word_list(
        &mut self,
        mut source: impl Read,
        grid: Option<&WordSearch>,
    ) -> Result<WordList, ReadError> {
        let mut start = Vec::new();
        let length = source.by_ref().take(LARGEST_PLAIN_LIST as u64).read_to_end(&mut start)?;
        memory::ensure_room(length * WORK_PER_LISTED_BYTE)?;
        if let Some(words) = plain::word_list(&start).filter(|_| length < LARGEST_PLAIN_LIST) {
            return Ok(words);
        }
        let lines = self.decode(bytes::split(start.chain(source), self.progress)?.lines, 1)?;
        if let Some(words) = json::word_list(&lines)? {
            return Ok(words);
        }
        Ok(list::read(&tidy::tidy(lines), grid, &mut self.notes))
    }

    /// The lines of a text file, as they are.
    pub fn lines(&mut self, source: impl Read) -> Result<Vec<String>, ReadError> {
        let lines = self.decode(bytes::split(source, self.progress)?.lines, 1)?;
        Ok(lines.into_iter().map(|line| line.text).collect())
    }

    fn decode(&mut self, raw: Vec<Vec<u8>>, first_number: usize) -> Result<Vec<Line>, ReadError> {
        let longest = raw.iter().map(Vec::len).max().unwrap_or(0);
        memory::ensure_room(raw.len() * WORK_PER_LINE + longest * 8)?;
        encoding::decode(raw, first_number, self.encoding, &mut self.notes)
    }

    fn laid_out(&mut self, mut lines: Vec<Line>) -> Result<Puzzle, ReadError> {
        if lines.iter().all(|line| line.text.is_empty()) {
            return Err(ReadError::Empty);
        }
        frame::remove(&mut lines);
        rulers::remove(&mut lines);
        double_spacing::close_up(&mut lines);
        side_list::move_below(&mut lines);
        let located = locate::grid(&lines, &mut self.notes)?;
        around::puzzle(located, &lines, &mut self.notes)
    }
}
