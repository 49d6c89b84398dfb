//! `word_search discover`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::commands::results::{ResultArgs, note_unsettled};
use crate::cli::{Common, Status, terminal};
use crate::puzzle::{Rule, WordSearch};
use crate::render::format::Format;
use crate::render::{Report, results};
use crate::search::{self, Dictionary, Options, Solution};
use crate::text::WordList;

pub const COVER_WAS_CUT: &str = "the search stopped at its limit of work, so other words may cover \
    the grid better";

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search discover grid.txt --likely
  word_search discover grid.txt --min-length 6
  word_search discover strands.png --paths boggle --likely
  word_search discover pers/latg/sine/ters --paths boggle --score
  word_search discover sopa.txt --dictionary spanish.txt")]
pub struct DiscoverArgs {
    /// The puzzle: text, a picture, a PDF, a document, or rows joined by /; - is stdin
    puzzle: PathBuf,
    /// The words to look for [default: English]
    #[arg(short, long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Leave out words with fewer letters [default: 4, or 3 with --score]
    #[arg(short, long, value_name = "N")]
    min_length: Option<usize>,
    /// Also show matches that lie inside a longer one
    #[arg(short, long)]
    all: bool,
    /// Only the words that were probably hidden on purpose: a guess at the lost list. Where words
    /// bend, those that cover the grid, as in Strands
    #[arg(short, long, conflicts_with = "all")]
    likely: bool,
    /// Only the English words that people know
    #[arg(long)]
    common: bool,
    /// Print each word's points by Boggle's table, and their total
    #[arg(long, conflicts_with = "count")]
    score: bool,
    #[command(flatten)]
    results: ResultArgs,
}

pub fn run(args: &DiscoverArgs, common: Common) -> Result<Status> {
    ensure!(
        !args.score || args.results.output.format() == Format::Text,
        "--score is text only; it cannot go with another format"
    );
    args.results.check(common)?;
    let reading = args
        .results
        .reading
        .puzzle(&args.puzzle, args.dictionary.as_deref(), common)?;
    let grid = &reading.puzzle.grid;
    ensure!(
        !args.likely || grid.rule != Rule::Wrap,
        "--likely cannot guess words that wrap; leave it out, or add --common"
    );
    let own = args
        .dictionary
        .as_deref()
        .map(|path| args.results.reading.list(path, grid, common));
    let own = own.transpose()?.map(|list| list.words);
    let (words, mut solution) = search(args, grid, own.as_ref(), common)?;

    if words.is_empty() && own.is_none() {
        terminal::note("found no English words; --dictionary FILE gives another language");
    }
    if std::mem::take(&mut solution.is_choice_cut) {
        terminal::note(COVER_WAS_CUT);
    }
    if args.score {
        let output = &args.results.output;
        let report = Report {
            title: None,
            grid,
            words: &words,
            solution: &solution,
        };
        note_unsettled(report);
        output.write(output.look(common), |out| {
            results::write_points(out, report)
        })?;
        return Ok(Status::Done);
    }
    let could_guess = !args.likely && grid.rule != Rule::Wrap && !words.is_empty();
    args.results.print(reading, &words, solution, common)?;
    if common.terminals.stdout && could_guess {
        terminal::note("--likely keeps only the words that were probably hidden on purpose");
    }
    Ok(Status::Done)
}

fn search(
    args: &DiscoverArgs,
    grid: &WordSearch,
    own: Option<&WordList>,
    common: Common,
) -> Result<(WordList, Solution)> {
    let usual = if args.score {
        search::SHORTEST_SCORED
    } else {
        search::SHORTEST_ANSWER
    };
    let shortest = args.min_length.unwrap_or(usual);
    let options = Options {
        near_misses: false,
        ..args.results.options(common)
    };
    Ok(common.watched("searching", |progress| {
        if args.likely {
            let mut dictionary = Dictionary::weighed(grid, own, shortest);
            if args.common {
                dictionary.words = search::only_common(&dictionary.words);
            }
            return Ok(search::likely(grid, &dictionary, options, progress));
        }
        let mut words = search::every_word(grid, own, shortest);
        if args.common {
            words = search::only_common(&words);
        }
        search::discover(grid, &words, args.all, options, progress)
    })?)
}
