//! The folders that hold stored work: finding, making and locking one, and reading from it.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;

use crate::cli::files::input;

const PATIENCE_WITH_A_LOCK: Duration = Duration::from_secs(10);

/// The state folder, which may not exist yet.
pub fn of_this_user() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().context("there is no home folder")?;
    Ok(folders
        .state_dir()
        .unwrap_or_else(|| folders.data_dir())
        .join("word_search"))
}

/// Makes `folder` for its owner alone, as the XDG specification asks.
pub fn make_private(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .with_context(|| input::name(folder))?;
    #[cfg(unix)]
    close_to_others(folder);
    Ok(())
}

/// For a folder that was there already. Some file systems have no modes, and it is still of use.
#[cfg(unix)]
fn close_to_others(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;
    if let Ok(about) = folder.metadata() {
        let own_rights = about.permissions().mode() & 0o700;
        _ = fs::set_permissions(folder, fs::Permissions::from_mode(own_rights));
    }
}

/// Keeps other windows from writing beside `file` until the result is dropped. A file system that
/// has no locks gives `None`.
pub fn lock(file: &Path) -> Result<Option<File>> {
    let folder = file.parent().unwrap_or(file);
    // Windows cannot lock a folder.
    let opened = if cfg!(unix) {
        File::open(folder)
    } else {
        File::create(std::env::temp_dir().join("word_search.lock"))
    };
    let Ok(lock) = opened else { return Ok(None) };
    let started = Instant::now();
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        ensure!(
            started.elapsed() < PATIENCE_WITH_A_LOCK,
            "{}: another program keeps this folder locked",
            input::name(folder)
        );
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(Some(lock))
}

/// What `read` makes of a file, if there is one. A file that it refuses is renamed, with a note, so
/// that nothing is written over it.
pub fn read_or_set_aside<T>(
    path: &Path,
    notes: &mut Vec<String>,
    read: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    let error = match read(&fs::read(path).with_context(|| input::name(path))?) {
        Ok(value) => return Ok(Some(value)),
        Err(error) => error,
    };
    let aside = first_free(|number| path.with_added_extension(format!("aside-{number}")));
    fs::rename(path, &aside).with_context(|| format!("{}: {error:#}", input::name(path)))?;
    notes.push(format!(
        "a stored file cannot be read, so it is set aside as {} ({error:#})",
        input::name(&aside)
    ));
    Ok(None)
}

/// The first of the names, numbered from 1, that no file has.
pub fn first_free(name: impl Fn(usize) -> PathBuf) -> PathBuf {
    (1..)
        .map(name)
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
