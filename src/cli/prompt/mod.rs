//! The word search's side of the conversation: the grid, the question and the result lines.

mod commands;
mod opening;

use anyhow::Result;

use super::console::Console;
use super::editor::Completions;
use super::{Common, PromptArgs, Status};
use crate::game::{Command, Game};
use crate::render::grid::GridPrinter;
use crate::render::{palette, results, screen};
use crate::search::Finding;
use crate::text::{self, printable};

const QUESTION: &str = "Word to find: ";

pub struct Prompt {
    console: Console,
    args: PromptArgs,
    common: Common,
    /// Help, hints and errors leave the grid as it is, so it is not printed again after them.
    is_grid_due: bool,
    was_finished: bool,
    has_load_failed: bool,
}

impl Prompt {
    pub fn new(args: PromptArgs, common: Common) -> Self {
        let console = Console::new(common, args.quiet);
        Self {
            console,
            args,
            common,
            is_grid_due: true,
            was_finished: false,
            has_load_failed: false,
        }
    }

    pub fn print_grid(&mut self, game: &Game) -> Result<()> {
        if !std::mem::take(&mut self.is_grid_due) || self.args.quiet {
            return Ok(());
        }
        let is_finished = game.is_finished();
        if is_finished && !self.was_finished {
            self.console.say(&closing_line(game))?;
        }
        self.was_finished = is_finished;
        let colour = self.console.look.colour;
        match self.console.room() {
            Some(room) => self.console.say(&screen::screen(game, room, colour).join("\n"))?,
            None => {
                let colours = colour.then(|| screen::colours(game));
                GridPrinter::whole(game.grid(), game.marks(), colours.as_ref(), false)
                    .write(self.console.out())?;
            }
        }
        Ok(())
    }

    /// Asks until a line makes sense. The end of the input is `exit`.
    pub fn read_command(&mut self) -> Result<Command> {
        while let Some(line) = self.console.ask(QUESTION)? {
            match Command::parse(&line) {
                Ok(command) => return Ok(command),
                Err(_) if self.args.quiet && line.trim().is_empty() => {}
                Err(error) => self.console.complain(&error.into())?,
            }
        }
        Ok(Command::Exit)
    }

    pub fn print_result(&mut self, game: &Game, word: &str, finding: &Finding) -> Result<()> {
        let style = game.colour_of(finding).filter(|_| self.console.look.colour).map(palette::word);
        self.is_grid_due = true;
        self.console.say(&results::result(game.grid(), word, finding, style))?;
        match Command::mistaken_for_a_word(word) {
            Some(meant) if !finding.is_found() && !self.args.quiet => {
                Ok(self.console.say(&format!("  if you meant the command, type {meant}"))?)
            }
            _ => Ok(()),
        }
    }

    /// `has_played` is whether any puzzle was loaded.
    pub fn close(mut self, has_played: bool) -> Result<Status> {
        self.console.flush()?;
        Ok(if self.has_load_failed && !has_played { Status::BadInput } else { Status::Done })
    }

    /// Introduces a puzzle that has just been loaded.
    fn begin(&mut self, game: &Game) -> Result<()> {
        let puzzle = game.puzzle();
        self.console.offer(|| Completions {
            commands: Command::names().chain(["exit"]).collect(),
            file_commands: &[":open", ":save"],
            words: puzzle.words.iter().map(|word| printable(word).into()).collect(),
            is_file: false,
        });
        (self.is_grid_due, self.was_finished) = (true, game.is_finished());
        if !self.args.quiet {
            let start = puzzle
                .title
                .as_deref()
                .map_or("Puzzle: ".into(), |title| format!("{}: ", printable(title)));
            let words = match puzzle.words.len() {
                0 => String::new(),
                count => format!(", {}", text::plural(count, "word")),
            };
            let size = format!("{}x{}", puzzle.grid.rows, puzzle.grid.cols);
            self.console.let_scroll();
            self.console.say(&format!("{start}{size}{words}. Type a word, :help or exit."))?;
        }
        Ok(())
    }
}

fn closing_line(game: &Game) -> String {
    match game.puzzle().words.len() - game.listed_found() {
        0 => "That is all the words! :leftover shows the other letters.".into(),
        absent => format!(
            "That is all the words, but for {} not in the grid!",
            text::plural(absent, "listed one")
        ),
    }
}
