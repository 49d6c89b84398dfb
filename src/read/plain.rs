//! The shortcuts for plain ASCII: rows of letters become the grid without being decoded,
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
    let size = if first.len() < SURELY_A_ROW {
        Some(rows_and_cols(str::from_utf8(first).ok()?)?)
    } else {
        None
    };
    let start = usize::from(size.is_some());
    let top = raw.lines.get(start)?;
    let separator = top.get(1).copied().filter(|byte| b" \t,;".contains(byte));
    let cols = if separator.is_some() { top.len().div_ceil(2) } else { top.len() };
    let filled = || raw.lines.iter().take_while(|line| !line.is_empty()).count();
    let (rows, promised_cols) = size.unwrap_or_else(|| (filled(), cols));
    let end = rows.checked_add(start).filter(|&end| (2..=raw.lines.len()).contains(&end))?;
    let (grid, rest) = raw.lines[start..].split_at(rows);
    let is_plain = grid.iter().all(|row| row.len() == top.len())
        && match separator {
            None => !raw.contents[start..end].contains(&Content::Other),
            Some(separator) => grid.iter().all(|row| is_separated(row, separator)),
        };
    // The full reader is quick enough for a small file, and tells if a large one has another grid.
    let could_be_row = |line: &Vec<u8>| {
        line.len() >= SURELY_A_ROW
            && (line.len() == top.len() || !line.contains(&b' ') && !line.contains(&b','))
    };
    let is_large = rows.saturating_mul(cols) > SURELY_A_ROW * SURELY_A_ROW;
    let is_alone = rest.iter().all(Vec::is_empty) || is_large && !rest.iter().any(could_be_row);
    if !is_plain || !is_alone || cols == 0 || cols != promised_cols {
        return None;
    }
    let rest = raw.lines.split_off(end);
    let mut cells = std::mem::replace(&mut raw.lines, rest);
    cells.drain(..start);
    for (row, &content) in cells.iter_mut().zip(&raw.contents[start..]) {
        if separator.is_some() {
            *row = row.iter().step_by(2).copied().collect();
        }
        if content != Content::LowerCaseAscii {
            row.make_ascii_lowercase();
        }
    }
    Some((WordSearch::from_ascii(cells, cols), end + 1))
}

fn is_separated(row: &[u8], separator: u8) -> bool {
    let (pairs, last) = row.as_chunks::<2>();
    let are_cells = pairs.iter().fold(true, |all, [letter, after]| {
        all & letter.is_ascii_alphabetic() & (*after == separator)
    });
    are_cells && last.iter().all(u8::is_ascii_alphabetic)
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
        assert_eq!(taken("2 3\nA,b,c\nd,e,f").unwrap(), "abc def");
        assert_eq!(taken("2 3\na,b,c\nd,ef,"), None);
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
