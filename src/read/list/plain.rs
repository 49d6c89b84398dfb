//! The fast path for a long plain list. Only its head is read as a table. The rest, a bare word to
//! each line, goes into the list whole.

use crate::base::memory::OutOfMemory;
use crate::read::fate::Fate;
use crate::read::sheet::Origin;
use crate::text::WordList;

/// So many lines are enough to hold any title, comment or header.
const HEAD_LINES: usize = 200;

/// The end of a list, whose every line is one word.
#[derive(Debug, Default)]
pub struct PlainTail {
    /// From 1.
    first_line: usize,
    pub words: WordList,
}

impl PlainTail {
    /// The head of `text`, which is all of it unless it has a plain tail.
    pub fn split_off(text: &str) -> Result<(&str, Self), OutOfMemory> {
        let mut tail = Self {
            first_line: HEAD_LINES + 1,
            words: WordList::default(),
        };
        let end_of_head = memchr::memchr_iter(b'\n', text.as_bytes()).nth(HEAD_LINES - 1);
        let (head, rest) = text.split_at(end_of_head.map_or(text.len(), |end| end + 1));
        let rest = rest.trim_end_matches('\n');
        if rest.is_empty() || !is_a_word_to_each_line(rest) {
            return Ok((text, tail));
        }
        tail.words.push_lines(rest)?;
        Ok((head, tail))
    }

    /// Its lines of `--explain`.
    pub fn account(&self) -> impl Iterator<Item = String> {
        let lines = (self.first_line..).map(Origin::Line).zip(self.words.iter());
        lines.map(|(origin, word)| format!("{origin}\t{}\t{word}", Fate::Word))
    }
}

fn is_a_word_to_each_line(text: &str) -> bool {
    let is_a_word = |line: &str| {
        line.starts_with(char::is_alphabetic)
            && line
                .chars()
                .all(|c| c.is_alphanumeric() || "'’-.".contains(c))
            && !line.contains("--")
    };
    is_ascii_letters_on_every_line(text) || text.split('\n').all(is_a_word)
}

/// It has no early exit, so it compiles to vector instructions.
fn is_ascii_letters_on_every_line(text: &str) -> bool {
    let is_plain = |all: bool, byte: u8| all & (byte.is_ascii_alphabetic() | (byte == b'\n'));
    text.bytes().fold(true, is_plain)
        && !text.starts_with('\n')
        && memchr::memmem::find(text.as_bytes(), b"\n\n").is_none()
}
