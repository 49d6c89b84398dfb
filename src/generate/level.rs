//! How hard a puzzle is.

use std::ops::RangeInclusive;

use crate::puzzle::Direction::{self, E, NE, S, SE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Across and down; from a theme, a few short words
    Easy,
    /// Diagonally too
    Medium,
    /// All eight directions; from a theme, many words, and long ones
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    pub fn directions(self, is_right_to_left: bool) -> Vec<Direction> {
        let all = match self {
            Self::Easy => &[E, S][..],
            Self::Medium => &[E, S, SE, NE],
            Self::Hard => &Direction::ALL,
        };
        all.iter()
            .map(|direction| {
                if is_right_to_left {
                    direction.mirrored()
                } else {
                    *direction
                }
            })
            .collect()
    }

    /// Where words turn, at how many in a hundred of their steps they do.
    pub(super) fn turning(self) -> usize {
        [15, 35, 65][self as usize]
    }

    /// A theme lists its plainest words first, and a puzzle prefers so many of those.
    pub(super) fn plainest(self) -> usize {
        [16, 40, usize::MAX][self as usize]
    }

    /// How many of a theme's words a puzzle takes, and the lengths that it prefers.
    pub(super) fn share(self) -> (usize, RangeInclusive<usize>) {
        match self {
            Self::Easy => (8, 3..=6),
            Self::Medium => (12, 4..=8),
            Self::Hard => (18, 5..=15),
        }
    }
}
