//! The one note that says what was read from a table. It is the [`Layout`], in words.

use super::context::Context;
use super::layout::{Layout, Role};
use super::table::Table;
use super::{is_mostly, word_count};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::Ledger;
use crate::text::{self, excerpt, plural, printable};

const WORDS_QUOTED: usize = 3;
const COLUMNS_NAMED: usize = 6;

/// `None` for a plain list.
pub fn note(context: Context, table: &Table, layout: &Layout, ledger: &Ledger) -> Option<String> {
    let words: Vec<&str> = ledger.words(context.sheet).collect();
    let read = format!("read {}", plural(words.len(), "word"));
    let first_few = first_few(&words);
    if words.is_empty() || !table.has_columns() || table.rows.len() < 2 && layout.takes_every_cell()
    {
        return note_on_one_column(context, table, layout, &words);
    }
    let header = if layout.has_header {
        ""
    } else {
        ", with no header"
    };
    if layout.takes_every_cell() {
        let by = if table.width > 2 {
            ", and --by row or --by column makes a puzzle of each"
        } else {
            ""
        };
        return Some(format!(
            "{read} from all {} columns{header}: {first_few}; --columns WORD,CLUE reads only those columns{by}",
            table.width
        ));
    }
    let mut parts = vec![format!(
        "{read} from {}",
        named(table, layout, Role::is_words)?
    )];
    let mut add = |what: &str, is_meant: fn(Role) -> bool| {
        parts
            .extend(named(table, layout, is_meant).map(|columns| format!("{what} from {columns}")));
    };
    add("clues", |role| matches!(role, Role::ClueOf(_)));
    add("titles", |role| role == Role::Title);
    add("settings", |role| matches!(role, Role::Setting(_)));
    let has_left_out = ledger
        .claims
        .iter()
        .any(|it| it.fate == Fate::LeftOut(Why::OtherColumn));
    let unused = named(table, layout, |role| role == Role::Unused).filter(|_| has_left_out);
    let unused = unused.map_or(String::new(), |columns| format!("; left out {columns}"));
    Some(format!(
        "{}: {first_few}{unused}; --columns WORD,CLUE picks others",
        parts.join(", ")
    ))
}

fn note_on_one_column(
    context: Context,
    table: &Table,
    layout: &Layout,
    words: &[&str],
) -> Option<String> {
    if layout.has_header && context.wishes.has_header.is_none() {
        let header = excerpt(table.rows.first()?.line.content());
        return Some(format!(
            "read {header} as a heading; --no-header makes it a word"
        ));
    }
    let is_open = !context.has_grid() && context.wishes.separator.is_none();
    (is_open && may_be_columns_between_spaces(words)).then(|| {
        format!(
            "read each line as one phrase: {}; --separator space splits the lines at spaces",
            first_few(words)
        )
    })
}

/// `dog perro` on every line, or `cat dog hen` on most.
fn may_be_columns_between_spaces(words: &[&str]) -> bool {
    let are_all_phrases = words.iter().all(|word| word_count(word) > 1);
    let are_long = is_mostly(words, |word| word_count(word) > 2);
    are_all_phrases && (words.len() >= 6 || words.len() > 1 && are_long)
}

fn first_few(words: &[&str]) -> String {
    let shown = words
        .iter()
        .take(WORDS_QUOTED)
        .map(|word| text::clipped(&printable(word), 30));
    let more = if words.len() > WORDS_QUOTED {
        ", …"
    } else {
        ""
    };
    shown.collect::<Vec<_>>().join(", ") + more
}

/// `column 2 (English)`, `columns 1, 4`
fn named(table: &Table, layout: &Layout, is_meant: fn(Role) -> bool) -> Option<String> {
    let header = table.rows.first().filter(|_| layout.has_header);
    let name = |column: usize| match header.and_then(|header| header.filled(column)) {
        Some(head) => format!(
            "{} ({})",
            column + 1,
            text::clipped(&printable(&head.text()), 20)
        ),
        None => (column + 1).to_string(),
    };
    let columns = (0..layout.roles.len()).filter(|&column| is_meant(layout.role(column)));
    let mut names: Vec<String> = columns.take(COLUMNS_NAMED + 1).map(name).collect();
    if let Some(past_the_last) = names.get_mut(COLUMNS_NAMED) {
        *past_the_last = "…".into();
    }
    match &names[..] {
        [] => None,
        [one] => Some(format!("column {one}")),
        _ => Some(format!("columns {}", names.join(", "))),
    }
}
