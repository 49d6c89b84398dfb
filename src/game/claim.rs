//! Playing by hand: the player names a word's two ends.

use super::{Find, Game, Outside};
use crate::puzzle::{Marks, Match, Position};
use crate::search::Finding;
use crate::text;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadClaim {
    #[error(transparent)]
    Outside(#[from] Outside),
    #[error("{0} and {1} are not on one row, column or diagonal")]
    NotStraight(Position, Position),
    #[error("that line crosses a hole at {0}")]
    Hole(Position),
    #[error("{0} is not on the list, in either direction")]
    NotListed(String),
}

impl Game {
    /// Marks the line between two ends, and gives its word.
    pub fn claim(&mut self, one: Position, other: Position) -> Result<(String, Finding), BadClaim> {
        let line = self.line_between(one, other)?;
        let (word, place) = if self.puzzle.words.is_empty() {
            (self.spelling(line), line)
        } else {
            self.listed_along(line)?
        };
        let is_palindrome = self.spelling(place) == self.spelling(place.reversed());
        let finding = Finding::at(if is_palindrome { place.in_reading_order() } else { place });
        let mut marks = Marks::new(self.grid());
        marks.insert_cells(place);
        self.record(vec![Find::new(&word, &finding)], &marks);
        Ok((word, finding))
    }

    pub(super) fn line_between(&self, one: Position, other: Position) -> Result<Match, BadClaim> {
        let grid = self.grid();
        let line = Match::between(self.inside(one)?, self.inside(other)?)
            .ok_or(BadClaim::NotStraight(one, other))?;
        line.cells()
            .find(|&at| grid.letter(at).is_none())
            .map_or(Ok(line), |at| Err(BadClaim::Hole(at)))
    }

    /// If both `top` and `pot` are listed, the one not yet found comes first.
    fn listed_along(&self, line: Match) -> Result<(String, Match), BadClaim> {
        let listed = |place: Match| Some((self.listed.index(&self.spelling(place))?, place));
        let readings = [line, line.reversed()].into_iter().filter_map(listed);
        let best = readings.min_by_key(|&(index, _)| self.colour_of_listed(index).is_some());
        let (index, place) =
            best.ok_or_else(|| BadClaim::NotListed(text::excerpt(&self.spelling(line))))?;
        Ok((self.puzzle.words.get(index).into(), place))
    }
}
