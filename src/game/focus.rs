//! Which part of a large grid a move is about.

use super::{Detail, Game, Outcome};
use crate::puzzle::Position;

impl Game {
    /// The cell that should be in view, unless the view may stay.
    pub fn focus_after(&self, outcome: &Outcome) -> Option<Position> {
        match outcome {
            Outcome::Hint(hint) if matches!(hint.detail, Detail::Part(..)) => None,
            Outcome::Hint(hint) => Some(hint.path.start()),
            Outcome::Results(results) => {
                let mut findings = results.words.iter().rev().map(|(_, finding)| finding);
                findings
                    .find_map(|finding| finding.matches.first())
                    .map(|path| path.middle())
            }
            Outcome::Paths(_) => None,
            Outcome::Set([cell, _], _) => Some(cell.at),
            _ => self.newest_centre(),
        }
    }
}
