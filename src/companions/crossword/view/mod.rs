//! The board and the clues as text, for a pipe or to fit a terminal's window.

mod clues;

use std::ops::Range;

use anstyle::Style;

pub use clues::{chosen, clues};

use super::{Game, row_name};
use crate::text::{self, Room, printable, span_round};

const GUTTER: usize = 3;
/// Clues need this many columns to be worth putting beside the board or each other.
const NARROWEST_CLUES: usize = 28;

/// Below a board that is cut to fit, the clues keep this many lines.
const FEWEST_CLUE_LINES: usize = 5;

/// The title with a pointer to the help, the author, and the notes.
pub fn heading(game: &Game, room: Option<Room>) -> Vec<String> {
    let title = printable(game.crossword.title.as_deref().unwrap_or("Crossword"));
    let mut lines = wrapped(
        &format!("{title} (u undoes, help lists the commands)"),
        room.map(|room| room.width),
    );
    lines.extend(notes(game, room));
    if let Some(most) = room
        .map(|room| (room.height / 3).max(3))
        .filter(|&most| lines.len() > most)
    {
        lines.truncate(most - 1);
        lines.push("… type notes for the rest, or help".into());
    }
    lines
}

/// The author and the notes.
pub fn notes(game: &Game, room: Option<Room>) -> Vec<String> {
    let author = game.crossword.author.as_ref().map(|author| {
        if author.to_lowercase().starts_with("by ") {
            author.clone()
        } else {
            format!("By {author}")
        }
    });
    let paragraphs = author
        .iter()
        .chain(&game.crossword.notes)
        .flat_map(|text| text.lines());
    paragraphs
        .flat_map(|paragraph| wrapped(paragraph, room.map(|room| room.width)))
        .collect()
}

/// A pipe has no width, and so one line.
fn wrapped(text: &str, width: Option<usize>) -> Vec<String> {
    let text = printable(text);
    width.map_or_else(|| vec![text.to_string()], |width| text::wrap(&text, width))
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drawing {
    /// The word last played.
    pub latest: Option<usize>,
    /// `None` on a pipe.
    pub room: Option<Room>,
    pub colour: bool,
}

/// The ruler and the rows of a part of the board, all of one width, and that width.
fn board_lines(
    game: &Game,
    drawing: Drawing,
    rows: Range<usize>,
    cols: Range<usize>,
) -> (Vec<String>, usize) {
    let (crossword, letters) = (&game.crossword, &game.board().letters);
    let index = |row: usize, col: usize| row * crossword.cols + col;
    let margin = row_name(crossword.rows - 1).len() + 1;
    let digits = (cols.end - 1).to_string().len();
    let is_roomy = drawing.room.is_none_or(|room| {
        room.width >= margin + cols.len() * (digits + 1) + GUTTER + 4 * NARROWEST_CLUES / 3
    });
    let pitch = |col: usize| {
        let widths = rows
            .clone()
            .map(|row| text::width(&letters[index(row, col)]));
        widths.fold(if is_roomy { digits } else { 1 }, usize::max) + 1
    };
    let pitches: Vec<usize> = cols.clone().map(pitch).collect();
    let width = margin + pitches.iter().sum::<usize>();
    let offsets = pitches.iter().scan(margin, |offset, pitch| {
        Some(std::mem::replace(offset, *offset + pitch))
    });
    let mut lines = vec![text::ruler(offsets.zip(cols.clone()), width)];
    let latest = drawing
        .latest
        .map_or(&[][..], |word| &crossword.entries[word].squares);
    for row in rows.clone() {
        let mut line = text::pad(&row_name(row), margin);
        for (index, pitch) in cols.clone().map(|col| index(row, col)).zip(&pitches) {
            let (shown, style) = match (&crossword.squares[index], letters[index].as_str()) {
                (None, _) => ("*", Style::new().dimmed()),
                (Some(square), "") if square.circled && drawing.room.is_some() => {
                    ("○", Style::new())
                }
                (Some(_), "") => ("_", Style::new()),
                (Some(square), held) if square.circled => (held, Style::new().bold().underline()),
                (Some(_), held) => (held, Style::new().bold()),
            };
            let style = if latest.contains(&index) {
                style.invert()
            } else {
                style
            };
            let style = if drawing.colour { style } else { Style::new() };
            line += &format!(
                "{style}{shown}{style:#}{}",
                " ".repeat(pitch - text::width(shown))
            );
        }
        lines.push(line);
    }
    (lines, width)
}

pub fn whole_board(game: &Game, drawing: Drawing) -> String {
    joined(
        &board_lines(
            game,
            drawing,
            0..game.crossword.rows,
            0..game.crossword.cols,
        )
        .0,
    )
}

/// As much of the board as fits, round the latest word, and as many clues as fit beside or below
/// it. Also, whether those are all the clues.
pub fn board(game: &Game, drawing: Drawing) -> (String, bool) {
    let Some(room) = drawing.room else {
        return (whole_board(game, drawing), false);
    };
    let (all_rows, all_cols) = (game.crossword.rows, game.crossword.cols);
    let squares = drawing
        .latest
        .map_or(&[0][..], |word| &game.crossword.entries[word].squares);
    let focus = squares[squares.len() / 2];
    let cols = span_round(focus % all_cols, room.width.saturating_sub(3) / 2, all_cols);
    let part = |height: usize| {
        let rows = span_round(focus / all_cols, height.saturating_sub(1), all_rows);
        board_lines(game, drawing, rows, cols.clone())
    };
    let (mut lines, width) = part(room.height);
    let beside = room
        .width
        .checked_sub(width + GUTTER)
        .filter(|&left| left >= NARROWEST_CLUES);
    if beside.is_none() && lines.len() + 2 > room.height {
        lines = part(room.height.saturating_sub(FEWEST_CLUE_LINES)).0;
    }
    let is_part = lines.len() <= all_rows || cols.len() < all_cols;
    let height = room
        .height
        .saturating_sub(if beside.is_some() { 0 } else { lines.len() });
    let (panel, is_all) = clues::fitted(
        game,
        drawing.latest,
        Room {
            height,
            width: beside.unwrap_or(room.width),
        },
        is_part,
    );
    let lines = if beside.is_some() {
        side_by_side(lines, width, panel)
    } else {
        [lines, panel].concat()
    };
    (joined(&lines), is_all)
}

/// The lines of `left` are all `width` wide.
fn side_by_side(mut left: Vec<String>, width: usize, right: Vec<String>) -> Vec<String> {
    left.resize(left.len().max(right.len()), " ".repeat(width));
    left.iter_mut()
        .zip(right)
        .for_each(|(line, more)| *line += &format!("{:GUTTER$}{more}", ""));
    left
}

fn joined(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| line.trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}
