//! Decides when a word search is kept, saved or forgotten. The [`Store`] does it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{OtherWork, Shelf, Store, folder};
use crate::base::progress::Progress;
use crate::cli::files::names::for_a_shell;
use crate::game::{Game, Sitting};
use crate::read::Reader;
use crate::text::{self, CaseRules};

/// A larger game takes too long to write after every find, so it is kept when it is left.
const MOST_CELLS_KEPT_AT_ONCE: usize = 1_000_000;

/// Where a game came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// A puzzle's file, which gives it again.
    #[default]
    File,
    Saved {
        path: PathBuf,
        json: String,
    },
    /// The store has just resumed it.
    Kept,
    BuiltIn,
    Typed,
}

#[derive(Default)]
pub struct Keeper {
    pub store: Store,
    pub shelf: Shelf,
    is_built_in: bool,
    /// Whether the puzzle itself is nowhere but here and in the state folder.
    is_only_copy: bool,
    /// The saved game that this one came from or last went to.
    home: Option<PathBuf>,
    /// These are counts of [`Game::changes`]: at the start, and when it was last saved and kept.
    begun_at: usize,
    saved_at: Option<usize>,
    kept_at: Option<usize>,
}

impl Keeper {
    pub fn remembering(shelf: Shelf) -> Self {
        Self {
            store: Store::remembering(),
            shelf,
            ..Self::default()
        }
    }

    pub fn begin(&mut self, game: &Game, source: Source) {
        if source != Source::Kept {
            self.store.turn_to_another_game();
        }
        self.is_built_in = source == Source::BuiltIn;
        self.is_only_copy = source == Source::Typed;
        self.home = None;
        if let Source::Saved { path, json } = source {
            self.store.opened(&path, &json);
            self.store.adopt_if_kept(&path);
            self.home = Some(path).filter(|_| self.store.kept_at().is_none());
        }
        let is_kept = self.store.kept_at().is_some();
        self.is_only_copy |= is_kept;
        self.begun_at = game.changes();
        self.saved_at = self.home.as_ref().map(|_| game.changes());
        self.kept_at = is_kept.then(|| game.changes());
    }

    /// A puzzle's file always starts a new game, which may look as if the last one were lost.
    pub fn note_an_earlier_game(&mut self, game: &Game) {
        let is_of_this_grid = |path: &PathBuf| {
            let file = std::fs::File::open(path).ok();
            let reading =
                file.and_then(|file| Reader::new(None, &Progress::default()).puzzle(file).ok());
            reading.is_some_and(|reading| reading.puzzle.grid == *game.grid())
        };
        let kept = self.store.kept_files(self.shelf, &stem_of(game));
        if let Some(path) = kept.into_iter().find(is_of_this_grid) {
            self.store.notes.push(format!(
                "this game starts afresh; your earlier one is kept too, in {}",
                for_a_shell(&path)
            ));
        }
    }

    /// Whether there is anything that the puzzle's file and a search would not give again.
    fn has_work(&self, game: &Game) -> bool {
        let are_finds_work = self.shelf == Shelf::Games || self.is_built_in;
        self.is_only_copy
            || self.store.kept_at().is_some()
            || game.is_edited()
            || game.has_claims()
            || are_finds_work && game.finds().next().is_some()
    }

    /// At the prompt, finding the last word does not make a typed or corrected puzzle worthless.
    fn is_over(&self, game: &Game) -> bool {
        let is_puzzle_work = self.shelf == Shelf::Prompt && (self.is_only_copy || game.is_edited());
        game.is_finished() && !is_puzzle_work
    }

    /// Whether leaving now would lose work.
    pub fn is_at_risk(&self, game: &Game) -> bool {
        let is_stored = [self.saved_at, self.kept_at].contains(&Some(game.changes()));
        self.has_work(game) && !self.is_over(game) && !is_stored
    }

    /// Call it after every move.
    pub fn follow(&mut self, game: &Game, sitting: &Sitting) {
        if game.changes() != self.begun_at && self.is_over(game) {
            self.forget(game, sitting);
        } else if self.is_at_risk(game) && game.grid().area() <= MOST_CELLS_KEPT_AT_ONCE {
            self.keep(game, sitting);
        }
    }

    /// Call it before the game is left. A game that was played in has its clock kept too.
    pub fn put_away(&mut self, game: &Game, sitting: &Sitting) {
        let was_played = game.changes() != self.begun_at && self.kept_file(game).is_some();
        if was_played || self.is_at_risk(game) {
            self.keep(game, sitting);
        }
    }

    fn keep(&mut self, game: &Game, sitting: &Sitting) {
        let stem = sitting.daily_name().unwrap_or_else(|| stem_of(game));
        if self
            .store
            .keep(self.shelf, &stem, || Ok(game.save(sitting)?))
        {
            self.kept_at = Some(game.changes());
        }
    }

    pub fn forget(&mut self, game: &Game, sitting: &Sitting) {
        self.store.forget(|| Ok(game.save(sitting)?));
        self.kept_at = None;
    }

    /// The file in the state folder that holds the game as it stands.
    pub fn kept_file(&self, game: &Game) -> Option<&Path> {
        self.store
            .kept_at()
            .filter(|_| self.kept_at == Some(game.changes()))
    }

    pub fn is_saved(&self, game: &Game) -> bool {
        self.saved_at == Some(game.changes())
    }

    /// Where a save with no name goes: where it was before, or else to a new file.
    pub fn usual_path(&self, game: &Game) -> PathBuf {
        self.home.clone().unwrap_or_else(|| Self::new_path(game))
    }

    pub fn new_path(game: &Game) -> PathBuf {
        let stem = stem_of(game);
        folder::first_free(|number| match number {
            1 => format!("{stem}.save").into(),
            _ => format!("{stem}-{number}.save").into(),
        })
    }

    pub fn save(
        &mut self,
        game: &Game,
        sitting: &Sitting,
        path: &Path,
        other_work: OtherWork,
    ) -> Result<()> {
        self.store.save(path, &game.save(sitting)?, other_work)?;
        self.home = Some(path.into());
        self.saved_at = Some(game.changes());
        Ok(())
    }
}

/// The title as a file's name: `ocean`.
fn stem_of(game: &Game) -> String {
    let title = CaseRules::Standard.key(game.puzzle().title.as_deref().unwrap_or_default());
    let stem: String = title.matches(char::is_alphanumeric).take(30).collect();
    if text::has_letter(&stem) {
        stem
    } else {
        "puzzle".into()
    }
}
