//! `word_search crossword`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use crate::cli::files::input;
use crate::cli::files::names::{for_a_shell, typed_path};
use crate::cli::files::stored::{self, OtherWork, Shelf, Store};
use crate::cli::terminal::console::Console;
use crate::cli::terminal::editor::Completions;
use crate::cli::{Common, Status};
use crate::companions::crossword::view::{self, Drawing};
use crate::companions::crossword::{self, Command, Game, HELP, LARGEST_FILE, Outcome};
use crate::saved::{self, Kind};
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
    let bytes = input::bytes(&args.file, LARGEST_FILE)?;
    let game = load(&input::name(&args.file), &bytes, common)?;
    if args.json {
        writeln!(io::stdout(), "{}", crossword::json(&game)?)?;
    } else {
        Conversation::new(game, &args.file, &bytes, Console::new(common, false)).play()?;
    }
    Ok(Status::Done)
}

fn load(name: &str, bytes: &[u8], common: Common) -> Result<Game> {
    let mut notes = Vec::new();
    let game = match crossword::from_bytes(bytes, &mut notes) {
        Some(game) => game,
        None => crossword::from_text(&input::text(name, bytes, common)?, &mut notes),
    };
    input::announce(name, game, &notes)
}

/// The games that are played from a file are kept under a name that its content gives.
fn kept_name(file: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(file))
}

/// A game and the console that it is played on.
struct Conversation {
    game: Game,
    console: Console,
    store: Store,
    file: PathBuf,
    kept_name: String,
    /// The saved game that this one came from or last went to.
    home: Option<PathBuf>,
    /// Whether there is a move that no file holds.
    is_at_risk: bool,
}

impl Conversation {
    /// On a terminal, a game that was begun from the same `bytes` goes on.
    fn new(game: Game, file: &Path, bytes: &[u8], console: Console) -> Self {
        let mut store = if console.is_typed() {
            Store::remembering()
        } else {
            Store::default()
        };
        let kept_name = kept_name(bytes);
        let kept = store.resume(Shelf::Crosswords, &kept_name, |bytes| {
            let kept = crossword::from_text(&String::from_utf8_lossy(bytes), &mut Vec::new())?;
            Ok(kept.has_the_puzzle_of(&game).then_some(kept))
        });
        let text = String::from_utf8_lossy(bytes);
        let json = saved::open(&text, Kind::Crossword).ok().flatten();
        let json = json.filter(|_| !input::is_stdin(file));
        json.inspect(|json| store.opened(file, json));
        let kept = kept.flatten();
        if kept.is_none() {
            store.let_go();
        }
        Self {
            game: kept.unwrap_or(game),
            console,
            store,
            file: file.into(),
            kept_name,
            home: json.map(|_| file.into()),
            is_at_risk: false,
        }
    }

    fn play(mut self) -> Result<()> {
        self.begin()?;
        while self.game.outcome() != Outcome::Complete {
            self.console.note_all(&self.store.take_notes())?;
            let line = self.console.ask(&self.question())?;
            let done = match line.as_deref().map_or(Ok(Command::Exit), Command::parse) {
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
        if self.is_at_risk {
            self.keep();
        }
        if self.is_at_risk && self.console.is_typed() {
            let question = "Your moves are not saved; `save FILE` saves them.";
            return self.console.confirm_leaving(&format!("{question} Leave?"));
        }
        if self.store.kept_at().is_some() {
            let command = format!("word_search crossword {}", for_a_shell(&self.file));
            self.console
                .say(&format!("Your game is kept. `{command}` resumes it."))?;
        }
        Ok(true)
    }

    fn keep(&mut self) {
        if self.game.outcome() == Outcome::Complete {
            return self.store.forget(|| self.game.save());
        }
        self.is_at_risk = !self
            .store
            .keep(Shelf::Crosswords, &self.kept_name, || self.game.save());
    }

    fn save(&mut self, name: Option<&str>, insists: bool) -> Result<String> {
        let path = name.map(typed_path).or(self.home.clone());
        let path = path.context("this game has not been saved yet; type save FILE")?;
        let other_work = if insists {
            OtherWork::Replace
        } else {
            OtherWork::Spare("save!")
        };
        let text = self.game.save()?;
        self.store.save(&path, &text, other_work)?;
        // The file that resumes this game now holds all of it, and gives another name.
        if stored::is_same_file(&path, &self.file) {
            self.kept_name = kept_name(text.as_bytes());
            self.store.forget(|| Ok(text));
        }
        let saved = format!("Saved to {}.", printable(&input::name(&path)));
        self.home = Some(path);
        self.is_at_risk = false;
        Ok(saved)
    }

    fn question(&self) -> String {
        let number = self.game.move_number();
        format!("{number}. Please choose the number of a word to guess or x to exit -> ")
    }

    /// `reserved` lines of the window are kept free, and those that the question wraps into.
    fn drawing(&self, latest: Option<usize>, reserved: usize) -> Drawing {
        let room = self.console.room().map(|room| {
            let taken = reserved + self.question().len() / room.width;
            Room {
                height: room.height.saturating_sub(taken),
                ..room
            }
        });
        Drawing {
            latest,
            room,
            colour: self.console.look.colour,
        }
    }

    fn begin(&mut self) -> Result<()> {
        self.console.offer(|| Completions {
            commands: Command::NAMES.into(),
            file_commands: &["save", "save!"],
            ..Completions::default()
        });
        let window = self.console.window();
        let mut heading = view::heading(&self.game, window);
        if self.store.kept_at().is_some() {
            heading.push("Your game goes on; restart empties the board.".into());
        }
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
                return self.after_a_move(Some(word));
            }
            Command::Undo => {
                ensure!(self.game.undo(), "there is no move to undo");
                self.console.say("Undoing the last move")?;
                return self.after_a_move(None);
            }
            Command::Redo => {
                ensure!(self.game.redo(), "there is no move to redo");
                self.console.say("Redoing the move")?;
                return self.after_a_move(None);
            }
            Command::Check(None) => printable(&self.game.check_all()?).into(),
            Command::Check(Some(label)) => {
                printable(&self.game.check(self.game.word(label)?)?).into()
            }
            Command::Reveal(label) => printable(&self.game.reveal(self.game.word(label)?)?).into(),
            Command::Restart => {
                self.game.restart()?;
                return self.after_a_move(None);
            }
            Command::Save { name, insists } => self.save(name, insists)?,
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
                self.console
                    .say(&view::chosen(&self.game, word, self.console.window()))?;
                self.console
                    .ask("Please enter your guess: ")?
                    .unwrap_or_default()
            }
        };
        if guess.trim().is_empty() {
            return Ok(self.console.say("No guess, so no move.")?);
        }
        self.game.guess(word, guess.trim())?;
        self.after_a_move(Some(word))
    }

    fn after_a_move(&mut self, latest: Option<usize>) -> Result<()> {
        self.keep();
        self.console
            .say(&view::board(&self.game, self.drawing(latest, 0)).0)?;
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
