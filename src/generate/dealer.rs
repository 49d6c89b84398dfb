//! Chooses and makes the built-in puzzles that are played.

use anyhow::Result;
use chrono::{Datelike, NaiveDate};

use super::{Generated, Level, Order, Request};
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::{Handout, Puzzle, Rule};
use crate::text::{Language, Room, Theme};

/// What the rulers, the list and the lines of talk take from a window.
const BORDER: Room = Room {
    height: 6,
    width: 22,
};
/// However small the window is, a smaller grid would be no puzzle.
const SMALLEST_SIDE: usize = 6;
/// A prime, so that the days go through all the themes before one comes again.
const THEMES_PER_DAY: u64 = 97;

#[derive(Clone, Debug)]
pub struct Dealer {
    /// `None` for any.
    pub theme: Option<Theme>,
    pub language: Language,
    pub level: Level,
    pub rule: Rule,
    pub size: Option<(usize, usize)>,
    pub no_filler: bool,
    pub seed: u64,
    /// Whose puzzle is dealt next.
    pub day: Option<NaiveDate>,
}

impl Dealer {
    pub fn new(seed: u64) -> Self {
        Self {
            theme: None,
            language: Language::En,
            level: Level::Medium,
            rule: Rule::Straight,
            size: None,
            no_filler: false,
            seed,
            day: None,
        }
    }

    /// The same, but for a theme, a level or both: `ocean hard`.
    pub fn wished(&self, wishes: &str) -> Result<Self> {
        let words = wishes.split_whitespace();
        let name: String = words
            .clone()
            .filter(|word| Level::named(word).is_none())
            .collect();
        let mut dealer = self.clone();
        dealer.level = words.filter_map(Level::named).next().unwrap_or(self.level);
        if !name.is_empty() {
            dealer.theme = Some(Theme::named(&name, self.language.code())?);
        }
        Ok(dealer)
    }

    /// The next puzzle, no larger than `window` shows unless a size or a day was asked for.
    pub fn deal(&mut self, window: Option<Room>) -> Result<Puzzle> {
        let theme = self.next_theme()?;
        let mut made = self.make(theme, self.size)?;
        let window = window.filter(|_| self.size.is_none() && self.day.is_none());
        if let Some(size) = window.and_then(|window| smaller_size(&made, window)) {
            made = self.make(theme, Some(size))?;
        }
        let title = match self.day.take() {
            Some(day) => format!("{}, {day}", theme.title()),
            None => theme.title().into(),
        };
        self.seed = self.seed.wrapping_add(1);
        let language = Language::of_code(theme.language).unwrap_or(self.language);
        let handout = Handout {
            language,
            directions: made.directions,
            ..Handout::default()
        };
        Ok(Puzzle {
            title: Some(title),
            grid: made.grid,
            words: made.words,
            handout,
        })
    }

    /// A day's is the same for everyone.
    fn next_seed(&self) -> u64 {
        self.day.map_or(self.seed, |day| {
            day.num_days_from_ce().unsigned_abs().into()
        })
    }

    fn next_theme(&self) -> Result<Theme> {
        if let Some(theme) = self.theme {
            return Ok(theme);
        }
        let all = Theme::of_language(self.language.code())?;
        Ok(match self.day {
            Some(_) => all[(self.next_seed() * THEMES_PER_DAY) as usize % all.len()],
            None => Random::new(self.seed, u64::MAX).pick(&all),
        })
    }

    fn make(&self, theme: Theme, size: Option<(usize, usize)>) -> Result<Generated> {
        let seed = self.next_seed();
        let request = Request {
            size,
            rule: self.rule,
            fit: true,
            no_filler: self.no_filler,
            seed,
            ..Request::default()
        };
        let (lists, levels) = (vec![theme.into()], vec![self.level]);
        let order = Order {
            lists,
            copies: 1,
            levels,
            request,
            ..Order::default()
        };
        Ok(order.make(None, &Progress::default())?.remove(0))
    }
}

/// The size that `window` shows, if `made` is larger.
fn smaller_size(made: &Generated, window: Room) -> Option<(usize, usize)> {
    let rows = window
        .height
        .saturating_sub(BORDER.height)
        .min(made.grid.rows);
    let cols = (window.width.saturating_sub(BORDER.width) / 2).min(made.grid.cols);
    let is_smaller = (rows, cols) != (made.grid.rows, made.grid.cols);
    is_smaller.then_some((rows.max(SMALLEST_SIDE), cols.max(SMALLEST_SIDE)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Option<Room> = Some(Room {
        height: 14,
        width: 80,
    });

    #[test]
    fn a_puzzle_fits_its_window_unless_it_is_a_day_s() {
        assert_eq!(Dealer::new(1).deal(SMALL).unwrap().grid.rows, 8);
        let daily = |seed, window| {
            Dealer {
                day: "2027-03-01".parse().ok(),
                ..Dealer::new(seed)
            }
            .deal(window)
            .unwrap()
            .grid
        };
        assert!(daily(1, SMALL) == daily(2, None));
    }

    #[test]
    fn a_wish_names_a_theme_and_a_level_in_either_order() {
        let dealer = Dealer::new(1).wished("HARD ocean").unwrap();
        assert_eq!(
            (dealer.level, dealer.theme.unwrap().name()),
            (Level::Hard, "ocean".into())
        );
    }
}
