//! Writes puzzles unsolved, for `generate` and `convert`.

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{Format, OutputArgs, PAGE};
use super::terminal;
use crate::generate;
use crate::puzzle::Rule;
use crate::render::json::Origin;
use crate::render::page::{Listing, Setup, Worksheet};
use crate::render::results::{self, Look};
use crate::render::{Report, csv, json};
use crate::text::{self, WordList};

#[derive(Args, Debug)]
#[command(next_help_heading = PAGE)]
pub struct WorksheetArgs {
    /// What stands under the grid [default: the clues if there are any, or else the words]
    #[arg(long, ignore_case = true)]
    pub list: Option<Listing>,
    /// Instead of the sentence that says which way the words run
    #[arg(long, value_name = "TEXT")]
    instructions: Option<String>,
    /// A grid of at least 20 pt, and nothing under 16 pt
    #[arg(long)]
    large_print: bool,
    /// Puzzles to a page
    #[arg(long, value_name = "N", default_value = "1", value_parser = one_of(&["1", "2", "4"]))]
    per_page: usize,
    /// Keys to a page; 0 leaves them out [default: 1, or 4 in a book]
    #[arg(long, value_name = "N", value_parser = one_of(&["0", "1", "2", "4", "6"]))]
    keys: Option<usize>,
    /// For a printer: numbered pages, room for the binding, keys in grey
    #[arg(long)]
    book: bool,
}

fn one_of(counts: &'static [&'static str]) -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(counts).try_map(|count| count.parse::<usize>())
}

impl WorksheetArgs {
    /// Fails before any work is done if the format cannot hold that many puzzles.
    pub fn check(&self, count: usize, output: &OutputArgs) -> Result<()> {
        let is_single = matches!(output.format(), Format::Svg | Format::Png | Format::Csv);
        ensure!(
            count == 1 || !is_single,
            "an SVG, PNG or CSV file holds one puzzle; several need PDF, JSON or text"
        );
        Ok(())
    }

    /// `origins` has one for each sheet if they were generated.
    pub fn write(
        &self,
        sheets: &[Worksheet],
        origins: &[Origin],
        output: &OutputArgs,
        setup: Setup,
    ) -> Result<()> {
        let format = output.format();
        sheets.iter().for_each(|sheet| note_missing_words(sheet.report));
        if output.is_page() {
            let has_clues = sheets.iter().any(|sheet| sheet.report.words.has_clues());
            ensure!(
                has_clues || self.list != Some(Listing::Clues),
                "the list has no clues; write each line as `word: clue`"
            );
            let is_pdf = format == Format::Pdf;
            let setup = Setup {
                listing: self.list,
                instructions: self.instructions.clone(),
                is_large_print: self.large_print,
                is_book: self.book && is_pdf,
                per_page: if is_pdf { self.per_page } else { 1 },
                keys: if is_pdf { self.keys.unwrap_or(if self.book { 4 } else { 1 }) } else { 0 },
                ..setup
            };
            return output.write_pages(sheets, &setup);
        }
        note_what_is_not_held(sheets, format);
        output.write(Look::default(), |out| {
            sheets.iter().enumerate().try_for_each(
                |(index, &Worksheet { report, .. })| match format {
                    Format::Csv => csv::write_puzzle(out, report),
                    Format::Json => json::write(out, report, origins.get(index).copied()),
                    _ => out
                        .write_all(if index > 0 { b"\n" } else { b"" })
                        .and_then(|()| results::write_puzzle(out, report)),
                },
            )
        })
    }
}

/// A sheet with a word that cannot be found would be found out only by whoever is given it.
fn note_missing_words(report: Report) {
    let missing: WordList = report
        .findings()
        .filter(|(_, finding)| !finding.is_found())
        .map(|(word, _)| word)
        .collect();
    if !missing.is_empty() {
        terminal::note(&format!("listed, but not in the grid: {}", generate::name_some(&missing)));
    }
}

fn note_what_is_not_held(sheets: &[Worksheet], format: Format) {
    let (name, holds_clues) = match format {
        Format::Text => ("text", true),
        Format::Csv => ("CSV", false),
        Format::Json | Format::Svg | Format::Pdf | Format::Png => return,
    };
    let title = sheets.iter().find_map(|sheet| sheet.report.title);
    let title = title.map(|title| format!("the title {}", text::excerpt(title)));
    let has_clues = !holds_clues && sheets.iter().any(|sheet| sheet.report.words.has_clues());
    let rule =
        sheets.iter().map(|sheet| sheet.report.grid.rule).find(|&rule| rule != Rule::Straight);
    let rule = rule.map(|rule| format!("the rule (--paths {rule})"));
    let lost: Vec<String> =
        [title, has_clues.then(|| "the clues".into()), rule].into_iter().flatten().collect();
    if !lost.is_empty() {
        terminal::note(&format!("{name} cannot hold {}; JSON can", lost.join(" or ")));
    }
}
