//! Reads the lines of a word list, leaving out headings, counts, comments and prose.

use std::cell::Cell;

use super::{Line, entries, size};
use crate::puzzle::WordSearch;
use crate::search;
use crate::text::{self, WordList};

/// This many words with single spaces between them are a list, not a phrase.
const TOO_LONG_FOR_A_PHRASE: usize = 6;
const SHORTEST_SENTENCE: usize = 4;
const LONGEST_ENTRY: usize = 400;
const MOST_CELLS_SEARCHED: usize = 200_000_000;

pub fn read(lines: &[Line], grid: Option<&WordSearch>, notes: &mut Vec<String>) -> WordList {
    let mut list = List {
        grid,
        words: WordList::default(),
        spaced: Vec::new(),
        follows_a_gap: false,
        cells_searched: Cell::new(0),
    };
    for (index, line) in lines.iter().enumerate() {
        if list.is_ended_by(line) {
            break;
        } else if !line.is_gap() && !list.is_aside(line, &lines[index + 1..]) {
            list.add(line);
        }
        list.follows_a_gap = line.is_gap();
    }
    list.finish(notes)
}

struct List<'a> {
    grid: Option<&'a WordSearch>,
    words: WordList,
    /// The index and line number of each entry that holds a space.
    spaced: Vec<(usize, usize)>,
    follows_a_gap: bool,
    cells_searched: Cell<usize>,
}

/// A line without a spreadsheet's padding and quotes.
fn content(line: &Line) -> &str {
    line.text.trim_matches([' ', '\t', ',', ';', '"'])
}

impl List<'_> {
    /// A long list and a huge grid must not cost a search for each line, so the answers run out.
    fn grid_holds(&self, word: &str) -> bool {
        let Some(grid) = self.grid.filter(|_| word.len() < LONGEST_ENTRY) else { return false };
        let searched = self.cells_searched.replace(self.cells_searched.get() + grid.area());
        searched < MOST_CELLS_SEARCHED && search::occurring(grid, &WordList::from_iter([word]))[0]
    }

    /// Other tools' keys are often wrong, so the puzzle is solved again. In a bare list, with no
    /// grid to ask, `solution` is just a word.
    fn is_ended_by(&self, line: &Line) -> bool {
        let (name, has_colon) =
            content(line).split_once(':').map_or((content(line), false), |(name, _)| (name, true));
        let name = name.trim_matches(['#', '*', ' ']);
        let is_named = |key: &&str| name.eq_ignore_ascii_case(key);
        let is_heading = has_colon || self.grid.is_some() && self.follows_a_gap;
        let is_key = name.get(..10).is_some_and(|start| start.eq_ignore_ascii_case("answer key"))
            || is_heading
                && !self.words.is_empty()
                && ["solution", "solutions", "answers"].iter().any(is_named);
        is_key && !self.grid_holds(content(line))
    }

    fn is_aside(&self, line: &Line, below: &[Line]) -> bool {
        let text = content(line);
        if !self.words.is_empty() && text.chars().all(char::is_alphabetic) {
            return false;
        }
        let is_comment = text.starts_with('#') || text.starts_with("//");
        let is_heading = self.words.is_empty() && line.is_bare_heading();
        is_comment
            || text.ends_with([':', '：'])
            || self.is_count(text, below)
            || (is_heading || self.is_prose(line) || is_footer(text))
                && !self.grid_holds(text.trim_end_matches(['!', '?']))
    }

    /// A sentence, unless it is words with commas between them and a full stop at the end.
    fn is_prose(&self, line: &Line) -> bool {
        let text = content(line);
        let words = text.split_whitespace().filter(|word| !entries::is_marker(word)).count();
        let is_listed =
            |entry: &String| entry.len() > 3 && (self.grid.is_none() || self.grid_holds(entry));
        let is_list = || {
            text.matches(',').count() * 2 + 1 >= words && entries::split(text).iter().any(is_listed)
        };
        text.ends_with(['.', '!', '?']) && words >= SHORTEST_SENTENCE && !is_list()
    }

    fn is_count(&self, text: &str, below: &[Line]) -> bool {
        let mut filled = below.iter().filter(|line| !line.is_gap());
        match size::numbers(text).as_deref() {
            Some(&[count]) if self.words.is_empty() => {
                let is_likely = self.grid.map_or(count < 1000, |_| !self.grid_holds(text));
                let remaining = filled.clone().count();
                count == remaining || remaining > 0 && is_likely && !filled.any(Line::is_numeric)
            }
            // The size line of the next puzzle, or the `0 0` that ends a series.
            Some([_, _, ..]) => self.grid.is_some_and(|grid| !has_digits(grid)),
            _ => false,
        }
    }

    fn add(&mut self, line: &Line) {
        // `Words: cat, dog` has a heading before its words, and `cat: a pet` a clue after its word.
        let is_clued = |&(word, clue): &(&str, &str)| {
            let is_word = |entry: &String| entry.len() > 2 && self.grid_holds(entry);
            !clue.contains(',')
                && entries::split(word).iter().any(is_word)
                && !self.grid_holds(clue)
        };
        let headed = line.text.split_once(": ").filter(|(before, _)| !before.contains([',', ';']));
        let dashed = || {
            line.text
                .split_once(" - ")
                .filter(|(_, clue)| clue.contains(' ') && !clue.contains(" - "))
        };
        let text = match headed.or_else(dashed).filter(is_clued) {
            Some((word, _)) => word,
            None => headed.map_or(line.text.as_str(), |(_, words)| words),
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
            words.extend(entry.split(' ').filter(|part| text::has_letter(part) && *part != "and"));
        }
        words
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
        assert_eq!(listed("Words: unix, gcc, vim, and ice cream."), "unix/gcc/vim/ice cream");
        assert_eq!(
            listed("unix: a system\nvim (3) - an editor\nPage 1 of 2\n\nSolution\ngcc"),
            "unix/vim"
        );
        assert_eq!(listed("1 unix\n2 vim"), "unix/vim");
    }
}
