//! Reads the lines of a word list, leaving out headings, counts, comments and prose.

use super::{Line, entries, size};
use crate::puzzle::WordSearch;
use crate::search;
use crate::text::{self, WordList};

/// This many words with single spaces between them are a list, not a phrase.
const TOO_LONG_FOR_A_PHRASE: usize = 6;
const SHORTEST_SENTENCE: usize = 4;

pub fn read(lines: &[Line], grid: Option<&WordSearch>, notes: &mut Vec<String>) -> WordList {
    let mut list = List { grid, words: WordList::default(), spaced: Vec::new() };
    for (index, line) in lines.iter().enumerate() {
        let is_one_word = !line.text.is_empty() && line.text.chars().all(char::is_alphabetic);
        if is_one_word && !list.words.is_empty() {
            list.words.push(&line.text);
        } else if list.is_ended_by(line) {
            break;
        } else if !line.is_gap() && !list.is_aside(line, &lines[index + 1..]) {
            list.add(line);
        }
    }
    list.finish(notes)
}

struct List<'a> {
    grid: Option<&'a WordSearch>,
    words: WordList,
    /// The index and line number of each entry that holds a space.
    spaced: Vec<(usize, usize)>,
}

/// A line without a spreadsheet's padding and quotes.
fn content(line: &Line) -> &str {
    line.text.trim_matches([' ', '\t', ',', ';', '"'])
}

impl List<'_> {
    fn grid_holds(&self, word: &str) -> bool {
        let words = WordList::from_iter([word]);
        self.grid.is_some_and(|grid| word.len() < 400 && search::occurring(grid, &words)[0])
    }

    /// Other tools' keys are often wrong, so the puzzle is solved again.
    fn is_ended_by(&self, line: &Line) -> bool {
        let start: String =
            content(line).trim_start_matches(['#', '*', ' ']).chars().take(12).collect();
        let start = start.to_lowercase();
        let is_key = start.starts_with("answer key")
            || !self.words.is_empty()
                && ["solution:", "solutions:", "answers:"].iter().any(|key| start.starts_with(key));
        is_key && !self.grid_holds(content(line))
    }

    fn is_aside(&self, line: &Line, below: &[Line]) -> bool {
        let text = content(line);
        let is_first = self.words.is_empty();
        let is_footer = ["://", "www.", "©", "___"].iter().any(|mark| text.contains(mark));
        if text.starts_with('#')
            || text.starts_with("//")
            || text.ends_with([':', '：'])
            || is_footer
        {
            return true;
        }
        let is_sentence = text.ends_with(['.', '!', '?'])
            && text.split_whitespace().filter(|word| !entries::is_marker(word)).count()
                >= SHORTEST_SENTENCE;
        let is_count = || match size::numbers(text).as_deref() {
            Some(&[count]) if is_first => {
                let is_number = |line: &Line| line.is_numeric();
                let filled = || below.iter().filter(|line| !line.is_gap());
                filled().count() == count
                    || filled().next().is_some()
                        && !filled().any(is_number)
                        && !self.grid_holds(text)
                        && (self.grid.is_some() || count < 1000)
            }
            // The size line of the next puzzle, or the `0 0` that ends a series.
            Some([_, _, ..]) => self.grid.is_some_and(|grid| !has_digits(grid)),
            _ => false,
        };
        is_count()
            || (is_sentence || is_first && line.is_bare_heading())
                && !self.grid_holds(text.trim_end_matches(['!', '?']))
    }

    fn add(&mut self, line: &Line) {
        // `Words: cat, dog` has its heading on the line.
        let text = match line.text.split_once(": ") {
            Some((heading, rest)) if !heading.contains([',', ';']) => rest,
            _ => &line.text,
        };
        let next_number = (self.words.len() + 1).to_string();
        let numbered = text.trim_start().strip_prefix(&next_number).filter(|rest| {
            rest.starts_with([' ', '\t', ',', ';'])
                && rest.contains(char::is_alphabetic)
                && !self.grid_holds(text)
        });
        for entry in entries::split(numbered.unwrap_or(text)) {
            if entry.contains(' ') {
                self.spaced.push((self.words.len(), line.number));
            }
            self.words.push(&entry);
        }
    }

    /// Settles whether each entry with single spaces is one phrase or several words.
    fn finish(self, notes: &mut Vec<String>) -> WordList {
        let Some(grid) = self.grid.filter(|_| !self.spaced.is_empty()) else { return self.words };
        let entries = self.spaced.iter().map(|&(index, _)| self.words.get(index));
        let trials: WordList =
            entries.flat_map(|entry| [entry].into_iter().chain(entry.split(' '))).collect();
        let mut found = search::occurring(grid, &trials).into_iter();
        let mut spaced = self.spaced.iter().peekable();
        let mut words = WordList::default();
        for (index, entry) in self.words.iter().enumerate() {
            let Some((_, number)) = spaced.next_if(|spaced| spaced.0 == index) else {
                words.push(entry);
                continue;
            };
            let count = entry.split(' ').count();
            let is_phrase = found.next() == Some(true);
            let parts_found = found.by_ref().take(count).filter(|&found| found).count();
            let is_spelled_out = entry.split(' ').all(text::is_one_letter);
            if is_phrase
                || is_spelled_out
                || parts_found * 2 <= count && count < TOO_LONG_FOR_A_PHRASE
            {
                words.push(entry);
                continue;
            }
            if count <= 3 {
                notes.push(format!(
                    "line {number}: read {} as {count} separate words",
                    text::excerpt(entry)
                ));
            }
            words.extend(entry.split(' ').filter(|part| text::has_letter(part)));
        }
        words
    }
}

fn has_digits(grid: &WordSearch) -> bool {
    grid.cells.iter().take(100).any(|row| row.iter().take(100).any(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use super::super::line::lines_of;
    use super::*;

    fn listed(text: &str) -> String {
        let grid = WordSearch::of("icecream unixgccx vimwords");
        read(&lines_of(text), Some(&grid), &mut Vec::new()).iter().collect::<Vec<_>>().join("/")
    }

    #[test]
    fn the_grid_settles_single_spaces() {
        assert_eq!(listed("ICE CREAM\nUNIX GCC VIM\nICE AGE"), "ICE CREAM/UNIX/GCC/VIM/ICE AGE");
        assert_eq!(listed("aa bb dd ff hh jj"), "aa/bb/dd/ff/hh/jj");
        assert_eq!(read(&lines_of("UNIX GCC VIM"), None, &mut Vec::new()).len(), 1);
    }

    #[test]
    fn what_is_not_an_entry_is_left_out() {
        let text = "Word List\n3\n# tools\nunix\nWORDS\nThey run every which way.\nMore: vim\nAnswer Key\ngcc";
        assert_eq!(listed(text), "unix/WORDS/vim");
        assert_eq!(listed("1 unix\n2 vim"), "unix/vim");
    }
}
