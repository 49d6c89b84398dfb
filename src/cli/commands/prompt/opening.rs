//! Getting a puzzle to play: from an argument, a file's name, a typed grid, a paste or a theme.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::Prompt;
use crate::cli::commands::screen;
use crate::cli::commands::session::Session;
use crate::cli::files::input;
use crate::cli::files::names::typed_path;
use crate::cli::files::stored::Shelf;
use crate::cli::terminal;
use crate::cli::terminal::editor::Completions;
use crate::game::Game;
use crate::read::{self, ReadError, Reader, Reading};
use crate::text::is_unprintable;

const WELCOME: &str = "Welcome to word_search!";
const QUESTION: &str = "Puzzle file (or rows cols, to type a grid): ";
const TYPED_QUESTION: &str = "Puzzle file (or paste one, or press Enter for a new one): ";
const HELP: &str =
    "  FILE                  a puzzle: text, a picture, a PDF, a document or a saved game
  7 9                   type a grid of 7 rows and 9 columns
  :new [THEME] [LEVEL]  a built-in puzzle; :themes lists them
  play [THEME] [LEVEL]  the game, in which you do the finding
  exit                  leave";

impl Prompt {
    /// Welcomes the user and loads the puzzle, asking for it if need be. `None` if the user leaves.
    pub fn open(&mut self) -> Result<Option<Game>> {
        let given = match self.args.puzzle.clone() {
            Some(path) => {
                Some(self.first_game(self.args.puzzle_as_read(&path, self.common)?, Some(&path))?)
            }
            None => self.session.is_by_hand.then(|| self.deal("")).transpose()?,
        };
        if !self.args.quiet {
            self.console.say(WELCOME)?;
        }
        let game = if given.is_some() {
            given
        } else {
            self.ask_for_game()?
        };
        game.map(|game| self.begin(&game).map(|()| game))
            .transpose()
    }

    fn ask_for_game(&mut self) -> Result<Option<Game>> {
        self.console.offer(Completions::of_files);
        let is_typed = self.console.is_typed();
        while let Some(answer) =
            self.console
                .ask_for_paste(if is_typed { TYPED_QUESTION } else { QUESTION })?
        {
            let (path, line) = (typed_path(&answer), answer.trim().to_lowercase());
            let (command, wishes) = if path.is_file() {
                ("file", "")
            } else {
                line.split_once(' ').unwrap_or((&line, ""))
            };
            let is_command = [":new", ":help", ":themes", "exit", "file"].contains(&command);
            let pasted = if is_command {
                Vec::new()
            } else {
                self.console.take_pasted()
            };
            let game = match command {
                _ if !pasted.is_empty() => self
                    .pasted_grid([vec![answer.clone()], pasted].concat())
                    .and_then(|reading| self.first_game(reading, None)),
                "exit" | ":quit" | ":q" | ":exit" if wishes.is_empty() => break,
                "" if !is_typed => continue,
                "" | ":new" => self.deal(wishes),
                "play" if is_typed && !terminal::is_dumb() => match self.full_screen(wishes) {
                    Ok(()) => break,
                    Err(error) => Err(error),
                },
                "new" | "play" if is_typed => self.deal(wishes),
                ":themes" => {
                    self.print_themes()?;
                    continue;
                }
                ":help" | "help" | "?" if is_typed || command == ":help" => {
                    self.console.say(HELP)?;
                    continue;
                }
                _ => match read::rows_and_cols(&answer).filter(|_| command != "file") {
                    Some((rows, cols)) => self
                        .typed_grid(&answer, rows, cols)
                        .and_then(|reading| self.first_game(reading, None)),
                    None => self
                        .load_typed(&path)
                        .and_then(|reading| self.first_game(reading, Some(&path))),
                },
            };
            match game {
                Ok(game) => return Ok(Some(game)),
                Err(error) => {
                    self.has_load_failed = true;
                    self.console.go_on_after(Err(error))?;
                }
            }
        }
        Ok(None)
    }

    fn full_screen(&mut self, wishes: &str) -> Result<()> {
        let mut session = Session::new(
            self.session.dealer.wished(wishes)?,
            false,
            false,
            self.common,
        );
        session.may_resume = wishes.is_empty();
        session.remember(Shelf::Games);
        let game = session.built_in(self.console.window())?;
        self.console.give_way()?;
        self.has_load_failed = false;
        screen::play(game, session, self.common)
    }

    /// A built-in puzzle. The level that `wishes` name stays, and the theme does not.
    pub(super) fn deal(&mut self, wishes: &str) -> Result<Game> {
        let dealer = self.session.dealer.wished(wishes)?;
        let theme = std::mem::replace(&mut self.session.dealer, dealer).theme;
        let game = self.session.built_in(self.console.window());
        self.session.dealer.theme = theme;
        game
    }

    /// A line that is at fault is offered for mending, so that the paste is not lost.
    pub(super) fn pasted_grid(&mut self, mut lines: Vec<String>) -> Result<Reading> {
        self.console.flush()?;
        loop {
            let error = match input::pasted_puzzle(&lines.join("\n"), self.common) {
                Ok(reading) => return Ok(reading),
                Err(error) => error,
            };
            let number = error.downcast_ref().and_then(ReadError::faulty_line);
            let Some(number) = number.filter(|number| (1..=lines.len()).contains(number)) else {
                return Err(error);
            };
            self.console.complain(&error)?;
            self.console
                .say("Mend the line, or empty it to leave it out. Ctrl-C drops the puzzle.")?;
            let question = format!("Line {number}: ");
            let shown = lines[number - 1].replace(|c| c != '\t' && is_unprintable(c), "\u{FFFD}");
            let mended = self.console.ask_to_mend(&question, &shown)?;
            match mended.context("the pasted puzzle is dropped")? {
                line if line.trim().is_empty() => _ = lines.remove(number - 1),
                line => lines[number - 1] = line,
            }
        }
    }

    /// The lines of a puzzle that was pasted where a word was asked for, if `first` starts one.
    pub(super) fn pasted_for_a_word(&mut self, first: &str) -> Option<Vec<String>> {
        let mut lines = [vec![first.into()], self.console.take_pasted()].concat();
        if lines.len() > 1 && Reader::is_plainly_a_puzzle(&lines.join("\n")) {
            return Some(lines);
        }
        self.console.put_back(lines.split_off(1));
        None
    }

    /// The rows that follow a line of two numbers. A script cannot be asked again.
    fn typed_grid(&mut self, size_line: &str, rows: usize, cols: usize) -> Result<Reading> {
        if !self.console.is_typed() || cols == 0 {
            let grid = self.typed_rows(rows)?;
            return input::typed_puzzle(&format!("{size_line}\n{grid}"), self.common);
        }
        let mut typed = Vec::new();
        while typed.len() < rows
            && let Some(row) = self.ask_for_row(typed.len() + 1, cols)?
        {
            typed.push(row);
        }
        ensure!(!typed.is_empty(), "no row was typed");
        if typed.len() < rows {
            self.console
                .note_all(&[format!("the grid ends after row {}", typed.len())])?;
        }
        input::typed_puzzle(
            &format!("{} {cols}\n{}", typed.len(), typed.join("\n")),
            self.common,
        )
    }

    /// Asks until the row is right. `None` is the end of the input.
    fn ask_for_row(&mut self, number: usize, cols: usize) -> Result<Option<String>> {
        // The rows that were pasted after a wrong one wait until it is typed again.
        let mut waiting = Vec::new();
        while let Some(line) = self.console.ask(&format!("Row {number}: "))? {
            match read::typed_row(&line, cols) {
                Ok(row) => {
                    self.console.put_back(waiting);
                    return Ok(Some(row));
                }
                Err(_) if line.trim().is_empty() => {}
                Err(slip) => {
                    waiting.append(&mut self.console.take_pasted());
                    let advice = "type it again, or Ctrl-D to end the grid here";
                    self.console.complain(&anyhow!("{slip}; {advice}"))?;
                }
            }
        }
        Ok(None)
    }

    /// Up to `rows` lines, or fewer if the input ends.
    fn typed_rows(&mut self, rows: usize) -> Result<String> {
        let mut text = String::new();
        for row in 1..=rows {
            let Some(line) = self.console.ask(&format!("Row {row}: "))? else {
                break;
            };
            text.try_reserve(line.len() + 1)
                .context("there is not enough memory for the grid")?;
            text += &line;
            text.push('\n');
        }
        self.console.flush()?;
        Ok(text)
    }

    pub(super) fn load_typed(&mut self, path: &Path) -> Result<Reading> {
        self.console.flush()?;
        if input::is_stdin(path) {
            input::typed_puzzle(&self.typed_rows(usize::MAX)?, self.common)
        } else {
            self.args.puzzle_as_read(path, self.common)
        }
    }

    /// `--words` and `--set` are for the first puzzle only.
    fn first_game(&mut self, reading: Reading, path: Option<&Path>) -> Result<Game> {
        self.session.start_with(reading, path, &self.args)
    }
}
