//! A puzzle being played: what is found so far, and the steps that led there. No I/O happens here.

mod action;
mod boggle;
mod claim;
mod colouring;
mod command;
mod correct;
mod focus;
mod hint;
mod listed;
mod pointer;
mod record;
mod save;
mod step;
#[cfg(test)]
mod tests;
mod typing;
mod work;

use rustc_hash::FxHashMap;

pub use action::{Action, Outcome, Refusal, Results};
pub use colouring::{COLOURS, Colouring};
pub use command::{Command, HELP};
pub use hint::{Detail, Hint};
pub use pointer::Pointer;
pub use record::{Praise, Record};
pub use save::Sitting;
pub use step::{Find, Step};
pub use typing::Typing;

use crate::base::progress::Progress;
use crate::history::History;
use crate::puzzle::{Correction, Marks, Path, Position, Puzzle, Rule, WordSearch};
use crate::search::{self, Finding, Options, Solution};
use crate::text::{self, WordList};
use hint::Hints;
use listed::Listed;

/// Among more words or cells than these, colours just go round.
const MOST_TOLD_APART: usize = 200;
const MOST_CELLS_TOLD_APART: usize = 10_000;

pub struct Game {
    puzzle: Puzzle,
    options: Options,
    listed: Listed,
    marks: Marks,
    /// The colour of each found word, by its spelling in the grid.
    found: FxHashMap<String, usize>,
    history: History<Step>,
    hints: Hints,
    changes: usize,
    has_claims: bool,
    is_edited: bool,
    /// Whether the player does the finding.
    pub is_by_hand: bool,
}

impl Game {
    pub fn new(mut puzzle: Puzzle, options: Options, progress: &Progress) -> Self {
        puzzle.words = puzzle.words.distinct(puzzle.grid.alphabet.rules());
        Self {
            listed: Listed::new(&puzzle, options, progress),
            marks: Marks::new(&puzzle.grid),
            found: FxHashMap::default(),
            history: History::default(),
            hints: Hints::default(),
            changes: 0,
            has_claims: false,
            is_edited: false,
            is_by_hand: false,
            options,
            puzzle,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn grid(&self) -> &WordSearch {
        &self.puzzle.grid
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn inside(&self, at: Position) -> Result<Position, Refusal> {
        let grid = self.grid();
        grid.contains(at).then_some(at).ok_or(Refusal::Outside {
            at,
            rows: grid.rows,
            cols: grid.cols,
        })
    }

    /// Finds and marks the words of a typed line. Commas separate words; what lies between them is
    /// tried as one phrase, then word by word.
    fn find(&mut self, line: &str, progress: &Progress) -> Results {
        let (mut results, steps) = (Results::default(), self.history.done().len());
        for phrase in line
            .split([',', '，'])
            .map(str::trim)
            .filter(|part| is_word(part))
        {
            let whole = self.find_fitting(phrase, progress);
            let words: Vec<&str> = phrase
                .split_whitespace()
                .filter(|word| is_word(word))
                .collect();
            let is_phrase =
                whole.words.iter().any(|(_, finding)| finding.is_found()) || words.len() <= 1;
            for mut part in if is_phrase {
                vec![whole]
            } else {
                words
                    .iter()
                    .map(|word| self.find_fitting(word, progress))
                    .collect()
            } {
                results.words.append(&mut part.words);
                results.is_cut |= part.is_cut;
            }
        }
        results.settled = self.history.done()[steps..]
            .iter()
            .flat_map(|step| step.cells.clone())
            .collect();
        results
    }

    /// The word, or the words that its wildcards stand for.
    fn find_fitting(&mut self, word: &str, progress: &Progress) -> Results {
        match search::fits(self.grid(), word, &self.puzzle.words) {
            None => vec![(word.into(), self.find_word(word, progress))].into(),
            Some(fits) if fits.words.is_empty() => Results {
                words: vec![(word.into(), Finding::default())],
                is_cut: fits.is_cut,
                ..Results::default()
            },
            Some(fits) => Results {
                words: fits
                    .words
                    .iter()
                    .map(|word| (word.into(), self.find_word(word, progress)))
                    .collect(),
                is_cut: fits.is_cut,
                ..Results::default()
            },
        }
    }

    /// A listed word may be typed without its accents.
    fn find_word(&mut self, word: &str, progress: &Progress) -> Finding {
        let words = WordList::from_iter([word]);
        let cells = self.settle(&words, progress);
        let finding = self.find_after(cells, &words, progress).swap_remove(0);
        let listed = (!finding.is_found() && !self.options.exact)
            .then(|| self.index_of_typed(word))
            .flatten();
        match listed.filter(|&index| self.listed.is_in_grid(index)) {
            Some(index) => {
                let found = self
                    .find_all(&self.puzzle.words.select([index]), progress)
                    .swap_remove(0);
                Finding {
                    matched_as: found.matches.first().map(|path| self.spelling(path).into()),
                    ..found
                }
            }
            None => finding,
        }
    }

    fn find_all(&mut self, words: &WordList, progress: &Progress) -> Vec<Finding> {
        self.find_after(Vec::new(), words, progress)
    }

    /// The same, in one step with the corrections that were made for these words.
    fn find_after(
        &mut self,
        cells: Vec<[Correction; 2]>,
        words: &WordList,
        progress: &Progress,
    ) -> Vec<Finding> {
        let Solution {
            mut findings,
            mut marks,
            ..
        } = search::solve(self.grid(), words, self.options, progress);
        // A listed word takes the path that was chosen with the rest of its list.
        if self.grid().rule.turns() {
            marks = Marks::new(self.grid());
            for path in findings.iter_mut().flat_map(|finding| &mut finding.matches) {
                *path = self
                    .listed
                    .chosen(&self.spelling(path))
                    .unwrap_or(path)
                    .clone();
                marks.insert_cells(path.cells());
            }
        }
        let found = words
            .iter()
            .zip(&findings)
            .filter(|(_, finding)| finding.is_found());
        self.record(
            found
                .map(|(word, finding)| Find::new(word, finding, self.grid().rule))
                .collect(),
            &marks,
            cells,
        );
        findings
    }

    /// Makes a step of `finds`, whose cells are `marks`, unless it would change nothing.
    fn record(&mut self, mut finds: Vec<Find>, marks: &Marks, cells: Vec<[Correction; 2]>) {
        let (mut found, mut colouring) = (FxHashMap::default(), Colouring::default());
        let is_small = self.found.len() + finds.len() <= MOST_TOLD_APART
            && self.grid().area() <= MOST_CELLS_TOLD_APART;
        if is_small {
            self.finds()
                .for_each(|find| colouring.paint(find.colour, &find.matches));
        }
        for find in &mut finds {
            let key = find
                .matches
                .first()
                .map(|path| self.spelling(path))
                .unwrap_or_default();
            let next = self.found.len() + found.len();
            let known = self.found.get(&key).copied();
            let fresh = || {
                if is_small {
                    colouring.choose(next, &find.matches)
                } else {
                    next
                }
            };
            find.colour = known.unwrap_or_else(|| *found.entry(key).or_insert_with(fresh));
        }
        let found = found.into_iter().collect();
        self.take(Step {
            finds,
            starts_afresh: false,
            cells,
            marks: self.marks.adding(marks),
            found,
        });
    }

    /// Every match of these words by a rule that may no longer hold.
    fn search_again(&mut self, words: &WordList, rule: Rule, progress: &Progress) -> Solution {
        let current = std::mem::replace(&mut self.puzzle.grid.rule, rule);
        let solution = search::solve(
            self.grid(),
            words,
            Options {
                exact: false,
                near_misses: false,
                ..self.options
            },
            progress,
        );
        self.puzzle.grid.rule = current;
        solution
    }

    /// Back to no finds. False if there were none.
    fn reset(&mut self) -> bool {
        let found = self
            .found
            .iter()
            .map(|(key, &colour)| (key.clone(), colour))
            .collect();
        self.take(Step {
            starts_afresh: true,
            marks: self.marks.clearing(),
            found,
            ..Step::default()
        })
    }

    fn take(&mut self, step: Step) -> bool {
        let is_a_change =
            !step.marks.is_empty() || !step.found.is_empty() || !step.cells.is_empty();
        if is_a_change {
            step.flip(&mut self.marks, &mut self.found);
            self.history.push(step);
            self.changes += 1;
        }
        is_a_change
    }

    fn undo(&mut self) -> Option<Step> {
        let step = self.history.undo()?.clone();
        self.changes += 1;
        step.flip(&mut self.marks, &mut self.found);
        self.put_cells(step.cells.iter().rev().map(|[before, _]| before));
        Some(step)
    }

    fn redo(&mut self) -> Option<Step> {
        let step = self.history.redo()?.clone();
        self.changes += 1;
        step.flip(&mut self.marks, &mut self.found);
        self.put_cells(step.cells.iter().map(|[_, after]| after));
        Some(step)
    }

    /// The finds that hold, oldest first.
    pub fn finds(&self) -> impl Iterator<Item = &Find> {
        let steps = self.history.done();
        let first = steps
            .iter()
            .rposition(|step| step.starts_afresh)
            .unwrap_or(0);
        steps[first..].iter().flat_map(|step| &step.finds)
    }

    pub fn newest_finds(&self) -> &[Find] {
        self.history
            .done()
            .last()
            .filter(|step| !step.starts_afresh)
            .map_or(&[], |step| &step.finds)
    }

    pub fn newest_centre(&self) -> Option<Position> {
        Some(self.newest_finds().last()?.matches.first()?.middle())
    }

    /// The colour of the word that has this finding, if it is marked.
    pub fn colour_of(&self, finding: &Finding) -> Option<usize> {
        self.found
            .get(&self.spelling(finding.matches.first()?))
            .copied()
    }

    /// The letters along `path`. `Crème` and `creme` are one find if these are the same.
    fn spelling(&self, path: &Path) -> String {
        path.cells()
            .filter_map(|at| self.grid().letter(at))
            .collect()
    }
}

/// Whether there is anything to search for: a letter, or wildcards alone.
fn is_word(text: &str) -> bool {
    text::has_letter(text) || search::starts_with_blanks(text)
}
