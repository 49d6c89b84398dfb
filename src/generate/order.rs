//! What the user asks for, which may be many puzzles from many lists, and the request for each.

use super::{BadRequest, Failure, Generated, Generator, Request, Theme};
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::Direction::{self, E, NE, S, SE};
use crate::text::{self, WordList};

/// The streams of a seed that choose words. Those below it place them.
const PICKING: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    /// Across and down; from a theme, a few short words
    Easy,
    /// Diagonally too
    Medium,
    /// All eight directions; from a theme, many words, and long ones
    Hard,
}

impl Level {
    fn directions(self, is_right_to_left: bool) -> Vec<Direction> {
        let all = match self {
            Self::Easy => &[E, S][..],
            Self::Medium => &[E, S, SE, NE],
            Self::Hard => &Direction::ALL,
        };
        all.iter()
            .map(|direction| if is_right_to_left { direction.mirrored() } else { *direction })
            .collect()
    }

    /// Where words turn, at how many in a hundred of their steps they do.
    fn turning(self) -> usize {
        [15, 35, 65][self as usize]
    }

    /// How many of a theme's words a puzzle takes, and the lengths that it prefers.
    fn share(self) -> (usize, std::ops::RangeInclusive<usize>) {
        match self {
            Self::Easy => (8, 3..=6),
            Self::Medium => (12, 4..=8),
            Self::Hard => (18, 5..=15),
        }
    }
}

/// The words of one puzzle, or of several that differ only by chance.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub title: Option<String>,
    pub words: WordList,
    pub is_theme: bool,
}

impl From<Theme> for List {
    fn from(theme: Theme) -> Self {
        Self { title: Some(theme.title.into()), words: theme.words(), is_theme: true }
    }
}

#[derive(Clone, Debug)]
pub struct Order {
    pub lists: Vec<List>,
    /// How many puzzles each list makes.
    pub copies: usize,
    /// How many of a list's words each puzzle takes.
    pub pick: Option<usize>,
    pub level: Level,
    /// All but the words. With no directions, the level's are used.
    pub request: Request,
}

#[derive(Debug, thiserror::Error)]
pub enum Unmade {
    #[error("{0}{1}")]
    Bad(String, BadRequest),
    #[error("{0}{1}")]
    Failed(String, Box<Failure>),
}

impl Order {
    pub fn make(&self, progress: &Progress) -> Result<Vec<Generated>, Unmade> {
        progress.start((self.lists.len() * self.copies) as u64);
        let mut puzzles = Vec::new();
        for list in &self.lists {
            let name = list.title.as_deref().filter(|_| self.lists.len() > 1);
            let name = || name.map_or(String::new(), |title| format!("[{title}]: "));
            let is_picked = list.is_theme || self.pick.is_some();
            let (batches, copies) = if is_picked { (self.copies, 1) } else { (1, self.copies) };
            for _ in 0..batches {
                let request = self.request_for(list, puzzles.len() as u64);
                let generator = Generator::new(request).map_err(|bad| Unmade::Bad(name(), bad))?;
                let made = generator
                    .puzzles(copies, progress)
                    .map_err(|failure| Unmade::Failed(name(), failure.into()))?;
                puzzles.extend(
                    made.into_iter()
                        .map(|puzzle| Generated { title: list.title.clone(), ..puzzle }),
                );
            }
        }
        Ok(puzzles)
    }

    fn request_for(&self, list: &List, number: u64) -> Request {
        let mut request = Request { words: self.picked(list, number), ..self.request.clone() };
        request.seed = request.seed.wrapping_add(number.wrapping_mul(PICKING));
        request.turning = self.level.turning();
        if request.rule.turns() {
            request.directions = request.rule.directions().into();
        } else if request.directions.is_empty() {
            request.directions = self.level.directions(request.words.is_right_to_left());
        }
        request.directions.sort_unstable();
        request.directions.dedup();
        request
    }

    /// In the order of a user's list, and for a theme in that of the alphabet.
    fn picked(&self, List { words, is_theme, .. }: &List, number: u64) -> WordList {
        let (usual, lengths) = self.level.share();
        let Some(count) = self.pick.or(is_theme.then_some(usual)) else { return words.clone() };
        let words = words.distinct(text::CaseRules::of(words.iter()));
        let length = |&index: &usize| text::word_letters(words.get(index)).count();
        let (rows, cols) = self.request.size.unwrap_or((super::LARGEST_SIDE, super::LARGEST_SIDE));
        let mut indices: Vec<usize> = (0..words.len()).collect();
        Random::new(self.request.seed, PICKING + number).shuffle(&mut indices);
        indices.sort_by_key(|index| {
            (length(index) > rows.max(cols), *is_theme && !lengths.contains(&length(index)))
        });
        indices.truncate(count);
        // A small grid takes fewer of a theme's words, unless a number was asked for.
        let is_crowded = |indices: &[usize]| {
            indices.iter().map(length).sum::<usize>() * 5 > rows * cols * 3
                || indices.last().map(length) > Some(rows.max(cols))
        };
        while self.pick.is_none() && indices.len() > 1 && is_crowded(&indices) {
            indices.pop();
        }
        let key = |index: usize| {
            is_theme.then(|| text::key_without_accents(&words.get(index).to_lowercase()))
        };
        indices.sort_by_cached_key(|&index| (key(index), index));
        words.select(indices)
    }
}
