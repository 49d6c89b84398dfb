//! Decides whether a sheet is a puzzle or a list, and holds what was found on it.

use super::error::ReadError;
use super::evidence::Evidence;
use super::fate::{Fate, Why};
use super::grid::{self, Around, Found};
use super::ledger::{Ledger, Span};
use super::line::Line;
use super::list::{self, Context, Wishes};
use super::sheet::Sheet;
use super::surroundings::{self, Tally};
use crate::puzzle::{Coding, WordSearch};
use crate::text;

/// A list of more lines is not looked at for a grid, nor one of so many that starts with so many
/// plain words. No puzzle that is printed has more rows.
pub const MOST_LINES_OF_A_PUZZLE: usize = 20_000;
const MOST_ROWS_OF_A_PUZZLE: usize = 500;
/// Fewer separated cells may be a table of short words.
const FEWEST_CELLS: usize = 9;

pub struct Findings {
    pub sheet: Sheet,
    pub ledger: Ledger,
    pub grid: Option<WordSearch>,
    /// What concerns no one part of the file.
    pub notes: Vec<String>,
}

impl Findings {
    pub fn puzzle(
        mut sheet: Sheet,
        must_keep_rows: bool,
        wishes: &Wishes,
    ) -> Result<Self, ReadError> {
        let draft = Draft::find(&mut sheet, must_keep_rows, wishes)?;
        Ok(draft.accept(sheet))
    }

    /// The puzzle on a sheet that may as well be a list, if it is plainly one.
    pub fn if_a_puzzle(sheet: &mut Sheet, wishes: &Wishes) -> Result<Option<Self>, ReadError> {
        let is_known = sheet.grid.is_some();
        if !is_known && !may_be_a_puzzle(sheet, wishes) {
            return Ok(None);
        }
        let draft = match Draft::find(sheet, true, wishes) {
            Ok(draft) => draft,
            Err(error @ ReadError::OutOfMemory(_)) => return Err(error),
            Err(_) => return Ok(None),
        };
        if !is_known && !draft.is_plainly_a_puzzle(sheet) {
            return Ok(None);
        }
        Ok(Some(draft.accept(std::mem::take(sheet))))
    }

    /// If the sheet is a whole puzzle, its list is that puzzle's.
    pub fn list(
        mut sheet: Sheet,
        grid: Option<&WordSearch>,
        wishes: &Wishes,
    ) -> Result<Self, ReadError> {
        match Self::if_a_puzzle(&mut sheet, wishes)? {
            Some(puzzle) => Ok(puzzle),
            None => Self::only_a_list(sheet, grid, wishes),
        }
    }

    pub fn only_a_list(
        sheet: Sheet,
        grid: Option<&WordSearch>,
        wishes: &Wishes,
    ) -> Result<Self, ReadError> {
        Self::read_by(list::by_tab, sheet, grid, wishes)
    }

    pub fn typed(sheet: Sheet, grid: Option<&WordSearch>) -> Result<Self, ReadError> {
        Self::read_by(list::typed, sheet, grid, &Wishes::default())
    }

    /// Every line of the sheet is given to this reader of lists.
    fn read_by(
        reader: for<'a> fn(Context<'a>, &[Line<'a>]) -> Ledger,
        sheet: Sheet,
        grid: Option<&WordSearch>,
        wishes: &Wishes,
    ) -> Result<Self, ReadError> {
        let lines = surroundings::lines(&sheet, &[Span::whole(0..sheet.len())])?;
        let ledger = Evidence::weigh(grid, |evidence| {
            let context = Context {
                sheet: &sheet,
                evidence,
                wishes,
            };
            reader(context, &lines)
        });
        Ok(Self {
            sheet,
            ledger,
            grid: None,
            notes: Vec::new(),
        })
    }

    /// How many of its listed words are in its grid.
    pub fn found_count(&self) -> usize {
        self.grid.as_ref().map_or(0, |grid| {
            Tally::in_grid(&self.sheet, grid, &self.ledger).found
        })
    }

    pub fn noting(mut self, notes: Vec<String>) -> Self {
        self.notes.splice(..0, notes);
        self
    }

    pub fn word_count(&self) -> usize {
        self.ledger.words(&self.sheet).count()
    }
}

/// A grid and the list around it, which may yet turn out to be one list with no grid.
struct Draft {
    grid: WordSearch,
    around: Around,
    /// The fates of the grid's own lines.
    rows: Ledger,
    /// The fates of all other lines.
    rest: Ledger,
    notes: Vec<String>,
}

impl Draft {
    fn find(sheet: &mut Sheet, must_keep_rows: bool, wishes: &Wishes) -> Result<Self, ReadError> {
        let mut notes = Vec::new();
        let Found {
            grid,
            around,
            ledger: rows,
        } = match sheet.grid.take() {
            Some(grid) => above_every_line(grid, sheet),
            None => grid::find(sheet, must_keep_rows, &mut notes)?,
        };
        let rest = surroundings::title_and_list(sheet, &around, &grid, wishes)?;
        let draft = Self {
            grid,
            around,
            rows,
            rest,
            notes,
        };
        if draft.is_only_a_list(sheet) {
            return Err(ReadError::NoGrid);
        }
        Ok(draft)
    }

    /// `cat`, `dog` and `hen` line up like a grid, but among many other words they are none.
    fn is_only_a_list(&self, sheet: &Sheet) -> bool {
        if !self.around.may_be_all_words {
            return false;
        }
        let spans = self.around.above.iter().chain(&self.around.below);
        let lines = spans.flat_map(|span| span.pieces(sheet));
        let other_lines = lines.filter(|line| !line.is_gap()).count();
        // A grid that holds a quarter of the other lines is a real one.
        if self.tally(sheet).found * 4 >= other_lines {
            return false;
        }
        other_lines >= 2 * self.grid.rows || self.is_too_small_for_most_words(sheet)
    }

    /// `elephant` and `giraffe` under a grid of 3x3.
    fn is_too_small_for_most_words(&self, sheet: &Sheet) -> bool {
        let side = self.grid.rows.max(self.grid.cols);
        let words = || self.rest.words(sheet);
        let too_long = words()
            .filter(|word| text::word_letters(word).count() > side)
            .count();
        too_long * 2 > words().count()
    }

    /// Whether it is a puzzle even to someone who expected a list.
    fn is_plainly_a_puzzle(&self, sheet: &Sheet) -> bool {
        let tally = self.tally(sheet);
        self.holds_its_list(sheet, tally) || self.is_set_out_in_cells(tally)
    }

    /// `CATS` over `DOGS`, and then `cat` and `dog`.
    fn holds_its_list(&self, sheet: &Sheet, tally: Tally) -> bool {
        if !tally.is_most() {
            return false;
        }
        if self.around.size_line.is_some() {
            return true;
        }
        // Single letters beside words of one length are a list's bullets.
        let has_words = self
            .rest
            .words(sheet)
            .any(|word| !text::is_one_letter(word));
        tally.found > 1 && has_words
    }

    /// `C A T` over `D O G` over `H E N`: no list is written so.
    fn is_set_out_in_cells(&self, tally: Tally) -> bool {
        if !self.around.is_separated || has_words_for_cells(&self.grid) {
            return false;
        }
        if latin_cell_count(&self.grid) >= FEWEST_CELLS {
            return true;
        }
        // In other scripts one letter may be a word, so the grid must hold some of its list.
        tally.found > 0 && self.grid.area() >= FEWEST_CELLS
    }

    fn tally(&self, sheet: &Sheet) -> Tally {
        Tally::in_grid(sheet, &self.grid, &self.rest)
    }

    fn accept(self, sheet: Sheet) -> Findings {
        let Self {
            grid,
            rows: mut ledger,
            mut rest,
            notes,
            ..
        } = self;
        // A line that looks like a row needs one note, not two.
        for claim in &mut rest.claims {
            let is_doubted = ledger
                .doubts
                .iter()
                .any(|(span, _)| span.lines == claim.span.lines);
            if is_doubted && matches!(claim.fate, Fate::LeftOut(_)) {
                claim.fate = Fate::LeftOut(Why::AsAbove);
            }
        }
        ledger.append(rest);
        Findings {
            sheet,
            ledger,
            grid: Some(grid),
            notes,
        }
    }
}

/// A grid that the source knew takes up none of the sheet's lines.
fn above_every_line(grid: WordSearch, sheet: &Sheet) -> Found {
    let around = Around {
        below: vec![Span::whole(0..sheet.len())],
        ..Around::default()
    };
    Found {
        grid,
        ledger: Ledger::default(),
        around,
    }
}

fn may_be_a_puzzle(sheet: &Sheet, wishes: &Wishes) -> bool {
    let is_said_to_be_a_table = wishes.by.is_some() || wishes.separator.is_some();
    if is_said_to_be_a_table {
        return false;
    }
    sheet.len() <= MOST_LINES_OF_A_PUZZLE && !starts_as_a_dictionary(sheet)
}

/// `aardvark`, `abacus`, and hundreds more plain words.
fn starts_as_a_dictionary(sheet: &Sheet) -> bool {
    let top = sheet.codings.get(..MOST_ROWS_OF_A_PUZZLE);
    top.is_some_and(|top| !top.contains(&Coding::Other))
}

/// `m,Vogel,bird`: over a third of the cells have three letters or more.
fn has_words_for_cells(grid: &WordSearch) -> bool {
    let words = cells(grid).filter(|cell| text::word_letters(cell).nth(2).is_some());
    words.count() * 3 > grid.area()
}

fn latin_cell_count(grid: &WordSearch) -> usize {
    cells(grid)
        .filter(|cell| cell.is_ascii() && cell.starts_with(char::is_alphabetic))
        .count()
}

fn cells(grid: &WordSearch) -> impl Iterator<Item = &str> {
    grid.positions().filter_map(|at| grid.letter(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(text: &str) -> Result<Findings, ReadError> {
        Findings::puzzle(Sheet::pasted(text).unwrap(), true, &Wishes::default())
    }

    fn is_a_puzzle(text: &str) -> bool {
        let mut sheet = Sheet::pasted(text).unwrap();
        Findings::if_a_puzzle(&mut sheet, &Wishes::default())
            .unwrap()
            .is_some()
    }

    #[test]
    fn is_only_a_list() {
        assert!(matches!(
            puzzle("cat\ndog\nhen\nelephant\ngiraffe\n"),
            Err(ReadError::NoGrid)
        ));
        assert!(puzzle("CAT\nDOG\nHEN\n\ncat\nhen\n").is_ok());
    }

    #[test]
    fn holds_its_list() {
        assert!(is_a_puzzle("CATSX\nDOGSQ\nZHENK\n\ncat\ndogs\n"));
        assert!(!is_a_puzzle("CATSX\nDOGSQ\nZHENK\n\nowl\nfrog\n"));
    }

    #[test]
    fn is_set_out_in_cells() {
        assert!(is_a_puzzle("C A T\nD O G\nH E N\n"));
        assert!(!is_a_puzzle("CAT\nDOG\nHEN\n"));
        assert!(!is_a_puzzle("m,Vogel,bird\nf,Katze,cat\nm,Hund,dog\n"));
    }

    #[test]
    fn starts_as_a_dictionary() {
        let sheet = |lines| Sheet::pasted(&"abacus\n".repeat(lines)).unwrap();
        assert!(super::starts_as_a_dictionary(&sheet(MOST_ROWS_OF_A_PUZZLE)));
        assert!(!super::starts_as_a_dictionary(&sheet(20)));
    }
}
