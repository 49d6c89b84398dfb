//! Asks the grid: a line that can be found in it is part of a list, not a row.

use super::Line;
use crate::puzzle::WordSearch;
use crate::search;
use crate::text::{self, WordList};

/// Shorter words are in most grids by chance.
const SHORTEST_TELLING_WORD: usize = 3;
/// Anything longer is a row.
const LONGEST_LINE: usize = 400;

/// For each line, whether it is a word or phrase in `grid`, or mostly words that are.
pub fn lines_in(grid: &WordSearch, lines: &[Line]) -> Vec<bool> {
    let parts = |line: &Line| -> Vec<String> {
        if line.text.len() > LONGEST_LINE {
            return Vec::new();
        }
        let whole = line.text.replace([',', ';', '"', '|'], " ");
        let words: Vec<String> = whole.split_whitespace().map(String::from).collect();
        [vec![whole], words].concat()
    };
    let parts: Vec<Vec<String>> = lines.iter().map(parts).collect();
    let words: WordList = parts.iter().flatten().collect();
    let mut found = search::occurring(grid, &words).into_iter();
    let verdict = |parts: &Vec<String>| {
        let found: Vec<bool> = found.by_ref().take(parts.len()).collect();
        let is_telling = |part: &str| {
            text::word_letters(part).count() >= SHORTEST_TELLING_WORD
                || !part.is_ascii() && text::width(part) >= 4
        };
        let words =
            parts.iter().zip(&found).skip(1).filter(|&(part, &found)| found && is_telling(part));
        found.first() == Some(&true) || !parts.is_empty() && words.count() * 2 > parts.len() - 1
    };
    parts.iter().map(verdict).collect()
}

pub fn line_in(grid: &WordSearch, line: &Line) -> bool {
    lines_in(grid, std::slice::from_ref(line))[0]
}

/// Whether most of the first few `lines` are in `grid`.
pub fn is_list_for(grid: &WordSearch, lines: &[Line]) -> bool {
    let found = lines_in(grid, &lines[..lines.len().min(50)]);
    found.iter().filter(|&&found| found).count() * 2 > found.len()
}
