//! A grid being made. It refuses any change that would spell a watched word out of its place.

use super::bent::Cells;
pub use super::bent::EMPTY;
use super::shape::Mask;
use super::stock::Stock;
use crate::puzzle::{Direction, FOUR_DIRECTIONS, Path, Place, Position, Rule};
use crate::text::{Code, HOLE};

pub struct Board<'a> {
    pub stock: &'a Stock,
    pub rows: usize,
    pub cols: usize,
    /// A ring of holes surrounds the cells, so a walk along a line needs no other stop.
    cells: Vec<Code>,
    /// The words that use each cell.
    owners: Vec<Vec<usize>>,
    pub places: Vec<Option<Path>>,
    /// The cells of the message in reading order, once it is written.
    pub message_cells: Vec<Position>,
    pub empty_count: usize,
    pub words_running: [usize; 8],
    /// How many of the words wrap or turn.
    bent_count: usize,
}

impl<'a> Board<'a> {
    pub fn new(stock: &'a Stock, mask: &Mask) -> Self {
        let length = (mask.rows + 2) * (mask.cols + 2);
        let mut board = Self {
            stock,
            rows: mask.rows,
            cols: mask.cols,
            cells: vec![HOLE; length],
            owners: vec![Vec::new(); length],
            places: vec![None; stock.codes.len()],
            message_cells: Vec::new(),
            empty_count: 0,
            words_running: [0; 8],
            bent_count: 0,
        };
        for (at, _) in board
            .positions()
            .zip(&mask.is_cell)
            .filter(|(_, is_cell)| **is_cell)
        {
            board.set(at, EMPTY);
        }
        board
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        Position::all(self.rows, self.cols)
    }

    /// Also for a position in the ring of holes.
    #[inline]
    fn index(&self, at: Position) -> usize {
        at.row.wrapping_add(1) * (self.cols + 2) + at.col.wrapping_add(1)
    }

    #[inline]
    pub fn get(&self, at: Position) -> Code {
        self.cells[self.index(at)]
    }

    pub fn set(&mut self, at: Position, code: Code) {
        let index = self.index(at);
        let old = std::mem::replace(&mut self.cells[index], code);
        self.empty_count =
            self.empty_count + usize::from(code == EMPTY) - usize::from(old == EMPTY);
    }

    pub fn owners(&self, at: Position) -> &[usize] {
        &self.owners[self.index(at)]
    }

    pub fn unplaced(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&word| self.places[word].is_none())
    }

    /// How many letters `codes` would share with the board from `start` on, if they fit there.
    #[inline]
    pub fn overlap(&self, codes: &[Code], start: Position, direction: Direction) -> Option<usize> {
        let (down, across) = direction.delta();
        let stride = down * (self.cols as isize + 2) + across;
        let (mut index, mut shared) = (self.index(start), 0);
        for &code in codes {
            let cell = self.cells[index];
            if cell != EMPTY && cell != code {
                return None;
            }
            shared += usize::from(cell == code);
            index = index.wrapping_add_signed(stride);
        }
        Some(shared)
    }

    /// Puts `word` at a place where it fits, unless that breaks a rule.
    pub fn try_place(&mut self, word: usize, path: Path) -> bool {
        let is_nested = |&other: &usize| {
            self.places[other]
                .as_ref()
                .is_some_and(|other| other.covers(&path) || path.covers(other))
        };
        if path.cells().any(|at| self.owners(at).iter().any(is_nested)) {
            return false;
        }
        self.put(word, path.clone());
        let is_new = |at: &Position| self.owners(*at).len() == 1;
        let is_sound = self.empty_count >= self.stock.message.len()
            && path
                .cells()
                .filter(is_new)
                .all(|at| self.stray_word(at).is_none());
        if !is_sound {
            self.lift(word);
        }
        is_sound
    }

    /// Puts a word down unchecked.
    pub fn put(&mut self, word: usize, path: Path) {
        for (at, &code) in path.cells().zip(&self.stock.codes[word]) {
            self.set(at, code);
            let index = self.index(at);
            self.owners[index].push(word);
        }
        self.words_running[path.direction() as usize] += 1;
        self.bent_count += usize::from(path.line().is_none());
        self.places[word] = Some(path);
    }

    /// Takes a word up unchecked, and gives its path.
    pub fn lift(&mut self, word: usize) -> Option<Path> {
        let path = self.places[word].take()?;
        for at in path.cells() {
            let index = self.index(at);
            self.owners[index].retain(|&owner| owner != word);
            if self.owners[index].is_empty() {
                self.set(at, EMPTY);
            }
        }
        self.words_running[path.direction() as usize] -= 1;
        self.bent_count -= usize::from(path.line().is_none());
        Some(path)
    }

    /// Whether the next word should wrap or turn. Three in five do.
    pub fn wants_a_bend(&self) -> bool {
        self.stock.rule != Rule::Straight
            && self.bent_count * 5 < 3 * (self.words_running.iter().sum::<usize>() + 1)
    }

    /// Whether `found` is an unkind word that the message itself spells, as German does `die`.
    pub fn is_the_makers_own(&self, word: usize, found: &Path) -> bool {
        if !self.stock.is_only_unkind(word) {
            return false;
        }
        let ranks: Option<Vec<usize>> = found
            .cells()
            .map(|at| self.message_cells.iter().position(|&own| own == at))
            .collect();
        ranks.is_some_and(|ranks| ranks.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1))
    }

    /// A watched word that runs through `at`, and is part of no placed word nor of the message.
    pub fn stray_word(&self, at: Position) -> Option<usize> {
        self.watched_word(at, |word, found| {
            let mut places = self
                .owners(at)
                .iter()
                .filter_map(|&owner| self.places[owner].as_ref());
            self.is_the_makers_own(word, found) || places.any(|path| path.covers(found))
        })
    }

    /// A watched word that runs through `at`, and is not excused.
    pub fn watched_word(
        &self,
        at: Position,
        is_excused: impl Fn(usize, &Path) -> bool,
    ) -> Option<usize> {
        let watchlist = &self.stock.watchlist;
        let letters = |start: Position, direction: Direction| {
            let codes =
                (0..watchlist.longest).map(move |count| self.get(start.step(direction, count)));
            codes.take_while(|&code| code != EMPTY && code != HOLE)
        };

        for direction in FOUR_DIRECTIONS {
            for back in 0..letters(at, direction.opposite()).count() {
                let start = at.step(direction.opposite(), back);
                for (word, len) in watchlist.prefixes(letters(start, direction)) {
                    if len > back
                        && !is_excused(
                            word,
                            &Place {
                                start,
                                direction,
                                len,
                            }
                            .into(),
                        )
                    {
                        return Some(word);
                    }
                }
            }
        }
        watchlist
            .bent
            .stray_word(self, at, |code| watchlist.like(code), is_excused)
    }
}

impl Cells for Board<'_> {
    fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    fn rule(&self) -> Rule {
        self.stock.rule
    }

    fn code(&self, at: Position) -> Code {
        self.get(at)
    }
}
