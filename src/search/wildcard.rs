//! A word with blanks (`c?t`, `c_t`, `r..n`) stands for the words that fit it.

use super::explore::{Next, explore};
use super::solve::occurring;
use crate::puzzle::{Direction, Place, Position, Rule, WordSearch};
use crate::text::{self, Code, HOLE, WordList};

/// If no listed or English word fits, at most this many other spellings do.
pub const MOST_SPELLINGS: usize = 20;
/// How many cells may be compared in looking for those.
const EFFORT: usize = 2_000_000_000;
const BENT_EFFORT: usize = 50_000_000;

pub struct Fits {
    pub words: WordList,
    /// Whether there may be more.
    pub is_cut: bool,
}

/// `word` with `?` for each blank, however it was written.
pub fn with_question_marks(word: &str) -> String {
    let word = word.replace(['？', '_', '＿'], "?");
    if has_dots_for_letters(&word) {
        word.replace('.', "?")
    } else {
        word
    }
}

pub fn has_blanks(word: &str) -> bool {
    with_question_marks(word).contains('?')
}

/// True of `r..n` and `.a.e`. In `St. John` and `U.S.A.` each dot follows a letter.
fn has_dots_for_letters(word: &str) -> bool {
    let mut before_each_dot = word.rsplit('.').skip(1);
    word.matches('.').count() >= 2 && before_each_dot.any(|part| !text::has_letter(part))
}

/// Whether `text` is worth a search even if it has no letter: `???`, `___` or `...`.
pub fn starts_with_blanks(text: &str) -> bool {
    with_question_marks(text).starts_with("??")
}

/// What `word` stands for, or `None` if it is no wildcard.
pub fn fits(grid: &WordSearch, word: &str, listed: &WordList) -> Option<Fits> {
    let rules = grid.alphabet.rules();
    let pattern = with_question_marks(word);
    let is_a_letter = grid.alphabet.has("?") || word.contains('_') && grid.alphabet.has("_");
    if !pattern.contains('?') || word.contains('¿') || is_a_letter {
        return None;
    }
    let key = rules.key(&pattern);
    if listed
        .iter()
        .any(|listed| rules.key(&with_question_marks(listed)) == key)
    {
        return None;
    }
    let wanted: Vec<&str> = text::letters(&key)
        .filter(|&letter| letter == "?" || !text::is_punctuation(letter))
        .collect();
    let is_like = |key: &str| {
        text::word_letters(key).count() == wanted.len()
            && text::word_letters(key)
                .zip(&wanted)
                .all(|(own, &wanted)| wanted == "?" || own == wanted)
    };
    let is_listed_like = |word: &&str| {
        is_like(&rules.key(word)) || is_like(&text::key_without_accents(&rules.key(word)))
    };
    let mut known: WordList = listed.iter().filter(is_listed_like).collect();
    known.extend(text::english_words(|word| {
        word.len() == wanted.len() && is_like(word)
    }));
    let known = known.distinct(rules);
    let words = known.select(
        (0..)
            .zip(occurring(grid, &known))
            .filter(|&(_, found)| found)
            .map(|(index, _)| index),
    );
    Some(match grid.rule {
        _ if !words.is_empty() => Fits {
            words,
            is_cut: false,
        },
        Rule::Straight => spellings(grid, &wanted),
        _ => bent_spellings(grid, &wanted),
    })
}

fn spellings(grid: &WordSearch, wanted: &[&str]) -> Fits {
    let codes: Vec<Option<Code>> = wanted
        .iter()
        .map(|&letter| (letter != "?").then(|| grid.alphabet.code(letter)))
        .collect();
    let (mut found, mut effort) = (Vec::<String>::new(), EFFORT);
    let lines = grid.positions().flat_map(|start| {
        Direction::ALL.map(|direction| Place {
            start,
            direction,
            len: codes.len(),
        })
    });
    for line in lines.filter(|line| grid.contains(line.end())) {
        let agrees = |&(at, code): &(_, &Option<Code>)| {
            code.map_or(grid.code(at) != HOLE, |code| grid.code(at) == code)
        };
        let agreeing = line.cells().zip(&codes).take_while(agrees).count();
        effort = effort.saturating_sub(1 + agreeing * if agreeing == codes.len() { 20 } else { 1 });
        if agreeing == codes.len() {
            let spelling = line.cells().filter_map(|at| grid.letter(at)).collect();
            found.extend(Some(spelling).filter(|spelling| !found.contains(spelling)));
        }
        if effort == 0 || found.len() > MOST_SPELLINGS {
            break;
        }
    }
    Fits {
        is_cut: effort == 0 || found.len() > MOST_SPELLINGS,
        words: found.iter().take(MOST_SPELLINGS).collect(),
    }
}

fn bent_spellings(grid: &WordSearch, wanted: &[&str]) -> Fits {
    let (mut found, mut effort) = (Vec::<String>::new(), BENT_EFFORT);
    let mut look = |cells: &[Position], letters: &str| {
        let (last, wish) = (cells[cells.len() - 1], wanted[cells.len() - 1]);
        match () {
            () if wish != "?" && grid.letter(last) != Some(wish) => return Next::Back,
            () if cells.len() < wanted.len() => return Next::Deeper,
            () => found.extend(Some(letters.into()).filter(|spelling| !found.contains(spelling))),
        }
        if found.len() > MOST_SPELLINGS {
            Next::Stop
        } else {
            Next::Back
        }
    };
    let is_cut = !grid
        .positions()
        .all(|start| explore(grid, start, &mut effort, &mut look));
    Fits {
        is_cut,
        words: found.iter().take(MOST_SPELLINGS).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_and_underscores_are_blanks_but_not_in_an_abbreviation_or_a_listed_word() {
        let (grid, listed) = (
            WordSearch::of("rainx xxrnx"),
            WordList::from_iter(["rn", "so..."]),
        );
        for pattern in ["r..n", "r__n", "ra_n", ".a.n", "r?_n"] {
            let words = fits(&grid, pattern, &listed).unwrap().words;
            assert_eq!(words.iter().collect::<Vec<_>>(), ["rain"], "{pattern}");
        }
        for word in ["St. John", "U.S.A.", "J. R. R. Tolkien", ".net", "So..."] {
            assert!(fits(&grid, word, &listed).is_none(), "{word}");
        }
    }

    #[test]
    fn known_words_come_before_other_spellings() {
        let grid = WordSearch::of("catxq uzqzo tcqtw");
        let fitting = |word: &str| {
            fits(&grid, word, &WordList::from_iter(["who?"]))
                .map(|fits| fits.words.iter().collect::<Vec<_>>().join(" "))
        };
        assert_eq!(
            ["C?T", "at?q", "j?b"].map(fitting),
            ["cat cut", "atxq", ""].map(|words| Some(words.into()))
        );
        assert_eq!(["cat", "who?"].map(fitting), [None, None]);
        assert!(
            fits(
                &WordSearch::of("qzxjv kqvzx jxkqz"),
                "???",
                &WordList::default()
            )
            .unwrap()
            .is_cut
        );
    }
}
