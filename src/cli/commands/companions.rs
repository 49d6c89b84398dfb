//! `word_search lights-out`, `reverse` and `numbers`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::{Common, Status, terminal};
use crate::companions::lights_out::{Board, Wrap};
use crate::companions::{numbers, reverse};
use crate::render::results::Look;
use crate::text::printable;

/// Up to 2 to this power, every solution is looked at.
const MOST_DOUBLINGS: usize = 20;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search lights-out 111101111
  word_search lights-out 1001/0110/1001 --wrap none --fewest")]
pub struct LightsOutArgs {
    /// The lights in reading order, 1 for on: a square number of them, or rows joined by /
    board: Board,
    /// Which edges are joined: left and right, none, or top and bottom too
    #[arg(long, default_value = "sides")]
    wrap: Wrap,
    /// Only the solutions with the fewest presses
    #[arg(long)]
    fewest: bool,
    /// Only how many solutions there are
    #[arg(long)]
    count: bool,
}

pub fn lights_out(args: &LightsOutArgs) -> Result<Status> {
    let mut out = terminal::stdout(Look::default());
    let Some(solutions) = args.board.solve(args.wrap) else {
        terminal::note("this board has no solution");
        out.write_all(if args.count { b"0\n" } else { b"" })?;
        out.flush()?;
        return Ok(Status::CleanNo);
    };
    let (count, is_too_many) = (solutions.count(), solutions.doublings() > MOST_DOUBLINGS);
    if args.count && args.fewest {
        ensure!(
            !is_too_many,
            "{count} solutions are too many to search for the fewest presses"
        );
        writeln!(out, "{}", solutions.fewest().count())?;
    } else if args.count {
        writeln!(out, "{count}")?;
    } else if is_too_many {
        let caveat = if args.fewest {
            ", which may not have the fewest presses"
        } else {
            ""
        };
        terminal::note(&format!(
            "there are {count} solutions; this is the first{caveat}"
        ));
        writeln!(out, "{}", solutions.first)?;
    } else if args.fewest {
        solutions
            .fewest()
            .try_for_each(|presses| writeln!(out, "{presses}"))?;
    } else {
        solutions
            .ascending()
            .try_for_each(|presses| writeln!(out, "{presses}"))?;
    }
    out.flush()?;
    Ok(Status::Done)
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  word_search reverse Hello my name is Bob")]
pub struct ReverseArgs {
    /// Words in any script
    #[arg(value_name = "WORD", required = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

pub fn reverse(args: &ReverseArgs, common: Common) -> Result<Status> {
    let line = args
        .words
        .iter()
        .map(|word| reverse::reversed(word))
        .collect::<Vec<_>>()
        .join(" ");
    writeln!(
        io::stdout(),
        "{}",
        if common.terminals.stdout {
            printable(&line)
        } else {
            line.as_str().into()
        }
    )?;
    Ok(Status::Done)
}

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search numbers 0xFF 0b1010 25 -25
  word_search numbers --bits 16 -32768")]
pub struct NumbersArgs {
    /// A decimal number, or a bit pattern that starts with 0b or 0x
    #[arg(value_name = "VALUE", required = true, allow_negative_numbers = true)]
    values: Vec<String>,
    /// The width of a pattern, from 2 to 64
    #[arg(short, long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(2..=64))]
    bits: u32,
}

pub fn numbers(args: &NumbersArgs) -> Result<Status> {
    io::stdout().write_all(numbers::table(&args.values, args.bits)?.as_bytes())?;
    Ok(Status::Done)
}
