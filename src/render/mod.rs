//! Grids and results as text, JSON, CSV, printed pages, a document and a web page. Printers take
//! any `Write`.

pub mod csv;
mod docx;
pub mod format;
pub mod grid;
pub mod json;
pub mod outcome;
pub mod page;
pub mod palette;
#[cfg(feature = "pictures")]
mod photo;
mod raster;
pub mod results;
pub mod screen;
#[cfg(test)]
mod tests;
pub mod web;
pub mod writer;

use crate::puzzle::WordSearch;
use crate::search::{Finding, Solution};
use crate::text::WordList;

/// A puzzle and where its words are.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub title: Option<&'a str>,
    pub grid: &'a WordSearch,
    pub words: &'a WordList,
    pub solution: &'a Solution,
}

impl<'a> Report<'a> {
    pub fn findings(self) -> impl Iterator<Item = (&'a str, &'a Finding)> + Clone {
        self.words.iter().zip(&self.solution.findings)
    }
}
