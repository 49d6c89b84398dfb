//! A list that is a table: a column of words, and perhaps one of clues.

use super::entries;
use crate::read::Line;
use crate::text::{self, WordList};

const WORD_HEADS: &str =
    "word words term terms answer answers vocabulary vocab palabra palabras mot mots wort wörter";
const CLUE_HEADS: &str = "clue clues definition definitions meaning meanings translation translations hint hints \
    pista definición significado traducción indice définition traduction hinweis bedeutung übersetzung";

#[derive(Clone, Copy)]
pub struct Table {
    delimiter: char,
    word: usize,
    clue: usize,
    has_header: bool,
}

fn fields(line: &str, delimiter: char) -> Vec<String> {
    let (mut fields, mut rest) = (Vec::new(), Some(line));
    while let Some(line) = rest {
        let quoted = entries::quoted(line).filter(|(_, after)| {
            !line.starts_with('\t') && (after.is_empty() || after.starts_with(delimiter))
        });
        let (own, after) = quoted.unwrap_or((String::new(), line));
        let (field, more) =
            after.split_once(delimiter).map_or((after, None), |(field, more)| (field, Some(more)));
        fields.push((own + field).trim().to_owned());
        rest = more;
    }
    fields
}

impl Table {
    /// The table whose header is `line`.
    pub fn headed(line: &Line) -> Option<Self> {
        ['\t', ';', '|', ',']
            .into_iter()
            .filter(|&delimiter| line.text.len() < 400 && line.text.contains(delimiter))
            .find_map(|delimiter| {
                let heads = fields(&line.text.to_lowercase(), delimiter);
                let is_named = |head: &str, names: &str| {
                    head.split([' ', '*', '/'])
                        .any(|part| names.split_whitespace().any(|name| name == part))
                };
                let clue = heads.iter().position(|head| is_named(head, CLUE_HEADS))?;
                let word = (0..heads.len())
                    .find(|&index| index != clue && is_named(&heads[index], WORD_HEADS))?;
                Some(Self { delimiter, word, clue, has_header: true })
            })
    }

    /// The table of two columns that every one of `lines` is a row of.
    pub fn of_pairs<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> Option<Self> {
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
        Some(Self { delimiter, word: 0, clue: 1, has_header: false })
    }

    pub fn read(self, lines: &[Line], notes: &mut Vec<String>) -> WordList {
        let mut rows = lines.iter().filter(|line| {
            !line.is_gap() && !line.text.starts_with('#') && Self::headed(line).is_none()
        });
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
