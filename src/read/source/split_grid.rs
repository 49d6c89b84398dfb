//! Whether the rows on the two sides of a page break are one grid, or two puzzles.

/// Fewer letters on a line are no row.
pub const FEWEST_COLUMNS: usize = 4;

/// What the rows of one grid have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RowShape {
    pub cols: usize,
    /// Its letters touch, so it may also be a word.
    pub is_packed: bool,
}

impl RowShape {
    pub fn packed(text: &str) -> Option<Self> {
        let cols = crate::text::letter_count(text);
        let is_row = cols >= FEWEST_COLUMNS && text.chars().all(char::is_alphabetic);
        is_row.then_some(Self {
            cols,
            is_packed: true,
        })
    }

    /// With 10 columns, 6 rows and 4 are one grid, and so are 10 and 2. 8 and 8 are two.
    pub fn is_one_grid(self, above: usize, below: usize) -> bool {
        // Lone rows may be double-spaced, and then the break has parted nothing.
        if above.max(below) < 2 {
            return false;
        }
        if self.is_packed {
            return above + below == self.cols;
        }
        let is_a_scrap = above != below && 2 * above.min(below) <= self.cols;
        above + below <= self.cols || is_a_scrap
    }
}
