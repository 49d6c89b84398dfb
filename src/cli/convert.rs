//! `word_search convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::output::OutputArgs;
use super::{Common, Status, input};
use crate::cli::output::Format;
use crate::progress::Progress;
use crate::puzzle::Direction;
use crate::render::Report;
use crate::render::page::{self, Sheet};
use crate::render::results::{self, Look};
use crate::render::{csv, json};
use crate::search::{self, Options};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search convert photo.jpg -o puzzle.txt     the reading, as text to correct
  word_search convert puzzle.txt -o sheet.pdf     a worksheet and its key")]
pub struct ConvertArgs {
    /// The puzzle: text, a picture, a PDF or a document; - is stdin
    puzzle: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &ConvertArgs, common: Common) -> Result<Status> {
    let output = &args.output;
    output.check(common)?;
    let puzzle = input::puzzle(&args.puzzle, common)?.puzzle;
    let options = Options { keep: 1, ..Options::default() };
    let solution = search::solve(&puzzle.grid, &puzzle.words, options, &Progress::default());
    let title = output.title.as_deref().or(puzzle.title.as_deref());
    let report = Report { title, grid: &puzzle.grid, words: &puzzle.words, solution: &solution };
    match output.format() {
        Format::Text => output.write(Look::default(), |out| results::write_puzzle(out, report)),
        Format::Csv => output.write(Look::default(), |out| csv::write_puzzle(out, report)),
        Format::Json => output.write(Look::default(), |out| json::write(out, report, None)),
        _ => output.write_pages(
            page::puzzle(
                report,
                None,
                Sheet { directions: &Direction::ALL, message: None },
                output.setup(),
            )
            .into_iter(),
        ),
    }?;
    Ok(Status::Done)
}
