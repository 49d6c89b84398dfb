//! Finds the title and the word list in the text round the grid.

use super::evidence::Evidence;
use super::{Line, ReadError, list};
use crate::base::memory::OutOfMemory;
use crate::puzzle::{Puzzle, WordSearch};
use crate::search;
use crate::text::{self, WordList};

/// Cyrillic and Greek letters whose capitals are Latin ones, which a phone's scanner mixes up.
const LOOK_ALIKES: [(&str, &str); 2] =
    [("авекмнорстухіјѕ", "abekmhopctyxijs"), ("αβεζηικμνορτυχ", "abezhikmnoptyx")];

#[derive(Default)]
pub struct Around {
    pub above: Vec<Line>,
    /// What is beside the grid, then what follows it as far as the next grid.
    pub below: Vec<Line>,
    pub below_next_grid: Vec<Line>,
    pub size_line: Option<usize>,
    /// Whether the grid is so slight that it may be a few listed words of one length.
    pub may_be_all_words: bool,
}

impl Around {
    pub fn puzzle(self, grid: WordSearch, notes: &mut Vec<String>) -> Result<Puzzle, ReadError> {
        let grid = self.in_one_script(grid, notes)?;
        let mut words = list::read(&self.below, Some(&grid), notes)?;
        let mut start = self.above.len();
        if self.above.iter().any(Line::is_content) {
            let after_size =
                self.size_line.map(|size| self.above.partition_point(|line| line.number < size));
            let first =
                start_of_list(&grid, &self.above)?.or(after_size.filter(|_| words.is_empty()));
            let mut own_notes = Vec::new();
            let mut listed =
                list::read(&self.above[first.unwrap_or(start)..], Some(&grid), &mut own_notes)?;
            // If there is a list below, words above are a title unless they are a list by themselves.
            let is_outdone = found(&grid, &words) > 0
                && (listed.len() < 3 || found(&grid, &listed) * 2 <= listed.len());
            if words.is_empty() || listed.len() > 1 && !is_outdone {
                listed.append(&words);
                (start, words) = (first.unwrap_or(start), listed);
                notes.append(&mut own_notes);
            }
        }
        // The next grid may be this one's key, with the list after both.
        if words.is_empty() {
            let listed = list::read(&self.below_next_grid, Some(&grid), &mut Vec::new())?;
            words = if found(&grid, &listed) > 0 { listed } else { words };
        }
        if self.may_be_all_words && self.is_only_a_list(&grid, &words) {
            return Err(ReadError::NoGrid);
        }
        let is_text =
            |line: &&Line| line.is_content() && !line.is_numeric() && !line.text.contains("___");
        let mut unused = self.above[..start].iter().filter(is_text);
        let title =
            unused.next().map(|line| line.content().trim_matches([' ', '#', '*', '=', '-']));
        let may_be_word =
            |line: &&Line| line.text.split_whitespace().count() <= 3 && !line.text.contains(':');
        list::note_left_out(unused.filter(may_be_word), notes);
        let title = title.filter(|title| title.chars().count() <= 100).map(String::from);
        Ok(Puzzle { title, grid, words })
    }

    fn is_only_a_list(&self, grid: &WordSearch, words: &WordList) -> bool {
        let others = self.above.iter().chain(&self.below).filter(|line| !line.is_gap()).count();
        let is_too_long = |word: &&str| text::word_letters(word).count() > grid.rows.max(grid.cols);
        let are_most_too_long = words.iter().filter(is_too_long).count() * 2 > words.len();
        (others >= 2 * grid.rows || are_most_too_long) && found(grid, words) * 4 < others
    }

    /// `grid` with its few look-alikes read as Latin, unless a listed word is spelt with them.
    fn in_one_script(
        &self,
        grid: WordSearch,
        notes: &mut Vec<String>,
    ) -> Result<WordSearch, ReadError> {
        let latin = |letter: &str| {
            let twin = |(other, latin): (&str, &'static str)| {
                latin.get(other.chars().position(|c| letter.chars().eq([c]))?..)?.get(..1)
            };
            LOOK_ALIKES.into_iter().find_map(twin)
        };
        let mut foreign = grid
            .alphabet
            .letters()
            .iter()
            .filter(|letter| letter.starts_with(|c| ('\u{370}'..'\u{530}').contains(&c)))
            .peekable();
        if foreign.peek().is_none() || !foreign.all(|letter| latin(letter).is_some()) {
            return Ok(grid);
        }
        let mut odd = grid.positions().filter(|&at| grid.letter(at).and_then(latin).is_some());
        let is_listed = Evidence::weigh(Some(&grid), |evidence| {
            let words =
                self.above.iter().chain(&self.below).flat_map(|line| line.text.split([' ', ',']));
            words
                .filter(|word| {
                    word.split_terminator("").any(|c| latin(&c.to_lowercase()).is_some())
                        && evidence.holds(word)
                })
                .count()
                > 0
        });
        let (Some(first), count) = (odd.next(), odd.count() + 1) else { return Ok(grid) };
        if is_listed || count * 4 > grid.area() {
            return Ok(grid);
        }
        notes.push(format!(
            "read {} as Latin, the first at {first}",
            text::plural(count, "Cyrillic or Greek look-alike")
        ));
        Ok(grid.respelled(|letter| latin(letter).unwrap_or(letter).into())?)
    }
}

fn found(grid: &WordSearch, words: &WordList) -> usize {
    search::occurring(grid, words).into_iter().filter(|&found| found).count()
}

/// Where the list above the grid starts: at a heading, or with the first paragraph that has its
/// share of words in the grid.
fn start_of_list(grid: &WordSearch, above: &[Line]) -> Result<Option<usize>, OutOfMemory> {
    let read = |lines: &[Line]| list::read(lines, Some(grid), &mut Vec::new());
    let is_list = |words: WordList| found(grid, &words) * 3 >= words.len().max(1);
    if let Some(heading) = above.iter().position(Line::is_heading)
        && is_list(read(&above[heading..])?)
    {
        return Ok(Some(heading));
    }
    let mut start = 0;
    for paragraph in above.chunk_by(|a, b| a.is_gap() == b.is_gap()).take(100) {
        let (first, others, rest) =
            (&paragraph[0], &paragraph[1..], &above[start + paragraph.len()..]);
        let is_title = start == 0
            && others.is_empty()
            && (read(rest)?.len() > 1
                || first.is_capitalised()
                    && !first.text.contains([',', ';', ':', '•', '\t'])
                    && !first.text.contains("  "));
        let is_unlike = first.is_stock_title()
            || first.is_capitalised()
                && (!others.iter().any(Line::is_capitalised) || first.text.split(' ').count() > 3);
        let is_word = || Evidence::weigh(Some(grid), |evidence| evidence.holds_line(&first.text));
        let skipped = usize::from(is_unlike && !others.is_empty() && !is_word());
        if !is_title && is_list(read(&paragraph[skipped..])?) {
            return Ok(Some(start + skipped));
        }
        start += paragraph.len();
    }
    Ok(None)
}
