//! What the prompt and the full screen both hold beside a game: its keeper, its clock, the part of
//! the grid in view, and how to get the next one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::base::progress::Progress;
use crate::cli::clock::{self, Stopwatch};
use crate::cli::files::stored::{self, Keeper, OtherWork, Shelf, Source};
use crate::cli::files::{input, output};
use crate::cli::{Common, PromptArgs};
use crate::game::{Game, Outcome, Praise, Record, Sitting};
use crate::generate::{Dealer, Level};
use crate::puzzle::{Photo, Position};
use crate::read::{Reader, Reading};
use crate::render::results::MATCHES_COLOURED;
use crate::search::{Keep, Options};
use crate::text::{Language, Room, printable};

pub struct Session {
    pub dealer: Dealer,
    pub keeper: Keeper,
    pub focus: Position,
    /// The picture that the puzzle was read from.
    pub photo: Option<Photo>,
    /// Its seconds are those before this run.
    pub sitting: Sitting,
    /// Whether the next built-in puzzle may be whichever game was left unfinished.
    pub may_resume: bool,
    /// Whether the player does the finding.
    pub is_by_hand: bool,
    /// What the record makes of a win.
    pub praise: Option<Praise>,
    common: Common,
    options: Options,
    stopwatch: Stopwatch,
}

impl Session {
    pub fn new(dealer: Dealer, exact: bool, near_misses: bool, common: Common) -> Self {
        Self {
            dealer,
            keeper: Keeper::default(),
            focus: Position::default(),
            photo: None,
            sitting: Sitting::default(),
            may_resume: false,
            is_by_hand: false,
            praise: None,
            common,
            options: Options {
                keep: Keep::First(MATCHES_COLOURED),
                exact,
                near_misses,
            },
            stopwatch: Stopwatch::stopped_at(0),
        }
    }

    /// From now on, work is kept in the user's state folder.
    pub fn remember(&mut self, shelf: Shelf) {
        self.keeper = Keeper::remembering(shelf);
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        self.keeper.store.take_notes()
    }

    /// The dealer's next puzzle, or a game that was left.
    pub fn built_in(&mut self, window: Option<Room>) -> Result<Game> {
        if let Some((mut game, sitting)) = self.game_to_resume() {
            self.dealer.day = None;
            self.begin(&mut game, sitting, Source::Kept);
            return Ok(game);
        }
        let sitting = self.next_sitting();
        let puzzle = self.dealer.deal(window)?;
        let sitting = Sitting {
            language: Some(puzzle.handout.language.code().into()),
            ..sitting
        };
        let mut game = Game::new(puzzle, self.options, &Progress::default());
        self.begin(&mut game, sitting, Source::BuiltIn);
        Ok(game)
    }

    fn next_sitting(&self) -> Sitting {
        Sitting {
            level: Some(self.dealer.level.name().into()),
            language: Some(self.dealer.language.code().into()),
            day: self.dealer.day,
            ..Sitting::default()
        }
    }

    fn game_to_resume(&mut self) -> Option<(Game, Sitting)> {
        let may_be_any = std::mem::take(&mut self.may_resume);
        let name_start = self.next_sitting().daily_name();
        let name_start = name_start.or(may_be_any.then(String::new))?;
        let progress = &Progress::default();
        self.keeper
            .store
            .resume(Shelf::Games, &name_start, |bytes| {
                stored::open_game(
                    Reader::new(None, progress).puzzle(bytes)?,
                    self.options,
                    progress,
                )
            })
    }

    /// The same as [`Self::start`] for the puzzle that the command line's flags are about. A saved
    /// game is corrected only once its steps are replayed.
    pub fn start_with(
        &mut self,
        reading: Reading,
        path: Option<&Path>,
        args: &PromptArgs,
    ) -> Result<Game> {
        let is_resumed = reading.saved_game.is_some();
        let reading = if is_resumed {
            reading
        } else {
            args.reading.applied(reading)?
        };
        let reading = args
            .reading
            .with_list(reading, args.words.as_deref(), self.common)?;
        let mut game = self.start(reading, path)?;
        if is_resumed {
            if args.words.is_some() {
                self.keeper.store.let_go();
            }
            for action in args.reading.actions() {
                game.apply(action, &Progress::default())?;
            }
            self.keeper.follow(&game, &self.so_far());
        }
        Ok(game)
    }

    /// Starts the game of a puzzle, or resumes a saved one. With no `path`, it was typed.
    pub fn start(&mut self, mut reading: Reading, path: Option<&Path>) -> Result<Game> {
        let source = self.source_of(&reading, path);
        let photo = reading.photo.take();
        let opened = self.common.watched("searching", |progress| {
            stored::open_game(reading, self.options, progress)
        });
        let (mut game, sitting) =
            opened.with_context(|| path.map(input::name).unwrap_or_default())?;
        input::suggest_a_rule(game.likelier_rule());
        if source == Source::File {
            self.keeper.note_an_earlier_game(&game);
        }
        self.begin(&mut game, sitting, source);
        self.photo = photo;
        Ok(game)
    }

    fn source_of(&self, reading: &Reading, path: Option<&Path>) -> Source {
        match (path, &reading.saved_game) {
            (None, _) => Source::Typed,
            (Some(path), _) if input::is_stdin(path) && self.common.terminals.stdin => {
                Source::Typed
            }
            (Some(path), Some(json)) if !input::is_stdin(path) => Source::Saved {
                path: path.into(),
                json: json.clone(),
            },
            _ => Source::File,
        }
    }

    fn begin(&mut self, game: &mut Game, sitting: Sitting, source: Source) {
        game.is_by_hand = self.is_by_hand;
        self.may_resume = false;
        // The next puzzle will be like a resumed one.
        let Dealer {
            level, language, ..
        } = &mut self.dealer;
        *level = sitting
            .level
            .as_deref()
            .and_then(Level::named)
            .unwrap_or(*level);
        *language = sitting
            .language
            .as_deref()
            .and_then(Language::of_code)
            .unwrap_or(*language);
        self.photo = None;
        self.praise = None;
        self.focus = game.newest_centre().unwrap_or_default();
        self.stopwatch = Stopwatch::stopped_at(sitting.seconds);
        self.stopwatch.run_if(!game.is_finished());
        self.sitting = sitting;
        self.sitting.is_off_the_record |= game.is_finished();
        self.keeper.begin(game, source);
        self.keeper.follow(game, &self.so_far());
    }

    pub fn follow(&mut self, game: &Game, outcome: &Outcome) {
        self.focus = game.focus_after(outcome).unwrap_or(self.focus);
        match outcome {
            Outcome::Paths(rule) => {
                self.dealer.rule = *rule;
                self.dealer.no_filler &= rule.turns();
            }
            // With another list it is another game, and the one that was kept stays.
            Outcome::Listed => self.keeper.store.let_go(),
            _ => {}
        }
        self.stopwatch.run_if(!game.is_finished());
        if game.is_finished() && !self.sitting.is_off_the_record {
            self.sitting.is_off_the_record = true;
            self.count_win();
        }
        self.keeper.follow(game, &self.so_far());
    }

    fn count_win(&mut self) {
        if self.keeper.shelf != Shelf::Games {
            return;
        }
        let win = self.so_far();
        let count = |record: &mut Record| record.count(&win, clock::today());
        self.praise = self.keeper.store.change_record(count).flatten();
    }

    /// Keeps a game that is about to be left.
    pub fn put_away(&mut self, game: &Game) {
        self.keeper.put_away(game, &self.so_far());
    }

    /// Only when the player has agreed.
    pub fn forget(&mut self, game: &Game) {
        self.keeper.forget(game, &self.so_far());
    }

    fn so_far(&self) -> Sitting {
        Sitting {
            seconds: self.time().as_secs().try_into().unwrap_or(u32::MAX),
            ..self.sitting.clone()
        }
    }

    pub fn time(&self) -> Duration {
        self.stopwatch.time()
    }

    /// Gives a line that says where it went.
    pub fn save(&mut self, game: &Game, path: PathBuf, other_work: OtherWork) -> Result<String> {
        let name = input::name(&path);
        ensure!(
            !output::promises_a_format(&path),
            "{name}: a saved game would not open under that name; :export writes the puzzle with its finds"
        );
        self.keeper.save(game, &self.so_far(), &path, other_work)?;
        Ok(format!("Saved to {}.", printable(&name)))
    }
}
