//! A sheet on which every part has been given its fate, as a puzzle or as a list.

use super::error::ReadError;
use super::evidence::Evidence;
use super::fate::Fate;
use super::grid::{self, Around, Found};
use super::judge;
use super::ledger::{Ledger, Span};
use super::list::{self, Context, Wishes};
use super::sheet::Sheet;
use crate::puzzle::{Coding, WordSearch};

/// A list of more lines is not looked at for a grid, nor one of so many that starts with so many
/// plain words. No puzzle that is printed has more rows.
pub const MOST_LINES_OF_A_PUZZLE: usize = 20_000;
const MOST_ROWS_OF_A_PUZZLE: usize = 500;
/// Fewer separated cells may be a table of short words.
const FEWEST_CELLS: usize = 9;

pub struct Judged {
    pub sheet: Sheet,
    pub ledger: Ledger,
    pub grid: Option<WordSearch>,
    /// What concerns no one part of the file.
    pub notes: Vec<String>,
}

impl Judged {
    pub fn puzzle(
        mut sheet: Sheet,
        must_keep_rows: bool,
        wishes: &Wishes,
    ) -> Result<Self, ReadError> {
        let mut notes = Vec::new();
        let (Found { grid, ledger, .. }, _) =
            find_puzzle(&mut sheet, must_keep_rows, wishes, &mut notes)?;
        Ok(Self { sheet, ledger, grid: Some(grid), notes })
    }

    /// The puzzle on a sheet that may as well be a list, if it is plainly one.
    pub fn if_a_puzzle(sheet: &mut Sheet, wishes: &Wishes) -> Result<Option<Self>, ReadError> {
        let is_known = sheet.grid.is_some();
        if !is_known && !may_be_a_puzzle(sheet, wishes) {
            return Ok(None);
        }
        let mut notes = Vec::new();
        match find_puzzle(sheet, true, wishes, &mut notes) {
            Ok((Found { grid, ledger, .. }, is_proven)) if is_known || is_proven => {
                Ok(Some(Self { sheet: std::mem::take(sheet), ledger, grid: Some(grid), notes }))
            }
            Err(error @ ReadError::OutOfMemory(_)) => Err(error),
            _ => Ok(None),
        }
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
        let lines = judge::lines(&sheet, &[Span::whole(0..sheet.len())])?;
        let ledger = Evidence::weigh(grid, |evidence| {
            list::by_tab(Context { sheet: &sheet, evidence, wishes }, &lines)
        });
        Ok(Self { sheet, ledger, grid: None, notes: Vec::new() })
    }

    pub fn typed(sheet: Sheet, grid: Option<&WordSearch>) -> Result<Self, ReadError> {
        let lines = judge::lines(&sheet, &[Span::whole(0..sheet.len())])?;
        let ledger = Evidence::weigh(grid, |evidence| {
            list::typed(Context { sheet: &sheet, evidence, wishes: &Wishes::default() }, &lines)
        });
        Ok(Self { sheet, ledger, grid: None, notes: Vec::new() })
    }

    /// How many of its listed words are in its grid.
    pub fn found_count(&self) -> usize {
        self.grid.as_ref().map_or(0, |grid| judge::found(&self.sheet, grid, &self.ledger).0)
    }

    pub fn noting(mut self, notes: Vec<String>) -> Self {
        self.notes.splice(..0, notes);
        self
    }

    pub fn word_count(&self) -> usize {
        self.ledger.words(&self.sheet).count()
    }
}

fn may_be_a_puzzle(sheet: &Sheet, wishes: &Wishes) -> bool {
    let top = sheet.codings.get(..MOST_ROWS_OF_A_PUZZLE);
    let starts_as_a_dictionary = top.is_some_and(|top| !top.contains(&Coding::Other));
    let is_said_to_be_a_table = wishes.by.is_some() || wishes.separator.is_some();
    sheet.len() <= MOST_LINES_OF_A_PUZZLE && !starts_as_a_dictionary && !is_said_to_be_a_table
}

/// `m,Vogel,bird`
fn has_words_for_cells(grid: &WordSearch) -> bool {
    let cells = grid.positions().filter_map(|at| grid.letter(at));
    cells.filter(|cell| crate::text::word_letters(cell).nth(2).is_some()).count() * 3 > grid.area()
}

/// The grid with the whole ledger, and whether it is too plainly a grid to be part of a list.
fn find_puzzle(
    sheet: &mut Sheet,
    must_keep_rows: bool,
    wishes: &Wishes,
    notes: &mut Vec<String>,
) -> Result<(Found, bool), ReadError> {
    let mut found = match sheet.grid.take() {
        Some(grid) => {
            let around = Around { below: vec![Span::whole(0..sheet.len())], ..Around::default() };
            Found { grid, ledger: Ledger::default(), around }
        }
        None => grid::find(sheet, must_keep_rows, notes)?,
    };
    let Found { grid, around, ledger } = &mut found;
    let mut rest = judge::puzzle(sheet, around, grid, wishes)?;
    if around.may_be_all_words && judge::is_only_a_list(sheet, around, grid, &rest) {
        return Err(ReadError::NoGrid);
    }
    let is_proven = must_keep_rows && {
        let (held, all) = judge::found(sheet, grid, &rest);
        let letters = grid.positions().filter_map(|at| grid.letter(at));
        let is_latin = |cell: &&str| cell.is_ascii() && cell.starts_with(char::is_alphabetic);
        let is_lettered = letters.filter(is_latin).count() >= FEWEST_CELLS;
        // Single letters beside words of one length are a list's bullets.
        let has_words = rest.words(sheet).any(|word| !crate::text::is_one_letter(word));
        let holds_its_list =
            held * 2 > all && (held > 1 && has_words || around.size_line.is_some());
        let has_cells = is_lettered || held > 0 && grid.area() >= FEWEST_CELLS;
        let has_cells = has_cells && !has_words_for_cells(grid);
        holds_its_list || around.is_separated && has_cells
    };
    // A line that looks like a row needs one note, not two.
    let is_doubted = |span: &Span| ledger.doubts.iter().any(|doubt| doubt.0.lines == span.lines);
    for claim in rest.claims.iter_mut().filter(|claim| is_doubted(&claim.span)) {
        if let Fate::LeftOut(why) = &mut claim.fate {
            *why = super::fate::Why::AsAbove;
        }
    }
    ledger.append(rest);
    Ok((found, is_proven))
}
