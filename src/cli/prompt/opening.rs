//! Getting a puzzle to play: from an argument, a file's name, a typed grid or a paste.

use std::path::Path;

use anyhow::{Context, Result};

use super::Prompt;
use crate::cli::editor::Completions;
use crate::cli::paths::typed_path;
use crate::cli::watch::watched;
use crate::cli::{input, terminal};
use crate::game::Game;
use crate::read::{self, Reading};
use crate::render::results::PLACES_COLOURED;
use crate::search::Options;

const WELCOME: &str = "Welcome to word_search!";
const QUESTION: &str = "Puzzle file (or rows cols, to type a grid): ";

impl Prompt {
    /// Welcomes the user and loads the puzzle, asking for it if need be. `None` if the user leaves.
    pub fn open(&mut self) -> Result<Option<Game>> {
        let named = self
            .args
            .puzzle
            .clone()
            .map(|path| self.first_game(self.load(&path)?, &path))
            .transpose()?;
        if !self.args.quiet {
            self.console.say(WELCOME)?;
        }
        let game = if named.is_some() { named } else { self.ask_for_game()? };
        game.map(|game| self.begin(&game).map(|()| game)).transpose()
    }

    fn ask_for_game(&mut self) -> Result<Option<Game>> {
        self.console.offer(Completions::of_files);
        while let Some(answer) = self.console.ask(QUESTION)? {
            let path = typed_path(&answer);
            let pasted = if path.is_file() { Vec::new() } else { self.console.take_pasted() };
            let reading = match read::rows_and_cols(&answer) {
                _ if !pasted.is_empty() => {
                    input::typed_puzzle(&format!("{answer}\n{}", pasted.join("\n")))
                }
                _ if answer.trim().eq_ignore_ascii_case("exit") => break,
                _ if answer.trim().is_empty() => continue,
                Some((rows, _)) if !path.is_file() => {
                    let grid = self.typed_rows(rows)?;
                    input::typed_puzzle(&format!("{answer}\n{grid}"))
                }
                _ => {
                    self.console.flush()?;
                    self.load_typed(&path)?
                }
            };
            self.console.flush()?;
            match reading.and_then(|reading| self.first_game(reading, &path)) {
                Ok(game) => return Ok(Some(game)),
                Err(error) => {
                    self.has_load_failed = true;
                    self.console.complain(&error)?;
                }
            }
        }
        Ok(None)
    }

    /// Up to `rows` lines, or fewer if the input ends.
    fn typed_rows(&mut self, rows: usize) -> Result<String> {
        let mut text = String::new();
        for row in 1..=rows {
            let Some(line) = self.console.ask(&format!("Row {row}: "))? else { break };
            text.try_reserve(line.len() + 1).context("there is not enough memory for the grid")?;
            text += &line;
            text.push('\n');
        }
        Ok(text)
    }

    /// The outer error is the console's; the inner one is the puzzle's, and play goes on after it.
    pub(super) fn load_typed(&mut self, path: &Path) -> Result<Result<Reading>> {
        if input::is_stdin(path) {
            return Ok(input::typed_puzzle(&self.typed_rows(usize::MAX)?));
        }
        Ok(self.load(path))
    }

    fn load(&self, path: &Path) -> Result<Reading> {
        input::puzzle(path, self.common)
    }

    /// `--words` is for the first puzzle only.
    fn first_game(&self, mut reading: Reading, path: &Path) -> Result<Game> {
        if let Some(list) = &self.args.words {
            if !reading.puzzle.words.is_empty() {
                terminal::note(&format!(
                    "using the words of {}, not the puzzle's own",
                    input::name(list)
                ));
            }
            reading.puzzle.words = input::word_list(list, Some(&reading.puzzle.grid), self.common)?;
        }
        self.game(reading, path)
    }

    pub(super) fn game(&self, reading: Reading, path: &Path) -> Result<Game> {
        let options = Options {
            keep: PLACES_COLOURED,
            exact: self.args.exact,
            near_misses: !self.args.quiet,
        };
        watched("searching", |progress| {
            let mut game = Game::new(reading.puzzle, options, progress);
            if let Some(json) = reading.saved_game {
                game.resume(&json, progress).with_context(|| input::name(path))?;
            }
            Ok(game)
        })
    }
}
