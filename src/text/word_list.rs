//! Words as the user wrote them, in one buffer: a dictionary costs no allocation per word.

use rustc_hash::{FxBuildHasher, FxHashSet};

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

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each word once, as it was first written.
    pub fn distinct(&self, rules: CaseRules) -> Self {
        // Most lists are plain lower case, and then each word is its own key.
        let is_own_key = self.text.bytes().fold(true, |all, byte| all & byte.is_ascii_lowercase());
        let made: Self = self.iter().filter(|_| !is_own_key).map(|word| rules.key(word)).collect();
        let keys = if is_own_key { self } else { &made };
        let mut seen = FxHashSet::with_capacity_and_hasher(self.len(), FxBuildHasher);
        let mut kept = Self {
            text: String::with_capacity(self.text.len()),
            ends: Vec::with_capacity(self.len()),
        };
        kept.extend(
            self.iter().zip(keys.iter()).filter(|&(_, key)| seen.insert(key)).map(|(word, _)| word),
        );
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
