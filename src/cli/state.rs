//! What the game remembers, in the user's state folder: the record, and each game that is
//! under way.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::{files, input};
use crate::game::Record;
use crate::saved::{self, Kind, SavedError};

const RECORD: &str = "record.json";
const KEPT: &str = "save";

pub struct State {
    folder: PathBuf,
    /// For the player: the files that were set aside.
    pub notes: Vec<String>,
}

impl State {
    pub fn find() -> Result<Self> {
        let folders = etcetera::choose_base_strategy().context("there is no home folder")?;
        let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("word_search");
        Ok(Self { folder, notes: Vec::new() })
    }

    /// What `read` makes of a file, if there is one. If it fails, the file is set aside.
    fn open<T>(&mut self, path: &Path, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
        if !path.exists() {
            return Ok(None);
        }
        let error = match read(&fs::read(path).with_context(|| input::name(path))?) {
            Ok(value) => return Ok(Some(value)),
            Err(error) => error,
        };
        let names = (1..).map(|number| path.with_added_extension(format!("aside-{number}")));
        let aside =
            names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(path, &aside).with_context(|| format!("{}: {error:#}", input::name(path)))?;
        self.notes
            .push(format!("a file is set aside: {error:#}; it is now {}", input::name(&aside)));
        Ok(None)
    }

    pub fn record(&mut self) -> Result<Record> {
        let read = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(bytes);
            let json =
                saved::open(&text, Kind::Record)?.ok_or(SavedError::damaged("it is no record"))?;
            Ok(serde_json::from_str(json).map_err(SavedError::damaged)?)
        };
        Ok(self.open(&self.folder.join(RECORD), read)?.unwrap_or_default())
    }

    /// Under a lock, so that two games that end at once both count.
    pub fn change_record<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> Result<T> {
        let lock = self.ready("record.lock")?;
        let _lock = File::create(&lock)
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| input::name(&lock))?;
        let mut record = self.record()?;
        let (result, text) =
            (change(&mut record), saved::seal(Kind::Record, Kind::Record.version(), &record)?);
        files::write(&self.folder.join(RECORD), true, |out| Ok(out.write_all(text.as_bytes())?))?;
        Ok(result)
    }

    /// The kept games whose names have this `start`, the latest first.
    fn games(&self, start: &str) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = files
            .filter(|file| file.file_name().to_string_lossy().starts_with(start))
            .map(|file| file.path())
            .collect();
        paths.retain(|path| path.extension() == Some(KEPT.as_ref()));
        paths.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|about| about.modified()).ok())
        });
        paths
    }

    /// The latest of those that opens, and its name.
    pub fn kept<T>(
        &mut self,
        start: &str,
        mut read: impl FnMut(&[u8]) -> Result<T>,
    ) -> Result<Option<(String, T)>> {
        for path in self.games(start) {
            if let Some(game) = self.open(&path, &mut read)? {
                return Ok(Some((
                    path.file_stem().unwrap_or_default().to_string_lossy().into(),
                    game,
                )));
            }
        }
        Ok(None)
    }

    pub fn keep(&mut self, name: &str, text: &str) -> Result<()> {
        let path = self.ready(&format!("{name}.{KEPT}"))?;
        self.open(&path, check_game)?;
        files::write(&path, true, |out| Ok(out.write_all(text.as_bytes())?))
    }

    pub fn forget(&mut self, start: &str) -> Result<()> {
        for path in self.games(start) {
            if self.open(&path, check_game)?.is_some() {
                fs::remove_file(&path).with_context(|| input::name(&path))?;
            }
        }
        Ok(())
    }

    fn ready(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(&self.folder).with_context(|| input::name(&self.folder))?;
        Ok(self.folder.join(name))
    }
}

fn check_game(bytes: &[u8]) -> Result<()> {
    let is_a_game = saved::open(&String::from_utf8_lossy(bytes), Kind::WordSearch)?.is_some();
    Ok(is_a_game.then_some(()).ok_or(SavedError::damaged("it is no game"))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Sitting;

    fn state(folder: &tempfile::TempDir) -> State {
        State { folder: folder.path().into(), notes: Vec::new() }
    }

    #[test]
    fn games_that_end_at_once_all_count() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    state(&folder).change_record(|record| record.add(&Sitting::default())).unwrap()
                });
            }
        });
        assert_eq!(state(&folder).record().unwrap().solved, 8);
    }

    #[test]
    fn a_damaged_or_newer_file_is_set_aside_and_never_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let (mut state, newer) = (state(&folder), saved::seal(Kind::Record, 99, &0).unwrap());
        for (number, text) in [(1, "{\"form"), (2, &newer)] {
            fs::write(folder.path().join(RECORD), text).unwrap();
            fs::write(folder.path().join("a.save"), text).unwrap();
            state.change_record(|record| record.add(&Sitting::default())).unwrap();
            state.keep("a", "new").unwrap();
            for name in [RECORD, "a.save"] {
                assert_eq!(
                    fs::read_to_string(folder.path().join(format!("{name}.aside-{number}")))
                        .unwrap(),
                    text
                );
            }
        }
        assert!(state.notes.len() == 4 && state.notes[2].contains("newer"), "{:?}", state.notes);
    }
}
