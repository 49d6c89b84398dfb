//! A puzzle to hand out, and the words that stand round its grid.

use super::Setup;
use super::language::Phrases;
use crate::generate::Level;
use crate::puzzle::{Direction, Handout, Listing, Path, Position};
use crate::render::Report;
use crate::text;

#[derive(Clone)]
pub struct Worksheet<'a> {
    pub report: Report<'a>,
    pub handout: Handout,
    /// These two tell it from the others.
    pub number: Option<usize>,
    pub level: Option<Level>,
}

impl<'a> Worksheet<'a> {
    pub fn new(report: Report<'a>, handout: Handout) -> Self {
        Self {
            report,
            handout,
            number: None,
            level: None,
        }
    }

    pub fn phrases(&self) -> Phrases {
        Phrases::of(self.handout.language)
    }

    /// Its heading.
    pub fn name(&self, setup: &Setup) -> String {
        let phrases = self.phrases();
        let title = self.report.title.unwrap_or(phrases.title);
        let (before, after) = if setup.is_book {
            (self.number, None)
        } else {
            (None, self.number)
        };
        let level = self
            .level
            .map(|level| phrases.levels[level as usize].into());
        let marks: Vec<String> = level
            .into_iter()
            .chain(after.map(|number| number.to_string()))
            .collect();
        let title = before.map_or(title.into(), |number| format!("{number}. {title}"));
        if marks.is_empty() {
            title
        } else {
            format!("{title} ({})", marks.join(", "))
        }
    }

    pub fn instructions(&self) -> String {
        if let Some(own) = &self.handout.instructions {
            return own.clone();
        }
        let Report { grid, words, .. } = self.report;
        self.phrases()
            .instructions(grid.rule, &self.directions(), words.is_right_to_left())
    }

    /// The handout's, or else those of the easiest level at which every word can be found.
    fn directions(&self) -> Vec<Direction> {
        let own = &self.handout.directions;
        if !own.is_empty() && self.is_solved_by(own) {
            return own.clone();
        }
        if !self
            .report
            .findings()
            .any(|(_, finding)| finding.is_found())
        {
            return Direction::ALL.into();
        }
        let easier = [Level::Easy, Level::Medium].map(|level| level.directions(false));
        easier
            .into_iter()
            .find(|ways| self.is_solved_by(ways))
            .unwrap_or(Direction::ALL.into())
    }

    /// Whether each word that is in the grid runs one of these ways somewhere.
    fn is_solved_by(&self, ways: &[Direction]) -> bool {
        let mut found = self
            .report
            .solution
            .findings
            .iter()
            .filter(|finding| finding.is_found());
        found.all(|finding| finding.matches.iter().any(|path| self.runs(path, ways)))
    }

    fn runs(&self, path: &Path, ways: &[Direction]) -> bool {
        if path.len() == 1 || ways.contains(&path.direction()) {
            return true;
        }
        // A palindrome is reported from one end, but runs from both.
        let codes: Vec<_> = path.cells().map(|at| self.report.grid.code(at)).collect();
        ways.contains(&path.direction().opposite()) && codes.iter().eq(codes.iter().rev())
    }

    pub fn message(&self) -> Option<&str> {
        self.handout
            .message
            .as_ref()
            .map(|message| message.text.as_str())
    }

    /// What the puzzle's page says of its hidden message.
    pub fn message_line(&self) -> Option<String> {
        let (message, phrases) = (self.handout.message.as_ref()?, self.phrases());
        let sentence = if message.is_exact {
            phrases.exact_message
        } else {
            phrases.message
        };
        Some(format!("{sentence} ({})", message.length()))
    }

    /// The cells of the hidden message, in order.
    pub fn message_cells(&self) -> Vec<Position> {
        let Report { grid, solution, .. } = self.report;
        let message = self.handout.message.as_ref();
        message
            .map(|message| message.cells(grid, &solution.marks))
            .unwrap_or_default()
    }

    pub fn listing(&self) -> Listing {
        self.handout
            .listing
            .unwrap_or(if self.report.words.has_clues() {
                Listing::Clues
            } else {
                Listing::Words
            })
    }

    pub fn clue(&self, index: usize) -> Option<String> {
        let words = self.report.words;
        Some(format!(
            "{} ({})",
            words.clue(index)?,
            lengths(words.get(index))
        ))
    }
}

/// As in a crossword: `cell wall` is `4,4`.
fn lengths(phrase: &str) -> String {
    let lengths = phrase
        .split_whitespace()
        .map(|word| text::word_letters(word).count());
    lengths
        .filter(|&length| length > 0)
        .map(|length| length.to_string())
        .collect::<Vec<_>>()
        .join(",")
}
