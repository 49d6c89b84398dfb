//! JSON: our own document, a saved game, or any array of equal rows with an array of words.
//! Values stay unparsed until their turn, so a large grid is never in memory as a tree.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::{Coding, GridBuilder, Position, Puzzle, WordSearch};
use crate::read::{ReadError, Reading};
use crate::saved::{self, Kind};
use crate::text::{self, CaseRules, WordList, printable};

/// The version of the document that `solve`, `discover` and `generate` write.
pub const DOCUMENT_VERSION: u64 = 1;
/// How many objects deep the grid may lie.
const DEEPEST: usize = 3;

/// A key, in lower case, and its value.
type Property<'a> = (String, &'a RawValue);

fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Option<T> {
    serde_json::from_str(json.get()).ok()
}

pub fn may_start(line: &str) -> bool {
    line.trim_start().starts_with(['{', '['])
}

/// The whole text, if it starts as JSON does. A code fence round it is left out.
fn text_of(lines: &[String]) -> Result<Option<String>, OutOfMemory> {
    let lines = lines.iter().filter(|line| !line.starts_with("```"));
    if !lines.clone().find(|line| !line.trim().is_empty()).is_some_and(|line| may_start(line)) {
        return Ok(None);
    }
    let mut text = String::new();
    text.try_reserve(lines.clone().map(|line| line.len() + 1).sum())?;
    text.extend(lines.flat_map(|line| [line, "\n"]));
    Ok(Some(text))
}

/// The entries of a list that is a JSON array, or that an object holds.
pub fn word_list(lines: &[String]) -> Result<Option<WordList>, OutOfMemory> {
    let Some(text) = text_of(lines)? else { return Ok(None) };
    Ok(serde_json::from_str(&text).ok().and_then(|json| words_among(&properties(json, DEEPEST))))
}

/// `None` if the text is not JSON after all.
pub fn puzzle(lines: &[String], notes: &mut Vec<String>) -> Result<Option<Reading>, ReadError> {
    let Some(text) = text_of(lines)? else { return Ok(None) };
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
    let after_brace = text.trim_start().strip_prefix('{').map(str::trim_start);
    let is_object = after_brace.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '}']));
    let first = match (values.next(), values.next()) {
        (Some(Ok(first)), None) => first,
        (Some(Ok(first)), Some(Ok(_))) if is_object => {
            notes.push("there is more than one puzzle; using the first".into());
            first
        }
        (Some(Err(error)), _) | (_, Some(Err(error))) if is_object => {
            return Err(ReadError::Json(error));
        }
        _ => return Ok(None),
    };
    let saved_game = if is_object { saved::open(first.get(), Kind::WordSearch)? } else { None };
    let json = saved_game.map_or(Ok(first), serde_json::from_str).map_err(ReadError::Json)?;
    Ok(Some(Reading {
        puzzle: document(json)?,
        saved_game: saved_game.map(String::from),
        photo: None,
    }))
}

/// The properties of an object and of the objects inside it, outermost first.
fn properties(json: &RawValue, depth: usize) -> Vec<Property<'_>> {
    let Some(object) = parse::<BTreeMap<String, &RawValue>>(json) else {
        return vec![("puzzle".into(), json)];
    };
    let inner = object.values().filter(|value| depth > 1 && value.get().starts_with('{'));
    let outer = object.iter().map(|(key, &value)| (key.to_lowercase(), value));
    outer.chain(inner.flat_map(|value| properties(value, depth - 1))).collect()
}

fn document(json: &RawValue) -> Result<Puzzle, ReadError> {
    let mut properties = properties(json, DEEPEST);
    let under =
        |name: &str| properties.iter().find(|(key, _)| key == name).map(|&(_, value)| value);
    if let Some(version) = under("version").and_then(parse).filter(|&v| v > DOCUMENT_VERSION) {
        return Err(ReadError::NewerDocument(version));
    }
    if under("kind").is_some_and(|kind| {
        kind.get().contains("ipuz.org/crossword") || kind.get().contains("ipuz.org\\/crossword")
    }) {
        return Err(ReadError::Crossword);
    }
    let doubtful = under("doubtful").and_then(parse::<Vec<BTreeMap<String, usize>>>);
    let title = under("title").and_then(parse::<String>).map(|title| printable(&title).into());
    let named = ["grid", "puzzle"].into_iter().filter_map(under).find(|v| v.get().starts_with('['));
    let (mut grid, rows) = match named {
        Some(rows) => (grid(rows)?, rows),
        None => {
            // A map of the answers has fewer letters than the grid.
            let letters =
                |grid: &WordSearch| grid.positions().flat_map(|at| grid.letter(at)).count();
            let others = properties.iter().rev().filter(|(key, _)| !key.contains("words"));
            let grids = others.filter_map(|&(_, rows)| Some((grid(rows).ok()?, rows)));
            grids.max_by_key(|(grid, _)| letters(grid)).ok_or(ReadError::JsonWithoutGrid)?
        }
    };
    let position = |cell: &BTreeMap<String, usize>| {
        Some(Position {
            row: cell.get("row")?.checked_sub(1)?,
            col: cell.get("col")?.checked_sub(1)?,
        })
    };
    grid.doubtful = doubtful
        .map(|cells| cells.iter().filter_map(position).filter(|&at| grid.contains(at)).collect());
    properties.retain(|&(_, value)| !std::ptr::eq(value, rows));
    Ok(Puzzle { title, grid, words: words_among(&properties).unwrap_or_default() })
}

fn words_among(properties: &[Property]) -> Option<WordList> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Entry {
        Word(String),
        Object {
            #[serde(alias = "text", alias = "answer")]
            word: String,
            clue: Option<String>,
        },
    }
    let lists =
        properties.iter().filter_map(|(key, value)| Some((key, parse::<Vec<Entry>>(value)?)));
    let (_, entries) =
        lists.max_by_key(|(key, list)| (*key == "words", key.contains("word"), list.len()))?;
    let mut words = WordList::default();
    for entry in entries {
        let (word, clue) = match entry {
            Entry::Word(word) => (word, None),
            Entry::Object { word, clue } => (word, clue),
        };
        if text::has_letter(&word) {
            words.push_clued(&printable(&word), clue.as_deref().map(printable).as_deref());
        }
    }
    Some(words)
}

fn grid(json: &RawValue) -> Result<WordSearch, ReadError> {
    let is_turkish = json.get().contains("\\u0131") || json.get().contains("\\u0130");
    let rules = if is_turkish { CaseRules::Turkish } else { CaseRules::of([json.get()]) };
    let (mut builder, mut rows) = (GridBuilder::new(rules), Vec::<Vec<u8>>::new());
    for (row, json) in (1..).zip(parse::<Vec<&RawValue>>(json).ok_or(ReadError::JsonWithoutGrid)?) {
        let blame = |problem: String| ReadError::JsonRow { row, problem };
        let codes = match parse::<String>(json) {
            Some(row) if row.trim().split(' ').all(text::is_one_letter) => {
                builder.row(row.trim().split(' '))
            }
            Some(row) => builder.packed_row(row, Coding::Other),
            None => {
                let cells: Option<Vec<Cow<str>>> = parse::<Vec<&RawValue>>(json)
                    .and_then(|cells| cells.into_iter().map(cell).collect());
                let cells = cells.ok_or_else(|| blame("is not a list of single letters".into()))?;
                builder.row(cells.iter().map(|cell| cell.trim()))
            }
        };
        let codes = codes.map_err(|cause| blame(format!("is refused: {cause}")))?;
        if let Some(wanted) = rows.first().map(Vec::len).filter(|&wanted| wanted != codes.len()) {
            let found = text::plural(codes.len(), "cell");
            return Err(blame(format!("has {found}, but row 1 has {wanted}")));
        }
        memory::push(&mut rows, codes)?;
    }
    Ok(builder.finish(rows)?)
}

fn cell(json: &RawValue) -> Option<Cow<'_, str>> {
    let cell: Cow<str> = match json.get() {
        "null" => "".into(),
        digit if digit.len() == 1 => digit.into(),
        _ => parse::<&str>(json).map(Cow::from).or_else(|| parse::<String>(json).map(Cow::from))?,
    };
    (cell.trim().is_empty() || text::is_cell(cell.trim())).then_some(cell)
}
