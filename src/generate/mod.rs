//! Makes puzzles that need no checking.
//!
//! `place` spreads the words over a `board`, and `pack` squeezes in those that were left over.
//! Then come the `message` and the `filler`. The board consults the `watchlist` at every change, so
//! a second copy of a word, or a rude one, never forms. `verify` then asks the real search.
//!
//! A grid with no filler is made by `whole` instead.
//!
//! Only the seed and whole numbers steer any choice, so a seed gives the same puzzle everywhere.

mod bag;
mod bent;
mod board;
mod dealer;
mod failure;
mod filler;
mod level;
mod message;
mod order;
mod pack;
mod place;
mod shape;
mod sizing;
mod stock;
#[cfg(test)]
mod tests;
mod verify;
mod watchlist;
mod whole;

pub use dealer::Dealer;
pub use failure::{BadRequest, Failure, Obstacle, name_some};
pub use level::Level;
pub use order::{List, Order, OwnSettings, Slot, Unmade};
pub use shape::{Mask, Shape};

use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::{Direction, Message, Rule, WordSearch};
use crate::search::Solution;
use crate::text::{self, CaseRules, Language, WordList};
use board::Board;
use stock::Stock;

pub const LARGEST_SIDE: usize = 500;
/// The work that packing may do, counted in starts tried: about half a second.
const PACKING_EFFORT: usize = 75_000_000;
/// The work that may go into fresh starts when the message or the filler will not go in, counted
/// in cells times words.
const RETRY_EFFORT: usize = 500_000;
/// Unlike filler, a message cannot change a letter that spells a watched word with its neighbours.
const MESSAGE_RETRY_EFFORT: usize = 10 * RETRY_EFFORT;
/// No cell is ever in more words than this.
const WORDS_PER_CELL: usize = 8;
const TRIES_TO_HIDE: usize = 30;
const TRIES_AT_A_NEW_GRID: u64 = 200;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub words: WordList,
    /// Rows and columns, or `None` for a comfortable square.
    pub size: Option<(usize, usize)>,
    /// What an open size starts from, so that a book's grids are alike.
    pub least_size: (usize, usize),
    pub shape: Shape,
    pub directions: Vec<Direction>,
    pub rule: Rule,
    /// Where words turn, at how many in a hundred of their steps they do.
    pub turning: usize,
    /// Whether words that do not fit may be left out.
    pub fit: bool,
    /// Whether no two words may share a cell.
    pub no_overlap: bool,
    /// Whether the words cover every cell, and share none.
    pub no_filler: bool,
    /// Whether other words could be dealt if these will not cover it.
    pub has_spare_words: bool,
    pub message: String,
    /// Whether the message is all the leftover letters.
    pub is_message_exact: bool,
    pub avoid: WordList,
    pub no_accents: bool,
    /// It decides how a word is spelt with no accents.
    pub language: Language,
    pub seed: u64,
}

impl Request {
    /// A word or the message, as the grid is to spell it.
    fn spelled(&self, word: &str, rules: CaseRules) -> String {
        if self.no_accents {
            text::plain_spelling(word, rules, self.language)
        } else {
            text::without_typography(word).into()
        }
    }

    /// The message that a grid with these rules hides.
    pub fn hidden_message(&self, rules: CaseRules) -> Option<Message> {
        if self.message.is_empty() {
            return None;
        }
        let spelled = self.spelled(&self.message, rules);
        let letters =
            text::word_letters(&spelled).filter(|letter| stock::is_fit_for_a_cell(letter));
        Some(Message {
            text: self.message.clone(),
            letters: letters.map(|letter| rules.lower(letter)).collect(),
            is_exact: self.is_message_exact,
        })
    }
}

#[derive(Debug)]
pub struct Generated {
    pub directions: Vec<Direction>,
    pub grid: WordSearch,
    /// The words placed, in the order of the list, and each one's own place.
    pub words: WordList,
    pub solution: Solution,
    pub left_out: WordList,
    /// Whether there were too few words to break up the message.
    pub is_message_legible: bool,
}

pub struct Generator {
    request: Request,
    stock: Stock,
}

impl Generator {
    pub fn new(request: Request) -> Result<Self, BadRequest> {
        let stock = Stock::new(&request)?;
        if request.no_filler && stock.letter_count() > whole::MOST_CELLS {
            return Err(BadRequest::TooLargeToCover(whole::MOST_CELLS));
        }
        Ok(Self { stock, request })
    }

    /// `count` puzzles, no two alike. Each has its own stream of the seed.
    pub fn puzzles(&self, count: usize, progress: &Progress) -> Result<Vec<Generated>, Failure> {
        let mut puzzles: Vec<Generated> = Vec::new();
        let mut size = self.first_size();
        let mut repeats = 0;
        for stream in 0.. {
            if puzzles.len() == count {
                break;
            }
            let puzzle = self.puzzle(&mut size, stream)?;
            if puzzles.iter().all(|earlier| earlier.grid != puzzle.grid) {
                puzzles.push(puzzle);
                progress.advance(1);
                repeats = 0;
            } else if repeats == TRIES_AT_A_NEW_GRID {
                let obstacle = Obstacle::TooFewPuzzles(puzzles.len());
                return Err(Failure {
                    obstacle,
                    size,
                    better_size: None,
                });
            } else {
                repeats += 1;
            }
        }
        Ok(puzzles)
    }

    /// A size that the user left open grows until the words fit. For one that is fixed, the same
    /// search finds the size to suggest.
    fn puzzle(&self, size: &mut (usize, usize), stream: u64) -> Result<Generated, Failure> {
        let Request { shape, fit, .. } = &self.request;
        let is_fixed = self.request.size.or(shape.size()).is_some();
        if self.request.no_filler {
            return self.whole(*size, stream).map_err(|obstacle| Failure {
                obstacle,
                size: *size,
                better_size: None,
            });
        }
        if self.request.is_message_exact {
            return self.exactly(
                if is_fixed {
                    vec![*size]
                } else {
                    self.exact_sizes()
                },
                stream,
            );
        }
        let effort = if is_fixed {
            PACKING_EFFORT
        } else {
            PACKING_EFFORT / 20
        };
        let obstacle = match self.attempt(*size, stream, effort, *fit && is_fixed) {
            Ok(puzzle) => return Ok(puzzle),
            Err(obstacle) => obstacle,
        };
        let may_grow = shape.size().is_none()
            && matches!(
                obstacle,
                Obstacle::NoRoom(_) | Obstacle::NoRoomForMessage(_)
            );
        let works = |size| {
            Some((
                size,
                self.attempt(size, stream, PACKING_EFFORT / 8, false).ok()?,
            ))
        };
        // A long list tries few sizes, and none for the sake of advice.
        let is_long = self.stock.codes.len() * self.stock.letter_count() > RETRY_EFFORT;
        let mut sizes = self.sizes_above(*size).step_by(if is_long { 5 } else { 1 });
        let larger = (may_grow && !(is_long && is_fixed))
            .then(|| sizes.find_map(works))
            .flatten();
        let failure = |obstacle, size, better_size| Failure {
            obstacle,
            size,
            better_size,
        };
        match larger {
            Some((larger, puzzle)) if !is_fixed => {
                *size = larger;
                Ok(puzzle)
            }
            None if *fit && !is_fixed => self
                .attempt(*size, stream, PACKING_EFFORT, true)
                .map_err(|obstacle| failure(obstacle, *size, None)),
            _ => Err(failure(obstacle, *size, larger.map(|(size, _)| size))),
        }
    }

    /// A puzzle with no filler, at the first of `sizes` that allows one.
    fn exactly(&self, sizes: Vec<(usize, usize)>, stream: u64) -> Result<Generated, Failure> {
        let letters = self.stock.letter_count();
        let (total, effort) = (
            letters + self.stock.message.len(),
            6 * PACKING_EFFORT / sizes.len().clamp(2, 6),
        );
        let size = sizes.first().copied().unwrap_or_else(|| self.first_size());
        let is_possible = |&size: &(usize, usize)| self.request.shape.mask(size).area() <= total;
        let mut tries = sizes
            .into_iter()
            .filter(is_possible)
            .map(|size| self.attempt(size, stream, effort, false));
        // Words pack best when about a tenth of their letters are shared.
        let shared = if self.request.no_overlap {
            0
        } else {
            letters / 10
        };
        let obstacle = match tries.next() {
            Some(Ok(puzzle)) => return Ok(puzzle),
            _ if let Some(puzzle) = tries.find_map(Result::ok) => return Ok(puzzle),
            Some(Err(obstacle @ (Obstacle::Message(_) | Obstacle::MessageTooShort(_)))) => obstacle,
            _ => match (self.request.shape.mask(size).area() + shared).checked_sub(total) {
                Some(lacking @ 1..) => Obstacle::MessageTooShort(lacking),
                _ => Obstacle::MessageTooLong(
                    (total - self.request.shape.mask(size).area())
                        .saturating_sub(shared)
                        .max(1),
                ),
            },
        };
        Err(Failure {
            obstacle,
            size,
            better_size: None,
        })
    }

    fn attempt(
        &self,
        size: (usize, usize),
        stream: u64,
        effort: usize,
        may_drop: bool,
    ) -> Result<Generated, Obstacle> {
        let mut second_best = None;
        let result = self.arrange(size, stream, effort, may_drop, &mut second_best);
        result.or_else(|obstacle| second_best.map(|(_, puzzle)| puzzle).ok_or(obstacle))
    }

    /// `second_best` keeps a puzzle whose message shows, and how many there were, in case no better
    /// comes.
    fn arrange(
        &self,
        size: (usize, usize),
        stream: u64,
        mut effort: usize,
        may_drop: bool,
        second_best: &mut Option<(usize, Generated)>,
    ) -> Result<Generated, Obstacle> {
        let (stock, directions) = (&self.stock, &self.request.directions);
        let mask = self.request.shape.mask(size);
        if mask.area() < stock.message.len() {
            return Err(Obstacle::NoRoomForMessage(stock.message.len()));
        }
        let reach = self.reach(&mask);
        let (possible, too_long): (Vec<usize>, Vec<usize>) =
            (0..stock.codes.len()).partition(|&word| stock.codes[word].len() <= reach);
        if !too_long.is_empty() && !may_drop {
            return Err(Obstacle::NoRoom(stock.named(too_long)));
        }
        if stock.letter_count() > WORDS_PER_CELL * mask.area() && !may_drop {
            return Err(Obstacle::NoRoom(stock.words.clone()));
        }
        let mut random = Random::new(self.request.seed, stream);
        let retry_effort = if stock.message.is_empty() {
            RETRY_EFFORT
        } else {
            MESSAGE_RETRY_EFFORT
        };
        let mut retries = (retry_effort / (mask.area() * possible.len()).max(1)).clamp(2, 500);
        loop {
            let mut board = Board::new(stock, &mask);
            place::spread(&mut board, &possible, directions, &mut random);
            pack::pack(
                &mut board,
                &possible,
                directions,
                may_drop,
                &mut effort,
                &mut random,
            );
            let left_out: Vec<usize> = board.unplaced().collect();
            if !left_out.is_empty() && !may_drop || left_out.len() == stock.codes.len() {
                return Err(Obstacle::NoRoom(stock.named(left_out)));
            }
            if self.request.is_message_exact
                && !pack::use_up(&mut board, directions, &mut effort, &mut random)
            {
                return Err(Obstacle::MessageTooShort(
                    board.empty_count - stock.message.len(),
                ));
            }
            let is_message_legible = message::legible_stretch(&board).is_some();
            let filled =
                message::write(&mut board).and_then(|()| filler::fill(&mut board, &mut random));
            let made = filled.and_then(|()| verify::finish(&board, directions));
            let is_message_legible = is_message_legible
                || made
                    .as_ref()
                    .is_ok_and(|puzzle| message::shows_in(&puzzle.grid, stock));
            match made {
                Ok(puzzle)
                    if is_message_legible
                        && retries > 0
                        && effort > 0
                        && second_best
                            .as_ref()
                            .is_none_or(|(tries, _)| *tries < TRIES_TO_HIDE) =>
                {
                    *second_best = Some((
                        second_best.as_ref().map_or(1, |(tries, _)| tries + 1),
                        Generated {
                            is_message_legible,
                            ..puzzle
                        },
                    ));
                }
                Ok(puzzle) => {
                    return Ok(Generated {
                        is_message_legible,
                        ..puzzle
                    });
                }
                Err(_) if retries > 0 => {
                    (retries, effort) = (retries - 1, effort.max(PACKING_EFFORT / 1000))
                }
                Err(obstacle) => return Err(obstacle),
            }
        }
    }
}
