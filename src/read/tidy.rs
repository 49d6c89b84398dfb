//! Evens out what cannot be seen: odd spaces, invisible marks and trailing blanks.

use super::Line;

pub fn tidy(mut lines: Vec<Line>) -> Vec<Line> {
    for Line { text, .. } in &mut lines {
        if text.contains(|c| replacement(c).is_some()) {
            let mut even = String::with_capacity(text.len());
            for c in text.chars() {
                match replacement(c) {
                    Some(other) => even.push_str(other),
                    None => even.push(c),
                }
            }
            *text = even;
        }
        // Trailing tabs stay: they may be a spreadsheet's empty cells.
        let is_blank = text.trim().is_empty() || is_markup(text.trim());
        text.truncate(if is_blank { 0 } else { text.trim_end_matches(' ').len() });
    }
    lines
}

#[inline]
fn replacement(c: char) -> Option<&'static str> {
    match c {
        ' '..='~' | '\t' => None,
        '\u{3000}' => Some("  "),
        '，' | '、' | '،' => Some(","),
        '；' | '؛' => Some(";"),
        // A form feed ends a page of text from a PDF, and Ctrl-Z ends a DOS file.
        '\x0C' | '\x1A' | '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' => Some(""),
        '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' => Some(""),
        _ if c.is_whitespace() => Some(" "),
        _ if c.is_control() => Some("\u{FFFD}"),
        _ => None,
    }
}

/// A code fence, or Excel's hint about the separator.
fn is_markup(text: &str) -> bool {
    text.starts_with("```") || text.trim_matches('"').starts_with("sep=") && text.len() <= 7
}

#[cfg(test)]
mod tests {
    use super::super::line::after;

    #[test]
    fn invisible_differences_go() {
        let step = |lines: &mut Vec<_>| *lines = super::tidy(std::mem::take(lines));
        let text = "sep=;\n```text\na\u{A0}b\u{200B} \n \t\nc\t\x1b\t";
        assert_eq!(after(step, text), "\n\na b\n\nc\t\u{FFFD}\t");
    }
}
