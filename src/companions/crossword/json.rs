//! The document of `--json`.

use serde::Serialize;

use super::{Direction, Game};
use crate::text::is_unprintable;

pub fn json(game: &Game) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u32,
        title: Option<&'a str>,
        author: Option<&'a str>,
        notes: Option<&'a str>,
        rows: usize,
        cols: usize,
        entries: Vec<Word<'a>>,
    }
    #[derive(Serialize)]
    struct Word<'a> {
        label: &'a str,
        row: usize,
        col: usize,
        direction: Direction,
        clue: &'a str,
        answer: Option<String>,
    }
    let crossword = &game.crossword;
    let (rows, cols) = (crossword.rows, crossword.cols);
    let entries = crossword.entries.iter().filter_map(|entry| {
        Some(Word {
            label: &entry.label,
            row: entry.squares[0] / cols + 1,
            col: entry.squares[0] % cols + 1,
            direction: entry.direction,
            clue: entry.clue.as_deref()?,
            answer: crossword.answer(entry),
        })
    });
    let document = Document {
        version: 1,
        title: crossword.title.as_deref(),
        author: crossword.author.as_deref(),
        notes: crossword.notes.as_deref(),
        rows,
        cols,
        entries: entries.collect(),
    };
    // JSON leaves the C1 and direction controls as they are, and a terminal may obey them.
    let escaped = |c: char| {
        if is_unprintable(c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    Ok(serde_json::to_string(&document)?
        .chars()
        .map(escaped)
        .collect())
}
