//! The subcommands. Each takes its arguments, calls the rooms below, and passes on what comes back.
//! The [`prompt`] and the full [`screen`] are two faces over one [`session`].

pub mod companions;
pub mod convert;
pub mod crossword;
pub mod discover;
pub mod generate;
pub mod play;
pub mod prompt;
pub mod results;
mod screen;
mod session;
pub mod solve;
