//! Bytes to a puzzle and its word list.
//!
//! 1. [`source`] turns each format into lines, or into cells with text placed round them.
//! 2. [`grid`] splits each line once, finds the block of lines that is the grid, and judges the
//!    lines that touch it. What lies outside the block is handed on as it stands.
//! 3. [`around`] finds the title and the list in that, and [`list`] reads the entries.
//!
//! A source that knows its cells skips the second step.

mod around;
mod error;
mod evidence;
mod fate;
mod grid;
mod line;
mod list;
mod sheet;
mod source;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Read};

use encoding_rs::Encoding;

pub use error::ReadError;
pub use grid::rows_and_cols;
pub use list::needs_quotes;
pub use source::json::DOCUMENT_VERSION;
#[cfg(feature = "pictures")]
pub use source::pdf;

use crate::base::memory;
use crate::base::progress::Progress;
use crate::puzzle::{Puzzle, WordSearch};
use crate::text::WordList;
use grid::Sheet;
use line::Line;
use source::{FileKind, json};

/// Reads files, and keeps a note of each choice that it had to make.
pub struct Reader<'a> {
    /// For files that are not UTF-8 and have no byte order mark.
    encoding: Option<&'static Encoding>,
    /// Of a PDF, from 1.
    pub page: Option<usize>,
    /// Called from another thread when a PDF takes too long. Only ending the process stops it.
    pub overdue: fn(ReadError),
    progress: &'a Progress,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct Reading {
    pub puzzle: Puzzle,
    /// The JSON of the game, if the file was a saved one.
    pub saved_game: Option<String>,
    pub photo: Option<Photo>,
}

/// The picture that a puzzle came from.
#[derive(Debug)]
pub struct Photo {
    pub bytes: Vec<u8>,
    /// Each cell's centre in it, and the distance to the next.
    #[cfg(feature = "pictures")]
    pub centres: Vec<(crate::picture::Point, f32)>,
}

impl From<Puzzle> for Reading {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, saved_game: None, photo: None }
    }
}

impl<'a> Reader<'a> {
    pub fn new(encoding: Option<&'static Encoding>, progress: &'a Progress) -> Self {
        Self { encoding, page: None, overdue: drop, progress, notes: Vec::new() }
    }

    pub fn puzzle(&mut self, source: impl Read) -> Result<Reading, ReadError> {
        let (format, source) = sniffed(source)?;
        let mut sheet = Sheet::default();
        let lines = match format {
            #[cfg(feature = "pictures")]
            FileKind::Picture => {
                let bytes = source::bytes(source)?;
                let image = crate::picture::decode::decode(&bytes)?;
                let reading = source::placed::scan(image, &[], self.progress, &mut self.notes)?;
                return Ok(Reading {
                    photo: reading.photo.map(|photo| Photo { bytes, ..photo }),
                    ..reading
                });
            }
            #[cfg(feature = "pictures")]
            FileKind::Pdf => {
                return pdf::read(source, self.overdue, |file| {
                    pdf::puzzle(file, self.page, self.progress, &mut self.notes)
                });
            }
            FileKind::Text => {
                // A grid goes straight to the sheet. JSON and web pages must be seen whole first.
                let mut held = Vec::new();
                source::text::each_line(
                    source,
                    self.encoding,
                    self.progress,
                    &mut self.notes,
                    |line| {
                        let is_held =
                            !held.is_empty() || sheet.is_empty() && json::may_start(&line);
                        if is_held { memory::push(&mut held, line) } else { sheet.push(line) }
                    },
                )?;
                if let Some(reading) = json::puzzle(&held, &mut self.notes)? {
                    return Ok(reading);
                }
                held
            }
            _ => self.lines_of(format, source)?,
        };
        lines.into_iter().try_for_each(|line| sheet.push(line))?;
        let (grid, around) = grid::find(sheet, &mut self.notes)?;
        Ok(around.puzzle(grid, &mut self.notes)?.into())
    }

    /// The entries of a list in a file of its own. The grid settles what is ambiguous.
    pub fn word_list(
        &mut self,
        source: impl Read,
        grid: Option<&WordSearch>,
    ) -> Result<WordList, ReadError> {
        let (format, source) = sniffed(source)?;
        let lines = self.lines_of(format, source)?;
        if let Some(words) = json::word_list(&lines)? {
            return Ok(words);
        }
        Ok(list::read(&Line::all(lines, 1)?, grid, &mut self.notes)?)
    }

    /// The lists to hide in a file, each with any title.
    pub fn book(
        &mut self,
        source: impl Read,
        wants_clues: bool,
    ) -> Result<Vec<(Option<String>, WordList)>, ReadError> {
        let (format, source) = sniffed(source)?;
        let lines = self.lines_of(format, source)?;
        match json::word_list(&lines)? {
            Some(words) => Ok(vec![(None, words)]),
            None => Ok(list::book::read(&Line::all(lines, 1)?, wants_clues, &mut self.notes)?),
        }
    }

    /// A shape's picture: its lines, with `#` for what is dark in an image, and whether it was one.
    pub fn drawing(&mut self, source: impl Read) -> Result<(Vec<String>, bool), ReadError> {
        match sniffed(source)? {
            #[cfg(feature = "pictures")]
            (FileKind::Picture, source) => {
                Ok((crate::picture::silhouette(&source::bytes(source)?)?, true))
            }
            (format, source) => Ok((self.lines_of(format, source)?, false)),
        }
    }

    /// The text of a file in any format that has some.
    fn lines_of(&mut self, format: FileKind, source: impl Read) -> Result<Vec<String>, ReadError> {
        match format {
            FileKind::Text => self.lines(source),
            #[cfg(feature = "documents")]
            FileKind::Document => Ok(source::document::sheet(&source::bytes(source)?)?.lines),
            FileKind::WebPage => {
                let bytes = source::bytes(source)?;
                match source::html::sheet(&bytes, self.encoding, &mut self.notes)? {
                    Some(sheet) => Ok(sheet.lines),
                    None => self.lines(&bytes[..]),
                }
            }
            #[cfg(feature = "pictures")]
            FileKind::Pdf => pdf::read(source, self.overdue, pdf::lines),
            FileKind::Picture if cfg!(feature = "pictures") => Err(ReadError::ListInPicture),
            _ => Err(ReadError::Unreadable {
                what: "a format that this build leaves out",
                advice: "text",
            }),
        }
    }

    /// The lines of a text file, as they are.
    pub fn lines(&mut self, source: impl Read) -> Result<Vec<String>, ReadError> {
        let mut lines = Vec::new();
        let take = |line| memory::push(&mut lines, line);
        source::text::each_line(source, self.encoding, self.progress, &mut self.notes, take)?;
        Ok(lines)
    }
}

/// The format of `source`, and all of it again.
fn sniffed(mut source: impl Read) -> Result<(FileKind, impl Read), ReadError> {
    let mut head = Vec::new();
    let length = source.by_ref().take(source::HEAD).read_to_end(&mut head)?;
    // A terminal that has reported the end of its input would wait for more if asked again.
    let rest = source.take(if length as u64 == source::HEAD { u64::MAX } else { 0 });
    Ok((FileKind::of(&head)?, Cursor::new(head).chain(rest)))
}
