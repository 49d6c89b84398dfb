//! A grid that is known by its cells, with text placed round it on a page. Where the lines stand,
//! and in what size of type, tells the list from the title, the instructions and the decoration.

use super::context::Context;
use super::entry::{self, Style};
use super::marker;
use crate::read::fate::Why;
use crate::read::line::Line;
use crate::read::sheet::{self, Clarity, Frame, Kind, Origin};
use crate::text;

/// A line with this share of its letters in the grid is part of the list.
pub const LISTED: f32 = 0.6;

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
        self.line.text.split([' ', ',']).any(|word| text::width(word) >= letters)
    }

    fn may_be_an_entry(&self) -> bool {
        self.length() >= 3 && !self.line.is_heading() && self.line.text.split(' ').count() <= 3
    }
}

pub fn sift<'a>(context: Context, lines: &[Line<'a>]) -> Sifted<'a> {
    let mut sifted = Sifted { listed: Vec::new(), title: None, left_out: Vec::new() };
    let origin = |line: &Line| -> Origin { context.sheet.origin(line.index) };
    for page in lines.chunk_by(|a, b| origin(a) == origin(b)) {
        let placed = page.iter().filter_map(|&line| match context.sheet.kind(line.index) {
            Kind::Placed(frame) => {
                Some(Placed { line, frame, share: share_in_grid(context, line) })
            }
            _ => None,
        });
        sift_page(context, &placed.collect::<Vec<_>>(), &mut sifted);
    }
    sifted
}

fn sift_page<'a>(context: Context, lines: &[Placed<'a>], sifted: &mut Sifted<'a>) {
    let is_exact = lines.iter().all(|line| line.frame.clarity == Clarity::Exact);
    let found: Vec<&Placed> = lines.iter().filter(|line| line.is_found()).collect();
    // Short words are in most grids by chance, and so is what a speck or a picture is read as.
    let with = |least: usize, is_clear: bool| {
        let lines =
            found.iter().filter(|line| line.has_word_of(least) && line.is_clear() >= is_clear);
        lines.collect::<Vec<_>>()
    };
    let tiers = [
        (with(5, false), 3),
        (with(4, true), 1),
        (
            with(if is_exact { 1 } else { 3 }, true),
            if is_exact { 1 } else { lines.len().div_ceil(8) },
        ),
    ];
    let sure = tiers
        .into_iter()
        .find(|(lines, enough)| lines.len() >= *enough)
        .map(|(lines, _)| lines)
        .unwrap_or_default();
    let mut sizes: Vec<f32> = sure.iter().map(|line| line.frame.size).collect();
    sizes.sort_by(f32::total_cmp);
    let size = sizes.get(sizes.len() / 2).copied().unwrap_or(0.0);
    // Exact text may have been shrunk to fit its column.
    let is_like = |line: &Placed| {
        match is_exact {
            true if line.is_found() && line.has_word_of(3) => 0.4..1.3,
            true => 0.85..1.15,
            false => 0.62..1.5,
        }
        .contains(&(line.frame.size / size))
    };
    let longest = context.evidence.grid.map_or(0, |grid| 2 * grid.rows.max(grid.cols));
    let (mut listed, mut unused) = (Vec::new(), Vec::new());
    for line in lines {
        let others = || found.iter().filter(|other| other.line != line.line && is_like(other));
        let in_column =
            others().filter(|other| is_in_column(line.frame, other.frame, size)).take(2).count();
        let in_row = others()
            .filter(|other| (other.frame.middle - line.frame.middle).abs() < 0.5 * size)
            .take(2)
            .count();
        let may_be_missing = line.may_be_an_entry()
            && line.length() <= longest
            && (!line.line.text.contains(' ')
                || in_row > 0
                || others().any(|other| other.frame.middle < line.frame.middle))
            && (line.is_clear() || line.share > 0.0);
        let is_listed = match line.is_found() {
            true if !line.is_clear() && line.length() <= 4 => {
                in_column + in_row >= 2 && line.length() > 2
            }
            true => {
                line.has_word_of(4)
                    || in_column > 0
                    || sure.len() < 3
                    || in_row > 0 && line.length() >= 3
            }
            false => {
                may_be_missing
                    && (in_column >= 2
                        || in_column > 0 && (in_row > 0 || is_exact)
                        || is_exact && in_row > 0)
            }
        };
        let is_above = |other: &&Placed| {
            (0.0..2.0 * size).contains(&(line.frame.middle - other.frame.middle))
                && other.line != line.line
        };
        let ends_a_sentence = !line.is_found()
            && lines.iter().filter(is_above).any(|other| {
                !other.is_found()
                    && other.line.text.split(' ').count() > 5
                    && !other.line.text.ends_with(['.', '!', ':'])
                    && is_in_column(line.frame, other.frame, size)
            });
        if ends_a_sentence {
            unused.push(line);
        } else if is_like(line) && is_listed {
            listed.push(line);
        } else if is_like(line) && in_column > 0 && line.may_be_an_entry() {
            sifted.left_out.push((line.line, Why::Unclear));
        } else {
            unused.push(line);
        }
    }
    sifted.listed.extend(sheet::by_columns(listed, |line| line.frame).map(|line| line.line));
    // A picture's title is often in a fancy font, and is better left out than garbled.
    let large = unused.iter().filter(|line| {
        is_exact && line.frame.size > size && line.length() > 2 && !line.line.text.ends_with(':')
    });
    sifted.title = sifted
        .title
        .or(large.rev().max_by(|a, b| a.frame.size.total_cmp(&b.frame.size)).map(|line| line.line));
    for line in unused.into_iter().filter(|line| Some(line.line) != sifted.title) {
        let is_clue =
            line.line.text.ends_with(')') && marker::strip(line.line.text, None).1.is_some();
        let is_word = line.is_found() && line.has_word_of(4) && line.may_be_an_entry();
        let why = if is_exact && is_clue {
            Why::LoneClue
        } else if is_exact && is_word {
            Why::NotAWord
        } else {
            Why::Decoration
        };
        sifted.left_out.push((line.line, why));
    }
}

/// How many of a line's letters belong to words in the grid. A clue or a remark does not count.
pub fn share_in_grid(Context { evidence, .. }: Context, line: Line) -> f32 {
    let is_word = |word: &&str| text::width(word) > 2 && evidence.holds(word);
    let halves = Style::default().halves(line);
    if halves.is_some_and(|(head, _)| is_word(&marker::strip(head.text, None).0)) {
        return 1.0;
    }
    let words = halves
        .filter(|(head, _)| line.text[head.text.len()..].starts_with(':'))
        .map_or(line, |(_, tail)| tail);
    let (mut held, mut all) = (0, 0);
    for field in entry::fields(words.of(words.text.split(" (").next().unwrap_or("")), false) {
        let entry = marker::strip(field.piece.text, None).0;
        let parts: usize = entry.split(' ').filter(is_word).map(text::width).sum();
        let letters = text::width(&entry.replace(' ', ""));
        held += if evidence.holds(entry) && letters > 1 { letters } else { parts };
        all += letters;
    }
    held as f32 / all.max(1) as f32
}

/// Whether two lines are near each other, and flush left, centred or flush right.
fn is_in_column(a: Frame, b: Frame, size: f32) -> bool {
    let (left, right) = (a.left - b.left, a.right - b.right);
    (a.middle - b.middle).abs() < 5.0 * size
        && left.abs().min((left + right).abs() / 2.0).min(right.abs() * 4.0) < 0.8 * size
}
