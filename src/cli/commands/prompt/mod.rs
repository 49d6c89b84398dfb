//! The word search's side of the conversation: the grid, the question and the result lines.

mod commands;
mod leaving;
mod opening;

use anyhow::Result;

use crate::cli::clock::fresh_seed;
use crate::cli::commands::session::Session;
use crate::cli::files::stored::Shelf;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::editor::Completions;
use crate::cli::{Common, PromptArgs, Status};
use crate::game::{Action, Command, Game, Outcome, Refusal};
use crate::generate::Dealer;
use crate::puzzle::{Position, Rule};
use crate::render::grid::GridPrinter;
use crate::render::outcome;
use crate::render::screen::{self, View};
use crate::text::{self, printable};

pub struct Prompt {
    console: Console,
    session: Session,
    args: PromptArgs,
    pub common: Common,
    /// Help, hints and errors leave the grid as it is, so it is not printed again after them.
    is_grid_due: bool,
    was_finished: bool,
    has_load_failed: bool,
}

impl Prompt {
    pub fn new(args: PromptArgs, common: Common) -> Self {
        let console = Console::new(common, args.quiet);
        let dealer = Dealer {
            rule: args.reading.paths.unwrap_or_default(),
            ..Dealer::new(fresh_seed())
        };
        let mut session = Session::new(dealer, args.exact, !args.quiet, common);
        if console.is_typed() {
            session.remember(Shelf::Prompt);
        }
        Self {
            console,
            session,
            args,
            common,
            is_grid_due: true,
            was_finished: false,
            has_load_failed: false,
        }
    }

    pub fn by_hand(args: PromptArgs, session: Session, mut common: Common) -> Self {
        // If stdin is the puzzle, the lines come from the terminal.
        common.terminals.stdin |= common.terminals.stdout
            && args
                .puzzle
                .as_deref()
                .is_some_and(crate::cli::files::input::is_stdin);
        Self {
            session,
            ..Self::new(args, common)
        }
    }

    pub fn print_grid(&mut self, game: &Game) -> Result<()> {
        if !std::mem::take(&mut self.is_grid_due) || self.args.quiet {
            return Ok(());
        }
        let is_won = game.is_finished() && !self.was_finished;
        self.was_finished = game.is_finished();
        if is_won && !self.session.is_by_hand {
            self.console.say(&closing_line(game))?;
        }
        let look = self.console.look;
        match self.console.room().filter(|_| !self.session.is_by_hand) {
            Some(room) => {
                let view = View {
                    room,
                    focus: self.session.focus,
                    colour: look.colour,
                    lit: None,
                    needs_list: false,
                };
                self.console
                    .say(&screen::screen(game, &view).lines.join("\n"))?;
            }
            None => {
                let colours = look.colour.then(|| screen::colours(game));
                GridPrinter::whole(
                    game.grid(),
                    &game.shown_marks(),
                    colours.as_ref(),
                    look.is_terminal,
                )
                .following(
                    game.shown_finds()
                        .into_iter()
                        .flat_map(|find| &find.matches),
                )
                .write(self.console.out())?;
            }
        }
        match (self.session.is_by_hand, is_won) {
            (true, true) => self.console.say(&format!(
                "{} :new gives another.",
                outcome::tally(game, self.session.time(), self.session.praise)
            ))?,
            (true, false) => self.print_missing(game)?,
            _ => {}
        }
        Ok(())
    }

    /// The next command. It is `exit` only once the work is kept, or the user lets it go.
    pub fn read_command(&mut self, game: &Game) -> Result<Command> {
        loop {
            self.console.note_all(&self.session.take_notes())?;
            let command = self.ask_for_command(game)?;
            if command != Command::Exit || self.may_leave(game)? {
                return Ok(command);
            }
        }
    }

    /// Asks until a line makes sense. The end of the input is `exit`.
    fn ask_for_command(&mut self, game: &Game) -> Result<Command> {
        let mut asked_about = String::new();
        let question = if self.session.is_by_hand {
            "Your find: "
        } else {
            "Word to find: "
        };
        loop {
            let is_inside_a_paste = self.console.is_inside_a_paste();
            let Some(line) = self.console.ask(question)? else {
                return Ok(Command::Exit);
            };
            if !is_inside_a_paste && let Some(lines) = self.pasted_for_a_word(&line) {
                return Ok(Command::Pasted(lines));
            }
            let parse = |line: &str| Command::parse(line, game.grid());
            let placed = parse(&format!("{asked_about} {line}"))
                .ok()
                .filter(|command| {
                    Position::parse(&line).is_some()
                        && matches!(command, Command::Play(Action::ClaimFrom { .. }))
                });
            match placed.map_or_else(|| parse(&line), Ok) {
                Ok(Command::Word(word)) if self.session.is_by_hand && !game.is_boggle() => {
                    self.console.say(&format!(
                        "Where is {}? Type its start, such as 7,1, or :hint.",
                        text::excerpt(&word)
                    ))?;
                    asked_about = word;
                }
                Ok(Command::Word(word)) => return Ok(Command::Play(Action::Find(word))),
                Ok(Command::Add(text)) => {
                    let words = crate::cli::files::input::typed_words(
                        &[text],
                        Some(game.grid()),
                        self.common,
                    )?;
                    self.session.sitting.is_off_the_record = true;
                    return Ok(Command::Play(Action::Add(words)));
                }
                Ok(Command::List(text)) => {
                    self.session.sitting.is_off_the_record = true;
                    let words = crate::cli::files::input::typed_words(
                        &[text],
                        Some(game.grid()),
                        self.common,
                    )?;
                    return Ok(Command::Play(Action::List(words)));
                }
                Ok(command) => {
                    self.session.sitting.is_off_the_record |=
                        matches!(command, Command::Play(Action::Find(_) | Action::Solve));
                    return Ok(command);
                }
                Err(_) if line.trim().is_empty() && self.console.is_typed() => {
                    self.is_grid_due = true;
                    self.print_grid(game)?;
                }
                Err(_) if self.args.quiet && line.trim().is_empty() => {}
                Err(error) => self.console.complain(&error.into())?,
            }
        }
    }

    pub fn print_outcome(&mut self, game: &Game, outcome: Result<Outcome, Refusal>) -> Result<()> {
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(refusal) => return Ok(self.console.complain(&refusal.into())?),
        };
        self.session.follow(game, &outcome);
        self.is_grid_due = !matches!(outcome, Outcome::Hint(_) | Outcome::Paths(_));
        let told = outcome::told(game, &outcome, self.console.look.colour);
        for paragraph in &told {
            // The whole grid matters more than the whole of a long list.
            if told.len() >= game.puzzle().words.len().max(4) {
                self.console.let_scroll();
            }
            self.console.say(paragraph)?;
        }
        match &outcome {
            Outcome::Listed | Outcome::Added => self.offer_words(game),
            Outcome::Results(results)
                if let [(word, finding)] = &results.words[..]
                    && !finding.is_found()
                    && !self.args.quiet =>
            {
                if let Some(meant) = Command::mistaken_for_a_word(word) {
                    self.console
                        .say(&format!("  if you meant the command, type {meant}"))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `has_played` is whether any puzzle was loaded.
    pub fn close(mut self, has_played: bool) -> Result<Status> {
        self.console.flush()?;
        Ok(if self.has_load_failed && !has_played {
            Status::BadInput
        } else {
            Status::Done
        })
    }

    fn offer_words(&mut self, game: &Game) {
        let words = &game.puzzle().words;
        self.console.offer(|| Completions {
            commands: Command::names().chain(["exit"]).collect(),
            file_commands: &[":open", ":save", ":save!", ":export"],
            words: words
                .iter()
                .filter(|_| !words.has_clues())
                .map(|word| printable(word).into())
                .collect(),
            is_file: false,
        });
    }

    /// Introduces a puzzle that has just been loaded.
    fn begin(&mut self, game: &Game) -> Result<()> {
        let puzzle = game.puzzle();
        self.offer_words(game);
        (self.is_grid_due, self.was_finished) = (true, game.is_finished());
        if !self.args.quiet {
            let title = printable(puzzle.title.as_deref().unwrap_or("Puzzle"));
            let words = match puzzle.words.len() {
                0 => String::new(),
                count => format!(", {}", text::plural(count, "word")),
            };
            let rule = if puzzle.grid.rule == Rule::Straight {
                String::new()
            } else {
                format!(", {} paths", puzzle.grid.rule)
            };
            let what = if game.is_boggle() {
                "any word that you see"
            } else if self.session.is_by_hand {
                "a word and its start (otter 7,1)"
            } else {
                "a word"
            };
            self.console.let_scroll();
            self.console.say(&format!(
                "{title}: {}x{}{words}{rule}. Type {what}, :help or exit.",
                puzzle.grid.rows, puzzle.grid.cols
            ))?;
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
