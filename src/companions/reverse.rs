//! Words backwards, by letters as a reader sees them, so that accents and emoji survive.

use crate::text;

pub fn reversed(word: &str) -> String {
    text::letters(word)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::reversed;

    #[test]
    fn each_letter_keeps_its_bytes() {
        assert_eq!(reversed("Hello"), "olleH");
        assert_eq!(reversed("nin\u{303}o"), "on\u{303}in");
        assert_eq!(reversed("a🇫🇷👩‍👧b"), "b👩‍👧🇫🇷a");
        assert_eq!(reversed(""), "");
    }
}
