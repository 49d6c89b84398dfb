//! Splits one line of a list into its entries.

use crate::text;

/// A bullet, a tick box, or a number such as `1.` or `(2)`.
pub fn is_marker(token: &str) -> bool {
    let number = token.trim_start_matches('(').strip_suffix(['.', ')', ':']);
    number.is_some_and(is_number)
        || matches!(token, "-" | "*" | "+" | "•" | "◦" | "·" | "‣" | "▪" | "●" | "○" | "–" | "—")
        || matches!(token, "□" | "☐" | "☑" | "✓" | "✔" | "[" | "]" | "[]" | "[x]" | ">")
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The entries between commas, semicolons, bars, tabs, runs of spaces and markers.
pub fn split(text: &str) -> Vec<String> {
    let mut entries = Vec::new();
    for field in text.split([',', ';', '|', '\t']).flat_map(|field| field.split("  ")) {
        let field = field.trim().trim_matches(['"', '“', '”', '`']);
        let tokens: Vec<&str> = field.split(' ').filter(|token| !token.is_empty()).collect();
        let starts_with_marker = tokens.first().is_some_and(|first| is_marker(first));
        // A dash inside an entry is part of it unless the line is bulleted.
        let separates = |token: &&str| is_marker(token) && (starts_with_marker || token.len() > 1);
        let pieces = tokens.split(separates).map(|piece| bare(&piece.join(" ")).to_owned());
        entries.extend(pieces.filter(|entry| text::has_letter(entry)));
    }
    // `cat, dog, and hen.`
    if let [_, _, .., last] = &mut entries[..]
        && text.contains(", ")
    {
        let bare = last.strip_prefix("and ").unwrap_or(last);
        *last = bare.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(bare).into();
    }
    entries
}

/// An entry without quotes, emphasis, or a marker that has no space after it.
fn bare(entry: &str) -> &str {
    let entry = entry.trim_matches(['*', '_', '•', '☐', '□', '[', ']']).trim_start_matches('-');
    let entry = entry.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(entry);
    match entry.split_once(['.', ')']) {
        Some((number, rest)) if is_number(number) && rest.starts_with(char::is_alphabetic) => rest,
        _ => entry,
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn separators_and_markers_go_and_single_spaces_stay() {
        for text in [
            "ice cream, T-shirt",
            "\"ice cream\";\"T-shirt\";;",
            "ice cream   T-shirt",
            "1. ice cream 2. T-shirt",
            "1)ice cream\t2)T-shirt",
            "- [ ] ice cream  • **T-shirt**",
            "'ice cream' | 'T-shirt'",
        ] {
            assert_eq!(split(text), ["ice cream", "T-shirt"], "{text}");
        }
        assert_eq!(split("3.14, St. Louis"), ["3.14", "St. Louis"]);
    }
}
