//! Everything that touches files, the terminal, the environment or the clock, and a thin file for
//! each subcommand.

mod args;
pub mod companions;
mod console;
pub mod convert;
pub mod crossword;
mod dealer;
pub mod discover;
mod editor;
mod file_names;
mod files;
pub mod generate;
mod guard;
mod input;
mod list_args;
mod output;
pub mod play;
mod prompt;
mod rescue;
mod screen;
mod session;
pub mod solve;
mod staging;
mod stored;
mod terminal;
mod values;
mod watch;
mod worksheets;

pub use args::{Arguments, Common, PromptArgs, Subcommand, print_completions};
pub use prompt::Prompt;
pub use terminal::{is_closed_pipe, report};

/// How a run ended, if not in an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A word is not found, words do not fit, or there is no solution.
    CleanNo = 1,
    BadInput = 2,
}
