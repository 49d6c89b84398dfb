//! A grid that its words cover whole, with no filler and no cell shared.

mod sizing;
mod tiling;

pub use sizing::{filling, nearest_size, usual_size};

use super::board::Board;
use super::{Generated, Generator, Obstacle, verify};
use crate::base::random::Random;

use tiling::Tiler;

pub const MOST_CELLS: usize = 900;
/// The limit of work, in letters tried.
const EFFORT: usize = 5_000_000;
/// So many hands get a short try, of this much work for each cell, before one gets it all.
pub const SPARE_HANDS: usize = 20;
const SHORT_EFFORT_PER_CELL: usize = 500;

impl Generator {
    pub(super) fn whole(&self, size: (usize, usize), stream: u64) -> Result<Generated, Obstacle> {
        let (mask, letters) = (self.request.shape.mask(size), self.stock.letter_count());
        if letters < mask.area() {
            return Err(Obstacle::TooFewLetters(mask.area() - letters));
        }
        if letters > mask.area() {
            return Err(Obstacle::TooManyLetters(letters - mask.area()));
        }
        let effort = if self.request.has_spare_words {
            SHORT_EFFORT_PER_CELL * letters
        } else {
            EFFORT
        };
        let mut tiler = Tiler::new(
            Board::new(&self.stock, &mask),
            Random::new(self.request.seed, stream),
            effort,
        );
        if letters == 0 || !tiler.cover() {
            return Err(Obstacle::NoCover);
        }
        verify::finish(&tiler.board, &self.request.directions)
    }
}
