//! Closes up a grid that has a blank line or a rule between all its rows.

use std::collections::BTreeMap;

use super::Line;
use super::damage::{self, NEAR_WIDTH};
use super::row::{Row, Style};

/// What the rows of one grid have in common.
type Look = (usize, Style);

pub fn close_up(lines: &mut Vec<Line>) {
    let filled: Vec<usize> = (0..lines.len()).filter(|&i| !lines[i].is_gap()).collect();
    let is_gap = |index: usize| lines.get(index).is_none_or(Line::is_gap);
    let is_alone = |index: usize| is_gap(index.wrapping_sub(1)) && is_gap(index + 1);
    let mut dropped = vec![false; lines.len()];
    let mut next = 0;
    for chain in filled.chunk_by(|&a, &b| is_alone(a) && is_alone(b)) {
        let start = next;
        next += chain.len();
        if !is_alone(chain[0]) {
            continue;
        }
        let Some((look, first, last)) = commonest_look(lines, chain) else { continue };
        // An outer row may touch a title or a list, and a damaged one must stay with the grid.
        let joins = |at: usize, beyond: usize| {
            let Some(&index) = filled.get(at) else { return false };
            let width = |index: usize| Some(look.1.row(&lines.get(index)?.text)?.width);
            let beyond = index.wrapping_add(beyond);
            match width(index) {
                Some(found) if is_alone(index) => found.abs_diff(look.0) <= NEAR_WIDTH,
                Some(found) if found.abs_diff(look.0) <= NEAR_WIDTH => match width(beyond) {
                    // A packed line with words straight after it may be the first of them.
                    Some(_) if look.1 == Style::Packed && beyond > index => {
                        lines[beyond].is_numeric() || lines[beyond].is_heading()
                    }
                    Some(_) if damage::is_foreign(&lines[beyond], &lines[index..=index]) => true,
                    next => next != Some(found),
                },
                _ => false,
            }
        };
        let (first, last) = (start + first, start + last);
        let first = first - usize::from(joins(first.wrapping_sub(1), usize::MAX));
        let last = last + usize::from(joins(last + 1, 1));
        let is_hole_row = |line: &Line| {
            !line.text.contains(['-', '_'])
                && look.1.row(&line.text).is_some_and(|row| row.width == look.0)
        };
        for index in filled[first]..filled[last] {
            dropped[index] = lines[index].is_gap() && !is_hole_row(&lines[index]);
        }
    }
    let mut dropped = dropped.into_iter();
    lines.retain(|_| dropped.next() == Some(false));
}

/// The look that holds the most cells in a chain of lone lines, with its first and last place.
/// Rows at another spacing than the first two belong to something else.
fn commonest_look(lines: &[Line], chain: &[usize]) -> Option<(Look, usize, usize)> {
    let mut places = BTreeMap::<Look, Vec<usize>>::new();
    for (place, &index) in chain.iter().enumerate() {
        let read = |style: Style| style.row(&lines[index].text).map(|row: Row| (row.width, style));
        let look = Style::ALL.into_iter().filter_map(read).find(|look| look.0 >= 2);
        if let Some(look) = look.filter(|_| !lines[index].is_heading()) {
            places.entry(look).or_default().push(place);
        }
    }
    let (look, places) = places.into_iter().max_by_key(|(look, places)| look.0 * places.len())?;
    let (&first, &second) = (places.first()?, places.get(1)?);
    let stride = chain[first + 1] - chain[first];
    let even = chain[first..].windows(2).take_while(|pair| pair[1] - pair[0] == stride).count();
    let mut last = first;
    for &place in &places[1..] {
        if place > first + even || place > last + 2 {
            break;
        }
        last = place;
    }
    (last >= second).then_some((look, first, last))
}

#[cfg(test)]
mod tests {
    use super::super::line::after;
    use super::close_up;

    #[test]
    fn the_gaps_between_rows_go_and_the_others_stay() {
        let text = "3 3\na b c\n\nd e f\n---\ng h i\n\ncat\ndog";
        assert_eq!(after(close_up, text), "3 3\na b c\nd e f\ng h i\n\ncat\ndog");
    }

    #[test]
    fn a_damaged_row_stays_with_its_grid() {
        assert_eq!(after(close_up, "abcde\n\nfghij\n\nklmn"), "abcde\nfghij\nklmn");
    }

    #[test]
    fn lone_words_do_not_join_a_close_grid() {
        assert_eq!(after(close_up, "abc\ndef\n\ncat\n\ndog"), "abc\ndef\n\ncat\ndog");
    }
}
