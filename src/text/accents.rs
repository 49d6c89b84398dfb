//! Puzzles print many letters more plainly than a word list does.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{CaseRules, Language};

/// What Unicode's decomposition does not give: a letter, and its plain form.
const PLAIN: [(char, &str); 15] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ħ', "h"),
    ('ı', "i"),
    ('ё', "е"),
    ('ך', "כ"),
    ('ם', "מ"),
    ('ן', "נ"),
    ('ף', "פ"),
    ('ץ', "צ"),
    ('ـ', ""),
];
/// As German and the Nordic languages spell them out.
const SPELT_OUT: [(&str, &str); 5] = [
    ("ä", "ae"),
    ("ö", "oe"),
    ("ü", "ue"),
    ("ø", "oe"),
    ("å", "aa"),
];
const TURKISH_LETTERS: [&str; 6] = ["ç", "ğ", "ı", "ö", "ş", "ü"];

/// A lower-case letter with no accent, vowel point or final form. Where a mark makes another
/// letter, it stays: `й` is not `и`.
pub fn without_accents(letter: &str) -> String {
    if letter.is_ascii() {
        return letter.into();
    }
    let base = letter.nfd().next().unwrap_or_default();
    let bare = match base {
        'a'..='\u{24F}' | 'α'..='ω' | '\u{5D0}'..='\u{6FF}' => {
            letter.nfd().filter(|&c| !is_combining_mark(c)).collect()
        }
        _ => without_points(letter),
    };
    bare.chars()
        .map(|c| {
            PLAIN
                .iter()
                .find(|plain| plain.0 == c)
                .map_or(c.to_string(), |plain| plain.1.into())
        })
        .collect()
}

/// Without the marks that Hebrew, Arabic and Russian add for learners.
pub fn without_points(letter: &str) -> String {
    let is_cyrillic = letter.starts_with(|c| ('\u{400}'..'\u{530}').contains(&c));
    let is_point = |c: char| {
        matches!(c, '\u{591}'..='\u{5C7}' | '\u{64B}'..='\u{652}' | '\u{670}')
            || is_cyrillic && c == '\u{301}'
    };
    letter.chars().filter(|&c| !is_point(c)).collect()
}

pub fn spelt_out(letter: &str) -> Option<&'static str> {
    SPELT_OUT
        .iter()
        .find(|pair| pair.0 == letter)
        .map(|pair| pair.1)
}

/// The same for every letter of a word's key.
pub fn key_without_accents(key: &str) -> String {
    super::letters(key).map(without_accents).collect()
}

/// A word as a grid with no accents has it. Unlike a search, which forgives any mark, this leaves
/// a letter of the alphabet alone: `montañés` is `montañes`, and in German `Bär` is `baer`.
pub fn plain_spelling(word: &str, rules: CaseRules, language: Language) -> String {
    let plain = |letter: &str| {
        let letter: String = rules.lower(letter).nfc().collect();
        if let Some(spelt) = spelt_out(&letter).filter(|_| language == Language::De) {
            return spelt.into();
        }
        if is_a_letter_of_its_own(&letter, rules) {
            letter
        } else {
            without_accents(&letter)
        }
    };
    super::word_letters(word).map(plain).collect()
}

/// Whether a marked Latin letter has its own place in the alphabet. `ñ` has wherever it is used;
/// `ç` has in Turkish, but in French it is a `c`.
fn is_a_letter_of_its_own(letter: &str, rules: CaseRules) -> bool {
    letter == "ñ" || rules == CaseRules::Turkish && TURKISH_LETTERS.contains(&letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_of_the_alphabet_is_no_accent() {
        for (word, language, wanted) in [
            ("MONTAÑÉS", Language::En, "montañes"),
            ("an\u{303}o", Language::Es, "año"),
            ("pingüino", Language::Es, "pinguino"),
            ("Чайка, ёж, їжак", Language::Ru, "чайкаежїжак"),
            ("Größe", Language::De, "groesse"),
            ("Bär", Language::En, "bar"),
            ("garçon, cœur", Language::Fr, "garconcoeur"),
            ("kâğıtçı", Language::En, "kağıtçı"),
        ] {
            assert_eq!(
                plain_spelling(word, CaseRules::of([word]), language),
                wanted
            );
        }
    }

    #[test]
    fn a_mark_goes_unless_it_makes_another_letter() {
        let plain = ["è", "ß", "ǿ", "ώ", "ё", "סֵ", "ם", "بَ", "й", "कि"].map(without_accents);
        assert_eq!(plain, ["e", "ss", "o", "ω", "е", "ס", "מ", "ب", "й", "कि"]);
    }
}
