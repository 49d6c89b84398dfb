//! `word_search play`: the game, on the full screen or line by line.

mod full_screen;
mod playfield;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::session::{Dealer, Session};
use super::{Common, Prompt, PromptArgs, Status, generate, input, terminal};
use crate::generate::{Level, Theme};
use crate::render::page::Language;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search play                              a puzzle from any theme
  word_search play --theme space --level hard
  word_search play puzzle.txt --plain           line by line, for a screen reader")]
pub struct PlayArgs {
    /// A puzzle or a saved game [default: one from a built-in theme]
    #[arg(conflicts_with_all = ["theme", "size"])]
    puzzle: Option<PathBuf>,
    /// The puzzle's word list
    #[arg(short, long, value_name = "FILE", requires = "puzzle")]
    words: Option<PathBuf>,
    /// [default: any]
    #[arg(short, long, value_name = "NAME")]
    theme: Option<String>,
    /// Print the themes, and end
    #[arg(long)]
    themes: bool,
    /// The language of the themes: en, es, fr or de
    #[arg(
        long,
        value_name = "CODE",
        default_value = "en",
        ignore_case = true,
        hide_possible_values = true
    )]
    language: Language,
    #[arg(short, long, default_value = "medium", ignore_case = true)]
    level: Level,
    /// N or ROWSxCOLS [default: by the level, to fit the window]
    #[arg(short, long, value_parser = generate::size)]
    size: Option<(usize, usize)>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, as on a pipe
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    reading: input::ReadingArgs,
}

/// `line_by_line` is the prompt's loop.
pub fn run(
    args: PlayArgs,
    common: Common,
    line_by_line: fn(Prompt) -> Result<Status>,
) -> Result<Status> {
    if args.themes {
        let lines = Theme::all().map(|theme| {
            format!("{}\t{}\t{}\n", theme.language, theme.name(), theme.words().len())
        });
        std::io::stdout().write_all(lines.collect::<String>().as_bytes())?;
        return Ok(Status::Done);
    }
    let language = args.language.code();
    let theme = args.theme.map(|name| Theme::named(&name, language)).transpose()?;
    let seed = args.seed.unwrap_or_else(generate::fresh_seed);
    let dealer = Dealer {
        theme,
        language,
        level: args.level,
        rule: args.reading.paths.unwrap_or_default(),
        size: args.size,
        seed,
    };
    let has_keys = common.terminals.stdin || args.puzzle.as_deref().is_some_and(input::is_stdin);
    let source = PromptArgs {
        puzzle: args.puzzle,
        words: args.words,
        reading: args.reading,
        ..PromptArgs::default()
    };
    if args.plain || !has_keys || !common.terminals.stdout || terminal::is_dumb() {
        return line_by_line(Prompt::by_hand(source, dealer, common));
    }
    let mut session = Session::new(dealer, false, false, common);
    let game = match &source.puzzle {
        Some(path) => session.start_with(input::puzzle(path, common)?, path, &source)?,
        None => session
            .dealer
            .deal(Some(terminal::window()))
            .and_then(|reading| session.start(reading, None))?,
    };
    full_screen::play(playfield::Playfield::new(game, session, common.look().colour))
}
