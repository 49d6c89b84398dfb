//! JSON: our own document, a saved game, any array of equal rows with its words, or a list alone.
//! Values stay unparsed until their turn, so a large grid is never in memory as a tree.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::json_list;
use crate::base::memory;
use crate::puzzle::{Coding, GridBuilder, Handout, Position, Rule, WordSearch};
use crate::read::error::ReadError;
use crate::read::evidence::Evidence;
use crate::read::fate::{Fate, Why};
use crate::read::sheet::{Origin, Sheet};
use crate::saved::{self, DOCUMENT_VERSION, EMBEDDED_DOCUMENT, Kind};
use crate::text::{self, CaseRules};

pub fn embedded(page: &[u8]) -> Option<String> {
    let rest = &page
        [memchr::memmem::find(page, EMBEDDED_DOCUMENT.as_bytes())? + EMBEDDED_DOCUMENT.len()..];
    String::from_utf8(rest[..memchr::memchr(b'<', rest)?].trim_ascii().into()).ok()
}
/// How many objects deep the grid may lie.
const DEEPEST: usize = 3;
const HANDOUT_KEY: &str = "handout";

/// What a file of ours holds beside its sheet.
#[derive(Default)]
pub struct Extras {
    /// The JSON of the game, if it is a saved one.
    pub saved_game: Option<String>,
    pub handout: Option<Handout>,
}

/// A key, in lower case, and its value.
type Property<'a> = (String, &'a RawValue);

fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Option<T> {
    serde_json::from_str(json.get()).ok()
}

pub fn may_start(head: &[u8]) -> bool {
    // Zeros and the byte order mark come first in UTF-16.
    let mut lines = head
        .split(|&byte| byte == b'\n')
        .map(|line| line.iter().filter(|byte| byte.is_ascii_graphic()));
    lines
        .find_map(|mut line| line.next().filter(|&&first| first != b'`'))
        .is_some_and(|first| b"{[".contains(first))
}

/// `None` if the text is not JSON after all. A code fence round it is left out.
pub fn sheet(
    text: &str,
    wants_a_list: bool,
    notes: &mut Vec<String>,
) -> Result<Option<(Sheet, Extras)>, ReadError> {
    let text = without_fence(text);
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let after_brace = text.trim_start().strip_prefix('{').map(str::trim_start);
    let is_object = after_brace.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '}']));
    let first = match (values.next(), values.next()) {
        (Some(Ok(first)), None) => first,
        (Some(Ok(first)), Some(Ok(_))) if is_object && wants_a_list && !has_a_grid(first) => {
            let lines = serde_json::Deserializer::from_str(text).into_iter::<Value>();
            let rows = lines.collect::<Result<_, _>>().map_err(ReadError::Json)?;
            return Ok(Some((list_alone(&Value::Array(rows))?, Extras::default())));
        }
        (Some(Ok(first)), Some(Ok(_))) if is_object => {
            notes.push("there is more than one puzzle; using the first".into());
            first
        }
        (Some(Err(error)), _) | (_, Some(Err(error))) if is_object => {
            return Err(ReadError::Json(error));
        }
        _ => return Ok(None),
    };
    let saved_game = if is_object {
        saved::open(first.get(), Kind::WordSearch)?
    } else {
        None
    };
    let json = saved_game
        .map_or(Ok(first), serde_json::from_str)
        .map_err(ReadError::Json)?;
    let (mut sheet, handout) = (
        document(json, wants_a_list, saved_game.is_some())?,
        handout(json, notes),
    );
    if let Some(handout) = &handout {
        account_for(handout, &mut sheet);
    }
    Ok(Some((
        sheet,
        Extras {
            saved_game: saved_game.map(String::from),
            handout,
        },
    )))
}

fn without_fence(text: &str) -> &str {
    let after_fence = text
        .trim()
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n'));
    after_fence.map_or(text, |(_, inside)| inside.trim_end_matches('`'))
}

fn has_a_grid(json: &RawValue) -> bool {
    properties(json, DEEPEST)
        .iter()
        .any(|(key, _)| key == "grid" || key == "puzzle")
}

fn list_alone(value: &Value) -> Result<Sheet, ReadError> {
    let mut sheet = Sheet::default();
    json_list::add(&mut sheet, "words", value)?;
    Ok(sheet)
}

/// Gives each text of a handout its fate. The fun fact goes with the words, also into a new puzzle.
fn account_for(handout: &Handout, sheet: &mut Sheet) {
    let message = handout.message.as_ref().map(|message| &message.text);
    for (key, fate, text) in [
        ("instructions", Fate::Heading, handout.instructions.as_ref()),
        ("message", Fate::Heading, message),
        ("note", Fate::Note, handout.note.as_ref()),
    ] {
        if let Some(text) = text {
            sheet.know(Origin::Key(key.into()), fate, text);
        }
    }
}

fn handout(json: &RawValue, notes: &mut Vec<String>) -> Option<Handout> {
    let object = parse::<BTreeMap<String, &RawValue>>(json)?;
    match serde_json::from_str::<Handout>(object.get(HANDOUT_KEY)?.get()) {
        Ok(handout) => Some(handout.printable()),
        Err(error) => {
            let cause = text::printable(&error.to_string()).into_owned();
            notes.push(format!(
                "left out \"{HANDOUT_KEY}\", which is not understood: {cause}"
            ));
            None
        }
    }
}

/// The properties of an object and of the objects inside it, outermost first.
fn properties(json: &RawValue, depth: usize) -> Vec<Property<'_>> {
    let Some(object) = parse::<BTreeMap<String, &RawValue>>(json) else {
        return vec![("puzzle".into(), json)];
    };
    // Our own handout is read whole, and nothing in it is a grid or a list.
    let is_searched = |(key, value): &(&String, &&RawValue)| {
        let is_handout = || *key == HANDOUT_KEY && object.contains_key("grid");
        depth > 1 && value.get().starts_with('{') && !is_handout()
    };
    let inner = object.iter().filter(is_searched).map(|(_, value)| value);
    let outer = object
        .iter()
        .map(|(key, &value)| (key.to_lowercase(), value));
    outer
        .chain(inner.flat_map(|value| properties(value, depth - 1)))
        .collect()
}

fn document(json: &RawValue, wants_a_list: bool, is_saved: bool) -> Result<Sheet, ReadError> {
    let properties = properties(json, DEEPEST);
    let under = |name: &str| {
        properties
            .iter()
            .find(|(key, _)| key == name)
            .map(|&(_, value)| value)
    };
    if let Some(version) = under("version")
        .and_then(parse)
        .filter(|&v| v > DOCUMENT_VERSION)
    {
        return Err(ReadError::NewerDocument(version));
    }
    if under("kind").is_some_and(|kind| {
        kind.get().contains("ipuz.org/crossword") || kind.get().contains("ipuz.org\\/crossword")
    }) {
        return Err(ReadError::Crossword);
    }
    let is_array = |value: &&RawValue| value.get().starts_with('[');
    let has_key = json.get().starts_with('{');
    let found = match ["grid", "puzzle"]
        .into_iter()
        .filter_map(under)
        .find(is_array)
    {
        Some(rows) if has_key => Some((grid(rows)?, rows)),
        _ => {
            // A map of the answers has fewer letters than the grid.
            let letters =
                |grid: &WordSearch| grid.positions().flat_map(|at| grid.letter(at)).count();
            let others = properties.iter().rev().filter(|(key, _)| {
                !key.contains("words") && !wants_a_list || key.contains("board")
            });
            let grids = others.filter_map(|&(_, rows)| Some((grid(rows).ok()?, rows)));
            grids.max_by_key(|(grid, _)| letters(grid))
        }
    };
    let Some((mut grid, rows)) = found else {
        return match (wants_a_list, has_key) {
            (true, _) => list_alone(&serde_json::from_str(json.get()).map_err(ReadError::Json)?),
            (false, true) => Err(ReadError::JsonWithoutGrid),
            (false, false) => Err(self::grid(json).err().unwrap_or(ReadError::JsonWithoutGrid)),
        };
    };
    grid.rule = under("paths")
        .and_then(parse::<&str>)
        .and_then(Rule::named)
        .unwrap_or_default();
    grid.doubtful = under("doubtful").and_then(|cells| positions(cells, &grid));
    let is_ours = is_saved
        || ["version", "rows", "cols"]
            .iter()
            .all(|key| under(key).is_some());
    let others = properties
        .iter()
        .filter(|(_, value)| !std::ptr::eq(*value, rows));
    let parts = Parts {
        title: under("title"),
        rows,
        list: list_among(others, &grid),
        is_ours,
    };
    parts.sheet(properties.clone(), grid)
}

fn positions(json: &RawValue, grid: &WordSearch) -> Option<Vec<Position>> {
    let position =
        |cell: &BTreeMap<String, usize>| Position::numbered(*cell.get("row")?, *cell.get("col")?);
    let cells = parse::<Vec<BTreeMap<String, usize>>>(json)?;
    Some(
        cells
            .iter()
            .filter_map(position)
            .filter(|&at| grid.contains(at))
            .collect(),
    )
}

/// The values that make a puzzle.
struct Parts<'a> {
    title: Option<&'a RawValue>,
    rows: &'a RawValue,
    list: Option<&'a RawValue>,
    /// Then its words are exactly as they stand.
    is_ours: bool,
}

impl Parts<'_> {
    fn sheet(&self, mut properties: Vec<Property>, grid: WordSearch) -> Result<Sheet, ReadError> {
        let is = |value: &RawValue, part: Option<&RawValue>| {
            part.is_some_and(|part| std::ptr::eq(value, part))
        };
        let (mut sheet, mut grid) = (Sheet::default(), Some(grid));
        properties.sort_by_key(|(_, value)| (!is(value, self.title), value.get().as_ptr()));
        for (key, value) in properties {
            let origin = Origin::Key(key.as_str().into());
            if let Some(grid) = grid.take_if(|_| is(value, Some(self.rows))) {
                sheet.set_grid(origin, grid);
            } else if let Some(title) = parse::<String>(value).filter(|_| is(value, self.title)) {
                sheet.know(origin, Fate::Title, &title);
            } else if is(value, self.list) {
                self.add_list(&mut sheet, &key, value)?;
            } else if self.is_left_over(value) {
                let may_be_words = key.ends_with("words") || key.ends_with("clues");
                let why = if may_be_words {
                    Why::NotAWord
                } else {
                    Why::OtherData
                };
                json_list::leave_out(&mut sheet, &key, why, value.get());
            }
        }
        Ok(sheet)
    }

    /// An object's own properties come one by one, and those of the list are in it.
    fn is_left_over(&self, value: &RawValue) -> bool {
        let is_in_the_list = self.list.is_some_and(|list| {
            list.get()
                .as_bytes()
                .as_ptr_range()
                .contains(&value.get().as_ptr())
        });
        !value.get().starts_with('{') && value.get() != "null" && !is_in_the_list
    }

    fn add_list(&self, sheet: &mut Sheet, key: &str, list: &RawValue) -> Result<(), ReadError> {
        let Some(entries) = self.is_ours.then(|| own_entries(list)).flatten() else {
            let list = serde_json::from_str(list.get()).map_err(ReadError::Json)?;
            return Ok(json_list::add(sheet, key, &list)?);
        };
        for (word, clue) in entries {
            let is_a_word = text::has_letter(&word);
            let clue_fate = if is_a_word {
                Fate::Clue
            } else {
                Fate::LeftOut(Why::LoneClue)
            };
            if is_a_word {
                sheet.know(Origin::Key(key.into()), Fate::Word, &word);
            }
            if let Some(clue) = clue.filter(|clue| !clue.is_empty()) {
                sheet.know(Origin::Key(key.into()), clue_fate, &clue);
            }
        }
        Ok(())
    }
}

/// Each word and its clue. The matches, which may be millions, are skipped over.
fn own_entries(list: &RawValue) -> Option<Vec<(String, Option<String>)>> {
    #[derive(Deserialize)]
    struct Entry {
        word: String,
        clue: Option<String>,
    }
    let entry = |json: &RawValue| match parse::<String>(json) {
        Some(word) => Some((word, None)),
        None => parse::<Entry>(json).map(|entry| (entry.word, entry.clue)),
    };
    parse::<Vec<&RawValue>>(list)?
        .into_iter()
        .map(entry)
        .collect()
}

/// The value whose key says that it is the words, or else the array with most words in the grid.
fn list_among<'a>(
    properties: impl Iterator<Item = &'a Property<'a>>,
    grid: &WordSearch,
) -> Option<&'a RawValue> {
    let nested: Vec<&Property> = properties
        .filter(|(_, value)| value.get().starts_with(['[', '{']))
        .collect();
    let named = nested.iter().find(|(key, _)| key == "words");
    let named = named.or_else(|| nested.iter().find(|(key, _)| key.contains("word")));
    if let Some((_, list)) = named {
        return Some(list);
    }
    Evidence::weigh(Some(grid), |evidence| {
        // Every other piece between quotes is a string.
        let count = |value: &RawValue| {
            let strings = value.get().split('"').skip(1).step_by(2);
            strings
                .filter(|word| text::width(word) > 1 && evidence.holds(word))
                .count()
        };
        let arrays = nested
            .iter()
            .filter(|(_, value)| value.get().starts_with('['));
        let counted = arrays
            .map(|(_, value)| (count(value), *value))
            .filter(|list| list.0 > 0);
        counted.max_by_key(|list| list.0).map(|list| list.1)
    })
}

fn grid(json: &RawValue) -> Result<WordSearch, ReadError> {
    let is_turkish = json.get().contains("\\u0131") || json.get().contains("\\u0130");
    let rules = if is_turkish {
        CaseRules::Turkish
    } else {
        CaseRules::of([json.get()])
    };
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
        if let Some(wanted) = rows
            .first()
            .map(Vec::len)
            .filter(|&wanted| wanted != codes.len())
        {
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
        _ => parse::<&str>(json)
            .map(Cow::from)
            .or_else(|| parse::<String>(json).map(Cow::from))?,
    };
    (cell.trim().is_empty() || text::is_cell(cell.trim())).then_some(cell)
}
