//! The one owner of stored work: saved games, the games that are [`kept`] unasked, and the
//! [`record`].
//!
//! A [`Store`] remembers what it last read from each file, or wrote there. Before it replaces or
//! removes one it takes the folder's lock and looks again. If the file has changed, or was never
//! seen, it goes ahead only when all the [`work`] in it is in the new game too.

mod folder;
mod keeper;
mod kept;
mod record;
#[cfg(test)]
mod tests;
mod work;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use keeper::{Keeper, Source};
pub use kept::Shelf;
pub use work::open_game;

use crate::cli::files::{self, input};
use crate::saved;

/// A store serves one game at a time.
#[derive(Default)]
pub struct Store {
    /// Off a terminal there is none, and nothing is kept.
    state_folder: Option<PathBuf>,
    /// The checksum of this game in each file that it came from or went to.
    seen: HashMap<PathBuf, String>,
    kept_at: Option<PathBuf>,
    notes: Vec<String>,
    has_told_of_failure: bool,
}

/// Why a saved game stays as it is.
#[derive(Debug, thiserror::Error)]
pub enum Protected {
    #[error("{0}: the file is read-only; save under another name")]
    ReadOnly(String),
    #[error(
        "{name} holds work that this game does not; save under another name, or replace it with {insisting} {name}"
    )]
    WouldLoseWork {
        name: String,
        insisting: &'static str,
    },
}

/// What a save may do to a game that holds other work.
#[derive(Clone, Copy)]
pub enum OtherWork {
    /// With the command that would insist.
    Spare(&'static str),
    Replace,
}

impl Store {
    /// A store that also keeps games, and the record, in the user's state folder.
    pub fn remembering() -> Self {
        let mut store = Self::default();
        let found = folder::of_this_user();
        store.state_folder = store.unless_failed(found);
        store
    }

    /// What the player should be told, since it was last asked.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Another game begins. The files of the last one stay as they are.
    pub fn turn_to_another_game(&mut self) {
        self.seen.clear();
        self.kept_at = None;
    }

    /// This game was read from `path`, whose envelope held `json`.
    pub fn opened(&mut self, path: &Path, json: &str) {
        self.seen.insert(identity(path), saved::checksum(json));
    }

    /// Writes the saved game `text` where the player asks.
    pub fn save(&mut self, path: &Path, text: &str, other_work: OtherWork) -> Result<()> {
        files::check_target(path, true)?;
        let _lock = folder::lock(&identity(path))?;
        if path.exists() {
            let name = input::name(path);
            ensure!(
                is_a_saved_game(path),
                "{name}: this file exists and is not a saved game; choose another name"
            );
            ensure!(!is_read_only(path), Protected::ReadOnly(name));
            if let OtherWork::Spare(insisting) = other_work
                && self.would_lose_work(path, text)?
            {
                return Err(Protected::WouldLoseWork { name, insisting }.into());
            }
        }
        self.write(path, text)
    }

    /// Whether `path` has work that neither this game has given up nor `text` holds.
    fn would_lose_work(&self, path: &Path, text: &str) -> Result<bool> {
        let old = fs::read(path).with_context(|| input::name(path))?;
        let last_seen = self.seen.get(&identity(path));
        if last_seen.is_some() && last_seen == saved::checksum_of_game_in(&old).as_ref() {
            return Ok(false);
        }
        Ok(!work::is_all_in(&old, text.as_bytes()))
    }

    fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        files::write(path, path.exists(), |out| {
            Ok(out.write_all(text.as_bytes())?)
        })?;
        if let Some(checksum) = saved::checksum_of_game_in(text.as_bytes()) {
            self.seen.insert(identity(path), checksum);
        }
        Ok(())
    }

    /// Play goes on without the state folder. Only the first failure is told.
    fn unless_failed<T>(&mut self, result: Result<T>) -> Option<T> {
        if let Err(error) = &result
            && !self.has_told_of_failure
        {
            self.has_told_of_failure = true;
            self.notes.push(format!("games are not kept: {error:#}"));
        }
        result.ok()
    }
}

/// The one name of a file that has several.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| std::path::absolute(path))
        .unwrap_or(path.into())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    identity(one) == identity(other)
}

fn is_read_only(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|about| about.permissions().readonly())
}

/// Of either game and any version, whole or damaged.
fn is_a_saved_game(path: &Path) -> bool {
    let mut head = Vec::new();
    path.is_file()
        && File::open(path)
            .and_then(|file| file.take(saved::HEAD).read_to_end(&mut head))
            .is_ok()
        && matches!(
            saved::kind_of(&head),
            Some(saved::Kind::WordSearch | saved::Kind::Crossword)
        )
}
