//! Mends the look-alikes that a phone's scanner puts into a Latin grid.

use crate::puzzle::{GridError, WordSearch};
use crate::read::evidence::Evidence;
use crate::text;

/// Cyrillic and Greek letters whose capitals are Latin ones.
const LOOK_ALIKES: [(&str, &str); 2] = [
    ("авекмнорстухіјѕ", "abekmhopctyxijs"),
    ("αβεζηικμνορτυχ", "abezhikmnoptyx"),
];

fn latin(letter: &str) -> Option<&'static str> {
    let twin = |(other, latin): (&str, &'static str)| {
        latin
            .get(other.chars().position(|c| letter.chars().eq([c]))?..)?
            .get(..1)
    };
    LOOK_ALIKES.into_iter().find_map(twin)
}

/// Whether it has Cyrillic or Greek letters, and each of them looks like a Latin one.
pub fn has_only_look_alikes(grid: &WordSearch) -> bool {
    let is_foreign = |letter: &&str| letter.starts_with(|c| ('\u{370}'..'\u{530}').contains(&c));
    let mut foreign = grid.alphabet.letters().filter(is_foreign).peekable();
    foreign.peek().is_some() && foreign.all(|letter| latin(letter).is_some())
}

/// `grid` with its few look-alikes read as Latin, unless a word in `lines` is spelt with them.
pub fn in_one_script<'a>(
    grid: WordSearch,
    lines: impl Iterator<Item = &'a str> + Clone,
    notes: &mut Vec<String>,
) -> Result<WordSearch, GridError> {
    if !has_only_look_alikes(&grid) {
        return Ok(grid);
    }
    let is_listed = Evidence::weigh(Some(&grid), |evidence| {
        let has_twin =
            |word: &&str| text::letters(word).any(|letter| latin(&letter.to_lowercase()).is_some());
        let words = lines
            .clone()
            .flat_map(|line| line.split([' ', ',']))
            .filter(has_twin);
        words.filter(|word| evidence.holds(word)).count() > 0
    });
    let mut odd = grid
        .positions()
        .filter(|&at| grid.letter(at).and_then(latin).is_some());
    let (Some(first), count) = (odd.next(), odd.count() + 1) else {
        return Ok(grid);
    };
    if is_listed || count * 4 > grid.area() {
        return Ok(grid);
    }
    notes.push(format!(
        "read {} as Latin, the first at {first}",
        text::plural(count, "Cyrillic or Greek look-alike")
    ));
    grid.respelled(|letter| latin(letter).unwrap_or(letter).into())
}
