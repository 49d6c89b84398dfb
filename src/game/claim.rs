//! Playing by hand: the player says where a word is, and only that place is marked.

use super::{Find, Game, Refusal};
use crate::puzzle::{Direction, Marks, Place, Position};
use crate::search::Finding;
use crate::text;

/// How far from its start a claimed word is looked for.
const LONGEST_CLAIM: usize = 500;

impl Game {
    /// Marks the line between two ends, and gives its word.
    pub(super) fn claim(
        &mut self,
        one: Position,
        other: Position,
    ) -> Result<(String, Finding), Refusal> {
        let line = self.line_between(one, other)?;
        if self.puzzle.words.is_empty() {
            return Ok(self.mark(self.spelling(line), line));
        }
        let found = self.best_listed([line, line.reversed()].into_iter());
        let (index, place) =
            found.ok_or_else(|| Refusal::NotListed(text::excerpt(&self.spelling(line))))?;
        Ok(self.mark(self.puzzle.words.get(index).into(), place))
    }

    pub(super) fn claim_from(
        &mut self,
        start: Position,
        direction: Option<Direction>,
        word: Option<String>,
    ) -> Result<(String, Finding), Refusal> {
        let (start, grid) = (self.inside(start)?, self.grid());
        let ways =
            Direction::ALL.into_iter().filter(|&way| direction.is_none_or(|wanted| wanted == way));
        let lines = ways.flat_map(|direction| {
            let lines = (1..=LONGEST_CLAIM).map(move |len| Place { start, direction, len });
            lines.take_while(|line| grid.contains(line.end()) && grid.letter(line.end()).is_some())
        });
        let listed = |(index, place): (usize, Place)| (self.puzzle.words.get(index).into(), place);
        let found = match word.as_deref().map(|word| (word, self.index_of_typed(word))) {
            None if self.puzzle.words.is_empty() => return Err(Refusal::NoList),
            None => self.best_listed(lines).map(listed),
            Some((_, Some(index))) => self
                .best_listed(
                    lines.filter(|&line| self.listed.index(&self.spelling(line)) == Some(index)),
                )
                .map(listed),
            Some((word, None)) if self.puzzle.words.is_empty() => {
                let key = grid.alphabet.rules().key(word);
                lines
                    .into_iter()
                    .find(|&line| self.spelling(line) == key)
                    .map(|line| (word.into(), line))
            }
            Some((word, None)) => return Err(Refusal::NotListed(text::excerpt(word))),
        };
        let (word, place) = found.ok_or(Refusal::NotThere {
            word: word.as_deref().map(text::excerpt),
            start,
            direction,
        })?;
        Ok(self.mark(word, place))
    }

    fn mark(&mut self, word: String, place: Place) -> (String, Finding) {
        let is_palindrome = self.spelling(place) == self.spelling(place.reversed());
        let finding = Finding::at(if is_palindrome { place.in_reading_order() } else { place });
        let mut marks = Marks::new(self.grid());
        marks.insert_cells(place);
        self.record(vec![Find::new(&word, &finding)], &marks, Vec::new());
        (word, finding)
    }

    pub(super) fn line_between(&self, one: Position, other: Position) -> Result<Place, Refusal> {
        let line = Place::between(self.inside(one)?, self.inside(other)?)
            .ok_or(Refusal::NotStraight(one, other))?;
        line.cells()
            .find(|&at| self.grid().letter(at).is_none())
            .map_or(Ok(line), |at| Err(Refusal::Hole(at)))
    }

    /// Of the `lines` that spell a listed word, one not yet found, and of those the longest.
    fn best_listed(&self, lines: impl Iterator<Item = Place>) -> Option<(usize, Place)> {
        let listed =
            lines.filter_map(|line| Some((self.listed.index(&self.spelling(line))?, line)));
        listed.min_by_key(|&(index, line)| {
            (self.colour_of_listed(index).is_some(), std::cmp::Reverse(line.len))
        })
    }
}
