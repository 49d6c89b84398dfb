//! A rectangle of a lattice's cells, and how the one that is the grid is chosen.

use std::collections::BTreeMap;
use std::ops::Range;

/// A row and a column, counted from the blob that the lattice started at.
pub type Key = (i32, i32);

/// The place so many `steps` on from a cell.
pub fn beyond((row, col): Key, (down, across): Key, steps: i32) -> Key {
    (row + down * steps, col + across * steps)
}

#[derive(Clone, Debug, Default)]
pub struct Extent {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
    pub score: f32,
}

impl Extent {
    pub fn keys(&self) -> impl Iterator<Item = Key> + Clone + use<> {
        let cols = self.cols.clone();
        self.rows
            .clone()
            .flat_map(move |row| cols.clone().map(move |col| (row, col)))
    }

    pub fn contains(&self, (row, col): Key) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    pub fn round(keys: impl Iterator<Item = Key> + Clone, margin: i32) -> Self {
        let span = |axis: fn(Key) -> i32| {
            let values = keys.clone().map(axis);
            values.clone().min().unwrap_or(0) - margin..values.max().unwrap_or(0) + 1 + margin
        };
        Self {
            rows: span(|key| key.0),
            cols: span(|key| key.1),
            score: 0.0,
        }
    }

    /// The rectangle, at least 3x3, in which the cells' values exceed `bar` by the most.
    pub fn best(values: &BTreeMap<Key, f32>, bar: f32) -> Self {
        let (all, mut best) = (Self::round(values.keys().copied(), 0), Self::default());
        let gains: Vec<f32> = all
            .keys()
            .map(|key| values.get(&key).unwrap_or(&0.0) - bar)
            .collect();
        let rows: Vec<&[f32]> = gains.chunks(all.cols.len().max(1)).collect();
        for (skipped, top) in all.rows.clone().enumerate() {
            let mut columns = vec![0.0; all.cols.len()];
            for (row, bottom) in rows[skipped..].iter().zip(top + 1..) {
                let (mut score, mut left) = (0.0, all.cols.start);
                for ((column, gain), right) in columns.iter_mut().zip(*row).zip(left + 1..) {
                    *column += gain;
                    (score, left) = if score > 0.0 {
                        (score + *column, left)
                    } else {
                        (*column, right - 1)
                    };
                    if score > best.score && (bottom - top).min(right - left) >= 3 {
                        best = Self {
                            rows: top..bottom,
                            cols: left..right,
                            score,
                        };
                    }
                }
            }
        }
        best
    }

    /// The top, bottom, left and right lines, each with the step that leads outwards from it.
    pub fn edges(&self) -> [(Self, Key); 4] {
        let row = |row: i32| Self {
            rows: row..row + 1,
            ..self.clone()
        };
        let col = |col: i32| Self {
            cols: col..col + 1,
            ..self.clone()
        };
        let Self { rows, cols, .. } = self;
        [
            (row(rows.start), (-1, 0)),
            (row(rows.end - 1), (1, 0)),
            (col(cols.start), (0, -1)),
            (col(cols.end - 1), (0, 1)),
        ]
    }

    /// Moves the edge that faces `(down, across)` outwards by `amount`.
    pub fn shift(&mut self, (down, across): Key, amount: i32) {
        let range = if down != 0 {
            &mut self.rows
        } else {
            &mut self.cols
        };
        if down + across < 0 {
            range.start -= amount
        } else {
            range.end += amount
        }
    }

    /// Takes the row and column numbers off a grid of letters. `is_digit` is `None` for no letter.
    pub fn trim_rulers(&mut self, is_digit: impl Fn(Key) -> Option<bool>) {
        let is_numeric = |extent: &Self| {
            extent
                .keys()
                .filter_map(&is_digit)
                .map(|is| if is { 1 } else { -1 })
                .sum::<i32>()
                > 0
        };
        while let Some((_, way)) = self
            .edges()
            .into_iter()
            .find(|(edge, _)| is_numeric(edge) && !is_numeric(self))
        {
            self.shift(way, -1);
        }
    }

    /// Takes in the arms of a shape, which its fullest rectangle leaves out: each next line whose
    /// `present` cells are mostly `sure` and join on. A full rectangle needs more persuading.
    pub fn extend(&mut self, present: impl Fn(Key) -> bool, sure: impl Fn(Key) -> bool) {
        let touches = |(row, col): Key, (down, across): Key| {
            (-1..=1).any(|aside| present((row + across * aside, col + down * aside)))
        };
        let reaches_on = |extent: &Self, (edge, (down, across)): &(Self, Key)| {
            let beyond = |(row, col): Key, steps: i32| (row + down * steps, col + across * steps);
            let is_joined = |&key: &Key| sure(beyond(key, 1)) && touches(key, (*down, *across));
            let joined = edge.keys().filter(is_joined).count();
            let all = edge.keys().filter(|&key| present(beyond(key, 1))).count();
            let clear = edge.keys().filter(|&key| sure(beyond(key, 1))).count();
            let gaps = extent.keys().filter(|&key| !present(key)).count();
            let is_stalk = edge
                .keys()
                .filter(is_joined)
                .any(|key| sure(beyond(key, 2)));
            if gaps * 100 <= extent.keys().count() * 3 {
                (joined >= 3 || is_stalk) && clear * 10 >= all * 8
            } else {
                joined >= 1 && clear * 10 >= all * 6
            }
        };
        while let Some((_, way)) = self.edges().into_iter().find(|edge| reaches_on(self, edge)) {
            self.shift(way, 1);
        }
    }
}
