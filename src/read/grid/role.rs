//! What a line at the edge of a block is. A wrong grid with no warning is the worst that the
//! reader can do, so a line that is nearly a row is refused, and one that may be a row is noted.

use super::block::{Block, Layout};
use super::cells;
use super::row::{self, Style};
use super::survey::Survey;
use crate::read::evidence::Evidence;
use crate::read::line::Line;
use crate::text;

/// A line that touches the grid and is this close to its width is a damaged row.
const NEAR_WIDTH: usize = 2;
/// A longer string of letters is a row, not a word.
pub const LONGEST_WORD: usize = 64;
/// How many lines away more rows are looked for.
const REACH: usize = 4;
/// A block with more cells is not copied to see whether its outer rows are words in it.
pub const MOST_CELLS_COPIED: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Row,
    /// A gap, a ruler, a title, a heading or a listed word.
    Other,
    Damaged {
        found: usize,
        is_at_edge: bool,
    },
    Doubtful,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Above,
    Below,
}

/// A block, and how its rows are written.
pub struct Judge<'a> {
    survey: &'a Survey,
    block: &'a Block,
    has_digits: bool,
    has_letters: bool,
    has_mixed_rows: bool,
    is_in_capitals: bool,
    has_side_list: bool,
}

impl<'a> Judge<'a> {
    pub fn new(survey: &'a Survey, block: &'a Block) -> Self {
        let rows: Vec<Line> = block.sample(survey).map(Line::alone).collect();
        let any = |test: fn(char) -> bool| rows.iter().any(|row| row.text.contains(test));
        Self {
            survey,
            block,
            has_digits: rows.iter().all(Line::is_numeric)
                || rows.iter().any(|row| {
                    !row.is_numeric() && row.text.contains(|c: char| c.is_ascii_digit())
                })
                || rows.iter().filter(|row| row.is_numeric()).count() > 3,
            has_letters: any(char::is_alphabetic),
            has_mixed_rows: rows.iter().any(Line::is_mixed_case),
            is_in_capitals: rows.len() > 2
                && any(char::is_uppercase)
                && !any(|c| c.is_lowercase() && c != 'ß'),
            has_side_list: block.rows(survey).take(rows.len()).any(|(_, row)| !row.is_whole),
        }
    }

    /// The lines that lead away from the block on one side, in step with its rows.
    pub fn outward(&self, side: Side) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let (survey, Block { lines, step, .. }) = (self.survey, self.block.clone());
        let (from, way) = if side == Side::Above { (lines.start, -1) } else { (lines.end - 1, 1) };
        let is_table = survey.line(from).text.contains('|');
        let next = move |&index: &usize| {
            let index = index.checked_add_signed(way)?;
            let index =
                index.checked_add_signed(way * isize::from(is_table && survey.is_border(index)))?;
            let is_spacer = step > 1 && survey.is_blank(index);
            index.checked_add_signed(if is_spacer { way * (step as isize - 1) } else { 0 })
        };
        std::iter::successors(Some(from), next).skip(1).take(REACH)
    }

    /// The role of the line that touches the block on one side.
    pub fn role(&self, side: Side, evidence: &Evidence) -> Role {
        let mut outward = self.outward(side);
        let Some(index) = outward.next() else { return Role::Other };
        let (line, Block { form, layout, .. }) = (self.survey.line(index), self.block);
        let is_packed = form.style == Style::Packed;
        if self.block.takes(self.survey, index) {
            let is_in_list = outward.next().is_some_and(|next| self.survey.line(next).is_content());
            return self.role_of_fitting(index, is_in_list, evidence);
        }
        let found = self.width(index);
        let is_near = found.is_some_and(|found| found.abs_diff(form.width) <= NEAR_WIDTH);
        let is_holes = is_near
            && self
                .block
                .sample(self.survey)
                .any(|cells| cells.contains(|c| line.text.trim().starts_with(c)));
        if *layout != Layout::Rectangle
            || line.is_heading()
            || line.is_gap() && !is_holes
            || self.is_numbering(&line)
        {
            return Role::Other;
        }
        let is_word = |line: &Line| evidence.holds_line(line.text);
        let is_long_word = |line: &Line| line.letter_count() > 2 && is_word(line);
        let is_row = |&index: &usize| {
            let line = self.survey.line(index);
            self.block.takes(self.survey, index) && !self.is_foreign(&line) && !is_word(&line)
        };
        let ends_grid = |line: Line| !line.is_content() || is_long_word(&line);
        let mut beyond = outward.take_while(|&index| !ends_grid(self.survey.line(index)));
        let letters = found.unwrap_or_else(|| line.letter_count());
        if beyond.any(|index| is_row(&index)) && !is_long_word(&line) {
            return Role::Damaged { found: letters, is_at_edge: false };
        }
        let is_like_a_row = is_near
            || found.is_some_and(|found| {
                if is_packed {
                    found > LONGEST_WORD && !line.text.trim().contains(' ')
                } else {
                    found > 1
                }
            });
        match () {
            () if !is_like_a_row && line.letter_count() != form.width => Role::Other,
            () if self.is_foreign(&line) || line.is_stock_title() || is_word(&line) => Role::Other,
            () if !is_like_a_row || is_packed && is_english_phrase(&line) => Role::Doubtful,
            () => Role::Damaged { found: letters, is_at_edge: true },
        }
    }

    fn role_of_fitting(&self, index: usize, is_in_list: bool, evidence: &Evidence) -> Role {
        let (line, Block { form, layout, .. }) = (self.survey.line(index), self.block);
        let row = self.block.row(self.survey, index).filter(|row| row.span.end <= line.text.len());
        let cells = Line::alone(row.map_or(line.text, |row| &line.text[row.span.clone()]));
        let stands_out = row.is_some_and(|row| !row.is_whole) && !self.has_side_list;
        let may_be_word = form.style == Style::Packed
            && cells.letter_count() > 2
            && (is_in_list
                || stands_out
                || *layout == Layout::Shape && row.is_some_and(|row| row.start == 0));
        // Autocorrect capitalises a first row, so case alone decides nothing.
        let is_odd = form.style == Style::Packed && self.is_in_another_case(&cells);
        let is_unlike_capitals = self.is_in_capitals && (cells.is_capitalised() || is_in_list);
        match () {
            () if self.is_numbering(&cells) => Role::Other,
            () if (may_be_word || is_odd)
                && evidence.holds_line(if stands_out { line.text } else { cells.text }) =>
            {
                Role::Other
            }
            () if is_odd
                && (is_unlike_capitals
                    || cells.text.contains(' ')
                    || text::is_english(cells.text)) =>
            {
                Role::Doubtful
            }
            () if form.style == Style::Packed && is_english_phrase(&cells) => Role::Doubtful,
            () => Role::Row,
        }
    }

    /// A lone line like a row: one of full width beyond a gap, or a cut one before a gap.
    pub fn stray_row(&self, side: Side, evidence: &Evidence) -> Option<usize> {
        let lines: Vec<(usize, Line)> =
            self.outward(side).map(|index| (index, self.survey.line(index))).collect();
        let first = lines.iter().position(|(_, line)| !line.is_gap())?;
        let (index, line) = &lines[first];
        let is_like_a_row = match first {
            0 => {
                side == Side::Below
                    && self.width(*index).is_some()
                    && lines[1..].iter().any(|(_, line)| !line.is_gap())
            }
            _ => self.block.takes(self.survey, *index),
        };
        let is_alone = lines.get(first + 1).is_none_or(|(_, next)| next.is_gap());
        // In narrower grids, too many words are as wide as a row.
        let is_telling = self.block.layout == Layout::Rectangle && self.block.form.width >= 4;
        let is_unexplained = || {
            line.is_content()
                && !line.is_stock_title()
                && !self.is_foreign(line)
                && !evidence.holds_line(line.text)
        };
        (is_telling && is_like_a_row && is_alone && is_unexplained()).then_some(*index)
    }

    /// How many cells the line has, by the reading that is most like the rows.
    pub fn width(&self, index: usize) -> Option<usize> {
        let is_usable = |row: &&row::Row| row.is_whole || self.has_side_list;
        let widths = self
            .block
            .in_style(self.survey, index)
            .filter(is_usable)
            .filter(|row| !row.has_pairs)
            .map(|row| row.form.width);
        widths.min_by_key(|width| width.abs_diff(self.block.form.width))
    }

    /// A ruler, a count or a size.
    fn is_numbering(&self, line: &Line) -> bool {
        let is_ruler = row::is_ruler(line.text);
        line.is_numeric() && (!self.has_digits || self.has_letters && is_ruler)
            || is_ruler && self.block.form.is_labelled
    }

    /// Whether `line` is written so unlike the rows that it is none.
    fn is_foreign(&self, line: &Line) -> bool {
        let is_cells =
            line.text.split([' ', '\t', ',', ';', '|']).all(|field| text::letter_count(field) <= 2);
        self.is_numbering(line) || self.is_in_another_case(line) && !is_cells
    }

    pub fn is_in_another_case(&self, line: &Line) -> bool {
        let is_small = line.text.trim().chars().all(char::is_lowercase)
            && line.letter_count() == self.block.form.width;
        line.is_capitalised() && !self.has_mixed_rows || self.is_in_capitals && is_small
    }
}

/// Such as `ZOO ANIMALS`. A row with a stray space is hardly ever two words.
fn is_english_phrase(line: &Line) -> bool {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    words.len() > 1 && line.letter_count() > 5 && words.into_iter().all(text::is_english)
}

/// `block` less the outer lines that fit it but are no rows.
pub fn trimmed(survey: &Survey, mut block: Block) -> Block {
    let is_shape = block.layout == Layout::Shape;
    for side in [Side::Below, Side::Above] {
        // A list under a shape fits it whatever its words' lengths, so one that is missing from the
        // grid must not end the search.
        let mut rest = block.clone();
        for _ in 0..if matches!(block.layout, Layout::Folded(_)) { 0 } else { LONGEST_WORD } {
            let mut rows = rest.rows(survey);
            let outer = if side == Side::Below { rows.next_back() } else { rows.next() };
            let (Some((_, outer)), Some((first, _)), Some((last, _))) =
                (outer, rows.next(), rows.next_back())
            else {
                break;
            };
            drop(rows);
            rest = rest.on(first..last + 1);
            let may_hold_words = block.form.style == Style::Packed
                && outer.form.width <= LONGEST_WORD
                && rest.lines.len() * block.form.width <= MOST_CELLS_COPIED;
            let grid = may_hold_words.then(|| cells::copy(survey, &rest).ok()).flatten();
            let judge = Judge::new(survey, &rest);
            match Evidence::weigh(grid.as_ref(), |evidence| judge.role(side, evidence)) {
                Role::Row
                    if is_shape && may_hold_words && outer.start == 0 && side == Side::Below => {}
                Role::Row => break,
                _ => block = rest.clone(),
            }
        }
    }
    block
}
