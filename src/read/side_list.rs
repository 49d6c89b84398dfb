//! A list printed beside the grid is moved below it.

use super::Line;
use super::row::{SEPARATORS, Style};
use crate::text;

/// Narrower rows could be the first column of a list.
const NARROWEST_ROW: usize = 4;
const NARROWEST_PACKED_ROW: usize = 6;

/// Only the longest paragraph is looked at: the others are lists, and may have columns too.
pub fn move_below(lines: &mut Vec<Line>) {
    let (mut longest, mut most_bytes, mut end) = (0..0, 0, 0);
    for paragraph in lines.chunk_by(|a, b| a.is_gap() == b.is_gap()) {
        end += paragraph.len();
        let bytes =
            paragraph.iter().filter(|line| !line.is_gap()).map(|line| line.text.len()).sum();
        if bytes > most_bytes {
            (longest, most_bytes) = (end - paragraph.len()..end, bytes);
        }
    }
    let paragraph = &mut lines[longest.clone()];
    let Some(cuts) = separated_cuts(paragraph).or_else(|| packed_cuts(paragraph)) else { return };
    let blank = Line { number: paragraph[0].number, text: String::new() };
    let beside = paragraph.iter_mut().zip(cuts).filter_map(|(line, cut)| {
        Some(Line { number: line.number, text: line.text.split_off(cut?) })
    });
    let moved: Vec<Line> = [blank].into_iter().chain(beside).collect();
    lines.splice(longest.end..longest.end, moved);
}

/// For each line, where a row of single letters ends if a wide gap and a word follow it.
fn separated_cuts(paragraph: &[Line]) -> Option<Vec<Option<usize>>> {
    let cut = |line: &Line| {
        let is_word =
            |token: &&str| !token.is_empty() && !text::is_one_letter(token.trim_matches('"'));
        let word = line.text.split(SEPARATORS).find(is_word)?;
        let before = &line.text[..word.as_ptr().addr() - line.text.as_ptr().addr()];
        let row = before.trim_end_matches(SEPARATORS);
        let gap = &before[row.len()..];
        let is_wide =
            gap.len() >= 3 || gap.contains('\t') || gap.contains(",,") || gap.contains(";;");
        let width = row.split(SEPARATORS).filter(|cell| !cell.is_empty()).count();
        (is_wide && width >= NARROWEST_ROW && !row.trim_start().contains(gap))
            .then_some((row.len(), width))
    };
    let cuts: Vec<Option<(usize, usize)>> = paragraph.iter().map(cut).collect();
    let widths: Vec<usize> = cuts.iter().flatten().map(|&(_, width)| width).collect();
    let is_even = widths.len() >= 2 && widths.iter().all(|&width| width == widths[0]);
    is_even.then(|| cuts.into_iter().map(|cut| Some(cut?.0)).collect())
}

/// The same for a packed grid, whose rows are the first words of nearly all the lines.
fn packed_cuts(paragraph: &[Line]) -> Option<Vec<Option<usize>>> {
    let cut = |line: &Line| {
        let indent = line.text.len() - line.text.trim_start().len();
        let end = indent + line.text[indent..].find([' ', '\t'])?;
        (line.text[end..].starts_with("  ") || line.text[end..].starts_with('\t')).then_some(end)
    };
    let cuts: Vec<Option<usize>> = paragraph.iter().map(cut).collect();
    let with_words: Vec<(&str, &str)> = paragraph
        .iter()
        .zip(&cuts)
        .filter_map(|(line, cut)| Some(line.text.split_at((*cut)?)))
        .collect();
    let width_of = |text: &str| Style::Packed.row(text).map(|row| row.width);
    let width = width_of(with_words.get(1)?.0).filter(|&width| width >= NARROWEST_PACKED_ROW)?;
    let rows = paragraph.iter().zip(&cuts).filter(|(line, cut)| {
        width_of(&line.text[..cut.unwrap_or(line.text.len())]) == Some(width)
    });
    // Rows printed in two equal halves have no list beside them.
    let is_in_halves = with_words.len() == paragraph.len()
        && with_words.iter().all(|(_, rest)| width_of(rest) == Some(width));
    (rows.count() >= (paragraph.len() - 1).max(3) && !is_in_halves).then_some(cuts)
}

#[cfg(test)]
mod tests {
    use super::super::line::after;
    use super::move_below;

    #[test]
    fn words_beside_the_rows_go_below() {
        for (text, moved) in [
            (
                "c a t s   cats\nd o g s   dogs\nx y z w",
                "c a t s\nd o g s\nx y z w\n\n   cats\n   dogs",
            ),
            ("c,a,t,s,,cat\nd,o,g,s,,dog\n\nend", "c,a,t,s\nd,o,g,s\n\n,,cat\n,,dog\n\nend"),
            ("catxqz  cat\nodogwp  dog\nwbirdl", "catxqz\nodogwp\nwbirdl\n\n  cat\n  dog"),
        ] {
            assert_eq!(after(move_below, text), moved);
        }
    }

    #[test]
    fn cells_that_ran_together_and_columns_of_words_stay() {
        for text in ["c a t s xy\nd o g s zw", "badger  ox\nbeaver  emu\ncat     dog\nhen     owl"]
        {
            assert_eq!(after(move_below, text), text);
        }
    }
}
