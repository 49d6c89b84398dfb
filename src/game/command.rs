//! What a line typed at the prompt asks for. Anything may be a hidden word, so commands start with
//! a colon.

use super::Action;
use crate::puzzle::{Position, Rule, WordSearch};
use crate::text;

/// It fits a window of 80x24, with the question above and below it.
pub const HELP: &str = "  WORD, c?t              find it, or the words that fit the pattern
  7,1 7,5                claim the word between these ends; or: otter 7,1 E
  :find WORD             search for it, even the word exit
  :hint [WORD]           a hint; ask again for a bigger one
  :undo  :redo  :reset   take a find back, put it back, or start again
  :words  :solve         show the list, or find all of it
  :list WORDS            give the puzzle this list, with commas between words
  :add WORDS             add to its list
  :discover              the words that were probably hidden on purpose
  :leftover              the letters not marked, which may spell a message
  :row N  :col N         the letters of one line
  :view ROW,COL          move the window on a large grid
  :paths [RULE]          how words run: straight, wrap, snake or boggle
  :set ROW,COL LETTER    correct a cell; . makes a hole
  :new [THEME] [LEVEL]   a built-in puzzle; :themes lists them
  :open FILE             another puzzle, or a saved game
  :save [FILE]           save the game; :save! replaces other work
  :export FILE           the finds as a marked photo, a key or JSON
  :help  exit            this list; leave";

/// Each command as it is typed.
const USAGES: [&str; 22] = [
    ":find WORD",
    ":words",
    ":list WORD, WORD",
    ":add WORD, WORD",
    ":hint [WORD]",
    ":discover",
    ":undo",
    ":redo",
    ":reset",
    ":solve",
    ":leftover",
    ":row N",
    ":col N",
    ":view ROW,COL",
    ":paths [RULE]",
    ":set ROW,COL LETTER",
    ":export FILE",
    ":new [THEME] [LEVEL]",
    ":themes",
    ":open FILE",
    ":save [FILE]",
    ":help",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// A line with no command and no place in it.
    Word(String),
    Play(Action),
    /// The text of a list, still to be read.
    List(String),
    Add(String),
    Words,
    Discover,
    Leftover,
    Row(usize),
    Column(usize),
    View(Position),
    /// With any theme and level.
    New(String),
    Themes,
    Open(String),
    /// The lines of another puzzle.
    Pasted(Vec<String>),
    Save {
        name: Option<String>,
        /// `:save!`
        insists: bool,
    },
    Export(String),
    Help,
    Exit,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCommand {
    #[error("that line has no letters; type a word, :help or exit")]
    NoLetters,
    #[error("{typed} is not a command; did you mean {nearest}? (:help lists them)")]
    Unknown {
        typed: String,
        nearest: &'static str,
    },
    #[error("that command is typed as {0}")]
    Usage(&'static str),
    #[error("that is outside the grid: rows and columns count from 1")]
    CountsFromOne,
}

type Typed<T> = Result<T, BadCommand>;

impl Command {
    pub fn parse(line: &str, grid: &WordSearch) -> Result<Self, BadCommand> {
        let line = line.trim();
        if line.eq_ignore_ascii_case("exit") {
            Ok(Self::Exit)
        } else if line.starts_with(':') {
            colon_command(line)
        } else if let Some((one, other)) = two_ends(line) {
            Ok(Self::Play(Action::Claim(one?, other?)))
        // In a grid that holds digits, these are words.
        } else if let Some(claim) = claim_from(line).filter(|_| !grid.has_digits()) {
            claim.map(Self::Play)
        } else if super::is_word(line) {
            Ok(Self::Word(line.into()))
        } else {
            Err(BadCommand::NoLetters)
        }
    }

    /// The command that someone who typed `word` may have meant.
    pub fn mistaken_for_a_word(word: &str) -> Option<&'static str> {
        let is_leaving = ["exit", "quit", "q", "bye"]
            .iter()
            .any(|name| word.eq_ignore_ascii_case(name));
        Self::names()
            .find(|name| name[1..].eq_ignore_ascii_case(word))
            .or(is_leaving.then_some("exit"))
    }

    /// `:find`, `:words` and so on.
    pub fn names() -> impl Iterator<Item = &'static str> {
        USAGES.iter().filter_map(|usage| usage.split(' ').next())
    }
}

fn colon_command(line: &str) -> Result<Command, BadCommand> {
    let (typed, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = typed.to_lowercase();
    let argument = Some(argument.trim()).filter(|argument| !argument.is_empty());
    let play = |action: Action| Some(Command::Play(action));
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let command = match (name.as_str(), argument) {
        (":find", Some(word)) if super::is_word(word) => play(Action::Find(word.into())),
        (":list", Some(words)) if text::has_letter(words) => Some(Command::List(words.into())),
        (":add", Some(words)) if text::has_letter(words) => Some(Command::Add(words.into())),
        (":hint", word) => play(Action::Hint(word.map(String::from))),
        (":undo", None) => play(Action::Undo),
        (":redo", None) => play(Action::Redo),
        (":reset", None) => play(Action::Reset),
        (":solve", None) => play(Action::Solve),
        (":row", Some(number)) => index(number).map(Command::Row),
        (":col", Some(number)) => index(number).map(Command::Column),
        (":view", Some(at)) => Position::parse(at).map(Command::View),
        (":new", wishes) => Some(Command::New(wishes.unwrap_or("").into())),
        (":discover", None) => Some(Command::Discover),
        (":themes", None) => Some(Command::Themes),
        (":open", Some(file)) => Some(Command::Open(file.into())),
        (":save" | ":save!", file) => Some(Command::Save {
            name: file.map(String::from),
            insists: name == ":save!",
        }),
        (":export", Some(file)) => Some(Command::Export(file.into())),
        (":set", Some(text)) => text.parse().ok().map(Action::Set).and_then(play),
        (":paths", None) => play(Action::Paths(None)),
        (":paths", Some(name)) => {
            Rule::named(name).and_then(|rule| play(Action::Paths(Some(rule))))
        }
        (":words", None) => Some(Command::Words),
        (":leftover", None) => Some(Command::Leftover),
        (":help", _) => Some(Command::Help),
        (":exit" | ":quit" | ":q", None) => Some(Command::Exit),
        _ => None,
    };
    command.ok_or_else(|| {
        match USAGES
            .iter()
            .find(|usage| usage.split(' ').next() == Some(&name))
        {
            Some(usage) => BadCommand::Usage(usage),
            None => BadCommand::Unknown {
                typed: text::excerpt(typed),
                nearest: nearest(&name),
            },
        }
    })
}

fn nearest(typed: &str) -> &'static str {
    let typed: String = typed.chars().take(20).collect();
    let distance = |name: &&str| {
        (
            !name.starts_with(&typed),
            strsim::osa_distance(&typed, name),
        )
    };
    [":help"]
        .into_iter()
        .chain(Command::names())
        .min_by_key(distance)
        .unwrap_or(":help")
}

/// `None` unless `text` is two numbers with a comma between them.
fn position(text: &str) -> Option<Typed<Position>> {
    let (row, col) = text.split_once(',')?;
    Some(Position::numbered(row.parse().ok()?, col.parse().ok()?).ok_or(BadCommand::CountsFromOne))
}

/// `7,1 7,5`, perhaps in brackets, or with a dash or `to` between them.
fn two_ends(line: &str) -> Option<(Typed<Position>, Typed<Position>)> {
    let line = line.replace(", ", ",");
    let mut ends = line
        .split([' ', '\t', '-', '(', ')'])
        .filter(|end| !end.is_empty() && !matches!(*end, "to" | ","));
    let both = (position(ends.next()?)?, position(ends.next()?)?);
    ends.next().is_none().then_some(both)
}

/// `7,1 E`, `otter 7,1` or `otter 7,1 E`.
fn claim_from(line: &str) -> Option<Typed<Action>> {
    let line = line.replace(", ", ",");
    let mut parts: Vec<&str> = line.split_whitespace().collect();
    let direction = parts.last()?.parse().ok();
    parts.pop_if(|_| direction.is_some());
    let start = position(parts.pop()?.trim_matches(['(', ')']))?;
    parts.pop_if(|part| *part == "at");
    let word = (!parts.is_empty()).then(|| parts.join(" "));
    (word.is_some() || direction.is_some()).then(|| {
        Ok(Action::ClaimFrom {
            start: start?,
            direction,
            word,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Command, BadCommand> {
        Command::parse(line, &WordSearch::of("a"))
    }

    #[test]
    fn a_word_and_its_start_are_a_claim_unless_the_grid_holds_digits() {
        let (start, direction, word) = (
            Position { row: 1, col: 18 },
            "S".parse().ok(),
            Some("sea lion".into()),
        );
        assert_eq!(
            parse("sea lion 2,19 s"),
            Ok(Command::Play(Action::ClaimFrom {
                start,
                direction,
                word
            }))
        );
        assert_eq!(
            Command::parse("7,1 E", &WordSearch::of("a7")),
            Ok(Command::Word("7,1 E".into()))
        );
    }

    #[test]
    fn the_help_names_every_command_and_fits_a_window() {
        assert!(Command::names().all(|name| HELP.contains(name)));
        assert!(HELP.lines().count() <= 22 && HELP.lines().all(|line| line.len() < 80));
    }

    #[test]
    fn only_exit_and_colons_are_commands() {
        assert_eq!(parse(" EXIT "), Ok(Command::Exit));
        assert_eq!(parse("undo"), Ok(Command::Word("undo".into())));
        assert_eq!(
            parse(":Find exit"),
            Ok(Command::Play(Action::Find("exit".into())))
        );
        assert_eq!(
            parse("31415, 2718"),
            Ok(Command::Word("31415, 2718".into()))
        );
        assert_eq!(parse("0,1 3,2"), Err(BadCommand::CountsFromOne));
        assert_eq!(parse("?!"), Err(BadCommand::NoLetters));
    }

    #[test]
    fn two_positions_are_a_claim() {
        let claim = Command::Play(Action::Claim(
            Position { row: 6, col: 0 },
            Position { row: 6, col: 4 },
        ));
        for line in ["7,1 7,5", "7,1-7,5", "7,1 to 7,5", "(7, 1), (7, 5)"] {
            assert_eq!(parse(line).as_ref(), Ok(&claim));
        }
    }

    #[test]
    fn a_slip_is_told_the_nearest_command_or_the_usage() {
        for (line, wanted) in [
            (":udno", ":undo?"),
            (":left", ":leftover?"),
            (":open", ":open FILE"),
        ] {
            assert!(
                parse(line).unwrap_err().to_string().contains(wanted),
                "{line}"
            );
        }
    }
}
