//! Puzzles print many letters more plainly than a word list does.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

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
const SPELT_OUT: [(&str, &str); 5] =
    [("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("ø", "oe"), ("å", "aa")];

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
            PLAIN.iter().find(|plain| plain.0 == c).map_or(c.to_string(), |plain| plain.1.into())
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
    SPELT_OUT.iter().find(|pair| pair.0 == letter).map(|pair| pair.1)
}

/// The same for every letter of a word's key.
pub fn key_without_accents(key: &str) -> String {
    super::letters(key).map(without_accents).collect()
}

#[cfg(test)]
mod tests {
    use super::without_accents;

    #[test]
    fn a_mark_goes_unless_it_makes_another_letter() {
        let plain = ["è", "ß", "ǿ", "ώ", "ё", "סֵ", "ם", "بَ", "й", "कि"].map(without_accents);
        assert_eq!(plain, ["e", "ss", "o", "ω", "е", "ס", "מ", "ب", "й", "कि"]);
    }
}
