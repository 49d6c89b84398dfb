//! A file of lists to hide, with a puzzle to each tab, row or column.

use super::aside::{is_note, is_note_label};
use super::context::Context;
use super::words::Words;
use super::{cells, table};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Claim, Ledger, Span};
use crate::read::line::Line;
use crate::read::sheet::{By, Origin};

/// What spreadsheets call a tab that no one has named.
const STOCK_TABS: [&str; 8] =
    ["sheet", "hoja", "feuil", "feuille", "tabelle", "foglio", "blad", "лист"];

pub fn read<'a>(context: Context<'a>, lines: &'a [Line<'a>], by: Option<By>) -> Ledger {
    let tab = |line: &Line| match context.sheet.origin(line.index) {
        Origin::Cell { tab, .. } if context.evidence.grid.is_none() => tab,
        _ => None,
    };
    let one =
        |lines| by.map_or_else(|| super::read(context, lines), |by| split(context, lines, by));
    if lines.iter().find(|line| !line.is_gap()).and_then(tab).is_none() {
        return one(lines);
    }
    let mut ledger = Ledger::default();
    for lines in lines.chunk_by(|a, b| tab(a) == tab(b)) {
        let own = one(lines);
        let first = own
            .claims
            .iter()
            .find(|claim| matches!(claim.fate, Fate::Title | Fate::Group | Fate::Word));
        if first.is_some_and(|claim| claim.fate == Fate::Word) {
            let is_stock = |name: &str| {
                STOCK_TABS.contains(
                    &name.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str(),
                )
            };
            start(
                &mut ledger,
                lines[0],
                tab(&lines[0]).filter(|name| !is_stock(name)).as_deref().unwrap_or(""),
            );
        }
        ledger.append(own);
    }
    ledger
}

/// Starts a list whose title is not among the lines.
fn start(ledger: &mut Ledger, Line { index, .. }: Line, title: &str) {
    let span = Span { lines: index..index + 1, bytes: 0..0 };
    ledger.claims.push(Claim { span, fate: Fate::Title, read_as: Some(title.into()) });
}

/// `Title`, or `Item 1, Item 2`.
fn is_header(cells: &[cells::Cell]) -> bool {
    let heads: Vec<String> = cells.iter().map(cells::text).collect();
    let counts = |first: &String| {
        first.strip_suffix(" 1").is_some_and(|name| heads.contains(&format!("{name} 2")))
    };
    table::is_title_head(&heads[0]) || heads[1..].iter().take(5).any(counts)
}

fn split<'a>(context: Context<'a>, lines: &[Line<'a>], by: By) -> Ledger {
    let mut lists = cells::rows(context, lines);
    if by == By::Column {
        let mut columns = vec![Vec::new(); lists.iter().map(Vec::len).max().unwrap_or(0)];
        for (number, row) in lists.into_iter().enumerate() {
            for (column, cell) in columns.iter_mut().zip(row) {
                // A column that the first row does not reach has no title.
                column.extend((number > 0 && column.is_empty()).then(Vec::new));
                column.push(cell);
            }
        }
        lists = columns;
    }
    lists.retain(|cells| cells.iter().any(cells::is_filled));
    let mut words =
        Words::new(context, lists.iter().flat_map(|cells| cells[1..].iter().flatten().copied()));
    let header = lists.first().filter(|cells| is_header(cells)).map_or(&[][..], Vec::as_slice);
    let heads: Vec<String> = header.iter().map(cells::text).collect();
    header.iter().flatten().for_each(|&piece| words.ledger.claim(piece, Fate::Heading));
    for cells in lists.iter().skip(usize::from(!header.is_empty())) {
        if let Some(&first) = cells.iter().flatten().next().filter(|_| !cells::is_filled(&cells[0]))
        {
            start(&mut words.ledger, first, "");
        }
        let are_clues = cells
            .get(1)
            .is_some_and(|cell| ["Clue", "Clues"].contains(&cells::text(cell).as_str()))
            && !cells::is_filled(&cells[0]);
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cells::is_filled(cell)) {
            let (text, head) = (cells::text(cell), heads.get(index).map_or("", String::as_str));
            let is_words =
                head.is_empty() || table::is_word_head(head) || head.ends_with(char::is_numeric);
            let (fate, text) = match () {
                () if index == 0 => (Fate::Title, text),
                () if is_note(&text) => (Fate::Note, text),
                () if is_note_label(head) => (Fate::Note, format!("{head}: {text}")),
                () if table::is_clue_head(head)
                    && index > 1
                    && cells::is_filled(&cells[index - 1]) =>
                {
                    (Fate::Clue, text)
                }
                () if index == 1 && ["Word", "Words"].contains(&text.as_str()) => {
                    (Fate::Heading, text)
                }
                () if !is_words || table::is_clue_head(head) || are_clues => {
                    (Fate::LeftOut(Why::OtherColumn), text)
                }
                () => {
                    cell.iter().for_each(|&piece| words.add_list(piece));
                    continue;
                }
            };
            words.ledger.claim_as(cell[0], fate, &text);
            cell[1..].iter().for_each(|&piece| words.ledger.leave_out(piece, Why::AsAbove));
        }
    }
    words.finish()
}
