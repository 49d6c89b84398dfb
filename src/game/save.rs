//! The saved game: the puzzle and every step, so that it stands alone. Resuming replays the steps.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Find, Game};
use crate::base::progress::Progress;
use crate::puzzle::{Correction, Handout, Marks, Path, Place, Position, Rule};
use crate::saved::{self, Kind, SavedError};
use crate::text::{self, CaseRules, WordList};

/// The puzzle's fields are those that the reader knows from any JSON puzzle.
#[derive(Serialize)]
struct SavedGame<'a> {
    title: Option<&'a str>,
    grid: Vec<serde_json::Value>,
    words: Vec<SavedWord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<Vec<serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<&'static str>,
    #[serde(skip_serializing_if = "Handout::is_empty")]
    handout: &'a Handout,
    #[serde(flatten)]
    play: SavedPlay,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SavedWord<'a> {
    Plain(&'a str),
    Clued { word: &'a str, clue: &'a str },
}

#[derive(Serialize, Deserialize)]
struct SavedPlay {
    /// The finds of each step. A step with none is a reset.
    steps: Vec<Vec<SavedFind>>,
    /// From version 2. The grid is saved as it stands, with those that are done.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    corrections: Vec<SavedCorrection>,
    /// How many of the steps are not undone.
    done: usize,
    /// So far, for the tally.
    #[serde(default)]
    hints: u32,
    #[serde(flatten)]
    sitting: Sitting,
}

/// What is saved with a game and is no part of its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sitting {
    pub seconds: u32,
    /// These three are a built-in puzzle's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<NaiveDate>,
    /// Whether it has been won before, or the program has found a word.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_off_the_record: bool,
}

impl Sitting {
    /// `2027-03-01-en`, if it is the puzzle of a day.
    pub fn daily_name(&self) -> Option<String> {
        let language = self
            .language
            .as_ref()
            .filter(|code| code.chars().all(char::is_alphabetic));
        Some(format!("{}-{}", self.day?, language?))
    }
}

/// A cell that a step corrects. If the step has no finds, it is the player's own correction.
#[derive(Serialize, Deserialize)]
struct SavedCorrection {
    /// From 1.
    step: usize,
    row: usize,
    col: usize,
    from: String,
    to: String,
    was_doubtful: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedFind {
    word: String,
    /// The row and column of each place's two ends, or `null` for every match of the word.
    places: Option<Vec<[usize; 4]>>,
    /// From version 2: the row and column of each cell of the matches that wrap or turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bent: Vec<Vec<[usize; 2]>>,
    /// From version 2: the rule that finds every match, unless it is straight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
}

impl Game {
    pub fn save(&self, sitting: &Sitting) -> serde_json::Result<String> {
        let (grid, words) = (self.grid(), &self.puzzle.words);
        // A lower-case grid with no `ı` would not show that it follows Turkish rules.
        let is_turkish = grid.alphabet.rules() == CaseRules::Turkish;
        let row = |row: usize| {
            let cells = grid.row(row).map(|cell| {
                if is_turkish && cell == Some("i") {
                    "İ"
                } else {
                    cell.unwrap_or(".")
                }
            });
            let cells: Vec<&str> = cells.collect();
            // As one string, a row of two-letter cells could not be told from packed letters.
            if grid.alphabet.has_pairs {
                cells.into()
            } else {
                cells.join(" ").into()
            }
        };
        let ends = |place: Place| {
            [
                place.start.row,
                place.start.col,
                place.end().row,
                place.end().col,
            ]
            .map(|n| n + 1)
        };
        let name = |rule: Rule| (rule != Rule::Straight).then(|| rule.name());
        let find = |find: &Find| {
            let kept = find.matches.iter().filter(|_| find.more.is_none());
            let cells = |path: &Path| path.cells().map(|at| [at.row + 1, at.col + 1]).collect();
            SavedFind {
                word: find.word.clone(),
                places: find
                    .more
                    .is_none()
                    .then(|| kept.clone().filter_map(Path::line).map(ends).collect()),
                bent: kept
                    .filter(|path| path.line().is_none())
                    .map(cells)
                    .collect(),
                rule: find.more.and_then(name).map(String::from),
            }
        };
        let steps = self.history.steps().iter().map(|step| {
            step.finds
                .iter()
                .filter(|_| !step.starts_afresh)
                .map(find)
                .collect()
        });
        let corrections = self
            .history
            .steps()
            .iter()
            .zip(1..)
            .flat_map(|(own, step)| {
                own.cells
                    .iter()
                    .map(move |[before, after]| SavedCorrection {
                        step,
                        row: before.at.row + 1,
                        col: before.at.col + 1,
                        from: before.letter.clone(),
                        to: after.letter.clone(),
                        was_doubtful: before.is_doubtful,
                    })
            });
        let cell = |at: &Position| serde_json::json!({"row": at.row + 1, "col": at.col + 1});
        let game = SavedGame {
            title: self.puzzle.title.as_deref(),
            grid: (0..grid.rows).map(row).collect(),
            words: words
                .iter()
                .enumerate()
                .map(|(index, word)| {
                    words
                        .clue(index)
                        .map_or(SavedWord::Plain(word), |clue| SavedWord::Clued {
                            word,
                            clue,
                        })
                })
                .collect(),
            doubtful: grid
                .doubtful
                .as_ref()
                .map(|cells| cells.iter().map(cell).collect()),
            paths: name(grid.rule),
            handout: &self.puzzle.handout,
            play: SavedPlay {
                corrections: corrections.collect(),
                steps: steps.collect(),
                done: self.history.done().len(),
                hints: self.hints_used().try_into().unwrap_or(u32::MAX),
                sitting: sitting.clone(),
            },
        };
        saved::seal(Kind::WordSearch, &game)
    }

    /// Replays the steps of the saved game that this new game's puzzle came from.
    pub fn resume(&mut self, json: &str, progress: &Progress) -> Result<Sitting, SavedError> {
        let SavedPlay {
            steps,
            corrections,
            done,
            hints,
            sitting,
        } = serde_json::from_str(json).map_err(SavedError::damaged)?;
        let undone = steps
            .len()
            .checked_sub(done)
            .ok_or(SavedError::damaged("steps are missing"))?;
        let cells = corrections
            .iter()
            .map(|saved| Some((saved.step, self.saved_correction(saved)?)));
        let mut cells: Vec<_> = cells
            .collect::<Option<_>>()
            .ok_or(SavedError::damaged("a correction does not fit the grid"))?;
        cells.sort_by_key(|cell| cell.0);
        self.put_cells(
            cells
                .iter()
                .rev()
                .filter(|cell| cell.0 <= done)
                .map(|(_, [before, _])| before),
        );
        let mut cells = cells.into_iter().peekable();
        for (number, finds) in (1..).zip(steps) {
            let own = std::iter::from_fn(|| cells.next_if(|cell| cell.0 == number));
            match (own.map(|cell| cell.1).collect::<Vec<_>>(), finds.is_empty()) {
                (own, false) => _ = self.replay(finds, own, progress),
                (own, true) if own.is_empty() => _ = self.reset(),
                (mut own, true) => _ = self.set(own.swap_remove(0)[1].clone(), progress),
            }
            if self.history.done().len() != number {
                return Err(SavedError::damaged(format!(
                    "step {number} does not fit the grid"
                )));
            }
        }
        for _ in 0..undone {
            self.undo();
        }
        self.hints.before_saving = hints as usize;
        Ok(sitting)
    }

    /// Takes no step if any find does not fit.
    fn replay(
        &mut self,
        saved: Vec<SavedFind>,
        cells: Vec<[Correction; 2]>,
        progress: &Progress,
    ) -> Option<()> {
        self.put_cells(cells.iter().map(|[_, after]| after));
        let everywhere = saved.iter().filter(|find| find.places.is_none());
        let everywhere: WordList = everywhere.map(|find| &find.word).collect();
        let rule = saved
            .iter()
            .find_map(|find| find.rule.as_deref())
            .map_or(Some(Rule::Straight), Rule::named)?;
        let solution = self.search_again(&everywhere, rule, progress);
        let (mut findings, mut marks): (_, Marks) = (solution.findings.iter(), solution.marks);
        let mut finds = Vec::new();
        for SavedFind {
            word, places, bent, ..
        } in saved
        {
            let word = text::printable(&word);
            let find = match places {
                None => Find::new(&word, findings.next()?, rule),
                Some(places) => {
                    let lines = places
                        .into_iter()
                        .map(|ends| self.saved_place(ends).map(Path::from));
                    let mut matches: Vec<Path> = lines
                        .chain(bent.iter().map(|cells| self.saved_path(cells)))
                        .collect::<Option<_>>()?;
                    matches.sort_unstable();
                    marks.insert_cells(matches.iter().flat_map(Path::cells));
                    Find {
                        word: word.into(),
                        matches,
                        more: None,
                        colour: 0,
                    }
                }
            };
            finds.push(Some(find).filter(|find| !find.matches.is_empty())?);
        }
        self.record(finds, &marks, cells);
        Some(())
    }

    fn saved_correction(&self, saved: &SavedCorrection) -> Option<[Correction; 2]> {
        let at = self
            .inside(Position::numbered(saved.row, saved.col)?)
            .ok()?;
        let before = Correction {
            at,
            letter: text::printable(&saved.from).into(),
            is_doubtful: saved.was_doubtful,
        };
        text::is_cell(&before.letter).then_some([before, Correction::new(at, &saved.to)?])
    }

    fn saved_path(&self, cells: &[[usize; 2]]) -> Option<Path> {
        let cell = |&[row, col]: &[usize; 2]| self.inside(Position::numbered(row, col)?).ok();
        Path::through(
            &cells.iter().map(cell).collect::<Option<Vec<_>>>()?,
            (self.grid().rows, self.grid().cols),
        )
    }

    fn saved_place(&self, [row, col, end_row, end_col]: [usize; 4]) -> Option<Place> {
        self.line_between(
            Position::numbered(row, col)?,
            Position::numbered(end_row, end_col)?,
        )
        .ok()
    }
}
