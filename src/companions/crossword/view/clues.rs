//! The clues as text: all of them, those that fit a window, or the one chosen.

use super::{GUTTER, NARROWEST_CLUES, joined, side_by_side, wrapped};
use crate::companions::crossword::{Direction, Game};
use crate::text::{self, Room, printable};

/// The clue, with the words that it continues in, and its lengths unless it ends with them itself.
fn clue(game: &Game, word: usize) -> String {
    let entry = &game.crossword.entries[word];
    let mut clue = entry.clue.clone().unwrap_or("[no clue]".into());
    let ending = clue
        .strip_suffix(')')
        .and_then(|clue| clue.rsplit_once('('));
    let numbers = ending
        .into_iter()
        .flat_map(|(_, inside)| inside.split([',', '-', ' ', '\'']));
    let counted = numbers
        .filter_map(|number| number.parse::<u8>().ok())
        .map(usize::from)
        .sum::<usize>();
    let length = game.crossword.length(entry);
    if !entry.continued.is_empty() {
        clue = format!("[and {}] {clue}", entry.continued.join(", "));
    }
    if counted != length {
        clue += &format!(" ({})", entry.lengths.clone().unwrap_or(length.to_string()));
    }
    printable(clue.trim_start()).into()
}

/// One clue, with a dot if it is filled, its label, first square and length, wrapped to `width`.
fn clue_lines(game: &Game, word: usize, label_width: usize, width: Option<usize>) -> Vec<String> {
    let (crossword, entry) = (&game.crossword, &game.crossword.entries[word]);
    let square_width = crossword.name_of(crossword.squares.len() - 1).len();
    // A tick would say that the guess is right.
    let dot = if game.is_filled(word) { '•' } else { ' ' };
    let square = crossword.name_of(entry.squares[0]);
    let head = format!(
        "{dot}{:>label_width$} {square:square_width$} ",
        printable(&entry.label)
    );
    let indent = text::width(&head);
    wrapped(
        &clue(game, word),
        width.map(|width| width.saturating_sub(indent).max(8)),
    )
    .into_iter()
    .enumerate()
    .map(|(index, line)| text::pad(if index == 0 { &head } else { "" }, indent) + &line)
    .collect()
}

/// A heading and the clues of `words` that run that way, for each direction.
fn clue_lists(game: &Game, words: &[usize], width: Option<usize>) -> [Vec<String>; 2] {
    let label_width = game.labels().map(text::width).max().unwrap_or(0).min(6);
    Direction::BOTH.map(|direction| {
        let words = words
            .iter()
            .filter(|&&word| game.crossword.entries[word].direction == direction);
        let clues: Vec<String> = words
            .flat_map(|&word| clue_lines(game, word, label_width, width))
            .collect();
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
    if half < NARROWEST_CLUES + 6 {
        return clue_lists(game, words, Some(width)).concat();
    }
    let [mut across, mut down] = clue_lists(game, words, Some(half));
    if across.is_empty() || down.is_empty() {
        across.append(&mut down);
        // The second column starts with a clue, not in the middle of one.
        let split = (across.len().div_ceil(2)..across.len())
            .find(|&line| !across[line].starts_with("        "));
        down = across.split_off(split.unwrap_or(across.len()));
    }
    let used = across
        .iter()
        .map(|line| text::width(line))
        .max()
        .unwrap_or(0);
    side_by_side(
        across.iter().map(|line| text::pad(line, used)).collect(),
        used,
        down,
    )
}

fn all_words(game: &Game) -> Vec<usize> {
    (0..game.crossword.entries.len()).collect()
}

pub fn clues(game: &Game, only: Option<Direction>, room: Option<Room>) -> String {
    let mut words = all_words(game);
    words.retain(|&word| {
        only.is_none_or(|direction| game.crossword.entries[word].direction == direction)
    });
    joined(&match room {
        Some(room) => clue_panel(game, &words, room.width),
        None => clue_lists(game, &words, None).concat(),
    })
}

/// All the clues if they fit; or else the nearest, and a line that says how to see more.
pub fn fitted(
    game: &Game,
    latest: Option<usize>,
    room: Room,
    is_board_cut: bool,
) -> (Vec<String>, bool) {
    let all = all_words(game);
    let whole =
        (!is_board_cut && all.len() <= 2 * room.height).then(|| clue_panel(game, &all, room.width));
    if let Some(whole) = whole.filter(|panel| panel.len() <= room.height) {
        return (whole, true);
    }
    let mut panel = nearest_clues(game, latest, room.width, room.height);
    panel.push(
        if is_board_cut {
            "More: board, clues or help"
        } else {
            "More: type clues, or help"
        }
        .into(),
    );
    (panel, false)
}

/// The open clues that fit in under `height` lines: those that cross the latest word, then those
/// that start near it.
fn nearest_clues(game: &Game, latest: Option<usize>, width: usize, height: usize) -> Vec<String> {
    let (entries, cols) = (&game.crossword.entries, game.crossword.cols);
    let mut open: Vec<usize> = all_words(game)
        .into_iter()
        .filter(|&word| !game.is_filled(word))
        .collect();
    let here = latest.map_or(&[0][..], |word| &entries[word].squares);
    let apart = |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols);
    open.sort_by_cached_key(|&word| {
        entries[word]
            .squares
            .iter()
            .flat_map(|&a| here.iter().map(move |&b| apart(a, b)))
            .min()
    });
    let mut panel = Vec::new();
    for count in 1..=open.len() {
        let mut shown = open[..count].to_vec();
        shown.sort_unstable();
        let larger = clue_panel(game, &shown, width);
        if larger.len() >= height {
            break;
        }
        panel = larger;
    }
    panel
}

/// What a player is told on choosing a word.
pub fn chosen(game: &Game, word: usize, room: Option<Room>) -> String {
    let (crossword, entry) = (&game.crossword, &game.crossword.entries[word]);
    let mut letters = text::plural(crossword.length(entry), "letter");
    if crossword.length(entry) != entry.squares.len() {
        letters += &format!(" in {}", text::plural(entry.squares.len(), "square"));
    }
    let known = text::letters(&game.known_letters(word))
        .collect::<Vec<_>>()
        .join(" ");
    let (label, start) = (&entry.label, crossword.name_of(entry.squares[0]));
    let clue = format!(
        "{label}, {} from {start}: {}",
        entry.direction.name(),
        clue(game, word)
    );
    // The next line tells a plain length.
    let clue = clue
        .strip_suffix(&format!(" ({})", crossword.length(entry)))
        .unwrap_or(&clue);
    let mut lines = wrapped(clue, room.map(|room| room.width));
    lines.push(format!("{letters}: {known}"));
    lines.join("\n")
}
