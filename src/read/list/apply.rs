//! Reads a table by a [`Layout`]. Nothing is guessed here.

use super::aside::{self, Aside};
use super::cell::Cell;
use super::context::Context;
use super::layout::{Layout, Role};
use super::separator::Separator;
use super::table::{Row, Table};
use super::{By, header, loose, word};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Doubt, Ledger};
use crate::read::line::{self, CELL_BREAK, Line};
use crate::read::sheet::Kind;

pub fn apply<'a>(context: Context<'a>, table: &Table<'a>, layout: &Layout) -> Ledger {
    let header = table.rows.first().filter(|_| layout.has_header);
    let mut reader = TableReader {
        context,
        table,
        layout,
        header,
        ledger: Ledger::default(),
    };
    let mut asides = table.asides.iter().peekable();
    for (index, row) in table.rows.iter().enumerate() {
        while let Some((_, aside)) = asides.next_if(|(before, _)| *before <= index) {
            reader.aside(*aside, index == 0);
        }
        if header.is_some_and(|header| index == 0 || header::comes_again(context, header, row)) {
            reader.header(row);
        } else {
            reader.row(row);
        }
    }
    asides.for_each(|(_, aside)| reader.aside(*aside, false));
    reader.ledger
}

pub struct TableReader<'a, 'b> {
    pub context: Context<'a>,
    pub table: &'b Table<'a>,
    pub layout: &'b Layout,
    pub header: Option<&'b Row<'a>>,
    pub ledger: Ledger,
}

impl<'a> TableReader<'a, '_> {
    pub fn aside(&mut self, (fate, piece): Aside, is_above_the_table: bool) {
        let is_a_guess = fate == Fate::Heading
            && !matches!(
                self.context.sheet.kind(piece.index),
                Kind::Title | Kind::Heading
            );
        if is_a_guess && is_above_the_table && self.may_be_the_title(piece) {
            self.ledger.claim(piece, Fate::Title);
            return self.ledger.doubt(piece, Doubt::Title);
        }
        self.ledger
            .claim_as(piece, fate, &piece.text.replace("\"\"", "\""));
        if is_a_guess && !(self.context.has_grid() && plainly_heads_words(piece)) {
            self.ledger.doubt(piece, Doubt::Heading);
        }
    }

    /// The first line above a table's header.
    fn may_be_the_title(&self, piece: Line) -> bool {
        let is_first = self
            .ledger
            .claims
            .iter()
            .all(|it| it.fate == Fate::LeftOut(Why::Comment));
        is_first && self.table.has_columns() && !self.context.has_grid() && !piece.is_heading()
    }

    pub fn header(&mut self, row: &Row<'a>) {
        self.marker(row);
        self.separators(row, &row.cells);
        for cell in row.cells.iter().filter(|cell| cell.is_filled()) {
            self.ledger.claim_cell(cell, Fate::Heading);
        }
    }

    fn marker(&mut self, row: &Row) {
        if let Some(marker) = row
            .marker
            .filter(|_| self.table.separator != Separator::Any)
        {
            self.ledger.leave_out(marker, Why::Numbering);
        }
    }

    pub fn row(&mut self, row: &Row<'a>) {
        self.marker(row);
        if self.is_loose(row) {
            return loose::claim(self.context, row, self.table.series, &mut self.ledger);
        }
        let cells = self.cells_of(row);
        self.separators(row, &cells);
        let filled = |column: usize| cells.get(column).filter(|cell| cell.is_filled());
        if let Some(title) = self.layout.column_with(Role::Title).and_then(filled) {
            let is_a_whole_puzzle =
                self.context.wishes.by == Some(By::Row) && self.has_several_words(&cells);
            let fate = if is_a_whole_puzzle {
                Fate::Title
            } else {
                Fate::Group
            };
            self.ledger.claim_cell(title, fate);
        }
        for (column, cell) in cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.is_filled())
        {
            let why = match self.layout.role(column) {
                Role::Title => continue,
                Role::ClueOf(word) if filled(word).is_some() => continue,
                Role::Word | Role::Words => {
                    let clue = self
                        .layout
                        .column_with(Role::ClueOf(column))
                        .and_then(filled);
                    self.words(cell, clue, self.layout.role(column));
                    continue;
                }
                Role::Note => {
                    self.note(cell, column);
                    continue;
                }
                Role::Setting(setting) => {
                    self.ledger.claim_cell(cell, Fate::Setting(setting));
                    continue;
                }
                Role::Label => {
                    self.ledger.claim_cell(cell, Fate::Heading);
                    continue;
                }
                Role::ClueOf(_) => Why::LoneClue,
                Role::Numbering => Why::Numbering,
                Role::Place => Why::Place,
                Role::Unused if column < self.layout.roles.len() => Why::OtherColumn,
                Role::Unused => Why::PastTheColumns,
            };
            cell.pieces()
                .for_each(|piece| self.ledger.leave_out(piece, why));
        }
    }

    fn has_several_words(&self, cells: &[Cell]) -> bool {
        let columns = (0..cells.len()).filter(|&column| self.layout.role(column).is_words());
        columns.count() > 1
    }

    /// One that is a word, such as `is`, must be accounted for.
    fn separators(&mut self, row: &Row<'a>, cells: &[Cell<'a>]) {
        if !matches!(
            self.table.separator,
            Separator::Text(_) | Separator::Mark(_)
        ) {
            return;
        }
        for [left, right] in cells.array_windows() {
            let (start, end) = (left.piece.start + left.piece.text.len(), right.piece.start);
            let between = row
                .line
                .text
                .get(start - row.line.start..end - row.line.start);
            between.inspect(|text| self.ledger.leave_out(row.line.of(text), Why::Markup));
        }
    }

    /// Whether it is a line of text that stands in no columns.
    fn is_loose(&self, row: &Row) -> bool {
        let is_uncut = match self.table.separator {
            Separator::Any => self.layout.takes_every_cell(),
            Separator::Mark(_) => row.cells.len() == 1 && self.layout.role(0).is_words(),
            _ => false,
        };
        is_uncut && (!self.context.has_own_cells(row.line) || row.filled_cells() == 1)
    }

    /// The separator may stand in a last column of clues too: `fox,red, sly`.
    fn cells_of(&self, row: &Row<'a>) -> Vec<Cell<'a>> {
        let mut cells = row.cells.clone();
        while cells.pop_if(|cell| cell.piece.text.is_empty()).is_some() {}
        if self.table.separator == Separator::Delimiter('\t') && self.is_lined_up_with_tabs(&cells)
        {
            cells.retain(|cell| !cell.piece.text.is_empty());
        }
        let last = self.layout.roles.len().saturating_sub(1);
        let is_text = !self.context.has_own_cells(row.line);
        if let Some([first, .., end]) = cells.get(last..)
            && matches!(self.layout.role(last), Role::ClueOf(_))
            && is_text
            && cells[last..]
                .iter()
                .all(|cell| !cell.is_quoted && cell.piece.index == row.line.index)
        {
            let clue = Cell::bare(row.line.stretch(first.piece, end.piece));
            cells.truncate(last);
            cells.push(clue);
        }
        cells
    }

    /// `Mars<tab><tab>火星` among rows of two cells.
    fn is_lined_up_with_tabs(&self, cells: &[Cell]) -> bool {
        let filled = cells
            .iter()
            .filter(|cell| !cell.piece.text.is_empty())
            .count();
        cells.len() > self.table.width && filled == self.table.width
    }

    fn words(&mut self, cell: &Cell, clue: Option<&Cell>, role: Role) {
        let may_be_a_note = clue.is_none() && aside::is_note(cell.piece.text);
        if may_be_a_note && self.table.separator != Separator::Mark(":") {
            return self.ledger.claim_cell(cell, Fate::Note);
        }
        let claim_clue = |ledger: &mut Ledger| {
            clue.inspect(|clue| ledger.claim_cell(clue, Fate::Clue));
        };
        let (context, series) = (self.context, self.table.series);
        let breaks: &[char] = match role {
            Role::Words => &[',', CELL_BREAK],
            _ if self.layout.takes_every_cell() => &[CELL_BREAK],
            _ => return word::claim(context, cell, series, &mut self.ledger, claim_clue),
        };
        for line in cell.pieces() {
            for piece in line.text.split(breaks).map(|part| line.of(part).trimmed()) {
                let cell = Cell {
                    piece,
                    more: Vec::new(),
                    is_quoted: cell.is_quoted,
                };
                if cell.is_filled() {
                    word::claim(context, &cell, series, &mut self.ledger, claim_clue);
                }
            }
        }
    }

    /// It is printed after its header: `Fun fact: …`.
    fn note(&mut self, cell: &Cell, column: usize) {
        let head = self
            .header
            .and_then(|header| header.filled(column))
            .map(Cell::text);
        let note = format!("{}: {}", head.unwrap_or_default(), cell.text());
        self.ledger.claim_as(cell.piece, Fate::Note, &note);
        cell.more
            .iter()
            .for_each(|&piece| self.ledger.leave_out(piece, Why::AsAbove));
    }
}

/// `Words:`, `Word bank` or `--- Words ---`, of which no one need be told.
fn plainly_heads_words(piece: Line) -> bool {
    piece.is_heading() || line::names_the_list(piece.text) || piece.text.ends_with('-')
}
