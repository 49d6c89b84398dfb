//! Where everything goes on a puzzle's page and on its key.

use super::outline::{self, Point, Segment};
use super::{Outline, Page, Paper, Setup, Text};
use crate::puzzle::{Direction, Position, WordSearch};
use crate::render::Report;
use crate::text::{self, printable};

const MARGIN: f32 = 42.0;
const LARGEST_CELL: f32 = 44.0;
/// The list's type shrinks, down to the last of these, before the grid gives up much room.
const LIST_SIZES: [f32; 7] = [14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0];
const LEADING: f32 = 1.55;
/// A longer list on a key leaves out where each word starts, to stay on the page.
const MOST_WORDS_WITH_PLACES: usize = 60;
const GAP: f32 = 20.0;
pub const TINTS: [[u8; 3]; 7] = [
    [255, 190, 0],
    [0, 140, 255],
    [255, 70, 70],
    [0, 190, 90],
    [170, 90, 255],
    [255, 120, 0],
    [0, 200, 210],
];

/// What a puzzle's page tells the player.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub directions: &'a [Direction],
    pub message: Option<&'a str>,
}

/// The page to hand out, and more pages if the list is very long.
pub fn puzzle(report: Report, number: Option<usize>, sheet: Sheet, setup: Setup) -> Vec<Page> {
    let phrases = setup.language.phrases();
    let mut pen = Pen::new(setup);
    let split = MARGIN + pen.width() * 0.64;
    pen.y += 12.0;
    pen.blank(phrases.name, MARGIN, split - 16.0);
    pen.blank(phrases.date, split, MARGIN + pen.width());
    pen.y += 18.0;
    pen.centred(&title(report, number, setup), 26.0, true);
    pen.centred(&phrases.directions(sheet.directions), 11.0, false);
    if let Some(message) = sheet.message {
        let length = text::letters(message).filter(|letter| text::has_letter(letter)).count();
        pen.y += 20.0;
        pen.blank(&format!("{} ({length})", phrases.message), MARGIN, MARGIN + pen.width());
        pen.y += 4.0;
    }
    pen.body(report, &report.words.iter().map(String::from).collect::<Vec<_>>(), false);
    pen.finish()
}

/// The grid with a loop round each match.
pub fn key(
    report: Report,
    number: Option<usize>,
    message: Option<&str>,
    setup: Setup,
) -> Vec<Page> {
    let phrases = setup.language.phrases();
    let mut pen = Pen::new(setup);
    pen.centred(&title(report, number, setup), 26.0, true);
    pen.centred(
        &message
            .map_or(phrases.answers.into(), |message| format!("{}: {message}", phrases.answers)),
        14.0,
        false,
    );
    let entries = report.findings().map(|(word, finding)| match finding.matches.first() {
        Some(_) if report.words.len() > MOST_WORDS_WITH_PLACES => word.into(),
        Some(place) => format!("{word}  {} {}", place.start, place.direction.arrow()),
        None => format!("{word}  ({})", phrases.not_found),
    });
    pen.body(report, &entries.collect::<Vec<_>>(), true);
    pen.finish()
}

fn title(report: Report, number: Option<usize>, setup: Setup) -> String {
    let title = report.title.unwrap_or(setup.language.phrases().title);
    number.map_or(title.into(), |number| format!("{title} ({number})"))
}

/// A generous guess at the width of `text` in ems. An SVG's font is the viewer's, so no more is
/// known.
fn ems(text: &str) -> f32 {
    let letter = |letter: &str| match letter {
        _ if text::width(letter) > 1 => 1.05,
        " " | "i" | "j" | "l" | "I" | "." | "," | "'" | "f" | "t" | "r" => 0.36,
        "m" | "w" | "M" | "W" | "ж" | "ш" | "щ" | "ю" | "Ж" | "Ш" | "Щ" | "Ю" => 0.97,
        _ if letter.starts_with(char::is_lowercase) || letter.starts_with(char::is_numeric) => 0.63,
        _ => 0.75,
    };
    text::letters(text).map(letter).sum()
}

/// The word list's columns.
struct Columns {
    size: f32,
    count: usize,
    pitch: f32,
    height: f32,
}

/// Writes down the page, and starts another when it must.
struct Pen {
    setup: Setup,
    done: Vec<Page>,
    page: Page,
    y: f32,
}

fn blank_page(paper: Paper) -> Page {
    let (width, height) = match paper {
        Paper::A4 => (595.28, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    Page { width, height, outlines: Vec::new(), texts: Vec::new() }
}

impl Pen {
    fn new(setup: Setup) -> Self {
        Self { setup, done: Vec::new(), page: blank_page(setup.paper), y: MARGIN }
    }

    fn finish(mut self) -> Vec<Page> {
        self.done.push(self.page);
        self.done
    }

    fn width(&self) -> f32 {
        self.page.width - 2.0 * MARGIN
    }

    fn height_left(&self) -> f32 {
        self.page.height - MARGIN - self.y
    }

    fn stroke(&mut self, segments: Vec<Segment>, thickness: f32) {
        self.page.outlines.push(Outline { segments, thickness, tint: None });
    }

    fn write(&mut self, text: &str, (x, baseline): Point, size: f32, room: f32) -> &mut Text {
        let size = size.min(room / ems(text).max(1.0));
        let text = printable(text).into_owned();
        self.page.texts.push(Text {
            text,
            x,
            baseline,
            size,
            room,
            is_centred: false,
            is_bold: false,
        });
        let last = self.page.texts.len() - 1;
        &mut self.page.texts[last]
    }

    fn centred(&mut self, text: &str, size: f32, is_bold: bool) {
        self.y += size * 1.15;
        let room = self.width() * if is_bold { 0.9 } else { 1.0 };
        let text = self.write(text, (self.page.width / 2.0, self.y), size, room);
        (text.is_centred, text.is_bold) = (true, is_bold);
        self.y += size * 0.4;
    }

    /// A label and a line to write on.
    fn blank(&mut self, label: &str, left: f32, right: f32) {
        let label = format!("{label}:");
        let room = ems(&label) * 11.0;
        self.write(&label, (left, self.y), 11.0, room);
        self.stroke(outline::line((left + room + 4.0, self.y + 2.0), (right, self.y + 2.0)), 0.6);
    }

    /// The grid, as large as the list allows, and the list.
    fn body(&mut self, report: Report, entries: &[String], is_key: bool) {
        self.y += GAP * 0.7;
        let grid = report.grid;
        // The frame takes part of a cell each way.
        let (rows, cols) = (grid.rows as f32 + 0.6, grid.cols as f32 + 0.6);
        let room = self.height_left() - GAP;
        let largest = (self.width() / cols).min(room / rows).min(LARGEST_CELL);
        let choices = LIST_SIZES.map(|size| self.columns(entries, size, is_key));
        let cell_with = |list: &Columns| largest.min((room - list.height) / rows);
        let is_balanced = |list: &&Columns| cell_with(list) >= largest.min(list.size * 2.2) * 0.9;
        let smallest = choices.last().filter(|list| cell_with(list) >= largest * 0.7);
        let (cell, list) = match choices.iter().find(is_balanced).or(smallest) {
            Some(list) => (cell_with(list), list),
            None => (largest, &choices[LIST_SIZES.len() - 3]),
        };
        let corner = ((self.page.width - cell * grid.cols as f32) / 2.0, self.y + cell * 0.3);
        self.grid(grid, corner, cell);
        if is_key {
            self.loops(report, corner, cell);
        }
        self.y += cell * rows + GAP;
        self.list(entries, list, is_key);
    }

    fn grid(&mut self, grid: &WordSearch, (left, top): Point, cell: f32) {
        for at in grid.positions() {
            let Some(letter) = grid.letter(at) else { continue };
            let capital =
                grid.alphabet.rules().capital(letter).filter(|_| !self.setup.is_lowercase);
            let size = cell * 0.6;
            // Half the height of a capital, or a little over half that of an `x`.
            let drop = size * if self.setup.is_lowercase { 0.3 } else { 0.365 };
            let (x, y) = centre((left, top), cell, at);
            self.write(capital.as_deref().unwrap_or(letter), (x, y + drop), size, cell * 0.9)
                .is_centred = true;
        }
        if grid.positions().all(|at| grid.letter(at).is_some()) {
            let (right, bottom, rim) =
                (left + cell * grid.cols as f32, top + cell * grid.rows as f32, cell * 0.25);
            self.stroke(
                outline::rounded_box(
                    (left - rim, top - rim),
                    (right + rim, bottom + rim),
                    cell * 0.3,
                ),
                1.2,
            );
        }
    }

    /// The black outline carries the answer through a photocopier; the tint only helps on screen.
    fn loops(&mut self, report: Report, corner: Point, cell: f32) {
        for (index, finding) in report.solution.findings.iter().enumerate() {
            for place in &finding.matches {
                let segments = outline::capsule(
                    centre(corner, cell, place.start),
                    centre(corner, cell, place.end()),
                    cell * 0.39,
                );
                let tint = Some(TINTS[index % TINTS.len()]);
                self.page.outlines.push(Outline {
                    segments,
                    thickness: (cell * 0.04).min(1.2),
                    tint,
                });
            }
        }
    }

    fn columns(&self, entries: &[String], size: f32, is_key: bool) -> Columns {
        let widest = entries.iter().map(|entry| ems(entry)).fold(0.0, f32::max);
        let needed = (widest + if is_key { 1.2 } else { 2.4 }) * size;
        let most =
            ((self.width() / needed) as usize).clamp(1, if entries.len() > 40 { 8 } else { 5 });
        let rows = entries.len().div_ceil(most).max(1);
        let count = entries.len().div_ceil(rows).max(1);
        let pitch = (self.width() / count as f32).min(needed + 3.0 * size);
        Columns { size, count, pitch, height: rows as f32 * size * LEADING }
    }

    fn list(&mut self, mut entries: &[String], columns: &Columns, is_key: bool) {
        let Columns { size, count, pitch, .. } = *columns;
        let left = (self.page.width - pitch * count as f32) / 2.0 + size * 0.5;
        while !entries.is_empty() {
            let fitting = ((self.height_left() + 0.5) / (size * LEADING)).max(0.0) as usize;
            let rows = entries.len().div_ceil(count).min(fitting);
            let (here, later) = entries.split_at(entries.len().min(rows * count));
            for (index, entry) in here.iter().enumerate() {
                let (x, y) = (
                    left + (index / rows) as f32 * pitch,
                    self.y + ((index % rows) as f32 * LEADING + 1.0) * size,
                );
                let indent = if is_key { 0.0 } else { size * 1.3 };
                if !is_key {
                    self.stroke(
                        outline::rounded_box(
                            (x, y - size * 0.78),
                            (x + size * 0.8, y + size * 0.02),
                            size * 0.12,
                        ),
                        0.7,
                    );
                }
                self.write(entry, (x + indent, y), size, pitch - indent - size * 0.5);
            }
            entries = later;
            if !entries.is_empty() {
                self.done.push(std::mem::replace(&mut self.page, blank_page(self.setup.paper)));
                self.y = MARGIN;
            }
        }
    }
}

fn centre((left, top): Point, cell: f32, at: Position) -> Point {
    (left + (at.col as f32 + 0.5) * cell, top + (at.row as f32 + 0.5) * cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Marks;
    use crate::render::page::Language;
    use crate::search::{Finding, Solution};
    use crate::text::WordList;

    #[test]
    fn everything_stays_on_the_paper_and_no_word_is_lost() {
        for (rows, cols, count, length, pages) in [
            (3, 3, 1, 3, 1),
            (30, 30, 100, 11, 1),
            (60, 8, 12, 45, 1),
            (4, 90, 30, 90, 1),
            (50, 50, 900, 9, 5),
        ] {
            let grid = WordSearch::of(&vec!["w".repeat(cols); rows].join(" "));
            let words: WordList = (0..count).map(|n| format!("{n:a<length$}")).collect();
            let solution =
                Solution { findings: vec![Finding::default(); count], marks: Marks::new(&grid) };
            let report = Report {
                title: Some(&"Long ".repeat(30)),
                grid: &grid,
                words: &words,
                solution: &solution,
            };
            let setup = Setup { paper: Paper::Letter, language: Language::De, is_lowercase: false };
            let made = puzzle(
                report,
                None,
                Sheet { directions: &Direction::ALL, message: Some("a") },
                setup,
            );
            assert_eq!(made.len(), pages, "{count} words");
            let texts: Vec<&Text> = made.iter().flat_map(|page| &page.texts).collect();
            assert_eq!(texts.iter().filter(|text| text.text.ends_with('a')).count(), count);
            for text in texts {
                let right =
                    text.x + ems(&text.text) * text.size / if text.is_centred { 2.0 } else { 1.0 };
                assert!(
                    right <= 612.0 - MARGIN + 1.0 && text.baseline <= 792.0 - MARGIN,
                    "{text:?}"
                );
            }
        }
    }
}
