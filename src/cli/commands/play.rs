//! `word_search play`: the game, on the full screen or line by line.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use chrono::NaiveDate;
use clap::Args;

use crate::cli::args::reading::ReadingArgs;
use crate::cli::commands::session::Session;
use crate::cli::commands::{generate, screen};
use crate::cli::files::input;
use crate::cli::files::stored::{Shelf, Store};
use crate::cli::{Common, Prompt, PromptArgs, Status, clock, terminal};
use crate::generate::{Dealer, Level};
use crate::render::outcome;
use crate::text::{self, Language, Theme};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search play                              the game that you left, or a new one
  word_search play --daily                      the puzzle of the day
  word_search play --theme space --level hard
  word_search play puzzle.txt --plain           line by line, for a screen reader")]
pub struct PlayArgs {
    /// A puzzle or a saved game [default: one from a built-in theme]
    #[arg(conflicts_with_all = ["theme", "size"])]
    puzzle: Option<PathBuf>,
    /// The puzzle's word list
    #[arg(short, long, value_name = "FILE", requires = "puzzle")]
    words: Option<PathBuf>,
    /// The theme of the words; --themes lists them [default: any]
    #[arg(short, long, value_name = "NAME")]
    theme: Option<String>,
    /// Print the themes, and end
    #[arg(long)]
    themes: bool,
    /// The puzzle of the day, or of a date such as 2027-03-01
    #[arg(long, value_name = "DATE", value_parser = date, conflicts_with_all = ["puzzle", "theme", "level", "size", "seed", "paths"])]
    daily: Option<Option<NaiveDate>>,
    /// Print your record, and end
    #[arg(long)]
    stats: bool,
    /// The language of the themes: en, es, fr or de [default: en]
    #[arg(
        long,
        value_name = "CODE",
        ignore_case = true,
        hide_possible_values = true
    )]
    language: Option<Language>,
    /// How many words, and which ways they run [default: medium]
    #[arg(short, long, ignore_case = true)]
    level: Option<Level>,
    /// N or ROWSxCOLS [default: by the level, to fit the window]
    #[arg(short, long, value_parser = generate::size)]
    size: Option<(usize, usize)>,
    /// The words cover every cell, as in Strands; with --paths snake or boggle
    #[arg(long, conflicts_with_all = ["puzzle", "daily"])]
    no_filler: bool,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, as on a pipe
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

/// `line_by_line` is the prompt's loop.
pub fn run(
    args: PlayArgs,
    common: Common,
    line_by_line: fn(Prompt) -> Result<Status>,
) -> Result<Status> {
    if args.themes {
        let themes = match args.language {
            Some(language) => Theme::of_language(language.code())?,
            None => Theme::all().collect(),
        };
        let lines = themes.into_iter().map(|theme| {
            format!(
                "{}\t{}\t{}\n",
                theme.language,
                theme.name(),
                theme.words().len()
            )
        });
        std::io::stdout().write_all(lines.collect::<String>().as_bytes())?;
        return Ok(Status::Done);
    }
    if args.stats {
        return print_record();
    }
    let (usual, language) = (
        Dealer::new(clock::fresh_seed()),
        args.language.unwrap_or_default(),
    );
    let dealer = Dealer {
        theme: args
            .theme
            .map(|name| generate::theme(&name, args.language))
            .transpose()?,
        language,
        level: args.level.unwrap_or(usual.level),
        rule: args.reading.paths.unwrap_or_default(),
        size: args.size,
        no_filler: args.no_filler,
        seed: args.seed.unwrap_or(usual.seed),
        day: args.daily.map(|day| day.unwrap_or_else(clock::today)),
    };
    generate::check_no_filler(dealer.no_filler, dealer.rule)?;
    let wishes = [
        dealer.theme.is_some(),
        args.language.is_some(),
        args.level.is_some(),
        args.reading.paths.is_some(),
        args.size.is_some(),
        args.seed.is_some(),
    ];
    let mut session = Session::new(dealer, false, true, common);
    session.is_by_hand = true;
    session.may_resume = !wishes.contains(&true);
    let has_keys = common.terminals.stdin || args.puzzle.as_deref().is_some_and(input::is_stdin);
    let source = PromptArgs {
        puzzle: args.puzzle,
        words: args.words,
        reading: args.reading,
        ..PromptArgs::default()
    };
    if has_keys && common.terminals.stdout {
        session.remember(Shelf::Games);
    }
    if args.plain || !has_keys || !common.terminals.stdout || terminal::is_dumb() {
        return line_by_line(Prompt::by_hand(source, session, common));
    }
    let game = match &source.puzzle {
        Some(path) => {
            session.start_with(source.puzzle_as_read(path, common)?, Some(path), &source)?
        }
        None => session.built_in(Some(terminal::window()))?,
    };
    screen::play(game, session, common)?;
    Ok(Status::Done)
}

fn date(text: &str) -> Result<NaiveDate, &'static str> {
    text.parse()
        .map_err(|_| "there is no such day; write year, month and day, as in 2027-03-01")
}

fn print_record() -> Result<Status> {
    let mut store = Store::remembering();
    let record = store.record()?;
    store
        .take_notes()
        .iter()
        .for_each(|note| terminal::note(note));
    let mut lines = format!(
        "{} solved\n",
        text::plural(record.solved as usize, "puzzle")
    );
    for name in Level::ALL.map(Level::name) {
        let best = record
            .best
            .get(name)
            .map(|&seconds| outcome::clock(Duration::from_secs(seconds.into())));
        lines += &format!("Best time, {name}: {}\n", best.unwrap_or("none yet".into()));
    }
    lines += &format!(
        "Daily streak: {}\n",
        text::plural(record.streak(clock::today()), "day")
    );
    std::io::stdout().write_all(lines.as_bytes())?;
    Ok(Status::Done)
}
