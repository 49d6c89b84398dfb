//! Bytes to a puzzle and its word list, with nothing lost in silence.
//!
//! 1. A [`source`] turns each format into a [`sheet`]: the lines that a person sees.
//! 2. [`grid`] finds the block of lines that is the grid, unless the source knew its cells.
//! 3. [`judge`] finds the title and the list in the rest, and [`list`] reads the entries.
//! 4. Those only write each part's [`fate`] in a [`ledger`]. [`settle`] turns it into words, titles
//!    and notes, and names whatever no one claimed.

mod error;
mod evidence;
mod fate;
mod grid;
mod judge;
mod judged;
mod ledger;
mod line;
mod list;
#[cfg(feature = "pictures")]
mod pages;
mod settle;
mod sheet;
mod source;
#[cfg(test)]
mod tests;
mod typed_row;

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::sync::mpsc::Sender;

use encoding_rs::Encoding;
pub use error::ReadError;
pub use grid::rows_and_cols;
pub use list::needs_quotes;
pub use settle::List;
pub use sheet::By;
pub use source::json::{DOCUMENT_VERSION, EMBEDDED_DOCUMENT};
#[cfg(feature = "pictures")]
pub use source::pdf;
pub use typed_row::typed_row;

use crate::base::memory;
use crate::base::progress::Progress;
use crate::puzzle::{Handout, Puzzle, WordSearch};
use crate::text::{self, WordList};
use judged::Judged;
use settle::Settled;
use sheet::{Kind, Origin, Sheet};
use source::json::Extras;
use source::{FileKind, html, json, own_page};

/// Reads files, and keeps a note of each choice that it had to make.
pub struct Reader<'a> {
    /// For files that are not UTF-8 and have no byte order mark.
    encoding: Option<&'static Encoding>,
    /// Of a PDF, from 1.
    pub page: Option<usize>,
    pub by: Option<By>,
    /// Called before a PDF is opened. Its result is dropped when the PDF has been read.
    pub watch_pdf: fn() -> Option<Sender<()>>,
    progress: &'a Progress,
    pub notes: Vec<String>,
    /// If it is wanted, a line for each part of the file and its fate.
    pub account: Option<Vec<String>>,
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

/// What a file turns out to be.
enum Opened {
    Sheet(Box<Sheet>, Extras),
    Picture(Vec<u8>),
    Pdf(Vec<u8>),
}

#[cfg(not(all(feature = "documents", feature = "pictures")))]
const LEFT_OUT_OF_THIS_BUILD: ReadError =
    ReadError::Unreadable { what: "a format that this build leaves out", advice: "text" };

impl<'a> Reader<'a> {
    pub fn new(encoding: Option<&'static Encoding>, progress: &'a Progress) -> Self {
        Self {
            encoding,
            page: None,
            by: None,
            watch_pdf: || None,
            progress,
            notes: Vec::new(),
            account: None,
        }
    }

    pub fn puzzle(&mut self, source: impl Read) -> Result<Reading, ReadError> {
        let (judged, extras, photo) = match self.open(source, false)? {
            Opened::Sheet(mut sheet, extras) => {
                let pictures = std::mem::take(&mut sheet.pictures);
                match Judged::puzzle(*sheet, self.account.is_some()) {
                    Err(error) if !pictures.is_empty() => {
                        let scans = pictures.into_iter().map(|bytes| self.scan(bytes));
                        let (judged, photo) = scans.flatten().next().ok_or(error)?;
                        (judged, Extras::default(), Some(photo))
                    }
                    judged => (judged?, extras, None),
                }
            }
            Opened::Picture(bytes) => {
                self.scan(bytes).map(|(judged, photo)| (judged, Extras::default(), Some(photo)))?
            }
            Opened::Pdf(bytes) => (self.pdf(bytes, None)?, Extras::default(), None),
        };
        let (grid, lists) = self.settle(judged);
        let List { title, words, note } = lists.into_iter().next().unwrap_or_default();
        let handout = extras.handout.unwrap_or(Handout { note, ..Handout::default() });
        let puzzle = Puzzle { title, grid: grid.ok_or(ReadError::NoGrid)?, words, handout };
        Ok(Reading { puzzle, saved_game: extras.saved_game, photo })
    }

    /// The lists in a file, each with any title. A whole puzzle gives its own. The grid settles what
    /// is ambiguous, and with `wants_clues` a second column is the clues even if no header says so.
    pub fn lists(
        &mut self,
        source: impl Read,
        grid: Option<&WordSearch>,
        wants_clues: bool,
    ) -> Result<Vec<List>, ReadError> {
        let judged = match self.open(source, true)? {
            Opened::Sheet(mut sheet, _) => {
                sheet.by = self.by;
                Judged::list(*sheet, grid, wants_clues)?
            }
            _ if self.by.is_some() => {
                return Err(ReadError::Unreadable {
                    what: "no table that --by can split",
                    advice: "CSV or a spreadsheet",
                });
            }
            Opened::Picture(bytes) => self.scan_list(bytes, grid)?,
            Opened::Pdf(bytes) => self.pdf(bytes, Some((grid, wants_clues)))?,
        };
        let (lists, empty): (Vec<List>, Vec<List>) =
            self.settle(judged).1.into_iter().partition(|list| !list.words.is_empty());
        let titles = empty.iter().filter_map(|list| list.title.as_deref());
        self.notes.extend(
            titles.map(|title| format!("left out {}, a title with no words", text::excerpt(title))),
        );
        Ok(lists)
    }

    /// The entries of some arguments, or of a line typed at the prompt.
    pub fn typed(
        &mut self,
        texts: &[String],
        grid: Option<&WordSearch>,
    ) -> Result<WordList, ReadError> {
        let mut sheet = Sheet::default();
        sheet.begin(Origin::Argument(1), Kind::Text);
        texts.iter().try_for_each(|text| sheet.push(text.clone()))?;
        Ok(self.settle(Judged::typed(sheet, grid)?).1.swap_remove(0).words)
    }

    /// A shape's picture: its lines, with `#` for what is dark in an image, and whether it was one.
    pub fn drawing(&mut self, source: impl Read) -> Result<(Vec<String>, bool), ReadError> {
        match self.open(source, true)? {
            #[cfg(feature = "pictures")]
            Opened::Picture(bytes) => Ok((crate::picture::silhouette(&bytes)?, true)),
            Opened::Sheet(sheet, _) => Ok((sheet.lines, false)),
            _ => {
                Err(ReadError::Unreadable { what: "no picture and no text", advice: "PNG or text" })
            }
        }
    }

    /// The lines of a text file, as they are.
    pub fn lines(&mut self, source: impl Read) -> Result<Vec<String>, ReadError> {
        let mut lines = Vec::new();
        let take = |line: Cow<str>, _: &mut &str| memory::push(&mut lines, memory::owned(line)?);
        source::text::each_line(source, self.encoding, self.progress, &mut self.notes, take)?;
        Ok(lines)
    }

    fn open(&mut self, mut source: impl Read, wants_a_list: bool) -> Result<Opened, ReadError> {
        let mut head = Vec::new();
        let length = source.by_ref().take(source::HEAD).read_to_end(&mut head)?;
        let (kind, may_be_json) = (FileKind::of(&head)?, json::may_start(&head));
        // A terminal that has reported the end of its input would wait for more if asked again.
        let rest = source.take(if length as u64 == source::HEAD { u64::MAX } else { 0 });
        let source = Cursor::new(head).chain(rest);
        let sheet = match kind {
            FileKind::Picture => return Ok(Opened::Picture(source::bytes(source)?)),
            FileKind::Pdf => return Ok(Opened::Pdf(source::bytes(source)?)),
            #[cfg(feature = "documents")]
            FileKind::Document => source::document::sheet(&source::bytes(source)?)?,
            #[cfg(not(feature = "documents"))]
            FileKind::Document => return Err(LEFT_OUT_OF_THIS_BUILD),
            FileKind::WebPage => {
                let bytes = source::bytes(source)?;
                if let Some(ours) = self.own_page(&bytes, wants_a_list)? {
                    return Ok(ours);
                }
                let page = html::sheet(&bytes, self.encoding, &mut self.notes)?;
                page.map_or_else(|| self.text(&bytes[..], false), Ok)?
            }
            FileKind::Text if may_be_json => {
                let (lines, mut sheet) = (self.lines(source)?, Sheet::default());
                if let Some((sheet, extras)) = json::sheet(&lines, wants_a_list, &mut self.notes)? {
                    return Ok(Opened::Sheet(sheet.into(), extras));
                }
                lines.into_iter().try_for_each(|line| sheet.push(line))?;
                sheet
            }
            FileKind::Text => {
                self.text(source, wants_a_list && self.account.is_none() && self.by.is_none())?
            }
        };
        Ok(Opened::Sheet(sheet.into(), Extras::default()))
    }

    /// A web page of ours is read from the document in it.
    fn own_page(&mut self, page: &[u8], wants_a_list: bool) -> Result<Option<Opened>, ReadError> {
        let Some(document) = json::embedded(page) else { return Ok(None) };
        let lines = std::slice::from_ref(&document);
        let Some((sheet, extras)) = json::sheet(lines, wants_a_list, &mut self.notes)? else {
            return Ok(None);
        };
        let in_markup = || own_page::handout(&String::from_utf8_lossy(page), &document);
        let handout = Some(extras.handout.unwrap_or_else(in_markup));
        Ok(Some(Opened::Sheet(sheet.into(), Extras { saved_game: None, handout })))
    }

    fn text(&mut self, source: impl Read, may_be_a_dictionary: bool) -> Result<Sheet, ReadError> {
        let mut sheet = Sheet::default();
        source::text::each_line(
            source,
            self.encoding,
            self.progress,
            &mut self.notes,
            |line, rest| {
                if may_be_a_dictionary {
                    sheet.push_listed(line, rest)
                } else {
                    sheet.push(memory::owned(line)?)
                }
            },
        )?;
        Ok(sheet)
    }

    fn settle(
        &mut self,
        Judged { mut sheet, ledger, grid, mut notes }: Judged,
    ) -> (Option<WordSearch>, Vec<List>) {
        let plain_tail = std::mem::take(&mut sheet.plain_tail);
        let settled = Settled::new(&sheet, ledger);
        self.notes.append(&mut notes);
        self.notes.append(&mut settled.notes());
        self.account.iter_mut().for_each(|account| *account = settled.account(grid.as_ref()));
        (grid, settled.lists(plain_tail))
    }
}

#[cfg(feature = "pictures")]
impl Reader<'_> {
    fn scan(&self, bytes: Vec<u8>) -> Result<(Judged, Photo), ReadError> {
        let (image, mut notes) = (crate::picture::decode::decode(&bytes)?, Vec::new());
        let (sheet, centres) =
            source::placed::scan(image, Origin::Picture, self.progress, &mut notes)?;
        Ok((Judged::puzzle(sheet, true)?.noting(notes), Photo { bytes, centres }))
    }

    /// The list of the puzzle in a picture, or else a list that stands alone there.
    fn scan_list(&self, bytes: Vec<u8>, grid: Option<&WordSearch>) -> Result<Judged, ReadError> {
        let has_words = |judged: &Judged| judged.word_count() > 0;
        if let Some((puzzle, _)) = self.scan(bytes.clone()).ok().filter(|scan| has_words(&scan.0)) {
            // Doubts of that picture's cells are nothing to a list.
            return Ok(Judged { notes: Vec::new(), ..puzzle });
        }
        let image = crate::picture::decode::decode(&bytes)?;
        let judged = Judged::list(source::placed::scan_list(image, grid)?, grid, false)?;
        let note = grid
            .is_none()
            .then(|| "the words were read from a picture; check their spelling".into());
        Some(judged.noting(note.into_iter().collect()))
            .filter(has_words)
            .ok_or(ReadError::ListInPicture)
    }

    /// `as_list` has the grid that a list is for, and whether it wants clues.
    fn pdf(
        &self,
        bytes: Vec<u8>,
        as_list: Option<(Option<&WordSearch>, bool)>,
    ) -> Result<Judged, ReadError> {
        let _watch = (self.watch_pdf)();
        let pages =
            pages::Pages { pdf: &pdf::open(bytes)?, wanted: self.page, progress: self.progress };
        as_list.map_or_else(|| pages.puzzle(), |(grid, wants_clues)| pages.list(grid, wants_clues))
    }
}

#[cfg(not(feature = "pictures"))]
impl Reader<'_> {
    fn scan(&self, _: Vec<u8>) -> Result<(Judged, Photo), ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }

    fn scan_list(&self, _: Vec<u8>, _: Option<&WordSearch>) -> Result<Judged, ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }

    fn pdf(&self, _: Vec<u8>, _: Option<(Option<&WordSearch>, bool)>) -> Result<Judged, ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }
}
