//! The file of the player's wins.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Store, folder};
use crate::game::Record;
use crate::saved::{self, Kind, SavedError};

impl Store {
    pub fn record(&mut self) -> Result<Record> {
        let record = folder::read_or_set_aside(&self.record_path()?, &mut self.notes, parse)?;
        Ok(record.unwrap_or_default())
    }

    /// `None` if there is no record to change, or it cannot be written.
    pub fn change_record<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> Option<T> {
        let state_folder = self.state_folder.clone()?;
        let changed = folder::make_private(&state_folder).and_then(|()| {
            let path = self.record_path()?;
            // Two games that end at once must both count.
            let _lock = folder::lock(&path)?;
            let mut record = self.record()?;
            let result = change(&mut record);
            self.write(&path, &saved::seal(Kind::Record, &record)?)?;
            Ok(result)
        });
        self.unless_failed(changed)
    }

    fn record_path(&self) -> Result<PathBuf> {
        Ok(self
            .state_folder
            .as_ref()
            .context("there is no home folder")?
            .join("record.json"))
    }
}

fn parse(bytes: &[u8]) -> Result<Record> {
    let text = String::from_utf8_lossy(bytes);
    let json = saved::open(&text, Kind::Record)?.ok_or(SavedError::damaged("it is no record"))?;
    Ok(serde_json::from_str(json).map_err(SavedError::damaged)?)
}
