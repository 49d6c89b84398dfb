//! How a cursor, clicks and a drag become a claim.

use super::Action;
use crate::puzzle::{Direction, Place, Position, Rule, WordSearch};

#[derive(Debug, Default)]
pub struct Pointer {
    pub cursor: Position,
    /// The cells passed over since the word's first end. Empty until that end is chosen.
    trail: Vec<Position>,
    /// Where the button went down, if letting go there leaves the word open: on its first end, or
    /// on the next letter of a word that bends.
    open_click: Option<Position>,
}

impl Pointer {
    pub fn drop_the_line(&mut self) {
        self.trail.clear();
    }

    /// As far as the grid goes.
    pub fn step(&mut self, grid: &WordSearch, direction: Direction, count: usize) {
        let cells = (1..=count).map(|count| self.cursor.step(direction, count));
        self.cursor = cells
            .take_while(|&at| grid.contains(at))
            .last()
            .unwrap_or(self.cursor);
        self.extend_trail(grid);
    }

    /// Space or Enter: the first end, or the last.
    pub fn choose(&mut self, grid: &WordSearch) -> Option<Action> {
        if self.trail.is_empty() {
            self.trail.push(self.cursor);
            return None;
        }
        self.claim(grid)
    }

    pub fn press(&mut self, grid: &WordSearch, at: Position) {
        self.cursor = at;
        let is_open = self.trail.is_empty() || self.is_next_letter(grid, at);
        self.open_click = is_open.then_some(at);
        if self.trail.is_empty() {
            self.trail.push(at);
        } else if is_open {
            self.step_to(at);
        }
    }

    /// Beside the trail's end, or back along it.
    fn is_next_letter(&self, grid: &WordSearch, at: Position) -> bool {
        let Some((&last, earlier)) = self.trail.split_last() else {
            return false;
        };
        let mut neighbours = grid.rule.directions().iter().map(|&way| last.step(way, 1));
        grid.rule.turns() && (earlier.contains(&at) || neighbours.any(|next| next == at))
    }

    /// The hand is over `at`. The cursor stays among the cells that are in view.
    pub fn drag(&mut self, grid: &WordSearch, at: Position, is_in_view: impl Fn(Position) -> bool) {
        let Some(&first) = self.trail.first() else {
            return;
        };
        if grid.rule == Rule::Straight {
            self.cursor = nearest_in_line(first, at, is_in_view).unwrap_or(self.cursor);
        } else if is_in_view(at) {
            self.cursor = at;
        }
        self.extend_trail(grid);
    }

    pub fn release(&mut self, grid: &WordSearch) -> Option<Action> {
        if self.open_click.take() == Some(self.cursor) {
            None
        } else {
            self.claim(grid)
        }
    }

    /// The cells of the word being drawn.
    pub fn drawn(&self, grid: &WordSearch) -> Vec<Position> {
        match self.trail.first() {
            Some(&first) if !grid.rule.turns() => Place::between(first, self.cursor)
                .map_or(vec![first], |line| line.cells().collect()),
            _ => self.trail.clone(),
        }
    }

    pub fn claim(&mut self, grid: &WordSearch) -> Option<Action> {
        let trail = std::mem::take(&mut self.trail);
        let first = *trail.first()?;
        Some(if grid.rule.turns() {
            Action::Trace(trail)
        } else {
            Action::Claim(first, self.cursor)
        })
    }

    /// Follows the cursor. Going back along the trail takes it up again.
    fn extend_trail(&mut self, grid: &WordSearch) {
        while let Some(&last) = self.trail.last()
            && last != self.cursor
        {
            let steps = grid.rule.directions().iter().map(|&way| last.step(way, 1));
            let inside = steps.filter(|&at| grid.contains(at));
            let Some(next) = inside.min_by_key(|&at| squared_distance(at, self.cursor)) else {
                return;
            };
            self.step_to(next);
        }
    }

    fn step_to(&mut self, next: Position) {
        match self.trail.iter().position(|&at| at == next) {
            Some(index) => self.trail.truncate(index + 1),
            None => self.trail.push(next),
        }
    }
}

/// A hand wobbles, so its line snaps to the nearest straight one.
fn nearest_in_line(
    first: Position,
    hand: Position,
    is_in_view: impl Fn(Position) -> bool,
) -> Option<Position> {
    let reach = first
        .row
        .abs_diff(hand.row)
        .max(first.col.abs_diff(hand.col));
    let along = |way| (0..=reach).map(move |count| first.step(way, count));
    let ends = Direction::ALL
        .into_iter()
        .flat_map(along)
        .filter(|&end| is_in_view(end));
    ends.min_by_key(|&end| squared_distance(end, hand))
}

fn squared_distance(one: Position, other: Position) -> usize {
    one.row.abs_diff(other.row).pow(2) + one.col.abs_diff(other.col).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(row: usize, col: usize) -> Position {
        Position { row, col }
    }

    /// Presses on the first cell, drags over the rest, and lets go.
    fn stroke(pointer: &mut Pointer, rule: Rule, cells: &[Position]) -> Option<Action> {
        let grid = WordSearch::of("abcde fghij klmno").with_rule(rule);
        pointer.press(&grid, cells[0]);
        cells
            .iter()
            .for_each(|&cell| pointer.drag(&grid, cell, |at| grid.contains(at)));
        pointer.release(&grid)
    }

    #[test]
    fn a_wobbling_drag_snaps_to_a_line() {
        let claim = stroke(
            &mut Pointer::default(),
            Rule::Straight,
            &[at(0, 0), at(1, 4)],
        );
        assert_eq!(claim, Some(Action::Claim(at(0, 0), at(0, 4))));
    }

    #[test]
    fn two_clicks_are_two_ends() {
        let pointer = &mut Pointer::default();
        assert_eq!(stroke(pointer, Rule::Straight, &[at(0, 0)]), None);
        assert_eq!(
            stroke(pointer, Rule::Straight, &[at(2, 2)]),
            Some(Action::Claim(at(0, 0), at(2, 2)))
        );
    }

    #[test]
    fn a_bent_word_is_clicked_letter_by_letter_and_its_last_twice() {
        let (pointer, cells) = (&mut Pointer::default(), [at(0, 0), at(1, 1), at(0, 1)]);
        for cell in cells {
            assert_eq!(stroke(pointer, Rule::Boggle, &[cell]), None);
        }
        assert_eq!(
            stroke(pointer, Rule::Boggle, &[at(0, 1)]),
            Some(Action::Trace(cells.into()))
        );
    }

    #[test]
    fn going_back_takes_the_trail_up_again() {
        let cells = [at(0, 0), at(0, 1), at(0, 2), at(0, 1), at(1, 1)];
        let claim = stroke(&mut Pointer::default(), Rule::Snake, &cells);
        assert_eq!(
            claim,
            Some(Action::Trace(vec![at(0, 0), at(0, 1), at(1, 1)]))
        );
    }
}
