//! The command line. Each subcommand's own arguments are in its file.

mod brief;
pub mod lists;
pub mod reading;
mod values;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, ColorChoice, CommandFactory, Parser};
use clap_complete::Shell;
use encoding_rs::Encoding;

use crate::cli::args::reading::{MISREAD, ReadingArgs};
use crate::cli::commands::{companions, convert, crossword, discover, generate, play, solve};
use crate::cli::{Status, terminal};
use crate::read::Reading;
use crate::text;

#[derive(Parser)]
#[command(version, about = "Play, solve and print word-search puzzles. With no command, it looks words up.", long_about = ABOUT, after_help = EXAMPLES, override_usage = USAGE)]
pub struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub prompt: PromptArgs,
    #[command(flatten)]
    pub common: Common,
}

const ABOUT: &str = "\
Play, solve and print word-search puzzles.

With no command, it prints a puzzle's grid, asks for words, and upper-cases
each one that it finds in any of the eight directions, until you type exit.";
const USAGE: &str = "word_search [OPTIONS] [PUZZLE]\n       word_search <COMMAND> [ARGS]...";
const EXAMPLES: &str = "\
Examples:
  word_search play                              a game, with no file needed
  word_search puzzle.txt                        look words up
  word_search solve photo.jpg                   find every listed word
  word_search generate cat dog owl -o pets.pdf  make a puzzle to print

Exit status: 0 done, 1 a clean \"no\", 2 bad usage or bad input.";

#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
pub struct PromptArgs {
    /// A puzzle or a saved game [default: ask]
    pub puzzle: Option<PathBuf>,
    /// The puzzle's word list
    #[arg(short, long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// Print only the results: no welcome, prompts, echo or grid
    #[arg(short, long)]
    pub quiet: bool,
    /// Never try a word in another spelling, such as without its accents
    #[arg(long)]
    pub exact: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

impl PromptArgs {
    pub fn puzzle_as_read(&self, path: &Path, common: Common) -> anyhow::Result<Reading> {
        self.reading
            .uncorrected(path, self.words.as_deref(), common)
    }
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_display_order = 100)]
pub struct Common {
    /// For files that are neither UTF-8 nor UTF-16, such as windows-1251
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding, help_heading = MISREAD)]
    pub encoding: Option<&'static Encoding>,
    /// The page of a PDF [default: the first that holds a grid]
    #[arg(long, global = true, value_name = "N", help_heading = MISREAD)]
    pub page: Option<usize>,
    /// Say on stderr what became of every part of each file that is read
    #[arg(long, global = true, help_heading = MISREAD)]
    pub explain: bool,
    /// When to use colour; auto means on a terminal, and heeds NO_COLOR and CLICOLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    #[arg(skip = terminal::Terminals::ask())]
    pub terminals: terminal::Terminals,
}

// Deferred, so that only the chosen subcommand's arguments are built.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Subcommand {
    /// Find the words yourself, with the mouse or the keys
    Play(play::PlayArgs),
    /// Find every word of a list, and the leftover letters
    Solve(solve::SolveArgs),
    /// Find the words in a puzzle that has no list
    Discover(discover::DiscoverArgs),
    /// Make a puzzle, a class set or a book
    Generate(Box<generate::GenerateArgs>),
    /// Write a puzzle unsolved: a photo as text, text as a worksheet
    Convert(convert::ConvertArgs),
    /// Play a crossword, with undo
    Crossword(crossword::CrosswordArgs),
    /// Find which lights to press to turn them all off
    LightsOut(companions::LightsOutArgs),
    /// Print each word backwards
    Reverse(companions::ReverseArgs),
    /// Show numbers in each signed and unsigned form
    Numbers(companions::NumbersArgs),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(word_search completions bash)")]
    Completions { shell: Shell },
}

impl Arguments {
    /// Ends the program with the usage if the command line is wrong.
    pub fn from_command_line() -> Self {
        // Only a command line that ends in help or an error pays for the fuller description.
        let arguments = Self::try_parse().unwrap_or_else(|error| {
            exit(&with_advice(
                described().try_get_matches().err().unwrap_or(error),
            ))
        });
        if arguments.subcommand.is_some() && arguments.prompt != PromptArgs::default() {
            let message = "a subcommand comes first, and its files and flags after it";
            exit(&Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        arguments
    }
}

/// The whole command line. Every subcommand accepts the common flags, but its help shows only those
/// that it heeds.
fn described() -> clap::Command {
    let mut program = Arguments::command();
    program.build();
    for subcommand in program.get_subcommands_mut() {
        let ignored: &[&str] = match subcommand.get_name() {
            "play" | "solve" | "discover" => &[],
            "convert" => &["color"],
            "generate" => &["color"],
            "crossword" => &["page", "explain"],
            _ => &["color", "page", "encoding", "explain"],
        };
        *subcommand = std::mem::take(subcommand).mut_args(|flag| {
            let is_hidden = flag.is_hide_set() || ignored.contains(&flag.get_id().as_str());
            flag.hide(is_hidden)
        });
        *subcommand = brief::with_short_help(std::mem::take(subcommand));
    }
    brief::with_short_help(program)
}

/// Prints help or a usage error. clap stops before it has read `--color`, so that is looked up
/// here.
fn exit(error: &clap::Error) -> ! {
    let typed: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into())
        .collect();
    let choice = typed.iter().enumerate().rev().find_map(|(index, word)| {
        match word.strip_prefix("--color")? {
            "" => typed.get(index + 1)?.parse().ok(),
            joined => joined.strip_prefix('=')?.parse().ok(),
        }
    });
    let terminals = terminal::Terminals::ask();
    let is_terminal = if error.use_stderr() {
        terminals.stderr
    } else {
        terminals.stdout
    };
    let has_colour = terminal::has_colour(choice.unwrap_or_default(), is_terminal);
    let shown = if has_colour {
        anstream::ColorChoice::Always
    } else {
        anstream::ColorChoice::Never
    };
    let text = error.render().ansi().to_string();
    // If even this fails, there is no one left to tell.
    let _ = match error.use_stderr() {
        true => anstream::AutoStream::new(std::io::stderr(), shown).write_all(text.as_bytes()),
        false => anstream::AutoStream::new(std::io::stdout(), shown).write_all(text.as_bytes()),
    };
    std::process::exit(error.exit_code())
}

/// clap leaves the usage out of its complaint about a bad value, and takes a misspelt subcommand
/// for the puzzle.
fn with_advice(mut error: clap::Error) -> clap::Error {
    // What the user typed is quoted: only its start, and with no control characters.
    for kind in [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(typed)) = error.get(kind) {
            let shown = text::clipped(&text::printable(typed), 60);
            if shown != *typed {
                error.remove(ContextKind::Suggested);
                error.insert(kind, ContextValue::String(shown));
            }
        }
    }
    let mut program = described();
    let name = std::env::args_os()
        .skip(1)
        .find(|name| program.find_subcommand(name).is_some());
    if let Some(subcommand) = name.and_then(|name| program.find_subcommand_mut(name))
        && matches!(
            error.kind(),
            ErrorKind::InvalidValue | ErrorKind::ValueValidation
        )
    {
        error.insert(
            ContextKind::Usage,
            ContextValue::StyledStr(subcommand.render_usage()),
        );
    }
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let is_near =
        |name: &&str| (1..=2).contains(&strsim::osa_distance(name, &first.to_string_lossy()));
    if let Some(meant) = program
        .get_subcommands()
        .map(clap::Command::get_name)
        .find(is_near)
        && error.kind() == ErrorKind::UnknownArgument
    {
        error.insert(
            ContextKind::SuggestedSubcommand,
            ContextValue::Strings(vec![meant.into()]),
        );
    }
    error
}

pub fn print_completions(shell: Shell) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut described(), "word_search", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let name = name
        .to_ascii_lowercase()
        .replace("latin-", "latin")
        .replace("cp-", "cp");
    match Encoding::for_label_no_replacement(name.as_bytes()) {
        Some(encoding) => Ok(encoding),
        None => Err("not a known encoding; try windows-1251, koi8-r, iso-8859-7, gbk or shift_jis"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent_and_every_subcommand_has_an_example() {
        Arguments::command().debug_assert();
        let mut program = Arguments::command();
        program.build();
        for subcommand in program
            .get_subcommands()
            .filter(|found| found.get_name() != "help")
        {
            let help = subcommand.get_after_help().unwrap().to_string();
            assert!(help.contains(&format!("word_search {}", subcommand.get_name())));
        }
    }
}
