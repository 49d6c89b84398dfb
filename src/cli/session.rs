//! What the prompt and the full screen both keep beside a game: where it is saved, its clock, the
//! part of the grid in view, and how to get the next one.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{Common, PromptArgs, files, input, output};
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::game::{Detail, Game, Outcome};
use crate::generate::{Level, Order, Request, Theme};
use crate::puzzle::{Position, Puzzle, Rule};
use crate::read::{Photo, Reader, Reading};
use crate::render::results::MATCHES_COLOURED;
use crate::saved::Kind;
use crate::search::{Keep, Options};
use crate::text::{self, CaseRules, Room};

/// What the rulers, the list and the lines of talk take from a window.
const BORDER: Room = Room { height: 6, width: 22 };

/// How built-in puzzles are made.
#[derive(Clone, Debug)]
pub struct Dealer {
    /// `None` for any.
    pub theme: Option<Theme>,
    pub language: &'static str,
    pub level: Level,
    pub rule: Rule,
    pub size: Option<(usize, usize)>,
    pub seed: u64,
}

impl Default for Dealer {
    fn default() -> Self {
        Self {
            theme: None,
            language: "en",
            level: Level::Medium,
            rule: Rule::Straight,
            size: None,
            seed: super::generate::fresh_seed(),
        }
    }
}

impl Dealer {
    /// The next puzzle, no larger than `window` shows unless a size was asked for.
    pub fn deal(&mut self, window: Option<Room>) -> Result<Reading> {
        let any = || {
            Theme::of_language(self.language).map(|all| Random::new(self.seed, u64::MAX).pick(&all))
        };
        let request = Request {
            size: self.size,
            rule: self.rule,
            fit: true,
            seed: self.seed,
            ..Request::default()
        };
        let theme = self.theme.map_or_else(any, Ok)?;
        let mut order = Order {
            lists: vec![theme.into()],
            copies: 1,
            levels: vec![self.level],
            request,
            ..Order::default()
        };
        self.seed = self.seed.wrapping_add(1);
        let mut made = order.make(None, &Progress::default())?.remove(0);
        if let (Some(Room { height, width }), None) = (window, self.size) {
            let (rows, cols) =
                (height.saturating_sub(BORDER.height), width.saturating_sub(BORDER.width) / 2);
            if made.grid.rows > rows || made.grid.cols > cols {
                order.request.size =
                    Some((rows.min(made.grid.rows).max(6), cols.min(made.grid.cols).max(6)));
                made = order.make(None, &Progress::default())?.remove(0);
            }
        }
        Ok(Puzzle { title: Some(theme.title().into()), grid: made.grid, words: made.words }.into())
    }
}

pub struct Session {
    pub dealer: Dealer,
    pub focus: Position,
    pub has_unsaved_finds: bool,
    /// The picture that the puzzle was read from.
    pub photo: Option<Photo>,
    common: Common,
    options: Options,
    /// The saved game that this one came from or last went to.
    home: Option<PathBuf>,
    started: Instant,
    /// The time that a resumed game had taken.
    before_saving: Duration,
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
            before_saving: Duration::ZERO,
            took: None,
        }
    }

    /// The same for the puzzle that the command line's flags are about. A saved game is corrected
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
        let game = self.common.watched("searching", |progress| {
            let mut game = Game::new(reading.puzzle, self.options, progress);
            reading
                .saved_game
                .map_or(Ok(Duration::ZERO), |json| game.resume(&json, progress))
                .map(|time| (game, time))
        });
        let (game, time) = game.with_context(|| path.map(input::name).unwrap_or_default())?;
        input::suggest_a_rule(game.likelier_rule());
        (self.home, self.has_unsaved_finds, self.started) =
            (home.map(Path::to_owned), false, Instant::now());
        (self.before_saving, self.photo) = (time, reading.photo);
        (self.focus, self.took) =
            (game.newest_centre().unwrap_or_default(), game.is_finished().then_some(time));
        Ok(game)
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
    }

    pub fn time(&self) -> Duration {
        self.took.unwrap_or_else(|| self.before_saving + self.started.elapsed())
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
        let saved = files::save(&path, Kind::WordSearch, &game.save(self.time())?)?;
        (self.home, self.has_unsaved_finds) = (Some(path), false);
        Ok(saved)
    }
}
