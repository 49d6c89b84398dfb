//! Splits one line of a list into its entries.

use crate::text;

const SEPARATORS: [char; 6] = [',', ';', '|', '\t', '•', '·'];

/// A bullet, a tick box, or a number such as `1.` or `(2)`.
pub fn is_marker(token: &str) -> bool {
    let number = token.trim_start_matches('(').strip_suffix(['.', ')', ':']);
    number.is_some_and(is_number)
        || matches!(
            token,
            "-" | "*" | "+" | "•" | "◦" | "·" | "‣" | "▪" | "●" | "○" | "–" | "—" | "#"
        )
        || matches!(token, "□" | "☐" | "☑" | "✓" | "✔" | "[" | "]" | "[]" | "[x]" | ">")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a list must put `word` in quotes to have it read back as it is.
pub fn needs_quotes(word: &str) -> bool {
    let is_plain = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || " -'.!?".contains(c);
    !word.chars().all(is_plain)
        || split(word) != [word]
        || word.contains(" - ")
        || !word.contains(char::is_alphabetic)
}

/// The text inside the quotes that `text` starts with, and what follows them.
pub fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut inside, mut rest) = (String::new(), text.trim_start_matches(' ').strip_prefix('"')?);
    loop {
        let (piece, after) = rest.split_once('"')?;
        inside.push_str(piece);
        let Some(after) = after.strip_prefix('"') else {
            // Our CSV puts an apostrophe before what a spreadsheet would take for a formula.
            let bare =
                inside.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
            return Some((bare.unwrap_or(&inside).into(), after));
        };
        inside.push('"');
        rest = after;
    }
}

/// The entries between separators, runs of spaces and markers. Quotes keep one together.
pub fn split(line: &str) -> Vec<String> {
    let (mut entries, mut rest) = (Vec::new(), line);
    while !rest.is_empty() {
        if let Some((entry, after)) = quoted(rest) {
            entries.push(entry);
            rest = after;
            continue;
        }
        let (field, after) = rest.split_once(SEPARATORS).unwrap_or((rest, ""));
        // One dash may be part of a phrase.
        let dash = if field.matches(" - ").nth(1).is_some() { " - " } else { "  " };
        for field in field
            .split("  ")
            .flat_map(|field| field.split(" / "))
            .flat_map(|field| field.split(dash))
        {
            let tokens: Vec<&str> = field.split(' ').filter(|token| !token.is_empty()).collect();
            // A dash inside an entry is part of it unless the line is bulleted.
            let is_bulleted = tokens.first().is_some_and(|first| is_marker(first));
            let pieces = tokens.split(|token| is_marker(token) && (is_bulleted || token.len() > 1));
            entries.extend(pieces.map(|piece| bare(&piece.join(" ")).to_owned()));
        }
        rest = after;
    }
    entries.retain(|entry| text::has_letter(entry));
    // `cat, dog, and hen.`
    if let [_, _, .., last] = &mut entries[..]
        && line.contains(", ")
    {
        let bare = last.strip_prefix("and ").unwrap_or(last);
        *last = bare.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(bare).into();
    }
    entries
}

/// An entry without quotes, emphasis, or a marker that has no space after it.
fn bare(entry: &str) -> &str {
    let entry = entry
        .trim_matches(['*', '_', '~', '`', '"', '“', '”', '☐', '□', '[', ']'])
        .trim_start_matches('-');
    let entry = entry.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(entry);
    match entry.split_once(['.', ')']) {
        Some((number, rest)) if is_number(number) && rest.starts_with(char::is_alphabetic) => rest,
        _ => entry.trim(),
    }
}

/// `line` with a gap for each emoji that decorates its words.
pub fn without_emoji(line: &str) -> String {
    if line.is_ascii() || !line.contains(char::is_alphabetic) {
        return line.into();
    }
    text::letters(line)
        .map(|letter| if letter.starts_with(text::is_emoji) { "  " } else { letter })
        .collect()
}

/// `line` without remarks in brackets, such as `(across)`. `(2)` at its start is a marker.
pub fn without_remarks(line: &str) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some((before, after)) = rest.split_once(" (")
        && let Some((_, after)) = after.split_once(')')
    {
        kept.push_str(before);
        rest = after;
    }
    kept + rest
}

/// What stands before and after the mark in `dog: perro`, `dog = perro` or `dog - perro`.
pub fn halves(line: &str) -> Option<(&str, &str)> {
    let start = quoted(line).map_or(0, |(_, after)| line.len() - after.len());
    let marks = [": ", ":** ", "：", " = ", " - ", " – ", " — "].into_iter();
    let marks = marks
        .flat_map(|mark| line[start..].match_indices(mark).take(2))
        .map(|(at, mark)| (start + at, mark));
    let is_after_word = |&(at, _): &(usize, &str)| {
        line[..at].contains(|c: char| text::is_letter(c) && !c.is_ascii_digit()) || start > 0
    };
    let (at, mark) = marks.filter(is_after_word).min()?;
    let (head, tail) = (&line[..at], line[at + mark.len()..].trim());
    // `cat - dog - hen` is a list.
    (split(head).len() == 1 && (!tail.contains(mark) || mark == ": ")).then_some((head, tail))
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
            "ice cream / T-shirt",
            "1. ice cream 2. T-shirt",
            "1)ice cream\t2)T-shirt",
            "- [ ] ice cream  • **T-shirt**",
            "'ice cream' | 'T-shirt'",
        ] {
            assert_eq!(split(text), ["ice cream", "T-shirt"], "{text}");
        }
        assert_eq!(split("sea lion - emu - yak"), ["sea lion", "emu", "yak"]);
        assert_eq!(split("3.14, \"Paris, \"\"Texas\"\"\""), ["3.14", "Paris, \"Texas\""]);
    }
}
