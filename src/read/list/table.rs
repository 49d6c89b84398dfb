//! A list that is a table: columns of words, and perhaps of clues.

use super::cells::{Cell, SAMPLE, delimiters, is_filled, record, text};
use super::context::Context;
use super::entry::{self, Field, Style};
use super::marker::{self, Series};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::Ledger;
use crate::read::line::{self, Line};
use crate::read::sheet::Kind;

const WORD_HEADS: &str =
    "word words term terms answer answers vocabulary vocab palabra palabras mot mots wort wörter";
const CLUE_HEADS: &str = "clue clues definition definitions meaning meanings translation translations hint hints \
    question questions means description pregunta frage pista definición significado traducción indice définition traduction hinweis bedeutung übersetzung";
const TITLE_HEADS: &str = "title theme puzzle topic category título tema titre thème titel thema";
/// A vocabulary table is headed by two of these.
const LANGUAGES: &str = "english spanish french german italian portuguese dutch russian latin español inglés \
    français anglais deutsch englisch";
const MOST_WORDS_IN_A_HEAD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Word,
    /// Of the words in this column.
    Clue(usize),
    /// Each of its values is another puzzle.
    Title,
    Note,
    Other,
}

pub struct Table {
    /// `None` if the source knows its cells.
    delimiter: Option<u8>,
    columns: Vec<Column>,
    /// Its header as written, which may come again on each page.
    header: Vec<String>,
}

fn is_named(head: &str, names: &str) -> bool {
    let head = head.to_lowercase();
    let mut parts = head.split(|c: char| !c.is_alphabetic()).filter(|part| !part.is_empty());
    parts.clone().count() <= MOST_WORDS_IN_A_HEAD
        && parts.any(|part| names.split_whitespace().any(|name| name == part))
}

/// Whether `line` is `Term` or `Word: Clue`, the header of a list that has no columns.
pub fn is_header(context: Context, line: Line) -> bool {
    let mut heads = line.content().split([':', '=', '-', '–', '—']);
    line.is_capitalised()
        && heads.next().is_some_and(|head| line::is_one_of(WORD_HEADS, head))
        && heads.all(|head| line::is_one_of(CLUE_HEADS, head))
        && !context.evidence.holds(line.text)
}

pub fn is_word_head(head: &str) -> bool {
    is_named(head, WORD_HEADS)
}

pub fn is_clue_head(head: &str) -> bool {
    is_named(head, CLUE_HEADS)
}

pub fn is_title_head(head: &str) -> bool {
    head.split(' ').all(|part| is_named(part, TITLE_HEADS) || part.eq_ignore_ascii_case("name"))
}

impl Table {
    /// The table whose header is the first of `lines`.
    pub fn headed(context: Context, lines: &[Line]) -> Option<Self> {
        let next = lines.iter().skip(1).position(|line| !line.is_gap())? + 1;
        delimiters(context, lines[0]).into_iter().find_map(|delimiter| {
            let header: Vec<String> = record(&lines[..1], delimiter).0.iter().map(text).collect();
            let mut columns = Self::columns(&header, context.wants_clues)?;
            for (column, head) in
                columns.iter_mut().zip(&header).filter(|_| context.evidence.grid.is_none())
            {
                match *column {
                    Column::Other if is_title_head(head) && is_named(head, TITLE_HEADS) => {
                        *column = Column::Title
                    }
                    Column::Other if head.eq_ignore_ascii_case("fun fact") => {
                        *column = Column::Note
                    }
                    _ => {}
                }
            }
            // Under `Title, Words`, a row's words may run on to the right.
            let named = header.iter().rposition(|head| !head.is_empty())?;
            if columns.contains(&Column::Title) && columns[named] == Column::Word {
                columns.truncate(named);
                columns.resize(SAMPLE.max(named + 1), Column::Word);
            }
            // Of `Puzzle, Title`, the first is a number.
            let last_title =
                columns.iter().rposition(|&column| column == Column::Title).unwrap_or(0);
            columns[..last_title]
                .iter_mut()
                .filter(|column| **column == Column::Title)
                .for_each(|column| *column = Column::Other);
            let has_clues =
                columns.iter().any(|column| matches!(column, Column::Clue(_) | Column::Title));
            let is_like_the_header = record(&lines[next..], delimiter).0.len() == header.len();
            let named = header.iter().filter(|head| !head.is_empty());
            let is_listed =
                || context.evidence.holds_most(named.clone().filter(|head| head.len() > 3));
            // `words, letters, sentences` may be three words.
            let is_plainly_a_header = has_clues
                || is_like_the_header
                    && named.clone().count() > 1
                    && (delimiter.is_none() || !lines[0].text.contains(", "));
            (is_plainly_a_header && !is_listed()).then_some(Self { delimiter, columns, header })
        })
    }

    fn columns(header: &[String], wants_clues: bool) -> Option<Vec<Column>> {
        let all = |names: &str| {
            (0..header.len()).filter(|&index| is_named(&header[index], names)).collect::<Vec<_>>()
        };
        let (mut clues, mut words) = (all(CLUE_HEADS), all(WORD_HEADS));
        words.retain(|word| !clues.contains(word));
        let is_spare =
            |index: &usize| !words.contains(index) && header[*index].contains(char::is_alphabetic);
        if wants_clues && clues.is_empty() {
            clues.extend((*words.first()?..header.len()).find(is_spare));
        }
        // `Word, Word class, Clue` has one column of words, and `Word, Clue, Word, Clue` has two.
        let name =
            |index: usize| header[index].to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let first = name(*words.iter().min_by_key(|&&index| header[index].split(' ').count())?);
        words.retain(|&index| name(index) == first);
        let mut columns = vec![Column::Other; header.len()];
        words.iter().for_each(|&word| columns[word] = Column::Word);
        words.iter().zip(clues).for_each(|(&word, clue)| columns[clue] = Column::Clue(word));
        Some(columns)
    }

    /// The table of two columns or more that all of `rows` are in, though nothing heads it.
    pub fn of_pairs(context: Context, rows: &[Line]) -> Option<(Self, usize)> {
        delimiters(context, *rows.first()?).into_iter().find_map(|delimiter| {
            let (mut records, mut rest) = (Vec::new(), rows);
            while !rest.is_empty() && records.len() < SAMPLE {
                let (cells, count) = record(rest, delimiter);
                records.push(cells.iter().map(text).collect::<Vec<_>>());
                rest = &rest[count..];
            }
            let is_used = |index: usize, test: fn(&str) -> bool| {
                records
                    .iter()
                    .filter(|cells| cells.get(index).is_some_and(|cell| test(cell)))
                    .count()
                    * 2
                    > records.len()
            };
            let width = records.iter().map(Vec::len).max()?;
            let mut used: Vec<usize> = (0..width.min(SAMPLE))
                .filter(|&index| is_used(index, crate::text::has_letter))
                .collect();
            let counts = |index: usize| {
                let is_label = |cell: &str, number: u32| {
                    let is_rank = |series| marker::strip(cell, Some(series)) == ("", Some(number));
                    [Series::Numbers, Series::Letters, Series::Roman].into_iter().any(is_rank)
                };
                let mut numbered = records.iter().zip(1..);
                numbered.all(|(cells, number)| {
                    cells.get(index).is_some_and(|cell| is_label(cell, number))
                })
            };
            used.retain(|&index| !counts(index));
            let [first, second, ..] = used[..] else { return None };
            let column = |index: usize| records.iter().filter_map(move |cells| cells.get(index));
            // Two columns of words, of which some are missing from the grid.
            let has_listed_second = records.iter().any(|cells| {
                let own = cells.get(second).filter(|own| cells.get(first) != Some(own));
                own.is_some_and(|own| own.len() > 4 && context.evidence.holds(own))
            });
            let (word, clue) =
                match [first, second].map(|index| context.evidence.holds_most(column(index))) {
                    [false, true] => (second, first),
                    [true, false] if has_listed_second && !context.wants_clues => return None,
                    [true, false]
                        if used.len() == 2 || !context.evidence.holds_most(column(used[2])) =>
                    {
                        (first, second)
                    }
                    _ if context.evidence.grid.is_none() => (first, second),
                    _ => return None,
                };
            let mut columns = vec![Column::Other; second + 1];
            (columns[word], columns[clue]) = (Column::Word, Column::Clue(word));
            let are_languages = |cells: &Vec<String>| {
                [word, clue]
                    .iter()
                    .all(|&index| cells.get(index).is_some_and(|cell| is_named(cell, LANGUAGES)))
            };
            let is_headed = records.iter().map(are_languages).take(2).eq([true, false]);
            let header = if is_headed { records[0].clone() } else { Vec::new() };
            Some((Self { delimiter, columns, header }, used.len()))
        })
    }

    /// Whether `lines` go on as this table's rows do. A word may lack its clue.
    pub fn takes(&self, context: Context, lines: &[Line], follows_a_gap: bool) -> bool {
        let Some(delimiter) = self.delimiter else {
            return context.sheet.kind(lines[0].index) == Kind::Table;
        };
        let is_row = |line: &Line| line.text.as_bytes().contains(&delimiter);
        !follows_a_gap || lines.iter().take(if lines[0].is_heading() { 1 } else { 2 }).any(is_row)
    }

    /// Claims the row that `lines` start with. Gives how many lines it takes, and how many words.
    pub fn claim_row(
        &self,
        context: Context,
        lines: &[Line],
        ledger: &mut Ledger,
    ) -> (usize, usize) {
        let (mut cells, count) = record(lines, self.delimiter);
        let filled = |cells: &[String]| {
            cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
        };
        let texts: Vec<String> = cells.iter().map(text).collect();
        if texts[..filled(&texts)] == self.header[..filled(&self.header)] {
            self.claim_header(&cells, ledger);
            return (count, 0);
        }
        // An unquoted comma in the last column is part of its clue.
        let last = self.columns.len() - 1;
        if self.delimiter == Some(b',')
            && count == 1
            && matches!(self.columns[last], Column::Clue(_))
            && filled(&texts) > last + 1
            && let (Some(&from), Some(&to)) =
                (cells[last].first(), cells[filled(&texts) - 1].first())
            && !lines[0].stretch(from, to).text.contains('"')
        {
            cells.truncate(last);
            cells.push(vec![lines[0].stretch(from, to)]);
        }
        let (mut words, is_word) =
            (0, |index: usize| self.columns.get(index) == Some(&Column::Word));
        let title = self.columns.iter().position(|&column| column == Column::Title);
        if let Some(cell) = title.and_then(|title| cells.get(title)).filter(|cell| is_filled(cell))
        {
            ledger.claim_as(cell[0], Fate::Group, &text(cell));
        }
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| is_filled(cell)) {
            let why = match self.columns.get(index) {
                Some(Column::Title) => {
                    cell[1..].iter().for_each(|&piece| ledger.leave_out(piece, Why::AsAbove));
                    continue;
                }
                Some(Column::Note) => {
                    ledger.claim_as(
                        cell[0],
                        Fate::Note,
                        &format!("{}: {}", self.header[index], text(cell)),
                    );
                    cell[1..].iter().for_each(|&piece| ledger.leave_out(piece, Why::AsAbove));
                    continue;
                }
                Some(Column::Word) if title.is_some() && super::aside::is_note(&text(cell)) => {
                    ledger.claim_as(cell[0], Fate::Note, &text(cell));
                    continue;
                }
                // Beside a title, a cell may hold its whole list.
                Some(Column::Word)
                    if title.is_some() && !self.columns.contains(&Column::Clue(index)) =>
                {
                    let pieces = cell.iter().flat_map(|piece| {
                        piece.text.split([',', line::CELL_BREAK]).map(|word| piece.of(word.trim()))
                    });
                    for piece in pieces.filter(|piece| !piece.is_gap()) {
                        claim_word(context, &vec![piece], ledger);
                        words += 1;
                    }
                    continue;
                }
                Some(Column::Word) => {
                    claim_word(context, cell, ledger);
                    let clue =
                        self.columns.iter().position(|&column| column == Column::Clue(index));
                    for &piece in clue.and_then(|clue| cells.get(clue)).into_iter().flatten() {
                        ledger.claim_as(piece, Fate::Clue, &entry::unescaped(piece.text));
                    }
                    words += 1;
                    continue;
                }
                Some(&Column::Clue(word))
                    if is_word(word) && cells.get(word).is_some_and(is_filled) =>
                {
                    continue;
                }
                Some(Column::Clue(_)) => Why::NotAWord,
                Some(Column::Other) if cell[0].is_numeric() && index <= 1 => Why::Numbering,
                _ if self.header.get(index).is_some_and(|head| !head.is_empty()) => Why::AsAbove,
                _ => Why::OtherColumn,
            };
            cell.iter().for_each(|&piece| ledger.leave_out(piece, why));
        }
        (count, words)
    }

    fn claim_header(&self, cells: &[Cell], ledger: &mut Ledger) {
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| is_filled(cell)) {
            let is_numbers = ["no", "no.", "nr", "nr.", "n", "number", "id"]
                .contains(&text(cell).to_lowercase().as_str());
            let is_unused = self.columns.get(index).is_none_or(|&column| column == Column::Other)
                && !is_numbers;
            ledger.claim(
                cell[0],
                if is_unused { Fate::LeftOut(Why::OtherColumn) } else { Fate::Heading },
            );
        }
    }
}

fn claim_word(context: Context, cell: &Cell, ledger: &mut Ledger) {
    match cell[..] {
        [piece] => {
            let is_numbered = piece.text.starts_with(char::is_numeric)
                && piece.text.contains(char::is_alphabetic);
            let field = Field { piece, is_whole: !is_numbered };
            let entries = Style::default().entries(field, context.evidence, ledger);
            let whole = entries
                .first()
                .zip(entries.last())
                .map_or(piece, |(first, last)| piece.stretch(*first, *last));
            entry::claim_word(
                whole.of(whole.text.trim_matches('*')),
                true,
                context.evidence,
                ledger,
            );
        }
        _ => {
            ledger.claim_as(cell[0], Fate::Word, &text(cell));
            cell[1..].iter().for_each(|&piece| ledger.leave_out(piece, Why::AsAbove));
        }
    }
}
