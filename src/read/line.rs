//! A line of a file, and what can be told about it without its neighbours.

use super::fate::Why;
use crate::base::memory::{self, OutOfMemory};
use crate::text;

/// Headings that need no colon, in lower case and without spaces.
const BARE_HEADINGS: &str = "words wordlist wordbank wordstofind findthesewords findthewords \
    hiddenwords searchwords list palabras listadepalabras mots listedesmots wörter wortliste \
    parole palavras woorden слова";
/// Titles that say no more than what the page is.
const STOCK_TITLES: &str = "wordsearch wordsearchpuzzle wordfind puzzle grid board";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1, as in the file.
    pub number: usize,
    pub text: String,
}

impl Line {
    /// Tidy lines, numbered from `first`.
    pub fn all(texts: Vec<String>, first: usize) -> Result<Vec<Self>, OutOfMemory> {
        let mut lines = memory::with_capacity(texts.len())?;
        for (mut text, number) in texts.into_iter().zip(first..) {
            if !is_unbroken(&text) {
                tidy(&mut text)?;
            }
            lines.push(Self { number, text });
        }
        Ok(lines)
    }

    /// Without a spreadsheet's padding and quotes, or Markdown's emphasis.
    pub fn content(&self) -> &str {
        self.text.trim_matches([' ', '\t', ',', ';', '"', '*', '|'])
    }

    /// Blank, or a rule.
    pub fn is_gap(&self) -> bool {
        !text::has_letter(&self.text)
    }

    pub fn is_heading(&self) -> bool {
        self.content().ends_with([':', '：']) || is_bare_heading(&self.text)
    }

    /// Whether this could be a row or an entry, rather than what sets them apart.
    pub fn is_content(&self) -> bool {
        !self.is_gap() && !self.is_heading()
    }

    pub fn is_stock_title(&self) -> bool {
        is_one_of(STOCK_TITLES, &self.text)
    }

    pub fn letter_count(&self) -> usize {
        text::letters(&self.text).filter(|letter| text::has_letter(letter)).count()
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
            && self.text.split(|c: char| !c.is_alphanumeric()).all(is_regular)
            && count(char::is_lowercase) >= count(char::is_uppercase)
    }
}

pub fn is_bare_heading(text: &str) -> bool {
    is_one_of(BARE_HEADINGS, text)
}

fn is_one_of(names: &str, text: &str) -> bool {
    let name = |text: &str| text.to_lowercase().matches(char::is_alphanumeric).collect::<String>();
    text.len() < 80 && names.split(' ').collect::<Vec<_>>().contains(&name(text).as_str())
}

/// Letters and full stops alone: nothing to tidy or split. It has no early exit, so it compiles to
/// vector instructions.
#[inline]
pub fn is_unbroken(text: &str) -> bool {
    let is_plain = |byte: u8| {
        ((byte | 0x20).wrapping_sub(b'a') < 26)
            | (byte.wrapping_sub(b'.') < 12)
            | ((byte > 0x7F) & !starts_odd_character(byte))
    };
    text.bytes().fold(!text.is_empty(), |all, byte| all & is_plain(byte))
}

/// The first bytes of the spaces, marks and separators beyond ASCII.
#[inline]
fn starts_odd_character(byte: u8) -> bool {
    (byte & 0xDE == 0xC2) & (byte != 0xC3) | (byte == 0xD8) | (byte == 0xEF)
}

/// Evens out what cannot be seen: odd spaces, invisible marks, markup and trailing blanks.
pub fn tidy(text: &mut String) -> Result<(), OutOfMemory> {
    let is_odd =
        |byte: u8| (byte < b' ') & (byte != b'\t') | (byte == b'<') | starts_odd_character(byte);
    if text.bytes().fold(false, |any, byte| any | is_odd(byte)) {
        let mut even = String::new();
        even.try_reserve(text.len())?;
        let mut rest = text.as_str();
        while let Some(c) = rest.chars().next() {
            let (tag, (own, after)) = (tag_length(rest), rest.split_at(c.len_utf8()));
            even.push_str(if tag.is_some() { "" } else { replacement(c).unwrap_or(own) });
            rest = tag.map_or(after, |length| &rest[length..]);
        }
        *text = even;
    }
    // `Row 1: A B C` is numbered like `1: A B C`.
    let label =
        text.strip_prefix("Row ").and_then(|rest| rest.get(..6).unwrap_or(rest).split_once(':'));
    if label.is_some_and(|(number, _)| number.trim_start().parse::<u16>().is_ok()) {
        text.drain(.."Row ".len());
    }
    // A code fence, or Excel's hint about the separator.
    let bare = text.trim();
    let is_markup = bare.starts_with("```") || bare.len() <= 7 && bare.contains("sep=");
    // Trailing tabs stay: they may be a spreadsheet's empty cells.
    text.truncate(if is_markup || bare.is_empty() { 0 } else { text.trim_end_matches(' ').len() });
    Ok(())
}

pub fn preamble(_: &str) -> Option<(usize, Why)> {
    None
}

/// The length of the HTML tag that `text` starts with.
fn tag_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix('<')?.trim_start_matches('/');
    let length = text.bytes().take(200).position(|byte| byte == b'>')? + 1;
    name.starts_with(|c: char| c.is_ascii_lowercase()).then_some(length)
}

fn replacement(c: char) -> Option<&'static str> {
    match c {
        ' '..='~' | '\t' => None,
        '\u{3000}' => Some("  "),
        '，' | '、' | '،' => Some(","),
        '；' | '؛' => Some(";"),
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => Some("|"),
        // A form feed ends a page of text from a PDF, and Ctrl-Z ends a DOS file.
        '\x0C' | '\x1A' | '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' => Some(""),
        '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' => Some(""),
        _ if c.is_whitespace() => Some(" "),
        _ if c.is_control() => Some("\u{FFFD}"),
        _ => None,
    }
}

#[cfg(test)]
pub fn lines_of(text: &str) -> Vec<Line> {
    Line::all(text.split('\n').map(String::from).collect(), 1).unwrap()
}

#[cfg(test)]
mod tests {
    #[test]
    fn invisible_differences_go() {
        let lines = super::lines_of("sep=;\n```text\n<b>a</b>\u{A0}b\u{200B} \n \t\nc\t\x1b\t");
        let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        assert_eq!(texts, ["", "", "a b", "", "c\t\u{FFFD}\t"]);
    }
}
