//! Lights Out, by elimination over GF(2).
//!
//! Once the presses of the top row are chosen, each lower row's are forced: only the light below
//! can still turn a light off. (On a torus the bottom row, which lies above the top one, is chosen
//! too.) Chasing the lights down leaves a residue that is linear in the choice, so the system has
//! at most 200 unknowns, however many lights there are.

use std::{fmt, str::FromStr};

const LARGEST_SIDE: usize = 100;

/// Which edges are joined: a cylinder, a flat board, or a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Sides,
    None,
    Both,
}

/// Lights, or presses. A row's first light is its highest bit, so boards sort as they print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<u128>,
    cols: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadBoard {
    #[error("a board is made of 0 and 1, with / between its rows")]
    NotBits,
    #[error("{0} lights are not a square; put / between the rows")]
    NotSquare(usize),
    #[error("the rows are not all of one length")]
    Ragged,
    #[error("a board is at most {LARGEST_SIDE}x{LARGEST_SIDE}")]
    TooLarge,
}

impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Self, BadBoard> {
        if !text.contains(['0', '1']) || text.contains(|c| !matches!(c, '0' | '1' | '/')) {
            return Err(BadBoard::NotBits);
        }
        let rows: Vec<&[u8]> = match text.len().isqrt() {
            _ if text.contains('/') => text.split_terminator('/').map(str::as_bytes).collect(),
            side if side * side == text.len() => text.as_bytes().chunks(side).collect(),
            _ => return Err(BadBoard::NotSquare(text.len())),
        };
        let cols = rows[0].len();
        if rows.iter().any(|row| row.len() != cols) {
            return Err(BadBoard::Ragged);
        }
        if rows.len().max(cols) > LARGEST_SIDE {
            return Err(BadBoard::TooLarge);
        }
        let bits = |row: &[u8]| {
            row.iter()
                .fold(0, |bits, digit| bits << 1 | u128::from(digit - b'0'))
        };
        Ok(Self {
            rows: rows.into_iter().map(bits).collect(),
            cols,
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows
            .iter()
            .try_for_each(|row| write!(f, "{row:00$b}", self.cols))
    }
}

impl Board {
    pub fn ones(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// The presses that follow from `top` and `bottom`, after two rows that hold what stays lit.
    fn chase(&self, top: u128, bottom: u128, wrap: Wrap) -> Vec<u128> {
        let cols = self.cols;
        // Under three wide, the neighbour across the join is a neighbour already.
        let joins_sides = wrap != Wrap::None && cols > 2;
        let toggled = |row: u128| {
            let across = if joins_sides {
                row >> (cols - 1) | (row & 1) << (cols - 1)
            } else {
                0
            };
            (row ^ row << 1 ^ row >> 1 ^ across) & ((1 << cols) - 1)
        };
        let mut rows = vec![0, 0];
        let (mut above, mut here) = (bottom, top);
        for lights in &self.rows {
            rows.push(here);
            (above, here) = (here, lights ^ above ^ toggled(here));
        }
        rows[0] = here;
        if self.is_torus(wrap) {
            (rows[0], rows[1]) = (here ^ top, above ^ bottom);
        }
        rows
    }

    fn is_torus(&self, wrap: Wrap) -> bool {
        wrap == Wrap::Both && self.rows.len() > 2
    }

    pub fn solve(&self, wrap: Wrap) -> Option<Solutions> {
        let dark = Self {
            rows: vec![0; self.rows.len()],
            cols: self.cols,
        };
        let tops = (0..self.cols).map(|col| dark.chase(1 << col, 0, wrap));
        let bottoms = (0..self.cols)
            .filter(|_| self.is_torus(wrap))
            .map(|col| dark.chase(0, 1 << col, wrap));
        let mut basis: Vec<Vec<u128>> = Vec::new();
        for mut vector in tops.chain(bottoms) {
            basis.iter().for_each(|other| eliminate(&mut vector, other));
            basis.iter_mut().for_each(|other| eliminate(other, &vector));
            basis.push(vector);
        }
        let mut first = self.chase(0, 0, wrap);
        basis.iter().for_each(|other| eliminate(&mut first, other));
        // The residue comes first, so the vectors without one sort to the front.
        basis.sort_unstable();
        let presses = |vector: &[u128]| vector.strip_prefix(&[0, 0]).map(Vec::from);
        let first = Self {
            rows: presses(&first)?,
            cols: self.cols,
        };
        Some(Solutions {
            first,
            quiet: basis.iter().filter_map(|vector| presses(vector)).collect(),
        })
    }
}

/// Clears from `vector` the leading bit of `pivot`.
fn eliminate(vector: &mut [u128], pivot: &[u128]) {
    let leading = pivot.iter().position(|&row| row != 0);
    if leading.is_some_and(|row| vector[row] >> pivot[row].ilog2() & 1 == 1) {
        add(vector, pivot);
    }
}

fn add(vector: &mut [u128], other: &[u128]) {
    vector
        .iter_mut()
        .zip(other)
        .for_each(|(row, other)| *row ^= other);
}

pub struct Solutions {
    pub first: Board,
    /// Sets of presses that change nothing, ascending. Each alone has its leading bit, so counting
    /// through their combinations gives the solutions in ascending order.
    quiet: Vec<Vec<u128>>,
}

impl Solutions {
    /// There are 2 to the power of this many.
    pub fn doublings(&self) -> usize {
        self.quiet.len()
    }

    /// Their number, in decimal. It may need 200 bits.
    pub fn count(&self) -> String {
        let mut digits = vec![1];
        for _ in 0..self.doublings() {
            let mut carry = 0;
            for digit in &mut digits {
                (*digit, carry) = ((*digit * 2 + carry) % 10, *digit / 5);
            }
            digits.extend((carry > 0).then_some(carry));
        }
        digits.iter().rev().map(u8::to_string).collect()
    }

    pub fn ascending(&self) -> impl Iterator<Item = Board> {
        let mut counter = 0_u64;
        std::iter::successors(Some(self.first.clone()), move |last| {
            counter += 1;
            let mut next = last.clone();
            self.quiet
                .get(..=counter.trailing_zeros() as usize)?
                .iter()
                .for_each(|quiet| add(&mut next.rows, quiet));
            Some(next)
        })
    }

    pub fn fewest(&self) -> impl Iterator<Item = Board> {
        let fewest = self.ascending().map(|presses| presses.ones()).min();
        self.ascending()
            .filter(move |presses| Some(presses.ones()) == fewest)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::random::Random;

    /// The lights that `presses` toggle, worked out one by one.
    fn toggled(presses: &str, cols: i32, wrap: Wrap) -> String {
        let rows = presses.len() as i32 / cols;
        let mut lights = vec![b'0'; presses.len()];
        for (row, col) in presses
            .match_indices('1')
            .map(|(i, _)| (i as i32 / cols, i as i32 % cols))
        {
            let near = [
                (row, col),
                (row - 1, col),
                (row + 1, col),
                (row, col - 1),
                (row, col + 1),
            ];
            let joined = near.map(|(r, c)| {
                (
                    if wrap == Wrap::Both {
                        r.rem_euclid(rows)
                    } else {
                        r
                    },
                    if wrap == Wrap::None {
                        c
                    } else {
                        c.rem_euclid(cols)
                    },
                )
            });
            for (r, c) in BTreeSet::from(joined)
                .into_iter()
                .filter(|(r, c)| (0..rows).contains(r) && (0..cols).contains(c))
            {
                lights[(r * cols + c) as usize] ^= 1;
            }
        }
        String::from_utf8(lights).unwrap()
    }

    fn board(lights: &str, cols: i32) -> Board {
        let rows = lights
            .as_bytes()
            .chunks(cols as usize)
            .map(|row| str::from_utf8(row).unwrap().to_owned() + "/");
        rows.collect::<String>().parse().unwrap()
    }

    #[test]
    fn every_small_board_agrees_with_brute_force() {
        for (rows, cols) in [(3, 3), (1, 1), (1, 5), (5, 1), (2, 2), (2, 4), (4, 2)] {
            for wrap in [Wrap::Sides, Wrap::None, Wrap::Both] {
                let all: Vec<String> = (0..1 << (rows * cols))
                    .map(|n| format!("{n:00$b}", (rows * cols) as usize))
                    .collect();
                let effects: Vec<String> = all
                    .iter()
                    .map(|presses| toggled(presses, cols, wrap))
                    .collect();
                for lights in &all {
                    let wanted = all
                        .iter()
                        .zip(&effects)
                        .filter(|(_, effect)| *effect == lights)
                        .map(|(p, _)| p.clone());
                    let solutions = board(lights, cols).solve(wrap);
                    let found = solutions
                        .iter()
                        .flat_map(Solutions::ascending)
                        .map(|presses| presses.to_string());
                    assert!(found.eq(wanted), "{lights} {rows}x{cols} {wrap:?}");
                }
            }
        }
    }

    #[test]
    fn solutions_of_large_boards_turn_the_lights_out() {
        let mut random = Random::new(1, 0);
        for (rows, cols, wrap) in [
            (100, 100, Wrap::Both),
            (79, 79, Wrap::None),
            (17, 99, Wrap::Sides),
        ] {
            let presses: String = (0..rows * cols).map(|_| random.pick(&['0', '1'])).collect();
            let lights = toggled(&presses, cols, wrap);
            for solution in board(&lights, cols)
                .solve(wrap)
                .unwrap()
                .ascending()
                .take(5)
            {
                assert_eq!(toggled(&solution.to_string(), cols, wrap), lights);
            }
        }
    }

    #[test]
    fn counts_are_exact_beyond_64_bits() {
        let solutions = board(&"0".repeat(1600), 40).solve(Wrap::Both).unwrap();
        assert_eq!(solutions.count(), "18446744073709551616");
    }
}
