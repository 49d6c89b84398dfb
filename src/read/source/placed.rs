//! A grid that is known by its cells, with text placed round it on a page. Where the lines stand,
//! and in what size of type, tells the list from the title, the instructions and the decoration.

use crate::base::progress::Progress;
use crate::picture::{self, TextLine, percentile};
use crate::puzzle::{GridBuilder, Puzzle, WordSearch};
use crate::read::evidence::Evidence;
use crate::read::{Line, Photo, ReadError, Reading, list};
use crate::text::{self, CaseRules};

/// A line with this share of its letters in the grid is part of the list.
const LISTED: f32 = 0.6;
const MOST_DOUBTS_NAMED: usize = 12;

/// Reads a picture. `typed` is text that is known to be on the same page.
pub fn scan(
    image: image::DynamicImage,
    typed: &[TextLine],
    progress: &Progress,
    notes: &mut Vec<String>,
) -> Result<Reading, ReadError> {
    let scan = picture::scan(image, progress)?;
    let cells: Vec<String> = scan.letters.iter().map(|letter| letter.iter().collect()).collect();
    let rows = cells.chunks(scan.cols).map(|row| row.iter().map(String::as_str));
    let mut grid = GridBuilder::new(CaseRules::Standard).grid(rows)?;
    let named = scan
        .doubts
        .iter()
        .take(MOST_DOUBTS_NAMED)
        .map(|&(at, other)| format!("{at} ({} or {other})", grid.letter(at).unwrap_or(".")));
    let mut named: Vec<String> = named.collect();
    named.extend(
        (scan.doubts.len() > MOST_DOUBTS_NAMED)
            .then(|| format!("and {} more", scan.doubts.len() - MOST_DOUBTS_NAMED)),
    );
    if !named.is_empty() {
        notes.push(format!(
            "in doubt: {}; `word_search convert` gives the reading as text to correct",
            named.join(", ")
        ));
    }
    if scan.has_another_grid {
        notes.push("there is more than one grid in the picture; crop it to choose".into());
    }
    grid.doubtful = Some(scan.doubts.iter().map(|doubt| doubt.0).collect());
    let mut typed_notes = Vec::new();
    let from_typed = puzzle(grid.clone(), typed, true, &mut typed_notes)?;
    let mut found = puzzle(grid, &scan.lines, false, notes)?;
    if from_typed.words.len() * 2 > found.words.len() {
        found = from_typed;
        notes.append(&mut typed_notes);
    }
    Ok(Reading {
        puzzle: found,
        saved_game: None,
        photo: Some(Photo { bytes: Vec::new(), centres: scan.centres }),
    })
}

/// `is_exact` if the text and its sizes are known, rather than read from pixels.
pub fn puzzle(
    grid: WordSearch,
    lines: &[TextLine],
    is_exact: bool,
    notes: &mut Vec<String>,
) -> Result<Puzzle, ReadError> {
    let shares: Vec<f32> = Evidence::weigh(Some(&grid), |evidence| {
        lines.iter().map(|line| share_in_grid(&line.text, evidence)).collect()
    });
    let length = |line: &TextLine| text::width(&line.text.replace([' ', ','], ""));
    let found: Vec<&TextLine> = lines
        .iter()
        .zip(&shares)
        .filter(|&(_, &share)| share >= LISTED)
        .map(|(line, _)| line)
        .collect();
    // Short words are in most grids by chance, and so is what a speck or a picture is read as.
    let with = |least: usize, is_clear: bool| {
        found
            .iter()
            .copied()
            .filter(|line| has_word_of(line, least) && line.is_clear >= is_clear)
            .collect::<Vec<_>>()
    };
    let tiers = [
        (with(5, false), 3),
        (with(4, true), 1),
        (
            with(if is_exact { 1 } else { 3 }, true),
            if is_exact { 1 } else { lines.len().div_ceil(8) },
        ),
    ];
    let sure = tiers
        .into_iter()
        .find(|(lines, enough)| lines.len() >= *enough)
        .map(|(lines, _)| lines)
        .unwrap_or_default();
    let size = percentile(sure.iter().map(|line| line.size), 0.5);
    let is_like = |line: &TextLine| {
        if is_exact { 0.85..1.15 } else { 0.62..1.5 }.contains(&(line.size / size))
    };
    let (mut listed, mut unused): (Vec<&TextLine>, Vec<&TextLine>) = (Vec::new(), Vec::new());
    for (line, &share) in lines.iter().zip(&shares) {
        let others = || found.iter().filter(|&&other| !std::ptr::eq(other, line) && is_like(other));
        let in_column = others().filter(|other| is_in_column(line, other, size)).count();
        let in_row =
            others().filter(|other| (other.middle - line.middle).abs() < 0.5 * size).count();
        let as_line = Line { number: 0, text: line.text.clone() };
        let may_be_missing = (3..=2 * grid.rows.max(grid.cols)).contains(&length(line))
            && !as_line.is_heading()
            && (!line.text.contains(' ')
                || in_row > 0
                || others().any(|other| other.middle < line.middle))
            && (line.is_clear || share > 0.0)
            && line.text.split(' ').count() <= 3;
        let is_listed = match share >= LISTED {
            true if !line.is_clear && length(line) <= 4 => {
                in_column + in_row >= 2 && length(line) > 2
            }
            true => {
                has_word_of(line, 4)
                    || in_column > 0
                    || sure.len() < 3
                    || in_row > 0 && length(line) >= 3
            }
            false => {
                may_be_missing
                    && (in_column >= 2
                        || in_column > 0 && (in_row > 0 || is_exact)
                        || is_exact && in_row > 0)
            }
        };
        if is_like(line) && is_listed {
            listed.push(line);
        } else if is_like(line)
            && in_column > 0
            && length(line) >= 3
            && !as_line.is_heading()
            && line.text.split(' ').count() <= 3
        {
            notes.push(format!(
                "left out {}, which stands by the list but is unclear or not in the grid",
                text::excerpt(&line.text)
            ));
        } else {
            unused.push(line);
        }
    }
    let entries: Vec<Line> = by_columns(listed)
        .zip(1..)
        .map(|(line, number)| Line { number, text: line.text.clone() })
        .collect();
    let words = list::read(&entries, Some(&grid), notes)?;
    // A picture's title is often in a fancy font, and is better left out than garbled.
    let largest = unused.into_iter().filter(|line| {
        is_exact && line.size > size && length(line) > 2 && !line.text.contains(':')
    });
    let title = largest.max_by(|a, b| a.size.total_cmp(&b.size)).map(|line| line.text.clone());
    Ok(Puzzle { title, grid, words })
}

fn has_word_of(line: &TextLine, letters: usize) -> bool {
    line.text.split([' ', ',']).any(|word| text::width(word) >= letters)
}

/// How many of a line's letters belong to words in the grid. A clue or a remark does not count.
fn share_in_grid(line: &str, evidence: &Evidence) -> f32 {
    let is_word = |word: &&str| text::width(word) > 2 && evidence.holds(word);
    let (head, tail) = line.split_once(':').unwrap_or(("", line));
    if is_word(&head.trim_start_matches(|c: char| !c.is_alphabetic())) {
        return 1.0;
    }
    let (mut held, mut all) = (0, 0);
    for entry in list::split(tail.split(" (").next().unwrap_or(tail)) {
        let parts: usize = entry.split(' ').filter(is_word).map(text::width).sum();
        let letters = text::width(&entry.replace(' ', ""));
        (held, all) = (
            held + if evidence.holds(&entry) && letters > 1 { letters } else { parts },
            all + letters,
        );
    }
    held as f32 / all.max(1) as f32
}

/// Whether two lines are near each other, and flush left, centred or flush right.
fn is_in_column(a: &TextLine, b: &TextLine, size: f32) -> bool {
    let (left, right) = (a.left - b.left, a.right - b.right);
    (a.middle - b.middle).abs() < 5.0 * size
        && left.abs().min((left + right).abs() / 2.0).min(right.abs() * 4.0) < 0.8 * size
}

/// Down each column of lines, from the left.
pub fn by_columns(mut lines: Vec<&TextLine>) -> impl Iterator<Item = &TextLine> {
    lines.sort_by(|a, b| a.left.total_cmp(&b.left));
    let (mut column, mut right) = (0, f32::MIN);
    let mut numbered: Vec<(usize, &TextLine)> = Vec::new();
    for line in lines {
        (column, right) =
            (column + usize::from(line.left > right), right.max((line.left + line.right) / 2.0));
        numbered.push((column, line));
    }
    numbered.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.middle.total_cmp(&b.1.middle)));
    numbered.into_iter().map(|(_, line)| line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scraps_far_from_the_list_are_no_words() {
        let line = |(text, left, middle): (&str, f32, f32)| TextLine {
            text: text.into(),
            left,
            right: left + 50.0,
            middle,
            size: 10.0,
            is_clear: true,
        };
        let lines = [
            ("ig, oal", 400.0, 0.0),
            ("tiger", 0.0, 300.0),
            ("koala", 0.0, 315.0),
            ("zebra", 0.0, 330.0),
        ];
        let grid = WordSearch::of("tiger koala zebra");
        let found = puzzle(grid, &lines.map(line), false, &mut Vec::new()).unwrap();
        assert_eq!(found.words.iter().collect::<Vec<_>>(), ["tiger", "koala", "zebra"]);
    }
}
