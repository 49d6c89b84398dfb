//! Makes puzzles that need no checking.
//!
//! `place` spreads the words over a `board`, and `pack` squeezes in those that were left over.
//! `fill` writes the message and the filler. The board consults the `watchlist` at every change, so
//! a second copy of a word, or a rude one, never forms. `verify` then asks the real search.
//!
//! Only the seed and whole numbers steer any choice, so a seed gives the same puzzle everywhere.

mod board;
mod fill;
mod filler;
mod pack;
mod place;
mod shape;
mod stock;
#[cfg(test)]
mod tests;
mod verify;
mod watchlist;

pub use shape::{Mask, Shape};

use crate::progress::Progress;
use crate::puzzle::{Direction, GridError, WordSearch};
use crate::random::Random;
use crate::search::Solution;
use crate::text::{self, WordList};
use board::Board;
use stock::Stock;

pub const LARGEST_SIDE: usize = 500;
/// The work that packing may do, counted in starts tried: about half a second.
const PACKING_EFFORT: usize = 75_000_000;
/// The work that may go into fresh starts when the message or the filler will not go in.
const RETRY_EFFORT: usize = 400_000;
const TRIES_AT_A_NEW_GRID: u64 = 200;

#[derive(Clone, Debug)]
pub struct Request {
    pub words: WordList,
    /// Rows and columns, or `None` for a comfortable square.
    pub size: Option<(usize, usize)>,
    pub shape: Shape,
    pub directions: Vec<Direction>,
    /// Whether words that do not fit may be left out.
    pub fit: bool,
    pub message: String,
    pub avoid: WordList,
    pub seed: u64,
}

#[derive(Debug)]
pub struct Generated {
    pub grid: WordSearch,
    /// The words placed, in the order of the list, and each one's own place.
    pub words: WordList,
    pub solution: Solution,
    pub left_out: WordList,
}

/// A request that makes no sense.
#[derive(Debug, thiserror::Error)]
pub enum BadRequest {
    #[error("{word} holds {symbol}, which is not a letter and would give it away in the grid")]
    Symbol { word: String, symbol: String },
    #[error("the message has no letters")]
    EmptyMessage,
    #[error(transparent)]
    TooManyLetters(#[from] text::TooManyLetters),
}

/// Why a sensible request has no puzzle.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("there is no room for {}", name_some(.0))]
    NoRoom(WordList),
    #[error("there is no room for the message, which has {0} letters")]
    NoRoomForMessage(usize),
    #[error("the message spells {0}, which is listed, rude or avoided; reword it")]
    Message(String),
    #[error("no filler avoids {0}; avoid fewer short words")]
    Filler(String),
    #[error("these words make only {}", text::plural(*.0, "different puzzle"))]
    TooFewPuzzles(usize),
    #[error("the finished grid failed its check at {0}; try another --seed")]
    Unverified(String),
    #[error(transparent)]
    Grid(#[from] GridError),
}

#[derive(Debug, thiserror::Error)]
#[error("at {}x{}, {obstacle}", size.0, size.1)]
pub struct Failure {
    pub obstacle: Obstacle,
    pub size: (usize, usize),
    /// A size with which the same request succeeds.
    pub better_size: Option<(usize, usize)>,
}

/// The words, up to a screenful.
pub fn name_some(words: &WordList) -> String {
    const MOST: usize = 60;
    let mut names: Vec<String> = words.iter().take(MOST).map(String::from).collect();
    if words.len() > MOST {
        names.push(format!("and {} more", words.len() - MOST));
    }
    names.join(", ")
}

pub struct Generator {
    request: Request,
    stock: Stock,
}

impl Generator {
    pub fn new(request: Request) -> Result<Self, BadRequest> {
        Ok(Self { stock: Stock::new(&request)?, request })
    }

    /// `count` puzzles, no two alike. Each has its own stream of the seed.
    pub fn puzzles(&self, count: usize, progress: &Progress) -> Result<Vec<Generated>, Failure> {
        progress.start(count as u64);
        let mut puzzles: Vec<Generated> = Vec::new();
        let mut size = self.first_size();
        let mut repeats = 0;
        for stream in 0.. {
            if puzzles.len() == count {
                break;
            }
            let puzzle = self.puzzle(&mut size, stream)?;
            if puzzles.iter().all(|earlier| earlier.grid.cells != puzzle.grid.cells) {
                puzzles.push(puzzle);
                progress.advance(1);
                repeats = 0;
            } else if repeats == TRIES_AT_A_NEW_GRID {
                let obstacle = Obstacle::TooFewPuzzles(puzzles.len());
                return Err(Failure { obstacle, size, better_size: None });
            } else {
                repeats += 1;
            }
        }
        Ok(puzzles)
    }

    /// A size that the user left open grows until the words fit.
    fn puzzle(&self, size: &mut (usize, usize), stream: u64) -> Result<Generated, Failure> {
        let is_fixed = self.request.size.is_some() || self.request.shape.size().is_some();
        let obstacle = match self.attempt(
            *size,
            stream,
            if is_fixed { PACKING_EFFORT } else { PACKING_EFFORT / 20 },
            is_fixed,
        ) {
            Ok(puzzle) => return Ok(puzzle),
            Err(obstacle) => obstacle,
        };
        let wants_room = matches!(obstacle, Obstacle::NoRoom(_) | Obstacle::NoRoomForMessage(_));
        let mut larger =
            self.sizes_above(*size).filter(|_| wants_room && self.request.shape.size().is_none());
        let works =
            |size| Some((size, self.attempt(size, stream, PACKING_EFFORT / 8, false).ok()?));
        match larger.find_map(works) {
            Some((larger, puzzle)) if !is_fixed => {
                *size = larger;
                Ok(puzzle)
            }
            _ if !is_fixed && self.request.fit => self
                .attempt(*size, stream, PACKING_EFFORT, true)
                .map_err(|obstacle| Failure { obstacle, size: *size, better_size: None }),
            found => {
                Err(Failure { obstacle, size: *size, better_size: found.map(|(size, _)| size) })
            }
        }
    }

    fn attempt(
        &self,
        size: (usize, usize),
        stream: u64,
        effort: usize,
        may_drop: bool,
    ) -> Result<Generated, Obstacle> {
        let (stock, directions) = (&self.stock, &self.request.directions);
        let may_drop = may_drop && self.request.fit;
        let mask = self.request.shape.mask(size);
        if mask.area() < stock.message.len() {
            return Err(Obstacle::NoRoomForMessage(stock.message.len()));
        }
        let mut random = Random::new(self.request.seed, stream);
        let (mut effort, mut retries) = (effort, (RETRY_EFFORT / mask.area().max(1)).clamp(2, 500));
        loop {
            let mut board = Board::new(stock, &mask);
            let reach = mask.longest_line(directions);
            let (possible, too_long): (Vec<usize>, Vec<usize>) =
                (0..stock.codes.len()).partition(|&word| stock.codes[word].len() <= reach);
            if !too_long.is_empty() && !may_drop {
                return Err(Obstacle::NoRoom(stock.named(too_long)));
            }
            place::spread(&mut board, &possible, directions, &mut random);
            pack::pack(&mut board, &possible, directions, may_drop, &mut effort, &mut random);
            let left_out: Vec<usize> = board.unplaced().collect();
            if !left_out.is_empty() && !may_drop || left_out.len() == stock.codes.len() {
                return Err(Obstacle::NoRoom(stock.named(left_out)));
            }
            match fill::fill(&mut board, &mut random).and_then(|()| verify::finish(&board)) {
                Err(_) if retries > 0 => {
                    (retries, effort) = (retries - 1, effort.max(PACKING_EFFORT / 1000))
                }
                result => return result,
            }
        }
    }

    /// By default the words take about half of the cells: a little more if there are many, to keep
    /// the printed letters large.
    fn first_size(&self) -> (usize, usize) {
        let given = self.request.shape.size().or(self.request.size);
        given.unwrap_or_else(|| {
            let letters = self.stock.letter_count();
            let side = self.smallest_side((letters * 9 / 4).min(letters * 3 / 2 + 130), 10);
            (side, side)
        })
    }

    /// The first side from `least` on whose square has this many cells and a long enough line.
    fn smallest_side(&self, cells: usize, least: usize) -> usize {
        let cells = cells + self.stock.message.len();
        let lengths = self.stock.codes.iter().map(Vec::len);
        let longest = lengths.filter(|&length| length <= LARGEST_SIDE).max().unwrap_or(0);
        let is_enough = |&side: &usize| {
            let mask = self.request.shape.mask((side, side));
            mask.area() >= cells && mask.longest_line(&self.request.directions) >= longest
        };
        sides_from(least.max(longest).max(cells.isqrt())).find(is_enough).unwrap_or(LARGEST_SIDE)
    }

    /// A few ever larger sizes, starting where the words might just fit.
    fn sizes_above(&self, (rows, cols): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let first = self.smallest_side(self.stock.letter_count() * 9 / 10, rows.min(cols) + 1);
        let sizes = sides_from(first).map(move |side| (rows.max(side), cols.max(side)));
        sizes.filter(move |&size| size != (rows, cols)).take(12)
    }
}

fn sides_from(first: usize) -> impl Iterator<Item = usize> {
    let next =
        |&side: &usize| (side < LARGEST_SIDE).then(|| LARGEST_SIDE.min(side + 1 + side / 20));
    std::iter::successors(Some(first.min(LARGEST_SIDE)), next)
}
