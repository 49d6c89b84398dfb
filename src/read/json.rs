//! JSON: our own document, a saved game, other tools' exports, or a bare array of rows.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Line, ReadError, Reading};
use crate::memory::{self, OutOfMemory};
use crate::puzzle::{GridBuilder, Puzzle, WordSearch};
use crate::saved::{self, Kind};
use crate::text::{self, CaseRules, WordList};

/// The version of the document that `solve`, `discover` and `generate` write.
pub const DOCUMENT_VERSION: u64 = 1;
/// A parsed value takes up to this many times the bytes of its text.
const GROWTH: usize = 32;

/// Rows stay unparsed until their turn, so a large grid is never in memory as values.
#[derive(Deserialize)]
struct Document<'a> {
    title: Option<Value>,
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    #[serde(default, alias = "wordsToSearchFor")]
    words: Option<Vec<Entry>>,
    #[serde(borrow)]
    data: Option<Box<Document<'a>>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a word, or an object with a \"word\"")]
enum Entry {
    Word(String),
    Object { word: String },
}

fn word_list_of(entries: Vec<Entry>) -> WordList {
    let words = entries.into_iter().map(|(Entry::Word(word) | Entry::Object { word })| word);
    words
        .filter(|word| text::has_letter(word))
        .map(|word| text::printable(&word).into_owned())
        .collect()
}

/// The whole text, if it starts as JSON does. A code fence round it is left out.
fn text_of(lines: &[Line]) -> Result<Option<String>, OutOfMemory> {
    let texts = lines.iter().map(|line| line.text.as_str()).filter(|text| !text.starts_with("```"));
    if !matches!(texts.clone().find_map(|text| text.trim_start().chars().next()), Some('{' | '[')) {
        return Ok(None);
    }
    memory::ensure_room(texts.clone().map(str::len).sum::<usize>().saturating_mul(4))?;
    Ok(Some(texts.collect::<Vec<_>>().join("\n")))
}

/// The entries of a list that is a JSON array.
pub fn word_list(lines: &[Line]) -> Result<Option<WordList>, OutOfMemory> {
    Ok(text_of(lines)?.and_then(|text| serde_json::from_str(&text).ok()).map(word_list_of))
}

/// `None` if the text is not JSON after all.
pub fn read(lines: &[Line], notes: &mut Vec<String>) -> Result<Option<Reading>, ReadError> {
    let Some(text) = text_of(lines)? else { return Ok(None) };
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
    let first = values.next().transpose();
    let opening = text.trim_start();
    if opening.starts_with('[') {
        let Ok(Some(rows)) = first.map(|first| first.filter(|_| values.next().is_none())) else {
            return Ok(None);
        };
        let puzzle = Puzzle { title: None, grid: grid(rows)?, words: WordList::default() };
        return Ok(Some(puzzle.into()));
    }
    let is_object = matches!(opening[1..].trim_start().chars().next(), None | Some('"' | '}'));
    let Some(first) =
        first.or_else(|e| if is_object { Err(ReadError::Json(e)) } else { Ok(None) })?
    else {
        return Ok(None);
    };
    if values.next().transpose().map_err(ReadError::Json)?.is_some() {
        notes.push("there is more than one puzzle; using the first".into());
    }
    let saved_game = saved::open(first.get(), Kind::WordSearch)?;
    let puzzle = puzzle(saved_game.unwrap_or(first.get()))?;
    Ok(Some(Reading { puzzle, saved_game: saved_game.map(String::from) }))
}

fn puzzle(json: &str) -> Result<Puzzle, ReadError> {
    #[derive(Deserialize)]
    struct Version {
        version: Option<Value>,
    }
    // A newer document may differ in anything else.
    let Version { version } = serde_json::from_str(json).map_err(ReadError::Json)?;
    if let Some(version) = version.and_then(|v| v.as_u64()).filter(|&v| v > DOCUMENT_VERSION) {
        return Err(ReadError::NewerDocument(version));
    }
    let outer: Document = serde_json::from_str(json).map_err(ReadError::Json)?;
    let document = if outer.grid.or(outer.puzzle).is_some() {
        outer
    } else {
        *outer.data.ok_or(ReadError::JsonWithoutGrid)?
    };
    let rows = document.grid.or(document.puzzle).ok_or(ReadError::JsonWithoutGrid)?;
    let title =
        document.title.and_then(|title| Some(text::printable(title.as_str()?).into_owned()));
    Ok(Puzzle { title, grid: grid(rows)?, words: word_list_of(document.words.unwrap_or_default()) })
}

fn grid(json: &RawValue) -> Result<WordSearch, ReadError> {
    let rows: Vec<&RawValue> =
        serde_json::from_str(json.get()).map_err(|_| ReadError::JsonWithoutGrid)?;
    let is_turkish = json.get().contains("\\u0131") || json.get().contains("\\u0130");
    let mut builder =
        GridBuilder::new(if is_turkish { CaseRules::Turkish } else { CaseRules::of([json.get()]) });
    let mut width = None;
    for (row, json) in (1..).zip(rows) {
        let blame = |problem: String| ReadError::JsonRow { row, problem };
        memory::ensure_room(json.get().len().saturating_mul(GROWTH))?;
        let value: Value = serde_json::from_str(json.get()).map_err(ReadError::Json)?;
        let cells = cells(&value).ok_or_else(|| blame("is not a list of single letters".into()))?;
        let (found, wanted) = (cells.len(), *width.get_or_insert(cells.len()));
        if found != wanted {
            return Err(blame(format!(
                "has {}, but row 1 has {wanted}",
                text::plural(found, "cell")
            )));
        }
        builder
            .push_row(cells.into_iter())
            .map_err(|cause| blame(format!("is refused: {cause}")))?;
    }
    Ok(builder.finish()?)
}

/// A row is an array of cells, or a string of them, packed or spaced.
fn cells(row: &Value) -> Option<Vec<&str>> {
    match row {
        Value::String(row) if row.trim().split(' ').all(text::is_one_letter) => {
            Some(row.trim().split(' ').collect())
        }
        Value::String(row) => Some(text::letters(row).collect()),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => None,
    }
}

fn cell(value: &Value) -> Option<&str> {
    match value {
        Value::Null => Some(""),
        Value::String(cell) => Some(cell.trim()).filter(|c| c.is_empty() || text::is_one_letter(c)),
        _ => value.as_u64().and_then(|digit| "0123456789".get(digit as usize..)?.get(..1)),
    }
}
