//! A candidate is a stretch of lines that may be the grid: neighbours that share a reading.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::row::{RowForm, RowReading, SAMPLE, Spacing};
use super::survey::LineSurvey;
use super::token;
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::GridBuilder;
use crate::text;

/// A candidate of this many rows is no accident, and the rest of it holds no surprise.
pub const LARGE: usize = 1000;
/// A candidate with more cells is not copied to see whether the lines near it are words in it.
pub const MOST_CELLS_COPIED: usize = 200_000;
/// The most blank lines that are skipped between two rows.
const MOST_SPACERS: usize = 4;
/// How many bytes of a row are looked at to tell how it is written.
const SAMPLE_BYTES: usize = 200;
/// Up to this many packed lines, with fewer than `SLIGHT_AREA` letters, may line up by chance.
const SLIGHT_HEIGHT: usize = 4;
const SLIGHT_AREA: usize = 100;
/// The side of the smallest square that a line is folded into.
const SMALLEST_FOLD: usize = 3;

/// How lines become rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Each line is a row of the form's width.
    Rectangle,
    /// Each line is a row, and each cell stands where it is written.
    Shape,
    /// The cells run on, wherever the lines break, and this many make a row.
    Folded(usize),
}

#[derive(Clone, Debug)]
pub struct GridCandidate {
    /// From the first row to the last.
    pub lines: Range<usize>,
    /// From one row to the next: more than 1 if blank lines or borders come between.
    pub step: usize,
    /// Whether every one of the lines is a row.
    pub is_dense: bool,
    pub form: RowForm,
    pub arrangement: Arrangement,
    /// Where its first row starts. It settles which part of a line is the row.
    pub start: usize,
}

impl GridCandidate {
    pub fn of_one_row(index: usize, row: &RowReading, arrangement: Arrangement) -> Self {
        Self {
            lines: index..index + 1,
            step: 1,
            is_dense: true,
            form: row.form,
            arrangement,
            start: row.start,
        }
    }

    /// The longest candidate that starts with `row` at line `first`.
    pub fn grow(
        survey: &LineSurvey,
        first: usize,
        row: &RowReading,
        arrangement: Arrangement,
    ) -> Self {
        let mut candidate = Self::of_one_row(first, row, arrangement);
        if !candidate.takes(survey, first) {
            return candidate;
        }
        let is_table = survey.is_in_a_table(first);
        loop {
            let mut next = candidate.lines.end;
            if is_table && survey.is_border(next) && survey.is_in_a_table(next + 1) {
                next += 1;
            }
            let blanks = (next..)
                .take(MOST_SPACERS)
                .take_while(|&index| survey.is_blank(index))
                .count();
            next += blanks;
            let is_in_step = candidate.lines.len() == 1 || candidate.step == blanks + 1;
            if !is_in_step || !candidate.takes(survey, next) {
                return candidate;
            }
            candidate.is_dense &= next == candidate.lines.end;
            candidate.step = blanks + 1;
            let alike = if blanks == 0 {
                survey.alike_after(next)
            } else {
                0
            };
            candidate.lines.end = next + 1 + alike;
        }
    }

    /// Whether a line fits as a row.
    pub fn takes(&self, survey: &LineSurvey, index: usize) -> bool {
        let Some(cells) = self.cells_on(survey, index) else {
            return false;
        };
        text::has_letter(cells) || self.is_a_row_of_holes(survey, index, cells)
    }

    /// `----` is a rule, unless rows nearby are like `A--B`. `....` is always a row.
    fn is_a_row_of_holes(&self, survey: &LineSurvey, index: usize, cells: &str) -> bool {
        if self.arrangement == Arrangement::Shape {
            return false;
        }
        let Some(filler) = cells.chars().next() else {
            return false;
        };
        if filler == '.' {
            return true;
        }
        if survey.is_border(index) {
            return false;
        }
        let nearby = index.saturating_sub(SAMPLE)..index + SAMPLE;
        nearby
            .filter_map(|other| self.cells_on(survey, other))
            .any(|cells| cells.contains(filler) && text::has_letter(cells))
    }

    fn cells_on<'a>(&self, survey: &'a LineSurvey, index: usize) -> Option<&'a str> {
        self.row(survey, index)
            .map(|row| &survey.lines[index][row.span.clone()])
    }

    /// The reading of a line that fits this candidate.
    pub fn row<'a>(&self, survey: &'a LineSurvey, index: usize) -> Option<&'a RowReading> {
        let mut rows = self.readings_like_its_rows(survey, index);
        if self.arrangement == Arrangement::Rectangle {
            let as_wide = rows.filter(|row| row.form.width == self.form.width);
            return as_wide.min_by_key(|row| (row.has_pairs, row.start.abs_diff(self.start)));
        }
        if !self.is_packed() {
            return rows.next();
        }
        // The gaps of a packed shape can make a row look spaced.
        let spaced = survey.readings(index).iter().filter(|row| {
            row.form.spacing == Spacing::Spaced && row.form.is_labelled == self.form.is_labelled
        });
        rows.chain(spaced).find(|row| row.is_whole)
    }

    /// The readings of a line that are spaced and labelled as the rows are, whatever their width.
    pub fn readings_like_its_rows<'a>(
        &self,
        survey: &'a LineSurvey,
        index: usize,
    ) -> impl Iterator<Item = &'a RowReading> + use<'a> {
        let RowForm {
            spacing,
            is_labelled,
            ..
        } = self.form;
        survey
            .readings(index)
            .iter()
            .filter(move |row| row.form.spacing == spacing && row.form.is_labelled == is_labelled)
    }

    /// Each row, and the index of its line.
    pub fn rows<'a>(
        &self,
        survey: &'a LineSurvey,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a RowReading)> + Clone {
        let lines = self.lines.clone().filter(|&index| !survey.is_border(index));
        lines.filter_map(|index| Some((index, self.row(survey, index)?)))
    }

    /// The text of the first rows' cells.
    pub fn sample<'a>(&self, survey: &'a LineSurvey) -> impl Iterator<Item = &'a str> + Clone {
        let cells = self
            .rows(survey)
            .map(|(index, row)| &survey.lines[index][row.span.clone()]);
        cells
            .take(SAMPLE)
            .map(|cells| &cells[..cells.floor_char_boundary(SAMPLE_BYTES)])
    }

    pub fn height(&self, survey: &LineSurvey) -> usize {
        let in_memory = if self.is_dense {
            self.lines.len()
        } else {
            self.rows(survey).count()
        };
        in_memory + survey.dropped_among(&self.lines)
    }

    pub fn area(&self, survey: &LineSurvey) -> usize {
        match self.arrangement {
            Arrangement::Rectangle => self.height(survey) * self.form.width,
            _ => {
                let in_memory: usize = self.rows(survey).map(|(_, row)| row.form.width).sum();
                let cols = survey.gaps.first().map_or(0, |gap| gap.cols);
                in_memory + cols * survey.dropped_among(&self.lines)
            }
        }
    }

    /// About how many of its cells are letters. It is 0 if over a third are other symbols.
    pub fn letters(&self, survey: &LineSurvey) -> usize {
        let sampled = self.sample(survey).flat_map(text::letters);
        let mut all = 0;
        let mut letters = 0;
        let mut symbols = 0;
        for cell in sampled.filter(|cell| !token::is_separator(cell.as_bytes()[0])) {
            all += 1;
            if text::has_letter(cell) {
                letters += 1;
            } else if !GridBuilder::is_hole(cell) {
                symbols += 1;
            }
        }
        if symbols * 3 > all {
            0
        } else {
            self.area(survey) * letters / all.max(1)
        }
    }

    /// How many of the first rows share their line with other text.
    pub fn rows_beside_text(&self, survey: &LineSurvey) -> usize {
        self.rows(survey)
            .take(SAMPLE)
            .filter(|(_, row)| !row.is_whole)
            .count()
    }

    pub fn is_packed(&self) -> bool {
        self.form.spacing == Spacing::Packed
    }

    pub fn is_folded(&self) -> bool {
        matches!(self.arrangement, Arrangement::Folded(_))
    }

    /// Whether its cells stand apart in rows, as no list's letters do.
    pub fn is_separated(&self) -> bool {
        !self.is_packed() && !self.is_folded()
    }

    /// A few short lines of one width, such as `cat` over `dog`, can be chance.
    pub fn is_slight(&self, survey: &LineSurvey) -> bool {
        self.is_packed() && self.lines.len() <= SLIGHT_HEIGHT && self.area(survey) < SLIGHT_AREA
    }

    pub fn is_cheap_to_copy(&self, survey: &LineSurvey) -> bool {
        self.area(survey) <= MOST_CELLS_COPIED
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.lines.start < other.lines.end && other.lines.start < self.lines.end
    }

    /// The same window on other lines.
    pub fn on(&self, lines: Range<usize>) -> Self {
        Self {
            lines,
            ..self.clone()
        }
    }

    /// Its first `count` rows, if it has so many.
    pub fn first_rows(&self, survey: &LineSurvey, count: usize) -> Option<Self> {
        let rank = count.checked_sub(1 + survey.dropped_among(&self.lines))?;
        let last = if self.is_dense {
            self.lines.clone().nth(rank)?
        } else {
            self.rows(survey).nth(rank)?.0
        };
        Some(self.on(self.lines.start..last + 1))
    }

    /// One line, or one letter a line.
    fn is_flat(&self) -> bool {
        self.lines.len() == 1
            || (self.arrangement == Arrangement::Rectangle && self.form.width == 1)
    }

    /// A flat candidate as a square, if it holds one: `CATDOGEMU`.
    fn folded_square(self, survey: &LineSurvey) -> Option<Self> {
        let area = self.area(survey);
        let side = area.isqrt();
        if self.arrangement != Arrangement::Rectangle || side < SMALLEST_FOLD || side * side != area
        {
            return None;
        }
        if self.rows(survey).any(|(_, row)| !row.is_whole) || self.is_prose(survey, side) {
            return None;
        }
        Some(Self {
            arrangement: Arrangement::Folded(side),
            ..self
        })
    }

    /// `Elephants`, or `FIND THEM X`, whose spaces do not fall between rows of `side` cells.
    fn is_prose(&self, survey: &LineSurvey, side: usize) -> bool {
        if survey.line(self.lines.start).is_capitalised() {
            return true;
        }
        if !self.is_packed() || self.form.width <= 1 {
            return false;
        }
        let mut pieces = survey.lines[self.lines.start].split_whitespace();
        pieces.any(|piece| !text::letter_count(piece).is_multiple_of(side))
    }
}

/// Every candidate of two rows or more, and every line or column of letters that folds into a
/// square.
pub fn all(survey: &LineSurvey) -> Result<Vec<GridCandidate>, OutOfMemory> {
    let mut candidates = Vec::new();
    // Where the last candidate of each form ended. Its last row may also be the first of the next.
    let mut taken = FxHashMap::<RowForm, usize>::default();
    let mut index = 0;
    while index < survey.lines.len() {
        let mut next = index + 1;
        for row in survey.readings(index) {
            let of_any_width = RowForm {
                width: 0,
                ..row.form
            };
            for (arrangement, form) in [
                (Arrangement::Shape, of_any_width),
                (Arrangement::Rectangle, row.form),
            ] {
                if taken.get(&form).is_some_and(|&end| index + 1 < end) {
                    continue;
                }
                let candidate = GridCandidate::grow(survey, index, row, arrangement);
                if !candidate.takes(survey, index) {
                    continue;
                }
                taken.insert(form, candidate.lines.end);
                if arrangement == Arrangement::Rectangle && candidate.lines.len() > LARGE {
                    next = next.max(candidate.lines.end - 1);
                }
                let candidate = if candidate.is_flat() {
                    candidate.folded_square(survey)
                } else {
                    Some(candidate)
                };
                if let Some(candidate) = candidate {
                    memory::push(&mut candidates, candidate)?;
                }
            }
        }
        index = next;
    }
    Ok(candidates)
}
