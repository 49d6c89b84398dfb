//! Which words a written list must put in quotes, to have them read back as they are.

/// Anything in it that a reader of lists could take for a separator, a marker or a remark.
pub fn needs_quotes(word: &str) -> bool {
    let is_plain = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric() || " -'.!?".contains(c),
        false => !"：–—→•·，、；،«»“”„‘（".contains(c) && !super::is_emoji(c),
    };
    !word.chars().all(is_plain)
        || !word.contains(char::is_alphabetic)
        || word.starts_with(['-', '\''])
        || ["  ", "- ", "--", " found at "]
            .iter()
            .any(|gap| word.contains(gap))
        || has_a_marker(word)
}

/// `3 pigs`, `a. cat`, or `cat 2. dog`.
fn has_a_marker(word: &str) -> bool {
    let is_numbered = |token: &str| {
        token
            .strip_suffix('.')
            .is_some_and(|name| name.chars().all(char::is_numeric))
    };
    let Some((first, _)) = word.split_once([' ', '-', '.']) else {
        return false;
    };
    let is_lettered = word[first.len()..].starts_with('.')
        && (super::is_one_letter(first) || first.chars().all(|c| "ivxIVX".contains(c)));
    first.chars().all(char::is_numeric) || is_lettered || word.split(' ').any(is_numbered)
}
