//! The lines that are neither grid nor list: the title, and what else stands round a puzzle.

use super::evidence::Evidence;
use super::fate::{Fate, Why};
use super::ledger::Ledger;
use super::line::Line;
use super::list::{self, Context};
use super::sheet::{Kind, Sheet};
use crate::text;

const LONGEST_TITLE: usize = 100;

pub fn title_and_remarks(context: Context, lines: &[Line]) -> Ledger {
    let title = title_among(context.sheet, lines);
    let mut ledger = Ledger::default();
    for &line in lines.iter().filter(|line| !line.is_gap()) {
        if Some(line) == title {
            // What a file marks as its title has lost its markup already.
            let is_marked = context.sheet.kind(line.index) == Kind::Title;
            let text = if is_marked { line.text } else { line.content() };
            ledger.claim_as(line, Fate::Title, bare_title(line, text));
        } else {
            ledger.claim(
                line.of(line.content()),
                fate_of_remark(context.evidence, line),
            );
        }
    }
    ledger
}

/// The line that the file marks as its title, or else the first that could be one.
fn title_among<'a>(sheet: &Sheet, lines: &[Line<'a>]) -> Option<Line<'a>> {
    let mut candidates = lines.iter().copied().filter(may_be_a_title);
    let marked = candidates
        .clone()
        .find(|line| sheet.kind(line.index) == Kind::Title);
    marked.or_else(|| candidates.next())
}

/// `Farm Animals`, but not `12` or `Name: ______`.
fn may_be_a_title(line: &Line) -> bool {
    if !line.is_content() || line.is_numeric() || line.is_furniture() {
        return false;
    }
    line.text.chars().count() <= LONGEST_TITLE
}

/// `Pets`, from `== Pets ==`, `Title: Pets` or `[Pets]`.
fn bare_title<'a>(line: Line<'a>, text: &'a str) -> &'a str {
    let bare = text.trim_matches([' ', '#', '*', '=', '-']);
    let bare = bare.strip_prefix("Title: ").unwrap_or(bare);
    list::in_square_brackets(line.of(bare)).map_or(bare, |title| title.text)
}

fn fate_of_remark(evidence: &Evidence, line: Line) -> Fate {
    if line.is_heading() {
        return Fate::Heading;
    }
    if line.is_numeric() {
        return Fate::LeftOut(Why::Numbering);
    }
    if line.is_furniture() {
        return Fate::LeftOut(Why::PageFurniture);
    }
    if line.is_sentence() || is_a_caption(evidence, line.text) {
        return Fate::LeftOut(Why::Instructions);
    }
    Fate::LeftOut(Why::NotAWord)
}

/// `Level: easy`, but not `Bonus: tiger` where the grid holds a tiger.
fn is_a_caption(evidence: &Evidence, text: &str) -> bool {
    if !text.contains(':') || text.contains(',') {
        return false;
    }
    !text
        .split(':')
        .any(|part| text::width(part.trim()) > 3 && evidence.holds(part))
}
