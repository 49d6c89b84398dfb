//! The bullet, number or letter before an entry. `1.` is always one. `1:`, `1-`, `1` and `a.` may be
//! words, so they are markers only in a list that counts up by ones.

use rustc_hash::FxHashSet;

use crate::read::line::is_bullet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Numbers,
    Roman,
    Letters,
}

/// `(12)`, `12.`, `12-`, `12` or `b)`.
struct Label<'a> {
    name: &'a str,
    /// Whether a full stop or a bracket closes it.
    is_closed: bool,
    rest: &'a str,
}

impl<'a> Label<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let text = text.strip_prefix(['(', '#']).unwrap_or(text);
        let (name, after) =
            text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
        let closed = after.strip_prefix(['.', ')', '．', '）']);
        let rest = closed.or(after.strip_prefix(':')).unwrap_or(after);
        let rest = rest.trim_start().strip_prefix(['-', '–']).unwrap_or(rest);
        let is_set_off = rest.is_empty() || rest.starts_with(' ') || rest.len() < after.len();
        // `3.14`, `10:30` and `1-2` are one word.
        (!name.is_empty() && is_set_off && !rest.starts_with(char::is_numeric)).then_some(Self {
            name,
            is_closed: closed.is_some(),
            rest: rest.trim_start(),
        })
    }

    fn rank(&self, series: Series) -> Option<u32> {
        let name = self.name.to_lowercase();
        match series {
            Series::Numbers => name.parse().ok(),
            _ if !self.is_closed => None,
            Series::Roman => {
                let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
                let rest = name.trim_start_matches('x');
                Some(
                    (10 * (name.len() - rest.len())
                        + units.iter().position(|unit| *unit == rest)?) as u32,
                )
            }
            // After `z.` comes `aa.`.
            Series::Letters => {
                let (letter, count) = (name.chars().next()?, name.chars().count() as u32);
                let first = ['а', 'α', 'a'].into_iter().find(|&first| first <= letter)?;
                (count <= 2 && name.chars().all(|c| c == letter))
                    .then(|| letter as u32 - first as u32 + 1 + 26 * (count - 1))
            }
        }
    }

    fn is_plainly_a_number(&self) -> bool {
        self.is_closed && self.name.chars().all(char::is_numeric) && !self.rest.is_empty()
    }
}

fn without_bullets(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        match text.split_once(' ') {
            Some((first, rest)) if is_bullet(first) => text = rest,
            _ => {
                let is_glued = |c: char| "・–—".contains(c) || ('①'..='⒛').contains(&c);
                let rest = text.strip_prefix(is_glued).map(str::trim_start);
                return rest.filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(text);
            }
        }
    }
}

impl Series {
    /// The series that these fields, from a list of so many lines, count up in. Numbers start
    /// at `largest_first` or below.
    pub fn of(fields: &[&str], lines: usize, largest_first: u32) -> Option<Self> {
        let labels: Vec<Label> =
            fields.iter().filter_map(|field| Label::of(without_bullets(field))).collect();
        [Self::Numbers, Self::Roman, Self::Letters].into_iter().find(|&series| {
            let ranks: FxHashSet<u32> =
                labels.iter().filter_map(|label| label.rank(series)).collect();
            let has_neighbour = |rank: &&u32| {
                [rank.wrapping_add(1), rank.wrapping_sub(1)]
                    .iter()
                    .any(|other| ranks.contains(other))
            };
            let in_step = ranks.iter().filter(has_neighbour).count();
            let highest_first = if series == Self::Numbers { largest_first } else { 1 };
            let labelled = labels.iter().filter(|label| label.rank(series).is_some()).count();
            ranks.iter().any(|&rank| rank <= highest_first)
                && in_step * 5 >= ranks.len() * 4
                && labelled * 2 >= lines
        })
    }
}

/// `text` after its marker, and the marker's rank if it counts.
pub fn strip(text: &str, series: Option<Series>) -> (&str, Option<u32>) {
    let text = without_bullets(text);
    let Some(label) = Label::of(text) else { return (text, None) };
    match series.and_then(|series| label.rank(series)) {
        Some(rank) => (label.rest, Some(rank)),
        None if label.is_plainly_a_number() => (label.rest, label.rank(Series::Numbers)),
        None => (text, None),
    }
}

/// The labels inside `text` that could go on counting: where each starts.
pub fn inner_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts = text.match_indices(' ').map(|(at, _)| at + 1);
    starts.filter(|&at| Label::of(&text[at..]).is_some_and(|label| !label.rest.is_empty()))
}

/// Where the next entry starts in `ice cream 2. T-shirt` or `cat • dog`. `rank` is this one's.
pub fn next_start(
    text: &str,
    series: Option<Series>,
    rank: Option<u32>,
    is_marked: bool,
) -> Option<usize> {
    text.match_indices(' ').map(|(at, _)| at + 1).find(|&at| {
        let token = text[at..].split(' ').next().unwrap_or("");
        let label = Label::of(&text[at..]).filter(|label| !label.rest.is_empty());
        // A dash inside an entry is part of it unless the line is bulleted.
        let may_be_bullet =
            token.len() > 1 || is_marked && rank.is_none() && "-*+[".contains(token);
        let is_dash = matches!(token, "" | "–" | "—" | "--");
        let counts_on = |label: &Label| {
            let own = label.rank(series.unwrap_or(Series::Numbers));
            rank.is_some_and(|rank| own == Some(rank.wrapping_add(1)))
        };
        let is_number = |label: &Label| label.is_plainly_a_number() && !token.starts_with('(');
        is_bullet(token) && may_be_bullet && !is_dash
            || label.is_some_and(|label| is_number(&label) || counts_on(&label))
    })
}
