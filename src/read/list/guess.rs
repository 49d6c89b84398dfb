//! Guesses a table's [`Layout`], but for the fields that the user has given.

use super::column::{Column, Nature};
use super::context::Context;
use super::layout::{Layout, Role};
use super::separator::Separator;
use super::table::Table;
use super::vocabulary::{self, Meaning};
use super::wishes::{By, Columns};
use super::{SAMPLE, header, is_mostly, marker, word_count};
use crate::read::error::ListFault;

/// Fewer rows of two words may as well be a list that has two words to a line.
const FEWEST_PAIRS: usize = 4;

/// A table's columns, with what its header says of each.
pub struct Guess<'a, 'b> {
    context: Context<'a>,
    table: &'b Table<'a>,
    has_header: bool,
    /// These three are by column.
    heads: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    columns: Vec<Column<'a>>,
}

impl<'a, 'b> Guess<'a, 'b> {
    pub fn new(context: Context<'a>, table: &'b Table<'a>) -> Self {
        let wish = context.wishes.has_header;
        let has_header = wish.unwrap_or_else(|| header::is_header(context, table));
        let has_header = has_header && !table.rows.is_empty();
        let (header, body) = table.rows.split_at(usize::from(has_header));
        let header = header.first().map_or(&[][..], |row| &row.cells);
        let width = if table.has_columns() {
            width_of(table).max(header.len())
        } else {
            0
        };
        let width = width.max(width_that_is_asked_for(context, table));
        let mut heads: Vec<String> = header.iter().map(|cell| cell.text().into()).collect();
        heads.resize(width.min(SAMPLE), String::new());
        let meanings = heads.iter().map(|head| vocabulary::meaning(head)).collect();
        Self {
            context,
            table,
            has_header,
            heads,
            meanings,
            columns: Column::all(body, width),
        }
    }

    pub fn layout(&self) -> Result<Layout, ListFault> {
        match &self.context.wishes.columns {
            Some(Columns::Named { word, clue }) => {
                let clue = clue
                    .as_deref()
                    .map(|clue| self.column_named(clue))
                    .transpose()?;
                Ok(self.word_and_clue(self.column_named(word)?, clue))
            }
            _ if self.context.wishes.by == Some(By::Row) => Ok(self.a_puzzle_to_each_row()),
            Some(Columns::All) => Ok(self.every_cell()),
            None => Ok(self.likeliest()),
        }
    }

    /// What a grid may show to be better.
    pub fn others(&self) -> Vec<Layout> {
        let mut others = Vec::new();
        if !self.table.separator.introduces_a_clue() {
            others.push(self.every_cell());
        }
        if !self.columns.is_empty() {
            others.push(self.word_and_clue(0, self.clue_for(0)));
        }
        for word in self
            .passing(Column::holds_text)
            .filter(|&word| word > 0)
            .take(4)
        {
            others.push(self.word_and_clue(word, self.clue_for(word)));
        }
        others
    }

    fn likeliest(&self) -> Layout {
        let Some(word) = self.word_column() else {
            return self.every_cell();
        };
        if self.has_header {
            return self.by_header(word);
        }
        if self.is_one_list() {
            return self.every_cell();
        }
        self.word_and_clue(word, self.clue_for(word))
    }

    fn passing(&self, test: impl Fn(&Column<'a>) -> bool) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| test(&self.columns[index]))
    }

    fn named(&self, meaning: Meaning) -> impl Iterator<Item = usize> {
        (0..self.meanings.len()).filter(move |&index| self.meanings[index] == Some(meaning))
    }

    fn nature(&self, column: usize) -> Nature {
        self.columns[column].nature
    }

    /// Whether no header gives it another job.
    fn is_free(&self, column: usize) -> bool {
        matches!(
            self.meanings[column],
            None | Some(Meaning::Word | Meaning::Side)
        )
    }

    fn first_of(&self, nature: Nature) -> impl Iterator<Item = usize> {
        self.passing(move |column| column.nature == nature)
    }

    /// The one that a header names, or else the first that holds words.
    fn word_column(&self) -> Option<usize> {
        let named = self
            .named(Meaning::Word)
            .find(|&column| self.may_be_words(column));
        named
            .or_else(|| self.numbers_that_are_words())
            .or_else(|| {
                self.first_of(Nature::Words)
                    .find(|&column| self.is_free(column))
            })
            .or_else(|| self.first_of(Nature::Words).next())
            .or_else(|| self.passing(Column::holds_text).next())
    }

    /// Flashcards have the term under `Question` and its definition under `Answer`.
    fn may_be_words(&self, column: usize) -> bool {
        let is_empty = self.columns[column].filled.is_empty() && self.table.rows.len() > 1;
        let has_rival = self
            .first_of(Nature::Words)
            .any(|other| self.meanings[other] != Some(Meaning::Other));
        !is_empty && (self.nature(column) != Nature::Clues || !has_rival)
    }

    /// `1066: Hastings` and `30 x 4 = 120`, but not `101,cat`.
    fn numbers_that_are_words(&self) -> Option<usize> {
        let has_words = self.first_of(Nature::Words).next().is_some();
        let has_clues = self.first_of(Nature::Clues).next().is_some();
        let mut numbers = self
            .first_of(Nature::Numbers)
            .filter(|&column| self.is_free(column));
        numbers.find(|&column| {
            let is_a_date = column == 0 && self.columns.len() == 2 && self.columns[0].is_of_years();
            is_a_date || has_clues && !has_words
        })
    }

    /// The one that a header names, or else the next that holds text.
    fn clue_for(&self, word: usize) -> Option<usize> {
        let nearest_first = || (word + 1..self.columns.len()).chain((0..word).rev());
        let is_filled = |&column: &usize| !self.columns[column].filled.is_empty();
        let holds_text = |&column: &usize| self.columns[column].holds_text();
        let means = |meaning| nearest_first().filter(move |&it| self.meanings[it] == Some(meaning));
        means(Meaning::Clue)
            .find(is_filled)
            .or_else(|| means(Meaning::Side).find(holds_text))
            .or_else(|| {
                nearest_first()
                    .filter(|&column| self.is_free(column))
                    .find(holds_text)
            })
            .or_else(|| self.all_that_follows_a_mark(word))
            .or_else(|| means(Meaning::Other).find(|&column| self.nature(column) == Nature::Clues))
    }

    /// The `12` of `dozen: 12` is a clue, though in `dozen,12` it may be a count.
    fn all_that_follows_a_mark(&self, word: usize) -> Option<usize> {
        let is_marked = matches!(
            self.table.separator,
            Separator::Mark(_) | Separator::NextLine
        );
        let is_asked_for = self.context.wishes.wants_clues && self.columns.len() == 2;
        let is_a_place = self
            .columns
            .get(1)
            .is_none_or(|column| column.nature == Nature::Places);
        ((is_marked || is_asked_for) && word == 0 && !is_a_place).then_some(1)
    }

    /// For a table with no header: whether its columns are all the same kind of thing.
    fn is_one_list(&self) -> bool {
        if self.table.separator == Separator::Space || self.is_numbered_across() {
            return true;
        }
        let texts: Vec<&Column> = self.columns.iter().filter(|it| it.holds_text()).collect();
        let are_alike = texts
            .iter()
            .all(|column| column.nature == Nature::Words && column.script() == texts[0].script());
        // A list of words has no column of counts or codes beside it.
        let has_numbers = self
            .first_of(Nature::Numbers)
            .chain(self.first_of(Nature::Tags))
            .next()
            .is_some();
        if has_numbers
            || !are_alike
            || self.table.separator.introduces_a_clue()
            || self.context.wishes.wants_clues
        {
            return false;
        }
        match texts[..] {
            [] | [_] => false,
            [first, second] => self.table.rows.len() < FEWEST_PAIRS && !explains(second, first),
            _ => true,
        }
    }

    /// `1. cat    6. cow`
    fn is_numbered_across(&self) -> bool {
        let is_numbered = |cell: &str| marker::strip(cell, self.table.series).1.is_some();
        self.first_of(Nature::Numbering).nth(1).is_some()
            && self.first_of(Nature::Words).nth(1).is_some()
            || self
                .columns
                .iter()
                .skip(1)
                .any(|column| column.is_nearly_all(is_numbered))
    }

    fn with(&self, roles: Vec<Role>, rest: Role) -> Layout {
        Layout {
            separator: self.table.separator.clone(),
            has_header: self.has_header,
            roles,
            rest,
        }
    }

    fn every_cell(&self) -> Layout {
        let has_text = self.columns.iter().any(Column::holds_text);
        let role = |column: &Column| match column.nature {
            Nature::Numbering if has_text => Role::Numbering,
            _ => Role::Word,
        };
        self.with(self.columns.iter().map(role).collect(), Role::Word)
    }

    fn word_and_clue(&self, word: usize, clue: Option<usize>) -> Layout {
        let mut roles: Vec<Role> = (0..self.columns.len())
            .map(|it| self.side_role(it))
            .collect();
        // Of `Puzzle, Title`, the first is a number.
        if let Some(title) = self.named(Meaning::Title).last() {
            roles[title] = Role::Title;
        }
        roles[word] = if self.holds_lists(word) {
            Role::Words
        } else {
            Role::Word
        };
        if let Some(clue) = clue.filter(|&clue| clue != word) {
            let is_a_label = roles[word] == Role::Words && clue < word;
            roles[clue] = if is_a_label {
                Role::Label
            } else {
                Role::ClueOf(word)
            };
        }
        self.with(roles, Role::Unused)
    }

    /// `Pond,"otter, newt"` or `go, went, gone`, but not now and then `to leave, to depart`.
    fn holds_lists(&self, column: usize) -> bool {
        let is_first = self.passing(Column::holds_text).next() == Some(column);
        let has_titles = self.named(Meaning::Title).next().is_some();
        self.columns[column].is_of_lists(if is_first && !has_titles { 3 } else { 2 })
            && self.table.separator != Separator::None
    }

    /// The role of a column that is neither the words nor their clues.
    fn side_role(&self, column: usize) -> Role {
        // In a plain list, a level on every row is a tag of its word.
        let is_of_a_puzzle =
            self.named(Meaning::Title).next().is_some() || self.columns[column].filled.len() == 1;
        if let Some(setting) = vocabulary::setting(&self.heads[column]).filter(|_| is_of_a_puzzle) {
            return Role::Setting(setting);
        }
        match (self.meanings[column], self.nature(column)) {
            (Some(Meaning::Note), _) => Role::Note,
            (_, Nature::Numbering) => Role::Numbering,
            (_, Nature::Places) => Role::Place,
            _ => Role::Unused,
        }
    }

    /// `Word, Clue, Word, Clue` has two columns of words. Under `Title, Words` they may run on.
    fn by_header(&self, word: usize) -> Layout {
        let mut layout = self.word_and_clue(word, self.clue_for(word));
        let name = |column: usize| self.heads[column].replace(|c: char| !c.is_alphabetic(), "");
        let is_a_twin = |&column: &usize| !name(word).is_empty() && name(column) == name(word);
        let twins: Vec<usize> = (word..self.heads.len()).filter(is_a_twin).collect();
        if twins.len() > 1 {
            self.pair_up(&twins, &mut layout.roles);
        }
        let is_last_named = self.heads[word + 1..].iter().all(String::is_empty);
        if is_last_named && layout.column_with(Role::Title).is_some() {
            layout.roles.truncate(word);
            layout.roles.push(Role::Words);
            layout.rest = Role::Words;
        }
        layout
    }

    /// Gives each of these columns of words the column of clues that stands before the next.
    fn pair_up(&self, words: &[usize], roles: &mut [Role]) {
        for role in roles
            .iter_mut()
            .filter(|role| matches!(role, Role::ClueOf(_)))
        {
            *role = Role::Unused;
        }
        for &word in words {
            roles[word] = Role::Word;
            let mut beside = (word + 1..roles.len()).take_while(|next| !words.contains(next));
            let is_a_clue =
                |&next: &usize| matches!(self.meanings[next], Some(Meaning::Clue | Meaning::Side));
            if let Some(clue) = beside.find(is_a_clue) {
                roles[clue] = Role::ClueOf(word);
            }
        }
    }

    /// The first cell that is no numbering is the title. A header may say what the others are.
    fn a_puzzle_to_each_row(&self) -> Layout {
        let title = self
            .passing(|column| column.nature != Nature::Numbering)
            .next()
            .unwrap_or(0);
        let mut roles = vec![Role::Numbering; title];
        roles.push(Role::Title);
        for column in title + 1..self.columns.len() {
            let role = match self.meanings[column] {
                _ if let Some(setting) = vocabulary::setting(&self.heads[column]) => {
                    Role::Setting(setting)
                }
                Some(Meaning::Clue) if roles[column - 1] == Role::Words => {
                    roles[column - 1] = Role::Word;
                    Role::ClueOf(column - 1)
                }
                Some(Meaning::Note) => Role::Note,
                Some(Meaning::Clue | Meaning::Title | Meaning::Other) => Role::Unused,
                Some(Meaning::Word | Meaning::Side) | None => Role::Words,
            };
            roles.push(role);
        }
        self.with(roles, Role::Words)
    }

    /// By its number from 1, or its header in any case.
    fn column_named(&self, name: &str) -> Result<usize, ListFault> {
        let number = name
            .parse::<usize>()
            .ok()
            .filter(|it| (1..=self.columns.len()).contains(it));
        let is_its_head = |head: &String| head.to_lowercase() == name.to_lowercase();
        let column = number
            .map(|number| number - 1)
            .or(self.heads.iter().position(is_its_head));
        column.ok_or_else(|| {
            let first = self.table.rows.first().map_or(&[][..], |row| &row.cells);
            let cells = first.iter().map(|cell| cell.text().into()).collect();
            ListFault::NoSuchColumn {
                name: name.into(),
                cells,
            }
        })
    }
}

/// `a mammal that swims`, or phrases beside single words.
fn explains(column: &Column, words: &Column) -> bool {
    let are_single = words.is_nearly_all(|cell| word_count(cell) == 1);
    is_mostly(&column.filled, |cell| word_count(cell) > 2)
        || are_single && column.is_nearly_all(|cell| word_count(cell) > 1)
}

/// A row that is wider than most has more columns, unless its separator is also written in clues.
fn width_of(table: &Table) -> usize {
    match table.separator {
        Separator::Delimiter(',') | Separator::Text(_) | Separator::Space => table.width,
        _ => widest(table),
    }
}

/// A column that the user names by its number counts, if any row reaches it.
fn width_that_is_asked_for(context: Context, table: &Table) -> usize {
    let Some(Columns::Named { word, clue }) = &context.wishes.columns else {
        return 0;
    };
    let numbers = [word]
        .into_iter()
        .chain(clue)
        .map(|name| name.parse().unwrap_or(1));
    numbers.max().unwrap_or(1).min(widest(table))
}

fn widest(table: &Table) -> usize {
    table
        .rows
        .iter()
        .take(SAMPLE)
        .map(|row| row.cells.len())
        .max()
        .unwrap_or(0)
}
