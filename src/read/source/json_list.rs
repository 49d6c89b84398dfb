//! Any JSON as a table of words: an object is a row, and its keys are the header.

use serde_json::{Map, Value};

use crate::base::memory::OutOfMemory;
use crate::read::fate::Why;
use crate::read::list::vocabulary::{self, Meaning};
use crate::read::sheet::{Kind, Origin, Sheet};

type Object = Map<String, Value>;

/// How much of a value that is left out goes into the account, in bytes.
const LONGEST_QUOTED: usize = 400;
/// Of a table whose objects all have keys of their own.
const MOST_KEYS: usize = 100;

/// Adds the lists in `value`, which stood under `key`.
pub fn add(sheet: &mut Sheet, key: &str, value: &Value) -> Result<(), OutOfMemory> {
    match value {
        Value::Array(items) if items.iter().filter_map(Value::as_object).any(wraps_a_list) => {
            items.iter().try_for_each(|item| add(sheet, key, item))
        }
        Value::Array(items) => add_rows(sheet, key, items),
        Value::Object(object) if is_one_record(object) => {
            add_rows(sheet, key, std::slice::from_ref(value))
        }
        Value::Object(object) if is_a_glossary(object) => add_glossary(sheet, key, object),
        Value::Object(object) => add_lists(sheet, object),
        single => {
            sheet.begin(Origin::Key(key.into()), Kind::Text);
            sheet.push_as_written(text(single))
        }
    }
}

pub fn leave_out(sheet: &mut Sheet, key: &str, why: Why, json: &str) {
    sheet.leave_out(
        Origin::Key(key.into()),
        why,
        &json[..json.floor_char_boundary(LONGEST_QUOTED)],
    );
}

fn names_words(key: &str) -> bool {
    vocabulary::meaning(key) == Some(Meaning::Word) || key.to_lowercase().contains("word")
}

fn is_nested(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

/// `{"category": "fruit", "words": […]}`, but not `{"word": "big", "synonyms": […]}`.
fn wraps_a_list(object: &Object) -> bool {
    let is_a_list = |value: &Value| {
        value
            .as_array()
            .is_some_and(|items| items.len() > 2 || items.iter().any(Value::is_object))
    };
    let has_own_word = object
        .iter()
        .any(|(key, value)| !is_nested(value) && is_a_side(key));
    object.iter().any(|(key, value)| {
        is_nested(value) && key.to_lowercase().ends_with("words") && !object.contains_key("word")
            || is_a_list(value)
                && !has_own_word
                && vocabulary::meaning(key).is_none_or(|it| it == Meaning::Word)
    })
}

fn is_a_side(key: &str) -> bool {
    matches!(
        vocabulary::meaning(key),
        Some(Meaning::Word | Meaning::Side)
    )
}

/// `{"word": "dog", "clue": "barks"}`
fn is_one_record(object: &Object) -> bool {
    object
        .iter()
        .all(|(key, value)| !is_nested(value) && vocabulary::meaning(key).is_some())
        && object.keys().any(|key| names_words(key))
}

/// `{"dog": "barks"}`, `{"dog": ["barks", 3]}` or `{"dog": {"clue": "barks"}}`.
fn is_a_glossary(object: &Object) -> bool {
    let is_about_one_word = |(key, value): (&String, &Value)| match value {
        Value::Array(_) | Value::Object(_) if key.to_lowercase().ends_with("words") => false,
        Value::Array(items) => {
            let texts = items.iter().filter(|item| item.is_string()).count();
            !items.iter().any(is_nested) && (texts < items.len() || texts < 3 && object.len() > 3)
        }
        Value::Object(inner) => {
            !wraps_a_list(inner) && inner.keys().any(|key| vocabulary::meaning(key).is_some())
        }
        _ => !object.values().any(is_nested),
    };
    object
        .iter()
        .filter(|&entry| is_about_one_word(entry))
        .count()
        * 2
        > object.len()
}

fn add_glossary(sheet: &mut Sheet, key: &str, object: &Object) -> Result<(), OutOfMemory> {
    let as_a_row = |(word, value): (&String, &Value)| match value {
        Value::Object(inner) => {
            let name = if inner.keys().any(|key| names_words(key)) {
                "id"
            } else {
                "word"
            };
            Value::Object(
                [(name.into(), word.as_str().into())]
                    .into_iter()
                    .chain(inner.clone())
                    .collect(),
            )
        }
        _ => serde_json::json!({"word": word, "clue": value}),
    };
    add_rows(sheet, key, &object.iter().map(as_a_row).collect::<Vec<_>>())
}

/// The values that are named as words, or else each array under its key as a title.
fn add_lists(sheet: &mut Sheet, object: &Object) -> Result<(), OutOfMemory> {
    let has_named = object
        .iter()
        .any(|(key, value)| is_nested(value) && names_words(key));
    let is_a_list = |key: &str, value: &Value| {
        let is_about_the_file = vocabulary::exact_meaning(key) == Some(Meaning::Other)
            || key.to_lowercase().starts_with("meta");
        is_nested(value)
            && if has_named {
                names_words(key)
            } else {
                !is_about_the_file
            }
    };
    let count = object
        .iter()
        .filter(|(key, value)| is_a_list(key, value))
        .count();
    let title = object
        .iter()
        .find(|(key, value)| names_a_title(key) && value.is_string());
    let title = title.filter(|_| count == 1);
    if let Some((key, title)) = title {
        add_title(sheet, key, &text(title))?;
    }
    for (key, value) in object.iter().filter(|entry| Some(*entry) != title) {
        if !is_a_list(key, value) {
            let may_be_clues = value.is_array() && vocabulary::meaning(key) == Some(Meaning::Clue);
            let why = if may_be_clues {
                Why::NotAWord
            } else {
                Why::OtherData
            };
            leave_out(sheet, key, why, &value.to_string());
            continue;
        }
        if count > 1 {
            add_title(sheet, key, key)?;
        }
        add(sheet, key, value)?;
    }
    Ok(())
}

fn names_a_title(key: &str) -> bool {
    vocabulary::exact_meaning(key) == Some(Meaning::Title)
        || ["name", "category", "topic"].contains(&key)
}

fn add_title(sheet: &mut Sheet, key: &str, title: &str) -> Result<(), OutOfMemory> {
    sheet.begin(Origin::Key(key.into()), Kind::Title);
    sheet.push_as_written(title.into())
}

/// Words, arrays of cells, or objects.
fn add_rows(sheet: &mut Sheet, key: &str, items: &[Value]) -> Result<(), OutOfMemory> {
    let mut header: Vec<&String> = Vec::new();
    for key in items
        .iter()
        .filter_map(Value::as_object)
        .flat_map(Object::keys)
    {
        if !header.contains(&key) {
            header.push(key);
        }
        if header.len() > MOST_KEYS {
            break;
        }
    }
    if let Some(extra) = header.get(MOST_KEYS) {
        let rest = format!("{extra} and any later keys");
        leave_out(sheet, key, Why::PastTheColumns, &rest);
        header.truncate(MOST_KEYS);
    }
    if !header.is_empty() {
        sheet.begin(Origin::Key(key.into()), Kind::Header);
        sheet.push_row(&header)?;
    }
    sheet.begin(Origin::Key(key.into()), Kind::Table);
    items.iter().try_for_each(|item| {
        sheet.push_row(&match item {
            Value::Object(object) => header
                .iter()
                .map(|&key| object.get(key).map(text).unwrap_or_default())
                .collect(),
            Value::Array(cells) => cells.iter().map(text).collect(),
            single => vec![text(single)],
        })
    })
}

/// What a value says, as one cell. The numbers beside a text are about it: `["love", 8]`.
fn text(value: &Value) -> String {
    let joined = |parts: Vec<&Value>| {
        let has_text = parts.iter().any(|part| !part.is_number());
        let parts = parts
            .into_iter()
            .filter(|part| !has_text || !part.is_number());
        parts.map(text).collect::<Vec<_>>().join(", ")
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(items.iter().collect()),
        Value::Object(object) => joined(object.values().collect()),
        other => other.to_string(),
    }
}
