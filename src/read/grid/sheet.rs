//! The lines of a file, each with its readings as a row. They are found once and never rewritten.

use std::collections::BTreeMap;
use std::ops::Range;

use super::row::{self, Row};
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::Coding;
use crate::read::line::{self, Line};
use crate::text::{self, CaseRules};

/// More than any title, word or label has; enough to tell how a row is written.
const LONGEST_LOOK: usize = 2000;

#[derive(Default)]
pub struct Sheet {
    pub lines: Vec<String>,
    rows: Vec<Row>,
    runs: Vec<Alike>,
    /// The lines that hold `ı` or `İ`.
    turkish: Vec<usize>,
    /// The lines that hold a ligature, as written. In a row it is two cells, but a word keeps it.
    with_ligatures: BTreeMap<usize, String>,
    has_text: bool,
}

/// A line, and those straight after it that start with a letter and have the same readings. A huge
/// grid is one run.
struct Alike {
    /// The index of the line after its last.
    end: usize,
    /// Its readings, among the sheet's.
    rows: Range<usize>,
}

impl Sheet {
    #[inline]
    pub fn push(&mut self, mut line: String) -> Result<(), OutOfMemory> {
        let coding = Coding::of(&line);
        let rows = if coding != Coding::Other || line::is_unbroken(&line) {
            self.share(&[row::unbroken(&line, coding)])?
        } else {
            line::tidy(&mut line)?;
            if !line.is_ascii() && line.contains(['ﬀ', 'ﬁ', 'ﬂ', 'ﬃ', 'ﬄ']) {
                let parted = text::regular(&line).into_owned();
                self.with_ligatures.insert(self.lines.len(), std::mem::replace(&mut line, parted));
            }
            match self.lines.last().zip(self.runs.last()) {
                Some((last, run))
                    if is_set_alike(last, &line) && Coding::of(last) == Coding::Other =>
                {
                    run.rows.clone()
                }
                _ => self.share(&row::readings(&line)?)?,
            }
        };
        if coding == Coding::Other && CaseRules::of([line.as_str()]) == CaseRules::Turkish {
            memory::push(&mut self.turkish, self.lines.len())?;
        }
        self.has_text |= !line.is_empty();
        match self.runs.last_mut() {
            Some(run) if run.rows == rows && line.starts_with(text::is_letter) => run.end += 1,
            _ => memory::push(&mut self.runs, Alike { end: self.lines.len() + 1, rows })?,
        }
        memory::push(&mut self.lines, line)
    }

    /// Where these readings are kept. Neighbours that read alike share them.
    #[inline]
    fn share(&mut self, rows: &[Row]) -> Result<Range<usize>, OutOfMemory> {
        let last = self.runs.last().map_or(0..0, |run| run.rows.clone());
        if self.rows[last.clone()] == *rows {
            return Ok(last);
        }
        rows.iter().try_for_each(|row| memory::push(&mut self.rows, row.clone()))?;
        Ok(last.end..self.rows.len())
    }

    fn run(&self, index: usize) -> Option<&Alike> {
        self.runs.get(self.runs.partition_point(|run| run.end <= index))
    }

    pub fn is_empty(&self) -> bool {
        !self.has_text
    }

    /// Whether any line could be a row with text beside it.
    pub fn has_partial_rows(&self) -> bool {
        self.rows.iter().any(|row| !row.is_whole)
    }

    /// How many lines straight after this one start with a letter and have its readings.
    pub fn alike_after(&self, index: usize) -> usize {
        self.run(index).map_or(0, |run| run.end - index - 1)
    }

    /// None past the end.
    pub fn readings(&self, index: usize) -> &[Row] {
        self.run(index).map_or(&[], |run| &self.rows[run.rows.clone()])
    }

    /// A copy of a line, or of its start if it is huge. Past the end it is blank.
    pub fn line(&self, index: usize) -> Line {
        let text = self.lines.get(index).map_or("", String::as_str);
        let text = text[..text.floor_char_boundary(LONGEST_LOOK)].into();
        Line { number: index + 1, text }
    }

    /// The lines just above and just below `lines`. Above the first there is none.
    pub fn neighbours(&self, lines: &Range<usize>) -> impl Iterator<Item = Line> {
        lines.start.checked_sub(1).into_iter().chain([lines.end]).map(|index| self.line(index))
    }

    pub fn as_written(&self, index: usize) -> &str {
        self.with_ligatures.get(&index).unwrap_or(&self.lines[index])
    }

    pub fn is_blank(&self, index: usize) -> bool {
        self.lines.get(index).is_some_and(|line| line.bytes().all(row::is_separator))
    }

    pub fn is_border(&self, index: usize) -> bool {
        self.lines.get(index).is_some_and(|line| is_border(line))
    }

    pub fn case_rules(&self, lines: &Range<usize>) -> CaseRules {
        let is_turkish = self.turkish.iter().any(|index| lines.contains(index));
        if is_turkish { CaseRules::Turkish } else { CaseRules::Standard }
    }
}

/// A line that is drawn round or between the rows of a table.
pub fn is_border(line: &str) -> bool {
    let is_ruled =
        || line.contains(['|', '+']) && ["--", ":-", "=="].iter().any(|rule| line.contains(rule));
    !text::has_letter(line)
        && (line.contains(|c| matches!(c, '\u{2500}'..='\u{257F}')) || is_ruled())
}

/// Whether two lines differ only in their Latin or Cyrillic letters, and so have the same readings.
/// It spares the rows of a huge grid from being split.
fn is_set_alike(a: &str, b: &str) -> bool {
    let kind = |byte: u8| match byte {
        _ if byte.is_ascii_alphabetic() => b'a',
        0x80..=0xBF => 0x80,
        0xD1 => 0xD0,
        _ => byte,
    };
    let is_alike = |(a, b): (u8, u8)| (kind(a) == kind(b)) & ((a <= 0xC3) | (a & 0xFE == 0xD0));
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(true, |all, pair| all & is_alike(pair))
}
