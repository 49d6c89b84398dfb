//! Everything that touches the command line, files, the terminal, the environment or the clock.

mod args;
mod clock;
pub mod commands;
mod files;
mod terminal;

pub use args::{Arguments, Common, PromptArgs, Subcommand, print_completions};
pub use commands::prompt::Prompt;
pub use terminal::{is_closed_pipe, report};

/// How a run ended, if not in an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A word is not found, words do not fit, or there is no solution.
    CleanNo = 1,
    BadInput = 2,
}
