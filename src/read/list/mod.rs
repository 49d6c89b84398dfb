//! Reads the lines of a word list. What the grid holds is always an entry. With no grid to ask,
//! every line is one, but for comments and a heading or a count at the top.

pub mod book;
mod entries;
mod table;

pub use entries::{is_marker, needs_quotes, split};

use super::evidence::Evidence;
use super::grid;
use super::line::{self, Line};
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::{Coding, WordSearch};
use crate::text::{self, WordList};

/// This many words with single spaces between them are a list, not a phrase.
const TOO_LONG_FOR_A_PHRASE: usize = 6;
const SHORTEST_SENTENCE: usize = 4;
/// What reading a list and searching for it take, for each byte of it.
const WORK_PER_BYTE: usize = 32;

pub fn read(
    lines: &[Line],
    grid: Option<&WordSearch>,
    notes: &mut Vec<String>,
) -> Result<WordList, OutOfMemory> {
    memory::ensure_room(lines.iter().map(|line| line.text.len()).sum::<usize>() * WORK_PER_BYTE)?;
    if let Some(table) = table::Table::with_header(content(lines)) {
        note_left_out(table.above(lines), notes);
        return Ok(table.read(lines, notes));
    }
    let is_emoji = |letter: &String| letter.starts_with(text::is_emoji);
    let has_plain_grid = grid.is_some_and(|grid| !grid.alphabet.letters().iter().any(is_emoji));
    let (words, mut own_notes) = Evidence::weigh(grid, |evidence| {
        let mut list = Gathered {
            evidence,
            has_plain_grid,
            words: WordList::default(),
            phrases: Vec::new(),
            notes: Vec::new(),
        };
        list.add_all(lines);
        list.finish()
    });
    notes.append(&mut own_notes);
    Ok(words)
}

/// All but the gaps and the comments. A `#` that is a whole cell heads a column of numbers.
fn content(lines: &[Line]) -> impl Iterator<Item = &Line> + Clone {
    let is_comment = |text: &str| text.starts_with('#') && !text[1..].starts_with(['\t', ',', ';']);
    lines.iter().filter(move |line| !line.is_gap() && !is_comment(&line.text))
}

pub fn note_left_out<'a>(lines: impl Iterator<Item = &'a Line>, notes: &mut Vec<String>) {
    let note = |line: &Line| {
        format!(
            "line {}: left out {}, which is not taken for a word",
            line.number,
            text::excerpt(line.content())
        )
    };
    notes.extend(lines.map(note));
}

struct Gathered<'a> {
    evidence: &'a Evidence<'a>,
    /// Whether there is a grid, and it has no emoji.
    has_plain_grid: bool,
    words: WordList,
    /// The index and line number of each entry that may be several words.
    phrases: Vec<(usize, usize)>,
    notes: Vec<String>,
}

enum LineKind {
    Entries,
    /// A comment, or what the grid shows to be a heading or a count.
    Aside,
    /// Probably no word, but it could be one.
    LeftOut,
    /// The start of another tool's key. Those are often wrong, so the puzzle is solved again.
    Key,
}

impl Gathered<'_> {
    fn add_all(&mut self, lines: &[Line]) {
        let filled = lines.iter().filter(|line| !line.is_gap());
        let sample = filled.take(100);
        let clued = sample.clone().filter(|line| entries::halves(&line.text).is_some());
        let has_clues = clued.count() * 2 > sample.count().max(2);
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_gap()) {
            let follows_a_gap = lines[..index].last().is_some_and(Line::is_gap);
            if !self.words.is_empty()
                && !follows_a_gap
                && (Coding::of(&line.text) != Coding::Other
                    || line.text.chars().all(text::is_letter))
                && !line.is_numeric()
            {
                self.words.push(&line.text);
                continue;
            }
            let is_clued = has_clues
                && !line.text.starts_with('#')
                && entries::halves(&line.text).is_some_and(|(word, _)| {
                    self.evidence.grid.is_none() || self.evidence.holds_line(word)
                });
            match if is_clued {
                LineKind::Entries
            } else {
                self.kind(line, follows_a_gap, &lines[index + 1..])
            } {
                LineKind::Entries => self.add(line, has_clues),
                LineKind::Aside => {}
                LineKind::LeftOut => note_left_out([line].into_iter(), &mut self.notes),
                LineKind::Key => {
                    let note = format!(
                        "line {}: left out {} and all that follows",
                        line.number,
                        text::excerpt(line.content())
                    );
                    return self.notes.push(note);
                }
            }
        }
    }

    fn kind(&self, line: &Line, follows_a_gap: bool, below: &[Line]) -> LineKind {
        let (text, is_first) = (line.content(), self.words.is_empty());
        let is_quoted = line.text.starts_with('"');
        let is_heading = text.ends_with([':', '：']) || is_first && line::is_bare_heading(text);
        let is_count = is_first && !is_quoted && self.is_count(text, below);
        if !is_quoted && (text.starts_with('#') || text.starts_with("//")) {
            return LineKind::Aside;
        }
        let Some(grid) = self.evidence.grid else {
            let is_alone = below.iter().all(Line::is_gap);
            return if (is_heading || is_count) && !is_quoted && !is_alone {
                LineKind::LeftOut
            } else {
                LineKind::Entries
            };
        };
        let name =
            text.split(':').next().unwrap_or(text).trim_matches(['#', '*', ' ']).to_lowercase();
        let is_set_off = !is_first && (follows_a_gap || text.contains(':'));
        // A ruler, the size of the next puzzle, or the `0 0` that ends a series.
        let is_numbering = line.is_numeric() && !grid.has_digits();
        let kind = match () {
            () if name.starts_with("answer key")
                || is_set_off && ["solution", "solutions", "answers"].contains(&&*name) =>
            {
                LineKind::Key
            }
            () if is_count || text.ends_with([':', '：']) && !is_quoted => return LineKind::Aside,
            () if repeats(grid, text) => return LineKind::LeftOut,
            () if is_heading || is_numbering => LineKind::Aside,
            () if self.is_prose(text)
                || is_footer(text)
                || (is_first || follows_a_gap) && line.is_stock_title() =>
            {
                LineKind::LeftOut
            }
            () => return LineKind::Entries,
        };
        if self.evidence.holds(text) && (is_quoted || !text.ends_with(':')) {
            LineKind::Entries
        } else {
            kind
        }
    }

    fn is_count(&self, text: &str, below: &[Line]) -> bool {
        let Some(&[count]) = grid::numbers(text).as_deref() else { return false };
        let mut filled = below.iter().filter(|line| !line.is_gap());
        count == filled.clone().count()
            || count < 1000 && !self.evidence.holds(text) && !filled.any(Line::is_numeric)
    }

    /// A sentence or a greeting, unless it is words between commas, or a word and its clue.
    fn is_prose(&self, text: &str) -> bool {
        let text =
            text.trim_end_matches(|c: char| c == ' ' || c > '\u{2300}' && !c.is_alphanumeric());
        let words = text.split_whitespace().filter(|word| !is_marker(word)).count();
        let is_listed = |entry: &String| entry.len() > 3 && self.evidence.holds(entry);
        let is_list = || {
            text.matches(',').count() * 2 + 1 >= words && entries::split(text).iter().any(is_listed)
        };
        let is_clued =
            || entries::halves(text).is_some_and(|(word, _)| self.evidence.holds_line(word));
        (text.ends_with(['.', '!', '?']) && words >= SHORTEST_SENTENCE
            || text.ends_with('!') && words > 1)
            && !is_list()
            && !is_clued()
    }

    fn add(&mut self, line: &Line, has_clues: bool) {
        let plain = self.has_plain_grid.then(|| entries::without_emoji(&line.text));
        let mut text = plain.as_deref().unwrap_or(&line.text);
        // `Words: cat, dog` has a heading before its words, and `cat: a pet` a clue after its word.
        if let Some((head, tail)) = entries::halves(text) {
            let word = entries::split(&entries::without_remarks(head)).concat();
            let is_word = has_clues
                && (!line::is_bare_heading(head)
                    || self.evidence.grid.is_none() && !tail.contains(','))
                || match self.evidence.grid {
                    Some(_) => {
                        text::width(&word) > 2
                            && self.evidence.holds(&word)
                                & !self.evidence.holds_most(entries::split(tail))
                    }
                    None => !line::is_bare_heading(head) && !tail.contains(','),
                };
            if is_word && !self.evidence.holds(text) {
                if !has_clues && self.evidence.grid.is_none() {
                    self.notes.push(format!(
                        "line {}: read {} as a word and its clue",
                        line.number,
                        text::excerpt(text)
                    ));
                }
                return self.words.push_clued(&word, Some(tail.trim_end_matches(['\t', ',', ';'])));
            } else if text[head.len()..].starts_with([':', '：']) {
                if self.evidence.grid.is_none() {
                    self.notes.push(format!(
                        "line {}: read {} as a heading",
                        line.number,
                        text::excerpt(head)
                    ));
                }
                text = tail;
            }
        }
        let next_number = (self.words.len() + 1).to_string();
        let numbered = text.trim_start().strip_prefix(&next_number).filter(|rest| {
            let is_set_off = rest.starts_with(['\t', ',', ';'])
                || rest.starts_with(' ') && self.evidence.grid.is_some();
            is_set_off && rest.contains(char::is_alphabetic) && !self.evidence.holds(text)
        });
        let text = numbered.unwrap_or(text);
        let bare = if text.starts_with('"') { text.into() } else { entries::without_remarks(text) };
        if bare != text && self.evidence.grid.is_none() {
            self.notes.push(format!(
                "line {}: left out the brackets of {}",
                line.number,
                text::excerpt(text)
            ));
        }
        for entry in entries::split(&bare) {
            if entry.contains([' ', ',']) {
                self.phrases.push((self.words.len(), line.number));
            }
            self.words.push(&entry);
        }
    }

    /// Settles whether each entry with single spaces, or commas in quotes, is one word or several.
    fn finish(mut self) -> (WordList, Vec<String>) {
        if self.evidence.grid.is_none() || self.phrases.is_empty() {
            return (self.words, self.notes);
        }
        let parts = |entry: &str| -> Vec<String> {
            let parts = entry.split(if entry.contains(',') { ',' } else { ' ' }).map(str::trim);
            parts
                .filter(|part| text::has_letter(part) && *part != "and")
                .map(String::from)
                .collect()
        };
        // `Some(true)` for several words, `Some(false)` for a phrase, `None` if it cannot be told.
        let verdict = |&(index, _): &(usize, usize)| {
            let (entry, parts) = (self.words.get(index), parts(self.words.get(index)));
            let is_several = self.evidence.holds_most(&parts)
                & self.evidence.holds_most(parts.iter().filter(|part| text::width(part) > 2))
                || parts.len() >= TOO_LONG_FOR_A_PHRASE;
            let is_phrase =
                self.evidence.holds(entry) || parts.iter().all(|part| text::is_one_letter(part));
            (is_phrase || is_several).then_some(!is_phrase)
        };
        let verdicts: Vec<Option<bool>> = self.phrases.iter().map(verdict).collect();
        let count = |verdict: Option<bool>| verdicts.iter().filter(|&&own| own == verdict).count();
        let are_others_split = count(Some(true)) * 2 > self.words.len() - count(None);
        let mut phrases = self.phrases.iter().zip(&verdicts).peekable();
        let mut words = WordList::default();
        for (index, entry) in self.words.iter().enumerate() {
            match phrases.next_if(|(phrase, _)| phrase.0 == index) {
                Some(((_, number), verdict)) if verdict.unwrap_or(are_others_split) => {
                    if let count @ ..=3 = parts(entry).len() {
                        self.notes.push(format!(
                            "line {number}: read {} as {count} separate words",
                            text::excerpt(entry)
                        ));
                    }
                    words.extend(parts(entry));
                }
                _ => words.push_clued(entry, self.words.clue(index)),
            }
        }
        (words, self.notes)
    }
}

/// What a printed page has round its puzzle.
fn is_footer(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_numbered = |name: &&str| {
        text.strip_prefix(name).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    ["://", "www.", "©", "___"].iter().any(|mark| text.contains(mark))
        || ["created with ", "created by ", "made with ", "copyright 2"]
            .iter()
            .any(|start| text.starts_with(start))
        || ["page ", "puzzle ", "puzzle #"].iter().any(is_numbered)
}

/// Whether `text` is the grid over again, in some other notation.
fn repeats(grid: &WordSearch, text: &str) -> bool {
    let start = || grid.row(0).chain(grid.row(1)).flatten().collect::<String>();
    grid.rows > 4
        && text.len() >= grid.area()
        && text.to_lowercase().matches(char::is_alphanumeric).collect::<String>().contains(&start())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(text: &str, grid: Option<&WordSearch>) -> (String, usize) {
        let mut notes = Vec::new();
        let words = read(&line::lines_of(text), grid, &mut notes).unwrap();
        (words.iter().collect::<Vec<_>>().join("/"), notes.len())
    }

    #[test]
    fn the_grid_settles_what_is_an_entry() {
        let grid = WordSearch::of("icecream unixgccx vimwords");
        for (text, wanted, notes) in [
            ("ICE CREAM\nUNIX GCC VIM\nICE AGE", "ICE CREAM/UNIX/GCC/VIM/ICE AGE", 1),
            ("unix vim\nwords ed awk", "unix/vim/words/ed/awk", 2),
            ("aa bb dd ff hh jj", "aa/bb/dd/ff/hh/jj", 0),
            (
                "Word List\n3\n# tools\nunix\nWORDS\nThey run every which way.\nMore: vim\nAnswer Key\ngcc",
                "unix/WORDS/vim",
                2,
            ),
            ("Words: unix, gcc, vim, and ice cream.", "unix/gcc/vim/ice cream", 0),
            ("unix: a system\nvim (3) - an editor\nPage 1 of 2\n\nSolution\ngcc", "unix/vim", 2),
            ("1. **unix** 🐧\n2. ❤️ ice cream🍦", "unix/ice cream", 0),
            ("1 unix\n2 vim (row 3, across)", "unix/vim", 0),
            ("\"unix, gcc, vim, words\"", "unix/gcc/vim/words", 0),
        ] {
            assert_eq!(listed(text, Some(&grid)), (wanted.into(), notes), "{text}");
        }
    }

    #[test]
    fn with_no_grid_every_line_is_a_word_or_is_named() {
        let text = "question\nanswer key\nmade with love\nI love you very much.\nPuzzle 1";
        assert_eq!(listed(text, None), (text.replace('\n', "/"), 0));
        assert_eq!(listed("words\nletters", None), ("letters".into(), 1));
        assert_eq!(listed("2\nzebra\nemu", None), ("zebra/emu".into(), 1));
    }
}
