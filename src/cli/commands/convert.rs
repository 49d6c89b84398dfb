//! `word_search convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::args::reading::ReadingArgs;
use crate::cli::files::input;
use crate::cli::files::output::OutputArgs;
use crate::cli::files::worksheets::WorksheetArgs;
use crate::cli::{Common, Status, terminal};
use crate::render::Report;
use crate::render::page::Worksheet;
use crate::render::results::MATCHES_COLOURED;
use crate::search::{self, Keep, Options};
use crate::text::excerpt;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search convert photo.jpg -o puzzle.txt     the reading, as text to correct
  word_search convert puzzle.txt -o sheet.pdf     a worksheet and its key")]
pub struct ConvertArgs {
    /// The puzzle: text, a picture, a PDF or a document; - is stdin
    puzzle: PathBuf,
    /// The puzzle's word list
    #[arg(short, long, value_name = "FILE")]
    words: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    sheets: WorksheetArgs,
}

pub fn run(args: &ConvertArgs, common: Common) -> Result<Status> {
    let output = &args.output;
    output.check_flags(common)?;
    let setup = args.sheets.setup(1, output, common)?;
    let reading = args
        .reading
        .puzzle(&args.puzzle, args.words.as_deref(), common)?;
    let puzzle = args
        .reading
        .with_list(reading, args.words.as_deref(), common)?
        .puzzle;
    if puzzle.words.is_empty() && output.format().is_a_sheet() {
        terminal::note(
            "the puzzle has no word list, so the page has nothing to find; --words FILE gives one",
        );
    }
    let options = Options {
        keep: Keep::First(MATCHES_COLOURED),
        ..Options::default()
    };
    let words = puzzle.words.distinct(puzzle.grid.alphabet.rules());
    let words = if args.sheets.sort {
        words.select(words.alphabetical())
    } else {
        words
    };
    let solution = common.watched("searching", |progress| {
        search::solve(&puzzle.grid, &words, options, progress)
    });
    input::suggest_a_rule(search::likelier_rule(&puzzle.grid, &words, |index| {
        solution.findings[index].is_found()
    }));
    let title = output.title.as_deref().or(puzzle.title.as_deref());
    let report = Report {
        title,
        grid: &puzzle.grid,
        words: &words,
        solution: &solution,
    };
    let mut handout = args.sheets.overrule(output, puzzle.handout);
    if let Some(message) = handout.take_stale_message(&puzzle.grid, &solution.marks) {
        terminal::note(&format!(
            "left out the message {}, as the leftover letters no longer spell it",
            excerpt(&message.text)
        ));
    }
    args.sheets
        .write(&[Worksheet::new(report, handout)], &[], output, &setup)?;
    Ok(Status::Done)
}
