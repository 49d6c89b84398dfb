//! A puzzle to hand out, and the words that stand round its grid.

use super::{Listing, Setup};
use crate::generate::Level;
use crate::puzzle::Direction;
use crate::render::Report;
use crate::text;

#[derive(Clone, Copy)]
pub struct Worksheet<'a> {
    pub report: Report<'a>,
    pub directions: &'a [Direction],
    /// These two tell it from the others.
    pub number: Option<usize>,
    pub level: Option<Level>,
    /// Under the list.
    pub note: Option<&'a str>,
}

impl<'a> Worksheet<'a> {
    pub fn new(report: Report<'a>, directions: &'a [Direction]) -> Self {
        Self { report, directions, number: None, level: None, note: None }
    }

    /// Its heading.
    pub fn name(&self, setup: &Setup) -> String {
        let phrases = setup.language.phrases();
        let title = self.report.title.unwrap_or(phrases.title);
        let (before, after) = if setup.is_book { (self.number, None) } else { (None, self.number) };
        let level = self.level.map(|level| phrases.levels[level as usize].into());
        let marks: Vec<String> =
            level.into_iter().chain(after.map(|number| number.to_string())).collect();
        let title = before.map_or(title.into(), |number| format!("{number}. {title}"));
        if marks.is_empty() { title } else { format!("{title} ({})", marks.join(", ")) }
    }

    pub fn instructions(&self, setup: &Setup) -> String {
        let Report { grid, words, .. } = self.report;
        let own = || {
            setup.language.phrases().instructions(
                grid.rule,
                self.directions,
                words.is_right_to_left(),
            )
        };
        setup.instructions.clone().unwrap_or_else(own)
    }

    pub fn listing(&self, setup: &Setup) -> Listing {
        setup.listing.unwrap_or(if self.report.words.has_clues() {
            Listing::Clues
        } else {
            Listing::Words
        })
    }

    pub fn clue(&self, index: usize) -> Option<String> {
        let words = self.report.words;
        Some(format!("{} ({})", words.clue(index)?, lengths(words.get(index))))
    }
}

/// As in a crossword: `cell wall` is `4,4`.
fn lengths(phrase: &str) -> String {
    let lengths = phrase.split_whitespace().map(|word| text::word_letters(word).count());
    lengths
        .filter(|&length| length > 0)
        .map(|length| length.to_string())
        .collect::<Vec<_>>()
        .join(",")
}
