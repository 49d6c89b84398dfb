//! A grid that is known by its cells, with text placed round it on a page. Where the lines stand,
//! and in what size of type, tells the list from the title, the instructions and the decoration.

use std::ops::Range;

use super::context::Context;
use super::marker::{self, Series};
use super::{at_any_mark, run};
use crate::read::evidence::Evidence;
use crate::read::fate::Why;
use crate::read::line::Line;
use crate::read::sheet::{self, Clarity, Frame, Kind, Origin};
use crate::text;

/// A line with this share of its letters in the grid is part of the list.
pub const LISTED: f32 = 0.6;

/// Lengths of words, in letters. Most grids hold a short word by chance, and so what a speck or a
/// drawing is read as. A telling one is there by chance now and then, and a long one hardly ever.
const SHORT: usize = 3;
const TELLING: usize = 4;
const LONG: usize = 5;

/// Multiples of a size of type that are the same size.
const SAME: Range<f32> = 0.85..1.15;

pub struct Sifted<'a> {
    /// In the order in which they are read.
    pub listed: Vec<Line<'a>>,
    pub title: Option<Line<'a>>,
    pub left_out: Vec<(Line<'a>, Why)>,
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    line: Line<'a>,
    frame: Frame,
    /// Of its letters, those in words of the grid.
    share: f32,
}

impl Placed<'_> {
    fn is_found(&self) -> bool {
        self.share >= LISTED
    }

    fn is_clear(&self) -> bool {
        self.frame.clarity >= Clarity::Clear
    }

    fn length(&self) -> usize {
        text::width(&self.line.text.replace([' ', ','], ""))
    }

    fn has_word_of(&self, letters: usize) -> bool {
        self.line
            .text
            .split([' ', ','])
            .any(|word| text::width(word) >= letters)
    }

    /// Whether it is surely text. A drawing or a wood grain is read as unclear letters, which fit
    /// some run of the grid, but seldom an English one, or several runs.
    fn is_credible(&self) -> bool {
        let is_english = |word: &str| word.len() >= LONG && text::is_english(word);
        self.is_clear()
            || self.words() > 1 && self.length() > 2 * LONG
            || self.line.text.split([' ', ',']).any(is_english)
    }

    fn words(&self) -> usize {
        self.line.text.split(' ').count()
    }

    fn may_be_an_entry(&self) -> bool {
        /// Words. A longer line is a sentence.
        const LONGEST_PHRASE: usize = 3;
        self.length() >= SHORT && !self.line.is_heading() && self.words() <= LONGEST_PHRASE
    }
}

/// A page's lines, and what the surest of them say of its list.
struct Sifter<'a, 'b> {
    lines: &'b [Placed<'a>],
    is_exact: bool,
    /// How many lines are surely listed, and the size of their type.
    sure: usize,
    size: f32,
    /// The most letters that an entry may have.
    longest: usize,
}

pub fn sift<'a>(context: Context, lines: &[Line<'a>]) -> Sifted<'a> {
    let mut sifted = Sifted {
        listed: Vec::new(),
        title: None,
        left_out: Vec::new(),
    };
    let origin = |line: &Line| -> Origin { context.sheet.origin(line.index) };
    for page in lines.chunk_by(|a, b| origin(a) == origin(b)) {
        let placed = page
            .iter()
            .filter_map(|&line| match context.sheet.kind(line.index) {
                Kind::Placed(frame) => Some(Placed {
                    line,
                    frame,
                    share: share_in_grid(context.evidence, line),
                }),
                _ => None,
            });
        sift_page(context, &placed.collect::<Vec<_>>(), &mut sifted);
    }
    sifted
}

fn sift_page<'a>(context: Context, lines: &[Placed<'a>], sifted: &mut Sifted<'a>) {
    let page = Sifter::new(context, lines);
    let (mut listed, mut unused) = (Vec::new(), Vec::new());
    for line in lines {
        if !page.is_like(line) || page.ends_a_sentence(line) || page.is_a_lone_label(line) {
            unused.push(line);
        } else if page.is_listed(line) {
            listed.push(line);
        } else if page.in_column(line) > 0 && line.may_be_an_entry() {
            let why = if line.is_credible() {
                Why::Unclear
            } else {
                Why::Unreadable
            };
            sifted.left_out.push((line.line, why));
        } else {
            unused.push(line);
        }
    }
    sifted
        .listed
        .extend(sheet::by_columns(listed, |line| line.frame).map(|line| line.line));
    sifted.title = sifted.title.or(page.title(&unused));
    unused.retain(|line| Some(line.line) != sifted.title);
    sifted.left_out.extend(
        unused
            .into_iter()
            .map(|line| (line.line, page.why_unused(line))),
    );
}

/// The lines that are most surely listed: by the best kind of evidence of which there is enough.
fn surest<'a, 'b>(lines: &'b [Placed<'a>], is_exact: bool) -> Vec<&'b Placed<'a>> {
    /// Lines with a long word, which need not be clear.
    const ENOUGH_LONG: usize = 3;
    /// In a picture, one line in so many must be a short word before short words are a list.
    const LINES_PER_SHORT: usize = 8;
    let with = |least: usize, is_clear: bool| {
        let found = lines
            .iter()
            .filter(|line| line.is_found() && line.has_word_of(least));
        found
            .filter(|line| line.is_clear() >= is_clear)
            .collect::<Vec<_>>()
    };
    // One short word in a picture is a button or a label.
    let (telling, last) = match is_exact {
        true => (1, (with(1, true), 1)),
        false => (
            2,
            (
                with(SHORT, true),
                lines
                    .len()
                    .div_ceil(LINES_PER_SHORT)
                    .max(ENOUGH_LONG.min(lines.len() / 2))
                    .max(1),
            ),
        ),
    };
    let tiers = [
        (with(LONG, false), ENOUGH_LONG),
        (with(TELLING, true), telling),
        (with(LONG, true), 1),
        last,
    ];
    let mut tiers = tiers.into_iter();
    tiers
        .find(|(lines, enough)| lines.len() >= *enough)
        .map(|tier| tier.0)
        .unwrap_or_default()
}

impl<'a, 'b> Sifter<'a, 'b> {
    fn new(context: Context, lines: &'b [Placed<'a>]) -> Self {
        /// In sides of the grid: an entry may be two words that are hidden apart.
        const LONGEST: usize = 2;
        let is_exact = lines
            .iter()
            .all(|line| line.frame.clarity == Clarity::Exact);
        let mut sizes: Vec<f32> = surest(lines, is_exact)
            .iter()
            .map(|line| line.frame.size)
            .collect();
        sizes.sort_by(f32::total_cmp);
        let size = sizes.get(sizes.len() / 2).copied().unwrap_or(0.0);
        let longest = context
            .evidence
            .grid
            .map_or(0, |grid| LONGEST * grid.rows.max(grid.cols));
        Self {
            lines,
            is_exact,
            sure: sizes.len(),
            size,
            longest,
        }
    }

    /// Whether a line is in the list's type. The ranges are multiples of its size.
    fn is_like(&self, line: &Placed) -> bool {
        /// A listed word may have been shrunk to fit its column.
        const SHRUNK: Range<f32> = 0.4..1.3;
        /// In pixels, `acorn` is two thirds as tall as `hill`.
        const MEASURED: Range<f32> = 0.62..1.5;
        /// With a tall letter and a flourish, `dusk` is twice as tall as `mars`.
        const AMONG_OTHERS: Range<f32> = 0.62..2.1;
        let range = match self.is_exact {
            true if line.is_found() && line.has_word_of(SHORT) => SHRUNK,
            true => SAME,
            false if line.is_found() && self.has_neighbours_both_ways(line) => AMONG_OTHERS,
            false => MEASURED,
        };
        range.contains(&(line.frame.size / self.size))
    }

    fn are_level(&self, line: &Placed, other: &Placed) -> bool {
        (other.frame.middle - line.frame.middle).abs() < self.size / 2.0
    }

    /// Whether words of the grid stand both above or below it and level with it, as by no title.
    fn has_neighbours_both_ways(&self, line: &Placed) -> bool {
        let mut others = self
            .lines
            .iter()
            .filter(|other| other.is_found() && other.line != line.line);
        others
            .clone()
            .any(|other| is_in_column(line.frame, other.frame, self.size))
            && others.any(|other| self.are_level(line, other))
    }

    /// The other lines that are in the grid and in the list's type.
    fn fellows(&self, line: &Placed<'a>) -> impl Iterator<Item = &Placed<'a>> {
        let own = line.line;
        self.lines
            .iter()
            .filter(move |other| other.is_found() && other.line != own && self.is_like(other))
    }

    /// How many fellows are above or below it: none, one, or two for more.
    fn in_column(&self, line: &Placed<'a>) -> usize {
        let is_aligned = |other: &&Placed| is_in_column(line.frame, other.frame, self.size);
        self.fellows(line).filter(is_aligned).take(2).count()
    }

    /// The same for those that are level with it, to within half the type's size.
    fn in_row(&self, line: &Placed<'a>) -> usize {
        let is_level = |other: &&Placed| self.are_level(line, other);
        self.fellows(line).filter(is_level).take(2).count()
    }

    /// Whether a fellow shows that an unclear line beside it is text.
    fn vouches(&self, fellow: &Placed, line: &Placed) -> bool {
        /// Letters. Two scraps side by side do not both fit so long a run.
        const VERY_LONG: usize = 7;
        (fellow.is_credible() || fellow.length() >= VERY_LONG)
            && is_in_column(line.frame, fellow.frame, self.size)
    }

    /// An English word that the grid holds, in the type of a list: `bun`, wherever it stands.
    fn is_plainly_listed(&self, line: &Placed<'a>) -> bool {
        const A_LIST: usize = 3;
        let is_read =
            line.is_clear() || line.frame.clarity == Clarity::Laid && line.length() >= TELLING;
        let is_a_word = line.length() >= SHORT && text::is_english(line.line.text);
        !self.is_exact && self.sure >= A_LIST && line.is_found() && is_read && is_a_word
    }

    /// As the `10.` before a word does, which may be read as `io`.
    fn leads_another(&self, line: &Placed) -> bool {
        self.lines.iter().any(|other| {
            self.are_level(line, other)
                && (0.0..2.0 * self.size).contains(&(other.frame.left - line.frame.right))
        })
    }

    /// What a speck or a drawing is read as: two letters, or unclear ones that no neighbour vouches
    /// for.
    fn is_a_scrap(&self, line: &Placed<'a>) -> bool {
        if !self.is_exact && line.length() < SHORT {
            return !line.is_clear() || self.in_column(line) < 2 || self.leads_another(line);
        }
        !line.is_credible() && !self.fellows(line).any(|other| self.vouches(other, line))
    }

    fn is_listed(&self, line: &Placed<'a>) -> bool {
        /// With fewer sure lines, a list has no columns to stand in.
        const FEWEST_IN_COLUMNS: usize = 3;
        let (in_column, in_row) = (self.in_column(line), self.in_row(line));
        if self.is_plainly_listed(line) {
            true
        } else if self.is_a_scrap(line) {
            false
        } else if !line.is_found() {
            let is_among_them = in_column >= 2
                || in_column > 0 && in_row > 0
                || self.is_exact && in_column + in_row > 0;
            is_among_them && self.may_be_missing(line)
        } else if !line.is_clear() && line.length() <= TELLING {
            in_column + in_row >= 2 && line.length() >= SHORT
        } else {
            // Standing alone in a picture, a short word is a label and a large one is the title.
            let is_plain = line.frame.size < SAME.end * self.size
                && (line.has_word_of(LONG) || line.words() > 1);
            line.has_word_of(TELLING) && (self.is_exact || is_plain)
                || in_column > 0
                || self.sure < FEWEST_IN_COLUMNS
                || in_row > 0 && line.length() >= SHORT
        }
    }

    /// Whether a line that is not in the grid could be an entry. A phrase on top is a heading.
    fn may_be_missing(&self, line: &Placed<'a>) -> bool {
        let is_on_top = self.in_row(line) == 0
            && self
                .fellows(line)
                .all(|other| other.frame.middle >= line.frame.middle);
        line.may_be_an_entry()
            && line.length() <= self.longest
            && !(line.words() > 1 && is_on_top)
            && (line.is_clear() || line.share > 0.0)
    }

    /// `Date:` at the top of a page, though the grid may spell it by chance.
    fn is_a_lone_label(&self, line: &Placed<'a>) -> bool {
        line.line.text.ends_with(':') && self.in_column(line) == 0
    }

    fn ends_a_sentence(&self, line: &Placed<'a>) -> bool {
        /// In sizes of type: the most from one line of a paragraph to the next.
        const LEADING: f32 = 2.0;
        /// Words. A line that was wrapped has more.
        const SHORT_LINE: usize = 5;
        let runs_on = |other: &Placed| {
            (0.0..LEADING * self.size).contains(&(line.frame.middle - other.frame.middle))
                && other.line != line.line
                && !other.is_found()
                && other.words() > SHORT_LINE
                && !other.line.text.ends_with(['.', '!', ':'])
                && is_in_column(line.frame, other.frame, self.size)
        };
        !line.is_found() && self.lines.iter().any(runs_on)
    }

    /// A picture's title is often in a fancy font, and is better left out than garbled.
    fn title(&self, unused: &[&Placed<'a>]) -> Option<Line<'a>> {
        let large = unused.iter().filter(|line| {
            line.frame.size > self.size && line.length() >= SHORT && !line.line.text.ends_with(':')
        });
        let largest = large
            .rev()
            .max_by(|a, b| a.frame.size.total_cmp(&b.frame.size));
        largest.filter(|_| self.is_exact).map(|line| line.line)
    }

    fn why_unused(&self, line: &Placed) -> Why {
        let text = line.line.text;
        if !self.is_exact {
            Why::Decoration
        } else if text.ends_with(')') && marker::strip(text, None).1.is_some() {
            Why::LoneClue
        } else if line.is_found() && line.has_word_of(TELLING) && line.may_be_an_entry() {
            Why::NotAWord
        } else {
            Why::Decoration
        }
    }
}

/// How many of a line's letters belong to words in the grid. A clue or a remark does not count.
pub fn share_in_grid(evidence: &Evidence, line: Line) -> f32 {
    if is_a_clue_with_a_length(line.text) {
        return 0.0;
    }
    let is_word = |word: &&str| text::width(word) >= SHORT && evidence.holds(word);
    let halves = at_any_mark(line).map(|[head, tail]| (head.piece, tail.piece));
    if halves.is_some_and(|(head, _)| is_word(&marker::strip(head.text, None).0)) {
        return 1.0;
    }
    let words = halves
        .filter(|(head, _)| {
            line.text
                .get(head.text.len()..)
                .is_some_and(|it| it.starts_with(':'))
        })
        .map_or(line, |(_, tail)| tail);
    let (mut held, mut all, series) = (0, 0, (!evidence.has_digits()).then_some(Series::Numbers));
    for field in run::cells(words.of(words.text.split(" (").next().unwrap_or("")), None) {
        let entry = marker::strip(field.piece.text, series).0;
        let parts: usize = entry.split(' ').filter(is_word).map(text::width).sum();
        let letters = text::width(&entry.replace(' ', ""));
        held += if evidence.holds(entry) && letters > 1 {
            letters
        } else {
            parts
        };
        all += letters;
    }
    held as f32 / all.max(1) as f32
}

/// `A slow river of ice (7)`: the length in brackets is not its own.
fn is_a_clue_with_a_length(line: &str) -> bool {
    let Some((clue, length)) = line
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
    else {
        return false;
    };
    let letters = clue.matches(char::is_alphabetic).count();
    super::word_count(clue) > 2 && length.parse().is_ok_and(|length: usize| length < letters)
}

/// Whether two lines are near each other, and flush left, centred or flush right.
fn is_in_column(a: Frame, b: Frame, size: f32) -> bool {
    /// In sizes of type: two or three lines apart.
    const NEAR: f32 = 5.0;
    /// In sizes of type: less than a letter out of line.
    const FLUSH: f32 = 0.8;
    /// Few lists are flush right, so they must be this many times as exact.
    const RIGHT_STRICTNESS: f32 = 4.0;
    let (left, right) = (a.left - b.left, a.right - b.right);
    (a.middle - b.middle).abs() < NEAR * size
        && left
            .abs()
            .min((left + right).abs() / 2.0)
            .min(right.abs() * RIGHT_STRICTNESS)
            < FLUSH * size
}
