//! The printed page. `document` puts each `panel` in its place, and `svg` and `pdf` each draw the
//! text and outlines that result. Lengths are in points, from the top left corner.

mod columns;
mod document;
mod drawing;
mod front;
mod grid_lines;
mod language;
mod letters;
mod outline;
mod panel;
#[cfg(feature = "pdf")]
mod pdf;
mod pen;
mod plan;
mod printer;
mod scramble;
#[cfg(feature = "pdf")]
mod shaping;
mod svg;
#[cfg(test)]
pub mod tests;
mod worksheet;

pub use document::{large_print_side, pages};
pub use front::{Front, Paragraph, paragraphs};
pub use grid_lines::GridLines;
pub use letters::printed;
#[cfg(feature = "pdf")]
pub use pdf::pdf;
pub use svg::svg;
pub use worksheet::Worksheet;

use super::Report;
use crate::puzzle::Rule;
use crate::text;
use outline::Segment;

pub const A4: (f32, f32) = (595.28, 841.89);
const LARGEST_SIDE: usize = 500;
pub const MOST_LOOPS: usize = 100_000;
/// Of all the puzzles in one file, whose pages are in memory together.
pub const MOST_CELLS: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error(
        "a grid of {0}x{1} is too large for a page; the limit is {LARGEST_SIDE}x{LARGEST_SIDE}"
    )]
    TooLarge(usize, usize),
    #[error("the matches are over the limit of {MOST_LOOPS} loops on a page; --count counts them")]
    TooManyLoops,
    #[error(
        "{0} does not fit its part of the page; try larger paper, or fewer with --per-page or --keys"
    )]
    Crowded(String),
    #[error(
        "that is over the limit of {MOST_CELLS} cells in one file; make fewer puzzles at a time"
    )]
    TooManyCells,
    #[error("{name} does not fit {}: {}", if *is_large_print { "in large print" } else { "in type of 7 pt, the least that printers take" }, what_would_fit(*side, *is_alone))]
    TypeTooSmall {
        name: String,
        is_large_print: bool,
        /// Of the largest grid that fits every page, if that would hold the words.
        side: Option<usize>,
        is_alone: bool,
    },
    #[error("this is not a TrueType or OpenType font")]
    NotAFont,
    #[error(
        "this font's letters are colour bitmaps, which cannot be printed; for emoji, try Noto Emoji or Symbola"
    )]
    BitmapFont,
    #[error("the font has no letter {} (U+{:04X})", text::excerpt(&.0.to_string()), u32::from(*.0))]
    MissingLetter(char),
    #[error("the PDF could not be made: {0}")]
    Pdf(String),
}

fn what_would_fit(side: Option<usize>, is_alone: bool) -> String {
    let paper = if is_alone {
        "larger paper"
    } else {
        "--per-page 1 or larger paper"
    };
    match side {
        Some(side) => format!(
            "with its list, a page holds a grid of up to {side}x{side}; try --size {side}, or {paper}"
        ),
        None => format!(
            "no grid that holds the words fits on a page with their list; try fewer or shorter words, --list words in place of clues, or {paper}"
        ),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyLook {
    #[default]
    Loops,
    /// Without the filler.
    Bare,
}

#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Width and height.
    pub paper: (f32, f32),
    pub is_lowercase: bool,
    /// `None` for the usual.
    pub lines: Option<GridLines>,
    pub key: KeyLook,
    pub is_large_print: bool,
    pub is_book: bool,
    /// For a slide: no name and date, and no empty paper below.
    pub is_picture: bool,
    /// How many puzzles, and how many keys, go on a page. With 0 there are none.
    pub per_page: usize,
    pub keys: usize,
    pub front: Front,
}

impl Setup {
    /// The smallest type that is promised, on a key or on any other page.
    fn least_type(&self, is_key: bool) -> f32 {
        match (self.is_large_print, self.is_book) {
            (true, _) if !is_key => 16.0,
            (true, true) => 12.0,
            (false, true) => 7.0,
            (_, false) => 0.0,
        }
    }
}

#[derive(Debug)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    outlines: Vec<Outline>,
    /// Drawn in order, over the outlines.
    bands: Vec<Band>,
    texts: Vec<Text>,
    /// Each one's text, and whether it goes under the last that does not.
    bookmarks: Vec<(String, bool)>,
    /// Of the puzzles on it.
    rule: Option<Rule>,
}

impl Page {
    fn blank((width, height): (f32, f32)) -> Self {
        Self {
            width,
            height,
            outlines: Vec::new(),
            bands: Vec::new(),
            texts: Vec::new(),
            bookmarks: Vec::new(),
            rule: None,
        }
    }

    fn add(&mut self, mut other: Self) {
        self.height = other.height;
        self.outlines.append(&mut other.outlines);
        self.bands.append(&mut other.bands);
        self.texts.append(&mut other.texts);
    }
}

#[derive(Debug)]
struct Outline {
    segments: Vec<Segment>,
    thickness: f32,
    wash: Option<Wash>,
}

/// A thick, opaque line with round ends and corners.
#[derive(Debug)]
struct Band {
    segments: Vec<Segment>,
    thickness: f32,
    colour: [u8; 3],
}

/// A pale fill.
#[derive(Clone, Copy, Debug)]
struct Wash {
    colour: [u8; 3],
    opacity: f32,
}

/// Which point of a text stands at its `x`: the left end, the middle or the right end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug)]
struct Text {
    text: String,
    x: f32,
    baseline: f32,
    size: f32,
    anchor: Anchor,
    is_bold: bool,
    /// Text that turns out wider than this in its font is shrunk.
    #[cfg_attr(
        not(feature = "pdf"),
        expect(dead_code, reason = "SVG cannot measure text")
    )]
    room: f32,
}

/// The bytes of a font file.
pub struct Font(Vec<u8>);

impl Font {
    pub fn new(bytes: Vec<u8>) -> Result<Self, PageError> {
        let signatures: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
        // The directory at the start names the font's tables.
        let mut tags = bytes.chunks(4).take(256);
        match signatures
            .iter()
            .any(|signature| bytes.starts_with(signature))
        {
            false => Err(PageError::NotAFont),
            true if tags.any(|tag| tag == b"CBDT" || tag == b"sbix") => Err(PageError::BitmapFont),
            true => Ok(Self(bytes)),
        }
    }
}

/// A PDF with a page for each word, no larger than that word.
pub fn names<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, PageError> {
    const SIZE: f32 = 20.0;
    let page = |word: &str| {
        let word = text::clipped(word, 30);
        let (width, height) = ((pen::ems(&word) * 1.12 + 0.4) * SIZE, SIZE * 1.1);
        let setup = Setup {
            paper: (width, height),
            ..Setup::default()
        };
        let mut pen = pen::Pen::new(
            pen::Area {
                left: 0.0,
                top: 0.0,
                width,
                height,
            },
            &setup,
        );
        let text = pen.write(&word, (width / 2.0, SIZE * 0.85), SIZE, width);
        (text.anchor, text.is_bold) = (Anchor::Middle, true);
        pen.page
    };
    pdf(
        &words.map(page).collect::<Vec<_>>(),
        &Setup::default(),
        None,
    )
}

pub fn check_sizes(sheets: &[Worksheet]) -> Result<(), PageError> {
    sheets
        .iter()
        .try_for_each(|sheet| check_size(sheet.report))?;
    let cells: usize = sheets.iter().map(|sheet| sheet.report.grid.area()).sum();
    if cells > MOST_CELLS {
        Err(PageError::TooManyCells)
    } else {
        Ok(())
    }
}

fn check_size(Report { grid, solution, .. }: Report) -> Result<(), PageError> {
    if grid.rows.max(grid.cols) > LARGEST_SIDE {
        return Err(PageError::TooLarge(grid.rows, grid.cols));
    }
    let loops: usize = solution.findings.iter().map(|finding| finding.count).sum();
    if loops > MOST_LOOPS {
        Err(PageError::TooManyLoops)
    } else {
        Ok(())
    }
}

#[cfg(not(feature = "pdf"))]
pub fn pdf(_: &[Page], _: &Setup, _: Option<Font>) -> Result<Vec<u8>, PageError> {
    Err(PageError::Pdf(
        "this build leaves out the pdf feature; SVG still works".into(),
    ))
}
