//! What a line typed at the prompt asks for. Anything may be a hidden word, so commands start with
//! a colon.

use crate::puzzle::Position;
use crate::text;

/// Each command as it is typed, and what it does.
pub const COMMANDS: [(&str, &str); 14] = [
    ("WORD", "find it; several words may share a line"),
    ("7,1 7,5", "claim the word between these two ends"),
    (":find WORD", "find it, even the word exit"),
    (":words", "the word list, with the found ones ticked"),
    (":hint [WORD]", "a hint; ask again for a bigger one"),
    (":undo", "take back the last find"),
    (":redo", "put it back"),
    (":reset", "back to no finds"),
    (":solve", "find every listed word"),
    (":leftover", "the letters not marked, which may spell a message"),
    (":view ROW,COL", "move the window on a large grid"),
    (":open FILE", "another puzzle, or a saved game"),
    (":save FILE", "save the game; word_search FILE resumes it"),
    (":help", "this list"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Find(String),
    Claim(Position, Position),
    Words,
    Hint(Option<String>),
    Undo,
    Redo,
    Reset,
    Solve,
    Leftover,
    View(Position),
    Open(String),
    Save(String),
    Help,
    Exit,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCommand {
    #[error("that line has no letters; type a word, :help or exit")]
    NoLetters,
    #[error("{typed} is not a command; did you mean {nearest}? (:help lists them)")]
    Unknown { typed: String, nearest: &'static str },
    #[error("that command is typed as {0}")]
    Usage(&'static str),
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, BadCommand> {
        let line = line.trim();
        if line.eq_ignore_ascii_case("exit") {
            Ok(Self::Exit)
        } else if line.starts_with(':') {
            colon_command(line)
        } else if let Some((one, other)) = two_ends(line) {
            Ok(Self::Claim(one, other))
        } else if text::has_letter(line) {
            Ok(Self::Find(line.into()))
        } else {
            Err(BadCommand::NoLetters)
        }
    }

    /// The command that someone who typed `word` may have meant.
    pub fn mistaken_for_a_word(word: &str) -> Option<&'static str> {
        let is_leaving = ["quit", "q", "bye"].iter().any(|name| word.eq_ignore_ascii_case(name));
        Self::names()
            .find(|name| name[1..].eq_ignore_ascii_case(word))
            .or(is_leaving.then_some("exit"))
    }

    /// `:find`, `:words` and so on.
    pub fn names() -> impl Iterator<Item = &'static str> {
        COMMANDS
            .iter()
            .filter_map(|(usage, _)| usage.split(' ').next())
            .filter(|name| name.starts_with(':'))
    }
}

fn colon_command(line: &str) -> Result<Command, BadCommand> {
    let (typed, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = typed.to_lowercase();
    let argument = Some(argument.trim()).filter(|argument| !argument.is_empty());
    let command = match (name.as_str(), argument) {
        (":find", Some(word)) if text::has_letter(word) => Some(Command::Find(word.into())),
        (":hint", word) => Some(Command::Hint(word.map(String::from))),
        (":view", Some(at)) => Position::parse(at).map(Command::View),
        (":open", Some(file)) => Some(Command::Open(file.into())),
        (":save", Some(file)) => Some(Command::Save(file.into())),
        (":words", None) => Some(Command::Words),
        (":undo", None) => Some(Command::Undo),
        (":redo", None) => Some(Command::Redo),
        (":reset", None) => Some(Command::Reset),
        (":solve", None) => Some(Command::Solve),
        (":leftover", None) => Some(Command::Leftover),
        (":help", _) => Some(Command::Help),
        (":exit" | ":quit" | ":q", None) => Some(Command::Exit),
        _ => None,
    };
    command.ok_or_else(|| {
        match COMMANDS.iter().find(|(usage, _)| usage.split(' ').next() == Some(&name)) {
            Some((usage, _)) => BadCommand::Usage(usage),
            None => BadCommand::Unknown { typed: text::excerpt(typed), nearest: nearest(&name) },
        }
    })
}

fn nearest(typed: &str) -> &'static str {
    let typed: String = typed.chars().take(20).collect();
    let distance = |name: &&str| (!name.starts_with(&typed), strsim::osa_distance(&typed, name));
    [":help"].into_iter().chain(Command::names()).min_by_key(distance).unwrap_or(":help")
}

/// `7,1 7,5`, perhaps in brackets, or with a dash or `to` between them.
fn two_ends(line: &str) -> Option<(Position, Position)> {
    let line = line.replace(", ", ",");
    let mut ends = line
        .split([' ', '\t', '-', '(', ')'])
        .filter(|end| !end.is_empty() && !matches!(*end, "to" | ","));
    let both = (Position::parse(ends.next()?)?, Position::parse(ends.next()?)?);
    ends.next().is_none().then_some(both)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_exit_and_colons_are_commands() {
        assert_eq!(Command::parse(" EXIT "), Ok(Command::Exit));
        assert_eq!(Command::parse("undo"), Ok(Command::Find("undo".into())));
        assert_eq!(Command::parse(":Find exit"), Ok(Command::Find("exit".into())));
        assert_eq!(Command::parse("31415, 2718"), Ok(Command::Find("31415, 2718".into())));
        assert_eq!(Command::parse("?!"), Err(BadCommand::NoLetters));
    }

    #[test]
    fn two_positions_are_a_claim() {
        let claim = Command::Claim(Position { row: 6, col: 0 }, Position { row: 6, col: 4 });
        for line in ["7,1 7,5", "7,1-7,5", "7,1 to 7,5", "(7, 1), (7, 5)"] {
            assert_eq!(Command::parse(line).as_ref(), Ok(&claim));
        }
    }

    #[test]
    fn a_slip_is_told_the_nearest_command_or_the_usage() {
        for (line, wanted) in
            [(":udno", ":undo?"), (":left", ":leftover?"), (":save", ":save FILE")]
        {
            assert!(Command::parse(line).unwrap_err().to_string().contains(wanted), "{line}");
        }
    }
}
