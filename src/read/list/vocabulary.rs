//! Looks a header up in `vocabulary.txt`.

use unicode_normalization::UnicodeNormalization;

use crate::read::Setting;

const VOCABULARY: &str = include_str!("vocabulary.txt");
/// A longer cell is a clue, not a header.
const MOST_WORDS: usize = 4;

/// What a header says that its column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Word,
    Clue,
    Title,
    Note,
    /// A language, or a side of a card.
    Side,
    Other,
}

/// `Word meaning` is the clues, `Word class` neither, and `French word` one side of two.
const STRONGEST_FIRST: [(Meaning, &str); 6] = [
    (Meaning::Note, "note"),
    (Meaning::Clue, "clue"),
    (Meaning::Title, "title"),
    (Meaning::Other, "other"),
    (Meaning::Side, "side"),
    (Meaning::Word, "word"),
];

pub fn meaning(header: &str) -> Option<Meaning> {
    if header.trim() == "#" {
        return Some(Meaning::Other);
    }
    let parts = parts_of(header);
    if parts.len() > MOST_WORDS {
        return None;
    }
    let whole = parts.concat();
    // `de` and `la` are languages, but not in `pomme de terre`.
    let is_phrase = header.trim().contains(' ');
    let telling = || parts.iter().filter(|part| !is_phrase || part.len() > 2);
    let of_whole = STRONGEST_FIRST
        .iter()
        .find(|(_, section)| lists(section, &whole));
    let of_part = || {
        STRONGEST_FIRST
            .iter()
            .find(|(_, section)| telling().any(|part| lists(section, part)))
    };
    let known = of_whole.or_else(of_part).map(|(meaning, _)| *meaning);
    setting(header).map_or(known, |_| Some(Meaning::Other))
}

/// `Size` or `Hidden message`, but not `Size of dog`.
pub fn setting(header: &str) -> Option<Setting> {
    let whole = parts_of(header).concat();
    Setting::ALL
        .into_iter()
        .find(|setting| lists(setting.name(), &whole))
}

/// The meaning of a header that is one listed word and no more: `Term`, but not `term of office`.
pub fn exact_meaning(header: &str) -> Option<Meaning> {
    meaning(header).filter(|_| parts_of(header).len() <= 1)
}

/// `noun`, `adj.`, `x`
pub fn is_tag(text: &str) -> bool {
    matches!(&parts_of(text)[..], [only] if lists("tag", only))
}

/// `3,4 NE`, `row 3, across`
pub fn is_place(text: &str) -> bool {
    parts_of(text).iter().all(|part| lists("place", part))
}

/// `Sheet1`
pub fn is_unnamed_tab(name: &str) -> bool {
    lists("tab", &parts_of(name).concat())
}

/// `Read me`
pub fn is_tab_of_notes(name: &str) -> bool {
    lists("notes tab", &parts_of(name).concat())
}

fn parts_of(text: &str) -> Vec<String> {
    let text: String = text.nfc().collect();
    let parts = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|part| !part.is_empty());
    parts.take(MOST_WORDS + 3).map(str::to_lowercase).collect()
}

fn lists(section: &str, word: &str) -> bool {
    // Most cells are in no section, and this is far quicker than finding one.
    if !VOCABULARY.contains(word) {
        return false;
    }
    let Some((_, rest)) = VOCABULARY.split_once(&format!("[{section}]")) else {
        return false;
    };
    let mut entries = rest.lines().skip(1).take_while(|line| !line.is_empty());
    entries.any(|line| line.contains(word) && line.split(' ').any(|entry| entry == word))
}

#[cfg(test)]
mod tests {
    use super::Meaning::*;
    use super::*;

    #[test]
    fn a_header_is_known_whole_or_by_its_strongest_word() {
        let headers = [
            "Word 2",
            "french_word",
            "Word class",
            "Fun fact",
            "ES",
            "pomme de terre",
        ];
        let wanted = [
            Some(Word),
            Some(Side),
            Some(Other),
            Some(Note),
            Some(Side),
            None,
        ];
        assert_eq!(headers.map(meaning), wanted);
    }
}
