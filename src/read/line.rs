//! A line of a file, and what can be told about it without its neighbours.

use super::fate::Why;
use crate::base::memory::OutOfMemory;
use crate::text;

/// A line break inside a table's cell.
pub const CELL_BREAK: char = '\u{2028}';
/// Headings that need no colon, in lower case and without spaces.
const BARE_HEADINGS: &str = "word words wordlist wordbank wordstofind findthesewords findthewords \
    hiddenwords searchwords list vocabulary palabras listadepalabras mots listedesmots wörter \
    wortliste parole palavras woorden слова";
/// A phrase with one of these, at the top of a list, says what the list is.
const NAMES_FOR_WORDS: &str = "words palabras mots wörter parole palavras woorden слова";
/// Titles that say no more than what the page is.
const STOCK_TITLES: &str = "wordsearch wordsearchpuzzle wordfind puzzle grid board";
/// The tags that turn up in text copied from a web page or a chat.
const TAGS: &str = "a b i u s p br hr em li ul ol td th tr h1 h2 h3 h4 div pre span code font mark \
    center strong table tbody thead small sub sup label details summary";
const SHORTEST_SENTENCE: usize = 4;

/// A line, or a piece of one that knows where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Among the lines of its sheet.
    pub index: usize,
    /// Its first byte in the whole line.
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Text that is on no sheet.
    pub fn alone(text: &'a str) -> Self {
        Self {
            index: 0,
            start: 0,
            text,
        }
    }

    /// The piece that is `part`, which is a slice of this text.
    pub fn of(&self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        Self {
            start: self.start + offset.min(self.text.len()),
            text: part,
            ..*self
        }
    }

    pub fn trimmed(&self) -> Self {
        self.of(self.text.trim())
    }

    /// What stands before `piece`.
    pub fn before(&self, piece: Self) -> Self {
        self.of(&self.text[..piece.start - self.start]).trimmed()
    }

    /// From the start of one piece of it to the end of another.
    pub fn stretch(&self, first: Self, last: Self) -> Self {
        self.of(&self.text[first.start - self.start..last.start - self.start + last.text.len()])
    }

    /// Without a spreadsheet's padding and quotes, or Markdown's emphasis.
    pub fn content(&self) -> &'a str {
        self.text.trim_matches([' ', '\t', ',', ';', '"', '*', '|'])
    }

    /// Blank, or a rule.
    pub fn is_gap(&self) -> bool {
        !text::has_letter(self.text)
    }

    pub fn is_heading(&self) -> bool {
        self.content().ends_with([':', '：']) || is_bare_heading(self.text)
    }

    /// Whether this could be a row or an entry, rather than what sets them apart.
    pub fn is_content(&self) -> bool {
        !self.is_gap() && !self.is_heading()
    }

    pub fn is_stock_title(&self) -> bool {
        is_one_of(STOCK_TITLES, self.text)
    }

    /// Several words that end as a sentence or a greeting does, but for any arrows or emoji.
    pub fn is_sentence(&self) -> bool {
        let text = self
            .content()
            .trim_end_matches(|c: char| c == ' ' || c >= '←' && !c.is_alphanumeric());
        let words = text
            .split_whitespace()
            .filter(|word| !is_marker(word))
            .count();
        text.ends_with(['.', '!', '?']) && words >= SHORTEST_SENTENCE
            || text.ends_with('!') && words > 1
    }

    /// What a printed page has round its puzzle.
    pub fn is_furniture(&self) -> bool {
        let text = self.content().to_lowercase();
        let is_numbered = |name: &&str| {
            text.strip_prefix(name)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let credits = [
            "created with ",
            "created by ",
            "made with ",
            "copyright 2",
            "sent from my ",
        ];
        ["://", "www.", "©", "___"]
            .iter()
            .any(|mark| text.contains(mark))
            || credits.iter().any(|start| text.starts_with(start))
            || ["page ", "puzzle ", "puzzle #"].iter().any(is_numbered)
    }

    pub fn letter_count(&self) -> usize {
        text::letters(self.text)
            .filter(|letter| text::has_letter(letter))
            .count()
    }

    /// Nothing but numbers and what separates them.
    pub fn is_numeric(&self) -> bool {
        !self.is_gap()
            && self
                .text
                .chars()
                .all(|c| c.is_ascii_digit() || !text::is_letter(c))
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
            && self
                .text
                .split(|c: char| !c.is_alphanumeric())
                .all(is_regular)
            && count(char::is_lowercase) >= count(char::is_uppercase)
    }
}

pub fn is_bare_heading(text: &str) -> bool {
    is_one_of(BARE_HEADINGS, text)
}

/// A bare heading, or one such as `Find these 12 words`.
pub fn names_the_list(text: &str) -> bool {
    let mut parts = text.split(|c: char| !c.is_alphabetic());
    is_bare_heading(text.trim_end_matches(|c: char| !c.is_alphabetic()))
        || !text.contains([',', ';', '\t'])
            && !text.contains("  ")
            && !text.ends_with(['.', '!'])
            && parts.any(|part| is_one_of(NAMES_FOR_WORDS, part))
}

/// A bullet or a tick box.
pub fn is_bullet(token: &str) -> bool {
    matches!(
        token,
        "-" | "*"
            | "+"
            | ">"
            | "#"
            | "["
            | "]"
            | "[]"
            | "[x]"
            | "[X]"
            | "□"
            | "☐"
            | "☑"
            | "✓"
            | "✔"
            | "➤"
            | "❑"
    ) || token.chars().all(|c| {
        !c.is_ascii() && c != '©' && !text::is_letter(c) && !text::is_punctuation(&c.to_string())
            || c == '·'
    })
}

/// A bullet, or a number such as `1.` or `(2)`.
pub fn is_marker(token: &str) -> bool {
    let number = token.trim_start_matches('(').strip_suffix(['.', ')', ':']);
    number.is_some_and(|number| {
        !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
    }) || !token.is_empty() && is_bullet(token)
}

/// A time of day, perhaps with its date: `10:32`, `12/03/24, 9:05 PM`, `Today at 10:32`.
pub fn is_time(text: &str) -> bool {
    let is_clock = |part: &str| {
        part.split_once(':').is_some_and(|(hours, rest)| {
            hours.len() <= 2
                && hours.parse::<u8>().is_ok()
                && rest
                    .get(..2)
                    .is_some_and(|minutes| minutes.parse::<u8>().is_ok())
        })
    };
    let mut parts = text.split([' ', ',', 'T']);
    let words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    text.len() < 60
        && parts.any(is_clock)
        && (words
            .clone()
            .all(|word| is_one_of("am pm a p m t z at", word))
            || words.clone().any(|word| is_one_of("today yesterday", word)))
}

pub fn is_one_of(names: &str, text: &str) -> bool {
    let is_named =
        |name: String| names.contains(&name) && names.split_whitespace().any(|own| own == name);
    text.len() < 80 && is_named(text.to_lowercase().matches(char::is_alphanumeric).collect())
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
    text.bytes()
        .fold(!text.is_empty(), |all, byte| all & is_plain(byte))
}

/// The first bytes of the spaces, marks and separators beyond ASCII.
#[inline]
fn starts_odd_character(byte: u8) -> bool {
    (byte & 0xDE == 0xC2) & (byte != 0xC3) | (byte == 0xD8) | (byte == 0xEF)
}

/// Evens out what cannot be seen: odd spaces, invisible marks and trailing blanks. Text that
/// `is_pasted` also loses its tags, and has plain signs for wide ones.
pub fn tidy(text: &mut String, is_pasted: bool) -> Result<(), OutOfMemory> {
    let is_odd =
        |byte: u8| (byte < b' ') & (byte != b'\t') | (byte == b'<') | starts_odd_character(byte);
    if text.bytes().fold(false, |any, byte| any | is_odd(byte)) {
        let mut even = String::new();
        even.try_reserve(text.len())?;
        let (mut rest, has_tags) = (text.as_str(), is_pasted && has_tags(text));
        while let Some(c) = rest.chars().next() {
            let (tag, (own, after)) = (
                tag_length(rest).filter(|_| has_tags),
                rest.split_at(c.len_utf8()),
            );
            // A non-joiner belongs to the letter before it, if there is one.
            let is_void = tag.is_some() || c == '\u{200C}' && !even.ends_with(text::is_letter);
            let other = plain_sign(c).filter(|_| is_pasted).or(replacement(c));
            even.push_str(if is_void { "" } else { other.unwrap_or(own) });
            rest = tag.map_or(after, |length| &rest[length..]);
        }
        *text = even;
    }
    // Trailing tabs stay: they may be a spreadsheet's empty cells.
    text.truncate(if text.trim().is_empty() {
        0
    } else {
        text.trim_end_matches(' ').len()
    });
    Ok(())
}

/// What a program has put before the text of a line, or in place of it: its length, and why it
/// goes.
pub fn preamble(text: &str) -> Option<(usize, Why)> {
    let bare = text.trim();
    if bare.starts_with("```") || is_separator_hint(bare) {
        return Some((text.len(), Why::Markup));
    }
    // An e-mail's quotation.
    if bare.starts_with('>') {
        let marks = text.len() - text.trim_start_matches(['>', ' ']).len();
        let length = text[..marks].rfind('>')? + 1;
        return Some((length + usize::from(length < marks), Why::Markup));
    }
    // `Row 1: A B C` is numbered like `1: A B C`.
    let label = text
        .strip_prefix("Row ")
        .and_then(|rest| rest.get(..6).unwrap_or(rest).split_once(':'));
    if label.is_some_and(|(number, _)| number.trim_start().parse::<u16>().is_ok()) {
        return Some(("Row ".len(), Why::Numbering));
    }
    Some((text.len() - after_stamp(text)?.len(), Why::TimeStamp))
}

/// Excel's `sep=;`
pub fn is_separator_hint(text: &str) -> bool {
    text.len() <= 7 && text.contains("sep=")
}

/// Whether a line is HTML, rather than about it, as `bold: the <b> tag` is.
pub fn has_tags(text: &str) -> bool {
    let is_tag_at = |(at, _): (usize, &str)| tag_length(&text[at..]).is_some();
    tag_length(text.trim_start()).is_some()
        || text.match_indices("</").any(is_tag_at)
        || text.match_indices("<br").any(is_tag_at)
}

/// The message of `[10:32] Jo: cat` or `12/03/24, 10:32 - Jo: cat`.
fn after_stamp(text: &str) -> Option<&str> {
    let head = &text[..text.floor_char_boundary(40)];
    let (time, is_bracketed) = match head.strip_prefix(['[', '(']) {
        Some(rest) => (&head[..rest.find([']', ')'])? + 2], true),
        None if head.starts_with(|c: char| c.is_ascii_digit()) => {
            let ends = head.match_indices(' ').map(|(at, _)| &head[..at]);
            (ends.rev().find(|time| is_time(time))?, false)
        }
        None => return None,
    };
    if !is_time(time.trim_matches(['[', ']', '(', ')'])) {
        return None;
    }
    let rest = text[time.len()..].trim_start_matches([' ', '-']);
    let sender = rest.split_once([':', '>']).filter(|(name, message)| {
        name.split(' ').count() <= 4
            && name.len() < 40
            && (message.is_empty() || message.starts_with(' '))
    });
    // `10:30 half past ten` is a word and its clue.
    sender
        .map(|(_, message)| message.trim_start())
        .or(is_bracketed.then_some(rest))
}

/// The length of the HTML tag that `text` starts with.
fn tag_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('<')?.trim_start_matches('/');
    let length = text.bytes().take(200).position(|byte| byte == b'>')? + 1;
    let name = rest.split([' ', '/', '>']).next()?;
    TAGS.split_whitespace()
        .any(|tag| tag == name)
        .then_some(length)
}

fn plain_sign(c: char) -> Option<&'static str> {
    match c {
        '，' | '、' | '،' => Some(","),
        '；' | '؛' => Some(";"),
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => Some("|"),
        _ => None,
    }
}

fn replacement(c: char) -> Option<&'static str> {
    match c {
        ' '..='~' | '\t' | CELL_BREAK => None,
        '\u{3000}' => Some("  "),
        // A form feed ends a page of text from a PDF, and Ctrl-Z ends a DOS file.
        '\x0C' | '\x1A' | '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' => Some(""),
        '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' => Some(""),
        _ if c.is_whitespace() => Some(" "),
        _ if c.is_control() => Some("\u{FFFD}"),
        _ => None,
    }
}
