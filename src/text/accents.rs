//! Many puzzles print Latin and Greek letters without their accents.

use unicode_normalization::UnicodeNormalization;

/// A lower-case letter as such a puzzle prints it. Other scripts keep their marks: `й` is not `и`.
pub fn without_accents(letter: &str) -> String {
    let base = letter.nfd().next().unwrap_or_default();
    match base {
        'ß' => "ss".into(),
        'æ' => "ae".into(),
        'œ' => "oe".into(),
        'ø' => "o".into(),
        'ł' => "l".into(),
        'đ' => "d".into(),
        'ħ' => "h".into(),
        'ı' => "i".into(),
        'a'..='z' | 'α'..='ω' => base.into(),
        _ => letter.into(),
    }
}

/// The same for every letter of a word's key.
pub fn key_without_accents(key: &str) -> String {
    super::letters(key).map(without_accents).collect()
}

#[cfg(test)]
mod tests {
    use super::without_accents;

    #[test]
    fn only_latin_and_greek_lose_their_marks() {
        let plain = ["è", "ß", "ǿ", "ώ", "й", "कि"].map(without_accents);
        assert_eq!(plain, ["e", "ss", "o", "ω", "й", "कि"]);
    }
}
