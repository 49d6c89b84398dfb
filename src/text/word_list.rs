//! Words as the user wrote them, in one buffer: a dictionary costs no allocation per word.

use std::collections::{BTreeMap, TryReserveError};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::CaseRules;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordList {
    /// A line end follows each word.
    text: String,
    ends: Vec<usize>,
    /// By the index of their word.
    clues: BTreeMap<usize, String>,
}

impl WordList {
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
        self.text.push('\n');
    }

    /// Words with a line end between each and the next.
    pub fn push_lines(&mut self, lines: &str) -> Result<(), TryReserveError> {
        let (start, ends) = (self.text.len(), || {
            memchr::memchr_iter(b'\n', lines.as_bytes())
        });
        self.text.try_reserve(lines.len() + 1)?;
        self.ends.try_reserve(ends().count() + 1)?;
        self.ends.extend(ends().map(|end| start + end));
        self.push(lines);
        Ok(())
    }

    pub fn push_clued(&mut self, word: &str, clue: Option<&str>) {
        if let Some(clue) = clue.filter(|clue| !clue.is_empty()) {
            self.clues.insert(self.len(), clue.into());
        }
        self.push(word);
    }

    /// Adds to the clue of the last word.
    pub fn add_to_clue(&mut self, text: &str) {
        if let Some(last) = self.len().checked_sub(1).filter(|_| !text.is_empty()) {
            let clue = self.clues.entry(last).or_default();
            clue.extend([if clue.is_empty() { "" } else { " " }, text]);
        }
    }

    pub fn append(&mut self, other: &Self) {
        let (count, length) = (self.len(), self.text.len());
        self.clues.extend(
            other
                .clues
                .iter()
                .map(|(index, clue)| (count + index, clue.clone())),
        );
        self.ends.extend(other.ends.iter().map(|end| length + end));
        self.text += &other.text;
    }

    /// In place, for a long list that has no clues of its own.
    pub fn prepend(&mut self, other: &Self) {
        self.ends
            .iter_mut()
            .for_each(|end| *end += other.text.len());
        self.ends.splice(..0, other.ends.iter().copied());
        self.text.insert_str(0, &other.text);
        self.clues.clone_from(&other.clues);
    }

    pub fn clue(&self, index: usize) -> Option<&str> {
        self.clues.get(&index).map(String::as_str)
    }

    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty()
    }

    /// The words at these indices, with their clues.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut list = Self::default();
        indices
            .into_iter()
            .for_each(|index| list.push_clued(self.get(index), self.clue(index)));
        list
    }

    /// The indices of the words in the order of the alphabet, accents aside.
    pub fn alphabetical(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.len()).collect();
        indices.sort_by_cached_key(|&index| {
            super::key_without_accents(&CaseRules::Standard.key(self.get(index)))
        });
        indices
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether most of the words are Hebrew, Arabic or of a script like them.
    pub fn is_right_to_left(&self) -> bool {
        self.iter()
            .filter(|word| super::is_right_to_left(word))
            .count()
            * 2
            > self.len()
    }

    /// Then no word has another spelling, and none needs to be asked.
    pub fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let start = index
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] + 1);
        &self.text[start..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each word once, as it was first written.
    pub fn distinct(&self, rules: CaseRules) -> Self {
        // Most lists are plain lower case, and then each word is its own key.
        let is_own_key = self.text.bytes().fold(true, |all, byte| {
            all & (byte.is_ascii_lowercase() | (byte == b'\n'))
        });
        let made: Self = self
            .iter()
            .filter(|_| !is_own_key)
            .map(|word| rules.key(word))
            .collect();
        let keys = if is_own_key { self } else { &made };
        let mut seen = FxHashSet::with_capacity_and_hasher(self.len(), FxBuildHasher);
        let firsts = (0..self.len()).filter(|&index| seen.insert(keys.get(index)));
        let firsts: Vec<usize> = firsts.collect();
        if firsts.len() == self.len() {
            return self.clone();
        }
        self.select(firsts)
    }
}

impl<S: AsRef<str>> Extend<S> for WordList {
    fn extend<I: IntoIterator<Item = S>>(&mut self, words: I) {
        words.into_iter().for_each(|word| self.push(word.as_ref()));
    }
}

impl<S: AsRef<str>> FromIterator<S> for WordList {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let mut list = Self::default();
        list.extend(words);
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_counts_once_as_first_written() {
        let list = WordList::from_iter(["Ice Cream", "año", "icecream", "ano", "AÑO"]);
        let distinct = list.distinct(CaseRules::Standard);
        assert_eq!(
            distinct.iter().collect::<Vec<_>>(),
            ["Ice Cream", "año", "ano"]
        );
    }
}
