//! Finds the title and the word list in the lines round the grid.

use super::locate::Located;
use super::row::Style;
use super::runs::Run;
use super::{Line, ReadError, evidence, list};
use crate::puzzle::{Puzzle, WordSearch};
use crate::search;
use crate::text::{self, WordList};

/// A grid that came first in its file, and the lines after it.
pub fn plain_puzzle(grid: WordSearch, below: &[Line], notes: &mut Vec<String>) -> Puzzle {
    let words = list::read(below, Some(&grid), notes);
    Puzzle { title: None, grid, words }
}

pub fn puzzle(
    located: Located,
    lines: &[Line],
    notes: &mut Vec<String>,
) -> Result<Puzzle, ReadError> {
    let Located { grid, run, size, later } = located;
    let size_lines = size.map_or(0..0, |size| size.start..size.end);
    let above = (0..run.lines.start).filter(|index| !size_lines.contains(index));
    let above: Vec<Line> = above.map(|index| lines[index].clone()).collect();
    let after = |run: &Run, next: Option<&Run>| {
        &lines[run.lines.end..next.map_or(lines.len(), |next| next.lines.start)]
    };
    let mut words = list::read(after(&run, later.first()), Some(&grid), notes);
    let mut list_start = above.len();
    if above.iter().any(|line| !line.is_gap()) && found_count(&grid, &words) == 0 {
        let after_size = size.map(|size| size.start).filter(|_| words.is_empty());
        if let Some(start) = start_of_list(&grid, &above).or(after_size) {
            // A lone word above the grid is its title if there is a list below.
            let listed = list::read(&above[start..], Some(&grid), notes);
            if words.is_empty() || listed.len() > 1 {
                (list_start, words) = (start, listed);
            }
        }
    }
    // The second grid may be the first one's key, or the rest of it, with the list after both.
    if let Some(second) = later.first().filter(|_| words.is_empty()) {
        let listed = list::read(after(second, later.get(1)), Some(&grid), &mut Vec::new());
        words = if found_count(&grid, &listed) > 0 { listed } else { words };
    }
    if size.is_none() && is_part_of_a_list(lines, &run, &grid, &words) {
        return Err(ReadError::NoGrid);
    }
    Ok(Puzzle { title: title(&above[..list_start]), grid, words })
}

/// Whether a small packed run is just a few words of one length, among others that it lacks.
fn is_part_of_a_list(lines: &[Line], run: &Run, grid: &WordSearch, words: &WordList) -> bool {
    let touches = |index: usize| lines.get(index).is_some_and(Line::is_content);
    if run.style != Style::Packed
        || run.height() > 4
        || !(touches(run.lines.end) || touches(run.lines.start.wrapping_sub(1)))
    {
        return false;
    }
    let others = lines.iter().filter(|line| !line.is_gap()).count().saturating_sub(run.height());
    let is_too_long = |word: &&str| text::word_letters(word).count() > grid.rows.max(grid.cols);
    let are_most_too_long = words.iter().filter(is_too_long).count() * 2 > words.len();
    (others >= 2 * run.height() || are_most_too_long) && found_count(grid, words) * 4 < others
}

fn found_count(grid: &WordSearch, words: &WordList) -> usize {
    search::occurring(grid, words).into_iter().filter(|&found| found).count()
}

/// Where the list above the grid starts: at a heading, or with the first paragraph that has its
/// share of words in the grid.
fn start_of_list(grid: &WordSearch, above: &[Line]) -> Option<usize> {
    let read = |lines: &[Line]| list::read(lines, Some(grid), &mut Vec::new());
    let is_list = |words: &WordList| {
        let found = found_count(grid, words);
        found > 0 && found * 3 >= words.len()
    };
    let heading =
        above.iter().position(Line::is_heading).filter(|&at| is_list(&read(&above[at..])));
    if heading.is_some() {
        return heading;
    }
    let mut start = 0;
    for paragraph in above.chunk_by(|a, b| a.is_gap() == b.is_gap()).take(100) {
        let rest = &above[start + paragraph.len()..];
        let is_title = start == 0
            && paragraph.len() == 1
            && read(paragraph).len() <= 1
            && read(rest).len() > 1;
        if !is_title && is_list(&read(paragraph)) {
            let (first, others) = (&paragraph[0], &paragraph[1..]);
            let is_unlike = first.is_stock_title()
                || first.is_capitalised() && !others.iter().any(Line::is_mixed_case);
            return Some(
                start
                    + usize::from(
                        is_unlike && !others.is_empty() && !evidence::line_in(grid, first),
                    ),
            );
        }
        start += paragraph.len();
    }
    None
}

fn title(above: &[Line]) -> Option<String> {
    let is_title =
        |line: &&Line| line.is_content() && !line.is_numeric() && !line.text.contains("___");
    let text = above
        .iter()
        .find(is_title)?
        .text
        .trim_matches([' ', '\t', ',', ';', '"', '#', '*', '=', '-']);
    (text.chars().count() <= 100).then(|| text.to_owned())
}
