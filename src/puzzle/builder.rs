//! Turns rows of letters into a [`WordSearch`], and refuses what no cell can hold.

use super::WordSearch;
use crate::base::memory::{self, OutOfMemory, resize};
use crate::text::{self, Alphabet, CaseRules, Code, HOLE, TooManyLetters};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error("a cell holds a control character, or bytes that are not text")]
    Unprintable,
    #[error("the grid has no letters")]
    NoLetters,
    #[error(transparent)]
    TooManyLetters(#[from] TooManyLetters),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// How near a line's bytes are to being its cells' codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// Only `a` to `z`.
    Own,
    /// The same once it is in lower case.
    Capitals,
    Other,
}

impl Coding {
    /// It has no early exit, so it compiles to vector instructions.
    #[inline]
    pub fn of(line: &str) -> Self {
        let (highest, common_bits) = line.bytes().fold((0, u8::MAX), |(highest, common), byte| {
            ((byte | 0x20).wrapping_sub(b'a').max(highest), common & byte)
        });
        match (highest < 26 && !line.is_empty(), common_bits & 0x20) {
            (false, _) => Self::Other,
            (true, 0) => Self::Capitals,
            (true, _) => Self::Own,
        }
    }
}

/// Codes each row as it is handed in, and makes the grid of those rows.
pub struct GridBuilder {
    alphabet: Alphabet,
    /// Codes by character as written, 0 if not met yet: a huge grid folds each letter only once.
    known: Vec<Code>,
    high_bytes: Vec<Vec<u8>>,
    rows: usize,
}

impl GridBuilder {
    pub fn new(rules: CaseRules) -> Self {
        Self {
            alphabet: Alphabet::new(rules),
            known: Vec::new(),
            high_bytes: Vec::new(),
            rows: 0,
        }
    }

    /// The next row. Each cell is one letter in any case; an empty cell or a filler is a hole.
    pub fn row<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, GridError> {
        let (mut low, mut high) = (Vec::new(), Vec::new());
        for cell in cells {
            let [high_byte, low_byte] = self.code(cell)?.to_be_bytes();
            if high_byte != 0 {
                resize(&mut high, low.len(), 0)?;
                memory::push(&mut high, high_byte)?;
            }
            memory::push(&mut low, low_byte)?;
        }
        if !high.is_empty() {
            resize(&mut self.high_bytes, self.rows, Vec::new())?;
            memory::push(&mut self.high_bytes, high)?;
        }
        self.rows += 1;
        low.shrink_to_fit();
        Ok(low)
    }

    /// The same for letters with nothing between them. English is lower-cased where it lies.
    /// `Coding::Other` is right for any letters; a known coding saves passes over them.
    #[inline]
    pub fn packed_row(
        &mut self,
        mut letters: String,
        coding: Coding,
    ) -> Result<Vec<u8>, GridError> {
        let is_own_code = |byte: u8| byte.is_ascii_alphanumeric() | (byte == HOLE as u8);
        let is_standard = self.alphabet.rules() == CaseRules::Standard;
        let is_english = || {
            coding == Coding::Capitals
                || letters
                    .bytes()
                    .fold(true, |all, byte| all & is_own_code(byte))
        };
        let codes = if coding == Coding::Own {
            letters.into_bytes()
        } else if is_standard && is_english() {
            letters.make_ascii_lowercase();
            letters.into_bytes()
        } else {
            let mut codes = Vec::new();
            resize(&mut codes, letters.chars().count(), 0)?;
            for (code, c) in codes.iter_mut().zip(letters.chars()) {
                *code = self
                    .known
                    .get(c as usize)
                    .map_or(0, |&code| u8::try_from(code).unwrap_or(0));
            }
            if codes.contains(&0) {
                return self.row(text::letters(&letters));
            }
            codes
        };
        self.rows += 1;
        Ok(codes)
    }

    #[inline]
    fn code(&mut self, cell: &str) -> Result<Code, GridError> {
        let only = cell
            .chars()
            .next()
            .filter(|&c| c.len_utf8() == cell.len() && text::stands_alone(c));
        if let Some(&code @ 1..) = only.and_then(|c| self.known.get(c as usize)) {
            return Ok(code);
        }
        if cell.contains(|c| c == char::REPLACEMENT_CHARACTER || text::is_unprintable(c)) {
            return Err(GridError::Unprintable);
        }
        let code = if Self::is_hole(cell) {
            HOLE
        } else {
            self.alphabet.add(cell)?
        };
        if let Some(c) = only {
            self.known.resize(self.known.len().max(c as usize + 1), 0);
            self.known[c as usize] = code;
        }
        Ok(code)
    }

    /// Whether a cell's text stands for no letter.
    #[inline]
    pub fn is_hole(cell: &str) -> bool {
        matches!(
            cell,
            "" | " " | "." | "-" | "*" | "+" | "_" | "#" | "·" | "•" | "█" | "■"
        )
    }

    /// The grid, with short rows padded by holes.
    pub fn finish(self, mut cells: Vec<Vec<u8>>) -> Result<WordSearch, GridError> {
        let Self {
            alphabet,
            mut high_bytes,
            ..
        } = self;
        let widths = cells.iter().map(Vec::len);
        let (least, cols) = widths.fold((usize::MAX, 0), |(least, most), own| {
            (own.min(least), own.max(most))
        });
        let rows = cells.len();
        if !high_bytes.is_empty() {
            resize(&mut high_bytes, rows, Vec::new())?;
        } else if cells.iter().flatten().all(|&code| code == HOLE as u8) {
            return Err(GridError::NoLetters);
        }
        if least < cols {
            cells
                .iter_mut()
                .try_for_each(|row| resize(row, cols, HOLE as u8))?;
        }
        high_bytes
            .iter_mut()
            .try_for_each(|row| resize(row, cols, 0))?;
        Ok(WordSearch {
            rows,
            cols,
            cells,
            high_bytes,
            alphabet,
            doubtful: None,
            rule: Default::default(),
        })
    }

    pub fn grid<'a>(
        mut self,
        rows: impl Iterator<Item = impl Iterator<Item = &'a str>>,
    ) -> Result<WordSearch, GridError> {
        let cells = rows.map(|row| self.row(row)).collect::<Result<_, _>>()?;
        self.finish(cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_is_stored_as_its_own_lower_case_bytes() {
        assert_eq!(WordSearch::of("Ab #d e").cells, [b"ab", b".d", b"e."]);
    }

    #[test]
    fn six_hundred_letters_stay_apart() {
        let letters: Vec<char> = ('\u{4E00}'..).take(600).collect();
        let rows: Vec<String> = letters.chunks(30).map(String::from_iter).collect();
        let grid = WordSearch::of(&rows.join(" "));
        assert!(grid.has_wide_codes());
        assert_eq!(grid.packed(), rows.join(" "));
    }

    #[test]
    fn control_characters_are_refused() {
        for cell in ["\x1b", "\u{9b}", "\u{FFFD}"] {
            let pushed = GridBuilder::new(CaseRules::Standard).row([cell].into_iter());
            assert_eq!(pushed, Err(GridError::Unprintable));
        }
    }
}
