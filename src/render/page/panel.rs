//! One puzzle or one key in its part of a page: the heading, the grid and the list.

use super::columns::Lead;
use super::pen::{Area, Pen, wrapped};
use super::{Setup, Worksheet};
use crate::puzzle::{Listing, Rule};

pub const NOTE_LEADING: f32 = 1.3;
/// A longer list on a key leaves out where each word starts, to stay on the page.
const MOST_WORDS_WITH_PLACES: usize = 60;

pub struct Panel<'a> {
    pub sheet: &'a Worksheet<'a>,
    pub is_key: bool,
    /// With 1, its list may run on to the next page.
    pub per_page: usize,
    pub setup: &'a Setup,
}

impl Panel<'_> {
    /// The size of the note's type, and its lines.
    pub fn note(&self, pen: &Pen) -> (f32, Vec<String>) {
        let (size, note) = (
            pen.size(12.0),
            self.sheet.handout.note.as_deref().filter(|_| !self.is_key),
        );
        (
            size,
            note.map_or(Vec::new(), |note| wrapped(note, pen.area.width / size)),
        )
    }

    pub fn note_height(&self, pen: &Pen) -> f32 {
        let (size, lines) = self.note(pen);
        if lines.is_empty() {
            0.0
        } else {
            size * (0.7 + NOTE_LEADING * lines.len() as f32)
        }
    }

    pub fn cites_places(&self) -> bool {
        self.is_key
            && !self.setup.is_book
            && self.per_page <= 2
            && self.sheet.report.words.len() <= MOST_WORDS_WITH_PLACES
    }

    /// How many cells the frame and the rulers add to the grid's height.
    pub fn rim(&self) -> f32 {
        let stubs = if self.is_key && self.sheet.report.grid.rule == Rule::Wrap {
            0.4
        } else {
            0.0
        };
        stubs + if self.cites_places() { 1.3 } else { 0.6 }
    }

    /// A pen that has written all that stands above the grid.
    pub fn headed(&self, area: Area) -> Pen {
        let (Self { setup, sheet, .. }, phrases) = (self, self.sheet.phrases());
        let mut pen = Pen::on(area, setup, self.is_key);
        if !self.is_key && !setup.is_book && !setup.is_picture {
            pen.y += pen.size(12.0);
            pen.blank(phrases.name, 0.0, 0.6);
            pen.blank(phrases.date, 0.64, 1.0);
            pen.y += pen.size(14.0);
        }
        pen.centred(
            &sheet.name(setup),
            if self.is_key && self.per_page > 1 {
                19.0
            } else {
                26.0
            },
            true,
        );
        let message = sheet.message();
        if self.is_key {
            pen.centred(
                &message.map_or(phrases.answers.into(), |message| {
                    format!("{}: {message}", phrases.answers)
                }),
                13.0,
                false,
            );
        } else {
            pen.centred(&sheet.instructions(), 11.0, false);
            if let Some(line) = sheet.message_line() {
                pen.centred(&format!("{line}:"), 11.0, false);
                pen.y += pen.size(16.0);
                pen.blank("", 0.08, 0.9);
                pen.y += 4.0;
            }
        }
        pen.y += gap(&pen) * 0.6;
        pen
    }

    pub fn entries(&self) -> (Vec<String>, Lead) {
        let (report, phrases) = (self.sheet.report, self.sheet.phrases());
        let (words, has_clues) = (report.words, self.sheet.listing() == Listing::Clues);
        if self.is_key {
            let entries = report
                .findings()
                .map(|(word, finding)| match finding.matches.first() {
                    Some(place) if self.cites_places() => {
                        format!("{word}  {} {}", place.start(), place.direction().arrow())
                    }
                    Some(_) => word.into(),
                    None => format!("{word}  ({})", phrases.not_found),
                });
            return (
                entries.collect(),
                if has_clues {
                    Lead::Number
                } else {
                    Lead::Nothing
                },
            );
        }
        let clue = |(index, word): (usize, &str)| self.sheet.clue(index).unwrap_or(word.into());
        match self.sheet.listing() {
            Listing::Words => (words.iter().map(String::from).collect(), Lead::TickBox),
            Listing::Clues => (words.iter().enumerate().map(clue).collect(), Lead::Number),
            Listing::None => (
                vec![format!("{}: {}", phrases.words_to_find, words.len())],
                Lead::Nothing,
            ),
        }
    }
}

pub fn gap(pen: &Pen) -> f32 {
    (pen.area.height / 40.0).min(18.0)
}
