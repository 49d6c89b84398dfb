//! Sheets to edit in a word processor: real text, each grid as a table of square cells, and the
//! keys on pages of their own. The word processor breaks the lines, so heights here are only
//! guesses.

mod markup;
mod package;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::page::{self, GridLines, Setup, Worksheet};
use super::palette;
use crate::game::Colouring;
use crate::puzzle::{Direction, Listing, Position};
use crate::text;
use markup::{Paragraph, Style, Table};

/// Word's limit on a table.
const MOST_COLUMNS: usize = 63;
/// A cell is some hundreds of bytes of markup.
const MOST_CELLS: usize = 100_000;
const TWIPS_PER_POINT: f32 = 20.0;
// These are in twips.
const MARGIN: usize = 840;
const LARGEST_CELL: usize = 800;
/// What the name, the title and the gaps take, a line of text, and a letter of it.
const HEADING_HEIGHT: usize = 2000;
const LINE_HEIGHT: usize = 350;
const LETTER_WIDTH: usize = 135;
const MOST_LIST_COLUMNS: usize = 4;

pub fn docx(sheets: &[Worksheet], setup: &Setup) -> Result<Vec<u8>> {
    let grids = sheets.iter().map(|sheet| sheet.report.grid);
    ensure!(
        grids.clone().all(|grid| grid.cols <= MOST_COLUMNS),
        "a table in a DOCX has at most {MOST_COLUMNS} columns; try a smaller grid, or a PDF"
    );
    ensure!(
        grids.map(|grid| grid.area()).sum::<usize>() <= MOST_CELLS,
        "that is over the limit of {MOST_CELLS} cells in one DOCX; make fewer puzzles at a time"
    );
    let twips = |points: f32| (points * TWIPS_PER_POINT).round() as usize;
    let (width, height) = (twips(setup.paper.0), twips(setup.paper.1));
    let room = (width - 2 * MARGIN, height - 2 * MARGIN);
    let mut body = String::new();
    for (is_key, count) in [(false, setup.per_page), (true, setup.keys)] {
        for sheet in sheets.iter().filter(|_| count > 0) {
            body += &DocumentPage {
                sheet,
                setup,
                is_key,
                room,
            }
            .xml(!body.is_empty());
        }
    }
    let turned = if width > height {
        " w:orient=\"landscape\""
    } else {
        ""
    };
    package::pack(&format!(
        "{body}<w:sectPr><w:pgSz w:w=\"{width}\" w:h=\"{height}\"{turned}/>\
         <w:pgMar w:top=\"{MARGIN}\" w:right=\"{MARGIN}\" w:bottom=\"{MARGIN}\" w:left=\"{MARGIN}\" \
         w:header=\"0\" w:footer=\"0\" w:gutter=\"0\"/></w:sectPr>"
    ))
}

/// A puzzle or its key.
struct DocumentPage<'a> {
    sheet: &'a Worksheet<'a>,
    setup: &'a Setup,
    is_key: bool,
    /// The width and height between the margins.
    room: (usize, usize),
}

/// Some markup, and about how many lines it takes.
#[derive(Default)]
struct Stretch {
    xml: String,
    lines: usize,
}

impl DocumentPage<'_> {
    fn xml(&self, starts_a_page: bool) -> String {
        let (sheet, phrases) = (self.sheet, self.sheet.phrases());
        let name = sheet.name(self.setup, self.is_key);
        let title = Paragraph::new(Style::Title, &name);
        let heading = if self.is_key {
            Paragraph {
                starts_a_page,
                ..title
            }
            .xml()
        } else {
            let mark = sheet.level_mark(self.setup).unwrap_or_default();
            let blank = |share: usize| "_".repeat(self.room.0 / LETTER_WIDTH / share);
            let line = format!(
                "{}: {}   {}: {}  {mark}",
                phrases.name,
                blank(3),
                phrases.date,
                blank(6)
            );
            Paragraph {
                starts_a_page,
                ..Paragraph::new(Style::Normal, &line)
            }
            .xml()
                + &title.xml()
        };
        let (above, below) = (self.remarks(), self.lists());
        let grid = self.grid(above.lines + below.lines);
        format!("{heading}{}{grid}{}{}", above.xml, gap(), below.xml)
    }

    fn add_text(&self, to: &mut Stretch, style: Style, text: &str) {
        to.xml += &Paragraph::new(style, text).xml();
        to.lines += (text::width(text) * LETTER_WIDTH).div_ceil(self.room.0);
    }

    /// What stands between the title and the grid.
    fn remarks(&self) -> Stretch {
        let (sheet, mut remarks) = (self.sheet, Stretch::default());
        if self.is_key {
            self.add_text(&mut remarks, Style::Remark, &sheet.key_line());
            return remarks;
        }
        self.add_text(&mut remarks, Style::Remark, &sheet.instructions());
        if let Some(line) = sheet.message_line() {
            let word = |letters: usize| vec!["__"; letters].join("\u{A0}");
            let mut blanks: Vec<String> = sheet.message_blanks().into_iter().map(word).collect();
            if sheet.report.words.is_right_to_left() {
                blanks.reverse();
            }
            self.add_text(
                &mut remarks,
                Style::Remark,
                &format!("{line}: {}", blanks.join("     ")),
            );
        }
        remarks
    }

    /// What stands under the grid.
    fn lists(&self) -> Stretch {
        let (sheet, mut lists) = (self.sheet, Stretch::default());
        let (words, listing) = (sheet.report.words, sheet.listing());
        let to_tick = |word: &str| format!("☐ {word}");
        match listing {
            _ if self.is_key => self.add_columns(&mut lists, self.answers()),
            Listing::Words => self.add_columns(&mut lists, words.iter().map(to_tick).collect()),
            Listing::None => self.add_text(&mut lists, Style::Remark, &sheet.count_line()),
            Listing::Clues | Listing::Both | Listing::Scrambled => {
                self.add_columns(&mut lists, sheet.bank().into_iter().map(to_tick).collect());
                for (index, word) in words.iter().enumerate() {
                    let blank = "_".repeat(2 * text::letter_count(word).clamp(5, 12));
                    let line = match sheet.question(index) {
                        Some(question) => format!("{}. {question}  {blank}", index + 1),
                        None => format!("{}. {word}", index + 1),
                    };
                    self.add_text(&mut lists, Style::Entry, &line);
                }
            }
        }
        if let Some(note) = sheet.handout.note.as_deref().filter(|_| !self.is_key) {
            self.add_text(&mut lists, Style::Remark, note);
        }
        lists
    }

    fn answers(&self) -> Vec<String> {
        let answer = |(word, number): (&str, usize)| match self.sheet.listing().asks() {
            true => format!("{number}. {word}"),
            false => word.into(),
        };
        self.sheet
            .report
            .words
            .iter()
            .zip(1..)
            .map(answer)
            .collect()
    }

    /// A table that is filled row by row, so that a word can be added at its end.
    fn add_columns(&self, to: &mut Stretch, mut entries: Vec<String>) {
        let Some(widest) = entries.iter().map(|entry| text::width(entry)).max() else {
            return;
        };
        let columns = (self.room.0 / ((widest + 2) * LETTER_WIDTH)).clamp(1, MOST_LIST_COLUMNS);
        let table = Table {
            columns,
            column_width: self.room.0 / columns,
            row_height: None,
            is_right_to_left: self.sheet.report.words.is_right_to_left(),
        };
        entries.resize(entries.len().next_multiple_of(columns), String::new());
        let cell = |entry: &String| table.cell("", &Paragraph::new(Style::Entry, entry).xml());
        to.xml += &table.xml(&entries.iter().map(cell).collect::<Vec<_>>());
        to.xml += &gap();
        to.lines += entries.len() / columns + 1;
    }

    /// As large as leaves room for so many `lines` of text, unless that is under half of the page.
    fn grid(&self, lines: usize) -> String {
        let grid = self.sheet.report.grid;
        let height = self
            .room
            .1
            .saturating_sub(HEADING_HEIGHT + lines * LINE_HEIGHT)
            .max(self.room.1 / 2);
        let side = (self.room.0 / grid.cols)
            .min(height / grid.rows)
            .min(LARGEST_CELL);
        let table = Table {
            columns: grid.cols,
            column_width: side,
            row_height: Some(side),
            is_right_to_left: false,
        };
        let lines = self.setup.lines.unwrap_or_else(|| GridLines::usual(grid));
        let (shades, message) = (self.shades(), self.sheet.message_cells());
        let is_on_the_key = self.sheet.cells_on_the_key(self.setup);
        // In half points, for a letter that takes three fifths of its cell.
        let size = format!(
            "<w:sz w:val=\"{0}\"/><w:szCs w:val=\"{0}\"/>",
            (side * 3 / 50).max(2)
        );
        let bold = format!("<w:b/><w:bCs/>{size}");
        let cell = |at: Position| {
            let letter = grid
                .letter(at)
                .filter(|_| !self.is_key || is_on_the_key(at));
            let letter = letter
                .map(|letter| page::printed(grid, letter, self.setup))
                .unwrap_or_default();
            let run = if !self.is_key || message.contains(&at) {
                &bold
            } else {
                &size
            };
            let shade = shades.get(&at).map_or("", String::as_str);
            let properties = format!(
                "{}{shade}<w:vAlign w:val=\"center\"/>",
                self.borders(lines, at)
            );
            table.cell(
                &properties,
                &Paragraph {
                    run,
                    ..Paragraph::new(Style::Letter, &letter)
                }
                .xml(),
            )
        };
        table.xml(&grid.positions().map(cell).collect::<Vec<_>>())
    }

    fn borders(&self, lines: GridLines, at: Position) -> String {
        let sides = [
            ("top", Direction::N),
            ("left", Direction::W),
            ("bottom", Direction::S),
            ("right", Direction::E),
        ];
        let drawn = sides
            .into_iter()
            .filter(|&(_, side)| lines.borders(self.sheet.report.grid, at, side));
        let drawn: String = drawn
            .map(|(name, _)| format!("<w:{name} w:val=\"single\" w:sz=\"8\" w:color=\"000000\"/>"))
            .collect();
        if drawn.is_empty() {
            drawn
        } else {
            format!("<w:tcBorders>{drawn}</w:tcBorders>")
        }
    }

    /// On a key, the shading of each cell that is in a word.
    fn shades(&self) -> FxHashMap<Position, String> {
        let findings = self
            .sheet
            .report
            .solution
            .findings
            .iter()
            .filter(|_| self.is_key);
        let (mut shades, mut colouring) = (FxHashMap::default(), Colouring::default());
        for (index, finding) in findings.enumerate() {
            let colour = colouring.choose(index, &finding.matches);
            let tint = palette::TINTS[colour % palette::TINTS.len()];
            // There are more colours than tints, so the rest are paler.
            let fifths = if colour < palette::TINTS.len() { 2 } else { 1 };
            let [red, green, blue] = tint.map(|part| 255 - (255 - part) / 5 * fifths);
            let shade = format!(
                "<w:shd w:val=\"clear\" w:color=\"auto\" w:fill=\"{red:02X}{green:02X}{blue:02X}\"/>"
            );
            let cells = finding.matches.iter().flat_map(|path| path.cells());
            shades.extend(cells.map(|at| (at, shade.clone())));
        }
        shades
    }
}

/// It also keeps two tables from becoming one.
fn gap() -> String {
    Paragraph::new(Style::Normal, "").xml()
}
