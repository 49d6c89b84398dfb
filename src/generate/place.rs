//! The first pass: longest word first, in the direction used least, where it crosses another word
//! and the grid is emptiest. Choosing among all free places at once would starve the diagonals.

use std::cmp::Reverse;
use std::ops::Range;

use super::board::Board;
use super::{bent, message};
use crate::base::random::Random;
use crate::puzzle::{Direction, Path, Place, Position, Rule};

/// On a large grid a word is tried in a few regions of this side, not everywhere.
const REGION: usize = 24;
const REGIONS_TRIED: usize = 6;
/// Once this many words have found no room, each of the rest gets only one look.
const PATIENCE: usize = 300;
/// Crowding is measured in blocks of this side, and in quarters of the grid.
const BLOCK: usize = 4;
/// Scores are in percent of a block that is full.
const CROSSING_BONUS: usize = 40;
const MESSAGE_BONUS: usize = 1000;
pub const BEND_BONUS: usize = 600;
const APART_BONUS: usize = 300;
const QUARTER_WEIGHT: usize = 3;
const NOISE: usize = 25;
/// Nearly every place that fits is allowed, so a word that fails this often is given up.
const PLACES_TRIED: usize = 12;

/// Some of the grid's rows and columns, in which words may start.
#[derive(Clone)]
pub struct Region(Range<usize>, Range<usize>);

impl Region {
    pub fn around(board: &Board, centre: Position) -> Self {
        let range = |centre: usize, limit: usize| {
            let start = centre
                .saturating_sub(REGION / 2)
                .min(limit.saturating_sub(REGION));
            start..limit.min(start + REGION)
        };
        Self(range(centre.row, board.rows), range(centre.col, board.cols))
    }

    pub fn whole(board: &Board) -> Self {
        Self(0..board.rows, 0..board.cols)
    }

    /// Moved to the edge that a word running this way would leave.
    fn at_the_edge(&self, board: &Board, direction: Direction) -> Self {
        let Position { row, col } = match direction.delta() {
            (0, across) => Position {
                row: self.0.start + REGION / 2,
                col: if across > 0 { board.cols } else { 0 },
            },
            (down, _) => Position {
                row: if down > 0 { board.rows } else { 0 },
                col: self.1.start + REGION / 2,
            },
        };
        Self::around(board, Position { row, col })
    }

    pub fn area(&self) -> usize {
        self.0.len() * self.1.len()
    }

    /// Calls `found` with each place here where `word` fits, and the letters that it shares.
    #[inline]
    pub fn each_fit(
        &self,
        board: &Board,
        word: usize,
        direction: Direction,
        random: &mut Random,
        mut found: impl FnMut(Path, usize, &mut Random),
    ) {
        let codes = &board.stock.codes[word];
        let mut found = |path, shared, random: &mut Random| {
            if shared == 0 || !board.stock.no_overlap {
                found(path, shared, random);
            }
        };
        if board.stock.rule != Rule::Straight {
            for start in self
                .0
                .clone()
                .flat_map(|row| self.1.clone().map(move |col| Position { row, col }))
            {
                if let Some((path, shared)) =
                    bent::wander(board, codes, start, direction, board.stock.turning, random)
                {
                    found(path, shared, random);
                }
            }
            return;
        }
        let (reach, (down, across)) = (codes.len() - 1, direction.delta());
        let with_room = |range: &Range<usize>, step: isize, limit: usize| match step {
            1 => range.start..range.end.min(limit.saturating_sub(reach)),
            -1 => range.start.max(reach)..range.end,
            _ => range.clone(),
        };
        for row in with_room(&self.0, down, board.rows) {
            for col in with_room(&self.1, across, board.cols) {
                let start = Position { row, col };
                if let Some(shared) = board.overlap(codes, start, direction) {
                    found(
                        Place {
                            start,
                            direction,
                            len: codes.len(),
                        }
                        .into(),
                        shared,
                        random,
                    );
                }
            }
        }
    }
}

pub fn anywhere(board: &Board, random: &mut Random) -> Position {
    Position {
        row: random.below(board.rows),
        col: random.below(board.cols),
    }
}

/// Puts `word` at the best of the scored places that the board allows.
pub fn place_best(board: &mut Board, word: usize, scored: &mut Vec<(usize, Path)>) -> bool {
    for _ in 0..PLACES_TRIED {
        let Some(best) = (0..scored.len()).max_by_key(|&index| scored[index].0) else {
            break;
        };
        if board.try_place(word, scored.swap_remove(best).1) {
            return true;
        }
    }
    false
}

pub fn spread(board: &mut Board, words: &[usize], directions: &[Direction], random: &mut Random) {
    let mut words = words.to_vec();
    random.shuffle(&mut words);
    words.sort_by_key(|&word| Reverse(board.stock.codes[word].len()));
    let mut blocks = Crowding::new(
        board,
        board.rows.div_ceil(BLOCK),
        board.cols.div_ceil(BLOCK),
    );
    let mut quarters = Crowding::new(board, 2, 2);
    let mut directions = directions.to_vec();
    let mut misses = 0;
    for word in words {
        // A full board would cost every remaining word a hopeless search.
        if board.empty_count <= board.stock.message.len() {
            break;
        }
        random.shuffle(&mut directions);
        directions.sort_by_key(|&direction| board.words_running[direction as usize]);
        let mut regions = regions(board, word, random);
        let legible = message::legible_stretch(board).unwrap_or_default();
        if let Some(&at) = legible.first().filter(|_| regions.len() > 1) {
            regions.insert(0, Region::around(board, at));
        }
        // If every word sought a crossing, they would all gather in one knot.
        let crossing_bonus = if random.below(3) > 0 {
            CROSSING_BONUS
        } else {
            0
        };
        let (direction_count, region_count) = if misses < PATIENCE {
            (directions.len(), regions.len())
        } else {
            (1, 1)
        };
        'search: for &direction in &directions[..direction_count] {
            for region in &regions[..region_count] {
                let mut scored = Vec::new();
                let (wants_a_bend, turns) = (board.wants_a_bend(), board.stock.rule.turns());
                let is_to_wrap = wants_a_bend && !turns && regions.len() > 1;
                let region = if is_to_wrap {
                    &region.at_the_edge(board, direction)
                } else {
                    region
                };
                region.each_fit(board, word, direction, random, |place, shared, random| {
                    // Words that turn are far easier to follow on a key if they share no cell.
                    let bonus = match shared {
                        0 if turns => APART_BONUS,
                        1.. if !turns && !is_knotted(board, &place) => crossing_bonus,
                        _ => 0,
                    } + if wants_a_bend && place.line().is_none() {
                        BEND_BONUS
                    } else {
                        0
                    };
                    let emptiness =
                        blocks.emptiness(&place) + QUARTER_WEIGHT * quarters.emptiness(&place);
                    let breaks_message =
                        !legible.is_empty() && place.cells().any(|at| legible.contains(&at));
                    scored.push((
                        usize::from(breaks_message) * MESSAGE_BONUS
                            + bonus
                            + random.below(NOISE)
                            + emptiness,
                        place,
                    ));
                });
                if place_best(board, word, &mut scored) {
                    if let Some(place) = &board.places[word] {
                        blocks.add(place);
                        quarters.add(place);
                    }
                    break 'search;
                }
            }
        }
        misses += usize::from(board.places[word].is_none());
    }
}

/// Whether `place` passes where two words cross already. A third loop there is hard to read.
fn is_knotted(board: &Board, place: &Path) -> bool {
    place.cells().any(|at| board.owners(at).len() > 1)
}

fn regions(board: &Board, word: usize, random: &mut Random) -> Vec<Region> {
    let whole = Region::whole(board);
    // A very long word can start in few places, which a region would miss.
    if whole.area() <= 2 * REGION * REGION || board.stock.codes[word].len() > 2 * REGION {
        return vec![whole];
    }
    (0..REGIONS_TRIED)
        .map(|_| Region::around(board, anywhere(board, random)))
        .collect()
}

/// The letters of words in each block of the grid.
struct Crowding {
    letters: Vec<usize>,
    cells: Vec<usize>,
    size: (usize, usize),
    blocks: (usize, usize),
}

impl Crowding {
    fn new(board: &Board, down: usize, across: usize) -> Self {
        let blocks = (down, across);
        let none = vec![0; blocks.0 * blocks.1];
        let mut crowding = Self {
            letters: none.clone(),
            cells: none,
            size: (board.rows, board.cols),
            blocks,
        };
        for at in board
            .positions()
            .filter(|&at| board.get(at) == super::board::EMPTY)
        {
            let block = crowding.block(at);
            crowding.cells[block] += 1;
        }
        crowding
    }

    fn block(&self, at: Position) -> usize {
        at.row * self.blocks.0 / self.size.0 * self.blocks.1 + at.col * self.blocks.1 / self.size.1
    }

    fn add(&mut self, place: &Path) {
        for at in place.cells() {
            let block = self.block(at);
            self.letters[block] += 1;
        }
    }

    /// How empty the blocks at the ends and the middle of `place` are, in percent.
    fn emptiness(&self, place: &Path) -> usize {
        let blocks =
            [0, place.len() / 2, place.len() - 1].map(|count| self.block(place.at(count).0));
        let percent = |block: usize| {
            self.cells[block].saturating_sub(self.letters[block]) * 100 / self.cells[block]
        };
        blocks.into_iter().map(percent).sum::<usize>() / 3
    }
}
