//! Takes off what is drawn round the rows: boxes, table bars, and a program's brackets and quotes.

use super::Line;

const BARS: [char; 6] = ['│', '┃', '║', '┆', '┊', '¦'];

pub fn remove(lines: &mut Vec<Line>) {
    for line in lines.iter_mut().filter(|line| line.text.contains(BARS)) {
        line.text = line.text.replace(BARS, "|");
    }
    let has_bar = |line: Option<&Line>| line.is_some_and(|line| line.text.contains('|'));
    let inner_borders: Vec<bool> = (0..lines.len())
        .map(|i| is_border(&lines[i]) && has_bar(lines[..i].last()) && has_bar(lines.get(i + 1)))
        .collect();
    let mut inner_borders = inner_borders.into_iter();
    lines.retain(|_| inner_borders.next() == Some(false));
    lines.iter_mut().filter(|line| is_border(line)).for_each(|line| line.text.clear());
    // If only some rows start with a bar, it separates an empty cell from the next.
    for block in lines.chunk_by_mut(|a, b| has_bar(Some(a)) && has_bar(Some(b))) {
        let is_boxed = block.iter().all(|line| line.text.trim_start().starts_with('|'));
        for line in block {
            let text = line.text.trim();
            let inside = if is_boxed {
                Some(text[1..].strip_suffix('|').unwrap_or(&text[1..]))
            } else {
                unwrapped(text)
            };
            if let Some(inside) = inside {
                line.text = inside.trim_end_matches(' ').into();
            }
        }
    }
}

fn is_border(line: &Line) -> bool {
    let text = line.text.trim();
    line.is_gap()
        && (text.contains(|c| matches!(c, '\u{2500}'..='\u{257F}'))
            || text.contains("--") && (text.contains(['|', '+'])))
}

fn unwrapped(text: &str) -> Option<&str> {
    let between = |open: char, close: char| {
        text.strip_suffix(',').unwrap_or(text).strip_prefix(open)?.strip_suffix(close)
    };
    let listed = || {
        let inside = between('[', ']').or_else(|| between('{', '}'))?;
        inside.contains(',').then(|| inside.trim_matches(['[', ']', '{', '}']))
    };
    let quoted = || between('"', '"').filter(|inside| !inside.contains(['"', ',', ';']));
    listed().or_else(quoted)
}

#[cfg(test)]
mod tests {
    use super::super::line::after;
    use super::remove;

    #[test]
    fn boxes_and_tables_lose_their_lines() {
        assert_eq!(after(remove, "┌───┐\n│a b│\n│c d│\n└───┘"), "\na b\nc d\n");
        assert_eq!(after(remove, "|a|b|\n|:--|--|\n|c|d|"), "a|b\nc|d");
        assert_eq!(after(remove, "+---+\n|a|b|\n+---+\n|c|d|\n+---+"), "\na|b\nc|d\n");
    }

    #[test]
    fn source_code_loses_its_brackets() {
        assert_eq!(after(remove, "[['a','b'],\n ['c','d']]\n\"ef\","), "'a','b'\n'c','d'\nef");
    }
}
