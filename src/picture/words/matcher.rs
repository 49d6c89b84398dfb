//! Finds the run of cells that some letters of a line are most like.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::picture::network::Network;
use crate::picture::script::Belief;
use crate::picture::seen::{COLON, COMMA, MARK, Prefix, SPACE, Seen};
use crate::puzzle::{Direction, Position};
use crate::text;

/// No reading is ruled out altogether.
const LEAST_CHANCE: f32 = 3e-5;
/// A word may differ this much from its run, in nats: less than a clear letter against a clear
/// cell, so that a misprint stays as it is printed. Each unclear letter allows some more.
const CLEAR_COST: f32 = 8.0;
const UNCLEAR_COST: f32 = 3.5;
const MOST_WORDS_IN_A_PHRASE: usize = 5;
/// Letters that the network confuses in small print, where it cannot see their case.
const TWINS: [(char, char, f32); 7] = [
    ('i', 'l', 0.1),
    ('l', 'i', 0.1),
    ('i', '1', 0.3),
    ('l', '1', 0.2),
    ('o', '0', 0.5),
    ('0', 'o', 0.5),
    ('з', '3', 0.5),
];

/// Some of a line's words, and the run of cells that they spell.
#[derive(Clone)]
pub struct Spelt {
    /// Into `Seen::read`.
    pub span: Range<usize>,
    pub cells: Vec<usize>,
    pub cost: f32,
}

pub struct Matcher<'a> {
    pub network: &'a Network,
    pub beliefs: &'a [Option<Belief>],
    pub cols: usize,
    /// The classes that each of the script's letters may be seen as, with their weights.
    pub looks: FxHashMap<char, Vec<(usize, f32)>>,
    /// What each letter of a match is worth, in nats: the rarer a chance agreement, the more.
    gain: f32,
}

impl<'a> Matcher<'a> {
    pub fn new(network: &'a Network, beliefs: &'a [Option<Belief>], cols: usize) -> Self {
        let lower = |class: &str| class.to_lowercase();
        let looks_of = |letter: char| {
            let plain = text::without_accents(&letter.to_string());
            let weight = |class: &&str| match TWINS
                .iter()
                .find(|twin| twin.0 == letter && lower(class).contains(twin.1))
            {
                _ if class.chars().any(|own| own.to_lowercase().eq([letter])) => 1.0,
                Some(twin) => twin.2,
                None if text::letters(&lower(class))
                    .any(|own| text::without_accents(own) == plain) =>
                {
                    0.3
                }
                None => 0.0,
            };
            let weights = network
                .classes
                .iter()
                .map(weight)
                .enumerate()
                .skip(MARK + 1);
            (
                letter,
                weights.filter(|&(_, weight)| weight > 0.0).collect(),
            )
        };
        let letters = || beliefs.iter().flatten().map(|belief| belief.letters[0].0);
        let script = beliefs.iter().flatten().flat_map(|belief| &belief.letters);
        let script: BTreeSet<char> = script.map(|&(letter, _)| letter).collect();
        let share = |letter: char| {
            letters().filter(|&other| other == letter).count() as f32 / letters().count() as f32
        };
        let gain = -script
            .iter()
            .map(|&letter| share(letter).powi(2))
            .sum::<f32>()
            .ln();
        Self {
            network,
            beliefs,
            cols,
            looks: script.into_iter().map(looks_of).collect(),
            gain,
        }
    }

    fn chance_of(&self, letter: char, column: &[f32]) -> f32 {
        self.looks[&letter]
            .iter()
            .map(|&(class, weight)| column[class] * weight)
            .sum()
    }

    pub fn is_joiner(&self, class: usize) -> bool {
        matches!(self.network.classes[class], "-" | "'")
    }

    /// The split of a line into runs that explains the most of it.
    pub fn runs(&self, seen: &Seen) -> Vec<Spelt> {
        let words = seen.words();
        let is_spaced_out = words.iter().all(|word| word.len() <= 2);
        let most = if is_spaced_out {
            words.len().min(20)
        } else {
            MOST_WORDS_IN_A_PHRASE
        };
        let mut best: Vec<(f32, Vec<Spelt>)> = vec![(0.0, Vec::new())];
        for (last, word) in words.iter().enumerate() {
            let mut choice = best[last].clone();
            for first in (0..=last).rev().take(most) {
                let span = words[first].start..word.end;
                if seen.read[span.clone()]
                    .iter()
                    .any(|&(class, _)| class == COMMA || class == COLON)
                {
                    break;
                }
                let Some(run) = self.run(seen, span) else {
                    continue;
                };
                let score = best[first].0 + self.gain * run.cells.len() as f32 - run.cost - 2.0;
                if score > choice.0 {
                    choice = (score, [best[first].1.clone(), vec![run]].concat());
                }
            }
            best.push(choice);
        }
        let mut runs = best.pop().unwrap_or_default().1;
        // The `10.` before a word may be read as `io`, which most grids hold.
        if let [first, _, ..] = &runs[..]
            && first.cells.len() <= 2
            && seen.read[first.span.end].0 != SPACE
        {
            runs.remove(0);
        }
        runs
    }

    /// The run of cells that is most like `span`, if it is more like it than chance would make it.
    fn run(&self, seen: &Seen, span: Range<usize>) -> Option<Spelt> {
        let rows = self.beliefs.len() / self.cols;
        let letters: Vec<usize> = seen
            .letters(span.clone())
            .map(|(class, _)| class)
            .filter(|&class| !self.is_joiner(class))
            .collect();
        let is_speck = letters.len() <= 3 && seen.unclear(span.clone()) == letters.len();
        if is_speck || !(2..=rows.max(self.cols) + 1).contains(&letters.len()) {
            return None;
        }
        let columns = &seen.columns[seen.columns_of(&span)];
        let over_columns = |chance: &dyn Fn(&[f32]) -> f32| -> Vec<f32> {
            columns
                .iter()
                .map(|column| chance(column) + LEAST_CHANCE)
                .collect()
        };
        let joiners: Vec<usize> = (0..self.network.classes.len())
            .filter(|&class| class <= MARK || self.is_joiner(class))
            .collect();
        let blanks = over_columns(&|column| joiners.iter().map(|&class| column[class]).sum());
        let empty = Prefix::empty(&blanks);
        let as_read = letters.iter().fold(empty.clone(), |prefix, &class| {
            prefix.then(&over_columns(&|column| column[class]), &blanks, false)
        });
        let by_letter: FxHashMap<char, Vec<f32>> = self
            .looks
            .keys()
            .map(|&letter| {
                (
                    letter,
                    over_columns(&|column| self.chance_of(letter, column)),
                )
            })
            .collect();
        let of_cell = |belief: &Belief| {
            let mut sums = vec![0.0; columns.len()];
            for (letter, chance) in belief
                .letters
                .iter()
                .take_while(|(_, chance)| *chance > 1e-4)
            {
                sums.iter_mut()
                    .zip(&by_letter[letter])
                    .for_each(|(sum, own)| *sum += own * chance);
            }
            (belief.letters[0].0, sums)
        };
        let by_cell: Vec<Option<(char, Vec<f32>)>> = self
            .beliefs
            .iter()
            .map(|belief| belief.as_ref().map(of_cell))
            .collect();
        let chance = (8.0 * self.beliefs.len() as f32).ln();
        let allowed = CLEAR_COST + UNCLEAR_COST * seen.unclear(span.clone()) as f32;
        let limit = |length: usize| {
            (self.gain * length as f32 - chance - 1.0)
                .min(allowed)
                .max(1.5)
        };
        let hopeless = as_read.whole() * (-limit(letters.len() + 1) - 1.0).exp();
        let mut best: Option<Spelt> = None;
        for start in Position::all(rows, self.cols) {
            let Some((first, chances)) = &by_cell[start.row * self.cols + start.col] else {
                continue;
            };
            let opening = empty.then(chances, &blanks, false);
            let is_open = opening.is_above(hopeless);
            for direction in Direction::ALL.into_iter().filter(|_| is_open) {
                let (mut prefix, mut last) = (opening.clone(), *first);
                let ray = (0..)
                    .map(|count| start.step(direction, count))
                    .take_while(|at| at.row < rows && at.col < self.cols);
                let ray = ray.map(|at| at.row * self.cols + at.col);
                for (cell, length) in ray.clone().zip(1..).skip(1) {
                    let is_alive = prefix.is_above(hopeless);
                    let Some((letter, chances)) = by_cell[cell].as_ref().filter(|_| is_alive)
                    else {
                        break;
                    };
                    (prefix, last) = (prefix.then(chances, &blanks, *letter == last), *letter);
                    let cost = (as_read.whole() / prefix.whole()).ln();
                    if cost
                        < best
                            .as_ref()
                            .map_or(limit(length), |best| best.cost.min(limit(length)))
                    {
                        best = Some(Spelt {
                            span: span.clone(),
                            cells: ray.clone().take(length).collect(),
                            cost,
                        });
                    }
                }
            }
        }
        best
    }

    /// Multiplies a word's letters into its cells, if they pair off.
    pub fn mend(&self, seen: &Seen, run: &Spelt, beliefs: &mut [Option<Belief>]) {
        let letters = seen
            .letters(run.span.clone())
            .filter(|&(class, _)| !self.is_joiner(class));
        if letters.clone().count() == run.cells.len() {
            for ((_, column), &cell) in letters.zip(&run.cells) {
                let Some(belief) = &mut beliefs[cell] else {
                    continue;
                };
                belief.update(|letter| self.chance_of(letter, &seen.columns[column]) + 0.002);
                let agreement = self.chance_of(belief.letter(), &seen.columns[column]);
                belief.legibility += agreement;
                belief.is_confirmed |= agreement > 0.5;
            }
        }
    }

    /// In nats: how much less like a whole line these letters are than its own likeliest reading.
    pub fn cost_of(&self, seen: &Seen, word: &str) -> f32 {
        let over_columns = |chance: &dyn Fn(&[f32]) -> f32| -> Vec<f32> {
            seen.columns
                .iter()
                .map(|column| chance(column) + LEAST_CHANCE)
                .collect()
        };
        let blanks = over_columns(&|column| column[..=MARK].iter().sum());
        let as_read =
            seen.letters(0..seen.read.len())
                .fold(Prefix::empty(&blanks), |prefix, (class, _)| {
                    prefix.then(&over_columns(&|column| column[class]), &blanks, false)
                });
        let as_word = word.chars().fold(Prefix::empty(&blanks), |prefix, letter| {
            prefix.then(
                &over_columns(&|column| self.chance_of(letter, column)),
                &blanks,
                false,
            )
        });
        (as_read.whole() / as_word.whole()).ln()
    }
}
