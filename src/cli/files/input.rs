//! Opens the files that the user names, and passes on the reader's notes and errors with the name.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::base::progress::Progress;
use crate::cli::files::guard;
use crate::cli::{Common, terminal};
use crate::puzzle::{Rule, WordSearch};
use crate::read::{List, ReadError, Reader, Reading, Wishes, slashed_rows};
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
    ensure!(
        !metadata.is_dir(),
        "{}: this is a folder, not a file",
        name(path)
    );
    Ok((
        Box::new(file),
        if metadata.is_file() {
            metadata.len()
        } else {
            0
        },
    ))
}

pub fn puzzle(path: &Path, wishes: Wishes, common: Common) -> Result<Reading> {
    if let Some(rows) = path
        .to_str()
        .and_then(slashed_rows)
        .filter(|_| !starts_in_a_folder(path))
    {
        return typed_puzzle(&rows, common);
    }
    read(path, common, |reader, source| {
        reader.wishes = wishes;
        reader.puzzle(source)
    })
}

/// `src/old/pnd` is a mistyped path, and no grid, if `src/old` is there.
fn starts_in_a_folder(path: &Path) -> bool {
    path.parent().is_some_and(Path::is_dir)
}

pub fn typed_puzzle(text: &str, common: Common) -> Result<Reading> {
    puzzle_in_text("the typed grid", text, common)
}

pub fn pasted_puzzle(text: &str, common: Common) -> Result<Reading> {
    puzzle_in_text("the paste", text, common)
}

fn puzzle_in_text(name: &str, text: &str, common: Common) -> Result<Reading> {
    with_reader(name, common, &Progress::default(), |reader| {
        reader.puzzle(text.as_bytes())
    })
}

/// A pipe can be read only once.
pub fn check_stdin_is_read_once(puzzle: &Path, list: Option<&Path>, common: Common) -> Result<()> {
    let is_both = is_stdin(puzzle) && list.is_some_and(is_stdin);
    ensure!(
        !is_both || common.terminals.stdin,
        "stdin cannot be both the puzzle and its list; put one in a file, or the list under the grid"
    );
    Ok(())
}

/// Words that were typed, as arguments or at the prompt.
pub fn typed_words(
    texts: &[String],
    grid: Option<&WordSearch>,
    common: Common,
) -> Result<WordList> {
    with_reader("the typed words", common, &Progress::default(), |reader| {
        reader.typed(texts, grid)
    })
}

/// The advice for an argument that is the name of a file rather than a word.
pub fn named_file(argument: &str) -> Option<String> {
    let path = Path::new(argument);
    ((path.extension().is_some() || argument.contains('/')) && path.is_file()).then(|| {
        format!(
            "{} is a file; for the words in it, write --words {0}",
            text::printable(argument)
        )
    })
}

/// The lists of a file. There is at least one, and each has a word.
pub fn lists(
    path: &Path,
    grid: Option<&WordSearch>,
    wishes: Wishes,
    common: Common,
) -> Result<Vec<List>> {
    let lists = any_lists(path, grid, wishes, common)?;
    ensure!(
        !lists.is_empty(),
        "{}: the word list is empty; if it has lines that are words, --separator none --no-header takes each as it is",
        name(path)
    );
    Ok(lists)
}

/// Every word of a file, in whatever column. There may be none.
pub fn any_words(path: &Path, common: Common) -> Result<WordList> {
    Ok(List::merged(any_lists(path, None, Wishes::every_cell(), common)?).words)
}

fn any_lists(
    path: &Path,
    grid: Option<&WordSearch>,
    wishes: Wishes,
    common: Common,
) -> Result<Vec<List>> {
    read(path, common, |reader, source| {
        reader.wishes = wishes;
        reader.lists(source, grid)
    })
}

/// The bytes of the file `name` as text.
pub fn text(name: &str, bytes: &[u8], common: Common) -> Result<String> {
    Ok(with_reader(name, common, &Progress::default(), |reader| {
        reader.lines(bytes)
    })?
    .join("\n"))
}

/// All of a file that has no reason to be over `limit` bytes.
pub fn bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .0
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .with_context(|| name(path))?;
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
        attempt(common, progress, |reader| read(reader, source))
    };
    // A bar would be drawn over what the user is typing.
    let is_typed = is_stdin(path) && common.terminals.stdin;
    if is_typed {
        work(&Progress::default())
    } else {
        common.watched("loading", work)
    }
    .told(&name(path))
}

fn with_reader<T>(
    name: &str,
    common: Common,
    progress: &Progress,
    read: impl FnOnce(&mut Reader) -> Result<T, ReadError>,
) -> Result<T> {
    attempt(common, progress, read).told(name)
}

/// What came of reading a file.
struct Attempt<T> {
    result: Result<T, ReadError>,
    notes: Vec<String>,
    account: Vec<String>,
}

fn attempt<T>(
    common: Common,
    progress: &Progress,
    read: impl FnOnce(&mut Reader) -> Result<T, ReadError>,
) -> Attempt<T> {
    let mut reader = Reader::new(common.encoding, progress);
    (reader.page, reader.account, reader.watch_pdf) =
        (common.page, common.explain.then(Vec::new), guard::watch_pdf);
    let result = guard::without_panic(|| read(&mut reader));
    Attempt {
        result,
        notes: reader.notes,
        account: reader.account.unwrap_or_default(),
    }
}

impl<T> Attempt<T> {
    fn told(self, name: &str) -> Result<T> {
        let mut stderr = io::BufWriter::new(io::stderr());
        // If stderr fails, there is no one left to tell.
        _ = self
            .account
            .iter()
            .try_for_each(|line| writeln!(stderr, "{line}"))
            .and_then(|()| stderr.flush());
        announce(name, self.result, &self.notes)
    }
}

/// Points to the rule that explains a list which is mostly missing.
pub fn suggest_a_rule(rule: Option<Rule>) {
    let Some(rule) = rule else { return };
    terminal::note(&format!(
        "most of the missing words are there by another rule; try --paths {rule}, or :paths {rule} at the prompt"
    ));
}

/// Puts the file's name on a reader's error, or prints its notes.
pub fn announce<T, E>(name: &str, result: Result<T, E>, notes: &[String]) -> Result<T>
where
    E: std::error::Error + Send + Sync + 'static,
{
    const MOST_NOTES: usize = 10;
    let value = result.with_context(|| name.to_owned())?;
    notes
        .iter()
        .take(MOST_NOTES)
        .for_each(|note| terminal::note(&format!("{name}: {note}")));
    if notes.len() > MOST_NOTES {
        terminal::note(&format!(
            "{name}: and {} more notes; --explain accounts for the whole file",
            notes.len() - MOST_NOTES
        ));
    }
    Ok(value)
}
