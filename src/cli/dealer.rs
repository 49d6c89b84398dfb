//! Makes the built-in puzzles that are played.

use anyhow::Result;
use chrono::{Datelike, NaiveDate};
use clap::ValueEnum;

use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::game::Sitting;
use crate::generate::{Level, Order, Request, Theme};
use crate::puzzle::{Handout, Puzzle, Rule};
use crate::text::{Language, Room};

/// What the rulers, the list and the lines of talk take from a window.
const BORDER: Room = Room { height: 6, width: 22 };

#[derive(Clone, Debug)]
pub struct Dealer {
    /// `None` for any.
    pub theme: Option<Theme>,
    pub language: Language,
    pub level: Level,
    pub rule: Rule,
    pub size: Option<(usize, usize)>,
    pub seed: u64,
    /// Whose puzzle is dealt next.
    pub day: Option<NaiveDate>,
}

impl Default for Dealer {
    fn default() -> Self {
        Self {
            theme: None,
            language: Language::En,
            level: Level::Medium,
            rule: Rule::Straight,
            size: None,
            seed: super::generate::fresh_seed(),
            day: None,
        }
    }
}

pub fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

impl Dealer {
    /// The next puzzle, no larger than `window` shows unless a size or a day was asked for.
    pub fn deal(&mut self, window: Option<Room>) -> Result<(Puzzle, Sitting)> {
        let sitting = self.next_sitting();
        let day = self.day.take();
        let seed = day.map_or(self.seed, |day| day.num_days_from_ce().unsigned_abs().into());
        let any = || {
            let all = Theme::of_language(self.language.code())?;
            // The days go through all the themes before one comes again.
            anyhow::Ok(if day.is_some() {
                all[(seed * 97) as usize % all.len()]
            } else {
                Random::new(seed, u64::MAX).pick(&all)
            })
        };
        let theme = self.theme.map_or_else(any, Ok)?;
        let request =
            Request { size: self.size, rule: self.rule, fit: true, seed, ..Request::default() };
        let mut order = Order {
            lists: vec![theme.into()],
            copies: 1,
            levels: vec![self.level],
            request,
            ..Order::default()
        };
        self.seed = self.seed.wrapping_add(1);
        let mut made = order.make(None, &Progress::default())?.remove(0);
        if let (Some(Room { height, width }), None, None) = (window, self.size, day) {
            let (rows, cols) =
                (height.saturating_sub(BORDER.height), width.saturating_sub(BORDER.width) / 2);
            if made.grid.rows > rows || made.grid.cols > cols {
                order.request.size =
                    Some((rows.min(made.grid.rows).max(6), cols.min(made.grid.cols).max(6)));
                made = order.make(None, &Progress::default())?.remove(0);
            }
        }
        let title = day.map_or(theme.title().into(), |day| format!("{}, {day}", theme.title()));
        let sitting = Sitting { language: Some(theme.language.into()), ..sitting };
        let handout =
            Handout { language: self.language, directions: made.directions, ..Handout::default() };
        Ok((Puzzle { title: Some(title), grid: made.grid, words: made.words, handout }, sitting))
    }

    pub fn next_sitting(&self) -> Sitting {
        Sitting {
            level: Some(self.level.name().into()),
            language: Some(self.language.code().into()),
            day: self.day,
            ..Sitting::default()
        }
    }

    /// The next puzzle will be like a resumed one.
    pub fn follow(&mut self, Sitting { level, language, .. }: &Sitting) {
        self.level =
            level.as_ref().and_then(|name| Level::from_str(name, true).ok()).unwrap_or(self.level);
        self.language = language
            .as_ref()
            .and_then(|code| Language::from_str(code, true).ok())
            .unwrap_or(self.language);
    }
}
