//! The one way into the rules: an action goes in, and what happened comes out as a value.

use super::{Game, Hint, Step};
use crate::base::progress::Progress;
use crate::puzzle::{Correction, Direction, GridError, Position, Rule};
use crate::search::Finding;
use crate::text::WordList;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Search for the words of a typed line.
    Find(String),
    /// Mark the word between two ends.
    Claim(Position, Position),
    /// Mark the word that a hand has passed over.
    Trace(Vec<Position>),
    /// Mark a word by its start, and its direction, itself or both.
    ClaimFrom {
        start: Position,
        direction: Option<Direction>,
        word: Option<String>,
    },
    Hint(Option<String>),
    Undo,
    Redo,
    Reset,
    Solve,
    List(WordList),
    /// More words for the list.
    Add(WordList),
    Set(Correction),
    /// Change how words may run, or only ask.
    Paths(Option<Rule>),
}

#[derive(Debug)]
pub enum Outcome {
    Results(Results),
    /// A word of Boggle.
    Scored(String, Finding),
    Hint(Hint),
    Undone(Step),
    Redone(Step),
    /// A cell before and after, and the found words that no longer hold.
    Set([Correction; 2], Vec<String>),
    Reset,
    Listed,
    Added,
    Paths(Rule),
}

#[derive(Debug, Default)]
pub struct Results {
    /// Each word, found or not.
    pub words: Vec<(String, Finding)>,
    /// Whether more spellings may fit a wildcard.
    pub is_cut: bool,
    /// The doubtful cells that these words have settled, before and after.
    pub settled: Vec<[Correction; 2]>,
}

impl From<Vec<(String, Finding)>> for Results {
    fn from(words: Vec<(String, Finding)>) -> Self {
        Self {
            words,
            ..Self::default()
        }
    }
}

/// Why an action changed nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{at} is outside the grid, which runs from 1,1 to {rows},{cols}")]
    Outside {
        at: Position,
        rows: usize,
        cols: usize,
    },
    #[error("{0} and {1} are not on one row, column or diagonal")]
    NotStraight(Position, Position),
    #[error("no listed word runs between {0} and {1}")]
    NoPath(Position, Position),
    #[error("that line crosses a hole at {0}")]
    Hole(Position),
    #[error("{0} is not on the list")]
    NotListed(String),
    #[error("{} at {start}{}", .word.as_ref().map_or("no listed word starts".into(), |word| format!("{word} does not start")), .direction.map_or(String::new(), |way| format!(" running {way}")))]
    NotThere {
        word: Option<String>,
        start: Position,
        direction: Option<Direction>,
    },
    #[error("{0} is not in the grid")]
    NotInGrid(String),
    #[error("{0} is too short: a word has three letters or more")]
    TooShort(String),
    #[error("{0} is not in the dictionary")]
    NotEnglish(String),
    #[error("each letter must be next to the one before")]
    NotNeighbours,
    #[error("{0} is already found")]
    AlreadyFound(String),
    #[error("this puzzle has no word list; :list WORDS gives it one")]
    NoList,
    #[error("there is no word left to find")]
    NoneLeft,
    #[error("there is nothing to {0}")]
    Nothing(&'static str),
    #[error("{0} holds that already")]
    AlreadySo(Position),
    #[error(transparent)]
    Cell(#[from] GridError),
}

impl Game {
    pub fn apply(&mut self, action: Action, progress: &Progress) -> Result<Outcome, Refusal> {
        if self.is_boggle()
            && let Some(scored) = self.score(&action, progress)
        {
            return scored;
        }
        let is_claim = matches!(
            action,
            Action::Claim(..) | Action::ClaimFrom { .. } | Action::Trace(_)
        );
        let is_edit = matches!(action, Action::Set(_) | Action::List(_) | Action::Add(_));
        let outcome = self.carry_out(action, progress)?;
        self.has_claims |= is_claim;
        self.is_edited |= is_edit;
        Ok(outcome)
    }

    fn carry_out(&mut self, action: Action, progress: &Progress) -> Result<Outcome, Refusal> {
        Ok(match action {
            Action::Find(line) => Outcome::Results(self.find(&line, progress)),
            Action::Claim(one, other) => Outcome::Results(vec![self.claim(one, other)?].into()),
            Action::ClaimFrom {
                start,
                direction,
                word,
            } => Outcome::Results(vec![self.claim_from(start, direction, word)?].into()),
            Action::Trace(cells) => Outcome::Results(vec![self.trace(&cells)?].into()),
            Action::Paths(rule) => {
                rule.inspect(|&rule| self.set_rule(rule, progress));
                Outcome::Paths(self.grid().rule)
            }
            Action::Hint(word) => Outcome::Hint(self.hint(word.as_deref(), progress)?),
            Action::Undo => Outcome::Undone(self.undo().ok_or(Refusal::Nothing("undo"))?),
            Action::Redo => Outcome::Redone(self.redo().ok_or(Refusal::Nothing("redo"))?),
            Action::Reset => self
                .reset()
                .then_some(Outcome::Reset)
                .ok_or(Refusal::Nothing("reset"))?,
            Action::Solve if self.puzzle.words.is_empty() => return Err(Refusal::NoList),
            Action::Solve => {
                let listed = self.puzzle.words.clone();
                Outcome::Results(
                    listed
                        .iter()
                        .map(String::from)
                        .zip(self.find_all(&listed, progress))
                        .collect::<Vec<_>>()
                        .into(),
                )
            }
            Action::Set(correction) => {
                let (cell, dropped) = self.set(correction, progress)?;
                Outcome::Set(cell, dropped)
            }
            Action::Add(more) => {
                let mut words = self.puzzle.words.clone();
                words.append(&more);
                self.set_list(&words, progress);
                Outcome::Added
            }
            Action::List(words) => {
                self.set_list(&words, progress);
                Outcome::Listed
            }
        })
    }
}
