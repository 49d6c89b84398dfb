//! Case, one letter at a time: the standard mapping, but for sigma, `ß` and Turkish `i`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{letter_count, written_letters};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CaseRules {
    #[default]
    Standard,
    /// `I` goes with `ı`, and `İ` with `i`.
    Turkish,
}

/// `text` with its ligatures and its full-width, half-width and mathematical forms as ordinary
/// letters.
pub fn regular(text: &str) -> Cow<'_, str> {
    ordinary(text, |c| {
        is_typographic(c) || matches!(c, 'Ĳ' | 'ĳ' | 'Ǆ'..='ǌ')
    })
}

/// The same, but for `ĳ` and `ǉ`, which Dutch and Croatian puzzles put in one cell.
pub fn without_typography(text: &str) -> Cow<'_, str> {
    ordinary(text, is_typographic)
}

fn is_typographic(c: char) -> bool {
    matches!(c, '\u{FB00}'..='\u{FDCF}' | '\u{FE70}'..='\u{FFEF}' | '\u{1D400}'..='\u{1D7FF}')
}

fn ordinary(text: &str, is_variant: fn(char) -> bool) -> Cow<'_, str> {
    let letters = |c: char| {
        if is_variant(c) {
            c.nfkc().collect()
        } else {
            c.to_string()
        }
    };
    if text.contains(is_variant) {
        text.chars().map(letters).collect::<String>().into()
    } else {
        text.into()
    }
}

impl CaseRules {
    /// Turkish if any of the texts holds `ı` or `İ`.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let turkish = |text: &str| {
            !text.is_ascii()
                && ["ı", "İ", "I\u{307}"]
                    .iter()
                    .any(|mark| text.contains(mark))
        };
        if texts.into_iter().any(turkish) {
            Self::Turkish
        } else {
            Self::Standard
        }
    }

    /// The one form that all cases and normal forms of `letter` share.
    pub fn lower(self, letter: &str) -> String {
        match letter {
            "I" if self == Self::Turkish => "ı".into(),
            "İ" | "I\u{307}" | "i\u{307}" => "i".into(),
            _ if letter.is_ascii() => letter.to_ascii_lowercase(),
            _ => regular(letter.trim_end_matches(['\u{200C}', '\u{200D}']))
                .to_lowercase()
                .replace('ς', "σ")
                .nfc()
                .collect(),
        }
    }

    /// The capital of a lower-case letter, if it has one that fits a cell.
    pub fn capital(self, letter: &str) -> Option<String> {
        let capital: String = match letter {
            "i" if self == Self::Turkish => "İ".into(),
            "ß" => "ẞ".into(),
            _ => letter.to_uppercase().nfc().collect(),
        };
        (capital != letter && letter_count(&capital) <= letter_count(letter)).then_some(capital)
    }

    /// A word as the grid would hold it. Two words with one key are the same word.
    pub fn key(self, word: &str) -> String {
        if self.is_plain(word) {
            return word.to_ascii_lowercase();
        }
        written_letters(&regular(word))
            .map(|letter| self.key_of_letter(letter))
            .collect()
    }

    /// An emoji is the same with or without its variation selector.
    pub fn key_of_letter(self, letter: &str) -> String {
        self.lower(letter).replace(['\u{FE0E}', '\u{FE0F}'], "")
    }

    /// Whether ASCII lower-casing is all that `text` needs.
    pub fn is_plain(self, text: &str) -> bool {
        self == Self::Standard
            && text
                .bytes()
                .fold(true, |all, b| all & b.is_ascii_alphanumeric())
    }
}

#[cfg(test)]
mod tests {
    use super::CaseRules::{self, Standard, Turkish};

    #[test]
    fn case_and_normal_form_do_not_matter() {
        assert_eq!(Standard.key("NIN\u{303}O"), "niño");
        assert_eq!(Standard.key("ΟΔΟΣ"), Standard.key("οδος"));
        assert_eq!(Standard.key("𝗖𝗮𝘁"), "cat");
        assert_eq!(Standard.key("ﬁＳh❤\u{FE0F}"), "fish❤");
        assert_eq!(Standard.key("FUẞ"), "fuß");
    }

    #[test]
    fn turkish_has_two_letters_i() {
        assert_eq!(CaseRules::of(["abc", "I\u{307}"]), Turkish);
        assert_eq!(Turkish.key("KIZ İKİ"), "kıziki");
        assert_eq!(Turkish.capital("i").as_deref(), Some("İ"));
        assert_eq!(Turkish.capital("ı").as_deref(), Some("I"));
    }

    #[test]
    fn a_capital_is_one_letter_or_none() {
        assert_eq!(Standard.capital("ß").as_deref(), Some("ẞ"));
        assert_eq!(
            ["汉", "7", "ﬁ"].map(|letter| Standard.capital(letter)),
            [None, None, None]
        );
    }
}
