//! The program from the outside, as its users run it.

#![forbid(unsafe_code)]

mod books;
mod companions;
mod covers;
mod crossword;
mod docs;
#[cfg(all(feature = "documents", feature = "pdf", feature = "pictures"))]
mod documents;
mod formats;
mod generate;
mod layouts;
mod limits;
mod lists;
mod paths;
#[cfg(all(feature = "pdf", feature = "pictures"))]
mod pdf;
mod prompt;
mod sheets;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod web;
