//! Finds a table of words and clues among the lines of a page. A plain list in columns is none.

use super::placed;
use crate::base::memory::OutOfMemory;
use crate::picture::TextLine;
use crate::read::sheet::{Kind, Origin, Sheet};

/// So many lines with one left edge are a column.
const FEWEST_IN_A_COLUMN: usize = 3;
const MOST_COLUMNS: usize = 12;
/// A column of clues has at least so many words a line, on average.
const WORDS_IN_A_CLUE: f32 = 2.5;
/// In ems: lines that are nearer are level, and rows that are further apart are not one table.
const LEVEL: f32 = 0.3;
const WIDEST_ROW_GAP: f32 = 5.0;
/// The longest such steps, in ems.
const HALF_A_LINE: f32 = 0.8;
const A_LINE: f32 = 1.3;
/// A step of so many times that between the lines of a cell is to the next row.
const PADDED: f32 = 1.1;
const MOST_LINES_OF_A_WORD: usize = 3;

/// Writes the pages of a list on a sheet.
#[derive(Default)]
pub struct ListPages {
    /// Of the table on the page before, which may run on with only a row or two.
    columns: Option<ClueColumns>,
}

impl ListPages {
    pub fn add(
        &mut self,
        sheet: &mut Sheet,
        origin: &Origin,
        lines: &[TextLine],
    ) -> Result<(), OutOfMemory> {
        let mut lines = lines.to_vec();
        lines.sort_by(|a, b| a.middle.total_cmp(&b.middle));
        let levels: Vec<&[TextLine]> = lines.chunk_by(is_level).collect();
        let before = self.columns.take().filter(|columns| columns.fit(&levels));
        // From 10 on, a row's number may touch its word, and their columns no longer show.
        let is_numbered = before.as_ref().is_some_and(|columns| columns.is_numbered);
        self.columns = if is_numbered {
            before
        } else {
            ClueColumns::of(&levels).or(before)
        };
        let Some(columns) = &self.columns else {
            return placed::type_out(sheet, origin, &lines);
        };
        let table = columns.extent(&levels);
        let usual = placed::usual_size(&lines);
        type_out_any(sheet, origin, &levels[..table.start].concat(), usual)?;
        sheet.begin(origin.clone(), Kind::Table);
        columns
            .rows(&levels[table.clone()].concat())
            .iter()
            .try_for_each(|row| sheet.push_row(row))?;
        type_out_any(sheet, origin, &levels[table.end..].concat(), usual)
    }
}

/// With nothing but page numbers between them, the rows of two pages stay one table.
fn type_out_any(
    sheet: &mut Sheet,
    origin: &Origin,
    lines: &[TextLine],
    usual: f32,
) -> Result<(), OutOfMemory> {
    if !lines.iter().any(has_words) {
        return Ok(());
    }
    placed::type_out_part(sheet, origin, lines, usual)?;
    sheet.push(String::new())
}

fn has_words(line: &TextLine) -> bool {
    line.text.contains(char::is_alphabetic)
}

fn is_level(a: &TextLine, b: &TextLine) -> bool {
    (a.middle - b.middle).abs() < LEVEL * a.size
}

fn is_of_clues(column: &[&TextLine]) -> bool {
    let words = column.iter().flat_map(|line| line.text.split_whitespace());
    let count = words
        .filter(|word| word.contains(char::is_alphabetic))
        .count();
    count as f32 >= WORDS_IN_A_CLUE * column.len() as f32
}

fn is_of_words(column: &[&TextLine]) -> bool {
    2 * column.iter().filter(|line| has_words(line)).count() > column.len() && !is_of_clues(column)
}

/// One of them may be a header.
fn is_of_numbers(column: &[&TextLine]) -> bool {
    column
        .iter()
        .filter(|line| !line.text.starts_with(char::is_numeric))
        .count()
        <= 1
}

struct ClueColumns {
    lefts: Vec<f32>,
    /// The column that has one line for each row.
    of_words: usize,
    /// The rows have numbers, to the left of the first column.
    is_numbered: bool,
}

impl ClueColumns {
    fn of(levels: &[&[TextLine]]) -> Option<Self> {
        let side_by_side = levels.iter().filter(|level| level.len() > 1);
        let mut lines: Vec<&TextLine> = side_by_side.flat_map(|level| level.iter()).collect();
        lines.sort_by(|a, b| a.left.total_cmp(&b.left));
        let edges = lines.chunk_by(|a, b| b.left - a.left < a.size);
        let mut columns: Vec<_> = edges
            .filter(|lines| lines.len() >= FEWEST_IN_A_COLUMN)
            .collect();
        let is_numbered = columns.len() > 2 && is_of_numbers(columns[0]);
        if is_numbered {
            columns.remove(0);
        }
        if columns.len() > MOST_COLUMNS || !columns.iter().any(|column| is_of_clues(column)) {
            return None;
        }
        let of_words = columns.iter().position(|column| is_of_words(column))?;
        let lefts = columns.iter().map(|column| column[0].left).collect();
        let found = Self {
            lefts,
            of_words,
            is_numbered,
        };
        found.fit(levels).then_some(found)
    }

    fn fit(&self, levels: &[&[TextLine]]) -> bool {
        levels[self.extent(levels)]
            .iter()
            .any(|level| self.is_full_row(level))
    }

    fn column(&self, line: &TextLine) -> usize {
        self.lefts
            .partition_point(|&left| left <= line.left + line.size)
            .saturating_sub(1)
    }

    fn is_full_row(&self, level: &[TextLine]) -> bool {
        let words = level
            .iter()
            .filter(|line| self.column(line) == self.of_words)
            .count();
        words > 0 && words < level.len()
    }

    /// A line of instructions runs across the columns, and `Name: ____` is a line to write on.
    fn could_be_a_cell(&self, line: &TextLine) -> bool {
        let next = self.lefts.get(self.column(line) + 1);
        next.is_none_or(|&next| line.right < next) && !line.text.contains(": __")
    }

    /// The longest stretch of levels that keep to the columns, less any heading or closing line.
    fn extent(&self, levels: &[&[TextLine]]) -> std::ops::Range<usize> {
        let keeps_in = |level: &[TextLine]| level.iter().all(|line| self.could_be_a_cell(line));
        let is_near = |a: &TextLine, b: &TextLine| b.middle - a.middle < WIDEST_ROW_GAP * b.size;
        let (mut start, mut longest) = (0, 0..0);
        for run in levels.chunk_by(|a, b| keeps_in(a) && keeps_in(b) && is_near(&a[0], &b[0])) {
            if run.len() > longest.len() && keeps_in(run[0]) {
                longest = start..start + run.len();
            }
            start += run.len();
        }
        let is_inside = |index: &usize| {
            let level = levels[*index];
            self.is_full_row(level) || level.iter().any(|line| self.starts_a_clue_line(line))
        };
        let mut inside = longest.clone().filter(is_inside);
        let Some(first) = inside.next() else {
            return 0..0;
        };
        let last = inside.next_back().unwrap_or(first);
        // A word that wraps may reach above or below its clue.
        let step = |index: usize| {
            (levels[index + 1][0].middle - levels[index][0].middle) / levels[index][0].size
        };
        let reaches_above = first > longest.start && step(first - 1) < HALF_A_LINE;
        let reaches_below = last + 1 < longest.end && step(last) < A_LINE;
        first - usize::from(reaches_above)..last + 1 + usize::from(reaches_below)
    }

    fn starts_a_clue_line(&self, line: &TextLine) -> bool {
        let column = self.column(line);
        column != self.of_words && (line.left - self.lefts[column]).abs() < line.size
    }

    /// `None` if the line is only a row's number.
    fn without_number(&self, line: &TextLine) -> Option<TextLine> {
        if !self.is_numbered || line.left + LEVEL * line.size >= self.lefts[0] {
            return Some(line.clone());
        }
        let (_, word) = line.text.split_once(' ')?;
        Some(TextLine {
            text: word.into(),
            ..line.clone()
        })
    }

    /// `lines` are from the top. A word or a clue that wraps is one cell.
    fn rows(&self, lines: &[TextLine]) -> Vec<Vec<String>> {
        let lines: Vec<TextLine> = lines
            .iter()
            .filter_map(|line| self.without_number(line))
            .collect();
        let tops = self
            .tops_by_padding(&lines)
            .unwrap_or_else(|| self.tops_by_words(&lines));
        let mut rows = vec![vec![String::new(); self.lefts.len()]; tops.len() + 1];
        for line in &lines {
            let cell = &mut rows[tops.partition_point(|&top| top < line.middle)][self.column(line)];
            cell.extend([" ", &line.text]);
        }
        rows
    }

    /// Where each row but the first begins, if rows stand further apart than a cell's lines.
    fn tops_by_padding(&self, lines: &[TextLine]) -> Option<Vec<f32>> {
        let widest_in_a_cell = PADDED * self.shortest_step(lines);
        let rows: Vec<&[TextLine]> = lines
            .chunk_by(|a, b| b.middle - a.middle < widest_in_a_cell)
            .collect();
        let words = |lines: &[TextLine]| {
            lines
                .iter()
                .filter(|line| self.column(line) == self.of_words)
                .count()
        };
        let most_have_one_line = 2 * rows.iter().filter(|row| words(row) == 1).count() > rows.len();
        let is_a_row = |row: &&[TextLine]| (1..=MOST_LINES_OF_A_WORD).contains(&words(row));
        // The first may be the end of a clue from the page before.
        let are_rows = most_have_one_line && rows.iter().skip(1).all(is_a_row);
        are_rows.then(|| {
            rows[1..]
                .iter()
                .map(|row| row[0].middle - LEVEL * row[0].size)
                .collect()
        })
    }

    /// From a line to the next one in its column.
    fn shortest_step(&self, lines: &[TextLine]) -> f32 {
        let mut above = vec![f32::MIN; self.lefts.len()];
        let mut shortest = f32::MAX;
        for line in lines {
            let step = line.middle - std::mem::replace(&mut above[self.column(line)], line.middle);
            if step > LEVEL * line.size {
                shortest = shortest.min(step);
            }
        }
        shortest
    }

    /// The same where only the words tell: each starts a row, or stands at its middle.
    fn tops_by_words(&self, lines: &[TextLine]) -> Vec<f32> {
        let (words, others): (Vec<&TextLine>, Vec<&TextLine>) = lines
            .iter()
            .partition(|line| self.column(line) == self.of_words);
        let is_centred = words.iter().any(|word| is_between_two_lines(word, &others));
        let top = |pair: &[&TextLine]| {
            if is_centred {
                pair[0].middle.midpoint(pair[1].middle)
            } else {
                pair[1].middle - LEVEL * pair[1].size
            }
        };
        words.windows(2).map(top).collect()
    }
}

/// As a word is that stands at the middle of a clue of two lines.
fn is_between_two_lines(word: &TextLine, others: &[&TextLine]) -> bool {
    let next = others.partition_point(|line| line.middle < word.middle);
    let Some(&[above, below]) = others.get(next.saturating_sub(1)..next + 1) else {
        return false;
    };
    !is_level(word, above)
        && !is_level(word, below)
        && below.middle - above.middle < 2.0 * word.size
}
