//! What the prompt shows in a terminal window: as much of the grid as fits, and the word list
//! beside or below it if there is room.

use std::ops::Range;

use super::grid::{self, Colours, GridPrinter};
use super::palette;
use crate::game::Game;
use crate::text::{self, printable};

const GUTTER: usize = 3;

/// The terminal rows and columns that may be used.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub height: usize,
    pub width: usize,
}

pub fn colours(game: &Game) -> Colours {
    let newest = game.newest_finds();
    let is_alone = newest.len() == 1;
    let older = game.finds().map(|find| (find, palette::word(find.colour)));
    let newest =
        newest.iter().filter(|_| is_alone).map(|find| (find, palette::newest_word(find.colour)));
    let finds = older.chain(newest);
    grid::colours(
        finds.flat_map(|(find, style)| find.places.iter().map(move |&place| (place, style))),
    )
}

pub fn screen(game: &Game, room: Room, colour: bool) -> Vec<String> {
    let colours = colour.then(|| colours(game));
    let (printer, rows, cols) = fitted(game, room, colours.as_ref());
    let mut lines = printer.padded_lines();
    let grid = game.grid();
    let is_part = rows.len() < grid.rows || cols.len() < grid.cols;
    let words = &game.puzzle().words;
    let beside = room.width.saturating_sub(printer.width() + GUTTER);
    let below = room.height.saturating_sub(lines.len() + 1 + usize::from(is_part));
    let score = score(game);
    if !words.is_empty() && beside >= score.len() {
        lines[0] += &format!("{}{score}", " ".repeat(GUTTER));
    }
    let pitch = pitch(game);
    if words.len() <= rows.len() * ((beside + 2) / pitch) && beside >= score.len() {
        for (line, entries) in lines[1..].iter_mut().zip(checklist(game, rows.len(), colour)) {
            *line += &format!("{}{entries}", " ".repeat(GUTTER));
        }
    } else if !words.is_empty() && list_height(game, room.width) <= below && pitch <= room.width {
        lines.push(if beside >= score.len() { String::new() } else { score });
        lines.extend(checklist(game, list_height(game, room.width), colour));
    }
    if is_part {
        let part = format!(
            "rows {}-{} of {}, columns {}-{} of {}",
            rows.start + 1,
            rows.end,
            grid.rows,
            cols.start + 1,
            cols.end,
            grid.cols
        );
        let tip = " (:view ROW,COL moves)";
        lines.push(if part.len() + tip.len() < room.width { part + tip } else { part });
    }
    lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
    lines
}

/// `3 of 12 found`.
pub fn score(game: &Game) -> String {
    format!("{} of {} found", game.listed_found(), game.puzzle().words.len())
}

/// The width of a column of the list: a tick, a space, the widest word and a gap.
fn pitch(game: &Game) -> usize {
    game.puzzle().words.iter().map(text::width).max().unwrap_or(0) + 4
}

/// The lines that the list takes in as many columns as fit `width`.
pub fn list_height(game: &Game, width: usize) -> usize {
    game.puzzle().words.len().div_ceil(((width + 2) / pitch(game)).max(1))
}

/// The listed words in columns of `height`, with the found ones ticked.
pub fn checklist(game: &Game, height: usize, colour: bool) -> Vec<String> {
    let (words, pitch) = (&game.puzzle().words, pitch(game));
    let mut lines = vec![String::new(); height.min(words.len())];
    for (index, word) in words.iter().enumerate() {
        let (word, found) = (printable(word), game.colour_of_listed(index));
        let shown = palette::painted(&word, found.filter(|_| colour).map(palette::word));
        let (tick, padding) = (
            if found.is_some() { '✓' } else { '·' },
            (pitch - 2).saturating_sub(text::width(&word)),
        );
        lines[index % height] += &format!("{tick} {shown}{}", " ".repeat(padding));
    }
    lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
    lines
}

/// The largest part of the grid round the game's focus that fits the room.
fn fitted<'a>(
    game: &'a Game,
    room: Room,
    colours: Option<&'a Colours>,
) -> (GridPrinter<'a>, Range<usize>, Range<usize>) {
    let (grid, focus) = (game.grid(), game.focus());
    let round = |centre: usize, length: usize, limit: usize| {
        let length = length.clamp(1, limit);
        let start = centre.saturating_sub(length / 2).min(limit - length);
        start..start + length
    };
    let mut width = grid.cols.min(room.width / 2);
    loop {
        // One line goes to the ruler, and one more to saying which part this is.
        let is_whole = width == grid.cols && grid.rows < room.height;
        let rows =
            round(focus.row, room.height.saturating_sub(if is_whole { 1 } else { 2 }), grid.rows);
        let cols = round(focus.col, width, grid.cols);
        let printer =
            GridPrinter::part(grid, game.marks(), colours, true, rows.clone(), cols.clone());
        if printer.width() <= room.width || width <= 1 {
            return (printer, rows, cols);
        }
        width -= 1;
    }
}
