//! Why a file was refused.

use super::sheet::{Origin, Sheet};
use crate::base::memory::OutOfMemory;
use crate::puzzle::GridError;
use crate::saved::SavedError;
use crate::text::{excerpt, plural};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("{0}, so the grid must be read again, whole; save it as a file, and count in that")]
    NeedsWholeReading(String),
    #[error("the file is empty")]
    Empty,
    #[error(
        "line {line}: this is not text, nor a picture, a PDF or a document that can be read; save it as text or PDF"
    )]
    NotText { line: usize },
    #[error("line {line}: the text is not UTF-8; name its encoding, as in --encoding windows-1251")]
    UnknownEncoding { line: usize },
    #[error("line {line}: the text is not {name}; try another --encoding")]
    WrongEncoding { line: usize, name: &'static str },
    #[error(
        "found no grid: a grid is two or more rows of equal width (a word list goes after --words)"
    )]
    NoGrid,
    #[error("this looks like a word list, which goes after --words; if it is a grid, {0}")]
    PerhapsAList(Box<Self>),
    #[error("{0}: {1}")]
    At(Origin, Fault),
    #[error("{0}: {1}")]
    List(Origin, ListFault),
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("{}", json_trouble(.0))]
    Json(serde_json::Error),
    #[error(r#"the JSON holds no grid; give it an array of rows of equal width, as in {{"grid": ["CAT", "DOG"]}}"#)]
    JsonWithoutGrid,
    #[error("row {row} of the JSON grid {problem}")]
    JsonRow { row: usize, problem: String },
    #[error("a newer word_search wrote this document (format version {0}); upgrade to read it")]
    NewerDocument(u64),
    #[error("this is {what}, which cannot be read; save it as {advice}")]
    Unreadable {
        what: &'static str,
        advice: &'static str,
    },
    #[error(
        "--by splits a table, and a picture or a PDF is not read as one; leave out --by, or save the list as CSV"
    )]
    NoTableToSplit,
    #[error("this is a crossword; play it with `word_search crossword FILE`")]
    Crossword,
    #[error("found no word list in the picture; try a sharper one, or type the words instead")]
    ListInPicture,
    #[error("word_search has a bug, and the file is not to blame: {0}")]
    Bug(String),
    #[error("the {0} is damaged or cut short: {1}; download or save it again")]
    Damaged(&'static str, String),
    #[error("the file {0} more than the limit of {1} MiB; save the puzzle alone, or as text")]
    TooLarge(&'static str, u64),
    #[error("the file is over the limit of {0} {1}; save the puzzle alone, or as text")]
    TooMany(usize, &'static str),
    #[error("there is no page {page}: the PDF has {}", plural(*.count, "page"))]
    NoSuchPage { page: usize, count: usize },
    #[error(
        "the PDF is over the limit of {0} pages for a word list; name its page with --page N, or save it as text"
    )]
    TooManyPages(usize),
    #[error(
        "a page is over the limit of {0} drawing steps, or of {1} megapixels of pictures; try a screenshot of the page"
    )]
    EndlessPage(usize, u64),
    #[error("reading the PDF is over the limit of {0} seconds; try --page N, or a screenshot")]
    EndlessPdf(u64),
    #[error("a sheet is over the limit of {0} filled cells; save it as CSV")]
    TooManyCells(usize),
    #[error(
        "found no grid in the PDF; --page N says where to look, or try a screenshot of the page"
    )]
    NoGridInPdf,
    #[error(
        "found no grid in the first {searched} of the PDF's {count} pages; if it is on a later one, name that page with --page N"
    )]
    NoGridInFirstPages { searched: usize, count: usize },
    #[cfg(feature = "pictures")]
    #[error(transparent)]
    Picture(#[from] crate::picture::PictureError),
    #[error(transparent)]
    Saved(#[from] SavedError),
}

fn json_trouble(error: &serde_json::Error) -> String {
    // The parser has no other way to tell this fault from the rest.
    if error.to_string().starts_with("recursion limit") {
        return "the JSON is nested too deeply; save the grid and the words alone".into();
    }
    format!("the JSON is cut short or damaged: {error}")
}

/// Why a list cannot be read as the user wishes.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ListFault {
    #[error("there is no column {}; {}", excerpt(.name), columns_on_offer(.cells))]
    NoSuchColumn { name: String, cells: Vec<String> },
}

fn columns_on_offer(first_row: &[String]) -> String {
    let cells = (1..=12)
        .zip(first_row)
        .map(|(number, cell)| format!("{number} {}", excerpt(cell)));
    let cells = cells.collect::<Vec<_>>().join(", ");
    match first_row.len() {
        0 | 1 => {
            "the list has only one, unless --separator says what stands between its columns".into()
        }
        _ => format!("the first row has {cells}; give a number, or with --header one of those"),
    }
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "this row has {}, but the grid's rows have {wanted}; look for a missing or extra letter{}",
        plural(*.found, "letter"),
        if *.at_edge { ", or if it is a word or a title, put a blank line between it and the grid" } else { "" }
    )]
    DamagedRow {
        found: usize,
        wanted: usize,
        at_edge: bool,
    },
    #[error(
        "this row's {0} letters are not set out like the grid's other rows; space them as the others are"
    )]
    OddRow(usize),
    #[error("the size line promises {}, but the grid has {found}; add the missing rows, or correct the size line", plural(*.promised, "row"))]
    TooFewRows { promised: usize, found: usize },
    #[error("the size line says {}x{}, but the grid is {}x{}; correct or delete the size line", .promised.0, .promised.1, .found.0, .found.1)]
    WrongSize {
        promised: (usize, usize),
        found: (usize, usize),
    },
    #[error("a grid has at least one row and one column; correct or delete the size line")]
    ZeroSize,
    #[error(transparent)]
    Cell(GridError),
}

impl Fault {
    /// At the line with this index. [`ReadError::placed`] says where that is in the file.
    pub fn at(self, index: usize) -> ReadError {
        ReadError::At(Origin::Line(index + 1), self)
    }
}

impl ReadError {
    /// The number of the line of text that is at fault.
    pub fn faulty_line(&self) -> Option<usize> {
        match self {
            Self::At(Origin::Line(number), _) => Some(*number),
            _ => None,
        }
    }

    pub fn placed(self, sheet: &Sheet) -> Self {
        match self {
            Self::At(Origin::Line(number), fault) => Self::At(sheet.origin(number - 1), fault),
            Self::PerhapsAList(error) => Self::PerhapsAList(Box::new(error.placed(sheet))),
            other => other,
        }
    }
}
