//! `word_search discover`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::commands::solve::ResultArgs;
use crate::cli::{Common, Status, terminal};
use crate::generate::Theme;
use crate::puzzle::Rule;
use crate::search::{self, Options};
use crate::text::{self, WordList};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search discover grid.txt --likely
  word_search discover grid.txt --min-length 6
  word_search discover sopa.txt --dictionary spanish.txt")]
pub struct DiscoverArgs {
    /// The puzzle: text, a picture, a PDF or a document; - is stdin
    puzzle: PathBuf,
    /// The words to look for [default: English]
    #[arg(short, long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Leave out words with fewer letters
    #[arg(short, long, value_name = "N", default_value_t = 4)]
    min_length: usize,
    /// Also show matches that lie inside a longer one
    #[arg(short, long)]
    all: bool,
    /// Only the words that were probably hidden on purpose: a guess at the lost list
    #[arg(short, long, conflicts_with = "all")]
    likely: bool,
    #[command(flatten)]
    results: ResultArgs,
}

pub fn run(args: &DiscoverArgs, common: Common) -> Result<Status> {
    let reading = args
        .results
        .load(&args.puzzle, args.dictionary.as_deref(), common)?;
    let grid = &reading.puzzle.grid;
    // Short words make up compounds.
    let shortest = if args.likely {
        args.min_length.min(3)
    } else {
        args.min_length
    };
    ensure!(
        !args.likely || grid.rule == Rule::Straight,
        "--likely guesses straight words only"
    );
    // A user's dictionary is what `--likely` weighs each word against, so all of it counts.
    let (may_be_in, needs_all) = (
        search::may_be_in(grid),
        args.likely && args.dictionary.is_some(),
    );
    let is_long = |word: &str| match word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        true => word.len() >= shortest,
        false => text::word_letters(word).take(shortest).count() == shortest,
    };
    let is_wanted = |word: &str| (needs_all || may_be_in(word)) && is_long(word);
    let dictionary: WordList = match &args.dictionary {
        Some(path) => args
            .results
            .reading
            .list(path, grid, common)?
            .words
            .iter()
            .filter(|word| is_wanted(word))
            .collect(),
        None => text::english_words(is_wanted).collect(),
    };
    let dictionary = dictionary.distinct(grid.alphabet.rules());
    let options = Options {
        near_misses: false,
        ..args.results.options(common)
    };
    let (words, solution) = common.watched("searching", |progress| {
        if args.likely {
            let themed = args.dictionary.is_none().then(Theme::english_words);
            return Ok(search::likely(
                grid,
                &dictionary,
                themed.as_ref(),
                args.min_length,
                options,
                progress,
            ));
        }
        search::discover(grid, &dictionary, args.all, options, progress)
    })?;
    if words.is_empty() && args.dictionary.is_none() {
        terminal::note("found no English words; --dictionary FILE gives another language");
    }
    let is_straight = grid.rule == Rule::Straight;
    args.results.print(reading, &words, solution, common)?;
    if common.terminals.stdout && !args.likely && is_straight && !words.is_empty() {
        terminal::note("--likely keeps only the words that were probably hidden on purpose");
    }
    Ok(Status::Done)
}
