//! How well known each English word is, as the chance that a puzzle's maker would choose it.

use rustc_hash::FxHashMap;

use super::{CaseRules, Theme, is_english};

/// The chance of one particular word that is not familiar, and of one in a built-in theme.
const RARE_WORD: f64 = 7e-7;
const THEME_WORD: f64 = 1.2e-4;
/// The word of rank `n` has the chance `RANKED / (n + RANK_OFFSET)`.
const RANKED: f64 = 0.17;
const RANK_OFFSET: f64 = 1000.0;
/// What an inflected word keeps of a rare word's chance, for being in the dictionary itself.
const OWN_ENTRY: f64 = RARE_WORD / 40.0;
/// An ending, what it replaces in the bare word, and how much less often a word is chosen with it.
const ENDINGS: [(&str, &str, f64); 10] = [
    ("s", "", 0.12),
    ("es", "", 0.05),
    ("ies", "y", 0.12),
    ("ing", "", 0.05),
    ("ing", "e", 0.05),
    ("d", "", 0.005),
    ("ed", "", 0.01),
    ("r", "", 0.01),
    ("er", "", 0.02),
    ("y", "", 0.01),
];
/// These join the words of a phrase. The ranked list favours things, and lacks most of them.
const LITTLE_WORDS: &str = "a i about after all am an and are as at away back be but by do down \
    for from get go good got has have he her here him his how if in into is it its let lets me my \
    no not now of off oh on one or our out over she so some than that the their them then there \
    these they this to too up us was we well were what whats when where who why will with yes you \
    your";

/// The likeliest first. They are joined while compiling, because a table of 16,000 pointers would
/// be relocated at every start.
const RANKED_WORDS: &str = {
    const WORDS: &[&str] = memorable_wordlist::WORDS;
    static JOINED: [u8; WORDS.len() * 9] = {
        let (mut text, mut index) = ([b' '; _], 0);
        let mut rest = text.as_mut_slice();
        while index < WORDS.len() {
            let (word, after) = rest.split_at_mut(WORDS[index].len());
            word.copy_from_slice(WORDS[index].as_bytes());
            (rest, index) = (after.split_at_mut(1).1, index + 1);
        }
        text
    };
    match str::from_utf8(&JOINED) {
        Ok(text) => text,
        Err(_) => "",
    }
};

/// Every question is about a word in lower case.
pub struct Familiar {
    chances: FxHashMap<String, f64>,
}

impl Familiar {
    pub fn english() -> Self {
        let ranked = RANKED_WORDS.split_whitespace().zip(0..);
        let mut chances: FxHashMap<String, f64> = ranked
            .map(|(word, rank)| (word.into(), RANKED / (f64::from(rank) + RANK_OFFSET)))
            .collect();
        for word in Theme::english_words().iter() {
            *chances.entry(CaseRules::Standard.key(word)).or_default() += THEME_WORD;
        }
        Self { chances }
    }

    pub fn little_words() -> impl Iterator<Item = &'static str> {
        LITTLE_WORDS.split_whitespace()
    }

    /// The chance of a word that is familiar as it stands.
    pub fn own_chance(&self, word: &str) -> Option<f64> {
        self.chances.get(word).copied()
    }

    /// The chance of any word of the dictionary.
    pub fn chance(&self, word: &str) -> f64 {
        let of_bare = |bare: &str| {
            self.own_chance(bare)
                .or(is_english(bare).then_some(RARE_WORD))
        };
        let inflected = bare_forms(word)
            .filter_map(|(bare, share)| Some(of_bare(&bare)? * share))
            .reduce(f64::max);
        match (self.own_chance(word), inflected) {
            (Some(own), inflected) => own.max(inflected.unwrap_or(0.0)),
            (None, Some(inflected)) => inflected + OWN_ENTRY,
            (None, None) => RARE_WORD,
        }
    }

    /// Whether it is familiar, or is made from a word that is: `cranky` from `crank`.
    pub fn has_a_known_root(&self, word: &str) -> bool {
        let mut forms = bare_forms(word).map(|(bare, _)| bare).chain([word.into()]);
        forms.any(|form| self.chances.contains_key(&form))
    }

    /// Whether people know it: `plate` and `plates`, but not `stane`.
    pub fn is_common(&self, word: &str) -> bool {
        let is_known = |word: &str| {
            self.chances.contains_key(word) || Self::little_words().any(|little| little == word)
        };
        is_known(word) || singulars(word).any(|bare| self.chances.contains_key(&bare))
    }
}

/// What `word` would be without each ending that it has, and that ending's share.
fn bare_forms(word: &str) -> impl Iterator<Item = (String, f64)> {
    ENDINGS
        .iter()
        .filter_map(move |&(ending, replaced, share)| {
            Some((format!("{}{replaced}", word.strip_suffix(ending)?), share))
        })
}

/// Other endings make too many words that nobody knows: `tine` and `r`, `pale` and `y`.
fn singulars(word: &str) -> impl Iterator<Item = String> {
    let hisses = |bare: &&str| bare.ends_with(['s', 'x', 'z', 'h', 'o']);
    let forms = [
        word.strip_suffix('s').map(String::from),
        word.strip_suffix("es").filter(hisses).map(String::from),
        word.strip_suffix("ies").map(|bare| format!("{bare}y")),
    ];
    forms.into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_word_beats_its_plural_and_that_beats_an_odd_one() {
        let familiar = Familiar::english();
        let [known, plural, odd] = ["otter", "otters", "stane"].map(|word| familiar.chance(word));
        assert!(known > plural && plural > odd);
        let common = ["otter", "otters", "the", "stane"].map(|word| familiar.is_common(word));
        assert_eq!(common, [true, true, true, false]);
    }
}
