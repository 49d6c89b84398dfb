//! Opens the files that the user names, and passes on the reader's notes and errors with the name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::watch::watched;
use super::{Common, terminal};
use crate::parallel;
use crate::progress::Progress;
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

type Source = Box<dyn Read + Send>;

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
    read(path, common, |reader, source, length| {
        reader.puzzle(parts(path, length).unwrap_or_else(|| vec![source]))
    })
}

/// A large file of long lines, cut after line feeds into a part for each processor.
fn parts(path: &Path, length: u64) -> Option<Vec<Source>> {
    const LEAST_PER_PART: usize = 1 << 20;
    // Joining the parts of a file with very short lines would take as much memory again.
    const LINE_LENGTHS: std::ops::Range<usize> = 256..1 << 20;
    let count = parallel::job_count(length.try_into().ok()?, LEAST_PER_PART) as u64;
    let open_at = |start: u64| {
        File::open(path).and_then(|mut file| file.seek(SeekFrom::Start(start)).map(|_| file)).ok()
    };
    let cut = |part: u64| {
        let mut lines =
            BufReader::new(open_at(length / count * part)?.take(LINE_LENGTHS.end as u64));
        let (skipped, mut line) = (lines.skip_until(b'\n').ok()?, Vec::new());
        lines.read_until(b'\n', &mut line).ok()?;
        // UTF-16 has a zero beside each line feed, and must be read from its start.
        let is_safe =
            line.ends_with(b"\n") && LINE_LENGTHS.contains(&line.len()) && !line.contains(&0);
        is_safe.then_some(length / count * part + skipped as u64)
    };
    let mut cuts: Vec<u64> = (1..count).map(cut).collect::<Option<_>>().filter(|_| count > 1)?;
    cuts.insert(0, 0);
    cuts.push(u64::MAX);
    cuts.windows(2)
        .map(|ends| Some(Box::new(open_at(ends[0])?.take(ends[1] - ends[0])) as Source))
        .collect()
}

pub fn typed_puzzle(text: &str) -> Result<Reading> {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    let reading = reader.puzzle(vec![text.as_bytes()]);
    announce("the typed grid", reading, &reader.notes)
}

/// A list with at least one word.
pub fn word_list(path: &Path, grid: Option<&WordSearch>, common: Common) -> Result<WordList> {
    let words = any_words(path, grid, common)?;
    ensure!(!words.is_empty(), "{}: the word list is empty", name(path));
    Ok(words)
}

pub fn any_words(path: &Path, grid: Option<&WordSearch>, common: Common) -> Result<WordList> {
    read(path, common, |reader, source, _| reader.word_list(source, grid))
}

pub fn lines(path: &Path, common: Common) -> Result<Vec<String>> {
    read(path, common, |reader, source, _| reader.lines(source))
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

/// The words given as arguments, then those of a list.
pub fn words(
    typed: &[String],
    list: Option<&Path>,
    grid: Option<&WordSearch>,
    common: Common,
) -> Result<WordList> {
    if let Some(word) = typed.iter().find(|word| text::word_letters(word).next().is_none()) {
        bail!("the word {} has no letters", text::excerpt(word));
    }
    let listed = list.map(|path| word_list(path, grid, common)).transpose()?.unwrap_or_default();
    if typed.is_empty() {
        return Ok(listed);
    }
    Ok(typed.iter().map(|word| word.trim()).chain(listed.iter()).collect())
}

fn read<T>(
    path: &Path,
    common: Common,
    read: impl FnOnce(&mut Reader, Source, u64) -> Result<T, ReadError>,
) -> Result<T> {
    let (source, length) = open(path)?;
    let work = |progress: &Progress| {
        progress.start(length);
        let mut reader = Reader::new(common.encoding, progress);
        (read(&mut reader, source, length), reader.notes)
    };
    // A bar would be drawn over what the user is typing.
    let is_typed = is_stdin(path) && io::stdin().is_terminal();
    let (result, notes) =
        if is_typed { work(&Progress::default()) } else { watched("loading", work) };
    announce(&name(path), result, &notes)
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
