//! A grid holds few English words. If its list is English, that tells what a badly read word is.

use super::matcher::{Matcher, Spelt};
use super::{Laid, TELLING};
use crate::puzzle::{Direction, Position};
use crate::text;

/// So many words must have been laid, half of them English, for the list to be English.
const FEWEST_WORDS: usize = 4;
/// In nats: the most that each letter of a guess may cost, and its least lead over the next guess.
const COST_PER_LETTER: f32 = 3.6;
const LEAST_LEAD: f32 = 8.0;

/// An English word of the grid, and its cells.
type Hidden = (String, Vec<usize>);

pub fn improve(lines: &mut [Laid], matcher: &Matcher) {
    let is_english = |run: &Spelt| text::is_english(&letters(matcher, &run.cells));
    let runs = lines
        .iter()
        .flat_map(|laid| &laid.runs)
        .filter(|run| run.cells.len() >= TELLING);
    let (all, english) = (
        runs.clone().count(),
        runs.clone().filter(|run| is_english(run)).count(),
    );
    if all < FEWEST_WORDS || english * 2 < all {
        return;
    }
    let mut unlisted = english_words(matcher);
    unlisted.retain(|(_, cells)| {
        !runs
            .clone()
            .any(|run| cells.iter().all(|cell| run.cells.contains(cell)))
    });
    for laid in lines {
        for run in laid.runs.iter_mut().filter(|run| !is_english(run)) {
            complete(run, &unlisted);
        }
        if is_worth_a_guess(laid) {
            laid.runs.extend(guess(laid, &unlisted, matcher));
        }
    }
}

/// A word that was laid nowhere and read badly, such as `m0cn`. A lone mark is an ornament.
fn is_worth_a_guess(Laid { seen, runs, .. }: &Laid) -> bool {
    let length = seen.read.len();
    runs.is_empty() && length + 1 >= TELLING && seen.unclear(0..length) > 0
}

fn letters(matcher: &Matcher, cells: &[usize]) -> String {
    let beliefs = cells
        .iter()
        .filter_map(|&cell| matcher.beliefs[cell].as_ref());
    beliefs.map(|belief| belief.letter()).collect()
}

fn english_words(matcher: &Matcher) -> Vec<Hidden> {
    /// Letters.
    const LONGEST: usize = 15;
    let (rows, cols) = (matcher.beliefs.len() / matcher.cols, matcher.cols);
    let mut words = Vec::new();
    for start in Position::all(rows, cols) {
        for direction in Direction::ALL {
            let ray = (0..LONGEST).map(|count| start.step(direction, count));
            let ray = ray
                .take_while(|at| at.row < rows && at.col < cols)
                .map(|at| at.row * cols + at.col);
            let cells: Vec<usize> = ray
                .take_while(|&cell| matcher.beliefs[cell].is_some())
                .collect();
            let runs = (TELLING..=cells.len())
                .map(|length| (letters(matcher, &cells[..length]), &cells[..length]));
            words.extend(
                runs.filter(|(word, _)| text::is_english(word))
                    .map(|(word, cells)| (word, cells.into())),
            );
        }
    }
    words
}

/// A long word that has lost its first or last letter to a smudge gets it back: `yogur` is
/// `yogurt`.
fn complete(run: &mut Spelt, unlisted: &[Hidden]) {
    let is_whole = |(_, cells): &&Hidden| {
        run.cells.len() > TELLING
            && (cells[1..] == run.cells || cells[..cells.len() - 1] == run.cells)
    };
    if let Some((_, cells)) = unlisted.iter().find(is_whole) {
        run.cells.clone_from(cells);
    }
}

/// The word that an unclear line is far more like than any other.
fn guess(Laid { seen, .. }: &Laid, unlisted: &[Hidden], matcher: &Matcher) -> Option<Spelt> {
    let mut costs: Vec<(f32, &Hidden)> = unlisted
        .iter()
        .map(|hidden| (matcher.cost_of(seen, &hidden.0), hidden))
        .collect();
    costs.retain(|(cost, _)| cost.is_finite());
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let &(cost, (word, cells)) = costs.first()?;
    let next = costs
        .iter()
        .find(|(_, other)| other.0 != *word)
        .map_or(f32::MAX, |own| own.0);
    let is_likely = cost < COST_PER_LETTER * cells.len() as f32 && cost + LEAST_LEAD < next;
    is_likely.then(|| Spelt {
        span: 0..seen.read.len(),
        cells: cells.clone(),
        cost,
    })
}
