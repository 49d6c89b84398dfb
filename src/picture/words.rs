//! Reads the text round the grid and lays it along the grid. A listed word is a straight run of
//! cells, so the run mends a misread word, and the word mends a doubtful cell.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lines::{STRIP, Straightened, TextLine};
use super::network::{Network, in_batches};
use super::script::Belief;
use super::seen::{COLON, COMMA, MARK, Prefix, SPACE, Seen};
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
struct Spelt {
    /// Into `Seen::read`.
    span: Range<usize>,
    cells: Vec<usize>,
    cost: f32,
}

struct Matcher<'a> {
    network: &'a Network,
    beliefs: &'a [Option<Belief>],
    cols: usize,
    /// The classes that each of the script's letters may be seen as, with their weights.
    looks: FxHashMap<char, Vec<(usize, f32)>>,
    /// What each letter of a match is worth, in nats: the rarer a chance agreement, the more.
    gain: f32,
}

/// `beliefs` is a grid with `cols` columns, and may be empty. `blur` is what the page may need.
pub fn read(
    page: &Straightened,
    blur: usize,
    beliefs: &mut [Option<Belief>],
    cols: usize,
) -> Vec<TextLine> {
    let (network, before) = (Network::for_lines(), beliefs.to_vec());
    let (matcher, mut best) = (
        Matcher::new(&network, &before, cols),
        (f32::MIN, Vec::new()),
    );
    for (is_light, blur) in [
        (false, blur),
        (true, 0),
        (false, if blur == 0 { 2 } else { 0 }),
    ] {
        let strips = if is_light {
            page.strips(&page.plane.inverted(), blur)
        } else {
            page.strips(&page.plane, blur)
        };
        let read = |(line, strip): &(TextLine, Vec<f32>)| {
            let seen = Seen::new(network.run(strip.clone(), [STRIP, strip.len() / STRIP]));
            let runs = matcher.runs(&seen);
            (line.clone(), seen, runs)
        };
        let lines = in_batches(&strips, |some| some.iter().map(read).collect());
        let long = || {
            lines
                .iter()
                .flat_map(|line| &line.2)
                .filter(|run| run.cells.len() > 3)
        };
        let score: f32 = long()
            .map(|run| run.cells.len() as f32 - 2.0 - run.cost / 3.0)
            .sum();
        let score = score + lines.iter().map(|line| clear_words(&line.1)).sum::<usize>() as f32;
        let is_enough =
            long().count() >= 6 && long().map(|run| run.cost).sum::<f32>() < long().count() as f32;
        best = if score > best.0 { (score, lines) } else { best };
        if is_enough {
            break;
        }
    }
    let mut laid: Vec<&Vec<usize>> = Vec::new();
    for (_, seen, runs) in &best.1 {
        // A word of a sentence may be in the grid by chance, and must not mend it.
        let is_listed = runs.iter().map(|run| run.cells.len()).sum::<usize>() * 10
            >= seen.letters(0..seen.read.len()).count() * 6;
        let is_legible = |run: &Spelt| seen.unclear(run.span.clone()) * 3 <= run.cells.len() * 2;
        for run in runs
            .iter()
            .filter(|run| is_listed && is_legible(run) && run.cells.len() > 3)
        {
            if !laid.contains(&&run.cells) {
                laid.push(&run.cells);
                matcher.mend(seen, run, beliefs);
            }
        }
    }
    best.1
        .iter()
        .map(|(line, seen, runs)| matcher.spelled(line, seen, runs, beliefs))
        .collect()
}

/// A list whose words bend lies along no run, and is known only by being plain to read.
fn clear_words(seen: &Seen) -> usize {
    /// Letters. The gaps in text, read as light on dark, seldom make a longer word.
    const SHORT: usize = 4;
    seen.words()
        .into_iter()
        .filter(|word| word.len() > SHORT && seen.unclear(word.clone()) == 0)
        .count()
}

impl<'a> Matcher<'a> {
    fn new(network: &'a Network, beliefs: &'a [Option<Belief>], cols: usize) -> Self {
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

    fn is_joiner(&self, class: usize) -> bool {
        matches!(self.network.classes[class], "-" | "'")
    }

    /// The split of a line into runs that explains the most of it.
    fn runs(&self, seen: &Seen) -> Vec<Spelt> {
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
        best.pop().unwrap_or_default().1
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
    fn mend(&self, seen: &Seen, run: &Spelt, beliefs: &mut [Option<Belief>]) {
        let letters = seen
            .letters(run.span.clone())
            .filter(|&(class, _)| !self.is_joiner(class));
        if letters.clone().count() == run.cells.len() {
            for ((_, column), &cell) in letters.zip(&run.cells) {
                let Some(belief) = &mut beliefs[cell] else {
                    continue;
                };
                belief.update(|letter| self.chance_of(letter, &seen.columns[column]) + 0.002);
                belief.legibility += self.chance_of(belief.letters[0].0, &seen.columns[column]);
            }
        }
    }

    /// The line's text: each run as the grid spells it, and the rest as it was read.
    fn spelled(
        &self,
        line: &TextLine,
        seen: &Seen,
        runs: &[Spelt],
        beliefs: &[Option<Belief>],
    ) -> TextLine {
        let as_read = |class: usize| {
            let mut letters = self.network.classes[class]
                .chars()
                .flat_map(char::to_lowercase);
            let own = letters
                .clone()
                .find(|letter| self.looks.contains_key(letter))
                .or(letters.next());
            [None, Some(' '), Some(','), Some(':'), Some(' ')]
                .get(class)
                .copied()
                .unwrap_or(own)
        };
        let mut pieces: Vec<String> = seen
            .read
            .iter()
            .map(|&(class, _)| as_read(class).into_iter().collect())
            .collect();
        for run in runs {
            let letters = run
                .cells
                .iter()
                .filter_map(|&cell| Some(beliefs[cell].as_ref()?.letters[0].0));
            let indexes: Vec<usize> = run
                .span
                .clone()
                .filter(|&at| seen.read[at].0 > MARK && !self.is_joiner(seen.read[at].0))
                .collect();
            let is_spaced_out = run.span.len() > 2 * indexes.len() * 3 / 4 + 1;
            if indexes.len() == run.cells.len() && !is_spaced_out {
                indexes
                    .into_iter()
                    .zip(letters)
                    .for_each(|(at, letter)| pieces[at] = letter.into());
            } else {
                pieces[run.span.clone()].fill(String::new());
                pieces[run.span.start] = letters.collect();
            }
        }
        for pair in runs.windows(2).filter(|pair| {
            pair[1].span.start == pair[0].span.end + 1 && seen.read[pair[0].span.end].0 == SPACE
        }) {
            pieces[pair[0].span.end] = ", ".into();
        }
        // Two marks round what follows the last listed word are brackets.
        let after = runs.last().map_or(seen.read.len(), |run| run.span.end)..seen.read.len();
        if let [open, close] = after
            .filter(|&at| seen.read[at].0 == MARK)
            .collect::<Vec<_>>()[..]
            && close > open + 2
        {
            (pieces[open], pieces[close]) = (" (".into(), ")".into());
        }
        // Beside a listed word, a stray letter or a number is a tick box or a bullet.
        for word in seen
            .words()
            .into_iter()
            .filter(|word| runs.iter().all(|run| !run.span.contains(&word.start)))
        {
            if !runs.is_empty() && (word.len() == 1 || word.len() == 2 && word.start == 0)
                || pieces[word.clone()].concat().parse::<u8>().is_ok()
            {
                pieces[word].fill(String::new());
            }
        }
        let text = pieces
            .concat()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        TextLine {
            text,
            is_clear: seen.unclear(0..seen.read.len()) == 0,
            ..line.clone()
        }
    }
}
