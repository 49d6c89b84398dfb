//! The flags about the puzzle that is read.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::args::lists::ListArgs;
use crate::cli::files::input::{check_stdin_is_read_once, lists, name, puzzle};
use crate::cli::{Common, terminal};
use crate::game::{Action, Refusal};
use crate::puzzle::{Correction, Rule, WordSearch};
use crate::read::{List, Reading, Wishes};

pub const MISREAD: &str = "If a file is read wrongly";

// What the user says about the puzzle that is read. A doc comment would replace each command's
// help.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadingArgs {
    /// Correct a cell of the puzzle, as often as needed; the letter . makes a hole
    #[arg(long, value_name = "ROW,COL=LETTER", help_heading = MISREAD)]
    set: Vec<Correction>,
    /// How a word may run [default: straight, or as the file says]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    pub paths: Option<Rule>,
    #[command(flatten)]
    pub list: ListArgs,
}

impl ReadingArgs {
    /// The puzzle as it stands in its file.
    pub fn uncorrected(&self, path: &Path, list: Option<&Path>, common: Common) -> Result<Reading> {
        check_stdin_is_read_once(path, list, common)?;
        puzzle(path, self.wishes(list), common)
    }

    /// The flags about a list are for the puzzle's own, unless the list has a file too.
    pub fn wishes(&self, list: Option<&Path>) -> Wishes {
        let wishes = if list.is_some() {
            Wishes::default()
        } else {
            self.list.wishes()
        };
        Wishes {
            paths: self.paths.unwrap_or_default(),
            ..wishes
        }
    }

    pub fn is_as_written_and_straight(&self) -> bool {
        self.set.is_empty() && self.paths.unwrap_or_default() == Rule::Straight
    }

    pub fn puzzle(&self, path: &Path, list: Option<&Path>, common: Common) -> Result<Reading> {
        self.applied(self.uncorrected(path, list, common)?)
    }

    /// `reading` with the words of `list`, if there is one, instead of its own.
    pub fn with_list(
        &self,
        mut reading: Reading,
        list: Option<&Path>,
        common: Common,
    ) -> Result<Reading> {
        if let Some(list) = list {
            if !reading.puzzle.words.is_empty() {
                terminal::note(&format!(
                    "using the words of {}, not the puzzle's own",
                    name(list)
                ));
            }
            let puzzle = &mut reading.puzzle;
            let List { title, words, .. } = self.list(list, &puzzle.grid, common)?;
            puzzle.title = puzzle.title.take().or(title);
            puzzle.words = words;
        }
        Ok(reading)
    }

    /// All the lists of a file as one, which has at least one word.
    pub fn list(&self, path: &Path, grid: &WordSearch, common: Common) -> Result<List> {
        Ok(List::merged(lists(
            path,
            Some(grid),
            self.list.wishes(),
            common,
        )?))
    }

    pub fn applied(&self, mut reading: Reading) -> Result<Reading> {
        let grid = &mut reading.puzzle.grid;
        grid.rule = self.paths.unwrap_or(grid.rule);
        for correction in &self.set {
            let (at, rows, cols) = (correction.at, grid.rows, grid.cols);
            ensure!(
                grid.contains(at),
                "--set: {}",
                Refusal::Outside { at, rows, cols }
            );
            grid.correct(correction)?;
        }
        Ok(reading)
    }

    /// The same, for a game that is under way.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.set
            .iter()
            .cloned()
            .map(Action::Set)
            .chain([Action::Paths(self.paths)])
    }
}
