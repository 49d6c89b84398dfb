//! A grid laid out for walking: one row after another, inside a ring of holes.

use crate::puzzle::{Direction, Path, Place, Position, WordSearch};
use crate::text::{Code, HOLE};

/// Letters beyond this many share the last bit of a mask.
pub const SHARED_BIT: u8 = 63;

pub struct Field {
    pub codes: Vec<Code>,
    /// From a cell to each of its neighbours.
    pub steps: Vec<isize>,
    /// By code: the cells that hold it.
    pub cells: Vec<Vec<usize>>,
    /// By code: its bit in a mask of letters.
    pub bits: Vec<u8>,
    /// By cell: the letters next to it.
    pub near: Vec<u64>,
    /// By code: the letters that are next to it anywhere.
    pairs: Vec<u64>,
    size: (usize, usize),
}

impl Field {
    pub fn new(grid: &WordSearch) -> Self {
        let (width, letters) = (grid.cols + 2, grid.alphabet.letters().len());
        let mut codes = vec![HOLE; (grid.rows + 2) * width];
        let mut cells = vec![Vec::new(); letters];
        for at in grid.positions().filter(|&at| grid.code(at) != HOLE) {
            let cell = (at.row + 1) * width + at.col + 1;
            codes[cell] = grid.code(at);
            cells[usize::from(codes[cell])].push(cell);
        }
        let mut bits = vec![SHARED_BIT; letters];
        let present = cells
            .iter()
            .zip(&mut bits)
            .filter(|(cells, _)| !cells.is_empty());
        present
            .zip(0..SHARED_BIT)
            .for_each(|((_, bit), rank)| *bit = rank);
        let delta = |&way: &Direction| way.delta().0 * width as isize + way.delta().1;
        let steps: Vec<isize> = grid.rule.directions().iter().map(delta).collect();
        let (mut near, mut pairs) = (vec![0; codes.len()], vec![0; letters]);
        for (code, cells) in cells.iter().enumerate() {
            for &cell in cells {
                let letters = steps
                    .iter()
                    .map(|&step| codes[cell.wrapping_add_signed(step)])
                    .filter(|&code| code != HOLE);
                near[cell] = letters.fold(0, |mask, code| mask | 1 << bits[usize::from(code)]);
                pairs[code] |= near[cell];
            }
        }
        Self {
            codes,
            steps,
            cells,
            bits,
            near,
            pairs,
            size: (grid.rows, grid.cols),
        }
    }

    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.steps
            .iter()
            .map(move |&step| cell.wrapping_add_signed(step))
    }

    /// Whether the grid has enough of each letter, and has each next to the one before.
    pub fn may_hold(&self, codes: &[Code]) -> bool {
        let count = |code: Code| self.cells.get(usize::from(code)).map_or(0, Vec::len);
        let scarcest = codes.iter().map(|&code| count(code)).min().unwrap_or(0);
        let follows = |pair: &[Code]| {
            self.pairs[usize::from(pair[0])] >> self.bits[usize::from(pair[1])] & 1 == 1
        };
        let has_enough = || {
            let mut sorted = codes.to_vec();
            sorted.sort_unstable();
            sorted
                .chunk_by(|a, b| a == b)
                .all(|same| same.len() <= count(same[0]))
        };
        scarcest > 0 && codes.windows(2).all(follows) && (scarcest >= codes.len() || has_enough())
    }

    pub fn letter_count(&self) -> usize {
        self.cells.iter().map(Vec::len).sum()
    }

    /// `cells` are a walk, so they have a path. A palindrome starts at the end that is read first.
    pub fn path(&self, cells: &[usize]) -> Path {
        let width = self.size.1 + 2;
        let positions: Vec<Position> = cells
            .iter()
            .map(|cell| Position {
                row: cell / width - 1,
                col: cell % width - 1,
            })
            .collect();
        let lone = || {
            Place {
                start: positions[0],
                direction: Direction::E,
                len: 1,
            }
            .into()
        };
        let path = Path::through(&positions, self.size).unwrap_or_else(lone);
        let letters = cells.iter().map(|&cell| self.codes[cell]);
        if letters.clone().eq(letters.rev()) {
            path.in_reading_order()
        } else {
            path
        }
    }
}
