//! Play, solve and print word-search puzzles. [`play`] is the heart of it.
//!
//! # Glossary
//!
//! - **Letter**: what a reader sees as one character, in any script.
//! - **Grid**: a [`puzzle::WordSearch`]. Each **cell** holds a letter or is a **hole**.
//! - **Puzzle**: a grid with its title and its **listed** words.
//! - **Path**: a start and its steps, as the grid's **rule** allows. A straight one is a **place**.
//! - **Match**: a path that spells the word looked for.
//! - **Finding**: all that one search learned about one word.
//! - **Marks**: the cells that are found, and so printed in upper case.
//! - **Step**: what one undo takes back.
//! - **Sheet**: a file as the lines that a person sees, whatever its format.
//! - **Fate**: what a piece of a sheet is read as: a row, a word, a clue, a title, or left out.
//! - **Reading**: the puzzle that a file holds, with any saved game or photo.
//! - **Candidate**: lines of a sheet that may be its grid.
//! - **Handout**: what is printed round a puzzle: its instructions, message and fun fact.
//!
//! # Map
//!
//! Each module uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | [`cli`] | arguments, subcommands, files and stored work, the terminal |
//! | [`render`] | text, JSON and CSV; the printed page, DOCX, the web page and the marked photo |
//! | [`game`], [`generate`] | a puzzle being played; a puzzle being made |
//! | [`read`] | bytes to a puzzle |
//! | `picture` | pixels to letters at positions |
//! | [`search`] | four directions, word and reverse |
//! | [`puzzle`] | the grid, positions, directions, marks |
//! | [`companions`] | crossword, Lights Out, reverse, numbers; only `cli` uses them |
//! | [`text`] | letters, case and the alphabet |
//! | [`history`], [`saved`] | undo and redo; the envelope of a saved game |
//! | [`base`] | fallible allocation, threads, progress, seeded chance |

#![forbid(unsafe_code)]
// A build without a feature keeps that feature's errors and helpers, and the linker drops them.
#![cfg_attr(
    not(all(feature = "documents", feature = "pdf", feature = "pictures")),
    allow(unused)
)]

mod base;
mod cli;
mod companions;
mod game;
mod generate;
mod history;
#[cfg(feature = "pictures")]
mod picture;
mod puzzle;
mod read;
mod render;
mod saved;
mod search;
mod text;

use std::process::ExitCode;

use anyhow::Result;

use cli::{Arguments, Prompt, Status, Subcommand, commands};
use game::Command;

/// Prints the grid, reads a word, finds it and upper-cases it, until `exit`.
fn play(mut prompt: Prompt) -> Result<Status> {
    let Some(mut game) = prompt.open()? else {
        return prompt.close(false);
    };
    loop {
        prompt.print_grid(&game)?;
        match prompt.read_command(&game)? {
            Command::Exit => return prompt.close(true),
            // A word is `Action::Find`. Claims, hints and undo go the same way.
            Command::Play(action) => {
                let outcome = prompt
                    .common
                    .watched("searching", |bar| game.apply(action, bar));
                prompt.print_outcome(&game, outcome)?;
            }
            other => prompt.obey(other, &mut game)?,
        }
    }
}

fn run(
    Arguments {
        subcommand,
        prompt,
        common,
    }: Arguments,
) -> Result<Status> {
    match subcommand {
        None => play(Prompt::new(prompt, common)),
        Some(Subcommand::Play(args)) => commands::play::run(args, common, play),
        Some(Subcommand::Solve(args)) => commands::solve::run(&args, common),
        Some(Subcommand::Convert(args)) => commands::convert::run(&args, common),
        Some(Subcommand::Discover(args)) => commands::discover::run(&args, common),
        Some(Subcommand::Generate(args)) => commands::generate::run(&args, common),
        Some(Subcommand::Crossword(args)) => commands::crossword::run(&args, common),
        Some(Subcommand::LightsOut(args)) => commands::companions::lights_out(&args),
        Some(Subcommand::Reverse(args)) => commands::companions::reverse(&args, common),
        Some(Subcommand::Numbers(args)) => commands::companions::numbers(&args),
        Some(Subcommand::Completions { shell }) => cli::print_completions(shell),
    }
}

fn main() -> ExitCode {
    let status = run(Arguments::from_command_line()).unwrap_or_else(|error| {
        if cli::is_closed_pipe(&error) {
            return Status::Done;
        }
        cli::report(&error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
