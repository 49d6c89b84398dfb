//! A game in a terminal window: as much of the grid as fits, and the word list beside or below it.

use std::ops::Range;

use super::grid::{self, Colours, GridPrinter};
use super::{outcome, palette};
use crate::game::Game;
use crate::puzzle::{Marks, Position, WordSearch};
use crate::text::{self, Room, printable, span_round};

const GUTTER: usize = 3;
/// A list with less room than this beside the grid is not worth showing.
const NARROWEST_LIST: usize = 14;

pub struct View<'a> {
    pub room: Room,
    /// The cell that a window onto a large grid is centred on.
    pub focus: Position,
    pub colour: bool,
    /// Styles that lie over the finds': a cursor, a hint.
    pub lit: Option<&'a Colours>,
    /// Whether the list keeps some room even beside a grid that could use it all.
    pub needs_list: bool,
}

/// The lines, of which the first is the ruler, and where the cells are in them.
pub struct Screen {
    pub lines: Vec<String>,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub margin: usize,
    pub pitch: usize,
}

pub fn colours(game: &Game) -> Colours {
    let newest = game.newest_finds();
    let is_alone = newest.len() == 1;
    let older = game
        .shown_finds()
        .into_iter()
        .map(|find| (find, palette::word(find.colour)));
    let newest = newest
        .iter()
        .filter(|_| is_alone)
        .map(|find| (find, palette::newest_word(find.colour)));
    let finds = older.chain(newest);
    grid::colours(
        finds.flat_map(|(find, style)| find.matches.iter().map(move |path| (path, style))),
    )
}

pub fn screen(game: &Game, view: &View) -> Screen {
    let mut colours = view.colour.then(|| colours(game));
    if let Some(lit) = view.lit {
        colours.get_or_insert_default().extend(lit);
    }
    let (room, grid, count) = (view.room, game.grid(), entries(game).len());
    let (has_list, marks) = (count > 0 || game.is_boggle(), game.shown_marks());
    let (entry, score) = (entry_width(game, room.width), score(game));
    let reserved = if view.needs_list && has_list {
        (entry + GUTTER)
            .max(NARROWEST_LIST + GUTTER)
            .min(room.width / 3)
    } else {
        0
    };
    let (narrow, rows, cols) = fitted(
        grid,
        &marks,
        Room {
            width: room.width - reserved,
            ..room
        },
        view.focus,
        colours.as_ref(),
    );
    let is_part = rows.len() < grid.rows || cols.len() < grid.cols;
    let left_beside = |printer: &GridPrinter| room.width.saturating_sub(printer.width() + GUTTER);
    let fits_beside = |printer: &GridPrinter| {
        count <= rows.len() * ((left_beside(printer) + 2) / entry)
            && left_beside(printer) >= score.len()
    };
    let below = room
        .height
        .saturating_sub(rows.len() + 2 + usize::from(is_part));
    let fits_below = list_height(game, room.width) <= below;
    let wide = narrow.clone().with_every_number();
    let is_roomy = wide.width() <= room.width && (count == 0 || fits_beside(&wide) || fits_below);
    let printer = if is_roomy { wide } else { narrow }.following(
        game.shown_finds()
            .into_iter()
            .flat_map(|find| &find.matches),
    );
    let (mut lines, beside) = (printer.padded_lines(), left_beside(&printer));
    let has_score = has_list && beside >= score.len();
    if has_score {
        lines[0] += &format!("{}{score}", " ".repeat(GUTTER));
    }
    if count > 0 && !fits_beside(&printer) && fits_below {
        lines.push(if has_score { String::new() } else { score });
        lines.extend(checklist(
            game,
            list_height(game, room.width),
            room.width,
            view.colour,
        ));
    } else if beside >= NARROWEST_LIST.min(entry) {
        for (line, entries) in
            lines[1..]
                .iter_mut()
                .zip(checklist(game, rows.len(), beside, view.colour))
        {
            *line += &format!("{}{entries}", " ".repeat(GUTTER));
        }
    }
    if is_part {
        let span = |range: &Range<usize>, all: usize| {
            format!("{}-{} of {all}", range.start + 1, range.end)
        };
        let part = format!(
            "rows {}, columns {}",
            span(&rows, grid.rows),
            span(&cols, grid.cols)
        );
        let tip = if view.lit.is_some() {
            ""
        } else {
            " (:view ROW,COL moves)"
        };
        lines.push(if part.len() + tip.len() < room.width {
            part + tip
        } else {
            text::clipped(&part, room.width)
        });
    }
    lines
        .iter_mut()
        .for_each(|line| line.truncate(line.trim_end().len()));
    Screen {
        lines,
        margin: printer.margin(),
        pitch: (printer.width() - printer.margin()) / cols.len(),
        rows,
        cols,
    }
}

/// `3 of 12 found`, or in Boggle `3 points`.
pub fn score(game: &Game) -> String {
    if game.is_boggle() {
        return outcome::points(game);
    }
    format!(
        "{} of {} found",
        game.listed_found(),
        game.puzzle().words.len()
    )
}

/// What the list shows, each with its colour once it is found. A word with a clue shows that until
/// then. Boggle's list is the words found, the newest first.
fn entries(game: &Game) -> Vec<(&str, Option<usize>)> {
    if game.is_boggle() {
        let mut found: Vec<_> = game
            .scored()
            .map(|find| (&*find.word, Some(find.colour)))
            .collect();
        found.reverse();
        return found;
    }
    let words = &game.puzzle().words;
    let entry = |index: usize| {
        let found = game.colour_of_listed(index);
        let clue = words.clue(index).filter(|_| found.is_none());
        (clue.unwrap_or(words.get(index)), found)
    };
    (0..words.len()).map(entry).collect()
}

/// The width of a column of the list: a tick, a space, the widest entry and a gap.
fn entry_width(game: &Game, most: usize) -> usize {
    if game.is_boggle() {
        return NARROWEST_LIST;
    }
    let words = &game.puzzle().words;
    let widths = (0..words.len())
        .flat_map(|index| [Some(words.get(index)), words.clue(index)])
        .flatten()
        .map(text::width);
    (widths.max().unwrap_or(0) + 4).min(most + 2).max(5)
}

/// The lines that the list takes in as many columns as fit `width`.
pub fn list_height(game: &Game, width: usize) -> usize {
    entries(game)
        .len()
        .div_ceil(((width + 2) / entry_width(game, width)).max(1))
}

/// The entries in columns, with the found ones ticked. If they do not all fit, those still to be
/// found come first.
pub fn checklist(game: &Game, height: usize, width: usize, colour: bool) -> Vec<String> {
    let (words, pitch) = (entries(game), entry_width(game, width));
    let slots = height * ((width + 2) / pitch).max(1);
    let mut shown: Vec<usize> = (0..words.len()).collect();
    if shown.len() > slots {
        shown.sort_by_key(|&index| words[index].1.is_some());
        shown.truncate(slots.saturating_sub(1));
    }
    let entry = |&index: &usize| {
        let (text, found) = words[index];
        let text = text::clipped(&printable(text), pitch - 4);
        let (tick, padding) = (
            if found.is_some() { '✓' } else { '·' },
            (pitch - 2).saturating_sub(text::width(&text)),
        );
        format!(
            "{tick} {}{}",
            palette::painted(&text, found.filter(|_| colour).map(palette::word)),
            " ".repeat(padding)
        )
    };
    let more = (shown.len() < words.len()).then(|| format!("  {} more", words.len() - shown.len()));
    let mut lines = vec![String::new(); height.min(words.len())];
    for (entry, line) in shown
        .iter()
        .map(entry)
        .chain(more)
        .zip((0..lines.len()).cycle())
    {
        lines[line] += &entry;
    }
    lines
        .iter_mut()
        .for_each(|line| line.truncate(line.trim_end().len()));
    lines
}

/// The largest part of the grid round `focus` that fits the room.
fn fitted<'a>(
    grid: &'a WordSearch,
    marks: &'a Marks,
    room: Room,
    focus: Position,
    colours: Option<&'a Colours>,
) -> (GridPrinter<'a>, Range<usize>, Range<usize>) {
    let mut width = grid.cols.min(room.width / 2);
    loop {
        // One line goes to the ruler, and one more to saying which part this is.
        let is_whole = width == grid.cols && grid.rows < room.height;
        let rows = span_round(
            focus.row,
            room.height.saturating_sub(if is_whole { 1 } else { 2 }),
            grid.rows,
        );
        let cols = span_round(focus.col, width, grid.cols);
        let printer = GridPrinter::part(grid, marks, colours, true, rows.clone(), cols.clone());
        if printer.width() <= room.width || width <= 1 {
            return (printer, rows, cols);
        }
        width -= 1;
    }
}

impl Screen {
    pub fn shows(&self, at: Position) -> bool {
        self.rows.contains(&at.row) && self.cols.contains(&at.col)
    }
}
