//! A list printed beside a spaced grid is moved below it.

use super::Line;
use super::row::Style;

pub fn move_below(lines: &mut Vec<Line>) {
    let mut moved = Vec::new();
    for paragraph in lines.chunk_by_mut(|a, b| a.is_gap() == b.is_gap()) {
        let cuts: Vec<Option<(usize, usize)>> = paragraph.iter().map(cut).collect();
        let widths: Vec<usize> = cuts.iter().flatten().map(|&(_, width)| width).collect();
        if widths.len() < 2 || widths.iter().any(|&width| width != widths[0]) {
            continue;
        }
        for (line, cut) in paragraph.iter_mut().zip(cuts) {
            if let Some((at, _)) = cut {
                moved.push(Line { number: line.number, text: line.text.split_off(at) });
            }
        }
    }
    if let Some(first) = moved.first() {
        lines.push(Line { number: first.number, text: String::new() });
        lines.append(&mut moved);
    }
}

/// Where a row of single letters ends, and its width, if a wide gap and a word follow.
fn cut(line: &Line) -> Option<(usize, usize)> {
    let text = &line.text;
    let word = text
        .split([' ', '\t'])
        .find(|token| !token.is_empty() && !crate::text::is_one_letter(token))?;
    let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
    let row = before.trim_end_matches([' ', '\t', '|']);
    let gap = &before[row.len()..];
    let width = Style::Spaced.row(row)?.width;
    let is_wider = (gap.len() >= 3 || gap.contains('\t')) && !row.trim_start().contains(gap);
    (width >= 4 && is_wider).then_some((row.len(), width))
}

#[cfg(test)]
mod tests {
    use super::super::line::after;

    #[test]
    fn words_beside_the_rows_go_below() {
        let text = "c a t s   cats\nd o g s   dogs\nx y z w";
        let moved = "c a t s\nd o g s\nx y z w\n\n   cats\n   dogs";
        assert_eq!(after(super::move_below, text), moved);
    }

    #[test]
    fn cells_that_ran_together_are_no_list() {
        let text = "c a t s xy\nd o g s zw";
        assert_eq!(after(super::move_below, text), text);
    }
}
