//! The filter for a few words. It takes three letters of each pattern, the rarest in the grid. A
//! band of rows is compared once with each such letter, into a plane with a bit for each cell.
//!
//! The rows of a plane lie end to end, so a step in any direction is a fixed number of bits. The
//! starts that pass are three planes, shifted and joined by AND, 512 at a time.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64, u64x8};

use super::patterns::{Candidate, Patterns, STRETCH, Starts};
use crate::puzzle::{Direction, FOUR_DIRECTIONS, WordSearch};
use crate::text::Code;

/// The cells that are compared at once, into one `u64`.
const LANES: usize = 64;
/// The cells that are joined at once.
const BLOCK: usize = 8 * LANES;
// The lanes of a stretch are the bits of one `u64`.
const _: () = assert!(STRETCH == LANES * LANES);
/// A band's planes stay in the processor's cache.
pub const BAND_CELLS: usize = 1 << 18;
const SAMPLED_CELLS: usize = 2048;
/// Probes are among this many first letters, so they reach no further below a band or beside a row.
const DEPTH: usize = 16;

/// A letter of a pattern: how far along it is, and its byte.
type Probe = (usize, u8);

pub struct FewWords {
    level: Level,
    probes: Vec<[Probe; 3]>,
    /// The bytes of all the probes, in order. They are compared in threes, and padded for that.
    bytes: Vec<u8>,
    /// The bits from one row of a plane to the next. Those beyond the row's cells stay 0.
    pitch: usize,
}

/// The rows that the search is passing, as bits.
#[derive(Default)]
pub struct Band {
    rows: Range<usize>,
    /// One for each probed byte: the band's rows and those that they reach, then an empty block.
    planes: Vec<Vec<u64>>,
    /// For each pattern and direction, a byte for each block: its lanes in which a start passes.
    live: Vec<[Vec<u8>; Direction::ALL.len()]>,
}

impl FewWords {
    pub fn new(grid: &WordSearch, patterns: &Patterns) -> Self {
        let frequency = sample_frequency(grid);
        let probes = patterns
            .list
            .iter()
            .map(|p| rarest_three(patterns.codes(p), &frequency));
        let probes: Vec<[Probe; 3]> = probes.collect();
        let mut bytes: Vec<u8> = probes.iter().flatten().map(|probe| probe.1).collect();
        bytes.sort_unstable();
        bytes.dedup();
        bytes.resize(bytes.len().next_multiple_of(3), u8::MAX);
        let pitch = (grid.cols + DEPTH).next_multiple_of(BLOCK);
        Self {
            level: Level::new(),
            probes,
            bytes,
            pitch,
        }
    }

    /// Rows must come in order.
    #[inline]
    pub fn filter(
        &self,
        grid: &WordSearch,
        patterns: &Patterns,
        starts: &Starts,
        band: &mut Band,
        candidates: &mut Vec<Candidate>,
    ) {
        if grid.cols < LANES {
            return self.filter_narrow(grid, patterns, starts, candidates);
        }
        if !band.rows.contains(&starts.row) {
            dispatch!(self.level, simd => self.move_band(simd, grid, starts.row, band));
        }
        let row_start = (starts.row - band.rows.start) * self.pitch;
        let first = row_start + starts.cols.start;
        let in_stretch = u64::MAX >> (64 - starts.cols.len().div_ceil(LANES));
        for (index, live) in band.live.iter().enumerate() {
            let blocks = live[starts.direction as usize]
                .get(first / BLOCK..)
                .and_then(<[u8]>::first_chunk);
            let lanes = blocks.map_or(0, |&blocks| u64::from_le_bytes(blocks)) & in_stretch;
            if lanes == 0 {
                continue;
            }
            let planes = self.planes(index, starts.direction, &band.planes);
            each_bit(lanes, |lane| {
                let bit = first + lane * LANES;
                let passed = planes.iter().fold(u64::MAX, |passed, &(plane, offset)| {
                    let at = bit + offset;
                    let pair =
                        u128::from(plane[at / LANES]) | u128::from(plane[at / LANES + 1]) << LANES;
                    passed & (pair >> (at % LANES)) as u64
                });
                each_bit(passed, |offset| {
                    let col = bit + offset - row_start;
                    if col < starts.cols.end {
                        candidates.push(Candidate {
                            col,
                            patterns: index..index + 1,
                        });
                    }
                });
            });
        }
    }

    /// The planes of a pattern's probes, each with the bits from a start to its probe.
    #[inline(always)]
    fn planes<'a>(
        &self,
        pattern: usize,
        direction: Direction,
        planes: &'a [Vec<u64>],
    ) -> [(&'a [u64], usize); 3] {
        let (down, across) = direction.delta();
        let step = (down.unsigned_abs() * self.pitch).saturating_add_signed(across);
        self.probes[pattern].map(|(count, byte)| {
            let plane = &planes[self.bytes.partition_point(|&other| other < byte)];
            (plane.as_slice(), count * step)
        })
    }

    /// Bits would be mostly padding here.
    #[inline]
    fn filter_narrow(
        &self,
        grid: &WordSearch,
        patterns: &Patterns,
        starts: &Starts,
        candidates: &mut Vec<Candidate>,
    ) {
        for (index, (pattern, probes)) in patterns.list.iter().zip(&self.probes).enumerate() {
            let Some(starts) = starts.with_room(grid, pattern.len()) else {
                continue;
            };
            let ([(count, rarest), others @ ..], cols) = (*probes, starts.cols.clone());
            for ((offset, &cell), col) in starts.cells_at(grid, count).iter().enumerate().zip(cols)
            {
                let agrees = |&(count, byte): &Probe| starts.cells_at(grid, count)[offset] == byte;
                if cell == rarest && others.iter().all(agrees) {
                    candidates.push(Candidate {
                        col,
                        patterns: index..index + 1,
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn move_band<S: Simd>(&self, simd: S, grid: &WordSearch, top: usize, band: &mut Band) {
        let reach = self
            .probes
            .iter()
            .flatten()
            .map(|probe| probe.0)
            .max()
            .unwrap_or(0);
        band.rows = top..grid
            .rows
            .min(top + (BAND_CELLS / self.pitch).max(2 * DEPTH));
        let rows = (top..grid.rows.min(band.rows.end + reach)).map(|row| grid.low_bytes().row(row));
        band.planes.resize(self.bytes.len(), Vec::new());
        for plane in &mut band.planes {
            plane.truncate(rows.len() * self.pitch / LANES);
            plane.resize((rows.len() * self.pitch + BLOCK) / LANES, 0);
        }
        for (row, cells) in rows.clone().enumerate() {
            let threes = band
                .planes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(self.bytes.as_chunks().0);
            for (planes, &bytes) in threes {
                let rows = <[Vec<u64>; 3]>::each_mut(planes);
                compare(
                    simd,
                    cells,
                    bytes,
                    rows.map(|plane| &mut plane[row * self.pitch / LANES..]),
                );
            }
        }
        band.live.resize(self.probes.len(), Default::default());
        for (index, live) in band.live.iter_mut().enumerate() {
            for direction in FOUR_DIRECTIONS {
                let planes = self.planes(index, direction, &band.planes);
                // A start whose probe would lie below the grid does not pass.
                let furthest = planes.iter().map(|plane| plane.1).max().unwrap_or(0);
                let starts = (rows.len() * self.pitch).saturating_sub(furthest);
                let blocks = starts.min(band.rows.len() * self.pitch).div_ceil(BLOCK);
                let live = &mut live[direction as usize];
                live.truncate(blocks);
                live.resize(blocks + STRETCH / BLOCK, 0);
                if blocks > 0 {
                    join(simd, planes, &mut live[..blocks]);
                }
            }
        }
    }
}

/// Fills a row of each of three planes. There are at least `LANES` cells.
#[inline(always)]
fn compare<S: Simd>(simd: S, cells: &[u8], bytes: [u8; 3], rows: [&mut [u64]; 3]) {
    let [x, y, z] = bytes.map(|byte| u8x64::splat(simd, byte));
    let (whole, rest) = cells.as_chunks::<LANES>();
    let [a, b, c] = rows;
    for (((a, b), c), cells) in a.iter_mut().zip(&mut *b).zip(&mut *c).zip(whole) {
        let cells = u8x64::from_slice(simd, cells);
        *a = cells.simd_eq(x).to_bitmask();
        *b = cells.simd_eq(y).to_bitmask();
        *c = cells.simd_eq(z).to_bitmask();
    }
    let last = u8x64::from_slice(simd, &cells[cells.len() - LANES..]);
    for (row, byte) in [(a, x), (b, y), (c, z)] {
        row[whole.len()] = last.simd_eq(byte).to_bitmask() >> 1 >> (LANES - 1 - rest.len());
    }
}

/// For each block, the lanes with a start at which all three `planes` have a bit, that far on.
#[inline(always)]
fn join<S: Simd>(simd: S, planes: [(&[u64], usize); 3], live: &mut [u8]) {
    let [a, b, c] = planes.map(|(plane, offset)| {
        let [low, high] = [0, 1].map(|next| plane[offset / LANES + next..].as_chunks::<8>().0);
        (low.iter().zip(high), (offset % LANES) as u32)
    });
    for (((lanes, x), y), z) in live.iter_mut().zip(a.0).zip(b.0).zip(c.0) {
        let passed = shifted(simd, x, a.1) & shifted(simd, y, b.1) & shifted(simd, z, c.1);
        *lanes = !passed.simd_eq(0).to_bitmask() as u8;
    }
}

/// A block that starts `shift` bits into the `low` words. The `high` ones are one word further on.
#[inline(always)]
fn shifted<S: Simd>(simd: S, (low, high): (&[u64; 8], &[u64; 8]), shift: u32) -> u64x8<S> {
    u64x8::from_slice(simd, low) >> shift | u64x8::from_slice(simd, high) << 1 << (63 - shift)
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
        frequency[usize::from(grid.low_bytes().row(cell / grid.cols)[cell % grid.cols])] += 1;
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
            (
                chosen.contains(probe),
                same_letter,
                frequency[usize::from(probe.1)],
            )
        });
        chosen.extend(best);
        best.unwrap_or_default()
    })
}
