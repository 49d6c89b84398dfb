//! Lines that each hold several rows, as lines of one row each.

use super::context::Context;
use super::separator::at_any_mark;
use super::{SAMPLE, is_mostly};
use crate::read::line::Line;

/// What may end a row inside a line, and the fewest rows that show it.
const ROW_ENDS: [(&str, usize); 4] = [(";", 2), ("\t", 2), ("   ", 2), (",", 3)];

/// `dog: perro; cat: gato`, `cat: a pet    hen: a bird`, or Quizlet's `otter,it swims;newt,…`.
pub fn rows<'a>(context: Context, lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let sample: Vec<Line> = lines
        .iter()
        .copied()
        .filter(Line::is_content)
        .take(SAMPLE)
        .collect();
    let may_be_commas = sample.len() == 1;
    let rows_of = |line: Line<'a>, (end, fewest): (&str, usize)| {
        let parts = line.text.split(end).map(|part| line.of(part).trimmed());
        let parts: Vec<Line> = parts.filter(|part| !part.is_gap()).collect();
        let is_a_row =
            |part: &Line| has_a_mark(*part) || may_be_commas && end == ";" && is_a_card(*part);
        (parts.len() >= fewest && parts.iter().all(is_a_row)).then_some(parts)
    };
    let folds_many = |&row_end: &(&str, usize)| {
        let is_folded = |line: &Line<'a>| rows_of(*line, row_end).is_some();
        sample.first().is_some_and(is_folded) && sample.len() <= 2 || is_mostly(&sample, is_folded)
    };
    match ROW_ENDS
        .into_iter()
        .find(folds_many)
        .filter(|_| context.wishes.separator.is_none())
    {
        Some(end) => lines
            .iter()
            .flat_map(|&line| rows_of(line, end).unwrap_or(vec![line]))
            .collect(),
        None => lines.to_vec(),
    }
}

fn has_a_mark(part: Line) -> bool {
    at_any_mark(part).is_some_and(|[_, clue]| clue.is_filled())
}

/// A term and its definition, with a comma or a tab straight between them.
fn is_a_card(part: Line) -> bool {
    part.text
        .split_once([',', '\t'])
        .is_some_and(|(_, rest)| !rest.starts_with(' '))
}
