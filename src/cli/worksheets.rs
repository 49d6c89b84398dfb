//! Writes puzzles unsolved, for `generate` and `convert`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{Format, OutputArgs, PAGE, harmless};
use super::staging::Staging;
use super::{Common, input, terminal};
use crate::generate;
use crate::puzzle::{Handout, Listing, Rule};
use crate::render::json::Origin;
use crate::render::page::{self, Front, Setup, Worksheet};
use crate::render::results::{self, Look};
use crate::render::{Report, csv, json};
use crate::text::{self, Language, WordList};

const BOOK: &str = "A book";

#[derive(Args, Debug)]
#[command(next_help_heading = PAGE)]
pub struct WorksheetArgs {
    /// What stands under the grid [default: the clues if there are any, or else the words]
    #[arg(long, ignore_case = true)]
    pub list: Option<Listing>,
    /// Instead of the sentence that says which way the words run
    #[arg(long, value_name = "TEXT")]
    instructions: Option<String>,
    /// Put the list in alphabetical order
    #[arg(long)]
    pub sort: bool,
    /// A grid of at least 20 pt, and nothing on its page under 16 pt
    #[arg(long)]
    large_print: bool,
    /// Puzzles to a page [default: 1]
    #[arg(long, value_name = "N", value_parser = one_of(&["1", "2", "4"]))]
    per_page: Option<usize>,
    /// Keys to a page; 0 leaves them out [default: 1, or 4 in a book]
    #[arg(long, value_name = "N", value_parser = one_of(&["0", "1", "2", "4", "6"]))]
    keys: Option<usize>,
    /// For a printer: numbered pages, room for the binding, keys in grey
    #[arg(long, help_heading = BOOK)]
    book: bool,
    /// On the title page
    #[arg(long, value_name = "TEXT", value_parser = harmless, help_heading = BOOK)]
    subtitle: Option<String>,
    /// On the title page
    #[arg(long, value_name = "TEXT", value_parser = harmless, help_heading = BOOK)]
    author: Option<String>,
    /// Text or Markdown: the back of the title page, then a page for each # heading
    #[arg(long, value_name = "FILE", help_heading = BOOK)]
    front: Option<PathBuf>,
}

fn one_of(counts: &'static [&'static str]) -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(counts).try_map(|count| count.parse::<usize>())
}

impl WorksheetArgs {
    pub fn is_book(&self) -> bool {
        self.book || self.subtitle.is_some() || self.author.is_some() || self.front.is_some()
    }

    /// A puzzle's own handout, but for what the flags say.
    pub fn overrule(&self, output: &OutputArgs, own: Handout) -> Handout {
        Handout {
            language: output.language.unwrap_or(own.language),
            listing: self.list.or(own.listing),
            instructions: self.instructions.clone().or(own.instructions),
            ..own
        }
    }

    /// The page as a PDF would have it. Fails before any work is done if the output cannot be written.
    pub fn setup(&self, count: usize, output: &OutputArgs, common: Common) -> Result<Setup> {
        let (pdf, format) = (&[Format::Pdf][..], output.format());
        let files = self.files(count, output)?;
        files.iter().try_for_each(|(file, ..)| file.check_file())?;
        let has_key_files = count > 1 && self.keys <= Some(1);
        output.note_unused(&[
            ("--large-print", self.large_print, Format::PAGES),
            ("--per-page", self.per_page.is_some(), pdf),
            ("--keys", self.keys.is_some(), if has_key_files { Format::PAGES } else { pdf }),
            ("--book", self.book, pdf),
            ("--subtitle", self.subtitle.is_some(), pdf),
            ("--author", self.author.is_some(), pdf),
            ("--front", self.front.is_some(), pdf),
        ]);
        let text = self.front.as_deref().filter(|_| format == Format::Pdf).map(|path| {
            let lines = input::read(path, common, |reader, source| reader.lines(source))?;
            let (paragraphs, pictures) = page::paragraphs(&lines.join("\n"));
            for picture in pictures {
                terminal::note(&format!(
                    "{}: left out the picture {}",
                    input::name(path),
                    text::excerpt(&picture)
                ));
            }
            anyhow::Ok(paragraphs)
        });
        Ok(Setup {
            is_large_print: self.large_print,
            is_book: self.is_book(),
            is_picture: false,
            per_page: self.per_page.unwrap_or(1),
            keys: self.keys.unwrap_or(if self.is_book() { 4 } else { 1 }),
            front: Front {
                title: output.title.clone(),
                subtitle: self.subtitle.clone(),
                author: self.author.clone(),
                text: text.transpose()?,
                ..Front::default()
            },
            ..output.setup()
        })
    }

    /// Each file to write, its puzzles, and whether it is their key.
    fn files(
        &self,
        count: usize,
        output: &OutputArgs,
    ) -> Result<Vec<(OutputArgs, Range<usize>, bool)>> {
        let format = output.format();
        let is_numbered = match format {
            Format::Text | Format::Json | Format::Pdf => false,
            Format::Svg | Format::Png | Format::Csv | Format::Html => count > 1,
        };
        if !is_numbered {
            return Ok(vec![(output.clone(), 0..count, false)]);
        }
        let has_keys = Format::PAGES.contains(&format) && self.keys != Some(0);
        let files = (0..count)
            .flat_map(|index| [(index, false), (index, true)])
            .filter(|file| !file.1 || has_keys);
        let files = files.map(|(index, is_key)| {
            let file =
                output.numbered(&format!("{}{}", index + 1, if is_key { "-key" } else { "" }))?;
            Some((file, index..index + 1, is_key))
        });
        files.collect::<Option<_>>().with_context(|| {
            format!(
                "in {} each puzzle is a file of its own; add -o FILE, and they are numbered",
                format.name()
            )
        })
    }

    /// `origins` has one for each sheet if they were generated.
    pub fn write(
        &self,
        sheets: &[Worksheet],
        origins: &[Origin],
        output: &OutputArgs,
        setup: &Setup,
    ) -> Result<()> {
        let format = output.format();
        sheets.iter().for_each(|sheet| note_missing_words(sheet.report));
        note_what_is_not_held(sheets, format);
        let has_clues = sheets.iter().any(|sheet| sheet.report.words.has_clues());
        ensure!(
            has_clues || self.list != Some(Listing::Clues) || !output.is_page(),
            "the list has no clues; write each line as `word: clue`"
        );
        let files = self.files(sheets.len(), output)?;
        let mut staging = Staging::default();
        for (file, own, is_key) in &files {
            let mut each = |write: &dyn Fn(&mut dyn Write, usize) -> io::Result<()>| {
                file.stage(&mut staging, Look::default(), |out| {
                    own.clone().try_for_each(|index| write(out, index))
                })
            };
            match format {
                Format::Pdf => file.stage_pages(&mut staging, sheets, setup.clone()),
                Format::Svg | Format::Png => {
                    let (per_page, keys) = (usize::from(!is_key), usize::from(*is_key));
                    let setup = Setup {
                        is_book: false,
                        is_picture: format == Format::Png,
                        per_page,
                        keys,
                        ..setup.clone()
                    };
                    file.stage_pages(&mut staging, &sheets[own.clone()], setup)
                }
                Format::Html => file.stage_web_page(
                    &mut staging,
                    &sheets[own.start],
                    &Setup { is_book: false, ..setup.clone() },
                    false,
                ),
                Format::Csv => each(&|out, index| csv::write_puzzle(out, sheets[index].report)),
                Format::Json => each(&|out, index| {
                    let sheet = &sheets[index];
                    json::write(out, sheet.report, &sheet.handout, origins.get(index).copied())
                }),
                Format::Text => each(&|out, index| {
                    out.write_all(if index > 0 { b"\n" } else { b"" })?;
                    results::write_puzzle(out, sheets[index].report)
                }),
            }?;
        }
        staging.commit()?;
        if files.len() > 1 {
            let written = files.iter().filter_map(|(file, ..)| file.file()).collect();
            note_older_files(output, &written);
        }
        Ok(())
    }
}

/// Numbered files that were not written now would pass for part of the new set.
fn note_older_files(output: &OutputArgs, written: &HashSet<&Path>) {
    let existing = |number: usize| -> Vec<PathBuf> {
        let files = [number.to_string(), format!("{number}-key")].map(|end| output.numbered(&end));
        let paths = files.iter().flatten().filter_map(OutputArgs::file);
        paths.filter(|path| path.exists()).map(PathBuf::from).collect()
    };
    let all = (1..).map(existing).take_while(|paths| !paths.is_empty()).flatten();
    let older: WordList = all
        .filter(|path| !written.contains(path.as_path()))
        .map(|path| input::name(&path))
        .collect();
    if !older.is_empty() {
        terminal::note(&format!(
            "left as they were, and no part of this set: {}",
            generate::name_some(&older)
        ));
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
        Format::Json | Format::Svg | Format::Pdf | Format::Png | Format::Html => return,
    };
    let title = sheets.iter().find_map(|sheet| sheet.report.title);
    let title = title.map(|title| format!("the title {}", text::excerpt(title)));
    let has_clues = !holds_clues && sheets.iter().any(|sheet| sheet.report.words.has_clues());
    let rule =
        sheets.iter().map(|sheet| sheet.report.grid.rule).find(|&rule| rule != Rule::Straight);
    let rule = rule.map(|rule| format!("the rule (--paths {rule})"));
    let mut lost: Vec<String> =
        [title, has_clues.then(|| "the clues".into()), rule].into_iter().flatten().collect();
    for part in sheets.iter().flat_map(|sheet| parts_of(&sheet.handout)) {
        if !lost.contains(&part) {
            lost.push(part);
        }
    }
    let lost = match lost.as_slice() {
        [] => return,
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    };
    terminal::note(&format!("{name} cannot hold {lost}; JSON can"));
}

/// The name of each thing that was set for a sheet. The directions can be told from the grid, and
/// clues are listed unasked.
fn parts_of(handout: &Handout) -> Vec<String> {
    let mut parts = Vec::new();
    if handout.message.is_some() {
        parts.push("the line that announces the message".into());
    }
    if handout.note.is_some() {
        parts.push("a Fun fact or Note".into());
    }
    if handout.instructions.is_some() {
        parts.push("the instructions (--instructions)".into());
    }
    if handout.language != Language::default() {
        parts.push(format!("the language (--language {})", handout.language.code()));
    }
    if let Some(listing) = handout.listing.filter(|&listing| listing != Listing::Clues) {
        parts.push(format!("what is listed (--list {})", listing.name()));
    }
    parts
}
