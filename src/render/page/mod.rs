//! The printed page. `layout` puts text and outlines on pages, and `svg` and `pdf` each draw them.
//! Lengths are in points, from the top left corner.

mod language;
mod layout;
mod outline;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod shaping;
mod svg;

pub use language::Language;
pub use layout::{Sheet, TINTS, key, puzzle};
#[cfg(feature = "pdf")]
pub use pdf::pdf;
pub use svg::svg;

use crate::puzzle::WordSearch;
use outline::Segment;

const LARGEST_SIDE: usize = 500;

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error(
        "a grid of {0}x{1} is too large for a page; the limit is {LARGEST_SIDE}x{LARGEST_SIDE}"
    )]
    TooLarge(usize, usize),
    #[error("this is not a TrueType or OpenType font")]
    NotAFont,
    #[cfg(feature = "pdf")]
    #[error("the font has no letter {0}; name a font that has it with --font FILE")]
    MissingLetter(String),
    #[error("the PDF could not be made: {0}")]
    Pdf(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub paper: Paper,
    pub language: Language,
    pub is_lowercase: bool,
}

#[derive(Debug)]
pub struct Page {
    width: f32,
    height: f32,
    outlines: Vec<Outline>,
    texts: Vec<Text>,
}

#[derive(Debug)]
struct Outline {
    segments: Vec<Segment>,
    thickness: f32,
    /// The colour of a pale wash inside it.
    tint: Option<[u8; 3]>,
}

#[derive(Debug)]
struct Text {
    text: String,
    x: f32,
    baseline: f32,
    size: f32,
    is_centred: bool,
    is_bold: bool,
    /// Text that turns out wider than this in its font is shrunk.
    #[cfg_attr(
        not(any(feature = "pdf", test)),
        expect(dead_code, reason = "SVG cannot measure text")
    )]
    room: f32,
}

/// How much of a tint shows.
const TINT_OPACITY: f32 = 0.22;

/// The bytes of a font file.
pub struct Font(Vec<u8>);

impl Font {
    pub fn new(bytes: Vec<u8>) -> Result<Self, PageError> {
        let signatures: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
        let is_font = signatures.iter().any(|signature| bytes.starts_with(signature));
        is_font.then_some(Self(bytes)).ok_or(PageError::NotAFont)
    }
}

pub fn check_size(grid: &WordSearch) -> Result<(), PageError> {
    (grid.rows.max(grid.cols) <= LARGEST_SIDE)
        .then_some(())
        .ok_or(PageError::TooLarge(grid.rows, grid.cols))
}

#[cfg(not(feature = "pdf"))]
pub fn pdf(
    _: impl Iterator<Item = Page>,
    _: Option<&str>,
    _: Option<Font>,
) -> Result<Vec<u8>, PageError> {
    Err(PageError::Pdf("this build leaves out the pdf feature; SVG still works".into()))
}

/// A puzzle's page as a PDF.
#[cfg(all(test, feature = "pdf", feature = "pictures"))]
pub fn sample(puzzle: &crate::puzzle::Puzzle, is_lowercase: bool) -> Vec<u8> {
    let crate::puzzle::Puzzle { grid, words, .. } = puzzle;
    let solution = crate::search::solve(grid, words, Default::default(), &Default::default());
    let report = super::Report { title: None, grid, words, solution: &solution };
    let sheet = Sheet { directions: &crate::puzzle::Direction::ALL, message: None };
    let setup = Setup { paper: Paper::A4, language: Language::En, is_lowercase };
    pdf(self::puzzle(report, None, sheet, setup).into_iter(), None, None).unwrap()
}
