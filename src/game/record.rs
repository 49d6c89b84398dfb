//! A player's wins.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Sitting;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub solved: u64,
    /// Seconds, by level.
    pub best: BTreeMap<String, u32>,
    /// The days whose puzzles are solved.
    days: BTreeSet<NaiveDate>,
}

/// What is remarkable about a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Praise {
    BestTime,
    DaysInARow(usize),
}

impl Record {
    pub fn count(&mut self, win: &Sitting, today: NaiveDate) -> Option<Praise> {
        if self.add(win) {
            return Some(Praise::BestTime);
        }
        let streak = self.streak(today);
        (win.day.is_some() && streak > 1).then_some(Praise::DaysInARow(streak))
    }

    /// True if it is a new best time. A day's puzzle counts once.
    pub fn add(&mut self, win: &Sitting) -> bool {
        if win.day.is_some_and(|day| !self.days.insert(day)) {
            return false;
        }
        self.solved = self.solved.saturating_add(1);
        win.level.clone().is_some_and(|level| {
            let best = self.best.entry(level).or_insert(win.seconds);
            win.seconds < std::mem::replace(best, win.seconds.min(*best))
        })
    }

    /// The days solved in a row. Today's puzzle may be still to come.
    pub fn streak(&self, today: NaiveDate) -> usize {
        let days = std::iter::successors(Some(today), NaiveDate::pred_opt)
            .skip(usize::from(!self.days.contains(&today)));
        days.take_while(|day| self.days.contains(day)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let (mut record, day) = (Record::default(), |text: &str| {
            text.parse::<NaiveDate>().unwrap()
        });
        let wins = [
            ("2027-02-25", 90),
            ("2027-02-28", 95),
            ("2027-03-01", 80),
            ("2027-03-01", 5),
        ];
        let wins = wins.map(|(date, seconds)| Sitting {
            day: Some(day(date)),
            seconds,
            level: Some("easy".into()),
            ..Sitting::default()
        });
        assert_eq!(
            wins.map(|win| record.add(&win)),
            [false, false, true, false]
        );
        assert_eq!((record.solved, record.best["easy"]), (3, 80));
        assert_eq!(
            ["2027-03-01", "2027-03-02", "2027-03-03"].map(|today| record.streak(day(today))),
            [2, 2, 0]
        );
    }
}
