//! `word_search generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::output::{Format, OutputArgs};
use super::{Common, Status, input, terminal};
use crate::generate::{
    self, Failure, Generated, LARGEST_SIDE, Level, List, Mask, Obstacle, Order, Request, Shape,
    Theme, Unmade,
};
use crate::puzzle::Direction;
use crate::read;
use crate::render::json::Origin;
use crate::render::page::{self, Sheet};
use crate::render::results::{self, Look};
use crate::render::{Report, csv, json};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search generate cat dog \"guinea pig\" --level easy --title Pets -o pets.pdf
  word_search generate --words list.txt --shape heart --message \"Well done\"
  word_search generate --words lista.txt --language es --puzzles 30 -o clase.pdf")]
pub struct GenerateArgs {
    /// Words to hide
    #[arg(value_name = "WORD")]
    typed: Vec<String>,
    /// A file of words to hide
    #[arg(short, long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Words from a built-in theme, in the page's --language; `play --themes` lists them
    #[arg(short, long, value_name = "NAME", conflicts_with_all = ["typed", "words"])]
    theme: Option<String>,
    /// Take this many of the words, chosen by the seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pick: Option<u32>,
    /// The grid has no accents; the list keeps them
    #[arg(long)]
    no_accents: bool,
    /// N or ROWSxCOLS, up to 500x500 [default: a comfortable square]
    #[arg(short, long, value_parser = size)]
    size: Option<(usize, usize)>,
    #[arg(short, long, default_value = "hard", ignore_case = true)]
    level: Level,
    /// Instead of a level, directions such as E,SE,S
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', conflicts_with = "level")]
    directions: Vec<Direction>,
    /// The same arguments and seed give the same puzzle [default: chosen and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Place as many words as fit, and name the rest
    #[arg(long)]
    fit: bool,
    /// circle, diamond, heart, star, or a text file in which # is a cell
    #[arg(long)]
    shape: Option<PathBuf>,
    /// The leftover letters begin with this
    #[arg(short, long, value_name = "TEXT")]
    message: Option<String>,
    /// More words that must not appear
    #[arg(long, value_name = "FILE")]
    avoid: Option<PathBuf>,
    /// Make N different puzzles: one PDF with the keys at the back, or a JSON line each
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    puzzles: u16,
    #[command(flatten)]
    output: OutputArgs,
}

/// The puzzles of one run are all in memory until they are written.
const MOST_CELLS: usize = 250_000_000;

pub fn run(args: &GenerateArgs, common: Common) -> Result<Status> {
    let (format, count) = (args.output.format(), usize::from(args.puzzles));
    let is_single = matches!(format, Format::Svg | Format::Csv);
    ensure!(
        count == 1 || !is_single,
        "an SVG or CSV file holds one puzzle; --puzzles needs PDF, JSON or text"
    );
    args.output.check(common)?;
    let request = request(args, common)?;
    let (rows, cols) = request.shape.size().or(request.size).unwrap_or((1, 1));
    ensure!(
        rows * cols * count <= MOST_CELLS,
        "that is over {MOST_CELLS} cells in all; make fewer puzzles at a time"
    );
    let (seed, pick) = (request.seed, args.pick.map(|pick| pick as usize));
    let order =
        Order { lists: lists(args, common)?, copies: count, pick, level: args.level, request };
    let puzzles = match common.watched("generating", |progress| order.make(progress)) {
        Err(Unmade::Failed(name, failure)) => {
            terminal::report(&anyhow::anyhow!("{name}{failure}{}", advice(&failure)));
            return Ok(Status::CleanNo);
        }
        made => made?,
    };
    write(args, &puzzles, seed)?;
    for (number, puzzle) in (1..).zip(&puzzles).filter(|(_, puzzle)| !puzzle.left_out.is_empty()) {
        let which = if count > 1 { format!(" of puzzle {number}") } else { String::new() };
        terminal::note(&format!("left out{which}: {}", generate::name_some(&puzzle.left_out)));
    }
    if args.seed.is_none() {
        terminal::note(&format!("--seed {seed} makes this again"));
    }
    Ok(Status::Done)
}

fn lists(args: &GenerateArgs, common: Common) -> Result<Vec<List>> {
    if let Some(name) = &args.theme {
        return Ok(vec![Theme::named(name, args.output.language.code())?.into()]);
    }
    if let Some(file) =
        args.typed.iter().find(|word| word.contains(['.', '/']) && Path::new(word).is_file())
    {
        bail!("{file} is a file; to hide the words in it, write --words {file}");
    }
    let typed = args.typed.iter().flat_map(|word| word.split_terminator(',')).map(String::from);
    let words = input::words(&typed.collect::<Vec<_>>(), args.words.as_deref(), None, common)?;
    ensure!(
        !words.is_empty(),
        "there are no words to hide; give some, --words FILE or --theme NAME"
    );
    Ok(vec![List { words, ..List::default() }])
}

fn request(args: &GenerateArgs, common: Common) -> Result<Request> {
    let shape = args.shape.as_deref().map_or(Ok(Shape::Rectangle), |name| shape(name, common))?;
    if shape.size().is_some_and(|own| args.size.is_some_and(|size| size != own)) {
        terminal::note("the shape's picture sets the size, so --size is not used");
    }
    let avoid = args.avoid.as_deref().map(|path| input::any_words(path, None, common));
    Ok(Request {
        words: Default::default(),
        no_accents: args.no_accents,
        size: args.size,
        shape,
        directions: args.directions.clone(),
        fit: args.fit,
        message: args.message.clone().unwrap_or_default(),
        avoid: avoid.transpose()?.unwrap_or_default(),
        seed: args.seed.unwrap_or_else(fresh_seed),
    })
}

/// Short, so that it is easy to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let size = text.parse().map(|side| (side, side)).ok().or_else(|| read::rows_and_cols(text));
    size.filter(|&(rows, cols)| rows.min(cols) >= 1 && rows.max(cols) <= LARGEST_SIDE)
        .ok_or(format!("a size is N or ROWSxCOLS, each from 1 to {LARGEST_SIDE}"))
}

fn shape(name: &Path, common: Common) -> Result<Shape> {
    Ok(match name.to_string_lossy().to_lowercase().as_str() {
        "circle" => Shape::Circle,
        "diamond" => Shape::Diamond,
        "heart" => Shape::Heart,
        "star" => Shape::Star,
        _ => {
            let lines = input::lines(name, common)
                .context("--shape is circle, diamond, heart, star or a file")?;
            let limit = format!("{LARGEST_SIDE}x{LARGEST_SIDE}");
            let problem = || {
                format!(
                    "{}: a shape is a picture of up to {limit} with a # for each cell",
                    input::name(name)
                )
            };
            Shape::Picture(Mask::from_picture(&lines).with_context(problem)?)
        }
    })
}

fn advice(failure: &Failure) -> String {
    let size = match failure.better_size {
        Some((rows, cols)) if rows == cols => format!("--size {rows}"),
        Some((rows, cols)) => format!("--size {rows}x{cols}"),
        None => "a larger grid or fewer words".into(),
    };
    match failure.obstacle {
        Obstacle::NoRoom(_) => format!("; try {size}, or --fit to leave out what has no room"),
        Obstacle::NoRoomForMessage(_) => format!("; try {size}"),
        Obstacle::TooFewPuzzles(_) => "; try a larger --size".into(),
        _ => String::new(),
    }
}

fn write(args: &GenerateArgs, puzzles: &[Generated], seed: u64) -> Result<()> {
    let output = &args.output;
    let reports = puzzles.iter().map(|puzzle| Report {
        title: output.title.as_deref().or(puzzle.title.as_deref()),
        grid: &puzzle.grid,
        words: &puzzle.words,
        solution: &puzzle.solution,
    });
    let each = |write: &dyn Fn(&mut dyn Write, Report, usize) -> io::Result<()>| {
        output.write(Look::default(), |out| {
            reports.clone().zip(0..).try_for_each(|(report, index)| write(out, report, index))
        })
    };
    let numbered = reports.clone().zip((1..).map(|number| (puzzles.len() > 1).then_some(number)));
    let sheet = Sheet { directions: &puzzles[0].directions, message: args.message.as_deref() };
    let sheets = numbered
        .clone()
        .flat_map(|(report, number)| page::puzzle(report, number, sheet, output.setup()));
    match output.format() {
        Format::Text => each(&|out, report, index| {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            results::write_puzzle(out, report)
        }),
        Format::Csv => each(&|out, report, _| csv::write_puzzle(out, report)),
        Format::Json => each(&|out, report, index| {
            json::write(out, report, Some(Origin { seed, left_out: &puzzles[index].left_out }))
        }),
        Format::Svg | Format::Png => output.write_pages(sheets),
        Format::Pdf => {
            let keys = numbered.flat_map(|(report, number)| {
                page::key(report, number, sheet.message, output.setup())
            });
            output.write_pages(sheets.chain(keys))
        }
    }
}
