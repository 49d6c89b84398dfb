//! What a line at the edge of a candidate is. A wrong grid with no warning is the worst that the
//! reader can do, so a line that is nearly a row is refused, and one that may be a row is noted.

use super::candidate::{Arrangement, GridCandidate, MOST_CELLS_COPIED};
use super::split::SHORTEST_WORD;
use super::survey::LineSurvey;
use super::{cells, labels};
use crate::read::evidence::Evidence;
use crate::read::line::Line;
use crate::text;

/// A line that touches the grid and is this close to its width is a damaged row.
const NEAR_WIDTH: usize = 2;
/// A longer string of letters is a row, not a word.
pub const LONGEST_WORD: usize = 64;
/// How many lines away more rows are looked for.
const REACH: usize = 4;
/// In narrower grids, too many words are as wide as a row for a lone line to be taken for one.
const TELLING_WIDTH: usize = 4;
/// Up to this many lines of digits among rows of letters are rulers and counts.
const MOST_LINES_OF_NUMBERING: usize = 3;
/// Fewer rows do not show that a grid keeps to capitals.
const FEWEST_ROWS_IN_CAPITALS: usize = 3;
/// Fewer letters are English words too often by chance.
const SHORTEST_PHRASE: usize = 6;
/// A cell holds at most a pair, such as `IJ`.
const LONGEST_CELL: usize = 2;
/// How many lines may be trimmed from each end of a candidate.
const MOST_LINES_TRIMMED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineRole {
    Row,
    /// A gap, a ruler, a title, a heading or a listed word.
    Other,
    /// A row with `found` cells. Unless it `is_at_edge`, more rows lie beyond it.
    Damaged {
        found: usize,
        is_at_edge: bool,
    },
    /// Left out, but worth a note.
    Doubtful,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Above,
    Below,
}

/// Tells what the lines next to a candidate are, by how its rows are written.
pub struct Edges<'a> {
    pub survey: &'a LineSurvey,
    pub candidate: &'a GridCandidate,
    has_digits: bool,
    has_letters: bool,
    has_mixed_rows: bool,
    is_in_capitals: bool,
    has_side_list: bool,
}

impl<'a> Edges<'a> {
    pub fn new(survey: &'a LineSurvey, candidate: &'a GridCandidate) -> Self {
        let rows: Vec<Line> = candidate.sample(survey).map(Line::alone).collect();
        let any = |test: fn(char) -> bool| rows.iter().any(|row| row.text.contains(test));
        Self {
            survey,
            candidate,
            has_digits: has_digits_for_cells(&rows),
            has_letters: any(char::is_alphabetic),
            has_mixed_rows: rows.iter().any(Line::is_mixed_case),
            is_in_capitals: rows.len() >= FEWEST_ROWS_IN_CAPITALS
                && any(char::is_uppercase)
                && !any(|c| c.is_lowercase() && c != 'ß'),
            has_side_list: candidate.rows_beside_text(survey) > 0,
        }
    }

    /// The lines that lead away from the candidate on one side, in step with its rows.
    pub fn outward(&self, side: Side) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let survey = self.survey;
        let spacers = self.candidate.step - 1;
        let from = match side {
            Side::Above => self.candidate.lines.start,
            Side::Below => self.candidate.lines.end - 1,
        };
        let is_table = survey.is_in_a_table(from);
        let next = move |&index: &usize| {
            let mut index = side.away_from(index, 1)?;
            if is_table && survey.is_border(index) {
                index = side.away_from(index, 1)?;
            }
            if spacers > 0 && survey.is_blank(index) {
                index = side.away_from(index, spacers)?;
            }
            Some(index)
        };
        std::iter::successors(Some(from), next).skip(1).take(REACH)
    }

    /// The role of the line that touches the candidate on one side.
    pub fn role(&self, side: Side, evidence: &Evidence) -> LineRole {
        let mut outward = self.outward(side);
        let Some(index) = outward.next() else {
            return LineRole::Other;
        };
        let line = self.survey.line(index);
        if self.candidate.takes(self.survey, index) {
            let is_in_list = outward
                .next()
                .is_some_and(|next| self.survey.line(next).is_content());
            return self.role_of_fitting(line, is_in_list, evidence);
        }
        self.role_of_misfit(line, outward, evidence)
    }

    /// A line that does not fit as a row may be a damaged one.
    fn role_of_misfit(
        &self,
        line: Line,
        beyond: impl Iterator<Item = usize>,
        evidence: &Evidence,
    ) -> LineRole {
        if self.candidate.arrangement != Arrangement::Rectangle
            || line.is_heading()
            || self.is_numbering(&line)
        {
            return LineRole::Other;
        }
        if line.is_gap() && !self.is_nearly_a_row_of_holes(&line) {
            return LineRole::Other;
        }
        let found = self
            .width(line.index)
            .unwrap_or_else(|| line.letter_count());
        if self.rows_go_on(beyond, evidence) && !is_surely_a_word(&line, evidence) {
            return LineRole::Damaged {
                found,
                is_at_edge: false,
            };
        }
        let is_like_a_row = self.is_like_a_row(&line);
        if !is_like_a_row && line.letter_count() != self.candidate.form.width {
            return LineRole::Other;
        }
        if self.is_foreign(&line) || line.is_stock_title() || evidence.holds_line(line.text) {
            return LineRole::Other;
        }
        if !is_like_a_row || (self.candidate.is_packed() && is_english_phrase(&line)) {
            return LineRole::Doubtful;
        }
        LineRole::Damaged {
            found,
            is_at_edge: true,
        }
    }

    fn is_nearly_as_wide(&self, line: &Line) -> bool {
        self.width(line.index)
            .is_some_and(|width| width.abs_diff(self.candidate.form.width) <= NEAR_WIDTH)
    }

    /// `###` next to rows such as `A##B`.
    fn is_nearly_a_row_of_holes(&self, line: &Line) -> bool {
        let Some(filler) = line.text.trim().chars().next() else {
            return false;
        };
        self.is_nearly_as_wide(line)
            && self
                .candidate
                .sample(self.survey)
                .any(|cells| cells.contains(filler))
    }

    /// Nearly as wide as the rows, or spelt out as they are, or too long for a word.
    fn is_like_a_row(&self, line: &Line) -> bool {
        if self.is_nearly_as_wide(line) {
            return true;
        }
        let Some(width) = self.width(line.index) else {
            return false;
        };
        if self.candidate.is_packed() {
            return width > LONGEST_WORD && !line.text.trim().contains(' ');
        }
        width > 1
    }

    /// Whether a row comes among `lines` before any gap, heading or listed word.
    fn rows_go_on(&self, lines: impl Iterator<Item = usize>, evidence: &Evidence) -> bool {
        for index in lines {
            let line = self.survey.line(index);
            if !line.is_content() || is_surely_a_word(&line, evidence) {
                return false;
            }
            if self.candidate.takes(self.survey, index)
                && !self.is_foreign(&line)
                && !evidence.holds_line(line.text)
            {
                return true;
            }
        }
        false
    }

    /// A line that fits as a row may be a ruler, a title or a word. It `is_in_list` if more text
    /// lies beyond it.
    fn role_of_fitting(&self, line: Line, is_in_list: bool, evidence: &Evidence) -> LineRole {
        let row = self
            .candidate
            .row(self.survey, line.index)
            .filter(|row| row.span.end <= line.text.len());
        let cells = Line::alone(row.map_or(line.text, |row| &line.text[row.span.clone()]));
        if self.is_numbering(&cells) {
            return LineRole::Other;
        }
        // Words and titles are not spelt out.
        if !self.candidate.is_packed() {
            return LineRole::Row;
        }
        let stands_out = row.is_some_and(|row| !row.is_whole) && !self.has_side_list;
        let is_flush_by_a_shape = self.candidate.arrangement == Arrangement::Shape
            && row.is_some_and(|row| row.start == 0);
        let is_placed_like_a_word = is_in_list || stands_out || is_flush_by_a_shape;
        let may_be_word = is_placed_like_a_word && cells.letter_count() >= SHORTEST_WORD;
        let is_in_another_case = self.is_in_another_case(&cells);
        let word = if stands_out { line.text } else { cells.text };
        if (may_be_word || is_in_another_case) && evidence.holds_line(word) {
            return LineRole::Other;
        }
        // Autocorrect capitalises a first row, so case alone decides nothing.
        if is_in_another_case && self.reads_as_text(&cells, is_in_list) {
            return LineRole::Doubtful;
        }
        if is_english_phrase(&cells) {
            return LineRole::Doubtful;
        }
        LineRole::Row
    }

    /// Whether more than autocorrect sets a line apart: `Xqzt` over capitals, `My zoo`, `Pets`.
    fn reads_as_text(&self, cells: &Line, is_in_list: bool) -> bool {
        if self.is_in_capitals && (cells.is_capitalised() || is_in_list) {
            return true;
        }
        cells.text.contains(' ') || text::is_english(cells.text)
    }

    /// A lone line like a row: one of full width beyond a gap, or a cut one before a gap.
    pub fn stray_row(&self, side: Side, evidence: &Evidence) -> Option<usize> {
        if self.candidate.arrangement != Arrangement::Rectangle
            || self.candidate.form.width < TELLING_WIDTH
        {
            return None;
        }
        let lines: Vec<Line> = self
            .outward(side)
            .map(|index| self.survey.line(index))
            .collect();
        let gaps = lines.iter().position(|line| !line.is_gap())?;
        let (line, beyond) = lines[gaps..].split_first()?;
        let is_alone = beyond.first().is_none_or(Line::is_gap);
        let is_like_a_row = if gaps == 0 {
            side == Side::Below
                && self.width(line.index).is_some()
                && !beyond.iter().all(Line::is_gap)
        } else {
            self.candidate.takes(self.survey, line.index)
        };
        (is_alone && is_like_a_row && !self.is_explained(line, evidence)).then_some(line.index)
    }

    /// Whether `line` is a heading, a title or a word in the grid.
    fn is_explained(&self, line: &Line, evidence: &Evidence) -> bool {
        !line.is_content()
            || line.is_stock_title()
            || self.is_foreign(line)
            || evidence.holds_line(line.text)
    }

    /// How many cells the line has, by the reading that is most like the rows.
    pub fn width(&self, index: usize) -> Option<usize> {
        self.candidate
            .readings_like_its_rows(self.survey, index)
            .filter(|row| row.is_whole || self.has_side_list)
            .filter(|row| !row.has_pairs)
            .map(|row| row.form.width)
            .min_by_key(|width| width.abs_diff(self.candidate.form.width))
    }

    /// A ruler, a count or a size.
    fn is_numbering(&self, line: &Line) -> bool {
        if line.is_numeric() && !self.has_digits {
            return true;
        }
        // In a grid of digits alone, `1 2 3` may be a row.
        let is_unlike_the_cells = line.is_numeric() && self.has_letters;
        labels::is_ruler(line.text) && (self.candidate.form.is_labelled || is_unlike_the_cells)
    }

    /// Whether `line` is written so unlike the rows that it is none.
    fn is_foreign(&self, line: &Line) -> bool {
        if self.is_numbering(line) {
            return true;
        }
        let mut parts = line.text.split([' ', '\t', ',', ';', '|']);
        self.is_in_another_case(line) && parts.any(|part| text::letter_count(part) > LONGEST_CELL)
    }

    /// `Pets` by rows of one case, or `pets` by rows of four capitals.
    pub fn is_in_another_case(&self, line: &Line) -> bool {
        if line.is_capitalised() && !self.has_mixed_rows {
            return true;
        }
        let is_lower_case = line.text.trim().chars().all(char::is_lowercase);
        self.is_in_capitals && is_lower_case && line.letter_count() == self.candidate.form.width
    }
}

impl Side {
    fn away_from(self, index: usize, lines: usize) -> Option<usize> {
        match self {
            Self::Above => index.checked_sub(lines),
            Self::Below => index.checked_add(lines),
        }
    }
}

/// Whether digits are cells, as in `A1B2`, and not only rulers that were taken for rows.
fn has_digits_for_cells(rows: &[Line]) -> bool {
    let numeric = rows.iter().filter(|row| row.is_numeric()).count();
    if numeric == rows.len() || numeric > MOST_LINES_OF_NUMBERING {
        return true;
    }
    rows.iter()
        .any(|row| !row.is_numeric() && row.text.contains(|c: char| c.is_ascii_digit()))
}

/// In the grid, and too long to be there by chance.
fn is_surely_a_word(line: &Line, evidence: &Evidence) -> bool {
    line.letter_count() >= SHORTEST_WORD && evidence.holds_line(line.text)
}

/// Such as `ZOO ANIMALS`. A row with a stray space is hardly ever two words.
fn is_english_phrase(line: &Line) -> bool {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    words.len() > 1
        && line.letter_count() >= SHORTEST_PHRASE
        && words.into_iter().all(text::is_english)
}

/// `candidate` less the outer lines that fit it but are no rows.
pub fn trimmed(survey: &LineSurvey, candidate: GridCandidate) -> GridCandidate {
    if candidate.is_folded() {
        return candidate;
    }
    let candidate = trimmed_on(Side::Below, survey, candidate);
    trimmed_on(Side::Above, survey, candidate)
}

/// Takes off one outer line after another, and asks what it is to the rest.
fn trimmed_on(side: Side, survey: &LineSurvey, mut candidate: GridCandidate) -> GridCandidate {
    let mut rest = candidate.clone();
    for _ in 0..MOST_LINES_TRIMMED {
        let mut rows = rest.rows(survey);
        let outer = if side == Side::Below {
            rows.next_back()
        } else {
            rows.next()
        };
        let Some((_, outer)) = outer else { break };
        let Some((first, _)) = rows.next() else { break };
        let Some((last, _)) = rows.next_back() else {
            break;
        };
        drop(rows);
        rest = rest.on(first..last + 1);

        let is_cheap_to_copy = rest.lines.len() * rest.form.width <= MOST_CELLS_COPIED;
        let may_be_word = rest.is_packed() && outer.form.width <= LONGEST_WORD && is_cheap_to_copy;
        let grid = may_be_word
            .then(|| cells::copy(survey, &rest).ok())
            .flatten();
        let edges = Edges::new(survey, &rest);
        if Evidence::weigh(grid.as_ref(), |evidence| edges.role(side, evidence)) != LineRole::Row {
            candidate = rest.clone();
            continue;
        }
        // A list under a shape fits it whatever its words' lengths, so one that is missing from the
        // grid must not end the search.
        let is_flush_under_a_shape =
            rest.arrangement == Arrangement::Shape && side == Side::Below && outer.start == 0;
        if !(may_be_word && is_flush_under_a_shape) {
            break;
        }
    }
    candidate
}
