//! The sizes to try when the user gave none, or gave one that is too small.

use super::{Generator, LARGEST_SIDE};

impl Generator {
    /// By default the words take about half of the cells: a little more if there are many, to keep
    /// the printed letters large.
    pub(super) fn first_size(&self) -> (usize, usize) {
        let given = self.request.shape.size().or(self.request.size);
        given.unwrap_or_else(|| {
            let letters = self.stock.letter_count();
            let side = self.smallest_side((letters * 9 / 4).min(letters * 3 / 2 + 130), 10);
            (side, side)
        })
    }

    /// The first side from `least` on whose square has this many cells and a long enough line.
    fn smallest_side(&self, cells: usize, least: usize) -> usize {
        let cells = cells + self.stock.message.len();
        let lengths = self.stock.codes.iter().map(Vec::len);
        let longest = lengths.filter(|&length| length <= LARGEST_SIDE).max().unwrap_or(0);
        let is_enough = |&side: &usize| {
            let mask = self.request.shape.mask((side, side));
            mask.area() >= cells && mask.longest_line(&self.request.directions) >= longest
        };
        sides_from(least.max(longest).max(cells.isqrt())).find(is_enough).unwrap_or(LARGEST_SIDE)
    }

    /// A few ever larger sizes, starting where the words might just fit.
    pub(super) fn sizes_above(
        &self,
        (rows, cols): (usize, usize),
    ) -> impl Iterator<Item = (usize, usize)> {
        let first = self.smallest_side(self.stock.letter_count() * 9 / 10, rows.min(cols) + 1);
        let sizes = sides_from(first).map(move |side| (rows.max(side), cols.max(side)));
        sizes.filter(move |&size| size != (rows, cols)).take(12)
    }
}

fn sides_from(first: usize) -> impl Iterator<Item = usize> {
    let next =
        |&side: &usize| (side < LARGEST_SIDE).then(|| LARGEST_SIDE.min(side + 1 + side / 20));
    std::iter::successors(Some(first.min(LARGEST_SIDE)), next)
}
