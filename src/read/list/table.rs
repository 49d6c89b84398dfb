//! Every list is a table: rows of cells, cut once by one separator.

use rustc_hash::FxHashMap;

use super::aside::{self, Aside, Standing};
use super::cell::Cell;
use super::context::Context;
use super::marker::{self, Series};
use super::separator::{self, Separator};
use super::{SAMPLE, header, is_mostly, run, word_count};
use crate::read::fate::{Fate, Why};
use crate::read::line::Line;

/// A line of a clue that is this long may have been wrapped.
const FULL_LINE: usize = 50;

pub struct Table<'a> {
    pub separator: Separator,
    pub series: Option<Series>,
    pub rows: Vec<Row<'a>>,
    /// The lines that are no rows, in order. Each has the index of the row that it comes before.
    pub asides: Vec<(usize, Aside<'a>)>,
    /// How many cells most of the rows that are cut have.
    pub width: usize,
}

#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Its first line, after the marker.
    pub line: Line<'a>,
    pub marker: Option<Line<'a>>,
    pub cells: Vec<Cell<'a>>,
    pub follows_a_gap: bool,
}

impl<'a> Row<'a> {
    pub fn filled(&self, column: usize) -> Option<&Cell<'a>> {
        self.cells.get(column).filter(|cell| cell.is_filled())
    }

    pub fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_filled()).count()
    }

    pub fn is_quoted(&self) -> bool {
        self.line.text.starts_with('"')
    }
}

impl<'a> Table<'a> {
    pub fn new(
        context: Context<'a>,
        lines: &[Line<'a>],
        separator: Separator,
        series: Option<Series>,
    ) -> Self {
        let mut table = Self {
            separator,
            series,
            rows: Vec::new(),
            asides: Vec::new(),
            width: 1,
        };
        table.cut(context, lines);
        table.width = usual_width(&table.rows);
        table.set_aside_what_is_no_entry(context);
        table
    }

    /// Whether its lines are cut into columns, rather than into a run of words.
    pub fn has_columns(&self) -> bool {
        self.separator != Separator::Any && self.width > 1
    }

    fn cut(&mut self, context: Context<'a>, mut lines: &[Line<'a>]) {
        let mut follows_a_gap = false;
        while let [line, below @ ..] = lines {
            lines = below;
            if line.is_gap() {
                follows_a_gap = true;
                continue;
            }
            let (mut row, taken) = self.row(context, *line, below);
            row.follows_a_gap = std::mem::take(&mut follows_a_gap);
            if let Some(aside) = self.aside(context, *line, &row) {
                self.asides.push((self.rows.len(), aside));
                follows_a_gap = true;
            } else if let Some(clue) = self.clue_that_runs_on_into(*line, &row) {
                clue.more.push(line.trimmed());
            } else {
                self.rows.push(row);
                lines = &below[taken..];
            }
        }
    }

    fn row(&self, context: Context, whole: Line<'a>, below: &[Line<'a>]) -> (Row<'a>, usize) {
        let has_own_cells = context.has_own_cells(whole);
        let marker = self.marker_of(context, whole).filter(|_| !has_own_cells);
        let line = match marker {
            Some(_) => whole.of(marker::strip(whole.text, self.series).0).trimmed(),
            None => whole,
        };
        let (cells, taken) = match &self.separator {
            _ if has_own_cells => (self.own_cells(line), 0),
            _ if Cell::of(line).is_quoted && context.evidence.holds(line.text) => {
                (vec![Cell::of(line)], 0)
            }
            // Its entries may each have a marker, so it takes them off itself.
            Separator::Any => (run::cells(whole, self.series), 0),
            Separator::Mark(_) => (self.word_and_clue(line), 0),
            separator => separator.cut(line, below, self.series),
        };
        (
            Row {
                line,
                marker,
                cells,
                follows_a_gap: false,
            },
            taken,
        )
    }

    /// In CSV a marker is part of its cell. The `3` of `3 pigs` is none if the grid has it.
    fn marker_of(&self, context: Context, line: Line<'a>) -> Option<Line<'a>> {
        let marker = marker::of(line, self.series)?;
        if matches!(self.separator, Separator::Delimiter(_)) {
            return None;
        }
        let may_be_listed =
            marker.text.ends_with(char::is_numeric) && context.evidence.has_digits();
        (!may_be_listed || !context.evidence.holds(line.text)).then_some(marker)
    }

    /// A row that has one cell is cut as a line would be.
    fn own_cells(&self, line: Line<'a>) -> Vec<Cell<'a>> {
        let cells: Vec<Cell> = line
            .text
            .split('\t')
            .map(|cell| Cell::bare(line.of(cell)))
            .collect();
        let is_left_whole = matches!(
            self.separator,
            Separator::Any | Separator::Delimiter('\t') | Separator::NextLine
        );
        match cells
            .iter()
            .filter(|cell| cell.is_filled())
            .collect::<Vec<_>>()[..]
        {
            [only] if !is_left_whole => self.separator.cut(only.piece, &[], self.series).0,
            _ => cells,
        }
    }

    /// People who write `dog: perro` slip into `cat - gato`.
    fn word_and_clue(&self, line: Line<'a>) -> Vec<Cell<'a>> {
        let (cells, _) = self.separator.cut(line, &[], self.series);
        match separator::at_any_mark(line) {
            Some(halves) if cells.len() == 1 => halves.into(),
            _ => cells,
        }
    }

    fn aside(&self, context: Context, line: Line<'a>, row: &Row) -> Option<Aside<'a>> {
        if aside::is_note(line.content()) && self.is_a_note(row) {
            return Some((Fate::Note, line.of(line.content())));
        }
        aside::by_its_form(context, line)
            .filter(|&(fate, _)| fate != Fate::LeftOut(Why::Comment) || !self.is_a_csv_row(row))
    }

    /// `note: a single sound` may be one more entry, and a cell of a row may be a note by itself.
    fn is_a_note(&self, row: &Row) -> bool {
        match self.separator {
            Separator::Mark(":") => false,
            Separator::Delimiter('\t') => row.filled_cells() == 1,
            _ => !row.is_quoted() || row.filled_cells() == 1,
        }
    }

    /// `# of legs on a spider,eight`, under a row that is as wide.
    fn is_a_csv_row(&self, row: &Row) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
            && row.filled_cells() > 1
            && self
                .rows
                .last()
                .is_some_and(|above| above.cells.len() == row.cells.len())
    }

    /// The clue above, if this line is its rest: indented more, or in lower case after a full line.
    fn clue_that_runs_on_into(&mut self, line: Line, row: &Row) -> Option<&mut Cell<'a>> {
        let is_uncut = row.cells.len() == 1 && row.marker.is_none() && !row.follows_a_gap;
        let above = self
            .rows
            .last_mut()
            .filter(|above| is_uncut && above.cells.len() == 2)?;
        let clue = above
            .cells
            .last_mut()
            .filter(|_| self.separator.introduces_a_clue())?;
        let last = clue.pieces().last()?;
        let indent = |line: Line| line.text.len() - line.text.trim_start().len();
        let is_indented = indent(line) > indent(above.marker.unwrap_or(above.line))
            && indent(line) > above.marker.map_or(0, |marker| marker.start);
        let is_mid_sentence = last.start + last.text.len() >= FULL_LINE
            && !last.text.ends_with(['.', '!', '?'])
            && line.text.starts_with(char::is_lowercase)
            && (word_count(line.text) > 1 || line.text.ends_with('.'));
        (is_indented || is_mid_sentence).then_some(clue)
    }

    fn set_aside_what_is_no_entry(&mut self, context: Context<'a>) {
        let fates = self.fates_by_standing(context);
        let mut by_form = std::mem::take(&mut self.asides).into_iter().peekable();
        for (index, (row, fate)) in std::mem::take(&mut self.rows)
            .into_iter()
            .zip(fates)
            .enumerate()
        {
            while let Some((_, aside)) = by_form.next_if(|(before, _)| *before <= index) {
                self.asides.push((self.rows.len(), aside));
            }
            let Some(fate) = fate else {
                self.rows.push(row);
                continue;
            };
            let marker = row
                .marker
                .map(|marker| (Fate::LeftOut(Why::Numbering), marker));
            let content = (fate, row.line.of(row.line.content()));
            self.asides.extend(
                marker
                    .into_iter()
                    .chain([content])
                    .map(|it| (self.rows.len(), it)),
            );
        }
        self.asides
            .extend(by_form.map(|(_, aside)| (self.rows.len(), aside)));
    }

    /// For each row, what it is if it is no entry.
    fn fates_by_standing(&self, context: Context<'a>) -> Vec<Option<Fate>> {
        let sample = &self.rows[..self.rows.len().min(SAMPLE)];
        let mut standing = Standing {
            context,
            rows: &self.rows,
            index: 0,
            is_first: true,
            are_others_cut: self.has_columns(),
            are_others_marked: sample.len() > 3 && is_mostly(sample, |row| row.marker.is_some()),
            are_others_numbers: sample.iter().filter(|row| is_a_number(row.line)).count() > 1,
        };
        let takes_every_line = context.wishes.separator == Some(Separator::None);
        let starts_with_titles = context.wishes.by == Some(super::By::Column);
        let above_header = if starts_with_titles {
            0
        } else {
            header::rows_above(&self.rows)
        };
        let mut fates = Vec::with_capacity(self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            standing.index = index;
            let is_an_entry = takes_every_line || self.is_cut_like_the_others(context, row);
            let fate = match index < above_header {
                true if row.filled_cells() == 1 => Some(Fate::Heading),
                true => Some(Fate::LeftOut(Why::NotAWord)),
                false if is_an_entry => None,
                false => standing.fate(),
            };
            fates.push(fate);
            standing.is_first &= fate.is_some();
            if fate == Some(Fate::LeftOut(Why::AnswerKey)) {
                fates.resize(self.rows.len(), Some(Fate::LeftOut(Why::AsAbove)));
                break;
            }
        }
        fates
    }

    /// Prose may have a comma or a colon too, but it has no short cell.
    fn is_cut_like_the_others(&self, context: Context, row: &Row) -> bool {
        let is_key = context.has_grid() && row.line.text.to_lowercase().starts_with("answer key");
        if !self.has_columns() || is_key {
            return has_a_listed_half(context, row.line);
        }
        let is_short = |cell: &Cell| cell.is_filled() && word_count(cell.piece.text) <= 4;
        let is_listed = || context.evidence.holds(row.cells[0].piece.text);
        let has_word = row.cells.iter().take(self.width).any(is_short)
            || !row.line.is_sentence()
            || is_listed();
        row.filled_cells() > 1 && has_word
    }
}

/// `unix: an old system.` reads like a sentence, but the grid holds its word. It may hold the words
/// after a label instead.
fn has_a_listed_half(context: Context, line: Line) -> bool {
    let halves = context
        .has_grid()
        .then(|| separator::at_any_mark(line))
        .flatten();
    halves.is_some_and(|[head, tail]| {
        tail.is_filled() && context.evidence.holds(head.piece.text)
            || line.is_sentence() && context.evidence.holds_line(tail.piece.text)
    })
}

fn is_a_number(line: Line) -> bool {
    line.is_numeric() && line.text.ends_with(|c: char| c.is_ascii_digit())
}

/// Of two widths that are as common, the smaller: the other may have a comma in its clue.
fn usual_width(rows: &[Row]) -> usize {
    let mut counts = FxHashMap::<usize, usize>::default();
    for row in rows
        .iter()
        .take(SAMPLE)
        .filter(|row| row.filled_cells() > 1)
    {
        *counts.entry(row.cells.len()).or_default() += 1;
    }
    let usual = counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, std::cmp::Reverse(width)));
    usual.map_or(1, |(width, _)| width)
}
