//! A line of the file, and what can be told about it without its neighbours.

use crate::text;

/// Headings that need no colon, in lower case and without spaces.
const BARE_HEADINGS: &str = "words wordlist wordbank wordstofind findthesewords findthewords \
    hiddenwords searchwords list palabras listadepalabras mots listedesmots wörter wortliste \
    parole palavras woorden слова";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1, as in the file.
    pub number: usize,
    pub text: String,
}

impl Line {
    /// Blank, or a rule.
    pub fn is_gap(&self) -> bool {
        !text::has_letter(&self.text)
    }

    pub fn letter_count(&self) -> usize {
        text::letters(&self.text).filter(|letter| text::has_letter(letter)).count()
    }

    pub fn is_heading(&self) -> bool {
        self.text.trim_end_matches([',', ';', '\t', '"', '*']).ends_with([':', '：'])
            || self.is_bare_heading()
    }

    /// Whether this could be a row or an entry, rather than what sets them apart.
    pub fn is_content(&self) -> bool {
        !self.is_gap() && !self.is_heading()
    }

    pub fn is_bare_heading(&self) -> bool {
        self.is_one_of(BARE_HEADINGS)
    }

    /// A title that says no more than what the page is.
    pub fn is_stock_title(&self) -> bool {
        self.is_one_of("wordsearch wordsearchpuzzle wordfind puzzle grid")
    }

    fn is_one_of(&self, names: &str) -> bool {
        if self.text.len() > 80 {
            return false;
        }
        let name: String = self.text.to_lowercase().matches(char::is_alphanumeric).collect();
        names.split(' ').any(|known| known == name)
    }

    /// Nothing but numbers and what separates them.
    pub fn is_numeric(&self) -> bool {
        !self.is_gap() && self.text.chars().all(|c| c.is_ascii_digit() || !text::is_letter(c))
    }

    pub fn is_mixed_case(&self) -> bool {
        self.text.contains(char::is_uppercase)
            && self.text.contains(|c: char| c.is_lowercase() && c != 'ß')
    }

    /// Written like `Animals` or `A day out`, not like a row.
    pub fn is_capitalised(&self) -> bool {
        let is_regular = |word: &str| !word.chars().skip(1).any(char::is_uppercase);
        let count = |test: fn(char) -> bool| self.text.matches(test).count();
        self.is_mixed_case()
            && self.text.split([' ', '-']).all(is_regular)
            && count(char::is_lowercase) >= count(char::is_uppercase)
    }
}

#[cfg(test)]
pub fn lines_of(text: &str) -> Vec<Line> {
    text.split('\n').zip(1..).map(|(text, number)| Line { number, text: text.into() }).collect()
}

/// `text` after one step of the pipeline.
#[cfg(test)]
pub fn after(step: fn(&mut Vec<Line>), text: &str) -> String {
    let mut lines = lines_of(text);
    step(&mut lines);
    lines.into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}
