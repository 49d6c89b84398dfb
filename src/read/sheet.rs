//! What every source gives: the lines that a person sees, what kind each is, and where it came
//! from.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::fate::{Fate, Why};
use super::line::{self, CELL_BREAK};
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::{Coding, WordSearch};

/// A place in a file, as its owner would look for it. Numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Line(usize),
    Paragraph(usize),
    TableRow {
        table: usize,
        row: usize,
    },
    /// `tab` is `None` in a workbook that shows only one.
    Cell {
        tab: Option<Arc<str>>,
        row: usize,
        col: usize,
    },
    Slide(usize),
    Page(usize),
    Key(Arc<str>),
    Picture,
    Argument(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Typed text, in which anything may be a separator or markup.
    Text,
    /// A document's title, or a heading of its top level.
    Title,
    Heading,
    /// Rows of one table. A tab, and nothing else, ends a cell.
    Table,
    /// A row that the source knows to be a header.
    Header,
    Placed(Frame),
}

/// Where a line stands on its page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub left: f32,
    pub right: f32,
    pub middle: f32,
    /// About the height of a capital.
    pub size: f32,
    pub clarity: Clarity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clarity {
    #[default]
    Unclear,
    /// Some letters are unclear, but together they fit a run of the grid.
    Laid,
    /// Every letter was read clearly from pixels.
    Clear,
    /// The file holds the text itself.
    Exact,
}

/// Lines of one kind that follow each other in the file.
#[derive(Debug)]
struct Part {
    start: usize,
    origin: Origin,
    kind: Kind,
}

/// Text whose fate its source knows, such as a hidden element or a JSON key's value.
#[derive(Debug)]
pub struct Known {
    /// The line that it comes before.
    pub before: usize,
    pub origin: Origin,
    pub fate: Fate,
    /// Empty for the rows of [`Sheet::grid`].
    pub text: String,
}

/// Rows of a huge grid that have been counted and dropped.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// The line that they came before.
    pub before: usize,
    pub rows: usize,
    pub cols: usize,
}

/// How many rows were dropped from among `lines`.
pub fn dropped_among(gaps: &[Gap], lines: Range<usize>) -> usize {
    let is_among = |gap: &&Gap| lines.start < gap.before && gap.before < lines.end;
    gaps.iter().filter(is_among).map(|gap| gap.rows).sum()
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub lines: Vec<String>,
    /// Of each line, found while it was still in the processor's cache.
    pub codings: Vec<Coding>,
    pub known: Vec<Known>,
    /// From a source that knows its cells.
    pub grid: Option<WordSearch>,
    /// The files of the pictures that a document shows.
    pub pictures: Vec<Vec<u8>>,
    pub gaps: Vec<Gap>,
    /// From the grid's first row to its last, once it has been found.
    pub grid_lines: Range<usize>,
    parts: Vec<Part>,
    /// The lines that have been moved out, to be the rows of a huge grid.
    moved: Range<usize>,
}

impl Sheet {
    /// The lines pushed from now on are of this kind, and count on from `origin`. Before the first
    /// call they are the text of a file, from line 1.
    pub fn begin(&mut self, origin: Origin, kind: Kind) {
        self.parts.pop_if(|last| last.start == self.lines.len());
        self.parts.push(Part {
            start: self.lines.len(),
            origin,
            kind,
        });
    }

    /// Text as it would be pasted from a mail, a chat or a web page.
    pub fn pasted(text: &str) -> Result<Self, OutOfMemory> {
        let mut sheet = Self::default();
        text.lines()
            .try_for_each(|line| sheet.push(memory::copy(line)?))?;
        Ok(sheet)
    }

    /// A line that may have been pasted, without the marks that came with it.
    #[inline]
    pub fn push(&mut self, mut text: String) -> Result<(), OutOfMemory> {
        let mut coding = Coding::of(&text);
        if coding == Coding::Other && !line::is_unbroken(&text) {
            line::tidy(&mut text, true)?;
            self.leave_out_preamble(&mut text);
            coding = Coding::of(&text);
        }
        memory::push(&mut self.codings, coding)?;
        memory::push(&mut self.lines, text)
    }

    /// A line that is what it says. Only what cannot be seen is evened out.
    pub fn push_as_written(&mut self, mut text: String) -> Result<(), OutOfMemory> {
        line::tidy(&mut text, false)?;
        memory::push(&mut self.codings, Coding::of(&text))?;
        memory::push(&mut self.lines, text)
    }

    fn leave_out_preamble(&mut self, text: &mut String) {
        let index = self.lines.len();
        // A quoted chat has two, and nothing real has more.
        for _ in 0..3 {
            let preamble = line::preamble(text).filter(|_| self.is_plain_text(index));
            let Some((length, why)) = preamble else { break };
            let preamble: String = text.drain(..length).collect();
            self.leave_out(self.origin(index), why, &preamble);
        }
    }

    /// A row of a [`Kind::Table`]. A cell may hold line breaks.
    pub fn push_row<S: AsRef<str>>(&mut self, cells: &[S]) -> Result<(), OutOfMemory> {
        let mut row = String::new();
        row.try_reserve(cells.iter().map(|cell| cell.as_ref().len() + 1).sum())?;
        for (index, cell) in cells.iter().enumerate() {
            row.extend((index > 0).then_some('\t'));
            row.extend(cell.as_ref().trim().chars().map(|c| match c {
                '\n' => CELL_BREAK,
                '\t' | '\r' => ' ',
                _ => c,
            }));
        }
        self.push_as_written(row)
    }

    pub fn know(&mut self, origin: Origin, fate: Fate, text: &str) {
        self.known.push(Known {
            before: self.lines.len(),
            origin,
            fate,
            text: text.into(),
        });
    }

    /// Keeps text out of the lines, but in the account.
    pub fn leave_out(&mut self, origin: Origin, why: Why, text: &str) {
        if crate::text::has_letter(text) {
            self.know(origin, Fate::LeftOut(why), text.trim());
        }
    }

    pub fn set_grid(&mut self, origin: Origin, grid: WordSearch) {
        self.know(origin, Fate::Row, "");
        self.grid = Some(grid);
    }

    pub fn len(&self) -> usize {
        self.lines.len() + self.moved.len()
    }

    /// Takes lines away without a copy. The others keep their indices in [`Self::text`].
    pub fn take(&mut self, lines: Range<usize>) -> Vec<String> {
        let after = self.lines.split_off(lines.end);
        let before = self.lines.drain(..lines.start).chain(after).collect();
        self.moved = lines;
        std::mem::replace(&mut self.lines, before)
    }

    /// Leaves a gap. The lines after it move up, but keep their origins.
    pub fn drop_rows(&mut self, lines: Range<usize>, cols: usize) {
        self.lines.drain(lines.clone());
        self.codings.drain(lines.clone());
        let (before, rows) = (lines.start, lines.len());
        match self.gaps.last_mut() {
            Some(gap) if gap.before == before => gap.rows += rows,
            _ => self.gaps.push(Gap { before, rows, cols }),
        }
    }

    #[inline]
    pub fn text(&self, index: usize) -> &str {
        match index {
            _ if index < self.moved.start => &self.lines[index],
            _ if index < self.moved.end => "",
            _ => &self.lines[index - self.moved.len()],
        }
    }

    fn part(&self, index: usize) -> Option<&Part> {
        self.parts[..self.parts.partition_point(|part| part.start <= index)].last()
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.part(index).map_or(Kind::Text, |part| part.kind)
    }

    pub fn is_plain_text(&self, index: usize) -> bool {
        self.kind(index) == Kind::Text
    }

    pub fn origin(&self, index: usize) -> Origin {
        let Some(part) = self.part(index) else {
            return Origin::Line(index + 1 + dropped_among(&self.gaps, 0..index + 1));
        };
        let mut origin = part.origin.clone();
        match &mut origin {
            Origin::Line(row)
            | Origin::Paragraph(row)
            | Origin::Argument(row)
            | Origin::TableRow { row, .. }
            | Origin::Cell { row, .. } => *row += index - part.start,
            Origin::Slide(_) | Origin::Page(_) | Origin::Key(_) | Origin::Picture => {}
        }
        origin
    }

    /// The same, but in a spreadsheet the very cell that holds this byte of the line.
    pub fn origin_at(&self, index: usize, byte: usize) -> Origin {
        let mut origin = self.origin(index);
        if let Origin::Cell { col, .. } = &mut origin {
            *col += self
                .text(index)
                .bytes()
                .take(byte)
                .filter(|&byte| byte == b'\t')
                .count();
        }
        origin
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Paragraph(number) => write!(f, "paragraph {number}"),
            Self::TableRow { table, row } => write!(f, "table {table}, row {row}"),
            Self::Cell {
                tab: None,
                row,
                col,
            } => write!(f, "cell {}{row}", column_name(*col)),
            Self::Cell {
                tab: Some(tab),
                row,
                col,
            } => {
                write!(
                    f,
                    "cell {}!{}{row}",
                    crate::text::printable(tab),
                    column_name(*col)
                )
            }
            Self::Slide(number) => write!(f, "slide {number}"),
            Self::Page(number) => write!(f, "page {number}"),
            Self::Key(key) => write!(f, "key {}", crate::text::excerpt(key)),
            Self::Picture => f.write_str("picture"),
            Self::Argument(number) => write!(f, "argument {number}"),
        }
    }
}

/// `A` for 1, `AA` for 27.
fn column_name(col: usize) -> String {
    let Some(index) = col.checked_sub(1) else {
        return String::new();
    };
    format!(
        "{}{}",
        column_name(index / 26),
        char::from(b'A' + (index % 26) as u8)
    )
}

/// Down each column of lines, from the left.
pub fn by_columns<T>(mut lines: Vec<T>, frame: impl Fn(&T) -> Frame) -> impl Iterator<Item = T> {
    lines.sort_by(|a, b| frame(a).left.total_cmp(&frame(b).left));
    let (mut column, mut reach, mut numbered) = (0, f32::MIN, Vec::new());
    for line in lines {
        let Frame {
            left,
            right,
            middle,
            ..
        } = frame(&line);
        (column, reach) = (
            column + usize::from(left > reach),
            reach.max((left + right) / 2.0),
        );
        numbered.push((column, middle, line));
    }
    numbered.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    numbered.into_iter().map(|(.., line)| line)
}

#[cfg(test)]
impl Sheet {
    pub fn of(text: &str) -> Self {
        let mut sheet = Self::default();
        text.split('\n')
            .for_each(|line| sheet.push(line.into()).unwrap());
        sheet
    }
}

#[cfg(test)]
mod tests {
    use super::Sheet;

    #[test]
    fn invisible_differences_go() {
        let sheet = Sheet::of("sep=;\n```text\n<b>a</b>\u{A0}b\u{200B} \n \t\nc\t\x1b\t\n<cat>");
        assert_eq!(sheet.lines, ["", "", "a b", "", "c\t\u{FFFD}\t", "<cat>"]);
    }

    #[test]
    fn what_a_mail_or_a_chat_puts_first_goes() {
        let sheet = Sheet::of(
            "> >   a b\n[10:32, 12/03/2024] Jo Lee: cat\n12/03/24, 9:05 PM - Jo: dog: perro\n\
             [10:32] <jo> hen\n10:30 half past ten",
        );
        assert_eq!(
            sheet.lines,
            ["  a b", "cat", "dog: perro", "hen", "10:30 half past ten"]
        );
    }
}
