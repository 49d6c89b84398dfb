//! The lines of a file, each with its readings as a row. They are found once and never rewritten.

use std::ops::Range;

use super::row::{self, RowReading};
use super::token;
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::Coding;
use crate::read::line::{self, Line};
use crate::read::sheet::{self, Gap};
use crate::text::{self, CaseRules};

/// More than any title, word or label has; enough to tell how a row is written.
const LONGEST_LOOK: usize = 2000;
/// How many lines above its grid a ruler may stand.
const FURTHEST_RULER: usize = 3;

#[derive(Default)]
pub struct LineSurvey {
    pub lines: Vec<String>,
    pub gaps: Vec<Gap>,
    rows: Vec<RowReading>,
    runs: Vec<Alike>,
    /// The lines that hold `ı` or `İ`.
    turkish: Vec<usize>,
    /// The lines that hold a ligature, as written. In a row it is two cells, but a word keeps it.
    with_ligatures: Vec<(usize, String)>,
}

/// A line, and those straight after it that start with a letter and have the same readings. A huge
/// grid is one run.
struct Alike {
    /// The index of the line after its last.
    end: usize,
    /// Its readings, among the survey's.
    rows: Range<usize>,
}

impl LineSurvey {
    pub fn of(lines: Vec<String>, codings: &[Coding]) -> Result<Self, OutOfMemory> {
        let mut survey = Self {
            lines,
            ..Self::default()
        };
        survey.read(codings)?;
        Ok(survey)
    }

    /// Finds the readings of its lines. If it fails, they are still there to be released.
    pub fn read(&mut self, codings: &[Coding]) -> Result<(), OutOfMemory> {
        for (index, &coding) in codings.iter().enumerate() {
            let rows = if coding != Coding::Other || line::is_unbroken(&self.lines[index]) {
                self.share(&[row::unbroken(&self.lines[index], coding)])?
            } else {
                self.part_ligatures(index);
                let is_like_the_last = index > 0
                    && codings[index - 1] == Coding::Other
                    && is_set_alike(&self.lines[index - 1], &self.lines[index]);
                if is_like_the_last {
                    self.last_readings()
                } else {
                    self.share(&row::readings(&self.lines[index])?)?
                }
            };
            let line = self.lines[index].as_str();
            if coding == Coding::Other && CaseRules::of([line]) == CaseRules::Turkish {
                memory::push(&mut self.turkish, index)?;
            }
            let starts_with_a_letter = coding != Coding::Other || line.starts_with(text::is_letter);
            match self.runs.last_mut() {
                Some(run) if run.rows == rows && starts_with_a_letter => run.end += 1,
                _ => memory::push(
                    &mut self.runs,
                    Alike {
                        end: index + 1,
                        rows,
                    },
                )?,
            }
        }
        Ok(())
    }

    /// Makes `ﬁ` two cells, and keeps the line as written in case it is no row.
    fn part_ligatures(&mut self, index: usize) {
        let line = &mut self.lines[index];
        if !line.is_ascii() && line.contains(['ﬀ', 'ﬁ', 'ﬂ', 'ﬃ', 'ﬄ']) {
            let parted = text::regular(line).into_owned();
            self.with_ligatures
                .push((index, std::mem::replace(line, parted)));
        }
    }

    /// Where the readings of the last line so far are kept.
    #[inline]
    fn last_readings(&self) -> Range<usize> {
        self.runs.last().map_or(0..0, |run| run.rows.clone())
    }

    /// Gives the lines back, as they were written but for `rows`.
    pub fn release(&mut self, rows: Range<usize>) -> Vec<String> {
        let written = self
            .with_ligatures
            .drain(..)
            .filter(|(index, _)| !rows.contains(index));
        written.for_each(|(index, line)| self.lines[index] = line);
        std::mem::take(&mut self.lines)
    }

    /// Where these readings are kept. Neighbours that read alike share them.
    #[inline]
    fn share(&mut self, rows: &[RowReading]) -> Result<Range<usize>, OutOfMemory> {
        let last = self.last_readings();
        if self.rows[last.clone()] == *rows {
            return Ok(last);
        }
        rows.iter()
            .try_for_each(|row| memory::push(&mut self.rows, row.clone()))?;
        Ok(last.end..self.rows.len())
    }

    fn run(&self, index: usize) -> Option<&Alike> {
        self.runs
            .get(self.runs.partition_point(|run| run.end <= index))
    }

    /// The rows among `lines` that are no longer in memory.
    pub fn dropped_among(&self, lines: &Range<usize>) -> usize {
        sheet::dropped_among(&self.gaps, lines.clone())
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
    pub fn readings(&self, index: usize) -> &[RowReading] {
        self.run(index)
            .map_or(&[], |run| &self.rows[run.rows.clone()])
    }

    /// A line, or its start if it is huge. Past the end it is blank.
    pub fn line(&self, index: usize) -> Line<'_> {
        let text = self.lines.get(index).map_or("", String::as_str);
        Line {
            index,
            start: 0,
            text: &text[..text.floor_char_boundary(LONGEST_LOOK)],
        }
    }

    /// The lines just above and just below `lines`. Above the first there is none.
    pub fn neighbours(&self, lines: &Range<usize>) -> impl Iterator<Item = Line<'_>> {
        lines
            .start
            .checked_sub(1)
            .into_iter()
            .chain([lines.end])
            .map(|index| self.line(index))
    }

    /// The nearest line above `index` that is no gap, if it is close enough to be a ruler.
    pub fn text_above(&self, index: usize) -> Option<Line<'_>> {
        let above = (0..index).rev().take(FURTHEST_RULER);
        above
            .map(|index| self.line(index))
            .find(|line| !line.is_gap())
    }

    /// `| C | A | T |`
    pub fn is_in_a_table(&self, index: usize) -> bool {
        self.line(index).text.contains('|')
    }

    pub fn is_blank(&self, index: usize) -> bool {
        self.lines
            .get(index)
            .is_some_and(|line| line.bytes().all(token::is_separator))
    }

    pub fn is_border(&self, index: usize) -> bool {
        self.lines.get(index).is_some_and(|line| is_border(line))
    }

    pub fn case_rules(&self, lines: &Range<usize>) -> CaseRules {
        let is_turkish = self.turkish.iter().any(|index| lines.contains(index));
        if is_turkish {
            CaseRules::Turkish
        } else {
            CaseRules::Standard
        }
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
    // In UTF-8, 0x80 to 0xBF go on with a letter, and 0xD0 and 0xD1 start a Cyrillic one.
    let kind = |byte: u8| match byte {
        _ if byte.is_ascii_alphabetic() => b'a',
        0x80..=0xBF => 0x80,
        0xD1 => 0xD0,
        _ => byte,
    };
    let is_latin_or_cyrillic = |byte: u8| (byte <= 0xC3) | (byte & 0xFE == 0xD0);
    let is_alike = |(a, b): (u8, u8)| (kind(a) == kind(b)) & is_latin_or_cyrillic(a);
    // With no early exit, this compiles to vector instructions.
    a.len() == b.len()
        && a.bytes()
            .zip(b.bytes())
            .fold(true, |all, pair| all & is_alike(pair))
}
