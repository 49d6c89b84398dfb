//! Looks through a PDF: each page by its text where that holds a grid, and else by its picture.

use super::error::ReadError;
use super::evidence::Evidence;
use super::fate::Why;
use super::findings::Findings;
use super::line::Line;
use super::list::{Wishes, placed::LISTED, placed::share_in_grid};
use super::sheet::{Origin, Sheet};
use super::source::clue_table::ListPages;
use super::source::pdf::{self, Layer, Pdf};
use super::source::placed;
use crate::base::progress::Progress;
use crate::puzzle::{Direction, Position, WordSearch};

/// How far a search for the first grid goes. Reading a page as a picture takes far longer.
const MOST_PAGES: usize = 200;
const MOST_PAGES_DRAWN: usize = 6;
/// A grid that is plain lines of text has at least this many rows and columns.
const SMALLEST_PACKED: usize = 5;

pub struct Pages<'a> {
    pub pdf: &'a Pdf,
    /// From 1.
    pub wanted: Option<usize>,
    pub progress: &'a Progress,
    pub wishes: &'a Wishes,
}

impl Pages<'_> {
    /// The page asked for, or else all of them.
    fn numbers(&self) -> Result<std::ops::RangeInclusive<usize>, ReadError> {
        let count = self.pdf.pages().len();
        match self.wanted {
            Some(page) if !(1..=count).contains(&page) => {
                Err(ReadError::NoSuchPage { page, count })
            }
            Some(page) => Ok(page..=page),
            None => Ok(1..=count.min(MOST_PAGES)),
        }
    }

    fn text(&self, number: usize) -> Result<(Layer, bool), ReadError> {
        let (mut layer, may_draw_letters) = pdf::text(self.pdf.pages(), number)?;
        for line in &mut layer.lines {
            if let Some(start) = cited_place(&line.text) {
                layer
                    .left_out
                    .push((Why::Place, line.text.split_off(start).trim().into()));
            }
        }
        Ok((layer, may_draw_letters))
    }

    pub fn puzzle(&self) -> Result<Findings, ReadError> {
        let (count, mut drawn, mut refusal) = (self.pdf.pages().len(), 0, None);
        for number in self.numbers()? {
            let (layer, may_draw_letters) = self.text(number)?;
            let findings = match self.by_text(number, &layer)? {
                Some(findings) => Ok(findings),
                None if may_draw_letters && drawn < MOST_PAGES_DRAWN => {
                    drawn += 1;
                    self.by_picture(number, &layer)
                }
                None => continue,
            };
            match findings {
                Ok(findings)
                    if self.wanted.is_none() && self.may_have_another(number, &findings) =>
                {
                    return Ok(findings.noting(vec![format!(
                        "read page {number} of {count}; --page N picks another"
                    )]));
                }
                Ok(findings) => return Ok(findings),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        if self.wanted.is_none() && count > MOST_PAGES {
            return Err(ReadError::NoGridInFirstPages {
                searched: MOST_PAGES,
                count,
            });
        }
        Err(refusal
            .filter(|_| self.wanted.is_some() || count == 1)
            .unwrap_or(ReadError::NoGridInPdf))
    }

    /// Of two pages, the second is mostly the first one's list or its key.
    fn may_have_another(&self, number: usize, findings: &Findings) -> bool {
        let count = self.pdf.pages().len();
        if count != 2 || number > 1 {
            return count > 1;
        }
        let (Ok((next, may_draw_letters)), Some(grid)) = (self.text(2), &findings.grid) else {
            return false;
        };
        match &next.grid {
            Some(other) => !is_a_key_to(grid, other),
            None => may_draw_letters && next.lines.is_empty(),
        }
    }

    /// The text of a PDF that is a word list, or the list of its first puzzle.
    pub fn list(&self, grid: Option<&WordSearch>) -> Result<Findings, ReadError> {
        if self.wanted.is_none() && self.pdf.pages().len() > MOST_PAGES {
            return Err(ReadError::TooManyPages(MOST_PAGES));
        }
        let (mut sheet, mut has_only_drawings) = (Sheet::default(), true);
        let mut list = ListPages::default();
        let mut unread = 1;
        for number in self.numbers()? {
            if number < unread {
                continue;
            }
            let (layer, may_draw_letters) = self.text(number)?;
            if layer.grid.is_some() {
                return self.puzzle();
            }
            unread = number + layer.pages;
            has_only_drawings &= may_draw_letters && layer.lines.is_empty();
            list.add(&mut sheet, &Origin::Page(number), &layer.lines)?;
            add_left_out(&mut sheet, number, &layer);
        }
        if has_only_drawings {
            self.puzzle()
        } else {
            Findings::list(sheet, grid, self.wishes)
        }
    }

    fn by_text(&self, number: usize, layer: &Layer) -> Result<Option<Findings>, ReadError> {
        if let Some(grid) = &layer.grid {
            return self.with_typed_list(number, grid, layer).map(Some);
        }
        // Its rows may be printed as plain lines of text.
        let mut sheet = Sheet::default();
        placed::type_out(&mut sheet, &Origin::Page(number), &layer.lines)?;
        add_left_out(&mut sheet, number, layer);
        let is_plain = |findings: &Findings| {
            let is_full = |grid: &WordSearch| grid.positions().all(|at| grid.letter(at).is_some());
            findings.notes.is_empty()
                && !findings
                    .ledger
                    .doubts
                    .iter()
                    .any(|(_, doubt)| doubt.is_about_the_grid())
                && findings.grid.as_ref().is_some_and(|grid| {
                    grid.rows.min(grid.cols) >= SMALLEST_PACKED && is_full(grid)
                })
        };
        let findings = Findings::puzzle(sheet, true, self.wishes)
            .ok()
            .filter(is_plain);
        Ok(findings.map(|findings| findings.noting(layer.notes.clone())))
    }

    /// The list that the page holds as text is better than the one read from its pixels.
    fn by_picture(&self, number: usize, layer: &Layer) -> Result<Findings, ReadError> {
        let (image, mut notes) = (
            crate::picture::rasterise(&self.pdf.pages()[number - 1], pdf::SIDE),
            Vec::new(),
        );
        let (sheet, _) = placed::scan(
            image.into(),
            Origin::Page(number),
            self.wishes.paths,
            self.progress,
            &mut notes,
        )?;
        let seen = Findings::puzzle(sheet, true, self.wishes)?;
        let typed = seen
            .grid
            .as_ref()
            .map(|grid| self.with_typed_list(number, grid, layer))
            .transpose()?;
        Ok(typed
            .filter(|typed| typed.word_count() * 2 > seen.word_count())
            .unwrap_or(seen)
            .noting(notes))
    }

    /// A list may run on to the next pages. If the grid's page has none, it may be on the page
    /// before, or on a key.
    fn with_typed_list(
        &self,
        number: usize,
        grid: &WordSearch,
        layer: &Layer,
    ) -> Result<Findings, ReadError> {
        let grid = &grid
            .clone()
            .with_rule(pdf::rule(self.pdf).unwrap_or_default());
        let mut sheet = Sheet::default();
        sheet.set_grid(Origin::Page(number), grid.clone());
        placed::place(&mut sheet, &Origin::Page(number), &layer.lines, true)?;
        add_left_out(&mut sheet, number, layer);
        let has_list = listed_lines(grid, layer) * 3 > layer.lines.len();
        let before = (!has_list && number > 1).then(|| number - 1);
        for other in before
            .into_iter()
            .chain((number + layer.pages..=self.pdf.pages().len()).take(MOST_PAGES))
        {
            // A page that cannot be read is no part of this puzzle.
            let Ok((page, may_draw_letters)) = self.text(other) else {
                break;
            };
            let listed = listed_lines(grid, &page);
            let has_same_grid = page.grid.as_ref().is_some_and(|own| is_a_key_to(grid, own));
            let is_key = has_same_grid && listed_lines(grid, layer) * 2 < listed;
            let is_more = page.grid.is_none()
                && listed * 3 >= page.lines.len().max(1)
                && !(may_draw_letters && has_list && listed >= listed_lines(grid, layer));
            if is_key || is_more {
                placed::place(&mut sheet, &Origin::Page(other), &page.lines, true)?;
                if is_key {
                    sheet.leave_out(Origin::Page(other), Why::OtherGrid, "the same grid");
                }
            } else if other > number {
                break;
            }
        }
        Ok(Findings::puzzle(sheet, true, self.wishes)?.noting(layer.notes.clone()))
    }
}

/// Whether `key` is `grid`, or `grid` with some letters left out, which may be all those of an
/// edge.
fn is_a_key_to(grid: &WordSearch, key: &WordSearch) -> bool {
    let lies_at = |corner: Position| {
        key.positions().all(|at| {
            let (row, col) = (corner.row + at.row, corner.col + at.col);
            key.letter(at)
                .is_none_or(|own| grid.letter(Position { row, col }) == Some(own))
        })
    };
    let [rows, cols] = [(grid.rows, key.rows), (grid.cols, key.cols)]
        .map(|(all, own)| (all + 1).saturating_sub(own));
    Position::all(rows, cols).any(lies_at)
}

/// Where the place begins in a key's `rain 10,7 ↓`. It would outweigh a short word.
fn cited_place(line: &str) -> Option<usize> {
    let before_arrow = Direction::ALL
        .iter()
        .find_map(|way| line.strip_suffix(way.arrow()))?;
    let (word, place) = before_arrow.trim_end().rsplit_once(' ')?;
    let (row, col) = place.split_once(',')?;
    [row, col]
        .iter()
        .all(|number| number.parse::<usize>().is_ok())
        .then(|| word.trim_end().len())
}

fn add_left_out(sheet: &mut Sheet, number: usize, layer: &Layer) {
    layer
        .left_out
        .iter()
        .for_each(|(why, text)| sheet.leave_out(Origin::Page(number), *why, text));
}

/// How many of a page's lines are words in the grid.
fn listed_lines(grid: &WordSearch, layer: &Layer) -> usize {
    Evidence::weigh(Some(grid), |evidence| {
        layer
            .lines
            .iter()
            .filter(|line| share_in_grid(evidence, Line::alone(&line.text)) >= LISTED)
            .count()
    })
}
