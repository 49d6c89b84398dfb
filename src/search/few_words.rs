//! The filter for a few words: three letters of each pattern, the rarest in the grid, are compared
//! with three shifted slices of rows, 64 starts at a time.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use super::patterns::{Candidate, Patterns, Starts};
use crate::puzzle::WordSearch;
use crate::text::Code;

const LANES: usize = 64;
const SAMPLED_CELLS: usize = 2048;

/// A letter of a pattern: how far along it is, and its byte.
type Probe = (usize, u8);

pub struct FewWords {
    level: Level,
    probes: Vec<[Probe; 3]>,
}

impl FewWords {
    pub fn new(grid: &WordSearch, patterns: &Patterns) -> Self {
        let frequency = sample_frequency(grid);
        let probes = patterns.list.iter().map(|p| rarest_three(patterns.codes(p), &frequency));
        Self { level: Level::new(), probes: probes.collect() }
    }

    pub fn filter(
        &self,
        grid: &WordSearch,
        patterns: &Patterns,
        starts: &Starts,
        candidates: &mut Vec<Candidate>,
    ) {
        for (index, (pattern, probes)) in patterns.list.iter().zip(&self.probes).enumerate() {
            let Some(starts) = starts.with_room(grid, pattern.len()) else { continue };
            let [a, b, c] = *probes;
            let cells = |(count, _): Probe| starts.cells_at(grid, count);
            let mut pass = |offset: usize| {
                let col = starts.cols.start + offset;
                candidates.push(Candidate { col, patterns: index..index + 1 });
            };
            if starts.cols.len() < LANES {
                for (offset, &cell) in cells(a).iter().enumerate() {
                    if cell == a.1 && cells(b)[offset] == b.1 && cells(c)[offset] == c.1 {
                        pass(offset);
                    }
                }
            } else {
                let (slices, bytes) = ([cells(a), cells(b), cells(c)], [a.1, b.1, c.1]);
                dispatch!(self.level, simd => compare(simd, slices, bytes, &mut pass));
            }
        }
    }
}

/// Passes each offset at which all three slices, of at least `LANES` bytes, hold their byte.
#[inline(always)]
fn compare<S: Simd>(simd: S, slices: [&[u8]; 3], bytes: [u8; 3], pass: &mut impl FnMut(usize)) {
    let wanted = bytes.map(|byte| u8x64::splat(simd, byte));
    let [a, b, c] = slices.map(|slice| slice.as_chunks::<LANES>().0);
    for (block, ((a, b), c)) in a.iter().zip(b).zip(c).enumerate() {
        let agree = agreement(simd, [a, b, c], wanted);
        if agree.any_true() {
            each_bit(agree.to_bitmask(), block * LANES, pass);
        }
    }
    // The last block overlaps the one before, and drops the lanes that were done there.
    let len = slices[0].len();
    if !len.is_multiple_of(LANES) {
        let [a, b, c] = slices.map(|slice| &slice[len - LANES..]);
        let bits = agreement(simd, [a, b, c], wanted).to_bitmask();
        each_bit(bits >> (LANES - len % LANES), len - len % LANES, pass);
    }
}

#[inline(always)]
fn agreement<S: Simd>(
    simd: S,
    [a, b, c]: [&[u8]; 3],
    wanted: [u8x64<S>; 3],
) -> fearless_simd::mask8x64<S> {
    u8x64::from_slice(simd, a).simd_eq(wanted[0])
        & u8x64::from_slice(simd, b).simd_eq(wanted[1])
        & u8x64::from_slice(simd, c).simd_eq(wanted[2])
}

#[inline(always)]
fn each_bit(mut bits: u64, first: usize, pass: &mut impl FnMut(usize)) {
    while bits != 0 {
        pass(first + bits.trailing_zeros() as usize);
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
        let probes = codes.iter().map(|&code| code as u8).enumerate();
        let best = probes.min_by_key(|probe| {
            let same_letter = chosen.iter().any(|other| other.1 == probe.1);
            (chosen.contains(probe), same_letter, frequency[usize::from(probe.1)])
        });
        chosen.extend(best);
        best.unwrap_or_default()
    })
}
