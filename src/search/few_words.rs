//! The filter for a few words. It takes three letters of each pattern, the rarest in the grid. Each
//! row is compared once with each such letter, into a row of bits; a direction is then three of
//! those rows joined by AND, 512 starts at a time.
//!
//! A stretch of a row is cut into eight strips, and each strip is one bit of every byte. So the
//! next cell is in the next byte, and a step sideways is an offset rather than a shift.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use super::patterns::{Candidate, Patterns, Starts};
use super::scan::STRETCH;
use crate::puzzle::WordSearch;
use crate::text::Code;

const LANES: usize = 64;
const SAMPLED_CELLS: usize = 2048;
/// Probes are among this many first letters, so only this many rows of bits are kept.
const DEPTH: usize = 16;

/// A letter of a pattern: how far along it is, and its byte.
type Probe = (usize, u8);

pub struct FewWords {
    level: Level,
    probes: Vec<[Probe; 3]>,
    /// The bytes of all the probes, and each byte's rank among them.
    bytes: Vec<u8>,
    ranks: Vec<u8>,
}

/// The bits of the rows that the search is passing: by row, stretch and probed byte.
#[derive(Default)]
pub struct BitRows {
    bits: Vec<u8>,
    /// The stretch that is being compared, with its padding.
    line: Vec<u8>,
    /// The first row that is not in yet.
    next: usize,
}

/// The length of a strip, and of its bits with `DEPTH` more cells at each end.
fn strip_and_padded(grid: &WordSearch) -> (usize, usize) {
    let strip = grid.cols.min(STRETCH).div_ceil(8);
    (strip, (strip.next_multiple_of(LANES) + 2 * DEPTH).next_multiple_of(LANES))
}

impl FewWords {
    pub fn new(grid: &WordSearch, patterns: &Patterns) -> Self {
        let frequency = sample_frequency(grid);
        let probes = patterns.list.iter().map(|p| rarest_three(patterns.codes(p), &frequency));
        let probes: Vec<[Probe; 3]> = probes.collect();
        let mut bytes: Vec<u8> = probes.iter().flatten().map(|probe| probe.1).collect();
        bytes.sort_unstable();
        bytes.dedup();
        let mut ranks = vec![0; 256];
        (0..=u8::MAX).zip(&bytes).for_each(|(rank, &byte)| ranks[usize::from(byte)] = rank);
        Self { level: Level::new(), probes, bytes, ranks }
    }

    /// Rows must come in order.
    #[inline]
    pub fn filter(
        &self,
        grid: &WordSearch,
        patterns: &Patterns,
        starts: &Starts,
        bits: &mut BitRows,
        candidates: &mut Vec<Candidate>,
    ) {
        if grid.cols >= LANES {
            return dispatch!(self.level, simd => {
                self.read_ahead(simd, grid, starts.row, bits);
                self.join(simd, grid, patterns, starts, bits, candidates);
            });
        }
        for (index, (pattern, probes)) in patterns.list.iter().zip(&self.probes).enumerate() {
            let Some(starts) = starts.with_room(grid, pattern.len()) else { continue };
            let [a, b, c] = probes.map(|(count, byte)| (starts.cells_at(grid, count), byte));
            for (offset, col) in starts.cols.enumerate() {
                if a.0[offset] == a.1 && b.0[offset] == b.1 && c.0[offset] == c.1 {
                    candidates.push(Candidate { col, patterns: index..index + 1 });
                }
            }
        }
    }

    /// Where the bits of a row's stretch start, counted in padded strips.
    #[inline(always)]
    fn slot(&self, grid: &WordSearch, row: usize, col: usize) -> usize {
        (row % DEPTH * grid.cols.div_ceil(STRETCH) + col / STRETCH) * self.bytes.len()
    }

    #[inline(always)]
    fn read_ahead<S: Simd>(&self, simd: S, grid: &WordSearch, top: usize, rows: &mut BitRows) {
        let (strip, padded) = strip_and_padded(grid);
        let per_row = grid.cols.div_ceil(STRETCH) * self.bytes.len() * padded;
        rows.bits.resize(DEPTH.min(grid.rows) * per_row, 0);
        for row in rows.next.max(top)..grid.rows.min(top + DEPTH) {
            for left in (0..grid.cols).step_by(STRETCH) {
                // One pass from left to right is what memory serves fastest.
                let (cells, line) = (&grid.cells[row], &mut rows.line);
                let seen =
                    &cells[left.saturating_sub(DEPTH)..grid.cols.min(left + STRETCH + DEPTH)];
                line.clear();
                line.resize(DEPTH.saturating_sub(left), 0);
                line.extend_from_slice(seen);
                line.resize(7 * strip + padded, 0);
                let bits = &mut rows.bits[self.slot(grid, row, left) * padded..];
                for at in (0..strip + 2 * DEPTH).step_by(LANES) {
                    let mut strips = [u8x64::splat(simd, 0); 8];
                    for (number, block) in strips.iter_mut().enumerate() {
                        *block = u8x64::from_slice(simd, &line[number * strip + at..][..LANES]);
                    }
                    for (rank, &byte) in self.bytes.iter().enumerate() {
                        let mut found = u8x64::splat(simd, 0);
                        for (number, block) in strips.iter().enumerate() {
                            found = block.simd_eq(byte).select(found + (1u8 << number), found);
                        }
                        bits[rank * padded + at..][..LANES].copy_from_slice(found.as_slice());
                    }
                }
            }
            rows.next = row + 1;
        }
    }

    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        grid: &WordSearch,
        patterns: &Patterns,
        starts: &Starts,
        rows: &BitRows,
        candidates: &mut Vec<Candidate>,
    ) {
        let ((down, across), (strip, padded)) = (starts.direction.delta(), strip_and_padded(grid));
        for (index, (pattern, probes)) in patterns.list.iter().zip(&self.probes).enumerate() {
            if down == 1 && starts.row + pattern.len() > grid.rows {
                continue;
            }
            let blocks = |(count, byte): Probe| {
                let slot = self.slot(grid, starts.row + count * down as usize, starts.cols.start);
                let first = (slot + usize::from(self.ranks[usize::from(byte)])) * padded + DEPTH;
                let bits = &rows.bits[first.wrapping_add_signed(across * count as isize)..];
                bits[..strip.next_multiple_of(LANES)].chunks_exact(LANES)
            };
            let joined = blocks(probes[0]).zip(blocks(probes[1])).zip(blocks(probes[2]));
            for (block, ((a, b), c)) in joined.enumerate() {
                let passed = u8x64::from_slice(simd, a)
                    & u8x64::from_slice(simd, b)
                    & u8x64::from_slice(simd, c);
                each_bit(!passed.simd_eq(0).to_bitmask(), |lane| {
                    let at = block * LANES + lane;
                    each_bit(u64::from(a[lane] & b[lane] & c[lane]), |number| {
                        let col = starts.cols.start + number * strip + at;
                        if at < strip && col < starts.cols.end {
                            candidates.push(Candidate { col, patterns: index..index + 1 });
                        }
                    });
                });
            }
        }
    }
}

#[inline(always)]
fn each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

/// How often each byte occurs in some cells spread over the grid.
fn sample_frequency(grid: &WordSearch) -> [usize; 256] {
    let mut frequency = [0; 256];
    for cell in (0..grid.area()).step_by((grid.area() / SAMPLED_CELLS) | 1) {
        frequency[usize::from(grid.cells[cell / grid.cols][cell % grid.cols])] += 1;
    }
    frequency
}

/// Different letters where there are three; a pattern under three letters repeats a probe.
fn rarest_three(codes: &[Code], frequency: &[usize; 256]) -> [Probe; 3] {
    let mut chosen: Vec<Probe> = Vec::new();
    std::array::from_fn(|_| {
        let probes = codes.iter().take(DEPTH).map(|&code| code as u8).enumerate();
        let best = probes.min_by_key(|probe| {
            let same_letter = chosen.iter().any(|other| other.1 == probe.1);
            (chosen.contains(probe), same_letter, frequency[usize::from(probe.1)])
        });
        chosen.extend(best);
        best.unwrap_or_default()
    })
}
