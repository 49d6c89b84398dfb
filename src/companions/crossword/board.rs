//! The whole board as one move leaves it.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

const CHUNK: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The number of the move to be made on it.
    pub number: usize,
    /// What each square holds, which may be nothing.
    pub letters: Shared<String>,
    /// For each word, the squares that the player has filled through it. Only those bind a crossing
    /// guess.
    pub placed: Shared<Vec<usize>>,
}

/// A list whose copies share the chunks that are alike, so that a long game on a large board stays
/// small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared<T>(Vec<Rc<[T]>>);

impl<T: Clone + PartialEq> Shared<T> {
    pub fn new(items: &[T]) -> Self {
        Self(items.chunks(CHUNK).map(Rc::from).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    /// The items that are not as in `before`, by index.
    pub fn changes(&self, before: &Self) -> Vec<(usize, T)> {
        let chunks = self.0.iter().zip(&before.0).enumerate();
        let copied = chunks.filter(|(_, (now, then))| !Rc::ptr_eq(now, then));
        let indexes = copied.flat_map(|(chunk, (now, _))| chunk * CHUNK..chunk * CHUNK + now.len());
        indexes
            .filter(|&index| self[index] != before[index])
            .map(|index| (index, self[index].clone()))
            .collect()
    }
}

impl<T> Index<usize> for Shared<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.0[index / CHUNK][index % CHUNK]
    }
}

impl<T: Clone> IndexMut<usize> for Shared<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Rc::make_mut(&mut self.0[index / CHUNK])[index % CHUNK]
    }
}
