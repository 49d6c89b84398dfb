//! A grid being made. It refuses any change that would spell a watched word out of its place.

use super::shape::Mask;
use super::stock::Stock;
use crate::puzzle::{Direction, FOUR_DIRECTIONS, Place, Position};
use crate::text::{Code, HOLE};

pub const EMPTY: Code = 0;

pub struct Board<'a> {
    pub stock: &'a Stock,
    pub rows: usize,
    pub cols: usize,
    /// A ring of holes surrounds the cells, so a walk along a line needs no other stop.
    cells: Vec<Code>,
    /// The words that use each cell.
    owners: Vec<Vec<usize>>,
    pub places: Vec<Option<Place>>,
    pub empty_count: usize,
    pub words_running: [usize; 8],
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
            empty_count: 0,
            words_running: [0; 8],
        };
        for (at, _) in board.positions().zip(&mask.is_cell).filter(|(_, is_cell)| **is_cell) {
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
    pub fn try_place(&mut self, word: usize, place: Place) -> bool {
        let is_nested = |&other: &usize| {
            self.places[other].is_some_and(|other| other.covers(place) || place.covers(other))
        };
        if place.cells().any(|at| self.owners(at).iter().any(is_nested)) {
            return false;
        }
        self.put(word, place);
        let is_new = |at: &Position| self.owners(*at).len() == 1;
        let is_sound = self.empty_count >= self.stock.message.len()
            && place.cells().filter(is_new).all(|at| self.stray_word(at).is_none());
        if !is_sound {
            self.lift(word);
        }
        is_sound
    }

    /// Puts a word down unchecked.
    pub fn put(&mut self, word: usize, place: Place) {
        for (at, &code) in place.cells().zip(&self.stock.codes[word]) {
            self.set(at, code);
            let index = self.index(at);
            self.owners[index].push(word);
        }
        self.places[word] = Some(place);
        self.words_running[place.direction as usize] += 1;
    }

    /// Takes a word up unchecked, and gives its place.
    pub fn lift(&mut self, word: usize) -> Option<Place> {
        let place = self.places[word].take()?;
        for at in place.cells() {
            let index = self.index(at);
            self.owners[index].retain(|&owner| owner != word);
            if self.owners[index].is_empty() {
                self.set(at, EMPTY);
            }
        }
        self.words_running[place.direction as usize] -= 1;
        Some(place)
    }

    /// A watched word that runs through `at` and lies wholly inside no placed word.
    pub fn stray_word(&self, at: Position) -> Option<usize> {
        let watchlist = &self.stock.watchlist;
        let letters = |start: Position, direction: Direction| {
            let codes =
                (0..watchlist.longest).map(move |count| self.get(start.step(direction, count)));
            codes.take_while(|&code| code != EMPTY && code != HOLE)
        };
        let is_excused = |found: Place| {
            self.owners(at)
                .iter()
                .any(|&owner| self.places[owner].is_some_and(|place| place.covers(found)))
        };
        for direction in FOUR_DIRECTIONS {
            for back in 0..letters(at, direction.opposite()).count() {
                let start = at.step(direction.opposite(), back);
                for (word, len) in watchlist.prefixes(letters(start, direction)) {
                    if len > back && !is_excused(Place { start, direction, len }) {
                        return Some(word);
                    }
                }
            }
        }
        None
    }
}
