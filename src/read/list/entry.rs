//! The one grammar of an entry: a marker, the word, a remark or its place, and a clue. What it
//! cannot tell from one entry is a [`Style`], chosen once for the whole list.

use super::marker::{self, Series};
use crate::read::evidence::Evidence;
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Doubt, Ledger};
use crate::read::line::{self, Line};
use crate::text;

const SEPARATORS: [char; 6] = [',', ';', '|', '\t', '•', '·'];
/// Between a word and its clue.
const MARKS: [&str; 9] = [":", "：", "=", " - ", "- ", "– ", "—", " -> ", "→"];
const DIRECTIONS: &str = "n ne e se s sw w nw north south east west northeast northwest southeast \
    southwest across down up left right horizontal vertical diagonal backwards forwards row col column at found to";
const EMPHASIS: [char; 14] = ['*', '_', '~', '`', '"', '“', '”', '„', '«', '»', '☐', '□', '[', ']'];

/// Text between separators.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub piece: Line<'a>,
    /// In quotes, or a table's cell: nothing splits it.
    pub is_whole: bool,
}

/// How a list writes its entries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub series: Option<Series>,
    /// What most lines have before a clue.
    pub mark: Option<&'static str>,
    /// Whether most lines end with where their word is.
    pub has_places: bool,
    /// Whether so few lines have a comma that one may be part of a word.
    pub is_one_a_line: bool,
    /// Whether it has several lines, and most have a clue.
    pub is_glossary: bool,
    /// Whether emoji are decoration, because the grid has none.
    pub drops_emoji: bool,
}

/// The text inside the quotes that `text` starts with, and what follows them.
pub fn quoted(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut at = 0;
    loop {
        at += inside[at..].find('"')?;
        if !inside[at + 1..].starts_with('"') {
            return Some((&inside[..at], &inside[at + 1..]));
        }
        at += 2;
    }
}

/// A whole field's text. Our CSV puts an apostrophe before what a spreadsheet would take for a formula.
pub fn unescaped(text: &str) -> String {
    let bare = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    bare.unwrap_or(text).replace("\"\"", "\"").replace(line::CELL_BREAK, " ")
}

/// The fields between separators and runs of spaces. Quotes and brackets keep one together.
pub fn fields(line: Line<'_>, drops_emoji: bool) -> Vec<Field<'_>> {
    // One dash may be part of a phrase.
    let has_dashes = line.text.matches(" - ").nth(1).is_some();
    let drops_emoji = drops_emoji && line.text.contains(char::is_alphabetic);
    let last_bracket = line.text.rfind(')').map_or(0, |at| line.text.len() - at);
    let (mut fields, mut rest) = (Vec::new(), line.text.trim_start());
    while !rest.is_empty() {
        if let Some((inside, after)) = quoted(rest) {
            fields.push(Field { piece: line.of(inside.trim()), is_whole: true });
            rest = after.trim_start();
            continue;
        }
        let mut is_bracketed = false;
        let gap = rest.char_indices().find_map(|(at, c)| {
            let opens = c == '(' && last_bracket > 0 && rest.len() - at > last_bracket;
            is_bracketed = opens || is_bracketed && c != ')';
            let here = &rest[at..];
            match c {
                _ if is_bracketed => None,
                // Catalan has a dot inside its words, and large numbers have commas.
                '·' if rest[..at].ends_with(['l', 'L']) && here[2..].starts_with(['l', 'L']) => {
                    None
                }
                ' ' if here.starts_with(" / ") || has_dashes && here.starts_with(" - ") => {
                    Some((at, 2))
                }
                ' ' if here.starts_with("  ")
                    || here.starts_with(" \"") && line::is_marker(&rest[..at]) =>
                {
                    Some((at, 1))
                }
                _ if SEPARATORS.contains(&c) => Some((at, c.len_utf8())),
                _ if drops_emoji && text::is_emoji(c) => {
                    Some((at, text::letters(here).next()?.len()))
                }
                _ => None,
            }
        });
        let (end, length) = gap.unwrap_or((rest.len(), 0));
        fields.push(Field { piece: line.of(rest[..end].trim()), is_whole: false });
        rest = rest[end + length..].trim_start();
    }
    fields.retain(|field| !field.piece.is_gap());
    fields
}

/// What stands before and after `mark`, if that is one word and something more.
pub fn halves<'a>(
    line: Line<'a>,
    mark: &str,
    series: Option<Series>,
) -> Option<(Line<'a>, Line<'a>)> {
    let text = line.text;
    let body = marker::strip(text, series).0.trim_start_matches(SEPARATORS);
    let searched = quoted(body).map_or(body, |(_, after)| after);
    let is_mark = |&(at, _): &(usize, &str)| {
        let (before, after) = (&searched[..at], &searched[at + mark.len()..]);
        // `10:30`, `https://` and `(see: cat)` have no clue.
        let is_inside = mark == ":"
            && (before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
                || after.starts_with("//"));
        !is_inside && before.rfind('(') <= before.rfind(')')
    };
    let (at, _) = searched.match_indices(mark).take(4).find(is_mark)?;
    let head = line.of(&text[..text.len() - searched.len() + at]);
    let tail = searched[at + mark.len()..].trim_start_matches(['*', '_', '>']).trim();
    let word = line.of(&body[..body.len() - searched.len() + at]);
    // `cat - dog - hen` is a list.
    let is_list = mark.contains([' ', '—'])
        && tail.contains(mark)
        && tail.split(mark).all(|part| part.split_whitespace().count() <= 2);
    let is_one_word = fields(word, true).len().max(usize::from(searched != body)) == 1;
    (is_one_word && !is_list).then_some((head, line.of(tail)))
}

impl Style {
    /// The halves at the list's own mark, or else at the first of any other.
    pub fn halves<'a>(&self, line: Line<'a>) -> Option<(Line<'a>, Line<'a>)> {
        if !line.text.contains([':', '：', '=', '-', '–', '—', '→']) {
            return None;
        }
        let at = |mark: &str| halves(line, mark, self.series);
        self.mark
            .and_then(at)
            .or_else(|| MARKS.into_iter().filter_map(at).min_by_key(|(head, _)| head.text.len()))
    }

    /// The mark that most of `lines` have, if more than half of them have one.
    pub fn usual_mark(&self, lines: &[Line], count: usize) -> Option<&'static str> {
        let has_clue = |(_, tail): (Line, Line)| !tail.is_gap();
        let clued: Vec<Line> =
            lines.iter().copied().filter(|&line| self.halves(line).is_some_and(has_clue)).collect();
        let score = |mark: &&str| {
            let heads = clued.iter().filter_map(|&line| halves(line, mark, self.series));
            heads.fold((0, 0), |(count, length), (head, _)| {
                (count + 1, length - head.text.len() as isize)
            })
        };
        MARKS.into_iter().max_by_key(score).filter(|_| clued.len() * 2 > count)
    }

    /// The entries of a field, each without its marker, which is claimed.
    pub fn entries<'a>(
        &self,
        Field { piece, is_whole }: Field<'a>,
        evidence: &Evidence,
        ledger: &mut Ledger,
    ) -> Vec<Line<'a>> {
        let (mut entries, mut rest) = (Vec::new(), piece.text);
        while !rest.is_empty() {
            let (mut body, rank) = marker::strip(rest, self.series);
            let is_kept = body.len() < rest.len() && self.series.is_none() && is_whole
                || rank.is_some()
                    && (is_whole || rest.starts_with(char::is_numeric))
                    && text::has_letter(body)
                    && evidence.holds(rest);
            body = if is_kept { rest } else { body };
            ledger.leave_out(piece.of(&rest[..rest.len() - body.len()]), Why::Numbering);
            let next = marker::next_start(body, self.series, rank, body.len() < rest.len());
            let (entry, after) = body.split_at(next.filter(|_| !is_whole).unwrap_or(body.len()));
            entries.extend(Some(piece.of(entry.trim())).filter(|entry| !entry.is_gap()));
            rest = after;
        }
        entries
    }
}

/// Claims an entry's word, and leaves out its remarks. Gives the word as it stands in the line.
pub fn claim_word<'a>(
    entry: Line<'a>,
    is_whole: bool,
    evidence: &Evidence,
    ledger: &mut Ledger,
) -> Line<'a> {
    let remarks = remarks(entry.text);
    let mut kept = vec![entry.text];
    if !remarks.is_empty() && !evidence.holds(entry.text) {
        let ends = [0].into_iter().chain(remarks.iter().map(|remark| remark.end));
        let starts = remarks.iter().map(|remark| remark.start).chain([entry.text.len()]);
        let parts = ends.zip(starts).map(|(end, start)| entry.text[end..start].trim());
        let parts: Vec<&str> = parts.filter(|part| text::has_letter(part)).collect();
        if !parts.is_empty() {
            // In `perro (dog)`, the remark may be what is hidden.
            let is_in_doubt = evidence.grid.is_none()
                || !evidence.holds(&parts.concat())
                    && remarks
                        .iter()
                        .any(|remark| evidence.holds_line(&entry.text[remark.clone()]));
            let why = if is_in_doubt { Why::Brackets } else { Why::Remark };
            remarks
                .into_iter()
                .for_each(|remark| ledger.leave_out(entry.of(&entry.text[remark]), why));
            kept = parts;
        }
    }
    let word = entry.stretch(entry.of(kept[0]), entry.of(kept[kept.len() - 1]));
    let word = if is_whole { word } else { word.of(bare(word.text)) };
    let text = if kept.len() > 1 { kept.join(" ") } else { word.text.into() };
    ledger.claim_as(
        word,
        Fate::Word,
        &if is_whole { unescaped(&text) } else { bare(&text).into() },
    );
    let digits = text.split(|c: char| !c.is_ascii_digit());
    if evidence.grid.is_none()
        && !text.contains(char::is_alphabetic)
        && text.contains(['/', '.', ':', '-'])
        && digits.count() > 1
    {
        ledger.doubt(word, Doubt::Digits);
    }
    word
}

/// What is in brackets beside a word. Those of `colo(u)r` are inside it.
fn remarks(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut remarks, mut from) = (Vec::new(), 0);
    while let Some(open) = text[from..].find(['(', '[', '（']).map(|at| from + at)
        && let Some((length, bracket)) = text[open..].match_indices([')', ']', '）']).next()
    {
        from = open + length + bracket.len();
        if !text[..open].ends_with(char::is_alphabetic)
            || !text[from..].starts_with(char::is_alphabetic)
        {
            remarks.push(open..from);
        }
    }
    remarks
}

/// An entry without quotes or emphasis.
fn bare(entry: &str) -> &str {
    let entry = entry.trim_matches(EMPHASIS);
    let entry =
        if entry.contains(char::is_alphabetic) { entry.trim_start_matches('-') } else { entry };
    entry
        .strip_prefix(['\'', '‘'])
        .and_then(|rest| rest.strip_suffix(['\'', '’']))
        .unwrap_or(entry)
        .trim()
}

/// `line` parted before the numbers and directions that end it, as in `LION 1 2 e`, and how many
/// numbers those are.
pub fn before_place(line: Line<'_>) -> Option<(Line<'_>, Line<'_>, usize)> {
    let is_gap = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() || ('←'..='↙').contains(&c);
    let is_part = |part: &str| {
        part.parse::<u32>().is_ok()
            || DIRECTIONS.split_whitespace().any(|name| name.eq_ignore_ascii_case(part))
    };
    let (mut head, mut numbers) = (line.text, 0);
    while let Some((before, last)) = head.trim_end_matches(is_gap).rsplit_once(is_gap)
        && before.contains(char::is_alphabetic)
        && is_part(last)
    {
        numbers += usize::from(last.starts_with(char::is_numeric));
        head = before;
    }
    let word = head.trim_end_matches(|c: char| is_gap(c) && !")\"".contains(c));
    (head.len() < line.text.len())
        .then(|| (line.of(word), line.of(&line.text[word.len()..]), numbers))
}

/// Whether a list must put `word` in quotes to have it read back as it is.
pub fn needs_quotes(word: &str) -> bool {
    let is_plain = |c: char| {
        if c.is_ascii() {
            c.is_ascii_alphanumeric() || " -'.!?".contains(c)
        } else {
            !"：–—→".contains(c)
        }
    };
    let line = Line::alone(word);
    let is_one_entry = matches!(fields(line, false)[..], [only] if only.piece.text == word)
        && [Series::Numbers, Series::Letters, Series::Roman]
            .iter()
            .all(|&series| marker::strip(word, Some(series)).0 == word)
        && marker::next_start(word, None, None, false).is_none();
    !word.chars().all(is_plain)
        || !is_one_entry
        || bare(word) != word
        || word.contains("- ")
        || !word.contains(char::is_alphabetic)
}
