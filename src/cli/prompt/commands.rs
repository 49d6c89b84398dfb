//! Carries out the colon commands and claims.

use anyhow::{Context, Result, ensure};

use super::Prompt;
use crate::cli::files;
use crate::cli::paths::typed_path;
use crate::cli::watch::watched;
use crate::game::{COMMANDS, Command, Game, Step};
use crate::render::results;
use crate::render::screen;
use crate::saved::Kind;
use crate::text::{self, printable};

impl Prompt {
    /// A command that fails is reported, and play goes on.
    pub fn obey(&mut self, command: Command, game: &mut Game) -> Result<()> {
        let done = self.attempt(command, game);
        self.console.go_on_after(done)
    }

    fn attempt(&mut self, command: Command, game: &mut Game) -> Result<()> {
        match command {
            Command::Claim(one, other) => {
                let (word, finding) = game.claim(one, other)?;
                self.print_result(game, &word, &finding)
            }
            Command::Undo => {
                self.changed("Undid", game.undo().context("there is nothing to undo")?)
            }
            Command::Redo => {
                self.changed("Redid", game.redo().context("there is nothing to redo")?)
            }
            Command::Reset => {
                ensure!(game.reset(), "nothing is found yet");
                self.is_grid_due = true;
                Ok(self.console.say("Back to no finds. :undo brings them back.")?)
            }
            Command::Solve => self.solve(game),
            Command::Words => self.print_words(game),
            Command::Hint(word) => {
                let hint = watched("searching", |progress| game.hint(word.as_deref(), progress))?;
                Ok(self.console.say(&printable(&hint))?)
            }
            Command::Leftover => {
                Ok(results::write_leftover(self.console.out(), game.grid(), game.marks())?)
            }
            Command::View(at) => {
                game.look_at(at)?;
                self.is_grid_due = true;
                Ok(())
            }
            Command::Open(name) => {
                let path = typed_path(&name);
                self.console.flush()?;
                let reading = self.load_typed(&path)??;
                *game = self.game(reading, &path)?;
                self.begin(game)
            }
            Command::Save(name) => {
                let saved = files::save(&typed_path(&name), Kind::WordSearch, &game.save()?)?;
                Ok(self.console.say(&saved)?)
            }
            Command::Help => self.print_help(),
            Command::Find(_) | Command::Exit => Ok(()),
        }
    }

    fn changed(&mut self, verb: &str, step: &Step) -> Result<()> {
        let what = match &step.finds[..] {
            [] => "the reset".into(),
            [find] => text::excerpt(&find.word),
            finds => text::plural(finds.len(), "word"),
        };
        self.is_grid_due = true;
        Ok(self.console.say(&format!("{verb} {what}."))?)
    }

    fn solve(&mut self, game: &mut Game) -> Result<()> {
        ensure!(!game.puzzle().words.is_empty(), "{NO_LIST}");
        let findings = watched("searching", |progress| game.solve(progress));
        for (word, finding) in game.puzzle().words.iter().zip(&findings) {
            // Only the last line is kept in view: the whole grid matters more than the whole list.
            self.console.let_scroll();
            self.print_result(game, word, finding)?;
        }
        Ok(())
    }

    fn print_words(&mut self, game: &Game) -> Result<()> {
        ensure!(!game.puzzle().words.is_empty(), "{NO_LIST}");
        let height =
            screen::list_height(game, self.console.window().map_or(0, |window| window.width));
        let list = screen::checklist(game, height, self.console.look.colour);
        Ok(self.console.say(&format!("{}\n{}", list.join("\n"), screen::score(game)))?)
    }

    fn print_help(&mut self) -> Result<()> {
        for (usage, effect) in COMMANDS.into_iter().chain([("exit", "leave")]) {
            self.console.say(&format!("  {usage:<15}{effect}"))?;
        }
        Ok(())
    }
}

const NO_LIST: &str =
    "this puzzle has no word list; --words FILE gives one, and `word_search discover` guesses it";
