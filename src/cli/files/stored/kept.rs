//! Games under way, kept in the state folder without being asked for. Each window writes to one
//! file. If another window has put work of its own there, this one moves to a new file.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Store, folder, identity, is_read_only};
use crate::cli::files::input;
use crate::saved;

/// The parts of the state folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    /// What `play` resumes.
    Games,
    #[default]
    Prompt,
    Crosswords,
}

impl Shelf {
    fn inside(self, state_folder: &Path) -> PathBuf {
        match self {
            Self::Games => state_folder.into(),
            Self::Prompt => state_folder.join("prompt"),
            Self::Crosswords => state_folder.join("crosswords"),
        }
    }
}

impl Store {
    pub fn kept_at(&self) -> Option<&Path> {
        self.kept_at.as_deref()
    }

    /// Those on `shelf` whose names start so, the latest first.
    pub fn kept_files(&self, shelf: Shelf, name_start: &str) -> Vec<PathBuf> {
        let files = |state: &PathBuf| latest_first(&shelf.inside(state), name_start);
        self.state_folder.as_ref().map(files).unwrap_or_default()
    }

    /// Goes on with the latest game on `shelf` whose file's name starts so.
    pub fn resume<T>(
        &mut self,
        shelf: Shelf,
        name_start: &str,
        mut open: impl FnMut(&[u8]) -> Result<T>,
    ) -> Option<T> {
        for path in self.kept_files(shelf, name_start) {
            let opened = folder::read_or_set_aside(&path, &mut self.notes, |bytes| {
                Ok((open(bytes)?, saved::checksum_of_game_in(bytes)))
            });
            if let Some((game, checksum)) = self.unless_failed(opened).flatten() {
                self.turn_to_another_game();
                self.seen
                    .extend(checksum.map(|checksum| (identity(&path), checksum)));
                self.kept_at = Some(path);
                return Some(game);
            }
        }
        None
    }

    /// A kept game that was opened by its path goes on being kept there.
    pub fn adopt_if_kept(&mut self, path: &Path) {
        let is_inside = |folder: &PathBuf| identity(path).starts_with(identity(folder));
        if self.state_folder.as_ref().is_some_and(is_inside) {
            self.kept_at = Some(path.into());
        }
    }

    /// Whether the saved game `text` is now kept. A new file is named after `stem`.
    pub fn keep(
        &mut self,
        shelf: Shelf,
        stem: &str,
        text: impl FnOnce() -> Result<String>,
    ) -> bool {
        let Some(state_folder) = self.state_folder.clone() else {
            return false;
        };
        let kept = text().and_then(|text| self.try_to_keep(&state_folder, shelf, stem, &text));
        self.unless_failed(kept).is_some()
    }

    fn try_to_keep(&mut self, state: &Path, shelf: Shelf, stem: &str, text: &str) -> Result<()> {
        if let Some(path) = self.kept_at.clone().filter(|path| path.exists()) {
            let _lock = folder::lock(&identity(&path))?;
            if self.may_give_up(&path, text)? {
                return self.write(&path, text);
            }
            self.notes
                .push("another window has played on in this game, so both are kept".into());
        }
        let shelf = shelf.inside(state);
        folder::make_private(state)?;
        folder::make_private(&shelf)?;
        let _lock = folder::lock(&shelf.join(stem))?;
        let path = folder::first_free(|number| shelf.join(format!("{stem}-{number}.save")));
        self.write(&path, text)?;
        self.kept_at = Some(path);
        Ok(())
    }

    /// For a game that is won or given up, and ended as `text`. Another window's work stays.
    pub fn forget(&mut self, text: impl FnOnce() -> Result<String>) {
        if let Some(path) = self.kept_at.take() {
            let removed = text().and_then(|text| self.remove(&path, &text));
            self.unless_failed(removed);
        }
    }

    fn remove(&self, path: &Path, text: &str) -> Result<()> {
        let _lock = folder::lock(&identity(path))?;
        if path.exists() && self.may_give_up(path, text)? {
            fs::remove_file(path).with_context(|| input::name(path))?;
        }
        Ok(())
    }

    /// Leaves the kept file as it is. What is kept from now on goes to a new one.
    pub fn let_go(&mut self) {
        self.kept_at = None;
    }

    fn may_give_up(&self, path: &Path, text: &str) -> Result<bool> {
        Ok(!path.exists() || !is_read_only(path) && !self.would_lose_work(path, text)?)
    }
}

fn latest_first(shelf: &Path, name_start: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(shelf).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = files
        .filter(|file| file.file_name().to_string_lossy().starts_with(name_start))
        .map(|file| file.path())
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "save")
        })
        .collect();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    paths
}
