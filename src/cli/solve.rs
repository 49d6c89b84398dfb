//! `word_search solve`, and the printing of results that `discover` shares.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use rustc_hash::FxHashSet;

use super::output::{Format, OutputArgs};
use super::{Common, Status, input, terminal};
use crate::puzzle::{Correction, WordSearch};
use crate::read::Reading;
use crate::render::results::{self, MATCHES_COLOURED, MATCHES_SHOWN};
use crate::render::{Report, outcome, page};
use crate::search::{self, Finding, Keep, Miss, Options, Solution};
use crate::text::{self, CaseRules, WordList, excerpt};

pub const CHOICE_WAS_CUT: &str = "the choice among the words' paths stopped at its limit of work, \
    so the leftover letters may be wrong; a shorter list is easier";

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  word_search solve puzzle.txt                    the words listed in the file
  word_search solve grid.txt cat \"ice cream\"      these words
  word_search solve grid.txt --words list.txt -o answers.pdf
  word_search solve photo.jpg -o answers.png      the answers, drawn on the photo")]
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
    /// Print only each word, a tab, and its number of matches
    #[arg(short, long)]
    count: bool,
    /// Print only the result lines
    #[arg(short, long)]
    quiet: bool,
    /// Never try a word in another spelling, such as without its accents
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    pub reading: input::ReadingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &SolveArgs, common: Common) -> Result<Status> {
    let mut reading = args.results.load(&args.puzzle, args.words.as_deref(), common)?;
    let puzzle = &mut reading.puzzle;
    let grid = &puzzle.grid;
    let list = args.words.as_deref().map(|path| args.results.reading.list(path, grid, common));
    let (title, listed) = list.transpose()?.map(|list| (list.title, list.words)).unzip();
    puzzle.title = puzzle.title.take().or(title.flatten());
    let (mut words, unfitted) =
        typed_words(&args.typed, grid, listed.as_ref().unwrap_or(&puzzle.words))?;
    let is_asked_for = listed.is_some() || !words.is_empty();
    match listed {
        Some(listed) if words.is_empty() => words = listed,
        Some(listed) => words.append(&listed),
        None if words.is_empty() => words = std::mem::take(&mut puzzle.words),
        None => {}
    }
    let name = input::name(&args.puzzle);
    ensure!(
        !words.is_empty(),
        "{name} has no word list: give words or --words FILE, or let `word_search discover` look for them"
    );
    let words = distinct(&words, &unfitted, puzzle.grid.alphabet.rules());
    // The picture's own list has had its say already, and may be misread itself.
    if is_asked_for {
        settle_doubts(&mut puzzle.grid, &words)?;
    }
    let options = args.results.options(common);
    // A wildcard that nothing fits must not be looked for without its blanks.
    let blanked = (!unfitted.is_empty()).then(|| {
        words
            .iter()
            .map(|word| if unfitted.iter().any(|own| own == word) { "" } else { word })
            .collect()
    });
    let solution = common.watched("searching", |progress| {
        search::solve(&puzzle.grid, blanked.as_ref().unwrap_or(&words), options, progress)
    });
    let status = if solution.findings.iter().all(Finding::is_found) {
        Status::Done
    } else {
        Status::CleanNo
    };
    let rule =
        search::likelier_rule(&puzzle.grid, &words, |index| solution.findings[index].is_found());
    args.results.print(reading, &words, solution, common)?;
    input::suggest_a_rule(rule);
    Ok(status)
}

/// Each word once. Dots take no cell in a word, but the patterns `r..n` and `r...n` are not `rn`.
fn distinct(words: &WordList, patterns: &[String], rules: CaseRules) -> WordList {
    if patterns.is_empty() {
        return words.distinct(rules);
    }
    let key = |word: &str| match patterns.iter().any(|pattern| pattern == word) {
        true => rules.key(&search::with_question_marks(word)),
        false => rules.key(word),
    };
    let mut seen = FxHashSet::default();
    words.select((0..words.len()).filter(|&index| seen.insert(key(words.get(index)))))
}

fn settle_doubts(grid: &mut WordSearch, words: &WordList) -> Result<()> {
    for (index, (at, letter)) in search::corrections(grid, words, |_| true) {
        let Some(after) = Correction::new(at, &letter) else { continue };
        let cell = outcome::corrected(&[grid.correct(&after)?, after]);
        terminal::note(&format!("{} shows that {cell}", excerpt(words.get(index))));
    }
    Ok(())
}

/// The arguments with their wildcards filled in, and those that nothing fits.
fn typed_words(
    typed: &[String],
    grid: &WordSearch,
    listed: &WordList,
) -> Result<(WordList, Vec<String>)> {
    let (mut words, mut unfitted) = (WordList::default(), Vec::new());
    for word in typed.iter().map(|word| text::printable(word.trim())) {
        let word = &*word;
        ensure!(
            text::written_letters(word).next().is_some() || search::starts_with_blanks(word),
            "the word {} has no letters",
            excerpt(word)
        );
        input::named_file(word).inspect(|advice| terminal::note(advice));
        let Some(fits) = search::fits(grid, word, listed) else {
            words.push(word);
            continue;
        };
        if fits.is_cut {
            terminal::note(&format!(
                "more spellings may fit {}; at most {} are shown",
                excerpt(word),
                search::MOST_SPELLINGS
            ));
        }
        if fits.words.is_empty() {
            words.push(word);
            unfitted.push(word.into());
        }
        words.append(&fits.words);
    }
    Ok((words, unfitted))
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
        let keep = match () {
            () if self.count => Keep::Nothing,
            () if self.output.is_page() => Keep::First(page::MOST_LOOPS),
            () if !is_text => Keep::All,
            () if self.output.look(common).colour => Keep::First(MATCHES_COLOURED),
            () => Keep::First(MATCHES_SHOWN),
        };
        Options { keep, exact: self.exact, near_misses: is_text && !self.count && !self.quiet }
    }

    pub fn print(
        &self,
        Reading { puzzle, photo, .. }: Reading,
        words: &WordList,
        solution: Solution,
        common: Common,
    ) -> Result<()> {
        let title = self.output.title.as_deref().or(puzzle.title.as_deref());
        let report = Report { title, grid: &puzzle.grid, words, solution: &solution };
        let (format, look) = (self.output.format(), self.output.look(common));
        let is_whole =
            solution.findings.iter().all(|finding| finding.count == finding.matches.len());
        ensure!(
            is_whole || !matches!(format, Format::Json | Format::Csv),
            "the matches are over the limit of {} that can be listed; --count counts them",
            search::MOST_KEPT
        );
        if self.count || !matches!(format, Format::Text | Format::Json) {
            note_respellings(report);
        }
        let open =
            report.findings().filter(|(_, finding)| finding.miss.as_deref() == Some(&Miss::GaveUp));
        let open: WordList = open.map(|(word, _)| text::clipped(word, 40)).collect();
        if !open.is_empty() && (self.count || format != Format::Text) {
            terminal::note(&format!(
                "the search stopped at its limit of work, so these may be there: {}",
                crate::generate::name_some(&open)
            ));
        }
        if solution.is_choice_cut {
            terminal::note(CHOICE_WAS_CUT);
        }
        if format == Format::Csv && self.output.title.is_some() {
            terminal::note("CSV cannot hold the title");
        }
        match format {
            Format::Text if self.count => {
                self.output.write(look, |out| results::write_counts(out, report))
            }
            Format::Text if self.quiet => {
                self.output.write(look, |out| results::write_results(out, report, look))
            }
            _ => self.output.write_solved(report, &puzzle.handout, photo.as_ref(), look),
        }
    }
}

/// For the formats that have no place for a remark.
fn note_respellings(report: Report) {
    for (word, finding) in report.findings() {
        if let Some(spelling) = &finding.matched_as {
            terminal::note(&format!("{} is spelt in the grid as {spelling}", excerpt(word)));
        }
    }
}
