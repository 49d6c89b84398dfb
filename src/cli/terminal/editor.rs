//! The line editor of a terminal: history, and Tab for file names, commands and words.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode};
use rustyline::completion::{Completer, Pair, longest_common_prefix};
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context};

use crate::cli::files::names;
use crate::cli::terminal::rescue;

/// Keys that come closer together than this are pasted.
const PAUSE: Duration = Duration::from_millis(60);

/// Takes the terminal out of the mode in which the editor has it mark a paste.
pub const UNDO: &[u8] = b"\x1b[?2004l\n";

pub type Editor = rustyline::Editor<Completions, MemHistory>;

/// What Tab may complete at the next prompt.
#[derive(Default)]
pub struct Completions {
    /// Whether the whole line is a file's name.
    pub is_file: bool,
    pub commands: Vec<&'static str>,
    /// The commands that a file's name follows.
    pub file_commands: &'static [&'static str],
    pub words: Vec<String>,
}

pub fn new() -> rustyline::Result<Editor> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(1000)?;
    let config = config
        .auto_add_history(true)
        .behavior(Behavior::PreferTerm)
        .build();
    Editor::with_history(config.clone(), MemHistory::with_config(&config))
}

/// Shows `question` and waits for a key, then takes all that follow it without a pause. The editor
/// cannot tell whether more is coming. `None` is the end of the input.
pub fn first_keys(question: &str) -> io::Result<Option<String>> {
    let gather = || {
        write!(io::stdout(), "{question}").and_then(|()| io::stdout().flush())?;
        let mut keys = String::new();
        while keys.is_empty() || event::poll(PAUSE)? {
            let Event::Key(key) = event::read()? else {
                continue;
            };
            match (key.code, rescue::control(key)) {
                _ if key.is_release() => {}
                (_, Some('d')) if keys.is_empty() => return Ok(None),
                (_, Some('c')) => keys.clear(),
                (_, Some('j')) => keys.push('\n'),
                (_, Some('z')) => {
                    crossterm::terminal::disable_raw_mode()?;
                    rescue::suspend();
                    crossterm::terminal::enable_raw_mode()?;
                    write!(io::stdout(), "\r{question}").and_then(|()| io::stdout().flush())?;
                }
                (KeyCode::Char(c), None) => keys.push(c),
                (KeyCode::Enter, _) => keys.push('\r'),
                (KeyCode::Tab, _) => keys.push('\t'),
                (KeyCode::Backspace, _) => drop(keys.pop()),
                _ => {}
            }
        }
        Ok(Some(keys.replace("\r\n", "\n").replace('\r', "\n")))
    };
    crossterm::terminal::enable_raw_mode()?;
    let keys = gather();
    crossterm::terminal::disable_raw_mode()?;
    write!(
        io::stdout(),
        "{}",
        if matches!(keys, Ok(Some(_))) {
            "\r"
        } else {
            "\n"
        }
    )?;
    keys
}

/// A file's name, completed at each Tab in it.
pub fn completed(keys: &str) -> String {
    let complete = |name: String, more: &str| {
        longest_common_prefix(&names::completions(&name))
            .unwrap_or(&name)
            .to_owned()
            + more
    };
    let mut pieces = keys.split('\t');
    let first = pieces.next().unwrap_or_default().into();
    pieces.fold(first, complete)
}

impl Completions {
    pub fn of_files() -> Self {
        Self {
            is_file: true,
            ..Self::default()
        }
    }

    /// Where the completed part of `typed` starts, and what may stand there.
    fn of_text<'a>(&'a self, typed: &str) -> (usize, Vec<&'a str>) {
        let after = |separator: char| typed.match_indices(separator).map(|(at, _)| at + 1);
        let mut starts: Vec<usize> = [0]
            .into_iter()
            .chain(after(' '))
            .chain(after(','))
            .collect();
        starts.sort_unstable();
        let candidates = |start: usize| {
            let prefix = typed[start..].to_lowercase();
            let commands = self.commands.iter().copied().filter(|_| start == 0);
            let all = commands.chain(self.words.iter().map(String::as_str));
            (
                start,
                all.filter(|text| text.to_lowercase().starts_with(&prefix))
                    .collect::<Vec<_>>(),
            )
        };
        // The earliest start comes first, so that `ice c` completes to `ice cream`.
        starts
            .into_iter()
            .take(20)
            .map(candidates)
            .find(|(_, found)| !found.is_empty())
            .unwrap_or_default()
    }
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let argument = line[..cursor]
            .trim_start()
            .split_once(' ')
            .filter(|(command, _)| self.file_commands.contains(command));
        if let Some(name) = argument
            .map(|(_, name)| name)
            .or(self.is_file.then_some(&line[..cursor]))
            .map(str::trim_start)
        {
            let shown = |path: &str| {
                path.trim_end_matches(['/', '"', '\''])
                    .rsplit('/')
                    .next()
                    .unwrap_or(path)
                    .into()
            };
            let pair = |replacement: String| Pair {
                display: shown(&replacement),
                replacement,
            };
            return Ok((
                cursor - name.len(),
                names::completions(name).into_iter().map(pair).collect(),
            ));
        }
        let (start, found) = self.of_text(&line[..cursor]);
        let pair = |text: &str| Pair {
            display: text.into(),
            replacement: text.into(),
        };
        Ok((start, found.into_iter().map(pair).collect()))
    }
}

impl rustyline::Helper for Completions {}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_phrases_and_later_words_complete() {
        let words = vec!["Ice cream".into(), "crab".into()];
        let completions = Completions {
            commands: vec![":hint", ":help"],
            words,
            ..Completions::default()
        };
        assert_eq!(completions.of_text(":h"), (0, vec![":hint", ":help"]));
        assert_eq!(completions.of_text("ice c"), (0, vec!["Ice cream"]));
        assert_eq!(completions.of_text(":hint c"), (6, vec!["crab"]));
    }
}
