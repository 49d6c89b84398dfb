//! The line editor of a terminal: history, and Tab for file names, commands and words.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context};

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
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000)?;
    let config = config.auto_add_history(true).build();
    Editor::with_history(config.clone(), MemHistory::with_config(&config))
}

impl Completions {
    pub fn of_files() -> Self {
        Self { is_file: true, ..Self::default() }
    }

    /// Where the completed part of `typed` starts, and what may stand there.
    fn of_text<'a>(&'a self, typed: &str) -> (usize, Vec<&'a str>) {
        let after = |separator: char| typed.match_indices(separator).map(|(at, _)| at + 1);
        let mut starts: Vec<usize> = [0].into_iter().chain(after(' ')).chain(after(',')).collect();
        starts.sort_unstable();
        let candidates = |start: usize| {
            let prefix = typed[start..].to_lowercase();
            let commands = self.commands.iter().copied().filter(|_| start == 0);
            let all = commands.chain(self.words.iter().map(String::as_str));
            (start, all.filter(|text| text.to_lowercase().starts_with(&prefix)).collect::<Vec<_>>())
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
        let command = line[..cursor].trim_start().split_once(' ').map(|(command, _)| command);
        if self.is_file || command.is_some_and(|command| self.file_commands.contains(&command)) {
            let (start, mut files) = FilenameCompleter::new().complete_path(line, cursor)?;
            files.retain(|file| !file.replacement.contains(char::is_control));
            return Ok((start, files));
        }
        let (start, found) = self.of_text(&line[..cursor]);
        let pair = |text: &str| Pair { display: text.into(), replacement: text.into() };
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
        let completions =
            Completions { commands: vec![":hint", ":help"], words, ..Completions::default() };
        assert_eq!(completions.of_text(":h"), (0, vec![":hint", ":help"]));
        assert_eq!(completions.of_text("ice c"), (0, vec!["Ice cream"]));
        assert_eq!(completions.of_text(":hint c"), (6, vec!["crab"]));
    }
}
