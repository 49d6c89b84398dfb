//! The second pass, for words that found no room: take up a few neighbouring words, put words back
//! where they share the most letters, and keep the result unless it is much worse.

use std::cmp::Reverse;

use super::board::Board;
use super::place::{self, Region};
use crate::base::random::Random;
use crate::puzzle::{Direction, Path, Position, Rule};

/// What an empty cell is worth. The weights below it were tuned on lists of 20 and 30 words.
const CELL: i64 = 10;
const WORD: i64 = 60;
const LETTER_OF_ANY_WORD: i64 = 8;
const LETTER_OF_A_NEEDED_WORD: i64 = 18;
/// A loss of this much is accepted half the time, twice this a quarter of the time, and so on.
const TOLERANCE: i64 = 15;
const MOST_LIFTED: usize = 4;
/// At most this many left-over words are tried in one round.
const NEWCOMERS: usize = 4;
/// What a round costs beyond its searches, in starts tried.
const ROUND_COST: usize = 2000;
/// How many straight starts a bent one costs.
const BENT_COST: usize = 8;

/// Works until every one of `words` is placed or `effort` is spent. If words may be dropped, it
/// aims at the most words; otherwise at the most letters, which gets the hard words in first.
pub fn pack(
    board: &mut Board,
    words: &[usize],
    directions: &[Direction],
    may_drop: bool,
    effort: &mut usize,
    random: &mut Random,
) {
    let waiting: Vec<usize> = words
        .iter()
        .copied()
        .filter(|&word| board.places[word].is_none())
        .collect();
    let mut packer = Packer {
        board,
        directions,
        random,
        may_drop,
        waiting,
        spent: 0,
        scored: Vec::new(),
    };
    let mut best = (packer.waiting.len(), packer.board.places.clone());
    while !packer.waiting.is_empty() && packer.spent < *effort {
        packer.round();
        if packer.waiting.len() < best.0 {
            best = (packer.waiting.len(), packer.board.places.clone());
            packer.spent += words.len();
        }
    }
    *effort = effort.saturating_sub(packer.spent);
    for &word in words {
        board.lift(word);
    }
    for (word, place) in best.1.into_iter().enumerate() {
        place.into_iter().for_each(|place| board.put(word, place));
    }
}

/// Moves words apart until only the message's cells are empty. False if `effort` runs out first.
pub fn use_up(
    board: &mut Board,
    directions: &[Direction],
    effort: &mut usize,
    random: &mut Random,
) -> bool {
    let mut packer = Packer {
        board,
        directions,
        random,
        may_drop: false,
        waiting: Vec::new(),
        spent: 0,
        scored: Vec::new(),
    };
    let is_done = |board: &Board| board.empty_count == board.stock.message.len();
    while !is_done(packer.board) && packer.spent < *effort {
        packer.spent += ROUND_COST;
        let (empty_before, centre) = (
            packer.board.empty_count,
            place::anywhere(packer.board, packer.random),
        );
        let (mut lifted, region) = (
            packer.clear_around(centre),
            Region::around(packer.board, centre),
        );
        packer.random.shuffle(&mut lifted);
        let are_back = lifted
            .iter()
            .all(|&(word, _)| packer.put_back(word, &region, 0));
        if !are_back
            || packer.board.empty_count > empty_before + usize::from(packer.random.below(8) == 0)
        {
            lifted
                .iter()
                .for_each(|&(word, _)| _ = packer.board.lift(word));
            lifted
                .into_iter()
                .for_each(|(word, place)| packer.board.put(word, place));
        }
    }
    *effort = effort.saturating_sub(packer.spent);
    is_done(board)
}

struct Packer<'a, 'b> {
    board: &'a mut Board<'b>,
    directions: &'a [Direction],
    random: &'a mut Random,
    may_drop: bool,
    waiting: Vec<usize>,
    spent: usize,
    scored: Vec<(usize, Path)>,
}

impl Packer<'_, '_> {
    fn round(&mut self) {
        self.spent += ROUND_COST;
        let empty_before = self.board.empty_count as i64;
        let centre = place::anywhere(self.board, self.random);
        let lifted = self.clear_around(centre);
        let newcomers: Vec<usize> = (0..NEWCOMERS.min(self.waiting.len()))
            .map(|_| {
                self.waiting
                    .swap_remove(self.random.below(self.waiting.len()))
            })
            .collect();
        let mut pool: Vec<usize> = lifted
            .iter()
            .map(|&(word, _)| word)
            .chain(newcomers.iter().copied())
            .collect();
        self.random.shuffle(&mut pool);
        if self.random.below(2) == 0 {
            pool.sort_by_key(|&word| Reverse(self.board.stock.codes[word].len()));
        }
        let region = Region::around(self.board, centre);
        let (placed, unplaced): (Vec<usize>, Vec<usize>) = pool
            .into_iter()
            .partition(|&word| self.put_back(word, &region, 64));
        let gain = placed.iter().map(|&word| self.worth(word)).sum::<i64>()
            - lifted
                .iter()
                .map(|&(word, _)| self.worth(word))
                .sum::<i64>()
            + (self.board.empty_count as i64 - empty_before) * CELL;
        if gain + self.tolerance() >= 0 {
            self.waiting.extend(unplaced);
        } else {
            for word in placed {
                self.board.lift(word);
            }
            lifted
                .into_iter()
                .for_each(|(word, place)| self.board.put(word, place));
            self.waiting.extend(newcomers);
        }
    }

    fn worth(&self, word: usize) -> i64 {
        let len = self.board.stock.codes[word].len() as i64;
        if self.may_drop {
            WORD + len * LETTER_OF_ANY_WORD
        } else {
            len * LETTER_OF_A_NEEDED_WORD
        }
    }

    fn tolerance(&mut self) -> i64 {
        let halvings = (self.random.below(1 << 16) | 1 << 16).trailing_zeros();
        i64::from(halvings) * TOLERANCE
    }

    /// Takes up the words on a short random walk from `centre`.
    fn clear_around(&mut self, centre: Position) -> Vec<(usize, Path)> {
        let wanted = 1 + self.random.below(MOST_LIFTED);
        let mut lifted = Vec::new();
        let mut at = centre;
        for _ in 0..4 * wanted {
            if let Some(&word) = self
                .board
                .owners(at)
                .first()
                .filter(|_| lifted.len() < wanted)
            {
                self.lift(word, &mut lifted);
            }
            let next = at.step(self.random.pick(&Direction::ALL), 1);
            if next.row < self.board.rows && next.col < self.board.cols {
                at = next;
            }
        }
        lifted
    }

    /// Other words may still spell what was excused inside this one. Then they go too.
    fn lift(&mut self, word: usize, lifted: &mut Vec<(usize, Path)>) {
        let Some(place) = self.board.lift(word) else {
            return;
        };
        lifted.push((word, place.clone()));
        for at in place.cells() {
            while let Some(&other) = self
                .board
                .owners(at)
                .first()
                .filter(|_| self.board.stray_word(at).is_some())
            {
                self.lift(other, lifted);
            }
        }
    }

    /// `sharing` is what each shared letter counts for, against chance of up to 64.
    fn put_back(&mut self, word: usize, region: &Region, sharing: usize) -> bool {
        let Self {
            board,
            random,
            scored,
            ..
        } = self;
        scored.clear();
        let bonus = if board.wants_a_bend() {
            place::BEND_BONUS
        } else {
            0
        };
        for &direction in self.directions {
            region.each_fit(board, word, direction, random, |place, shared, random| {
                scored.push((
                    shared * sharing
                        + random.below(64)
                        + if place.line().is_none() { bonus } else { 0 },
                    place,
                ))
            });
        }
        let cost = if board.stock.rule == Rule::Straight {
            1
        } else {
            BENT_COST
        };
        self.spent += cost
            * (region.area() * self.directions.len()
                + scored.len() * board.stock.codes[word].len());
        place::place_best(board, word, scored)
    }
}
