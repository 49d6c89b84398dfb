//! Claims the entries of a list's lines, and asks the grid about what the grammar leaves open: a
//! clue or a label, a phrase or several words.

use super::aside;
use super::context::Context;
use super::entry::{self, Field, Style};
use super::marker::{self, Series};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Claim, Doubt, Ledger, Span};
use crate::read::line::{self, Line};
use crate::read::sheet::Kind;
use crate::text;

/// This many words with single spaces between them are a list, not a phrase.
const TOO_LONG_FOR_A_PHRASE: usize = 6;
/// Shorter words are in most grids by chance.
const TELLING_WIDTH: usize = 3;
/// A larger number is a word, such as a year, unless the list has counted up to it.
const LARGEST_FIRST: u32 = 999;
/// How many lines are looked at to tell a list's style.
const SAMPLE: usize = 500;

pub struct Words<'a> {
    context: Context<'a>,
    pub style: Style,
    pub ledger: Ledger,
    pub count: usize,
    /// Each word that may be several, and the index of its claim.
    phrases: Vec<(usize, Line<'a>)>,
    /// For each clue, its line if the clue is a list of single words.
    clues: Vec<Option<Line<'a>>>,
}

/// The parts of a line that are each written like a line: a table's cells, or all that one pair of
/// quotes holds. Saving a spreadsheet as CSV turns the one into the other.
fn cells<'a>(context: Context, line: Line<'a>) -> Vec<Field<'a>> {
    if context.sheet.kind(line.index) == Kind::Table {
        let cells = line.text.split(['\t', line::CELL_BREAK]).map(|cell| line.of(cell.trim()));
        return cells
            .filter(|cell| !cell.is_gap())
            .map(|piece| Field { piece, is_whole: true })
            .collect();
    }
    let piece = line.of(line.text.trim_matches([' ', '\t', ',', ';', '|']));
    match entry::quoted(piece.text) {
        Some((inside, "")) => vec![Field { piece: line.of(inside.trim()), is_whole: true }],
        _ => vec![Field { piece, is_whole: false }],
    }
}

fn fields(cell: Field<'_>, drops_emoji: bool) -> Vec<Field<'_>> {
    if cell.is_whole { vec![cell] } else { entry::fields(cell.piece, drops_emoji) }
}

/// How `lines` write their entries.
fn style_of<'a>(context: Context, lines: impl Iterator<Item = Line<'a>>) -> Style {
    let lines: Vec<Line> = lines.filter(|line| line.is_content()).take(SAMPLE).collect();
    let is_emoji = |letter: &String| letter.starts_with(text::is_emoji);
    let drops_emoji =
        context.evidence.grid.is_some_and(|grid| !grid.alphabet.letters().iter().any(is_emoji));
    let written = lines.iter().filter(|line| !line.text.chars().all(text::is_letter));
    let cells: Vec<Field> = written.clone().flat_map(|&line| cells(context, line)).collect();
    let mut starts: Vec<&str> = Vec::new();
    // A line of numbers alone is words, unless it says otherwise, as `1. 1066` does.
    for &line in
        written.filter(|line| line.text.contains(char::is_alphabetic) || line.text.contains(". "))
    {
        for Field { piece, .. } in
            self::cells(context, line).into_iter().flat_map(|cell| fields(cell, false))
        {
            let inner = marker::inner_starts(piece.text).filter(|_| lines.len() == 1);
            starts.extend([0].into_iter().chain(inner).map(|at| &piece.text[at..]));
        }
    }
    // Only a grid can show that the numbers of `3 pigs` and `4 hens` are no part of them.
    let largest_first = if context.evidence.grid.is_some() { LARGEST_FIRST } else { 1 };
    let style = Style {
        series: Series::of(&starts, lines.len(), largest_first),
        drops_emoji,
        ..Style::default()
    };
    let pieces: Vec<Line> = cells.iter().map(|cell| cell.piece).collect();
    let has_place = |line: &&Line| {
        let Some((word, place, numbers)) = entry::before_place(**line) else { return false };
        // `arriba: up` and `half = 1/2` have clues.
        let is_clued = context.wants_clues || style.halves(**line).is_some();
        let is_full = numbers >= 2 && place.text.contains(char::is_alphabetic);
        match context.evidence.grid {
            Some(_) if is_clued && !is_full => false,
            Some(_) => context.evidence.holds(marker::strip(word.text, style.series).0),
            None => is_full && !is_clued,
        }
    };
    let count = lines.len().max(pieces.iter().filter(|piece| !piece.is_numeric()).count());
    let mark = style.usual_mark(&pieces, count);
    Style {
        mark,
        is_glossary: mark.is_some() && lines.len() > 1,
        has_places: lines.iter().filter(has_place).count() * 2 > lines.len().max(2),
        is_one_a_line: pieces.iter().filter(|piece| piece.text.contains(',')).count() * 3
            <= lines.len(),
        ..style
    }
}

impl<'a> Words<'a> {
    pub fn new(context: Context<'a>, lines: impl Iterator<Item = Line<'a>>) -> Self {
        let style = style_of(context, lines);
        Self {
            context,
            style,
            ledger: Ledger::default(),
            count: 0,
            phrases: Vec::new(),
            clues: Vec::new(),
        }
    }

    /// A line of nothing but letters. A run of them is one claim, so a dictionary costs little.
    pub fn add_plain(&mut self, index: usize) {
        self.count += 1;
        match self.ledger.claims.last_mut() {
            Some(Claim { span, fate: Fate::Word, .. })
                if *span == Span::whole(span.lines.start..index) =>
            {
                span.lines.end += 1
            }
            _ => self.ledger.claim(Span::whole(index..index + 1), Fate::Word),
        }
    }

    /// Whether `line` is a word and its clue: as most of the list's are, or as the grid shows.
    pub fn is_clued(&self, line: Line) -> bool {
        let evidence = self.context.evidence;
        let halves =
            cells(self.context, line).first().and_then(|cell| self.style.halves(cell.piece));
        halves.filter(|(_, tail)| !tail.is_gap()).is_some_and(|(head, _)| match self.style.mark {
            _ if head.text.starts_with('"') => true,
            Some(_) => evidence.grid.is_none() || evidence.holds_line(head.text),
            None => text::width(head.text) > TELLING_WIDTH && evidence.holds(head.text),
        })
    }

    pub fn add(&mut self, mut line: Line<'a>) {
        let evidence = self.context.evidence;
        if self.style.has_places
            && let Some((word, place, _)) = entry::before_place(line)
            && !evidence.holds(marker::strip(line.text, self.style.series).0)
        {
            self.ledger.leave_out(place.trimmed(), Why::Place);
            line = word;
        }
        let is_numbered = line.text.contains(char::is_alphabetic) || line.text.contains(". ");
        let series = self.style.series;
        self.style.series = series.filter(|_| is_numbered);
        for cell in cells(self.context, line) {
            for column in self.columns(cell) {
                match self
                    .style
                    .halves(column.piece)
                    .filter(|_| !column.is_whole || self.style.mark.is_some())
                    .filter(|_| evidence.grid.is_some() || !aside::is_note(column.piece.text))
                {
                    Some((head, tail)) if !evidence.holds(column.piece.text) => {
                        self.add_halves(column, head, tail)
                    }
                    _ => self.add_entries(column),
                }
            }
        }
        self.style.series = series;
    }

    /// A cell of a table, in which commas still part words.
    pub fn add_list(&mut self, cell: Line<'a>) {
        match self.style.halves(cell).filter(|_| self.style.mark.is_some()) {
            Some((head, tail)) => {
                self.add_halves(Field { piece: cell, is_whole: true }, head, tail)
            }
            None => self.add_entries(Field { piece: cell, is_whole: !cell.text.contains(',') }),
        }
    }

    /// The columns of `cat: a pet    hen: a bird`, or of three such entries between commas.
    fn columns(&self, cell: Field<'a>) -> Vec<Field<'a>> {
        let text = cell.piece.text;
        let spaced: Vec<&str> = text.split('\t').flat_map(|part| part.split("   ")).collect();
        let is_clued =
            |part: &Line| self.style.halves(*part).is_some_and(|(_, tail)| !tail.is_gap());
        for (parts, fewest) in [(spaced, 2), (text.split([',', ';']).collect(), 3)] {
            let parts = parts.into_iter().map(|part| cell.piece.of(part.trim()));
            let parts: Vec<Line> = parts.filter(|part| !part.is_gap()).collect();
            if parts.len() >= fewest && parts.iter().all(is_clued) {
                return parts.into_iter().map(|piece| Field { piece, ..cell }).collect();
            }
        }
        vec![cell]
    }

    /// `cat: a pet` has a clue after its word, and `Pets: cat, dog` a label before its words.
    fn add_halves(&mut self, cell: Field<'a>, head: Line<'a>, tail: Line<'a>) {
        let (evidence, has_clues) = (self.context.evidence, self.style.mark.is_some());
        let has_colon = cell.piece.text[head.text.len()..].starts_with([':', '：']);
        let parts: Vec<&str> =
            entry::fields(tail, true).iter().map(|field| field.piece.text).collect();
        let is_list = parts.len() > 1
            && parts.iter().all(|part| !part.trim_start_matches("and ").contains(' '));
        let is_quoted = head.text.starts_with('"');
        let is_label = !is_quoted
            && match evidence.grid {
                Some(_) => {
                    let word = marker::strip(head.text, self.style.series)
                        .0
                        .split(" (")
                        .next()
                        .unwrap_or("");
                    let is_word =
                        evidence.holds(word) && (has_clues || text::width(word) >= TELLING_WIDTH);
                    let are_words = evidence
                        .holds_most(parts.iter().filter(|part| text::width(part) >= TELLING_WIDTH))
                        | evidence.holds_line(tail.text);
                    let may_be_label = if is_word {
                        are_words && !self.style.is_glossary
                    } else {
                        are_words || !has_clues
                    };
                    let is_named = line::names_the_list(head.text) && may_be_label;
                    if !is_word && !has_colon && !has_clues {
                        return self.add_entries(cell);
                    } else if !(is_word || are_words || has_clues || is_named || is_list) {
                        return self.ledger.leave_out(cell.piece, Why::NotAWord);
                    }
                    is_named || !is_word && (are_words || !has_clues)
                }
                None if self.ledger.claims.len() + self.clues.len() == 0 || !has_clues => {
                    has_colon && parts.len() > 1 && line::names_the_list(head.text)
                }
                None => false,
            };
        if is_label {
            // `It purrs: cat` is a clue and its word.
            let is_clue = has_clues && parts.len() == 1 && !line::names_the_list(head.text);
            if evidence.grid.is_none() {
                self.ledger.doubt(head, Doubt::Heading);
            }
            self.add_entries(Field { piece: tail, is_whole: false });
            let clue = head.of(marker::strip(head.text, self.style.series).0.trim());
            self.ledger.leave_out(head.before(clue), Why::Numbering);
            return self.ledger.claim(clue, if is_clue { Fate::Clue } else { Fate::Heading });
        }
        let phrases = self.phrases.len();
        if let Some((word, _)) = entry::quoted(head.text) {
            entry::claim_word(head.of(word), true, evidence, &mut self.ledger);
            self.count += 1;
        } else {
            self.add_entries(Field { piece: head.of(head.text.trim_end()), ..cell });
        }
        if !tail.is_gap() {
            self.phrases.truncate(phrases);
            let inside =
                entry::quoted(tail.text).filter(|(_, after)| after.is_empty() && !is_quoted);
            let text = inside.map(|(inside, _)| inside).or(cell.is_whole.then_some(tail.text));
            self.ledger.claim_as(
                tail,
                Fate::Clue,
                &text.map_or(tail.text.into(), entry::unescaped),
            );
            self.clues.push(is_list.then_some(cell.piece));
            if evidence.grid.is_none() && !has_clues {
                self.ledger.doubt(cell.piece, Doubt::WordAndClue);
            }
        }
    }

    fn add_entries(&mut self, cell: Field<'a>) {
        let evidence = self.context.evidence;
        let mut fields = fields(cell, self.style.drops_emoji);
        if fields.len() == 2
            && self.style.is_one_a_line
            && cell.piece.text.contains(", ")
            && evidence.holds(cell.piece.text)
        {
            fields = vec![cell];
        }
        // `cat, dog, and hen.`
        let is_sentence = fields.len() > 2 && cell.piece.text.contains(", ");
        if let Some(Field { piece, is_whole: false }) = fields.last_mut().filter(|_| is_sentence) {
            let word = piece.text.strip_prefix("and ").unwrap_or(piece.text);
            let word =
                piece.of(word.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(word));
            self.ledger.leave_out(piece.before(word), Why::Conjunction);
            *piece = word;
        }
        let length = |piece: Line| piece.text.split(' ').count();
        let is_prose = cell.piece.is_sentence() && fields.len() * 2 < length(cell.piece);
        let is_long = |field: &Field| length(field.piece) >= TOO_LONG_FOR_A_PHRASE;
        if evidence.grid.is_none()
            && (is_prose || fields.iter().any(is_long))
            && !fields.iter().any(|field| aside::is_note(field.piece.text))
        {
            self.ledger.doubt(cell.piece, Doubt::Sentence);
        }
        let last = fields.len().saturating_sub(1);
        for (index, field) in fields.into_iter().enumerate() {
            if evidence.grid.is_none() && aside::is_note(field.piece.text) {
                self.ledger.claim_as(field.piece, Fate::Note, &entry::unescaped(field.piece.text));
                continue;
            }
            // `1.` stands apart from its word in a table, or behind a tab.
            // Word's second bullet is pasted as a letter.
            let is_ring = index == 0 && last == 1 && cell.piece.text.starts_with("o\t");
            if index < last && (is_ring || line::is_marker(field.piece.text)) && !field.is_whole {
                self.ledger.leave_out(field.piece, Why::Numbering);
                continue;
            }
            for entry in self.style.entries(field, evidence, &mut self.ledger) {
                let word = entry::claim_word(entry, field.is_whole, evidence, &mut self.ledger);
                let is_as_written =
                    self.ledger.claims.last().is_some_and(|claim| claim.read_as.is_none());
                if is_as_written && word.text.contains([' ', ',']) {
                    self.phrases.push((self.ledger.claims.len() - 1, word));
                }
                self.count += 1;
            }
        }
    }

    pub fn finish(mut self) -> Ledger {
        if self.context.evidence.grid.is_some() {
            self.split_phrases();
        } else if self.clues.iter().all(Option::is_some) {
            self.clues
                .iter()
                .flatten()
                .take(1)
                .for_each(|&line| self.ledger.doubt(line, Doubt::LabelOrWord));
        }
        self.ledger
    }

    /// Settles whether each word with single spaces, or commas in quotes, is one or several.
    fn split_phrases(&mut self) {
        let evidence = self.context.evidence;
        let parts = |phrase: Line<'a>| {
            let parts = phrase.text.split(if phrase.text.contains(',') { ',' } else { ' ' });
            parts.map(move |part| phrase.of(part.trim())).filter(|part| !part.is_gap())
        };
        // `Some(true)` for several words, `Some(false)` for a phrase, `None` if it cannot be told.
        let verdict = |&(_, phrase): &(usize, Line<'a>)| {
            let parts: Vec<&str> =
                parts(phrase).map(|part| part.text).filter(|part| *part != "and").collect();
            let is_several = evidence.holds_most(&parts)
                & evidence
                    .holds_most(parts.iter().filter(|part| text::width(part) >= TELLING_WIDTH))
                || parts.len() >= TOO_LONG_FOR_A_PHRASE;
            let is_phrase =
                evidence.holds(phrase.text) || parts.iter().all(|part| text::is_one_letter(part));
            (is_phrase || is_several).then_some(!is_phrase)
        };
        let verdicts: Vec<Option<bool>> = self.phrases.iter().map(verdict).collect();
        let count = |verdict: Option<bool>| verdicts.iter().filter(|&&own| own == verdict).count();
        let are_others_split = count(Some(true)) * 2 > self.count - count(None);
        let split = self
            .phrases
            .iter()
            .zip(&verdicts)
            .filter(|(_, verdict)| verdict.unwrap_or(are_others_split));
        let mut split = split.map(|(phrase, _)| *phrase).peekable();
        for (index, claim) in std::mem::take(&mut self.ledger.claims).into_iter().enumerate() {
            let Some((_, phrase)) = split.next_if(|phrase| phrase.0 == index) else {
                self.ledger.claims.push(claim);
                continue;
            };
            if parts(phrase).count() <= 3 {
                self.ledger.doubt(phrase, Doubt::SeparateWords);
            }
            for part in parts(phrase) {
                self.ledger.claim(
                    part,
                    if part.text == "and" { Fate::LeftOut(Why::Conjunction) } else { Fate::Word },
                );
            }
        }
    }
}
