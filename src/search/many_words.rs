//! The filter for many words: a sieve over the patterns' first letters.
//!
//! A letter counts by its low five bits. Three letters pick a byte of a table, and the low three
//! bits of the fourth pick a bit of it. That rejects most starts, and at 32 KiB it stays in the
//! processor's fastest cache. The survivors walk down a trie together, a letter at a time. Each
//! round reads one slice of one row and keeps the survivors without a branch, which is what makes
//! this faster than walking from each start in turn.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use super::patterns::{Candidate, Patterns, Starts};
use crate::puzzle::WordSearch;
use crate::text::Code;

const LANES: usize = 64;
const LETTER_BITS: usize = 5;
const LETTER_MASK: u8 = 31;
const SLOT_LETTERS: usize = 3;
const SLOTS: usize = 1 << (LETTER_BITS * SLOT_LETTERS);
/// Of the letter after a slot's, the part that picks a bit.
const FOLLOWER_MASK: u8 = 7;
/// Past this depth a pattern is nearly always alone in its branch, and comparing it is quicker.
const TRIE_LETTERS: usize = 8;
const LENGTH_BITS: usize = 4;

/// The patterns that begin with the same letters.
#[derive(Clone, Copy)]
struct Node {
    /// A bit for each letter that can come next. Their nodes follow each other in the next level.
    letters: u32,
    first_child: u32,
    /// The patterns that end here, or at the last level all of them.
    first_pattern: u32,
    ending: u32,
}

pub struct ManyWords {
    level: Level,
    /// How many letters pick a slot: fewer than the shortest pattern has.
    slot_letters: usize,
    /// For each slot, a bit for each letter that may follow.
    followers: Box<[u8; SLOTS]>,
    /// For each slot that is used, its node.
    entrances: Box<[u16; SLOTS]>,
    levels: Vec<Vec<Node>>,
}

/// Room for one round's work, kept between calls.
#[derive(Default)]
pub struct Scratch {
    /// For each start: its slot, and whether its next letter may follow.
    slots: Vec<u16>,
    passes: Vec<u8>,
    /// Each survivor's offset among the starts, and its node.
    alive: Vec<(u32, u32)>,
    ended: Vec<(u32, u32)>,
}

impl ManyWords {
    /// Sorts `patterns`, so that those of a node are neighbours.
    pub fn new(patterns: &mut Patterns) -> Self {
        let keyed = patterns.list.iter().enumerate();
        let mut keyed: Vec<_> = keyed
            .map(|(i, p)| (sort_key(patterns.codes(p)), i))
            .collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        patterns.list = keyed
            .iter()
            .map(|&(_, index)| patterns.list[index])
            .collect();

        let slot_letters = patterns.shortest().saturating_sub(1).min(SLOT_LETTERS);
        let mut sieve = Self {
            level: Level::new(),
            slot_letters,
            followers: Box::new([0; SLOTS]),
            entrances: Box::new([0; SLOTS]),
            levels: vec![Vec::new(); TRIE_LETTERS + 1],
        };
        let mut previous = None;
        for (index, &(key, _)) in keyed.iter().enumerate() {
            let first_new = previous.map_or(0, |previous| shared_letters(previous, key) + 1);
            sieve.add(index, key, first_new);
            previous = Some(key);
        }
        sieve
    }

    /// Adds the next pattern in order. Above the depth `first_new`, its nodes are there already.
    fn add(&mut self, pattern: usize, key: u64, first_new: usize) {
        let (levels, len) = (&mut self.levels, key_len(key));
        let letter = |depth: usize| prefix(key, depth) as u8 & LETTER_MASK;
        for depth in first_new.max(self.slot_letters)..=len {
            if let Some(parent) = levels[..depth]
                .last_mut()
                .and_then(|above| above.last_mut())
            {
                parent.letters |= 1 << letter(depth);
            }
            let node = Node {
                letters: 0,
                first_child: levels.get(depth + 1).map_or(0, Vec::len) as u32,
                first_pattern: pattern as u32,
                ending: 0,
            };
            levels[depth].push(node);
        }
        if let Some(node) = levels[len].last_mut() {
            node.ending += 1;
        }
        let slot = prefix(key, self.slot_letters) as usize;
        self.followers[slot] |= 1 << (letter(self.slot_letters + 1) & FOLLOWER_MASK);
        self.entrances[slot] = (levels[self.slot_letters].len() - 1) as u16;
    }

    /// Returns the steps that it took in the trie.
    pub fn filter(
        &self,
        grid: &WordSearch,
        starts: &Starts,
        scratch: &mut Scratch,
        candidates: &mut Vec<Candidate>,
    ) -> usize {
        let Some(starts) = starts.with_room(grid, self.slot_letters + 1) else {
            return 0;
        };
        dispatch!(self.level, simd => self.sieve(simd, grid, &starts, scratch, candidates))
    }

    #[inline(always)]
    fn sieve<S: Simd>(
        &self,
        simd: S,
        grid: &WordSearch,
        starts: &Starts,
        scratch: &mut Scratch,
        candidates: &mut Vec<Candidate>,
    ) -> usize {
        let mut count = self.look_up(simd, grid, starts, scratch);
        let mut steps = 0;
        for (depth, nodes) in self.levels.iter().enumerate().skip(self.slot_letters) {
            if count == 0 {
                break;
            }
            steps += count;
            // Starts near an edge have no next letter, and the rest are a run of offsets.
            let (skipped, next) = starts
                .with_room(grid, depth + 1)
                .map_or((0, &[][..]), |inner| {
                    (
                        inner.cols.start - starts.cols.start,
                        inner.cells_at(grid, depth),
                    )
                });
            let (alive, ended) = (&mut scratch.alive[..count], &mut scratch.ended[..count]);
            let (mut kept, mut finished) = (0, 0);
            for index in 0..count {
                let (offset, number) = alive[index];
                let node = &nodes[number as usize];
                ended[finished] = (offset, number);
                finished += usize::from(node.ending != 0);
                let Some(letter) = next.get((offset as usize).wrapping_sub(skipped)) else {
                    continue;
                };
                let bit = 1 << (letter & LETTER_MASK);
                alive[kept] = (
                    offset,
                    node.first_child + (node.letters & (bit - 1)).count_ones(),
                );
                kept += usize::from(node.letters & bit != 0);
            }
            candidates.extend(ended[..finished].iter().map(|&(offset, number)| Candidate {
                col: starts.cols.start + offset as usize,
                patterns: nodes[number as usize].patterns(),
            }));
            count = kept;
        }
        steps
    }

    /// Puts the starts that pass the table at the front of `scratch.alive`, and counts them. Each
    /// loop does one simple thing, so that all but the table's loads become vector instructions.
    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        grid: &WordSearch,
        starts: &Starts,
        scratch: &mut Scratch,
    ) -> usize {
        let len = starts.cols.len();
        scratch.make_room(len);
        let Scratch {
            slots,
            passes,
            alive,
            ..
        } = scratch;
        let slots = &mut slots[..len];
        // With fewer than three letters to a slot, the next is read in their place and shifted out.
        let cells = |count: usize| starts.cells_at(grid, count.min(self.slot_letters));
        let unused = LETTER_BITS * (SLOT_LETTERS - self.slot_letters);
        let low = |letter: &u8| u16::from(letter & LETTER_MASK);
        for (((slot, a), b), c) in slots.iter_mut().zip(cells(0)).zip(cells(1)).zip(cells(2)) {
            *slot = (low(a) << 10 | low(b) << 5 | low(c)) >> unused;
        }
        let passes = &mut passes[..len.next_multiple_of(LANES)];
        passes[len..].fill(0);
        for (pass, &slot) in passes.iter_mut().zip(&*slots) {
            *pass = self.followers[usize::from(slot) % SLOTS];
        }
        for (pass, letter) in passes.iter_mut().zip(cells(SLOT_LETTERS)) {
            *pass = *pass >> (letter & FOLLOWER_MASK) & 1;
        }
        let mut count = 0;
        for (block, passes) in passes.as_chunks::<LANES>().0.iter().enumerate() {
            let mut passed = u8x64::from_slice(simd, passes)
                .simd_eq(u8x64::splat(simd, 1))
                .to_bitmask();
            while passed != 0 {
                let offset = block * LANES + passed.trailing_zeros() as usize;
                let node = self.entrances[usize::from(slots[offset]) % SLOTS];
                alive[count] = (offset as u32, node.into());
                count += 1;
                passed &= passed - 1;
            }
        }
        count
    }
}

impl Scratch {
    fn make_room(&mut self, starts: usize) {
        if self.slots.len() < starts {
            self.slots.resize(starts, 0);
            self.passes.resize(starts.next_multiple_of(LANES), 0);
            self.alive.resize(starts, (0, 0));
            self.ended.resize(starts, (0, 0));
        }
    }
}

impl Node {
    fn patterns(&self) -> Range<usize> {
        self.first_pattern as usize..(self.first_pattern + self.ending) as usize
    }
}

/// A pattern's first letters, then how many they are: a pattern sorts before those that extend it.
fn sort_key(codes: &[Code]) -> u64 {
    let len = codes.len().min(TRIE_LETTERS);
    let append = |key: u64, &code: &Code| key << LETTER_BITS | u64::from(code as u8 & LETTER_MASK);
    let letters = codes[..len].iter().fold(0, append) << (LETTER_BITS * (TRIE_LETTERS - len));
    letters << LENGTH_BITS | len as u64
}

fn key_len(key: u64) -> usize {
    (key % (1 << LENGTH_BITS)) as usize
}

fn prefix(key: u64, len: usize) -> u64 {
    key >> (LENGTH_BITS + LETTER_BITS * (TRIE_LETTERS - len))
}

fn shared_letters(a: u64, b: u64) -> usize {
    let differing_bits = (u64::BITS - ((a ^ b) >> LENGTH_BITS).leading_zeros()) as usize;
    (TRIE_LETTERS - differing_bits.div_ceil(LETTER_BITS))
        .min(key_len(a))
        .min(key_len(b))
}
