//! Fitting text to a terminal, where a letter may be two columns wide.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::letters;

/// The terminal rows and columns that may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub height: usize,
    pub width: usize,
}

/// The terminal columns that `text` takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// `text` and the spaces that make it `columns` wide.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// As much of `text` as fits in `columns`, ending in `…` if that is not all.
pub fn clipped(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.into();
    }
    let mut used = 0;
    let fits = |letter: &&str| {
        used += width(letter);
        used < columns
    };
    letters(text).take_while(fits).chain(["…"]).collect()
}

/// `text` as lines of at most `columns`, broken at spaces where it has them.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// The same, but a word that is too long for a line, such as a path, stays whole.
pub fn wrap_between_words(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// A line `width` long with each number at its offset. One that has no room is left out.
pub fn ruler(offsets_and_numbers: impl Iterator<Item = (usize, usize)>, width: usize) -> String {
    let mut ruler = String::new();
    for (offset, number) in offsets_and_numbers {
        let number = number.to_string();
        if ruler.len() < offset && offset + number.len() <= width {
            ruler.extend(std::iter::repeat_n(' ', offset - ruler.len()));
            ruler.push_str(&number);
        }
    }
    pad(&ruler, width)
}

/// At most `length` of `all` rows or columns, with `centre` as near their middle as may be.
pub fn span_round(centre: usize, length: usize, all: usize) -> Range<usize> {
    let length = length.clamp(1, all);
    let start = centre.saturating_sub(length / 2).min(all - length);
    start..start + length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_prefers_spaces_and_counts_wide_letters() {
        assert_eq!(wrap("a star shaped mark", 8), ["a star", "shaped", "mark"]);
        assert_eq!(wrap("汉字汉字汉", 4), ["汉字", "汉字", "汉"]);
        assert_eq!(wrap("", 4), [""]);
    }
}
