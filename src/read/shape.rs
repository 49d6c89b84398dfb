//! Shaped grids. If two or more rows start right of the leftmost, letters are read by position.

use std::ops::Range;

use super::row::{Row, Style};
use super::runs::{Form, Run};
use super::{Line, evidence, size};
use crate::text;

/// A shape touches a list only if at least this many letters of words say so.
const LETTERS_OF_PROOF: usize = 6;
/// Larger shapes are not searched for a list that touches them.
const MOST_LETTERS_SEARCHED: usize = 20_000;

pub fn all(lines: &[Line], rows: &[Option<Row>], style: Style) -> Vec<Run> {
    let may_hold_sizes = style == Style::Packed
        && lines.iter().filter(|line| line.is_numeric()).count() * 2 < lines.len();
    let is_size = |line: &Line| may_hold_sizes && size::numbers(&line.text).is_some();
    // In a packed shape, `a  b` is a row with a gap.
    let row = |(line, row): (&Line, &Option<Row>)| {
        let row = row.or_else(|| style.measure(&line.text).filter(|_| style == Style::Packed));
        row.filter(|row| {
            row.letters > 0 && row.is_plausible() && !line.is_heading() && !is_size(line)
        })
    };
    let measured: Vec<Option<Row>> = lines.iter().zip(rows).map(row).collect();
    let mut shapes = Vec::new();
    let mut end = 0;
    for block in measured.chunk_by(|a, b| a.is_some() == b.is_some()) {
        end += block.len();
        let range = end - block.len()..end;
        let in_style = rows[range.clone()].iter().flatten().count();
        if is_ragged(block) && in_style * 2 > block.len() {
            shapes.extend(shape(lines, &measured, style, range));
        }
    }
    shapes
}

fn is_ragged(rows: &[Option<Row>]) -> bool {
    let starts = rows.iter().flatten().map(|row| row.start);
    let leftmost = starts.clone().min();
    starts.filter(|&start| Some(start) != leftmost).count() >= 2
}

fn shape(
    lines: &[Line],
    rows: &[Option<Row>],
    style: Style,
    mut range: Range<usize>,
) -> Option<Run> {
    let plain_rows = lines[range.clone()].iter().filter(|line| !line.is_mixed_case()).count();
    let has_letters = !lines[range.clone()].iter().all(Line::is_numeric);
    let is_foreign = |line: &Line| {
        line.is_stock_title()
            || has_letters && size::numbers(&line.text).is_some()
            || line.is_capitalised() && plain_rows * 2 > range.len()
    };
    let above = lines[range.clone()].iter().take_while(|line| is_foreign(line)).count();
    let below = lines[range.clone()]
        .iter()
        .skip(above)
        .take_while(|line| !is_foreign(line) || style != Style::Packed && !line.is_numeric());
    range = range.start + above..range.start + above + below.count();
    let run = |range: Range<usize>| {
        let found = rows[range.clone()].iter().flatten();
        let width = found.clone().map(|row| row.filled).max().unwrap_or(0);
        Run {
            style,
            form: Form::Shape,
            lines: range,
            width,
            letters: found.map(|row| row.letters).sum(),
        }
    };
    if style == Style::Packed && run(range.clone()).letters <= MOST_LETTERS_SEARCHED {
        range = without_list(lines, rows, &run(range));
    }
    let kept = &rows[range.clone()];
    // One line out of step above a rectangle is a title, or lost its indentation in a paste.
    let start = |row: &Option<Row>| row.map(|row| row.start);
    let is_rectangle = kept.iter().skip(1).all(|row| start(row) == start(&kept[1]));
    let fits_a_ruler =
        matches!(style, Style::Delimited(_)) || Ruler::of(&lines[range.clone()]).is_some();
    (is_ragged(kept) && !is_rectangle && fits_a_ruler).then(|| run(range))
}

/// The lines of `run` less a list, all at one indentation, straight after or before the shape.
fn without_list(lines: &[Line], rows: &[Option<Row>], run: &Run) -> Range<usize> {
    let Range { start, end } = run.lines;
    let indent = |index: usize| rows[index].map(|row| row.start);
    let is_list = |list: Range<usize>, nearest: usize, rest: Range<usize>| {
        let Ok(grid) = run.on(rest).build(lines) else { return false };
        let found = evidence::lines_in(&grid, &lines[list.clone()]);
        let proof = list
            .clone()
            .zip(&found)
            .filter(|pair| *pair.1)
            .map(|pair| lines[pair.0].letter_count());
        found[nearest - list.start]
            && proof.clone().count() * 2 > list.len()
            && proof.sum::<usize>() >= LETTERS_OF_PROOF
    };
    let tail = (start + 2..end).rev().take_while(|&i| indent(i) == indent(end - 1)).take(200);
    let tail: Vec<usize> = tail.collect();
    if let Some(&cut) = tail.iter().rev().find(|&&cut| is_list(cut..end, cut, start..cut)) {
        return start..cut;
    }
    let head = (start..end.saturating_sub(2)).take_while(|&i| indent(i) == indent(start)).take(200);
    let head: Vec<usize> = head.collect();
    let last = head.iter().rev().find(|&&last| is_list(start..last + 1, last, last + 1..end));
    last.map_or(start, |last| last + 1)..end
}

/// Turns a letter's place on its line into its column in the grid.
pub struct Ruler {
    /// Whether wide letters take two places, as they do on a screen.
    by_width: bool,
    left: usize,
    pitch: usize,
}

impl Ruler {
    /// The ruler on whose marks all the letters of `lines` stand, if there is one.
    pub fn of(lines: &[Line]) -> Option<Self> {
        [true, false].into_iter().find_map(|by_width| {
            let places = |line| placed(line, by_width).map(|(place, _)| place);
            let texts = || lines.iter().map(|line| line.text.as_str());
            let left = texts().filter_map(|text| places(text).next()).min()?;
            let steps = |text| places(text).zip(places(text).skip(1)).map(|(a, b)| b - a);
            let pitch = texts().flat_map(steps).min()?;
            let is_on_marks = texts().flat_map(places).all(|place| (place - left) % pitch == 0);
            is_on_marks.then_some(Self { by_width, left, pitch })
        })
    }

    /// The cells of a row, with an empty one for each gap.
    pub fn cells<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let mut next = 0;
        placed(text, self.by_width).flat_map(move |(place, letter)| {
            let col = (place - self.left) / self.pitch;
            let gap = col - std::mem::replace(&mut next, col + 1);
            std::iter::repeat_n("", gap).chain([letter])
        })
    }
}

fn placed(text: &str, by_width: bool) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    let placed = text::letters(text).map(move |letter| {
        let place = next;
        next += if by_width { text::width(letter).max(1) } else { 1 };
        (place, letter)
    });
    placed.filter(|&(_, letter)| letter != " " && letter != "\t")
}
