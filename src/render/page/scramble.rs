//! Words out of order, the same in every format.

use crate::base::random::Random;
use crate::text::{self, WordList};

/// A word such as `aa` has no other order.
const TRIES: usize = 40;

/// The letters of each part of `word`, in lower case so that no capital shows the first. It spells
/// no `listed` word and nothing rude, and if it can be helped, no English word and not `word`
/// backwards.
pub fn scrambled(word: &str, listed: &WordList) -> String {
    let rules = text::CaseRules::of([word]);
    let letters = |part| {
        text::word_letters(part)
            .map(|letter| rules.lower(letter))
            .collect()
    };
    let mut parts: Vec<Vec<String>> = word.split_whitespace().map(letters).collect();
    parts.retain(|letters| !letters.is_empty());
    let backwards: String = parts.concat().into_iter().rev().collect();
    let mut random = Random::new(crc32fast::hash(word.as_bytes()).into(), 0);
    for attempt in 0..TRIES {
        parts.iter_mut().for_each(|letters| random.shuffle(letters));
        let key = rules.key(&parts.concat().concat());
        let is_listed = listed
            .iter()
            .any(|other| other.len() >= key.len() && rules.key(other) == key);
        let mut unwelcome = text::rude_words().chain(text::unkind_words());
        let misleads = attempt < TRIES / 2 && (text::is_english(&key) || key == backwards);
        if !is_listed && !misleads && !unwelcome.any(|rude| key.contains(rude)) {
            break;
        }
    }
    parts
        .iter()
        .map(|letters| letters.concat())
        .collect::<Vec<_>>()
        .join(" ")
}

/// In the order of the alphabet, unless the clues are in that order too.
pub fn bank(words: &WordList) -> Vec<&str> {
    let (mut order, mut random) = (words.alphabetical(), Random::new(0, 0));
    while order.len() > 1 && order.is_sorted() {
        random.shuffle(&mut order);
    }
    order.into_iter().map(|index| words.get(index)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scramble_is_no_listed_or_rude_word() {
        let listed = WordList::from_iter(["on", "SAS", "Sea lion", "aa"]);
        let all = listed
            .iter()
            .map(|word| scrambled(word, &listed))
            .collect::<Vec<_>>();
        assert_eq!((&*all[0], &*all[1], &*all[3]), ("no", "ssa", "aa"));
        assert_eq!(all[2].split(' ').map(str::len).collect::<Vec<_>>(), [3, 4]);
        assert_ne!(all[2], "sea lion");
    }

    #[test]
    fn a_scramble_is_no_other_word() {
        let listed = WordList::from_iter(["note", "stop", "least"]);
        assert!(
            listed
                .iter()
                .all(|word| !text::is_english(&scrambled(word, &listed)))
        );
    }

    #[test]
    fn a_bank_is_never_in_the_order_of_its_clues() {
        assert_eq!(
            bank(&WordList::from_iter(["owl", "ant", "bee"])),
            ["ant", "bee", "owl"]
        );
        assert_eq!(bank(&WordList::from_iter(["ant", "bee"])), ["bee", "ant"]);
    }
}
