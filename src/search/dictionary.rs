//! The words that are looked for when a puzzle has no list.

use super::sieve::may_be_in;
use crate::puzzle::WordSearch;
use crate::text::{self, CaseRules, Familiar, Theme, WordList};

/// Unless the user says otherwise.
pub const SHORTEST_ANSWER: usize = 4;
/// Words that are too short to be answers are kept from this length, to be joined into longer ones.
const SHORTEST_PART: usize = 3;

/// Only words that one grid may hold, each once.
pub struct Dictionary {
    pub words: WordList,
    /// The fewest letters of an answer.
    pub shortest: usize,
    chances: Chances,
}

/// How likely each word is to have been hidden.
enum Chances {
    English(Familiar),
    /// Of a user's dictionary nothing is known but its length.
    Alike(f64),
}

impl Dictionary {
    /// For guessing a lost list. English gains the names and phrases of the themes.
    pub fn weighed(grid: &WordSearch, own: Option<&WordList>, shortest: usize) -> Self {
        let mut words = every_word(grid, own, shortest.min(SHORTEST_PART));
        let chances = match own {
            Some(own) => Chances::Alike(1.0 / own.len().max(1) as f64),
            None => {
                let themed = Theme::english_words();
                words.extend(themed.iter().map(|word| CaseRules::Standard.key(word)));
                words.extend(Familiar::little_words().filter(|_| grid.rule.turns()));
                Chances::English(Familiar::english())
            }
        };
        Self {
            words: words.distinct(grid.alphabet.rules()),
            shortest,
            chances,
        }
    }

    /// The chance that a hidden word is this one.
    pub fn chance(&self, word: &str) -> f64 {
        match &self.chances {
            Chances::English(familiar) => familiar.chance(word),
            Chances::Alike(chance) => *chance,
        }
    }

    /// `None` unless the words are English.
    pub fn familiar(&self) -> Option<&Familiar> {
        match &self.chances {
            Chances::English(familiar) => Some(familiar),
            Chances::Alike(_) => None,
        }
    }
}

/// The words of `own`, or else of English, that have `shortest` letters and may be in the grid.
pub fn every_word(grid: &WordSearch, own: Option<&WordList>, shortest: usize) -> WordList {
    let may_be_in = may_be_in(grid);
    let is_wanted = |word: &str| may_be_in(word) && has_letters(word, shortest);
    let words: WordList = match own {
        Some(own) => own.iter().filter(|word| is_wanted(word)).collect(),
        None => text::english_words(is_wanted).collect(),
    };
    words.distinct(grid.alphabet.rules())
}

/// Those of `words` that speakers of English know.
pub fn only_common(words: &WordList) -> WordList {
    let familiar = Familiar::english();
    let is_common = |word: &&str| familiar.is_common(&CaseRules::Standard.key(word));
    words.iter().filter(is_common).collect()
}

fn has_letters(word: &str, least: usize) -> bool {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return word.len() >= least;
    }
    text::word_letters(word).take(least).count() == least
}
