//! Which cells are found: a bit per cell, in pages that exist only once they hold a mark.

use super::{Position, WordSearch};

const PAGE_WORDS: usize = 64;

#[derive(Clone, Debug)]
pub struct Marks {
    cols: usize,
    pages: Vec<Option<Box<[u64; PAGE_WORDS]>>>,
}

/// The bits that one step flipped. Flipping them again undoes it, and once more redoes it.
#[derive(Clone, Debug, Default)]
pub struct MarkChange(Vec<(usize, u64)>);

impl MarkChange {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Marks {
    pub fn new(grid: &WordSearch) -> Self {
        Self {
            cols: grid.cols,
            pages: vec![None; grid.area().div_ceil(64 * PAGE_WORDS)],
        }
    }

    #[inline]
    pub fn contains(&self, at: Position) -> bool {
        let cell = at.row * self.cols + at.col;
        self.word(cell / 64) >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, at: Position) {
        let cell = at.row * self.cols + at.col;
        *self.word_mut(cell / 64) |= 1 << (cell % 64);
    }

    #[inline]
    pub fn insert_cells(&mut self, cells: impl Iterator<Item = Position>) {
        cells.for_each(|at| self.insert(at));
    }

    /// The change that adds the marks of `other` to these.
    pub fn adding(&self, other: &Self) -> MarkChange {
        let fresh = other
            .words()
            .map(|(index, bits)| (index, bits & !self.word(index)));
        MarkChange(fresh.filter(|&(_, bits)| bits != 0).collect())
    }

    /// The change that leaves only the marks of `other`.
    pub fn becoming(&self, other: &Self) -> MarkChange {
        MarkChange([other.adding(self).0, self.adding(other).0].concat())
    }

    /// The change that leaves no mark.
    pub fn clearing(&self) -> MarkChange {
        MarkChange(self.words().filter(|&(_, bits)| bits != 0).collect())
    }

    pub fn flip(&mut self, change: &MarkChange) {
        change
            .0
            .iter()
            .for_each(|&(index, bits)| *self.word_mut(index) ^= bits);
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.pages[index / PAGE_WORDS]
            .as_ref()
            .map_or(0, |page| page[index % PAGE_WORDS])
    }

    #[inline]
    fn word_mut(&mut self, index: usize) -> &mut u64 {
        let page = self.pages[index / PAGE_WORDS].get_or_insert_with(|| Box::new([0; PAGE_WORDS]));
        &mut page[index % PAGE_WORDS]
    }

    fn words(&self) -> impl Iterator<Item = (usize, u64)> {
        let pages = self.pages.iter().enumerate();
        let used = pages.filter_map(|(number, page)| Some((number, page.as_deref()?)));
        used.flat_map(|(number, page)| (number * PAGE_WORDS..).zip(page.iter().copied()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoing_a_change_keeps_the_marks_that_were_there() {
        let grid = WordSearch::of("abc def");
        let marked = |cols: [usize; 2]| {
            let mut marks = Marks::new(&grid);
            cols.into_iter()
                .for_each(|col| marks.insert(Position { row: 1, col }));
            marks
        };
        let mut marks = marked([0, 1]);
        let change = marks.adding(&marked([1, 2]));
        marks.flip(&change);
        assert_eq!(grid.leftover(&marks).collect::<String>(), "abc");
        marks.flip(&change);
        assert_eq!(grid.leftover(&marks).collect::<String>(), "abcf");
        marks.flip(&marks.clearing());
        assert_eq!(grid.leftover(&marks).collect::<String>(), "abcdef");
    }
}
