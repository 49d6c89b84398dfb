//! The sizes to try when the user gave none, or gave one that is too small.

use super::{Generator, LARGEST_SIDE, Mask};

impl Generator {
    /// The most letters that one word can have.
    pub(super) fn reach(&self, mask: &Mask) -> usize {
        if self.request.rule.turns() {
            mask.area().min(LARGEST_SIDE)
        } else {
            mask.longest_line(&self.request.directions)
        }
    }

    /// By default the words take about half of the cells: a little more if there are many, to keep
    /// the printed letters large.
    pub(super) fn first_size(&self) -> (usize, usize) {
        let given = self.request.shape.size().or(self.request.size);
        given.unwrap_or_else(|| {
            let letters = self.stock.letter_count();
            if self.request.no_filler {
                return super::whole::nearest_size(&self.request.shape, letters);
            }
            let side = self.smallest_side(
                (letters * 9 / 4).min(letters * 3 / 2 + 130),
                self.request.shape.least_side(),
            );
            let ((rows, cols), least) = (self.request.shape.scaled(side), self.request.least_size);
            (rows.max(least.0), cols.max(least.1))
        })
    }

    /// The first side from `least` on whose square has this many cells and a long enough line.
    fn smallest_side(&self, cells: usize, least: usize) -> usize {
        let cells = cells + self.stock.message.len();
        let lengths = self.stock.codes.iter().map(Vec::len);
        let longest = lengths
            .filter(|&length| length <= LARGEST_SIDE)
            .max()
            .unwrap_or(0);
        let is_enough = |&side: &usize| {
            let mask = self.request.shape.mask(self.request.shape.scaled(side));
            mask.area() >= cells && self.reach(&mask) >= longest
        };
        sides_from(
            least
                .max(if self.request.rule.turns() {
                    0
                } else {
                    longest
                })
                .max(cells.isqrt()),
        )
        .find(is_enough)
        .unwrap_or(LARGEST_SIDE)
    }

    /// Sizes that the words and an exact message could fill, the likeliest first: nearly square,
    /// and with about a tenth of the letters shared.
    pub(super) fn exact_sizes(&self) -> Vec<(usize, usize)> {
        let (letters, shape) = (self.stock.letter_count(), &self.request.shape);
        let (total, longest) = (
            letters + self.stock.message.len(),
            self.stock.codes.iter().map(Vec::len).max().unwrap_or(0),
        );
        let most_shared = if self.request.no_overlap {
            0
        } else {
            letters / 4
        };
        let middle = self.smallest_side_of_area(total);
        let rows = (1..=3).chain(middle.saturating_sub(4).max(4)..=(middle + 3).min(LARGEST_SIDE));
        let sizes = rows.flat_map(|rows| {
            (rows..=(middle + 4)
                .max(longest + 2)
                .max(total.min(40))
                .min(LARGEST_SIDE))
                .map(move |cols| (rows, cols))
        });
        let rated = sizes
            .filter(|&(rows, cols)| rows * cols <= 3 * total)
            .filter_map(|size| {
                let mask = shape.mask(size);
                let shared = total
                    .checked_sub(mask.area())
                    .filter(|&shared| shared <= most_shared)?;
                let oblong = size.1 - size.0;
                (self.reach(&mask) >= longest).then_some((
                    shared.abs_diff(letters / 10) * 100 / letters + oblong * oblong,
                    size,
                ))
            });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_unstable();
        rated.into_iter().map(|(_, size)| size).take(12).collect()
    }

    fn smallest_side_of_area(&self, cells: usize) -> usize {
        sides_from(cells.isqrt().max(1))
            .find(|&side| self.request.shape.mask((side, side)).area() >= cells)
            .unwrap_or(LARGEST_SIDE)
    }

    /// A few ever larger sizes, starting where the words might just fit.
    pub(super) fn sizes_above(
        &self,
        (rows, cols): (usize, usize),
    ) -> impl Iterator<Item = (usize, usize)> {
        let first = self.smallest_side(self.stock.letter_count() * 9 / 10, rows.min(cols) + 1);
        let sizes = sides_from(first)
            .map(|side| self.request.shape.scaled(side))
            .map(move |size| (rows.max(size.0), cols.max(size.1)));
        sizes.filter(move |&size| size != (rows, cols)).take(12)
    }
}

fn sides_from(first: usize) -> impl Iterator<Item = usize> {
    let next =
        |&side: &usize| (side < LARGEST_SIDE).then(|| LARGEST_SIDE.min(side + 1 + side / 20));
    std::iter::successors(Some(first.min(LARGEST_SIDE)), next)
}
