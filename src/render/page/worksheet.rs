//! A puzzle to hand out, and the words that stand round its grid.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::language::Phrases;
use super::{KeyLook, Setup, scramble};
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
    /// Each size of type that is tried asks for them again.
    questions: OnceCell<Vec<Option<String>>>,
}

impl<'a> Worksheet<'a> {
    pub fn new(report: Report<'a>, handout: Handout) -> Self {
        Self {
            report,
            handout,
            number: None,
            level: None,
            questions: OnceCell::new(),
        }
    }

    pub fn phrases(&self) -> Phrases {
        Phrases::of(self.handout.language)
    }

    pub fn marked(self, number: Option<usize>, level: Option<Level>) -> Self {
        Self {
            number,
            level,
            ..self
        }
    }

    /// A dot for each level, which tells a teacher and not the class. A book names its levels.
    pub fn level_mark(&self, setup: &Setup) -> Option<String> {
        let level = self.level.filter(|_| !setup.is_book)?;
        Some("•".repeat(level as usize + 1))
    }

    /// Its heading.
    pub fn name(&self, setup: &Setup, is_key: bool) -> String {
        let phrases = self.phrases();
        let title = self.report.title.unwrap_or(phrases.title);
        let (before, after) = if setup.is_book {
            (self.number, None)
        } else {
            (None, self.number)
        };
        let level = self
            .level
            .filter(|_| is_key || setup.is_book)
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

    /// What a key says under its heading: `Answers: Well done`.
    pub fn key_line(&self) -> String {
        let answers = self.phrases().answers;
        self.message()
            .map_or(answers.into(), |message| format!("{answers}: {message}"))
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

    pub fn message_cells(&self) -> BTreeSet<Position> {
        let Report { grid, solution, .. } = self.report;
        let message = self.handout.message.as_ref();
        let cells = message.and_then(|message| message.cells(grid, &solution.marks));
        cells.into_iter().flatten().collect()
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

    /// What stands for a listed word until it is worked out: its clue or its scramble.
    pub fn question(&self, index: usize) -> Option<&str> {
        let (words, listing) = (self.report.words, self.listing());
        let question = |(index, word): (usize, &str)| match listing {
            // After a sum, a count would read as part of it.
            Listing::Clues | Listing::Both if !word.contains(char::is_alphabetic) => {
                words.clue(index).map(String::from)
            }
            Listing::Clues | Listing::Both => {
                Some(format!("{} ({})", words.clue(index)?, self.lengths(index)))
            }
            Listing::Scrambled => Some(scramble::scrambled(word, words)),
            Listing::Words | Listing::None => None,
        };
        self.questions
            .get_or_init(|| words.iter().enumerate().map(question).collect())[index]
            .as_deref()
    }

    /// As in a crossword: `cell wall` is `4,4`. They are the cells to find, so `Öl` as `oel` is 3.
    fn lengths(&self, index: usize) -> String {
        // A sheet that is only being measured has no findings yet.
        let finding = self.report.solution.findings.get(index);
        let cells = finding.and_then(|own| own.matches.first()).map(Path::len);
        let lengths = lengths_of_words(self.report.words.get(index), cells);
        let lengths: Vec<String> = lengths.iter().map(usize::to_string).collect();
        lengths.join(",")
    }

    /// The words to choose the answers from. There are none unless both are listed.
    pub fn bank(&self) -> Vec<&str> {
        if self.listing() == Listing::Both {
            scramble::bank(self.report.words)
        } else {
            Vec::new()
        }
    }

    /// `Words to find: 12`
    pub fn count_line(&self) -> String {
        format!(
            "{}: {}",
            self.phrases().words_to_find,
            self.report.words.len()
        )
    }

    /// How many letters each word of the message has.
    pub fn message_blanks(&self) -> Vec<usize> {
        let Some(message) = &self.handout.message else {
            return Vec::new();
        };
        lengths_of_words(&message.text, Some(message.length()))
    }

    /// Whether a cell is printed on the key.
    pub fn cells_on_the_key(&self, setup: &Setup) -> impl Fn(Position) -> bool {
        let (message, is_bare) = (self.message_cells(), setup.key == KeyLook::Bare);
        move |at| !is_bare || self.report.solution.marks.contains(at) || message.contains(&at)
    }
}

/// Of each word in a phrase that takes so many `cells`.
fn lengths_of_words(phrase: &str, cells: Option<usize>) -> Vec<usize> {
    let words = phrase
        .split_whitespace()
        .map(|word| text::word_letters(word).count());
    let lengths: Vec<usize> = words.filter(|&length| length > 0).collect();
    match cells {
        // With `ö` as `oe`, the text no longer shows where the words end.
        Some(cells) if cells != lengths.iter().sum::<usize>() => vec![cells],
        _ => lengths,
    }
}
