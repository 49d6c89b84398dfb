//! The stretches of lines that could be a grid, and the grid that each would make.

use std::cmp::Reverse;
use std::ops::Range;

use super::row::{Row, Style};
use super::{Line, ReadError, shape};
use crate::puzzle::{GridBuilder, WordSearch};
use crate::text::CaseRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// Rows of any width, read by position.
    Shape,
    Rectangle,
    /// All the rows on one line.
    Folded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub style: Style,
    pub form: Form,
    pub lines: Range<usize>,
    pub width: usize,
    pub letters: usize,
}

/// Every run, even of one line, with the most letters first.
pub fn all(lines: &[Line]) -> Vec<Run> {
    let mut runs = Vec::new();
    for style in Style::ALL {
        if let Style::Delimited(separator) = style
            && !lines.iter().any(|line| line.text.contains(separator))
        {
            continue;
        }
        let row = |line: &Line| style.row(&line.text).filter(Row::is_plausible);
        let rows: Vec<Option<Row>> = lines.iter().map(row).collect();
        runs.extend(rectangles(lines, &rows, style));
        runs.extend(shape::all(lines, &rows, style));
    }
    runs.sort_by_key(|run| {
        (Reverse(run.letters), run.form, run.lines.start, Reverse(run.lines.end), run.style)
    });
    runs
}

fn rectangles(lines: &[Line], rows: &[Option<Row>], style: Style) -> Vec<Run> {
    let mut rows = rows.to_vec();
    let alike =
        |a: &Option<Row>, b: &Option<Row>| a.zip(*b).is_some_and(|(a, b)| a.is_as_wide_as(&b));
    let mut start = 0;
    for chunk in rows.chunk_by_mut(alike) {
        drop_rules(&lines[start..start + chunk.len()], chunk);
        start += chunk.len();
    }
    let mut runs = Vec::new();
    let mut end = 0;
    for chunk in rows.chunk_by(alike) {
        end += chunk.len();
        let found = chunk.iter().flatten();
        let letters = found.clone().map(|row| row.letters).sum();
        let untidy = found.clone().filter(|row| row.is_untidy).count();
        if letters > 0 && (style == Style::Packed || untidy * 2 <= chunk.len()) {
            let width = found.map(|row| row.filled).max().unwrap_or(0);
            let lines = end - chunk.len()..end;
            runs.push(Run { style, form: Form::Rectangle, lines, width, letters });
        }
    }
    runs
}

/// `-----` is a row of holes only if rows with letters use that filler too.
fn drop_rules(lines: &[Line], rows: &mut [Option<Row>]) {
    let mut verdicts: Vec<(char, bool)> = Vec::new();
    for (line, row) in lines.iter().zip(rows) {
        if row.is_none_or(|row| row.letters > 0) {
            continue;
        }
        let is_filler = |c: &char| *c != ' ' && GridBuilder::is_hole(c.encode_utf8(&mut [0; 4]));
        let filler = line.text.chars().find(is_filler).unwrap_or('-');
        if !verdicts.iter().any(|verdict| verdict.0 == filler) {
            let uses = |line: &Line| !line.is_gap() && line.text.contains(filler);
            verdicts.push((filler, lines.iter().any(uses)));
        }
        if verdicts.contains(&(filler, false)) {
            *row = None;
        }
    }
}

impl Run {
    pub fn height(&self) -> usize {
        self.lines.len()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.lines.start < other.lines.end && other.lines.start < self.lines.end
    }

    /// The same run on other lines.
    pub fn on(&self, lines: Range<usize>) -> Self {
        Self { lines, ..self.clone() }
    }

    pub fn build(&self, lines: &[Line]) -> Result<WordSearch, ReadError> {
        let lines = &lines[self.lines.clone()];
        let mut builder =
            GridBuilder::new(CaseRules::of(lines.iter().map(|line| line.text.as_str())));
        let blame = |line: &Line| {
            let line = line.number;
            move |cause| ReadError::Cell { line, cause }
        };
        match (self.form, self.style) {
            (Form::Folded, style) => {
                let mut cells = style.cells(&lines[0].text).peekable();
                while cells.peek().is_some_and(|cell| !cell.is_empty()) {
                    builder.push_row(cells.by_ref().take(self.width)).map_err(blame(&lines[0]))?;
                }
            }
            (_, Style::Delimited(_)) => {
                let rows = lines.iter().filter_map(|line| self.style.row(&line.text));
                let margins =
                    rows.fold((usize::MAX, 0), |(l, r), row| (l.min(row.start), r.max(row.filled)));
                for line in lines {
                    let cells = self.style.cells(&line.text).take(margins.1).skip(margins.0);
                    builder.push_row(cells).map_err(blame(line))?;
                }
            }
            (Form::Shape, _) => {
                let ruler = shape::Ruler::of(lines).ok_or(ReadError::NoGrid)?;
                for line in lines {
                    builder.push_row(ruler.cells(&line.text)).map_err(blame(line))?;
                }
            }
            (Form::Rectangle, style) => {
                for line in lines {
                    builder.push_row(style.cells(&line.text)).map_err(blame(line))?;
                }
            }
        }
        Ok(builder.finish()?)
    }
}
