//! A set of files that appears whole or not at all. Each is written under a hidden name beside its
//! place, and only when all are written are they renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::cli::files::input::name;
use crate::cli::files::{check_target, folder, is_special, links};

const HIDDEN: &str = ".word_search";

/// If it is dropped before [`Self::commit`], nothing is left of it.
#[derive(Default)]
pub struct Staging {
    files: Vec<Staged>,
}

struct Staged {
    /// Closed, as a set may have more files than can be open at once.
    content: TempPath,
    target: PathBuf,
    may_replace: bool,
}

/// A file that is in its place, and the one that was there before.
struct Placed {
    target: PathBuf,
    old: Option<TempPath>,
}

impl Staging {
    pub fn add(
        &mut self,
        path: &Path,
        may_replace: bool,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        check_target(path, may_replace)?;
        self.stage(path, may_replace, fill)
            .with_context(|| not_written(path))
    }

    fn stage(
        &mut self,
        path: &Path,
        may_replace: bool,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        if is_special(path) {
            return fill_file(&File::options().append(true).open(path)?, fill);
        }
        // A link stays a link: the file that it points to is replaced.
        let target = links(path).last().unwrap_or_default();
        let file = tempfile::Builder::new()
            .prefix(HIDDEN)
            .make_in(folder(&target), create)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        fill_file(file.as_file(), fill)?;
        file.as_file().sync_all()?;
        self.files.push(Staged {
            content: file.into_temp_path(),
            target,
            may_replace,
        });
        Ok(())
    }

    /// Puts every file in its place. If one cannot be, those before it are taken back.
    pub fn commit(self) -> Result<()> {
        let count = self.files.len();
        let mut placed = Vec::new();
        for file in self.files {
            let failure = not_written(&file.target);
            let is_last = placed.len() + 1 == count;
            match file.place(is_last) {
                Ok(done) => placed.push(done),
                Err(error) => {
                    placed.into_iter().rev().for_each(Placed::take_back);
                    return Err(error).context(failure);
                }
            }
        }
        Ok(())
    }
}

impl Staged {
    /// Nothing can fail after the last file, so the one that it replaces need not be kept.
    fn place(self, is_last: bool) -> io::Result<Placed> {
        let Self {
            content,
            target,
            may_replace,
        } = self;
        if !may_replace {
            content.persist_noclobber(&target)?;
            return Ok(Placed { target, old: None });
        }
        let old = if is_last || !target.exists() {
            None
        } else {
            Some(spare(&target)?)
        };
        content.persist(&target)?;
        Ok(Placed { target, old })
    }
}

impl Placed {
    /// The error that led here is the one to report, so a second one is let go.
    fn take_back(self) {
        match self.old {
            Some(old) => drop(
                old.persist(&self.target)
                    .map_err(|failure| failure.path.keep()),
            ),
            None => drop(fs::remove_file(&self.target)),
        }
    }
}

/// A second, hidden name for a file, or a copy on a disk that has no hard links.
fn spare(file: &Path) -> io::Result<TempPath> {
    let link_or_copy = |spare: &Path| {
        fs::hard_link(file, spare)
            .or_else(|_| io::copy(&mut File::open(file)?, &mut create(spare)?).map(drop))
    };
    let spare = tempfile::Builder::new()
        .prefix(HIDDEN)
        .make_in(folder(file), link_or_copy)?;
    Ok(spare.into_temp_path())
}

/// Opens a new file the ordinary way, to get ordinary permissions.
fn create(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).open(path)
}

fn fill_file(file: &File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    Ok(out.flush()?)
}

fn not_written(path: &Path) -> String {
    format!("{} was not written", name(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("1"), "old").unwrap();
        let mut staging = Staging::default();
        for (name, may_replace) in [("1", true), ("2", true), ("3", false)] {
            staging
                .add(&path(name), may_replace, |out| Ok(out.write_all(b"new")?))
                .unwrap();
        }
        fs::write(path("3"), "another's").unwrap();
        assert!(staging.commit().is_err());
        let read = |name| fs::read_to_string(path(name)).unwrap();
        assert_eq!([read("1"), read("3")], ["old", "another's"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
