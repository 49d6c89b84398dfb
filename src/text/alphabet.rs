//! Gives each letter of a puzzle a small number, so that the search compares numbers, not text.
//! An ASCII letter's code is its own lower-case byte. Other letters count up from 128.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{CaseRules, is_punctuation, letter_count, regular, written_letters};

pub type Code = u16;

/// A full stop takes no cell in a word, so no word can cross this code.
pub const HOLE: Code = b'.' as Code;
/// A word's letter that is nowhere in the grid.
pub const UNKNOWN: Code = Code::MAX;

/// Every alphabet starts with these. They are borrowed, since the reader tries out many grids.
static ASCII: [u8; 128] = {
    let (mut bytes, mut byte) = ([0; 128], 0);
    while byte < 128 {
        bytes[byte as usize] = byte;
        byte += 1;
    }
    bytes
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle can hold at most {} different letters beyond ASCII", UNKNOWN - 128)]
pub struct TooManyLetters;

#[derive(Clone, Debug)]
pub struct Alphabet {
    rules: CaseRules,
    /// Lower-case letters, by code.
    letters: Vec<Cow<'static, str>>,
    codes: FxHashMap<String, Code>,
    /// Whether a code stands for two letters, as for the Dutch `ij`.
    pub has_pairs: bool,
}

impl Alphabet {
    /// Whether it has letters of Hebrew, Arabic or a script like them.
    pub fn is_right_to_left(&self) -> bool {
        self.letters().any(super::is_right_to_left)
    }

    pub fn new(rules: CaseRules) -> Self {
        let ascii = |byte| String::from_utf8_lossy(std::slice::from_ref(byte));
        let letters = ASCII.iter().map(ascii).collect();
        Self {
            rules,
            letters,
            codes: FxHashMap::default(),
            has_pairs: false,
        }
    }

    pub fn rules(&self) -> CaseRules {
        self.rules
    }

    /// Every lower-case letter, in the order of the codes.
    pub fn letters(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.letters.iter().map(Cow::as_ref)
    }

    pub fn letter(&self, code: Code) -> &str {
        self.letters.get(usize::from(code)).map_or("?", Cow::as_ref)
    }

    /// The code of `letter` in any case, which is added if it is new.
    pub fn add(&mut self, letter: &str) -> Result<Code, TooManyLetters> {
        if let Some(&code) = self.codes.get(letter) {
            return Ok(code);
        }
        let mut code = self.code(letter);
        if code == UNKNOWN {
            let next = Code::try_from(self.letters.len()).ok();
            code = next.filter(|&next| next != UNKNOWN).ok_or(TooManyLetters)?;
            self.letters.push(self.rules.lower(letter).into());
        }
        self.codes.insert(letter.into(), code);
        self.codes.insert(self.rules.key_of_letter(letter), code);
        self.has_pairs |= letter_count(self.letter(code)) > 1;
        Ok(code)
    }

    /// The code of `letter` in any case, or [`UNKNOWN`].
    pub fn code(&self, letter: &str) -> Code {
        let lower = self.rules.key_of_letter(letter);
        match lower.as_bytes() {
            &[byte] => byte.into(),
            _ => self.codes.get(&lower).copied().unwrap_or(UNKNOWN),
        }
    }

    /// Whether a symbol, or a letter beyond ASCII, has been added.
    pub fn has(&self, letter: &str) -> bool {
        self.codes.contains_key(letter)
    }

    /// Appends the code of each letter of `word` that takes a cell.
    pub fn encode_into(&self, word: &str, codes: &mut Vec<Code>) {
        if self.rules.is_plain(word) {
            codes.extend(
                word.bytes()
                    .map(|byte| Code::from(byte.to_ascii_lowercase())),
            );
        } else {
            let takes_a_cell = |letter: &&str| !is_punctuation(letter) || self.has(letter);
            codes.extend(
                written_letters(&regular(word))
                    .filter(takes_a_cell)
                    .map(|letter| self.code(letter)),
            );
        }
    }

    /// Each way to spell `word` in cells of one letter or two, up to a number that no word needs.
    pub fn encodings(&self, word: &str) -> Vec<Vec<Code>> {
        const MOST: usize = 64;
        let key = self.rules.key(word);
        let letters: Vec<&str> = super::letters(&key)
            .filter(|letter| !is_punctuation(letter) || self.has(letter))
            .take(1000)
            .collect();
        // The ways to spell all but the last letter so far, and all of them.
        let (mut shorter, mut ways): (Vec<Vec<Code>>, _) = (Vec::new(), vec![Vec::new()]);
        for (index, letter) in letters.iter().enumerate() {
            let then = |ways: &[Vec<Code>], code: Code| {
                ways.iter()
                    .filter(|_| code != UNKNOWN)
                    .map(|way| [way, &[code][..]].concat())
                    .collect::<Vec<_>>()
            };
            let pair = self.code(&letters[index.saturating_sub(1)..=index].concat());
            let longer = then(&shorter, pair)
                .into_iter()
                .chain(then(&ways, self.code(letter)))
                .take(MOST)
                .collect();
            shorter = std::mem::replace(&mut ways, longer);
        }
        ways.retain(|_| letters.len() < 1000);
        ways
    }

    pub fn encode(&self, word: &str) -> Vec<Code> {
        let mut codes = Vec::new();
        self.encode_into(word, &mut codes);
        codes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_letter_has_one_code() {
        let mut alphabet = Alphabet::new(CaseRules::Standard);
        let codes = ["A", "Ñ", "n\u{303}", "ñ", "Ж", "Ñ"].map(|l| alphabet.add(l).unwrap());
        assert_eq!(codes, [97, 128, 128, 128, 129, 128]);
        assert_eq!(alphabet.encode("a-ñ ю"), [97, 128, UNKNOWN]);
        assert_eq!(alphabet.letter(129), "ж");
    }

    #[test]
    fn running_out_of_codes_is_an_error() {
        let mut alphabet = Alphabet::new(CaseRules::Standard);
        let added = ('\u{30000}'..).take_while(|c| alphabet.add(&c.to_string()).is_ok());
        assert_eq!(added.count(), 65_407);
    }
}
