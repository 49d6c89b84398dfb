//! One puzzle or one key in its part of a page: the heading, the grid and the list.

use super::columns::{Columns, Lead};
use super::letters::{LETTER_PER_CELL, Letters};
use super::pen::{Area, Pen};
use super::{Listing, Page, PageError, Setup, Worksheet};
use crate::puzzle::Rule;
use crate::text;

const LARGEST_CELL: f32 = 84.0;
/// The list's type shrinks through these before the grid gives up much room.
const LIST_SIZES: [f32; 13] =
    [20.0, 18.0, 16.0, 14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0, 7.0, 6.0, 5.0];
const LARGE_PRINT_GRID: f32 = 20.0;
/// A longer list on a key leaves out where each word starts, to stay on the page.
const MOST_WORDS_WITH_PLACES: usize = 60;

pub struct Panel<'a> {
    pub sheet: &'a Worksheet<'a>,
    pub number: Option<usize>,
    pub is_key: bool,
    /// Whether it has the page to itself, so that its list may run on to the next.
    pub is_alone: bool,
    pub setup: &'a Setup,
}

impl Panel<'_> {
    pub fn cell_side(&self, area: Area) -> Result<f32, PageError> {
        self.plan(&self.headed(area), LARGEST_CELL).map(|(side, _)| side)
    }

    /// Its page, and more if the list is very long. `later` gives the area of each of those.
    pub fn draw(
        &self,
        area: Area,
        side: f32,
        later: impl Fn(usize) -> Area,
    ) -> Result<Vec<Page>, PageError> {
        let (mut pen, report) = (self.headed(area), self.sheet.report);
        // A book's pages share a side, and look alike with a list to suit it, if that leaves room.
        let mut list = match self.plan(&pen, side)? {
            (room, list) if room >= side => list,
            _ => self.plan(&pen, LARGEST_CELL)?.1,
        };
        let height = side * (report.grid.rows as f32 + self.rim());
        let spare = if self.setup.is_picture {
            0.0
        } else {
            (pen.height_left() - height - list.height - gap(&pen)).clamp(0.0, area.height / 5.0)
        };
        let spare = if self.is_key && !self.is_alone { 0.0 } else { spare };
        let corner = (
            area.centre() - side * report.grid.cols as f32 / 2.0,
            pen.y + spare / 4.0 + side * (self.rim() - 0.3),
        );
        let letters = Letters { report, corner, side, setup: self.setup };
        if self.is_key {
            letters.draw_key(&mut pen, self.cites_places());
        } else {
            letters.draw(&mut pen, |_| true);
        }
        pen.y += height + gap(&pen) + spare / 2.0;
        let mut pages = Vec::new();
        while !list.draw(&mut pen, report.words.is_right_to_left()) {
            pages.push(
                std::mem::replace(&mut pen, Pen::new(later(pages.len() + 1), self.setup)).page,
            );
        }
        if self.setup.is_picture {
            pen.page.height = pen.y + area.top;
        }
        pages.push(pen.page);
        Ok(pages)
    }

    fn listing(&self) -> Listing {
        self.setup.listing.unwrap_or(if self.sheet.report.words.has_clues() {
            Listing::Clues
        } else {
            Listing::Words
        })
    }

    fn cites_places(&self) -> bool {
        self.is_key
            && self.setup.keys <= 2
            && self.sheet.report.words.len() <= MOST_WORDS_WITH_PLACES
    }

    /// How many cells the frame and the rulers add to the grid's height.
    fn rim(&self) -> f32 {
        let stubs =
            if self.is_key && self.sheet.report.grid.rule == Rule::Wrap { 0.4 } else { 0.0 };
        stubs + if self.cites_places() { 1.3 } else { 0.6 }
    }

    /// A pen that has written all that stands above the grid.
    fn headed(&self, area: Area) -> Pen {
        let (Self { setup, sheet, .. }, phrases) = (self, self.setup.language.phrases());
        let mut pen = Pen::new(area, setup);
        pen.least = if self.is_key { pen.least.min(7.5) } else { pen.least };
        if !self.is_key && !setup.is_book && !setup.is_picture {
            pen.y += pen.size(12.0);
            pen.blank(phrases.name, 0.0, 0.6);
            pen.blank(phrases.date, 0.64, 1.0);
            pen.y += pen.size(14.0);
        }
        let title = sheet.report.title.unwrap_or(phrases.title);
        let title = match self.number {
            Some(number) if setup.is_book => format!("{number}. {title}"),
            Some(number) if !sheet.has_own_title => format!("{title} ({number})"),
            _ => title.into(),
        };
        pen.centred(&title, if self.is_key && !self.is_alone { 19.0 } else { 26.0 }, true);
        let message = setup.message.as_deref();
        if self.is_key {
            pen.centred(
                &message.map_or(phrases.answers.into(), |message| {
                    format!("{}: {message}", phrases.answers)
                }),
                13.0,
                false,
            );
        } else {
            pen.centred(
                &setup.instructions.clone().unwrap_or_else(|| {
                    phrases.instructions(
                        sheet.report.grid.rule,
                        sheet.directions,
                        sheet.report.words.is_right_to_left(),
                    )
                }),
                11.0,
                false,
            );
            if let Some(message) = message {
                let length =
                    text::letters(message).filter(|letter| text::has_letter(letter)).count();
                let sentence =
                    if setup.is_message_exact { phrases.exact_message } else { phrases.message };
                pen.centred(&format!("{sentence} ({length}):"), 11.0, false);
                pen.y += pen.size(16.0);
                pen.blank("", 0.08, 0.9);
                pen.y += 4.0;
            }
        }
        pen.y += gap(&pen) * 0.6;
        pen
    }

    fn entries(&self) -> (Vec<String>, Lead) {
        let (report, phrases) = (self.sheet.report, self.setup.language.phrases());
        let (words, has_clues) = (report.words, self.listing() == Listing::Clues);
        if self.is_key {
            let entries = report.findings().map(|(word, finding)| match finding.matches.first() {
                Some(place) if self.cites_places() => {
                    format!("{word}  {} {}", place.start(), place.direction().arrow())
                }
                Some(_) => word.into(),
                None => format!("{word}  ({})", phrases.not_found),
            });
            return (entries.collect(), if has_clues { Lead::Number } else { Lead::Nothing });
        }
        let clue = |(index, word): (usize, &str)| match words.clue(index) {
            Some(clue) => format!("{clue} ({})", lengths(word)),
            None => word.into(),
        };
        match self.listing() {
            Listing::Words => (words.iter().map(String::from).collect(), Lead::TickBox),
            Listing::Clues => (words.iter().enumerate().map(clue).collect(), Lead::Number),
            Listing::None => {
                (vec![format!("{}: {}", phrases.words_to_find, words.len())], Lead::Nothing)
            }
        }
    }

    /// The side of a cell, at most `most`, and the list, which share what the heading has left.
    fn plan(&self, pen: &Pen, most: f32) -> Result<(f32, Columns), PageError> {
        let (grid, (entries, lead)) = (self.sheet.report.grid, self.entries());
        let (rows, cols) =
            (grid.rows as f32 + self.rim(), grid.cols as f32 + 2.0 * self.rim() - 0.6);
        let room = pen.height_left() - gap(pen);
        let largest = (pen.area.width / cols).min(room / rows).min(most);
        let is_large = self.setup.is_large_print && !self.is_key;
        let least = if is_large {
            pen.least
        } else if self.is_alone {
            8.0
        } else {
            0.0
        };
        let sizes = LIST_SIZES.into_iter().filter(|&size| {
            size >= least && size <= (largest * 0.5).max(pen.size(13.0)).max(least)
        });
        let choices = sizes.map(|size| Columns::new(&entries, lead, size, pen.area.width));
        let mut choices: Vec<(f32, Columns)> =
            choices.map(|list| (largest.min((room - list.height) / rows), list)).collect();
        let balanced =
            choices.iter().position(|(side, list)| *side >= largest.min(list.size * 2.4) * 0.92);
        let name = || self.sheet.report.title.map_or("the puzzle".into(), text::excerpt);
        let smallest = choices.pop().ok_or_else(|| PageError::Crowded(name()))?;
        if is_large {
            let side = LARGE_PRINT_GRID / LETTER_PER_CELL;
            let fitting = [(room - smallest.1.height) / side, pen.area.width / side]
                .map(|cells| (cells - self.rim()).max(0.0) as usize);
            return if smallest.0 >= side {
                Ok(smallest)
            } else if !self.is_alone {
                Err(PageError::Crowded(name()))
            } else {
                Err(PageError::NoLargePrint(name(), fitting[0], fitting[1]))
            };
        }
        match balanced.filter(|&index| index < choices.len()) {
            Some(index) => Ok(choices.swap_remove(index)),
            None if smallest.0 >= largest * if self.is_alone { 0.6 } else { 0.4 }
                && largest > 0.0 =>
            {
                Ok(smallest)
            }
            None if self.is_alone && largest > 0.0 => {
                Ok((largest, Columns::new(&entries, lead, 10.0, pen.area.width)))
            }
            None => Err(PageError::Crowded(name())),
        }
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

fn gap(pen: &Pen) -> f32 {
    (pen.area.height / 40.0).min(18.0)
}
