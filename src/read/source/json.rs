//! JSON: our own document, a saved game, or any array of equal rows with an array of words.
//! Values stay unparsed until their turn, so a large grid is never in memory as a tree.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::{Coding, GridBuilder, Handout, Position, Rule, WordSearch};
use crate::read::error::ReadError;
use crate::read::evidence::Evidence;
use crate::read::fate::{Fate, Why};
use crate::read::sheet::{Origin, Sheet};
use crate::saved::{self, Kind};
use crate::text::{self, CaseRules};

/// The newest version of the document that `solve`, `discover` and `generate` write.
pub const DOCUMENT_VERSION: u64 = 2;
/// What stands before the document in a web page of ours.
pub const EMBEDDED_DOCUMENT: &str = r#"<script type="application/json" id="word_search">"#;

pub fn embedded(page: &[u8]) -> Option<String> {
    let rest = &page
        [memchr::memmem::find(page, EMBEDDED_DOCUMENT.as_bytes())? + EMBEDDED_DOCUMENT.len()..];
    String::from_utf8(rest[..memchr::memchr(b'<', rest)?].trim_ascii().into()).ok()
}
/// How many objects deep the grid may lie.
const DEEPEST: usize = 3;
/// How much of a value that is left out goes into the account, in bytes.
const LONGEST_QUOTED: usize = 400;
const HANDOUT_KEY: &str = "handout";
const WORD_KEYS: &str = "word answer term text";
const CLUE_KEYS: &str = "clue hint definition question meaning translation description";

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
    lines: &[String],
    wants_a_list: bool,
    notes: &mut Vec<String>,
) -> Result<Option<(Sheet, Extras)>, ReadError> {
    let lines = lines.iter().filter(|line| !line.starts_with("```"));
    let mut text = String::new();
    text.try_reserve(lines.clone().map(|line| line.len() + 1).sum()).map_err(OutOfMemory::from)?;
    text.extend(lines.flat_map(|line| [line, "\n"]));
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
    let (mut sheet, handout) = (document(json, wants_a_list)?, handout(json, notes));
    if let Some(handout) = &handout {
        account_for(handout, &mut sheet);
    }
    Ok(Some((sheet, Extras { saved_game: saved_game.map(String::from), handout })))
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
            notes.push(format!("left out \"{HANDOUT_KEY}\", which is not understood: {cause}"));
            None
        }
    }
}

/// The properties of an object and of the objects inside it, outermost first.
fn properties(json: &RawValue, depth: usize) -> Vec<Property<'_>> {
    let Some(object) = parse::<BTreeMap<String, &RawValue>>(json) else {
        return vec![("puzzle".into(), json)];
    };
    // `{"dog": "barks"}` is a list by itself.
    let is_pair = |(key, value): (&String, &&RawValue)| {
        value.get().starts_with('"') && !["title", "word", "words"].contains(&key.as_str())
    };
    if depth == DEEPEST && object.iter().all(is_pair) {
        return vec![("words".into(), json)];
    }
    // Our own handout is read whole, and nothing in it is a grid or a list.
    let is_searched = |(key, value): &(&String, &&RawValue)| {
        let is_handout = || *key == HANDOUT_KEY && object.contains_key("grid");
        depth > 1 && value.get().starts_with('{') && !is_handout()
    };
    let inner = object.iter().filter(is_searched).map(|(_, value)| value);
    let outer = object.iter().map(|(key, &value)| (key.to_lowercase(), value));
    outer.chain(inner.flat_map(|value| properties(value, depth - 1))).collect()
}

fn document(json: &RawValue, wants_a_list: bool) -> Result<Sheet, ReadError> {
    let properties = properties(json, DEEPEST);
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
    let is_array = |value: &&RawValue| value.get().starts_with('[');
    let has_key = json.get().starts_with('{');
    let mut found = match ["grid", "puzzle"].into_iter().filter_map(under).find(is_array) {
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
    if let Some((grid, _)) = &mut found {
        let position = |cell: &BTreeMap<String, usize>| {
            Position::numbered(*cell.get("row")?, *cell.get("col")?)
        };
        grid.rule =
            under("paths").and_then(parse::<&str>).and_then(Rule::named).unwrap_or_default();
        let doubtful = under("doubtful").and_then(parse::<Vec<BTreeMap<String, usize>>>);
        grid.doubtful = doubtful.map(|cells| {
            cells.iter().filter_map(position).filter(|&at| grid.contains(at)).collect()
        });
    } else if !wants_a_list {
        return Err(if has_key {
            ReadError::JsonWithoutGrid
        } else {
            grid(json).err().unwrap_or(ReadError::JsonWithoutGrid)
        });
    }
    let is = |value: &RawValue, other: Option<&RawValue>| {
        other.is_some_and(|other| std::ptr::eq(value, other))
    };
    let (title, rows) = (under("title"), found.as_ref().map(|found| found.1));
    let others = properties.iter().filter(|(_, value)| !is(value, rows));
    let list = list_among(others, found.as_ref().map(|found| &found.0));
    let mut sheet = Sheet::default();
    // With no key and no grid to say which value is the list, any other may be.
    let is_the_list = |(key, value): &Property| key.contains("word") && is(value, list);
    let is_in_doubt = rows.is_none() && !properties.iter().any(is_the_list);
    let mut in_order = properties.clone();
    in_order.sort_by_key(|(_, value)| (!is(value, title), value.get().as_ptr()));
    for (key, value) in in_order {
        let is_named = key.ends_with("words") || key.ends_with("clues");
        let origin = Origin::Key(key.into());
        let is_inside_the_list = list.is_some_and(|list| {
            list.get().as_bytes().as_ptr_range().contains(&value.get().as_ptr())
        });
        if let Some((grid, _)) = found.take_if(|_| is(value, rows)) {
            sheet.set_grid(origin, grid);
        } else if let Some(title) = parse::<String>(value).filter(|_| is(value, title)) {
            sheet.know(origin, Fate::Title, &title);
        } else if is(value, list) {
            entries(value).iter().for_each(|(fate, text)| sheet.know(origin.clone(), *fate, text));
        } else if !value.get().starts_with('{') && value.get() != "null" && !is_inside_the_list {
            let text = value.get();
            let may_be_words = (is_named || is_in_doubt) && text.starts_with(['[', '"']);
            let why = if may_be_words { Why::NotAWord } else { Why::OtherData };
            sheet.leave_out(origin, why, &text[..text.floor_char_boundary(LONGEST_QUOTED)]);
        }
    }
    Ok(sheet)
}

/// The value whose key says that it is the words, or else the one with most words in the grid.
fn list_among<'a>(
    properties: impl Iterator<Item = &'a Property<'a>> + Clone,
    grid: Option<&WordSearch>,
) -> Option<&'a RawValue> {
    let words = |value: &RawValue| {
        entries(value).into_iter().filter(|entry| entry.0 == Fate::Word).map(|entry| entry.1)
    };
    let mut named = properties.clone().filter(|(key, _)| key.contains("word"));
    let ours = named.clone().find(|(key, value)| key == "words" && value.get().starts_with('['));
    if let Some(&(_, list)) =
        ours.or_else(|| named.find(|(_, value)| words(value).next().is_some()))
    {
        return Some(list);
    }
    Evidence::weigh(grid, |evidence| {
        let count = |value: &RawValue| {
            words(value).filter(|word| grid.is_none() || evidence.holds(word)).count()
        };
        let arrays = properties.clone().filter(|(_, value)| value.get().starts_with('['));
        arrays
            .map(|&(_, value)| (count(value), value))
            .filter(|list| list.0 > 0)
            .max_by_key(|list| list.0)
            .map(|list| list.1)
    })
}

/// The words and clues of an array of words or of objects, or of an object of words and their clues.
fn entries(list: &RawValue) -> Vec<(Fate, String)> {
    let word = |value: &RawValue| {
        parse::<String>(value).or_else(|| parse::<u64>(value).map(|number| number.to_string()))
    };
    let entry = |value: &RawValue| {
        let object = if value.get().starts_with('{') { properties(value, 1) } else { Vec::new() };
        let under = |keys: &str| {
            keys.split(' ').find_map(|key| word(object.iter().find(|own| own.0 == key)?.1))
        };
        let pair = || parse::<(String, String)>(value).map(|(word, clue)| (word, Some(clue)));
        let own = word(value).or_else(|| under(WORD_KEYS)).map(|word| (word, under(CLUE_KEYS)));
        own.or_else(pair).ok_or_else(|| value.get().to_owned())
    };
    let all: Vec<_> = match parse::<BTreeMap<String, &RawValue>>(list) {
        Some(pairs) if pairs.values().all(|value| !value.get().starts_with('[')) => {
            let mut pairs: Vec<_> = pairs.into_iter().collect();
            pairs.sort_by_key(|(_, clue)| clue.get().as_ptr());
            pairs.into_iter().map(|(word, clue)| Ok((word, parse(clue)))).collect()
        }
        Some(_) => Vec::new(),
        None => parse::<Vec<&RawValue>>(list)
            .into_iter()
            .flatten()
            .filter(|value| value.get() != "null")
            .map(entry)
            .collect(),
    };
    let fates = all.into_iter().flat_map(|entry| match entry {
        Ok((word, clue)) if text::has_letter(&word) => {
            [Some((Fate::Word, word)), clue.map(|clue| (Fate::Clue, clue))]
        }
        Ok((_, clue)) => [clue.map(|clue| (Fate::LeftOut(Why::LoneClue), clue)), None],
        Err(value) => [Some((Fate::LeftOut(Why::NotAWord), value)), None],
    });
    fates.flatten().filter(|(_, text)| !text.is_empty()).collect()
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
