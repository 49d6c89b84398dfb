//! What the prompt and the full screen both hold beside a game: its keeper, its clock, the part of
//! the grid in view, and how to get the next one.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::dealer::{self, Dealer};
use super::stored::{self, Keeper, OtherWork, Shelf, Source};
use super::{Common, PromptArgs, input, output};
use crate::base::progress::Progress;
use crate::game::{Detail, Game, Outcome, Sitting};
use crate::puzzle::Position;
use crate::read::{Photo, Reader, Reading};
use crate::render::results::MATCHES_COLOURED;
use crate::search::{Keep, Options};
use crate::text::{Room, printable};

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
    /// What the record makes of a win.
    pub praise: String,
    common: Common,
    options: Options,
    started: Instant,
    /// How long it took, once it is finished.
    took: Option<Duration>,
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
            praise: String::new(),
            common,
            options: Options { keep: Keep::First(MATCHES_COLOURED), exact, near_misses },
            started: Instant::now(),
            took: None,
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
        if let Some((game, sitting)) = self.game_to_resume() {
            self.dealer.day = None;
            self.begin(&game, sitting, Source::Kept);
            return Ok(game);
        }
        let (puzzle, sitting) = self.dealer.deal(window)?;
        let game = Game::new(puzzle, self.options, &Progress::default());
        self.begin(&game, sitting, Source::BuiltIn);
        Ok(game)
    }

    fn game_to_resume(&mut self) -> Option<(Game, Sitting)> {
        let may_be_any = std::mem::take(&mut self.may_resume);
        let name_start = self.dealer.next_sitting().daily_name();
        let name_start = name_start.or(may_be_any.then(String::new))?;
        let progress = &Progress::default();
        self.keeper.store.resume(Shelf::Games, &name_start, |bytes| {
            stored::open_game(Reader::new(None, progress).puzzle(bytes)?, self.options, progress)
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
        let reading = if is_resumed { reading } else { args.reading.applied(reading)? };
        let reading = args.reading.with_list(reading, args.words.as_deref(), self.common)?;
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
        let opened = self
            .common
            .watched("searching", |progress| stored::open_game(reading, self.options, progress));
        let (game, sitting) = opened.with_context(|| path.map(input::name).unwrap_or_default())?;
        input::suggest_a_rule(game.likelier_rule());
        self.begin(&game, sitting, source);
        self.photo = photo;
        Ok(game)
    }

    fn source_of(&self, reading: &Reading, path: Option<&Path>) -> Source {
        match (path, &reading.saved_game) {
            (None, _) => Source::Typed,
            (Some(path), _) if input::is_stdin(path) && self.common.terminals.stdin => {
                Source::Typed
            }
            (Some(path), Some(json)) if !input::is_stdin(path) => {
                Source::Saved { path: path.into(), json: json.clone() }
            }
            _ => Source::File,
        }
    }

    fn begin(&mut self, game: &Game, sitting: Sitting, source: Source) {
        self.dealer.follow(&sitting);
        self.photo = None;
        self.praise.clear();
        self.focus = game.newest_centre().unwrap_or_default();
        self.started = Instant::now();
        self.took = game.is_finished().then(|| Duration::from_secs(sitting.seconds.into()));
        self.sitting = sitting;
        self.sitting.is_off_the_record |= game.is_finished();
        self.keeper.begin(game, source);
        self.keeper.follow(game, &self.so_far());
    }

    pub fn follow(&mut self, game: &Game, outcome: &Outcome) {
        self.focus = focus_after(game, outcome).unwrap_or(self.focus);
        match outcome {
            Outcome::Paths(rule) => self.dealer.rule = *rule,
            // With another list it is another game, and the one that was kept stays.
            Outcome::Listed => self.keeper.store.let_go(),
            _ => {}
        }
        self.took = game.is_finished().then(|| self.time());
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
        let store = &mut self.keeper.store;
        let counted =
            store.change_record(|record| (record.add(&win), record.streak(dealer::today())));
        self.praise = match counted {
            Some((true, _)) => " Your best time!".into(),
            Some((_, streak @ 2..)) if win.day.is_some() => format!(" {streak} days in a row!"),
            _ => String::new(),
        };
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
        self.took.unwrap_or_else(|| {
            Duration::from_secs(self.sitting.seconds.into()) + self.started.elapsed()
        })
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

/// The cell that should be in view, unless the view may stay.
fn focus_after(game: &Game, outcome: &Outcome) -> Option<Position> {
    match outcome {
        Outcome::Hint(hint) if matches!(hint.detail, Detail::Part(..)) => None,
        Outcome::Hint(hint) => Some(hint.path.start()),
        Outcome::Results(results) => {
            let mut findings = results.words.iter().rev().map(|(_, finding)| finding);
            findings.find_map(|finding| finding.matches.first()).map(|path| path.middle())
        }
        Outcome::Paths(_) => None,
        Outcome::Set([cell, _], _) => Some(cell.at),
        _ => game.newest_centre(),
    }
}
