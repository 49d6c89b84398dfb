//! The flags and the printing of results, which `solve` and `discover` share.

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::args::reading::ReadingArgs;
use crate::cli::files::output::OutputArgs;
use crate::cli::{Common, Status, terminal};
use crate::read::Reading;
use crate::render::format::Format;
use crate::render::results::{self, MATCHES_COLOURED, MATCHES_SHOWN};
use crate::render::{Report, page};
use crate::search::{self, Finding, Keep, Miss, Options, Solution};
use crate::text::{self, WordList, excerpt};

pub const CHOICE_WAS_CUT: &str = "the choice among the words' paths stopped at its limit of work, \
    so the leftover letters may be wrong; a shorter list is easier";

#[derive(Args, Debug)]
pub struct ResultArgs {
    /// Print only each word, a tab, and its number of matches. A word that bends counts once
    #[arg(short, long)]
    pub count: bool,
    /// Print only the result lines
    #[arg(short, long)]
    quiet: bool,
    /// Never try a word in another spelling, such as without its accents
    #[arg(long)]
    pub exact: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl ResultArgs {
    pub fn check(&self, common: Common) -> Result<()> {
        let format = self.output.format();
        ensure!(
            !self.count || format == Format::Text,
            "--count is text only; it cannot go with another format"
        );
        self.output.check(common)
    }

    pub fn options(&self, common: Common) -> Options {
        let format = self.output.format();
        let keep = self.keep(common);
        Options {
            keep,
            exact: self.exact,
            near_misses: (format == Format::Text || format.is_a_sheet())
                && !self.count
                && !self.quiet,
        }
    }

    /// No more matches are kept than will be shown.
    fn keep(&self, common: Common) -> Keep {
        match self.output.format() {
            _ if self.count => Keep::Nothing,
            format if format.is_a_sheet() => Keep::First(page::MOST_LOOPS),
            Format::Text if self.output.look(common).colour => Keep::First(MATCHES_COLOURED),
            Format::Text => Keep::First(MATCHES_SHOWN),
            _ => Keep::All,
        }
    }

    /// Prints the results. It is a clean no unless every word was found.
    pub fn conclude(
        &self,
        reading: Reading,
        words: &WordList,
        solution: Solution,
        common: Common,
    ) -> Result<Status> {
        let is_all_found = solution.findings.iter().all(Finding::is_found);
        self.print(reading, words, solution, common)?;
        Ok(if is_all_found {
            Status::Done
        } else {
            Status::CleanNo
        })
    }

    pub fn print(
        &self,
        Reading { puzzle, photo, .. }: Reading,
        words: &WordList,
        solution: Solution,
        common: Common,
    ) -> Result<()> {
        let title = self.output.title.as_deref().or(puzzle.title.as_deref());
        let report = Report {
            title,
            grid: &puzzle.grid,
            words,
            solution: &solution,
        };
        let (format, look) = (self.output.format(), self.output.look(common));
        let is_whole = solution
            .findings
            .iter()
            .all(|finding| finding.count == finding.matches.len());
        ensure!(
            is_whole || !matches!(format, Format::Json | Format::Csv),
            "the matches are over the limit of {} that can be listed; --count counts them",
            search::MOST_KEPT
        );
        if self.count || !matches!(format, Format::Text | Format::Json) {
            note_respellings(report);
        }
        if self.count || format != Format::Text {
            note_unsettled(report);
        }
        if format.is_a_sheet() {
            note_missing(report);
        }
        if solution.is_choice_cut {
            terminal::note(CHOICE_WAS_CUT);
        }
        if format == Format::Csv && self.output.title.is_some() {
            terminal::note("CSV cannot hold the title");
        }
        match format {
            Format::Text if self.count => self
                .output
                .write(look, |out| results::write_counts(out, report)),
            Format::Text if self.quiet => self
                .output
                .write(look, |out| results::write_results(out, report, look)),
            _ => self
                .output
                .write_solved(report, &puzzle.handout, photo.as_ref(), look),
        }
    }
}

/// Names the words whose search stopped at its limit, for the formats that have no remarks.
pub fn note_unsettled(report: Report) {
    let open = report
        .findings()
        .filter(|(_, finding)| finding.miss.as_deref() == Some(&Miss::GaveUp));
    let open: WordList = open.map(|(word, _)| text::clipped(word, 40)).collect();
    if !open.is_empty() {
        terminal::note(&format!(
            "the search stopped at its limit of work, so these may be there: {}",
            crate::generate::name_some(&open)
        ));
    }
}

/// A picture or a page has no place for a remark, and a marked photo none for a missing word.
fn note_missing(report: Report) {
    const MOST_NAMED: usize = 10;
    let mut missing = report.findings().filter(|(_, finding)| !finding.is_found());
    for (word, finding) in missing.by_ref().take(MOST_NAMED) {
        terminal::note(&results::result(report.grid, word, finding, None).replace("\n ", ";"));
    }
    if let more @ 1.. = missing.count() {
        terminal::note(&format!("and {more} more were not found"));
    }
}

/// For the formats that have no place for a remark.
fn note_respellings(report: Report) {
    for (word, finding) in report.findings() {
        if let Some(spelling) = &finding.matched_as {
            terminal::note(&format!(
                "{} is spelt in the grid as {spelling}",
                excerpt(word)
            ));
        }
    }
}
