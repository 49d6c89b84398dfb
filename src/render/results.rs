//! Result lines, their remarks, and the whole text report of `solve` and `discover`.

use std::io::{self, Write};

use anstyle::Style;

use super::grid::{self, GridPrinter};
use super::{Report, csv, palette};
use crate::puzzle::{Marks, Place, Rule, WordSearch};
use crate::search::{Finding, Miss};
use crate::text::{self, printable};

pub const MATCHES_SHOWN: usize = 10;
/// Matches beyond this many of one word are upper-cased, but not in the word's colour.
pub const MATCHES_COLOURED: usize = 200;

/// What a terminal adds to plain text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub colour: bool,
    pub is_terminal: bool,
}

/// `snow found at 4,1 NE`, and any remark on an indented line below.
pub fn result(grid: &WordSearch, word: &str, finding: &Finding, style: Option<Style>) -> String {
    let mut line = palette::painted(&printable(word), style.filter(|_| finding.is_found()));
    match finding.matches.split_first() {
        None => line += " was not found",
        Some((first, others)) => {
            let mut also: Vec<String> = others
                .iter()
                .take(MATCHES_SHOWN - 1)
                .map(|place| place.to_string())
                .collect();
            if finding.count > MATCHES_SHOWN {
                also.push(format!("and {} more", finding.count - MATCHES_SHOWN));
            }
            line += &format!(" found at {first}");
            if !also.is_empty() {
                line += &format!(" (also {})", also.join("; "));
            }
        }
    }
    match remark(grid, word, finding) {
        Some(remark) => format!("{line}\n  {}", printable(&remark)),
        None => line,
    }
}

fn remark(grid: &WordSearch, word: &str, finding: &Finding) -> Option<String> {
    if let Some(spelling) = &finding.matched_as {
        return Some(format!("the grid spells it {spelling}"));
    }
    if let Some(miss) = &finding.miss {
        return Some(explanation(grid, miss));
    }
    let length = text::word_letters(word).count();
    (length > grid.rows.max(grid.cols) && !grid.alphabet.has_pairs && grid.rule == Rule::Straight)
        .then(|| {
            format!(
                "it has {length} letters, too many for a {}x{} grid",
                grid.rows, grid.cols
            )
        })
}

fn explanation(grid: &WordSearch, miss: &Miss) -> String {
    let letter = |at| grid.letter(at).unwrap_or(".");
    let there = |place: &Place| {
        format!(
            "{} at {place}",
            place.cells().map(letter).collect::<String>()
        )
    };
    match miss {
        Miss::GaveUp => {
            "it may be there all the same: the search stopped at its limit of work".into()
        }
        Miss::Accents(place) => format!("with other accents, the grid has {}", there(place)),
        Miss::Wrong(place, at, wanted) => {
            let doubt = if grid.is_doubtful(*at) {
                "; that cell may have been misread"
            } else {
                ""
            };
            format!(
                "nearly: {}, where {at} is {}, not {wanted}{doubt}",
                there(place),
                letter(*at)
            )
        }
        Miss::Longer(place, at) => {
            format!(
                "nearly: {}, with an extra {} at {at}",
                there(place),
                letter(*at)
            )
        }
        Miss::Shorter(place, lacking) => {
            format!("nearly: {}, which lacks one {lacking}", there(place))
        }
    }
}

pub fn write_leftover(out: &mut dyn Write, grid: &WordSearch, marks: &Marks) -> io::Result<()> {
    out.write_all(b"leftover: ")?;
    // Batches save a call through `dyn Write` for each letter.
    let mut batch = String::new();
    for letter in grid.leftover(marks) {
        batch.push_str(letter);
        if batch.len() > 1 << 16 {
            out.write_all(batch.as_bytes())?;
            batch.clear();
        }
    }
    writeln!(out, "{batch}")
}

pub fn write_grid(out: &mut dyn Write, report: Report, look: Look) -> io::Result<()> {
    let findings = report.solution.findings.iter().enumerate();
    let places = findings.flat_map(|(i, found)| {
        found
            .matches
            .iter()
            .map(move |path| (path, palette::word(i)))
    });
    let colours = look.colour.then(|| grid::colours(places));
    GridPrinter::whole(
        report.grid,
        &report.solution.marks,
        colours.as_ref(),
        look.is_terminal,
    )
    .following(
        report
            .solution
            .findings
            .iter()
            .flat_map(|finding| &finding.matches),
    )
    .write(out)
}

pub fn write_results(out: &mut dyn Write, report: Report, look: Look) -> io::Result<()> {
    for (index, (word, finding)) in report.findings().enumerate() {
        let style = look.colour.then(|| palette::word(index));
        writeln!(out, "{}", result(report.grid, word, finding, style))?;
    }
    Ok(())
}

/// The marked grid, a result line for each word, and the leftover letters.
pub fn write_solved(out: &mut dyn Write, report: Report, look: Look) -> io::Result<()> {
    write_grid(out, report, look)?;
    writeln!(out)?;
    write_results(out, report, look)?;
    write_leftover(out, report.grid, &report.solution.marks)
}

pub fn write_counts(out: &mut dyn Write, report: Report) -> io::Result<()> {
    report.findings().try_for_each(|(word, finding)| {
        out.write_all(printable(word).as_bytes())?;
        // Most of a dictionary is not found, and formatting is slow.
        match finding.count {
            0 => out.write_all(b"\t0\n"),
            count => writeln!(out, "\t{count}"),
        }
    })
}

/// Each word that was found with its points in Boggle, and their total.
pub fn write_points(out: &mut dyn Write, report: Report) -> io::Result<()> {
    let mut total = 0;
    for (word, _) in report.findings().filter(|(_, finding)| finding.is_found()) {
        let points = crate::search::points(word);
        total += points;
        writeln!(out, "{}\t{points}", printable(word))?;
    }
    writeln!(out, "total\t{total}")
}

/// A puzzle with no answers, in the plainest form that reads back.
pub fn write_puzzle(out: &mut dyn Write, report: Report) -> io::Result<()> {
    writeln!(out, "{} {}", report.grid.rows, report.grid.cols)?;
    GridPrinter::whole(report.grid, &Marks::new(report.grid), None, false).write(out)?;
    writeln!(out)?;
    for (index, word) in report.words.iter().map(printable).enumerate() {
        // With nothing in the grid to vouch for it, a phrase could be split, or a clue taken for
        // words.
        let is_unproven = !report.solution.findings[index].is_found()
            && (word.contains(' ') || report.words.clue(index).is_some());
        let word = if is_unproven || text::needs_quotes(&word) {
            csv::quoted(&word)
        } else {
            word.into()
        };
        match report.words.clue(index) {
            Some(clue) => writeln!(out, "{word}: {}", printable(clue))?,
            None => writeln!(out, "{word}")?,
        }
    }
    Ok(())
}
