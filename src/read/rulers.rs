//! Takes off row and column numbers. A grid of digits keeps them unless both rulers are there.

use std::ops::Range;

use super::Line;
use super::row::SEPARATORS;
use crate::text;

pub fn remove(lines: &mut [Line]) {
    let mut index = 0;
    while index < lines.len() {
        let columns = column_count(&lines[index].text);
        let first_row = index + usize::from(columns.is_some());
        let first_row = first_row + usize::from(lines.get(first_row).is_some_and(Line::is_gap));
        let labelled = labelled_rows(lines, first_row, columns.is_some());
        let has_row_labels = are_row_labels(lines, &labelled, columns);
        if has_row_labels {
            strip_labels(&mut lines[labelled.clone()]);
        }
        let is_ruler = columns.is_some_and(|count| {
            has_row_labels
                || lines[index].is_numeric() && is_over_letters(&lines[first_row..], count)
        });
        if is_ruler {
            clear_column_rulers(lines, index);
        }
        index = if has_row_labels { labelled.end } else { index + 1 };
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).map(|token| token.trim_matches('"')).filter(|token| !token.is_empty())
}

/// The place of a label in its series: `1` and `a` are 1.
fn label_value(label: &str) -> Option<usize> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter & 0x1F)),
        _ => label.parse().ok(),
    }
}

/// How many columns `text` numbers, if it counts up from 0, 1 or `a`. It may show last digits only.
fn column_count(text: &str) -> Option<usize> {
    let packed = text.trim();
    let is_packed = packed.bytes().all(|byte| byte.is_ascii_digit());
    let labels: Box<dyn Iterator<Item = &str>> =
        if is_packed { Box::new(text::letters(packed)) } else { Box::new(tokens(text)) };
    let mut values = labels.map(label_value);
    let first = values.next()?.filter(|&first| first <= 1)?;
    let count = values.try_fold(1, |count, value| {
        [first + count, (first + count) % 10].contains(&value?).then_some(count + 1)
    })?;
    (count >= 2).then_some(count)
}

/// A row's label, and where the text after it starts.
fn split_label(text: &str) -> Option<(&str, usize)> {
    let start = text.trim_start().trim_start_matches('"');
    let end = start.find(|c: char| !c.is_ascii_alphanumeric())?;
    let rest = start[end..].trim_start_matches(['"', '.', ':', ')']);
    let rest = rest.trim_start_matches(' ').strip_prefix(SEPARATORS).unwrap_or(rest);
    (rest.len() < start.len() - end || rest.starts_with(' '))
        .then(|| (&start[..end], text.len() - rest.len()))
}

/// The lines from `first` on whose labels count up.
fn labelled_rows(lines: &[Line], first: usize, letters_too: bool) -> Range<usize> {
    let value = |line: &Line| {
        let (label, _) = split_label(&line.text)?;
        label_value(label)
            .filter(|_| letters_too || label.starts_with(|c: char| c.is_ascii_digit()))
    };
    let Some(start) = lines.get(first).and_then(value).filter(|&start| start <= 1) else {
        return first..first;
    };
    let mut end = first;
    let filled = (first..lines.len()).filter(|&index| !lines[index].is_gap());
    for (index, _) in
        filled.zip(start..).take_while(|&(index, next)| value(&lines[index]) == Some(next))
    {
        end = index + 1;
    }
    first..end
}

fn unlabelled(line: &Line) -> Option<Line> {
    let (label, start) = split_label(&line.text)?;
    let rest = &line.text[start..];
    // The label may be repeated on the right.
    let rest = rest
        .strip_suffix(label)
        .filter(|_| label.parse::<usize>().is_ok())
        .filter(|rest| rest.ends_with(SEPARATORS) && rest.contains(char::is_alphabetic))
        .unwrap_or(rest);
    Some(Line { number: line.number, text: rest.trim_end_matches(' ').into() })
}

fn are_row_labels(lines: &[Line], rows: &Range<usize>, columns: Option<usize>) -> bool {
    let bare: Vec<Line> = lines[rows.clone()].iter().filter_map(unlabelled).collect();
    let widths: Vec<usize> = bare.iter().map(cell_count).collect();
    let Some(&width) = widths.iter().max().filter(|_| widths.len() >= 2) else { return false };
    let mostly = |width: usize| widths.iter().filter(|&&w| w == width).count() * 2 > widths.len();
    let has_letters = !bare.iter().all(Line::is_numeric);
    if let Some(columns) = columns {
        return mostly(columns) || has_letters && width == columns;
    }
    let is_shape = bare.iter().filter(|line| line.text.starts_with(SEPARATORS)).count() >= 2;
    // A first column of 1, 2, 3 that stops short of the other rows is part of the grid.
    let is_row =
        |line: &Line| cell_count(line) == width + 1 && tokens(&line.text).all(text::is_one_letter);
    let stops_short = tokens(&bare[0].text).count() > 1
        && [lines[..rows.start].last(), lines.get(rows.end)].into_iter().flatten().any(is_row);
    has_letters && (mostly(widths[0]) || mostly(widths[1]) || is_shape) && !stops_short
}

fn cell_count(line: &Line) -> usize {
    tokens(&line.text).flat_map(text::letters).count()
}

fn strip_labels(rows: &mut [Line]) {
    let bare: Vec<Option<Line>> = rows.iter().map(unlabelled).collect();
    let widths: Vec<usize> = bare.iter().flatten().map(cell_count).collect();
    let is_rectangle = widths.iter().all(|&width| width == widths[0]);
    let has_right_bar = bare.iter().flatten().all(|line| line.text.ends_with('|'));
    for (row, bare) in rows.iter_mut().zip(bare) {
        let (Some(bare), Some((_, start))) = (bare, split_label(&row.text)) else { continue };
        let text = if has_right_bar { &bare.text[..bare.text.len() - 1] } else { &bare.text };
        // A shape is read by position, so its letters stay where they are.
        row.text = if is_rectangle {
            text.trim_matches(' ').into()
        } else {
            " ".repeat(start) + text.trim_end_matches(' ')
        };
    }
}

/// Whether a grid of `count` columns that is not all digits starts at `rows`.
fn is_over_letters(rows: &[Line], count: usize) -> bool {
    let rows: Vec<&Line> = rows.iter().take_while(|row| !row.is_gap()).take(200).collect();
    let fits = |row: &&Line| !row.is_numeric() && cell_count(row) == count;
    // `1 2` and `1 2 3` may be size lines, but those promise a single row.
    count >= 3 && rows.len() >= 2 && rows.iter().any(fits)
}

/// Clears the ruler at `index`, a line of tens above it, and its twin below the grid.
fn clear_column_rulers(lines: &mut [Line], index: usize) {
    let ruler = std::mem::take(&mut lines[index].text);
    if let Some(above) = lines[..index].last_mut()
        && above.is_numeric()
        && tokens(&ruler).all(|token| token.len() == 1 || token.len() >= 10)
        && (above.letter_count() > 6 || above.text.starts_with("     "))
    {
        above.text.clear();
    }
    let reach = lines.len().min(index + 1000);
    if let Some(twin) = lines[index..reach].iter_mut().find(|line| line.text == ruler) {
        twin.text.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::line::after;

    fn bare(text: &str) -> String {
        after(|lines| super::remove(lines), text)
    }

    #[test]
    fn either_ruler_or_both_come_off() {
        assert_eq!(bare("  1 2 3\n1 x y z\n2 q r s"), "\nx y z\nq r s");
        assert_eq!(bare("0: xyz\n1: qrs"), "xyz\nqrs");
        assert_eq!(bare("1234\nwxyz\npqrs\n1234"), "\nwxyz\npqrs\n");
        assert_eq!(bare(",A,B\n1,x,y\n2,q,r"), "\nx,y\nq,r");
        assert_eq!(bare("1 | x y | 1\n2 | q r | 2"), "x y\nq r");
    }

    #[test]
    fn a_grid_that_counts_is_left_alone() {
        for grid in ["1 2 3\n4 5 6\n7 8 9", "1 5 5\n2 7 7\n3 0 0", "a b c\nd e f\ng h i", "1 2\nab"]
        {
            assert_eq!(bare(grid), grid);
        }
        assert_eq!(bare("  1 2\n1 7 7\n2 8 8"), "\n7 7\n8 8");
    }
}
