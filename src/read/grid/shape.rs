//! Tells a shape, such as a heart or a diamond, from a rectangle that is indented or damaged.

use super::candidate::{GridCandidate, LARGE};
use super::row::{self, RowReading, Spacing};
use super::survey::LineSurvey;
use super::token;
use crate::text;

/// One indented row is more likely a slip than a shape.
const FEWEST_INDENTED: usize = 2;

/// Whether the rows stand as a shape's do.
pub fn is_shaped(survey: &LineSurvey, candidate: &GridCandidate) -> bool {
    let rows = candidate.rows(survey).take(LARGE);
    let rows: Vec<_> = rows
        .map(|(index, row)| (survey.lines[index].as_str(), row))
        .collect();
    let margin = rows.iter().map(|(_, row)| row.start).min().unwrap_or(0);
    let silhouette = Silhouette { rows, margin };
    let spacing = candidate.form.spacing;
    if let Spacing::Delimited(delimiter) = spacing {
        return silhouette.is_a_shape_in_a_table(delimiter);
    }
    if silhouette.indented().count() < FEWEST_INDENTED {
        return false;
    }
    if silhouette.is_mostly_an_indented_rectangle() || silhouette.is_indented_by_words() {
        return false;
    }
    if silhouette.has_one_indented_run()
        && (candidate.form.is_labelled || !silhouette.has_the_bar_of_a_t())
    {
        return false;
    }
    if !silhouette.is_mostly_written_in(spacing) {
        return false;
    }
    spacing == Spacing::Packed || silhouette.has_columns_in_line(spacing)
}

/// Where rows start and end.
struct Silhouette<'a> {
    /// Each after the text of its line.
    rows: Vec<(&'a str, &'a RowReading)>,
    /// Where the leftmost starts.
    margin: usize,
}

impl Silhouette<'_> {
    fn indented(&self) -> impl Iterator<Item = &RowReading> {
        self.rows
            .iter()
            .map(|&(_, row)| row)
            .filter(|row| row.start > self.margin)
    }

    fn flush(&self) -> impl Iterator<Item = &RowReading> {
        self.rows
            .iter()
            .map(|&(_, row)| row)
            .filter(|row| row.start == self.margin)
    }

    /// `,A,` over `B,C,D`. With as many delimiters on each line, even one empty cell is meant.
    fn is_a_shape_in_a_table(&self, delimiter: u8) -> bool {
        let indented = self.indented().count();
        if indented == 0 && are_all_equal(self.flush().map(|row| row.form.width)) {
            return false;
        }
        indented >= FEWEST_INDENTED
            || are_all_equal(
                self.rows
                    .iter()
                    .map(|(line, _)| token::count(delimiter, line)),
            )
    }

    /// A centred grid with a few lines of text at the margin.
    fn is_mostly_an_indented_rectangle(&self) -> bool {
        let Some(deepest) = self.indented().map(|row| row.start).max() else {
            return false;
        };
        let whole = area(&self.rows);
        let mut rectangles = self
            .rows
            .chunk_by(|(_, a), (_, b)| a.start == b.start && a.form == b.form);
        rectangles.any(|rows| rows[0].1.start == deepest && area(rows) * 2 > whole)
    }

    /// `dog  C A T` starts late only because a word stands before it.
    fn is_indented_by_words(&self) -> bool {
        self.rows
            .iter()
            .any(|(line, row)| !row.form.is_labelled && text::has_letter(&line[..row.span.start]))
    }

    /// Whether the indented rows stand together, one under the other.
    fn has_one_indented_run(&self) -> bool {
        let runs = self.rows.chunk_by(|(_, a), (_, b)| a.start == b.start);
        runs.filter(|run| run[0].1.start > self.margin).count() == 1
    }

    /// Whether the rows at the margin are several, and of one width.
    fn has_the_bar_of_a_t(&self) -> bool {
        self.flush().count() > 1 && are_all_equal(self.flush().map(|row| row.form.width))
    }

    /// A row of one cell shows no spacing.
    fn is_mostly_written_in(&self, spacing: Spacing) -> bool {
        let telling = self
            .rows
            .iter()
            .filter(|(_, row)| row.form.spacing == spacing && row.form.width > 1);
        telling.count() * 2 > self.rows.len()
    }

    /// Whether each indent is a whole number of cells.
    fn has_columns_in_line(&self, spacing: Spacing) -> bool {
        let pitch = row::pitch(self.rows.iter().copied(), spacing);
        self.indented()
            .all(|row| (row.start - self.margin).is_multiple_of(pitch))
    }
}

fn area(rows: &[(&str, &RowReading)]) -> usize {
    rows.iter().map(|(_, row)| row.form.width).sum()
}

fn are_all_equal(mut numbers: impl Iterator<Item = usize>) -> bool {
    let first = numbers.next();
    numbers.all(|number| Some(number) == first)
}
