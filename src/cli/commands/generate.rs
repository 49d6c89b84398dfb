//! `word_search generate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::cli::args::lists::ListArgs;
use crate::cli::clock::fresh_seed;
use crate::cli::files::input;
use crate::cli::files::output::OutputArgs;
use crate::cli::files::worksheets::WorksheetArgs;
use crate::cli::{Common, Status, terminal};
use crate::generate::{
    self, Failure, Generated, LARGEST_SIDE, Level, List, Mask, Obstacle, Order, Request, Shape,
    Slot, Unmade,
};
use crate::puzzle::{Direction, GridBuilder, Handout, Listing, Marks, Rule};
use crate::read::{self, By, Wishes};
use crate::render::Report;
use crate::render::json::Provenance;
use crate::render::page::{self, Worksheet};
use crate::search::Solution;
use crate::text::{self, CaseRules, Theme, WordList};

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
    /// Words from a built-in theme, or `all` in turn; `play --themes` lists them
    #[arg(short, long, value_name = "NAME", conflicts_with_all = ["typed", "words"])]
    theme: Option<String>,
    /// N or ROWSxCOLS, up to 500x500 [default: a comfortable square]
    #[arg(short, long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// easy is across and down, medium diagonal too, hard all eight directions; or several, as in easy,hard
    #[arg(
        short,
        long,
        default_value = "hard",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    level: Vec<Level>,
    /// Make N different puzzles: one PDF with the keys at the back, numbered pictures, or a JSON line each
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
    let (count, seed, (rows, cols)) = (
        order.count(),
        order.request.seed,
        order.given_size().unwrap_or((1, 1)),
    );
    ensure!(
        count <= MOST_PUZZLES && rows * cols * count <= MOST_CELLS,
        "that is over the limit of {MOST_PUZZLES} puzzles or {MOST_CELLS} cells in all; make fewer at a time"
    );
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
        if puzzle.is_message_legible && args.message.is_some() {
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

fn order(args: &GenerateArgs, common: Common) -> Result<Order> {
    let (language, count) = (
        args.output.language.unwrap_or_default().code(),
        args.puzzles.map(usize::from),
    );
    let (lists, copies) = match &args.theme {
        Some(name) if name == "all" => {
            let themes = Theme::of_language(language)?;
            (
                themes
                    .iter()
                    .cycle()
                    .take(count.unwrap_or(themes.len()))
                    .map(|&theme| theme.into())
                    .collect(),
                Some(1),
            )
        }
        Some(name) => (vec![Theme::named(name, language)?.into()], count),
        None => (lists(args, common)?, count),
    };
    let copies = copies.unwrap_or(if lists.len() == 1 {
        args.level.len()
    } else {
        1
    });
    if lists.len() * copies < args.level.len() {
        terminal::note("there are fewer puzzles than levels, so not every level is used");
    }
    let pick = args.pick.map(|pick| pick as usize);
    if let Some(List { words, .. }) = lists.iter().find(|list| Some(list.words.len()) < pick) {
        terminal::note(&format!(
            "a list has only {}, so --pick takes them all",
            text::plural(words.len(), "word")
        ));
    }
    let shape = args
        .shape
        .as_deref()
        .map_or(Ok(Shape::Rectangle), |name| shape(name, common))?;
    if shape
        .size()
        .is_some_and(|own| args.size.is_some_and(|size| size != own))
    {
        terminal::note("the shape's picture sets the size, so --size is not used");
    }
    let avoid = args
        .avoid
        .as_deref()
        .map(|path| input::any_words(path, common));
    ensure!(
        args.directions.is_empty() || !args.paths.turns(),
        "under --paths {} words turn, so they have no --directions; --level sets how much",
        args.paths
    );
    check_no_filler(args.no_filler, args.paths)?;
    ensure!(
        !(args.no_filler && args.fit),
        "--no-filler cannot go with --fit; --pick N takes words of the list that fill the grid"
    );
    let request = Request {
        no_filler: args.no_filler,
        rule: args.paths,
        size: args.size,
        shape,
        directions: args.directions.clone(),
        fit: args.fit,
        message: args
            .exact_message
            .as_ref()
            .or(args.message.as_ref())
            .cloned()
            .unwrap_or_default(),
        is_message_exact: args.exact_message.is_some(),
        avoid: avoid.transpose()?.unwrap_or_default(),
        no_accents: args.no_accents,
        language: args.output.language.unwrap_or_default(),
        seed: args.seed.unwrap_or_else(fresh_seed),
        ..Request::default()
    };
    Ok(Order {
        lists,
        copies,
        pick,
        levels: args.level.clone(),
        is_book: args.sheets.is_book(),
        request,
    })
}

/// The lists of the file, each with the words that were typed.
fn lists(args: &GenerateArgs, common: Common) -> Result<Vec<List>> {
    for argument in &args.typed {
        input::named_file(argument).map_or(Ok(()), |advice| Err(anyhow::anyhow!(advice)))?;
        ensure!(
            text::has_letter(argument),
            "the word {} has no letters",
            text::excerpt(argument)
        );
    }
    let typed = input::typed_words(&args.typed, None, common)?;
    let wants_clues = args.sheets.list == Some(Listing::Clues);
    let wishes = Wishes {
        by: args.by,
        wants_clues,
        ..args.list.wishes()
    };
    let book = args
        .words
        .as_deref()
        .map(|path| input::lists(path, None, wishes, common));
    let mut book = book.transpose()?.unwrap_or_default();
    if book.is_empty() {
        ensure!(
            !typed.is_empty(),
            "there are no words to hide; give some, --words FILE or --theme NAME"
        );
        book.push(Default::default());
    }
    let list = |read::List {
                    title,
                    words: listed,
                    note,
                }| {
        let mut words = typed.clone();
        words.append(&listed);
        List {
            title,
            words,
            note,
            is_theme: false,
        }
    };
    Ok(book.into_iter().map(list).collect())
}

pub fn check_no_filler(no_filler: bool, rule: Rule) -> Result<()> {
    ensure!(
        !no_filler || rule.turns(),
        "only words that bend can cover a grid; with --no-filler, add --paths snake or --paths boggle"
    );
    Ok(())
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let size = text
        .parse()
        .map(|side| (side, side))
        .ok()
        .or_else(|| read::rows_and_cols(text));
    size.filter(|&(rows, cols)| rows.min(cols) >= 1 && rows.max(cols) <= LARGEST_SIDE)
        .ok_or(format!(
            "a size is N or ROWSxCOLS, each from 1 to {LARGEST_SIDE}"
        ))
}

fn shape_help() -> String {
    let names: Vec<&str> = Shape::built_in().map(|(name, _)| name).collect();
    format!(
        "An image, a text file in which # is a cell, or one of: {}",
        names.join(", ")
    )
}

fn shape(name: &Path, common: Common) -> Result<Shape> {
    if let Some(shape) = Shape::named(&name.to_string_lossy()) {
        return Ok(shape);
    }
    ensure!(
        name.exists() || input::is_stdin(name),
        "there is no shape or file {}. {}",
        input::name(name),
        shape_help()
    );
    let (lines, is_image) = input::read(name, common, |reader, source| reader.drawing(source))?;
    let problem = || {
        format!(
            "{}: a shape is an image with a dark part, or a text picture of up to {LARGEST_SIDE}x{LARGEST_SIDE} with a # for each cell",
            input::name(name)
        )
    };
    let mask = Mask::from_picture(&lines).with_context(problem)?;
    Ok(if is_image {
        Shape::Image(mask)
    } else {
        Shape::Exact(mask)
    })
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
        Obstacle::NoRoom(words) if order.given_size().is_none() && is_short(words) => {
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
    let is_named = own.is_some() && order.copies == 1 || order.count() <= order.levels.len();
    let handout = Handout {
        directions: directions.into(),
        message: order.request.hidden_message(report.grid.alphabet.rules()),
        note: slot.list.note.clone(),
        ..Handout::default()
    };
    Worksheet {
        number: (order.is_book || !is_named).then_some(slot.index + 1),
        level: (order.levels.len() > 1).then_some(slot.level),
        ..Worksheet::new(
            Report { title, ..report },
            args.sheets.overrule(&args.output, handout),
        )
    }
}
