//! Text on its way to a person: made harmless, measured, padded and wrapped.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::letters;

/// `text` with `�` for each character that could steer a terminal or is illegal in XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let harmless = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    Cow::Owned(text.chars().map(harmless).collect())
}

fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The start of `text`, in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    let start: String = letters(text).take(40).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", printable(&start))
}

/// `1 row`, `2 rows`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
    let mut lines = Vec::new();
    let (mut line, mut used) = (String::new(), 0);
    for word in text.split_whitespace() {
        let mut needed = 1 + width(word);
        for piece in std::iter::once(" ").chain(letters(word)) {
            needed = needed.max(width(piece));
            if used > 0 && used + needed > columns {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            if used > 0 || piece != " " {
                line.push_str(piece);
                used += width(piece);
            }
            needed = 0;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}\u{202e}"), "a�[2J b��");
    }

    #[test]
    fn a_long_text_is_cut_for_a_message() {
        assert_eq!(excerpt(&"ñ".repeat(50)), format!("\"{}…\"", "ñ".repeat(40)));
    }

    #[test]
    fn wrapping_prefers_spaces_and_counts_wide_letters() {
        assert_eq!(wrap("a star shaped mark", 8), ["a star", "shaped", "mark"]);
        assert_eq!(wrap("汉字汉字汉", 4), ["汉字", "汉字", "汉"]);
        assert_eq!(wrap("", 4), [""]);
    }
}
