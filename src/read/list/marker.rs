//! The bullet, number or letter before an entry. `1.` is always one. `1:`, `1-`, `1` and `a.` may
//! be words, so they are markers only in a list that counts up by ones.

use rustc_hash::FxHashSet;

use crate::read::line::{Line, is_bullet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Numbers,
    Roman,
    Letters,
}

/// `(12)`, `12.`, `12-`, `12` or `b)`.
struct Ordinal<'a> {
    name: &'a str,
    /// Whether a full stop or a bracket closes it.
    is_closed: bool,
    rest: &'a str,
}

impl<'a> Ordinal<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let text = text.strip_prefix(['(', '#']).unwrap_or(text);
        let (name, after) = text.split_at(
            text.find(|c: char| !c.is_alphanumeric())
                .unwrap_or(text.len()),
        );
        let closed = after.strip_prefix(['.', ')', '．', '）']);
        let rest = closed.or(after.strip_prefix(':')).unwrap_or(after);
        let rest = rest.trim_start().strip_prefix(['-', '–']).unwrap_or(rest);
        let is_set_off = rest.is_empty() || rest.starts_with(' ') || rest.len() < after.len();
        if name.is_empty() || !is_set_off || goes_on_as_a_number(rest) {
            return None;
        }
        Some(Self {
            name,
            is_closed: closed.is_some(),
            rest: rest.trim_start_matches(' '),
        })
    }

    fn rank(&self, series: Series) -> Option<u32> {
        match series {
            Series::Numbers => self.name.parse().ok(),
            _ if !self.is_closed => None,
            Series::Roman => roman_rank(&self.name.to_lowercase()),
            Series::Letters => letter_rank(&self.name.to_lowercase()),
        }
    }

    fn is_plainly_a_number(&self) -> bool {
        self.is_closed && self.name.chars().all(char::is_numeric) && !self.rest.is_empty()
    }
}

/// `3.14`, `10:30`, `1-2` and `2 x 4` have no marker.
fn goes_on_as_a_number(rest: &str) -> bool {
    let after_sign = rest
        .trim_start()
        .strip_prefix(['x', '×', '*', '+', '/', '÷']);
    after_sign
        .map_or(rest, str::trim_start)
        .starts_with(char::is_numeric)
}

fn roman_rank(name: &str) -> Option<u32> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let unit = name.trim_start_matches('x');
    let tens = name.len() - unit.len();
    u32::try_from(10 * tens + UNITS.iter().position(|known| *known == unit)?).ok()
}

/// In the Latin, Greek or Cyrillic alphabet. After `z` comes `aa`.
fn letter_rank(name: &str) -> Option<u32> {
    let (letter, count) = (name.chars().next()?, name.chars().count() as u32);
    let first = ['а', 'α', 'a'].into_iter().find(|&first| first <= letter)?;
    let is_repeated = count <= 2 && name.chars().all(|c| c == letter);
    is_repeated.then(|| letter as u32 - first as u32 + 1 + 26 * (count - 1))
}

fn without_bullets(mut text: &str) -> &str {
    text = text.trim_start_matches(' ');
    while let Some((first, rest)) = text.split_once([' ', '\t'])
        && !first.is_empty()
        && (is_bullet(first) || is_pasted_ring(text))
    {
        text = rest.trim_start_matches(' ');
    }
    let is_glued_bullet = |c: char| "・–—".contains(c) || ('①'..='⒛').contains(&c);
    let rest = text.strip_prefix(is_glued_bullet).map(str::trim_start);
    rest.filter(|rest| rest.starts_with(char::is_alphabetic))
        .unwrap_or(text)
}

/// Word's second bullet is pasted as the letter o and a tab.
fn is_pasted_ring(text: &str) -> bool {
    text.starts_with("o\t")
}

impl Series {
    /// The series that most of these lines count up in. Numbers start at `largest_first` or below.
    pub fn of(lines: &[&str], largest_first: u32) -> Option<Self> {
        let mut starts = lines.to_vec();
        if let [only] = lines {
            starts.extend(only.match_indices(' ').map(|(at, _)| &only[at + 1..]));
        }
        let labels: Vec<Ordinal> = starts
            .iter()
            .filter_map(|start| Ordinal::of(without_bullets(start)))
            .collect();
        [
            (Self::Numbers, largest_first),
            (Self::Roman, 1),
            (Self::Letters, 1),
        ]
        .into_iter()
        .find(|&(series, largest_first)| {
            let labels = labels.iter().filter(|label| !label.rest.is_empty());
            let ranks: Vec<u32> = labels.filter_map(|label| label.rank(series)).collect();
            ranks.len() * 2 >= lines.len() && counts_up(&ranks, largest_first)
        })
        .map(|(series, _)| series)
    }
}

/// Whether four in five have a neighbour among the others, in whatever order they come.
pub fn counts_up(ranks: &[u32], largest_first: u32) -> bool {
    let ranks: FxHashSet<u32> = ranks.iter().copied().collect();
    let has_neighbour = |rank: &&u32| {
        ranks.contains(&rank.wrapping_add(1)) || ranks.contains(&rank.wrapping_sub(1))
    };
    ranks.iter().any(|&rank| rank <= largest_first)
        && ranks.iter().filter(has_neighbour).count() * 5 >= ranks.len() * 4
}

/// `text` after its marker, and the marker's rank if it counts.
pub fn strip(text: &str, series: Option<Series>) -> (&str, Option<u32>) {
    let text = without_bullets(text);
    let Some(label) = Ordinal::of(text) else {
        return (text, None);
    };
    match series.and_then(|series| label.rank(series)) {
        Some(rank) => (label.rest, Some(rank)),
        None if label.is_plainly_a_number() => (label.rest, label.rank(Series::Numbers)),
        None => (text, None),
    }
}

/// The marker that `line` starts with.
pub fn of(line: Line<'_>, series: Option<Series>) -> Option<Line<'_>> {
    let marker = line.before(line.of(strip(line.text, series).0));
    (!marker.text.is_empty()).then_some(marker)
}

/// The rank of a cell that is only a marker: `3`, `c)`, `iv.`
pub fn rank_alone(text: &str, series: Series) -> Option<u32> {
    Ordinal::of(text)
        .filter(|label| label.rest.is_empty())?
        .rank(series)
}

/// `1. ice cream 2. T-shirt` or `• cat • dog`, as an entry for each marker.
pub fn split_before_each(line: Line<'_>, series: Option<Series>) -> Vec<Line<'_>> {
    let (mut entries, mut rest) = (Vec::new(), line.text);
    loop {
        let (body, rank) = strip(rest, series);
        let is_bulleted = rank.is_none() && body.len() < rest.len();
        let mut words = body.match_indices(' ').map(|(at, _)| &body[at + 1..]);
        let next = words.find(|next| {
            starts_with_a_bullet(next, is_bulleted)
                || starts_with_the_next_label(next, series, rank)
        });
        let Some(next) = next else { break };
        entries.push(line.of(&rest[..rest.len() - next.len()]));
        rest = next;
    }
    entries.push(line.of(rest));
    entries
}

/// A dash or a star inside an entry is part of it, unless the entry has a bullet too.
fn starts_with_a_bullet(text: &str, follows_a_bullet: bool) -> bool {
    match text.split(' ').next().unwrap_or_default() {
        "" | "–" | "—" | "--" | "→" => false,
        "-" | "*" | "+" | "[" => follows_a_bullet,
        token => token.len() > 1 && is_bullet(token),
    }
}

fn starts_with_the_next_label(text: &str, series: Option<Series>, rank: Option<u32>) -> bool {
    let Some(label) = Ordinal::of(text).filter(|label| !label.rest.is_empty()) else {
        return false;
    };
    let counts_on = rank.is_some()
        && label.rank(series.unwrap_or(Series::Numbers)) == rank.map(|rank| rank.wrapping_add(1));
    // `vim (3) an editor` gives a length.
    counts_on || label.is_plainly_a_number() && !text.starts_with('(')
}
