//! `word_search solve`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::commands::results::ResultArgs;
use crate::cli::files::input;
use crate::cli::{Common, Status, terminal};
use crate::puzzle::WordSearch;
use crate::read::{ReadError, Reading, Window};
use crate::render::outcome;
use crate::search::{self, Counter, Query};
use crate::text::{self, WordList, excerpt};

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

/// In bytes. Small enough to stay in the processor's cache.
const WINDOW: usize = 1 << 20;
/// The search is set up anew for each window, so a long list needs a large one.
const WINDOW_PER_BYTE_OF_LIST: usize = 256;

pub fn run(args: &SolveArgs, common: Common) -> Result<Status> {
    let (mut reading, counter) = args.load(common)?;
    if let Some(counter) = counter {
        let (words, solution) = counter.finish(&reading.puzzle.grid);
        return args.results.conclude(reading, &words, solution, common);
    }
    let puzzle = &mut reading.puzzle;
    let (title, mut query) = args.asked_for(&puzzle.grid, &puzzle.words, common)?;
    puzzle.title = puzzle.title.take().or(title);
    if !args.gives_words() {
        query.add_listed(std::mem::take(&mut puzzle.words));
    }
    ensure!(
        !query.words.is_empty(),
        "{} has no word list: give words or --words FILE, or let `word_search discover` look for them",
        input::name(&args.puzzle)
    );
    query.drop_repeats(puzzle.grid.alphabet.rules());
    let words = &query.words;
    // The picture's own list has had its say already, and may be misread itself.
    if args.gives_words() {
        for (index, cell) in search::settle_doubts(&mut puzzle.grid, words, |_| true) {
            let (word, cell) = (excerpt(words.get(index)), outcome::corrected(&cell));
            terminal::note(&format!("{word} shows that {cell}"));
        }
    }
    let options = args.results.options(common);
    let solution = common.watched("searching", |progress| {
        query.solve(&puzzle.grid, options, progress)
    });
    let rule = search::likelier_rule(&puzzle.grid, words, |index| {
        solution.findings[index].is_found()
    });
    let status = args.results.conclude(reading, words, solution, common)?;
    input::suggest_a_rule(rule);
    Ok(status)
}

impl SolveArgs {
    fn gives_words(&self) -> bool {
        self.words.is_some() || !self.typed.is_empty()
    }

    /// The words that are given apart from the puzzle, and their list's title.
    fn asked_for(
        &self,
        grid: &WordSearch,
        own_words: &WordList,
        common: Common,
    ) -> Result<(Option<String>, Query)> {
        let Some(path) = &self.words else {
            return Ok((None, typed_words(&self.typed, grid, own_words)?));
        };
        let list = self.results.reading.list(path, grid, common)?;
        let mut query = typed_words(&self.typed, grid, &list.words)?;
        query.add_listed(list.words);
        Ok((list.title, query))
    }

    /// Whether the words can be counted while the rows pass. Blanks are filled from the whole grid.
    fn needs_no_whole_grid(&self, common: Common) -> bool {
        let has_blanks = self.typed.iter().any(|word| search::has_blanks(word));
        let is_plain = self.results.reading.is_as_written_and_straight() && !common.explain;
        self.results.count && self.gives_words() && !has_blanks && is_plain
    }

    /// The puzzle, and if it was too large to keep, the words' counts.
    fn load(&self, common: Common) -> Result<(Reading, Option<Counter>)> {
        let (path, list) = (&self.puzzle, self.words.as_deref());
        self.results.check(common)?;
        if self.needs_no_whole_grid(common) && (path.exists() || input::is_stdin(path)) {
            match self.through_a_window(common) {
                Err(error) if is_too_odd_for_a_window(&error) && path.is_file() => {}
                outcome => return outcome,
            }
        }
        Ok((self.results.reading.puzzle(path, list, common)?, None))
    }

    fn through_a_window(&self, common: Common) -> Result<(Reading, Option<Counter>)> {
        let mut refusal = Ok(());
        let mut start = |rows: &WordSearch| match self.asked_for(rows, &WordList::default(), common)
        {
            Ok((_, mut query)) => {
                query.drop_repeats(rows.alphabet.rules());
                Counter::new(query.words, self.results.exact)
            }
            Err(error) => {
                refusal = Err(error);
                Counter::default()
            }
        };
        let list = self.words.as_deref();
        input::check_stdin_is_read_once(&self.puzzle, list, common)?;
        let list_bytes = list
            .and_then(|path| path.metadata().ok())
            .map_or(0, |file| file.len());
        let size = WINDOW.max((list_bytes as usize).saturating_mul(WINDOW_PER_BYTE_OF_LIST));
        let counted = input::read(&self.puzzle, common, |reader, source| {
            reader.wishes = self.results.reading.wishes(list);
            reader.counted(source, Window::new(size, &mut start))
        });
        let (reading, counter) = counted?;
        refusal?;
        Ok((self.results.reading.applied(reading)?, counter))
    }
}

fn is_too_odd_for_a_window(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(ReadError::NeedsWholeReading(_)))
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
        if word.contains(',') && !word.contains(' ') {
            let word = excerpt(&word);
            terminal::note(&format!(
                "{word} is one word here; put a space between words"
            ));
        }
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
