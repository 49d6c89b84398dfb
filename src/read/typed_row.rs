//! One row of a grid whose size has been given, as a person types it.

use crate::puzzle::GridBuilder;
use crate::text::{self, excerpt, plural};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowSlip {
    #[error("that row has {}, and the grid has {}", plural(*.found, "letter"), plural(*.wanted, "column"))]
    Length { found: usize, wanted: usize },
    #[error("{0} is no letter; a hole is typed as .")]
    NoLetter(String),
}

/// The row's cells with a space between them: `c a t` for `cat`, `c,a,t` or `ca t`.
pub fn typed_row(line: &str, cols: usize) -> Result<String, RowSlip> {
    let is_gap = |c: char| c.is_whitespace() || ",;|".contains(c);
    let mut cells: Vec<&str> = line
        .split(is_gap)
        .filter(|piece| !piece.is_empty())
        .collect();
    // Only where every cell stands apart may one hold two letters: `qu i z`.
    if cells.len() != cols || !cells.iter().all(|cell| text::is_cell(cell)) {
        cells = cells.into_iter().flat_map(text::letters).collect();
    }
    if cells.len() != cols {
        return Err(RowSlip::Length {
            found: cells.len(),
            wanted: cols,
        });
    }
    match cells
        .iter()
        .find(|cell| !text::has_letter(cell) && !GridBuilder::is_hole(cell))
    {
        Some(sign) => Err(RowSlip::NoLetter(excerpt(sign))),
        None => Ok(cells.join(" ")),
    }
}

/// Three lines such as `C A T`: they are rows, even if another is damaged.
pub fn has_spaced_rows(text: &str) -> bool {
    let is_a_row = |line: &&str| {
        let mut cells = line.split_whitespace();
        cells.clone().count() > 2 && cells.all(text::is_one_letter)
    };
    text.lines().filter(is_a_row).count() > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_the_same_however_its_cells_are_parted() {
        for line in ["cat", " c a t ", "c,a,t", "ca t"] {
            assert_eq!(typed_row(line, 3).unwrap(), "c a t");
        }
        assert_eq!(typed_row("qu . z", 3).unwrap(), "qu . z");
        assert_eq!(
            typed_row("owl", 4),
            Err(RowSlip::Length {
                found: 3,
                wanted: 4
            })
        );
        assert_eq!(typed_row("o%l", 3), Err(RowSlip::NoLetter("\"%\"".into())));
    }
}
