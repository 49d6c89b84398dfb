//! Text on its way to a person: made harmless, and quoted for a message.

use std::borrow::Cow;

use super::letters;

/// `text` with `�` for each character that could steer a terminal or is illegal in XML. The
/// direction marks are common in honest Hebrew and Arabic, so they just go.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let harmless = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    Cow::Owned(
        text.chars()
            .filter(|&c| !is_direction_mark(c))
            .map(harmless)
            .collect(),
    )
}

fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}')
}

pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || is_direction_mark(c)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}\u{202e}"), "a�[2J b��");
        assert_eq!(printable("\u{200F}של\u{200E}ום\u{61C}"), "שלום");
    }

    #[test]
    fn a_long_text_is_cut_for_a_message() {
        assert_eq!(excerpt(&"ñ".repeat(50)), format!("\"{}…\"", "ñ".repeat(40)));
    }
}
