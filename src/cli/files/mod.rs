//! The files that are read and written. One that is written appears whole or not at all, and never
//! destroys another unasked.

mod guard;
pub mod input;
pub mod names;
pub mod output;
mod staging;
pub mod stored;
pub mod worksheets;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::files::input::name;
use crate::cli::files::staging::Staging;

/// Whether `path` is a device or a pipe, which is written to rather than replaced.
pub fn is_special(path: &Path) -> bool {
    // `/dev/stdout` may lead to a log that is being added to.
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|special| links(path).any(|link| link.starts_with(special)))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// `path`, then each place that a symbolic link leads on to, whether it exists or not.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder(link).join(fs::read_link(link).ok()?))
    })
    .take(40)
}

/// Fails early, before any long work, if `path` may not be written.
pub fn check_target(path: &Path, may_replace: bool) -> Result<()> {
    ensure!(
        !path.is_dir(),
        "{}: this is a folder, not a file",
        name(path)
    );
    ensure!(
        folder(path).is_dir(),
        "{}: there is no folder {}",
        name(path),
        name(folder(path))
    );
    let is_free = may_replace || is_special(path) || !path.exists();
    ensure!(
        is_free,
        "{}: the file exists; --force replaces it",
        name(path)
    );
    Ok(())
}

pub fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."))
}

pub fn write(
    path: &Path,
    may_replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut staging = Staging::default();
    staging.add(path, may_replace, fill)?;
    staging.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        fs::write(&path, "old").unwrap();
        let failing = |out: &mut dyn Write| {
            out.write_all(&[0; 100_000])?;
            anyhow::bail!("the disk is full")
        };
        assert!(write(&path, true, failing).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn replacing_keeps_a_link_and_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, true, |out| Ok(out.write_all(b"new")?)).unwrap();
        assert!(link.is_symlink() && fs::read(&real).unwrap() == b"new");
        assert_eq!(
            fs::metadata(&real).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}
