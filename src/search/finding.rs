//! What a search is asked to keep, and what it gives back.

use crate::puzzle::{Marks, Path, Place, Position};

/// No more matches than this are kept, of all the words together.
pub const MOST_KEPT: usize = 16_000_000;

/// What is kept of each word's matches, beside their count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    #[default]
    Nothing,
    /// The marks of all, and this many of the first.
    First(usize),
    All,
}

impl Keep {
    pub(super) fn most(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::First(count) => count,
            Self::All => MOST_KEPT,
        }
    }
}

/// What the search learned about one word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    pub count: usize,
    /// The first matches, in order.
    pub matches: Vec<Path>,
    /// The spelling without accents that was found, if the word's own was not.
    pub matched_as: Option<Box<str>>,
    /// Why it may not have been found.
    pub miss: Option<Box<Miss>>,
}

impl Finding {
    /// A word's finding when only `path` counts.
    pub fn at(path: Path) -> Self {
        Self {
            count: 1,
            matches: vec![path],
            ..Self::default()
        }
    }

    pub fn is_found(&self) -> bool {
        self.count > 0
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// One for each word, in the order of the list.
    pub findings: Vec<Finding>,
    pub marks: Marks,
    /// Whether a limit of work stopped the choice among bent paths, so that other cells may be the
    /// ones that should be left over.
    pub is_choice_cut: bool,
}

impl Solution {
    pub fn new(findings: Vec<Finding>, marks: Marks) -> Self {
        Self {
            findings,
            marks,
            is_choice_cut: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub keep: Keep,
    /// Never try a word without its accents.
    pub exact: bool,
    pub near_misses: bool,
}

/// What the grid has instead of a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The word with other accents.
    Accents(Place),
    /// All but the letter that the word needs at this cell.
    Wrong(Place, Position, String),
    /// The word with the letter of this cell put in.
    Longer(Place, Position),
    /// The word without this letter.
    Shorter(Place, String),
    /// Perhaps the word itself: the search for a bent path stopped at its limit of work.
    GaveUp,
}
