//! `word_search crossword`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;

use super::console::Console;
use super::editor::Completions;
use super::file_names::typed_path;
use super::{Common, Status, files, input};
use crate::companions::crossword::view::{self, Drawing};
use crate::companions::crossword::{self, Command, Game, HELP, LARGEST_FILE, Outcome};
use crate::saved::Kind;
use crate::text::{Room, printable};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search crossword daily.puz
  word_search crossword daily.ipuz --json")]
pub struct CrosswordArgs {
    /// A .puz or .ipuz file, a crossword in the text form, or a saved game
    file: PathBuf,
    /// Print the puzzle as JSON and end
    #[arg(long)]
    json: bool,
}

pub fn run(args: &CrosswordArgs, common: Common) -> Result<Status> {
    let game = load(&args.file, common)?;
    if args.json {
        writeln!(io::stdout(), "{}", crossword::json(&game)?)?;
    } else {
        Sitting { game, console: Console::new(common, false), has_unsaved_moves: false }.play()?;
    }
    Ok(Status::Done)
}

fn load(path: &Path, common: Common) -> Result<Game> {
    let (name, bytes) = (input::name(path), input::bytes(path, LARGEST_FILE)?);
    let mut notes = Vec::new();
    let game = match crossword::from_bytes(&bytes, &mut notes) {
        Some(game) => game,
        None => crossword::from_text(&input::text(&name, &bytes, common)?, &mut notes),
    };
    input::announce(&name, game, &notes)
}

/// A game and the console that it is played on.
struct Sitting {
    game: Game,
    console: Console,
    has_unsaved_moves: bool,
}

impl Sitting {
    fn play(mut self) -> Result<()> {
        self.begin()?;
        while self.game.outcome() != Outcome::Complete {
            let Some(line) = self.console.ask(&self.question())? else { break };
            let done = match Command::parse(&line) {
                Ok(Command::Exit) if self.may_leave()? => break,
                Ok(Command::Exit) => Ok(()),
                Ok(command) => self.obey(command),
                Err(advice) => Err(anyhow!(advice)),
            };
            self.console.go_on_after(done)?;
        }
        Ok(self.console.flush()?)
    }

    fn may_leave(&mut self) -> Result<bool> {
        let is_at_stake = self.has_unsaved_moves && self.console.is_typed();
        Ok(!is_at_stake
            || self.console.confirm("Your moves are not saved; `save FILE` keeps them. Leave?")?)
    }

    fn question(&self) -> String {
        let number = self.game.move_number();
        format!("{number}. Please choose the number of a word to guess or x to exit -> ")
    }

    /// `reserved` lines of the window are kept free, and those that the question wraps into.
    fn drawing(&self, latest: Option<usize>, reserved: usize) -> Drawing {
        let room = self.console.room().map(|room| {
            let taken = reserved + self.question().len() / room.width;
            Room { height: room.height.saturating_sub(taken), ..room }
        });
        Drawing { latest, room, colour: self.console.look.colour }
    }

    fn begin(&mut self) -> Result<()> {
        self.console.offer(|| Completions {
            commands: Command::NAMES.into(),
            file_commands: &["save"],
            ..Completions::default()
        });
        let window = self.console.window();
        let heading = view::heading(&self.game, window);
        let (board, has_all_clues) = view::board(&self.game, self.drawing(None, heading.len()));
        let (heading, clues) = (heading.join("\n"), view::clues(&self.game, None, window));
        // In a window the clues come first, so that it is they that scroll away.
        self.console.say(&match window {
            _ if has_all_clues => format!("{heading}\n{board}"),
            Some(_) => format!("{clues}\n\n{heading}\n{board}"),
            None => format!("{heading}\n{board}\n\n{clues}\n"),
        })?;
        self.print_outcome()
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let text = match command {
            Command::Guess { label, guess } => return self.guess(label, guess),
            Command::Erase(label) => {
                let word = self.game.word(label)?;
                self.game.erase(word)?;
                return self.print_board(Some(word));
            }
            Command::Undo => {
                ensure!(self.game.undo(), "there is no move to undo");
                self.console.say("Undoing the last move")?;
                return self.print_board(None);
            }
            Command::Redo => {
                ensure!(self.game.redo(), "there is no move to redo");
                self.console.say("Redoing the move")?;
                return self.print_board(None);
            }
            Command::Check(None) => printable(&self.game.check_all()?).into(),
            Command::Check(Some(label)) => {
                printable(&self.game.check(self.game.word(label)?)?).into()
            }
            Command::Reveal(label) => printable(&self.game.reveal(self.game.word(label)?)?).into(),
            Command::Save(name) => {
                let saved = files::save(&typed_path(name), Kind::Crossword, &self.game.save()?)?;
                self.has_unsaved_moves = false;
                saved
            }
            Command::Clues(only) => view::clues(&self.game, only, self.console.window()),
            Command::Board => view::whole_board(&self.game, self.drawing(None, 0)),
            Command::Notes => match &view::notes(&self.game, self.console.window())[..] {
                [] => "This puzzle has no notes.".into(),
                lines => lines.join("\n"),
            },
            Command::Help | Command::Exit => HELP.into(),
        };
        Ok(self.console.say(&text)?)
    }

    fn guess(&mut self, label: &str, guess: Option<&str>) -> Result<()> {
        let word = self.game.word(label)?;
        let guess = match guess {
            Some(guess) => guess.into(),
            None => {
                self.console.say(&view::chosen(&self.game, word, self.console.window()))?;
                self.console.ask("Please enter your guess: ")?.unwrap_or_default()
            }
        };
        if guess.trim().is_empty() {
            return Ok(self.console.say("No guess, so no move.")?);
        }
        self.game.guess(word, guess.trim())?;
        self.print_board(Some(word))
    }

    fn print_board(&mut self, latest: Option<usize>) -> Result<()> {
        self.has_unsaved_moves = self.game.move_number() > 1;
        self.console.say(&view::board(&self.game, self.drawing(latest, 0)).0)?;
        self.print_outcome()
    }

    fn print_outcome(&mut self) -> Result<()> {
        Ok(self.console.say(match self.game.outcome() {
            Outcome::Unfinished => return Ok(()),
            Outcome::Complete => "Congratulations! The crossword is complete.",
            Outcome::Wrong => "The board is full, but something is wrong.",
            Outcome::Unchecked => {
                "The board is full, but the file has no solution to tell if something is wrong."
            }
        })?)
    }
}
