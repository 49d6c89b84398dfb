//! Turns fates into words, titles and notes. A part of the sheet that no rule claimed is left out
//! with a note.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::fate::{Fate, Told, Why};
use super::ledger::{Claim, Doubt, Ledger, Span};
use super::setting::Setting;
use super::sheet::{Origin, Sheet};
use crate::puzzle::WordSearch;
use crate::text::{self, CaseRules, WordList, excerpt, printable};

/// A list with more has tags under those headers, which disagree long before this.
const MOST_SETTINGS: usize = 100;

/// Words under one title.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub title: Option<String>,
    pub words: WordList,
    pub note: Option<String>,
    /// As they were written, each value once.
    pub settings: Vec<(Setting, String)>,
}

impl List {
    /// All the words, under the first title and with the first note.
    pub fn merged(lists: Vec<Self>) -> Self {
        let merge = |mut all: Self, next: Self| {
            all.words.append(&next.words);
            Self {
                title: all.title.or(next.title),
                words: all.words,
                note: all.note.or(next.note),
                settings: all.settings,
            }
        };
        lists.into_iter().reduce(merge).unwrap_or_default()
    }
}

/// A part of the file and its fate.
struct Item<'a> {
    /// Its line, and then its place in that line or before it.
    rank: (usize, Option<usize>),
    origin: Origin,
    fate: Fate,
    text: &'a str,
}

pub struct Settled<'a> {
    sheet: &'a Sheet,
    ledger: Ledger,
}

impl<'a> Settled<'a> {
    pub fn new(sheet: &'a Sheet, mut ledger: Ledger) -> Self {
        leave_out_letterless_words(sheet, &mut ledger);
        leave_out_second_clues(sheet, &mut ledger);
        for span in unclaimed(sheet, &ledger) {
            for piece in span.pieces(sheet) {
                if piece.text.contains(char::is_alphanumeric) {
                    ledger.leave_out(piece.trimmed(), Why::Unclaimed);
                }
            }
        }
        Self { sheet, ledger }
    }

    /// Each title starts another list.
    pub fn lists(&self, mut plain_tail: WordList) -> Vec<List> {
        let (mut lists, mut current, mut groups) = (vec![List::default()], 0, FxHashMap::default());
        let mut add = |fate: Fate, text: &str| {
            let list = &mut lists[current];
            match fate {
                Fate::Word => list.words.push(&printable(text)),
                Fate::Clue => list.words.add_to_clue(&printable(text)),
                Fate::Note => match &mut list.note {
                    Some(note) if note.contains(&*printable(text)) => {}
                    Some(note) => *note += &format!(" {}", printable(text)),
                    None => list.note = Some(printable(text).into()),
                },
                Fate::Setting(setting) => {
                    let own = (setting, printable(text).into());
                    if !list.settings.contains(&own) && list.settings.len() < MOST_SETTINGS {
                        list.settings.push(own);
                    }
                }
                Fate::Group if let Some(&own) = groups.get(text) => current = own,
                Fate::Title | Fate::Group => {
                    if list.title.is_some() || !list.words.is_empty() {
                        current = lists.len();
                        lists.push(List::default());
                    }
                    lists[current].title =
                        Some(printable(text).into()).filter(|_| !text.is_empty());
                    groups.extend((fate == Fate::Group).then(|| (text.to_owned(), current)));
                }
                Fate::Row | Fate::Size | Fate::Heading | Fate::LeftOut(_) => {}
            }
        };
        self.sheet
            .known
            .iter()
            .for_each(|known| add(known.fate, &known.text));
        for claim in self
            .ledger
            .claims
            .iter()
            .filter(|claim| claim.fate != Fate::Row)
        {
            claim
                .texts(self.sheet)
                .for_each(|text| add(claim.fate, text));
        }
        if !plain_tail.is_empty() {
            plain_tail.prepend(&lists[current].words);
            lists[current].words = plain_tail;
        }
        lists
    }

    /// The parts whose fates are wanted, in the order of the file.
    fn items(&self, is_wanted: impl Fn(Fate) -> bool) -> Vec<Item<'_>> {
        let sheet = self.sheet;
        let known = sheet
            .known
            .iter()
            .filter(|known| is_wanted(known.fate))
            .map(|known| Item {
                rank: (known.before, None),
                origin: known.origin.clone(),
                fate: known.fate,
                text: &known.text,
            });
        let claims = self
            .ledger
            .claims
            .iter()
            .filter(|claim| is_wanted(claim.fate));
        let claimed = claims.flat_map(|claim| {
            let pieces = claim.span.pieces(sheet).zip(claim.texts(sheet));
            pieces
                .filter(|(_, text)| text::has_letter(text))
                .map(|(piece, text)| Item {
                    rank: (piece.index, Some(piece.start)),
                    origin: sheet.origin_at(piece.index, piece.trimmed().start),
                    fate: claim.fate,
                    text: text.trim(),
                })
        });
        let mut items: Vec<Item> = known.chain(claimed).collect();
        items.sort_by_key(|item| item.rank);
        items
    }

    pub fn notes(&self) -> Vec<String> {
        let told = |fate: Fate| {
            if let Fate::LeftOut(why) = fate {
                why.reason().1
            } else {
                Told::Never
            }
        };
        let doubts = self.ledger.doubts.iter().flat_map(|(span, doubt)| {
            span.pieces(self.sheet).take(1).map(|piece| {
                let origin = self.sheet.origin_at(piece.index, piece.start);
                format!(
                    "{origin}: {}",
                    explanation(*doubt, &excerpt(piece.text.trim()))
                )
            })
        });
        let mut notes: Vec<String> = self
            .ledger
            .summaries
            .iter()
            .cloned()
            .chain(doubts)
            .collect();
        let mut named = Vec::new();
        let items = self.items(|fate| told(fate) != Told::Never);
        for Item {
            origin, fate, text, ..
        } in &items
        {
            let Fate::LeftOut(why) = *fate else { continue };
            let others = match why.reason().1 {
                Told::Once | Told::Counted if named.contains(&why) => continue,
                Told::Once | Told::Counted => {
                    named.push(why);
                    items.iter().filter(|item| item.fate == *fate).count() - 1
                }
                Told::Each | Told::Never => 0,
            };
            let more = if others > 0 {
                format!(", and {others} more like it")
            } else {
                String::new()
            };
            let what = if why.reason().1 == Told::Counted {
                "a line".into()
            } else {
                excerpt(text)
            };
            notes.push(format!(
                "{origin}: left out {what} ({}){more}",
                why.reason().0
            ));
        }
        notes
    }

    /// Place, fate and text, between tabs, for every part that holds a letter or a digit.
    pub fn account(&self, grid: Option<&WordSearch>) -> Vec<String> {
        let mut lines = Vec::new();
        for Item {
            origin, fate, text, ..
        } in self.items(|_| true)
        {
            let mut add = |text: &str| lines.push(format!("{origin}\t{fate}\t{}", printable(text)));
            match grid.filter(|_| text.is_empty()) {
                Some(grid) => (0..grid.rows).for_each(|row| {
                    add(&grid
                        .row(row)
                        .map(|cell| cell.unwrap_or("."))
                        .collect::<Vec<_>>()
                        .join(" "))
                }),
                None => add(text),
            }
        }
        lines
    }
}

/// What lies between the claims.
fn unclaimed(sheet: &Sheet, ledger: &Ledger) -> Vec<Span> {
    let mut spans: Vec<&Span> = ledger.claims.iter().map(|claim| &claim.span).collect();
    spans.sort_by_key(|span| (span.lines.start, span.bytes.start));
    let (end, mut gaps, mut at) = (
        Span::whole(sheet.len()..sheet.len() + 1),
        Vec::new(),
        (0, 0),
    );
    for Span { lines, bytes } in spans
        .into_iter()
        .filter(|span| !span.lines.is_empty())
        .chain([&end])
    {
        if at.0 < lines.start {
            gaps.push(Span {
                lines: at.0..at.0 + 1,
                bytes: at.1..usize::MAX,
            });
            gaps.push(Span::whole(at.0 + 1..lines.start));
            at = (lines.start, 0);
        }
        if at < (lines.start, bytes.start) {
            gaps.push(Span {
                lines: at.0..at.0 + 1,
                bytes: at.1..bytes.start,
            });
        }
        at = at.max((lines.end - 1, bytes.end));
    }
    gaps
}

/// With its clue, which would otherwise go to the word before.
fn leave_out_letterless_words(sheet: &Sheet, ledger: &mut Ledger) {
    let mut is_left_out = false;
    for claim in &mut ledger.claims {
        if claim.fate == Fate::Word {
            is_left_out = claim
                .texts(sheet)
                .next()
                .is_some_and(|word| text::word_letters(&printable(word)).next().is_none());
        }
        if is_left_out && matches!(claim.fate, Fate::Word | Fate::Clue) {
            claim.fate = Fate::LeftOut(Why::NotAWord);
        }
    }
}

/// A word that is listed twice counts once, with the clue that it had at first.
fn leave_out_second_clues(sheet: &Sheet, ledger: &mut Ledger) {
    let text = |claim: &Claim| claim.texts(sheet).collect::<Vec<_>>().join(" ");
    let is_part = |claim: &&mut Claim| {
        matches!(
            claim.fate,
            Fate::Word | Fate::Clue | Fate::Title | Fate::Group
        )
    };
    let mut claims: Vec<&mut Claim> = ledger.claims.iter_mut().filter(is_part).collect();
    if claims.iter().all(|claim| claim.fate != Fate::Clue) {
        return;
    }
    let mut first_clues = FxHashMap::default();
    for entry in claims.chunk_by_mut(|_, next| next.fate == Fate::Clue) {
        let Some((head, clue)) = entry.split_first_mut() else {
            continue;
        };
        if head.fate != Fate::Word {
            first_clues.clear();
            continue;
        }
        let own: String = clue.iter().map(|claim| text(claim)).collect();
        let mut words: Vec<String> = head
            .texts(sheet)
            .map(|word| CaseRules::Standard.key(word))
            .collect();
        let last = words.pop().unwrap_or_default();
        words
            .into_iter()
            .for_each(|word| _ = first_clues.entry(word).or_default());
        if *first_clues.entry(last).or_insert(own.clone()) != own {
            clue.iter_mut()
                .for_each(|claim| claim.fate = Fate::LeftOut(Why::SecondClue));
        }
    }
}

fn explanation(doubt: Doubt, text: &str) -> Cow<'static, str> {
    match doubt {
        Doubt::ColumnsFirst { rows, cols } => {
            format!("the size gives columns first; read as {} of {cols}", text::plural(rows, "row"))
                .into()
        }
        Doubt::AnotherGrid { may_be_one } => format!(
            "there is more than one grid; this one is left out{}",
            if may_be_one { " (if they are one grid, delete the gap)" } else { "" }
        )
        .into(),
        Doubt::RunsOn { cols } => {
            format!("the letters are not broken into rows, so they are read in rows of {cols}").into()
        }
        Doubt::UnevenIndent => {
            "the rows are indented unevenly, so the grid is read as a shape; if it is a rectangle, line the rows up".into()
        }
        Doubt::Gutter => {
            "every row has a gap, which was ignored; if these are two grids side by side, delete one".into()
        }
        Doubt::LikeARow => {
            format!("this looks like a row, but was not read as part of the grid: {text}").into()
        }
        Doubt::LikeATitle => {
            format!("read {text} as a row; if it is not one, put a blank line between it and the grid")
                .into()
        }
        Doubt::Title => format!("read {text} as the title").into(),
        Doubt::Heading => format!("read {text} as a heading, and left it out").into(),
        Doubt::WordAndClue => format!("read {text} as a word and its clue").into(),
        Doubt::SeparateWords => format!("read {text} as separate words").into(),
        Doubt::Sentence => {
            format!("{text} reads like a sentence, but was taken as a word; a # before it leaves it out")
                .into()
        }
        Doubt::Digits => format!("only the digits of {text} take a cell").into(),
    }
}
