//! One puzzle or one key in its part of a page: the heading, the grid and the list.

use super::columns::{Entry, Lead, Listed};
use super::pen::{Area, Pen, wrapped};
use super::{Setup, Worksheet, outline};
use crate::puzzle::{Listing, Rule};
use crate::text;

pub const NOTE_LEADING: f32 = 1.3;
/// A longer list on a key leaves out where each word starts, to stay on the page.
const MOST_WORDS_WITH_PLACES: usize = 60;

pub struct Panel<'a> {
    pub sheet: &'a Worksheet<'a>,
    pub is_key: bool,
    /// With 1, its list may run on to the next page.
    pub per_page: usize,
    /// Only a key goes without.
    pub has_list: bool,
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
        if let Some(mark) = sheet.level_mark(setup).filter(|_| !self.is_key) {
            let corner = (area.left, area.top + pen.least * 0.4);
            pen.write(&mark, corner, pen.least, area.width);
            pen.y += pen.least * 0.5;
        }
        if !self.is_key && !setup.is_book && !setup.is_picture {
            pen.y += pen.size(12.0);
            pen.blank(phrases.name, 0.0, 0.6);
            pen.blank(phrases.date, 0.64, 1.0);
            pen.y += pen.size(14.0);
        }
        pen.centred(
            &sheet.name(setup, self.is_key),
            if self.is_key && self.per_page > 1 {
                19.0
            } else {
                26.0
            },
            true,
        );

        if self.is_key {
            pen.centred(&sheet.key_line(), 13.0, false);
        } else {
            pen.centred(&sheet.instructions(), 11.0, false);
            if let Some(line) = sheet.message_line() {
                pen.centred(&format!("{line}:"), 11.0, false);
                draw_blanks(
                    &mut pen,
                    &sheet.message_blanks(),
                    sheet.report.words.is_right_to_left(),
                );
            }
        }
        pen.y += gap(&pen) * 0.6;
        pen
    }

    /// What stands under the grid, from the top down.
    pub fn lists(&self) -> Vec<Listed> {
        let (sheet, listing) = (self.sheet, self.sheet.listing());
        if !self.has_list {
            return Vec::new();
        }
        if self.is_key {
            let lead = if listing.asks() {
                Lead::Number
            } else {
                Lead::Nothing
            };
            return vec![Listed::plain(lead, self.answers())];
        }
        let words = sheet.report.words.iter();
        let questions = || {
            let entry = |(index, word): (usize, &str)| match sheet.question(index) {
                Some(question) => Entry::asking(question, text::letter_count(word)),
                None => Entry::plain(word),
            };
            Listed {
                lead: Lead::Number,
                entries: words.clone().enumerate().map(entry).collect(),
            }
        };
        match listing {
            Listing::Words => vec![Listed::plain(Lead::TickBox, words)],
            Listing::Clues | Listing::Scrambled => vec![questions()],
            Listing::Both => vec![Listed::plain(Lead::TickBox, sheet.bank()), questions()],
            Listing::None => vec![Listed::plain(Lead::Nothing, [sheet.count_line()])],
        }
    }

    fn answers(&self) -> impl Iterator<Item = String> {
        self.sheet
            .report
            .findings()
            .map(|(word, finding)| match finding.matches.first() {
                Some(place) if self.cites_places() => {
                    format!("{word}  {} {}", place.start(), place.direction().arrow())
                }
                Some(_) => word.into(),
                None => format!("{word}  ({})", self.sheet.phrases().not_found),
            })
    }
}

pub fn gap(pen: &Pen) -> f32 {
    (pen.area.height / 40.0).min(18.0)
}

/// A short line for each letter of words of these `lengths`. A long message gets smaller ones.
fn draw_blanks(pen: &mut Pen, lengths: &[usize], is_right_to_left: bool) {
    const MOST_LINES: f32 = 3.0;
    let words: Vec<String> = lengths.iter().map(|&length| "_".repeat(length)).collect();
    let blanks = words.join(" ");
    let step = pen
        .size(18.0)
        .min(MOST_LINES * pen.area.width / blanks.len() as f32)
        .max(pen.least);
    for line in text::wrap(&blanks, ((pen.area.width / step) as usize).max(1)) {
        pen.y += step * 1.05;
        let way = if is_right_to_left { -1.0 } else { 1.0 };
        for (index, _) in line.match_indices('_') {
            let middle =
                pen.area.centre() + way * (index as f32 + 0.5 - line.len() as f32 / 2.0) * step;
            let (y, reach) = (pen.y, step * 0.38);
            pen.stroke(outline::line((middle - reach, y), (middle + reach, y)), 0.6);
        }
    }
    pen.y += 4.0;
}
