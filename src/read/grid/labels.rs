//! Numbers and letters that name rows and columns, and are no cells.

use super::candidate::GridCandidate;
use super::survey::LineSurvey;
use super::token;
use crate::read::line;
use crate::text;

/// A line that counts up this far is a ruler, whatever follows.
const LONGEST_COUNT: usize = 100;

/// The rank of a label in its series: `1`, `1.` and `a` are 1.
pub fn rank(label: &str) -> Option<usize> {
    let label = label.trim_end_matches(['.', ':', ')']);
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        [b'+', ..] => None,
        _ => label.parse().ok(),
    }
}

/// Whether `line` counts up from 0, 1 or `a`. It may show last digits only: `8 9 0 1`.
pub fn is_ruler(line: &str) -> bool {
    let labels: Vec<&str> = if line::is_unbroken(line.trim()) {
        text::letters(line.trim()).take(LONGEST_COUNT).collect()
    } else {
        token::tokens(line)
            .take(LONGEST_COUNT)
            .map(|token| &line[token.span])
            .collect()
    };
    labels.len() >= 2 && (count_up_from(0, &labels) || count_up_from(1, &labels))
}

fn count_up_from(first: usize, labels: &[&str]) -> bool {
    labels
        .iter()
        .zip(first..)
        .all(|(label, n)| rank(label).is_some_and(|own| own == n || own == n % 10))
}

/// Whether what starts each row is truly its label: `1 C A T`, `2 D O G`.
pub fn are_true(survey: &LineSurvey, candidate: &GridCandidate) -> bool {
    let labels = candidate
        .rows(survey)
        .map(|(index, _)| token::first(&survey.lines[index]));
    let Some(first_label) = labels.clone().next() else {
        return false;
    };
    let Some(first) = rank(first_label) else {
        return false;
    };
    let above = survey
        .text_above(candidate.lines.start)
        .map_or("", |line| line.text);
    // The series may have begun above a damaged row.
    if first > 1 && rank(token::first(above)) != Some(first - 1) {
        return false;
    }
    if !labels
        .enumerate()
        .all(|(offset, label)| rank(label) == Some(first.saturating_add(offset)))
    {
        return false;
    }
    if is_ruler(above) {
        return true;
    }
    // With no ruler, letters before anything, and numbers before digits, may be cells.
    if first_label.starts_with(char::is_alphabetic) {
        return false;
    }
    candidate
        .sample(survey)
        .any(|cells| cells.contains(char::is_alphabetic) || !cells.is_ascii())
}
