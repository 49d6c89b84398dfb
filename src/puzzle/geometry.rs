//! Positions, directions and places. They count from 0 here, and from 1 wherever they are shown.

use std::{fmt, str::FromStr};

use Direction::{E, N, NE, NW, S, SE, SW, W};
use serde::{Deserialize, Serialize};

/// Across, down and the two diagonals. A word that runs any other way is its reverse running one
/// of these.
pub const FOUR_DIRECTIONS: [Direction; 4] = [E, S, SE, SW];

/// Positions are ordered as they are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub row: usize,
    pub col: usize,
}

impl Position {
    /// Row by row, each from the side where its script starts.
    pub fn as_read(rows: usize, cols: usize, is_right_to_left: bool) -> impl Iterator<Item = Self> {
        Self::all(rows, cols).map(move |at| match is_right_to_left {
            true => Self {
                col: cols - 1 - at.col,
                ..at
            },
            false => at,
        })
    }

    /// Every position of a grid of this size, in reading order.
    pub fn all(rows: usize, cols: usize) -> impl Iterator<Item = Self> + Clone {
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Self { row, col }))
    }

    /// The position `count` cells away. Past the top or left edge it is huge, so in no grid.
    #[inline]
    pub fn step(self, direction: Direction, count: usize) -> Self {
        let (down, across) = direction.delta();
        Self {
            row: self.row.wrapping_add_signed(down * count as isize),
            col: self.col.wrapping_add_signed(across * count as isize),
        }
    }

    /// The position that people call `row,col`. They count from 1.
    pub fn numbered(row: usize, col: usize) -> Option<Self> {
        Some(Self {
            row: row.checked_sub(1)?,
            col: col.checked_sub(1)?,
        })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (row, col) = text.split_once(',')?;
        Self::numbered(row.trim().parse().ok()?, col.trim().parse().ok()?)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row + 1, self.col + 1)
    }
}

/// Directions are ordered clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    pub const ALL: [Self; 8] = [N, NE, E, SE, S, SW, W, NW];

    /// One step, as rows down and columns across.
    #[inline]
    pub fn delta(self) -> (isize, isize) {
        [
            (-1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
        ][self as usize]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// With east and west swapped.
    pub fn mirrored(self) -> Self {
        Self::ALL[(8 - self as usize) % 8]
    }

    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }

    pub fn arrow(self) -> &'static str {
        ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Direction {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL
            .into_iter()
            .find(|d| d.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or("a direction is one of N, NE, E, SE, S, SW, W, NW")
    }
}

/// A straight line of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub start: Position,
    pub direction: Direction,
    pub len: usize,
}

impl Place {
    /// The line between two cells of a grid, if it is straight.
    pub fn between(start: Position, end: Position) -> Option<Self> {
        let len = start.row.abs_diff(end.row).max(start.col.abs_diff(end.col)) + 1;
        let lines = [E].into_iter().chain(Direction::ALL);
        lines
            .map(|direction| Self {
                start,
                direction,
                len,
            })
            .find(|line| line.end() == end)
    }

    #[inline]
    pub fn end(self) -> Position {
        self.start.step(self.direction, self.len - 1)
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Position> + Clone {
        (0..self.len).map(move |count| self.start.step(self.direction, count))
    }

    /// The same cells, from the other end.
    #[inline]
    pub fn reversed(self) -> Self {
        Self {
            start: self.end(),
            direction: self.direction.opposite(),
            len: self.len,
        }
    }

    /// The same cells, from the end that comes first in reading order. One cell runs east.
    pub fn in_reading_order(self) -> Self {
        match self.direction {
            _ if self.len == 1 => Self {
                direction: E,
                ..self
            },
            E | SE | S | SW => self,
            _ => self.reversed(),
        }
    }

    /// Whether every cell of `inner` is one of these.
    pub fn covers(self, inner: Self) -> bool {
        let holds = |at: Position| {
            let count = at
                .row
                .abs_diff(self.start.row)
                .max(at.col.abs_diff(self.start.col));
            count < self.len && self.start.step(self.direction, count) == at
        };
        holds(inner.start) && holds(inner.end())
    }

    /// Names the row, column or diagonal that this lies on, and gives the stretch of it covered.
    pub fn track(self) -> ((Direction, usize), std::ops::Range<usize>) {
        let Self {
            start: Position { row, col },
            direction,
            len,
        } = self.in_reading_order();
        let (track, offset) = match direction {
            E => (row, col),
            S => (col, row),
            SE => (col.wrapping_sub(row), row),
            _ => (col + row, row),
        };
        ((direction, track), offset..offset + len)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.start, self.direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(start: &str, end: &str) -> Option<Place> {
        Place::between(Position::parse(start)?, Position::parse(end)?)
    }

    #[test]
    fn two_ends_make_a_line_only_if_it_is_straight() {
        assert_eq!(line("4,1", "1,4").unwrap().to_string(), "4,1 NE");
        assert_eq!(line("2,2", "2,2").unwrap().to_string(), "2,2 E");
        assert_eq!(line("1,1", "2,3"), None);
    }

    #[test]
    fn a_line_covers_its_parts_in_either_direction() {
        let long = line("1,5", "5,1").unwrap();
        assert!(long.covers(line("4,2", "2,4").unwrap()));
        assert!(!long.covers(line("2,4", "4,4").unwrap()));
        assert_eq!(long.track(), long.reversed().track());
    }
}
