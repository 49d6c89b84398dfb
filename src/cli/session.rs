//! What the prompt and the full screen both keep beside a game: where it is saved, its clock, the
//! part of the grid in view, and how to get the next one.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::dealer::{self, Dealer};
use super::generate::fresh_seed;
use super::state::State;
use super::{Common, PromptArgs, files, input, output};
use crate::base::progress::Progress;
use crate::game::{Detail, Game, Outcome, Sitting};
use crate::puzzle::Position;
use crate::read::{Photo, Reader, Reading};
use crate::render::results::MATCHES_COLOURED;
use crate::saved::Kind;
use crate::search::{Keep, Options};
use crate::text::{self, CaseRules, Room};

/// A larger game takes too long to write after every find.
const MOST_CELLS_KEPT: usize = 1_000_000;

pub struct Session {
    pub dealer: Dealer,
    pub focus: Position,
    pub has_unsaved_finds: bool,
    /// The picture that the puzzle was read from.
    pub photo: Option<Photo>,
    /// Its seconds are those before this run.
    pub sitting: Sitting,
    /// Whether the next built-in puzzle may be whichever game was left unfinished.
    pub may_resume: bool,
    /// What the record makes of a win.
    pub praise: String,
    state: Option<State>,
    /// The name under which this game is kept there.
    kept_as: Option<String>,
    notes: Vec<String>,
    common: Common,
    options: Options,
    /// The saved game that this one came from or last went to.
    home: Option<PathBuf>,
    started: Instant,
    /// How long it took, once it is finished.
    took: Option<Duration>,
}

impl Session {
    pub fn new(dealer: Dealer, exact: bool, near_misses: bool, common: Common) -> Self {
        let (options, started) =
            (Options { keep: Keep::First(MATCHES_COLOURED), exact, near_misses }, Instant::now());
        Self {
            dealer,
            focus: Position::default(),
            has_unsaved_finds: false,
            photo: None,
            common,
            options,
            home: None,
            started,
            sitting: Sitting::default(),
            may_resume: false,
            praise: String::new(),
            state: None,
            kept_as: None,
            notes: Vec::new(),
            took: None,
        }
    }

    /// From now on, games and wins are kept in the user's state folder.
    pub fn remember(&mut self) {
        self.state = State::find()
            .inspect_err(|error| self.notes.push(format!("games are not kept: {error:#}")))
            .ok();
        self.with_state(State::record);
    }

    /// After one failure, nothing more is tried.
    fn with_state<T>(&mut self, work: impl FnOnce(&mut State) -> Result<T>) -> Option<T> {
        let state = self.state.as_mut()?;
        let result = work(state);
        self.notes.append(&mut state.notes);
        if let Err(error) = &result {
            self.notes.push(format!("games are not kept: {error:#}"));
            (self.state, self.kept_as) = (None, None);
        }
        result.ok()
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub fn is_kept(&self) -> bool {
        self.kept_as.is_some()
    }

    /// The dealer's next puzzle, or a game that was left.
    pub fn built_in(&mut self, window: Option<Room>) -> Result<Game> {
        let (day, options) = (self.dealer.day, self.options);
        let name =
            day.map_or(String::new(), |day| format!("{day}-{}", self.dealer.language.code()));
        let resume = |bytes: &[u8]| {
            open(
                Reader::new(None, &Progress::default()).puzzle(bytes)?,
                options,
                &Progress::default(),
            )
        };
        let may_resume = std::mem::take(&mut self.may_resume) || day.is_some();
        let kept =
            self.with_state(|state| if may_resume { state.kept(&name, resume) } else { Ok(None) });
        if let Some((name, (game, sitting))) = kept.flatten() {
            self.begin(&game, sitting);
            (self.kept_as, self.dealer.day) = (Some(name), None);
            return Ok(game);
        }
        let (puzzle, sitting) = self.dealer.deal(window)?;
        let game = Game::new(puzzle, options, &Progress::default());
        self.begin(&game, sitting);
        Ok(game)
    }

    /// The same as [`Self::start`] for the puzzle that the command line's flags are about. A saved game is corrected
    /// only once its steps are replayed.
    pub fn start_with(&mut self, reading: Reading, path: &Path, args: &PromptArgs) -> Result<Game> {
        let is_resumed = reading.saved_game.is_some();
        let reading = if is_resumed { reading } else { args.reading.applied(reading)? };
        let mut game =
            self.start(input::with_list(reading, args.words.as_deref(), self.common)?, Some(path))?;
        for action in args.reading.actions().filter(|_| is_resumed) {
            game.apply(action, &Progress::default())?;
        }
        Ok(game)
    }

    /// Starts the game of a puzzle, or resumes the one that was saved at `path`.
    pub fn start(&mut self, reading: Reading, path: Option<&Path>) -> Result<Game> {
        let home = path.filter(|path| reading.saved_game.is_some() && !input::is_stdin(path));
        let (mut reading, options) = (reading, self.options);
        let photo = reading.photo.take();
        let game = self.common.watched("searching", |progress| open(reading, options, progress));
        let (game, sitting) = game.with_context(|| path.map(input::name).unwrap_or_default())?;
        input::suggest_a_rule(game.likelier_rule());
        self.begin(&game, sitting);
        (self.home, self.photo) = (home.map(Path::to_owned), photo);
        Ok(game)
    }

    fn begin(&mut self, game: &Game, sitting: Sitting) {
        self.dealer.follow(&sitting);
        (self.home, self.photo, self.kept_as, self.praise) = Default::default();
        (self.has_unsaved_finds, self.started, self.sitting, self.took) =
            (false, Instant::now(), sitting, None);
        (self.focus, self.took) =
            (game.newest_centre().unwrap_or_default(), game.is_finished().then(|| self.time()));
        self.sitting.is_off_the_record |= game.is_finished();
    }

    pub fn follow(&mut self, game: &Game, outcome: &Outcome) {
        match outcome {
            Outcome::Hint(hint) if matches!(hint.detail, Detail::Part(..)) => {}
            Outcome::Hint(hint) => self.focus = hint.path.start(),
            Outcome::Results(results) => {
                let last =
                    results.words.iter().rev().find_map(|(_, finding)| finding.matches.first());
                self.focus = last.map_or(self.focus, |place| place.middle());
                self.has_unsaved_finds |= last.is_some();
            }
            Outcome::Paths(rule) => self.dealer.rule = *rule,
            Outcome::Set([cell, _], _) => (self.focus, self.has_unsaved_finds) = (cell.at, true),
            _ => {
                (self.focus, self.has_unsaved_finds) =
                    (game.newest_centre().unwrap_or(self.focus), game.finds().next().is_some())
            }
        }
        self.took = game.is_finished().then(|| self.time());
        if game.is_finished() && !std::mem::replace(&mut self.sitting.is_off_the_record, true) {
            self.count_win();
        }
        self.keep(game);
    }

    fn count_win(&mut self) {
        let win = self.so_far();
        let counted = self.with_state(|state| {
            state.change_record(|record| (record.add(&win), record.streak(dealer::today())))
        });
        self.praise = match counted {
            Some((true, _)) => " Your best time!".into(),
            Some((_, streak @ 2..)) if win.day.is_some() => format!(" {streak} days in a row!"),
            _ => String::new(),
        };
    }

    /// Keeps a game that is under way, and forgets one that is over.
    pub fn keep(&mut self, game: &Game) {
        if self.state.is_none() || game.grid().area() > MOST_CELLS_KEPT {
            return;
        }
        let (sitting, puzzle) = (self.so_far(), name_of(game, &self.sitting));
        if game.is_finished() {
            self.kept_as = None;
            self.with_state(|state| state.forget(&puzzle));
        } else if self.is_kept() || game.finds().next().is_some() {
            // A second game of one puzzle does not replace the first.
            let name =
                self.kept_as.take().unwrap_or_else(|| format!("{puzzle}-{:06}", fresh_seed()));
            self.kept_as =
                self.with_state(|state| state.keep(&name, &game.save(&sitting)?)).map(|()| name);
        }
    }

    pub fn forget(&mut self) {
        if let Some(name) = self.kept_as.take() {
            self.with_state(|state| state.forget(&name));
        }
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

    /// Where a save with no name goes: where it was before, or else to a new file named for it.
    pub fn usual_path(&self, game: &Game) -> PathBuf {
        let title = game.puzzle().title.as_deref().map(|title| CaseRules::Standard.key(title));
        let stem: String =
            title.unwrap_or_default().matches(char::is_alphanumeric).take(30).collect();
        let stem = if text::has_letter(&stem) { &stem } else { "puzzle" };
        let names = (1..).map(|number| {
            PathBuf::from(if number == 1 {
                format!("{stem}.save")
            } else {
                format!("{stem}-{number}.save")
            })
        });
        self.home
            .clone()
            .or_else(|| names.into_iter().find(|path| path.symlink_metadata().is_err()))
            .unwrap_or_default()
    }

    /// Whether `path` is the saved game of a different puzzle.
    pub fn holds_another(path: &Path, game: &Game) -> bool {
        let file = path.is_file().then(|| std::fs::File::open(path).ok()).flatten();
        let reading = file
            .filter(|_| files::holds_save(path, Kind::WordSearch))
            .and_then(|file| Reader::new(None, &Progress::default()).puzzle(file).ok());
        reading.is_some_and(|other| other.puzzle.grid != *game.grid())
    }

    /// Gives a line that says where it went.
    pub fn save(&mut self, game: &Game, path: PathBuf) -> Result<String> {
        ensure!(
            !output::promises_a_format(&path),
            "{}: a saved game would not open under that name; :export writes the puzzle with its finds",
            input::name(&path)
        );
        let saved = files::save(&path, Kind::WordSearch, &game.save(&self.so_far())?)?;
        (self.home, self.has_unsaved_finds) = (Some(path), false);
        Ok(saved)
    }
}

fn open(reading: Reading, options: Options, progress: &Progress) -> Result<(Game, Sitting)> {
    let mut game = Game::new(reading.puzzle, options, progress);
    let sitting = reading.saved_game.map(|json| game.resume(&json, progress)).transpose()?;
    Ok((game, sitting.unwrap_or_default()))
}

/// How the names of a puzzle's kept games start.
fn name_of(game: &Game, sitting: &Sitting) -> String {
    let letters: String = game.grid().positions().filter_map(|at| game.grid().letter(at)).collect();
    match sitting
        .day
        .zip(sitting.language.as_deref().filter(|code| code.chars().all(char::is_alphabetic)))
    {
        Some((day, language)) => format!("{day}-{language}"),
        None => format!("{:08x}", crc32fast::hash(letters.as_bytes())),
    }
}
