//! Lets a grid be larger than memory, when its words are only to be counted.
//!
//! The file is read as any other. But whenever the latest lines fill the window and are plain rows,
//! they are counted and dropped, and leave a [`Gap`] in the sheet. The reader judges what remains
//! as if the gaps were still there, so its notes and errors are those of the whole file.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::error::ReadError;
use super::grid;
use super::sheet::{Gap, Sheet};
use crate::base::memory::OutOfMemory;
use crate::base::parallel::Helper;
use crate::puzzle::WordSearch;
use crate::search::Counter;
use crate::text::CaseRules;

/// In bytes: what a row takes beside its letters.
const COST_OF_A_ROW: usize = 64;
/// So many rows stay on each side of a gap, even for short words.
const LEAST_REACH: usize = 16;
/// A full window is at least so many reaches tall. Two of them may stay, and the rest go.
const LEAST_REACHES: usize = 4;
/// One job is being done, one waits, and one is being given.
const JOBS_IN_HAND: usize = 3;

pub struct Window<'a> {
    /// In bytes.
    size: usize,
    /// Called once, with the first rows that are dropped.
    start: &'a mut dyn FnMut(&WordSearch) -> Counter,
    counting: Option<Counting>,
    /// Its first line in the sheet.
    top: usize,
    /// The bytes that have come since it was last looked at.
    filled: usize,
    /// Those of the rows that stay in the sheet.
    letters: FxHashSet<String>,
}

struct Counting {
    /// Each job is some rows, and how many of them to count from.
    counter: Helper<Counter, (Arc<WordSearch>, usize)>,
    /// The rows of the latest jobs. They are freed far sooner by the thread that made them.
    given: [Option<Arc<WordSearch>>; JOBS_IN_HAND],
    /// The rows below a counted row that its matches may need.
    reach: usize,
    like: Likeness,
}

/// What the parts of one grid have in common: its width, and whether `I` is `i`.
type Likeness = (usize, CaseRules);

fn likeness(grid: &WordSearch) -> Likeness {
    (grid.cols, grid.alphabet.rules())
}

impl Counting {
    fn new(counter: Counter, rows: &WordSearch) -> Self {
        Self {
            reach: counter.reach().max(LEAST_REACH),
            like: likeness(rows),
            given: Default::default(),
            counter: Helper::new(counter, |counter, (rows, end): (Arc<_>, _)| {
                counter.add(&rows, 0..end)
            }),
        }
    }

    /// Whether they are of the same grid, and more than the rows that stay on each side of a gap.
    fn can_take(&self, rows: &WordSearch) -> bool {
        self.like == likeness(rows) && rows.rows > 2 * self.reach
    }

    /// The lines from `top` on, if they are English rows. These need no copy, so they must be
    /// taken.
    fn english_rows(
        &self,
        sheet: &mut Sheet,
        top: usize,
    ) -> Result<Option<WordSearch>, OutOfMemory> {
        let (cols, CaseRules::Standard) = self.like else {
            return Ok(None);
        };
        grid::english_rows(sheet, top..sheet.lines.len() - self.reach, cols)
    }

    /// Counts from all of `rows` but the last, whose matches may run on below. Returns from how
    /// many.
    fn take(&mut self, rows: WordSearch) -> usize {
        let (counted, rows) = (rows.rows - self.reach, Arc::new(rows));
        self.counter.give((Arc::clone(&rows), counted));
        self.given.rotate_right(1);
        self.given[0] = Some(rows);
        counted
    }
}

impl<'a> Window<'a> {
    pub fn new(size: usize, start: &'a mut dyn FnMut(&WordSearch) -> Counter) -> Self {
        Self {
            size,
            start,
            counting: None,
            top: 0,
            filled: 0,
            letters: FxHashSet::default(),
        }
    }

    /// To be called after each line.
    #[inline]
    pub(super) fn slide(&mut self, sheet: &mut Sheet) -> Result<(), OutOfMemory> {
        self.filled += sheet.lines.last().map_or(0, String::len) + COST_OF_A_ROW;
        let reach = self.counting.as_ref().map_or(LEAST_REACH, |own| own.reach);
        if self.filled >= self.size && sheet.lines.len() - self.top >= LEAST_REACHES * reach {
            self.filled = 0;
            self.top = self.drop_rows(sheet)?;
        }
        Ok(())
    }

    /// The window's new top, which is past its lines if they must stay for the reader to judge.
    fn drop_rows(&mut self, sheet: &mut Sheet) -> Result<usize, OutOfMemory> {
        let is_at_a_gap = sheet.gaps.last().is_some_and(|gap| gap.before == self.top);
        let english = match &self.counting {
            Some(counting) if is_at_a_gap => counting.english_rows(sheet, self.top)?,
            _ => None,
        };
        let rows = english.or_else(|| self.plain_rows(sheet));
        let (Some(rows), Some(counting)) = (rows, &mut self.counting) else {
            return Ok(sheet.lines.len());
        };
        let counted = counting.take(rows);
        // The rows just above a new gap are counted too, but stay for the words that start higher.
        let first = self.top + if is_at_a_gap { 0 } else { counting.reach };
        sheet.drop_rows(first..self.top + counted, counting.like.0);
        Ok(first)
    }

    /// A copy of the window's lines, if they are rows that can be counted. The first such rows
    /// start the counting.
    fn plain_rows(&mut self, sheet: &mut Sheet) -> Option<WordSearch> {
        let rows = grid::plain_rows(sheet, self.top)?;
        if self.learns_a_letter(&rows) {
            return None;
        }
        let start = || Counting::new((self.start)(&rows), &rows);
        let counting = self.counting.get_or_insert_with(start);
        counting.can_take(&rows).then_some(rows)
    }

    /// Rows with a new letter stay, so that the grid that remains has the whole grid's alphabet.
    fn learns_a_letter(&mut self, rows: &WordSearch) -> bool {
        let known = self.letters.len();
        self.letters
            .extend(rows.alphabet.letters().map(String::from));
        self.letters.len() > known
    }

    /// Counts in `grid`, which is what remained in the sheet. `None` if the file never filled the
    /// window, so that `grid` is whole and nothing was counted.
    pub(super) fn close(
        self,
        sheet: &Sheet,
        grid: &WordSearch,
    ) -> Result<Option<Counter>, ReadError> {
        let Some(Counting {
            counter,
            reach,
            like,
            ..
        }) = self.counting
        else {
            return Ok(None);
        };
        let (mut counter, lines) = (counter.finish(), &sheet.grid_lines);
        let is_inside =
            |gap: &Gap| lines.start + reach <= gap.before && gap.before + reach <= lines.end;
        if !sheet.gaps.iter().all(is_inside) {
            return Err(ReadError::NeedsWholeReading(format!(
                "the grid turns out to run only from {} to {}",
                sheet.origin(lines.start),
                sheet.origin(lines.end.saturating_sub(1))
            )));
        }
        let is_read_alike = like == likeness(grid) && lines.len() == grid.rows;
        if !is_read_alike && !sheet.gaps.is_empty() {
            let cause = "a late row changes how the first are read";
            return Err(ReadError::NeedsWholeReading(cause.into()));
        }
        let mut next = 0;
        for gap in &sheet.gaps {
            let row = gap.before - lines.start;
            counter.add(grid, next..row - reach);
            next = row;
        }
        counter.add(grid, next..grid.rows);
        Ok(Some(counter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::progress::Progress;
    use crate::base::random::Random;
    use crate::read::Reader;
    use crate::search::{self, Finding, Options};
    use crate::text::WordList;

    const WORDS: [&str; 8] = ["a", "ab", "abcab", "ccbbaacb", "ñab", "áb", "ñá", "äb"];

    type Outcome = Result<(Vec<Finding>, Vec<String>), String>;

    /// What comes of a file, and how many rows were in memory at the end.
    fn counted(text: &str, size: usize) -> (Outcome, usize) {
        let (progress, words) = (Progress::default(), WordList::from_iter(WORDS));
        let mut reader = Reader::new(None, &progress);
        let mut start = |_: &WordSearch| Counter::new(words.clone(), false);
        match reader.counted(text.as_bytes(), Window::new(size, &mut start)) {
            Err(error) => (Err(error.to_string()), 0),
            Ok((reading, counter)) => {
                let grid = &reading.puzzle.grid;
                let solution = counter.map_or_else(
                    || search::solve(grid, &words, Options::default(), &progress),
                    |counter| counter.finish(grid).1,
                );
                (Ok((solution.findings, reader.notes)), grid.rows)
            }
        }
    }

    /// 1,200 rows of 70 letters.
    fn rows(letters: &[&str], between: &str, random: &mut Random) -> Vec<String> {
        let mut letter = |_| letters[random.below(letters.len())];
        let row = |_| (0..70).map(&mut letter).collect::<Vec<_>>().join(between);
        (0..1200).map(row).collect()
    }

    #[test]
    fn the_counts_notes_and_errors_are_those_of_a_whole_reading() {
        let heads = [
            "",
            "1200 70\n",
            "Big\n70 1200\n\n",
            "1201 70\n",
            "1100 70\n",
            "1200 71\n",
        ];
        let faults: [fn(&mut String); 5] = [
            |_| {},
            |row| _ = row.pop(),
            |row| *row = row.replacen(['a', 'A'], "ñ", 1),
            |row| *row = row.replacen(['b', 'B'], ".", 1),
            |row| *row = row.replacen(['c', 'C'], "\u{1b}", 1),
        ];
        let forms = [
            (["a", "b", "c"], ""),
            (["A", "B", "C"], " "),
            (["a", "b", "á"], ","),
        ];
        for seed in 0..90 {
            let mut random = Random::new(seed as u64, 0);
            let (letters, between) = forms[seed / 30];
            let mut rows = rows(&letters, between, &mut random);
            faults[seed % 5](&mut rows[[0, 600, 1199][random.below(3)]]);
            let tail = ["", "\n\ncab\nabba\n"][random.below(2)];
            let text = heads[seed % 6].to_owned() + &rows.join("\n") + tail;
            assert_eq!(
                counted(&text, 9000).0,
                counted(&text, usize::MAX).0,
                "seed {seed}"
            );
        }
    }

    #[test]
    fn few_rows_stay_in_memory_even_after_an_odd_one() {
        let mut rows = rows(&["a", "b"], "", &mut Random::new(1, 0));
        rows[600].replace_range(..1, "ñ");
        let (outcome, rows_kept) = counted(&rows.join("\n"), 9000);
        assert!(outcome.is_ok() && rows_kept < 300, "{rows_kept}");
    }

    #[test]
    fn a_last_row_that_changes_how_all_are_read_gives_no_counts() {
        let rows = rows(&["a", "b"], "", &mut Random::new(1, 0)).join("\n");
        let (outcome, _) = counted(&format!("{rows}\n{}", "ı".repeat(70)), 9000);
        assert!(outcome.unwrap_err().starts_with("a late row changes"));
    }

    #[test]
    fn look_alikes_in_rows_that_have_passed_give_no_counts() {
        let mut rows = rows(&["a", "b"], "", &mut Random::new(1, 0));
        rows.iter_mut()
            .step_by(50)
            .for_each(|row| row.replace_range(..1, "\u{430}"));
        let (outcome, _) = counted(&rows.join("\n"), 9000);
        assert!(outcome.unwrap_err().contains("look-alikes"));
    }

    #[test]
    fn a_gap_in_the_rows_is_named() {
        let mut rows = rows(&["a", "b"], "", &mut Random::new(1, 0));
        rows[100].clear();
        let (outcome, _) = counted(&rows.join("\n"), 9000);
        assert!(outcome.unwrap_err().contains("from line 1 to line 100,"));
    }
}
