//! Words as the user wrote them, in one buffer: a dictionary costs no allocation per word.

use std::hash::BuildHasher;

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;

use super::CaseRules;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordList {
    text: String,
    ends: Vec<usize>,
}

impl WordList {
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each word once, as it was first written.
    pub fn distinct(&self, rules: CaseRules) -> Self {
        let (mut kept, mut keys) = (Self::default(), Self::default());
        let mut table = HashTable::<usize>::with_capacity(self.len());
        let hash = |key: &str| FxBuildHasher.hash_one(key);
        for word in self.iter() {
            let key = rules.key(word);
            let entry = table.entry(hash(&key), |&i| keys.get(i) == key, |&i| hash(keys.get(i)));
            if let Entry::Vacant(slot) = entry {
                slot.insert(keys.len());
                keys.push(&key);
                kept.push(word);
            }
        }
        kept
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
        assert_eq!(distinct.iter().collect::<Vec<_>>(), ["Ice Cream", "año", "ano"]);
    }
}
