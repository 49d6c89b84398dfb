//! `word_search solve`, and the printing of results that `discover` shares.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::args::reading::ReadingArgs;
use crate::cli::files::input;
use crate::cli::files::output::OutputArgs;
use crate::cli::{Common, Status, terminal};
use crate::puzzle::WordSearch;
use crate::read::Reading;
use crate::render::format::Format;
use crate::render::results::{self, MATCHES_COLOURED, MATCHES_SHOWN};
use crate::render::{Report, outcome, page};
use crate::search::{self, Finding, Keep, Miss, Options, Query, Solution};
use crate::text::{self, WordList, excerpt};

pub const CHOICE_WAS_CUT: &str = "the choice among the words' paths stopped at its limit of work, \
    so the leftover letters may be wrong; a shorter list is easier";

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search solve puzzle.txt                    the words listed in the file
  word_search solve grid.txt cat \"ice cream\"      these words
  word_search solve grid.txt --words list.txt -o answers.pdf
  word_search solve photo.jpg -o answers.jpg      the answers, drawn on the photo")]
pub struct SolveArgs {
    /// The puzzle: text, a picture, a PDF or a document; - is stdin
    puzzle: PathBuf,
    /// Words to find [default: the list in the puzzle file]
    #[arg(value_name = "WORD")]
    typed: Vec<String>,
    /// A file of words to find
    #[arg(short, long, value_name = "FILE")]
    words: Option<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
}

#[derive(Args, Debug)]
pub struct ResultArgs {
    /// Print only each word, a tab, and its number of matches. A word that bends counts once
    #[arg(short, long)]
    count: bool,
    /// Print only the result lines
    #[arg(short, long)]
    quiet: bool,
    /// Never try a word in another spelling, such as without its accents
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

pub fn run(args: &SolveArgs, common: Common) -> Result<Status> {
    let mut reading = args
        .results
        .load(&args.puzzle, args.words.as_deref(), common)?;
    let puzzle = &mut reading.puzzle;
    let grid = &puzzle.grid;
    let list = args
        .words
        .as_deref()
        .map(|path| args.results.reading.list(path, grid, common));
    let (title, listed) = list
        .transpose()?
        .map(|list| (list.title, list.words))
        .unzip();
    puzzle.title = puzzle.title.take().or(title.flatten());
    let mut query = typed_words(&args.typed, grid, listed.as_ref().unwrap_or(&puzzle.words))?;
    let is_asked_for = listed.is_some() || !query.words.is_empty();
    query.add_listed(if is_asked_for {
        listed.unwrap_or_default()
    } else {
        std::mem::take(&mut puzzle.words)
    });
    ensure!(
        !query.words.is_empty(),
        "{} has no word list: give words or --words FILE, or let `word_search discover` look for them",
        input::name(&args.puzzle)
    );
    query.drop_repeats(puzzle.grid.alphabet.rules());
    let words = &query.words;
    // The picture's own list has had its say already, and may be misread itself.
    if is_asked_for {
        for (index, cell) in search::settle_doubts(&mut puzzle.grid, words, |_| true) {
            let (word, cell) = (excerpt(words.get(index)), outcome::corrected(&cell));
            terminal::note(&format!("{word} shows that {cell}"));
        }
    }
    let options = args.results.options(common);
    let solution = common.watched("searching", |progress| {
        query.solve(&puzzle.grid, options, progress)
    });
    let status = if solution.findings.iter().all(Finding::is_found) {
        Status::Done
    } else {
        Status::CleanNo
    };
    let rule = search::likelier_rule(&puzzle.grid, words, |index| {
        solution.findings[index].is_found()
    });
    args.results.print(reading, words, solution, common)?;
    input::suggest_a_rule(rule);
    Ok(status)
}

/// The arguments, with their patterns filled in.
fn typed_words(typed: &[String], grid: &WordSearch, listed: &WordList) -> Result<Query> {
    let mut query = Query::default();
    for word in typed.iter().map(|word| text::printable(word.trim())) {
        ensure!(
            text::written_letters(&word).next().is_some() || search::starts_with_blanks(&word),
            "the word {} has no letters",
            excerpt(&word)
        );
        input::named_file(&word).inspect(|advice| terminal::note(advice));
        if !query.add_typed(grid, &word, listed) {
            terminal::note(&format!(
                "more spellings may fit {}; at most {} are shown, so give another letter",
                excerpt(&word),
                search::MOST_SPELLINGS
            ));
        }
    }
    Ok(query)
}

impl ResultArgs {
    pub fn load(&self, path: &Path, list: Option<&Path>, common: Common) -> Result<Reading> {
        let format = self.output.format();
        ensure!(
            !self.count || format == Format::Text,
            "--count is text only; it cannot go with another format"
        );
        self.output.check(common)?;
        self.reading.puzzle(path, list, common)
    }

    pub fn options(&self, common: Common) -> Options {
        let is_text = self.output.format() == Format::Text;
        let keep = self.keep(common);
        Options {
            keep,
            exact: self.exact,
            near_misses: is_text && !self.count && !self.quiet,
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
