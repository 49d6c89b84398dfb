//! The text of a line, once its words have been laid along the grid.

use super::matcher::{Matcher, Spelt};
use crate::picture::lines::TextLine;
use crate::picture::script::Belief;
use crate::picture::seen::{MARK, SPACE, Seen};

impl Matcher<'_> {
    /// `pieces` has the text of each class that was read. In a word that is mostly of one script,
    /// any other letter gives way to the likeliest of that script.
    fn keep_each_word_to_one_script(&self, seen: &Seen, pieces: &mut [String]) {
        for word in seen.words() {
            let scripts: Vec<usize> = pieces[word.clone()]
                .concat()
                .chars()
                .filter_map(script_of)
                .collect();
            let count = |script: &&usize| scripts.iter().filter(|other| other == script).count();
            let Some(&usual) = scripts.iter().rev().max_by_key(count) else {
                continue;
            };
            let is_usual = |letter: &char| script_of(*letter) == Some(usual);
            for at in word {
                if pieces[at]
                    .chars()
                    .all(|letter| script_of(letter).is_none() || is_usual(&letter))
                {
                    continue;
                }
                let classes = self
                    .network
                    .classes
                    .iter()
                    .zip(&seen.columns[seen.read[at].1])
                    .skip(MARK + 1);
                let letters = classes
                    .filter_map(|(class, chance)| Some((class.chars().find(is_usual)?, chance)));
                let likeliest = letters.max_by(|a, b| a.1.total_cmp(b.1));
                pieces[at] = likeliest
                    .into_iter()
                    .flat_map(|(letter, _)| letter.to_lowercase())
                    .collect();
            }
        }
    }

    /// The line's text: each run as the grid spells it, and the rest as it was read.
    pub fn spelled(
        &self,
        line: &TextLine,
        seen: &Seen,
        runs: &[Spelt],
        beliefs: &[Option<Belief>],
    ) -> TextLine {
        let as_read = |class: usize| {
            let mut letters = self.network.classes[class]
                .chars()
                .flat_map(char::to_lowercase);
            let own = letters
                .clone()
                .find(|letter| self.looks.contains_key(letter))
                .or(letters.next());
            [None, Some(' '), Some(','), Some(':'), Some(' ')]
                .get(class)
                .copied()
                .unwrap_or(own)
        };
        let mut pieces: Vec<String> = seen
            .read
            .iter()
            .map(|&(class, _)| as_read(class).into_iter().collect())
            .collect();
        self.keep_each_word_to_one_script(seen, &mut pieces);
        for run in runs {
            let letters = run
                .cells
                .iter()
                .filter_map(|&cell| Some(beliefs[cell].as_ref()?.letter()));
            let indexes: Vec<usize> = run
                .span
                .clone()
                .filter(|&at| seen.read[at].0 > MARK && !self.is_joiner(seen.read[at].0))
                .collect();
            let is_spaced_out = run.span.len() > 2 * indexes.len() * 3 / 4 + 1;
            if indexes.len() == run.cells.len() && !is_spaced_out {
                indexes
                    .into_iter()
                    .zip(letters)
                    .for_each(|(at, letter)| pieces[at] = letter.into());
            } else {
                pieces[run.span.clone()].fill(String::new());
                pieces[run.span.start] = letters.collect();
            }
        }
        for pair in runs.windows(2).filter(|pair| {
            pair[1].span.start == pair[0].span.end + 1 && seen.read[pair[0].span.end].0 == SPACE
        }) {
            pieces[pair[0].span.end] = ", ".into();
        }
        // Two marks round what follows the last listed word are brackets.
        let after = runs.last().map_or(seen.read.len(), |run| run.span.end)..seen.read.len();
        if let [open, close] = after
            .filter(|&at| seen.read[at].0 == MARK)
            .collect::<Vec<_>>()[..]
            && close > open + 2
        {
            (pieces[open], pieces[close]) = (" (".into(), ")".into());
        }
        // Beside a listed word, a stray letter or a number is a tick box or a bullet.
        for word in seen
            .words()
            .into_iter()
            .filter(|word| runs.iter().all(|run| !run.span.contains(&word.start)))
        {
            if !runs.is_empty() && (word.len() == 1 || word.len() == 2 && word.start == 0)
                || pieces[word.clone()].concat().parse::<u8>().is_ok()
            {
                pieces[word].fill(String::new());
            }
        }
        let text = pieces
            .concat()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let text = text.trim_start_matches([',', ' ']).to_owned();
        let in_runs: usize = runs.iter().map(|run| run.cells.len()).sum();
        let is_laid = in_runs > 0 && in_runs == text.matches(char::is_alphanumeric).count();
        TextLine {
            text,
            is_clear: seen.unclear(0..seen.read.len()) == 0 && (is_laid || !line.is_cut),
            is_laid,
            ..line.clone()
        }
    }
}

/// Latin, Greek or Cyrillic. A digit or a mark is in none.
fn script_of(letter: char) -> Option<usize> {
    let starts = ['\u{370}', '\u{400}'];
    letter
        .is_alphabetic()
        .then(|| starts.partition_point(|&start| start <= letter))
}
