//! A block is a stretch of lines that may be the grid: neighbours that share a reading.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::row::{self, Form, Row, SAMPLE, Style};
use super::survey::Survey;
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::GridBuilder;
use crate::text;

/// A block of this many rows is no accident, and the rest of it holds no surprise.
const LARGE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each line is a row of the form's width.
    Rectangle,
    /// Each line is a row, and each cell stands where it is written.
    Shape,
    /// The cells run on, wherever the lines break, and this many make a row.
    Folded(usize),
}

#[derive(Clone, Debug)]
pub struct Block {
    /// From the first row to the last.
    pub lines: Range<usize>,
    /// From one row to the next: more than 1 if blank lines or borders come between.
    pub step: usize,
    /// Whether every one of the lines is a row.
    pub is_dense: bool,
    pub form: Form,
    pub layout: Layout,
    /// Where its first row starts. It settles which part of a line is the row.
    pub start: usize,
}

impl Block {
    /// The longest block that starts with `row` at line `first`.
    pub fn grow(survey: &Survey, first: usize, row: &Row, layout: Layout) -> Self {
        let mut block = Self {
            lines: first..first + 1,
            step: 1,
            form: row.form,
            layout,
            start: row.start,
            is_dense: true,
        };
        let is_table = survey.line(first).text.contains('|');
        while block.lines.len() > 1 || block.takes(survey, first) {
            let mut next = block.lines.end
                + usize::from(
                    is_table
                        && survey.is_border(block.lines.end)
                        && survey.line(block.lines.end + 1).text.contains('|'),
                );
            let blanks = (next..).take(4).take_while(|&index| survey.is_blank(index)).count();
            next += blanks;
            let is_in_step = block.lines.len() == 1 || block.step == blanks + 1;
            if !is_in_step || !block.takes(survey, next) {
                break;
            }
            block.is_dense &= next == block.lines.end;
            let alike = if blanks == 0 { survey.alike_after(next) } else { 0 };
            (block.lines.end, block.step) = (next + 1 + alike, blanks + 1);
        }
        block
    }

    /// A line of holes alone is a rule, unless it is dots or the rows nearby have that filler too.
    pub fn takes(&self, survey: &Survey, index: usize) -> bool {
        let Some(row) = self.row(survey, index) else { return false };
        let cells = &survey.lines[index][row.span.clone()];
        let is_used = |filler: char| {
            let mut nearby = index.saturating_sub(SAMPLE)..index + SAMPLE;
            nearby.any(|other| {
                let cells =
                    self.row(survey, other).map(|row| &survey.lines[other][row.span.clone()]);
                cells.is_some_and(|cells| cells.contains(filler) && text::has_letter(cells))
            })
        };
        text::has_letter(cells)
            || self.layout != Layout::Shape
                && cells.starts_with(|c| c == '.' || !survey.is_border(index) && is_used(c))
    }

    /// The reading of a line that fits this block.
    pub fn row<'a>(&self, survey: &'a Survey, index: usize) -> Option<&'a Row> {
        let rows = self.in_style(survey, index);
        match self.layout {
            Layout::Rectangle => rows
                .filter(|row| row.form.width == self.form.width)
                .min_by_key(|row| (row.has_pairs, row.start.abs_diff(self.start))),
            // The gaps of a packed shape can make a row look spaced.
            _ => rows
                .chain(survey.readings(index).iter().filter(|row| {
                    (self.form.style, row.form.style) == (Style::Packed, Style::Spaced)
                        && row.form.is_labelled == self.form.is_labelled
                }))
                .find(|row| row.is_whole || self.form.style != Style::Packed),
        }
    }

    pub fn in_style<'a>(
        &self,
        survey: &'a Survey,
        index: usize,
    ) -> impl Iterator<Item = &'a Row> + use<'a> {
        let Form { style, is_labelled, .. } = self.form;
        survey
            .readings(index)
            .iter()
            .filter(move |row| row.form.style == style && row.form.is_labelled == is_labelled)
    }

    /// Each row, and the index of its line.
    pub fn rows<'a>(
        &self,
        survey: &'a Survey,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a Row)> + Clone {
        let lines = self.lines.clone().filter(|&index| !survey.is_border(index));
        lines.filter_map(|index| Some((index, self.row(survey, index)?)))
    }

    /// The text of the first rows' cells.
    pub fn sample<'a>(&self, survey: &'a Survey) -> impl Iterator<Item = &'a str> + Clone {
        let cells = self.rows(survey).map(|(index, row)| &survey.lines[index][row.span.clone()]);
        cells.take(SAMPLE).map(|cells| &cells[..cells.floor_char_boundary(4 * SAMPLE)])
    }

    pub fn height(&self, survey: &Survey) -> usize {
        if self.is_dense { self.lines.len() } else { self.rows(survey).count() }
    }

    pub fn area(&self, survey: &Survey) -> usize {
        match self.layout {
            Layout::Rectangle => self.height(survey) * self.form.width,
            _ => self.rows(survey).map(|(_, row)| row.form.width).sum(),
        }
    }

    /// About how many of its cells are letters. It is 0 if over a third are other symbols.
    pub fn letters(&self, survey: &Survey) -> usize {
        let cells = self.sample(survey).flat_map(text::letters);
        let cells = cells.filter(|cell| !row::is_separator(cell.as_bytes()[0]));
        let (mut all, mut letters, mut symbols) = (0, 0, 0);
        for cell in cells {
            all += 1;
            letters += usize::from(text::has_letter(cell));
            symbols += usize::from(!text::has_letter(cell) && !GridBuilder::is_hole(cell));
        }
        if symbols * 3 > all { 0 } else { self.area(survey) * letters / all.max(1) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.lines.start < other.lines.end && other.lines.start < self.lines.end
    }

    /// The same window on other lines.
    pub fn on(&self, lines: Range<usize>) -> Self {
        Self { lines, ..self.clone() }
    }

    /// Whether its rows are numbered from 0 or 1. Numbers before digits, and letters before
    /// anything, may be cells: they are labels only under a ruler.
    fn has_true_labels(&self, survey: &Survey) -> bool {
        let label = |(index, _): (usize, &Row)| {
            let line = &survey.lines[index];
            row::fields(line).next().map_or("", |field| &line[field.span])
        };
        let mut labels = self.rows(survey).map(label).peekable();
        let is_lettered = labels.peek().is_some_and(|label| label.starts_with(char::is_alphabetic));
        let above = (0..self.lines.start)
            .rev()
            .take(3)
            .map(|index| survey.line(index))
            .find(|line| !line.is_gap());
        let above = above.map(|line| line.text).unwrap_or_default();
        let has_ruler = row::is_ruler(above);
        // The series may have begun above a damaged row.
        let before =
            row::fields(above).next().and_then(|label| row::label_value(&above[label.span]));
        let first = labels.peek().and_then(|label| row::label_value(label));
        let first = first.filter(|&first| first <= 1 || before == Some(first - 1));
        let has_letters = self
            .sample(survey)
            .any(|cells| cells.contains(char::is_alphabetic) || !cells.is_ascii());
        first.is_some_and(|first| {
            labels.zip(first..).all(|(label, n)| row::label_value(label) == Some(n))
        }) && (has_ruler || has_letters && !is_lettered)
    }

    /// Whether its rows stand as a shape's do, and not as those of an indented or damaged rectangle.
    pub fn is_shaped(&self, survey: &Survey) -> bool {
        let rows: Vec<(usize, &Row)> = self.rows(survey).take(LARGE).collect();
        let margin = rows.iter().map(|(_, row)| row.start).min().unwrap_or(0);
        let (flush, indented): (Vec<&Row>, Vec<&Row>) =
            rows.iter().map(|row| row.1).partition(|row| row.start == margin);
        let has_one_width =
            |rows: &[&Row]| rows.iter().all(|row| row.form.width == rows[0].form.width);
        if let Style::Delimited(byte) = self.form.style {
            let fields = |&(index, _): &(usize, &Row)| row::count(byte, &survey.lines[index]);
            let is_table = || rows.iter().all(|row| fields(row) == fields(&rows[0]));
            let is_rectangle = indented.is_empty() && has_one_width(&flush);
            return !is_rectangle && (indented.len() >= 2 || is_table());
        }
        let is_one_indent = indented.iter().all(|row| row.start == indented[0].start)
            && rows
                .chunk_by(|a, b| a.1.start == b.1.start)
                .filter(|run| run[0].1.start > margin)
                .count()
                == 1;
        let is_like_a_t = flush.len() >= 2 && has_one_width(&flush) && !self.form.is_labelled;
        let pitch = row::pitch(
            rows.iter()
                .filter(|_| indented.len() >= 2)
                .map(|&(index, row)| (survey.lines[index].as_str(), row)),
            self.form.style,
        );
        let is_in_style =
            |row: &&(usize, &Row)| row.1.form.style == self.form.style && row.1.form.width > 1;
        let is_beside_words = |&(index, row): &(usize, &Row)| {
            !row.form.is_labelled && text::has_letter(&survey.lines[index][..row.span.start])
        };
        let area =
            |rows: &[(usize, &Row)]| rows.iter().map(|(_, row)| row.form.width).sum::<usize>();
        let mut rectangles = rows.chunk_by(|(_, a), (_, b)| (a.start, a.form) == (b.start, b.form));
        let is_mostly_indented_rectangle = rectangles.any(|run| {
            run[0].1.start > margin
                && area(run) * 2 > area(&rows)
                && indented.iter().all(|row| row.start <= run[0].1.start)
        });
        indented.len() >= 2
            && !is_mostly_indented_rectangle
            && (!is_one_indent || is_like_a_t)
            && rows.iter().filter(is_in_style).count() * 2 > rows.len()
            && !rows.iter().any(is_beside_words)
            && (self.form.style == Style::Packed
                || indented.iter().all(|row| (row.start - margin) % pitch == 0))
    }

    /// One line, or one letter a line, that holds a square of nine letters or more.
    fn folded_square(self, survey: &Survey) -> Option<Self> {
        let (line, side) = (survey.line(self.lines.start), self.area(survey).isqrt());
        let is_whole_rows = |piece: &str| text::letter_count(piece).is_multiple_of(side);
        let is_prose = || {
            line.is_capitalised()
                || self.form.style == Style::Packed
                    && self.form.width > 1
                    && !survey.lines[self.lines.start].split_whitespace().all(is_whole_rows)
        };
        let is_square = side >= 3
            && side * side == self.area(survey)
            && self.rows(survey).all(|(_, row)| row.is_whole);
        (self.layout == Layout::Rectangle && is_square && !is_prose())
            .then_some(Self { layout: Layout::Folded(side), ..self })
    }

    /// Whether the lines can be taken at their word.
    pub fn is_sound(&self, survey: &Survey) -> bool {
        (!self.form.is_labelled || self.has_true_labels(survey))
            && (self.layout != Layout::Shape || self.is_shaped(survey))
    }
}

/// Every block of two rows or more, and every line or column of letters that folds into a square.
pub fn candidates(survey: &Survey) -> Result<Vec<Block>, OutOfMemory> {
    let mut blocks = Vec::new();
    // Where the last block of each form ended. Its last row may also be the first of the next.
    let mut taken = FxHashMap::<Form, usize>::default();
    let mut index = 0;
    while index < survey.lines.len() {
        let mut next = index + 1;
        for row in survey.readings(index) {
            for (layout, form) in
                [(Layout::Shape, Form { width: 0, ..row.form }), (Layout::Rectangle, row.form)]
            {
                if taken.get(&form).is_some_and(|&end| index + 1 < end) {
                    continue;
                }
                let block = Block::grow(survey, index, row, layout);
                if !block.takes(survey, index) {
                    continue;
                }
                taken.insert(form, block.lines.end);
                if layout == Layout::Rectangle && block.lines.len() > LARGE {
                    next = next.max(block.lines.end - 1);
                }
                let is_flat =
                    block.lines.len() == 1 || layout == Layout::Rectangle && form.width == 1;
                let block = if is_flat { block.folded_square(survey) } else { Some(block) };
                if let Some(block) = block {
                    memory::push(&mut blocks, block)?;
                }
            }
        }
        index = next;
    }
    Ok(blocks)
}
