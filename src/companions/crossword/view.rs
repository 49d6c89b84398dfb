//! The board and the clues as text, for a pipe or to fit a terminal's window.

use anstyle::Style;
use serde::Serialize;

use super::{Direction, Game, row_name};
use crate::text::{self, printable};

const GUTTER: usize = 3;
/// Clues need this many columns to be worth putting beside the board or each other.
const NARROWEST_CLUES: usize = 28;

/// A terminal: the rows and columns that may be used, and whether it shows colour.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub height: usize,
    pub width: usize,
    pub colour: bool,
}

pub fn title(game: &Game) -> Option<String> {
    game.crossword.title.as_deref().map(|title| printable(title).into())
}

/// The board's lines, all of one width, and that width. `latest` is the word last played.
fn board_lines(game: &Game, latest: Option<usize>, window: Option<Window>) -> (Vec<String>, usize) {
    let (crossword, letters) = (&game.crossword, &game.board().letters);
    let (rows, cols) = (crossword.rows, crossword.cols);
    let margin = row_name(rows - 1).len();
    let digits = (cols - 1).to_string().len();
    let is_roomy = window.is_none_or(|window| {
        window.width >= margin + cols * (digits + 1) + GUTTER + 4 * NARROWEST_CLUES / 3
    });
    let widest = |col: usize| {
        (0..rows).map(|row| text::width(&letters[row * cols + col])).max().unwrap_or(0)
    };
    let widths: Vec<usize> =
        (0..cols).map(|col| widest(col).max(if is_roomy { digits } else { 1 })).collect();
    let width = margin + widths.iter().sum::<usize>() + cols + 1;
    let (mut ruler, mut place) = (String::new(), margin + 1);
    for (col, column) in widths.iter().enumerate() {
        if ruler.len() < place {
            ruler = format!("{ruler:place$}{col}");
        }
        place += column + 1;
    }
    let mut lines = vec![text::pad(&ruler, width)];
    for row in 0..rows {
        let mut line = text::pad(&row_name(row), margin + 1);
        for (index, &column) in (row * cols..).zip(&widths) {
            let is_latest =
                latest.is_some_and(|word| crossword.entries[word].squares.contains(&index));
            let (shown, style) = match (&crossword.squares[index], letters[index].as_str()) {
                (None, _) => ("*", Style::new().dimmed()),
                (Some(square), "") if square.circled && window.is_some() => ("○", Style::new()),
                (Some(_), "") => ("_", Style::new()),
                (Some(square), held) if square.circled => (held, Style::new().bold().underline()),
                (Some(_), held) => (held, Style::new().bold()),
            };
            let style = if is_latest { style.invert() } else { style };
            let style =
                if window.is_some_and(|window| window.colour) { style } else { Style::new() };
            line +=
                &format!("{style}{shown}{style:#}{}", " ".repeat(column + 1 - text::width(shown)));
        }
        lines.push(line);
    }
    (lines, width)
}

/// One clue, with its tick, label, first square and length, wrapped to `width`.
fn clue_lines(game: &Game, word: usize, width: usize) -> Vec<String> {
    let (crossword, entry) = (&game.crossword, &game.crossword.entries[word]);
    let label_width = game.labels().map(text::width).max().unwrap_or(0).min(6);
    let square_width = crossword.name_of(crossword.squares.len() - 1).len();
    let (tick, square) =
        (if game.is_filled(word) { '✓' } else { ' ' }, crossword.name_of(entry.squares[0]));
    let head = format!("{tick}{:>label_width$} {square:square_width$} ", printable(&entry.label));
    let clue = format!("{} ({})", printable(&entry.clue), crossword.length(entry));
    let indent = text::width(&head);
    let lines = text::wrap(&clue, width.saturating_sub(indent).max(8)).into_iter().enumerate();
    lines
        .map(|(index, line)| text::pad(if index == 0 { &head } else { "" }, indent) + &line)
        .collect()
}

/// A heading and the clues of `words` that run that way, for each direction.
fn clue_lists(game: &Game, words: &[usize], width: usize) -> [Vec<String>; 2] {
    Direction::BOTH.map(|direction| {
        let words =
            words.iter().filter(|&&word| game.crossword.entries[word].direction == direction);
        let clues: Vec<String> = words.flat_map(|&word| clue_lines(game, word, width)).collect();
        if clues.is_empty() {
            clues
        } else {
            [vec![direction.name().to_uppercase()], clues].concat()
        }
    })
}

/// The two lists side by side if `width` has room, or else one after the other.
fn clue_panel(game: &Game, words: &[usize], width: usize) -> Vec<String> {
    let half = width.saturating_sub(GUTTER) / 2;
    if width == usize::MAX || half < NARROWEST_CLUES + 6 {
        return clue_lists(game, words, width).concat();
    }
    let [mut across, mut down] = clue_lists(game, words, half);
    if across.is_empty() || down.is_empty() {
        across.append(&mut down);
        // The second column starts with a clue, not in the middle of one.
        let split = (across.len().div_ceil(2)..across.len())
            .find(|&line| !across[line].starts_with("        "));
        down = across.split_off(split.unwrap_or(across.len()));
    }
    let used = across.iter().map(|line| text::width(line)).max().unwrap_or(0);
    side_by_side(across.iter().map(|line| text::pad(line, used)).collect(), used, down)
}

/// The lines of `left` are all `width` wide.
fn side_by_side(mut left: Vec<String>, width: usize, right: Vec<String>) -> Vec<String> {
    left.resize(left.len().max(right.len()), " ".repeat(width));
    left.iter_mut().zip(right).for_each(|(line, more)| *line += &format!("{:GUTTER$}{more}", ""));
    left
}

fn joined(lines: &[String]) -> String {
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn all_words(game: &Game) -> Vec<usize> {
    (0..game.crossword.entries.len()).collect()
}

pub fn clues(game: &Game, only: Option<Direction>, window: Option<Window>) -> String {
    let mut words = all_words(game);
    words.retain(|&word| {
        only.is_none_or(|direction| game.crossword.entries[word].direction == direction)
    });
    joined(&clue_panel(game, &words, window.map_or(usize::MAX, |window| window.width)))
}

/// The board, with as many clues beside it as fit, and whether that is all of them.
pub fn board(game: &Game, latest: Option<usize>, window: Option<Window>) -> (String, bool) {
    let (lines, width) = board_lines(game, latest, window);
    let Some(window) = window.filter(|window| window.width >= width + GUTTER + NARROWEST_CLUES)
    else {
        return (joined(&lines), false);
    };
    let (room, height) = (window.width - width - GUTTER, window.height.max(lines.len()));
    let all = all_words(game);
    let whole = (all.len() <= 2 * height)
        .then(|| clue_panel(game, &all, room))
        .filter(|panel| panel.len() <= height);
    let is_all = whole.is_some();
    let panel = whole.unwrap_or_else(|| nearest_clues(game, latest, room, height));
    (joined(&side_by_side(lines, width, panel)), is_all)
}

/// The open clues that fit: those that cross the latest word, then those that start near it.
fn nearest_clues(game: &Game, latest: Option<usize>, width: usize, height: usize) -> Vec<String> {
    let (entries, cols) = (&game.crossword.entries, game.crossword.cols);
    let mut open: Vec<usize> =
        all_words(game).into_iter().filter(|&word| !game.is_filled(word)).collect();
    let here = latest.map_or(&[0][..], |word| &entries[word].squares);
    let apart = |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols);
    open.sort_by_cached_key(|&word| {
        entries[word].squares.iter().flat_map(|&a| here.iter().map(move |&b| apart(a, b))).min()
    });
    let mut panel = Vec::new();
    for count in 1..=open.len() {
        let mut shown = open[..count].to_vec();
        shown.sort_unstable();
        let larger = clue_panel(game, &shown, width);
        if larger.len() >= height {
            panel.push(format!("{} more: type clues, or help", open.len() + 1 - count));
            break;
        }
        panel = larger;
    }
    panel
}

/// What a player is told on choosing a word.
pub fn chosen(game: &Game, word: usize, window: Option<Window>) -> String {
    let (crossword, entry) = (&game.crossword, &game.crossword.entries[word]);
    let mut letters = text::plural(crossword.length(entry), "letter");
    if crossword.length(entry) != entry.squares.len() {
        letters += &format!(" in {}", text::plural(entry.squares.len(), "square"));
    }
    let known = text::letters(&game.known_letters(word)).collect::<Vec<_>>().join(" ");
    let (label, start) = (&entry.label, crossword.name_of(entry.squares[0]));
    let clue = format!("{label}, {} from {start}: {}", entry.direction.name(), entry.clue);
    let mut lines = text::wrap(&printable(&clue), window.map_or(usize::MAX, |window| window.width));
    lines.push(format!("{letters}: {known}"));
    lines.join("\n")
}

/// The document of `--json`.
pub fn json(game: &Game) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u32,
        title: Option<&'a str>,
        rows: usize,
        cols: usize,
        entries: Vec<Word<'a>>,
    }
    #[derive(Serialize)]
    struct Word<'a> {
        label: &'a str,
        row: usize,
        col: usize,
        direction: Direction,
        clue: &'a str,
        answer: Option<String>,
    }
    let crossword = &game.crossword;
    let (rows, cols) = (crossword.rows, crossword.cols);
    let entries = crossword.entries.iter().map(|entry| Word {
        label: &entry.label,
        row: entry.squares[0] / cols + 1,
        col: entry.squares[0] % cols + 1,
        direction: entry.direction,
        clue: &entry.clue,
        answer: crossword.answer(entry),
    });
    let document = Document {
        version: 1,
        title: crossword.title.as_deref(),
        rows,
        cols,
        entries: entries.collect(),
    };
    // JSON leaves the C1 control characters as they are, and a terminal may obey them.
    let escaped =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(serde_json::to_string(&document)?.chars().map(escaped).collect())
}
