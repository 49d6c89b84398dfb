//! The account of a file: which part has which fate, and where the reader had to choose.

use std::ops::Range;

use super::error::ListFault;
use super::fate::{Fate, Why};
use super::line::Line;
use super::sheet::Sheet;

/// Some bytes of one line, or all of several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub lines: Range<usize>,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub span: Span,
    /// Each of its lines has this fate.
    pub fate: Fate,
    /// The text, where it is not as it was written.
    pub read_as: Option<String>,
}

/// A choice that a person might have made otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    ColumnsFirst { rows: usize, cols: usize },
    AnotherGrid { may_be_one: bool },
    RunsOn { cols: usize },
    UnevenIndent,
    Gutter,
    LikeARow,
    LikeATitle,
    Title,
    Heading,
    WordAndClue,
    SeparateWords,
    Sentence,
    Digits,
}

/// Claims are in the order of the list, which is not always the order of the file.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub claims: Vec<Claim>,
    pub doubts: Vec<(Span, Doubt)>,
    /// What was read from each table.
    pub summaries: Vec<String>,
    /// The index of a list's first line, and why it cannot be read as the user wishes.
    pub refusal: Option<(usize, ListFault)>,
}

impl Span {
    pub fn whole(lines: Range<usize>) -> Self {
        Self {
            lines,
            bytes: 0..usize::MAX,
        }
    }

    pub fn pieces<'a>(&self, sheet: &'a Sheet) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let Range { start, end } = self.bytes;
        self.lines.clone().map(move |index| {
            let text = sheet.text(index);
            Line {
                index,
                start,
                text: text.get(start..end.min(text.len())).unwrap_or(""),
            }
        })
    }
}

impl From<Line<'_>> for Span {
    fn from(Line { index, start, text }: Line) -> Self {
        Self {
            lines: index..index + 1,
            bytes: start..start + text.len(),
        }
    }
}

impl Claim {
    pub fn texts<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a str> {
        self.span
            .pieces(sheet)
            .map(|piece| self.read_as.as_deref().unwrap_or(piece.text))
    }
}

impl Ledger {
    pub fn claim(&mut self, span: impl Into<Span>, fate: Fate) {
        self.claims.push(Claim {
            span: span.into(),
            fate,
            read_as: None,
        });
    }

    pub fn claim_as(&mut self, piece: Line, fate: Fate, text: &str) {
        let read_as = (text != piece.text).then(|| text.into());
        self.claims.push(Claim {
            span: piece.into(),
            fate,
            read_as,
        });
    }

    pub fn leave_out(&mut self, piece: Line, why: Why) {
        if !piece.is_gap() {
            self.claim(piece, Fate::LeftOut(why));
        }
    }

    pub fn doubt(&mut self, span: impl Into<Span>, doubt: Doubt) {
        self.doubts.push((span.into(), doubt));
    }

    pub fn append(&mut self, mut other: Self) {
        self.claims.append(&mut other.claims);
        self.doubts.append(&mut other.doubts);
        self.summaries.append(&mut other.summaries);
        self.refusal = self.refusal.take().or(other.refusal);
    }

    pub fn words<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a str> {
        self.claims
            .iter()
            .filter(|claim| claim.fate == Fate::Word)
            .flat_map(|claim| claim.texts(sheet))
    }
}

impl Doubt {
    pub fn is_about_the_grid(self) -> bool {
        matches!(
            self,
            Self::ColumnsFirst { .. }
                | Self::AnotherGrid { .. }
                | Self::RunsOn { .. }
                | Self::UnevenIndent
                | Self::Gutter
                | Self::LikeARow
                | Self::LikeATitle
        )
    }
}
