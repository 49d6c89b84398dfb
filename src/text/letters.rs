//! A letter is what a reader sees as one character: a grapheme cluster.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// The letters of `text`, spaces and punctuation included.
#[inline]
pub fn letters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut chars = text.chars();
        let first = chars.next()?;
        let length = if stands_alone(first) && chars.next().is_none_or(stands_alone) {
            first.len_utf8()
        } else {
            // Unicode's rules leave some Burmese and Tai vowel signs and tone marks on their own.
            let mut clusters = text.graphemes(true);
            let first = clusters.next()?.len();
            first
                + clusters
                    .take_while(|next| next.starts_with(is_combining_mark))
                    .map(str::len)
                    .sum::<usize>()
        };
        let (letter, rest) = text.split_at(length);
        text = rest;
        Some(letter)
    })
}

/// Two of these never join into one letter, so huge grids can skip the segmentation rules.
#[inline]
pub fn stands_alone(c: char) -> bool {
    matches!(c, ' '..='\u{2FF}' | '\u{370}'..='\u{482}' | '\u{4E00}'..='\u{9FFF}')
}

/// Whether no character of `text` can join another. It looks only at first bytes, and has no early
/// exit, so it compiles to vector instructions.
#[inline]
pub fn is_one_character_a_letter(text: &str) -> bool {
    let is_simple =
        |byte: u8| (byte < 0xCC) | (byte.wrapping_sub(0xCE) < 4) | (byte.wrapping_sub(0xE4) < 6);
    text.bytes().fold(true, |all, byte| all & is_simple(byte))
}

#[inline]
pub fn letter_count(text: &str) -> usize {
    match () {
        () if text.is_ascii() => text.len(),
        () if is_one_character_a_letter(text) => text.chars().count(),
        () => letters(text).count(),
    }
}

/// The letters of a word that take a cell: `T-shirt` and `¿qué tal?` have six.
pub fn word_letters(word: &str) -> impl Iterator<Item = &str> {
    written_letters(word).filter(|letter| !is_punctuation(letter))
}

/// The same with its punctuation, which takes a cell only in a grid that has some.
pub fn written_letters(word: &str) -> impl Iterator<Item = &str> {
    word.split(never_takes_a_cell).flat_map(letters)
}

fn never_takes_a_cell(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '-' | '\'' | '.' | '‐'..='—' | '‘' | '’' | '\u{AD}' | '\u{200B}' | '\u{200C}'
        )
}

pub fn is_punctuation(letter: &str) -> bool {
    let is_mark =
        |c: char| "!\"(),/:;?[]_{}¡«·»¿‚“”„…‹›、。「」・！（），：；？،؛؟־׳״।".contains(c);
    letter
        .chars()
        .all(|c| !c.is_ascii_alphanumeric() && is_mark(c))
}

#[inline]
pub fn is_one_letter(text: &str) -> bool {
    text.len() == 1
        || letters(text)
            .next()
            .is_some_and(|letter| letter.len() == text.len())
}

/// Whether `text` is fit for one cell of a grid: one letter, or a pair such as `IJ`.
pub fn is_cell(text: &str) -> bool {
    is_one_letter(text)
        || letter_count(text) == 2
            && letters(text).all(|letter| letter.starts_with(char::is_alphabetic))
}

/// Whether the first letter of `text`, or most of them, are Hebrew, Arabic or of a script like
/// them.
pub fn is_right_to_left(text: &str) -> bool {
    let runs_left = |c: &char| matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFF}');
    let letters = || text.chars().filter(|c| c.is_alphabetic());
    letters().next().is_some_and(|first| runs_left(&first))
        || letters().filter(runs_left).count() * 2 > letters().count()
}

/// Whether `text` holds anything but spaces and punctuation.
#[inline]
pub fn has_letter(text: &str) -> bool {
    text.chars().any(is_letter)
}

/// Letters and digits of any script, and emoji.
#[inline]
pub fn is_letter(c: char) -> bool {
    // The commonest scripts skip the slow look-up in the Unicode tables.
    matches!(c, 'Α'..='Ρ' | 'Σ'..='ω' | '\u{400}'..='\u{481}' | '\u{4E00}'..='\u{9FFF}')
        || c.is_alphanumeric()
        || is_emoji(c)
}

#[inline]
pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2300}'..='\u{23FF}' | '\u{2600}'..='\u{27BF}')
        || matches!(c, '\u{2B00}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_flags_stay_with_their_letter() {
        let split: Vec<_> = letters("an\u{303}🇫🇷कि汉").collect();
        assert_eq!(split, ["a", "n\u{303}", "🇫🇷", "कि", "汉"]);
    }

    #[test]
    fn the_shortcut_agrees_with_the_segmentation_rules() {
        for c in ('\0'..='\u{9FFF}').filter(|&c| stands_alone(c)) {
            assert_eq!(format!("a{c}{c}a").graphemes(true).count(), 4, "{c:?}");
        }
    }

    #[test]
    fn a_burmese_syllable_is_one_letter_and_a_non_joiner_is_none() {
        assert_eq!(letters("ကားမီး").collect::<Vec<_>>(), ["ကား", "မီး"]);
        assert_eq!(word_letters("ب\u{200C}ه").collect::<Vec<_>>(), ["ب", "ه"]);
    }

    #[test]
    fn joiners_take_no_cell() {
        assert_eq!(
            word_letters("St. John’s T-shirt").collect::<String>(),
            "StJohnsTshirt"
        );
    }

    #[test]
    fn punctuation_is_no_letter() {
        assert!(!has_letter("-- ?! … ─"));
        assert!(["7", "🐈", "ж"].into_iter().all(has_letter));
    }
}
