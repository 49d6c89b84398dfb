//! Bytes to a puzzle and its word list, with nothing lost in silence.
//!
//! 1. A [`source`] turns each format into a [`sheet`]: the lines that a person sees.
//! 2. [`grid`] finds the block of lines that is the grid, unless the source knew its cells.
//! 3. [`surroundings`] finds the title and the list in the rest, and [`list`] reads the entries.
//! 4. Those only write each part's [`fate`] in a [`ledger`]. [`settle`] turns it into words, titles
//!    and notes, and names whatever no one claimed.

mod error;
mod evidence;
mod fate;
mod findings;
mod grid;
mod ledger;
mod line;
mod list;
#[cfg(feature = "pictures")]
mod pages;
#[cfg(feature = "pictures")]
mod pictured;
mod remarks;
mod setting;
mod settle;
mod sheet;
mod slashed_rows;
mod source;
mod surroundings;
#[cfg(test)]
mod tests;
mod typed_row;
mod window;

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::sync::mpsc::Sender;

use encoding_rs::Encoding;
pub use error::ReadError;
pub use grid::rows_and_cols;
pub use list::{By, Columns, Separator, Wishes};
pub use setting::Setting;
pub use settle::List;
pub use slashed_rows::slashed_rows;
#[cfg(all(test, feature = "pictures"))]
pub use source::pdf;
pub use typed_row::typed_row;
pub use window::Window;

use crate::base::memory;
use crate::base::progress::Progress;
use crate::puzzle::{Handout, Photo, Puzzle, WordSearch};
use crate::search::Counter;
use crate::text::{self, WordList};
use findings::Findings;
use list::PlainTail;
use settle::Settled;
use sheet::{Kind, Origin, Sheet};
use source::json::Extras;
use source::{FileKind, html, json, list_text, own_page};

/// Reads files, and keeps a note of each choice that it had to make.
pub struct Reader<'a> {
    /// For files that are not UTF-8 and have no byte order mark.
    encoding: Option<&'static Encoding>,
    /// Of a PDF, from 1.
    pub page: Option<usize>,
    /// About any list that is read.
    pub wishes: Wishes,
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

impl From<Puzzle> for Reading {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            saved_game: None,
            photo: None,
        }
    }
}

/// What a file turns out to be.
enum Opened {
    Sheet(Box<Sheet>, Extras),
    /// What may be a list. Any other text is streamed into its sheet.
    Text(String),
    Picture(Vec<u8>),
    Pdf(Vec<u8>),
}

#[cfg(not(all(feature = "documents", feature = "pictures")))]
const LEFT_OUT_OF_THIS_BUILD: ReadError = ReadError::Unreadable {
    what: "a format that this build leaves out",
    advice: "text",
};

impl<'a> Reader<'a> {
    pub fn new(encoding: Option<&'static Encoding>, progress: &'a Progress) -> Self {
        Self {
            encoding,
            page: None,
            wishes: Wishes::default(),
            watch_pdf: || None,
            progress,
            notes: Vec::new(),
            account: None,
        }
    }

    pub fn puzzle(&mut self, source: impl Read) -> Result<Reading, ReadError> {
        let opened = self.open(source, false, None)?;
        let (findings, extras, photo) = self.findings(opened)?;
        self.reading(findings, extras, photo)
    }

    /// Whether pasted text is a puzzle even to someone who expected words.
    pub fn is_plainly_a_puzzle(text: &str) -> bool {
        if typed_row::has_spaced_rows(text) {
            return true;
        }
        let Ok(mut sheet) = Sheet::pasted(text) else {
            return false;
        };
        matches!(
            Findings::if_a_puzzle(&mut sheet, &Wishes::default()),
            Ok(Some(_))
        )
    }

    /// As [`Self::puzzle`], but if there is a counter, the grid is only the rows that `window` did
    /// not drop.
    pub fn counted(
        &mut self,
        source: impl Read,
        mut window: Window,
    ) -> Result<(Reading, Option<Counter>), ReadError> {
        let opened = self.open(source, false, Some(&mut window))?;
        let (findings, extras, photo) = self.findings(opened)?;
        let grid = findings.grid.as_ref().ok_or(ReadError::NoGrid)?;
        let counter = window.close(&findings.sheet, grid)?;
        Ok((self.reading(findings, extras, photo)?, counter))
    }

    fn findings(&self, opened: Opened) -> Result<(Findings, Extras, Option<Photo>), ReadError> {
        Ok(match opened {
            Opened::Sheet(sheet, _) if !sheet.pictures.is_empty() => {
                let (findings, photo) = self.document_with_pictures(*sheet)?;
                (findings, Extras::default(), photo)
            }
            Opened::Sheet(sheet, extras) => (self.typed_puzzle(*sheet)?, extras, None),
            Opened::Text(text) => (
                self.typed_puzzle(Sheet::pasted(&text)?)?,
                Extras::default(),
                None,
            ),
            Opened::Picture(bytes) => self
                .scan(bytes)
                .map(|(findings, photo)| (findings, Extras::default(), Some(photo)))?,
            Opened::Pdf(bytes) => (self.pdf_puzzle(bytes)?, Extras::default(), None),
        })
    }

    fn reading(
        &mut self,
        findings: Findings,
        extras: Extras,
        photo: Option<Photo>,
    ) -> Result<Reading, ReadError> {
        let (grid, lists) = self.settle(findings, PlainTail::default())?;
        let List {
            title, words, note, ..
        } = List::merged(lists);
        let handout = extras.handout.unwrap_or(Handout {
            note,
            ..Handout::default()
        });
        let puzzle = Puzzle {
            title,
            grid: grid.ok_or(ReadError::NoGrid)?,
            words,
            handout,
        };
        Ok(Reading {
            puzzle,
            saved_game: extras.saved_game,
            photo,
        })
    }

    fn typed_puzzle(&self, sheet: Sheet) -> Result<Findings, ReadError> {
        Findings::puzzle(sheet, self.account.is_some(), &self.wishes)
    }

    /// Unless its text is plainly a puzzle, the grid may be a picture, with the list typed beside
    /// it.
    fn document_with_pictures(
        &self,
        mut sheet: Sheet,
    ) -> Result<(Findings, Option<Photo>), ReadError> {
        let pictures = std::mem::take(&mut sheet.pictures);
        if let Some(typed) = Findings::if_a_puzzle(&mut sheet, &self.wishes)? {
            return Ok((typed, None));
        }
        let Some((seen, photo)) = pictures.into_iter().find_map(|bytes| self.scan(bytes).ok())
        else {
            return Ok((self.typed_puzzle(sheet)?, None));
        };
        if let Some(grid) = &seen.grid {
            sheet.set_grid(Origin::Picture, grid.clone());
        }
        let typed = self.typed_puzzle(sheet)?;
        let is_typed_list_better =
            typed.found_count() * 2 > seen.found_count().max(typed.word_count());
        Ok((
            if is_typed_list_better {
                typed.noting(seen.notes)
            } else {
                seen
            },
            Some(photo),
        ))
    }

    /// The lists in a file, each with any title. A whole puzzle gives its own. The grid settles
    /// what is ambiguous.
    pub fn lists(
        &mut self,
        source: impl Read,
        grid: Option<&WordSearch>,
    ) -> Result<Vec<List>, ReadError> {
        let mut tail = PlainTail::default();
        let findings = match self.open(source, true, None)? {
            Opened::Sheet(sheet, _) => Findings::list(*sheet, grid, &self.wishes)?,
            Opened::Text(text) => self.text_list(&text, grid, &mut tail)?,
            _ if self.wishes.by.is_some() => {
                return Err(ReadError::NoTableToSplit);
            }
            Opened::Picture(bytes) => self.scan_list(bytes, grid)?,
            Opened::Pdf(bytes) => self.pdf_list(bytes, grid)?,
        };
        let (lists, empty): (Vec<List>, Vec<List>) = self
            .settle(findings, tail)?
            .1
            .into_iter()
            .partition(|list| !list.words.is_empty());
        let titles = empty.iter().filter_map(|list| list.title.as_deref());
        self.notes.extend(
            titles.map(|title| format!("left out {}, a title with no words", text::excerpt(title))),
        );
        Ok(lists)
    }

    /// A puzzle in it may have been pasted, but a list is as it was written.
    fn text_list(
        &self,
        mut text: &str,
        grid: Option<&WordSearch>,
        tail: &mut PlainTail,
    ) -> Result<Findings, ReadError> {
        if !self.wishes.shape_a_table() {
            (text, *tail) = PlainTail::split_off(text)?;
        }
        let is_short = text.lines().nth(findings::MOST_LINES_OF_A_PUZZLE).is_none();
        if is_short
            && tail.words.is_empty()
            && let Some(puzzle) = Findings::if_a_puzzle(&mut Sheet::pasted(text)?, &self.wishes)?
        {
            return Ok(puzzle);
        }
        Findings::only_a_list(list_text::sheet(text)?, grid, &self.wishes)
    }

    /// The entries of some arguments, or of a line typed at the prompt.
    pub fn typed(
        &mut self,
        texts: &[String],
        grid: Option<&WordSearch>,
    ) -> Result<WordList, ReadError> {
        let mut sheet = Sheet::default();
        sheet.begin(Origin::Argument(1), Kind::Text);
        texts
            .iter()
            .try_for_each(|text| sheet.push_as_written(text.clone()))?;
        let (_, lists) = self.settle(Findings::typed(sheet, grid)?, PlainTail::default())?;
        Ok(List::merged(lists).words)
    }

    /// A shape's picture: its lines, with `#` for what is dark in an image, and whether it was one.
    pub fn drawing(&mut self, source: impl Read) -> Result<(Vec<String>, bool), ReadError> {
        match self.open(source, true, None)? {
            #[cfg(feature = "pictures")]
            Opened::Picture(bytes) => Ok((crate::picture::silhouette(&bytes)?, true)),
            Opened::Sheet(sheet, _) => Ok((sheet.lines, false)),
            Opened::Text(text) => Ok((Sheet::pasted(&text)?.lines, false)),
            _ => Err(ReadError::Unreadable {
                what: "no picture and no text",
                advice: "PNG or text",
            }),
        }
    }

    /// The lines of a text file, as they are.
    pub fn lines(&mut self, source: impl Read) -> Result<Vec<String>, ReadError> {
        let mut lines = Vec::new();
        let take = |line: Cow<str>, _: &mut &str| memory::push(&mut lines, memory::owned(line)?);
        source::text::each_line(source, self.encoding, self.progress, &mut self.notes, take)?;
        Ok(lines)
    }

    fn open(
        &mut self,
        mut source: impl Read,
        wants_a_list: bool,
        window: Option<&mut Window>,
    ) -> Result<Opened, ReadError> {
        let mut head = Vec::new();
        let length = source.by_ref().take(source::HEAD).read_to_end(&mut head)?;
        let (kind, may_be_json) = (FileKind::of(&head)?, json::may_start(&head));
        // A terminal that has reported the end of its input would wait for more if asked again.
        let rest = source.take(if length as u64 == source::HEAD {
            u64::MAX
        } else {
            0
        });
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
                page.map_or_else(|| self.streamed(&bytes[..], None), Ok)?
            }
            FileKind::Text if may_be_json || wants_a_list => {
                let text =
                    source::text::whole(source, self.encoding, self.progress, &mut self.notes)?;
                let json = may_be_json.then(|| json::sheet(&text, wants_a_list, &mut self.notes));
                return Ok(match json.transpose()?.flatten() {
                    Some((sheet, extras)) => Opened::Sheet(sheet.into(), extras),
                    None => Opened::Text(text),
                });
            }
            FileKind::Text => self.streamed(source, window)?,
        };
        Ok(Opened::Sheet(sheet.into(), Extras::default()))
    }

    /// A web page of ours is read from the document in it.
    fn own_page(&mut self, page: &[u8], wants_a_list: bool) -> Result<Option<Opened>, ReadError> {
        let Some(document) = json::embedded(page) else {
            return Ok(None);
        };
        let Some((sheet, extras)) = json::sheet(&document, wants_a_list, &mut self.notes)? else {
            return Ok(None);
        };
        let in_markup = || own_page::handout(&String::from_utf8_lossy(page), &document);
        let handout = Some(extras.handout.unwrap_or_else(in_markup));
        Ok(Some(Opened::Sheet(
            sheet.into(),
            Extras {
                saved_game: None,
                handout,
            },
        )))
    }

    fn streamed(
        &mut self,
        source: impl Read,
        mut window: Option<&mut Window>,
    ) -> Result<Sheet, ReadError> {
        let mut sheet = Sheet::default();
        let take = |line: Cow<str>, _: &mut &str| {
            sheet.push(memory::owned(line)?)?;
            match &mut window {
                Some(window) => window.slide(&mut sheet),
                None => Ok(()),
            }
        };
        source::text::each_line(source, self.encoding, self.progress, &mut self.notes, take)?;
        Ok(sheet)
    }

    fn settle(
        &mut self,
        Findings {
            sheet,
            mut ledger,
            grid,
            mut notes,
        }: Findings,
        tail: PlainTail,
    ) -> Result<(Option<WordSearch>, Vec<List>), ReadError> {
        let refusal = ledger.refusal.take();
        let settled = Settled::new(&sheet, ledger);
        self.notes.append(&mut notes);
        self.notes.append(&mut settled.notes());
        if let Some(account) = &mut self.account {
            *account = settled.account(grid.as_ref());
            account.extend(tail.account());
        }
        match refusal {
            Some((line, fault)) => Err(ReadError::List(sheet.origin(line), fault)),
            None => Ok((grid, settled.lists(tail.words))),
        }
    }
}

#[cfg(not(feature = "pictures"))]
impl Reader<'_> {
    fn scan(&self, _: Vec<u8>) -> Result<(Findings, Photo), ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }

    fn scan_list(&self, _: Vec<u8>, _: Option<&WordSearch>) -> Result<Findings, ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }

    fn pdf_puzzle(&self, _: Vec<u8>) -> Result<Findings, ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }

    fn pdf_list(&self, _: Vec<u8>, _: Option<&WordSearch>) -> Result<Findings, ReadError> {
        Err(LEFT_OUT_OF_THIS_BUILD)
    }
}
