//! The list is the best test of a grid: of a few candidates, the one that holds the most of its
//! words is taken.

use std::cmp::Ordering;

use super::candidate::{Candidate, Proposal};
use super::lines::{Straightened, TextLine};
use super::outline::Cells;
use super::script::{self, Belief};
use super::words;
use crate::puzzle::{GridBuilder, Rule};
use crate::search;
use crate::text::{self, CaseRules, WordList};

/// With so many of its words in it, a grid has not swallowed its list.
const A_LIST: usize = 4;
/// The arms of a shape, read as text, may be in it by chance, but not so many.
const TELLING_GAIN: usize = 3;
/// A shorter word is in most grids by chance.
const SHORTEST_WORD: usize = 4;
/// The text round a grid is read anew when an edge moves, and may lose so many words by chance.
const SLACK: usize = 1;
const MOST_LINES_AT_AN_EDGE: usize = 2;

/// A grid's letters, and the text round it.
pub struct Transcript<'a> {
    pub cells: Cells<'a>,
    pub beliefs: Vec<Option<Belief>>,
    pub lines: Vec<TextLine>,
}

pub struct Jury {
    pub rule: Rule,
    /// What the page may need for its text to be read.
    pub blur: usize,
}

impl Jury {
    pub fn best<'a>(&self, mut grid: Candidate<'a>) -> Option<Transcript<'a>> {
        let mut best = self.transcript(&grid);
        if self.support(&best) < A_LIST
            && let Some(solid) = grid.without_gaps()
        {
            let other = self.transcript(&solid);
            if self.support(&other) >= self.support(&best) + TELLING_GAIN {
                (grid, best) = (solid, other);
            }
        }
        let lines = best.as_ref().map_or(&[][..], |best| &best.lines);
        if let Some(moved) = self.with_better_edges(&grid, lines) {
            // The text is read again, since part of it may now be cells, or cells may be text.
            let other = self.transcript(&moved);
            if other.is_some() && self.support(&other) + SLACK >= self.support(&best) {
                (grid, best) = (moved, other);
            }
        }
        let best = best?;
        grid.settle(&best.lines);
        Some(Transcript {
            cells: grid.cells()?,
            ..best
        })
    }

    /// `None` if its edges are right as they are.
    fn with_better_edges<'a>(
        &self,
        grid: &Candidate<'a>,
        lines: &[TextLine],
    ) -> Option<Candidate<'a>> {
        let words = listed(lines);
        let held = |candidate: &Candidate| {
            candidate
                .cells()
                .map(|cells| self.held(&words, &script::beliefs(&cells), cells.cols))
        };
        let mut best: Option<Candidate> = None;
        let cuts_then_additions = [true, false]
            .into_iter()
            .flat_map(|is_cut| (0..4).map(move |edge| (is_cut, edge)));
        for (is_cut, edge) in cuts_then_additions {
            for _ in 0..MOST_LINES_AT_AN_EDGE {
                let current = best.as_ref().unwrap_or(grid);
                let proposal = if is_cut {
                    current.without_a_line(edge)
                } else {
                    current.with_a_line(edge, lines)
                };
                let Some(Proposal {
                    candidate,
                    looks_better,
                }) = proposal
                else {
                    break;
                };
                let is_better = match held(&candidate).cmp(&held(current)) {
                    Ordering::Greater => true,
                    Ordering::Equal => looks_better,
                    Ordering::Less => false,
                };
                if !is_better {
                    break;
                }
                best = Some(candidate);
            }
        }
        best
    }

    fn transcript<'a>(&self, candidate: &Candidate<'a>) -> Option<Transcript<'a>> {
        let cells = candidate.cells()?;
        let mut beliefs = script::beliefs(&cells);
        let read = |page| words::read(&page, self.blur, &mut beliefs, cells.cols);
        let lines = Straightened::of(&cells).map(read).unwrap_or_default();
        Some(Transcript {
            cells,
            beliefs,
            lines,
        })
    }

    /// How many of the words round a grid are in it.
    fn support(&self, transcript: &Option<Transcript>) -> usize {
        transcript.as_ref().map_or(0, |it| {
            self.held(&listed(&it.lines), &it.beliefs, it.cells.cols)
        })
    }

    fn held(&self, words: &WordList, beliefs: &[Option<Belief>], cols: usize) -> usize {
        let letters: Vec<String> = beliefs
            .iter()
            .map(|belief| belief.iter().map(Belief::letter).collect())
            .collect();
        let rows = letters
            .chunks(cols)
            .map(|row| row.iter().map(String::as_str));
        let Ok(grid) = GridBuilder::new(CaseRules::Standard).grid(rows) else {
            return 0;
        };
        search::occurring(&grid.with_rule(self.rule), words)
            .into_iter()
            .filter(|&is_held| is_held)
            .count()
    }
}

/// What may be the list's words. An ornament is read as unclear letters that are no English.
pub fn listed(lines: &[TextLine]) -> WordList {
    let mut words = WordList::default();
    for line in lines {
        let entries = line
            .text
            .split(',')
            .map(str::trim)
            .filter(|word| text::letter_count(word) >= SHORTEST_WORD);
        words.extend(entries.filter(|word| line.is_clear || text::is_english(word)));
    }
    words.distinct(CaseRules::Standard)
}
