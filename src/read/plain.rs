//! The shortcuts for plain ASCII: rows of letters become the grid without being copied or decoded,
//! and a dictionary becomes a list without an allocation for each word.

use super::bytes::{Content, RawLines};
use super::{Line, rows_and_cols};
use crate::puzzle::WordSearch;
use crate::text::WordList;

/// No list has words this long, so rows this wide need no size line to vouch for them.
const SURELY_A_ROW: usize = 65;

/// Takes the grid off the front of `raw`, and gives it with the number of the next line.
pub fn take_grid(raw: &mut RawLines) -> Option<(WordSearch, usize)> {
    let first = raw.lines.first()?;
    let size = (first.len() < SURELY_A_ROW).then(|| rows_and_cols(str::from_utf8(first).ok()?));
    let (start, rows, cols) = match size {
        Some(size) => size.map(|(rows, cols)| (1, rows, cols))?,
        None => (0, raw.lines.iter().take_while(|line| !line.is_empty()).count(), first.len()),
    };
    let end = rows.checked_add(start).filter(|&end| end <= raw.lines.len())?;
    let is_plain = raw.lines[start..end].iter().all(|row| row.len() == cols)
        && !raw.contents[start..end].contains(&Content::Other);
    // Another row, size line or grid further down needs the full reader, which says so.
    let could_be_grid = |line: &Vec<u8>| {
        line.len() >= SURELY_A_ROW && !line.contains(&b' ') && !line.contains(&b',')
    };
    let is_alone = !raw.lines[end..].iter().any(could_be_grid);
    let is_large = rows.saturating_mul(cols) > SURELY_A_ROW * SURELY_A_ROW;
    let is_all = raw.lines[end..].iter().all(Vec::is_empty);
    if !is_plain || cols == 0 || rows + start < 2 || !(is_all || is_large && is_alone) {
        return None;
    }
    let rest = raw.lines.split_off(end);
    let mut cells = std::mem::replace(&mut raw.lines, rest);
    cells.drain(..start);
    for (row, &content) in cells.iter_mut().zip(&raw.contents[start..]) {
        if content == Content::AsciiLetters {
            row.make_ascii_lowercase();
        }
    }
    Some((WordSearch::from_ascii(cells, cols), end + 1))
}

/// A list that is a word on each line and nothing else.
pub fn word_list(bytes: &[u8]) -> Option<WordList> {
    let is_plain = |byte: &u8| byte.is_ascii_alphabetic() | matches!(byte, b'\n' | b'\r');
    let text = str::from_utf8(bytes)
        .ok()
        .filter(|_| bytes.iter().fold(true, |all, byte| all & is_plain(byte)))?;
    let first = Line { number: 1, text: text.split_ascii_whitespace().next()?.into() };
    (!first.is_bare_heading()).then(|| text.split_ascii_whitespace().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Progress;

    fn taken(text: &str) -> Option<String> {
        let mut raw = super::super::bytes::split(text.as_bytes(), &Progress::default()).unwrap();
        take_grid(&mut raw).map(|(grid, _)| grid.packed())
    }

    #[test]
    fn only_a_size_line_that_the_rows_confirm_takes_the_shortcut() {
        assert_eq!(taken("2 3\nAbc\ndef\n").unwrap(), "abc def");
        for text in ["3 3\nabc\ndef", "2 3\nabc\nde", "2 3\nabc\ndeñ", "0 0", "0 3", "abc\ndef"] {
            assert_eq!(taken(text), None, "{text}");
        }
    }

    #[test]
    fn wide_rows_need_no_size_line() {
        let row = "ab".repeat(40);
        assert_eq!(taken(&format!("{row}\n{row}")).unwrap(), format!("{row} {row}"));
        assert_eq!(taken(&format!("{row}\n{row}a")), None);
    }
}
