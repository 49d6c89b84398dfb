//! The binary `.puz` format: a header, two boards, NUL-ended strings, and named extra sections.

use std::collections::BTreeMap;

use super::{Crossword, CrosswordError, Entry, Square, Started, html, inconsistent, lower};

const MAGIC: &[u8] = b"ACROSS&DOWN\0";
const HEADER: usize = 0x34;
const NO_SOLUTION: u16 = 2;
const LOCKED: u16 = 4;
const CIRCLED: u8 = 0x80;
const SECTIONS: [&[u8]; 5] = [b"GRBS", b"RTBL", b"GEXT", b"RUSR", b"LTIM"];

pub fn is_puz(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, MAGIC).is_some()
}

pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> u16 {
    bytes.into_iter().fold(0, |sum: u16, byte| {
        sum.rotate_right(1).wrapping_add(byte.into())
    })
}

/// The bytes not read yet.
struct Rest<'a> {
    bytes: &'a [u8],
}

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize, part: &'static str) -> Result<&'a [u8], CrosswordError> {
        self.bytes
            .split_off(..count)
            .ok_or(CrosswordError::Cut(part))
    }

    fn string(&mut self, part: &'static str) -> Result<String, CrosswordError> {
        let length = memchr::memchr(0, self.bytes).ok_or(CrosswordError::Cut(part))?;
        let bytes = self.take(length + 1, part)?;
        Ok(decode(&bytes[..length]))
    }

    /// The sections by name. Whatever follows them is junk.
    fn sections(
        &mut self,
        notes: &mut Vec<String>,
    ) -> Result<BTreeMap<&'a [u8], &'a [u8]>, CrosswordError> {
        let mut sections = BTreeMap::new();
        loop {
            let start = &self.bytes[..self.bytes.len().min(4)];
            let is_known = !start.is_empty() && SECTIONS.iter().any(|name| name.starts_with(start));
            let is_whole = self.bytes.len() >= 8
                && self.bytes.get(8 + usize::from(number(self.bytes, 4))) == Some(&0);
            if !(is_known || is_whole && start.iter().all(u8::is_ascii_uppercase)) {
                return Ok(sections);
            }
            let head = self.take(8, "an extra section")?;
            let data = self.take(number(head, 4).into(), "an extra section")?;
            self.take(1, "an extra section")?;
            if checksum(data.iter().copied()) != number(head, 6) {
                notes.push(format!(
                    "the checksum of the {} section is wrong; it may be damaged",
                    decode(start)
                ));
            }
            sections.insert(start, data);
        }
    }
}

/// Version 1 is Windows-1252 in name, but some writers put UTF-8 there, as version 2 has it.
fn decode(bytes: &[u8]) -> String {
    let legacy = |_| {
        encoding_rs::WINDOWS_1252
            .decode_without_bom_handling(bytes)
            .0
            .into()
    };
    str::from_utf8(bytes).map_or_else(legacy, String::from)
}

fn number(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

pub fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Started, CrosswordError> {
    let start = memchr::memmem::find(bytes, MAGIC).and_then(|magic| magic.checked_sub(2));
    let mut rest = Rest {
        bytes: &bytes[start.ok_or(CrosswordError::Cut("its header"))?..],
    };
    let header = rest.take(HEADER, "its header")?;
    if checksum(header[0x2C..].iter().copied()) != number(header, 0x0E) {
        notes.push("the header's checksum is wrong; the file may be damaged".into());
    }
    notes.extend((number(header, 0x30) == 0x0401).then(|| super::DIAGRAMLESS.into()));
    let (cols, rows, state) = (
        usize::from(header[0x2C]),
        usize::from(header[0x2D]),
        number(header, 0x32),
    );
    let solution = rest.take(rows * cols, "the solution")?;
    let fill = rest.take(rows * cols, "the player's board")?;
    let title = html::line(&rest.string("the title")?);
    let author = html::line(&rest.string("the author's name")?);
    rest.string("the copyright")?;
    let clues: Vec<String> = (0..number(header, 0x2E))
        .map(|_| rest.string("the clues"))
        .collect::<Result<_, _>>()?;
    // Some writers end the file without the notes.
    let note = rest.string("the notes").ok();
    let sections = if note.is_some() {
        rest.sections(notes)?
    } else {
        BTreeMap::new()
    };
    let board = |name: &'static str| match sections.get(name.as_bytes()) {
        Some(data) if data.len() != rows * cols => {
            inconsistent(format!("the {name} section is not the size of the board"))
        }
        data => Ok(data.map_or_else(|| vec![0; rows * cols], |data| data.to_vec())),
    };
    let (rebus_keys, marks) = (board("GRBS")?, board("GEXT")?);
    let rebuses = rebus_table(&decode(sections.get(&b"RTBL"[..]).unwrap_or(&&[][..])));
    let square = |index: usize| {
        let answer = match (solution[index], rebus_keys[index].checked_sub(1)) {
            (b'.' | b':', _) => return Ok(None),
            (_, Some(key)) if !rebuses.contains_key(&key) => {
                return inconsistent(format!("rebus {key} is not in the rebus table"));
            }
            (_, Some(key)) => rebuses.get(&key).cloned(),
            (b'?', None) => None,
            (letter, None) => Some(decode(&[letter])),
        };
        let square = Square {
            circled: marks[index] & CIRCLED != 0,
            ..Square::new(answer.as_deref())
        };
        Ok(Some(if state & (NO_SOLUTION | LOCKED) == 0 {
            square
        } else {
            Square {
                answer: None,
                ..square
            }
        }))
    };
    let squares = (0..rows * cols).map(square).collect::<Result<_, _>>()?;
    let lock = (state & LOCKED != 0).then(|| number(header, 0x1E));
    let notes = note.as_deref().and_then(html::paragraphs);
    let mut crossword = Crossword {
        title,
        author,
        notes,
        rows,
        cols,
        squares,
        entries: Vec::new(),
        lock,
    };
    crossword.entries = entries(&crossword, clues)?;
    let mut typed_rebuses = sections
        .get(&b"RUSR"[..])
        .into_iter()
        .flat_map(|data| data.split(|&byte| byte == 0));
    let filled =
        fill.iter().map(
            |&letter| match (typed_rebuses.next().unwrap_or_default(), letter) {
                ([], b'-' | b'.' | b':' | 0) => String::new(),
                ([], letter) => lower(&decode(&[letter])),
                (rebus, _) => lower(&decode(rebus)),
            },
        );
    Ok((crossword, filled.collect()))
}

/// Reads ` 0:OCT;13:DEC;`.
fn rebus_table(table: &str) -> BTreeMap<u8, String> {
    let pairs = table.split(';').filter_map(|pair| pair.split_once(':'));
    pairs
        .filter_map(|(key, letters)| Some((key.trim().parse().ok()?, letters.into())))
        .collect()
}

fn entries(crossword: &Crossword, clues: Vec<String>) -> Result<Vec<Entry>, CrosswordError> {
    let runs = crossword.numbered_runs(|_, _| false);
    if runs.len() != clues.len() {
        return inconsistent(format!(
            "the board has {} words, but the file has {} clues",
            runs.len(),
            clues.len()
        ));
    }
    let entries = runs
        .iter()
        .zip(clues)
        .map(|(run, clue)| run.entry(Some(html::line(&clue).unwrap_or_default())));
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_key(|entry| entry.direction);
    Ok(entries)
}
