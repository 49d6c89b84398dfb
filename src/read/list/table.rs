//! A list that is a table: a column of words, and perhaps one of clues.

use super::{content, entries};
use crate::read::Line;
use crate::text::{self, WordList};

const WORD_HEADS: &str =
    "word words term terms answer answers vocabulary vocab palabra palabras mot mots wort wörter";
const CLUE_HEADS: &str = "clue clues definition definitions meaning meanings translation translations hint hints \
    question questions means description pregunta frage pista definición significado traducción indice définition traduction hinweis bedeutung übersetzung";

/// A vocabulary table is headed by two of these.
const LANGUAGES: &str = "english spanish french german italian portuguese dutch russian latin español inglés \
    français anglais deutsch englisch";
/// A sheet may have this many lines above its table, from a title on.
const MOST_LINES_ABOVE: usize = 5;

#[derive(Clone, Copy)]
pub struct Table {
    delimiter: char,
    word: usize,
    clue: usize,
    has_header: bool,
    /// The number of its first line.
    start: usize,
}

fn fields(line: &str, delimiter: char) -> Vec<String> {
    let (mut fields, mut rest) = (Vec::new(), Some(line));
    while let Some(line) = rest {
        let quoted = entries::quoted(line)
            .filter(|(_, after)| after.is_empty() || after.starts_with(delimiter));
        let (own, after) = quoted.unwrap_or((String::new(), line));
        let (field, more) =
            after.split_once(delimiter).map_or((after, None), |(field, more)| (field, Some(more)));
        fields.push((own + field).trim().to_owned());
        rest = more;
    }
    fields
}

fn filled_fields(line: &Line, delimiter: char) -> Vec<String> {
    let mut fields = fields(&line.text, delimiter);
    fields.retain(|field| text::has_letter(field));
    fields
}

fn is_named(head: &str, names: &str) -> bool {
    head.split([' ', '*', '/']).any(|part| names.split_whitespace().any(|name| name == part))
}

/// The text of a line that has only one cell.
fn lone_cell(line: &Line) -> Option<String> {
    let delimiter = ['\t', ';'].into_iter().find(|&delimiter| line.text.contains(delimiter));
    let [title] = filled_fields(line, delimiter.unwrap_or(',')).try_into().ok()?;
    Some(title).filter(|title| !title.contains('|'))
}

impl Table {
    /// The table whose header is the first of `rows`, or stands under a title.
    pub fn with_header<'a>(rows: impl Iterator<Item = &'a Line> + Clone) -> Option<Self> {
        let has_title = lone_cell(rows.clone().next()?).is_some();
        rows.take(if has_title { MOST_LINES_ABOVE + 1 } else { 1 }).find_map(Self::headed)
    }

    fn headed(line: &Line) -> Option<Self> {
        ['\t', ';', '|', ',']
            .into_iter()
            .filter(|&delimiter| line.text.len() < 400 && line.text.contains(delimiter))
            .find_map(|delimiter| {
                let heads = fields(&line.text.to_lowercase(), delimiter);
                let clue = heads.iter().position(|head| is_named(head, CLUE_HEADS))?;
                let word = (0..heads.len())
                    .find(|&index| index != clue && is_named(&heads[index], WORD_HEADS))?;
                Some(Self { delimiter, word, clue, has_header: true, start: line.number })
            })
    }

    /// The table of two columns that every one of `lines` is a row of, but for a title.
    pub fn of_pairs<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> Option<Self> {
        let has_title =
            lone_cell(lines.clone().next()?).is_some() && lines.clone().nth(2).is_some();
        let lines = lines.skip(usize::from(has_title));
        let is_pair = |line: &Line, delimiter| {
            fields(&line.text, delimiter)
                .iter()
                .take(2)
                .filter(|field| text::has_letter(field))
                .count()
                == 2
        };
        let delimiter = ['\t', ';', ',']
            .into_iter()
            .find(|&delimiter| lines.clone().all(|line| is_pair(line, delimiter)))?;
        let are_languages = |line: &Line| {
            fields(&line.text.to_lowercase(), delimiter)
                .iter()
                .take(2)
                .all(|head| is_named(head, LANGUAGES))
        };
        let is_headed = lines.clone().map(are_languages).take(2).eq([true, false]);
        let start = lines.clone().nth(usize::from(is_headed))?.number;
        Some(Self { delimiter, word: 0, clue: 1, has_header: false, start })
    }

    fn rows(self, lines: &[Line]) -> impl Iterator<Item = &Line> + Clone {
        content(lines).filter(move |line| line.number >= self.start && Self::headed(line).is_none())
    }

    /// The most filled cells in a row.
    pub fn width<'a>(self, rows: impl Iterator<Item = &'a Line>) -> usize {
        rows.map(|line| filled_fields(line, self.delimiter).len()).max().unwrap_or(0)
    }

    pub fn has_spare_columns<'a>(self, rows: impl Iterator<Item = &'a Line>) -> bool {
        !self.has_header && self.delimiter != ',' && self.width(rows) > 2
    }

    pub fn above(self, lines: &[Line]) -> impl Iterator<Item = &Line> {
        content(lines).take_while(move |line| line.number < self.start)
    }

    /// The title above the table, if there is one. Any other line there is left out.
    pub fn title(self, lines: &[Line], notes: &mut Vec<String>) -> Option<String> {
        let mut above = self.above(lines);
        let first = above.next()?;
        let title = lone_cell(first);
        match &title {
            Some(title) => notes.push(format!(
                "line {}: read {} as the title",
                first.number,
                text::excerpt(title)
            )),
            None => super::note_left_out([first].into_iter(), notes),
        }
        super::note_left_out(above, notes);
        title
    }

    pub fn read(self, lines: &[Line], notes: &mut Vec<String>) -> WordList {
        let mut rows = self.rows(lines);
        let mut words = WordList::default();
        while let Some(line) = rows.next() {
            // A quoted cell may hold line breaks.
            let mut row = line.text.clone();
            let is_open = |row: &str| {
                row.contains(&format!("{}\"", self.delimiter)) && row.matches('"').count() % 2 == 1
            };
            while self.delimiter != '\t'
                && row.len() < 2000
                && is_open(&row)
                && let Some(more) = rows.next()
            {
                row = format!("{row} {}", more.text);
            }
            let fields = fields(&row, self.delimiter);
            // With no header, an unquoted comma is part of the clue.
            let last =
                if self.has_header || self.delimiter != ',' { self.clue + 1 } else { fields.len() };
            let clue = fields.get(self.clue..last).map(|clue| clue.join(", "));
            match fields.get(self.word).filter(|word| text::has_letter(word)) {
                Some(word) => words.push_clued(
                    word,
                    clue.as_deref().map(|clue| clue.trim_end_matches([',', ' '])),
                ),
                None => super::note_left_out([line].into_iter(), notes),
            }
        }
        words
    }
}
