//! Carries out the commands that are no part of the rules: files, new puzzles, help and looking.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Prompt;
use crate::cli::commands::discover::COVER_WAS_CUT;
use crate::cli::commands::results::CHOICE_WAS_CUT;
use crate::cli::files::input;
use crate::cli::files::names::typed_path;
use crate::cli::files::output::OutputArgs;
use crate::cli::files::stored::OtherWork;
use crate::game::{Command, Game, HELP, Refusal};
use crate::puzzle::{Position, Rule};
use crate::render::results::{self, Look};
use crate::render::{Report, screen};
use crate::search::{self, Dictionary, Keep, Options};
use crate::text::{self, Theme};

const USUAL_WIDTH: usize = 80;

impl Prompt {
    /// A command that fails is reported, and play goes on.
    pub fn obey(&mut self, command: Command, game: &mut Game) -> Result<()> {
        let done = self.attempt(command, game);
        self.console.go_on_after(done)
    }

    fn attempt(&mut self, command: Command, game: &mut Game) -> Result<()> {
        match command {
            Command::Words => self.print_words(game)?,
            Command::Discover => self.discover(game)?,
            Command::Leftover => self.print_leftover(game)?,
            Command::Row(row) => {
                self.print_cells(game, (0..game.grid().cols).map(|col| Position { row, col }))?
            }
            Command::Column(col) => {
                self.print_cells(game, (0..game.grid().rows).map(|row| Position { row, col }))?
            }
            Command::View(at) => (self.session.focus, self.is_grid_due) = (game.inside(at)?, true),
            Command::Open(name) => self.open_another(game, typed_path(&name))?,
            Command::Pasted(lines) => self.open_pasted(game, lines)?,
            Command::New(wishes) => self.deal_another(game, &wishes)?,
            Command::Save { name, insists } => self.save(game, name, insists)?,
            Command::Export(name) => self.export(game, typed_path(&name))?,
            Command::Themes => self.print_themes()?,
            Command::Help => self.print_help()?,
            Command::Word(_)
            | Command::List(_)
            | Command::Add(_)
            | Command::Play(_)
            | Command::Exit => {}
        }
        Ok(())
    }

    fn open_another(&mut self, game: &mut Game, path: PathBuf) -> Result<()> {
        if self.may_give_way(game)? {
            let reading = self.load_typed(&path)?;
            *game = self.session.start(reading, Some(&path))?;
            self.begin(game)?;
        }
        Ok(())
    }

    fn open_pasted(&mut self, game: &mut Game, lines: Vec<String>) -> Result<()> {
        let reading = self.pasted_grid(lines)?;
        if self.may_give_way(game)? {
            *game = self.session.start(reading, None)?;
            self.begin(game)?;
        }
        Ok(())
    }

    fn deal_another(&mut self, game: &mut Game, wishes: &str) -> Result<()> {
        if self.may_give_way(game)? {
            *game = self.deal(wishes)?;
            self.begin(game)?;
        }
        Ok(())
    }

    fn save(&mut self, game: &Game, name: Option<String>, insists: bool) -> Result<()> {
        let path = match name {
            Some(name) => typed_path(&name),
            None => self.session.keeper.usual_path(game),
        };
        let other_work = if insists {
            OtherWork::Replace
        } else {
            OtherWork::Spare(":save!")
        };
        let saved = self.session.save(game, path, other_work)?;
        Ok(self.console.say(&saved)?)
    }

    fn export(&mut self, game: &Game, path: PathBuf) -> Result<()> {
        let (name, exists) = (input::name(&path), path.is_file());
        ensure!(!input::is_stdin(&path), ":export needs a file's name");
        ensure!(
            !exists || self.console.is_typed(),
            "{name}: the file exists; choose another name"
        );
        let question = format!("{} exists. Replace it?", text::printable(&name));
        if exists && !self.console.confirm(&question)? {
            return Ok(self.console.say("Not written.")?);
        }
        let (output, (words, solution)) = (OutputArgs::to(path, exists), game.solution());
        output.check(self.common)?;
        let report = Report {
            title: game.puzzle().title.as_deref(),
            grid: game.grid(),
            words: &words,
            solution: &solution,
        };
        let handout = &game.puzzle().handout;
        output.write_solved(
            report,
            handout,
            self.session.photo.as_ref(),
            Look::default(),
        )?;
        Ok(self
            .console
            .say(&format!("Written to {}.", text::printable(&name)))?)
    }

    fn discover(&mut self, game: &Game) -> Result<()> {
        let grid = game.grid();
        ensure!(
            grid.rule != Rule::Wrap,
            ":discover cannot guess words that wrap"
        );
        let english = Dictionary::weighed(grid, None, search::SHORTEST_ANSWER);
        let options = Options {
            keep: Keep::First(1),
            ..Options::default()
        };
        let (words, solution) = self.common.watched("searching", |bar| {
            search::likely(grid, &english, options, bar)
        });
        if solution.is_choice_cut {
            self.console.note_all(&[COVER_WAS_CUT.into()])?;
        }
        ensure!(
            !words.is_empty(),
            "no English word here stands out from chance"
        );
        let line = format!("Likely: {}", words.iter().collect::<Vec<_>>().join(", "));
        Ok(self
            .console
            .say(&text::wrap(&line, self.width()).join("\n"))?)
    }

    fn print_leftover(&mut self, game: &Game) -> Result<()> {
        results::write_leftover(self.console.out(), game.grid(), game.marks())?;
        if game.is_choice_cut() {
            self.console.note_all(&[CHOICE_WAS_CUT.into()])?;
        }
        Ok(())
    }

    pub(super) fn width(&self) -> usize {
        self.console
            .window()
            .map_or(USUAL_WIDTH, |window| window.width)
    }

    fn print_words(&mut self, game: &Game) -> Result<()> {
        let count = if game.is_boggle() {
            game.scored().count()
        } else {
            game.puzzle().words.len()
        };
        ensure!(count > 0 || game.is_boggle(), Refusal::NoList);
        // A program or a screen reader gets a word a line, whole.
        let is_plain = self.session.is_by_hand || self.console.window().is_none();
        let (height, width) = if is_plain {
            (count, usize::from(u16::MAX))
        } else {
            (screen::list_height(game, self.width()), self.width())
        };
        let list = screen::checklist(game, height, width, self.console.look.colour);
        Ok(self
            .console
            .say(&format!("{}\n{}", list.join("\n"), screen::score(game)))?)
    }

    /// The words still to find, for a player who has no list beside the grid.
    pub(super) fn print_missing(&mut self, game: &Game) -> Result<()> {
        let words = &game.puzzle().words;
        let missing = (0..words.len()).filter(|&index| game.colour_of_listed(index).is_none());
        let missing: Vec<&str> = missing
            .map(|index| words.clue(index).unwrap_or(words.get(index)))
            .collect();
        if !missing.is_empty() {
            let gap = if words.has_clues() { "; " } else { ", " };
            let line = format!("{}. To find: {}", screen::score(game), missing.join(gap));
            self.console
                .say(&text::wrap(&text::printable(&line), self.width()).join("\n"))?;
        }
        Ok(())
    }

    fn print_cells(&mut self, game: &Game, cells: impl Iterator<Item = Position>) -> Result<()> {
        let (grid, mut letters) = (game.grid(), Vec::new());
        for at in cells {
            let letter = grid.letter(game.inside(at)?).unwrap_or(".");
            let found = || {
                grid.alphabet
                    .rules()
                    .capital(letter)
                    .unwrap_or_else(|| format!("[{letter}]"))
            };
            letters.push(if game.marks().contains(at) {
                found()
            } else {
                letter.into()
            });
        }
        Ok(self.console.say(&letters.join(" "))?)
    }

    pub(super) fn print_themes(&mut self) -> Result<()> {
        for themes in Theme::all()
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a.language == b.language)
        {
            let names: Vec<String> = themes.iter().map(|theme| theme.name()).collect();
            let line = format!("{}: {}", themes[0].language, names.join(", "));
            self.console
                .say(&text::wrap(&line, self.width()).join("\n"))?;
        }
        Ok(())
    }

    pub(super) fn print_help(&mut self) -> Result<()> {
        // A word that is typed alone is searched for only at the plain prompt.
        for line in HELP.lines().skip(usize::from(self.session.is_by_hand)) {
            self.console.say(line)?;
        }
        Ok(())
    }
}
