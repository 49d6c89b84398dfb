//! The chains of words that reach from one side of the board to the other, as a Strands board's
//! spangram does.

use super::cell_set::CellSet;
use super::cheapest::Cheapest;
use super::piece::{Footprint, Piece, PieceKind, rank};
use crate::puzzle::{Position, WordSearch};

const MOST_WORDS: usize = 4;
/// Each letter beyond these makes a phrase less likely.
const USUAL_LETTERS: usize = 10;
const LETTER_BEYOND: f32 = 0.5;
/// The cost of each word after the first, beside its own.
const JOINT: f32 = 1.5;

pub struct Phrases<'a> {
    grid: &'a WordSearch,
    pieces: &'a [Piece],
    /// By cell: the words that start there, the cheapest first.
    starting: Vec<Vec<usize>>,
    sides: [(CellSet, CellSet); 2],
}

impl<'a> Phrases<'a> {
    pub fn new(grid: &'a WordSearch, pieces: &'a [Piece]) -> Self {
        let mut starting = vec![Vec::new(); grid.area()];
        for (index, piece) in pieces.iter().enumerate() {
            if piece.kind != PieceKind::Leftover {
                starting[rank(grid, piece.path.start())].push(index);
            }
        }
        for own in &mut starting {
            own.sort_by(|&a, &b| pieces[a].cost.total_cmp(&pieces[b].cost));
        }
        let side = |is_on_it: &dyn Fn(Position) -> bool| {
            let cells = grid.positions().filter(|&at| is_on_it(at));
            cells.map(|at| rank(grid, at)).collect()
        };
        let sides = [
            (side(&|at| at.row == 0), side(&|at| at.row == grid.rows - 1)),
            (side(&|at| at.col == 0), side(&|at| at.col == grid.cols - 1)),
        ];
        Self {
            grid,
            pieces,
            starting,
            sides,
        }
    }

    /// Has `cheapest` cover what is left beside each phrase that could be part of a better cover.
    pub fn try_each(&self, cheapest: &mut Cheapest) {
        for &index in self.starting.iter().flatten() {
            let Piece {
                footprint, cost, ..
            } = self.pieces[index];
            self.extend(&mut vec![index], footprint, cost, cheapest);
        }
    }

    fn spans(&self, cells: CellSet) -> bool {
        let mut sides = self.sides.iter();
        sides.any(|&(one, other)| cells.meets(one) && cells.meets(other))
    }

    /// Tries the phrase of `chain` if it spans, and then each word that could follow it.
    fn extend(
        &self,
        chain: &mut Vec<usize>,
        footprint: Footprint,
        cost: f32,
        cheapest: &mut Cheapest,
    ) {
        let for_length = LETTER_BEYOND * footprint.cells.len().saturating_sub(USUAL_LETTERS) as f32;
        if !cheapest.is_worth_trying(cost + for_length) {
            return;
        }
        let is_whole = chain.len() > 1 || self.pieces[chain[0]].kind == PieceKind::Answer;
        if is_whole && self.spans(footprint.cells) {
            cheapest.cover_beside(chain, footprint, cost + for_length);
        }
        if chain.len() == MOST_WORDS {
            return;
        }
        let (grid, end) = (self.grid, self.pieces[chain[chain.len() - 1]].path.end());
        let ways = grid.rule.directions().iter();
        for next in ways.filter_map(|&way| grid.rule.step(end, way, (grid.rows, grid.cols))) {
            let step = Footprint::of(grid, [end, next].into_iter());
            if footprint.cells.contains(rank(grid, next)) || step.crosses(footprint) {
                continue;
            }
            let with_step = footprint.joined(step);
            for &index in &self.starting[rank(grid, next)] {
                let piece = &self.pieces[index];
                let cost = cost + JOINT + piece.cost;
                if !cheapest.is_worth_trying(cost + for_length) {
                    break;
                }
                if !piece.footprint.cells.meets(footprint.cells)
                    && !piece.footprint.crosses(with_step)
                {
                    chain.push(index);
                    self.extend(chain, with_step.joined(piece.footprint), cost, cheapest);
                    chain.pop();
                }
            }
        }
    }
}
