//! Opens the files that the user names, and passes on the reader's notes and errors with the name.

use std::fs::File;
use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Common, terminal};
use crate::base::progress::Progress;
use crate::puzzle::WordSearch;
use crate::read::{ReadError, Reader, Reading};
use crate::text::{self, WordList};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// How messages refer to a file.
pub fn name(path: &Path) -> String {
    let name = path.display().to_string();
    match name.len() {
        _ if is_stdin(path) => "stdin".into(),
        0 | 300.. => text::excerpt(&name),
        _ => name,
    }
}

pub type Source = Box<dyn Read + Send>;

/// A source of bytes, and its length if that is known.
fn open(path: &Path) -> Result<(Source, u64)> {
    if is_stdin(path) {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("{}: there is no such file", name(path))
        }
        other => other.with_context(|| name(path))?,
    };
    let metadata = file.metadata().with_context(|| name(path))?;
    ensure!(!metadata.is_dir(), "{}: this is a folder, not a file", name(path));
    Ok((Box::new(file), if metadata.is_file() { metadata.len() } else { 0 }))
}

pub fn puzzle(path: &Path, common: Common) -> Result<Reading> {
    read(path, common, |reader, source| reader.puzzle(source))
}

/// `reading` with the words of `list`, if there is one, instead of its own.
pub fn with_list(mut reading: Reading, list: Option<&Path>, common: Common) -> Result<Reading> {
    if let Some(list) = list {
        if !reading.puzzle.words.is_empty() {
            terminal::note(&format!("using the words of {}, not the puzzle's own", name(list)));
        }
        reading.puzzle.words = word_list(list, Some(&reading.puzzle.grid), common)?;
    }
    Ok(reading)
}

pub fn typed_puzzle(text: &str) -> Result<Reading> {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    let reading = reader.puzzle(text.as_bytes());
    announce("the typed grid", reading, &reader.notes)
}

/// A list with at least one word.
pub fn word_list(path: &Path, grid: Option<&WordSearch>, common: Common) -> Result<WordList> {
    let words = any_words(path, grid, common)?;
    ensure!(!words.is_empty(), "{}: the word list is empty", name(path));
    Ok(words)
}

pub fn any_words(path: &Path, grid: Option<&WordSearch>, common: Common) -> Result<WordList> {
    read(path, common, |reader, source| reader.word_list(source, grid))
}

/// The bytes of the file `name` as text.
pub fn text(name: &str, bytes: &[u8], common: Common) -> Result<String> {
    let progress = Progress::default();
    let mut reader = Reader::new(common.encoding, &progress);
    let lines = reader.lines(bytes);
    Ok(announce(name, lines, &reader.notes)?.join("\n"))
}

/// All of a file that has no reason to be over `limit` bytes.
pub fn bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.0.take(limit + 1).read_to_end(&mut bytes).with_context(|| name(path))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{}: the file is over the limit of {} MiB",
        name(path),
        limit >> 20
    );
    Ok(bytes)
}

pub fn read<T>(
    path: &Path,
    common: Common,
    read: impl FnOnce(&mut Reader, Source) -> Result<T, ReadError>,
) -> Result<T> {
    let (source, length) = open(path)?;
    let work = |progress: &Progress| {
        progress.start(length);
        let mut reader = Reader::new(common.encoding, progress);
        reader.page = common.page;
        reader.overdue = |error| {
            terminal::report(&error.into());
            std::process::exit(super::Status::BadInput as i32);
        };
        (guarded(|| read(&mut reader, source)), reader.notes)
    };
    // A bar would be drawn over what the user is typing.
    let is_typed = is_stdin(path) && common.terminals.stdin;
    let (result, notes) =
        if is_typed { work(&Progress::default()) } else { common.watched("loading", work) };
    announce(&name(path), result, &notes)
}

/// Other people's decoders read strangers' files, and one that gives up by panicking must reach the
/// user as an ordinary error.
fn guarded<T>(read: impl FnOnce() -> Result<T, ReadError>) -> Result<T, ReadError> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    panic::set_hook(report);
    result.unwrap_or_else(|_| Err(ReadError::Damaged("file", "its decoder gave up".into())))
}

/// Puts the file's name on a reader's error, or prints its notes.
pub fn announce<T, E>(name: &str, result: Result<T, E>, notes: &[String]) -> Result<T>
where
    E: std::error::Error + Send + Sync + 'static,
{
    const MOST_NOTES: usize = 10;
    let value = result.with_context(|| name.to_owned())?;
    notes.iter().take(MOST_NOTES).for_each(|note| terminal::note(&format!("{name}: {note}")));
    if notes.len() > MOST_NOTES {
        terminal::note(&format!("{name}: and {} more notes", notes.len() - MOST_NOTES));
    }
    Ok(value)
}
