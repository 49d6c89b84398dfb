//! `word_search generate`.

mod order;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

pub use order::{check_no_filler, size, theme};

use crate::cli::args::lists::ListArgs;
use crate::cli::files::output::OutputArgs;
use crate::cli::files::worksheets::WorksheetArgs;
use crate::cli::{Common, Status, terminal};
use crate::generate::{self, Failure, Generated, Level, Obstacle, Order, Slot, Unmade};
use crate::puzzle::{Direction, GridBuilder, Handout, Marks, Rule};
use crate::read::By;
use crate::render::Report;
use crate::render::format::Several;
use crate::render::json::Provenance;
use crate::render::page::{self, PageError, Worksheet};
use crate::search::Solution;
use crate::text::{self, CaseRules, WordList};
use order::{order, shape_help};

const MORE: &str = "To shape the puzzle";
/// The puzzles of one run are all in memory until they are written.
const MOST_CELLS: usize = 250_000_000;
const MOST_PUZZLES: usize = 10_000;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search generate cat dog \"guinea pig\" --level easy --title Pets -o pets.pdf
  word_search generate --theme winter --shape snowman --message \"Well done\" -o winter.pdf
  word_search generate --words vocabulary.xlsx --puzzles 30 -o class.pdf
  word_search generate --words lists.xlsx --by row --book --paper 6x9 --title Outdoors -o book.pdf")]
pub struct GenerateArgs {
    /// Words to hide
    #[arg(value_name = "WORD")]
    typed: Vec<String>,
    /// A file of words to hide, or of `word: clue`; a line `[Title]` starts another puzzle
    #[arg(short, long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// The file is a table with a puzzle in each row or column, its title first
    #[arg(long, requires = "words", ignore_case = true)]
    by: Option<By>,
    /// Words from built-in themes in turn, such as ocean,space or all; `play --themes` lists them
    #[arg(short, long, value_name = "NAME", value_delimiter = ',', conflicts_with_all = ["typed", "words"])]
    theme: Vec<String>,
    /// N or ROWSxCOLS, up to 500x500 [default: a comfortable square]
    #[arg(short, long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// easy is across and down, medium diagonal too, hard all eight directions; or several, as in
    /// easy,hard
    #[arg(
        short,
        long,
        default_value = "hard",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    level: Vec<Level>,
    /// Make N different puzzles: one PDF with the keys at the back, numbered pictures, or a JSON
    /// line each
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_PUZZLES as i64))]
    puzzles: Option<u16>,
    /// Instead of a level, directions such as E,SE,S
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', conflicts_with = "level", help_heading = MORE)]
    directions: Vec<Direction>,
    /// How a word may run; where words turn, the level sets how much
    #[arg(long, value_name = "RULE", default_value = "straight", ignore_case = true, help_heading = MORE)]
    paths: Rule,
    /// The same arguments and seed give the same puzzle [default: chosen and reported]
    #[arg(long, value_name = "N", help_heading = MORE)]
    seed: Option<u64>,
    /// Take this many of the words, chosen by the seed; none comes again until all have
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = MORE)]
    pick: Option<u32>,
    /// Place as many words as fit, and name the rest
    #[arg(long, help_heading = MORE)]
    fit: bool,
    #[arg(long, value_name = "NAME|FILE", help = shape_help(), help_heading = MORE)]
    shape: Option<PathBuf>,
    /// The leftover letters begin with this
    #[arg(short, long, value_name = "TEXT", help_heading = MORE)]
    message: Option<String>,
    /// The leftover letters are exactly this
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["message", "fit"], help_heading = MORE)]
    exact_message: Option<String>,
    /// No two words share a cell
    #[arg(long, help_heading = MORE)]
    no_overlap: bool,
    /// The words cover every cell and share none, as in Strands; with --paths snake or boggle
    #[arg(long, conflicts_with_all = ["message", "exact_message"], help_heading = MORE)]
    no_filler: bool,
    /// The grid has no accents, but keeps letters such as ñ; the list keeps both
    #[arg(long, help_heading = MORE)]
    no_accents: bool,
    /// More words that must not appear
    #[arg(long, value_name = "FILE", help_heading = MORE)]
    avoid: Option<PathBuf>,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    sheets: WorksheetArgs,
}

pub fn run(args: &GenerateArgs, common: Common) -> Result<Status> {
    args.output.check_flags(common)?;
    let order = order(args, common)?;
    let (count, seed) = (order.count(), order.request.seed);
    check_limits(&order, &args.output)?;
    let setup = args.sheets.setup(count, &args.output, common)?;
    // Whatever the format, the page sets the size, so that a seed gives the same puzzle in each.
    let blank = GridBuilder::new(CaseRules::Standard)
        .grid([["a"].into_iter()].into_iter())?
        .with_rule(args.paths);
    let unsolved = Solution::new(Vec::new(), Marks::new(&blank));
    let room = |slot: Slot, words: &WordList| {
        let report = Report {
            title: None,
            grid: &blank,
            words,
            solution: &unsolved,
        };
        let directions = if args.directions.is_empty() {
            &slot.level.directions(false)
        } else {
            &args.directions
        };
        page::large_print_side(&sheet(args, &order, slot, report, directions), &setup)
    };
    let made = common.watched("generating", |progress| {
        order.make(setup.is_large_print.then_some(&room), progress)
    });
    let mut puzzles = match made {
        Err(Unmade::Failed(name, failure)) => {
            terminal::report(&anyhow::anyhow!(
                "{name}{failure}{}",
                advice(&failure, &order)
            ));
            return Ok(Status::CleanNo);
        }
        made => made?,
    };
    for Generated {
        words, solution, ..
    } in puzzles.iter_mut().filter(|_| args.sheets.sort)
    {
        let sorted = words.alphabetical();
        solution.findings = sorted
            .iter()
            .map(|&index| solution.findings[index].clone())
            .collect();
        *words = words.select(sorted);
    }
    let sheets = order.slots().zip(&puzzles).map(
        |(
            slot,
            Generated {
                grid,
                words,
                solution,
                directions,
                ..
            },
        )| {
            sheet(
                args,
                &order,
                slot,
                Report {
                    title: None,
                    grid,
                    words,
                    solution,
                },
                directions,
            )
        },
    );
    let provenances: Vec<Provenance> = puzzles
        .iter()
        .map(|puzzle| Provenance {
            seed,
            left_out: &puzzle.left_out,
        })
        .collect();
    args.sheets.write(
        &sheets.collect::<Vec<_>>(),
        &provenances,
        &args.output,
        &setup,
    )?;
    for (number, puzzle) in (1..).zip(&puzzles) {
        let which = if count > 1 {
            format!(" of puzzle {number}")
        } else {
            String::new()
        };
        if !puzzle.left_out.is_empty() {
            terminal::note(&format!(
                "left out{which}: {}",
                generate::name_some(&puzzle.left_out)
            ));
        }
        if puzzle.is_message_legible && args.exact_message.is_none() {
            terminal::note(&format!(
                "part of the message{which} can be read unsolved; more words would break it up"
            ));
        }
    }
    if args.seed.is_none() {
        terminal::note(&format!("--seed {seed} makes this again"));
    }
    Ok(Status::Done)
}

/// Refuses too large an order before any work is done.
fn check_limits(order: &Order, output: &OutputArgs) -> Result<()> {
    let (format, cells) = (output.format(), order.likely_cells());
    ensure!(
        order.count() <= MOST_PUZZLES && cells <= MOST_CELLS,
        "that is over the limit of {MOST_PUZZLES} puzzles or {MOST_CELLS} cells in all; make fewer at a time"
    );
    let is_one_document = format.is_a_sheet() && format.traits().several == Several::InOneFile;
    ensure!(
        !is_one_document || cells <= page::MOST_CELLS,
        PageError::TooManyCells
    );
    Ok(())
}

fn advice(failure: &Failure, order: &Order) -> String {
    let size = match failure.better_size {
        Some((rows, cols)) if rows == cols => format!("--size {rows}"),
        Some((rows, cols)) => format!("--size {rows}x{cols}"),
        None => "a larger grid or fewer words".into(),
    };
    // A size that was left open has grown already, so the words themselves are in the way.
    let is_short = |words: &WordList| {
        words
            .iter()
            .all(|word| text::word_letters(word).count() <= 3)
    };
    match &failure.obstacle {
        Obstacle::NoRoom(words)
            if order
                .lists
                .iter()
                .all(|list| order.given_size(list).is_none())
                && is_short(words) =>
        {
            "; words so short spell each other by chance, so list fewer of them".into()
        }
        Obstacle::NoRoom(_) => format!("; try {size}, or --fit to leave out what has no room"),
        Obstacle::NoRoomForMessage(_) => format!("; try {size}"),
        Obstacle::TooFewLetters(_) | Obstacle::TooManyLetters(_) => {
            ", or give another --size".into()
        }
        Obstacle::TooFewPuzzles(_) => "; try a larger --size".into(),
        _ => String::new(),
    }
}

/// A puzzle's sheet, with whatever tells it from the others.
fn sheet<'a>(
    args: &'a GenerateArgs,
    order: &Order,
    slot: Slot<'a>,
    report: Report<'a>,
    directions: &[Direction],
) -> Worksheet<'a> {
    let (own, given) = (slot.list.title.as_deref(), args.output.title.as_deref());
    let title = if order.lists.len() == 1 {
        given.or(own)
    } else {
        own.or(given)
    };
    let has_its_own_name = || {
        let namesakes = order
            .lists
            .iter()
            .filter(|list| list.title.as_deref() == own);
        own.is_some() && order.copies == 1 && namesakes.count() == 1
    };
    let needs_a_number = || order.count() > order.levels.len() && !has_its_own_name();
    let handout = Handout {
        directions: directions.into(),
        message: order
            .request_for(slot, &WordList::default())
            .hidden_message(report.grid.alphabet.rules()),
        note: slot.list.note.clone(),
        ..Handout::default()
    };
    let mut handout = args.sheets.overrule(&args.output, handout);
    handout.instructions = slot.list.own.instructions.clone().or(handout.instructions);
    let number = (order.is_book || needs_a_number()).then_some(slot.index + 1);
    let level = order.has_several_levels().then_some(slot.level);
    Worksheet::new(Report { title, ..report }, handout).marked(number, level)
}
