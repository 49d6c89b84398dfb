//! Lone letters that stand together, in rows.

use crate::picture::percentile;
use crate::read::source::pdf::glyph::Glyph;

/// A piece of text that is fit for a cell.
#[derive(Clone, Copy)]
pub struct CellGlyph<'a> {
    /// Its place among the page's pieces.
    pub index: usize,
    pub glyph: &'a Glyph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub fn middle(self, glyph: &Glyph) -> f32 {
        if self == Self::Across {
            glyph.centre()
        } else {
            glyph.baseline
        }
    }

    pub fn ends(self, glyph: &Glyph) -> (f32, f32) {
        if self == Self::Across {
            (glyph.left, glyph.right)
        } else {
            (glyph.top(), glyph.baseline)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub across: (f32, f32),
    pub down: (f32, f32),
}

impl Bounds {
    pub fn of<'a>(glyphs: impl Iterator<Item = &'a Glyph> + Clone) -> Self {
        let ends = |axis: Axis| {
            let ends = glyphs.clone().map(|glyph| axis.ends(glyph));
            ends.fold((f32::MAX, f32::MIN), |all, own| {
                (all.0.min(own.0), all.1.max(own.1))
            })
        };
        Self {
            across: ends(Axis::Across),
            down: ends(Axis::Down),
        }
    }

    pub fn ends(self, axis: Axis) -> (f32, f32) {
        if axis == Axis::Across {
            self.across
        } else {
            self.down
        }
    }

    /// The space between it and a glyph, which is negative if they overlap.
    pub fn distance(self, glyph: &Glyph, axis: Axis) -> f32 {
        let (own, other) = (self.ends(axis), axis.ends(glyph));
        (own.0 - other.1).max(other.0 - own.1)
    }

    pub fn is_within(self, reach: f32, glyph: &Glyph) -> bool {
        self.distance(glyph, Axis::Across)
            .max(self.distance(glyph, Axis::Down))
            < reach
    }

    /// Those of `words`, which are given from the top, that reach into it.
    pub fn overlaps<'a>(self, words: &[&'a Glyph]) -> impl Iterator<Item = &'a Glyph> {
        let first = words.partition_point(|word| word.baseline < self.down.0);
        let level = words[first..]
            .iter()
            .take_while(move |word| word.top() < self.down.1);
        level.copied().filter(move |word| self.is_within(0.0, word))
    }
}

/// Rows from the top, each from the left. None is empty.
#[derive(Clone)]
pub struct Cluster<'a> {
    pub rows: Vec<Vec<CellGlyph<'a>>>,
}

impl<'a> Cluster<'a> {
    pub fn new(mut cells: Vec<CellGlyph<'a>>) -> Self {
        cells.sort_by(|a, b| a.glyph.baseline.total_cmp(&b.glyph.baseline));
        let rows = cells
            .chunk_by_mut(|a, b| a.glyph.is_level_with(b.glyph))
            .map(|row| {
                row.sort_by(|a, b| a.glyph.left.total_cmp(&b.glyph.left));
                row.to_vec()
            });
        Self {
            rows: rows.collect(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = CellGlyph<'a>> + Clone {
        self.rows.iter().flatten().copied()
    }

    pub fn glyphs(&self) -> impl Iterator<Item = &'a Glyph> + Clone {
        self.cells().map(|cell| cell.glyph)
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn is_full(&self) -> bool {
        self.count() == self.rows.len() * self.width()
    }

    pub fn size(&self) -> f32 {
        percentile(self.glyphs().map(|glyph| glyph.size), 0.5)
    }

    /// The distances between neighbours.
    pub fn steps(&self, axis: Axis) -> Vec<f32> {
        let step = |a: &CellGlyph, b: &CellGlyph| axis.middle(b.glyph) - axis.middle(a.glyph);
        let pairs = self.rows.iter().flat_map(|row| row.windows(2));
        match axis {
            Axis::Across => pairs.map(|pair| step(&pair[0], &pair[1])).collect(),
            Axis::Down => self
                .rows
                .windows(2)
                .map(|pair| step(&pair[0][0], &pair[1][0]))
                .collect(),
        }
    }

    /// The usual distance between neighbours, or 0 if there are none.
    pub fn pitch(&self, axis: Axis) -> f32 {
        /// As a share of the steps: under half, because holes only make steps longer.
        const SHORTER: f32 = 0.4;
        percentile(self.steps(axis).into_iter(), SHORTER)
    }

    /// Our own pages have square cells of exactly this many ems, which even one row shows.
    pub fn own_pitch(&self) -> Option<f32> {
        const EMS: f32 = 1.0 / 0.66;
        /// As a share of a cell.
        const SLACK: f32 = 0.004;
        let sizes = self.glyphs().map(|glyph| glyph.size);
        let (pitch, first) = (percentile(sizes, 1.0) * EMS, self.glyphs().next()?);
        let is_in_step = |glyph: &Glyph, axis: Axis| {
            let cells = (axis.middle(glyph) - axis.middle(first)) / pitch;
            (cells - cells.round()).abs() < SLACK
        };
        let fits = |glyph| is_in_step(glyph, Axis::Across) && is_in_step(glyph, Axis::Down);
        (self.count() > 1 && self.glyphs().all(fits)).then_some(pitch)
    }
}
