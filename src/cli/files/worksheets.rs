//! Writes puzzles unsolved, for `generate` and `convert`.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::files::input;
use crate::cli::files::output::{OutputArgs, PAGE, harmless};
use crate::cli::files::staging::Staging;
use crate::cli::{Common, terminal};
use crate::generate;
use crate::puzzle::{Handout, Listing};
use crate::read::ReadError;
use crate::render::Report;
use crate::render::format::{Feature, Format, Several};
use crate::render::json::Provenance;
use crate::render::page::{self, Front, Setup, Worksheet};
use crate::render::writer::{self, Content};
use crate::text::{self, CaseRules, WordList};

const BOOK: &str = "To make a book";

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
    #[arg(long, value_name = "N", value_parser = one_of(&["0", "1", "2", "4", "6", "9"]))]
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
    /// Text or Markdown: pages after the keys, one for each # heading
    #[arg(long, value_name = "FILE", help_heading = BOOK)]
    back: Option<PathBuf>,
}

fn one_of(counts: &'static [&'static str]) -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(counts).try_map(|count| count.parse::<usize>())
}

impl WorksheetArgs {
    pub fn is_book(&self) -> bool {
        let has_own_pages = self.front.is_some() || self.back.is_some();
        self.book || self.subtitle.is_some() || self.author.is_some() || has_own_pages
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

    /// The page as a PDF would have it. Fails before any work is done if the output cannot be
    /// written.
    pub fn setup(&self, count: usize, output: &OutputArgs, common: Common) -> Result<Setup> {
        let files = self.files(count, output)?;
        files.iter().try_for_each(|(file, ..)| file.check_file())?;
        let may_have_keys = count > 1 || output.format() == Format::Docx;
        let of_keys = if may_have_keys && self.keys <= Some(1) {
            Feature::Paper
        } else {
            Feature::Book
        };
        output.note_unused(&[
            ("--large-print", self.large_print, Feature::Typesetting),
            ("--per-page", self.per_page.is_some(), Feature::Book),
            ("--keys", self.keys.is_some(), of_keys),
            ("--book", self.book, Feature::Book),
            ("--subtitle", self.subtitle.is_some(), Feature::Book),
            ("--author", self.author.is_some(), Feature::Book),
            ("--front", self.front.is_some(), Feature::Book),
            ("--back", self.back.is_some(), Feature::Book),
        ]);
        let own_pages = |path: &Option<PathBuf>| {
            let path = path
                .as_deref()
                .filter(|_| output.format().holds(Feature::Book));
            path.map(|path| book_text(path, common)).transpose()
        };
        Ok(Setup {
            is_large_print: self.large_print,
            is_book: self.is_book(),
            per_page: self.per_page.unwrap_or(1),
            keys: self.keys.unwrap_or(if self.is_book() { 4 } else { 1 }),
            front: Front {
                title: output.title.clone(),
                subtitle: self.subtitle.clone(),
                author: self.author.clone(),
                text: own_pages(&self.front)?,
                back: own_pages(&self.back)?.unwrap_or_default(),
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
        let several = format.traits().several;
        if several == Several::InOneFile || count == 1 {
            return Ok(vec![(output.clone(), 0..count, false)]);
        }
        let has_keys = several == Several::NumberedWithKeys && self.keys != Some(0);
        let files = (0..count)
            .flat_map(|index| [(index, false), (index, true)])
            .filter(|file| !file.1 || has_keys);
        let files = files.map(|(index, is_key)| {
            let file = output.numbered(&format!(
                "{}{}",
                index + 1,
                if is_key { "-key" } else { "" }
            ))?;
            Some((file, index..index + 1, is_key))
        });
        files.collect::<Option<_>>().with_context(|| {
            format!(
                "in {} each puzzle is a file of its own; add -o FILE, and they are numbered",
                format.name()
            )
        })
    }

    /// `provenances` has one for each sheet if they were generated.
    pub fn write(
        &self,
        sheets: &[Worksheet],
        provenances: &[Provenance],
        output: &OutputArgs,
        setup: &Setup,
    ) -> Result<()> {
        let format = output.format();
        sheets
            .iter()
            .for_each(|sheet| note_missing_words(sheet.report));
        note_what_is_not_held(sheets, format);
        let has_clues = sheets.iter().any(|sheet| sheet.report.words.has_clues());
        ensure!(
            has_clues || !self.list.is_some_and(Listing::needs_clues) || !format.is_a_sheet(),
            "the list has no clues; write each line as `word: clue`"
        );
        if format.is_a_sheet() {
            note_missing_clues(sheets);
        }
        let files = self.files(sheets.len(), output)?;
        let mut staging = Staging::default();
        for (file, own, is_key) in &files {
            let content = file.content(
                &sheets[own.clone()],
                setup_of_a_file(setup, format, *is_key),
            )?;
            let provenances = provenances.get(own.clone()).unwrap_or_default();
            file.stage(
                &mut staging,
                Content {
                    provenances,
                    ..content
                },
            )?;
        }
        staging.commit()?;
        if files.len() > 1 {
            let written = files.iter().filter_map(|(file, ..)| file.file()).collect();
            note_older_files(output, &written);
        }
        Ok(())
    }
}

/// Where a format numbers its files, each holds one puzzle or one key.
fn setup_of_a_file(setup: &Setup, format: Format, is_key: bool) -> Setup {
    if format.holds(Feature::Book) {
        return setup.clone();
    }
    let (per_page, keys) = match format.traits().several {
        Several::InOneFile => (1, setup.keys.min(1)),
        _ => (usize::from(!is_key), usize::from(is_key)),
    };
    Setup {
        is_book: false,
        per_page,
        keys,
        ..setup.clone()
    }
}

fn book_text(path: &Path, common: Common) -> Result<Vec<page::Paragraph>> {
    let name = input::name(path);
    let lines = input::read(path, common, |reader, source| reader.lines(source));
    let lines = lines.map_err(|error| match error.downcast_ref() {
        Some(ReadError::NotText { .. }) => {
            anyhow::anyhow!("{name}: a book's own pages are taken from plain text or Markdown; save it as .txt or .md")
        }
        _ => error,
    })?;
    let (paragraphs, pictures) = page::paragraphs(&lines.join("\n"));
    for picture in pictures {
        terminal::note(&format!(
            "{name}: left out the picture {}",
            text::excerpt(&picture)
        ));
    }
    Ok(paragraphs)
}

/// Numbered files that were not written now would pass for part of the new set.
fn note_older_files(output: &OutputArgs, written: &HashSet<&Path>) {
    let existing = |number: usize| -> Vec<PathBuf> {
        let files = [number.to_string(), format!("{number}-key")].map(|end| output.numbered(&end));
        let paths = files.iter().flatten().filter_map(OutputArgs::file);
        paths
            .filter(|path| path.exists())
            .map(PathBuf::from)
            .collect()
    };
    let all = (1..)
        .map(existing)
        .take_while(|paths| !paths.is_empty())
        .flatten();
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
        terminal::note(&format!(
            "listed, but not in the grid: {}",
            generate::name_some(&missing)
        ));
    }
}

fn note_missing_clues(sheets: &[Worksheet]) {
    let mut bare = WordList::default();
    for sheet in sheets.iter().filter(|sheet| sheet.listing().needs_clues()) {
        let words = sheet.report.words;
        let without = (0..words.len()).filter(|&index| words.clue(index).is_none());
        bare.extend(without.map(|index| words.get(index)));
    }
    if !bare.is_empty() {
        terminal::note(&format!(
            "with no clue, so printed as they are among the clues: {}",
            generate::name_some(&bare.distinct(CaseRules::Standard))
        ));
    }
}

fn note_what_is_not_held(sheets: &[Worksheet], format: Format) {
    let lost = match &writer::not_held(format, sheets)[..] {
        [] => return,
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    };
    terminal::note(&format!("{} cannot hold {lost}; JSON can", format.name()));
}
